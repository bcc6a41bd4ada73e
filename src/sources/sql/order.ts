import { sql } from 'kysely';
import type { Dialect } from './dialect.js';
import type { SqlOperand, Sql } from './operand.js';

/** One step of an order. */
export interface Ordering {
  readonly by: Sql;
  readonly isDescending: boolean;
  /** A key is never blank, and saying nothing of NULL lets its index serve in both directions. */
  readonly isKey?: boolean;
}

/** The order of a sheet: text as in a dictionary, with small letters before capitals. */
export function orderingsOf(
  { kind, value, stored = value }: SqlOperand,
  isDescending: boolean,
  dialect: Dialect,
): Ordering[] {
  if (kind !== 'text') return [{ by: stored, isDescending }];
  const first = { by: dialect.collated(value), isDescending };
  if (dialect.collatesFully) return [first];
  return [first, { by: dialect.lower(value), isDescending }, { by: value, isDescending: !isDescending }];
}

/** The stored order, which settles every tie so that pages neither repeat nor skip rows. */
export function storedOrder(keys: readonly Sql[]): Ordering[] {
  return keys.map((by) => ({ by, isDescending: false, isKey: true }));
}

/** Blanks come last in both directions. `isReversed` turns the whole order round, blanks included. */
export function orderBy(orderings: readonly Ordering[], isReversed = false): Sql {
  const steps = orderings.map(({ by, isDescending, isKey }) => {
    const blanks = isKey ? '' : isReversed ? ' nulls first' : ' nulls last';
    return sql`${by} ${sql.raw((isDescending === isReversed ? 'asc' : 'desc') + blanks)}`;
  });
  return steps.length === 0 ? sql`` : sql`order by ${sql.join(steps)}`;
}

export function windowOf(offset: number, limit: number): Sql {
  return sql`offset ${sql.lit(offset)} limit ${sql.lit(limit)}`;
}

/** What makes two values the same group: text ignores case. */
export function groupingForm(operand: SqlOperand, dialect: Dialect): SqlOperand {
  return operand.kind === 'text' ? { kind: 'text', value: dialect.lower(operand.value) } : operand;
}
