import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../../support/input.js';
import { clickCell, field, inside, mount, stored } from '../../support.js';
import { bar, namesOf, partOf, textOf, waitFor } from '../support.js';

const suggestions = (grid) => namesOf(grid.shadowRoot, '[part=completion] [role=option]');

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
