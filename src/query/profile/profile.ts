import { shortened } from '../../base/shortened.js';
import { mapInTurn, type Sliced } from '../../base/slices.js';
import { findingIndexes, type Slots } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellAt, type Cells } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import { parseEntry } from '../../values/reading/entry.js';
import { fitsType, isDateType, isError, type ColumnType, type Scalar, type Value } from '../../values/scalar.js';
import { type Aggregation, aggregatingGroups, numberCells } from '../group/aggregate.js';
import { oneGroup } from '../group/grouping.js';
import { pickTally, sortTally, tally, type Tally } from '../group/tally.js';
import { sortingIndexes } from '../sort/sort.js';
import { isPlaceholder } from './placeholders.js';
import { similarSpellings } from './spellings.js';

export type CountedValue = [value: Value, count: number];

/** How many cells have some trait, and the commonest values among them. */
export interface Finding {
  readonly count: number;
  readonly top: CountedValue[];
}

/** What a column holds. A field that would say nothing is left out. */
export interface ColumnProfile {
  readonly id: string;
  readonly header?: string;
  readonly type: ColumnType;
  readonly blanks: number;
  /** Blanks aside. Texts that differ only in case count apart, so that this shows them. */
  readonly distinct: number;
  readonly min?: Value;
  readonly max?: Value;
  readonly mean?: number;
  readonly median?: Value;
  readonly top: CountedValue[];
  /** Values that aren't of the column's type, or not among its options. */
  readonly misfits?: Finding;
  readonly errors?: Finding;
  /** Text such as "NA" or "-" that likely stands for a missing value, where it isn't a misfit. */
  readonly placeholders?: Finding;
  /** Numbers that lie far outside the middle half of the others, the farthest first. */
  readonly outliers?: Finding;
  /** Cells that hold empty text, which isn't blank. */
  readonly emptyTexts?: number;
  /** Cells with a formula of their own. */
  readonly formulas?: number;
  /** Text that has spaces at either end or doubled. */
  readonly untrimmed?: Finding;
  /** Sets of texts that look like one thing spelled in several ways: how many there are, and the largest. */
  readonly spellings?: { readonly count: number; readonly top: CountedValue[][] };
  /** The type that most of a column's text could be converted to. */
  readonly looksLike?: ColumnType;
}

const LONGEST_TEXT = 60;
const VALUES_TRIED = 200;
/** Tukey's fences for values that are "far out", in interquartile ranges. */
const FENCE = 3;
const FEWEST_NUMBERS_FOR_OUTLIERS = 8;

/** An item of a profile's list, with long text cut. */
export function countedValue(value: Value, count: number): CountedValue {
  return [shortened(value, LONGEST_TEXT), count];
}

function listed({ values, counts }: Tally, type: ColumnType, limit: number): CountedValue[] {
  return Array.from(counts.subarray(0, limit), (count, i) => countedValue(toValue(cellAt(values, i), type), count));
}

function* entriesWhere(entries: Tally, test: (value: Scalar) => boolean): Sliced<Tally> {
  const indexes = yield* findingIndexes(entries.counts, (_, i) => test(cellAt(entries.values, i)));
  return indexes.length === entries.counts.length ? entries : pickTally(entries, indexes);
}

/** Some aggregates of the numbers among cells. */
function aggregatesOf(cells: Cells, measures: readonly Aggregation[]): Sliced<Scalar[]> {
  const { length, numbers, dictionary } = cells;
  const all = oneGroup(length);
  return mapInTurn(measures, function* (measure) {
    return cellAt(yield* aggregatingGroups({ length, numbers, codes: null, dictionary }, all, measure), 0);
  });
}

const cellsIn = ({ counts }: Tally): number => counts.reduce((sum, count) => sum + count, 0);

function* statistics(cells: Cells, type: ColumnType, locale: string): Sliced<Partial<ColumnProfile>> {
  if (cells.numbers === null || type === 'text' || type === 'select') return {};
  const measures = (['min', 'max', 'median', 'avg'] as const).map((fn) => ({ fn, type, locale }));
  const [min, max, median, mean] = yield* aggregatesOf(cells, measures);
  if (typeof mean !== 'number') return {};
  const range = { min: toValue(min, type), max: toValue(max, type) };
  return isDateType(type) ? range : { ...range, mean: +mean.toPrecision(8), median: toValue(median, type) };
}

