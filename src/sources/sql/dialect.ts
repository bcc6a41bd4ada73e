import { sql } from 'kysely';
import { asDouble, asInteger, asText, choose, numberLiteral, textLiteral, type Sql } from './operand.js';

/** All that differs between engines. The rest of a statement is standard SQL. */
export interface Dialect {
  /** Whether values are bound as parameters. If not, the builder writes them into it, escaped. */
  readonly bindsValues: boolean;
  lower(value: Sql): Sql;
  upper(value: Sql): Sql;
  /** Text in a form that compares in dictionary order. */
  collated(value: Sql): Sql;
  /** Whether {@link collated} tells apart texts that differ only in case or accents. */
  readonly collatesFully: boolean;
  replaceAll(value: Sql, pattern: string, replacement: string): Sql;
  /** The name of a value's type, with no length or precision that a cast to it would cut to. */
  typeName(value: Sql): Sql;
  /** Whole milliseconds since 1970, by the wall clock. They are infinite where the moment is. */
  milliseconds(moment: Sql): Sql;
  /** Without binary residue: 0.1 + 0.2 becomes 0.3. */
  to15Digits(value: Sql): Sql;
  numberText(value: Sql): Sql;
  sum(value: Sql): Sql;
  /** Exact, and between the two nearest values. */
  percentile(value: Sql, fraction: number): Sql;
  /** The aggregate that gives the value in the row that comes first by these keys. */
  first(value: Sql, keys: readonly Sql[]): Sql;
  /** The aggregate that gives the first or the last text in dictionary order. */
  extremeText(fn: 'min' | 'max', value: Sql): Sql;
  /** A key column, and its value in a row id, in forms that compare exactly. */
  keyColumn(column: Sql, isNumber: boolean): Sql;
  keyValue(keyValue: string, isNumber: boolean): Sql;
}

const sharedWithDuckDb = {
  bindsValues: true,
  collatesFully: true,
  replaceAll: (value, pattern, replacement) =>
    sql`regexp_replace(${value}, ${sql.lit(pattern)}, ${sql.lit(replacement)}, 'g')`,
  percentile: (value, fraction) => sql`percentile_cont(${sql.lit(fraction)}) within group (order by ${value})`,
  keyColumn: (column) => column,
  // A quoted literal takes the column's type, whichever that is. Unlike parameters, there may be any number.
  keyValue: (keyValue, isNumber) => (isNumber ? sql.lit(keyValue) : sql`${keyValue}`),
} satisfies Partial<Dialect>;

const icu = (value: Sql): Sql => sql`(${value} collate "und-x-icu")`;

export const POSTGRES: Dialect = {
  ...sharedWithDuckDb,
  lower: (value) => sql`lower(${icu(value)})`,
  upper: (value) => sql`upper(${icu(value)})`,
  collated: icu,
  // COALESCE gives a domain's base type.
  typeName: (value) => sql`format_type(pg_typeof(coalesce(${value}, null)), -1)`,
  milliseconds: (moment) => asDouble(sql`floor(extract(epoch from cast(${moment} as timestamp)) * 1000)`),
  to15Digits: (value) => asDouble(sql`cast(${value} as numeric)`),
  numberText: (value) => asText(sql`cast(${value} as numeric)`),
  sum: (value) => asDouble(sql`sum(cast(${asText(value)} as numeric))`),
  first: (value, keys) => sql`(array_agg(${value} order by ${sql.join(keys)}))[1]`,
  extremeText: (fn, value) => sql`${sql.raw(fn)}(${icu(value)})`,
};

export const DUCKDB: Dialect = {
  ...sharedWithDuckDb,
  lower: (value) => sql`lower(${value})`,
  upper: (value) => sql`upper(${value})`,
  collated: (value) => sql`icu_sort_key(${value}, 'en')`,
  typeName: (value) => sql`typeof(${value})`,
  milliseconds: (moment) =>
    choose(
      sql`isinf(${moment})`,
      choose(sql`${moment} > date '1970-01-01'`, numberLiteral(Infinity), numberLiteral(-Infinity)),
      asDouble(sql`epoch_ms(cast(${moment} as timestamp))`),
    ),
  to15Digits: (value) => asDouble(sql`printf('%.15g', ${value})`),
  numberText: (value) => sql`printf('%.15g', ${value} + 0)`,
  sum: (value) => sql`fsum(${value})`,
  first: (value, keys) => sql`arg_min_null(${value}, row(${sql.join(keys)}))`,
  extremeText: (fn, value) => sql`${sql.raw(`arg_${fn}`)}(${value}, ${DUCKDB.collated(value)})`,
};

function trinoPercentile(value: Sql, fraction: number): Sql {
  const sorted = sql`array_sort(array_agg(${value}) filter (where ${value} is not null))`;
  const place = sql`((greatest(count(${value}), 1) - 1) * ${numberLiteral(fraction)})`;
  const [below, above] = [sql`floor`, sql`ceil`].map(
    (round) => sql`element_at(${sorted}, ${asInteger(sql`${round}(${place})`)} + 1)`,
  );
  return sql`(${below} + (${above} - ${below}) * (${place} - floor(${place})))`;
}

const [SMALL, CAPITALS] = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** So that small letters come before capitals, as in a dictionary. */
const casesSwapped = (value: Sql): Sql =>
  sql`translate(${value}, ${sql.lit(SMALL + CAPITALS)}, ${sql.lit(CAPITALS + SMALL)})`;

const trino15Digits = (value: Sql): Sql =>
  choose(sql`${value} <> floor(${value})`, asDouble(sql`format('%.15g', ${value})`), value);

export const TRINO: Dialect = {
  bindsValues: false,
  lower: (value) => sql`lower(${value})`,
  upper: (value) => sql`upper(${value})`,
  // Trino has no collations. Letters without their accents and case come closest.
  collated: (value) =>
    choose(
      sql`length(${value}) = length(to_utf8(${value}))`,
      sql`lower(${value})`,
      sql`lower(regexp_replace(normalize(${value}, NFD), '\\p{M}', ''))`,
    ),
  collatesFully: false,
  replaceAll: (value, pattern, replacement) =>
    sql`regexp_replace(${value}, ${sql.lit(pattern)}, ${sql.lit(replacement)})`,
  typeName: (value) => sql`typeof(${value})`,
  milliseconds: (moment) =>
    asDouble(sql`date_diff('millisecond', timestamp '1970-01-01 00:00:00', cast(${moment} as timestamp(6)))`),
  to15Digits: trino15Digits,
  numberText(value) {
    const digits = asText(sql`try_cast(${trino15Digits(value)} as decimal(38, 18))`);
    return sql`coalesce(trim(trailing '.' from trim(trailing '0' from ${digits})), ${asText(value)})`;
  },
  sum: (value) => sql`sum(${value})`,
  percentile: trinoPercentile,
  first: (value, keys) => sql`min_by(${value}, row(${sql.join(keys)}))`,
  extremeText: (fn, value) =>
    sql`${sql.raw(`${fn}_by`)}(${value}, ${choose(sql`${value} is not null`, sql`row(${TRINO.collated(value)}, lower(${value}), ${casesSwapped(value)})`)})`,
  keyColumn: (column, isNumber) => (isNumber ? column : asText(column)),
  keyValue: (keyValue, isNumber) => (isNumber ? sql.lit(BigInt(keyValue)) : textLiteral(keyValue)),
};
