import { expect } from '@open-wc/testing';
import { press, type } from '../../../../support/input.js';
import { inside, manyRows, mount, shownColumn } from '../../support.js';
import {
  chips,
  control,
  dialog,
  fill,
  headerMenu,
  namesOf,
  pick,
  pressButton,
  submit,
  textOf,
  view,
  waitFor,
} from '../support.js';

const listed = (grid) => namesOf(dialog(grid), '[type=checkbox]');

describe('the filter menu', () => {
  it('leaves out values, and remembers which', async () => {
    const grid = await mount();
    await headerMenu(grid, 3, 'Filter…');
    await pressButton(grid, 'Oslo');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig']);
    await pressButton(grid, 'City is not Oslo');
    expect([(await control(grid, 'Lima')).checked, (await control(grid, 'Oslo')).checked]).to.eql([true, false]);
    await submit(grid, 'Clear');
    expect(view(grid).filter).to.equal(undefined);
  });

  it('keeps every match of a search, also those that the list has no room for', async () => {
    const grid = await mount({ rows: manyRows(1500) });
    await headerMenu(grid, 0, 'Filter…');
    await type('Row 1');
    await waitFor(() => textOf(dialog(grid)).includes('200 of 612 values'));
    await pressButton(grid, 'Row 10');
    await submit(grid);
    expect(grid.controller.getSchema().viewRowCount).to.equal(611);
  });

  it('lists only values that pass the other filters, and leaves those filters alone', async () => {
    const grid = await mount();
    grid.controller.setFilter({ and: [{ column: 'city', op: 'eq', value: 'Oslo' }, '=[@qty]>3'] });
    await headerMenu(grid, 0, 'Filter…');
    await pressButton(grid, 'Kiwi');
    expect(listed(grid)).to.eql(['Select all', 'Kiwi', 'Mango']);
    await submit(grid);
    expect(chips(grid)).to.eql(['City is Oslo', '=[@qty]>3', 'Name is not Kiwi']);
  });

  it('reads conditions in the locale, and joins them by "or"', async () => {
    const grid = await mount({ locale: 'de-DE' });
    await headerMenu(grid, 2, 'Filter…');
    await pressButton(grid, 'Add a condition');
    await fill(grid, 'Value', '4,5');
    await pressButton(grid, 'Add a condition');
    await pick(grid, 'Condition', 'is below');
    await fill(grid, 'Value', '1,25');
    await pick(grid, 'Match', 'Any condition');
    await submit(grid);
    expect(await shownColumn(grid, 0)).to.eql(['Fig', 'Kiwi']);
    expect(chips(grid)).to.eql(['Price is above 4,5 or Price is below 1,25']);
  });

  it('changes no filter that is opened and applied as it is', async () => {
    const grid = await mount();
    const on = (op, value) => ({ column: 'name', op, value });
    for (const filter of [
      { not: on('contains', 'a') },
      on('eq', ''),
      on('in', ['Fig', null]),
      { or: [on('starts_with', 'P'), { column: 'qty', op: 'lt', value: 2 }] },
      { and: [{ or: [on('eq', 'Fig'), on('eq', 'Pear')] }, on('ends_with', 'g')] },
      { and: [on('between', ['B', 'L']), on('not_in', ['Fig'])] },
    ]) {
      grid.controller.setFilter(filter);
      const before = await shownColumn(grid, 0);
      await headerMenu(grid, 0, 'Filter…');
      await submit(grid);
      expect(await shownColumn(grid, 0), JSON.stringify(filter)).to.eql(before);
    }
  });

  it('takes a month for a date, and explains a value that is none', async () => {
    const grid = await mount({
      columns: [{ id: 'day', header: 'Day', type: 'date' }],
      rows: [['2025-02-28'], ['2025-03-31']],
    });
    await headerMenu(grid, 0, 'Filter…');
    await pressButton(grid, 'Add a condition');
    await pick(grid, 'Condition', 'is');
    await fill(grid, 'Value', 'soon');
    await press('Enter');
    expect(textOf(await waitFor(() => inside(grid, 'dialog [role=alert]')))).to.contain('soon');
    await fill(grid, 'Value', '2025-03');
    await submit(grid);
    expect(await shownColumn(grid, 0)).to.eql(['2025-03-31']);
  });
});
