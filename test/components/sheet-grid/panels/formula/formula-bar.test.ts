import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../../support/input.js';
import { activeCell, clickCell, field, inside, mount, selectedTexts, stored } from '../../support.js';
import { expectFocusOnCells, namesOf, partOf, textOf, toast, waitFor } from '../support.js';

const bar = (grid) => partOf(grid, 'formula');
const suggestions = (grid) => namesOf(grid.shadowRoot, '[part=completion] [role=option]');

async function goTo(grid, text) {
  grid.focus();
  await press('Control+g');
  await type(text);
  await press('Enter');
  await grid.updateComplete;
}

describe('the formula bar', () => {
  it('shows the formula, and edits it with pointing and colours', async () => {
    const grid = await mount();
    grid.controller.setFormula('a', 'price', '=B1*2');
    await clickCell(grid, 0, 2);
    expect([partOf(grid, 'name-box').value, bar(grid).value]).to.eql(['C1', '=B1*2']);
    await click(bar(grid));
    await type('+');
    await clickCell(grid, 2, 1);
    const colored = [...bar(grid).previousElementSibling.children];
    expect(bar(grid).previousElementSibling.textContent).to.equal('=B1*2+B3\u200b');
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

describe('the name box', () => {
  it('goes to a stored address under a sort, to a range and to a column', async () => {
    const grid = await mount();
    await goTo(grid, 'b2:c3');
    expect(await selectedTexts(grid)).to.eql([
      ['1', '2'],
      ['5', '4'],
    ]);
    grid.controller.setSort([{ columnId: 'name', direction: 'asc' }]);
    await goTo(grid, 'A1');
    expect(await activeCell(grid)).to.eql({ row: 4, column: 0, text: 'Pear' });
    await goTo(grid, '3');
    expect((await activeCell(grid)).text).to.equal('Mango');
    await goTo(grid, 'City');
    expect((await selectedTexts(grid)).flat()).to.include.members(['Oslo', 'Lima']);
  });

  it('goes past the edge of the sheet, and says so of a row that is filtered out', async () => {
    const grid = await mount();
    await goTo(grid, 'E7');
    expect(partOf(grid, 'name-box').value).to.equal('E7');
    grid.controller.setFilter({ column: 'city', op: 'eq', value: 'Lima' });
    await goTo(grid, 'A1');
    expect(await toast(grid)).to.equal('Those cells are not in this view.');
  });

  it('names the selection, for formulas and for coming back', async () => {
    const grid = await mount();
    await goTo(grid, 'B1:B2');
    await goTo(grid, 'Stock');
    grid.controller.setFormula('e', 'price', '=MAX(Stock)');
    expect(stored(grid, 'price')[4]).to.equal(3);
    await goTo(grid, 'A5');
    await goTo(grid, 'stock');
    expect(await selectedTexts(grid)).to.eql([['3'], ['1']]);
  });
});

describe('completion', () => {
  it('offers functions and columns in the cell, and follows the argument', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await type('=rou');
    expect(suggestions(grid)[0]).to.equal('ROUND');
    await expect(grid).to.be.accessible();
    await press('Tab');
    await type('qt');
    await press('Tab');
    await type('/MAX(7,1),');
    expect(field(grid).value).to.equal('=ROUND([@Qty]/MAX(7,1),');
    expect(textOf(inside(grid, '[part=completion] code'))).to.match(/^ROUND\(number, \[?digits/);
    expect(textOf(inside(grid, '[part=completion] b'))).to.contain('digits');
    await type('2');
    await press('Enter');
    expect(stored(grid, 'price')[0]).to.equal(0.43);
    expect(partOf(grid, 'completion')).to.equal(undefined);
  });

  it('writes references that work for awkward headers', async () => {
    const headers = ['Unit price', 'Cost [net]', "#'s @ 5%"];
    const columns = [...headers.map((header, i) => ({ id: `c${i}`, header })), { id: 'out', type: 'number' }];
    const grid = await mount({ columns, rows: [[1, 20, 300, null]] });
    await clickCell(grid, 0, 3);
    for (const typed of ['=[@uni', '+[@net', '+[@5']) {
      await type(typed);
      await press('Tab');
    }
    await press('Enter');
    expect(stored(grid, 'out')).to.eql([321]);
  });

  it('takes Enter only after an arrow key, Escape first for itself, and nothing inside text', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await type('=ma');
    const [, second] = suggestions(grid);
    await press('ArrowDown', 'Enter');
    expect(field(grid).value).to.equal(`=${second}(`);
    await type('le');
    await press('Escape');
    expect([suggestions(grid), field(grid).value]).to.eql([[], `=${second}(le`]);
    await press('Escape');
    await type('="ma');
    expect(suggestions(grid)).to.eql([]);
    await type('"&true');
    await press('Enter');
    expect(stored(grid, 'name')[0]).to.equal('maTRUE');
  });

  it('fetches the signature of a rare function, and takes a click', async () => {
    const grid = await mount();
    await click(bar(grid));
    await press('Control+a');
    await type('=besselj');
    expect(textOf(await waitFor(() => inside(grid, '[part=completion] code')))).to.match(/^BESSELJ\(/);
    await click(inside(grid, '[part=completion] [role=option]'));
    await type('0');
    expect(bar(grid).value).to.equal('=BESSELJ(0');
  });
});
