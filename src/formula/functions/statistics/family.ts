import type { Family } from '../family.js';
import { lineFunctions } from './lines.js';
import { positionFunctions } from './position.js';
import { regressionFunctions } from './regression.js';
import { shapeFunctions } from './shape.js';

/** Descriptive statistics beyond the everyday ones, and regression. */
export const statistics: Family = {
  category: 'Statistics',
  functions: [...shapeFunctions, ...positionFunctions, ...lineFunctions, ...regressionFunctions],
};
