/** Coupon dates and the day counts between them. Bases: 0 US 30/360, 1 actual, 2 actual/360, 3 actual/365, 4 European. */
import { addMonths, dateParts, isLastOfMonth, serialOf, strictDay } from '../dates/calendar.js';
import { daysByBasis } from '../dates/day-count.js';
import { optional, strictInteger } from '../define.js';

/** How often coupons fall in a year, and how days are counted. */
export interface Convention {
  frequency: number;
  basis: number;
}

/** The time from one coupon to the next. */
export interface CouponPeriod {
  start: number;
  end: number;
  /** The coupons from `end` up to the date that the schedule is counted from, both included. */
  couponsLeft: number;
  /** Its length by the convention. */
  days: number;
}

export const TERM = [strictDay('settlement'), strictDay('maturity')] as const;
export const BASIS = optional(strictInteger('basis'), 0);
export const CONVENTION = [strictInteger('frequency'), BASIS] as const;

/** Whether each date is later than the one before. */
export function areInOrder(...days: number[]): boolean {
  return days.every((serial, i) => i === 0 || days[i - 1] < serial);
}

export function isBasis(basis: number): boolean {
  return basis >= 0 && basis <= 4;
}

export function isConvention({ frequency, basis }: Convention): boolean {
  return [1, 2, 4].includes(frequency) && isBasis(basis);
}

/** The coupon date so many periods after `anchor`. Coupons at the end of a month stay at the end of theirs. */
export function couponDate(anchor: number, periods: number, frequency: number): number {
  const parts = dateParts(anchor);
  const months = (periods * 12) / frequency;
  return isLastOfMonth(parts) ? serialOf(parts.year, parts.month + months + 1, 0) : addMonths(anchor, months);
}

/** The period that holds `date`, among coupons of which one falls on `anchor`. */
export function periodAround(date: number, anchor: number, { frequency, basis }: Convention): CouponPeriod {
  const [from, to] = [dateParts(date), dateParts(anchor)];
  let couponsLeft = Math.ceil((((to.year - from.year) * 12 + to.month - from.month) * frequency) / 12);
  if (couponDate(anchor, -couponsLeft, frequency) > date) couponsLeft++;
  const start = couponDate(anchor, -couponsLeft, frequency);
  const end = couponDate(anchor, 1 - couponsLeft, frequency);
  return { start, end, couponsLeft, days: basis === 1 ? end - start : (basis === 3 ? 365 : 360) / frequency };
}

/** The days between two coupon dates. On the US basis the end of a month is its 30th, whatever the other date is. */
export function daysBetweenCoupons(start: number, end: number, basis: number): number {
  if (basis !== 0) return daysByBasis(start, end, basis);
  const position = (serial: number): number => {
    const parts = dateParts(serial);
    return parts.year * 360 + parts.month * 30 + (isLastOfMonth(parts) ? 30 : parts.day);
  };
  return position(end) - position(start);
}
