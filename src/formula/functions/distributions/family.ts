import type { Family } from '../family.js';
import { continuousFunctions } from './continuous.js';
import { discreteFunctions } from './discrete.js';
import { hypothesisFunctions } from './hypothesis.js';
import { transformFunctions } from './transforms.js';

/** Probability distributions, and the tests that rest on them. */
export const distributions: Family = {
  category: 'Statistics',
  functions: [...continuousFunctions, ...discreteFunctions, ...hypothesisFunctions, ...transformFunctions],
};
