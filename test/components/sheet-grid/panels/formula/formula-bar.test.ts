import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../../support/input.js';
import { clickCell, mount, stored } from '../../support.js';
import { bar, expectFocusOnCells, partOf } from '../support.js';

describe('the formula bar', () => {
  it('shows the formula, and edits it with pointing and colours', async () => {
    const grid = await mount();
    grid.controller.setFormula('a', 'price', '=B2*2');
    await clickCell(grid, 0, 2);
    expect([partOf(grid, 'name-box').value, bar(grid).value]).to.eql(['C2', '=B2*2']);
    await click(bar(grid));
    await type('+');
    await clickCell(grid, 2, 1);
    const colored = [...bar(grid).previousElementSibling.children];
    expect(bar(grid).previousElementSibling.textContent).to.equal('=B2*2+B4\u200b');
    expect(new Set(colored.map((span) => getComputedStyle(span).color)).size).to.equal(2);
    await expect(grid).to.be.accessible();
    await press('Enter');
    expect(stored(grid, 'price')[0]).to.equal(11);
    expectFocusOnCells(grid);
  });

  it('keeps the line breaks of a cell, and drops an edit on Escape', async () => {
    const grid = await mount();
    grid.controller.setCell('a', 'name', 'two\nlines');
    await clickCell(grid, 0, 0);
    await click(bar(grid));
    await press('Control+End');
    await type('!');
    await press('Enter', 'ArrowUp');
    await click(bar(grid));
    await type('?');
    await press('Escape');
    expect([stored(grid, 'name')[0], bar(grid).value]).to.eql(['two\nlines!', 'two\nlines!']);
  });

  it('can be read but not typed in under readonly', async () => {
    const grid = await mount({ readonly: true });
    await click(bar(grid));
    await type('x');
    expect(bar(grid).value).to.equal('Pear');
  });
});
