import { expect } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import {
  cellsIn,
  clickCell,
  inside,
  mount,
  mountReport,
  rectOf,
  shownColumn,
  shownHeaders,
  stored,
} from '../../support.js';
import { dialog, expectFocusOnCells, headerMenu, submit, textOf, view, waitFor } from '../support.js';

const column = (grid, id) => grid.controller.getSchema().columns.find((found) => found.id === id);

describe('the column menu', () => {
  it('sorts, adds to the sort, and makes the order permanent', async () => {
    const grid = await mount();
    await headerMenu(grid, 3, 'Sort ascending');
    await headerMenu(grid, 1, 'Add to the sort', 'Descending');
    const order = ['Fig', 'Apple', 'Mango', 'Kiwi', 'Pear'];
    expect(await shownColumn(grid, 0)).to.eql(order);
    await headerMenu(grid, 1, 'Make this order permanent');
    expect(stored(grid, 'name')).to.eql(order);
  });

  it('hides the selected columns, and shows one again', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Shift+ArrowRight', 'Control+ ');
    await headerMenu(grid, 1, 'Hide 2 columns');
    await headerMenu(grid, 0, 'Unhide', 'Price');
    expect(await shownHeaders(grid)).to.eql(['Name', 'Price', 'City']);
  });

  it('inserts beside the column as it is shown, and deletes', async () => {
    const grid = await mount();
    grid.controller.setView({ order: ['city', 'name'] });
    await headerMenu(grid, 0, 'Insert column after');
    await headerMenu(grid, 3, 'Delete column');
    const [first, added, ...rest] = await shownHeaders(grid);
    expect([first, ...rest]).to.eql(['City', 'Name', 'Price']);
    expect(added).not.to.be.oneOf(['Name', 'Qty', 'Price', 'City']);
  });

  it('clears a sheet’s column from its letter', async () => {
    const grid = await mountReport();
    await headerMenu(grid, 1, 'Clear contents');
    expect(cellsIn(grid, 'A4:B5')).to.eql(['Pear -', 'Apple -']);
  });

  it('keeps the form open on a name that is taken', async () => {
    const grid = await mount();
    await headerMenu(grid, 0, 'Rename…');
    await type('Price');
    await press('Enter');
    expect(textOf(await waitFor(() => inside(grid, 'dialog [role=alert]')))).to.contain('already called');
    await expect(grid).to.be.accessible();
    await type(' list');
    await submit(grid, 'Save');
    expect(column(grid, 'name').header).to.equal('Price list');
    expectFocusOnCells(grid);
  });

  it('changes a type, and offers the values as choices', async () => {
    const grid = await mount();
    await headerMenu(grid, 1, 'Type', 'Text');
    expect(stored(grid, 'qty')).to.eql(['3', '1', '5', '2', '4']);
    await headerMenu(grid, 3, 'Type', 'Choice');
    await submit(grid, 'Save');
    expect(column(grid, 'city')).to.deep.include({ type: 'select', options: ['Lima', 'Oslo'] });
  });

  it('sets a column formula, with suggestions', async () => {
    const grid = await mount();
    await headerMenu(grid, 2, 'Column formula…');
    await type('=2*[@q');
    await press('Tab', 'Enter');
    await waitFor(() => !dialog(grid));
    expect(stored(grid, 'price')).to.eql([6, 2, 10, 4, 8]);
  });

  it('groups, summarizes and fits', async () => {
    const grid = await mount();
    await headerMenu(grid, 1, 'Summarize', 'Max');
    await headerMenu(grid, 3, 'Group by this column');
    expect(view(grid)).to.deep.include({ aggregations: { qty: 'max' }, totals: true, groupBy: ['city'] });
    await headerMenu(grid, 0, 'Fit to contents');
    expect((await rectOf(grid, -1, 0)).width).to.be.below(140);
  });
});
