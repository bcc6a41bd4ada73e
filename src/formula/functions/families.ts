import type { Family, LazyFamily } from './family.js';
import { dates } from './dates/everyday.js';
import { loans } from './financial/loans.js';
import { information } from './information.js';
import { binding } from './binding.js';
import { conditionalAggregates } from './conditional/aggregates.js';
import { lookups } from './lookup/lookups.js';
import { positions } from './lookup/positions.js';
import { sums } from './math/sum.js';
import { logical } from './logical.js';
import { math } from './math/everyday.js';
import { numberText } from './text/number-text.js';
import { rounding } from './math/rounding.js';
import { summaries } from './statistics/everyday.js';
import { textFunctions } from './text/everyday.js';
import { workdays } from './dates/workdays.js';

/** The functions of everyday sheets, which are part of the first download. */
export const EAGER_FAMILIES: readonly Family[] = [
  logical,
  binding,
  lookups,
  positions,
  conditionalAggregates,
  sums,
  math,
  rounding,
  textFunctions,
  numberText,
  dates,
  workdays,
  information,
  summaries,
  loans,
];

/** All other functions. `all.ts` lists the same families, and a test holds the names to them. */
export const LAZY_FAMILIES: readonly LazyFamily[] = [
  { names: 'FILTER SORT SORTBY UNIQUE', load: async () => (await import('./arrays/selecting.js')).selecting },
  {
    names: `SEQUENCE RANDARRAY TRANSPOSE TAKE DROP CHOOSEROWS CHOOSECOLS VSTACK HSTACK TOCOL TOROW WRAPROWS WRAPCOLS
      EXPAND TRIMRANGE`,
    load: async () => (await import('./arrays/shaping.js')).shaping,
  },
  { names: 'GROUPBY PIVOTBY', load: async () => (await import('./grouping/family.js')).grouping },
  { names: 'MAP REDUCE SCAN BYROW BYCOL MAKEARRAY', load: async () => (await import('./arrays/mapping.js')).mapping },
  {
    names: 'INDIRECT OFFSET ADDRESS AREAS ISREF ISFORMULA FORMULATEXT SHEET SHEETS HYPERLINK CELL',
    load: async () => (await import('./lookup/references.js')).references,
  },
  { names: 'GETPIVOTDATA', load: async () => (await import('./lookup/pivot-data.js')).pivotLookups },
  { names: 'FILTERXML', load: async () => (await import('./xml/family.js')).xmlFunctions },
  { names: 'SUBTOTAL AGGREGATE', load: async () => (await import('./conditional/subtotals.js')).subtotals },
  { names: 'BASE DECIMAL ROMAN ARABIC', load: async () => (await import('./math/numerals.js')).numerals },
  { names: 'REGEXTEST REGEXEXTRACT REGEXREPLACE', load: async () => (await import('./text/regex.js')).regex },
  {
    names: 'COMBIN COMBINA FACTDOUBLE MULTINOMIAL SQRTPI SERIESSUM SUMX2MY2 SUMX2PY2 SUMXMY2 PERCENTOF',
    load: async () => (await import('./math/series.js')).series,
  },
  {
    names:
      'TEXTSPLIT DOLLAR UNICHAR UNICODE VALUETOTEXT ARRAYTOTEXT ENCODEURL LENB LEFTB RIGHTB MIDB REPLACEB FINDB SEARCHB',
    load: async () => (await import('./text/conversions.js')).textConversions,
  },
  {
    names: 'COT CSC SEC ASIN ACOS ATAN ACOT ATAN2 SINH COSH TANH COTH CSCH SECH ASINH ACOSH ATANH ACOTH',
    load: async () => (await import('./math/trigonometry.js')).trigonometry,
  },
  {
    names: `XNPV XIRR MIRR FVSCHEDULE CUMIPMT CUMPRINC EFFECT NOMINAL DOLLARDE DOLLARFR ISPMT PDURATION RRI SLN SYD
      DB DDB VDB AMORLINC AMORDEGRC COUPDAYBS COUPDAYS COUPDAYSNC COUPNCD COUPNUM COUPPCD PRICE YIELD
      ODDFPRICE ODDFYIELD ODDLPRICE ODDLYIELD DURATION MDURATION ACCRINT DISC INTRATE YIELDDISC PRICEDISC
      RECEIVED PRICEMAT YIELDMAT TBILLPRICE TBILLYIELD TBILLEQ ACCRINTM`,
    load: async () => (await import('./financial/family.js')).finance,
  },
  {
    names: `AVERAGEA MAXA MINA VARA VARPA STDEVA STDEVPA VARP STDEVP AVEDEV DEVSQ GEOMEAN HARMEAN SKEW SKEW.P KURT
      MODE.MULT TRIMMEAN PERCENTILE.EXC QUARTILE.EXC PERCENTRANK.INC PERCENTRANK PERCENTRANK.EXC RANK.AVG
      FREQUENCY PROB COVARIANCE.P COVAR COVARIANCE.S PEARSON RSQ SLOPE INTERCEPT STEYX FORECAST.LINEAR
      FORECAST LINEST LOGEST TREND GROWTH`,
    load: async () => (await import('./statistics/family.js')).statistics,
  },
  {
    names: `NORM.DIST NORMDIST NORM.INV NORMINV NORM.S.DIST NORMSDIST NORM.S.INV NORMSINV LOGNORM.DIST LOGNORMDIST
      LOGNORM.INV LOGINV GAMMA.DIST GAMMADIST GAMMA.INV GAMMAINV BETA.DIST BETADIST BETA.INV BETAINV
      WEIBULL.DIST WEIBULL EXPON.DIST EXPONDIST CHISQ.DIST CHISQ.DIST.RT CHIDIST CHISQ.INV CHISQ.INV.RT
      CHIINV F.DIST F.DIST.RT FDIST F.INV F.INV.RT FINV T.DIST T.DIST.RT T.DIST.2T T.INV T.INV.2T TINV TDIST
      BINOM.DIST BINOMDIST BINOM.DIST.RANGE BINOM.INV CRITBINOM NEGBINOM.DIST NEGBINOMDIST HYPGEOM.DIST
      HYPGEOMDIST POISSON.DIST POISSON T.TEST TTEST F.TEST FTEST Z.TEST ZTEST CHISQ.TEST CHITEST
      CONFIDENCE.NORM CONFIDENCE CONFIDENCE.T GAMMA GAMMALN GAMMALN.PRECISE GAUSS PHI FISHER FISHERINV
      STANDARDIZE PERMUT PERMUTATIONA`,
    load: async () => (await import('./distributions/family.js')).distributions,
  },
  {
    names: `BIN2DEC DEC2BIN BIN2OCT BIN2HEX OCT2DEC DEC2OCT OCT2BIN OCT2HEX HEX2DEC DEC2HEX HEX2BIN HEX2OCT BITAND
      BITOR BITXOR BITLSHIFT BITRSHIFT COMPLEX IMREAL IMAGINARY IMABS IMARGUMENT IMCONJUGATE IMSQRT IMEXP
      IMLN IMLOG10 IMLOG2 IMSIN IMCOS IMTAN IMCOT IMSEC IMCSC IMSINH IMCOSH IMSECH IMCSCH IMSUB IMDIV IMSUM
      IMPRODUCT IMPOWER BESSELI BESSELJ BESSELK BESSELY ERF ERF.PRECISE ERFC ERFC.PRECISE DELTA GESTEP
      CONVERT`,
    load: async () => (await import('./engineering/family.js')).engineering,
  },
  {
    names: 'DGET DCOUNT DCOUNTA DSUM DAVERAGE DMAX DMIN DPRODUCT DVAR DVARP DSTDEV DSTDEVP',
    load: async () => (await import('./database/family.js')).database,
  },
  { names: 'MMULT MINVERSE MDETERM MUNIT', load: async () => (await import('./matrix.js')).matrices },
];
