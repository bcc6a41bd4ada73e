import { ERRORS } from '../../../values/scalar.js';
import { spend } from '../../runtime.js';
import { collectNumbers } from '../collect.js';
import { define, grid, number, operand, optional, repeated } from '../define.js';
import type { Family } from '../family.js';
import { discount, futureValue, payment, repaidShare, timing } from './annuity.js';
import { changesSign, findRate, rateNear } from './solve.js';

const [RATE, PER, NPER, PMT, PV] = ['rate', 'per', 'nper', 'pmt', 'pv'].map(number);
const ENDING = [optional(number('fv'), 0), optional(number('type'), 0)] as const;
const GUESS = optional(number('guess'), 0.1);

const isPeriodOf = (per: number, nper: number, rate: number): boolean => per >= 1 && per < nper + 1 && rate > -1;

/** The financial functions of everyday sheets. */
export const loans: Family = {
  category: 'Financial',
  functions: [
    define(
      'FV',
      'What an investment with equal payments is worth at its end.',
      [RATE, NPER, PMT, optional(PV, 0), ENDING[1]],
      (rate, nper, pmt, pv, type) => (rate === -1 && nper < 0 ? ERRORS.div0 : futureValue(rate, nper, pmt, pv, type)),
    ),
    define(
      'PV',
      'What equal future payments are worth now.',
      [RATE, NPER, PMT, ...ENDING],
      (rate, nper, pmt, fv, type) => (rate === -1 && nper > 0 ? ERRORS.div0 : futureValue(rate, -nper, -pmt, fv, type)),
    ),
    define('PMT', 'The payment in each period of a loan.', [RATE, NPER, PV, ...ENDING], payment),
    define(
      'IPMT',
      'The interest in one payment of a loan.',
      [RATE, PER, NPER, PV, ...ENDING],
      (rate, per, nper, pv, fv, type) => {
        if (!isPeriodOf(per, nper, rate)) return ERRORS.num;
        if (type !== 0 && per === 1) return 0;
        const owed = pv * repaidShare(rate, nper, per, nper - per + 1) - fv * repaidShare(rate, nper, 1, per - 1);
        return (-owed * rate) / timing(rate, type);
      },
    ),
    define(
      'PPMT',
      'The principal in one payment of a loan.',
      [RATE, PER, NPER, PV, ...ENDING],
      (rate, per, nper, pv, fv, type) => {
        if (!isPeriodOf(per, nper, rate)) return ERRORS.num;
        if (type !== 0 && per === 1) return payment(rate, nper, pv, fv, type);
        return (-(pv + fv) * repaidShare(rate, nper, per, 1)) / timing(rate, type);
      },
    ),
    define('NPER', 'How many payments a loan takes.', [RATE, PMT, PV, ...ENDING], (rate, pmt, pv, fv, type) => {
      if (rate === 0) return pmt === 0 ? ERRORS.div0 : -(pv + fv) / pmt;
      if (rate <= -1) return ERRORS.num;
      return Math.log1p((-(pv + fv) * rate) / (pmt * timing(rate, type) + pv * rate)) / Math.log1p(rate);
    }),
    define(
      'RATE',
      'The interest rate per period of a loan.',
      [NPER, PMT, PV, ...ENDING, GUESS],
      (nper, pmt, pv, fv, type, guess) => {
        if (guess <= -1) return ERRORS.value;
        if (nper <= 0 || !changesSign(Float64Array.of(pmt, pv, fv))) return ERRORS.num;
        return rateNear(guess, (rate) => futureValue(rate, nper, pmt, pv, type) - fv);
      },
    ),
    define(
      'NPV',
      'What cash flows at the end of each period are worth now.',
      [RATE, repeated(operand('value'))],
      (rate, values) => {
        const flows = collectNumbers(values);
        return rate === -1 ? ERRORS.div0 : discount(rate, flows) / (1 + rate);
      },
    ),
    define('IRR', 'The rate of return of cash flows one period apart.', [grid('values'), GUESS], (values, guess) => {
      const flows = collectNumbers([values]);
      if (guess <= -1) return ERRORS.value;
      if (!changesSign(flows)) return ERRORS.num;
      return findRate(guess, (rate) => {
        spend(flows.length);
        return discount(rate, flows);
      });
    }),
  ],
};
