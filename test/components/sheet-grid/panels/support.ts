import { expect, waitUntil } from '@open-wc/testing';
import { click, press, type } from '../../../support/input.js';
import { clickCell, field, inside } from '../support.js';

const nameOf = (element) =>
  element.ariaLabel ??
  (element.closest('label') ?? element).querySelector('.sp-label')?.textContent ??
  (element.closest('label') ?? element).textContent.trim();

export const visible = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
export const namesOf = (root, selector) => visible(root, selector).map(nameOf);
export const textOf = (element) => element.textContent.replace(/\s+/g, ' ').trim();
export const partOf = (grid, name) => visible(grid.shadowRoot, `[part~=${name}]`).at(-1);
export const dialog = (grid) => inside(grid, 'dialog[open]');
export const focused = (grid) => grid.shadowRoot.activeElement;
export const focusedName = (grid) => nameOf(focused(grid));
export const view = (grid) => grid.controller.getSchema().view;
export const menuItems = (grid) => namesOf(partOf(grid, 'menu'), 'button');
export const chips = (grid) => visible(grid.shadowRoot, '[part=chip]').map(textOf);
export const tools = (grid) => namesOf(grid.shadowRoot, '[role=toolbar] button');
export const bar = (grid) => partOf(grid, 'formula');
export const toast = (grid) => waitFor(() => partOf(grid, 'toast')).then(textOf);

export async function waitFor(find, what = String(find)) {
  await waitUntil(find, `Never came: ${what}`, { interval: 10, timeout: 5000 });
  return find();
}

/** The last control in sight with this name, in the open dialog if there is one. */
export function control(grid, name, selector = 'input, select, textarea, button') {
  const root = () => inside(grid, 'dialog:modal') ?? grid.shadowRoot;
  return waitFor(() => visible(root(), selector).findLast((element) => nameOf(element) === name), name);
}

export async function pressButton(grid, name, selector = 'button, [type=checkbox]') {
  await click(await control(grid, name, selector));
  await grid.updateComplete;
}

export const tool = (grid, name) => pressButton(grid, name, '[role=toolbar] button');

/** Clicks through a menu and its submenus. */
export async function choose(grid, ...names) {
  for (const name of names) await pressButton(grid, name, '[role=menu] button');
}

export async function rightClick(grid, row, column, ...names) {
  await clickCell(grid, row, column, [], 'right');
  await waitFor(() => partOf(grid, 'menu'));
  await choose(grid, ...names);
}

export const headerMenu = (grid, column, ...names) => rightClick(grid, -1, column, ...names);

export async function fill(grid, name, text) {
  const input = await control(grid, name, 'input, textarea');
  input.focus();
  input.select();
  await (text ? type(text) : press('Backspace'));
}

/** Picks an option with the arrow keys. */
export async function pick(grid, name, option) {
  const select = await control(grid, name, 'select');
  const distance = [...select.options].findIndex(({ text }) => text === option) - select.selectedIndex;
  select.focus();
  await press(...Array(Math.abs(distance)).fill(distance > 0 ? 'ArrowDown' : 'ArrowUp'));
  expect(select.selectedOptions[0].text).to.equal(option);
}

export async function submit(grid, name = 'Apply') {
  await pressButton(grid, name);
  await waitUntil(() => !dialog(grid) || inside(grid, 'dialog [role=alert]'), 'The form stayed open', {
    interval: 10,
    timeout: 5000,
  });
  expect(inside(grid, 'dialog [role=alert]')?.textContent).to.equal(undefined);
  await grid.updateComplete;
}

export function expectFocusOnCells(grid) {
  expect(focused(grid) === field(grid), 'the cells have the focus').to.equal(true);
}
