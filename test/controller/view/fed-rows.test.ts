import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Screen } from '../../../src/controller/view/screen.js';
import { createGridController } from '../../../src/entries/core.js';
import { grid, ok } from '../support.js';

const shown = (controller) =>
  ok(controller.getData({ scope: 'view' }))
    .rows.map(({ id }) => id)
    .join(' ');
const age = (rowId, value) => ({ rowId, columnId: 'age', value });

function byAge() {
  const controller = grid();
  ok(
    controller.setView({
      sort: [{ columnId: 'age', direction: 'asc' }],
      filter: { column: 'age', op: 'lt', value: 50 },
    }),
  );
  return controller;
}

describe('fed rows', () => {
  it('obey the filter and the sort, while an edited row stays', () => {
    const controller = byAge();
    ok(controller.setCell('b', 'age', 99));
    ok(controller.feed([age('a', 60), { rowId: 'd', values: { age: 45 } }, { rowId: 'e', values: { age: 70 } }]));
    assert.equal(shown(controller), 'b c d');
    ok(controller.feed([age('a', 43), age('e', 42)]));
    assert.equal(shown(controller), 'b c e a d');
  });

  it('wait while the person is in them', () => {
    const controller = byAge();
    ok(controller.select({ rowId: 'b', columnId: 'name' }));
    ok(controller.feed([age('b', 60), age('c', 30)]));
    assert.equal(shown(controller), 'c b a');
    ok(controller.select({ rowId: 'a', columnId: 'name' }));
    assert.deepEqual([shown(controller), controller.getSelection().rowId], ['c a', 'a']);
  });

  it('neither join nor leave a selection by moving', () => {
    const controller = byAge();
    new Screen(controller).select({
      active: { row: 0, column: 0 },
      ranges: [{ top: 0, bottom: 2, left: 0, right: 2 }],
    });
    ok(controller.feed([age('a', 49)]));
    assert.deepEqual([shown(controller), controller.getSelection().rowIds], ['b c a', ['a', 'b']]);
  });

  it('tell when they remove a selected row, and the selection names where typing goes', async () => {
    const controller = grid();
    const told = [];
    ok(controller.select({ rowId: 'b', columnId: 'name' }));
    controller.on('selection.changed', () => told.push(controller.getSelection().rowId));
    ok(controller.feed([{ rowId: 'a', remove: true }]));
    ok(controller.feed([{ rowId: 'b', remove: true }]));
    assert.deepEqual(told, ['c']);
    ok(await new Screen(controller).controller.execute('grid_enter_text', { text: 'X' }));
    assert.equal(controller.rows[0].name, 'X');
  });

  it('end where applying the view again would put them', () => {
    const values = fc.record({ n: fc.option(fc.nat(20)), t: fc.constantFrom('a', 'B', 'c', 'é', null) });
    const patch = fc.oneof(
      { weight: 5, arbitrary: fc.record({ rowId: fc.nat(220), values }) },
      { weight: 1, arbitrary: fc.record({ rowId: fc.nat(220), remove: fc.constant(true) }) },
    );
    const key = fc.record({ columnId: fc.constantFrom('n', 't'), direction: fc.constantFrom('asc', 'desc') });
    const view = fc.record({
      sort: fc.uniqueArray(key, { selector: ({ columnId }) => columnId }),
      filter: fc.constantFrom(null, { column: 'n', op: 'gt', value: 4 }),
      groupBy: fc.constantFrom([], [], ['t']),
    });
    const rows = Array.from({ length: 200 }, (_, id) => ({ id, n: (id * 7) % 20, t: 'aBc'[id % 3] }));
    const property = fc.property(
      view,
      fc.array(fc.array(patch, { maxLength: 12 }), { maxLength: 6 }),
      (spec, feeds) => {
        const controller = createGridController({ rows });
        ok(controller.setView(spec));
        const lines = () => {
          const { rows: view } = new Screen(controller);
          return Array.from({ length: view.count }, (_, row) => view.entryAt(row).slot ?? 'group');
        };
        for (const patches of feeds) {
          lines();
          ok(controller.feed(patches));
        }
        const placed = lines();
        ok(controller.setView({ reapply: true }));
        assert.deepEqual(placed, lines());
      },
    );
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 80) });
  });
});
