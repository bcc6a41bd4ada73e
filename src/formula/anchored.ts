// Formulas that are written for one cell and asked about others, as those of conditional formats and validations are.

import { overlaps, type Area } from '../values/address.js';
import { ERRORS, type Scalar } from '../values/scalar.js';
import { checkProgram } from './check.js';
import { Budget } from './evaluate/budget.js';
import { compile } from './evaluate/compile.js';
import { toOperand, type Frame } from './evaluate/frame.js';
import type { Program } from './evaluate/program.js';
import { schemaOf } from './evaluate/schema.js';
import { frameOn } from './expression.js';
import { startLoading } from './functions/loading.js';
import { rowsRead } from './graph/graph.js';
import { placeOf } from './graph/runs.js';
import { Grid } from './grid.js';
import type { SheetScope } from './scope.js';
import type { Anchor } from './syntax/area-reference.js';
import { withAreasWritten } from './syntax/template.js';
import { tokenize, withEqualsSign } from './syntax/tokenize.js';

/** A formula that was written for one cell, as it reads when it is filled into another. */
export function refilled(text: string, from: Anchor, to: Anchor): string {
  return from.row === to.row && from.column === to.column ? text : withAreasWritten(tokenize(text, from), to);
}

/** One such formula on one version of a workbook. What is the same for a column's cells is computed once. */
export class AnchoredFormula {
  readonly #scope: SheetScope;
  readonly #anchor: Anchor;
  readonly #template: string;
  readonly #sheet: number;
  readonly #budget: Budget;
  readonly #columns = new Map<string, { program: Program; frame?: Frame }>();

  constructor(text: string, anchor: Anchor, scope: SheetScope) {
    this.#scope = scope;
    this.#anchor = anchor;
    this.#template = withAreasWritten(tokenize(withEqualsSign(text), anchor));
    this.#sheet = scope.workbook.sheets.findIndex(({ id }) => id === scope.sheet.id);
    this.#budget = new Budget(scope.workbook);
  }

  /** It is wrongly written, or needs another file or an unknown function. */
  get isUnusable(): boolean {
    const { problem, isForeign } = this.#compiled(this.#anchor).program;
    return problem !== undefined || isForeign;
  }

  /** Refuses bad syntax, unknown names, and cells that the caller may not read from these rows. */
  check(rows: Pick<Area, 'top' | 'bottom'>): void {
    checkProgram(this.#compiled(this.#anchor).program, this.#scope.workbook, rows);
  }

  /** Whether, from some cell of `area`, it may read a cell of the areas that `areasOn` gives for a sheet's index. */
  mayRead(area: Area, areasOn: (sheet: number) => readonly Area[]): boolean {
    const last = Math.max(area.left, Math.min(area.right, this.#scope.sheet.columns.length) - 1);
    for (let column = area.left; column <= last; column++) {
      const { reads, readsAnywhere } = this.#compiled({ row: area.top, column }).program;
      if (readsAnywhere) return true;
      for (const extent of reads) {
        const [top, bottom] = rowsRead(extent, area.top, area.bottom);
        if (areasOn(extent.sheet).some((other) => overlaps(other, { ...extent, top, bottom }))) return true;
      }
    }
    return false;
  }

  /** Its result for a cell; of an array, the first item. Throws `StillLoading` while a function is on its way. */
  valueAt(cell: Anchor): Scalar {
    return this.readAt(cell, (result) => (result instanceof Grid ? result.get(0, 0) : result));
  }

  /** Hands its result for a cell to `read`, which may look into a range. A refusal or a limit ends that with an error. */
  readAt<T>(cell: Anchor, read: (result: Scalar | Grid) => T): T | Scalar {
    const compiled = this.#compiled(cell);
    const { missingFunction, root } = compiled.program;
    if (missingFunction) {
      this.#columns.clear();
      const loading = startLoading(missingFunction);
      if (loading) throw loading;
      return this.readAt(cell, read);
    }
    const { workbook, byAgent } = this.#scope;
    const frame = Object.assign((compiled.frame ??= frameOn(workbook, this.#sheet, byAgent)), {
      row: cell.row,
      column: cell.column,
    });
    let answer: T | Scalar = ERRORS.value;
    const aborted = this.#budget.run(() => {
      const result = root.evaluate(frame);
      answer = read(result instanceof Grid ? result : toOperand(result));
      return null;
    }, frame);
    return aborted ?? answer;
  }

  #compiled({ row, column }: Anchor): { program: Program; frame?: Frame } {
    const schema = schemaOf(this.#scope.workbook);
    const { table, isInRecords } = placeOf(schema.sheets[this.#sheet].tables, row, column);
    const key = `${column} ${table?.id} ${isInRecords}`;
    let compiled = this.#columns.get(key);
    if (!compiled) {
      compiled = { program: compile(schema, { text: this.#template, sheet: this.#sheet, column, table, isInRecords }) };
      this.#columns.set(key, compiled);
    }
    return compiled;
  }
}
