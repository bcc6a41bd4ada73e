import { isValidFormat } from 'numfmt';
import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import { evaluateRows, readRowFormula, resultType } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { blankColumns, growTo, insertColumns, setValues } from '../../store/edits.js';
import { findColumn, requireColumn } from '../../store/lookup.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { insertFields, orderFields, removeFields, updateField } from '../../store/tables/fields.js';
import { defineColumn, rowIdVector, sampleType } from '../../store/tables/load.js';
import { isUsedCells } from '../../store/tables/range-table.js';
import { ID_COLUMN, type Column, type Table } from '../../store/tables/table.js';
import { cellAt } from '../../store/vectors/cells.js';
import type { ColumnInput, Field, Row } from '../../store/workbook.js';
import { columnLetters } from '../../values/address.js';
import { quote, unusedName } from '../../values/names.js';
import { COLUMN_TYPES, isDateType, type ColumnType } from '../../values/scalar.js';
import { defineWrite, type Source, type WriteContext } from '../define.js';
import { hostValue, position } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { positional, type WriteOptions, type Written } from '../method.js';
import { checkPosition } from '../rows/rows.js';
import { dropNumberFormats } from '../rows/write-records.js';
import { checkDateOrder, convertEnteredValues, fitFormatsToType } from './retype.js';

const ROWS_TO_JUDGE_TYPE = 200;

export const numberFormat = v.pipe(
  v.string(),
  v.maxLength(255),
  v.check((pattern) => isValidFormat(pattern), 'Expected an Excel number format, such as "#,##0.00".'),
);
const label = v.pipe(v.string(), v.maxLength(2000));
export const width = v.pipe(v.number(), v.minValue(1), v.maxValue(10_000));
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
  options: v.optional(hostValue<ColumnInput['options']>()),
  group: v.optional(label),
  cell: v.optional(hostValue<ColumnInput['cell']>()),
  validate: v.optional(hostValue<ColumnInput['validate']>()),
  editable: v.optional(v.union([v.boolean(), v.custom<(row: Row) => boolean>((given) => typeof given === 'function')])),
  strict: v.optional(v.boolean()),
  agentWritable: v.optional(v.boolean()),
  agentReadable: v.optional(v.boolean()),
};

const withEquals = (formula: string): string => formula.trim().replace(/^=?/, '=');

/** The type of a column that a formula computes, from the formula or else from its first results. */
export function typeOfFormula(formula: string, scope: FormulaScope): ColumnType {
  const known = resultType(formula, scope);
  if (known) return known;
  const results = evaluateRows(formula, scope, scope.table.order.slots.subarray(0, ROWS_TO_JUDGE_TYPE));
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
export function checkNameIsFree(table: Table, name: string, owner?: Column): void {
  const other = findColumn(
    table.columns.filter((column) => column !== owner),
    name,
  );
  if (other)
    fail(
      'conflict',
      `Column ${quote(other.id)} is already called ${quote(name)}. Use another name, or change that column.`,
    );
}

/** An id that no column of the table has, made from a header. */
export function idFromHeader(table: Table, header: string): string {
  const id =
    header
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '') || 'column';
  return unusedName(id, (name) => name === ID_COLUMN || findColumn(table.columns, name) !== undefined);
}

/** A new column as its author's: only the host declares a type, and an agent's formula reads only what agents may. */
export function signedBy({ kind }: Source, field: Field): Field {
  if (kind === 'system') return field;
  return { ...field, declaredType: undefined, ...(field.formula && kind === 'agent' && { formulaByAgent: true }) };
}

function addOne(
  context: WriteContext,
  input: Partial<ColumnInput>,
  at = context.table.columns.length,
): { readonly columnId: string } {
  const { table, edit, source } = context;
  const { header } = input;
  const id =
    input.id ?? (header ? idFromHeader(table, header) : fail('invalid_argument', 'A column needs an id or a header.'));
  for (const name of [id, header ?? id]) checkNameIsFree(table, name);
  const formula = input.formula ? readColumnFormula(input.formula, input.type, context) : undefined;
  const def = defineColumn(
    { ...input, id, formula, type: input.type ?? (formula ? typeOfFormula(formula, context) : undefined) },
    () => 'any',
  );
  const cells = id === ID_COLUMN ? rowIdVector(table, def.type) : undefined;
  const field = signedBy(source, { ...def, declaredType: input.type });
  insertFields(edit, table, checkPosition('at', at, table.columns.length), [{ field, width: input.width, cells }]);
  return { columnId: id };
}

const placement = v.optional(v.strictObject({ at: v.optional(position) }), {});

export const addColumn = defineWrite({
  name: 'addColumn',
  rareFields: ['opts', 'def.options', 'def.description', 'def.width'],
  takesTable: true,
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
  takesTable: true,
  kind: addColumn.kind,
  input: v.strictObject({ def: v.strictObject({ ...columnFields, ...lockFields }), opts: placement }),
  run: ({ def, opts }, context) => addOne(context, def, opts.at),
});

function insertPlainColumns({ sheet, edit }: WriteContext, at: number | undefined, count: number): string[] {
  const index = at ?? sheet.columns.length;
  growTo(edit, sheet.id, 0, index);
  insertColumns(edit, sheet.id, index, blankColumns(edit.sheet(sheet.id), count));
  return Array.from({ length: count }, (_, i) => columnLetters(index + i));
}

