import { expect } from '@open-wc/testing';
import { Screen } from '../../../../../src/controller/view/screen.js';
import { press, type } from '../../../../support/input.js';
import { manyRows, mount, mountReport, rectOf, shownColumn, shownHeaders } from '../../support.js';
import {
  chips,
  choose,
  expectFocusOnCells,
  fill,
  headerMenu,
  partOf,
  pick,
  pressButton,
  submit,
  textOf,
  tool,
  view,
  waitFor,
} from '../support.js';

describe('the view', () => {
  it('offers to freeze in its own menu, and at a sheet’s letters', async () => {
    const grid = await mountReport();
    const frozen = () => new Screen(grid.controller).sheet.settings.frozen;
    await tool(grid, 'Views');
    await choose(grid, 'Freeze', 'First row');
    expect(frozen()).to.eql({ rows: 1, columns: 0 });
    await headerMenu(grid, 2, 'Freeze', 'Above and before this cell');
    expect(frozen()).to.eql({ rows: 0, columns: 2 });
  });

  it('has a chip for each part, which never moves the header', async () => {
    const grid = await mount();
    const { top } = await rectOf(grid, -1, 0);
    grid.controller.setView({
      sort: ['qty'],
      search: 'o',
      groupBy: ['city'],
      hidden: ['price'],
      filter: { column: 'qty', op: 'gt', value: 1 },
    });
    expect((await rectOf(grid, -1, 0)).top).to.equal(top);
    expect(chips(grid)).to.eql(['Qty is above 1', 'Search: o', 'Qty', 'Grouped by City', '1 hidden column']);
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Remove: Qty is above 1');
    expect(view(grid)).to.have.keys('sort', 'search', 'groupBy', 'hidden');
    await pressButton(grid, 'Clear all');
    expect(view(grid)).to.eql({});
  });

  it('is sorted, grouped and narrowed from the toolbar', async () => {
    const grid = await mount();
    await tool(grid, 'Sort');
    await pick(grid, 'Column', 'City');
    await pressButton(grid, 'Add a column');
    await pick(grid, 'Direction', 'Descending');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(await shownColumn(grid, 0)).to.eql(['Fig', 'Apple', 'Pear', 'Mango', 'Kiwi']);
    await tool(grid, 'Columns');
    await pressButton(grid, 'Qty');
    await submit(grid);
    expect(await shownHeaders(grid)).to.eql(['Name', 'Price', 'City']);
    await tool(grid, 'Group');
    await pick(grid, 'Column', 'City');
    await submit(grid);
    expect(view(grid).groupBy).to.eql(['city']);
  });

  it('is searched as the person types', async () => {
    const grid = await mount();
    await fill(grid, 'Search rows', 'lim');
    await waitFor(() => textOf(partOf(grid, 'status-bar')) === '2 of 5 rows');
    await press('Escape');
    expect(view(grid)).to.eql({});
    expectFocusOnCells(grid);
  });

  it('is saved, shown again and deleted', async () => {
    const grid = await mount();
    grid.controller.setSort([{ columnId: 'qty', direction: 'desc' }]);
    const views = (...names) => tool(grid, 'Views').then(() => choose(grid, ...names));
    await views('Save this view…');
    await type('Most');
    await submit(grid, 'Save');
    await views('Reset the view');
    expect(view(grid)).to.eql({});
    await views('Most');
    expect((await shownColumn(grid, 0))[0]).to.equal('Mango');
    await views('Delete a view', 'Most');
    expect((await grid.controller.execute('grid_list_views')).value.names).to.eql([]);
  });

  it('has pages, and stays at the same rows when their size changes', async () => {
    const grid = await mount({ rows: manyRows(120) });
    await tool(grid, 'Views');
    await choose(grid, 'Pages', '50 per page');
    await pressButton(grid, 'Last page');
    await pressButton(grid, 'Previous page');
    await pressButton(grid, '50 per page');
    await choose(grid, '25 per page');
    expect((await shownColumn(grid, 0))[0]).to.equal('Row 51');
    expect(textOf(partOf(grid, 'pager'))).to.contain('3 of 5');
    await expect(grid).to.be.accessible();
  });
});
