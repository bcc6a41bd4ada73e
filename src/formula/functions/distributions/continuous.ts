import { ERRORS } from '../../../values/scalar.js';
import { boolean, define, integer, number, optional, type FormulaFunction, type Param } from '../define.js';
import { withOldName } from '../old-names.js';
import type { Tails } from '../special/tails.js';
import {
  absoluteT,
  beta,
  chiSquared,
  exponential,
  fisherF,
  gammaDistribution,
  logNormal,
  normal,
  studentT,
  weibull,
  type Distribution,
} from './models.js';

interface Kind {
  title: string;
  params: Param<number>[];
  make(...parameters: number[]): Distribution | undefined;
}

const MOMENTS = [number('mean'), number('standard_dev')];
const SHAPES = [number('alpha'), number('beta')];
const BOUNDS = [optional(number('A'), 0), optional(number('B'), 1)];
const FREEDOM = [integer('deg_freedom')];
const [X, CUMULATIVE] = [number('x'), boolean('cumulative')];

const NORMAL: Kind = { title: 'normal', params: MOMENTS, make: normal };
const STANDARD_NORMAL: Kind = { title: 'standard normal', params: [], make: () => normal(0, 1) };
const LOGNORMAL: Kind = { title: 'lognormal', params: MOMENTS, make: logNormal };
const GAMMA: Kind = { title: 'gamma', params: SHAPES, make: gammaDistribution };
const BETA: Kind = { title: 'beta', params: [...SHAPES, ...BOUNDS], make: beta };
const WEIBULL: Kind = { title: 'Weibull', params: SHAPES, make: weibull };
const EXPONENTIAL: Kind = { title: 'exponential', params: [number('lambda')], make: exponential };
const CHI_SQUARED: Kind = { title: 'chi-squared', params: FREEDOM, make: chiSquared };
const F: Kind = { title: 'F', params: [integer('deg_freedom1'), integer('deg_freedom2')], make: fisherF };
const T: Kind = { title: "Student's t", params: FREEDOM, make: studentT };
const TWO_TAILED_T: Kind = { title: "two-tailed Student's t", params: FREEDOM, make: absoluteT };

const SIDE_WORDS = { lower: 'below', upper: 'above' };

function valueAt(x: number, distribution: Distribution | undefined, part: keyof Tails | 'density'): number {
  if (!distribution?.covers(x)) return NaN;
  return part === 'density' ? distribution.density(x) : distribution.tails(x)[part];
}

const eitherSummary = ({ title }: Kind): string => `The ${title} distribution at x: cumulative, or its density.`;

function cumulativeOrDensity(name: string, kind: Kind): FormulaFunction {
  return define(name, eitherSummary(kind), [X, ...kind.params, CUMULATIVE], (x, ...rest) => {
    const part = rest.pop() ? 'lower' : 'density';
    return valueAt(x, kind.make(...rest.map(Number)), part);
  });
}

function tail(name: string, kind: Kind, side: keyof Tails): FormulaFunction {
  const summary = `The chance of a value ${SIDE_WORDS[side]} x in the ${kind.title} distribution.`;
  return define(name, summary, [X, ...kind.params], (x, ...rest) => valueAt(x, kind.make(...rest), side));
}

function inverse(name: string, kind: Kind, side: keyof Tails): FormulaFunction {
  const summary = `The point ${SIDE_WORDS[side]} which the ${kind.title} distribution has a given probability.`;
  return define(name, summary, [number('probability'), ...kind.params], (chance, ...rest) =>
    chance >= 0 && chance <= 1 ? (kind.make(...rest)?.quantile(chance, side) ?? ERRORS.num) : ERRORS.num,
  );
}

export const continuousFunctions: FormulaFunction[] = [
  ...withOldName('NORMDIST', cumulativeOrDensity('NORM.DIST', NORMAL)),
  ...withOldName('NORMINV', inverse('NORM.INV', NORMAL, 'lower')),
  cumulativeOrDensity('NORM.S.DIST', STANDARD_NORMAL),
  tail('NORMSDIST', STANDARD_NORMAL, 'lower'),
  ...withOldName('NORMSINV', inverse('NORM.S.INV', STANDARD_NORMAL, 'lower')),
  cumulativeOrDensity('LOGNORM.DIST', LOGNORMAL),
  tail('LOGNORMDIST', LOGNORMAL, 'lower'),
  ...withOldName('LOGINV', inverse('LOGNORM.INV', LOGNORMAL, 'lower')),
  ...withOldName('GAMMADIST', cumulativeOrDensity('GAMMA.DIST', GAMMA)),
  ...withOldName('GAMMAINV', inverse('GAMMA.INV', GAMMA, 'lower')),
  define(
    'BETA.DIST',
    eitherSummary(BETA),
    [X, SHAPES[0], SHAPES[1], CUMULATIVE, ...BOUNDS],
    (x, a, b, isCumulative, low, high) => valueAt(x, beta(a, b, low, high), isCumulative ? 'lower' : 'density'),
  ),
  tail('BETADIST', BETA, 'lower'),
  ...withOldName('BETAINV', inverse('BETA.INV', BETA, 'lower')),
  ...withOldName('WEIBULL', cumulativeOrDensity('WEIBULL.DIST', WEIBULL)),
  ...withOldName('EXPONDIST', cumulativeOrDensity('EXPON.DIST', EXPONENTIAL)),
  cumulativeOrDensity('CHISQ.DIST', CHI_SQUARED),
  ...withOldName('CHIDIST', tail('CHISQ.DIST.RT', CHI_SQUARED, 'upper')),
  inverse('CHISQ.INV', CHI_SQUARED, 'lower'),
  ...withOldName('CHIINV', inverse('CHISQ.INV.RT', CHI_SQUARED, 'upper')),
  cumulativeOrDensity('F.DIST', F),
  ...withOldName('FDIST', tail('F.DIST.RT', F, 'upper')),
  inverse('F.INV', F, 'lower'),
  ...withOldName('FINV', inverse('F.INV.RT', F, 'upper')),
  cumulativeOrDensity('T.DIST', T),
  tail('T.DIST.RT', T, 'upper'),
  tail('T.DIST.2T', TWO_TAILED_T, 'upper'),
  inverse('T.INV', T, 'lower'),
  ...withOldName('TINV', inverse('T.INV.2T', TWO_TAILED_T, 'upper')),
  define(
    'TDIST',
    "The chance in one or both tails of Student's t distribution.",
    [X, FREEDOM[0], integer('tails')],
    (x, freedom, tails) =>
      tails === 1 || tails === 2 ? (valueAt(x, absoluteT(freedom), 'upper') * tails) / 2 : ERRORS.num,
  ),
];
