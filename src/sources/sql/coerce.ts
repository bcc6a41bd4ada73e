import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import type { Dialect } from './dialect.js';
import { choose, numberLiteral, type SqlOperand, type Sql } from './operand.js';

/** Refuses an expression that has no translation. */
export function untranslatable(what: string, advice = 'Rewrite the formula without it.'): never {
  return fail('unsupported', `${what} can't run in the database. ${advice}`);
}

/** As arithmetic reads a value: a blank is 0, and TRUE is 1. */
export function toSqlNumber({ kind, value }: SqlOperand): Sql {
  if (kind === 'text') untranslatable('Arithmetic on text', 'Use a column of numbers.');
  return kind === 'boolean' ? choose(value, numberLiteral(1), numberLiteral(0)) : sql`coalesce(${value}, 0)`;
}

/** As `&` reads a value: a blank is empty text. */
export function toSqlText({ kind, value }: SqlOperand, dialect: Dialect): Sql {
  if (kind === 'boolean') return sql`(case when ${value} then 'TRUE' when not ${value} then 'FALSE' else '' end)`;
  return sql`coalesce(${kind === 'number' ? dialect.numberText(value) : value}, '')`;
}

/** As IF reads a value: a blank and 0 are false. */
export function toSqlBoolean({ kind, value }: SqlOperand): Sql {
  if (kind === 'text') untranslatable('Text as a condition', 'Compare it with something, as in [@name]="x".');
  return sql`coalesce(${kind === 'number' ? sql`${value} <> 0` : value}, false)`;
}
