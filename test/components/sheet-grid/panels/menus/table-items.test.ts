import { expect } from '@open-wc/testing';
import { cellsIn, mountReport, tableRanges } from '../../support.js';
import { fill, menuItems, rightClick, submit } from '../support.js';

describe('the table menu', () => {
  it('unmakes a table, and makes one of the cells round the active one', async () => {
    const grid = await mountReport();
    await rightClick(grid, 9, 0, 'Table', 'Turn into plain cells');
    expect(tableRanges(grid)).to.eql(['Fruit A3:B6', 'Cities D3:E6']);
    await rightClick(grid, 9, 0, 'Table', 'Make a table…');
    await fill(grid, 'Name', 'Stores');
    await submit(grid, 'Create');
    expect(tableRanges(grid)).to.contain('Stores A9:B11');
  });

  it('renames a table, moves its header and adds its totals', async () => {
    const grid = await mountReport();
    await rightClick(grid, 3, 3, 'Table', 'Name and range…');
    await fill(grid, 'Name', 'Rates');
    await submit(grid, 'Save');
    await rightClick(grid, 3, 0, 'Table', 'Use row 4 as the header');
    await rightClick(grid, 9, 0, 'Table', 'Last row holds totals');
    expect(tableRanges(grid)).to.eql(['Rates D3:E6', 'Fruit A4:B6', 'Nuts A9:B12']);
    expect(cellsIn(grid, 'B12')).to.eql(['16']);
  });

  it('moves a table', async () => {
    const grid = await mountReport();
    await rightClick(grid, 9, 0, 'Table', 'Move the table…');
    await fill(grid, 'First cell', 'D9');
    await submit(grid);
    expect([tableRanges(grid).at(-1), cellsIn(grid, 'A10:E10')]).to.eql(['Nuts D9:E11', ['- - - Pecan 7']]);
  });

  it('is left out of a read-only grid', async () => {
    const grid = await mountReport({ readonly: true });
    await rightClick(grid, 3, 0);
    expect(menuItems(grid)).not.to.contain('Table');
  });
});
