import { parseNumber } from 'numfmt';
import { serialFromDate } from '../../../values/dates.js';
import { ERRORS, type CellError, type Scalar } from '../../../values/scalar.js';
import { numberFromText } from '../../coerce.js';
import { runtime } from '../../runtime.js';
import {
  boolean,
  define,
  integer,
  number,
  optional,
  scalarKind,
  strictNumber,
  text,
  type FormulaFunction,
  type Traits,
} from '../define.js';
import type { Family } from '../family.js';
import {
  SECONDS_PER_DAY,
  addMonths,
  checkedDate,
  dateParts,
  dayOf,
  daysInMonth,
  daysIntoWeek,
  moment,
  serialOf,
  strictDay,
} from './calendar.js';
import { days360, yearFraction } from './day-count.js';

const GIVES_DATE: Traits = { returns: 'date' };
const MONDAY = 1;
const ISO_WEEKS = 21;
const LARGEST_PART = 32_767;

function date(year: number, month: number, day: number): Scalar {
  if (year < 0 || year >= 10_000 || Math.abs(month) > LARGEST_PART) return ERRORS.num;
  const fullYear = Math.floor(year < 1900 ? year + 1900 : year);
  const firstOfMonth = checkedDate(serialOf(fullYear, Math.floor(month), 1));
  return typeof firstOfMonth === 'number' ? checkedDate(firstOfMonth + Math.floor(day) - 1) : firstOfMonth;
}

function time(hours: number, minutes: number, seconds: number): Scalar {
  const total = hours * 3600 + minutes * 60 + seconds;
  if (total < 0 || Math.max(hours, minutes, seconds) > LARGEST_PART) return ERRORS.num;
  return (total % SECONDS_PER_DAY) / SECONDS_PER_DAY;
}

const secondOfDay = (serial: number): number => Math.round((serial % 1) * SECONDS_PER_DAY) % SECONDS_PER_DAY;

/** The local time. An odd millisecond keeps it from being taken for a date that stands for a UTC midnight. */
const now = (): number => serialFromDate(new Date(Math.floor(Date.now() / 2) * 2 + 1)) - runtime.epoch;

/** Text that spells a date or a time, but not a plain number. */
const dateText = scalarKind((value): number | CellError => {
  if (typeof value !== 'string') return ERRORS.value;
  const serial = numberFromText(value);
  return serial === undefined || serial < 0 || parseNumber(value.trim(), { locale: runtime.locale })
    ? ERRORS.value
    : serial;
});

/** The day on which weeks start for a `type` of WEEKDAY and WEEKNUM, where Sunday is 0. NaN for an unknown type. */
function firstDayOfWeek(type: number): number {
  if (type === 1 || type === 2) return type - 1;
  return type >= 11 && type <= 17 ? (type - 10) % 7 : NaN;
}

function weekday(serial: number, type: number): number {
  return type === 3 ? daysIntoWeek(dayOf(serial), MONDAY) : daysIntoWeek(dayOf(serial), firstDayOfWeek(type)) + 1;
}

/** An ISO week belongs to the year of its Thursday. */
function isoWeek(day: number): number {
  const thursday = day - daysIntoWeek(day, MONDAY) + 3;
  return Math.floor((thursday - serialOf(dateParts(thursday).year, 1, 1)) / 7) + 1;
}

function week(day: number, type: number): number {
  if (Math.trunc(type) === ISO_WEEKS) return isoWeek(day);
  const newYear = serialOf(dateParts(day).year, 1, 1);
  return Math.floor((day - newYear + daysIntoWeek(newYear, firstDayOfWeek(Math.trunc(type)))) / 7) + 1;
}

function endOfMonth(day: number, months: number): Scalar {
  const { year, month } = dateParts(day);
  const last = serialOf(year, month + Math.trunc(months) + 1, 0);
  return last > 0 ? checkedDate(last) : ERRORS.num;
}

