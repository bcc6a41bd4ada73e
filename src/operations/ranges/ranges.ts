import * as v from 'valibot';
import { defineAnswer, defineWrite } from '../define.js';
import { cellValue, describedAs } from '../input/fields.js';
import { lazyBodies } from '../load-bodies.js';

const block = describedAs(v.array(v.union([v.array(cellValue), cellValue])), {
  type: 'array',
  items: {
    type: 'array',
    items: { ...cellValue.pipe[1].metadata.jsonSchema, description: 'Or number, boolean, null' },
  },
});

export const writeRange = defineWrite({
  name: 'writeRange',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description:
    'Write rows of values from a range’s first cell (null clears; [[x]] fills it), or a formula as for its first cell, filled over it. ' +
    'Formats stay. ISO text is a date; with typed, text is read as if typed ("=A1", "8:30", "\'007"). ' +
    'asValues writes the formula’s results on the old cells, so it may read its own range.',
  guide:
    'Without typed, text is never a number or a formula. Cells past the end of a short row stay as they are. Values that ' +
    'are larger than the range are refused, unless it is one cell. With asValues, a formula in one cell may give an array.',
  input: v.strictObject({
    range: v.string(),
    values: v.optional(block),
    formula: v.optional(v.string()),
    typed: v.optional(v.boolean()),
    asValues: v.optional(v.boolean()),
  }),
  run: (input, context) => lazyBodies.get().runWriteRange(input, context),
});

export const evaluate = defineAnswer({
  name: 'evaluate',
  kind: 'read',
  description: 'Compute a formula without writing it. An array comes as rows.',
  input: v.strictObject({ formula: v.string() }),
  run: ({ formula }, context) => lazyBodies.get().runEvaluate(formula, context),
});
