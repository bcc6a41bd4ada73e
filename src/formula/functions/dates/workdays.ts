import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { toNumber } from '../../coerce.js';
import { toGrid } from '../../grid.js';
import { orRaise, raise, spend } from '../../runtime.js';
import { checkedDate, daysIntoWeek, strictDay } from './calendar.js';
import { define, operandKind, optional, scalarKind, strictNumber } from '../define.js';
import type { Family } from '../family.js';
import { oncePerRange } from '../remember.js';

/** Seven characters from Monday on, with "1" for each day off. */
type Weekend = string;

const SATURDAY_AND_SUNDAY: Weekend = '0000011';
const MORE_DAYS_THAN_THERE_ARE = 3_000_000;

/** Excel's codes: 1 to 7 are two days off from Saturday on, and 11 to 17 are one day off from Sunday on. */
const weekendKind = scalarKind((value): Weekend | CellError => {
  if (typeof value === 'string') return /^[01]{7}$/.test(value) ? value : ERRORS.value;
  const code = Math.trunc(Number(value));
  const turn = (weekend: Weekend, days: number): Weekend => weekend.repeat(2).slice(7 - days, 14 - days);
  if (code >= 1 && code <= 7) return turn(SATURDAY_AND_SUNDAY, code - 1);
  return code >= 11 && code <= 17 ? turn('0000001', code - 11) : ERRORS.num;
});

/** Distinct days in ascending order. */
const holidaysKind = operandKind(
  oncePerRange((operand) => {
    const days = new Set<number>();
    toGrid(operand).forEach((value) => {
      if (typeof value === 'boolean') raise(ERRORS.value);
      if (value !== null) days.add(orRaise(checkedDate(Math.floor(orRaise(toNumber(value))))));
    });
    return [...days].sort((a, b) => a - b);
  }),
);

const isWorkday = (day: number, weekend: Weekend): boolean => weekend[daysIntoWeek(((day % 7) + 7) % 7, 1)] === '0';

const workdaysPerWeek = (weekend: Weekend): number => weekend.replaceAll('1', '').length;

function countWorkdays(start: number, end: number, weekend: Weekend, holidays: readonly number[]): number {
  if (start > end) return -countWorkdays(end, start, weekend, holidays);
  spend(holidays.length);
  const weeks = Math.floor((end - start) / 7);
  let count = weeks * workdaysPerWeek(weekend);
  for (let day = start + weeks * 7; day <= end; day++) if (isWorkday(day, weekend)) count++;
  for (const day of holidays) if (day >= start && day <= end && isWorkday(day, weekend)) count--;
  return count;
}

/** The day that is `count` workdays away, at least one, if there are no holidays. */
function skipWeekends(start: number, count: number, direction: number, weekend: Weekend): number {
  const perWeek = workdaysPerWeek(weekend);
  const weeks = Math.floor((count - 1) / perWeek);
  let day = start + weeks * 7 * direction;
  for (let left = count - weeks * perWeek; left > 0;) if (isWorkday((day += direction), weekend)) left--;
  return day;
}

function addWorkdays(start: number, days: number, weekend: Weekend, holidays: readonly number[]): Scalar {
  if (workdaysPerWeek(weekend) === 0) return ERRORS.value;
  const [count, direction] = [Math.abs(Math.trunc(days)), Math.sign(days)];
  if (count > MORE_DAYS_THAN_THERE_ARE) return ERRORS.num;
  if (count === 0) return start;
  spend(holidays.length);
  let end = skipWeekends(start, count, direction, weekend);
  for (const day of direction > 0 ? holidays : [...holidays].reverse()) {
    const isOnTheWay = (day - start) * direction > 0 && (end - day) * direction >= 0;
    if (isOnTheWay && isWorkday(day, weekend)) end = skipWeekends(end, 1, direction, weekend);
  }
  return checkedDate(end);
}

const period = [strictDay('start_date'), strictDay('end_date')] as const;
const daysAway = [strictDay('start_date'), strictNumber('days')] as const;
const weekend = optional(weekendKind('weekend'), SATURDAY_AND_SUNDAY);
const holidays = optional(holidaysKind('holidays'), []);

export const workdays: Family = {
  category: 'Date and time',
  functions: [
    define('NETWORKDAYS', 'The workdays from one date to another.', [...period, holidays], (start, end, daysOff) =>
      countWorkdays(start, end, SATURDAY_AND_SUNDAY, daysOff),
    ),
    define(
      'NETWORKDAYS.INTL',
      'NETWORKDAYS with a weekend of your choice.',
      [...period, weekend, holidays],
      countWorkdays,
    ),
    define(
      'WORKDAY',
      'The date some workdays away.',
      [...daysAway, holidays],
      (start, days, daysOff) => addWorkdays(start, days, SATURDAY_AND_SUNDAY, daysOff),
      { returns: 'date' },
    ),
    define('WORKDAY.INTL', 'WORKDAY with a weekend of your choice.', [...daysAway, weekend, holidays], addWorkdays, {
      returns: 'date',
    }),
  ],
};
