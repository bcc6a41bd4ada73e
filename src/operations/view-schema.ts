import * as v from 'valibot';
import { VIEW_AGGREGATES } from '../query/view-types.js';
import { describedAs, position, rowId } from './fields.js';
import { count, sortKeyList } from './query-schema.js';
import { briefWhereSchema } from './where-schema.js';

const columns = v.array(v.string());
const aggregate = v.picklist(VIEW_AGGREGATES);
const someObject = { type: 'object' };

/** What `setView` takes. `null` clears a part. The description spells out the shapes that the JSON Schema leaves open. */
export const viewInput = v.strictObject({
  sort: v.nullish(sortKeyList),
  filter: v.nullish(briefWhereSchema),
  search: v.nullish(v.string()),
  groupBy: v.nullish(columns),
  aggregations: v.nullish(
    describedAs(
      v.union(
        [v.array(v.strictObject({ column: v.string(), fn: aggregate })), v.record(v.string(), aggregate)],
        `Expected { column: function }, with ${VIEW_AGGREGATES.join(', ')}.`,
      ),
      someObject,
    ),
  ),
  totals: v.optional(v.boolean()),
  collapsed: v.optional(
    describedAs(v.union([v.boolean(), v.strictObject({ all: v.boolean(), except: v.optional(columns, []) })]), {
      type: 'boolean',
    }),
  ),
  hidden: v.nullish(columns),
  order: v.nullish(columns),
  pinnedColumns: v.nullish(
    describedAs(v.union([v.strictObject({ start: v.optional(columns), end: v.optional(columns) }), columns]), {}),
  ),
  pinnedRows: v.nullish(v.array(rowId)),
  page: v.nullish(
    describedAs(
      v.strictObject({ index: v.optional(position), number: v.optional(count), size: v.optional(count) }),
      {},
    ),
  ),
  widths: v.nullish(
    describedAs(v.record(v.string(), v.pipe(v.number(), v.minValue(1), v.maxValue(10_000))), someObject),
  ),
  reapply: v.optional(v.boolean()),
  reset: v.optional(v.boolean()),
});

export type ViewInput = v.InferOutput<typeof viewInput>;
