import { expect } from '@open-wc/testing';
import { click, press, type } from '../../../../support/input.js';
import {
  activePlace,
  asAgent,
  clickAt,
  clickCell,
  inside,
  mount,
  pixelAt,
  pointIn,
  rectOf,
  rowHeader,
  shownColumn,
  shownHeaders,
  stored,
} from '../../support.js';
import {
  choose,
  control,
  dialog,
  expectFocusOnCells,
  fill,
  focused,
  focusedName,
  headerMenu,
  menuItems,
  namesOf,
  partOf,
  pressButton,
  rightClick,
  submit,
  textOf,
  tool,
  view,
  visible,
  waitFor,
} from '../support.js';

const column = (grid, id) => grid.controller.getSchema().columns.find((found) => found.id === id);
const tools = (grid) => namesOf(grid.shadowRoot, '[role=toolbar] button');

describe('a menu', () => {
  it('is worked by keys alone', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Alt+ArrowDown');
    await waitFor(() => partOf(grid, 'menu'));
    const visited = [];
    for (const key of ['ArrowDown', 'End', 'ArrowDown', 'p', 'ArrowRight', 'ArrowLeft', 'Enter']) {
      await press(key);
      visited.push(focusedName(grid));
    }
    expect(visited).to.eql([
      'Sort descending',
      'Delete column',
      'Sort ascending',
      'Pin',
      'At the start',
      'Pin',
      'At the start',
    ]);
    await expect(grid).to.be.accessible();
    await press('Enter');
    expect(await shownHeaders(grid)).to.eql(['Qty', 'Name', 'Price', 'City']);
    expectFocusOnCells(grid);
  });

  it('opens submenus to the left, from right to left', async () => {
    const grid = await mount({ around: '<div dir="rtl"><slot></slot></div>' });
    await headerMenu(grid, 0);
    const outer = partOf(grid, 'menu').getBoundingClientRect();
    await press('p', 'ArrowLeft');
    expect(focusedName(grid)).to.equal('At the start');
    expect(partOf(grid, 'menu').getBoundingClientRect().left).to.be.below(outer.left);
  });

  it('closes on Escape, on a press elsewhere, and on its own button', async () => {
    const grid = await mount();
    for (const close of [() => press('Escape'), () => clickCell(grid, 4, 0), () => tool(grid, 'Data')]) {
      await tool(grid, 'Data');
      expect(partOf(grid, 'menu')).not.to.equal(undefined);
      await close();
      expect(partOf(grid, 'menu')).to.equal(undefined);
      expectFocusOnCells(grid);
    }
  });

  it('closes when an agent selects something else, so that it never deletes other rows', async () => {
    const grid = await mount();
    await rightClick(grid, 0, 0);
    await asAgent(grid, 'grid_select', { range: 'A2:A5' });
    await grid.updateComplete;
    expect(partOf(grid, 'menu')).to.equal(undefined);
  });

  it('shows headers as text', async () => {
    const header = '<img src=x>';
    const grid = await mount({ columns: [{ id: 'a', header }], rows: [[header]] });
    await tool(grid, 'Filter');
    await choose(grid, header);
    await control(grid, header, '[type=checkbox]');
    expect(inside(grid, 'img')).to.equal(null);
  });
});

