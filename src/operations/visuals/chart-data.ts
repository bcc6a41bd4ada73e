import { fail } from '../../base/failure.js';
import { runToEnd } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import { planQuery } from '../../query/plan-query.js';
import type { FieldInput, QueryInput } from '../../query/query-types.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { runQuery, type QueryTable } from '../../query/run-query.js';
import type { ResultColumn } from '../../query/result-table.js';
import { selectRows } from '../../query/filter/where.js';
import { cellAt } from '../../store/vectors/cells.js';
import { findColumn } from '../../store/lookup.js';
import { filterSlots } from '../../store/rows/slots.js';
import { isComputedSheet } from '../../store/workbook.js';
import { quote, unusedName } from '../../values/names.js';
import { isDateType, isError, type Scalar } from '../../values/scalar.js';
import { displayText, roundTo15Digits, type Notation } from '../../values/text.js';
import type { Chart } from './objects.js';

export interface Series {
  readonly name: string;
  /** One for each x. */
  readonly values: (number | null)[];
  /** The value of `by` that it shows, and the position of its measure. */
  readonly key?: Scalar;
  readonly measure?: number;
}

export interface ChartData {
  readonly xName: string;
  readonly yName: string;
  /** On a `number` or `date` axis the xs are numbers, and stand at their true distances. Blank is the category ''. */
  readonly axis: 'category' | 'number' | 'date';
  readonly xs: (string | number)[];
  /** The value that each x groups rows by. In a histogram, where its bin starts. */
  readonly keys?: readonly Scalar[];
  readonly binWidth?: number;
  readonly series: Series[];
  /** What had to be left out, each as how many are shown of how many. */
  readonly cut: { readonly what: 'categories' | 'series' | 'points'; readonly shown: number; readonly total: number }[];
  /** How many rows a histogram or a scatter chart can't show, as they hold no number. */
  readonly rowsWithoutNumber?: number;
  /** For a pie: the sum of the slices that were cut, so that shares stay true. */
  readonly rest?: number;
}

const MOST = { bar: 40, pie: 10, line: 5000, area: 5000, scatter: 5000, series: 10 };
const HISTOGRAM_BINS = 20;
const PERIOD_LABEL = /^(\d{4})(?:-(Q?)(\d\d?))?$/;

/** Answers a query over the rows that a chart shows. With `most`, over about that many, and `total` counts them all. */
type Run = (input: QueryInput, most?: number) => QueryTable;

function runnerFor(scope: FormulaScope, { spec: { where } }: Chart): Run {
  const remote = remoteTableOf(scope.table.sheet);
  if (remote) return (input, limit) => remote.query(scope, { ...input, where, limit });
  const { slots: all } = scope.table.order;
  const slots = where === undefined ? all : selectRows(scope, where, all);
  return (input, most) => {
    if (most === undefined) return runToEnd(runQuery(scope, planQuery(scope, input), slots));
    const step = Math.ceil(slots.length / most);
    const sample = filterSlots(slots, (_, i) => i % step === 0);
    return { ...runToEnd(runQuery(scope, planQuery(scope, input), sample)), total: slots.length };
  };
}

const numberIn = (value: Scalar): number | null => (typeof value === 'number' ? value : null);
const total = (values: readonly (number | null)[]): number =>
  values.reduce<number>((sum, value) => sum + Math.abs(value ?? 0), 0);

/** A result's name for people: "Price" for `price`, and "Sum of Price" for `sum_price`. */
function nameOf({ table }: FormulaScope, { name }: ResultColumn): string {
  const headerOf = (id: string): string | undefined => findColumn(table.columns, id)?.header;
  const [, fn, id] = /^(count_distinct|[a-z]+)_(.+)$/.exec(name) ?? [];
  const header = id === undefined ? undefined : headerOf(id);
  const lead = header && `${fn.replace('_', ' ')} of `;
  // A pivot's column says already what it sums up.
  const isSaid = lead && (header.toLowerCase().startsWith(lead) || (fn === 'sum' && isComputedSheet(table.sheet)));
  const words = isSaid ? header : lead ? lead + header : name;
  return headerOf(name) ?? words.replace(/^./, (letter) => letter.toUpperCase());
}

/** Names keys as they are shown. Two that look alike, such as 1 and "1", get different names, or one would hide the other. */
function labeller(notation: Notation): (key: Scalar) => string {
  const labels = new Map<Scalar, string>();
  const taken = new Set<string>();
  return (key) => {
    const text = key === '' ? '""' : displayText(key, notation);
    const label = labels.get(key) ?? unusedName(text, (name) => taken.has(name), ' #');
    labels.set(key, label);
    taken.add(label);
    return label;
  };
}

