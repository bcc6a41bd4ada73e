// Excel shows the results that a file has until their inputs change. A few come out otherwise here, mostly since they were
// computed in another language or year, and opening and saving must not change those.

import type { Sliced } from '../../base/slices.js';
import type { Edit } from '../../store/edit.js';
import type { CellFormula, Sheet, Spill, Workbook } from '../../store/workbook.js';
import { cellAddress, cellCountOf, holdsCell, type Area } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import type { Scalar } from '../../values/scalar.js';
import { digestOfInputs } from '../calculate/file-result.js';
import { valueAt } from '../cell-values.js';
import { Budget } from '../evaluate/budget.js';
import { Frame } from '../evaluate/frame.js';
import { LiveWorkbook, Reader } from '../evaluate/reader.js';
import { graphOf, hasFormulas, rowsRead } from '../graph/graph.js';
import { RowMarks } from '../graph/row-marks.js';
import type { Run } from '../graph/runs.js';
import type { ColumnRows } from '../graph/taint.js';
import { recalculating } from '../recalculate.js';

/** How many such results may stand behind one another. Each takes a calculation to be found. */
const MOST_ROUNDS = 8;
/** Their inputs are read again at each calculation, so they may have no more than this in all. */
const MOST_INPUTS = 2_000_000;
/** Relative. Results that are summed in another order differ in their last digits. */
const ROUNDING = 1e-9;

/** A formula whose result isn't that of its file. `area` is what it fills there. */
interface Difference {
  readonly run: Run;
  readonly area: Area;
  readonly inFile: Sheet;
}

function isSameResult(inFile: Scalar, computed: Scalar): boolean {
  if (typeof inFile !== 'number' || typeof computed !== 'number') return inFile === null || inFile === computed;
  return Math.abs(inFile - computed) <= ROUNDING * Math.max(1, Math.abs(inFile));
}

function areaOf({ columnKey, slot: top, height, width }: Spill, { columns }: Sheet): Area {
  const left = columns.findIndex(({ key }) => key === columnKey);
  return { top, left, bottom: top + height, right: left + width };
}

/** In a sheet that was just opened, a row's slot is its position. */
function differencesIn(workbook: Workbook, inFile: Sheet): Difference[] {
  const at = workbook.sheets.findIndex(({ id }) => id === inFile.id);
  const [graph, { columns }] = [graphOf(workbook), workbook.sheets[at]];
  const arrays = inFile.spills.map((spill) => areaOf(spill, inFile));
  const areas = inFile.columns.flatMap(({ values, formulas }, left) =>
    Array.from(values.changedSlots(columns[left].values))
      .filter((row) => !isSameResult(values.get(row), columns[left].values.get(row)))
      .flatMap((top) => {
        const array = arrays.find((area) => holdsCell(area, top, left));
        return array ?? (formulas.get(top) ? { top, left, bottom: top + 1, right: left + 1 } : []);
      }),
  );
  return Array.from(new Set(areas), (area) => ({ run: graph.runAt(at, area.left, area.top), area, inFile }));
}

/** Those that aren't explained by another of them, nor by a result that changes by itself. */
function firstOf(differences: readonly Difference[], workbook: Workbook): Difference[] {
  const graph = graphOf(workbook);
  const explained = workbook.sheets.map(() => new Map<number, RowMarks>());
  const queue = differences.flatMap(({ run, area: { top, left, bottom, right } }) =>
    Array.from({ length: right - left }, (_, across): ColumnRows => [run.sheet, left + across, top, bottom]),
  );
  const explain = ({ sheet, column }: Run, top: number, bottom: number): void => {
    const marks = explained[sheet].get(column) ?? new RowMarks(workbook.sheets[sheet].order.count);
    explained[sheet].set(column, marks);
    marks.add(top, bottom, (from, to) => queue.push([sheet, column, from, to]));
  };
  for (const run of graph.restless) explain(run, run.top, run.bottom);
  for (let next = queue.pop(); next; next = queue.pop()) graph.forEachReader(...next, explain);
  return differences.filter(
    ({ run: { sheet, column, program, formula }, area }) =>
      formula &&
      !(formula.fileResult || formula.saved || program.skipsHiddenRows || program.whatIf) &&
      !explained[sheet].get(column)?.has(area.top),
  );
}

function inputCountOf({ run, area }: Difference, { sheets }: Workbook): number {
  return [...run.program.reads].reduce((sum, extent) => {
    const [{ order, columns }, [top, bottom]] = [sheets[extent.sheet], rowsRead(extent, area.top, area.top + 1)];
    const [rows, right] = [Math.min(bottom, order.count) - top, Math.min(extent.right, columns.length)];
    return sum + Math.max(0, rows) * Math.max(0, right - extent.left);
  }, cellCountOf(area));
}

/** Gives each formula its file's result, and notes the inputs that this holds for. */
function keep(edit: Edit, differences: readonly Difference[]): void {
  const { workbook } = edit;
  const [reader, budget] = [new Reader(new LiveWorkbook(workbook), { spillAt: () => undefined }), new Budget(workbook)];
  const byColumn = new Map<string, { sheetId: string; columnKey: string; rows: number[]; formulas: CellFormula[] }>();
  for (const { run, area, inFile } of differences) {
    const frame = Object.assign(new Frame(reader, run.sheet, graphOf(workbook)), { row: area.top });
    const inputs = budget.run(() => digestOfInputs(run, frame), frame);
    if (typeof inputs !== 'number') continue;
    const values = Array.from({ length: area.bottom - area.top }, (_, down) =>
      Array.from({ length: area.right - area.left }, (_, across) =>
        toValue(valueAt(inFile, area.top + down, area.left + across), 'any'),
      ),
    );
    const [sheetId, columnKey] = [inFile.id, inFile.columns[area.left].key];
    const cells = byColumn.get(sheetId + columnKey) ?? { sheetId, columnKey, rows: [], formulas: [] };
    byColumn.set(sheetId + columnKey, cells);
    cells.rows.push(area.top);
    cells.formulas.push({ ...(run.formula as CellFormula), fileResult: { values, row: area.top, inputs } });
  }
  for (const { rows, ...cells } of byColumn.values())
    edit.apply({ kind: 'formulas', ...cells, slots: Uint32Array.from(rows) });
}

/**
 * Calculates an edit that has added a file's sheets, whose `values` are the file's. Formulas that come out otherwise keep
 * the file's results. Gives their addresses by the sheet's name.
 */
export function* keepFileResults(edit: Edit, sheets: readonly Sheet[]): Sliced<Map<string, string[]>> {
  const kept = new Map<string, string[]>();
  let inputCount = 0;
  for (let round = 0; round < MOST_ROUNDS && hasFormulas(edit.workbook); round++) {
    yield* recalculating(edit);
    const { workbook } = edit;
    const all = sheets.flatMap((sheet) => differencesIn(workbook, sheet));
    const first = all.length > 0 ? firstOf(all, workbook) : [];
    const differences = first.filter((each) => (inputCount += inputCountOf(each, workbook)) <= MOST_INPUTS);
    if (differences.length === 0) break;
    keep(edit, differences);
    for (const { area, inFile } of differences) {
      const cells = kept.get(inFile.name) ?? [];
      kept.set(inFile.name, cells);
      cells.push(cellAddress(area.top, area.left));
    }
  }
  return kept;
}
