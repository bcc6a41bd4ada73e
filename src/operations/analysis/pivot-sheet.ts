import { Failure } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { randomId } from '../../base/random-id.js';
import { isSameList } from '../../base/same.js';
import type { Sliced } from '../../base/slices.js';
import { computePivot, type PivotTable } from '../../query/group/pivot.js';
import type { Heading } from '../../query/pivot/headings.js';
import { usualFormat } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import { columnById, tableById } from '../../store/lookup.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { filterSlots, joinSlots, largestSlot, slotRange, type Slot, type Slots } from '../../store/rows/slots.js';
import { isDefined, mainTableOf } from '../../store/tables/range-table.js';
import { ID_COLUMN, boundsAt, type Table } from '../../store/tables/table.js';
import { cellsOf } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { createSheetColumn, type Field, type Sheet, type SheetColumn, type Workbook } from '../../store/workbook.js';
import { unusedName } from '../../values/names.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { pivotOf, type PivotObject } from './pivot-object.js';

/** For each computed pivot, known by its rows, the immutable inputs that it was computed from. */
const computedFrom = new WeakMap<RowOrder, readonly unknown[]>();

function inputsOf(pivot: PivotObject, source: Table | undefined): unknown[] {
  const columns = pivot.columnIds.map((id) => source && columnById(source, id));
  return [
    pivot,
    source?.order,
    ...columns.flatMap((column) => [
      column?.values,
      column?.type,
      column?.header,
      column && usualFormat(source as Table, column),
    ]),
  ];
}

/** The fields whose number format is the pivot's own. Formatting a column makes another field of it. */
const formattedByPivot = new WeakSet<Field>();

function fieldFor({ name, header, type, format }: Heading, fields: readonly Field[]): Field {
  const id = name === ID_COLUMN ? `${name}_` : name;
  const kept = fields.find((field) => field.id === id);
  const isOwn = !kept || kept.format === format || formattedByPivot.has(kept);
  const field = { ...kept, id, header, type, format: isOwn ? format : kept.format };
  if (isOwn) formattedByPivot.add(field);
  return field;
}

/** The slot of the Total row. While there is none, it is the last slot that no row has. */
function totalsSlotOf({ def, sheet: { order, rowIds } }: Table): Slot | undefined {
  return def.below ?? slotRange(1, Math.max(1, rowIds.size)).findLast((slot) => !order.has(slot));
}

/** The slots of a header and so many rows. The Total row keeps its slot, and so its look, however many come before it. */
function slotsFor(totals: Slot | undefined, height: number, hasTotals: boolean): Slots {
  if (totals === undefined) return slotRange(0, height + 1);
  const others = filterSlots(slotRange(0, height + 2), (slot) => slot !== totals);
  return hasTotals ? joinSlots(others.subarray(0, height), Uint32Array.of(totals)) : others.subarray(0, height + 1);
}

/** `sheet` with a result as its one table. Columns that it had already keep the looks that they were given. */
export function showTable(sheet: Sheet, pivot: PivotObject, source: Table | undefined, result: PivotTable): Sheet {
  const old = mainTableOf(sheet);
  const id = isDefined(old) ? old.id : `table-${randomId()}`;
  const { hasTotals } = result;
  const totals = totalsSlotOf(old);
  const slots = slotsFor(totals, result.columns[0]?.cells.length ?? 0, hasTotals);
  const keys = new Set(sheet.columns.map(({ key }) => key));
  const oldFields = sheet.columns.flatMap(({ fields }) => fields[id] ?? []);
  const columns = result.columns.map((resultColumn): SheetColumn => {
    const field = fieldFor(resultColumn, oldFields);
    const cells = Vector.from(cellsOf([field.header])).with(slots.subarray(1), resultColumn.cells);
    const kept = sheet.columns.find(({ fields }) => fields[id]?.id === field.id);
    if (!kept)
      return {
        ...createSheetColumn(
          unusedName(field.id, (key) => keys.has(key)),
          cells,
        ),
        fields: { [id]: field },
      };
    const values = kept.values.changedSlots(cells).length === 0 ? kept.values : cells;
    return { ...kept, fields: { [id]: field }, input: values, values };
  });
  const hasSameRows =
    isSameList(slots, sheet.order.slots) &&
    pivot.spec.rows.every((_, i) => columns[i]?.values === sheet.columns[i]?.values);
  const order = RowOrder.of(slots);
  computedFrom.set(order, inputsOf(pivot, source));
  const bounds = boundsAt(order, 1, order.count - Number(hasTotals));
  return {
    ...sheet,
    columns,
    order,
    rowIds: hasSameRows ? sheet.rowIds : new RowIds(Math.max(largestSlot(slots), totals ?? 0) + 1, undefined, 1),
    tables: [{ id, origin: 'declared', hasHeader: true, hasTotals, ...bounds }],
  };
}

export function errorTable(error: CellError): PivotTable {
  return {
    columns: [{ name: 'pivot', header: 'pivot', type: 'any', cells: cellsOf([error]) }],
    hasTotals: false,
    notes: [],
  };
}

/** A pivot that can't be computed shows why, so that no change to its source is ever refused on its account. */
function* resultOf(workbook: Workbook, pivot: PivotObject, source: Table | undefined): Sliced<PivotTable> {
  if (!source || pivot.columnIds.some((id) => !columnById(source, id))) {
    return errorTable(CellError.of(ERRORS.ref.code, 'A table or a column that the pivot reads has been deleted.'));
  }
  try {
    return yield* computePivot({ workbook, table: source }, pivot.spec, 'lenient');
  } catch (thrown) {
    if (!(thrown instanceof Failure) || thrown instanceof StillLoading) throw thrown;
    const reason = thrown.code === 'limit_exceeded' ? thrown.message : "The pivot no longer fits its source's values.";
    return errorTable(CellError.of(ERRORS.value.code, reason));
  }
}

function showsTheSame(before: Table, after: Table): boolean {
  return (
    after.rowIds === before.rowIds &&
    after.order.count === before.order.count &&
    isSameList(
      before.columns,
      after.columns,
      (a, b) => a.values === b.values && a.type === b.type && a.format === b.format,
    )
  );
}

/** Computes each pivot whose source has changed, and says whether there was one. `isCircular` gives up on them instead. */
export function* recomputePivots(edit: Edit, isCircular: boolean): Sliced<boolean> {
  let isChanged = false;
  for (const sheet of edit.workbook.sheets) {
    const pivot = pivotOf(sheet);
    if (!pivot) continue;
    const source = tableById(edit.workbook, pivot.tableId);
    // A database answers later, and the sheet is brought up to date then.
    if (source?.sheet.remote) continue;
    const known = computedFrom.get(sheet.order);
    if (known && inputsOf(pivot, source).every((input, i) => input === known[i])) continue;
    const table = isCircular ? errorTable(ERRORS.cycle) : yield* resultOf(edit.workbook, pivot, source);
    const refreshed = showTable(sheet, pivot, source, table);
    const isSame = showsTheSame(mainTableOf(sheet), mainTableOf(refreshed));
    if (isSame) computedFrom.set(sheet.order, inputsOf(pivot, source));
    else edit.setComputedSheet(refreshed);
    isChanged ||= !isSame;
  }
  return isChanged;
}
