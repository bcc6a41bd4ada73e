import { expect } from '@open-wc/testing';
import { press } from '../../../../support/input.js';
import { asAgent, clickCell, inside, mount, shownHeaders } from '../../support.js';
import {
  choose,
  control,
  expectFocusOnCells,
  focusedName,
  headerMenu,
  partOf,
  rightClick,
  tool,
  waitFor,
} from '../support.js';

describe('a menu', () => {
  it('is worked by keys alone', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Alt+ArrowDown');
    await waitFor(() => partOf(grid, 'menu'));
    const visited = [];
    for (const key of ['ArrowDown', 'End', 'ArrowDown', 'p', 'ArrowRight', 'ArrowLeft', 'Enter']) {
      await press(key);
      visited.push(focusedName(grid));
    }
    expect(visited).to.eql([
      'Sort descending',
      'Delete column',
      'Sort ascending',
      'Pin',
      'At the start',
      'Pin',
      'At the start',
    ]);
    await expect(grid).to.be.accessible();
    await press('Enter');
    expect(await shownHeaders(grid)).to.eql(['Qty', 'Name', 'Price', 'City']);
    expectFocusOnCells(grid);
  });

  it('opens submenus to the left, from right to left', async () => {
    const grid = await mount({ around: '<div dir="rtl"><slot></slot></div>' });
    await headerMenu(grid, 0);
    const outer = partOf(grid, 'menu').getBoundingClientRect();
    await press('p', 'ArrowLeft');
    expect(focusedName(grid)).to.equal('At the start');
    expect(partOf(grid, 'menu').getBoundingClientRect().left).to.be.below(outer.left);
  });

  it('closes on Escape, on a press elsewhere, and on its own button', async () => {
    const grid = await mount();
    for (const close of [() => press('Escape'), () => clickCell(grid, 4, 0), () => tool(grid, 'Data')]) {
      await tool(grid, 'Data');
      expect(partOf(grid, 'menu')).not.to.equal(undefined);
      await close();
      expect(partOf(grid, 'menu')).to.equal(undefined);
      expectFocusOnCells(grid);
    }
  });

  it('closes when an agent selects something else, so that it never deletes other rows', async () => {
    const grid = await mount();
    await rightClick(grid, 0, 0);
    await asAgent(grid, 'grid_select', { range: 'A3:A6' });
    await grid.updateComplete;
    expect(partOf(grid, 'menu')).to.equal(undefined);
  });

  it('shows headers as text', async () => {
    const header = '<img src=x>';
    const grid = await mount({ columns: [{ id: 'a', header }], rows: [[header]] });
    await tool(grid, 'Filter');
    await choose(grid, header);
    await control(grid, header, '[type=checkbox]');
    expect(inside(grid, 'img')).to.equal(null);
  });
});
