import { sql } from 'kysely';
import { toSqlBoolean, toSqlNumber, toSqlText, untranslatable } from './coerce.js';
import { datePart, daysSinceMonday, isEndless, serialOf, timePart } from './dates.js';
import type { Dialect } from './dialect.js';
import {
  FALSE,
  allOf,
  anyFails,
  anyOf,
  asDouble,
  asInteger,
  choose,
  numberLiteral,
  type Sql,
  type SqlOperand,
} from './operand.js';

/** A spreadsheet function in SQL. The number of its arguments has been checked already. */
interface Translation {
  apply(args: readonly SqlOperand[], dialect: Dialect): SqlOperand;
  /** It decides itself what an argument's error means. Others fail where any argument does. */
  readonly seesErrors?: boolean;
}

const numeric = (value: Sql, fails?: Sql): SqlOperand => ({ kind: 'number', value: asDouble(value), fails });
const textual = (value: Sql, fails?: Sql): SqlOperand => ({ kind: 'text', value, fails });
const logical = (value: Sql, fails?: Sql): SqlOperand => ({ kind: 'boolean', value: sql`(${value})`, fails });
/** NULL where the test holds, so that the engine never meets an argument that it would raise an error for. */
const unless = (test: Sql, value: Sql): Sql => choose(sql`not (${test})`, value);

export function sqlDivide(dividend: Sql, divisor: Sql): SqlOperand {
  return numeric(sql`${dividend} / nullif(${divisor}, 0)`, sql`${divisor} = 0`);
}

export function sqlPower(base: Sql, exponent: Sql): SqlOperand {
  const fails = sql`((${base} = 0 and ${exponent} <= 0) or (${base} < 0 and ${exponent} <> floor(${exponent})))`;
  return numeric(sql`power(${unless(fails, base)}, ${exponent})`, fails);
}

function ofNumbers(apply: (numbers: Sql[], dialect: Dialect) => SqlOperand): Translation {
  return { apply: (args, dialect) => apply(args.map(toSqlNumber), dialect) };
}

function ofText(apply: (value: Sql, counts: Sql[], dialect: Dialect) => SqlOperand): Translation {
  const whole = (count: SqlOperand): Sql => asInteger(sql`floor(least(${toSqlNumber(count)}, 1000000000))`);
  return { apply: ([first, ...rest], dialect) => apply(toSqlText(first, dialect), rest.map(whole), dialect) };
}

function rounding(round: (scaled: Sql) => Sql): Translation {
  return ofNumbers(([value, digits = numberLiteral(0)], dialect) => {
    const scale = sql`power(${numberLiteral(10)}, sign(${digits}) * floor(abs(${digits})))`;
    const size = round(dialect.to15Digits(sql`(abs(${value}) * ${scale})`));
    return numeric(dialect.to15Digits(sql`(sign(${value}) * ${size} / ${scale})`));
  });
}

function logarithm(name: Sql): Translation {
  return ofNumbers(([value]) => numeric(sql`${name}(${unless(sql`${value} <= 0`, value)})`, sql`${value} <= 0`));
}

/** Over the numbers among the arguments. As in Excel, a column's blanks and text are passed over. */
function overNumbers(apply: (values: Sql[]) => SqlOperand): Translation {
  const counted = (arg: SqlOperand): Sql[] =>
    arg.kind === 'number' ? [arg.value] : arg.stored ? [] : [toSqlNumber(arg)];
  return { apply: (args) => apply([asDouble(sql`null`), ...args.flatMap(counted)]) };
}

const total = (values: Sql[]): Sql =>
  sql`(${sql.join(
    values.map((value) => sql`coalesce(${value}, 0)`),
    sql` + `,
  )})`;
const filled = (values: Sql[]): Sql => total(values.map((value) => choose(sql`${value} is not null`, sql`1`)));

function extreme(name: Sql): Translation {
  // Engines disagree on NULL among these arguments, so a blank stands for one of the others.
  return overNumbers((values) => {
    const any = sql`coalesce(${sql.join(values)}, 0)`;
    return numeric(sql`${name}(${sql.join([any, ...values.map((value) => sql`coalesce(${value}, ${any})`)])})`);
  });
}

