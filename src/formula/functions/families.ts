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
export const LAZY_FAMILIES: readonly LazyFamily[] = [];
