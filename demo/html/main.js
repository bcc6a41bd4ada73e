/** @import { AgentChat, Column, Row, SheetGrid } from 'agent-sheet' */

/** @type {Column[]} */
const COLUMNS = [
  { id: 'item', header: 'Item' },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
];
/** @type {Row[]} */
const FIRST_ROWS = [
  { id: 'tea', item: 'Tea', price: 100 },
  { id: 'jam', item: 'Jam', price: 40 },
];

const grid = /** @type {SheetGrid} */ (document.querySelector('sheet-grid'));
const chat = /** @type {AgentChat} */ (document.querySelector('agent-chat'));
const total = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
let rows = FIRST_ROWS;

/** @param {Row[]} next */
function setRows(next) {
  grid.rows = rows = next;
  total.value = String(rows.reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0));
}

grid.columns = COLUMNS;
setRows(FIRST_ROWS);
grid.addEventListener('grid-change', () => setRows(grid.rows));

document.querySelector('#add')?.addEventListener('click', () => {
  setRows([...rows, { id: Date.now(), item: 'Cola', price: 20 }]);
});
document.querySelector('#reset')?.addEventListener('click', () => setRows(FIRST_ROWS));
document.querySelector('#theme')?.addEventListener('click', () => {
  grid.theme = chat.theme = grid.theme === 'dark' ? 'light' : 'dark';
});
