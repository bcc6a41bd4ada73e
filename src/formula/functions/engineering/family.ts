import type { Family } from '../family.js';
import { analyticFunctions } from './analytic.js';
import { baseFunctions } from './bases.js';
import { bitFunctions } from './bits.js';
import { complexFunctions } from './complex.js';
import { convert } from './convert.js';

export const engineering: Family = {
  category: 'Engineering',
  functions: [...baseFunctions, ...bitFunctions, ...complexFunctions, ...analyticFunctions, convert],
};
