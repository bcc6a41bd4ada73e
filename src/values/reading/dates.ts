import { serialFromIso, serialFromParts } from '../dates.js';
import { ISO_DATE_FORMAT, type DateOrder } from '../locale.js';
import { Formatted } from './formatted.js';

export interface SpelledDate {
  readonly value: number;
  readonly hasTime: boolean;
  /** A time zone or an offset from UTC, which is not applied. Empty if there is none. */
  readonly zone: string;
}

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'tr', 'ru'];
const ZONE = String.raw`Z|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?(?: \(.*\))?|UTC|GMT|(?:[ECMPAHBIJK]|AE|NZ)[SD]T|[CWE]ES?T`;
/** After its day: `14:30`, `14.30.05`, `14h30`, `2:30 p. m.` or `2 PM`, and a time zone. */
const TIME = new RegExp(
  String.raw`(?:T|,? +(?:at )?|(?<=\d{4}):)(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?|(?= ?[ap]m)) ?(?:([ap])\.? ?m\.?)? ?(${ZONE})?$`,
  'i',
);
/** What `date` and many logs print: `Jan 14 10:00:00 UTC 2025`. */
const YEAR_AFTER_TIME = /^(.*\p{L}) +(\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/u;
/** Every date has two numbers and a name, or three numbers, so this spares most other texts the slower patterns. */
const THREE_PARTS = /^(?:\p{L}\D*\d+\D+\d|\d+(?:[-/., ]*\p{L}\D*|\D+\d+\D+)\d)/u;
const FIRST_WORD = /^([\p{L}-]+)\.?,? (.*)/u;
const YEAR_FIRST = /^(\d{4})(?:[-/.年년] ?)(\d\d?|\p{L}+)(?:[-/.月월] ?)(\d\d?)[.日일]?$/u;
/** With a short year, dots and dashes need two-digit parts, so that `1.2.10` stays a version number. */
const YEAR_LAST = /^(?=.*(?:\/|\d{4}$)|.{8}$)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de |of )?(\p{L}{3,})\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)$/iu;
const NAME_THEN_DAY = /^(\p{L}{3,})\.?[-/ ](\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)$/iu;
const MONTH_AND_YEAR = /^(?:(\p{L}{3,})\.?,?[-/ ](?:de )?((?:19|2[01])\d\d)|(\d{4})[年년] ?(\d\d?)[月월])$/u;
/** Russian and Polish put "year" after a date. */
const YEAR_WORD = / ?[гr]\.$/;
/** As in Excel, 29 is 2029 and 30 is 1930. */
const FIRST_SHORT_YEAR = 1930;

let months: Map<string, number> | undefined;
let weekdays: Set<string> | undefined;

function weekdayNames(): Set<string> {
  const formats = LANGUAGES.flatMap((language) =>
    (['long', 'short'] as const).map((weekday) => new Intl.DateTimeFormat(language, { weekday, timeZone: 'UTC' })),
  );
  const names = formats.flatMap((format) => [1, 2, 3, 4, 5, 6, 7].map((day) => format.format(Date.UTC(2000, 0, day))));
  return new Set(['tues', 'thur', 'thurs', ...names.map((name) => name.toLowerCase().replace('.', ''))]);
}

function monthNames(): Map<string, number> {
  const names = new Map([
    ['sept', 9],
    ['mrz', 3],
    ['mär', 3],
  ]);
  for (const language of LANGUAGES.toReversed()) {
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === 'month');
        if (name) names.set(name.value.toLowerCase().replace('.', ''), index + 1);
      }
    }
  }
  return names;
}

function partsOf(text: string, order: DateOrder): [year: string, month: string, day: string] | undefined {
  let match;
  if ((match = YEAR_FIRST.exec(text))) return [match[1], match[2], match[3]];
  if ((match = YEAR_LAST.exec(text))) {
    if (order === 'year-first' && match[4].length === 2) return [match[1], match[3], match[4]];
    return order === 'day-first' ? [match[4], match[3], match[1]] : [match[4], match[1], match[3]];
  }
  if ((match = DAY_THEN_NAME.exec(text))) return [match[3], match[2], match[1]];
  if ((match = NAME_THEN_DAY.exec(text))) return [match[3], match[1], match[2]];
  return undefined;
}

/** Only a weekday may go unread in front of a date: `Berlin, 14.01.2025` is text. */
function partsAfterWeekday(text: string, order: DateOrder): ReturnType<typeof partsOf> {
  const [, word, rest] = FIRST_WORD.exec(text) ?? [];
  const parts = word ? partsOf(rest, order) : undefined;
  return parts && (weekdays ??= weekdayNames()).has(word.toLowerCase()) ? parts : undefined;
}

function monthOf(name: string): number {
  return Number(name) || ((months ??= monthNames()).get(name.toLowerCase()) ?? 0);
}

