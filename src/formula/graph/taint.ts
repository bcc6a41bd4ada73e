import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import type { Graph, RowsVisitor } from './graph.js';
import { RowMarks } from './row-marks.js';
import type { Run } from './runs.js';

/** Some rows of a column, end left out. Sheets and columns go by position. */
export type ColumnRows = readonly [sheet: number, column: number, top: number, bottom: number];

export interface Taint {
  /** The private cells of each column, by the positions of sheet and column. */
  readonly marks: readonly (readonly (RowMarks | undefined)[])[];
  /** For each sheet, whether private cells decide which of its rows are filtered out. */
  readonly privateFilters: readonly boolean[];
  /** Names the private spills, so that two versions can be compared. */
  readonly spills: string;
}

/**
 * All that may be computed from the `seeds`. It goes by what formulas name, not by what they happen to read, so it tells
 * nothing about the private values.
 *
 * @param areAgentsHeld Whether agents' formulas are refused all these cells as they run, and so can't find them by INDIRECT.
 */
export function taintOf(workbook: Workbook, graph: Graph, seeds: readonly ColumnRows[], areAgentsHeld: boolean): Taint {
  const { sheets } = workbook;
  const marks = sheets.map(({ columns }) => columns.map((): RowMarks | undefined => undefined));
  const queue: ColumnRows[] = [];
  const privateFilters = sheets.map(() => false);
  const privateSpills = new Set<string>();

  const mark = (...[sheet, column, top, bottom]: ColumnRows): void => {
    const known = (marks[sheet][column] ??= new RowMarks(sheets[sheet].order.count));
    known.add(top, bottom, (from, to) => queue.push([sheet, column, from, to]));
  };
  const markRun = (run: Run): void => mark(run.sheet, run.column, run.top, run.bottom);
  const markRows: RowsVisitor = (run, top, bottom) =>
    run.formula ? mark(run.sheet, run.column, top, bottom) : markRun(run);
  // How far a spill reaches is a secret too, so it takes its columns down to the sheet's end.
  const markSpills = (): void =>
    sheets.forEach((sheet, at) => {
      const { columns, order } = sheet;
      for (const { columnKey, slot, height, width, isBlocked } of sheet.spills) {
        const [top, left] = [order.rowOf(slot), sheetIndexOfColumn(sheet, { key: columnKey })];
        if (isBlocked || !marks[at][left]?.has(top)) continue;
        privateSpills.add(`${at} ${columnKey} ${slot} ${height > 1} ${width}`);
        const right = Math.min(left + width, columns.length);
        for (let column = height > 1 ? left : left + 1; column < right; column++) mark(at, column, top, order.count);
      }
    });
  // Which rows a filter leaves out tells of the cells that it tests.
  const markFilters = (): void =>
    sheets.forEach(({ filteredOut, columns }, at) => {
      const keys = filteredOut?.columnKeys;
      if (!filteredOut || (keys && !columns.some(({ key }, i) => marks[at][i]?.size && keys.includes(key)))) return;
      privateFilters[at] = true;
      graph.subtotalsOver(at).forEach(markRun);
    });
  // Nobody can tell what a saved value was computed from.
  const readsEverything = ({ formula, program, byAgent }: Run): boolean =>
    formula?.saved !== undefined ||
    ((program.readsAnywhere || program.missingFunction !== undefined) && !(byAgent && areAgentsHeld));

  for (const seed of seeds) mark(...seed);
  if (seeds.length > 0) graph.runs.filter(readsEverything).forEach(markRun);
  while (queue.length > 0) {
    for (let next = queue.pop(); next; next = queue.pop()) graph.forEachReader(...next, markRows);
    markSpills();
    markFilters();
  }
  return { marks, privateFilters, spills: [...privateSpills].sort().join() };
}
