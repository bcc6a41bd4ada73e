// Changes as hosts, events and reports are told of them.

import { formulaText } from '../../formula/syntax/template.js';
import type { CellChange, Change, RowChange } from '../../operations/change-types.js';
import { asLabelled, readRow } from '../../operations/rows/read-rows.js';
import { isFormatting } from '../../store/cell-style.js';
import { readableColumns } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import { CHUNK_SIZE, type Slot, type Slots } from '../../store/rows/slots.js';
import { addressOfCell, recordTableAt, sheetIndexOfColumn, type Column, type Table } from '../../store/tables/table.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import { areaAddress, columnLetters } from '../../values/address.js';
import { valueIn, type Coding } from '../../values/convert.js';
import type { Value } from '../../values/scalar.js';
import type { LooseChanges } from './loose-changes.js';
import type { SheetChanges } from './sheet-changes.js';
import type { TableChanges } from './table-changes.js';

/** Names a table only where the sheet's name doesn't do. */
function placeOf({ sheet, name }: Table): { sheet: string; table?: string } {
  return sheet.tables.length > 1 ? { sheet: sheet.name, table: name } : { sheet: sheet.name };
}

/** How a cell is named: a record's by its ids, and any other by its address too. */
export function nameCell(
  sheet: Sheet,
  column: SheetColumn,
  slot: Slot,
): Pick<CellChange, 'rowId' | 'columnId' | 'cell'> {
  const table = recordTableAt(sheet, column, slot);
  if (table) return { rowId: table.rowIds.idOf(slot), columnId: column.fields[table.id].id };
  const columnId = columnLetters(sheetIndexOfColumn(sheet, column));
  return { rowId: sheet.rowIds.idOf(slot), columnId, cell: addressOfCell(sheet, column, slot) };
}

type Typed = SheetColumn & Partial<Coding>;

function contentChange(
  sheet: Sheet,
  slot: Slot,
  before: Typed | undefined,
  after: Typed,
): Pick<CellChange, 'before' | 'after' | 'formula'> {
  const valueAt = (column?: Typed): Value =>
    column
      ? valueIn({ type: column.type ?? 'any', zone: column.zone, labels: column.labels }, column.values.get(slot))
      : null;
  const [values, formula] = [{ before: valueAt(before), after: valueAt(after) }, after.formulas.get(slot)];
  if (formula === before?.formulas.get(slot)) return values;
  return {
    ...values,
    formula: formula ? formulaText(formula, sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, after)) : null,
  };
}

/** Record by record, the changed cells; then what added columns were filled with. */
export function* cellsOfTable(
  { after, changedRows, cells, columnsBefore, addedColumns }: TableChanges,
  hasLabels: boolean,
): Generator<CellChange> {
  if (!after) return;
  const [place, columns] = [placeOf(after), readableColumns(after)];
  const told = (column: Column): Column => (hasLabels ? asLabelled(column) : column);
  const change = (slot: Slot, old: Column | undefined, column: Column): CellChange => ({
    type: 'cell.changed',
    ...place,
    rowId: after.rowIds.idOf(slot),
    columnId: column.id,
    ...contentChange(after.sheet, slot, old && told(old), told(column)),
  });
  const changed = columns.filter(({ id }) => cells.has(id));
  for (const slot of changedRows) {
    for (const column of changed)
      if (cells.get(column.id)?.has(slot)) yield change(slot, columnsBefore.get(column.id), column);
  }
  // A column that holds only its header is small, and has no record to list.
  const added = columns.filter(
    ({ id, values }) =>
      addedColumns.has(id) && (values.capacity > CHUNK_SIZE || after.order.present(values.filledSlots()).length > 0),
  );
  for (const slot of added.length > 0 ? after.order.slots : []) {
    for (const column of added) if (column.values.get(slot) !== null) yield change(slot, undefined, column);
  }
}