function* outliersAmong(cells: Cells, entries: Tally, locale: string): Sliced<Tally | undefined> {
  if (cells.numbers === null) return undefined;
  const measures = (
    [{ fn: 'count' }, { fn: 'percentile', fraction: 0.25 }, { fn: 'percentile', fraction: 0.75 }] as const
  ).map((measure) => ({ ...measure, type: 'number' as const, locale }));
  const [count, lower, upper] = (yield* aggregatesOf(cells, measures)).map(Number);
  // Where half of the numbers are the same, as among flags, every other one would count.
  if (count < FEWEST_NUMBERS_FOR_OUTLIERS || lower === upper) return undefined;
  const distance = (value: Scalar): number => (typeof value === 'number' ? Math.max(lower - value, value - upper) : 0);
  const far = yield* entriesWhere(entries, (value) => distance(value) > FENCE * (upper - lower));
  const distances = numberCells(Float64Array.from(far.counts, (_, i) => distance(cellAt(far.values, i))));
  return pickTally(
    far,
    yield* sortingIndexes(far.counts.length, [{ cells: distances, type: 'number', isDescending: true }], locale),
  );
}

function likelyType(texts: Tally, locale: string): ColumnType | undefined {
  const tried = Array.from(texts.counts.subarray(0, VALUES_TRIED), (_, i) => String(cellAt(texts.values, i)));
  return (['number', 'date', 'boolean'] as const).find((type) => {
    const read = tried.filter((text) => typeof parseEntry(text, { type, locale }) !== 'string');
    return read.length > tried.length * 0.8;
  });
}

/** Describes some cells of a column, with at most `limit` values in each list. */
export function* profileColumn(column: Column, slots: Slots, locale: string, limit: number): Sliced<ColumnProfile> {
  const { id, header, type, options } = column;
  const cells = yield* column.values.gathering(slots);
  const all = yield* sortTally(yield* tally(cells, null), 'count', type, locale);
  const filled = yield* entriesWhere(all, (value) => value !== null);
  const others = cells.codes === null ? pickTally(all, new Uint32Array(0)) : filled;
  const texts = yield* entriesWhere(others, (value) => typeof value === 'string');
  const summary = (found: Tally | undefined): Finding | undefined =>
    found?.counts.length ? { count: cellsIn(found), top: listed(found, type, limit) } : undefined;
  function* finding(entries: Tally, test: (value: Scalar) => boolean): Sliced<Finding | undefined> {
    return summary(yield* entriesWhere(entries, test));
  }
  const allowed = options && new Set<Scalar>(options);
  const spellings = id === ID_COLUMN ? [] : yield* similarSpellings(texts);
  const findings = {
    misfits: yield* finding(
      filled,
      (value) => !isError(value) && !(fitsType(value, type) && allowed?.has(value) !== false),
    ),
    errors: yield* finding(others, isError),
    placeholders:
      fitsType('', type) && !allowed
        ? yield* finding(texts, (value) => isPlaceholder(String(value).trim()))
        : undefined,
    outliers: type === 'number' || type === 'any' ? summary(yield* outliersAmong(cells, filled, locale)) : undefined,
    untrimmed: yield* finding(texts, (value) => /^\s|\s$| {2}/.test(String(value))),
    emptyTexts: (yield* finding(texts, (value) => value === ''))?.count,
    formulas:
      (column.formulas.size > 0 &&
        (yield* findingIndexes(slots, (slot) => column.formulas.get(slot) !== undefined)).length) ||
      undefined,
    spellings:
      spellings.length === 0
        ? undefined
        : {
            count: spellings.length,
            top: spellings.slice(0, limit).map((set) => listed(pickTally(texts, Uint32Array.from(set)), type, limit)),
          },
    looksLike: type === 'text' || type === 'any' ? likelyType(texts, locale) : undefined,
  };
  return {
    id,
    ...(header !== id && { header }),
    type,
    blanks: slots.length - cellsIn(filled),
    distinct: filled.counts.length,
    ...(yield* statistics(cells, type, locale)),
    top: listed(filled, type, limit),
    ...Object.fromEntries(Object.entries(findings).filter(([, found]) => found !== undefined)),
  };
}
