// The stored form of a recipe.

import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { toolNameOf } from '../../controller/tool-names.js';
import { isRecord } from '../../operations/input/lenient.js';
import { parseCell } from '../../values/address.js';

export const RECIPE_VERSION = 1;

const blockSchema = v.object({
  name: v.optional(v.string()),
  firstRecord: v.pipe(
    v.string(),
    v.check((text) => parseCell(text) !== undefined, 'Expected a cell, such as A2'),
  ),
  rowCount: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** Headers, or letters where there are none. */
  columns: v.array(v.string()),
  hasHeader: v.optional(v.boolean(), true),
});

const stepSchema = v.object({
  tool: v.string(),
  input: v.optional(v.custom<Record<string, unknown>>(isRecord, 'Expected an object'), {}),
  /** By sheet, the tables as the step found them. Without it, addresses are taken as they stand. */
  layout: v.optional(v.record(v.string(), v.array(blockSchema))),
  /** What told apart the particular rows and cells that the step points at. */
  landmarks: v.optional(v.record(v.string(), v.string())),
});

const recipeSchema = v.object({
  version: v.optional(v.literal(RECIPE_VERSION, `Only version ${RECIPE_VERSION} can be read`), RECIPE_VERSION),
  name: v.optional(v.string(), 'Recipe'),
  steps: v.pipe(v.array(stepSchema), v.nonEmpty('Expected at least one step')),
});

/** A table of a step's sheet or, if that had none, its used cells. */
export type Block = v.InferOutput<typeof blockSchema>;
export type RecipeStep = v.InferOutput<typeof stepSchema>;
/** Tool calls that can be made again on another file. It is plain JSON. */
export type Recipe = v.InferOutput<typeof recipeSchema>;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    return fail('invalid_argument', `The recipe isn't valid JSON: ${(error as Error).message}.`);
  }
}

/** Checks a recipe, given as an object or as JSON text. */
export function parseRecipe(given: unknown): Recipe {
  const { success, output, issues } = v.safeParse(recipeSchema, typeof given === 'string' ? parseJson(given) : given);
  if (success) return output;
  return fail('invalid_argument', `This isn't a recipe. ${v.getDotPath(issues[0]) ?? 'It'}: ${issues[0].message}.`);
}

/** How messages name a step, as in `Step 2 (write range)`. */
export function stepTitle(index: number, tool: string): string {
  return `Step ${index + 1} (${toolNameOf(tool).slice('grid_'.length).replaceAll('_', ' ')})`;
}
