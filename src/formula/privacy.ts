import { isForbidden } from '../store/lookup.js';
import { filterSlots, type Slots } from '../store/rows/slots.js';
import type { Column } from '../store/tables/table.js';
import { findCoded } from '../store/vectors/cells.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { ERRORS } from '../values/scalar.js';
import type { LiveColumn } from './evaluate/live-column.js';
import type { ReadHooks } from './evaluate/reader.js';
import { graphOf, type Graph } from './graph/graph.js';
import { taintOf, type Taint } from './graph/taint.js';
import { Abort } from './runtime.js';

/** The private cells by sheet id and column id: those of the given columns, and all that may be computed from them. */
export function privateCells(
  workbook: Workbook,
  isPrivate: (sheet: Sheet, column: Column) => boolean,
): Map<string, Map<string, Slots | 'all'>> {
  const { sheets } = workbook;
  const seeds = sheets.map((sheet) => sheet.columns.map((column) => isPrivate(sheet, column)));
  const found = new Map<string, Map<string, Slots | 'all'>>();
  if (!seeds.flat().includes(true)) return found;
  const areAgentsHeld = sheets.every(({ columns }, at) =>
    columns.every((column, i) => !seeds[at][i] || isUnreadable(column)),
  );
  taintOf(workbook, graphOf(workbook), seeds, areAgentsHeld).forEach((columnMarks, at) => {
    const { id, columns, order } = sheets[at];
    const cells = columnMarks.flatMap((marks, i) => {
      if (!marks) return [];
      return [[columns[i].id, marks === 'all' ? marks : filterSlots(order.slots, (_, row) => marks.has(row))] as const];
    });
    if (cells.length > 0) found.set(id, new Map(cells));
  });
  return found;
}

function isUnreadable(column: Column): boolean {
  return column.agentReadable === false || isForbidden(column);
}

const agentTaints = new WeakMap<Graph, { key: unknown[]; taint: Taint }>();

/** The cells that agents' formulas are refused, if there are any. */
export function agentTaint(workbook: Workbook): Taint | undefined {
  const seeds = workbook.sheets.map(({ columns }) => columns.map(isUnreadable));
  if (!seeds.flat().includes(true)) return undefined;
  const graph = graphOf(workbook);
  const key = [seeds.join(), ...workbook.sheets.map(({ spills }) => spills)];
  const known = agentTaints.get(graph);
  if (known?.key.every((item, i) => item === key[i])) return known.taint;
  const taint = taintOf(workbook, graph, seeds, true);
  agentTaints.set(graph, { key, taint });
  return taint;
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
export function guardHooks(taints: readonly Taint[]): Required<Pick<ReadHooks, 'before' | 'after'>> {
  return {
    before({ sheet, index }, top, bottom) {
      for (const taint of taints) {
        const marks = taint[sheet][index];
        if (marks === 'all' || (marks && marks.next(top, bottom) >= 0)) throw DENIED;
      }
    },
    after(column, top, bottom) {
      if (holdsDenied(column, top, bottom)) throw DENIED;
    },
  };
}
