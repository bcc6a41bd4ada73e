import { fixture, fixtureCleanup, nextFrame } from '@open-wc/testing';
import { resetMouse, sendMouse } from '@web/test-runner-commands';
import '../../../components/sheet-grid/index.js';
import { describeGridTools } from '../../../src/agent/tools.js';
import { unwrap } from '../../../src/base/failure.js';
import { createGridController } from '../../../src/controller/controller.js';
import { holding, press } from '../../support/input.js';

export const COLUMNS = [
  { id: 'name', header: 'Name', type: 'text', width: 140 },
  { id: 'qty', header: 'Qty', type: 'number', width: 100 },
  { id: 'price', header: 'Price', type: 'number', width: 100 },
  { id: 'city', header: 'City', type: 'text', width: 120 },
];

export const fruit = () => [
  { id: 'a', name: 'Pear', qty: 3, price: 1.5, city: 'Oslo' },
  { id: 'b', name: 'Apple', qty: 1, price: 2, city: 'Lima' },
  { id: 'c', name: 'Mango', qty: 5, price: 4, city: 'Oslo' },
  { id: 'd', name: 'Fig', qty: 2, price: 8, city: 'Lima' },
  { id: 'e', name: 'Kiwi', qty: 4, price: 0.5, city: 'Oslo' },
];

export const manyRows = (count) => Array.from({ length: count }, (_, i) => [`Row ${i + 1}`, i, i / 2, 'Oslo']);

afterEach(async () => {
  fixtureCleanup();
  await resetMouse();
});

/** A painted grid of 760 by 480 with its features loaded. `properties` go on the element; `around` is HTML with `<slot>` where it stands. */
export async function mount({ around = '<div><slot></slot></div>', ...properties } = {}) {
  const wrapper = await fixture(around);
  const grid = document.createElement('sheet-grid');
  grid.style.cssText = 'width: 760px; height: 480px';
  Object.assign(grid, { ...(!properties.controller && { columns: COLUMNS, rows: fruit() }), ...properties });
  wrapper.querySelector('slot').replaceWith(grid);
  await grid.partsReady;
  return grid;
}

export const inside = (grid, selector) => grid.shadowRoot.querySelector(selector);
export const field = (grid) => inside(grid, '[part=editor] textarea');
export const scroller = (grid) => inside(grid, 'canvas').closest('.sg-viewport');

/** Lets scroll and resize events arrive, then waits for their paint. */
export async function settled(grid) {
  await nextFrame();
  await nextFrame();
  await grid.updateComplete;
}

/** The mirror's element for a cell. Row -1 is the header. */
export function mirrorCell(grid, row, column) {
  return inside(grid, `[role=grid] [aria-rowindex="${row + 2}"] [aria-colindex="${column + 1}"]`);
}

/** Where a cell is in the window. Ghost cells aren't mirrored, so they are counted on from the first header. */
export async function rectOf(grid, row, column) {
  await grid.updateComplete;
  const rect = mirrorCell(grid, row, column)?.getBoundingClientRect();
  if (rect) return rect;
  const headers = [...grid.shadowRoot.querySelectorAll('[role=columnheader]')];
  const last = headers.at(-1).getBoundingClientRect();
  const known = mirrorCell(grid, -1, column)?.getBoundingClientRect();
  const x = known?.x ?? last.right + (column - Number(headers.at(-1).ariaColIndex)) * 120;
  return new DOMRect(x, last.bottom + row * 32, known?.width ?? 120, 32);
}

/** A point in a cell: its middle, or `across` pixels from its left edge (from its right, if negative). */
export async function pointIn(grid, row, column, across = undefined) {
  const { left, right, top, width, height } = await rectOf(grid, row, column);
  const x = across === undefined ? left + width / 2 : across < 0 ? right + across : left + across;
  return [Math.round(x), Math.round(top + height / 2)];
}

/** A point in a row's header, some pixels from the grid's edge. */
export async function rowHeader(grid, row, across = 20) {
  return [Math.round(inside(grid, 'canvas').getBoundingClientRect().left + across), (await pointIn(grid, row, 0))[1]];
}

export async function clickAt(position, keys = [], button = 'left') {
  await holding(keys, () => sendMouse({ type: 'click', position, button }));
}

export async function clickCell(grid, row, column, keys = [], button = 'left') {
  await clickAt(await pointIn(grid, row, column), keys, button);
  await grid.updateComplete;
}

/** Presses at `from`, moves to `to`, and lets go after `meanwhile`. */
export async function dragBetween(from, to, meanwhile = async () => {}) {
  await sendMouse({ type: 'move', position: from });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: [Math.round((from[0] + to[0]) / 2), Math.round((from[1] + to[1]) / 2)] });
  await sendMouse({ type: 'move', position: to });
  await meanwhile();
  await sendMouse({ type: 'up' });
}