describe('the column menu', () => {
  it('sorts, adds to the sort, and makes the order permanent', async () => {
    const grid = await mount();
    await headerMenu(grid, 3, 'Sort ascending');
    await headerMenu(grid, 1, 'Add to the sort', 'Descending');
    const order = ['Fig', 'Apple', 'Mango', 'Kiwi', 'Pear'];
    expect(await shownColumn(grid, 0)).to.eql(order);
    await headerMenu(grid, 1, 'Make this order permanent');
    expect(stored(grid, 'name')).to.eql(order);
  });

  it('hides the selected columns, and shows one again', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Shift+ArrowRight', 'Control+ ');
    await headerMenu(grid, 1, 'Hide 2 columns');
    await headerMenu(grid, 0, 'Unhide', 'Price');
    expect(await shownHeaders(grid)).to.eql(['Name', 'Price', 'City']);
  });

  it('inserts beside the column as it is shown, and deletes', async () => {
    const grid = await mount();
    grid.controller.setView({ order: ['city', 'name'] });
    await headerMenu(grid, 0, 'Insert column after');
    await headerMenu(grid, 3, 'Delete column');
    const [first, added, ...rest] = await shownHeaders(grid);
    expect([first, ...rest]).to.eql(['City', 'Name', 'Price']);
    expect(added).not.to.be.oneOf(['Name', 'Qty', 'Price', 'City']);
  });

  it('keeps the form open on a name that is taken', async () => {
    const grid = await mount();
    await headerMenu(grid, 0, 'Rename…');
    await type('Price');
    await press('Enter');
    expect(textOf(await waitFor(() => inside(grid, 'dialog [role=alert]')))).to.contain('already called');
    await expect(grid).to.be.accessible();
    await type(' list');
    await submit(grid, 'Save');
    expect(column(grid, 'name').header).to.equal('Price list');
    expectFocusOnCells(grid);
  });

  it('changes a type, and offers the values as choices', async () => {
    const grid = await mount();
    await headerMenu(grid, 1, 'Type', 'Text');
    expect(stored(grid, 'qty')).to.eql(['3', '1', '5', '2', '4']);
    await headerMenu(grid, 3, 'Type', 'Choice');
    await submit(grid, 'Save');
    expect(column(grid, 'city')).to.deep.include({ type: 'select', options: ['Lima', 'Oslo'] });
  });

  it('sets a column formula, with suggestions', async () => {
    const grid = await mount();
    await headerMenu(grid, 2, 'Column formula…');
    await type('=2*[@q');
    await press('Tab', 'Enter');
    await waitFor(() => !dialog(grid));
    expect(stored(grid, 'price')).to.eql([6, 2, 10, 4, 8]);
  });

  it('groups, summarizes and fits', async () => {
    const grid = await mount();
    await headerMenu(grid, 1, 'Summarize', 'Max');
    await headerMenu(grid, 3, 'Group by this column');
    expect(view(grid)).to.deep.include({ aggregations: { qty: 'max' }, totals: true, groupBy: ['city'] });
    await headerMenu(grid, 0, 'Fit to contents');
    expect((await rectOf(grid, -1, 0)).width).to.be.below(140);
  });
});

describe('the cell and row menus', () => {
  it('insert and delete the rows that the person sees', async () => {
    const grid = await mount();
    grid.controller.setSort([{ columnId: 'name', direction: 'asc' }]);
    await rightClick(grid, 2, 0, 'Insert row above');
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig', '', 'Kiwi', 'Mango', 'Pear']);
    await clickCell(grid, 0, 0);
    await press('Shift+ArrowDown');
    await rightClick(grid, 0, 0, 'Delete 2 rows');
    expect(stored(grid, 'name')).to.eql(['Pear', 'Mango', null, 'Kiwi']);
  });

  it('offer no way to delete every row from within a whole column', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 0);
    await press('Control+ ');
    await rightClick(grid, 1, 0);
    expect(menuItems(grid).filter((name) => /row/.test(name))).to.eql([]);
  });

  it('pin and unpin a row, and filter by a value', async () => {
    const grid = await mount();
    await clickAt(await rowHeader(grid, 2), [], 'right');
    await choose(grid, 'Pin row to the top');
    expect((await shownColumn(grid, 0))[0]).to.equal('Mango');
    await rightClick(grid, 0, 0, 'Unpin row');
    await rightClick(grid, 1, 3, 'Filter by this value');
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig']);
  });

  it('have keys for whole rows', async () => {
    const grid = await mount();
    await clickCell(grid, 1, 0);
    await press('Shift+ ', 'Control+-');
    expect(stored(grid, 'name')).to.eql(['Pear', 'Mango', 'Fig', 'Kiwi']);
  });
});