/** AND and OR pass over blanks, and fail if that leaves nothing. */
function connective(join: (terms: readonly Sql[]) => Sql, neutral: boolean): Translation {
  const truth = (arg: SqlOperand): Sql => choose(sql`${arg.value} is null`, sql.lit(neutral), toSqlBoolean(arg));
  return {
    apply: (args) =>
      logical(
        join(args.map((arg) => (arg.stored ? truth(arg) : toSqlBoolean(arg)))),
        args.every(({ stored }) => stored) ? allOf(args.map(({ value }) => sql`${value} is null`)) : undefined,
      ),
  };
}

function either(name: string, test: Sql, then: SqlOperand, otherwise: SqlOperand): SqlOperand {
  if (then.kind !== otherwise.kind)
    untranslatable(`${name} with results of different types`, 'Make both numbers, or both text.');
  const fails = anyFails(then.fails, otherwise.fails) && choose(test, then.fails ?? FALSE, otherwise.fails ?? FALSE);
  return { kind: then.kind, value: choose(test, then.value, otherwise.value), fails };
}

function branch(name: string, test: SqlOperand, then: SqlOperand, otherwise = logical(FALSE)): SqlOperand {
  const result = either(name, toSqlBoolean(test), then, otherwise);
  return { ...result, fails: anyFails(test.fails, result.fails) };
}

function firstThatHolds([test, then, ...rest]: readonly SqlOperand[]): SqlOperand {
  return branch('IFS', test, then, rest.length > 0 ? firstThatHolds(rest) : { ...then, fails: sql`true` });
}

const hasFailed = ({ fails = FALSE }: SqlOperand): Sql => sql`coalesce(${fails}, false)`;

function inspecting(test: (arg: SqlOperand) => Sql): Translation {
  return { seesErrors: true, apply: ([arg]) => logical(sql`not ${hasFailed(arg)} and ${test(arg)}`) };
}

function finding(name: string, matchCase: boolean): Translation {
  return {
    apply(args, dialect) {
      if (args.length > 2) untranslatable(`${name} with a start`);
      const [sought, within] = args.map((arg) =>
        matchCase ? toSqlText(arg, dialect) : dialect.lower(toSqlText(arg, dialect)),
      );
      const place = sql`strpos(${within}, ${sought})`;
      return numeric(place, sql`${place} = 0`);
    },
  };
}

const isNoDate = (serial: Sql): Sql => sql`(${serial} < 0 or ${isEndless(serial)})`;

function partOfDate(part: (serial: Sql) => Sql): Translation {
  return ofNumbers(([serial]) => numeric(part(serial), isNoDate(serial)));
}

const concatenation: Translation = {
  apply: (args, dialect) =>
    textual(
      sql`(${sql.join(
        args.map((arg) => toSqlText(arg, dialect)),
        sql` || `,
      )})`,
    ),
};

const slice = (value: Sql, start: Sql, count: Sql): Sql =>
  sql`substr(${value}, greatest(${start}, 1), greatest(${count}, 0))`;

