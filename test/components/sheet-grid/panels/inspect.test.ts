import { expect } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import { activePlace, inside, mount, settled, stored } from '../support.js';
import { dialog, fill, partOf, pressButton, rightClick, submit, textOf, visible, waitFor } from './support.js';

const columns = [{ id: 'qty' }, { id: 'twice' }];
const entries = (grid) => visible(partOf(grid, 'cell-list') ?? document.head, 'li').map(textOf);

async function model() {
  const grid = await mount({ columns, rows: [1, 2, 3, 4, 5].map((qty) => ({ qty })) });
  grid.controller.writeCells({ cells: [2, 3, 4, 5, 6].map((row) => ({ cell: `B${row}`, formula: `=A${row}*2` })) });
  await grid.updateComplete;
  return grid;
}

describe('checking formulas', () => {
  it('draws a trace, and lists mistakes until they are mended', async () => {
    const grid = await model();
    await rightClick(grid, 1, 1, 'Check formulas', 'Trace precedents');
    await settled(grid);
    expect(inside(grid, '.sp-arrows').querySelectorAll('line')).to.have.length(1);
    expect(entries(grid)).to.eql(['qty Sheet1!A3 2']);
    grid.controller.writeCells({ cells: [{ cell: 'B4', value: 7 }] });
    await rightClick(grid, 0, 0, 'Check formulas', 'Find mistakes');
    await waitFor(() => entries(grid)[0]?.startsWith('Number among formulas Sheet1!B4'));
    expect(inside(grid, '.sp-arrows')).to.equal(null);
    await expect(grid).to.be.accessible();
    for (const key of ['Tab', 'Tab', 'Enter']) await press(key);
    expect(await activePlace(grid)).to.eql([2, 1]);
    grid.controller.undo();
    await waitFor(() => entries(grid).length === 0);
  });

  it('seeks a goal, and enters it only when asked', async () => {
    const grid = await model();
    await rightClick(grid, 0, 0, 'Check formulas', 'Goal seek…');
    await fill(grid, 'Give this number', '42');
    await waitFor(() => textOf(dialog(grid)).includes('21'));
    expect(stored(grid, 'qty')[0]).to.equal(1);
    await submit(grid, 'Enter this value');
    expect(stored(grid, 'qty')[0]).to.equal(21);
  });

  it('reads a bare number for a cell of percentages as typing does', async () => {
    const grid = await model();
    grid.controller.setFormat({ range: 'B2', numberFormat: '0%' });
    await rightClick(grid, 0, 0, 'Check formulas', 'Goal seek…');
    await fill(grid, 'Give this number', '50');
    await submit(grid, 'Enter this value');
    await waitFor(() => stored(grid, 'qty')[0] !== 1);
    expect(stored(grid, 'qty')[0]).to.be.closeTo(0.25, 1e-9);
  });

  it('shows in a review the results that a draft moves', async () => {
    const grid = await model();
    grid.controller.as({ kind: 'agent' }).writeCells({ cells: [{ cell: 'A3', value: 10 }] });
    await pressButton(grid, '1 result changes');
    await waitFor(() => entries(grid).length > 0);
    expect(entries(grid)).to.eql(['qty Sheet1!A3 2 → 10', 'twice Sheet1!B3 4 → 20']);
  });
});
