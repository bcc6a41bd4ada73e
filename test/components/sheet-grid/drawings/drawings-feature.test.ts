import { expect } from '@open-wc/testing';
import { createGridController } from '../../../../src/entries/core.js';
import { click, press } from '../../../support/input.js';
import {
  choose,
  expectFocusOnCells,
  fill,
  focused,
  headerMenu,
  partOf,
  pick,
  pressButton,
  rightClick,
  submit,
  textOf,
  tool,
  waitFor,
} from '../panels/support.js';
import { asAgent, clickCell, dragBetween, inside, manyRows, mount, rectOf, settled } from '../support.js';

const frame = (grid) => partOf(grid, 'drawing');
const summary = (grid) => inside(grid, 'agent-sheet-chart')?.shadowRoot?.querySelector('canvas')?.ariaLabel ?? '';
const listed = async (grid) => (await grid.controller.execute('grid_list_visuals', {})).value.visuals;
const at = async (grid) => (await listed(grid))[0].at;

async function withChart(properties = {}) {
  const grid = await mount(properties);
  await grid.controller.execute('grid_add_chart', { type: 'column', range: 'A1:B6', at: 'B3:D8' });
  await waitFor(() => summary(grid));
  return grid;
}

async function withLooseCells(at) {
  const grid = await mount({ controller: createGridController() });
  await grid.controller.execute('grid_write_range', { range: 'A1', values: [[1], [2]] });
  await grid.controller.execute('grid_add_chart', { type: 'column', range: 'A1:A2', at });
  return grid;
}

describe('a chart on the sheet', () => {
  it('is made from the menu, follows its cells, and is edited', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await tool(grid, 'Data');
    await choose(grid, 'Chart of cells…');
    await fill(grid, 'Cells to show', 'A1:B6');
    await submit(grid, 'Create');
    await waitFor(() => summary(grid) === 'Column chart: Qty. Lowest 1 (Apple); highest 5 (Mango).');
    grid.controller.setCell('b', 'qty', 50);
    await waitFor(() => summary(grid).includes('highest 50 (Apple)'));
    await press('Control+Alt+5');
    expect(focused(grid)).to.equal(frame(grid));
    await expect(grid).to.be.accessible();
    await press('Enter');
    await pick(grid, 'Type', 'Line');
    await fill(grid, 'Title', 'Fruit');
    await submit(grid);
    await waitFor(() => summary(grid).startsWith('Line chart: Fruit.'));
  });

  it('is scrolled into sight when it is the first', async () => {
    const grid = await mount();
    await asAgent(grid, 'grid_add_chart', { type: 'column', range: 'A1:B6', at: 'M40' });
    const [box, around] = [await waitFor(() => frame(grid)), grid].map((element) => element.getBoundingClientRect());
    expect(box.right).to.be.at.most(around.right);
    expect(box.bottom).to.be.at.most(around.bottom);
  });

  it('takes numbers as its categories', async () => {
    const grid = await mount();
    await tool(grid, 'Data');
    await choose(grid, 'Chart of cells…');
    await fill(grid, 'Cells to show', 'B1:C6');
    await fill(grid, 'Categories', 'B2:B6');
    await submit(grid, 'Create');
    const [{ categories, series }] = await listed(grid);
    expect([categories, ...series.map(({ values }) => values)]).to.eql(['B2:B6', 'C2:C6']);
  });

  it('names the error that leaves it nothing to draw', async () => {
    const grid = await withChart();
    grid.controller.writeCells({ cells: [2, 3, 4, 5, 6].map((row) => ({ cell: `B${row}`, formula: '=1/0' })) });
    await waitFor(() => textOf(inside(grid, 'agent-sheet-chart').shadowRoot).includes('errors, such as #DIV/0!'));
  });

  it('moves when blank columns before it are inserted or deleted', async () => {
    const grid = await withLooseCells('D2:E9');
    await headerMenu(grid, 2, 'Insert column before');
    expect(await at(grid)).to.equal('E2:F9');
    await press('Shift+ArrowLeft');
    await headerMenu(grid, 2, 'Delete 2 columns');
    expect(await at(grid)).to.equal('C2:D9');
  });

  it('moves when blank rows above it are inserted or deleted', async () => {
    const grid = await withLooseCells('B7:D10');
    await rightClick(grid, 3, 0, 'Insert row below');
    expect(await at(grid)).to.equal('B8:D11');
    await clickCell(grid, 2, 0, ['Shift']);
    await rightClick(grid, 3, 0, 'Delete 3 rows');
    expect(await at(grid)).to.equal('B5:D8');
  });

  it('covers its range, and scrolls with the cells', async () => {
    const grid = await withChart({ rows: manyRows(200) });
    const [first, last, box] = [
      await rectOf(grid, 1, 1),
      await rectOf(grid, 6, 3),
      frame(grid).getBoundingClientRect(),
    ];
    for (const [edge, cell] of Object.entries({ left: first, top: first, right: last, bottom: last }))
      expect(box[edge]).to.be.closeTo(cell[edge], 1);
    grid.scrollToRow(2);
    await settled(grid);
    expect(frame(grid).getBoundingClientRect().top).to.be.closeTo(box.top - 2 * first.height, 1);
    grid.scrollToRow(50);
    await settled(grid);
    expect(frame(grid)).to.equal(undefined);
  });

  it('is moved and resized with the mouse', async () => {
    const grid = await withChart();
    const { x, y } = frame(grid).getBoundingClientRect();
    await dragBetween([Math.round(x + 150), Math.round(y + 60)], [Math.round(x + 150), Math.round(y + 124)]);
    await settled(grid);
    expect(await at(grid)).to.equal('B5:D10');
    const { right, bottom } = frame(grid).getBoundingClientRect();
    await dragBetween([right, bottom].map(Math.round), [right + 120, bottom - 32].map(Math.round));
    await settled(grid);
    expect(await at(grid)).to.equal('B5:E9');
  });

  it('is moved, resized, deleted and brought back with keys', async () => {
    const grid = await withChart();
    await click(frame(grid));
    const before = frame(grid).getBoundingClientRect();
    await press('ArrowRight', 'ArrowRight', 'Shift+ArrowDown');
    await settled(grid);
    const after = frame(grid).getBoundingClientRect();
    expect([after.x - before.x, after.width - before.width, after.height - before.height]).to.eql([20, 0, 10]);
    await press('Delete');
    await waitFor(() => !frame(grid));
    expect(await listed(grid)).to.eql([]);
    expectFocusOnCells(grid);
    await press('Control+z');
    await waitFor(() => frame(grid));
  });

  it('is marked while a draft adds or removes it', async () => {
    const grid = await mount({ approval: 'writes' });
    await asAgent(grid, 'grid_add_chart', { type: 'pie', range: 'A1:B6', at: 'B3:D8' });
    await waitFor(() => frame(grid) && textOf(frame(grid)) === 'Proposed');
    await pressButton(grid, 'Accept all');
    await waitFor(() => textOf(frame(grid)) === '');
    await asAgent(grid, 'grid_remove_visual', { id: (await listed(grid))[0].id });
    await waitFor(() => frame(grid) && textOf(frame(grid)) === 'Removal proposed');
    await pressButton(grid, 'Accept all');
    await waitFor(() => !frame(grid));
  });

  it('stays as it is in a read-only grid', async () => {
    const grid = await withChart();
    grid.readonly = true;
    await settled(grid);
    await click(frame(grid));
    await press('ArrowDown', 'Delete');
    expect(await at(grid)).to.equal('B3:D8');
  });
});
