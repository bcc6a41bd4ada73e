import { expect } from '@open-wc/testing';
import { createGridController } from '../../../src/controller/controller.js';
import { press, type } from '../../support/input.js';
import { chips, choose, fill, headerMenu, partOf, rightClick, submit, textOf, toast } from './panels/support.js';
import {
  activeCell,
  asAgent,
  cellsIn,
  clickAt,
  clickCell,
  dragBetween,
  inside,
  mirrorCell,
  mount,
  mountReport,
  pasteElsewhere,
  pixelAt,
  pointIn,
  rectOf,
  settled,
  shownColumn,
  shownHeaders,
  stored,
} from './support.js';

const filled = async (grid, column) => (await shownColumn(grid, column)).filter(Boolean);
const headerButton = async (grid, row, column, ...names) => {
  await clickAt(await pointIn(grid, row, column, -12));
  await choose(grid, ...names);
};

describe('a sheet with a declared table at A1', () => {
  it('numbers its records from 2, and shows loose cells beside and below them', async () => {
    const grid = await mount();
    grid.controller.writeCells([
      { cell: 'F1', value: 'Notes' },
      { cell: 'F3', value: 'ripe' },
      { cell: 'A9', value: 'Source' },
    ]);
    grid.style.width = '900px';
    await settled(grid);
    expect(await shownHeaders(grid)).to.eql(['Name', 'Qty', 'Price', 'City', 'E', 'Notes']);
    await clickCell(grid, 0, 0);
    expect(partOf(grid, 'name-box').value).to.equal('A2');
    expect(await shownColumn(grid, 0)).to.eql(['Pear', 'Apple', 'Mango', 'Fig', 'Kiwi', '', '', 'Source']);
    await clickCell(grid, 1, 5);
    await type('soft\n');
    expect([cellsIn(grid, 'F3'), stored(grid, 'name').length]).to.eql([['soft'], 5]);
  });

  it('renames a loose column by its cell in row 1', async () => {
    const grid = await mount();
    grid.controller.writeCells([{ cell: 'F3', value: 'ripe' }]);
    grid.style.width = '900px';
    await settled(grid);
    await headerMenu(grid, 5, 'Rename…');
    await fill(grid, 'Name', 'Notes');
    await submit(grid, 'Save');
    expect([cellsIn(grid, 'F1'), (await shownHeaders(grid))[5]]).to.eql([['Notes'], 'Notes']);
  });

  it('goes to the top of a column for its cell in row 1, and says why', async () => {
    const grid = await mount();
    await clickCell(grid, 3, 0);
    await press('Control+g');
    await type('C1\n');
    expect(await toast(grid)).to.contain('Row 1 holds the names');
    expect(await activeCell(grid)).to.include({ row: 0, column: 2 });
  });

  it('copies a whole column without its header', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Control+ ', 'Control+c');
    expect((await pasteElsewhere(grid)).text.trim().split(/\r?\n/)).to.eql(['3', '1', '5', '2', '4']);
  });
});

describe('a plain sheet', () => {
  it('shows only letters, also after a column is inserted', async () => {
    const controller = createGridController();
    controller.writeCells([
      { cell: 'A1', value: 1 },
      { cell: 'C2', value: '=A1' },
      { cell: 'D4', value: 2 },
    ]);
    const grid = await mount({ controller });
    await headerMenu(grid, 3, 'Insert column before');
    expect(await shownHeaders(grid)).to.eql(['A', 'B', 'C', 'D', 'E']);
    expect(cellsIn(grid, 'D4:E4')).to.eql(['- 2']);
  });

  it('keeps a dragged width with its column', async () => {
    const controller = createGridController();
    controller.writeCells([{ cell: 'B1', value: 1 }]);
    const grid = await mount({ controller });
    const [x, y] = await pointIn(grid, -1, 1, -1);
    await dragBetween([x, y], [x + 60, y]);
    await headerMenu(grid, 0, 'Insert column before');
    expect([(await rectOf(grid, 0, 1)).width, (await rectOf(grid, 0, 2)).width]).to.eql([120, 180]);
  });
});

