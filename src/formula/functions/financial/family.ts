import type { Family } from '../family.js';
import { accruedInterest } from './accrual.js';
import { bondFunctions } from './bonds.js';
import { cashFlowFunctions } from './cash-flows.js';
import { couponFunctions } from './coupon-dates.js';
import { depreciationFunctions } from './depreciation.js';
import { interestFunctions } from './interest.js';
import { moneyMarketFunctions } from './money-market.js';

/** The financial functions beyond those in `loans.ts`. */
export const finance: Family = {
  category: 'Financial',
  functions: [
    ...cashFlowFunctions,
    ...interestFunctions,
    ...depreciationFunctions,
    ...couponFunctions,
    ...bondFunctions,
    accruedInterest,
    ...moneyMarketFunctions,
  ],
};
