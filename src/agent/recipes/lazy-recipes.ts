// The script tag's recipe functions, whose code stays out of its first download.

import { toOpError } from '../../base/failure.js';
import { downloaded, lazyModule } from '../../base/loading.js';
import type * as Making from './make-recipe.js';
import type * as Running from './run-recipe.js';

/** It comes with an agent's first call, before which there is no turn to make a recipe of. */
export const recipeMaker = lazyModule('The code for recipes', () => import('./make-recipe.js'));

export const makeRecipe: typeof Making.makeRecipe = (...given) => {
  try {
    return recipeMaker.get().makeRecipe(...given);
  } catch (thrown) {
    return toOpError(thrown);
  }
};

export const runRecipe: typeof Running.runRecipe = (...given) =>
  downloaded('The code for recipes', import('./run-recipe.js')).then((code) => code.runRecipe(...given), toOpError);
