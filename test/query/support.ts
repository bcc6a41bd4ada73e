import { Screen } from '../../src/controller/view/screen.js';
import { createGridController } from '../../src/entries/core.js';
import { ok } from '../controller/support.js';

const COLUMNS = [
  { id: 'region', header: 'Sales region', type: 'text' },
  { id: 'item', type: 'text' },
  { id: 'qty', type: 'number' },
  { id: 'price', header: 'Unit price', type: 'number' },
  { id: 'day', type: 'date' },
];

const ROWS = [
  ['a', 'North', 'pen', 2, 10, '2025-01-15'],
  ['b', 'South', 'ink', 1, 4.5, '2025-03-31'],
  ['c', 'north', 'pad', 4, 2.5, '2025-04-01'],
  ['d', 'South', 'pen', 'N/A', 12, '2024-12-30'],
  ['e', null, 'ink', 0, null, null],
];

/** Five sales with a blank, a stray text and two cases of one region; `changes` alters columns by id. */
export function sales(options = {}, changes = {}) {
  return createGridController({
    columns: COLUMNS.map((column) => ({ ...column, ...changes[column.id] })),
    rows: ROWS.map(([id, ...cells]) => ({
      id,
      ...Object.fromEntries(COLUMNS.map((column, i) => [column.id, cells[i]])),
    })),
    ...options,
  });
}

/** A sheet whose one column is `x`. */
export function listOf(type, values, options = {}) {
  return createGridController({ columns: [{ id: 'x', type }], rows: values.map((x) => ({ x })), ...options });
}

export const idsWhere = (grid, where) => ok(grid.query({ where, select: ['id'] })).rows.join('');

/** The display rows: ids, and group headers as `key(size)`. */
export function lines({ rows, sheet }) {
  return [...Array(rows.count).keys()].map((row) => {
    const entry = rows.entryAt(row);
    return entry.kind === 'data' ? sheet.rowIds.idOf(entry.slot) : `${entry.key}(${entry.slots.length})`;
  });
}

export function shown(grid = sales()) {
  const screen = new Screen(grid);
  return { grid, screen, user: screen.controller, seen: () => lines(screen).join(' ') };
}
