import { ERRORS } from '../../../values/scalar.js';
import { strictDay } from '../dates/calendar.js';
import { define, strictNumber, type FormulaFunction } from '../define.js';
import {
  durationAt,
  oddFirstSchedule,
  oddLastSchedule,
  priceAt,
  regularSchedule,
  yieldAt,
  type Schedule,
  type Terms,
} from './bond.js';
import { areInOrder, CONVENTION, isConvention, TERM } from './coupons.js';

/** A kind of bond: the dates that it takes besides settlement and maturity, and its payments if those are in order. */
interface BondKind {
  prefix: string;
  description: string;
  dates: string[];
  schedule(terms: Terms, dates: number[]): Schedule | false;
}

const KINDS: BondKind[] = [
  { prefix: '', description: 'regular coupons', dates: [], schedule: regularSchedule },
  {
    prefix: 'ODDF',
    description: 'an odd first period',
    dates: ['issue', 'first_coupon'],
    schedule: (terms, [issue, first]) =>
      areInOrder(issue, terms.settlement, first, terms.maturity) && oddFirstSchedule(terms, issue, first),
  },
  {
    prefix: 'ODDL',
    description: 'an odd last period',
    dates: ['last_interest'],
    schedule: (terms, [last]) => areInOrder(last, terms.settlement) && oddLastSchedule(terms, last),
  },
];

/** The two directions between a bond's price and its yield. */
const QUOTES = [
  { name: 'PRICE', result: 'price per 100', given: 'yld', allows: (yld: number) => yld >= 0, compute: priceAt },
  { name: 'YIELD', result: 'yearly yield', given: 'pr', allows: (price: number) => price > 0, compute: yieldAt },
];

function areValid(terms: Terms): boolean {
  return areInOrder(terms.settlement, terms.maturity) && isConvention(terms) && terms.rate >= 0 && terms.redemption > 0;
}

function quoteFunction(kind: BondKind, quote: (typeof QUOTES)[number]): FormulaFunction {
  return define(
    kind.prefix + quote.name,
    `The ${quote.result} of a bond with ${kind.description}.`,
    [...TERM, ...kind.dates.map(strictDay), ...['rate', quote.given, 'redemption'].map(strictNumber), ...CONVENTION],
    (settlement, maturity, ...rest) => {
      const [rate, given, redemption, frequency, basis] = rest.slice(kind.dates.length);
      const terms = { settlement, maturity, rate, redemption, frequency, basis };
      const schedule = areValid(terms) && quote.allows(given) && kind.schedule(terms, rest);
      return schedule ? quote.compute(given, terms, schedule) : ERRORS.num;
    },
  );
}

function duration(name: string, summary: string, compute: typeof durationAt): FormulaFunction {
  const params = [...TERM, strictNumber('coupon'), strictNumber('yld'), ...CONVENTION] as const;
  return define(name, summary, params, (settlement, maturity, rate, yld, frequency, basis) => {
    const terms = { settlement, maturity, rate, redemption: 100, frequency, basis };
    return areValid(terms) && yld >= 0 ? compute(yld, terms) : ERRORS.num;
  });
}

export const bondFunctions: FormulaFunction[] = [
  ...KINDS.flatMap((kind) => QUOTES.map((quote) => quoteFunction(kind, quote))),
  duration('DURATION', 'The Macaulay duration of a bond, in years.', durationAt),
  duration(
    'MDURATION',
    'The modified duration of a bond, in years.',
    (yld, terms) => durationAt(yld, terms) / (1 + yld / terms.frequency),
  ),
];
