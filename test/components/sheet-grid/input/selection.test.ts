import { aTimeout, expect, waitUntil } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import {
  COLUMNS,
  activeCell,
  activePlace,
  clickAt,
  clickCell,
  dragBetween,
  field,
  inside,
  manyRows,
  mirrorCell,
  mount,
  pointIn,
  rectOf,
  rowHeader,
  scroller,
  selectedTexts,
  settled,
  shownColumn,
  shownHeaders,
  stored,
} from '../support.js';

describe('keys', () => {
  it('move with arrows, Home and End, and stop at the first row and column', async () => {
    const grid = await mount();
    grid.focus();
    await press('ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight');
    expect(await activeCell(grid)).to.eql({ row: 1, column: 1, text: '1' });
    await press('End');
    expect(await activePlace(grid)).to.eql([1, 3]);
    await press('Home');
    expect(await activePlace(grid)).to.eql([1, 0]);
    await press('Control+End');
    expect(await activePlace(grid)).to.eql([4, 3]);
  });

  it('jump between the edges of data with Ctrl', async () => {
    const grid = await mount({ rows: [['a'], ['b'], [null], [null], ['c'], ['d'], [null]] });
    grid.focus();
    const stops = [];
    for (let i = 0; i < 5; i++) {
      await press('Control+ArrowDown');
      stops.push((await activeCell(grid)).row);
    }
    expect(stops).to.eql([1, 4, 5, 6, 6]);
  });

  it('extend and shrink a range, and select rows, columns and everything', async () => {
    const grid = await mount();
    await clickCell(grid, 1, 1);
    await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowUp');
    expect(await selectedTexts(grid)).to.eql([
      ['1', '2'],
      ['5', '4'],
    ]);
    await press('Shift+ ', 'Shift+ArrowUp');
    expect(await selectedTexts(grid)).to.eql([['Apple', '1', '2', 'Lima']]);
    await press('ArrowLeft', 'Control+ ');
    expect((await selectedTexts(grid)).flat()).to.eql(stored(grid, 'name'));
    await press('Control+a');
    expect((await selectedTexts(grid)).flat()).to.have.length(20);
  });

  it('go round a selected range with Enter', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Shift+ArrowDown', 'Shift+ArrowRight');
    await type('10\n20\n30\n40\n');
    expect(grid.rows.slice(0, 2).map(({ qty, price }) => [qty, price])).to.eql([
      [10, 30],
      [20, 40],
    ]);
    expect(await activePlace(grid)).to.eql([0, 1]);
  });

  it('turn pages, keeping the active cell in its place on screen', async () => {
    const grid = await mount({ rows: manyRows(200) });
    await clickCell(grid, 2, 0);
    const { top } = await rectOf(grid, 2, 0);
    await press('PageDown');
    const { row } = await activeCell(grid);
    expect(row).to.be.greaterThan(8);
    expect((await rectOf(grid, row, 0)).top).to.equal(top);
    await press('PageUp');
    expect(await activePlace(grid)).to.eql([2, 0]);
  });
});

describe('focus', () => {
  const around = '<div><button id="before">a</button><slot></slot><button id="after">b</button></div>';
  const bare = { around, hideToolbar: true, hideFormulaBar: true, hideFooter: true };

  it('is one tab stop, left by Escape then Tab or by tabbing past the row', async () => {
    const grid = await mount({ ...bare, rows: manyRows(100) });
    document.getElementById('before').focus();
    await press('Tab');
    expect(grid.shadowRoot.activeElement === field(grid)).to.equal(true);
    await press('Tab', 'Escape', 'Tab');
    expect(document.activeElement.id).to.equal('after');
    await press('Shift+Tab', 'Tab', 'Tab');
    expect(await activePlace(grid)).to.eql([0, 3]);
    await press('Tab');
    expect(document.activeElement.id).to.equal('after');
    await press('Shift+Tab', 'Home', 'Shift+Tab');
    expect(document.activeElement.id).to.equal('before');
  });

  it('survives fast navigation and scrolling away', async () => {
    const grid = await mount({ rows: manyRows(5000) });
    grid.focus();
    await press('PageDown', 'PageDown', 'Control+End', 'Control+Home', 'ArrowDown');
    scroller(grid).scrollTop = 90_000;
    await settled(grid);
    expect(await activeCell(grid)).to.include({ text: 'Row 2' });
    await type('back\n');
    expect(grid.rows[1].name).to.equal('back');
    await grid.updateComplete;
    expect(grid.paintedRange.fromRow).to.be.below(3);
  });
});

