import { isDateFormat } from 'numfmt';
import { numberFormatAt } from '../../../../src/store/cell-style.js';
import { hasFilledCells, isFilled } from '../../../../src/store/filled-cells.js';
import { recordTableAt, tablesOf } from '../../../../src/store/tables/table.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import { areaAddress, cellAddress, parseCell, type Area } from '../../../../src/values/address.js';
import { addressOf, addressed } from '../../ranges.js';
import { selectedArea } from '../menus/range-items.js';
import type { PanelContext } from '../panel-context.js';

type Kind = 'blank' | 'number' | 'sum' | 'other';

function kindAt(sheet: Sheet, row: number, index: number): Kind {
  const column = sheet.columns.at(index);
  if (!column || row >= sheet.order.count) return 'blank';
  const slot = sheet.order.slotAt(row);
  if (!isFilled(column, slot)) return 'blank';
  const isHeader = tablesOf(sheet).some(({ id, def }) => def.hasHeader && def.above === slot && id in column.fields);
  const format = numberFormatAt(column, slot) ?? '';
  const isDay = isDateFormat(format) && /[dy]/i.test(format);
  if (isHeader || isDay || typeof column.values.get(slot) !== 'number') return 'other';
  // A record's sum across its row is a number like any other to the column.
  return /^=SUM\(R(?!\[0\])/i.test(column.formulas.get(slot)?.template ?? '') ? 'sum' : 'number';
}

/** Where the run of numbers nearest before a position starts. Only blank cells may lie between. */
function runBefore(end: number, kindOf: (at: number) => Kind): number | undefined {
  let start = end;
  while (start > 0 && kindOf(start - 1) === 'blank') start--;
  const last = start;
  while (start > 0 && kindOf(start - 1) === 'number') start--;
  return start < last ? start : undefined;
}

/** What a sum in a cell is most likely of: the subtotals or the numbers above it, or else the numbers before it. */
function likelyTerms(sheet: Sheet, row: number, column: number): string {
  const above = (at: number): Kind => kindAt(sheet, at, column);
  const before = (at: number): Kind => kindAt(sheet, row, at);
  if (row > 0 && above(row - 1) === 'sum') {
    const rows = Array.from({ length: row }, (_, at) => at).filter((at) => above(at) === 'sum');
    return rows.map((at) => cellAddress(at, column)).join(',');
  }
  const [top, left] = [runBefore(row, above), runBefore(column, before)];
  const isBeside = left !== undefined && before(column - 1) === 'number' && (row === 0 || above(row - 1) !== 'number');
  if (top === undefined || isBeside)
    return left === undefined ? '' : areaAddress({ top: row, bottom: row + 1, left, right: column });
  // A blank or a remark among a table's records doesn't end its column.
  const records = recordTableAt(sheet, sheet.columns[column], sheet.order.slotAt(top))?.records;
  const hasSums = (from: number): boolean =>
    Array.from({ length: top - from }, (_, i) => above(from + i)).includes('sum');
  const first = records && !hasSums(records.top) ? records.top : top;
  return areaAddress({ top: first, bottom: row, left: column, right: column + 1 });
}

/** Puts a sum under each selected column that has numbers: in the last row if that is blank, else in the next. */
async function sumColumns({ grid, screen, strings }: PanelContext, area: Area): Promise<void> {
  const sheet = addressed(screen);
  const end = Math.min(area.bottom, sheet.order.count + 1);
  const row = hasFilledCells(sheet, { ...area, top: end - 1 }) ? end : end - 1;
  const columns = sheet.columns.map((_, at) => at).slice(area.left, area.right);
  const steps = columns.flatMap((left) => {
    let top = area.top;
    while (top < row && kindAt(sheet, top, left) !== 'number') top++;
    const text = `=SUM(${areaAddress({ top, bottom: row, left, right: left + 1 })})`;
    const input = { sheet: sheet.name, range: cellAddress(row, left), text };
    return top < row && kindAt(sheet, row, left) === 'blank' ? { tool: 'grid_enter_text', input } : [];
  });
  if (steps.length === 0) return grid.notify(strings.nothingToSum);
  const result = await grid.controller.execute('grid_batch', { steps }, { label: strings.autoSum });
  if (!result.ok) grid.notify(result);
}

/** Excel's AutoSum. In one cell it proposes a formula, for the person to confirm or correct. */
export function autoSum(context: PanelContext): void {
  const { screen, grid, strings } = context;
  const { active, ranges } = screen.selection;
  if (ranges.every(({ top, bottom }) => bottom - top === 1)) {
    const cell = parseCell(addressOf(screen, active));
    const terms = cell ? likelyTerms(addressed(screen), cell.row, cell.column) : '';
    grid.editor.type(`=SUM(${terms})`);
    grid.editor.state?.field.setSelectionRange('=SUM('.length, '=SUM('.length + terms.length);
    return;
  }
  const area = selectedArea(screen)?.area;
  if (area) void sumColumns(context, area);
  else grid.notify(strings.notOneRange);
}
