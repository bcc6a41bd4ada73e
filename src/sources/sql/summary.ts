import { sql } from 'kysely';
import { fail } from '../../base/failure.js';
import { termName } from '../../query/plan-fields.js';
import type { Field, Measure, QueryPlan, Term } from '../../query/query-types.js';
import { summaryScope } from '../../query/result-table.js';
import { quote } from '../../values/names.js';
import { untranslatable } from './coerce.js';
import { periodOf } from './dates.js';
import type { Dialect } from './dialect.js';
import { Fields } from './fields.js';
import { formulaOperand } from './formula.js';
import {
  asDouble,
  choose,
  operandKindOf,
  numberLiteral,
  strictValue,
  type ColumnOperand,
  type SqlOperand,
  type Sql,
} from './operand.js';
import { groupingForm } from './order.js';
import { columnOf, type Relation } from './relation.js';
import { rowIdText } from './row-ids.js';

function termOperand(term: Term, relation: Relation): SqlOperand {
  if (term.kind === 'column') return columnOf(relation, term.columnId);
  if (term.kind === 'rowId') return { kind: 'text', value: rowIdText(relation.keys) };
  const result = formulaOperand(term.formula, relation);
  return { kind: result.kind, value: strictValue(result) };
}

/** A selected column or a grouping key, in its bucket if it has one. */
export function fieldOperand({ term, bucket, type }: Field, relation: Relation): SqlOperand {
  const operand = termOperand(term, relation);
  if (bucket === undefined) return operand;
  if (operand.kind !== 'number') untranslatable('A bucket of text', 'Use a column of dates or numbers.');
  if (typeof bucket !== 'number') return { kind: operandKindOf(type), value: periodOf(operand.value, bucket) };
  // 0.3 / 0.1 is 2.9999999999999996, and still three steps.
  const steps = sql`(${operand.value} / ${numberLiteral(bucket)})`;
  const below = sql`floor(${steps} + least(abs(${steps}) * ${numberLiteral(2 ** -51)}, ${numberLiteral(2 ** -20)}))`;
  return { kind: 'number', value: relation.dialect.to15Digits(sql`(${below} * ${numberLiteral(bucket)})`) };
}

function aggregate(
  { fn, term, fraction = 0.5 }: Measure,
  input: SqlOperand,
  distinct: Sql,
  dialect: Dialect,
): SqlOperand {
  const { kind, value } = input;
  const numeric = (result: Sql): SqlOperand => ({ kind: 'number', value: asDouble(result) });
  if (fn === 'count') return numeric(sql`count(${value})`);
  if (fn === 'count_distinct') return numeric(sql`count(distinct ${distinct})`);
  if (kind === 'text' && (fn === 'min' || fn === 'max')) return { kind, value: dialect.extremeText(fn, value) };
  if (kind !== 'number')
    fail('invalid_argument', `${fn} needs numbers, and ${quote(term ? termName(term) : fn)} holds none. Use count.`);
  switch (fn) {
    case 'sum':
      return numeric(dialect.sum(value));
    case 'avg':
      return numeric(sql`${dialect.sum(value)} / nullif(count(${value}), 0)`);
    case 'stdev':
      return numeric(sql`stddev_samp(${value})`);
    case 'median':
    case 'percentile':
      return numeric(dialect.percentile(value, fraction));
    default:
      return numeric(sql`${sql.raw(fn)}(${value})`);
  }
}

/** A share of a total of zero is NaN, which stands for #DIV/0!. */
function share({ value }: SqlOperand): SqlOperand {
  const total = sql`sum(${value}) over ()`;
  return {
    kind: 'number',
    value: choose(sql`${total} = 0`, sql`${value} * ${numberLiteral(NaN)}`, sql`${value} / nullif(${total}, 0)`),
  };
}

/** One row for each group of the rows that pass. As in a sheet, a key is spelled, and a tie ordered, by the first row. */
export function summaryRelation(rows: Relation, passes: Sql, plan: QueryPlan, matchCase: boolean): Relation {
  const { dialect } = rows;
  const { keys = [], measures = [] } = plan.summary ?? {};
  const [read, grouped] = [new Fields('picked'), new Fields('summary')];
  const pick = ({ kind, value }: SqlOperand): SqlOperand => ({ kind, value: read.add(value) });
  const formOf = (operand: SqlOperand): Sql => (matchCase ? operand : groupingForm(operand, dialect)).value;
  const rowKeys = rows.keys.map((key) => read.add(key));
  const columns = new Map<string, ColumnOperand>();
  const put = ({ name, type }: Field | Measure, { kind, value }: SqlOperand): void =>
    void columns.set(name, { kind, type, value: grouped.add(value) });

  const firstRow = rowKeys.map((key) => dialect.first(key, rowKeys));
  const spelling = (picked: SqlOperand): Sql =>
    sql`first_value(${dialect.first(picked.value, rowKeys)}) over (partition by ${formOf(picked)} order by ${sql.join(firstRow)})`;

  const groupBy = keys.map((key) => {
    const picked = pick(fieldOperand(key, rows));
    const isFolded = picked.kind === 'text' && !matchCase;
    put(
      key,
      isFolded
        ? { ...picked, value: keys.length > 1 ? spelling(picked) : dialect.first(picked.value, rowKeys) }
        : picked,
    );
    return formOf(picked);
  });
  for (const measure of measures) {
    const input = pick(measure.term ? termOperand(measure.term, rows) : { kind: 'number', value: sql`1` });
    const result = aggregate(measure, input, formOf(input), dialect);
    const isRounded = ['sum', 'avg', 'percentile'].includes(measure.fn);
    const rounded = {
      ...result,
      value: choose(sql`${result.value} = floor(${result.value})`, result.value, dialect.to15Digits(result.value)),
    };
    put(measure, measure.isShare ? share(result) : isRounded ? rounded : result);
  }
  const canTie = keys.some(({ name }) => !plan.order.some(({ field }) => field.name === name));
  const firstKeys = canTie ? firstRow.map((key) => grouped.add(key)) : [];
  const grouping = groupBy.length > 0 ? sql`group by ${sql.join(groupBy)}` : sql``;
  const from = grouped.select(sql`from ${read.select(sql`from ${rows.from} where ${passes}`)} ${grouping}`);
  return { dialect, from, columns, keys: firstKeys, scope: summaryScope(rows.scope, [...keys, ...measures]) };
}
