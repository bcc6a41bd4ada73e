import * as v from 'valibot';
import { defineAnswer } from '../define.js';
import { position } from '../input/fields.js';
import { searchBodies } from '../load-bodies.js';
import { targetFields } from '../rows/target-rows.js';

export const listValues = defineAnswer({
  name: 'listValues',
  takesTable: true,
  kind: 'read',
  description: "A column's distinct values with their counts, as a filter menu lists them. Text ignores case.",
  input: v.strictObject({
    column: v.string(),
    search: v.optional(v.string()),
    where: targetFields.where,
    scope: targetFields.scope,
    order: v.optional(v.picklist(['value', 'count']), 'value'),
    limit: v.optional(position, 100),
    offset: v.optional(position, 0),
  }),
  run: (input, context) => searchBodies.get().runListValues(input, context),
});
