import type { Family, LazyFamily } from './family.js';
import { dates } from './dates.js';
import { information } from './information.js';
import { math } from './math.js';
import { numberText } from './number-text.js';
import { rounding } from './rounding.js';
import { summaries } from './summaries.js';
import { textFunctions } from './text.js';
import { workdays } from './workdays.js';

/** The functions of everyday sheets, which are part of the first download. */
export const EAGER_FAMILIES: readonly Family[] = [
  math,
  rounding,
  textFunctions,
  numberText,
  dates,
  workdays,
  information,
  summaries,
];

/** All other functions. `all.ts` lists the same families, and a test holds the names to them. */
export const LAZY_FAMILIES: readonly LazyFamily[] = [
  { names: 'BASE DECIMAL ROMAN ARABIC', load: async () => (await import('./numerals.js')).numerals },
  { names: 'REGEXTEST REGEXEXTRACT REGEXREPLACE', load: async () => (await import('./regex.js')).regex },
  {
    names: 'COMBIN COMBINA FACTDOUBLE MULTINOMIAL SQRTPI SERIESSUM SUMX2MY2 SUMX2PY2 SUMXMY2 PERCENTOF',
    load: async () => (await import('./series.js')).series,
  },
  {
    names: 'TEXTSPLIT DOLLAR UNICHAR UNICODE VALUETOTEXT ARRAYTOTEXT ENCODEURL',
    load: async () => (await import('./text-conversions.js')).textConversions,
  },
  {
    names: 'COT CSC SEC ASIN ACOS ATAN ACOT ATAN2 SINH COSH TANH COTH CSCH SECH ASINH ACOSH ATANH ACOTH',
    load: async () => (await import('./trigonometry.js')).trigonometry,
  },
];