describe('the toolbar', () => {
  it('formats the selection, and shows the state of the active cell', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await press('Control+b');
    await tool(grid, 'Number format');
    await choose(grid, 'Percent');
    await tool(grid, 'Fill colour');
    await choose(grid, 'Yellow');
    expect((await shownColumn(grid, 2)).slice(0, 2)).to.eql(['150.0%', '2']);
    const bold = await control(grid, 'Bold');
    expect(bold.ariaPressed).to.equal('true');
    await press('ArrowDown');
    expect(pixelAt(grid, await pointIn(grid, 0, 2, 10))).to.eql([0xff, 0xf4, 0xb8]);
    expect(bold.ariaPressed).to.equal('false');
    await tool(grid, 'Undo');
    await tool(grid, 'Undo');
    expect((await shownColumn(grid, 2))[0]).to.equal('1.5');
  });

  it('commits what is being typed before it acts', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await type('42');
    await tool(grid, 'Italic');
    await waitFor(() => grid.controller.history.length === 2);
    expect(stored(grid, 'qty')[0]).to.equal(42);
  });

  it('is one tab stop, with arrow keys inside', async () => {
    const grid = await mount({ around: '<div><button>Before</button><slot></slot></div>' });
    grid.previousElementSibling.focus();
    await press('Tab', 'ArrowRight', 'ArrowRight');
    expect(focusedName(grid)).to.equal('Bold');
    await press('Tab');
    expect(focusedName(grid)).to.equal('Search rows');
    await press('Tab');
    expectFocusOnCells(grid);
    await press('Shift+Tab', 'Shift+Tab', 'End', 'Shift+Tab');
    expect(document.activeElement.textContent).to.equal('Before');
  });

  it('fits at every width, and loses no tool at 360 pixels', async () => {
    const grid = await mount();
    for (const width of [1500, 1425, 1275, 1105, 1045, 925, 785, 705, 615, 425, 320, 360]) {
      grid.style.width = `${width}px`;
      const bar = inside(grid, '[role=toolbar]');
      expect(bar.scrollWidth, `at ${width}`).to.be.at.most(bar.clientWidth);
    }
    expect(tools(grid)).to.eql(['Undo', 'Redo', 'Format', 'View', 'Data', 'File', 'History']);
    await tool(grid, 'View');
    expect(menuItems(grid)).to.eql(['Filter', 'Sort', 'Group', 'Columns', 'Views']);
    await expect(grid).to.be.accessible();
  });

  it('takes the words of the host', async () => {
    const grid = await mount({ strings: { data: 'Daten', removeDuplicates: 'Duplikate entfernen' } });
    await tool(grid, 'Daten');
    expect(menuItems(grid)).to.include('Duplikate entfernen…');
  });
});

describe('the policy', () => {
  it('leaves only what reads under readonly', async () => {
    const grid = await mount({ readonly: true });
    expect(tools(grid)).to.eql(['Filter', 'Sort', 'Group', 'Columns', 'Views', 'Data', 'File', 'History']);
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.eql(['Copy', 'Filter by this value', 'Pin row to the top']);
    await tool(grid, 'Data');
    expect(menuItems(grid)).to.eql(['Find…', 'Profile…']);
    await tool(grid, 'File');
    expect(menuItems(grid)).to.eql(['Export as Excel', 'Export as CSV', 'Export as TSV', 'Export as JSON']);
    expect(namesOf(partOf(grid, 'footer'), 'button')).to.eql(['Sheet1']);
  });

  it('offers no change to a column or a sheet that is only proposed', async () => {
    const grid = await mount();
    await asAgent(grid, 'grid_add_column', { def: { header: 'New' }, opts: { at: 0 } });
    await headerMenu(grid, 0);
    const disabled = namesOf(partOf(grid, 'menu'), '[aria-disabled=true]');
    expect(disabled).to.include.members(['Rename…', 'Insert column after', 'Delete column']);
    await asAgent(grid, 'grid_add_sheet', { name: 'Draft', columns: [{ id: 'x' }], rows: [[1]] });
    await pressButton(grid, 'Draft, proposed addition');
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.eql(['Copy', 'Filter by this value', 'Pin row to the top']);
  });

  it('hides what authorize forbids, from the moment that it changes', async () => {
    const grid = await mount();
    grid.controller.setPolicy({ authorize: ({ type }) => type !== 'grid.delete_row' });
    await rightClick(grid, 0, 0);
    expect(menuItems(grid)).to.include('Delete column').and.not.include('Delete row');
  });
});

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