export function* looseCells({
  sheet: { after, columnsBefore },
  changedRows,
  cells,
}: LooseChanges): Generator<CellChange> {
  const columns = after.columns.filter(({ key }) => cells.has(key));
  for (const slot of changedRows) {
    for (const column of columns.filter(({ key }) => cells.get(key)?.has(slot))) {
      const content = contentChange(after, slot, columnsBefore.get(column.key), column);
      yield { type: 'cell.changed', sheet: after.name, ...nameCell(after, column, slot), ...content };
    }
  }
}

export function* rowsOfTable(
  { before, after, removedRows, addedRows }: TableChanges,
  hasLabels: boolean,
): Generator<RowChange> {
  for (const [type, table, slots] of [
    ['row.deleted', before, removedRows],
    ['row.added', after, addedRows],
  ] as const) {
    if (!table) continue;
    const columns = hasLabels ? readableColumns(table).map(asLabelled) : readableColumns(table);
    for (const slot of slots) {
      const { id, ...values } = readRow(table, columns, slot);
      yield { type, ...placeOf(table), rowId: id, values };
    }
  }
}

export function* structureOfTable(changes: TableChanges): Generator<Change> {
  const table = (changes.after ?? changes.before) as Table;
  const place = placeOf(table);
  if (changes.isRedefined) yield { type: 'object.changed', kind: 'table', id: table.name };
  for (const columnId of changes.removedColumns) yield { type: 'column.deleted', ...place, columnId };
  for (const columnId of changes.addedColumns) yield { type: 'column.added', ...place, columnId };
  for (const [columnId, properties] of changes.updatedColumns) {
    yield { type: isFormatting(properties) ? 'format.changed' : 'column.updated', ...place, columnId };
  }
  for (const columnId of changes.movedColumns) yield { type: 'column.moved', ...place, columnId };
  for (const columnId of changes.styledCells.keys()) yield { type: 'format.changed', ...place, columnId };
  if (changes.movedRows > 0) yield { type: 'row.moved', ...place, rowCount: changes.movedRows };
}

export const lettersOf = (sheet: Sheet, key: string): string => columnLetters(sheetIndexOfColumn(sheet, { key }));

/** Each run of neighbouring rows as a range such as `3:4`, or within a band as `B3:D4`. */
function* rangesOfRows(changes: SheetChanges, sheet: Sheet, slots: Slots): Generator<string> {
  const rows = sheet.order.rowsOf(slots);
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (rows[end] === rows[end - 1] + 1) end++;
    const indexes = changes
      .bandOf(sheet.order.slotAt(rows[start]))
      ?.columnKeys.map((key) => sheetIndexOfColumn(changes.after, { key }));
    const [left, right] = indexes ? [Math.min(...indexes), Math.max(...indexes) + 1] : [0, Infinity];
    yield areaAddress({ top: rows[start], bottom: rows[end - 1] + 1, left, right });
  }
}

export function* looseStructure(loose: LooseChanges): Generator<Change> {
  const { before, after, patches } = loose.sheet;
  const sheet = after.name;
  if (sheet !== before.name) yield { type: 'sheet.renamed', sheet };
  for (const [type, version, rows, columns] of [
    ['range.deleted', before, loose.removedRows, loose.removedColumns],
    ['range.inserted', after, loose.addedRows, loose.addedColumns],
  ] as const) {
    for (const range of rangesOfRows(loose.sheet, version, rows)) yield { type, sheet, range };
    for (const key of columns) yield { type, sheet, range: `${lettersOf(version, key)}:${lettersOf(version, key)}` };
  }
  for (const key of new Set([...loose.formattedColumns, ...loose.styledCells.keys()])) {
    yield { type: 'format.changed', sheet, columnId: lettersOf(after, key) };
  }
  for (const key of loose.hasMovedColumns ? loose.sheet.movedColumns : [])
    yield { type: 'column.moved', sheet, columnId: lettersOf(after, key) };
  if (loose.movedRows > 0) yield { type: 'row.moved', sheet, rowCount: loose.movedRows };
  const isUpdated = ({ kind }: Patch): boolean =>
    kind === 'moveSheet' || kind === 'sheetSettings' || kind === 'rowFormats';
  if (patches.some(isUpdated)) yield { type: 'sheet.updated', sheet };
}
