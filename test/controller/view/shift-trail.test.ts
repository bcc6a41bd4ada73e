import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { unwrap } from '../../../src/base/failure.js';
import { createGridController } from '../../../src/controller/controller.js';
import { Screen } from '../../../src/controller/view/screen.js';
import { selectCell } from '../../../src/operations/view/selection.js';

/** Three records in A2:A4, with notes beside them in C2:C5. The screen's row 0 is the sheet's row 2. */
function withNotes() {
  const controller = createGridController({ columns: [{ id: 'fruit' }], rows: [['Pear'], ['Fig'], ['Kiwi']] });
  unwrap(controller.setPolicy({ approval: 'writes', commit: 'stage' }));
  unwrap(controller.writeCells(['one', 'two', 'three', 'four'].map((value, i) => ({ cell: `C${i + 2}`, value }))));
  const screen = new Screen(controller);
  const enter = (text) => screen.controller.execute('grid_enter_text', { text });
  const column = (letter) => unwrap(controller.readRange({ range: `${letter}2:${letter}5` })).values.flat();
  return { controller, screen, enter, column, agent: controller.as({ kind: 'agent', name: 'test' }) };
}

const SHIFTS = {
  inserts: ['grid_insert_rows', { at: 0, count: 1 }],
  deletes: ['grid_delete_rows', { where: { column: 'fruit', op: 'eq', value: 'Pear' } }],
  sorts: ['grid_apply_sort', { sort: [{ columnId: 'fruit', direction: 'asc' }] }],
};

describe('a selected cell beside a table', () => {
  for (const [name, [tool, input]] of Object.entries(SHIFTS)) {
    it(`stays while the page ${name} records`, async () => {
      const { controller, screen, enter, column } = withNotes();
      screen.select(selectCell({ row: 1, column: 2 }));
      unwrap(await controller.execute(tool, input));
      unwrap(await enter('mine'));
      assert.deepEqual(column('C'), ['one', 'mine', 'three', 'four']);
    });

    it(`stays, and takes an entry, while a draft ${name} records`, async () => {
      const { controller, screen, enter, column, agent } = withNotes();
      screen.select(selectCell({ row: 1, column: 2 }));
      unwrap(await agent.execute(tool, input));
      assert.deepEqual(screen.selection.active, { row: 1, column: 2 });
      unwrap(await enter('mine'));
      assert.deepEqual(column('C'), ['one', 'mine', 'three', 'four']);
      unwrap(controller.draft.accept());
      unwrap(await enter('again'));
      assert.deepEqual(column('C'), ['one', 'again', 'three', 'four']);
    });
  }
});

it('a selected record goes with a shift', async () => {
  const { controller, screen, enter, column } = withNotes();
  screen.select(selectCell({ row: 1, column: 0 }));
  unwrap(await controller.execute(...SHIFTS.inserts));
  unwrap(await enter('Date'));
  assert.deepEqual(column('A'), [null, 'Pear', 'Date', 'Kiwi']);
});
