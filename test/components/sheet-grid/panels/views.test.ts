import { expect } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import {
  activeCell,
  clickCell,
  inside,
  manyRows,
  mount,
  pixelAt,
  pointIn,
  rectOf,
  shownColumn,
  shownHeaders,
  stored,
} from '../support.js';
import {
  choose,
  control,
  dialog,
  expectFocusOnCells,
  fill,
  headerMenu,
  namesOf,
  partOf,
  pick,
  pressButton,
  submit,
  textOf,
  toast,
  tool,
  view,
  visible,
  waitFor,
} from './support.js';

const chips = (grid) => visible(grid.shadowRoot, '[part=chip]').map(textOf);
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

describe('the view', () => {
  it('has a chip for each part, which never moves the header', async () => {
    const grid = await mount();
    const { top } = await rectOf(grid, -1, 0);
    grid.controller.setView({
      sort: ['qty'],
      search: 'o',
      groupBy: ['city'],
      hidden: ['price'],
      filter: { column: 'qty', op: 'gt', value: 1 },
    });
    expect((await rectOf(grid, -1, 0)).top).to.equal(top);
    expect(chips(grid)).to.eql(['Qty is above 1', 'Search: o', 'Qty', 'Grouped by City', '1 hidden column']);
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Remove: Qty is above 1');
    expect(view(grid)).to.have.keys('sort', 'search', 'groupBy', 'hidden');
    await pressButton(grid, 'Clear all');
    expect(view(grid)).to.eql({});
  });

  it('is sorted, grouped and narrowed from the toolbar', async () => {
    const grid = await mount();
    await tool(grid, 'Sort');
    await pick(grid, 'Column', 'City');
    await pressButton(grid, 'Add a column');
    await pick(grid, 'Direction', 'Descending');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(await shownColumn(grid, 0)).to.eql(['Fig', 'Apple', 'Pear', 'Mango', 'Kiwi']);
    await tool(grid, 'Columns');
    await pressButton(grid, 'Qty');
    await submit(grid);
    expect(await shownHeaders(grid)).to.eql(['Name', 'Price', 'City']);
    await tool(grid, 'Group');
    await pick(grid, 'Column', 'City');
    await submit(grid);
    expect(view(grid).groupBy).to.eql(['city']);
  });

  it('is searched as the person types', async () => {
    const grid = await mount();
    await fill(grid, 'Search rows', 'lim');
    await waitFor(() => textOf(partOf(grid, 'status-bar')) === '2 of 5 rows');
    await press('Escape');
    expect(view(grid)).to.eql({});
    expectFocusOnCells(grid);
  });

  it('is saved, shown again and deleted', async () => {
    const grid = await mount();
    grid.controller.setSort([{ columnId: 'qty', direction: 'desc' }]);
    const views = (...names) => tool(grid, 'Views').then(() => choose(grid, ...names));
    await views('Save this view…');
    await type('Most');
    await submit(grid, 'Save');
    await views('Reset the view');
    expect(view(grid)).to.eql({});
    await views('Most');
    expect((await shownColumn(grid, 0))[0]).to.equal('Mango');
    await views('Delete a view', 'Most');
    expect((await grid.controller.execute('grid_list_views')).value.names).to.eql([]);
  });

  it('has pages, and stays at the same rows when their size changes', async () => {
    const grid = await mount({ rows: manyRows(120) });
    await tool(grid, 'Views');
    await choose(grid, 'Pages', '50 per page');
    await pressButton(grid, 'Last page');
    await pressButton(grid, 'Previous page');
    await pressButton(grid, '50 per page');
    await choose(grid, '25 per page');
    expect((await shownColumn(grid, 0))[0]).to.equal('Row 51');
    expect(textOf(partOf(grid, 'pager'))).to.contain('3 of 5');
    await expect(grid).to.be.accessible();
  });
});

describe('the status bar', () => {
  const status = (grid) => textOf(partOf(grid, 'status-bar'));

  it('adds up the selection, counting a cell in two ranges once', async () => {
    const grid = await mount();
    expect(status(grid)).to.equal('5 rows');
    await clickCell(grid, 0, 0);
    await clickCell(grid, 1, 1, ['Shift']);
    expect(status(grid)).to.equal('Sum 4 Avg 2 Count 4');
    await clickCell(grid, 2, 1, ['Control']);
    await press('Shift+ArrowUp');
    expect(status(grid)).to.equal('Sum 9 Avg 3 Count 5');
  });

  it('adds up no dates, and gives no sum past an error', async () => {
    const columns = [
      { id: 'day', type: 'date' },
      { id: 'n', type: 'number' },
    ];
    const grid = await mount({
      columns,
      rows: [
        ['2025-01-01', 1],
        ['2025-01-02', 2],
      ],
    });
    await clickCell(grid, 0, 0);
    await press('Control+a');
    expect(status(grid)).to.equal('Sum 3 Avg 1.5 Count 4');
    grid.controller.writeCells({ cells: [{ cell: 'B2', formula: '=1/0' }] });
    await grid.updateComplete;
    expect(status(grid)).to.equal('Count 4');
  });

  it('shows no stray digits on many rows', async () => {
    const grid = await mount({
      columns: [{ id: 'n', type: 'number' }],
      rows: Array.from({ length: 300_000 }, () => [0.1]),
    });
    await clickCell(grid, 0, 0);
    await press('Control+a');
    await waitFor(() => status(grid).startsWith('Sum'));
    expect(status(grid)).to.equal('Sum 30,000 Avg 0.1 Count 300,000');
  });
});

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
    expect(await toast(grid)).to.equal('Cells changed: 1.');
    expect(stored(grid, 'name')).to.eql(['Pe$&r', '$&pple', 'Mango', 'Fig', 'Kiwi']);
    expect(stored(grid, 'city')).to.eql(['Oslo', 'Lima', 'Oslo', 'Lima', 'Oslo']);
  });
});
