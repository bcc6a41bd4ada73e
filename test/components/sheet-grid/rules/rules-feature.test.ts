import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { press } from '../../../support/input.js';
import { activePlace, clickCell, inside, mount, pixelAt, pointIn, settled } from '../support.js';
import {
  choose,
  fill,
  partOf,
  pressButton,
  rightClick,
  submit,
  textOf,
  toast,
  tool,
  waitFor,
} from '../panels/support.js';

const run = (grid, name, input) => grid.controller.execute(`grid_${name}`, input);
const rulesOf = async (grid) => (await run(grid, 'list_rules', {})).value;

describe('rules on cells', () => {
  it('paints a conditional format that is made, changed and removed in the menus', async () => {
    const grid = await mount({ theme: 'light' });
    const isPlain = async () => (
      await settled(grid),
      pixelAt(grid, await pointIn(grid, 0, 1, 12))
        .slice(0, 3)
        .every((level) => level === 255)
    );
    const open = async () => (await tool(grid, 'Data'), choose(grid, 'Rules', 'Conditional formats…'));
    await clickCell(grid, 2, 3);
    await open();
    await fill(grid, 'Value', '0');
    await fill(grid, 'Cells', 'B2:B4');
    await submit(grid);
    expect(await isPlain()).to.equal(false);
    await open();
    await pressButton(grid, 'Edit B2:B4: Greater than 0');
    await fill(grid, 'Value', '999');
    await submit(grid);
    expect(await isPlain()).to.equal(true);
    await open();
    await pressButton(grid, 'Remove B2:B4: Greater than 999');
    expect((await rulesOf(grid)).conditionalFormats).to.deep.equal([]);
  });

  it('offers the list of a validation, with its prompt, and refuses other entries', async () => {
    const grid = await mount();
    await rightClick(grid, 0, 0, 'Rules', 'Validation…');
    await fill(grid, 'Options, one on each line', 'Lime');
    await fill(grid, 'Message while a cell is selected', 'Citrus only');
    await submit(grid);
    expect(textOf(await waitFor(() => partOf(grid, 'note')))).to.equal('Citrus only');
    await sendKeys({ type: 'Fig\n' });
    await waitFor(() => inside(grid, '#sg-refusal')?.textContent.includes('"Lime"'));
    await sendKeys({ press: 'Escape' });
    // The button gets its place with the next paint.
    await settled(grid);
    await pressButton(grid, 'Show the list');
    await sendKeys({ press: 'ArrowDown' });
    await sendKeys({ press: 'Enter' });
    await waitFor(() => Object.values(grid.rows[0]).includes('Lime'));
  });

  it('follows a link on a click, to an address or a place, and no other', async () => {
    const [grid, opened, { open }] = [await mount(), [], window];
    window.open = (...given) => void opened.push(given);
    try {
      await rightClick(grid, 0, 0, 'Link…');
      await fill(grid, 'Address or place', 'example.com/a');
      await submit(grid);
      await run(grid, 'set_link', { range: 'A3', place: 'C4' });
      await run(grid, 'enter_text', { range: 'B4', text: '=HYPERLINK("javascript:1",5)' });
      expect(opened).to.deep.equal([]);
      await clickCell(grid, 0, 0);
      await clickCell(grid, 1, 0);
      await settled(grid);
      expect(await activePlace(grid)).to.deep.equal([2, 2]);
      await clickCell(grid, 2, 1);
      expect(await toast(grid)).to.contain('isn’t opened');
      expect(opened).to.deep.equal([['https://example.com/a', '_blank', 'noopener,noreferrer']]);
    } finally {
      window.open = open;
    }
  });

  it('opens the note for Shift+F2', async () => {
    const grid = await mount();
    await grid.partsReady;
    await clickCell(grid, 0, 0);
    await press('Shift+F2');
    await fill(grid, 'A2', 'Ripe');
    await submit(grid);
    expect(textOf(await waitFor(() => partOf(grid, 'note')))).to.equal('Ripe');
  });

  it('shows a note as text, and asks for the password of a protected sheet', async () => {
    const grid = await mount();
    await rightClick(grid, 0, 0, 'Note…');
    await fill(grid, 'A2', '<b>Ripe</b>');
    await submit(grid);
    expect(textOf(await waitFor(() => partOf(grid, 'note')))).to.equal('<b>Ripe</b>');
    await expect(grid).to.be.accessible();
    await run(grid, 'protect_sheet', { password: 'pw' });
    await rightClick(grid, 1, 1, 'Rules', 'Lift protection…');
    await fill(grid, 'Password', 'pw');
    await submit(grid);
    expect((await rulesOf(grid)).protection).to.equal(undefined);
  });
});
