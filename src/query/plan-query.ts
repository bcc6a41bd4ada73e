import { fail } from '../base/failure.js';
import type { FormulaScope } from '../formula/scope.js';
import { findColumn, readableColumns } from '../store/lookup.js';
import { quote } from '../values/names.js';
import { OutputNames, planField, planMeasure, termName } from './plan-fields.js';
import type { Field, FieldInput, Measure, OrderKey, Output, QueryInput, QueryPlan } from './query-types.js';
import { resolveWhere } from './filter/resolve-where.js';
import { summaryScope } from './result-table.js';

type Summary = NonNullable<QueryPlan['summary']>;

/** What the later steps of a query have to work with. */
interface Stage extends Pick<QueryPlan, 'summary' | 'having' | 'outputs'> {
  /** The field that a name in `orderBy` or `top` means. */
  fieldNamed(name: string): Field;
  /** The order, and the groups of `top`, if the caller gives none. */
  readonly keys: readonly Field[];
}

function findOutput<T extends Output>(outputs: readonly T[], name: string): T | undefined {
  return findColumn(
    outputs.map((output) => ({ id: output.name, header: output.name, output })),
    name,
  )?.output;
}

function fieldOf({ name, type }: Output): Field {
  return { name, type, term: { kind: 'column', columnId: name, type } };
}

function planRows(scope: FormulaScope, { select, having }: QueryInput): Stage {
  if (having !== undefined)
    fail('invalid_argument', '"having" filters groups. Without groupBy or aggregate, use "where".');
  const names = new OutputNames();
  const chosen = select?.length ? select : readableColumns(scope.table).map(({ id }) => id);
  const outputs = chosen.map((input) => planField(scope, input, names));
  return { outputs, keys: [], fieldNamed: (name) => findOutput(outputs, name) ?? planField(scope, name) };
}

/** The column of a summary that a name means: its own, or that of the table's column which it alone is made from. */
function summaryColumn(scope: FormulaScope, { keys, measures }: Summary, name: string): Output {
  const source = findColumn(scope.table.columns, name)?.id;
  const isMadeFrom = ({ term }: Field | Measure): boolean => term?.kind === 'column' && termName(term) === source;
  const all = [...keys, ...measures];
  const made = keys.some(isMadeFrom) ? keys.filter(isMadeFrom) : measures.filter(isMadeFrom);
  const found = findOutput(all, name) ?? (made.length === 1 ? made[0] : undefined);
  const listed = all.map((output) => quote(output.name)).join(', ');
  return found ?? fail('not_found', `The grouped result has no column ${quote(name)}. It has: ${listed}.`);
}

function planSummary(scope: FormulaScope, { groupBy = [], aggregate = [], select = [], having }: QueryInput): Stage {
  const names = new OutputNames();
  const summary = {
    keys: groupBy.map((input) => planField(scope, input, names)),
    measures: aggregate.map((input) => planMeasure(scope, input, names)),
  };
  const columns = [...summary.keys, ...summary.measures];
  const inner = summaryScope(scope, columns);
  const computed = select.flatMap((input: FieldInput) => {
    const name = typeof input === 'string' ? input : input.column;
    if (name === undefined || name.startsWith('=')) return planField(inner, input, names);
    // Keys and aggregates are in the result anyway.
    summaryColumn(scope, summary, name);
    return [];
  });
  return {
    summary,
    having: having === undefined ? undefined : resolveWhere(inner, having),
    outputs: [...columns.map(fieldOf), ...computed],
    keys: summary.keys.map(fieldOf),
    fieldNamed: (name) => findOutput(computed, name) ?? fieldOf(summaryColumn(scope, summary, name)),
  };
}

/** Checks a query against the table, without reading rows unless a value has to be looked for. */
export function planQuery(scope: FormulaScope, input: QueryInput): QueryPlan {
  const { where, groupBy = [], aggregate = [], orderBy = [], top, limit, offset = 0 } = input;
  const condition = where === undefined ? undefined : resolveWhere(scope, where);
  const { fieldNamed, keys, ...stage } = (groupBy.length + aggregate.length > 0 ? planSummary : planRows)(scope, input);
  if (top && orderBy.length === 0) fail('invalid_argument', '"top" needs an orderBy that says which rows come first.');
  const chosen = orderBy.map(({ columnId, direction }) => ({
    field: fieldNamed(columnId),
    isDescending: direction === 'desc',
  }));
  const keyOn = (field: Field): OrderKey =>
    chosen.find((key) => key.field.name === field.name) ?? { field, isDescending: false };
  const per = top ? (top.per?.map(fieldNamed) ?? keys.slice(0, -1)).map(keyOn) : [];
  const order = chosen.length === 0 ? keys.map(keyOn) : chosen.filter((key) => !per.includes(key));
  return { where: condition, ...stage, order, top: top && { count: top.n, per }, offset, limit };
}
