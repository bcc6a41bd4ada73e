import { countLeading } from '../../base/search-sorted.js';
import type { TableLayout } from '../../store/patches/layout.js';
import { differingRows } from '../../store/rows/order-differences.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import type { CellFormula, Sheet, SheetColumn } from '../../store/workbook.js';
import { compile } from '../evaluate/compile.js';
import { constant } from '../evaluate/frame.js';
import type { FormulaSource, Program } from '../evaluate/program.js';
import type { WorkbookSchema } from '../evaluate/schema.js';
import { addStretch, stretchesOf, type FormulaStretch } from './stretches.js';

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

/** A column's runs from top to bottom, with what they were made from. */
export interface ColumnRuns extends Pick<SheetColumn, 'formulas' | 'fields'> {
  readonly order: RowOrder;
  readonly runs: readonly Run[];
}

/** How a column's runs differ from those of an earlier version. */
export interface RunChanges {
  readonly runs: readonly Run[];
  readonly removed: readonly Run[];
  readonly added: readonly Run[];
}

interface ColumnPlace {
  readonly schema: WorkbookSchema;
  readonly sheet: number;
  readonly column: number;
}

/** More changed rows than this are quicker to read with the whole column. */
const MOST_ROWS_SPLICED = 1024;

function columnFormulasOf(fields: SheetColumn['fields']): string {
  let text = '';
  for (const id in fields) text += `${id} ${!fields[id].formulaByAgent} ${fields[id].formula}\n`;
  return text;
}

export const isSameColumnFormulas = (a: SheetColumn['fields'], b: SheetColumn['fields']): boolean =>
  a === b || columnFormulasOf(a) === columnFormulasOf(b);

/** The index of the run that holds a row, or else of the next. */
export function firstEndingAfter(runs: readonly Run[], row: number): number {
  return countLeading(runs, ({ bottom }) => bottom <= row);
}

function columnFormulaRuns({ schema, sheet, column }: ColumnPlace, { fields }: SheetColumn, order: RowOrder): Run[] {
  return schema.sheets[sheet].tables.flatMap((table) => {
    const [field, top, bottom] = [fields[table.id], table.top, Math.min(table.bottom, order.count)];
    if (field?.formula === undefined || top >= bottom) return [];
    const source = { text: field.formula, sheet, column, row: top, table, isInRecords: true };
    const byAgent = Boolean(field.formulaByAgent);
    return { sheet, column, top, bottom, source, program: compile(schema, source), byAgent, formula: undefined };
  });
}

/** In a table's records, a column formula takes the place of the cells' own. */
function cellRuns(place: ColumnPlace, { fields }: SheetColumn, stretches: readonly FormulaStretch[]): Run[] {
  const { schema, sheet, column } = place;
  const { tables } = schema.sheets[sheet];
  const runs: Run[] = [];
  for (const { formula, top: first, bottom: end } of stretches) {
    const { template: text, isLegacy, byAgent = false, saved } = formula;
    const dataTable = formula.isDataTable ? formula.array : undefined;
    for (let top = first, bottom; top < end; top = bottom) {
      const { table, isInRecords, until } = placeOf(tables, top, column);
      bottom = Math.min(until, end);
      if (table && isInRecords && fields[table.id]?.formula !== undefined) continue;
      const source = { text, sheet, column, table, isInRecords, isLegacy, dataTable };
      const compiled = compile(schema, source);
      // A file that was never calculated has no value to show, so the cell says what is missing.
      const program = saved && saved.value !== null ? { ...compiled, root: constant(saved.value) } : compiled;
      runs.push({ sheet, column, top, bottom, source, program, byAgent, formula });
    }
  }
  return runs;
}

/** The rows from the first to the last whose formula may have changed, if rows were at most added at the end. */
function changedRows(was: ColumnRuns, { formulas }: SheetColumn, order: RowOrder): [number, number] | undefined {
  const { count } = was.order;
  const { start, oldEnd } = differingRows(was.order, order);
  if (start < count || oldEnd < count || Math.abs(formulas.size - was.formulas.size) > MOST_ROWS_SPLICED)
    return undefined;
  const rows = formulas === was.formulas ? [] : order.rowsOf(formulas.changedSlots(was.formulas, Object.is));
  return [Math.min(rows.at(0) ?? count, count), order.count > count ? order.count : (rows.at(-1) ?? count - 1) + 1];
}

/** Replaces the runs that hold or touch the changed rows, and keeps the others. */
function spliced(place: ColumnPlace, cells: SheetColumn, order: RowOrder, was: ColumnRuns): RunChanges | undefined {
  const [top, bottom] = changedRows(was, cells, order) ?? [0, Infinity];
  if (bottom - top > MOST_ROWS_SPLICED) return undefined;
  const [from, to] = [firstEndingAfter(was.runs, top - 1), countLeading(was.runs, (run) => run.top <= bottom)];
  const removed = was.runs.slice(from, to);
  const [first, last] = [removed.at(0), removed.at(-1)];
  const stretches: FormulaStretch[] = [];
  if (first && first.top < top) addStretch(stretches, first.top, top, first.formula);
  for (let row = top; row < bottom; row++) addStretch(stretches, row, row + 1, cells.formulas.get(order.slotAt(row)));
  if (last && last.bottom > bottom) addStretch(stretches, bottom, last.bottom, last.formula);
  const added = cellRuns(place, cells, stretches);
  return { runs: was.runs.slice(0, from).concat(added, was.runs.slice(to)), removed, added };
}

/** A column's runs. It shares those that haven't changed with `was`, which is of a schema of the same family. */
export function runsOf(place: ColumnPlace, { columns, order }: Sheet, was?: ColumnRuns): RunChanges {
  const cells = columns[place.column];
  const ofColumn = columnFormulaRuns(place, cells, order);
  const canSplice =
    was && ofColumn.length === 0 && was.runs.length > 0 && isSameColumnFormulas(was.fields, cells.fields);
  const changes = canSplice ? spliced(place, cells, order, was) : undefined;
  if (changes) return changes;
  const ofCells = cellRuns(place, cells, stretchesOf(cells.formulas, order));
  const runs = ofColumn.length > 0 ? [...ofColumn, ...ofCells].sort((a, b) => a.top - b.top) : ofCells;
  return { runs, removed: was?.runs ?? [], added: runs };
}
