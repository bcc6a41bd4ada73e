import { createGridController } from '../../src/entries/core.js';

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
