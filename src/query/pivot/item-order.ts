// A pivot lists its items as a person would: months and weekdays as the calendar has them, and Week 2 before Week 10.

import { cellAt, mapCells, type Cells } from '../../store/vectors/cells.js';
import { foldCase } from '../../values/compare.js';
import type { ColumnType, Scalar } from '../../values/scalar.js';
import { sortedIndexes, type SortColumn } from '../sort/sort.js';

/** The place of each name in one of the calendar's cycles. */
type Cycle = ReadonlyMap<string, number>;

const DIGITS_COMPARED = 20;
const SHORTEST_NAME = 3;
/** A name, and perhaps a year: "Sept.", "Jan 2025", "Jan-25". */
const NAMED = /^\s*([\p{L}\p{M}-]*[\p{L}\p{M}])\.?(?:[\s'’/-]+(\d{4}|\d{2}))?\s*$/u;
const cyclesOfLocales = new Map<string, Cycle[]>();

function cycleOf(locale: string, unit: 'month' | 'weekday'): Cycle {
  const cycle = new Map<string, number>();
  for (const style of ['long', 'short'] as const) {
    const format = new Intl.DateTimeFormat(locale, { [unit]: style, timeZone: 'UTC', calendar: 'gregory' });
    for (let place = 0; place < (unit === 'month' ? 12 : 7); place++) {
      // 2024 began on a Monday, as weeks do here.
      const date = unit === 'month' ? Date.UTC(2024, place) : Date.UTC(2024, 0, 1 + place);
      const name = foldCase(format.format(date)).replace(/\.$/, '');
      for (let end = Math.min(SHORTEST_NAME, name.length); end <= name.length; end++)
        if (!cycle.has(name.slice(0, end))) cycle.set(name.slice(0, end), place);
    }
  }
  return cycle;
}

function cyclesOf(locale: string): Cycle[] {
  const cycles =
    cyclesOfLocales.get(locale) ?? [locale, 'en'].flatMap((each) => [cycleOf(each, 'month'), cycleOf(each, 'weekday')]);
  cyclesOfLocales.set(locale, cycles);
  return cycles;
}

function placeIn(cycle: Cycle, text: string): number | undefined {
  const [, name = '', year = '0'] = NAMED.exec(text) ?? [];
  const place = cycle.get(foldCase(name));
  return place === undefined ? undefined : place + 12 * (year.length === 2 ? 2000 + +year : +year);
}

/** The cycle that most of the texts are from. A May or a Jan among other names stays a name. */
function prevailingCycle(cells: Cells, locale: string): Cycle | undefined {
  const texts = new Set<string>();
  for (let i = 0; i < cells.length && texts.size < 100; i++) {
    const value = cellAt(cells, i);
    if (typeof value === 'string') texts.add(value);
  }
  if (texts.size < 2) return undefined;
  const counted = cyclesOf(locale).map((cycle) => ({
    cycle,
    count: [...texts].filter((text) => placeIn(cycle, text) !== undefined).length,
  }));
  const best = counted.reduce((most, other) => (other.count > most.count ? other : most));
  return best.count > texts.size / 2 ? best.cycle : undefined;
}

/** Padding makes whole numbers compare by size. The digits of a fraction already do. */
const padded = (text: string): string =>
  text.replace(
    /(\d+)(\.\d+(?![.\d]))?/g,
    (_, whole: string, fraction = '') => whole.padStart(DIGITS_COMPARED, '0') + (fraction as string),
  );

/** The order of a pivot's lines, given the item of each key on each of them. */
export function itemOrder(
  length: number,
  keys: readonly { readonly cells: Cells; readonly type: ColumnType }[],
  locale: string,
): Uint32Array {
  const columns = keys.flatMap(({ cells, type }): SortColumn[] => {
    const own = { cells, type, isDescending: false };
    if (cells.codes === null) return [own];
    const cycle = prevailingCycle(cells, locale);
    const keyOf = (value: Scalar): Scalar =>
      typeof value === 'string' ? ((cycle && placeIn(cycle, value)) ?? padded(value)) : value;
    // "Jan" and "January" tie, and each must still keep its own lines together.
    return [{ ...own, cells: mapCells(cells, keyOf) }, own];
  });
  return sortedIndexes(length, columns, locale);
}
