import { customsOf, type DateOrder, type DecimalMark } from '../locale.js';
import { readDate } from './dates.js';
import { readNumber } from './numbers.js';

export const READINGS = ['text', 'decimal-point', 'decimal-comma', 'day-first', 'month-first', 'year-first'] as const;

/** A way to read a column's text: as it is, as numbers with this decimal mark, or as dates in this order. */
export type Reading = (typeof READINGS)[number];

/** The kinds of value that can be read in only one way. */
export type SureReading = 'boolean' | 'time' | 'month';

export const isSureReading = (reading: string): reading is SureReading => /^(?:boolean|time|month)$/.test(reading);

export const isDateOrder = (reading: string): reading is DateOrder => reading.endsWith('-first');

export const markOf = (reading: Reading): DecimalMark => (reading === 'decimal-comma' ? ',' : '.');

/** How a locale writes dates and numbers. Where the year comes first, the month comes before the day. */
export function readingsOf(locale: string): Reading[] {
  const { order, mark } = customsOf(locale);
  const decimal = mark === ',' ? 'decimal-comma' : 'decimal-point';
  return order === 'year-first' ? [order, 'month-first', decimal] : [order, decimal];
}

/** The number or the date that a plain form means under a reading. */
export function valueUnder(reading: Reading, plain: string): number | undefined {
  return (isDateOrder(reading) ? readDate(plain, reading) : readNumber(plain, markOf(reading)))?.value;
}
