// What the hands of a person from Excel do without thinking.
import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../support/input.js';
import {
  activeCell,
  cellsIn,
  clickAt,
  clickCell,
  field,
  mount,
  mountReport,
  pointIn,
  selectedTexts,
  settled,
  stored,
} from '../support.js';
import {
  choose,
  expectFocusOnCells,
  menuItems,
  partOf,
  pressButton,
  rightClick,
  tool,
  view,
  waitFor,
} from './support.js';

async function enter(grid, text) {
  await settled(grid);
  await type(text);
  await press('Enter');
}

describe('after an insert', () => {
  it('the next entry lands in the new row', async () => {
    const grid = await mount();
    await rightClick(grid, 1, 0, 'Insert row above');
    await enter(grid, 'Up');
    await rightClick(grid, 2, 0, 'Insert row below');
    await enter(grid, 'Down');
    await press('Shift+ ', 'Control+Shift++');
    await enter(grid, 'By key');
    expect(stored(grid, 'name')).to.eql(['Pear', 'Up', 'Apple', 'Down', 'By key', 'Mango', 'Fig', 'Kiwi']);
  });

  it('the next entry lands in the new column', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Control+ ', 'Control+Shift++');
    await enter(grid, 'new');
    expect(cellsIn(grid, 'A2:C2')).to.eql(['Pear new 3']);
  });
});

describe('AutoSum', () => {
  it('proposes the numbers above, and its total takes in a row that is entered over it', async () => {
    const grid = await mount();
    await clickCell(grid, 4, 1);
    await press('ArrowDown', 'Alt+=');
    expect(field(grid).value).to.equal('=SUM(B2:B6)');
    await press('Enter', 'ArrowUp', 'Shift+ ', 'Control+Shift++');
    await enter(grid, '10');
    expect(cellsIn(grid, 'B7:B8')).to.eql(['10', '25']);
  });

  it('sums each selected column', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await clickCell(grid, 4, 2, ['Shift']);
    await press('Alt+=');
    await waitFor(() => cellsIn(grid, 'B7:C7')[0] === '15 16');
  });
});

describe('Excel’s shortcuts', () => {
  it('Ctrl+; types today’s date, and Ctrl+1 opens the formats', async () => {
    const grid = await mount({ columns: undefined, rows: undefined });
    grid.focus();
    await press('Control+;', 'Enter');
    await enter(grid, '=A1-TODAY()');
    expect(cellsIn(grid, 'A2')).to.eql(['0']);
    await press('Control+1');
    await waitFor(() => partOf(grid, 'menu'));
    expect(menuItems(grid)).to.include('Number format');
  });

  it('Ctrl+Shift with a digit sets a number format', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await press('Control+Shift+Digit5');
    expect((await activeCell(grid)).text).to.equal('150%');
  });

  it('Ctrl+A selects the table first, and then everything', async () => {
    const grid = await mountReport();
    grid.controller.select({ range: 'E4' });
    grid.focus();
    await press('Control+a');
    expect((await selectedTexts(grid)).flat().join(' ')).to.equal('City Tax Oslo 25 Lima 18 Bern 8');
    await press('Control+a');
    expect((await selectedTexts(grid)).flat()).to.include('Report');
  });

  it('Alt+N rejects the change that "Next change" went to', async () => {
    const grid = await mount();
    const agent = grid.controller.as({ kind: 'agent' });
    agent.setCell('b', 'qty', 10);
    agent.setCell('d', 'qty', 20);
    await pressButton(grid, 'Next change');
    await press('Alt+n');
    expectFocusOnCells(grid);
    await pressButton(grid, 'Accept all');
    expect(stored(grid, 'qty')).to.eql([3, 1, 5, 20, 4]);
  });
});

describe('completion from the column', () => {
  it('offers the one text that fits, which typing on or Delete takes back', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 3);
    await enter(grid, 'l');
    await enter(grid, 'osaka');
    await type('L');
    await press('Delete', 'Enter');
    expect(stored(grid, 'city')).to.eql(['Lima', 'osaka', 'L', 'Lima', 'Oslo']);
  });
});

describe('a click on a message', () => {
  it('leaves the keyboard with the cells', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await press('Shift+ArrowDown', 'Alt+=');
    await click(await waitFor(() => partOf(grid, 'toast')));
    await enter(grid, 'Nut');
    expect(stored(grid, 'name')[0]).to.equal('Nut');
  });
});

describe('menus', () => {
  it('open at the pointer under CSS zoom', async () => {
    const grid = await mount({ around: '<div style="zoom: 0.6"><slot></slot></div>' });
    const [x, y] = await pointIn(grid, 1, 1);
    await clickAt([x, y], [], 'right');
    await waitFor(() => partOf(grid, 'menu'));
    await Promise.all(
      partOf(grid, 'menu')
        .getAnimations()
        .map(({ finished }) => finished),
    );
    const { left, top } = partOf(grid, 'menu').getBoundingClientRect();
    expect(Math.hypot(left - x, top - y)).to.be.below(10);
  });

  it('keep widths when they reset the view', async () => {
    const grid = await mount();
    grid.controller.setView({ widths: { qty: 222 }, hidden: ['city'] });
    await tool(grid, 'Views');
    await choose(grid, 'Reset the view');
    expect(view(grid)).to.eql({ widths: { qty: 222 } });
  });
});
