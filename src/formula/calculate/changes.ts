import { sheetById } from '../../store/lookup.js';
import { differingRows } from '../../store/rows/order-differences.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, indexesWhere, type Slots } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf, type Table } from '../../store/tables/table.js';
import type { Sheet, SheetColumn, Spill, Workbook } from '../../store/workbook.js';
import { compile } from '../evaluate/compile.js';
import type { LiveColumn } from '../evaluate/live-column.js';
import type { Program } from '../evaluate/program.js';
import { isOwnRow } from '../evaluate/references.js';
import { extendsSchema, schemaOf, type WorkbookSchema } from '../evaluate/schema.js';
import { visitReaders } from '../graph/graph.js';
import { isSameColumnFormulas, type Run } from '../graph/runs.js';
import { isSameFormula } from '../graph/stretches.js';
import type { Staleness } from './staleness.js';

const BOUNDS = ['above', 'below', 'hasHeader', 'hasTotals'] as const;

function markRowsEntered(staleness: Staleness, column: LiveColumn, rows: Uint32Array): void {
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (rows[end] === rows[end - 1] + 1) end++;
    staleness.markEntered(column, rows[start], rows[end - 1] + 1);
  }
}

function changedSlots(old: SheetColumn, column: SheetColumn): Slots[] {
  const changed = [column.input.changedSlots(old.input)];
  // Entering a value also writes it over the result, even where the input stays as it was.
  if (column.values !== column.input || old.values !== old.input) changed.push(column.values.changedSlots(old.values));
  if (column.formulas !== old.formulas) changed.push(column.formulas.changedSlots(old.formulas, isSameFormula));
  return changed;
}

/** The rows from `top` to `bottom` aren't the ones that stood there, and `added` of them are new. */
interface RowShift {
  readonly top: number;
  readonly bottom: number;
  readonly added: Uint32Array;
  /** From these rows on, the earlier version and this one have the same rows. */
  readonly oldEnd: number;
  readonly newEnd: number;
}

function rowShiftOf(old: RowOrder, order: RowOrder): RowShift | undefined {
  const { start, oldEnd, newEnd } = differingRows(old, order);
  if (start === oldEnd && start === newEnd) return undefined;
  const known = SlotSet.of(old.slots.subarray(start, oldEnd));
  const added = indexesWhere(order.slots.subarray(start, newEnd), (slot) => !known.has(slot)).map((i) => i + start);
  return {
    top: start,
    bottom: old.count === order.count ? newEnd : Math.max(old.count, order.count),
    added,
    oldEnd,
    newEnd,
  };
}

/** A formula that reads only its own row moves with it unharmed. Any other may now mean different cells. */
function markShiftedReaders(staleness: Staleness, sheet: number, { top, bottom }: RowShift): void {
  for (const run of staleness.graph.runs) {
    const { reads, positions, usesPosition } = run.program;
    let dependsOnRow = usesPosition;
    for (const extent of [...reads, ...positions]) {
      if (isOwnRow(extent, run.sheet)) continue;
      dependsOnRow ||= !extent.top.isAbsolute || !extent.bottom.isAbsolute;
      // Even an empty sheet's `[column]` has a row.
      if (extent.sheet === sheet) visitReaders(run, extent, top, bottom, staleness.markRows);
    }
    if (dependsOnRow && run.sheet === sheet)
      staleness.markRows(run, Math.max(top, run.top), Math.min(bottom, run.bottom));
  }
}

/** Keeps the spills that still cover the same cells, and gives the cells that the others leave, by column key. */
function adoptSpills(staleness: Staleness, sheet: number, old: Sheet, shift?: RowShift): [string, Slots][] {
  const { book } = staleness;
  const { columns } = book.workbook.sheets[sheet];
  return old.spills.flatMap(({ columnKey, slot, height, width, isBlocked }: Spill) => {
    const [top, left] = [old.order.rowOf(slot), sheetIndexOfColumn(old, { key: columnKey })];
    const [bottom, right] = [top + height, left + width];
    const covered = old.columns.slice(left, right);
    const isInPlace =
      (!shift || bottom <= shift.top || top >= shift.bottom) &&
      covered.length === columns.slice(left, right).length &&
      covered.every(({ key }, i) => key === columns[left + i].key);
    if (isInPlace && columns[left].formulas.get(slot)) {
      staleness.spills.add({ anchor: book.column(sheet, left) as LiveColumn, top, left, bottom, right, isBlocked });
      return [];
    }
    if (isBlocked) return [[columnKey, Uint32Array.of(slot)] as [string, Slots]];
    return covered.map(({ key }): [string, Slots] => [key, old.order.slots.subarray(top, bottom)]);
  });
}

