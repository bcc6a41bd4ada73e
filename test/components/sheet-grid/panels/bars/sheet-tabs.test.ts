import { expect } from '@open-wc/testing';
import { click, press } from '../../../../support/input.js';
import { mount, shownColumn } from '../../support.js';
import { choose, control, fill, focused, namesOf, partOf, pressButton, submit } from '../support.js';

describe('the sheet tabs', () => {
  const tabs = (grid) => namesOf(grid.shadowRoot, '[role=tab]');

  it('add, rename, switch and delete', async () => {
    const grid = await mount();
    await pressButton(grid, 'Add a sheet');
    await click(partOf(grid, 'active-tab'));
    await choose(grid, 'Rename…');
    await fill(grid, 'Name', 'Notes');
    await submit(grid, 'Save');
    expect(tabs(grid)).to.eql(['Sheet1', 'Notes']);
    await pressButton(grid, 'Sheet1');
    expect((await shownColumn(grid, 0))[0]).to.equal('Pear');
    await click(await control(grid, 'Notes'), 'right');
    await choose(grid, 'Delete sheet');
    expect(tabs(grid)).to.eql(['Sheet1']);
  });

  it('are worked by keys', async () => {
    const grid = await mount();
    grid.controller.addSheet({ name: 'Notes' });
    await grid.updateComplete;
    partOf(grid, 'active-tab').focus();
    await press('ArrowRight', 'Enter');
    expect(focused(grid).ariaSelected).to.equal('true');
    expect(grid.controller.getSchema().sheet).to.equal('Notes');
  });
});
