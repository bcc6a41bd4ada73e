/** A bond as what it has yet to pay, from which both price and yield follow. Amounts are per 100 of face value. */
import { spend } from '../../runtime.js';
import { addMonths } from '../dates/calendar.js';
import { daysByBasis } from '../dates/day-count.js';
import { annuityFactor } from './annuity.js';
import { daysBetweenCoupons, periodAround, type Convention } from './coupons.js';
import { findRate } from './solve.js';

export interface Terms extends Convention {
  settlement: number;
  maturity: number;
  rate: number;
  redemption: number;
}

/** Seen from settlement. Times are in coupon periods, and interest is in regular coupons. */
export interface Schedule {
  timeToFirst: number;
  firstCoupon: number;
  laterCoupons: number;
  /** The interest that the buyer owes the seller. */
  accrued: number;
}

/** Finding a coupon date costs about as much as this many loop turns. */
const STEPS_PER_PERIOD = 50;

/** The days that a span shares with a period. */
function overlap(span: [number, number], start: number, end: number, basis: number): number {
  const [from, to] = [Math.max(span[0], start), Math.min(span[1], end)];
  return from < to ? daysByBasis(from, to, basis) : 0;
}

export function regularSchedule(terms: Terms): Schedule {
  const { start, days, couponsLeft } = periodAround(terms.settlement, terms.maturity, terms);
  const accrued = daysByBasis(start, terms.settlement, terms.basis) / days;
  return { timeToFirst: 1 - accrued, firstCoupon: 1, laterCoupons: couponsLeft - 1, accrued };
}

/** For a first period, from `issue` to the coupon on `first`, that is shorter or longer than the others. */
export function oddFirstSchedule(terms: Terms, issue: number, first: number): Schedule {
  const { settlement, maturity, frequency, basis } = terms;
  const current = periodAround(settlement, first, terms);
  const periods = periodAround(issue, first, terms).couponsLeft;
  const laterCoupons = periodAround(first, maturity, terms).couponsLeft;
  let [firstCoupon, accrued] = [0, 0];
  spend(periods * STEPS_PER_PERIOD);
  for (let left = periods, end = first; left > 0; left--) {
    const start = periods === 1 ? current.start : addMonths(end, -12 / frequency);
    const days = basis === 1 ? end - start : current.days;
    firstCoupon += left > 1 ? 1 : daysByBasis(issue, end, basis) / days;
    accrued += overlap([issue, settlement], start, end, basis) / days;
    end = start;
  }
  const countsForward = basis === 2 || basis === 3 || daysByBasis(issue, first, basis) < current.days;
  const daysToNext = countsForward
    ? daysByBasis(settlement, current.end, basis)
    : current.days - daysByBasis(current.start, settlement, basis);
  return { timeToFirst: current.couponsLeft - 1 + daysToNext / current.days, firstCoupon, laterCoupons, accrued };
}

/** For a last period, from the coupon on `last` to maturity, that is shorter or longer than the others. */
export function oddLastSchedule(terms: Terms, last: number): Schedule {
  const { settlement, maturity, frequency, basis } = terms;
  const periods = periodAround(last, maturity, terms).couponsLeft;
  const schedule = { timeToFirst: 0, firstCoupon: 0, laterCoupons: 0, accrued: 0 };
  spend(periods * STEPS_PER_PERIOD);
  for (let left = periods, start = last; left > 0; left--) {
    const end = addMonths(start, 12 / frequency);
    const days = daysBetweenCoupons(start, end, basis);
    const share = left > 1 ? 1 : daysBetweenCoupons(start, maturity, basis) / days;
    schedule.firstCoupon += share;
    schedule.accrued += end < settlement ? share : overlap([last, settlement], start, end, basis) / days;
    schedule.timeToFirst += overlap([settlement, maturity], start, end, basis) / days;
    start = end;
  }
  return schedule;
}

const couponOf = ({ rate, frequency }: Terms): number => (100 * rate) / frequency;

/** The price without accrued interest. A bond with one payment left earns simple interest. */
export function priceAt(yearlyYield: number, terms: Terms, schedule: Schedule): number {
  const { timeToFirst, firstCoupon, laterCoupons, accrued } = schedule;
  const rate = yearlyYield / terms.frequency;
  const coupons = couponOf(terms) * (firstCoupon - annuityFactor(rate, -laterCoupons));
  const worthAtFirst = coupons + terms.redemption / (1 + rate) ** laterCoupons;
  const growth = laterCoupons === 0 ? 1 + rate * timeToFirst : (1 + rate) ** timeToFirst;
  return worthAtFirst / growth - couponOf(terms) * accrued;
}

/** The inverse of {@link priceAt}. */
export function yieldAt(price: number, terms: Terms, schedule: Schedule): number {
  const { frequency, redemption } = terms;
  if (schedule.laterCoupons > 0) {
    const excess = (rate: number): number => priceAt(rate * frequency, terms, schedule) - price;
    // One search stops at about nine digits; a second from there gives the rest.
    return frequency * findRate(findRate(0.05 / frequency, excess), excess);
  }
  const paid = price + couponOf(terms) * schedule.accrued;
  const received = redemption + couponOf(terms) * schedule.firstCoupon;
  return ((received / paid - 1) * frequency) / schedule.timeToFirst;
}

/** Macaulay's duration in years: the mean time to the payments, weighted by their worth. */
export function durationAt(yearlyYield: number, terms: Terms): number {
  const { timeToFirst, laterCoupons } = regularSchedule(terms);
  let [worth, weightedTime] = [0, 0];
  spend(laterCoupons * 4);
  for (let period = 0; period <= laterCoupons; period++) {
    const amount = couponOf(terms) + (period === laterCoupons ? terms.redemption : 0);
    const discounted = amount / (1 + yearlyYield / terms.frequency) ** period;
    worth += discounted;
    weightedTime += discounted * (timeToFirst + period);
  }
  return weightedTime / worth / terms.frequency;
}
