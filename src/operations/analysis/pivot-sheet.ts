import { Failure } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { computePivot, type PivotTable } from '../../query/group/pivot.js';
import type { Edit } from '../../store/edit.js';
import { columnById, sheetById } from '../../store/lookup.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellsOf } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import { createColumn, type Sheet, type Workbook } from '../../store/workbook.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { pivotOf, type PivotObject } from './pivot-object.js';

/** For each computed pivot, known by its rows, the immutable inputs that it was computed from. */
const computedFrom = new WeakMap<RowOrder, readonly unknown[]>();

function inputsOf(pivot: PivotObject, source: Sheet | undefined): unknown[] {
  const columns = pivot.columnIds.map((id) => source && columnById(source, id));
  return [pivot, source?.order, ...columns.flatMap((column) => [column?.values, column?.type, column?.header])];
}

function columnOf({ name, type, cells, origin }: PivotTable['columns'][number], source: Sheet | undefined): Column {
  const term = origin?.term;
  const from = source && term?.kind === 'column' ? columnById(source, term.columnId) : undefined;
  const isMeasure = origin !== undefined && 'fn' in origin;
  const keepsUnit = isMeasure ? !origin.fn.startsWith('count') : origin?.bucket === undefined;
  const format = isMeasure && origin.isShare ? '0.0%' : keepsUnit ? from?.format : undefined;
  const label = !isMeasure && from?.id === name ? from.header : name;
  // 1910 and 1920 would read as single years.
  const header =
    !isMeasure && typeof origin?.bucket === 'number' && from?.id === name ? `${label} (by ${origin.bucket})` : label;
  return createColumn({ id: name === ID_COLUMN ? `${name}_` : name, header, type, format }, Vector.from(cells));
}

/** `sheet` showing a table. Columns that it had already keep the looks that they were given. */
export function showTable(sheet: Sheet, pivot: PivotObject, source: Sheet | undefined, table: PivotTable): Sheet {
  const height = table.columns[0]?.cells.length ?? 0;
  const columns = table.columns.map((tableColumn) => {
    const column = columnOf(tableColumn, source);
    const old = columnById(sheet, column.id);
    if (!old) return column;
    const values = old.values.changedSlots(column.values).length === 0 ? old.values : column.values;
    return { ...old, header: column.header, type: column.type, input: values, values };
  });
  const hasSameRows =
    height === sheet.order.count && pivot.spec.rows.every((_, i) => columns[i]?.values === sheet.columns[i]?.values);
  const order = RowOrder.natural(height);
  computedFrom.set(order, inputsOf(pivot, source));
  return { ...sheet, columns, order, rowIds: hasSameRows ? sheet.rowIds : new RowIds(height) };
}

function errorTable(error: CellError): PivotTable {
  return { columns: [{ name: 'pivot', type: 'any', cells: cellsOf([error]) }], notes: [] };
}

/** A pivot that can't be computed shows why, so that no change to its source is ever refused on its account. */
function tableOf(workbook: Workbook, pivot: PivotObject, source: Sheet | undefined): PivotTable {
  if (!source || pivot.columnIds.some((id) => !columnById(source, id))) {
    return errorTable(CellError.of(ERRORS.ref.code, 'A sheet or a column that the pivot reads has been deleted.'));
  }
  try {
    return computePivot({ workbook, sheet: source }, pivot.spec, 'lenient');
  } catch (thrown) {
    if (!(thrown instanceof Failure) || thrown instanceof StillLoading) throw thrown;
    const reason = thrown.code === 'limit_exceeded' ? thrown.message : "The pivot no longer fits its source's values.";
    return errorTable(CellError.of(ERRORS.value.code, reason));
  }
}

function showsTheSame(before: Sheet, after: Sheet): boolean {
  const isKept = ({ values, header, type }: Column, i: number): boolean =>
    values === before.columns[i].values && header === before.columns[i].header && type === before.columns[i].type;
  return (
    after.rowIds === before.rowIds && after.columns.length === before.columns.length && after.columns.every(isKept)
  );
}

/** Computes each pivot whose source has changed, and says whether there was one. `isCircular` gives up on them instead. */
export function refreshPivots(edit: Edit, isCircular: boolean): boolean {
  let isChanged = false;
  for (const sheet of edit.workbook.sheets) {
    const pivot = pivotOf(sheet);
    if (!pivot) continue;
    const source = sheetById(edit.workbook, pivot.sourceId);
    const known = computedFrom.get(sheet.order);
    if (known && inputsOf(pivot, source).every((input, i) => input === known[i])) continue;
    const table = isCircular ? errorTable(ERRORS.cycle) : tableOf(edit.workbook, pivot, source);
    const refreshed = showTable(sheet, pivot, source, table);
    const isSame = showsTheSame(sheet, refreshed);
    if (isSame) computedFrom.set(sheet.order, inputsOf(pivot, source));
    else edit.setComputedSheet(refreshed);
    isChanged ||= !isSame;
  }
  return isChanged;
}
