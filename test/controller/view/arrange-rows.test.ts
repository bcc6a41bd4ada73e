import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { unwrap } from '../../../src/base/failure.js';
import { createGridController } from '../../../src/controller/controller.js';
import { arrangeRows } from '../../../src/controller/view/arrange-rows.js';
import { Screen } from '../../../src/controller/view/screen.js';
import { Sparse } from '../../../src/store/vectors/sparse.js';

/** A title, the table Long in A2:A7, the table Short beside it in C4:C6, and a note in row 9. */
async function report(views = {}) {
  const controller = createGridController();
  const cells = { A1: 'Title', A2: 'n\n5\n4\n3\n2\n1', C4: 'm\n7\n8', A9: 'Note' };
  for (const [range, text] of Object.entries(cells))
    unwrap(await controller.execute('grid_paste_range', { range, text }));
  for (const [name, range] of Object.entries({ Long: 'A2:A7', Short: 'C4:C6' }))
    unwrap(await controller.execute('grid_make_table', { name, range, hasTotals: false }));
  for (const [table, view] of Object.entries(views))
    unwrap(await controller.execute('grid_set_view', { table, ...view }));
  return new Screen(controller);
}

/** The number of each display row, with 0 for a group's, after checking that the ways to find a row agree. */
function numbersOf({ sheet, rows }) {
  const entries = Array.from({ length: rows.count }, (_, row) => rows.entryAt(row));
  entries.forEach(({ kind, slot }, row) => kind === 'data' && assert.equal(rows.rowOf(slot), row));
  assert.deepEqual(
    [...rows.slotsBetween(0, rows.count)],
    entries.flatMap(({ slot }) => slot ?? []),
  );
  return entries.map(({ kind, slot }) => (kind === 'data' ? sheet.order.rowOf(slot) + 1 : 0));
}

describe('a sheet’s display rows', () => {
  it('keep loose rows and a neighbour’s header out of a sort', async () => {
    const screen = await report({ Long: { sort: [{ columnId: 'n', direction: 'asc' }] } });
    assert.deepEqual(numbersOf(screen), [1, 2, 7, 4, 6, 5, 3, 8, 9]);
  });

  it('pass the filters of all tables that share them', async () => {
    const above = (column, value) => ({ filter: { column, op: 'gt', value } });
    assert.deepEqual(numbersOf(await report({ Long: above('n', 1), Short: above('m', 7) })), [1, 2, 3, 4, 6, 8, 9]);
  });

  it('hold a table’s groups and its page between the loose rows', async () => {
    assert.deepEqual(numbersOf(await report({ Short: { groupBy: ['m'] } })), [1, 2, 3, 4, 0, 5, 0, 6, 7, 8, 9]);
    assert.deepEqual(numbersOf(await report({ Long: { page: { index: 1, size: 2 } } })), [1, 2, 5, 6, 8, 9]);
  });

  it('leave out rows that their format hides', async () => {
    const { sheet: plain } = await report();
    const rowFormats = Sparse.EMPTY.with(Uint32Array.of(plain.order.slotAt(0), plain.order.slotAt(4)), [
      { isHidden: true },
      { isHidden: true },
    ]);
    const sheet = { ...plain, rowFormats };
    assert.deepEqual(numbersOf({ sheet, rows: arrangeRows(sheet, []) }), [2, 3, 4, 6, 7, 8, 9]);
  });

  it('are the records themselves on a sheet made from rows', () => {
    const screen = new Screen(createGridController({ rows: [{ a: 1 }, { a: 2 }] }));
    assert.deepEqual(numbersOf(screen), [2, 3]);
    assert.equal(screen.rows, screen.viewOf(screen.table).rows);
  });
});