describe('the pointer', () => {
  it('selects by dragging, with Shift and with Ctrl', async () => {
    const grid = await mount();
    await dragBetween(await pointIn(grid, 2, 1), await pointIn(grid, 1, 0));
    expect(await selectedTexts(grid)).to.eql([
      ['Apple', '1'],
      ['Mango', '5'],
    ]);
    await clickCell(grid, 3, 1, ['Shift']);
    await clickCell(grid, 0, 3, ['Control']);
    expect(await selectedTexts(grid)).to.eql([['Oslo'], ['5'], ['2']]);
  });

  it('selects rows by their numbers and columns by their letters', async () => {
    const grid = await mount();
    await clickAt(await rowHeader(grid, 3));
    expect(await selectedTexts(grid)).to.eql([['Fig', '2', '8', 'Lima']]);
    await dragBetween(await pointIn(grid, -1, 1, 14), await pointIn(grid, -1, 2));
    expect((await selectedTexts(grid)).map((row) => row.length)).to.eql([2, 2, 2, 2, 2]);
    expect(await shownColumn(grid, 1)).to.eql(['3', '1', '5', '2', '4']);
  });

  it('scrolls while a drag is past the edge', async () => {
    const grid = await mount({ rows: manyRows(500) });
    const [x] = await pointIn(grid, 0, 0);
    await dragBetween(await pointIn(grid, 0, 0), [x, 560], () => waitUntil(() => grid.paintedRange.fromRow > 20));
    const { fromRow } = grid.paintedRange;
    expect((await selectedTexts(grid)).length).to.be.greaterThan(8);
    await aTimeout(60);
    expect(grid.paintedRange.fromRow).to.equal(fromRow);
  });

  it('sorts by a name: up, down, off, and by several with Shift', async () => {
    const grid = await mount();
    await clickCell(grid, -1, 0);
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig', 'Kiwi', 'Mango', 'Pear']);
    expect(mirrorCell(grid, -1, 0).ariaSort).to.equal('ascending');
    await clickCell(grid, -1, 0);
    expect((await shownColumn(grid, 0))[0]).to.equal('Pear');
    await clickCell(grid, -1, 0);
    expect(await shownColumn(grid, 0)).to.eql(stored(grid, 'name'));
    await clickCell(grid, -1, 3);
    await clickCell(grid, -1, 1, ['Shift']);
    expect(await shownColumn(grid, 1)).to.eql(['1', '2', '3', '4', '5']);
  });

  it('resizes a column, and calls a drag off with Escape', async () => {
    const grid = await mount();
    const edge = await pointIn(grid, -1, 0, -1);
    await dragBetween(edge, [edge[0] + 60, edge[1]], () => press('Escape'));
    expect((await rectOf(grid, 0, 0)).width).to.equal(140);
    await dragBetween(edge, [edge[0] - 40, edge[1]]);
    expect((await rectOf(grid, 0, 0)).width).to.equal(100);
    expect(grid.controller.canUndo()).to.equal(false);
  });

  it('moves a column by its name, and only in the view when read-only', async () => {
    for (const readonly of [false, true]) {
      const grid = await mount({ readonly });
      await dragBetween(await pointIn(grid, -1, 0), await pointIn(grid, -1, 2, -10));
      expect(await shownHeaders(grid)).to.eql(['Qty', 'Price', 'Name', 'City']);
      expect(grid.controller.getSchema().columns[0].id).to.equal(readonly ? 'name' : 'qty');
      grid.parentElement.remove();
    }
  });

  it('moves selected rows in one undo step', async () => {
    const grid = await mount();
    await dragBetween(await rowHeader(grid, 0), await rowHeader(grid, 1));
    const [x, y] = await rowHeader(grid, 3);
    await dragBetween(await rowHeader(grid, 0), [x, y + 10]);
    expect(stored(grid, 'id')).to.eql(['c', 'd', 'a', 'b', 'e']);
    await press('Control+z');
    expect(stored(grid, 'id')).to.eql(['a', 'b', 'c', 'd', 'e']);
  });

  it('opens and closes groups by click and by key', async () => {
    const grid = await mount();
    grid.controller.setView({ groupBy: ['city'], aggregations: { qty: 'sum' }, totals: true });
    expect(await shownColumn(grid, 1)).to.eql(['Sum 3', '1', '2', 'Sum 12', '3', '5', '4', 'Sum 15']);
    await clickCell(grid, 0, 0);
    expect(await shownColumn(grid, 0)).to.eql([
      'City: Lima, 2 rows',
      'City: Oslo, 3 rows',
      'Pear',
      'Mango',
      'Kiwi',
      '',
    ]);
    expect(mirrorCell(grid, 0, 0).ariaExpanded).to.equal('false');
    await press('Enter');
    expect(await shownColumn(grid, 0)).to.include('Apple');
  });
});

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
    grid.controller.select({ range: 'B700' });
    await grid.updateComplete;
    expect(grid.paintedRange.toRow).to.be.within(700, 701);
  });
});

describe('in other surroundings', () => {
  it('mirrors columns, the pinned side, arrows, scrolling and clicks for right to left', async () => {
    const columns = COLUMNS.map((column) => ({ ...column, width: 240 }));
    const grid = await mount({ around: '<div dir="rtl"><slot></slot></div>', columns });
    grid.controller.setView({ pinnedColumns: { start: ['name'], end: [] } });
    const pinned = await rectOf(grid, 0, 0);
    expect(pinned.left).to.equal((await rectOf(grid, 0, 1)).right);
    await clickCell(grid, 1, 1);
    expect(await activeCell(grid)).to.include({ text: '1' });
    await press('ArrowLeft', 'ArrowLeft');
    expect(await activeCell(grid)).to.include({ text: 'Lima' });
    expect(scroller(grid).scrollLeft).to.be.below(-200);
    expect((await rectOf(grid, 0, 0)).left).to.equal(pinned.left);
    await press('F2');
    await grid.updateComplete;
    expect(inside(grid, '[part=editor]').getBoundingClientRect().right).to.be.closeTo(
      (await rectOf(grid, 1, 3)).right,
      2,
    );
  });

  it('lands clicks and the editor on the right cell under a scaled ancestor', async () => {
    const grid = await mount({
      around: '<div style="transform: scale(0.8); transform-origin: 30px 50px"><slot></slot></div>',
    });
    await clickAt(await pointIn(grid, 4, 3, 6));
    await press('F2');
    await grid.updateComplete;
    expect(field(grid).value).to.equal('Oslo');
    const [editor, cell] = [inside(grid, '[part=editor]').getBoundingClientRect(), await rectOf(grid, 4, 3)];
    for (const edge of ['left', 'top', 'right', 'bottom']) expect(editor[edge]).to.be.closeTo(cell[edge], 2);
  });
});
