import { atOnce, type Sliced } from '../base/slices.js';
import { fail } from '../base/failure.js';
import { LIMITS } from '../base/limits.js';
import { findColumn } from '../store/lookup.js';
import type { Slots } from '../store/rows/slots.js';
import { findCoded, type Cells } from '../store/vectors/cells.js';
import type { Vector } from '../store/vectors/vector.js';
import type { Workbook } from '../store/workbook.js';
import { ERRORS, type ColumnType, type Scalar } from '../values/scalar.js';
import { checkProgram } from './check.js';
import { withDateLiterals } from './date-literals.js';
import { Budget } from './evaluate/budget.js';
import { compile } from './evaluate/compile.js';
import { Frame, toOperand } from './evaluate/frame.js';
import type { Program } from './evaluate/program.js';
import { LiveWorkbook, Reader, type ReadHooks } from './evaluate/reader.js';
import { evaluateInRows } from './evaluate/rows.js';
import { startLoading } from './functions/loading.js';
import { graphOf } from './graph/graph.js';
import { toGrid } from './grid.js';
import { agentTaint, guardHooks } from './privacy.js';
import { staticTypeOf } from './result-type.js';
import { TOO_MANY_STEPS } from './runtime.js';
import { siteOf, tableNamedBy, type FormulaScope } from './scope.js';
import { FIRST_CELL, writeArea, type Coordinate } from './syntax/area-reference.js';
import { writeColumns } from './syntax/column-reference.js';
import { rewriteTokens, tokenize, withEqualsSign } from './syntax/tokenize.js';

function programOf(text: string, scope: FormulaScope): Program {
  const { schema, home } = siteOf(scope);
  const { top, right } = scope.table.records;
  const column = Math.min(right, LIMITS.columnsInSheet - 1);
  return compile(schema, { ...home, text: withEqualsSign(text), row: top, column, isInRecords: true });
}

/** Refuses bad syntax, unknown functions and columns, and columns that the caller may not read. */
export function checkFormula(text: string, scope: FormulaScope): void {
  checkProgram(programOf(text, scope), siteOf(scope).workbook, scope.table.records);
}

/** Checks a formula over a table's records, and gives the text to compute: ISO text beside a date becomes that date. */
export function readRowFormula(text: string, scope: FormulaScope): string {
  checkFormula(text, scope);
  return withDateLiterals(text, scope);
}

/** A frame for a formula on the sheet at an index, which reads results that are already computed. */
export function frameOn(workbook: Workbook, sheet: number, byAgent = false): Frame {
  const spillAt: ReadHooks['spillAt'] = ({ sheet, index: left, column, order }, top) => {
    const spill = workbook.sheets[sheet].spills.find(
      ({ slot, columnKey }) => slot === order.slotAt(top) && columnKey === column.key,
    );
    return spill && !spill.isBlocked ? { top, left, bottom: top + spill.height, right: left + spill.width } : undefined;
  };
  const taint = byAgent ? agentTaint(workbook) : undefined;
  const hooks = byAgent ? { spillAt, ...guardHooks(taint ? [taint] : []) } : { spillAt };
  return new Frame(new Reader(new LiveWorkbook(workbook), hooks), sheet, {
    runsIn: (...column) => graphOf(workbook).runsIn(...column),
    compileAt: (...cell) => graphOf(workbook).compileAt(...cell),
  });
}

function frameFor(scope: FormulaScope): Frame {
  const { workbook, home } = siteOf(scope);
  const frame = frameOn(workbook, home.sheet, scope.byAgent);
  frame.column = scope.table.records.right;
  return frame;
}

/**
 * Checks a formula, and gives its result for each of the records. A1 references are written as for the first record, and move
 * down with the row as they do when a formula is filled. A blank result stays blank. Knowing the `destination`
 * spares coding texts twice.
 */
