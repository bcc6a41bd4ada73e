import { isSameList } from '../base/same.js';
import type { Secrets } from '../store/edit.js';
import type { RowOrder } from '../store/rows/row-order.js';
import { filterSlots, type Slots } from '../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf, type Column, type Table } from '../store/tables/table.js';
import { findCoded } from '../store/vectors/cells.js';
import type { Field, Workbook } from '../store/workbook.js';
import { ERRORS } from '../values/scalar.js';
import type { LiveColumn } from './evaluate/live-column.js';
import type { ReadHooks } from './evaluate/reader.js';
import { graphOf, type Graph } from './graph/graph.js';
import type { RowMarks } from './graph/row-marks.js';
import { taintOf, type ColumnRows, type Taint } from './graph/taint.js';
import { Abort } from './runtime.js';

/** The records of the columns that pass a test. */
function recordsWhere({ sheets }: Workbook, test: (table: Table, column: Column) => boolean): ColumnRows[] {
  return sheets.flatMap((sheet, at) =>
    tablesOf(sheet).flatMap((table) =>
      table.columns
        .filter((column) => test(table, column))
        .map((column): ColumnRows => [at, sheetIndexOfColumn(sheet, column), table.records.top, table.records.bottom]),
    ),
  );
}

function closedColumns({ sheets }: Workbook, isClosed: Secrets['isClosed']): ColumnRows[] {
  return sheets.flatMap((sheet, at) =>
    sheet.columns.flatMap((_, index): ColumnRows[] =>
      isClosed(sheet, index) ? [[at, index, 0, sheet.order.count]] : [],
    ),
  );
}

/** All that may be computed from some secrets, by anyone's formulas. */
export function secretTaint(workbook: Workbook, { isPrivate, isClosed }: Secrets): Taint {
  const seeds = [...recordsWhere(workbook, isPrivate), ...closedColumns(workbook, isClosed)];
  return taintOf(workbook, graphOf(workbook), seeds, false);
}

function markedSlots(marks: RowMarks, order: RowOrder): Slots | 'all' {
  if (marks.size === order.count) return 'all';
  const top = marks.next(0, order.count);
  const isOneStretch = marks.endOfStretch(top, order.count) === top + marks.size;
  return isOneStretch
    ? order.slotsBetween(top, top + marks.size)
    : filterSlots(order.slots, (_, row) => marks.has(row));
}

/**
 * The private cells by sheet id and column key: the records of the given columns, and all that may be computed from them.
 * A private column's header isn't one of them, unless the sheet's whole column `isClosed`.
 */
export function privateCells(
  workbook: Workbook,
  isPrivate: Secrets['isPrivate'],
  isClosed: Secrets['isClosed'],
): Map<string, Map<string, Slots | 'all'>> {
  const closed = closedColumns(workbook, isClosed);
  const seeds = [...recordsWhere(workbook, isPrivate), ...closed];
  const found = new Map<string, Map<string, Slots | 'all'>>();
  if (seeds.length === 0) return found;
  const areAgentsHeld =
    closed.length === 0 &&
    recordsWhere(workbook, (table, column) => isPrivate(table, column) && !isUnreadable(column)).length === 0;
  taintOf(workbook, graphOf(workbook), seeds, areAgentsHeld).marks.forEach((columnMarks, at) => {
    const { id, columns, order } = workbook.sheets[at];
    const cells = columnMarks.flatMap((marks, i) =>
      marks?.size ? [[columns[i].key, markedSlots(marks, order)] as const] : [],
    );
    if (cells.length > 0) found.set(id, new Map(cells));
  });
  return found;
}

function isUnreadable({ agentReadable, isForbidden }: Field): boolean {
  return agentReadable === false || Boolean(isForbidden);
}

const agentTaints = new WeakMap<Graph, { key: unknown[]; taint: Taint }>();

/** The cells that agents' formulas are refused, if there are any. */
export function agentTaint(workbook: Workbook): Taint | undefined {
  const seeds = recordsWhere(workbook, (_, column) => isUnreadable(column));
  if (seeds.length === 0) return undefined;
  const graph = graphOf(workbook);
  const keyOf = ({ room }: Taint): unknown[] => [
    seeds.join(),
    ...workbook.sheets.flatMap(({ spills, filteredOut, order, columns }, at) => [
      spills,
      filteredOut,
      // Entries bound the cells that a private formula may spill into.
      ...(room.has(at) ? [order, ...columns.map(({ input }) => input)] : []),
    ]),
  ];
  const known = agentTaints.get(graph);
  if (known && isSameList(known.key, keyOf(known.taint))) return known.taint;
  const taint = taintOf(workbook, graph, seeds, true);
  agentTaints.set(graph, { key: keyOf(taint), taint });
  return taint;
}

/** Whether any of the taints marks a cell in these rows. */
export function isTainted(taints: readonly Taint[], ...[sheet, column, top, bottom]: ColumnRows): boolean {
  return taints.some(({ marks }) => (marks[sheet][column]?.next(top, bottom) ?? -1) >= 0);
}

const DENIED = new Abort(ERRORS.denied);

function holdsDenied(column: LiveColumn, top: number, bottom: number): boolean {
  if (bottom - top <= 1) return bottom > top && column.get(top) === ERRORS.denied;
  const { cells, start, end } = column.window(top, bottom);
  let known = firstDenied.get(cells);
  if (known === undefined) firstDenied.set(cells, (known = findCoded(cells, (value) => value === ERRORS.denied)));
  return known >= 0 && Boolean(cells.codes?.subarray(start, end).includes(cells.codes[known]));
}

const firstDenied = new WeakMap<object, number>();

/** Hooks that end a formula with #DENIED! as it reaches for a private cell, or reads that error from a cell. */
export function guardHooks(taints: readonly Taint[]): Required<Omit<ReadHooks, 'spillAt'>> {
  return {
    beforeFilter(sheet) {
      if (taints.some(({ privateFilters }) => privateFilters[sheet])) throw DENIED;
    },
    before({ sheet, index }, top, bottom) {
      if (taints.length > 0 && isTainted(taints, sheet, index, top, bottom)) throw DENIED;
    },
    after(column, top, bottom) {
      if (holdsDenied(column, top, bottom)) throw DENIED;
    },
  };
}

export type Hidden = ReturnType<typeof privateCells>;
