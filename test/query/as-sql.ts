// The meaning of a query, written again in PostgreSQL with no help from src/. A cell is two SQL columns:
// `v` for a value of the column's own kind, and `t` for text.
import { COLUMNS } from '../support/random-queries.js';

const TYPES = Object.fromEntries(COLUMNS.map(({ id, type }) => [id, type]));
const SQL_TYPES = { date: 'timestamp', datetime: 'timestamp', boolean: 'boolean' };
const isDate = (type) => type === 'date' || type === 'datetime';
const literal = (value) => (typeof value === 'string' ? `'${value}'` : String(value));

export function tableSql(rows) {
  const columns = COLUMNS.map(({ id, type }) => `${id}_v ${SQL_TYPES[type] ?? 'float8'}, ${id}_t text collate "C"`);
  const cell = (value, type) =>
    typeof value === 'string' && !isDate(type) ? `null, ${literal(value)}` : `${literal(value)}, null`;
  const values = rows.map(
    (row, i) => `(${i}, '${row.id}', null, ${COLUMNS.map(({ id, type }) => cell(row[id], type))})`,
  );
  return `create table cells (pos int, id_t text, id_v float8, ${columns}); insert into cells values ${values}`;
}

function compare(column, sign, value) {
  const type = TYPES[column] ?? 'number';
  if (isDate(type)) return `${column}_v${value.length === 10 ? '::date' : ''} ${sign} '${value}'`;
  if (typeof value === 'string' && Number.isNaN(+value)) return `lower(${column}_t) ${sign} lower('${value}')`;
  return `${column}_v ${sign} ${value}`;
}

function condition(where) {
  if (where.and) return `(${where.and.map(condition).join(' and ')})`;
  if (where.or) return `(${where.or.map(condition).join(' or ')})`;
  if (where.not) return `(not ${condition(where.not)})`;
  const { column, op, value } = where;
  const opposite = { neq: 'eq', not_in: 'in', is_not_null: 'is_null' }[op];
  if (opposite) return condition({ not: { ...where, op: opposite } });
  const tests = {
    in: () => ['false', ...value.map((item) => compare(column, '=', item))].join(' or '),
    between: () => `${compare(column, '>=', value[0])} and ${compare(column, '<=', value[1])}`,
    is_null: () => `${column}_v is null and ${column}_t is null`,
    contains: () => `${column}_t ilike '%${value}%'`,
    starts_with: () => `${column}_t ilike '${value}%'`,
    ends_with: () => `${column}_t ilike '%${value}'`,
  };
  return `coalesce(${tests[op]?.() ?? compare(column, { eq: '=', lt: '<', lte: '<=', gt: '>', gte: '>=' }[op], value)}, false)`;
}

function ordering({ columnId: name, direction }, type) {
  const [own, reverse] = direction === 'desc' ? ['desc', 'asc'] : ['asc', 'desc'];
  // Among letters of ASCII, the locale's order is that of the lower case, and then lower before upper.
  const text = `lower(${name}_t) ${own} nulls last, ${name}_t ${reverse}`;
  const value = `${name}_v ${own} nulls last`;
  return type === 'any' && own === 'desc' ? `${text}, ${value}` : `${value}, ${text}`;
}

function output(name, type) {
  const pattern = type === 'date' ? 'YYYY-MM-DD' : 'YYYY-MM-DD"T"HH24:MI:SS';
  return `coalesce(to_jsonb(${isDate(type) ? `to_char(${name}_v, '${pattern}')` : `${name}_v`}), to_jsonb(${name}_t))`;
}

function keyOf({ column, bucket }) {
  const v = `${column}_v`;
  const label = { month: 'YYYY-MM', quarter: 'YYYY-"Q"Q', year: 'YYYY' }[bucket];
  if (label) return { v: 'null::int', t: `to_char(${v}, '${label}') collate "C"`, type: 'text' };
  if (typeof bucket === 'string') return { v: `date_trunc('${bucket}', ${v})`, t: 'null::text', type: 'date' };
  return { v: bucket ? `floor(${v} / ${bucket}) * ${bucket}` : v, t: `${column}_t`, type: TYPES[column] };
}

function measureOf({ fn, column, p }) {
  const v = `${column}_v`;
  const filled = `coalesce(${v}::text, 'text ' || lower(${column}_t))`;
  const sql = {
    count: column ? `count(${filled})` : 'count(*)',
    count_distinct: `count(distinct ${filled})`,
    median: `percentile_cont(0.5) within group (order by ${v})`,
    percentile: `percentile_cont(${p}) within group (order by ${v})`,
    stdev: `stddev_samp(${v})`,
    share: 'count(*) / nullif(sum(count(*)) over (), 0)',
  };
  return { v: sql[fn] ?? `${fn}(${v})`, type: fn === 'min' || fn === 'max' ? TYPES[column] : 'number' };
}

/** A statement that gives the query's rows before `offset` and `limit`, each as a JSON list in `cells`. */
export function querySql({ where, select, groupBy = [], aggregate, having, orderBy, top }) {
  let source = `select * from cells where ${where ? condition(where) : 'true'}`;
  let [names, types] = [select, TYPES];
  if (aggregate) {
    const keys = groupBy.map((key) => ({ ...keyOf(key), as: key.as }));
    const measures = aggregate.map((measure) => ({ ...measureOf(measure), as: measure.as }));
    const fields = [
      ...keys.map(({ v, as }) => `${v} as ${as}_v, min(${as}_first) as ${as}_t`),
      ...measures.map(({ v, as }) => `${v} as ${as}_v, null::text as ${as}_t`),
    ];
    const spellings = keys.map(
      ({ t, as }) => `, first_value(${t}) over (partition by lower(${t}) order by pos) as ${as}_first`,
    );
    source = `select * ${spellings.join('')} from (${source}) filtered`;
    const groups = keys.map(({ v, t }) => `${v}, lower(${t})`).join() || '()';
    source = `select * from (select min(pos) as pos, ${fields} from (${source}) a group by ${groups}) b where ${having ? condition(having) : 'true'}`;
    types = Object.fromEntries([...keys, ...measures].map(({ as, type }) => [as, type]));
    names = Object.keys(types);
  }
  const ascending = (columnId) => ({ columnId, direction: 'asc' });
  const keys =
    orderBy.length > 0 ? [...(top?.per ?? []).map(ascending), ...orderBy] : groupBy.map(({ as }) => ascending(as));
  const order = [...keys.map((key) => ordering(key, types[key.columnId])), 'pos'];
  if (top) {
    const partition = top.per.map((name) => `partition by ${name}_v, lower(${name}_t)`).join('');
    source = `select * from (select *, row_number() over (${partition} order by ${order}) as place from (${source}) c) d where place <= ${top.n}`;
  }
  return `select jsonb_build_array(${names.map((name) => output(name, types[name]))}) as cells from (${source}) e order by ${order}`;
}