export function* evaluatingRows(text: string, scope: FormulaScope, slots: Slots, destination?: Vector): Sliced<Cells> {
  const program = programOf(text, scope);
  const { workbook } = siteOf(scope);
  checkProgram(program, workbook, scope.table.records);
  if (program.missingFunction) throw startLoading(program.missingFunction);
  const dictionary = destination?.isEmpty === false ? destination.dictionary.forResults() : undefined;
  const cells = yield* evaluateInRows(program, workbook, frameFor(scope), slots, dictionary);
  // Rows that came too late for the budget must not be stored as errors.
  if (destination && cells.dictionary.mayHoldErrors && findCoded(cells, (value) => value === TOO_MANY_STEPS) >= 0) {
    const advice = 'Update fewer rows at a time, or use a column formula.';
    fail('limit_exceeded', `The formula needs too many steps. ${advice}`, { limit: 'stepsInExpression' });
  }
  if (scope.byAgent && cells.dictionary.mayHoldErrors && findCoded(cells, (value) => value === ERRORS.denied) >= 0) {
    fail('denied', "The formula reads private cells, which agents can't use. Work with the other cells.");
  }
  return cells;
}

export const evaluateRows = atOnce(evaluatingRows);

/** The first values of the range or the array that a formula gives, row by row. If it can't be computed, its error. */
export function evaluateList(text: string, scope: FormulaScope, most: number): Scalar[] {
  const program = programOf(text, scope);
  if (program.missingFunction) throw startLoading(program.missingFunction);
  const frame = frameFor(scope);
  let values: Scalar[] | undefined;
  const error = new Budget(siteOf(scope).workbook).run(() => {
    const grid = toGrid(toOperand(program.root.evaluate(frame)));
    values = Array.from({ length: Math.min(most, grid.finiteHeight * grid.width) }, (_, i) => grid.at(i));
    return null;
  }, frame);
  return values ?? [error];
}

/** The ids of the columns of the scope's table that a formula may read. Never refuses. */
export function columnsUsedBy(text: string, scope: FormulaScope): string[] {
  const { reads, readsAnywhere } = programOf(text, scope);
  const { home } = siteOf(scope);
  const extents = [...reads].filter(({ sheet }) => sheet === home.sheet);
  const isRead = (index: number): boolean => extents.some(({ left, right }) => index >= left && index < right);
  return home.table.columns.filter(({ index }) => readsAnywhere || isRead(index)).map(({ id }) => id);
}

/** The formula with ids in place of headers, so that it outlasts the renaming of a column. */
export function withColumnIds(text: string, scope: FormulaScope): string {
  return rewriteTokens(tokenize(text, FIRST_CELL), (token) => {
    if (token.kind !== 'columns') return undefined;
    const { reference } = token;
    const columns = tableNamedBy(reference, scope)?.columns ?? [];
    const ids = reference.columns.map((name) => findColumn(columns, name)?.id ?? name);
    return ids.every((id, i) => id === reference.columns[i]) ? undefined : writeColumns({ ...reference, columns: ids });
  });
}

/** The formula as a name's definition, which means the same cells wherever it is used: each reference is absolute and names its sheet or table. */
export function withSheetNames(text: string, scope: FormulaScope): string {
  const fixed = (side?: Coordinate): Coordinate | undefined => side && { ...side, isAbsolute: true };
  return rewriteTokens(tokenize(withEqualsSign(text), FIRST_CELL), (token) => {
    if (token.kind === 'area') {
      const { sheet = scope.table.sheet.name, isCell, ...sides } = token.reference;
      const [top, left, bottom, right] = [sides.top, sides.left, sides.bottom, sides.right].map(fixed);
      return writeArea({ sheet, top, left, bottom, right, isCell }, FIRST_CELL);
    }
    if (token.kind !== 'columns' || token.reference.sheet !== undefined) return undefined;
    const table = tableNamedBy(token.reference, scope);
    const isColumn = table && token.reference.columns.every((name) => findColumn(table.columns, name));
    return isColumn ? writeColumns({ ...token.reference, sheet: table.name }) : undefined;
  });
}

/** The type of a formula's results, where the formula tells it: `=[@date]+30` is a date. */
export function resultType(text: string, scope: FormulaScope): ColumnType | undefined {
  return programOf(text, scope).problem ? undefined : staticTypeOf(withEqualsSign(text), scope);
}
