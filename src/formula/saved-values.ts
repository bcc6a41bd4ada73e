// A formula that needs another file or an unknown function shows the value that its file had. This says when that is no
// longer to be trusted.

import { mixed } from '../base/digest.js';
import { SlotSet, type Slot } from '../store/rows/slots.js';
import { sheetIndexOfColumn } from '../store/tables/table.js';
import type { CellFormula, Workbook } from '../store/workbook.js';
import { ERRORS } from '../values/scalar.js';
import { graphOf, hasFormulas, rowsRead } from './graph/graph.js';
import { RowMarks } from './graph/row-marks.js';
import type { Run } from './graph/runs.js';
import type { ColumnRows } from './graph/taint.js';

/** A cell shows a saved value; or it is, or is computed from, one whose inputs in this workbook have changed since. */
export type SavedState = 'saved' | 'outdated';

/** By sheet id and column key. A cell that is outdated isn't listed as saved too. */
export type SavedCells = ReadonlyMap<string, ReadonlyMap<string, Record<SavedState, SlotSet>>>;

/** Makes the function that digests what a cell reads. Blanks and positions are left out, so that new rows change nothing. */
function inputDigester({ sheets }: Workbook): (run: Run, row: number) => number {
  const known = new Map<string, number>();
  const digestOf = (sheet: number, left: number, right: number, top: number, bottom: number): number => {
    const { columns, order } = sheets[sheet];
    let digest = 0;
    for (const { values } of columns.slice(left, right)) {
      for (let row = top; row < Math.min(bottom, order.count); row++) {
        const value = values.get(order.slotAt(row));
        // A result that is computed again may differ from its file's in the last digits.
        const text = typeof value === 'number' ? value.toPrecision(11) : String(value ?? '');
        if (text !== '') digest = mixed(digest, typeof value + text);
      }
    }
    return digest;
  };
  return ({ program }, row) =>
    [...program.reads].reduce((digest, extent) => {
      const area = [extent.sheet, extent.left, extent.right, ...rowsRead(extent, row, row + 1)] as const;
      const key = area.join();
      if (!known.has(key)) known.set(key, digestOf(...area));
      return mixed(digest, `${known.get(key)};`);
    }, 0);
}

/** A workbook with its results, in which each saved value has noted its inputs, unless it had already. */
export function withSavedInputs(workbook: Workbook): Workbook {
  const graph = graphOf(workbook);
  if (graph.savedRuns.length === 0) return workbook;
  const digest = inputDigester(workbook);
  const sheets = workbook.sheets.map((sheet, at) => ({
    ...sheet,
    columns: sheet.columns.map((column, index) => {
      const [slots, formulas] = [[] as Slot[], [] as CellFormula[]];
      for (const run of graph.runsIn(at, index)) {
        const { formula } = run;
        for (let row = run.top; formula?.saved && formula.saved.inputs === undefined && row < run.bottom; row++) {
          slots.push(sheet.order.slotAt(row));
          formulas.push({ ...formula, saved: { ...formula.saved, inputs: digest(run, row) } });
        }
      }
      return slots.length > 0
        ? { ...column, formulas: column.formulas.with(Uint32Array.from(slots), formulas) }
        : column;
    }),
  }));
  return { ...workbook, sheets };
}

function findSavedCells(workbook: Workbook): SavedCells {
  const found = new Map<string, Map<string, Record<SavedState, SlotSet>>>();
  const graph = hasFormulas(workbook) ? graphOf(workbook) : undefined;
  if (!graph?.savedRuns.length) return found;
  const { sheets } = workbook;
  const list = (state: SavedState, ...[sheet, column, top, bottom]: ColumnRows): void => {
    const { id, columns, order } = sheets[sheet];
    const { key, values } = columns[column];
    const inSheet = found.get(id) ?? new Map<string, Record<SavedState, SlotSet>>();
    const cells = inSheet.get(key) ?? { saved: new SlotSet(), outdated: new SlotSet() };
    found.set(id, inSheet.set(key, cells));
    for (const slot of order.slotsBetween(top, bottom)) if (values.get(slot) !== ERRORS.denied) cells[state].add(slot);
  };

  const outdated = sheets.map(() => new Map<number, RowMarks>());
  const queue: ColumnRows[] = [];
  const outdate = (...[sheet, column, top, bottom]: ColumnRows): void => {
    const marks = outdated[sheet].get(column) ?? new RowMarks(sheets[sheet].order.count);
    outdated[sheet].set(column, marks);
    marks.add(top, bottom, (from, to) => queue.push([sheet, column, from, to]));
  };
  const digest = inputDigester(workbook);
  for (const run of graph.savedRuns) {
    const inputs = run.formula?.saved?.inputs;
    for (let row = run.top; inputs !== undefined && row < run.bottom; row++)
      if (inputs !== digest(run, row)) outdate(run.sheet, run.column, row, row + 1);
  }
  while (queue.length > 0) {
    for (let next = queue.pop(); next; next = queue.pop()) {
      list('outdated', ...next);
      graph.forEachReader(...next, (run, top, bottom) => outdate(run.sheet, run.column, top, bottom));
    }
    sheets.forEach((sheet, at) => {
      for (const { columnKey: key, slot, height, width, isBlocked } of sheet.spills) {
        const [top, left] = [sheet.order.rowOf(slot), sheetIndexOfColumn(sheet, { key })];
        if (isBlocked || !outdated[at].get(left)?.has(top)) continue;
        for (let column = left; column < left + width; column++) outdate(at, column, top, top + height);
      }
    });
  }
  for (const { sheet, column, top, bottom } of graph.savedRuns) {
    for (let row = top; row < bottom; row++)
      if (!outdated[sheet].get(column)?.has(row)) list('saved', sheet, column, row, row + 1);
  }
  return found;
}

const savedCellsOfWorkbooks = new WeakMap<Workbook, SavedCells>();

export function savedCellsOf(workbook: Workbook): SavedCells {
  let cells = savedCellsOfWorkbooks.get(workbook);
  if (!cells) savedCellsOfWorkbooks.set(workbook, (cells = findSavedCells(workbook)));
  return cells;
}

export function savedStateAt(
  workbook: Workbook,
  sheetId: string,
  columnKey: string,
  slot: Slot,
): SavedState | undefined {
  const cells = savedCellsOf(workbook).get(sheetId)?.get(columnKey);
  return cells?.outdated.has(slot) ? 'outdated' : cells?.saved.has(slot) ? 'saved' : undefined;
}
