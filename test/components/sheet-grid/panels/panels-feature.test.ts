import { expect } from '@open-wc/testing';
import { connectPorts } from '../../../../src/controller/view/screen.js';
import { click, press, type } from '../../../support/input.js';
import { activeCell, clickCell, inside, mount } from '../support.js';
import { choose, dialog, fill, headerMenu, partOf, pressButton, rightClick, tool, waitFor } from './support.js';

const fromToolbar =
  (button, ...items) =>
  async (grid) => {
    await tool(grid, button);
    await choose(grid, ...items);
  };

const fromHeader =
  (...items) =>
  (grid) =>
    headerMenu(grid, 3, ...items);

const fromTab =
  (...items) =>
  async (grid) => {
    await click(partOf(grid, 'active-tab'));
    await choose(grid, ...items);
  };

/** How each form opens, and the fields that it needs before it can be submitted. */
const FORMS = {
  Sort: [fromToolbar('Sort')],
  Group: [fromToolbar('Group')],
  Columns: [fromToolbar('Columns')],
  Filter: [fromHeader('Filter…')],
  'Filter by formula': [fromToolbar('Filter', 'Filter by formula…'), { Formula: '=1' }],
  'Save this view': [fromToolbar('Views', 'Save this view…'), { Name: 'A' }],
  'Custom format': [fromToolbar('Number format', 'Custom format…'), { 'Excel number format': '0' }],
  'Custom colour': [fromToolbar('Fill colour', 'Custom colour…')],
  'Rename column': [fromHeader('Rename…')],
  'Rename sheet': [fromTab('Rename…')],
  Choices: [fromHeader('Type', 'Choice')],
  'Column formula': [fromHeader('Column formula…'), { City: '=1' }],
  Profile: [fromToolbar('Data', 'Profile…')],
  Chart: [fromToolbar('Data', 'Chart…')],
  Highlight: [fromToolbar('Data', 'Highlight…')],
  'Pivot table': [fromToolbar('Data', 'Pivot table…')],
  Join: [fromToolbar('Data', 'Join another sheet…')],
  'Add a formula column': [fromToolbar('Data', 'Add a formula column…'), { Name: 'A', Formula: '=1' }],
  'AI column': [fromToolbar('Data', 'AI column…'), { 'What to do with each row': 'a', 'Column to fill': 'A' }],
  'Remove duplicates': [fromToolbar('Data', 'Remove duplicates…')],
  'Change values': [fromToolbar('Data', 'Change values…')],
  'Split column': [fromToolbar('Data', 'Split column…')],
  'Fill blanks': [fromToolbar('Data', 'Fill blanks…')],
  'Convert type': [(grid) => headerMenu(grid, 1, 'Data', 'Convert type…')],
  'Merge spellings': [fromHeader('Data', 'Merge spellings…')],
};

/** How each menu opens, and the way to an item that opens no form. */
const MENUS = {
  cell: [(grid) => rightClick(grid, 1, 0), 'Clear contents'],
  column: [fromHeader(), 'Fit to contents'],
  Views: [fromToolbar('Views'), 'Reset the view'],
  'Number format': [fromToolbar('Number format'), 'Percent'],
  'Fill colour': [fromToolbar('Fill colour'), 'None'],
  Filter: [fromToolbar('Filter')],
  Data: [fromToolbar('Data')],
  File: [fromToolbar('File')],
  sheet: [fromTab()],
};

/** A grid on which every form is offered and can be submitted, with the focus on its cells. */
async function mountWithEveryForm() {
  const grid = await mount();
  const { controller } = grid;
  connectPorts(controller, { model: async () => '{}' });
  controller.addSheet({ name: 'Other', columns: [{ id: 'name' }, { id: 'land' }], rows: [['Pear', 'Peru']] });
  await controller.writeCells([{ cell: 'D6', value: 'oslo' }]);
  await clickCell(grid, 1, 0);
  return grid;
}

async function expectTyping(grid, text) {
  await type(text);
  await press('Control+Enter');
  await waitFor(() => !partOf(grid, 'editor')?.matches('.sg-open'));
  expect((await activeCell(grid)).text).to.equal(text);
}

describe('typing into a cell', function () {
  this.timeout(30_000);

  for (const [name, [open, fields = {}]] of Object.entries(FORMS))
    it(`works after the form ${name} is cancelled, escaped or submitted`, async () => {
      const grid = await mountWithEveryForm();
      const closeBy = async (close) => {
        await open(grid);
        await waitFor(() => dialog(grid));
        await close();
        await waitFor(() => !inside(grid, 'dialog:modal'), `the end of ${name}`);
      };
      const lastButton = (selector) => [...dialog(grid).querySelectorAll(`.sp-actions ${selector}`)].at(-1);

      await closeBy(() => click(lastButton('.sp-outlined')));
      await clickCell(grid, 1, 0);
      await expectTyping(grid, '1');

      await closeBy(() => press('Escape'));
      await clickCell(grid, 1, 0);
      await expectTyping(grid, 'b c');

      await closeBy(async () => {
        for (const [label, text] of Object.entries(fields)) await fill(grid, label, text);
        await click(lastButton('button'));
      });
      if (name === 'AI column') await pressButton(grid, 'Cancel', '[part~=approval] button');
      // A pivot table opens on a sheet of its own, which takes no typing.
      await grid.controller.execute('grid_activate_sheet', { sheet: 'Sheet1' });
      await clickCell(grid, 1, 0);
      await expectTyping(grid, '3');
    });

  it('works straight after a form, with no click on a cell', async () => {
    const grid = await mountWithEveryForm();
    await tool(grid, 'Sort');
    await pressButton(grid, 'Cancel');
    await expectTyping(grid, '888');
  });

  it("works after a dialog of the page's own gives the focus back", async () => {
    const grid = await mountWithEveryForm();
    const own = Object.assign(document.createElement('dialog'), { innerHTML: '<input value="x">' });
    grid.after(own);
    own.showModal();
    await type('y');
    own.close();
    own.remove();
    await expectTyping(grid, '888');
  });

  for (const [name, [open, item]] of Object.entries(MENUS))
    it(`works after the ${name} menu`, async () => {
      const grid = await mountWithEveryForm();
      for (const [index, close] of [() => press('Escape'), ...(item ? [() => choose(grid, item)] : [])].entries()) {
        await open(grid);
        await waitFor(() => partOf(grid, 'menu'));
        await close();
        await clickCell(grid, 1, 0);
        await expectTyping(grid, `a${index}`);
      }
    });
});
