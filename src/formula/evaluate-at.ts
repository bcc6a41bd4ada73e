import { fail } from '../base/failure.js';
import type { Area } from '../values/address.js';
import { CellError, ERRORS, type Scalar } from '../values/scalar.js';
import { cellFormulaMaker, compilerFor } from './cell-formula.js';
import { checkProgram } from './check.js';
import { Budget } from './evaluate/budget.js';
import { toOperand, toSingle } from './evaluate/frame.js';
import type { Program } from './evaluate/program.js';
import { frameOn } from './expression.js';
import { startLoading } from './functions/loading.js';
import { toGrid } from './grid.js';
import { resultFormat } from './result-format.js';
import { reserveArray } from './runtime.js';
import type { SheetScope } from './scope.js';

/** What a formula would give in the cells that it was filled over. */
export interface FormulaEvaluator {
  valueAt(row: number, column: number): Scalar;
  /** The first rows of its array, with about `most` values, and the height of all of it. */
  arrayAt(row: number, column: number, most: number): { rows: Scalar[][]; height: number };
  /** The number format that its results imply. */
  formatAt(row: number, column: number): string | undefined;
}

export const NOT_ONE_VALUE = CellError.of('#SPILL!', 'The formula gives several values. Write it to one cell.');

/** Checks a formula that is written for the first cell of an area, and computes it there without entering it. */
export function formulaEvaluator(text: string, scope: SheetScope, area: Area): FormulaEvaluator {
  const { workbook, sheet, byAgent } = scope;
  const formula = cellFormulaMaker(scope)(text, area.top, area.left);
  const index = workbook.sheets.findIndex(({ id }) => id === sheet.id);
  const [compileAt, programs] = [compilerFor(scope), new Map<number, Program>()];
  const [frame, budget] = [frameOn(workbook, index, byAgent), new Budget(workbook)];

  function programAt(row: number, column: number): Program {
    [frame.row, frame.column] = [row, column];
    let program = programs.get(column);
    if (program) return program;
    programs.set(column, (program = compileAt(formula.template, { row: area.top, column })));
    checkProgram(program, workbook, area);
    if (program.missingFunction) throw startLoading(program.missingFunction);
    return program;
  }

  const readable = (value: Scalar): Scalar =>
    value === ERRORS.denied
      ? fail('denied', "The formula reads private cells, which agents can't use. Work with the other cells.")
      : value;

  return {
    valueAt(row, column) {
      const { root } = programAt(row, column);
      return readable(budget.run(() => toSingle(root.evaluate(frame), NOT_ONE_VALUE), frame));
    },
    arrayAt(row, column, most) {
      const { root } = programAt(row, column);
      let array: ReturnType<FormulaEvaluator['arrayAt']> | undefined;
      const error = budget.run(() => {
        const grid = toGrid(toOperand(root.evaluate(frame)));
        const [height, width] = [grid.finiteHeight, grid.width];
        const length = Math.min(height, Math.ceil(most / width));
        reserveArray(length * width);
        const rowAt = (down: number): Scalar[] => Array.from({ length: width }, (_, across) => grid.get(down, across));
        array = { rows: Array.from({ length }, (_, down) => rowAt(down)), height };
        return null;
      }, frame);
      array ??= { rows: [[error]], height: 1 };
      for (const values of array.rows) values.forEach(readable);
      return array;
    },
    formatAt: (row, column) => resultFormat(formula, { row, column }, scope),
  };
}
