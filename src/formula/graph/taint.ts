import type { Workbook } from '../../store/workbook.js';
import type { Graph, RowsVisitor, Run } from './graph.js';
import { RowMarks } from './row-marks.js';

/** The private cells of each column, by the positions of sheet and column. */
export type Taint = readonly (readonly (RowMarks | 'all' | undefined)[])[];

/**
 * All that may be computed from the `seeds`, which say for each column whether it is private. It goes by what formulas
 * name, not by what they happen to read, so it tells nothing about the private values.
 *
 * @param areAgentsHeld Whether agents' formulas are refused all these cells as they run, and so can't find them by INDIRECT.
 */
export function taintOf(workbook: Workbook, graph: Graph, seeds: readonly boolean[][], areAgentsHeld: boolean): Taint {
  const { sheets } = workbook;
  const taint = sheets.map(({ columns }) => columns.map((): RowMarks | 'all' | undefined => undefined));
  const queue: [sheet: number, column: number, top: number, bottom: number][] = [];

  const markColumn = (sheet: number, column: number): void => {
    if (taint[sheet][column] === 'all') return;
    taint[sheet][column] = 'all';
    queue.push([sheet, column, 0, sheets[sheet].order.count]);
  };
  const markRows: RowsVisitor = ({ sheet, column, isColumnFormula }, top, bottom) => {
    if (isColumnFormula) return markColumn(sheet, column);
    const marks = (taint[sheet][column] ??= new RowMarks(sheets[sheet].order.count));
    if (marks !== 'all') marks.add(top, bottom, (from, to) => queue.push([sheet, column, from, to]));
  };
  const markSpills = (): void =>
    sheets.forEach(({ spills, columns, order }, sheet) => {
      for (const { columnId, slot, height, width, isBlocked } of spills) {
        const left = columns.findIndex(({ id }) => id === columnId);
        const marks = taint[sheet][left];
        if (isBlocked || !(marks === 'all' || marks?.has(order.rowOf(slot)))) continue;
        const right = Math.min(left + width, columns.length);
        for (let column = height > 1 ? left : left + 1; column < right; column++) markColumn(sheet, column);
      }
    });
  // Nobody can tell what a saved value was computed from.
  const readsEverything = ({ source, program, byAgent }: Run): boolean =>
    !source || ((program.readsAnywhere || program.missingFunction !== undefined) && !(byAgent && areAgentsHeld));

  seeds.forEach((columns, sheet) => columns.forEach((isPrivate, column) => isPrivate && markColumn(sheet, column)));
  if (queue.length > 0) for (const run of graph.runs.filter(readsEverything)) markRows(run, run.top, run.bottom);
  while (queue.length > 0) {
    for (let next = queue.pop(); next; next = queue.pop()) graph.forEachReader(...next, markRows);
    markSpills();
  }
  return taint;
}
