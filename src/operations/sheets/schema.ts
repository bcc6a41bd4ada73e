import * as v from 'valibot';
import type { OpResult } from '../../base/failure.js';
import { rowCountOf } from '../../query/remote-table.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { usedArea } from '../../store/filled-cells.js';
import { isUsedCells, mainTableOf } from '../../store/tables/range-table.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import type { ColumnInput, Sheet } from '../../store/workbook.js';
import { areaAddress, cellAddress, columnLetters } from '../../values/address.js';
import type { Option } from '../../values/labels.js';
import { countOf, quote } from '../../values/names.js';
import type { ColumnType } from '../../values/scalar.js';
import { defineAnswer, type Context } from '../define.js';
import { lazyBodies } from '../load-bodies.js';
import { wholeInput } from '../method.js';
import { partsSet } from '../view/view.js';
import { isPlainTable, outlineOf, type SheetOutline } from './outline.js';

export interface ColumnSchema extends Omit<ColumnInput, 'options' | 'cell' | 'validate' | 'editable'> {
  /** False where no cell of it can be edited. */
  editable?: false;
  header: string;
  type: ColumnType;
  /** Agents get only the labels. Absent where they are searched on a server. */
  options?: readonly (string | Option)[];
  /** Its letters in A1 addresses. */
  letter: string;
}

export interface Schema extends SheetOutline {
  readonly sheet: string;
  /** The table that the other fields are about. Absent on a sheet with none, where they are about its used cells. */
  readonly table?: string;
  /** The address of the first cell of the first record. Absent in a database table. */
  readonly firstRecord?: string;
  readonly rowCount: number;
  readonly columns: ColumnSchema[];
  /** The fields of the view that are set. */
  readonly view: Partial<ViewSpec>;
  /** How many rows pass the filter and the search. */
  readonly viewRowCount: number;
}

function columnSchema(column: Column, index: number, seesLabels: boolean): ColumnSchema {
  const { id, header, type, description, width, formula, labels, group, agentWritable } = column;
  const options = seesLabels ? column.options : column.options?.map((label) => labels?.optionOf(label) ?? label);
  const format = column.format || undefined;
  const agentReadable = column.isForbidden ? false : column.agentReadable;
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
    group,
    editable: column.editable === false ? false : undefined,
    agentWritable,
    agentReadable,
  };
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as unknown as ColumnSchema;
}

function schemaOf(context: Context): Schema {
  const { table } = context;
  const { sheet, records } = table;
  const { spec, rows } = context.view();
  rows.waitFor(0, 0);
  const columns = table.columns.map((column, i) => columnSchema(column, records.left + i, context.seesLabels));
  return {
    sheet: sheet.name,
    ...outlineOf(sheet),
    ...(!isUsedCells(table) && { table: table.name }),
    ...(!sheet.remote && columns.length > 0 && { firstRecord: cellAddress(records.top, records.left) }),
    rowCount: rowCountOf(table),
    columns,
    view: partsSet(context, spec),
    viewRowCount: rows.total,
  };
}

export const getSchema = defineAnswer({
  name: 'getSchema',
  takesTable: true,
  kind: 'read',
  description: "List a sheet's tables, and one table's columns with their types and locks, its row count and its view.",
  input: v.strictObject({}),
  run: (_, context) => schemaOf(context),
});

/** The counts are those of the main table. The outline is left out where that table, at A1, is all there is. */
export interface SheetSummary extends Partial<SheetOutline> {
  readonly name: string;
  readonly rowCount: number;
  readonly columnCount: number;
  /** The range that holds every filled cell. */
  readonly usedRange?: string;
  readonly isHidden?: true;
}

function summaryOf(sheet: Sheet): SheetSummary {
  const [table, outline] = [mainTableOf(sheet), outlineOf(sheet)];
  const used = isPlainTable(outline, sheet) ? undefined : usedArea(sheet);
  return {
    name: sheet.name,
    rowCount: rowCountOf(table),
    columnCount: table.columns.length,
    ...(used && { usedRange: areaAddress(used), ...outline }),
    ...(sheet.settings.isHidden && { isHidden: true }),
  };
}

export interface WorkbookAnswer {
  readonly title: string;
  readonly sheets: SheetSummary[];
  readonly activeSheet: string;
  readonly revision: number;
  readonly names: { name: string; formula: string }[];
  /** With `cells`, by sheet name: values, formulas and formats, as far as they fit one tool result. */
  readonly contents?: Record<string, object>;
}

export const getWorkbook = defineAnswer({
  name: 'getWorkbook',
  isWorkbookWide: true,
  kind: 'read',
  description: 'List the sheets, tables and names. cells adds their contents, in brief.',
  method: wholeInput,
  input: v.strictObject({ cells: v.optional(v.boolean()) }),
  run({ cells }, { workbook, activeSheetId, revision }): WorkbookAnswer {
    const { title, sheets, names } = workbook;
    return {
      title,
      sheets: sheets.map(summaryOf),
      activeSheet: (sheets.find(({ id }) => id === activeSheetId) ?? sheets[0]).name,
      revision,
      names: names.map(({ name, formula }) => ({ name, formula })),
      ...(cells && { contents: lazyBodies.get().contentsOf(workbook, activeSheetId) }),
    };
  },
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
  editable,
  agentWritable,
  agentReadable,
}: ColumnSchema): string {
  if (agentReadable === false) return `${letter} ${id} private`;
  const OPTIONS_SHOWN = 12;
  const shown = options?.slice(0, OPTIONS_SHOWN).map((option) => (typeof option === 'string' ? option : option.value));
  const choices = options && `(${shown?.join('|')}${options.length > OPTIONS_SHOWN ? '|…' : ''})`;
  const isLocked = agentWritable === false || editable === false || id === ID_COLUMN;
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

/** Where a table's records are, and what else is on its sheet. */
function describeOutline(table: Table, { tables, looseCells, firstRecord }: Schema): (string | false)[] {
  const { def, area, records, sheet } = table;
  if (isUsedCells(table))
    return [looseCells ? `No table: cells in ${looseCells.join(', ')}, with columns named by letter.` : 'It is blank.'];
  const others = tables.filter(({ name }) => name !== table.name).map(({ name, range }) => `${quote(name)} ${range}`);
  const parts = [
    def.hasHeader && `header in row ${area.top + 1}`,
    `records from row ${records.top + 1}`,
    area.bottom > records.bottom && `totals in row ${area.bottom}`,
  ];
  const name = table.name === sheet.name ? '' : ` ${quote(table.name)}`;
  return [
    firstRecord !== undefined && `Table${name} at ${areaAddress(area)}: ${parts.filter(Boolean).join(', ')}.`,
    others.length > 0 && `Other tables: ${others.join(', ')}.`,
    looseCells !== undefined && `Cells outside tables: ${looseCells.join(', ')}.`,
  ];
}

export const describe = defineAnswer({
  name: 'describe',
  takesTable: true,
  kind: 'read',
  description: 'Summarize a sheet: tables, other cells, columns (letter, id, type), view.',
  input: v.strictObject({}),
  run(_, context): string {
    const schema = schemaOf(context);
    const { sheet, rowCount, columns, view, viewRowCount } = schema;
    const others = context.workbook.sheets.filter(({ name }) => name !== sheet).map(({ name }) => quote(name));
    const repeated = [...context.sheet.rowIds.repeated].slice(0, 5).map(quote);
    return [
      `Sheet ${quote(sheet)}: ${countOf(rowCount, 'row')}, ${countOf(columns.length, 'column')}, revision ${context.revision}.`,
      ...describeOutline(context.table, schema),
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
