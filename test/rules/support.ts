import { internalsOf } from '../../src/controller/controller.js';
import { createGridController } from '../../src/entries/core.js';
import { ConditionalLooks } from '../../src/rules/conditional-looks.js';
import { parseCell } from '../../src/values/address.js';
import { ok } from '../controller/support.js';

export const call = (grid, tool, input = {}) => grid.execute(`grid_${tool}`, input);
export const run = async (grid, tool, input = {}) => ok(await call(grid, tool, input));
export const type = (grid, range, text) => call(grid, 'enter_text', { range, text });
export const rulesOf = (grid, input = {}) => run(grid, 'list_rules', input);

/** A sheet with these rows from A1 on. */
export async function sheetOf(...rows) {
  const grid = createGridController({ approval: 'never' });
  await run(grid, 'paste_range', { range: 'A1', text: rows.map((row) => [row].flat().join('\t')).join('\n') });
  return grid;
}

export function scopeOf(grid) {
  const { workbook } = internalsOf(grid).state.committed;
  return { workbook, sheet: workbook.sheets[0] };
}

export const lookAt = (grid, cell) => new ConditionalLooks(scopeOf(grid)).at(parseCell(cell));

/** The numbers of the rows in which a column's cell has a look. */
export const rowsMarked = (grid, letter, count = 12) =>
  Array.from({ length: count }, (_, at) => at + 1).filter((row) => lookAt(grid, `${letter}${row}`));
