import { styleAt } from '../../store/cell-style.js';
import { blankColumns, growTo, insertColumns, insertRows } from '../../store/edits.js';
import { isInBand } from '../../store/patches/apply-shifts.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import { shiftCellsSideways } from '../../store/tables/fields.js';
import { showRowIds } from '../../store/tables/records.js';
import { recordTableAt, tablesOf } from '../../store/tables/table.js';
import type { CellStyle, RowFormat, Sheet, SheetColumn } from '../../store/workbook.js';
import type { WriteContext } from '../define.js';
import { continueColumns } from '../rows/continue-columns.js';
import { insertedStyle } from './inserted-style.js';
import { bandOf, checkTearsNothing, directionOf, shiftedCellsOf, type ShiftedCells } from './shifted-cells.js';

/** The row that rows inserted at `at` take after: the one above, unless that is a table's header. */
function modelRow(sheet: Sheet, at: number, { area: { left, right } }: ShiftedCells): number {
  const startsRecords = tablesOf(sheet).some(
    ({ def, records }) => def.hasHeader && records.top === at && records.left < right && records.right > left,
  );
  return startsRecords ? at : at - 1;
}

/** An agent writes nothing to a locked column, not even a format. */
function isLocked(sheet: Sheet, column: SheetColumn, slot: number): boolean {
  const table = recordTableAt(sheet, column, slot);
  const field = table && column.fields[table.id];
  return field?.agentWritable === false || field?.agentReadable === false || field?.isForbidden === true;
}

function formatRows(
  { edit, byAgent }: WriteContext,
  sheet: Sheet,
  { area, rows: [at] }: ShiftedCells,
  row: number,
  slots: Slots,
): void {
  if (row < 0) return;
  const [sheetId, model, now] = [sheet.id, sheet.order.slotAt(row), edit.sheet(sheet.id)];
  const next = sheet.order.slotAt(at);
  for (const column of sheet.columns.slice(area.left, area.right)) {
    const style = insertedStyle(column.styles.get(model), styleAt(column, next, sheet.rowFormats.get(next)).border);
    if (!style || (byAgent && isLocked(now, column, slots[0]))) continue;
    edit.apply({
      kind: 'styles',
      sheetId,
      columnKey: column.key,
      slots,
      styles: new Array<CellStyle>(slots.length).fill(style),
    });
  }
  const { style: above, height, outlineLevel } = sheet.rowFormats.get(model) ?? {};
  const style = insertedStyle(above, sheet.rowFormats.get(next)?.style?.border);
  if (area.right !== Infinity || (style ?? height ?? outlineLevel) === undefined) return;
  const formats = new Array<RowFormat>(slots.length).fill({ style, height, outlineLevel });
  edit.apply({ kind: 'rowFormats', sheetId, slots, formats });
}

function shiftDown(context: WriteContext, cells: ShiftedCells): void {
  const { edit } = context;
  const [{ area, rows }, sheetId] = [cells, cells.sheet.id];
  const [at] = rows;
  // Rows at the very end would count as appended, and push no reference on.
  growTo(edit, sheetId, at + 1, area.right === Infinity ? 0 : area.right);
  const sheet = edit.sheet(sheetId);
  const band = bandOf(sheet, area);
  const slots = insertRows(edit, sheetId, at, rows.length, band);
  for (const table of tablesOf(edit.sheet(sheetId))) {
    if (!table.order.has(slots[0]) || (band && !isInBand(table, band))) continue;
    showRowIds(edit, table, slots);
    continueColumns(context, table, slots);
  }
  formatRows(context, sheet, cells, modelRow(sheet, at, cells), slots);
}

/** The styles that some cells of a column pass on to those that are inserted before `next`. */
function stylesBetween(
  { rowFormats }: Sheet,
  model: SheetColumn,
  next: SheetColumn,
  slots: Slots,
): (CellStyle | undefined)[] {
  return Array.from(slots, (slot) =>
    insertedStyle(model.styles.get(slot), styleAt(next, slot, rowFormats.get(slot)).border),
  );
}

function insertWholeColumns({ edit }: WriteContext, { sheet: { id: sheetId }, columns }: ShiftedCells): void {
  const [at] = columns;
  growTo(edit, sheetId, 0, at + 1);
  const sheet = edit.sheet(sheetId);
  const blanks = blankColumns(sheet, columns.length);
  const [model, next] = [at > 0 ? sheet.columns[at - 1] : blanks[0], sheet.columns[at]];
  const { width, format, outlineLevel } = model;
  const [style, styled] = [insertedStyle(model.style, next.style?.border), model.styles.slots()];
  const styles = model.styles.with(styled, stylesBetween(sheet, model, next, styled));
  insertColumns(
    edit,
    sheetId,
    at,
    blanks.map((blank) => ({ ...blank, width, format, style, outlineLevel, styles })),
  );
}

function shiftRight({ edit }: WriteContext, { sheet: { id: sheetId }, area, columns }: ShiftedCells): void {
  const [left, right] = [columns[0], columns[0] + columns.length];
  growTo(edit, sheetId, area.bottom, 0);
  shiftCellsSideways(edit, sheetId, { ...area, left, right }, 'right');
  if (left === 0) return;
  const sheet = edit.sheet(sheetId);
  const model = sheet.columns[left - 1];
  const slots = filterSlots(
    sheet.order.slotsBetween(area.top, area.bottom),
    (slot) => model.styles.get(slot) !== undefined,
  );
  const styles = stylesBetween(sheet, model, sheet.columns.at(right) ?? model, slots);
  for (const { key } of sheet.columns.slice(left, right))
    edit.apply({ kind: 'styles', sheetId, columnKey: key, slots, styles });
}

export function runInsertCells({ range, shift }: { range?: string; shift?: string }, context: WriteContext): undefined {
  const all = shiftedCellsOf(context, range);
  const direction = directionOf(all, shift, ['down', 'right']);
  for (const cells of all) checkTearsNothing(context, cells, direction, false);
  const startOf = ({ rows, columns }: ShiftedCells): number | undefined =>
    (direction === 'vertical' ? rows : columns).at(0);
  // The last range goes first, so that the others are still where they were.
  for (const cells of all.toSorted((a, b) => (startOf(b) ?? 0) - (startOf(a) ?? 0))) {
    if (startOf(cells) === undefined) continue;
    if (direction === 'vertical') shiftDown(context, cells);
    else if (cells.area.bottom === Infinity) insertWholeColumns(context, cells);
    else shiftRight(context, cells);
  }
  return undefined;
}