/** Months, quarters or years with none missing, so that an empty period shows as a gap. */
function everyPeriod(labels: readonly string[]): string[] | undefined {
  const [first, last] = [PERIOD_LABEL.exec(labels[0] ?? ''), PERIOD_LABEL.exec(labels.at(-1) ?? '')];
  if (!first || !last) return undefined;
  const perYear = first[3] === undefined ? 1 : first[2] ? 4 : 12;
  const indexOf = (match: RegExpExecArray): number => +match[1] * perYear + (+(match[3] ?? 1) - 1);
  return Array.from({ length: indexOf(last) - indexOf(first) + 1 }, (_, i) => {
    const [year, part] = [Math.floor((indexOf(first) + i) / perYear), ((indexOf(first) + i) % perYear) + 1];
    return perYear === 1 ? `${year}` : perYear === 4 ? `${year}-Q${part}` : `${year}-${String(part).padStart(2, '0')}`;
  });
}

/** The `count` items with the most weight, in their old order unless `isRanked`. */
function heaviest<T>(items: readonly T[], count: number, weight: (item: T) => number, isRanked: boolean): T[] {
  const ranked = items.map((item) => ({ item, weight: weight(item) })).sort((a, b) => b.weight - a.weight);
  const kept = new Set(ranked.slice(0, count).map(({ item }) => item));
  return isRanked ? [...kept] : items.filter((item) => kept.has(item));
}

function grouped(
  scope: FormulaScope,
  { type, spec }: Chart & { type: 'bar' | 'line' | 'area' | 'pie' },
  run: Run,
): ChartData {
  const { locale } = scope.workbook;
  const { columns, total: length } = run({ groupBy: [...spec.rows, ...spec.columns], aggregate: spec.values });
  const [x, by] = [columns[0], spec.columns.length > 0 ? columns[1] : undefined];
  const measures = columns.slice(by ? 2 : 1);
  const names = new Map(measures.map((measure) => [measure, nameOf(scope, measure)]));
  const isLine = type === 'line' || type === 'area';
  const bucket = typeof spec.rows[0] === 'object' ? spec.rows[0].bucket : undefined;
  const isPeriod = typeof bucket === 'string';
  const isScale = x.type === 'number' || isDateType(x.type);
  const axis = isLine && isScale ? (x.type === 'number' ? 'number' : 'date') : 'category';
  const [labelOfX, labelOfSeries] = [x, by ?? x].map((key) => labeller({ type: key.type, locale }));
  const weights = new Map<string | number, number>();
  const bySeries = new Map<string, Map<string | number, number | null>>();
  const keys = new Map<string | number, Scalar>();
  const origins = new Map<string, Pick<Series, 'key' | 'measure'>>();
  for (let row = 0; row < length; row++) {
    const key = cellAt(x.cells, row);
    if (axis !== 'category' && typeof key !== 'number') continue;
    const label = axis === 'category' ? labelOfX(key) : (key as number);
    keys.set(label, key);
    for (const [at, measure] of measures.entries()) {
      const value = cellAt(measure.cells, row);
      if (isError(value))
        fail(
          'invalid_argument',
          `${quote(measure.name)} is ${value.code} for some rows. Mend those cells, or leave them out with where.`,
        );
      const parts = [by && labelOfSeries(cellAt(by.cells, row)), (!by || measures.length > 1) && names.get(measure)];
      const name = parts.filter((part) => typeof part === 'string').join(': ');
      bySeries.set(name, (bySeries.get(name) ?? new Map<string | number, number | null>()).set(label, numberIn(value)));
      origins.set(name, { key: by && cellAt(by.cells, row), measure: at });
      weights.set(label, (weights.get(label) ?? 0) + Math.abs(numberIn(value) ?? 0));
    }
  }
  const found = [...weights.keys()];
  const periods =
    isPeriod && type !== 'pie' && axis === 'category'
      ? everyPeriod(found.map(String).filter((label) => PERIOD_LABEL.test(label)))
      : undefined;
  const all = periods ? [...new Set([...periods, ...found.map(String)])] : found;
  const isOrdered = type !== 'pie' && (isLine || isScale || isPeriod);
  const xs = heaviest(all, isOrdered ? MOST.line : MOST[type], (label) => weights.get(label) ?? 0, !isOrdered);
  const shown = heaviest(
    [...bySeries.keys()],
    MOST.series,
    (name) => total([...(bySeries.get(name)?.values() ?? [])]),
    false,
  );
  const series = shown.map((name) => ({
    name,
    ...origins.get(name),
    values: xs.map((label) => bySeries.get(name)?.get(label) ?? null),
  }));
  const cut = [
    { what: 'categories', shown: xs.length, total: all.length } as const,
    { what: 'series', shown: shown.length, total: bySeries.size } as const,
  ].filter(({ shown, total: there }) => shown < there);
  const data: ChartData = {
    xName: isPeriod ? `${nameOf(scope, x)} (${bucket})` : nameOf(scope, x),
    yName: [...names.values()].join(', '),
    axis,
    xs,
    keys: xs.map((label) => (keys.has(label) ? (keys.get(label) ?? null) : label)),
    series,
    cut,
  };
  if (type !== 'pie') return data;
  const slices = [...bySeries.values()].flatMap((values) => [...values.values()]);
  if (slices.some((value) => (value ?? 0) < 0))
    fail('invalid_argument', "A pie can't show negative values. Use a bar chart.");
  return cut.length > 0 ? { ...data, rest: total(slices) - total(series[0].values) } : data;
}

