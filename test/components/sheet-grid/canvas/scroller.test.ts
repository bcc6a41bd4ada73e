import { expect } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import {
  activeCell,
  activePlace,
  clickCell,
  inside,
  manyRows,
  mount,
  rectOf,
  scroller,
  settled,
  shownHeaders,
} from '../support.js';

describe('scrolling', () => {
  it('reaches the last of a million rows by scrollbar and by Ctrl+End, and moves by pixels between', async () => {
    const grid = await mount({
      columns: [{ id: 'n', type: 'number' }],
      rows: Array.from({ length: 1e6 }, (_, i) => [i]),
    });
    const native = scroller(grid);
    expect(native.scrollHeight).to.be.below(5_001_000);
    native.scrollTop = native.scrollHeight;
    await settled(grid);
    expect(grid.paintedRange.toRow).to.equal(1e6);
    grid.scrollToRow(500_000);
    await settled(grid);
    expect(grid.paintedRange.fromRow).to.equal(500_000);
    native.scrollTop += 96;
    await settled(grid);
    expect(grid.paintedRange.fromRow).to.equal(500_003);
    grid.focus();
    await press('Control+End');
    expect(await activeCell(grid)).to.include({ text: '999999' });
    expect(grid.paintedRange.toRow).to.equal(1e6);
    expect(inside(grid, '[role=grid]').ariaRowCount).to.equal('1000001');
  });

  it('keeps pinned rows and columns in place, and takes clicks on them', async () => {
    const columns = Array.from({ length: 1000 }, (_, i) => ({ id: `c${i}`, width: 100 }));
    const rows = Array.from({ length: 50 }, (_, row) => ({ id: `r${row}`, c0: `first ${row}`, c1: `last ${row}` }));
    const grid = await mount({ columns, rows });
    grid.controller.setView({ pinnedColumns: { start: ['c0'], end: ['c1'] }, pinnedRows: ['r7'] });
    await settled(grid);
    scroller(grid).scrollTo(50_000, 640);
    await settled(grid);
    const headers = await shownHeaders(grid);
    expect([headers[0], headers[1], headers.at(-1)]).to.eql(['c0', 'c502', 'c1']);
    expect(headers.length).to.be.below(10);
    await clickCell(grid, 0, 999);
    expect(await activeCell(grid)).to.include({ text: 'last 7' });
    expect(grid.paintedRange.fromRow).to.equal(21);
  });

  it('makes rows as tall as their wrapped text, and still reaches the last', async () => {
    const rows = manyRows(300).map((row, i) =>
      i % 3 === 1 ? row.with(0, 'many words that need several lines '.repeat(3)) : row,
    );
    const grid = await mount({ rows });
    grid.controller.setFormat({ range: 'A:A', wrap: true });
    expect((await rectOf(grid, 0, 0)).height).to.equal(32);
    expect((await rectOf(grid, 1, 0)).height).to.be.greaterThan(70);
    await clickCell(grid, 2, 0);
    expect(await activeCell(grid)).to.include({ text: 'Row 3' });
    scroller(grid).scrollTop = 1e6;
    await settled(grid);
    expect(grid.paintedRange.toRow).to.equal(300);
  });

  it('starts at the top after a filter, and goes to what an undo changes', async () => {
    const grid = await mount({ rows: manyRows(1000) });
    grid.focus();
    await press('Control+End', 'Delete');
    grid.controller.setFilter({ column: 'qty', op: 'gte', value: 900 });
    await settled(grid);
    expect([grid.paintedRange.fromRow, scroller(grid).scrollHeight < 3500]).to.eql([0, true]);
    await press('Control+Home', 'Control+z');
    expect(await activeCell(grid)).to.eql({ row: 99, column: 3, text: 'Oslo' });
    expect(grid.paintedRange.toRow).to.equal(100);
  });

  it('offers empty cells to type in only after the last page', async () => {
    const grid = await mount();
    for (const [index, lastRow] of [
      [0, 2],
      [1, 4],
    ]) {
      grid.controller.setView({ page: { index, size: 3 } });
      await clickCell(grid, 0, 0);
      await press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown');
      expect(await activePlace(grid)).to.eql([lastRow, 0]);
    }
  });

  it('brings what an operation selects into sight', async () => {
    const grid = await mount({ rows: manyRows(1000) });
    grid.controller.select({ range: 'B701' });
    await grid.updateComplete;
    expect(grid.paintedRange.toRow).to.be.within(700, 701);
  });
});
