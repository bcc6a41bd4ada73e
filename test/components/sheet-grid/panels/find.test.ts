import { expect } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import { activeCell, cellsIn, clickCell, inside, manyRows, mount, pixelAt, pointIn, stored } from '../support.js';
import { expectFocusOnCells, fill, pick, pressButton, textOf, toast, waitFor } from './support.js';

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
    expect(await toast(grid)).to.equal('Cells changed: 1. Hidden cells left alone: 3.');
    expect(stored(grid, 'name')).to.eql(['Pe$&r', '$&pple', 'Mango', 'Fig', 'Kiwi']);
    expect(stored(grid, 'city')).to.eql(['Oslo', 'Lima', 'Oslo', 'Lima', 'Oslo']);
    expect(position(grid)).to.equal('3 hidden');
  });

  async function replaceAll(grid, text, replacement, matches) {
    await fill(grid, 'Find', text);
    await waitFor(() => position(grid).endsWith(` of ${matches}`));
    await fill(grid, 'Replace with', replacement);
    await pressButton(grid, 'Replace all');
    expect(await toast(grid)).to.equal(`Cells changed: ${matches}.`);
  }

  it('replaces the shown text that it marks, in the selection', async () => {
    const grid = await mount();
    grid.controller.setFormat({ range: 'B2:C6', numberFormat: '0.00' });
    await clickCell(grid, 0, 2);
    await press('Control+Shift+ArrowDown', 'Control+h');
    await pick(grid, 'Look in', 'The selection');
    await replaceAll(grid, '.00', '.25', 3);
    expect([stored(grid, 'qty'), stored(grid, 'price')]).to.eql([
      [3, 1, 5, 2, 4],
      [1.5, 2.25, 4.25, 8.25, 0.5],
    ]);
  });

  it('goes through the formulas of all sheets, and replaces in them as one step', async () => {
    const grid = await mount();
    grid.controller.writeCells({ cells: [{ cell: 'F9', formula: '=MAX(1,2)' }] });
    grid.controller.addSheet({ name: 'More' });
    grid.controller.writeCells({ sheet: 'More', cells: [{ cell: 'B2', formula: '=MAX(3,4)' }] });
    const results = () => ['Sheet1!F9', 'More!B2'].flatMap((cell) => cellsIn(grid, cell));
    grid.focus();
    await press('Control+h');
    await pick(grid, 'Look in', 'All sheets');
    await pressButton(grid, 'Formulas');
    await replaceAll(grid, 'max', 'MIN', 2);
    expect(results()).to.eql(['1', '3']);
    grid.controller.undo();
    expect(results()).to.eql(['2', '4']);
  });
});
