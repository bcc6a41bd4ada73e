import { expect } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import { activePlace, mount, stored } from '../support.js';
import { partOf, pressButton, rightClick, textOf, tool, visible } from './support.js';

describe('the history', () => {
  it('lists who did what, and goes back and forth to a step', async () => {
    const grid = await mount({ approval: 'never' });
    await rightClick(grid, 0, 0, 'Delete row');
    grid.controller.as({ kind: 'agent', name: 'Ada' }).setCell('b', 'qty', 10);
    await tool(grid, 'History');
    const steps = () => visible(partOf(grid, 'history'), 'li').map(textOf);
    expect(steps()[0]).to.match(/^Set cell Ada · \d/);
    expect(steps()[1]).to.match(/^Delete rows You · \d/);
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Before these changes');
    expect(stored(grid, 'qty')).to.eql([3, 1, 5, 2, 4]);
    await pressButton(grid, 'Delete rows');
    expect(stored(grid, 'qty')).to.eql([1, 5, 2, 4]);
    expect(steps()[0]).to.contain('undone');
    await press('Escape');
    expect(partOf(grid, 'history')).to.equal(undefined);
    expect(await activePlace(grid)).to.have.length(2);
  });
});
