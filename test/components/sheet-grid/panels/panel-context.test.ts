import { expect } from '@open-wc/testing';
import { asAgent, mount } from '../support.js';
import { headerMenu, choose, menuItems, namesOf, partOf, pressButton, rightClick, tool, tools } from './support.js';

describe('the policy', () => {
  it('leaves only what reads under readonly', async () => {
    const grid = await mount({ readonly: true });
    expect(tools(grid)).to.eql(['Filter', 'Sort', 'Group', 'Columns', 'Views', 'Data', 'File', 'History']);
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.eql(['Copy', 'Filter by this value', 'Check formulas', 'Pin row to the top']);
    await tool(grid, 'Data');
    expect(menuItems(grid)).to.eql(['Find…', 'Check formulas', 'Profile…']);
    await tool(grid, 'File');
    expect(menuItems(grid)).to.eql(['Export as Excel', 'Export as CSV', 'Export as TSV', 'Export as JSON']);
    await choose(grid, 'Export as Excel');
    expect(menuItems(grid)).to.eql(['Whole workbook', 'Rows in this view', 'Selected cells']);
    expect(namesOf(partOf(grid, 'footer'), 'button')).to.eql(['Sheet1']);
  });

  it('offers no change to a column or a sheet that is only proposed', async () => {
    const grid = await mount();
    await asAgent(grid, 'grid_add_column', { def: { header: 'New' }, opts: { at: 0 } });
    await headerMenu(grid, 0);
    const disabled = namesOf(partOf(grid, 'menu'), '[aria-disabled=true]');
    expect(disabled).to.include.members(['Rename…', 'Insert column after', 'Delete column']);
    await asAgent(grid, 'grid_add_sheet', { name: 'Draft', columns: [{ id: 'x' }], rows: [[1]] });
    await pressButton(grid, 'Draft, proposed addition');
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.eql(['Copy', 'Filter by this value', 'Check formulas', 'Pin row to the top']);
  });

  it('hides what authorize forbids, from the moment that it changes', async () => {
    const grid = await mount();
    grid.controller.setPolicy({ authorize: ({ type }) => type !== 'grid.delete_row' });
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.include('Delete column').and.not.include('Delete row');
  });
});
