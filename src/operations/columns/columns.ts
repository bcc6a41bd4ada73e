import { isValidFormat } from 'numfmt';
import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { evaluateRows, readRowFormula, resultType } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { blankColumns, insertColumns, setValues } from '../../store/edits.js';
import { findColumn, requireColumn } from '../../store/lookup.js';
import { defineColumn, rowIdVector, sampleType } from '../../store/tables/load.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellAt } from '../../store/vectors/cells.js';
import { createColumn, type ColumnDef, type ColumnInput, type Sheet } from '../../store/workbook.js';
import { quote, unusedName } from '../../values/names.js';
import { COLUMN_TYPES, isDateType, type ColumnType } from '../../values/scalar.js';
import { defineWrite, type WriteContext } from '../define.js';
import { hostValue, position } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { positional, type WriteOptions, type Written } from '../method.js';
import { checkPosition } from '../rows/rows.js';
import { checkDateOrder, convertEnteredValues } from './retype.js';

const ROWS_TO_JUDGE_TYPE = 200;

export const numberFormat = v.pipe(
  v.string(),
  v.maxLength(255),
  v.check((pattern) => isValidFormat(pattern), 'Expected an Excel number format, such as "#,##0.00".'),
);
const label = v.pipe(v.string(), v.maxLength(2000));
const width = v.pipe(v.number(), v.minValue(1), v.maxValue(10_000));
const columnType = v.picklist(COLUMN_TYPES);

export const columnFields = {
  id: v.optional(label),
  header: v.optional(label),
  type: v.optional(columnType),
  formula: v.optional(v.string()),
  format: v.optional(numberFormat),
  options: v.optional(v.array(v.string())),
  description: v.optional(label),
  width: v.optional(width),
};

/** What only the host may set. */
export const lockFields = {
  validate: v.optional(hostValue<ColumnInput['validate']>()),
  agentWritable: v.optional(v.boolean()),
  agentReadable: v.optional(v.boolean()),
};

const withEquals = (formula: string): string => formula.trim().replace(/^=?/, '=');

/** The type of a column that a formula computes, from the formula or else from its first results. */
export function typeOfFormula(formula: string, scope: FormulaScope): ColumnType {
  const known = resultType(formula, scope);
  if (known) return known;
  const results = evaluateRows(formula, scope, scope.sheet.order.slots.subarray(0, ROWS_TO_JUDGE_TYPE));
  const type = sampleType(results.length, (row) => cellAt(results, row));
  return type === 'date' || type === 'datetime' ? 'text' : type;
}

/** Checks a column's formula. Text in a date column would read like dates, and never match one. */
function readColumnFormula(given: string, type: ColumnType | undefined, scope: FormulaScope): string {
  const formula = readRowFormula(withEquals(given), scope);
  if (type && isDateType(type) && resultType(formula, scope) === 'text')
    fail('invalid_argument', `The formula gives text, and the column holds dates. Wrap it in DATEVALUE(…).`);
  return formula;
}

/** Refuses an id or a header that another column has. */
export function checkNameIsFree(sheet: Sheet, name: string, owner?: Column): void {
  const other = findColumn(
    sheet.columns.filter((column) => column !== owner),
    name,
  );
  if (other)
    fail(
      'conflict',
      `Column ${quote(other.id)} is already called ${quote(name)}. Use another name, or change that column.`,
    );
}

/** An id that no column of the sheet has, made from a header. */
export function idFromHeader(sheet: Sheet, header: string): string {
  const id =
    header
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '') || 'column';
  return unusedName(id, (name) => name === ID_COLUMN || findColumn(sheet.columns, name) !== undefined);
}

function addOne(
  context: WriteContext,
  input: Partial<ColumnInput>,
  at = context.sheet.columns.length,
): { readonly columnId: string } {
  const { sheet, edit, byAgent } = context;
  const { header } = input;
  const id =
    input.id ?? (header ? idFromHeader(sheet, header) : fail('invalid_argument', 'A column needs an id or a header.'));
  for (const name of [id, header ?? id]) checkNameIsFree(sheet, name);
  const formula = input.formula ? readColumnFormula(input.formula, input.type, context) : undefined;
  const def = defineColumn(
    { ...input, id, formula, type: input.type ?? (formula ? typeOfFormula(formula, context) : undefined) },
    () => 'any',
  );
  const cells = id === ID_COLUMN ? rowIdVector(sheet.rowIds, def.type) : undefined;
  const column = createColumn(formula && byAgent ? { ...def, formulaByAgent: true } : def, cells);
  insertColumns(edit, sheet.id, checkPosition('at', at, sheet.columns.length), [column]);
  return { columnId: id };
}

const placement = v.optional(v.strictObject({ at: v.optional(position) }), {});

export const addColumn = defineWrite({
  name: 'addColumn',
  kind: 'write',
  effects: ['grid.add_column'],
  description:
    'Add a column. With def.formula, e.g. "=[@price]-[@cost]", it is computed for every row and stays up to date.',
  guide: 'format is an Excel number format. options makes a list to choose from. opts.at is a stored index from 0.',
  input: v.strictObject({ def: v.strictObject(columnFields), opts: placement }),
  rephrase({ at, ...given }) {
    const isFlat = !isRecord(given.def) && typeof given.def !== 'string';
    const inDef = Object.entries(given).filter(([key]) => isFlat && key in columnFields);
    const rest = Object.entries(given).filter(([key]) => !(isFlat && key in columnFields));
    return {
      def: Object.fromEntries(inDef),
      ...Object.fromEntries(rest),
      ...(at !== undefined && at !== null && { opts: { at } }),
    };
  },
  run: ({ def, opts }, context) => addOne(context, def, opts.at),
});

