import { expect } from '@open-wc/testing';
import { press } from '../../../../support/input.js';
import { asAgent, clickCell, inside, mount, settled, shownColumn, shownHeaders, stored } from '../../support.js';
import {
  choose,
  control,
  dialog,
  expectFocusOnCells,
  fill,
  headerMenu,
  menuItems,
  pick,
  pressButton,
  rightClick,
  submit,
  textOf,
  toast,
  tool,
  waitFor,
} from '../support.js';

const columns = [
  { id: 'name', header: 'Name', type: 'text' },
  { id: 'city', header: 'City', type: 'text' },
  { id: 'paid', header: 'Paid', type: 'text' },
  { id: 'qty', header: 'Qty', type: 'number' },
];
const rows = () => [
  ['Ada King', 'New York', '1.200,5', 1],
  ['Alan Turing', 'new york', '7', null],
  ['ada king', 'New York', 'n/a', 5],
  ['Grace', 'New-York', '3', 6],
  ['Ken Thompson', 'Lima', '4', null],
];

async function openTask(name, column = 0, prepare = (_grid) => {}) {
  const grid = await mount({ columns, rows: rows() });
  await prepare(grid);
  await clickCell(grid, 0, column);
  await tool(grid, 'Data');
  await choose(grid, `${name}…`);
  await waitFor(() => dialog(grid));
  return grid;
}

const says = (grid, text) => waitFor(() => textOf(dialog(grid)).includes(text), text);

