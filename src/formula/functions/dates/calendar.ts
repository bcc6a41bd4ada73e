import { isDateSerial, partsFromSerial, serialFromParts, type DateParts } from '../../../values/dates.js';
import { ERRORS, type CellError } from '../../../values/scalar.js';
import { runtime } from '../../runtime.js';
import { numberKind, strict } from '../define.js';

export const SECONDS_PER_DAY = 86_400;

/** The serial number, if it is one of Excel's dates: from day 0 to the end of 9999. Else #NUM!. */
export function checkedDate(serial: number): number | CellError {
  return serial >= 0 && isDateSerial(serial + runtime.epoch) ? serial : ERRORS.num;
}

/** A date with its time of day. */
export const moment = numberKind(checkedDate);

/** A whole day, for the functions from the Analysis ToolPak. */
export const strictDay = strict(numberKind((serial) => checkedDate(Math.floor(serial))));

/** The day of a moment that is first rounded to the second, so that it agrees with HOUR, MINUTE and SECOND. */
export function dayOf(serial: number): number {
  return Math.floor(serial + 0.5 / SECONDS_PER_DAY);
}

/** The calendar day of a whole serial number. Excel calls 0, and so a blank cell, 0 January 1900. */
export function dateParts(serial: number): DateParts {
  return serial + runtime.epoch === 0 ? { year: 1900, month: 1, day: 0 } : partsFromSerial(serial + runtime.epoch);
}

/** The workbook's serial number of a calendar day. Months and days past their range roll over. */
export function serialOf(year: number, month: number, day: number): number {
  return serialFromParts(year, month, day) - runtime.epoch;
}

/** Days since the last `firstDay`, where Sunday is 0 and Saturday 6. */
export function daysIntoWeek(serial: number, firstDay: number): number {
  return (serial + runtime.epoch + 13 - firstDay) % 7;
}

export function daysInMonth(year: number, month: number): number {
  return serialFromParts(year, month + 1, 1) - serialFromParts(year, month, 1);
}

export function isLeapYear(year: number): boolean {
  return daysInMonth(year, 2) === 29;
}

export function isLastOfMonth({ year, month, day }: DateParts): boolean {
  return day === daysInMonth(year, month);
}

/** The same day some whole months away, or that month's last day if it is shorter. */
export function addMonths(serial: number, months: number): number {
  const { year, month, day } = dateParts(serial);
  return serialOf(year, month + months, Math.min(day, daysInMonth(year, month + months)));
}
