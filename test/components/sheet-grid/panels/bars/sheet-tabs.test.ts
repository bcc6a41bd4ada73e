import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../../support/input.js';
import { clickCell, dragBetween, field, formulaOf, mount, shownColumn } from '../../support.js';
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

  it('copy a sheet, and move it by the menu and by a drag', async () => {
    const grid = await mount();
    grid.controller.addSheet({ name: 'Notes' });
    await click(await control(grid, 'Sheet1'), 'right');
    await choose(grid, 'Duplicate');
    const [, copy] = tabs(grid);
    expect([tabs(grid).length, partOf(grid, 'active-tab').textContent.trim(), (await shownColumn(grid, 0))[0]]).to.eql([
      3,
      copy,
      'Pear',
    ]);
    await click(partOf(grid, 'active-tab'));
    await choose(grid, 'Move later');
    expect(tabs(grid)).to.eql(['Sheet1', 'Notes', copy]);
    const middle = async (name) => {
      const { x, y, width, height } = (await control(grid, name)).getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    await dragBetween(await middle(copy), await middle('Sheet1'));
    await grid.updateComplete;
    expect(tabs(grid)).to.eql([copy, 'Sheet1', 'Notes']);
  });

  it('hide a sheet, and bring it back', async () => {
    const grid = await mount();
    grid.controller.addSheet({ name: 'Notes' });
    await click(await control(grid, 'Sheet1'), 'right');
    await choose(grid, 'Hide sheet');
    expect([tabs(grid), grid.controller.getSchema().sheet]).to.eql([['Notes'], 'Notes']);
    await click(partOf(grid, 'active-tab'));
    await choose(grid, 'Unhide', 'Sheet1');
    expect([tabs(grid), grid.controller.getSchema().sheet]).to.eql([['Sheet1', 'Notes'], 'Sheet1']);
  });

  describe('while a formula is edited', () => {
    async function pointingAtRates() {
      const grid = await mount();
      grid.controller.addSheet({ name: 'Tax rates' });
      grid.controller.writeCells({ sheet: 'Tax rates', cells: [{ cell: 'B2', value: 0.5 }] });
      await clickCell(grid, 0, 2);
      await type('=B2*');
      await pressButton(grid, 'Tax rates');
      await clickCell(grid, 1, 1);
      return grid;
    }

    it('let it point at another sheet, and Enter comes back', async () => {
      const grid = await pointingAtRates();
      expect(field(grid).value).to.equal("=B2*'Tax rates'!B2");
      await type('+');
      await pressButton(grid, 'Sheet1');
      await clickCell(grid, 1, 1);
      await type('+');
      await pressButton(grid, 'Tax rates');
      await press('ArrowDown', 'ArrowRight', 'Enter');
      expect(grid.controller.getSchema().sheet).to.equal('Sheet1');
      expect([formulaOf(grid, 'a', 'price'), grid.rows[0].price]).to.eql(["=B2*'Tax rates'!B2+B3+'Tax rates'!B2", 3]);
    });

    it('come back with nothing entered on Escape', async () => {
      const grid = await pointingAtRates();
      await press('Escape');
      expect([grid.controller.getSchema().sheet, grid.rows[0].price]).to.eql(['Sheet1', 1.5]);
    });
  });
});
