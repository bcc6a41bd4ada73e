import { expect, nextFrame } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import {
  activeCell,
  asAgent,
  clickAt,
  clickCell,
  fruit,
  mirrorCell,
  mount,
  pixelAt,
  pointIn,
  rowHeader,
  selectedTexts,
  stored,
} from '../../support.js';

describe('a draft', () => {
  async function proposed() {
    const grid = await mount({ theme: 'light' });
    await asAgent(grid, 'grid_update_rows', { rowIds: ['a', 'c'], set: [{ column: 'price', formula: '=[@price]*2' }] });
    await asAgent(grid, 'grid_delete_rows', { rowIds: ['b'] });
    await asAgent(grid, 'grid_add_rows', { rows: [{ name: 'Lime' }] });
    await grid.updateComplete;
    return grid;
  }
  async function doubleClickAt(position) {
    await clickAt(position);
    await nextFrame();
    await clickAt(position);
    await nextFrame();
  }
  const description = (grid, row, column) => mirrorCell(grid, row, column).getAttribute('aria-description');

  it('is painted and described as a diff, while the host sees none of it', async () => {
    const grid = await proposed();
    const tint = async (row, column) => pixelAt(grid, await pointIn(grid, row, column, 3));
    expect([await tint(0, 2), await tint(1, 2), await tint(3, 2), await tint(5, 2)]).to.eql([
      [227, 247, 234],
      [253, 235, 236],
      [255, 255, 255],
      [227, 247, 234],
    ]);
    expect([description(grid, 0, 2), description(grid, 1, 1), description(grid, 5, 0)]).to.eql([
      'proposed change, was 1.5',
      'proposed removal',
      'proposed addition',
    ]);
    expect(grid.rows).to.eql(fruit());
    await expect(grid).to.be.accessible();
  });

  it('is accepted and rejected row by row, by button and by key', async () => {
    const grid = await proposed();
    await clickAt(await rowHeader(grid, 0, 15));
    await clickAt(await rowHeader(grid, 1, 37));
    await clickCell(grid, 2, 0);
    await press('Alt+n');
    await clickCell(grid, 5, 0);
    await press('Alt+y');
    expect(grid.controller.draft).to.equal(null);
    expect(grid.rows.map(({ name, price }) => `${name} ${price}`)).to.eql([
      'Pear 3',
      'Apple 2',
      'Mango 4',
      'Fig 8',
      'Kiwi 0.5',
      'Lime null',
    ]);
  });

  it('settles one row on a double click, though the next moves under the pointer', async () => {
    const grid = await mount();
    await asAgent(grid, 'grid_delete_rows', { rowIds: ['a', 'b', 'c'] });
    await grid.updateComplete;
    await doubleClickAt(await rowHeader(grid, 0, 15));
    expect(grid.rows.map(({ id }) => id)).to.eql(['b', 'c', 'd', 'e']);
  });

  it('takes a double click on Accept for no click on what comes to lie under it', async () => {
    const grid = await proposed();
    await clickCell(grid, 3, 0);
    const accept = [...grid.shadowRoot.querySelectorAll('button')].find((one) => /^Accept/.test(one.innerText));
    const { x, y, height } = accept.getBoundingClientRect();
    await doubleClickAt([Math.round(x + 8), Math.round(y + height / 2)]);
    expect([grid.controller.draft, await selectedTexts(grid)]).to.eql([null, [['Fig']]]);
  });

  it('offers no buttons on the rows of a proposed sheet, which goes whole', async () => {
    const grid = await mount();
    await asAgent(grid, 'grid_add_sheet', { name: 'New', rows: [{ n: 1 }, { n: 2 }] });
    await asAgent(grid, 'grid_activate_sheet', { sheet: 'New' });
    await clickAt(await rowHeader(grid, 1, 15));
    expect(await selectedTexts(grid)).to.eql([['2']]);
  });

  it('flags a row that the person edits meanwhile, and lets nobody type into a proposed one', async () => {
    const grid = await proposed();
    await clickCell(grid, 2, 1);
    await type('6\n');
    await clickCell(grid, 5, 0);
    await type('x');
    expect(await activeCell(grid)).to.include({ text: 'Lime' });
    expect(description(grid, 2, 2)).to.include('Edited since');
    expect(stored(grid, 'qty')).to.eql([3, 1, 6, 2, 4]);
  });
});
