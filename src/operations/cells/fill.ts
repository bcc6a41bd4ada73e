import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { copyBodies } from '../load-bodies.js';

export const fillRange = defineWrite({
  name: 'fillRange',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description: 'Fill an A1 range from its first sourceCount rows (or columns) as the fill handle does, with formats.',
  guide:
    'Formulas shift. The range, or else the selection, holds the source too: with 1 and 2 in A1:A2, { range: "A1:A10", sourceCount: 2 } counts on to 10. ' +
    'Numbers, dates, times, quarters, names of days and months, and text that ends in a number go on as a series, unless series is false. ' +
    'Filling up or left takes the source from the range’s end.',
  input: v.strictObject({
    range: v.optional(v.string()),
    direction: v.optional(v.picklist(['down', 'up', 'right', 'left']), 'down'),
    sourceCount: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
    series: v.optional(v.boolean(), true),
  }),
  run: (input, context) => copyBodies.get().runFill(input, context),
});
