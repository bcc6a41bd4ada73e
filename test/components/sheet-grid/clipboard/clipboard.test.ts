import { expect, fixture } from '@open-wc/testing';
import { click, press, type } from '../../../support/input.js';
import {
  clickCell,
  copyElsewhere,
  formulaOf,
  fruit,
  mount,
  pasteElsewhere,
  selectedTexts,
  stored,
} from '../support.js';

describe('the clipboard', () => {
  it('pastes one row from text with a final line break, and quoted cells whole', async () => {
    const grid = await mount();
    await copyElsewhere(grid, 'a\t7\r\n');
    await press('Control+v');
    expect(grid.rows).to.eql(fruit().with(0, { ...fruit()[0], name: 'a', qty: 7 }));
    await copyElsewhere(grid, '"x\ny"\t9');
    await press('Control+v');
    expect(grid.rows).to.eql(fruit().with(0, { ...fruit()[0], name: 'x\ny', qty: 9 }));
  });

  it('grows the sheet, keeps identifiers and formulas as text, and is one undo step', async () => {
    const grid = await mount();
    await clickCell(grid, 4, 3);
    await copyElsewhere(grid, 'Rome\t00420\t=1+1\nBern\t123456789012345678\t12');
    await press('Control+v');
    const pasted = [
      ['Rome', '00420', '=1+1'],
      ['Bern', '123456789012345678', 12],
    ];
    expect(grid.controller.readRange({ range: 'D6:F7' }).value.values).to.eql(pasted);
    expect(await selectedTexts(grid)).to.eql(pasted.map((row) => row.map(String)));
    await press('Control+z');
    expect(grid.rows).to.eql(fruit());
  });

  it('copies quoted text and a table, in which text can’t become a formula or markup', async () => {
    const grid = await mount({
      rows: [
        ['say "hi"\tnow', -5],
        ['=cmd|<b>x</b>', 2],
      ],
    });
    grid.focus();
    await press('Shift+ArrowDown', 'Shift+ArrowRight', 'Control+c');
    const { text, html } = await pasteElsewhere(grid);
    expect(text).to.equal('"say ""hi""\tnow"\t-5\n\'=cmd|<b>x</b>\t2');
    const table = new DOMParser().parseFromString(html, 'text/html');
    expect(table.querySelectorAll('td')[2].textContent).to.equal('=cmd|<b>x</b>');
    expect(table.querySelector('b')).to.equal(null);
  });

  it('lets values that were changed elsewhere win over its own copy', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Shift+ArrowRight', 'Control+c');
    const { html } = await pasteElsewhere(grid);
    await copyElsewhere(grid, '30\t1.5\r\n', html);
    await press('ArrowDown', 'Control+v');
    expect(grid.rows[1]).to.include({ qty: 30, price: 1.5 });
  });

  it('takes exact numbers from a spreadsheet’s HTML, and a table that comes as HTML alone', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await copyElsewhere(
      grid,
      '3.14',
      '<table><tr><td data-sheets-value="{&quot;1&quot;:3,&quot;3&quot;:3.14159}">3.14</td></tr></table>',
    );
    await press('Control+v', 'ArrowDown', 'Home');
    await copyElsewhere(grid, '', '<table><tr><td rowspan=2>a<br>b</td><td>6</td></tr><tr><td>7</td></tr></table>');
    await press('Control+v');
    expect(grid.rows.slice(0, 3).map(({ name, qty, price }) => [name, qty, price])).to.eql([
      ['Pear', 3, 3.14159],
      ['a\nb', 6, 2],
      [null, 7, 4],
    ]);
  });

  it('shifts a copied formula, and moves cut cells with the references to them', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await type('=B2*2\n');
    await press('ArrowUp', 'Control+c', 'ArrowDown', 'Shift+ArrowDown', 'Control+v');
    expect(stored(grid, 'price')).to.eql([6, 2, 10, 8, 0.5]);
    await clickCell(grid, 0, 1);
    await press('Control+x');
    await clickCell(grid, 4, 1);
    await press('Control+v');
    expect(stored(grid, 'qty')).to.eql([null, 1, 5, 2, 3]);
    expect([formulaOf(grid, 'a', 'price'), grid.rows[0].price]).to.eql(['=B6*2', 6]);
    await press('Control+z');
    expect([formulaOf(grid, 'a', 'price'), grid.rows[0].qty]).to.eql(['=B2*2', 3]);
  });

  it('works inside another shadow root and without navigator.clipboard; a click outside commits', async () => {
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    const outside = await fixture('<button>Save</button>');
    const grid = await mount();
    grid.parentElement.attachShadow({ mode: 'closed' }).append(grid);
    await clickCell(grid, 0, 0);
    await press('Control+c', 'ArrowDown', 'Control+v', 'ArrowDown');
    await type('Lime');
    await click(outside);
    delete navigator.clipboard;
    expect(stored(grid, 'name')).to.eql(['Pear', 'Pear', 'Lime', 'Fig', 'Kiwi']);
  });
});
