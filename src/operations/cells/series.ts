import { isDateFormat } from 'numfmt';
import { wrapAround } from '../../base/wrap-around.js';
import { foldCase } from '../../values/compare.js';
import { MS_PER_DAY, partsFromSerial, serialFromParts } from '../../values/dates.js';
import { showsDay } from '../../values/number-format.js';
import { readingOf, surveyTexts } from '../../values/reading/column.js';
import { readEntry } from '../../values/reading/entry.js';
import { Formatted } from '../../values/reading/formatted.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { displayText, roundTo15Digits, type Notation } from '../../values/text.js';

/** The value at a position, where the seeds stand at 0, 1, 2 and so on. Positions before them are negative. */
export type FillSeries = (position: number) => Scalar;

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
  if (!months || !(isSameDay || isMonthEnd)) return seeds.every(Number.isInteger) ? trend(seeds) : evenTimes(seeds);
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

/** English ordinals, whose ending goes with their number: `1st`, `22nd floor`. */
function ordinals(seeds: readonly string[]): FillSeries | undefined {
  const ENDING = /(\d+)(?:st|nd|rd|th)\b(?=\D*$)/;
  const series =
    seeds.every((seed) => ENDING.test(seed)) && numbered(seeds.map((seed) => seed.replace(ENDING, '$1th')));
  if (!series) return undefined;
  const spelled = (_: string, digits: string): string =>
    digits + ((digits.at(-2) !== '1' && ['th', 'st', 'nd', 'rd'].at(+digits % 10)) || 'th');
  return (position) => (series(position) as string).replace(ENDING, spelled);
}

/** Parts of a year: `Q3 2024`, `3Q24`, `2024-H1` and `2024-11`. */
const PERIODS = [
  /^(?<name>Q|Qtr\.? ?|Quarter |H)(?<part>[1-4])[ /'’-]*(?:FY ?)?(?<year>\d{4}|\d\d)$/di,
  /^(?<part>[1-4])(?<name>[QH])[ -]?(?<year>\d{4}|\d\d)$/di,
  /^(?:FY ?)?(?<year>\d{4}|\d\d)[ /-]?(?<name>[QH])(?<part>[1-4])$/di,
  /^(?<year>(?:19|20)\d\d)[-/](?<part>0[1-9]|1[0-2])$/d,
];

/** Quarters, halves and months go on into the next year. */
function periods(seeds: readonly string[]): FillSeries | undefined {
  const pattern = PERIODS.find((other) => seeds.every((seed) => other.test(seed)));
  if (!pattern) return undefined;
  const matches = seeds.map((seed) => pattern.exec(seed));
  const { name = '' } = matches[0]?.groups ?? {};
  const inYear = name === '' ? 12 : /h/i.test(name) ? 2 : 4;
  const counts = matches.map((match) => Number(match?.groups?.year) * inYear + Number(match?.groups?.part) - 1);
  const [step, places] = [stepOf(counts), matches[0]?.indices?.groups];
  if (step === undefined || !places) return undefined;
  const put = (text: string, [start, end]: [number, number], number: number): string =>
    text.slice(0, start) + String(wrapAround(number, 10 ** (end - start))).padStart(end - start, '0') + text.slice(end);
  return (position) => {
    const count = counts[0] + step * position;
    return put(put(seeds[0], places.year, Math.floor(count / inYear)), places.part, wrapAround(count, inYear) + 1);
  };
}

/** Dates and times go on by what their format shows: one time by an hour, one month by a month, and one day by a day. */
function moments(seeds: readonly number[], format: string): FillSeries {
  if (showsDay(format)) {
    if (seeds.length > 1 || /d/i.test(format)) return dates(seeds);
    const { year, month, day } = partsFromSerial(seeds[0]);
    return dates([seeds[0], Math.min(serialFromParts(year, month + 1, day), serialFromParts(year, month + 2, 0))]);
  }
  return evenTimes(seeds.length > 1 ? seeds : [seeds[0], seeds[0] + 1 / 24]);
}

/** Counting in milliseconds gives the very number that typing the time does. */
function evenTimes(seeds: readonly number[]): FillSeries {
  const series = trend(seeds.map((seed) => Math.round(seed * MS_PER_DAY)));
  return (position) => {
    const milliseconds = Math.round(series(position) as number);
    const days = Math.floor(milliseconds / MS_PER_DAY);
    return days + (milliseconds - days * MS_PER_DAY) / MS_PER_DAY;
  };
}

/** Dates and times that are held as text go on as text, spelled in the same way. */
function spelledMoments(seeds: readonly string[], locale: string): FillSeries | undefined {
  const reading = readingOf(surveyTexts(seeds), locale);
  const read = seeds.map((seed) => readEntry(seed, { type: 'any', locale }, reading));
  if (!read.every((entry) => entry instanceof Formatted) || !isDateFormat(read[0].format)) return undefined;
  const { format } = read[0];
  const series = moments(
    read.map(({ value }) => value),
    format,
  );
  const spell = (value: Scalar, pattern: string): string =>
    displayText(value, { type: 'any', format: pattern, locale });
  const spellings = [
    format,
    format.replace('yyyy', 'yy'),
    format.replace(/:ss$/, ''),
    format.replace(' ', '"T"'),
    format.replace(/^h:/, 'hh:'),
  ];
  const pattern = spellings.find((other) => read.every(({ value }, i) => spell(value, other) === seeds[i])) ?? format;
  return (position) => spell(series(position), pattern);
}

/** How Excel's fill handle would go on from these values; `undefined` where it would repeat them. */
function seriesOf(seeds: readonly Scalar[], { type, format, locale }: Notation): FillSeries | undefined {
  if (seeds.every((seed) => typeof seed === 'string'))
    return (
      periods(seeds) ?? spelledMoments(seeds, locale) ?? named(seeds, locale) ?? ordinals(seeds) ?? numbered(seeds)
    );
  if (!seeds.every((seed) => typeof seed === 'number')) return undefined;
  if (format !== undefined && isDateFormat(format)) return moments(seeds, format);
  if (isDateType(type)) return dates(seeds);
  return seeds.length > 1 ? trend(seeds) : undefined;
}

/** The same, where blanks between the values, such as the covered cells of merges, are repeated as they are. */
export function spacedSeriesOf(seeds: readonly Scalar[], notation: Notation): FillSeries | undefined {
  const values: Scalar[] = [];
  const ranks = seeds.map((seed) => (seed === null ? -1 : values.push(seed) - 1));
  const series = values.length > 0 ? seriesOf(values, notation) : undefined;
  if (!series || values.length === seeds.length) return series;
  return (position) => {
    const rank = ranks[wrapAround(position, seeds.length)];
    return rank < 0 ? null : series(Math.floor(position / seeds.length) * values.length + rank);
  };
}
