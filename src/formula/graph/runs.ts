import type { TableLayout } from '../../store/patches/layout.js';
import type { CellFormula, Sheet } from '../../store/workbook.js';
import { compile } from '../evaluate/compile.js';
import { constant } from '../evaluate/frame.js';
import type { FormulaSource, Program } from '../evaluate/program.js';
import type { WorkbookSchema } from '../evaluate/schema.js';
import { stretchesOf } from './stretches.js';

/** Consecutive rows of one column that share a formula. The graph's nodes are runs, never single cells. */
export interface Run {
  readonly sheet: number;
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
  readonly source: FormulaSource;
  readonly program: Program;
  readonly byAgent: boolean;
  /** Absent for a column formula. */
  readonly formula?: CellFormula;
}

/** The table that a cell is in, and the row from which that no longer holds. */
export function placeOf(
  tables: readonly TableLayout[],
  row: number,
  column: number,
): Pick<FormulaSource, 'table' | 'isInRecords'> & { until: number } {
  let until = Infinity;
  for (const table of tables) {
    const { top, bottom, columns } = table;
    if (!(column >= columns[0]?.index && column <= columns[columns.length - 1].index)) continue;
    const first = table.hasHeader ? top - 1 : top;
    if (row < first) until = Math.min(until, first);
    else if (row >= top && row < bottom) return { table, isInRecords: true, until: bottom };
    else if (row < top || (row === bottom && table.hasTotals)) return { table, until: row + 1 };
  }
  return { until };
}

/** A column's runs from top to bottom. In a table's records, a column formula takes the place of the cells' own. */
export function runsOf(schema: WorkbookSchema, sheet: number, column: number, { columns, order }: Sheet): Run[] {
  const { fields, formulas } = columns[column];
  const { tables } = schema.sheets[sheet];
  const runs: Run[] = [];
  for (const table of tables) {
    const [field, top, bottom] = [fields[table.id], table.top, Math.min(table.bottom, order.count)];
    if (field?.formula === undefined || top >= bottom) continue;
    const source = { text: field.formula, sheet, column, row: top, table, isInRecords: true };
    runs.push({
      sheet,
      column,
      top,
      bottom,
      source,
      program: compile(schema, source),
      byAgent: Boolean(field.formulaByAgent),
    });
  }
  const hasColumnFormula = runs.length > 0;
  for (const { formula, ...rows } of stretchesOf(formulas, order)) {
    const { template: text, isLegacy, byAgent = false, saved } = formula;
    const dataTable = formula.isDataTable ? formula.array : undefined;
    for (let top = rows.top, bottom; top < rows.bottom; top = bottom) {
      const { table, isInRecords, until } = placeOf(tables, top, column);
      bottom = Math.min(until, rows.bottom);
      if (table && isInRecords && fields[table.id]?.formula !== undefined) continue;
      const source = { text, sheet, column, table, isInRecords, isLegacy, dataTable };
      const compiled = compile(schema, source);
      // A file that was never calculated has no value to show, so the cell says what is missing.
      const program = saved && saved.value !== null ? { ...compiled, root: constant(saved.value) } : compiled;
      runs.push({ sheet, column, top, bottom, source, program, byAgent, formula });
    }
  }
  return hasColumnFormula ? runs.sort((a, b) => a.top - b.top) : runs;
}
