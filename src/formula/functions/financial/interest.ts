import { ERRORS } from '../../../values/scalar.js';
import { define, number, strictNumber, type FormulaFunction } from '../define.js';
import { payment, repaidShare, timing } from './annuity.js';

/** CUMIPMT and CUMPRINC, which differ only in the part of the payments that they give. */
function cumulative(name: string, summary: string, part: (paid: number, principal: number) => number): FormulaFunction {
  const params = ['rate', 'nper', 'pv', 'start_period', 'end_period', 'type'].map(strictNumber);
  return define(name, summary, params, (rate, nper, pv, start, end, type) => {
    if (rate <= 0 || pv <= 0 || start < 1 || start > end || end > nper || (type !== 0 && type !== 1)) return ERRORS.num;
    const first = Math.ceil(start);
    const count = Math.floor(end) - first + 1;
    const each = payment(rate, nper, pv, 0, type);
    // A payment on the day of the loan holds no interest.
    const upFront = type === 1 && first === 1 ? 1 : 0;
    const later = (-pv * repaidShare(rate, nper, first + upFront, count - upFront)) / timing(rate, type);
    return part(each * count, each * upFront + later);
  });
}

/** EFFECT and NOMINAL. */
function yearlyRate(name: string, summary: string, convert: (rate: number, times: number) => number): FormulaFunction {
  return define(name, summary, [strictNumber('rate'), strictNumber('npery')], (rate, times) =>
    rate > 0 && times >= 1 ? convert(rate, Math.trunc(times)) : ERRORS.num,
  );
}

/** DOLLARDE and DOLLARFR. `scale` is the power of ten whose digits hold the numerator. */
function fractionalPrice(
  name: string,
  summary: string,
  convert: (part: number, denominator: number, scale: number) => number,
): FormulaFunction {
  return define(name, summary, [strictNumber('dollar'), strictNumber('fraction')], (price, fraction) => {
    if (fraction < 1) return fraction < 0 ? ERRORS.num : ERRORS.div0;
    const denominator = Math.trunc(fraction);
    return Math.trunc(price) + convert(price % 1, denominator, 10 ** Math.ceil(Math.log10(denominator)));
  });
}

export const interestFunctions: FormulaFunction[] = [
  cumulative('CUMIPMT', 'The interest paid on a loan over a run of periods.', (paid, principal) => paid - principal),
  cumulative('CUMPRINC', 'The principal repaid over a run of periods.', (_paid, principal) => principal),
  yearlyRate('EFFECT', 'The effective yearly rate of a nominal one.', (rate, times) =>
    Math.expm1(times * Math.log1p(rate / times)),
  ),
  yearlyRate(
    'NOMINAL',
    'The nominal yearly rate of an effective one.',
    (rate, times) => times * Math.expm1(Math.log1p(rate) / times),
  ),
  fractionalPrice(
    'DOLLARDE',
    'A price written in fractions, such as 1.02 for 1 2/16, as a decimal.',
    (part, denominator, scale) => (part * scale) / denominator,
  ),
  fractionalPrice(
    'DOLLARFR',
    'A decimal price written in fractions, such as 1.02 for 1 2/16.',
    (part, denominator, scale) => (part * denominator) / scale,
  ),
  define(
    'ISPMT',
    'The interest in one period of a loan that is repaid in equal parts.',
    ['rate', 'per', 'nper', 'pv'].map(number),
    (rate, per, nper, pv) => (nper === 0 ? ERRORS.div0 : pv * rate * (per / nper - 1)),
  ),
  define(
    'PDURATION',
    'How many periods an investment takes to reach a value.',
    ['rate', 'pv', 'fv'].map(number),
    (rate, pv, fv) => (Math.min(rate, pv, fv) > 0 ? Math.log(fv / pv) / Math.log1p(rate) : ERRORS.num),
  ),
  define(
    'RRI',
    'The rate at which an investment reaches a value.',
    ['nper', 'pv', 'fv'].map(number),
    (nper, pv, fv) => {
      if (nper <= 0) return ERRORS.num;
      return pv === fv ? 0 : Math.expm1(Math.log(fv / pv) / nper);
    },
  ),
];