/** The ids of the tables that may have taken in or given up rows which both versions have. */
function redrawnTables(old: Sheet, sheet: Sheet, shift?: RowShift): string[] {
  const keepsRows = ({ id, def, records, area }: Table): boolean => {
    const was = tablesOf(old).find((other) => other.id === id);
    if (!was || BOUNDS.some((bound) => was.def[bound] !== def[bound])) return false;
    if (!shift || shift.newEnd < records.top || shift.top > area.bottom) return true;
    return shift.top >= records.top && shift.oldEnd <= was.records.bottom && shift.newEnd <= records.bottom;
  };
  return tablesOf(sheet).flatMap((table) => (keepsRows(table) ? [] : table.id));
}

function markSheetChanges(staleness: Staleness, sheet: number, old: Sheet | undefined): void {
  const { book, graph } = staleness;
  const { columns, order } = book.workbook.sheets[sheet];
  const live = (index: number): LiveColumn => book.column(sheet, index) as LiveColumn;
  const shift = old && rowShiftOf(old.order, order);
  const vacated = old ? adoptSpills(staleness, sheet, old, shift) : [];
  let oldColumns: Map<string, SheetColumn> | undefined;
  const earlier = ({ key }: SheetColumn, index: number): SheetColumn | undefined =>
    old?.columns[index]?.key === key
      ? old.columns[index]
      : (oldColumns ??= new Map(old?.columns.map((column) => [column.key, column]))).get(key);
  const redrawn = old ? redrawnTables(old, book.workbook.sheets[sheet], shift) : [];
  columns.forEach((column, index) => {
    const was = earlier(column, index);
    if (was === column && !shift && redrawn.length === 0) return;
    const isPlain = column.values === column.input && (!was || was.values === was.input);
    if (isPlain && !graph.involves(sheet, index) && !old?.spills.length) return;
    if (!was || !isSameColumnFormulas(was.fields, column.fields) || redrawn.some((id) => id in column.fields)) {
      staleness.markEntered(live(index), 0, order.count);
      return;
    }
    if (shift) markRowsEntered(staleness, live(index), shift.added);
    if (was !== column)
      for (const slots of changedSlots(was, column)) markRowsEntered(staleness, live(index), order.rowsOf(slots));
  });
  for (const [key, slots] of vacated) {
    const index = columns.findIndex((column) => column.key === key);
    if (index >= 0) markRowsEntered(staleness, live(index), order.rowsOf(slots));
  }
  if (shift) markShiftedReaders(staleness, sheet, shift);
}

/** Says what a program's references point at in terms that outlast a change of sheets and columns. */
function meaningOf(program: Program, { sheets }: WorkbookSchema, column: number): string {
  const extents = [...program.reads, ...program.positions].map(({ sheet, left, right }) => [
    sheets[sheet].id,
    sheets[sheet].columnKeys.slice(left, right),
    program.usesPosition ? [left, sheets[sheet].name] : right - left,
  ]);
  return JSON.stringify([extents, [...program.uses], program.usesPosition && column, program.problem !== undefined]);
}

function markChangedMeanings(staleness: Staleness, before: Workbook): void {
  const [old, { schema }] = [schemaOf(before), staleness.graph];
  if (extendsSchema(schema, old)) return;
  const hasChanged = ({ sheet, column, source, program }: Run): boolean => {
    const oldSheet = old.sheets.findIndex(({ id }) => id === schema.sheets[sheet].id);
    const oldColumn = old.sheets[oldSheet]?.columnKeys.indexOf(schema.sheets[sheet].columnKeys[column]);
    if (oldSheet < 0 || oldColumn < 0) return false;
    const table = old.sheets[oldSheet].tables.find(({ id }) => id === source.table?.id);
    const was = compile(old, { ...source, sheet: oldSheet, column: oldColumn, table });
    return meaningOf(was, old, oldColumn) !== meaningOf(program, schema, column);
  };
  for (const run of staleness.graph.runs.filter(hasChanged)) staleness.markRun(run);
}

function markSubtotals(staleness: Staleness, before: Workbook): void {
  const { graph, book } = staleness;
  book.workbook.sheets.forEach(({ id, rowFormats, filteredOut }, sheet) => {
    const old = sheetById(before, id);
    if (old?.rowFormats === rowFormats && old.filteredOut === filteredOut) return;
    for (const run of graph.subtotalsOver(sheet)) staleness.markRun(run);
  });
}

/**
 * Marks what differs from `last`, the last version whose results are right; without one, everything. The versions
 * themselves are compared, which shared chunks make cheap, so it doesn't matter by which patches they came to differ.
 */
export function markChanges(staleness: Staleness, last: Workbook | undefined): void {
  const { settings } = staleness.book.workbook;
  const isComparable =
    !last?.settings.isDate1904 === !settings.isDate1904 && last?.settings.iteration === settings.iteration;
  const before = isComparable ? last : undefined;
  staleness.book.workbook.sheets.forEach(({ id }, sheet) =>
    markSheetChanges(staleness, sheet, before && sheetById(before, id)),
  );
  if (!before) return;
  markChangedMeanings(staleness, before);
  markSubtotals(staleness, before);
}
