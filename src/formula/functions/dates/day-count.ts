// The conventions by which finance counts days. Dates are whole serial numbers, and a basis is Excel's:
// 0 is US 30/360, 1 actual/actual, 2 actual/360, 3 actual/365 and 4 European 30/360.
import type { DateParts } from '../../../values/dates.js';
import { addMonths, dateParts, isLastOfMonth, isLeapYear, serialOf } from './calendar.js';

const endsFebruary = (date: DateParts): boolean => date.month === 2 && isLastOfMonth(date);

function in30DayMonths(from: DateParts, fromDay: number, to: DateParts, toDay: number): number {
  return (to.year - from.year) * 360 + (to.month - from.month) * 30 + toDay - fromDay;
}

/** The days between two dates as DAYS360 counts them. */
export function days360(start: number, end: number, isEuropean: boolean): number {
  const [from, to] = [dateParts(start), dateParts(end)];
  const fromDay = !isEuropean && endsFebruary(from) ? 30 : Math.min(from.day, 30);
  return in30DayMonths(from, fromDay, to, isEuropean || fromDay === 30 ? Math.min(to.day, 30) : to.day);
}

/** The days between two dates as YEARFRAC counts them. Its US rule differs from DAYS360's at the end of February. */
export function daysByBasis(start: number, end: number, basis: number): number {
  if (basis !== 0 && basis !== 4) return end - start;
  const from = dateParts(start);
  if (basis === 4 || !endsFebruary(from)) return days360(start, end, basis === 4);
  const to = dateParts(end);
  return in30DayMonths(from, 30, to, endsFebruary(to) ? 30 : to.day);
}

function actualYearLength(start: number, end: number): number {
  const [from, to] = [dateParts(start), dateParts(end)];
  if (from.year === to.year || end > addMonths(start, 12)) {
    return (serialOf(to.year + 1, 1, 1) - serialOf(from.year, 1, 1)) / (to.year - from.year + 1);
  }
  const holdsLeapDay = (year: number): boolean => {
    const leapDay = serialOf(year, 2, 29);
    return isLeapYear(year) && start <= leapDay && leapDay <= end;
  };
  return holdsLeapDay(from.year) || holdsLeapDay(to.year) ? 366 : 365;
}

/** The years between two dates in either order. */
export function yearFraction(start: number, end: number, basis: number): number {
  if (start > end) return yearFraction(end, start, basis);
  return daysByBasis(start, end, basis) / (basis === 1 ? actualYearLength(start, end) : basis === 3 ? 365 : 360);
}
