import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { FormulaScope } from '../../formula/scope.js';
import { requireColumn } from '../../store/lookup.js';
import { toScalar, toValue } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { fitsType, isDateType, type Value } from '../../values/scalar.js';
import type { RowSubset } from '../source.js';
import { serialOf } from './dates.js';
import type { Dialect } from './dialect.js';
import { asDouble, asText, choose, operandKindOf, type ColumnOperand, type Sql } from './operand.js';
import { rowIdText } from './row-ids.js';
import { nameInDatabase, type SqlTable, type TableColumn } from './table.js';

/** Rows that a statement reads: those of a table, or the groups that were made of them. */
export interface Relation {
  readonly dialect: Dialect;
  /** For looking up the names in formulas. */
  readonly scope: FormulaScope;
  readonly from: Sql;
  /** By column id. */
  readonly columns: ReadonlyMap<string, ColumnOperand>;
  /** They give the stored order. */
  readonly keys: readonly Sql[];
}

export function columnOf({ scope, columns }: Relation, name: string): ColumnOperand {
  return columns.get(requireColumn(scope.table, name).id) ?? fail('not_found', `There is no column ${quote(name)}.`);
}

/** A value as the text that a database reads for the column's type. Refuses one of another type. */
export function storedText({ id, type, options }: TableColumn, given: Value): string | null {
  const value = toScalar(given, type);
  const shown = toValue(value, type);
  if (shown === null) return null;
  const isFit = (type === 'text' || fitsType(value, type)) && (type !== 'date' || Number.isInteger(value));
  if (typeof shown === 'object' || !isFit || options?.includes(String(shown)) === false)
    fail('validation_failed', `The ${type} column ${quote(id)} can't hold ${JSON.stringify(shown)}.`);
  return String(shown);
}

const SQL_TYPES = {
  number: sql`double precision`,
  date: sql`date`,
  datetime: sql`timestamp(3)`,
  boolean: sql`boolean`,
  text: sql`varchar`,
  select: sql`varchar`,
};

/** The join that brings in a draft's values, and what each of its columns then reads. */
function overlay(
  table: SqlTable,
  keys: readonly Sql[],
  { columnIds, rows }: NonNullable<RowSubset['staged']>,
): { join: Sql; read(column: TableColumn, stored: Sql): Sql } {
  const staged = columnIds.map(
    (id) => table.writable.find((column) => column.id === id) ?? fail('read_only', `Column ${quote(id)} is read-only.`),
  );
  const tuples = rows.map(({ id, values }) => {
    const texts = [String(id), ...staged.map((column, i) => storedText(column, values[i] ?? null))];
    return sql`(${sql.join(texts.map((text) => asText(text === null || /^[\d.:, -]*$/.test(text) ? sql.lit(text) : sql.val(text))))})`;
  });
  const names = [sql.id('id'), ...staged.map((_, i) => sql.id(`v${i}`))];
  return {
    join: sql`left join (values ${sql.join(tuples)}) as staged (${sql.join(names)}) on staged.id = ${rowIdText(keys)}`,
    read(column, stored) {
      const value = sql`cast(${sql.id('staged', `v${staged.indexOf(column)}`)} as ${SQL_TYPES[column.type]})`;
      return staged.includes(column) ? choose(sql`staged.id is null`, stored, value) : stored;
    },
  };
}

/** The table's listed columns as a sheet would hold them, with any staged values laid over them. */
export function relationOf(table: SqlTable, staged?: RowSubset['staged']): Relation {
  const { dialect, scope } = table;
  const inTable = (column: TableColumn): Sql => sql`t.${nameInDatabase(column)}`;
  const keys = table.keys.map(inTable);
  const draft = staged?.rows.length ? overlay(table, keys, staged) : undefined;
  const operandOf = (column: TableColumn): ColumnOperand => {
    const { type } = column;
    const kind = operandKindOf(type);
    // Whatever the host lists as text is read as text: a UUID, an enum, a number of twenty digits.
    const own = kind === 'text' ? asText(inTable(column)) : inTable(column);
    const stored = draft?.read(column, own) ?? own;
    const value = isDateType(type) ? serialOf(dialect, stored) : kind === 'number' ? asDouble(stored) : stored;
    return { kind, type, value, stored };
  };
  const columns = new Map(table.columns.map((column) => [column.id, operandOf(column)]));
  return { dialect, scope, keys, columns, from: sql`${table.name} as t ${draft?.join ?? sql``}` };
}
