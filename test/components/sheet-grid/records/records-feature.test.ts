import { expect, waitUntil } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import { COLUMNS, clickCell, field, inside, mirrorCell, mount, pixelAt, rectOf, settled, stored } from '../support.js';

/** The colour near a cell's top right corner, where its mark is. */
async function cornerOf(grid, row, column) {
  await settled(grid);
  const { right, top } = await rectOf(grid, row, column);
  return pixelAt(grid, [right - 6, top + 5]).join();
}

describe('records', () => {
  it('greys the cells that editable or authorize closes, and opens no editor there', async () => {
    const grid = await mount({ columns: COLUMNS.with(1, { ...COLUMNS[1], editable: ({ city }) => city === 'Oslo' }) });
    grid.controller.setPolicy({
      authorize: ({ type, rowIds }) => type !== 'grid.set_cell' || !rowIds.includes('e') || 'Not yours.',
    });
    expect(await cornerOf(grid, 1, 1))
      .to.equal(await cornerOf(grid, 4, 2))
      .and.not.equal(await cornerOf(grid, 2, 1));
    for (const row of [1, 4, 2]) {
      await clickCell(grid, row, 1);
      await type('9');
      expect(field(grid).value).to.equal(row === 2 ? '9' : '');
      await press('Enter');
    }
    await settled(grid);
    expect([stored(grid, 'qty'), mirrorCell(grid, 1, 1).ariaReadOnly]).to.eql([[3, 1, 9, 2, 4], 'true']);
  });

  it('keeps the editor open on what validateRow refuses', async () => {
    const grid = await mount({ validateRow: ({ qty }) => qty < 10 || 'Too many.' });
    await clickCell(grid, 0, 1);
    await type('11');
    await press('Enter');
    await waitUntil(() => inside(grid, '[part=editor]').textContent.includes('Too many.'));
    expect([field(grid).value, stored(grid, 'qty')[0]]).to.eql(['11', 3]);
  });

  it('marks a cell while it is saved, while it waits and once it is refused', async () => {
    const attempts = [];
    const grid = await mount({ save: () => new Promise((resolve, reject) => attempts.push({ resolve, reject })) });
    const colors = [await cornerOf(grid, 1, 0)];
    grid.controller.setCell('b', 'name', 'Plum');
    await waitUntil(() => attempts.length === 1);
    colors.push(await cornerOf(grid, 1, 0));
    attempts[0].reject(new Error('Offline'));
    colors.push(await cornerOf(grid, 1, 0));
    inside(grid, '[part=notice] button').click();
    await waitUntil(() => attempts.length === 2);
    attempts[1].resolve({ rejected: [{ rowId: 'b', columnId: 'name', reason: 'Out of season.' }] });
    colors.push(await cornerOf(grid, 1, 0));
    expect([new Set(colors).size, stored(grid, 'name')[1]]).to.eql([4, 'Apple']);
    expect(inside(grid, '[part=notice]').textContent).to.include('Row b, Name: Out of season.');
    inside(grid, '[part=notice] button').click();
    expect(await cornerOf(grid, 1, 0)).to.equal(colors[0]);
  });

  it('moves a fed row once the person has left it, and tells when one that is selected goes', async () => {
    const grid = await mount();
    const firstName = async () => (await settled(grid), mirrorCell(grid, 0, 0).textContent);
    grid.controller.setSort([{ columnId: 'qty', direction: 'asc' }]);
    await clickCell(grid, 0, 0);
    grid.controller.feed([{ rowId: 'b', columnId: 'qty', value: 9 }]);
    expect(await firstName()).to.equal('Apple');
    await press('ArrowDown');
    await waitUntil(async () => (await firstName()) === 'Fig');
    const told = [];
    grid.addEventListener('grid-selection', ({ detail }) => told.push(...detail.rowIds));
    grid.controller.feed([{ rowId: 'd', remove: true }]);
    expect(told).to.eql(['a']);
  });
});
