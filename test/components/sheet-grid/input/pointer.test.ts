import { aTimeout, expect, waitUntil } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import {
  clickAt,
  clickCell,
  dragBetween,
  manyRows,
  mirrorCell,
  mount,
  pointIn,
  rectOf,
  rowHeader,
  selectedTexts,
  shownColumn,
  shownHeaders,
  stored,
} from '../support.js';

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
