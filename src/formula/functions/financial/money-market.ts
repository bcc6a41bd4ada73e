/** Securities that pay once, at maturity. */
import { ERRORS } from '../../../values/scalar.js';
import { addMonths, strictDay } from '../dates/calendar.js';
import { daysByBasis, yearFraction } from '../dates/day-count.js';
import { define, optional, strictNumber, type FormulaFunction } from '../define.js';
import { areInOrder, BASIS, isBasis, TERM } from './coupons.js';

const ifPositive = (amount: number): number => (amount > 0 ? amount : NaN);

function discounted(
  name: string,
  summary: string,
  [firstName, secondName]: [string, string],
  compute: (years: number, first: number, second: number) => number,
): FormulaFunction {
  return define(
    name,
    summary,
    [...TERM, strictNumber(firstName), strictNumber(secondName), BASIS],
    (settlement, maturity, first, second, basis) =>
      areInOrder(settlement, maturity) && isBasis(basis) && first > 0 && second > 0
        ? compute(yearFraction(settlement, maturity, basis), first, second)
        : ERRORS.num,
  );
}

const simpleRate = (years: number, paid: number, received: number): number => (received - paid) / paid / years;

/** `owed` is the interest per 100 up to settlement, and `received` all that is paid at maturity. */
type Maturing = (years: number, quote: number, owed: number, received: number) => number;

function payingAtMaturity(name: string, summary: string, given: string, compute: Maturing): FormulaFunction {
  const params = [...TERM, strictDay('issue'), strictNumber('rate'), strictNumber(given), BASIS] as const;
  return define(name, summary, params, (settlement, maturity, issue, rate, quote, basis) => {
    if (!areInOrder(issue, settlement, maturity) || !isBasis(basis) || rate < 0 || quote < 0) return ERRORS.num;
    // All three spans are measured in the year's length between issue and settlement.
    const elapsedDays = daysByBasis(issue, settlement, basis);
    const year = elapsedDays === 0 ? 360 : elapsedDays / yearFraction(issue, settlement, basis);
    const [elapsed, life] = [elapsedDays / year, daysByBasis(issue, maturity, basis) / year];
    return compute(life - elapsed, quote, 100 * rate * elapsed, 100 * (1 + rate * life));
  });
}

function treasuryBill(
  name: string,
  summary: string,
  given: string,
  compute: (days: number, quote: number) => number,
): FormulaFunction {
  return define(name, summary, [...TERM, strictNumber(given)], (settlement, maturity, quote) =>
    areInOrder(settlement, maturity) && maturity <= addMonths(settlement, 12) && quote > 0
      ? compute(maturity - settlement, quote)
      : ERRORS.num,
  );
}

const billPrice = (days: number, discount: number): number => ifPositive(100 * (1 - (discount * days) / 360));

function bondEquivalentYield(days: number, discount: number): number {
  const price = billPrice(days, discount);
  const years = Math.min(days / 365, 1);
  if (days <= 182) return simpleRate(years, price, 100);
  // A bond this long would pay one coupon on the way, which makes the yield the root of a quadratic.
  const gain = 100 / price - 1;
  return (2 * gain) / (years + Math.sqrt(years * years + (2 * years - 1) * gain));
}

export const moneyMarketFunctions: FormulaFunction[] = [
  discounted(
    'DISC',
    'The discount rate of a security.',
    ['pr', 'redemption'],
    (years, price, redemption) => (1 - price / redemption) / years,
  ),
  discounted('INTRATE', 'The interest rate of a fully invested security.', ['investment', 'redemption'], simpleRate),
  discounted('YIELDDISC', 'The yearly yield of a discounted security.', ['pr', 'redemption'], simpleRate),
  discounted(
    'PRICEDISC',
    'The price per 100 of a discounted security.',
    ['discount', 'redemption'],
    (years, discount, redemption) => redemption * (1 - discount * years),
  ),
  discounted(
    'RECEIVED',
    'What a fully invested security pays at maturity.',
    ['investment', 'discount'],
    (years, investment, discount) => investment / ifPositive(1 - discount * years),
  ),
  payingAtMaturity(
    'PRICEMAT',
    'The price per 100 of a security that pays its interest at maturity.',
    'yld',
    (years, yld, owed, received) => received / (1 + yld * years) - owed,
  ),
  payingAtMaturity(
    'YIELDMAT',
    'The yearly yield of a security that pays its interest at maturity.',
    'pr',
    (years, price, owed, received) => simpleRate(years, ifPositive(price) + owed, received),
  ),
  treasuryBill('TBILLPRICE', 'The price per 100 of a Treasury bill.', 'discount', billPrice),
  treasuryBill('TBILLYIELD', 'The yield of a Treasury bill.', 'pr', (days, price) =>
    simpleRate(days / 360, price, 100),
  ),
  treasuryBill('TBILLEQ', 'The yield of a bond that equals a Treasury bill.', 'discount', bondEquivalentYield),
  define(
    'ACCRINTM',
    'The interest accrued on a security that pays it at maturity.',
    [strictDay('issue'), strictDay('settlement'), strictNumber('rate'), optional(strictNumber('par'), 1000), BASIS],
    (issue, settlement, rate, par, basis) =>
      issue <= settlement && isBasis(basis) && rate > 0 && par > 0
        ? par * rate * yearFraction(issue, settlement, basis)
        : ERRORS.num,
  ),
];
