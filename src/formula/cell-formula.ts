import type { StoredRow } from '../store/rows/slots.js';
import type { CellFormula } from '../store/workbook.js';
import { checkProgram } from './check.js';
import { compile } from './evaluate/compile.js';
import { schemaOf } from './evaluate/schema.js';
import { sheetIndexOf, type FormulaScope } from './scope.js';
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

/**
 * Makes the function that turns what was typed in a cell into its formula, or refuses it. Formulas that differ only as
 * filling down makes them differ give the same object, and cost a scan instead of a parse.
 */
export function cellFormulaMaker(scope: FormulaScope): (text: string, row: StoredRow, column: number) => CellFormula {
  const [schema, sheet] = [schemaOf(scope.workbook), sheetIndexOf(scope)];
  const formulas = new Map<string, CellFormula>();
  const latest: { stencil: Stencil; formula: CellFormula }[][] = [];

  const make = (typed: string, anchor: Anchor): CellFormula => {
    const text = withEqualsSign(typed);
    checkLength(text);
    const tokens = tokenize(text, anchor);
    const template = withAreasWritten(tokens);
    const program = compile(schema, { text: template, sheet, column: anchor.column });
    // A refusal gives positions in the text as it was typed.
    const isAtFault = program.problem || tokens.some(({ kind }) => kind === 'unknown');
    checkProgram(isAtFault ? compile(schema, { text, sheet }) : program, scope.workbook);
    const formula = formulas.get(template) ?? (scope.byAgent ? { template, byAgent: true } : { template });
    formulas.set(template, formula);
    const known = { stencil: new Stencil(typed, anchor), formula };
    latest[anchor.column] = [known, ...(latest[anchor.column] ?? [])].slice(0, STENCILS_KEPT);
    return formula;
  };

  return (text, row, column) => {
    const known = latest[column] ?? [];
    for (let i = 0; i < known.length; i++) if (known[i].stencil.fits(text, row)) return known[i].formula;
    return make(text, { row, column });
  };
}
