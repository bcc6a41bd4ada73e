import { sql } from 'kysely';
import { HALF_MILLISECOND } from '../../query/filter/operand.js';
import type { Period } from '../../query/query-types.js';
import { ERRORS } from '../../values/scalar.js';
import type { Dialect } from './dialect.js';
import { asDouble, asInteger, asText, choose, numberLiteral, type Sql } from './operand.js';

const MS_PER_DAY = 86_400_000;
const UNIX_EPOCH_SERIAL = 25_569;
/** Excel counts a 29 February 1900 that never was, so every earlier day is one lower than arithmetic gives. */
const MARCH_1900_SERIAL = 61;
const MONDAY = 2;
/** Past the year 9999, where a sheet has no dates. */
const MOST_DAYS = 2_958_466;

const beforeMarch1900 = (serial: Sql): Sql => choose(sql`${serial} < ${sql.lit(MARCH_1900_SERIAL)}`, sql`1`, sql`0`);

/** The serial number of a date or a timestamp. */
export function serialOf(dialect: Dialect, moment: Sql): Sql {
  const serial = sql`(${dialect.milliseconds(moment)} / ${numberLiteral(MS_PER_DAY)} + ${sql.lit(UNIX_EPOCH_SERIAL)})`;
  return sql`(${serial} - ${choose(sql`${moment} < date '1900-03-01'`, sql`1`, sql`0`)})`;
}

/** A database's `infinity` is on no day of the calendar, and casting it to an integer fails a whole statement. */
export const isEndless = (serial: Sql): Sql => sql`abs(${serial}) > ${sql.lit(MOST_DAYS)}`;

/** NULL for an endless serial number, and so is all that is computed from it. */
const dayOf = (serial: Sql): Sql =>
  choose(isEndless(serial), sql`null`, sql`floor(${serial} + ${numberLiteral(HALF_MILLISECOND)})`);

/** The year, quarter, month or day of the month of a serial number, as an integer. */
export function datePart(part: 'year' | 'quarter' | 'month' | 'day', serial: Sql): Sql {
  const days = asInteger(sql`${dayOf(serial)} + ${beforeMarch1900(serial)}`);
  return asInteger(sql`extract(${sql.raw(part)} from date '1899-12-30' + ${days} * interval '1' day)`);
}

/** The hour, minute or second of a serial number, as an integer. */
export function timePart(part: 'hour' | 'minute' | 'second', serial: Sql): Sql {
  const [seconds, range] = { hour: [3600, 24], minute: [60, 60], second: [1, 60] }[part];
  const ofDay = sql`(${serial} + ${numberLiteral(HALF_MILLISECOND)} - ${dayOf(serial)}) * 86400`;
  return sql`mod(${asInteger(sql`floor(${ofDay} / ${sql.lit(seconds)})`)}, ${sql.lit(range)})`;
}

/** Days since the last Monday. */
export function daysSinceMonday(serial: Sql): Sql {
  return sql`mod(mod(${asInteger(dayOf(serial))} - ${sql.lit(MONDAY)}, 7) + 7, 7)`;
}

const padded = (integer: Sql, digits = 2): Sql => sql`lpad(${asText(integer)}, ${sql.lit(digits)}, '0')`;
const yearText = (serial: Sql): Sql => padded(datePart('year', serial), 4);
const monthText = (serial: Sql): Sql => sql`(${yearText(serial)} || '-' || ${padded(datePart('month', serial))})`;

/** A date as a sheet shows it without a format: "2025-03-31", or "2025-03-31 14:30:00". */
export function dateText(serial: Sql, withTime: boolean): Sql {
  const date = sql`(${monthText(serial)} || '-' || ${padded(datePart('day', serial))})`;
  const clock = (['hour', 'minute', 'second'] as const).map((part) => padded(timePart(part, serial)));
  return sql`coalesce(${withTime ? sql`${date} || ' ' || ${sql.join(clock, sql` || ':' || `)}` : date}, '')`;
}

function calendarPeriod(serial: Sql, period: Period): Sql {
  switch (period) {
    case 'day':
      return dayOf(serial);
    case 'week':
      return asDouble(sql`${dayOf(serial)} - ${daysSinceMonday(serial)}`);
    case 'month':
      return monthText(serial);
    case 'quarter':
      return sql`(${yearText(serial)} || '-Q' || ${asText(datePart('quarter', serial))})`;
    case 'year':
      return yearText(serial);
  }
}

/** A day, the Monday of a week, "2025-03", "2025-Q1" or "2025". Endless dates make one group, which shows as #NUM!. */
export function periodOf(serial: Sql, period: Period): Sql {
  const endless = period === 'day' || period === 'week' ? numberLiteral(Infinity) : sql.lit(ERRORS.num.code);
  return choose(isEndless(serial), endless, calendarPeriod(serial, period));
}
