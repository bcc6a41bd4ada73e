import { ERRORS, type CellError } from '../../../values/scalar.js';
import type { Grid } from '../../grid.js';
import { orRaise, raise, spend } from '../../runtime.js';
import { checkedDate } from '../dates/calendar.js';
import { collectNumbers, valuesOf } from '../collect.js';
import { define, grid, number, optional, strictNumber, type FormulaFunction } from '../define.js';
import { discount } from './annuity.js';
import { changesSign, findRate } from './solve.js';

interface DatedFlows {
  amounts: Float64Array;
  /** Of 365 days, counted from the first flow. */
  years: Float64Array;
}

/** `blank` is what an empty cell counts as, and `unfit` the error for text and booleans. */
function readFlows(values: Grid, dates: Grid, blank: number | CellError, unfit: CellError): DatedFlows {
  const numbersOf = (range: Grid): Float64Array =>
    Float64Array.from(valuesOf(range), (value) => {
      const read = orRaise(value ?? blank);
      return typeof read === 'number' ? read : raise(unfit);
    });
  const amounts = numbersOf(values);
  const days = numbersOf(dates).map((date) => orRaise(checkedDate(Math.floor(date))));
  if (amounts.length !== days.length || days.some((day) => day < days[0])) raise(ERRORS.num);
  return { amounts, years: days.map((day) => (day - days[0]) / 365) };
}

function worthAt(rate: number, { amounts, years }: DatedFlows): number {
  spend(amounts.length * 4);
  return amounts.reduce((sum, amount, i) => sum + (amount && amount / (1 + rate) ** years[i]), 0);
}

export const cashFlowFunctions: FormulaFunction[] = [
  define(
    'XNPV',
    'What cash flows on given dates are worth on the first of them.',
    [strictNumber('rate'), grid('values'), grid('dates')],
    (rate, values, dates) => (rate > 0 ? worthAt(rate, readFlows(values, dates, ERRORS.num, ERRORS.num)) : ERRORS.num),
  ),
  define(
    'XIRR',
    'The yearly rate of return of cash flows on given dates.',
    [grid('values'), grid('dates'), optional(strictNumber('guess'), 0.1)],
    (values, dates, guess) => {
      const flows = readFlows(values, dates, 0, ERRORS.value);
      if (flows.amounts.length < 2) return ERRORS.na;
      if (guess <= -1 || !changesSign(flows.amounts)) return ERRORS.num;
      return findRate(guess, (rate) => worthAt(rate, flows));
    },
  ),
  define(
    'MIRR',
    'The rate of return of cash flows that are financed at one rate and reinvested at another.',
    [grid('values'), number('finance_rate'), number('reinvest_rate')],
    (values, financeRate, reinvestRate) => {
      const flows = collectNumbers([values]);
      const costs = flows.map((flow) => Math.max(-flow, 0));
      const cost = discount(financeRate, costs);
      if (flows.length < 2 || cost === 0 || cost === Infinity) return ERRORS.div0;
      const proceeds = flows.reduce((sum, flow) => sum * (1 + reinvestRate) + Math.max(flow, 0), 0);
      return (proceeds / cost) ** (1 / (flows.length - 1)) - 1;
    },
  ),
  define(
    'FVSCHEDULE',
    'What a principal grows to under a series of rates.',
    [strictNumber('principal'), grid('schedule')],
    (principal, schedule) =>
      collectNumbers([schedule], (value) => {
        orRaise(value);
        return raise(ERRORS.value);
      }).reduce((worth, rate) => worth * (1 + rate), principal),
  ),
];