function difference(start: number, end: number, unit: string): Scalar {
  const [first, last] = [Math.floor(start), Math.floor(end)];
  if (first > last) return ERRORS.num;
  const [from, to] = [dateParts(first), dateParts(last)];
  const borrowed = to.day < from.day ? 1 : 0;
  const months = (to.year - from.year) * 12 + to.month - from.month - borrowed;
  switch (unit.toUpperCase()) {
    case 'Y':
      return Math.floor(months / 12);
    case 'M':
      return months;
    case 'D':
      return last - first;
    case 'YM':
      return months % 12;
    case 'MD':
      return to.day - from.day + borrowed * daysInMonth(to.year, to.month - 1);
    case 'YD':
      return serialOf(to.year - Math.floor(months / 12), to.month, to.day) - first;
    default:
      return ERRORS.num;
  }
}

function part(name: string, summary: string, read: (serial: number) => number): FormulaFunction {
  return define(name, summary, [moment('date')], read, { returns: 'number' });
}

const period = [moment('start_date'), moment('end_date')] as const;
const monthsAway = [strictDay('start_date'), strictNumber('months')] as const;

export const dates: Family = {
  category: 'Date and time',
  functions: [
    define('TODAY', 'The local date.', [], () => Math.floor(now()), { isDaily: true, returns: 'date' }),
    define('NOW', 'The local date and time.', [], now, { isVolatile: true, returns: 'datetime' }),
    define(
      'DATE',
      'The date of a year, month and day.',
      [number('year'), number('month'), number('day')],
      date,
      GIVES_DATE,
    ),
    define('TIME', 'A time as a fraction of a day.', [integer('hour'), integer('minute'), integer('second')], time),
    define('DATEVALUE', 'The date that text spells.', [dateText('text')], Math.floor, GIVES_DATE),
    define('TIMEVALUE', 'The time of day that text spells.', [dateText('text')], (serial) => serial % 1),
    part('YEAR', 'The year of a date.', (serial) => dateParts(dayOf(serial)).year),
    part('MONTH', 'The month of a date, 1 to 12.', (serial) => dateParts(dayOf(serial)).month),
    part('DAY', 'The day of the month.', (serial) => dateParts(dayOf(serial)).day),
    part('HOUR', 'The hour, 0 to 23.', (serial) => Math.floor(secondOfDay(serial) / 3600)),
    part('MINUTE', 'The minute, 0 to 59.', (serial) => Math.floor(secondOfDay(serial) / 60) % 60),
    part('SECOND', 'The second, 0 to 59.', (serial) => secondOfDay(serial) % 60),
    part('ISOWEEKNUM', 'The ISO week of the year.', (serial) => isoWeek(dayOf(serial))),
    define(
      'WEEKDAY',
      'The day of the week: Sunday is 1, or Monday with type 2.',
      [moment('date'), optional(integer('type'), 1, 0)],
      weekday,
    ),
    define('WEEKNUM', 'The week of the year.', [strictDay('date'), optional(strictNumber('type'), 1)], week),
    define(
      'EDATE',
      'The same day some months away.',
      monthsAway,
      (day, months) => checkedDate(addMonths(day, Math.trunc(months))),
      GIVES_DATE,
    ),
    define('EOMONTH', 'The last day of a month some months away.', monthsAway, endOfMonth, GIVES_DATE),
    define(
      'DAYS',
      'The days between two dates.',
      [moment('end_date'), moment('start_date')],
      (end, start) => Math.floor(end) - Math.floor(start),
    ),
    define(
      'DAYS360',
      'The days between two dates in 30-day months.',
      [...period, optional(boolean('european'), false)],
      (start, end, isEuropean) => days360(dayOf(start), dayOf(end), isEuropean),
    ),
    define(
      'DATEDIF',
      'The whole years ("Y"), months ("M") or days ("D") between two dates.',
      [...period, text('unit')],
      difference,
    ),
    define(
      'YEARFRAC',
      'The years between two dates, with a fraction.',
      [strictDay('start_date'), strictDay('end_date'), optional(strictNumber('basis'), 0)],
      (start, end, basis) => (basis < 0 || basis >= 5 ? ERRORS.num : yearFraction(start, end, Math.floor(basis))),
    ),
  ],
};
