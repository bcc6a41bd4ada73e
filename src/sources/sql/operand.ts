import { sql, type RawBuilder } from 'kysely';
import { isDateType, type ColumnType } from '../../values/scalar.js';

export type Sql = RawBuilder<unknown>;

export type OperandKind = 'number' | 'text' | 'boolean';

/** A value for each row, as a sheet would hold it: NULL is blank, and dates are serial numbers. */
export interface SqlOperand {
  readonly kind: OperandKind;
  readonly value: Sql;
  /** True in the rows where a sheet would show an error, such as #DIV/0!. */
  readonly fails?: Sql;
  /** The table's own column, where the value is just that. Indexes and partitions can serve it. */
  readonly stored?: Sql;
}

export interface ColumnOperand extends SqlOperand {
  readonly type: ColumnType;
}

export const TRUE = sql`true`;
export const FALSE = sql`false`;
/** Shows in the database's message when {@link strictValue} meets a row that fails. */
export const FORMULA_FAILED = 'formula_failed';

export function operandKindOf(type: ColumnType): OperandKind {
  return type === 'number' || isDateType(type) ? 'number' : type === 'boolean' ? 'boolean' : 'text';
}

export const asDouble = (value: Sql): Sql => sql`cast(${value} as double precision)`;
export const asInteger = (value: Sql): Sql => sql`cast(${value} as integer)`;
export const asText = (value: Sql): Sql => sql`cast(${value} as varchar)`;
export const textLiteral = (value: string): Sql => asText(sql.val(value));
/** From its digits, which every engine reads as the same double. A bare 0.1 would be a decimal. */
export const numberLiteral = (value: number): Sql => asDouble(sql.lit(String(value)));

/** As a balanced tree, since engines limit how deep an expression may be. */
function joined(terms: readonly Sql[], operator: Sql): Sql {
  if (terms.length === 1) return sql`(${terms[0]})`;
  const half = terms.length >> 1;
  return sql`(${joined(terms.slice(0, half), operator)} ${operator} ${joined(terms.slice(half), operator)})`;
}

export const allOf = (terms: readonly Sql[]): Sql => (terms.length === 0 ? TRUE : joined(terms, sql`and`));
export const anyOf = (terms: readonly Sql[]): Sql => (terms.length === 0 ? FALSE : joined(terms, sql`or`));
export const choose = (test: Sql, then: Sql, otherwise: Sql = sql`null`): Sql =>
  sql`(case when ${test} then ${then} else ${otherwise} end)`;

/** Where any of the operands fails; nothing if none ever does. */
export function anyFails(...terms: readonly (Sql | undefined)[]): Sql | undefined {
  const possible = terms.filter((term) => term !== undefined);
  return possible.length === 0 ? undefined : anyOf(possible);
}

/** The value, or an error of the whole statement if a row fails. A cast that can't work raises one in every engine. */
export function strictValue({ value, fails }: SqlOperand): Sql {
  if (!fails) return value;
  return choose(sql`${asInteger(choose(fails, sql.lit(FORMULA_FAILED), sql.lit('0')))} = 0`, value);
}

/** Rows as one parameter, since a statement may have only 65,535. Each has its JSON `cells` and its place `n`. */
export function jsonRows(rows: readonly object[], alias: string): Sql {
  const json = sql`cast(${textLiteral(JSON.stringify(rows))} as jsonb)`;
  return sql`jsonb_array_elements(${json}) with ordinality as ${sql.id(alias)} (cells, n)`;
}
