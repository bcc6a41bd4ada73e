import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import type { Graph, RowsVisitor } from './graph.js';
import { shapeOf, type Shape } from './result-shape.js';
import { RowMarks } from './row-marks.js';
import type { Run } from './runs.js';
import { roomForRows, spillReach } from './spill-reach.js';

/** Some rows of a column, end left out. Sheets and columns go by position. */
export type ColumnRows = readonly [sheet: number, column: number, top: number, bottom: number];

export interface Taint {
  /** The private cells of each column, by the positions of sheet and column. */
  readonly marks: readonly (readonly (RowMarks | undefined)[])[];
  /** For each sheet, whether private cells decide which of its rows are filtered out. */
  readonly privateFilters: readonly boolean[];
  /** Names the private spills, so that two versions can be compared. */
  readonly spills: string;
  /** By the position of each sheet with a private formula that may spill: how large it has to be for those. */
  readonly room: ReadonlyMap<number, { readonly rowCount: number; readonly columnCount: number }>;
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
  const room = new Map<number, { rowCount: number; columnCount: number }>();
  const rows = roomForRows(workbook);

  const mark = (...[sheet, column, top, bottom]: ColumnRows): void => {
    const known = (marks[sheet][column] ??= new RowMarks(sheets[sheet].order.count));
    known.add(top, bottom, (from, to) => queue.push([sheet, column, from, to]));
  };
  const markReach = (run: Run, row: number, shape: Shape): void => {
    const { sheet: at, column: left } = run;
    const isSeed = (column: number, seedRow: number): boolean =>
      seeds.some(
        ([sheet, index, top, bottom]) => sheet === at && index === column && seedRow >= top && seedRow < bottom,
      );
    const { bottoms, rowCount, columnCount } = spillReach(
      sheets[at],
      { row, column: left },
      { ...shape, rows },
      isSeed,
    );
    bottoms.forEach((bottom, i) => mark(at, left + i, row, bottom));
    privateSpills.add(`${at} ${left} ${row} ${bottoms.join(' ')}`);
    const known = room.get(at) ?? { rowCount, columnCount };
    room.set(at, {
      rowCount: Math.max(known.rowCount, rowCount),
      columnCount: Math.max(known.columnCount, columnCount),
    });
  };
  const markRows: RowsVisitor = (run, from, to) => {
    const [top, bottom] = run.formula ? [from, to] : [run.top, run.bottom];
    const known = (marks[run.sheet][run.column] ??= new RowMarks(sheets[run.sheet].order.count));
    const shape = run.byAgent && areAgentsHeld ? undefined : shapeOf(graph.schema, run);
    const fresh: number[][] = [];
    known.add(top, bottom, (first, end) => fresh.push([first, end]));
    for (const [first, end] of fresh) {
      queue.push([run.sheet, run.column, first, end]);
      for (let row = first; shape && (shape.isTall || shape.width > 1) && row < end; row++) markReach(run, row, shape);
    }
  };
  const markRun = (run: Run): void => markRows(run, run.top, run.bottom);
  // A spill that meets private cells is blocked or not by what they hold. An agent's is always blocked.
  const markRivals = (): void =>
    sheets.forEach((sheet, at) => {
      for (const { columnKey, slot, height, width } of sheet.spills) {
        const [top, left] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, { key: columnKey })];
        const isMet = marks[at]
          .slice(left, left + width)
          .some((known) => (known?.next(top, Math.min(top + height, sheet.order.count)) ?? -1) >= 0);
        if (!isMet || marks[at][left]?.has(top)) continue;
        const run = graph.runs.find(
          (other) => other.sheet === at && other.column === left && other.top <= top && other.bottom > top,
        );
        if (run && !(run.byAgent && areAgentsHeld)) markRows(run, top, top + 1);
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

  for (const [sheet, column, top, bottom] of seeds) {
    const own = graph.runs.filter(
      (run) => run.sheet === sheet && run.column === column && run.top < bottom && run.bottom > top,
    );
    for (const run of own) markRows(run, Math.max(top, run.top), Math.min(bottom, run.bottom));
    mark(sheet, column, top, bottom);
  }
  if (seeds.length > 0) graph.runs.filter(readsEverything).forEach(markRun);
  while (queue.length > 0) {
    for (let next = queue.pop(); next; next = queue.pop()) graph.forEachReader(...next, markRows);
    markRivals();
    markFilters();
  }
  return { marks, privateFilters, spills: [...privateSpills].sort().join(), room };
}