describe('a sheet with several tables', () => {
  it('shows letters and every row, with each table’s header cells as headers', async () => {
    const grid = await mountReport();
    expect(await shownHeaders(grid)).to.eql(['A', 'B', 'C', 'D', 'E', 'Fruit', 'Qty', 'City', 'Tax', 'Nut', 'Stock']);
    expect(mirrorCell(grid, 0, 0).textContent).to.equal('Report');
  });

  it('sorts a table that has its rows to itself in the view, under its header', async () => {
    const grid = await mountReport();
    await headerButton(grid, 8, 0, 'Sort ascending');
    expect(await filled(grid, 0)).to.eql(['Report', 'Pear', 'Apple', 'Mango', 'Almond', 'Pecan']);
    expect([mirrorCell(grid, 8, 0).ariaSort, cellsIn(grid, 'A10')]).to.eql(['ascending', ['Pecan']]);
    expect(chips(grid)).to.eql(['Nut']);
    await clickCell(grid, 3, 0);
    expect(chips(grid)).to.eql([]);
  });

  it('stores the order of a table with neighbours, so that they stay', async () => {
    const grid = await mountReport();
    await clickCell(grid, 2, 1);
    await press('Alt+ArrowDown');
    await choose(grid, 'Sort descending');
    expect(cellsIn(grid, 'A4:E6')).to.eql(['Mango 5 - Oslo 25', 'Pear 3 - Lima 18', 'Apple 1 - Bern 8']);
  });

  it('hides whole rows by the filters of both neighbours', async () => {
    const grid = await mountReport();
    await asAgent(grid, 'grid_set_view', { table: 'Cities', filter: { column: 'Tax', op: 'gt', value: 10 } });
    await asAgent(grid, 'grid_set_view', { table: 'Fruit', filter: { column: 'Qty', op: 'gt', value: 2 } });
    expect([await filled(grid, 0), await filled(grid, 3)]).to.eql([['Report', 'Pear', 'Pecan', 'Almond'], ['Oslo']]);
  });

  it('keeps searching the table that the person was in, when their row is hidden', async () => {
    const grid = await mountReport();
    await clickCell(grid, 5, 3);
    partOf(grid, 'search').querySelector('input').focus();
    await type('osl\n');
    expect([(await activeCell(grid)).text, textOf(partOf(grid, 'status-bar'))]).to.eql(['Oslo', '1 of 3 rows']);
  });

  it('outlines the table that the person is in', async () => {
    const grid = await mountReport();
    const { right, top } = await rectOf(grid, 4, 4);
    const edge = () => pixelAt(grid, [right - 1, top + 10]);
    const plain = edge();
    await clickCell(grid, 3, 3);
    expect(edge()).not.to.eql(plain);
    await clickCell(grid, 3, 0);
    expect(edge()).to.eql(plain);
  });

  it('copies across tables and loose cells, formulas and all', async () => {
    const grid = await mountReport();
    grid.controller.writeCells([{ cell: 'C4', formula: '=B4*E4' }]);
    await clickCell(grid, 3, 1);
    await press('Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Control+c');
    await clickCell(grid, 0, 1);
    await press('Control+v');
    await clickCell(grid, 0, 2);
    expect([cellsIn(grid, 'B1:E1'), partOf(grid, 'formula').value]).to.eql([['3 75 Oslo 25'], '=B1*E1']);
  });

  it('finds and replaces in loose cells, headers and every table', async () => {
    const grid = await mountReport();
    await clickCell(grid, 1, 0);
    await press('Control+h');
    await fill(grid, 'Find', 'o');
    await fill(grid, 'Replace with', '0');
    inside(grid, '.sp-replacing button:last-of-type').click();
    expect(await toast(grid)).to.equal('Cells changed: 5.');
    expect(['A1', 'A6', 'D4', 'B9', 'A11'].flatMap((cell) => cellsIn(grid, cell))).to.eql([
      'Rep0rt',
      'Mang0',
      '0sl0',
      'St0ck',
      'Alm0nd',
    ]);
  });

  it('keeps an edit in its cell while records come and go beside it', async () => {
    const grid = await mountReport();
    await clickCell(grid, 4, 2);
    await type('mine');
    await grid.controller.execute('grid_insert_rows', { table: 'Fruit', at: 0, count: 1 });
    await press('Enter');
    expect(cellsIn(grid, 'A4:C6')).to.eql(['- - -', 'Pear 3 mine', 'Apple 1 -']);
  });

  it('gives a cell beside a proposed record its own address', async () => {
    const grid = await mountReport({ approval: 'writes' });
    await asAgent(grid, 'grid_insert_rows', { table: 'Fruit', at: 0, count: 1 });
    await clickCell(grid, 4, 3);
    expect([(await activeCell(grid)).text, partOf(grid, 'name-box').value, grid.controller.draft === null]).to.eql([
      'Lima',
      'D5',
      false,
    ]);
  });

  it('filters by a cell in that cell’s own table', async () => {
    const grid = await mountReport();
    await rightClick(grid, 10, 1, 'Filter by this value');
    expect(await filled(grid, 0)).to.eql(['Report', 'Pear', 'Apple', 'Mango', 'Almond']);
  });
});
