import { expect } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import { activeCell, clickCell, inside, manyRows, mount, pixelAt, pointIn, stored } from '../support.js';
import { expectFocusOnCells, fill, pressButton, textOf, toast, waitFor } from './support.js';

describe('find and replace', () => {
  const position = (grid) => textOf(inside(grid, '[part=find] [role=status]'));

  it('marks the matches and goes round them', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await press('Control+f');
    await type('lima');
    await waitFor(() => position(grid) === '1 of 2');
    expect(pixelAt(grid, await pointIn(grid, 3, 3, -8))).to.eql([0xff, 0xec, 0x99]);
    await press('Enter');
    expect(await activeCell(grid)).to.eql({ row: 3, column: 3, text: 'Lima' });
    await press('Enter');
    expect(position(grid)).to.equal('1 of 2');
    await press('Escape');
    expectFocusOnCells(grid);
  });

  it('turns the page and opens the group of a match', async () => {
    const grid = await mount({ rows: manyRows(120) });
    grid.controller.setView({ page: { size: 25 }, groupBy: ['city'], collapsed: true });
    grid.focus();
    await press('Control+f');
    await type('Row 100');
    await waitFor(() => position(grid) === '1 of 1');
    expect((await activeCell(grid)).text).to.equal('Row 100');
  });

  it('replaces one or all, sparing hidden rows and columns', async () => {
    const grid = await mount();
    grid.controller.setView({ hidden: ['city'], filter: { column: 'name', op: 'neq', value: 'Mango' } });
    await clickCell(grid, 0, 0);
    await press('Control+h');
    await type('a');
    await fill(grid, 'Replace with', '$&');
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Replace');
    await waitFor(() => stored(grid, 'name')[0] === 'Pe$&r');
    expect(stored(grid, 'name')[1]).to.equal('Apple');
    await pressButton(grid, 'Replace all');
    expect(await toast(grid)).to.equal('Cells changed: 1.');
    expect(stored(grid, 'name')).to.eql(['Pe$&r', '$&pple', 'Mango', 'Fig', 'Kiwi']);
    expect(stored(grid, 'city')).to.eql(['Oslo', 'Lima', 'Oslo', 'Lima', 'Oslo']);
  });
});
