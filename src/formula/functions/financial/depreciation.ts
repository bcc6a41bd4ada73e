import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { spend } from '../../runtime.js';
import { strictDay } from '../dates/calendar.js';
import { yearFraction } from '../dates/day-count.js';
import { boolean, define, integer, number, optional, strictNumber, type FormulaFunction } from '../define.js';
import { roundHalfAway } from '../math/rounding.js';
import { BASIS, isBasis } from './coupons.js';

const ASSET = [number('cost'), number('salvage'), number('life')] as const;
const FACTOR = optional(number('factor'), 2);

function fixedDeclining(cost: number, salvage: number, life: number, period: number, months: number): Scalar {
  if (Math.min(cost, salvage) < 0 || Math.min(life, period) <= 0 || months < 1 || months > 12) return ERRORS.num;
  if (period > life + (months < 12 ? 1 : 0)) return ERRORS.num;
  if (cost === 0) return 0;
  const rate = roundHalfAway(1 - (salvage / cost) ** (1 / life), 3);
  const first = (cost * rate * months) / 12;
  if (period < 2) return first;
  const fullYear = (cost - first) * (1 - rate) ** (Math.trunc(period) - 2) * rate;
  return Math.trunc(period) > life ? (fullYear * (12 - months)) / 12 : fullYear;
}

function doubleDeclining(cost: number, salvage: number, life: number, period: number, factor: number): Scalar {
  if (Math.min(cost, salvage) < 0 || Math.min(period, factor) <= 0 || period > life) return ERRORS.num;
  const rate = Math.min(factor / life, 1);
  const book = cost * (1 - rate) ** Math.max(period - 1, 0);
  return Math.max(0, Math.min(book * rate, book - salvage));
}

const variableDeclining = define(
  'VDB',
  'Declining-balance depreciation over any span, changing to a straight line once that gives more.',
  [...ASSET, number('start_period'), number('end_period'), FACTOR, optional(boolean('no_switch'), false)],
  (cost, salvage, life, start, end, factor, neverSwitches) => {
    if (Math.min(cost, start, factor) < 0 || start > end || end > life) return ERRORS.num;
    if (life === 0) return ERRORS.div0;
    spend(end * 4);
    let book = cost;
    const writeOff = (from: number, to: number): number => {
      let total = 0;
      for (let time = from; time < to; time++) {
        const straight = neverSwitches ? 0 : (book - salvage) / (life - time);
        const amount = Math.min(Math.max((book * factor) / life, straight) * Math.min(to - time, 1), book - salvage);
        book -= amount;
        total += amount;
      }
      return total;
    };
    // Excel lines the periods up with the start, so the odd part of a period comes first.
    writeOff(0, start % 1);
    writeOff(start % 1, start);
    return writeOff(start, end);
  },
);

interface FrenchAsset {
  cost: number;
  salvage: number;
  rate: number;
  /** The share of a year from the purchase to the end of period 0. */
  firstShare: number;
}

function frenchLinear({ cost, salvage, rate, firstShare }: FrenchAsset, period: number): number {
  const yearly = cost * rate;
  if (period === 0) return Math.min(yearly * firstShare, cost - salvage);
  return Math.max(0, Math.min(yearly, cost - salvage - yearly * (firstShare + period - 1)));
}

function frenchDeclining({ cost, salvage, rate, firstShare }: FrenchAsset, period: number): number {
  const life = Math.ceil(1 / rate);
  if (life < 3) return NaN;
  if (period > life || cost === salvage) return 0;
  const raisedRate = rate * (life < 5 ? 1.5 : life <= 6 ? 2 : 2.5);
  const halvedPeriod = life - (firstShare === 1 ? 3 : 2);
  let amount = roundHalfAway(Math.min(cost * raisedRate * firstShare, cost - salvage), 0);
  spend(period);
  for (let current = 1, book = cost - amount; current <= period; current++, book -= amount) {
    const share = current < halvedPeriod ? raisedRate : current === halvedPeriod ? 0.5 : 1;
    amount = book < salvage ? 0 : book * share;
  }
  return roundHalfAway(amount, 0);
}

function french(name: string, summary: string, method: typeof frenchLinear): FormulaFunction {
  const amounts = ['salvage', 'period', 'rate'].map(strictNumber);
  const params = [strictNumber('cost'), strictDay('date_purchased'), strictDay('first_period'), ...amounts, BASIS];
  return define(name, summary, params, (cost, bought, firstEnd, salvage, period, rate, basis) => {
    if (bought > firstEnd || !isBasis(basis) || basis === 2) return ERRORS.num;
    if (Math.min(salvage, period) < 0 || salvage > cost || rate <= 0) return ERRORS.num;
    return method({ cost, salvage, rate, firstShare: yearFraction(bought, firstEnd, basis) || 1 }, Math.trunc(period));
  });
}

export const depreciationFunctions: FormulaFunction[] = [
  define('SLN', 'Straight-line depreciation for one period.', ASSET, (cost, salvage, life) =>
    life === 0 ? ERRORS.div0 : (cost - salvage) / life,
  ),
  define(
    'SYD',
    "Sum-of-years'-digits depreciation for one period.",
    [...ASSET, number('per')],
    (cost, salvage, life, per) =>
      salvage < 0 || per <= 0 || per > life
        ? ERRORS.num
        : ((cost - salvage) * (life - per + 1) * 2) / (life * (life + 1)),
  ),
  define(
    'DB',
    'Fixed-declining-balance depreciation for one period.',
    [...ASSET, number('period'), optional(integer('month'), 12)],
    fixedDeclining,
  ),
  define(
    'DDB',
    'Double-declining-balance depreciation for one period.',
    [...ASSET, number('period'), FACTOR],
    doubleDeclining,
  ),
  variableDeclining,
  french('AMORLINC', 'Linear depreciation for one period under French accounting rules.', frenchLinear),
  french('AMORDEGRC', 'Declining depreciation for one period under French accounting rules.', frenchDeclining),
];
