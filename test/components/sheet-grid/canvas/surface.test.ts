import { expect } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import {
  COLUMNS,
  activeCell,
  clickAt,
  clickCell,
  field,
  inside,
  mount,
  pointIn,
  rectOf,
  scroller,
} from '../support.js';

describe('in other surroundings', () => {
  it('mirrors columns, the pinned side, arrows, scrolling and clicks for right to left', async () => {
    const columns = COLUMNS.map((column) => ({ ...column, width: 240 }));
    const grid = await mount({ around: '<div dir="rtl"><slot></slot></div>', columns });
    grid.controller.setView({ pinnedColumns: { start: ['name'], end: [] } });
    const pinned = await rectOf(grid, 0, 0);
    expect(pinned.left).to.equal((await rectOf(grid, 0, 1)).right);
    await clickCell(grid, 1, 1);
    expect(await activeCell(grid)).to.include({ text: '1' });
    await press('ArrowLeft', 'ArrowLeft');
    expect(await activeCell(grid)).to.include({ text: 'Lima' });
    expect(scroller(grid).scrollLeft).to.be.below(-200);
    expect((await rectOf(grid, 0, 0)).left).to.equal(pinned.left);
    await press('F2');
    await grid.updateComplete;
    expect(inside(grid, '[part=editor]').getBoundingClientRect().right).to.be.closeTo(
      (await rectOf(grid, 1, 3)).right,
      2,
    );
  });

  it('lands clicks and the editor on the right cell under a scaled ancestor', async () => {
    const grid = await mount({
      around: '<div style="transform: scale(0.8); transform-origin: 30px 50px"><slot></slot></div>',
    });
    await clickAt(await pointIn(grid, 4, 3, 6));
    await press('F2');
    await grid.updateComplete;
    expect(field(grid).value).to.equal('Oslo');
    const [editor, cell] = [inside(grid, '[part=editor]').getBoundingClientRect(), await rectOf(grid, 4, 3)];
    for (const edge of ['left', 'top', 'right', 'bottom']) expect(editor[edge]).to.be.closeTo(cell[edge], 2);
  });
});