/** `addColumn` for the host, who may set locks. */
export const addColumnWithLocks = defineWrite({
  name: addColumn.name,
  kind: addColumn.kind,
  input: v.strictObject({ def: v.strictObject({ ...columnFields, ...lockFields }), opts: placement }),
  run: ({ def, opts }, context) => addOne(context, def, opts.at),
});

export const insertBlankColumns = defineWrite({
  name: 'insertColumns',
  kind: 'write',
  effects: ['grid.add_column'],
  description: 'Insert blank columns at a stored index from 0, or at the end. References to the right move along.',
  input: v.strictObject({ at: v.optional(position), count: v.optional(position, 1) }),
  run({ at, count }, { sheet: { id, columns }, edit }): { readonly columnIds: string[] } {
    const index = checkPosition('at', at ?? columns.length, columns.length);
    const added = blankColumns(columns, index, count);
    insertColumns(edit, id, index, added);
    return { columnIds: added.map((column) => column.id) };
  },
});

export const updateColumn = defineWrite({
  name: 'updateColumn',
  kind: 'write',
  effects: ['grid.update_column'],
  description:
    'Rename a column or change its type, formula, format or options. An empty formula keeps the results as plain values.',
  guide: "A new type converts the values that fit it and keeps the rest as they are. The column's id never changes.",
  input: v.strictObject({
    columnId: v.string(),
    patch: v.strictObject({
      ...columnFields,
      formula: v.nullish(v.string()),
      format: v.nullish(numberFormat),
      options: v.nullish(v.array(v.string())),
    }),
  }),
  run({ columnId: name, patch: { id, formula: given, ...fields } }, context) {
    const { sheet, edit, byAgent } = context;
    const column = requireColumn(sheet, name);
    const at = { sheetId: sheet.id, columnId: column.id };
    if (id !== undefined && id !== column.id)
      fail('invalid_argument', "A column's id never changes. Change its header instead.");
    if (fields.header !== undefined && fields.header !== column.header) checkNameIsFree(sheet, fields.header, column);
    const isKept = given === undefined || (given !== null && withEquals(given) === column.formula);
    const formula = isKept
      ? column.formula
      : given
        ? readColumnFormula(given, fields.type ?? column.type, context)
        : undefined;
    if (formula !== column.formula) {
      defineColumn({ id: column.id, formula }, () => 'any');
      edit.apply({
        kind: 'updateColumn',
        ...at,
        changes: { formula, formulaByAgent: (formula && byAgent) || undefined },
      });
      if (!formula) setValues(edit, { ...at, slots: sheet.order.slots }, column.values.gather(sheet.order.slots));
    }
    const changed = Object.entries(fields).filter(
      ([field, value]) => value !== undefined && !isSameData(value ?? undefined, column[field as keyof ColumnDef]),
    );
    const changes: Partial<ColumnDef> = Object.fromEntries(
      changed.map(([field, value]) => [field, value ?? undefined]),
    );
    if (changes.type && isDateType(changes.type)) checkDateOrder(column, sheet, edit.workbook.locale);
    if (changes.type) convertEnteredValues(edit, sheet, requireColumn(edit.sheet(sheet.id), column.id), changes.type);
    if (changed.length > 0) edit.apply({ kind: 'updateColumn', ...at, changes });
    return undefined;
  },
});

function removeAll({ sheet, edit }: WriteContext, names: readonly string[]): undefined {
  edit.apply({
    kind: 'removeColumns',
    sheetId: sheet.id,
    columnIds: names.map((name) => requireColumn(sheet, name).id),
  });
  return undefined;
}

export const deleteColumns = defineWrite({
  name: 'deleteColumns',
  kind: 'destructive',
  effects: ['grid.delete_column'],
  description: 'Delete columns with all their cells. Formulas that use them give #REF!.',
  input: v.strictObject({ columnIds: v.array(v.string()) }),
  run: ({ columnIds }, context) => removeAll(context, columnIds),
});

export const deleteColumn = defineWrite({
  name: 'deleteColumn',
  kind: 'destructive',
  effects: ['grid.delete_column'],
  description: 'Delete one column with all its cells.',
  method: positional('columnId'),
  input: v.strictObject({ columnId: v.string() }),
  run: ({ columnId }, context) => removeAll(context, [columnId]),
});

export const moveColumn = defineWrite({
  name: 'moveColumn',
  kind: 'write',
  effects: ['grid.move_column'],
  description:
    'Move a column to a stored index from 0. References follow it. To change only how it is shown, use grid_set_view.',
  method: positional('columnId', 'toIndex'),
  input: v.strictObject({ columnId: v.string(), toIndex: position }),
  run({ columnId, toIndex }, { sheet, edit }) {
    const column = requireColumn(sheet, columnId);
    const from = sheet.columns.indexOf(column);
    const ids = sheet.columns
      .toSpliced(from, 1)
      .toSpliced(checkPosition('toIndex', toIndex, sheet.columns.length - 1), 0, column)
      .map(({ id }) => id);
    if (from !== toIndex)
      edit.apply({
        kind: 'orderColumns',
        sheetId: sheet.id,
        columnIds: ids.slice(Math.min(from, toIndex), Math.max(from, toIndex) + 1),
      });
    return undefined;
  },
});

export interface ColumnMethods {
  deleteColumn(columnId: string, options?: WriteOptions): Written;
  moveColumn(columnId: string, toIndex: number, options?: WriteOptions): Written;
}
