import type { Slot, Slots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import type { Row } from '../../store/workbook.js';
import { toValue, valueIn } from '../../values/convert.js';
import type { Scalar, Value } from '../../values/scalar.js';

export type { Row };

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
  for (const column of columns) if (column.id !== 'id') row[column.id] = valueIn(column, column.values.get(slot));
  return row;
}

/** A column that gives its labels where the host gets values. */
export const asLabelled = (column: Column): Column => (column.labels ? { ...column, labels: undefined } : column);

function valueReader(column: Column): (slot: Slot) => Value {
  const { values, type, zone, labels } = column;
  if (labels) return (slot) => valueIn(column, values.get(slot));
  if (type !== 'date') return (slot) => toValue(values.get(slot), type, zone);
  const days = new Map<Scalar, Value>();
  return (slot) => {
    const value = values.get(slot);
    if (!Number.isInteger(value)) return toValue(value, type);
    return days.get(value) ?? (days.set(value, toValue(value, type)).get(value) as Value);
  };
}
