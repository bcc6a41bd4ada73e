import { ERRORS } from '../../../values/scalar.js';
import { strictDay } from '../dates/calendar.js';
import { daysByBasis } from '../dates/day-count.js';
import { boolean, define, optional, strictNumber, type FormulaFunction } from '../define.js';
import { areInOrder, CONVENTION, couponDate, daysBetweenCoupons, isConvention, periodAround } from './coupons.js';

/**
 * Excel measures from the start of the period that the first coupon ends, backwards if settlement is earlier, and
 * then adds the periods between the issue and that start.
 */
export const accruedInterest: FormulaFunction = define(
  'ACCRINT',
  'The interest accrued on a security that pays coupons.',
  [
    strictDay('issue'),
    strictDay('first_interest'),
    strictDay('settlement'),
    strictNumber('rate'),
    optional(strictNumber('par'), 1000),
    ...CONVENTION,
    optional(boolean('calc_method'), true),
  ],
  (issue, first, settlement, rate, par, frequency, basis, countsFromIssue) => {
    const convention = { frequency, basis };
    if (!areInOrder(issue, settlement) || !isConvention(convention)) return ERRORS.num;
    if (rate <= 0 || par <= 0) return ERRORS.num;
    const firstPeriod = periodAround(couponDate(first, -1, frequency), first, convention);
    const base = settlement > first && countsFromIssue ? periodAround(settlement - 1, first, convention) : firstPeriod;
    let periods = daysByBasis(Math.max(issue, base.start), settlement, basis) / firstPeriod.days;
    if (issue < base.start) {
      const { start, end, days, couponsLeft } = periodAround(issue, first, convention);
      const wholePeriods = couponsLeft - base.couponsLeft - (issue > start ? 1 : 0);
      if (countsFromIssue) periods += wholePeriods;
      const length = basis === 1 || basis === 3 ? days : daysBetweenCoupons(start, end, basis === 2 ? 0 : basis);
      if (issue > start) periods += daysByBasis(issue, end, basis) / length;
    }
    return (par * rate * periods) / frequency;
  },
);