describe('the Data menu', () => {
  it('profiles a column', async () => {
    const grid = await mount({ columns, rows: rows() });
    await headerMenu(grid, 1, 'Data', 'Profile…');
    await says(grid, 'New York · new york · New-York');
    await expect(grid).to.be.accessible();
    await pick(grid, 'Column', 'Qty');
    await says(grid, 'Mean');
    const facts = [...dialog(grid).querySelector('dl').children].map(({ children }) => [...children].map(textOf));
    expect(Object.fromEntries(facts)).to.include({ Rows: '5', Blank: '2', Lowest: '1', Highest: '6', Mean: '4' });
    await press('Escape');
    expect(dialog(grid)).to.equal(null);
    expectFocusOnCells(grid);
  });

  it('previews and removes duplicates, and never takes "no column" for "all"', async () => {
    const grid = await openTask('Remove duplicates');
    await pressButton(grid, 'Select all');
    await pressButton(grid, 'Remove');
    expect(textOf(await waitFor(() => inside(grid, 'dialog [role=alert]')))).to.equal('Choose at least one column.');
    await pressButton(grid, 'Name');
    await says(grid, 'Rows removed: 1.');
    expect(grid.rows).to.have.length(5);
    await expect(grid).to.be.accessible();
    await submit(grid, 'Remove');
    expect(stored(grid, 'name')).to.eql(['Ada King', 'Alan Turing', 'Grace', 'Ken Thompson']);
    expect(grid.controller.history.map(({ label, source }) => [label, source.kind])).to.eql([
      ['Remove duplicates', 'user'],
    ]);
  });

  it("tidies a column's text, and spares blanks and formulas", async () => {
    const grid = await openTask('Change values', 0, ({ controller }) =>
      controller.writeCells([
        { cell: 'A2', value: '  ada   KING ' },
        { cell: 'A3', formula: '=LOWER(B2)' },
        { cell: 'A5', clear: true },
      ]),
    );
    await pick(grid, 'Change', 'Trim, and Capitalize Each Word');
    await says(grid, 'Cells changed: 2.');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'name')).to.eql(['Ada King', 'new york', 'Ada King', null, 'Ken Thompson']);
  });

  it('changes values by a formula, and blank ones only when told to', async () => {
    const grid = await openTask('Change values', 3);
    await fill(grid, 'Formula', '=[@qty]*2+1');
    await says(grid, 'Cells changed: 3.');
    await pressButton(grid, 'Leave blank cells blank');
    await says(grid, 'Cells changed: 5.');
    await pressButton(grid, 'Leave blank cells blank');
    await submit(grid);
    expect(stored(grid, 'qty')).to.eql([3, null, 11, 13, null]);
  });

  it('splits a column, and reports the cells with fewer parts', async () => {
    const grid = await openTask('Split column');
    await fill(grid, 'New columns', 'First, Last');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'last')).to.eql(['King', 'Turing', 'king', null, 'Thompson']);
    expect(await toast(grid)).to.equal('Columns added: 2. With fewer parts: 1 (Grace).');
  });

  it('fills blanks in the rows of the view', async () => {
    const grid = await openTask('Fill blanks', 3, ({ controller }) =>
      controller.setFilter({ column: 'city', op: 'neq', value: 'Lima' }),
    );
    await pick(grid, 'Fill with', 'A value');
    await fill(grid, 'Value', '1,000');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'qty')).to.eql([1, 1000, 5, 6, null]);
  });

  it('converts text from another locale, and keeps what does not convert', async () => {
    const grid = await openTask('Convert type', 2);
    await pick(grid, 'Numbers are written as', '1.234.567,89');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'paid')).to.eql([1200.5, 7, 'n/a', 3, 4]);
    expect(await toast(grid)).to.contain('Kept as they were: 1 (n/a).');
  });

  it('merges the spellings that look alike', async () => {
    const grid = await openTask('Merge spellings', 1);
    expect((await control(grid, 'Become')).value).to.equal('New York');
    (await control(grid, 'Merge')).click();
    await fill(grid, 'Become', 'NYC');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'city')).to.eql(['NYC', 'NYC', 'NYC', 'NYC', 'Lima']);
  });

  it('merges texts that differ in more than case, spacing and accents only if they are ticked', async () => {
    const names = ['Ireland', 'Ireland', 'Ireland', 'Iceland'];
    const grid = await mount({ columns, rows: [...names, 'São Tomé', 'São Tomé', 'sao  tome'].map((name) => [name]) });
    await headerMenu(grid, 0, 'Data', 'Merge spellings…');
    await submit(grid);
    expect(stored(grid, 'name')).to.eql([...names, 'São Tomé', 'São Tomé', 'São Tomé']);
    await headerMenu(grid, 0, 'Data', 'Merge spellings…');
    (await control(grid, 'Merge')).click();
    await submit(grid);
    expect(stored(grid, 'name')[3]).to.equal('Ireland');
  });

  it('gives a refusal without the advice that is for programs', async () => {
    const grid = await openTask('Convert type', 1);
    await pressButton(grid, 'Apply');
    await says(grid, 'No value of');
    expect(textOf(dialog(grid))).not.to.include('update_rows');
  });

  it('leaves that advice out of a toast too', async () => {
    const grid = await mount({ columns, rows: [['Ada']] });
    grid.controller.setPolicy({ authorize: () => 'The month is closed. Use grid_update_rows.' });
    await clickCell(grid, 0, 0);
    await press('Delete');
    expect(await toast(grid)).to.match(/The month is closed\.$/);
  });

  it('makes a column private from its menu, and says so on its header', async () => {
    const grid = await mount({ columns, rows: [['Ada']] });
    await headerMenu(grid, 0, 'AI access', 'Private: AI can’t read it');
    expect(grid.controller.getSchema().columns[0].agentReadable).to.equal(false);
    await waitFor(() => grid.shadowRoot.querySelector('[role=columnheader][aria-description="private from AI"]'));
  });

  it('offers every set of spellings, however long their texts', async () => {
    const long = `${'A long address, '.repeat(20)}Lima`;
    const towns =
      'Amsterdam Brussels Copenhagen Dublin Edinburgh Florence Geneva Helsinki Istanbul Jakarta Kyoto Lisbon';
    const names = [...towns.split(' '), long];
    const grid = await mount({ columns, rows: names.flatMap((name) => [[name], [name], [name.toUpperCase()]]) });
    await headerMenu(grid, 0, 'Data', 'Merge spellings…');
    await submit(grid);
    expect(stored(grid, 'name')).to.eql(names.flatMap((name) => [name, name, name]));
  });

  it('makes a pivot, whose menus then offer no change to its cells', async () => {
    const grid = await openTask('Pivot table', 1);
    await expect(grid).to.be.accessible();
    await submit(grid, 'Create');
    expect(await shownColumn(grid, 0)).to.have.members(['Lima', 'New York', 'New-York', 'Total']);
    expect((await shownColumn(grid, 1)).at(-1)).to.equal('12');
    expect(await shownHeaders(grid)).to.eql(['City', 'Sum of Qty']);
    await rightClick(grid, 0, 0);
    expect(menuItems(grid).filter((name) => /Insert|Delete|Paste|Clear/.test(name))).to.eql([]);
  });

  it('edits a pivot in a form that has its settings', async () => {
    const grid = await mount({
      columns: null,
      rows: [
        { City: 'Lima', Qty: 2 },
        { City: 'Oslo', Qty: 6 },
        { City: 'Rome', Qty: 1 },
      ],
    });
    const where = { column: 'City', op: 'neq', value: 'Rome' };
    await grid.controller.execute('grid_pivot', {
      rows: ['=UPPER([@City])'],
      values: [{ fn: 'share', column: 'Qty' }],
      where,
    });
    await grid.controller.execute('grid_activate_sheet', { sheet: 'Pivot' });
    const settings = async () =>
      JSON.parse(JSON.stringify((await grid.controller.execute('grid_list_pivots', {})).value.pivots[0]));
    const before = await settings();
    await tool(grid, 'Data');
    await choose(grid, 'Edit pivot table…');
    await expect(grid).to.be.accessible();
    [...grid.shadowRoot.querySelectorAll('dialog label')]
      .find((label) => label.textContent.includes('Show totals'))
      .click();
    await submit(grid, 'Apply');
    expect(await settings()).to.eql({ ...before, totals: false });
    expect(await shownColumn(grid, 0)).to.eql(['LIMA', 'OSLO']);
  });

  it('starts a pivot from amounts, not from ids or years', async () => {
    const grid = await mount({ columns: null, rows: [{ 'Order ID': 7, Year: 2025, City: 'Lima', Weight: 2 }] });
    await tool(grid, 'Data');
    await choose(grid, 'Pivot table…');
    await submit(grid, 'Create');
    expect(await shownHeaders(grid)).to.eql(['City', 'Sum of Weight']);
  });

  it('never lets a new pivot replace one of the same name', async () => {
    const grid = await openTask('Pivot table', 1, ({ controller }) =>
      controller.execute('grid_pivot', { rows: ['name'], name: 'Old' }),
    );
    await fill(grid, 'Name of the new sheet', 'old');
    await press('Enter');
    await says(grid, 'There is already a sheet called old.');
  });

  it('joins another sheet by the header that both have', async () => {
    const other = {
      name: 'Places',
      columns: [
        { id: 'land', header: 'Land' },
        { id: 'town', header: 'City' },
      ],
      rows: [
        ['US', 'New York'],
        ['PE', 'Lima'],
      ],
    };
    const grid = await openTask('Join another sheet', 0, ({ controller }) => controller.addSheet(other));
    await says(grid, 'Rows matched: 4. Without a match: 1 (New-York).');
    await expect(grid).to.be.accessible();
    await submit(grid);
    expect(stored(grid, 'land')).to.eql(['US', 'US', 'US', null, 'PE']);
  });

  it('adds a formula column, once the formula is right', async () => {
    const grid = await openTask('Add a formula column');
    await fill(grid, 'Name', 'Twice');
    await fill(grid, 'Formula', '=[@qtty]*2');
    await press('Enter');
    expect(textOf(await waitFor(() => inside(grid, 'dialog [role=alert]')))).to.contain('qtty');
    await fill(grid, 'Formula', '=[@qty]*2');
    await submit(grid, 'Create');
    expect(stored(grid, 'twice')).to.eql([2, 0, 10, 12, 0]);
  });

  it('scrolls a new column into sight', async () => {
    const grid = await mount({ columns: columns.map((column) => ({ ...column, width: 400 })), rows: rows() });
    await tool(grid, 'Data');
    await choose(grid, 'Add a formula column…');
    await fill(grid, 'Name', 'Twice');
    await fill(grid, 'Formula', '=[@qty]*2');
    await submit(grid, 'Create');
    await settled(grid);
    expect(await shownHeaders(grid)).to.include('Twice');
  });

  it('acts on the sheet that the form was opened on, whatever an agent shows meanwhile', async () => {
    const grid = await openTask('Fill blanks', 3, ({ controller }) =>
      controller.addSheet({ name: 'Copy', columns, rows: rows() }),
    );
    await asAgent(grid, 'grid_activate_sheet', { sheet: 'Copy' });
    await submit(grid);
    expect(stored(grid, 'qty')).to.eql([1, 1, 5, 6, 6]);
    expect(await shownColumn(grid, 3)).to.eql(['1', '', '5', '6', '']);
  });

  it('leaves the page usable when the grid is removed with a form open', async () => {
    const grid = await openTask('Split column');
    const { parentElement } = grid;
    grid.remove();
    parentElement.append(grid);
    await grid.updateComplete;
    expect(inside(grid, 'dialog')).to.equal(null);
  });
});
