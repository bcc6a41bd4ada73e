import { ERRORS } from '../../../values/scalar.js';
import { daysByBasis } from '../dates/day-count.js';
import { define, type FormulaFunction, type Traits } from '../define.js';
import {
  areInOrder,
  CONVENTION,
  daysBetweenCoupons,
  isConvention,
  periodAround,
  TERM,
  type CouponPeriod,
} from './coupons.js';

type Measure = (period: CouponPeriod, settlement: number, basis: number) => number;

function ofPeriod(name: string, summary: string, measure: Measure, traits?: Traits): FormulaFunction {
  return define(
    name,
    summary,
    [...TERM, ...CONVENTION],
    (settlement, maturity, frequency, basis) =>
      areInOrder(settlement, maturity) && isConvention({ frequency, basis })
        ? measure(periodAround(settlement, maturity, { frequency, basis }), settlement, basis)
        : ERRORS.num,
    traits,
  );
}

export const couponFunctions: FormulaFunction[] = [
  ofPeriod('COUPDAYBS', 'The days from the last coupon to settlement.', ({ start }, settlement, basis) =>
    daysByBasis(start, settlement, basis),
  ),
  ofPeriod('COUPDAYS', 'The days in the coupon period that holds settlement.', ({ days }) => days),
  ofPeriod('COUPDAYSNC', 'The days from settlement to the next coupon.', ({ start, end }, settlement, basis) =>
    basis === 0
      ? daysBetweenCoupons(start, end, basis) - daysByBasis(start, settlement, basis)
      : daysByBasis(settlement, end, basis),
  ),
  ofPeriod('COUPNCD', 'The first coupon date after settlement.', ({ end }) => end, { returns: 'date' }),
  ofPeriod('COUPNUM', 'How many coupons are paid after settlement.', ({ couponsLeft }) => couponsLeft),
  ofPeriod('COUPPCD', 'The last coupon date up to settlement.', ({ start }) => Math.max(start, 0), { returns: 'date' }),
];
