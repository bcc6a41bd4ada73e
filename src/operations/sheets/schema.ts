import * as v from 'valibot';
import type { OpResult } from '../../base/failure.js';
import { rowCountOf } from '../../query/remote-table.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { isForbidden } from '../../store/lookup.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import type { ColumnInput } from '../../store/workbook.js';
import { columnLetters } from '../../values/address.js';
import { countOf, quote } from '../../values/names.js';
import type { ColumnType } from '../../values/scalar.js';
import { defineAnswer, type Context } from '../define.js';
import { wholeInput } from '../method.js';
import { partsSet } from '../view/view.js';

export interface ColumnSchema extends Omit<ColumnInput, 'validate'> {
  header: string;
  type: ColumnType;
  /** Its letters in A1 addresses. */
  letter: string;
}

export interface Schema {
  readonly sheet: string;
  readonly rowCount: number;
  readonly columns: ColumnSchema[];
  /** The fields of the view that are set. */
  readonly view: Partial<ViewSpec>;
  /** How many rows pass the filter and the search. */
  readonly viewRowCount: number;
}

function columnSchema(column: Column, index: number): ColumnSchema {
  const { id, header, type, description, width, formula, options, agentWritable } = column;
  const format = column.format || undefined;
  const agentReadable = isForbidden(column) ? false : column.agentReadable;
  const fields = {
    id,
    header,
    type,
    letter: columnLetters(index),
    description,
    width,
    format,
    formula,
    options,
    agentWritable,
    agentReadable,
  };
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as unknown as ColumnSchema;
}

function schemaOf(context: Context): Schema {
  const { sheet } = context;
  const { spec, rows } = context.view();
  rows.waitFor(0, 0);
  const columns = sheet.columns.map(columnSchema);
  return {
    sheet: sheet.name,
    rowCount: rowCountOf(sheet),
    columns,
    view: partsSet(context, spec),
    viewRowCount: rows.total,
  };
}

export const getSchema = defineAnswer({
  name: 'getSchema',
  kind: 'read',
  description: "List a sheet's columns with their types and locks, its row count and its view.",
  input: v.strictObject({}),
  run: (_, context) => schemaOf(context),
});

export interface WorkbookAnswer {
  readonly title: string;
  readonly sheets: { name: string; rowCount: number; columnCount: number }[];
  readonly activeSheet: string;
  readonly revision: number;
  readonly names: { name: string; formula: string }[];
}

export const getWorkbook = defineAnswer({
  name: 'getWorkbook',
  isWorkbookWide: true,
  kind: 'read',
  description: 'The title, sheets, active sheet and revision.',
  method: wholeInput,
  input: v.strictObject({}),
  run: (_, { workbook: { title, sheets, names }, activeSheetId, revision }): WorkbookAnswer => ({
    title,
    sheets: sheets.map((sheet) => ({
      name: sheet.name,
      rowCount: rowCountOf(sheet),
      columnCount: sheet.columns.length,
    })),
    activeSheet: (sheets.find(({ id }) => id === activeSheetId) ?? sheets[0]).name,
    revision,
    names: names.map(({ name, formula }) => ({ name, formula })),
  }),
});

/** One column in a line, such as `C price "Unit price" number locked`. */
export function describeColumn({
  letter,
  id,
  header,
  type,
  format,
  formula,
  options,
  description,
  agentWritable,
  agentReadable,
}: ColumnSchema): string {
  if (agentReadable === false) return `${letter} ${id} private`;
  const OPTIONS_SHOWN = 12;
  const choices =
    options && `(${options.slice(0, OPTIONS_SHOWN).join('|')}${options.length > OPTIONS_SHOWN ? '|…' : ''})`;
  const isLocked = agentWritable === false || id === ID_COLUMN;
  return [
    letter,
    id,
    header !== id && quote(header),
    type,
    choices,
    format && `as ${quote(format)}`,
    formula,
    isLocked && 'locked',
    description && `: ${description}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const describe = defineAnswer({
  name: 'describe',
  kind: 'read',
  description: 'Summarize a sheet: its size, its columns (letter, id, type) and its view.',
  input: v.strictObject({}),
  run(_, context): string {
    const { sheet, rowCount, columns, view, viewRowCount } = schemaOf(context);
    const others = context.workbook.sheets.filter(({ name }) => name !== sheet).map(({ name }) => quote(name));
    const repeated = [...context.sheet.rowIds.repeated].slice(0, 5).map(quote);
    return [
      `Sheet ${quote(sheet)}: ${countOf(rowCount, 'row')}, ${countOf(columns.length, 'column')}, revision ${context.revision}.`,
      Object.keys(view).length > 0 && `View (${countOf(viewRowCount, 'row')}): ${JSON.stringify(view)}`,
      others.length > 0 && `Other sheets: ${others.join(', ')}.`,
      repeated.length > 0 && `Row ids that several rows share: ${repeated.join(', ')}.`,
      ...columns.map(describeColumn),
    ]
      .filter(Boolean)
      .join('\n');
  },
});

export interface SchemaMethods {
  getWorkbook(): OpResult<WorkbookAnswer>;
}
