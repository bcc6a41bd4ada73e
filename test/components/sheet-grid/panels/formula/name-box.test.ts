import { expect } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import { activeCell, mount, selectedTexts, stored } from '../../support.js';
import { partOf, toast } from '../support.js';

async function goTo(grid, text) {
  grid.focus();
  await press('Control+g');
  await type(text);
  await press('Enter');
  await grid.updateComplete;
}

describe('the name box', () => {
  it('goes to a stored address under a sort, to a range and to a column', async () => {
    const grid = await mount();
    await goTo(grid, 'b3:c4');
    expect(await selectedTexts(grid)).to.eql([
      ['1', '2'],
      ['5', '4'],
    ]);
    grid.controller.setSort([{ columnId: 'name', direction: 'asc' }]);
    await goTo(grid, 'A2');
    expect(await activeCell(grid)).to.eql({ row: 4, column: 0, text: 'Pear' });
    await goTo(grid, '4');
    expect((await activeCell(grid)).text).to.equal('Mango');
    await goTo(grid, 'City');
    expect((await selectedTexts(grid)).flat()).to.include.members(['Oslo', 'Lima']);
  });

  it('goes past the edge of the sheet, and says so of a row that is filtered out', async () => {
    const grid = await mount();
    await goTo(grid, 'E8');
    expect(partOf(grid, 'name-box').value).to.equal('E8');
    grid.controller.setFilter({ column: 'city', op: 'eq', value: 'Lima' });
    await goTo(grid, 'A2');
    expect(await toast(grid)).to.equal('Those cells are not in this view.');
  });

  it('selects a range that lies wholly past the edge, and several ranges at once', async () => {
    const grid = await mount();
    await goTo(grid, 'E8:F9');
    expect(partOf(grid, 'name-box').value).to.equal('E8:F9');
    await goTo(grid, 'A2:A3, C2:C3');
    expect(grid.controller.getSelection().ranges).to.eql(['A2:A3', 'C2:C3']);
  });

  it('names the selection, for formulas and for coming back', async () => {
    const grid = await mount();
    await goTo(grid, 'B2:B3');
    await goTo(grid, 'Stock');
    grid.controller.setFormula('e', 'price', '=MAX(Stock)');
    expect(stored(grid, 'price')[4]).to.equal(3);
    await goTo(grid, 'A6');
    await goTo(grid, 'stock');
    expect(await selectedTexts(grid)).to.eql([['3'], ['1']]);
  });
});
