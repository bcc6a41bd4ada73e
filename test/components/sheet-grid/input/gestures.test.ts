import { expect } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import { activePlace, clickCell, dragBetween, mount, pointIn, rectOf, selectedTexts, stored } from '../support.js';

async function dragFillHandle(grid, [row, column], to) {
  const { right, bottom } = await rectOf(grid, row, column);
  await dragBetween([Math.round(right - 2), Math.round(bottom - 2)], await pointIn(grid, ...to));
}

describe('the fill handle', () => {
  it('continues numbers, dates and numbered text past the last row', async () => {
    const columns = [
      { id: 'n', type: 'number' },
      { id: 'day', type: 'date' },
      { id: 'code', type: 'text' },
    ];
    const grid = await mount({
      columns,
      rows: [
        [5, '2024-01-31', 'A-08'],
        [10, '2024-02-29', 'A-09'],
      ],
    });
    await dragBetween(await pointIn(grid, 0, 0), await pointIn(grid, 1, 2));
    await dragFillHandle(grid, [1, 2], [3, 2]);
    expect(grid.controller.readRange({ range: 'A4:C5' }).value.values).to.eql([
      [15, '2024-03-31', 'A-10'],
      [20, '2024-04-30', 'A-11'],
    ]);
    expect(await selectedTexts(grid)).to.have.length(4);
  });

  it('copies the cell above with Ctrl+D', async () => {
    const grid = await mount();
    await clickCell(grid, 1, 0);
    await press('Control+d');
    expect(stored(grid, 'name').slice(0, 3)).to.eql(['Pear', 'Pear', 'Mango']);
    expect(await activePlace(grid)).to.eql([1, 0]);
  });
});
