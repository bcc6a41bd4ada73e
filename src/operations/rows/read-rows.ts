import { formulaText } from '../../formula/cell-formula.js';
import { writeArea } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import type { RowId } from '../../store/rows/row-ids.js';
import type { Slot, Slots } from '../../store/rows/slots.js';
import { recordTableAt, sheetIndexOfColumn, type Column, type Table } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { toValue } from '../../values/convert.js';
import { ERRORS, type Scalar, type Value } from '../../values/scalar.js';

/** A row at the API: its values by column id, beside its `id`. */
export type Row = { id: RowId } & Record<string, Value>;

/** Engines keep wider objects as hash tables, which are quicker to fill than to copy. */
const MOST_FIELDS_COPIED = 64;

/** {@link readRow} for many rows. */
export function readRows(table: Table, columns: readonly Column[], slots: Slots): Row[] {
  if (columns.length > MOST_FIELDS_COPIED) return Array.from(slots, (slot) => readRow(table, columns, slot));
  const fields = columns.filter(({ id }) => id !== 'id');
  // Copies of one object get their fields at once, where adding them one by one would reshape each many times.
  const blank: Row = { id: '', ...Object.fromEntries(fields.map(({ id }) => [id, null])) };
  const readers = fields.map(valueReader);
  return Array.from(slots, (slot) => {
    const row = { ...blank };
    row.id = table.rowIds.idOf(slot);
    for (let i = 0; i < fields.length; i++) row[fields[i].id] = readers[i](slot);
    return row;
  });
}

export function readRow(table: Table, columns: readonly Column[], slot: Slot): Row {
  const row: Row = { id: table.rowIds.idOf(slot) };
  for (const { id, values, type, zone } of columns) if (id !== 'id') row[id] = toValue(values.get(slot), type, zone);
  return row;
}

function valueReader({ values, type, zone }: Column): (slot: Slot) => Value {
  if (type !== 'date') return (slot) => toValue(values.get(slot), type, zone);
  const days = new Map<Scalar, Value>();
  return (slot) => {
    const value = values.get(slot);
    if (!Number.isInteger(value)) return toValue(value, type);
    return days.get(value) ?? (days.set(value, toValue(value, type)).get(value) as Value);
  };
}

/** The formula that gives a cell its value, its own or its column's. That of a private cell is private too. */
export function cellFormulaText(sheet: Sheet, column: Column, slot: Slot): string | undefined {
  if (column.values.get(slot) === ERRORS.denied) return undefined;
  const own = column.formulas.get(slot);
  if (column.formula === undefined && !own) return undefined;
  const [row, index] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, column)];
  if (column.formula === undefined) return own && formulaText(own, row, index);
  const first = { row: recordTableAt(sheet, column, slot)?.records.top ?? row, column: index };
  return rewriteTokens(tokenize(column.formula, first), (token) =>
    token.kind === 'area' && !sheet.remote ? writeArea(token.reference, { row, column: index }) : undefined,
  );
}