const TRANSLATIONS: Record<string, Translation> = {
  IF: { seesErrors: true, apply: ([test, then, otherwise]) => branch('IF', test, then, otherwise) },
  IFS: { seesErrors: true, apply: firstThatHolds },
  IFERROR: {
    seesErrors: true,
    apply: ([tried, instead]) =>
      tried.fails ? either('IFERROR', hasFailed(tried), instead, { ...tried, fails: undefined }) : tried,
  },
  AND: connective(allOf, true),
  OR: connective(anyOf, false),
  NOT: { apply: ([arg]) => logical(sql`not ${toSqlBoolean(arg)}`) },
  ISBLANK: inspecting(({ value }) => sql`${value} is null`),
  ISNUMBER: inspecting(({ kind, value }) => (kind === 'number' ? sql`${value} is not null` : FALSE)),
  ISTEXT: inspecting(({ kind, value }) => (kind === 'text' ? sql`${value} is not null` : FALSE)),
  ISERROR: { seesErrors: true, apply: ([arg]) => logical(hasFailed(arg)) },

  ABS: ofNumbers(([value]) => numeric(sql`abs(${value})`)),
  SIGN: ofNumbers(([value]) => numeric(sql`sign(${value})`)),
  INT: ofNumbers(([value], dialect) => numeric(sql`floor(${dialect.to15Digits(value)})`)),
  ROUND: rounding((scaled) => sql`floor(${scaled} + ${numberLiteral(0.5)})`),
  ROUNDUP: rounding((scaled) => sql`ceil(${scaled})`),
  ROUNDDOWN: rounding((scaled) => sql`floor(${scaled})`),
  TRUNC: rounding((scaled) => sql`floor(${scaled})`),
  MOD: ofNumbers(([value, divisor]) => {
    const quotient = sqlDivide(value, divisor);
    return numeric(sql`${value} - ${divisor} * floor(${quotient.value})`, quotient.fails);
  }),
  POWER: ofNumbers(([base, exponent]) => sqlPower(base, exponent)),
  SQRT: ofNumbers(([value]) => numeric(sql`sqrt(${unless(sql`${value} < 0`, value)})`, sql`${value} < 0`)),
  LN: logarithm(sql`ln`),
  LOG10: logarithm(sql`log10`),
  SUM: overNumbers((values) => numeric(total(values))),
  AVERAGE: overNumbers((values) => sqlDivide(total(values), filled(values))),
  MIN: extreme(sql`least`),
  MAX: extreme(sql`greatest`),

  LEN: ofText((value) => numeric(sql`length(${value})`)),
  LOWER: ofText((value, _, dialect) => textual(dialect.lower(value))),
  UPPER: ofText((value, _, dialect) => textual(dialect.upper(value))),
  TRIM: ofText((value, _, dialect) => textual(sql`trim(both ' ' from ${dialect.replaceAll(value, ' +', ' ')})`)),
  LEFT: ofText((value, [count = sql`1`]) => textual(slice(value, sql`1`, count), sql`${count} < 0`)),
  RIGHT: ofText((value, [count = sql`1`]) =>
    textual(slice(value, sql`length(${value}) - ${count} + 1`, count), sql`${count} < 0`),
  ),
  MID: ofText((value, [start, count]) => textual(slice(value, start, count), sql`(${start} < 1 or ${count} < 0)`)),
  CONCAT: concatenation,
  CONCATENATE: concatenation,
  EXACT: { apply: ([a, b], dialect) => logical(sql`${toSqlText(a, dialect)} = ${toSqlText(b, dialect)}`) },
  FIND: finding('FIND', true),
  SEARCH: finding('SEARCH', false),
  SUBSTITUTE: {
    apply(args, dialect) {
      if (args.length > 3) untranslatable('SUBSTITUTE with an instance');
      const [value, old, replacement] = args.map((arg) => toSqlText(arg, dialect));
      return textual(choose(sql`${old} = ''`, value, sql`replace(${value}, ${old}, ${replacement})`));
    },
  },

  YEAR: partOfDate((serial) => datePart('year', sql`greatest(${serial}, 1)`)),
  MONTH: partOfDate((serial) => datePart('month', sql`greatest(${serial}, 1)`)),
  // A blank is day 0 of January 1900.
  DAY: partOfDate((serial) => choose(sql`${serial} < 1`, sql`0`, datePart('day', serial))),
  HOUR: partOfDate((serial) => timePart('hour', serial)),
  MINUTE: partOfDate((serial) => timePart('minute', serial)),
  WEEKDAY: ofNumbers(([serial, ...rest]) => {
    if (rest.length > 0) untranslatable('WEEKDAY with a second argument');
    return numeric(sql`mod(${daysSinceMonday(serial)} + 1, 7) + 1`, isNoDate(serial));
  }),
  DAYS: ofNumbers(([end, start]) => numeric(sql`floor(${end}) - floor(${start})`)),
  DATE: ofNumbers((parts, dialect) => {
    const [year, month, day] = parts.map((part) => asInteger(sql`floor(${part})`));
    const months = sql`(${choose(sql`${year} < 1900`, year, sql`${year} - 1900`)} * 12 + ${month} - 1)`;
    const serial = sql`(${serialOf(dialect, sql`(date '1900-01-01' + ${months} * interval '1' month)`)} + ${day} - 1)`;
    return numeric(serial, sql`(${year} < 0 or ${year} > 9999 or ${serial} < 0)`);
  }),
  TODAY: { apply: (_, dialect) => numeric(serialOf(dialect, sql`current_date`)) },
};

/** The functions that run in a database, by name. */
export const FUNCTIONS: ReadonlyMap<string, Translation> = new Map(Object.entries(TRANSLATIONS));
