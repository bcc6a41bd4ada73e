// The page of the `panels` suite. Each measure gives its time, and checks what is shown against plain JavaScript.
import 'agent-sheet/sheet-grid';
import { checkEqual } from '../lib/check.js';
import { COLUMNS, makeRows } from '../lib/data.js';
import { sum } from '../lib/stats.js';

const grid = document.querySelector('sheet-grid');
const inside = (selector) => grid.shadowRoot.querySelector(selector);
const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const numbersIn = (element) => element.textContent.match(/\d[\d,.]*/g).map((text) => Number(text.replaceAll(',', '')));
let rows;

function press(key, modifiers) {
  const options = { key, code: '', bubbles: true, cancelable: true, ...modifiers };
  grid.shadowRoot.activeElement.dispatchEvent(new KeyboardEvent('keydown', options));
}

async function until(find) {
  while (!find()) await nextTask();
  return find();
}

async function timed(act, isDone) {
  const start = performance.now();
  act();
  await until(isDone);
  await grid.updateComplete;
  await new Promise(requestAnimationFrame);
  return { value: performance.now() - start };
}

function startAt(range) {
  grid.controller.setView({ reset: true });
  grid.controller.select({ range });
  grid.focus();
  return grid.updateComplete;
}

async function columnMenuItem(range, label) {
  await startAt(range);
  press('ArrowDown', { altKey: true });
  return [...(await until(() => inside('[role=menu]'))).children].find((item) => item.textContent.includes(label));
}

export async function load({ rows: count, seed }) {
  rows = makeRows(count, seed);
  Object.assign(grid, { columns: COLUMNS.map(({ key, type }) => ({ id: key, type })), rows: [...rows] });
  await grid.partsReady;
}

export async function selectAll() {
  await startAt('B2');
  const status = inside('[part=status-bar]');
  const time = await timed(
    () => press('a', { ctrlKey: true }),
    () => status.textContent.includes('Sum'),
  );
  const [total, , count] = numbersIn(status);
  checkEqual(total, sum(rows.map(({ qty, price, cost }) => qty + price + cost)), 'the sum');
  checkEqual(count, rows.length * COLUMNS.length, 'the count');
  return time;
}

export async function filterList() {
  const item = await columnMenuItem('B2', 'Filter');
  const more = () => inside('dialog [type=checkbox]')?.closest('div').querySelector('p');
  const time = await timed(() => item.click(), more);
  checkEqual(numbersIn(more())[1], new Set(rows.map(({ customer }) => customer.toLowerCase())).size, 'the values');
  inside('dialog').close();
  await until(() => !inside('dialog'));
  return time;
}

export async function group() {
  const item = await columnMenuItem('C2', 'Group');
  const time = await timed(
    () => item.click(),
    () => inside('[part=chip]'),
  );
  const lines = rows.length + new Set(rows.map(({ region }) => region)).size;
  checkEqual(Number(inside('[aria-rowcount]').ariaRowCount) - 1, lines, 'the number of lines');
  return time;
}

export async function find() {
  await startAt('B2');
  press('f', { ctrlKey: true });
  const input = await until(() => inside('[part=find] input:focus'));
  const status = inside('[part=find] [role=status]');
  input.value = 'kov';
  input.dispatchEvent(new Event('input', { bubbles: true }));
  const time = await timed(
    () => press('Enter'),
    () => status.textContent,
  );
  checkEqual(numbersIn(status)[1], rows.filter(({ customer }) => /kov/i.test(customer)).length, 'the matches');
  press('Escape');
  return time;
}

export async function paste() {
  const lines = Array.from({ length: 50_000 }, (_, i) => `${i}.25\t${i}.5`);
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', lines.join('\r\n'));
  await startAt('H2');
  const { revision } = grid.controller;
  const time = await timed(
    () => grid.shadowRoot.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    () => grid.controller.revision > revision,
  );
  checkEqual(grid.controller.readRange({ range: 'I50001' }).value.values[0][0], 49_999.5, 'the last pasted cell');
  return time;
}