/** The active cell as assistive technology finds it. */
export async function activeCell(grid) {
  await grid.updateComplete;
  const cell = grid.shadowRoot.getElementById(field(grid).getAttribute('aria-activedescendant'));
  return {
    row: Number(cell.parentElement.ariaRowIndex) - 2,
    column: Number(cell.ariaColIndex) - 1,
    text: cell.textContent,
  };
}

export const activePlace = async (grid) => Object.values(await activeCell(grid)).slice(0, 2);

/** The texts of the selected cells that are on screen, by row. */
export async function selectedTexts(grid) {
  await grid.updateComplete;
  const rows = [...grid.shadowRoot.querySelectorAll('[role=grid] [role=row]')];
  return rows
    .map((row) => [...row.querySelectorAll('[aria-selected=true]')].map((cell) => cell.textContent))
    .filter(({ length }) => length);
}

/** The texts on screen in one column. */
export async function shownColumn(grid, column) {
  await grid.updateComplete;
  return [...grid.shadowRoot.querySelectorAll(`[role=gridcell][aria-colindex="${column + 1}"]`)].map(
    (cell) => cell.textContent,
  );
}

export async function shownHeaders(grid) {
  await grid.updateComplete;
  return [...grid.shadowRoot.querySelectorAll('[role=columnheader]')].map((cell) => cell.textContent);
}

export const formulaOf = (grid, rowId, columnId) => grid.controller.getCell(rowId, columnId).value.formula;
export const stored = (grid, columnId) => grid.rows.map((row) => row[columnId]);

/** The canvas's colour at a point of the window. */
export function pixelAt(grid, [x, y]) {
  const canvas = inside(grid, 'canvas');
  const { left, top, width } = canvas.getBoundingClientRect();
  const scale = canvas.width / width;
  return [
    ...canvas
      .getContext('2d')
      .getImageData((x - left) * scale, (y - top) * scale, 1, 1)
      .data.slice(0, 3),
  ];
}

/** Calls a tool as an agent. */
export function asAgent(grid, name, input) {
  return describeGridTools(grid.controller)
    .find((tool) => tool.name === name)
    .execute(input);
}

async function inOtherProgram(type, listener, chord, grid) {
  const other = document.body.appendChild(Object.assign(document.createElement('textarea'), { value: 'x' }));
  other.addEventListener(type, (event) => {
    event.preventDefault();
    listener(event.clipboardData);
  });
  other.focus({ preventScroll: true });
  other.select();
  await press(chord);
  other.remove();
  grid.focus();
}

/** Puts text, and perhaps HTML, on the real clipboard as another program would. */
export function copyElsewhere(grid, text, html = undefined) {
  const fill = (data) =>
    Object.entries({ 'text/plain': text, 'text/html': html }).forEach(
      ([type, content]) => content && data.setData(type, content),
    );
  return inOtherProgram('copy', fill, 'Control+c', grid);
}

/** What another program would find on the real clipboard. */
export async function pasteElsewhere(grid) {
  let found;
  await inOtherProgram(
    'paste',
    (data) => (found = { text: data.getData('text/plain'), html: data.getData('text/html') }),
    'Control+v',
    grid,
  );
  return found;
}

/**
 * A sheet with a title, two tables side by side and one under them:
 *
 *        A       B      C   D      E
 *    1   Report
 *    3   Fruit   Qty        City   Tax
 *    4   Pear    3          Oslo   25
 *    5   Apple   1          Lima   18
 *    6   Mango   5          Bern   8
 *    9   Nut     Stock
 *   10   Pecan   7
 *   11   Almond  9
 */
export async function mountReport(properties = {}) {
  const controller = createGridController();
  const blocks = {
    A1: 'Report',
    A3: 'Fruit\tQty\nPear\t3\nApple\t1\nMango\t5',
    D3: 'City\tTax\nOslo\t25\nLima\t18\nBern\t8',
    A9: 'Nut\tStock\nPecan\t7\nAlmond\t9',
  };
  for (const [range, text] of Object.entries(blocks))
    unwrap(await controller.execute('grid_paste_range', { range, text }));
  for (const [name, range] of Object.entries({ Fruit: 'A3:B6', Cities: 'D3:E6', Nuts: 'A9:B11' }))
    unwrap(await controller.execute('grid_make_table', { name, range }));
  const grid = await mount({ controller, ...properties });
  grid.style.height = '560px';
  await settled(grid);
  return grid;
}

/** What a range holds, a row to a line. */
export const cellsIn = (grid, range) =>
  unwrap(grid.controller.readRange({ range })).values.map((row) => row.map((value) => value ?? '-').join(' '));

export const tableRanges = (grid) => grid.controller.getSchema().tables.map(({ name, range }) => `${name} ${range}`);
