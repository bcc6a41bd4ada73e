import * as v from 'valibot';
import { LIMITS } from '../../base/limits.js';
import { defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { fieldList, measureList } from '../input/query-schema.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';

export const pivotEntries = {
  rows: v.optional(v.pipe(fieldList, v.maxLength(LIMITS.columnsInPivot))),
  columns: v.optional(fieldList),
  values: v.optional(
    describedAs(v.pipe(measureList, v.maxLength(LIMITS.columnsInPivot)), { type: 'array', items: { type: 'object' } }),
  ),
  where: v.optional(bareWhereSchema),
  totals: v.optional(v.boolean()),
};

export const pivot = defineWrite({
  name: 'pivot',
  takesTable: true,
  kind: 'write',
  effects: ['grid.add_sheet'],
  description: 'Add a live pivot. rows, columns: groupBy; values: aggregate.',
  guide: [
    'Example: {rows:["region"],columns:[{column:"date",bucket:"quarter"}],values:[{fn:"sum",column:"sales"}]}.',
    "Without values it counts rows. totals:false leaves out the Total row and column. update_pivot changes a pivot, and its name here redefines it. A pivot's cells can't be edited.",
  ].join('\n'),
  input: v.strictObject({
    ...pivotEntries,
    name: v.optional(v.string()),
  }),
  run: (input, context) => lazyBodies.get().runPivot(input, context),
});
