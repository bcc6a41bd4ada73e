import { expect } from '@open-wc/testing';
import { press } from '../../../../support/input.js';
import { clickAt, clickCell, mount, rowHeader, shownColumn, stored } from '../../support.js';
import { choose, menuItems, rightClick } from '../support.js';

describe('the cell and row menus', () => {
  it('insert and delete the rows that the person sees', async () => {
    const grid = await mount();
    grid.controller.setSort([{ columnId: 'name', direction: 'asc' }]);
    await rightClick(grid, 2, 0, 'Insert row above');
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig', '', 'Kiwi', 'Mango', 'Pear']);
    await clickCell(grid, 0, 0);
    await press('Shift+ArrowDown');
    await rightClick(grid, 0, 0, 'Delete 2 rows');
    expect(stored(grid, 'name')).to.eql(['Pear', 'Mango', null, 'Kiwi']);
  });

  it('offer no way to delete every row from within a whole column', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await press('Control+ ');
    await rightClick(grid, 1, 0);
    expect(menuItems(grid).filter((name) => /row/.test(name))).to.eql([]);
  });

  it('pin and unpin a row, and filter by a value', async () => {
    const grid = await mount();
    await clickAt(await rowHeader(grid, 2), [], 'right');
    await choose(grid, 'Pin row to the top');
    expect((await shownColumn(grid, 0))[0]).to.equal('Mango');
    await rightClick(grid, 0, 0, 'Unpin row');
    await rightClick(grid, 1, 3, 'Filter by this value');
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig']);
  });

  it('have keys for whole rows', async () => {
    const grid = await mount();
    await clickCell(grid, 1, 0);
    await press('Shift+ ', 'Control+-');
    expect(stored(grid, 'name')).to.eql(['Pear', 'Mango', 'Fig', 'Kiwi']);
  });
});
