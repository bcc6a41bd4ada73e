import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { atOnce, pause, type Sliced } from '../../base/slices.js';
import type { Edit } from '../../store/edit.js';
import { setFormulas, setValues } from '../../store/edits.js';
import { describeTable, findColumn, requireColumn } from '../../store/lookup.js';
import { SlotList, SlotSet, indexesWhere, pickSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { cellsOf, pickCells, type Cells } from '../../store/vectors/cells.js';
import { noteDifferences } from '../../store/vectors/differences.js';
import type { CellFormula, SheetColumn } from '../../store/workbook.js';
import { scalarIn } from '../../values/convert.js';
import type { Scalar } from '../../values/scalar.js';
import { DateEntry, formatAsDates } from './cell-rules.js';

/** Enters cells in a column, leaving out those that hold the value already. Gives how many it changed. */
export function* writingValues(
  edit: Edit,
  sheetId: string,
  column: SheetColumn,
  slots: Slots,
  given: Cells,
): Sliced<number> {
  const { formulas, input, values } = column;
  const present = yield* values.gathering(slots);
  const cells = present.codes ? yield* values.coding(given) : given;
  yield* pause(slots.length);
  const differing = new SlotSet();
  noteDifferences(present, cells, differing);
  // A cell that a formula spills into shows a value without holding it.
  if (input !== values) noteDifferences(input.gather(slots), cells, differing);
  if (formulas.size > 0) slots.forEach((slot, i) => formulas.get(slot) && differing.add(i));
  const changed = differing.toSlots();
  const isAll = changed.length === slots.length;
  yield* pause(slots.length);
  setValues(
    edit,
    { sheetId, columnKey: column.key, slots: isAll ? slots : pickSlots(slots, changed) },
    isAll ? cells : pickCells(cells, changed),
  );
  yield* pause(slots.length);
  return changed.length;
}

export const writeValues = atOnce(writingValues);

/** The column that a write names without reading it. Whether it may be written is for the guard to say. */
export function columnToWrite(table: Table, name: string): Column {
  const column = findColumn(table.columns, name);
  return column && column.agentReadable !== false ? column : requireColumn(table, name);
}

/** {@link columnToWrite} for lists that name the same few columns many times. */
export function columnFinder(table: Table): (name: string) => Column {
  const known = new Map<string, Column>();
  return (name) => known.get(name) ?? (known.set(name, columnToWrite(table, name)).get(name) as Column);
}

/** Refuses rows that list more cells than one write may. */
export function checkCellCount(rows: readonly object[]): void {
  const count = rows.reduce((sum: number, row) => sum + Object.keys(row).length, 0);
  checkLimit('cellsInWrite', count, 'Add the rows in several calls.');
}

/** The values of a row by column, from an object or from an array in column order. */
export function entriesOfRow(
  table: Table,
  row: object,
  find: (name: string) => Column,
  seesLabels = false,
): [Column, Scalar][] {
  const isList = Array.isArray(row);
  if (isList && row.length > table.columns.length) {
    fail(
      'invalid_argument',
      `A row has ${row.length} values, but ${describeTable(table).replace(/^./, (first) => first.toLowerCase())} has ${table.columns.length} columns.`,
    );
  }
  return Object.entries(row).flatMap(([key, value]) => {
    if (value === undefined || (key === 'id' && !isList)) return [];
    const column = isList ? table.columns[+key] : find(key);
    return column.id === 'id' ? [] : [[column, scalarIn(column, value, seesLabels)] as [Column, Scalar]];
  });
}

interface ColumnWrites {
  readonly valueSlots: SlotList;
  readonly values: Scalar[];
  readonly formulaSlots: SlotList;
  readonly formulas: CellFormula[];
  /** Slots whose last write was a value, kept only once the column has a formula too. */
  overwritten?: Set<Slot>;
  withFormula?: SlotSet;
  dateSlots?: Set<Slot>;
}

/** Collects writes to single cells of one sheet, and applies them a column at a time. A cell's last write wins. */
export class CellWrites {
  readonly #byColumn = new Map<string, ColumnWrites>();

  setValue(columnKey: string, slot: Slot, value: Scalar | DateEntry): void {
    const writes = this.#of(columnKey);
    writes.valueSlots.push(slot);
    if (value instanceof DateEntry) (writes.dateSlots ??= new Set()).add(slot);
    else writes.dateSlots?.delete(slot);
    writes.values.push(value instanceof DateEntry ? value.serial : value);
    if (writes.withFormula?.has(slot)) (writes.overwritten ??= new Set()).add(slot);
  }

  setFormula(columnKey: string, slot: Slot, formula: CellFormula): void {
    const writes = this.#of(columnKey);
    writes.formulaSlots.push(slot);
    writes.formulas.push(formula);
    (writes.withFormula ??= new SlotSet()).add(slot);
    writes.overwritten?.delete(slot);
  }

  applyTo(edit: Edit, sheetId: string): void {
    for (const [columnKey, { valueSlots, values, formulaSlots, formulas, overwritten, dateSlots }] of this.#byColumn) {
      setValues(edit, { sheetId, columnKey, slots: valueSlots.finish() }, cellsOf(values));
      if (dateSlots) formatAsDates(edit, { sheetId, columnKey, slots: Uint32Array.from(dateSlots) });
      const slots = formulaSlots.finish();
      if (slots.length === 0) continue;
      const kept = overwritten && indexesWhere(slots, (slot) => !overwritten.has(slot));
      if (kept)
        setFormulas(
          edit,
          { sheetId, columnKey, slots: pickSlots(slots, kept) },
          Array.from(kept, (i) => formulas[i]),
        );
      else setFormulas(edit, { sheetId, columnKey, slots }, formulas);
    }
  }

  #of(columnKey: string): ColumnWrites {
    let writes = this.#byColumn.get(columnKey);
    if (!writes)
      this.#byColumn.set(
        columnKey,
        (writes = { valueSlots: new SlotList(), values: [], formulaSlots: new SlotList(), formulas: [] }),
      );
    return writes;
  }
}