function readDay(text: string, order: DateOrder): number | undefined {
  const bare = text.replace(YEAR_WORD, '');
  const parts = partsOf(bare, order) ?? partsAfterWeekday(bare, order);
  if (!parts) return undefined;
  const year = parts[0].length === 4 ? +parts[0] : FIRST_SHORT_YEAR + ((+parts[0] + 2000 - FIRST_SHORT_YEAR) % 100);
  const month = monthOf(parts[1]);
  const day = +parts[2];
  const serial = serialFromParts(year, month, day);
  const exists = year >= 1 && month >= 1 && month <= 12 && day >= 1 && serial < serialFromParts(year, month + 1, 1);
  return exists ? serial : undefined;
}

/** Reads a day, with or without a time, as the wall clock that it spells. `order` matters only for `03/04/2025`. */
export function readDate(text: string, order: DateOrder): SpelledDate | undefined {
  const iso = text.length <= 19 && text[4] === '-' && !text.endsWith('Z') ? serialFromIso(text) : undefined;
  if (iso !== undefined) return { value: iso, hasTime: text.length > 10, zone: '' };
  if (text.length > 64 || !THREE_PARTS.test(text)) return undefined;
  const ordered = text.includes(':') ? text.replace(YEAR_AFTER_TIME, '$1 $2 $4 $3') : text;
  const time = text.length > 10 ? TIME.exec(ordered) : null;
  const day = readDay(ordered.slice(0, time?.index), order);
  if (day === undefined) return undefined;
  if (!time) return { value: day, hasTime: false, zone: '' };
  const [, hour, minutes = '0', second = '0', half, zone = ''] = time;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour;
  const seconds = +second.replace(',', '.');
  if (+hour > (half ? 12 : 23) || +minutes > 59 || seconds >= 60) return undefined;
  return { value: day + (hours * 3600 + +minutes * 60 + seconds) / 86_400, hasTime: true, zone };
}

/** `1.3.26` as `01.03.26`. The first could be a version number, so it is a date only where dates are expected. */
export function withTwoDigitParts(text: string): string {
  return text.replace(/^\d\d?([-/.])\d\d?\1\d\d?(?![\d.])/, (day) => day.replace(/\b\d\b/g, '0$&'));
}

/** Reads `20250304`, which is a date only where dates are asked for. */
export function readCompactDate(text: string): number | undefined {
  return /^\d{8}$/.test(text) ? serialFromIso(text.replace(/(....)(..)/, '$1-$2-')) : undefined;
}

/** Reads `Jan 2025` or `2025年1月` as the month's first day. */
export function readMonth(text: string): Formatted | undefined {
  const match = MONTH_AND_YEAR.exec(text);
  if (!match) return undefined;
  const [, name, year, leadingYear, number] = match;
  const month = monthOf(name || number);
  if (month < 1 || month > 12) return undefined;
  const format = name ? `${monthCode(name)} yyyy` : withCodes(text, ['yyyy', 'm']);
  return new Formatted(serialFromParts(+(year || leadingYear), month, 1), format);
}

const monthCode = (name: string): string => (name.length > 4 || /^ju[nl][eiy]$/i.test(name) ? 'mmmm' : 'mmm');

/** A date in digits with codes in place of its numbers. */
function withCodes(text: string, codes: string[]): string {
  return text.replace(/\d+|\p{L}/gu, (part) => (/\d/.test(part) ? (codes.shift() ?? '') : `"${part}"`));
}

function dayFormatLike(day: string, order: DateOrder): string {
  const [, month = ''] = partsOf(day, order) ?? [];
  if (!/^\d/.test(month)) {
    if (/^\d+-\p{L}+-/u.test(day)) return 'd-mmm-yyyy';
    return NAME_THEN_DAY.test(day) ? `${monthCode(month)} d, yyyy` : `d ${monthCode(month)} yyyy`;
  }
  const startsWithYear = /^\d{4}/.test(day) || (order === 'year-first' && !/\d{4}/.test(day));
  // Where no part has one digit, only American custom leaves the zeros out.
  const isAmerican = order === 'month-first' && !startsWithYear && !/\b0/.test(day);
  const [d, m] = isAmerican || /(?<!\d)\d(?!\d)/.test(day) ? ['d', 'm'] : ['dd', 'mm'];
  return withCodes(day, startsWithYear ? ['yyyy', m, d] : order === 'day-first' ? [d, m, 'yyyy'] : [m, d, 'yyyy']);
}

/** The Excel number format that shows a date much as {@link readDate} found it spelled, but with its year in full. */
export function dateFormatLike(text: string, order: DateOrder): string {
  const time = text.length > 10 ? TIME.exec(text.replace(YEAR_AFTER_TIME, '$1 $2 $4 $3')) : null;
  const day = dayFormatLike(text.slice(0, time?.index).replace(YEAR_WORD, ''), order);
  if (!time) return day;
  const [, , , seconds, half] = time;
  const rest = seconds || day === ISO_DATE_FORMAT ? ':mm:ss' : ':mm';
  return half ? `${day} h${rest} AM/PM` : `${day} hh${rest}`;
}
