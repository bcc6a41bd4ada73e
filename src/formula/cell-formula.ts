import type { StoredRow } from '../store/rows/slots.js';
import type { CellFormula } from '../store/workbook.js';
import { checkProgram } from './check.js';
import { compile } from './evaluate/compile.js';
import type { Program } from './evaluate/program.js';
import { schemaOf } from './evaluate/schema.js';
import { placeOf } from './graph/runs.js';
import type { SheetScope } from './scope.js';
import type { Anchor } from './syntax/area-reference.js';
import { checkLength } from './syntax/parse.js';
import { Stencil } from './syntax/stencil.js';
import { withAreasWritten } from './syntax/template.js';
import { tokenize, withEqualsSign } from './syntax/tokenize.js';

export { formulaText } from './syntax/template.js';

/**
 * How many of a column's latest formulas a new one is compared with, for sheets whose rows alternate between formulas.
 */
const STENCILS_KEPT = 4;

/** Gives the formula for what was written in a cell. */
export type FormulaMaker = (text: string, row: StoredRow, column: number) => CellFormula;

/** Formulas that differ only as filling down makes them differ are one object, and cost a scan instead of a parse. */
function sharingFills(make: (text: string, anchor: Anchor) => CellFormula): FormulaMaker {
  const latest: { stencil: Stencil; formula: CellFormula }[][] = [];
  return (text, row, column) => {
    const known = latest[column] ?? [];
    for (let i = 0; i < known.length; i++) if (known[i].stencil.fits(text, row)) return known[i].formula;
    const formula = make(text, { row, column });
    latest[column] = [{ stencil: new Stencil(text, { row, column }), formula }, ...known].slice(0, STENCILS_KEPT);
    return formula;
  };
}

/** Makes the function that compiles a template, or A1 text, for a cell of a sheet. */
export function compilerFor({
  workbook,
  sheet: { id },
}: SheetScope): (text: string, cell: Anchor, isA1?: boolean) => Program {
  const schema = schemaOf(workbook);
  const sheet = schema.sheets.findIndex((other) => other.id === id);
  return (text, { row, column }, isA1) => {
    const { table, isInRecords } = placeOf(schema.sheets[sheet].tables, row, column);
    return compile(schema, { text, sheet, column, row: isA1 ? row : undefined, table, isInRecords });
  };
}

/** Makes the function that turns what was typed in a cell into its formula, or refuses it. */
export function cellFormulaMaker(scope: SheetScope): FormulaMaker {
  const programOf = compilerFor(scope);
  const formulas = new Map<string, CellFormula>();
  return sharingFills((typed, anchor) => {
    const text = withEqualsSign(typed);
    checkLength(text);
    const tokens = tokenize(text, anchor);
    const template = withAreasWritten(tokens);
    const program = programOf(template, anchor);
    // A refusal gives positions in the text as it was typed.
    const isAtFault = program.problem || tokens.some(({ kind }) => kind === 'unknown');
    const rows = { top: anchor.row, bottom: anchor.row + 1 };
    checkProgram(isAtFault ? programOf(text, anchor, true) : program, scope.workbook, rows);
    const formula = formulas.get(template) ?? (scope.byAgent ? { template, byAgent: true } : { template });
    formulas.set(template, formula);
    return formula;
  });
}

/** Makes the function that turns a file's text into a formula of some `kind`. It never refuses. */
export function fileFormulaMaker(kind: Omit<CellFormula, 'template'> = {}): FormulaMaker {
  const formulas = new Map<string, CellFormula>();
  return sharingFills((text, anchor) => {
    const template = withAreasWritten(tokenize(withEqualsSign(text), anchor));
    const formula = formulas.get(template) ?? { template, ...kind };
    formulas.set(template, formula);
    return formula;
  });
}

/** Makes the test of whether a file's formula can't be computed here, so that its cell must keep the saved value. */
export function foreignFormulaTest(
  scope: SheetScope,
): (formula: CellFormula, row: StoredRow, column: number) => boolean {
  const programOf = compilerFor(scope);
  return ({ template, isDataTable }, row, column) => !isDataTable && programOf(template, { row, column }).isForeign;
}
