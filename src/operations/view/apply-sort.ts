import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { sortKeyList } from '../input/query-schema.js';
import { lazyBodies } from '../load-bodies.js';

export const applySort = defineWrite({
  name: 'applySort',
  takesTable: true,
  kind: 'write',
  effects: ['grid.move_row'],
  description:
    "Store a table's rows in the order of the view's sort, or of the one given. Rows that a filter hides are sorted too.",
  guide: "As in Excel's sort, formulas move with their rows and references to those rows are not rewritten.",
  input: v.strictObject({ sort: v.optional(sortKeyList) }),
  run: ({ sort }, context) => lazyBodies.get().runApplySort(sort, context),
});
