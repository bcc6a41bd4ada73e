// Changing styles field by field, on whichever of a column, a row and a cell makes it cheapest.

import { checkLimit } from '../../base/limits.js';
import { isSameData } from '../../base/same.js';
import { columnFormatting, isStyleSet, resolveStyle } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import type { RowFormat } from '../../store/looks/settings.js';
import { NEUTRAL_STYLE, type CellStyle, type Line } from '../../store/looks/style.js';
import { SlotSet, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { isDefined } from '../../store/tables/range-table.js';
import { isTaken } from '../../store/tables/records.js';
import { sheetIndexOfColumn, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { SheetBlock } from './blocks.js';
import { writeStyles, type ColumnTarget } from './entries.js';
import { grownTarget, sizeOf, type Size } from './targets.js';

/** What a call does to styles. */
export interface StyleChange {
  readonly fields: CellStyle;
  /** All other fields are removed. */
  readonly isCleared: boolean;
}

type Restyle = (style: CellStyle | undefined) => CellStyle | undefined;

/** The fields that cancel those of an inherited style. None is `undefined`, which would be lost when stored as JSON. */
function cancelling(style: CellStyle): CellStyle {
  return Object.fromEntries(Object.entries(NEUTRAL_STYLE).filter(([field]) => field in style));
}

const FONT_FIELDS = ['font', 'fontSize', 'bold', 'italic', 'underline', 'strikethrough', 'color'];
/** The fields that decide how tall a cell needs its row to be. */
const HEIGHT_FIELDS = ['font', 'fontSize', 'wrap', 'rotation'];

/** A style with a change. Borders change side by side, and rich text takes a font's fields in each of its runs. */
function changed(style: CellStyle | undefined, { fields, isCleared }: StyleChange, base: CellStyle): CellStyle {
  const kept = isCleared ? { ...cancelling(base), richValue: style?.richValue } : { ...style };
  const sides = Object.entries<Line | undefined>({ ...(kept.border ?? base.border), ...fields.border });
  const font = Object.fromEntries(Object.entries(fields).filter(([field]) => FONT_FIELDS.includes(field)));
  const runs = Object.keys(font).length > 0 ? kept.runs : undefined;
  return {
    ...kept,
    // A fill is solid, and would else lie under a gradient.
    ...('background' in fields && { pattern: NEUTRAL_STYLE.pattern }),
    ...fields,
    ...(fields.border && { border: Object.fromEntries(sides.filter(([, line]) => line)) }),
    ...(runs && { runs: runs.map((run) => (run.font ? { length: run.length, font: { ...run.font, ...font } } : run)) }),
  };
}

/** Changes styles that lie over `base`. Equal styles get one object, and a field that says no more than `base` is dropped. */
function restyler(change: StyleChange, base: CellStyle = {}): Restyle {
  const known = new Map<CellStyle | undefined, CellStyle | undefined>();
  return (style) => {
    if (known.has(style)) return known.get(style);
    const kept = Object.entries(changed(style, change, base)).filter(([field, value]) => {
      const inherited = base[field as keyof CellStyle];
      // A host's table has its text in the middle of the row, so there "bottom" says something.
      const isSet = isStyleSet(field, value) || (field === 'verticalAlign' && !change.isCleared);
      return !isSameData(value, inherited) && (isSet || isStyleSet(field, inherited));
    });
    const result = kept.length > 0 ? Object.fromEntries(kept) : undefined;
    known.set(style, isSameData(result, style) ? style : result);
    return known.get(style);
  };
}

/** Stands for an inherited number format that equals no other. */
const ROWS_FORMAT = '\0';

/** Gives cells whatever style of their own they need to show the change, over what their rows and columns now give them. */
function restyleCells(edit: Edit, target: ColumnTarget, change: StyleChange): void {
  const { rowFormats } = edit.sheet(target.sheet.id);
  const restylers = new Map<Column, Map<CellStyle | undefined, Restyle>>();
  writeStyles(edit, target, (i, { column }) => {
    const [slot, byRow] = [target.slots[i], restylers.get(column) ?? new Map<CellStyle | undefined, Restyle>()];
    const row = rowFormats.get(slot);
    let restyle = byRow.get(row?.style);
    if (!restyle) {
      // Kernels that run down a column look at no row, so a cell repeats its row's number format.
      const numberFormat = row?.style?.numberFormat ? ROWS_FORMAT : column.format;
      restyle = restyler(change, { ...resolveStyle(column, undefined, row), numberFormat });
      restylers.set(column, byRow.set(row?.style, restyle));
    }
    return restyle(column.styles.get(slot));
  });
}

const setsNumberFormat = ({ fields, isCleared }: StyleChange): boolean => isCleared || 'numberFormat' in fields;

/** The cells of a column that may override it: those with a style of their own, and those in a row with one. */
function overridingSlots({ order, rowFormats }: Sheet, { styles }: SheetColumn): Slots {
  const inStyledRows = filterSlots(rowFormats.slots(), (slot) => rowFormats.get(slot)?.style !== undefined);
  return order.present(SlotSet.of(styles.slots(), inStyledRows).toSlots());
}

function formatField(edit: Edit, { sheet, id: tableId }: Table, column: SheetColumn, given: string | undefined): void {
  const format = given || undefined;
  if (format !== column.fields[tableId].format)
    edit.apply({ kind: 'updateField', sheetId: sheet.id, tableId, columnKey: column.key, changes: { format } });
}

function formatSheetColumn(edit: Edit, sheet: Sheet, column: SheetColumn, change: StyleChange): void {
  const { format, style } = columnFormatting(restyler(change)(resolveStyle(column)));
  const changes = { ...(format !== column.format && { format }), ...(!isSameData(style, column.style) && { style }) };
  if (Object.keys(changes).length > 0)
    edit.apply({ kind: 'formatColumn', sheetId: sheet.id, columnKey: column.key, changes });
}

function formatColumn(edit: Edit, sheet: Sheet, column: SheetColumn, change: StyleChange): void {
  formatSheetColumn(edit, sheet, column, change);
  for (const table of setsNumberFormat(change) ? tablesOf(sheet) : []) {
    if (table.id in column.fields && column.fields[table.id].format)
      formatField(edit, table, column, change.fields.numberFormat);
  }
  restyleCells(edit, { sheet, column, slots: overridingSlots(sheet, column) }, change);
}

function formatRows(edit: Edit, { id: sheetId, rowFormats }: Sheet, slots: Slots, change: StyleChange): void {
  const [restyle, known] = [restyler(change), new Map<RowFormat | undefined, RowFormat | undefined>()];
  const restyled = (slot: Slot): RowFormat | undefined => {
    const old = rowFormats.get(slot);
    if (known.has(old)) return known.get(old);
    const { style: oldStyle, ...rest } = old ?? {};
    const style = restyle(oldStyle);
    const format = style ? { ...rest, style } : Object.keys(rest).length > 0 ? rest : undefined;
    return known.set(old, style === oldStyle ? old : format).get(old);
  };
  const touched = filterSlots(slots, (slot) => restyled(slot) !== rowFormats.get(slot));
  edit.apply({ kind: 'rowFormats', sheetId, slots: touched, formats: Array.from(touched, restyled) });
}

/** Forgets the heights that a file fitted to some rows, so that both the screen and Excel fit them anew. */
function refit(edit: Edit, sheetId: string, slots: Slots, { fields, isCleared }: StyleChange): void {
  const { rowFormats } = edit.sheet(sheetId);
  if (rowFormats.size === 0 || !(isCleared || HEIGHT_FIELDS.some((field) => field in fields))) return;
  const fitted = filterSlots(slots, (slot) => rowFormats.get(slot)?.fittedHeight !== undefined);
  const formats = rowFormats.gather(fitted).map(({ fittedHeight: _, ...rest } = {}) => rest);
  edit.apply({ kind: 'rowFormats', sheetId, slots: fitted, formats });
}

export function checkCellCount({ height, width }: Size): void {
  checkLimit('cellsInFormatChange', height * width, 'Format whole columns, such as "B:D", which costs nothing.');
}

export function formatBlock(edit: Edit, block: SheetBlock, change: StyleChange): void {
  const { isWholeColumns, isWholeRows } = block;
  const isByRow = !isWholeColumns && isWholeRows;
  const isTouched = (column: SheetColumn): boolean =>
    !isByRow || setsNumberFormat(change) || column.styles.size > 0 || column.style !== undefined;
  const { height, width } = sizeOf(block);
  if (!isWholeColumns) checkCellCount({ height, width: isByRow ? block.columns.filter(isTouched).length : width });
  const { sheet, slots, columns } = grownTarget(edit, block);
  if (isByRow) formatRows(edit, sheet, slots, change);
  refit(edit, sheet.id, slots, change);
  for (const column of columns.filter(isTouched)) {
    if (isWholeColumns) formatColumn(edit, sheet, column, change);
    else restyleCells(edit, { sheet, column, slots }, change);
  }
}

/** Formats the records of a table's column: through the sheet's column where nothing else is in it, so that new ones follow. */
export function formatRecords(edit: Edit, table: Table, { key }: Column, change: StyleChange): void {
  const { sheet, area } = table;
  const left = sheetIndexOfColumn(sheet, { key });
  const column = sheet.columns[left];
  refit(edit, sheet.id, table.order.slots, change);
  const isShared = [
    { top: 0, bottom: area.top },
    { top: area.bottom, bottom: Infinity },
  ].some((rows) => isTaken(table, { ...rows, left, right: left + 1 }, 'content'));
  // A number format stays with the table's column, wherever that moves.
  const isOnField = isDefined(table) && setsNumberFormat(change) && !column.format && !table.def.hasTotals;
  const { numberFormat, ...look } = change.fields;
  if (isOnField) formatField(edit, table, column, numberFormat);
  if (!isShared && !isOnField) return formatColumn(edit, sheet, column, change);
  if (!isShared) formatSheetColumn(edit, sheet, column, { ...change, fields: look });
  const isInherited = !isShared || (isOnField && !change.isCleared && Object.keys(look).length === 0);
  const slots = isInherited ? table.order.present(overridingSlots(sheet, column)) : table.order.slots;
  restyleCells(edit, { sheet, column, slots }, change);
}
