// The values of a query's chart as Excel's own formulas, where it has some that mean the same.

import { absoluteReference } from '../../../formula/cell-values.js';
import type { ChartData, Series } from '../../../operations/visuals/chart-data.js';
import type { Chart } from '../../../operations/visuals/objects.js';
import type { FieldInput } from '../../../query/query-types.js';
import type { Where } from '../../../query/view/view-types.js';
import { textLiteral } from '../../../rules/literals.js';
import { columnById } from '../../../store/lookup.js';
import { sheetIndexOfColumn, type Table } from '../../../store/tables/table.js';
import { foldCase } from '../../../values/compare.js';
import { serialFromIso } from '../../../values/dates.js';
import { roundTo15Digits } from '../../../values/text.js';

/** The arguments of `COUNTIFS`: ranges, each with its criterion. None if it has no such criterion. */
type Criteria = string[] | undefined;

const FUNCTIONS: Readonly<Record<string, string>> = { sum: 'SUMIFS', avg: 'AVERAGEIFS', min: 'MINIFS', max: 'MAXIFS' };
const SIGNS: Readonly<Record<string, string>> = { lt: '<', lte: '<=', gt: '>', gte: '>=' };
const MONTHS: Readonly<Record<string, number>> = { month: 1, quarter: 3, year: 12 };
const LONGEST_CRITERION = 120;

/** A column's records. */
export function recordsOf(table: Table, field: FieldInput): string | undefined {
  const column = columnById(table, (typeof field === 'string' ? field : field.column) ?? '');
  const left = column && sheetIndexOfColumn(table.sheet, column);
  if (left === undefined || table.order.count === 0) return undefined;
  return absoluteReference({ ...table.records, sheet: table.sheet, left, right: left + 1 });
}

function equalTo(range: string, key: unknown): Criteria {
  if (key === null) return [range, '"="'];
  if (typeof key === 'number' || typeof key === 'boolean') return [range, String(key).toUpperCase()];
  if (typeof key !== 'string' || key === '' || key.length > LONGEST_CRITERION) return undefined;
  return [range, textLiteral(`=${key.replace(/[~*?]/g, '~$&')}`)];
}

const within = (range: string, from: string | number, to: string | number): string[] => [
  range,
  `">="&${from}`,
  range,
  `"<"&${to}`,
];

const allOf = (parts: readonly Criteria[]): Criteria =>
  parts.every((part) => part !== undefined) ? parts.flat() : undefined;

function criteriaOfKey(table: Table, field: FieldInput, key: unknown, binWidth?: number): Criteria {
  const range = recordsOf(table, field);
  const bucket = binWidth ?? (typeof field === 'string' ? undefined : field.bucket);
  if (!range || bucket === undefined || key === null) return range ? equalTo(range, key) : undefined;
  const width = typeof bucket === 'number' ? bucket : bucket === 'day' ? 1 : bucket === 'week' ? 7 : undefined;
  if (width) return typeof key === 'number' ? within(range, key, roundTo15Digits(key + width)) : undefined;
  const period = typeof key === 'string' ? /^(\d{4})(?:-Q?(\d\d?))?$/.exec(key) : undefined;
  if (!period) return undefined;
  const month = (Number(period.at(2) ?? 1) - 1) * MONTHS[bucket] + 1;
  return within(range, `DATE(${period[1]},${month},1)`, `DATE(${period[1]},${month + MONTHS[bucket]},1)`);
}

function criteriaOfWhere(table: Table, where: Where | undefined): Criteria {
  if (where === undefined) return [];
  if (typeof where === 'object' && 'and' in where) return allOf(where.and.map((part) => criteriaOfWhere(table, part)));
  if (typeof where === 'string' || !('op' in where)) return undefined;
  const [range, type] = [recordsOf(table, where.column), columnById(table, where.column)?.type];
  const operands = [where.value]
    .flat()
    .map((value) => (type === 'date' && typeof value === 'string' ? serialFromIso(value) : value));
  if (!range || type === 'datetime') return undefined;
  if (where.op === 'eq' || where.op === 'in') return operands.length === 1 ? equalTo(range, operands[0]) : undefined;
  const signs = where.op === 'between' ? ['>=', '<='] : [SIGNS[where.op]];
  return allOf(
    signs.map((sign, at) =>
      sign && typeof operands[at] === 'number' ? [range, `"${sign}"&${operands[at]}`] : undefined,
    ),
  );
}

/** Excel's criteria tell neither case nor "01" from 1. */
function areDistinct(keys: readonly unknown[]): boolean {
  const asRead = (key: unknown): unknown =>
    typeof key !== 'string' ? key : key.trim() && !Number.isNaN(+key) ? +key : foldCase(key);
  return new Set(keys.map(asRead)).size === new Set(keys).size;
}

/**
 * A formula for each point of a series, and then one for all rows together. With `hasGaps`, a point without rows is
 * `#N/A`, which a chart leaves out. None if any point has no formula.
 */
export function formulasOfSeries(
  table: Table,
  { type, spec }: Chart,
  data: ChartData,
  series: Series,
  hasGaps: boolean,
): string[] | undefined {
  const { keys = [], binWidth } = data;
  const measure = type === 'histogram' ? ({ fn: 'count' } as const) : spec.values[series.measure ?? 0];
  const [counted, values] = [recordsOf(table, spec.rows[0]), recordsOf(table, measure as FieldInput)];
  const countsRows = measure.fn === 'count' && !('formula' in measure && measure.formula) && !values;
  const shared = allOf([
    criteriaOfWhere(table, spec.where),
    spec.columns.length > 0 ? criteriaOfKey(table, spec.columns[0], series.key) : [],
    measure.fn === 'count' && values ? [values, '"<>"'] : [],
  ]);
  const hasFunction = countsRows || (values && (measure.fn === 'count' || measure.fn in FUNCTIONS));
  if (!counted || !shared || !hasFunction || !areDistinct(keys) || !areDistinct(data.series.map(({ key }) => key)))
    return undefined;
  const formulaOf = (criteria: readonly string[]): string => {
    if (criteria.length === 0) return countsRows ? `ROWS(${counted})` : `SUM(${values})`;
    const count = `COUNTIFS(${criteria.join(',')})`;
    const result = measure.fn === 'count' ? count : `${FUNCTIONS[measure.fn]}(${values},${criteria.join(',')})`;
    return hasGaps ? `IF(${count}=0,NA(),${result})` : result;
  };
  const points = keys.map((key) => allOf([criteriaOfKey(table, spec.rows[0], key, binWidth), shared]));
  return points.every((point) => point !== undefined) ? [...points, shared].map(formulaOf) : undefined;
}