function insertBlankFields({ table, edit }: WriteContext, at: number | undefined, count: number): string[] {
  const index = checkPosition('at', at ?? table.columns.length, table.columns.length);
  checkSheetSize(0, table.sheet.columns.length + count);
  const taken = new Set(table.columns.flatMap(({ id, header }) => [id, header]));
  const ids = Array.from({ length: count }, (_, i) =>
    unusedName(columnLetters(table.area.left + index + i), (name) => taken.has(name)),
  );
  if (count > 0)
    insertFields(
      edit,
      table,
      index,
      ids.map((id) => ({ field: { id, header: id, type: 'any' } })),
    );
  return ids;
}

export const insertBlankColumns = defineWrite({
  name: 'insertColumns',
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_column'],
  description: 'Insert blank columns in a table, at a stored index from 0 or at the end. References move along.',
  guide: 'On a sheet with no table, at counts from column A.',
  input: v.strictObject({ at: v.optional(position), count: v.optional(position, 1) }),
  run: ({ at, count }, context): { readonly columnIds: string[] } => ({
    columnIds: (isUsedCells(context.table) ? insertPlainColumns : insertBlankFields)(context, at, count),
  }),
});

export const updateColumn = defineWrite({
  name: 'updateColumn',
  takesTable: true,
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
  *run({ columnId: name, patch: { id, formula: given, ...fields } }, context) {
    const { table, edit, byAgent } = context;
    const column = requireColumn(table, name);
    if (id !== undefined && id !== column.id)
      fail('invalid_argument', "A column's id never changes. Change its header instead.");
    if (fields.header !== undefined && fields.header !== column.header) checkNameIsFree(table, fields.header, column);
    const isKept = given === undefined || (given !== null && withEquals(given) === column.formula);
    const formula = isKept
      ? column.formula
      : given
        ? readColumnFormula(given, fields.type ?? column.type, context)
        : undefined;
    if (formula !== column.formula) {
      defineColumn({ id: column.id, formula }, () => 'any');
      updateField(edit, table, column, { formula, formulaByAgent: (formula && byAgent) || undefined });
      const { slots } = table.order;
      if (!formula)
        setValues(edit, { sheetId: table.sheet.id, columnKey: column.key, slots }, column.values.gather(slots));
    }
    const changed = Object.entries(fields).filter(
      ([field, value]) => value !== undefined && !isSameData(value ?? undefined, column[field as keyof Column]),
    );
    const changes: Partial<Field> = Object.fromEntries(changed.map(([field, value]) => [field, value ?? undefined]));
    if (changes.type && isDateType(changes.type)) yield* checkDateOrder(column, table, edit.workbook.locale);
    if (changes.type)
      yield* convertEnteredValues(edit, table, requireColumn(edit.table(table), column.id), changes.type);
    const isDeclaration = changes.type && context.source.kind === 'system' && table.def.origin === 'declared';
    updateField(edit, table, column, { ...changes, ...(isDeclaration && { declaredType: changes.type }) });
    // Outside a declared table each cell has a format of its own, which would hide the column's.
    if (fields.format !== undefined && table.def.origin !== 'declared')
      dropNumberFormats(edit, table, column.id, () => true);
    if (changes.type) fitFormatsToType(edit, table, column.id);
    return undefined;
  },
});

function removeAll({ table, edit }: WriteContext, names: readonly string[]): undefined {
  removeFields(
    edit,
    table,
    names.map((name) => requireColumn(table, name)),
  );
  return undefined;
}

export const deleteColumns = defineWrite({
  name: 'deleteColumns',
  takesTable: true,
  kind: 'destructive',
  effects: ['grid.delete_column'],
  description: 'Delete columns with all their cells. Formulas that use them give #REF!.',
  input: v.strictObject({ columnIds: v.array(v.string()) }),
  run: ({ columnIds }, context) => removeAll(context, columnIds),
});

export const deleteColumn = defineWrite({
  name: 'deleteColumn',
  takesTable: true,
  kind: 'destructive',
  effects: ['grid.delete_column'],
  description: 'Delete one column with all its cells.',
  method: positional('columnId'),
  input: v.strictObject({ columnId: v.string() }),
  run: ({ columnId }, context) => removeAll(context, [columnId]),
});

export const moveColumn = defineWrite({
  name: 'moveColumn',
  takesTable: true,
  kind: 'write',
  effects: ['grid.move_column'],
  description:
    'Move a column to a stored index from 0. References follow it. To change only how it is shown, use grid_set_view.',
  method: positional('columnId', 'toIndex'),
  input: v.strictObject({ columnId: v.string(), toIndex: position }),
  run({ columnId, toIndex }, { table, edit }) {
    const column = requireColumn(table, columnId);
    const from = table.columns.indexOf(column);
    const moved = table.columns
      .toSpliced(from, 1)
      .toSpliced(checkPosition('toIndex', toIndex, table.columns.length - 1), 0, column);
    if (from !== toIndex) orderFields(edit, table, moved.slice(Math.min(from, toIndex), Math.max(from, toIndex) + 1));
    return undefined;
  },
});

export interface ColumnMethods {
  deleteColumn(columnId: string, options?: WriteOptions): Written;
  moveColumn(columnId: string, toIndex: number, options?: WriteOptions): Written;
}
