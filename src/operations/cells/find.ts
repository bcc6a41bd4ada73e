import * as v from 'valibot';
import { defineAnswer } from '../define.js';
import { position, rowId, scope, soughtFields } from '../input/fields.js';
import { searchBodies } from '../load-bodies.js';

const MOST_MATCHES_LISTED = 10_000;

const place = v.union([v.strictObject({ rowId, columnId: v.string() }), v.strictObject({ cell: v.string() })]);

export const find = defineAnswer({
  name: 'find',
  kind: 'read',
  description:
    'Find the cells that hold a text, row by row: on the whole sheet, or among the records of the given table or columns. With after, it goes on from that cell and wraps round.',
  guide:
    'Numbers match as they are shown, or unformatted. With formulas, a formula’s text is searched in place of its result.',
  takesTable: true,
  input: v.strictObject({
    text: v.pipe(v.string(), v.nonEmpty('Expected some text to find.')),
    ...soughtFields,
    scope: v.optional(scope),
    after: v.optional(place),
    backwards: v.optional(v.boolean()),
    limit: v.optional(v.pipe(position, v.maxValue(MOST_MATCHES_LISTED)), 20),
  }),
  run: (input, context) => searchBodies.get().runFind(input, context),
});
