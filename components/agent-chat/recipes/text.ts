import { countOf } from '../../../src/values/names.js';

/** The words for recipes, which load with them. The chat's `text` replaces any of them. */
export const recipeText = {
  recipeName: 'Name of the recipe',
  recipeReplaces: 'This replaces the recipe of the same name.',
  noRecipes:
    'A recipe does the same steps on another file, with no model. Accept a turn’s changes, then choose “Save as recipe” under it.',
  recipeSteps: (steps: number): string => countOf(steps, 'step'),
  run: 'Run',
  runRecipe: (name: string): string => `Run “${name}”`,
  downloadRecipe: (name: string): string => `Download “${name}”`,
  openRecipe: 'Add a recipe file…',
  recipeIdle: 'The recipe ran, and found nothing to change.',
  recipeWaits: 'Wait until the assistant has finished.',
  recipeNotStored: 'The browser is not letting this page store data. Download the recipe to keep it.',
};

export type RecipeText = typeof recipeText;
