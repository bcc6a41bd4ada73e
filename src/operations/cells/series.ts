import { foldCase } from '../../values/compare.js';
import { isoFromSerial, partsFromSerial, serialFromIso, serialFromParts } from '../../values/dates.js';
import type { Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';

/** The value at a position, where the seeds stand at 0, 1, 2 and so on. Positions before them are negative. */
export type FillSeries = (position: number) => Scalar;

/** The remainder that is never negative, for walking round a list in both directions. */
export function wrapAround(position: number, length: number): number {
  return ((position % length) + length) % length;
}

/** The step between whole numbers, if it is always the same. One number steps by 1. */
function stepOf(numbers: readonly number[], cycle = Infinity): number | undefined {
  const between = (i: number): number => {
    const step = numbers[i + 1] - numbers[i];
    return cycle === Infinity ? step : wrapAround(step, cycle);
  };
  if (numbers.length === 1) return 1;
  return numbers.slice(1).every((_, i) => between(i) === between(0)) ? between(0) : undefined;
}

/** The least-squares line, which for evenly spaced seeds is their own step. */
function trend(seeds: readonly number[]): FillSeries {
  const middle = (seeds.length - 1) / 2;
  const mean = seeds.reduce((sum, seed) => sum + seed, 0) / seeds.length;
  const spread = seeds.reduce((sum, _, i) => sum + (i - middle) ** 2, 0);
  const slope = seeds.reduce((sum, seed, i) => sum + (i - middle) * (seed - mean), 0) / spread;
  const decimals = Math.max(...seeds.slice(0, 100).map((seed) => /\.(\d*)|e-/.exec(String(seed))?.[1]?.length ?? 0));
  const scale = 10 ** decimals;
  const step = decimals < 10 ? stepOf(seeds.map((seed) => Math.round(seed * scale))) : undefined;
  // Counting in whole units keeps 0.3, 0.2, 0.1 from arriving at -2.8e-17.
  if (step) return (position) => (Math.round(seeds[0] * scale) + step * position) / scale;
  return (position) => roundTo15Digits(mean + slope * (position - middle));
}

function dates(seeds: readonly number[]): FillSeries {
  if (seeds.length === 1) return (position) => seeds[0] + position;
  const parts = seeds.map(partsFromSerial);
  const [{ year, month, day }] = parts;
  const time = seeds[0] - Math.floor(seeds[0]);
  const months = stepOf(parts.map((part) => part.year * 12 + part.month));
  const isSameDay = parts.every((part) => part.day === day);
  const isMonthEnd = seeds.every((seed) => partsFromSerial(seed + 1).day === 1);
  if (!months || !(isSameDay || isMonthEnd)) return trend(seeds);
  return (position) => {
    const last = serialFromParts(year, month + months * position + 1, 0);
    return (isMonthEnd ? last : Math.min(last, serialFromParts(year, month + months * position, day))) + time;
  };
}

const calendars = new Map<string, string[][]>();

function calendarNames(locale: string): string[][] {
  const names = (length: number, options: Intl.DateTimeFormatOptions, dateAt: (i: number) => Date): string[] => {
    const format = new Intl.DateTimeFormat(locale, options);
    return Array.from({ length }, (_, i) => format.format(dateAt(i)));
  };
  const lists =
    calendars.get(locale) ??
    (['long', 'short'] as const).flatMap((width) => [
      names(12, { month: width }, (i) => new Date(2001, i, 15)),
      names(7, { weekday: width }, (i) => new Date(2001, 0, 1 + i)),
    ]);
  calendars.set(locale, lists);
  return lists;
}

function named(seeds: readonly string[], locale: string): FillSeries | undefined {
  for (const names of [['Q1', 'Q2', 'Q3', 'Q4'], ...calendarNames(locale), ...calendarNames('en')]) {
    const places = seeds.map((seed) => names.findIndex((name) => foldCase(name) === foldCase(seed)));
    const step = places.includes(-1) ? undefined : stepOf(places, names.length);
    if (step === undefined) continue;
    return (position) => {
      const name = names[wrapAround(places[0] + step * position, names.length)];
      if (seeds[0] === seeds[0].toUpperCase()) return name.toUpperCase();
      return seeds[0] === seeds[0].toLowerCase() ? name.toLowerCase() : name;
    };
  }
  return undefined;
}

/** Text that counts in its last run of digits, such as `INV-009`. */
function numbered(seeds: readonly string[]): FillSeries | undefined {
  const matches = seeds.flatMap((seed) => [...seed.matchAll(/(?<!\d)(\d{1,15})(\D*)$/g)]);
  if (matches.length < seeds.length) return undefined;
  const [, digits, suffix] = matches[0];
  const prefixOf = (i: number): string => seeds[i].slice(0, -matches[i][0].length);
  const step = stepOf(matches.map((match) => Number(match[1])));
  if (step === undefined || matches.some((match, i) => match[2] !== suffix || prefixOf(i) !== prefixOf(0))) {
    return undefined;
  }
  const width = digits.startsWith('0') ? digits.length : 0;
  return (position) => prefixOf(0) + String(Math.abs(Number(digits) + step * position)).padStart(width, '0') + suffix;
}

/** Dates in a column of no type, which holds them as ISO text. */
function isoDates(seeds: readonly string[]): FillSeries | undefined {
  const serials = seeds.flatMap((seed) => serialFromIso(seed) ?? []);
  const series = serials.length === seeds.length ? dates(serials) : undefined;
  return series && ((position) => isoFromSerial(series(position) as number));
}

/** How Excel's fill handle would go on from these values; `undefined` where it would repeat them. */
export function seriesOf(
  seeds: readonly Scalar[],
  { isDate, locale }: { isDate: boolean; locale: string },
): FillSeries | undefined {
  if (seeds.every((seed) => typeof seed === 'string'))
    return isoDates(seeds) ?? named(seeds, locale) ?? numbered(seeds);
  if (!seeds.every((seed) => typeof seed === 'number')) return undefined;
  if (isDate) return dates(seeds);
  return seeds.length > 1 ? trend(seeds) : undefined;
}
