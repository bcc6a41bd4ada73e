import { expect } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import { cellsIn, clickAt, clickCell, mountReport, rowHeader, tableRanges } from '../../support.js';
import { choose, headerMenu, pick, rightClick, submit, toast } from '../support.js';

describe('inserting and deleting among several tables', () => {
  it('shifts only a table’s own cells for its rows and columns', async () => {
    const grid = await mountReport();
    await rightClick(grid, 4, 0, 'Delete table row');
    expect(cellsIn(grid, 'A4:E6')).to.eql(['Pear 3 - Oslo 25', 'Mango 5 - Lima 18', '- - - Bern 8']);
    await rightClick(grid, 3, 3, 'Insert table row above');
    expect(cellsIn(grid, 'A4:D5')).to.eql(['Pear 3 - -', 'Mango 5 - Oslo']);
    await rightClick(grid, 9, 0, 'Delete table column');
    expect([cellsIn(grid, 'A9:B9'), cellsIn(grid, 'A3:B3')]).to.eql([['Stock -'], ['Fruit Qty']]);
  });

  it('takes whole rows and columns from their numbers and letters, in one undo step', async () => {
    const grid = await mountReport();
    await clickAt(await rowHeader(grid, 1));
    await clickAt(await rowHeader(grid, 4), ['Control']);
    await clickAt(await rowHeader(grid, 4), [], 'right');
    await choose(grid, 'Delete 2 rows');
    expect(tableRanges(grid)).to.eql(['Fruit A2:B4', 'Cities D2:E4', 'Nuts A7:B9']);
    await press('Control+z');
    await headerMenu(grid, 2, 'Delete column');
    await rightClick(grid, 0, 0, 'Insert row above');
    expect(tableRanges(grid)).to.eql(['Fruit A4:B7', 'Cities C4:D7', 'Nuts A10:B12']);
  });

  for (const [row, column, choices, range, cells] of [
    [3, 0, ['Insert table row above'], 'A4:A5', ['new', 'Pear']],
    [3, 0, ['Insert table row below'], 'A4:A6', ['Pear', 'new', 'Apple']],
    [9, 1, ['Insert table column before'], 'A10:C10', ['Pecan new 7']],
    [9, 0, ['Insert table column after'], 'A10:C10', ['Pecan new 7']],
    [7, 0, ['Insert row below'], 'A9:A10', ['new', 'Nut']],
    [0, 0, ['Insert cells', 'Shift cells right'], 'A1:B1', ['new Report']],
  ]) {
    it(`types into the new cells after ${choices.join(', ')}`, async () => {
      const grid = await mountReport();
      await rightClick(grid, row, column, ...choices);
      await type('new');
      await press('Enter');
      expect(cellsIn(grid, range)).to.eql(cells);
    });
  }

  it('shifts cells, and says why not where that would split a table', async () => {
    const grid = await mountReport();
    await rightClick(grid, 0, 0, 'Insert cells', 'Shift cells right');
    expect(cellsIn(grid, 'A1:B1')).to.eql(['- Report']);
    await rightClick(grid, 0, 0, 'Delete cells', 'Shift cells left');
    expect(cellsIn(grid, 'A1:B1')).to.eql(['Report -']);
    await rightClick(grid, 1, 0, 'Delete cells', 'Shift cells up');
    expect(await toast(grid)).to.contain('only some cells of the table');
  });

  it('sorts a range, and nothing beside it', async () => {
    const grid = await mountReport();
    await clickCell(grid, 2, 3);
    await clickCell(grid, 5, 4, ['Shift']);
    await rightClick(grid, 4, 3, 'Sort range…');
    await pick(grid, 'Column', 'E: Tax');
    await submit(grid);
    expect(cellsIn(grid, 'B3:E6')).to.eql(['Qty - City Tax', '3 - Bern 8', '1 - Lima 18', '5 - Oslo 25']);
  });
});