function scatter(scope: FormulaScope, { spec }: Chart, run: Run): ChartData {
  const { column, formula, as } = spec.values[0];
  const { columns, total: count } = run(
    { select: [spec.rows[0], { column, formula, as }, ...spec.columns] },
    MOST.scatter,
  );
  const [x, y, by] = [columns[0], columns[1], columns.at(2)];
  const points = Array.from({ length: x.cells.length }, (_, i) => ({
    x: numberIn(cellAt(x.cells, i)),
    y: numberIn(cellAt(y.cells, i)),
    name: by ? displayText(cellAt(by.cells, i), { type: by.type, locale: scope.workbook.locale }) : nameOf(scope, y),
  })).filter((point) => point.x !== null && point.y !== null);
  if (points.length === 0 && count > 0)
    fail('invalid_argument', 'A scatter chart needs numbers or dates for both x and y.');
  const sizes = new Map<string, number>();
  for (const { name } of points) sizes.set(name, (sizes.get(name) ?? 0) + 1);
  const names = heaviest([...sizes.keys()], MOST.series, (name) => sizes.get(name) ?? 0, false);
  return {
    xName: nameOf(scope, x),
    yName: nameOf(scope, y),
    axis: isDateType(x.type) ? 'date' : 'number',
    xs: points.map((point) => point.x ?? 0),
    rowsWithoutNumber: x.cells.length === count ? count - points.length : undefined,
    series: names.map((name) => ({ name, values: points.map((point) => (point.name === name ? point.y : null)) })),
    cut: [
      ...(x.cells.length < count ? [{ what: 'points', shown: points.length, total: count } as const] : []),
      ...(names.length < sizes.size ? [{ what: 'series', shown: names.length, total: sizes.size } as const] : []),
    ],
  };
}

/** 1, 2 or 5 times a power of ten. */
function roundWidth(range: number): number {
  const rough = range / HISTOGRAM_BINS || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  return roundTo15Digits(power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10));
}

function histogram(scope: FormulaScope, { spec }: Chart, run: Run): ChartData {
  const { column, formula, bucket } = spec.rows[0] as Exclude<FieldInput, string>;
  const ends = run({
    aggregate: [{ fn: 'min', column, formula }, { fn: 'max', column, formula }, { fn: 'count' }],
  }).columns;
  const [low, high, count] = ends.map(({ cells }) => numberIn(cellAt(cells, 0)));
  if (count !== 0 && (low === null || high === null || isDateType(ends[0].type))) {
    fail('invalid_argument', 'A histogram needs numbers. To count text or dates, use a bar chart.');
  }
  const range = (high ?? 0) - (low ?? 0);
  const width = typeof bucket === 'number' && range / bucket <= MOST.line ? bucket : roundWidth(range);
  const { columns, total: length } = run({
    groupBy: [{ column, formula, bucket: width }],
    aggregate: [{ fn: 'count' }],
  });
  const counts = new Map<number, number>();
  for (let row = 0; row < length; row++) {
    const start = cellAt(columns[0].cells, row);
    if (typeof start === 'number') counts.set(Math.round(start / width), cellAt(columns[1].cells, row) as number);
  }
  const first = Math.min(...counts.keys());
  const bins = Array.from({ length: Math.max(0, Math.max(...counts.keys()) - first + 1) }, (_, i) => first + i);
  const edge = (bin: number): string =>
    displayText(roundTo15Digits(bin * width), { type: 'number', locale: scope.workbook.locale });
  const yName = nameOf(scope, columns[1]);
  return {
    xName: findColumn(scope.table.columns, column ?? '')?.header ?? columns[0].name,
    yName,
    axis: 'category',
    xs: bins.map((bin) => `${edge(bin)}–<${edge(bin + 1)}`),
    keys: bins.map((bin) => roundTo15Digits(bin * width)),
    binWidth: width,
    series: [{ name: yName, values: bins.map((bin) => counts.get(bin) ?? 0) }],
    rowsWithoutNumber: (count ?? 0) - total([...counts.values()]),
    cut: [],
  };
}

/** What a chart shows of the table as it is now. A view never changes it. */
export function chartData(scope: FormulaScope, chart: Chart): ChartData {
  const run = runnerFor(scope, chart);
  const { type } = chart;
  if (type === 'scatter') return scatter(scope, chart, run);
  return type === 'histogram' ? histogram(scope, chart, run) : grouped(scope, { ...chart, type }, run);
}
