import { expect } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import { clickCell, inside, mount, pixelAt, pointIn, shownColumn, stored } from '../../support.js';
import { choose, control, expectFocusOnCells, focusedName, menuItems, tool, tools, waitFor } from '../support.js';

describe('the toolbar', () => {
  it('formats the selection, and shows the state of the active cell', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await press('Control+b');
    await tool(grid, 'Number format');
    await choose(grid, 'Percent');
    await tool(grid, 'Fill colour');
    await choose(grid, 'Yellow');
    expect((await shownColumn(grid, 2)).slice(0, 2)).to.eql(['150.0%', '2']);
    const bold = await control(grid, 'Bold');
    expect(bold.ariaPressed).to.equal('true');
    await press('ArrowDown');
    expect(pixelAt(grid, await pointIn(grid, 0, 2, 10))).to.eql([0xff, 0xf4, 0xb8]);
    expect(bold.ariaPressed).to.equal('false');
    await tool(grid, 'Undo');
    await tool(grid, 'Undo');
    expect((await shownColumn(grid, 2))[0]).to.equal('1.5');
  });

  it('commits what is being typed before it acts', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await type('42');
    await tool(grid, 'Italic');
    await waitFor(() => grid.controller.history.length === 2);
    expect(stored(grid, 'qty')[0]).to.equal(42);
  });

  it('is one tab stop, with arrow keys inside', async () => {
    const grid = await mount({ around: '<div><button>Before</button><slot></slot></div>' });
    grid.previousElementSibling.focus();
    await press('Tab', 'ArrowRight', 'ArrowRight');
    expect(focusedName(grid)).to.equal('Bold');
    await press('Tab');
    expect(focusedName(grid)).to.equal('Search rows');
    await press('Tab');
    expectFocusOnCells(grid);
    await press('Shift+Tab', 'Shift+Tab', 'End', 'Shift+Tab');
    expect(document.activeElement.textContent).to.equal('Before');
  });

  it('fits at every width, and loses no tool at 360 pixels', async () => {
    const grid = await mount();
    for (const width of [
      1500, 1485, 1425, 1335, 1275, 1105, 1045, 985, 925, 845, 785, 765, 705, 675, 615, 425, 320, 360,
    ]) {
      grid.style.width = `${width}px`;
      const bar = inside(grid, '[role=toolbar]');
      expect(bar.scrollWidth, `at ${width}`).to.be.at.most(bar.clientWidth);
    }
    expect(tools(grid)).to.eql(['Undo', 'Redo', 'Format', 'View', 'Data', 'File', 'History']);
    await tool(grid, 'View');
    expect(menuItems(grid)).to.eql(['Filter', 'Sort', 'Group', 'Columns', 'Views']);
    await expect(grid).to.be.accessible();
  });

  it('takes the words of the host', async () => {
    const grid = await mount({ strings: { data: 'Daten', removeDuplicates: 'Duplikate entfernen' } });
    await tool(grid, 'Daten');
    expect(menuItems(grid)).to.include('Duplikate entfernen…');
  });
});
