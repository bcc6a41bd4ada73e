import * as v from 'valibot';
import { VIEW_AGGREGATES } from '../../query/view/view-types.js';
import { describedAs, position, rowId, type Described } from '../input/fields.js';
import { count, sortKeyList } from '../input/query-schema.js';
import { whereSchema } from '../input/where-schema.js';

const columns = v.array(v.string());
const aggregate = v.picklist(VIEW_AGGREGATES);

const aggregations = v.union(
  [v.array(v.strictObject({ column: v.string(), fn: aggregate })), v.record(v.string(), aggregate)],
  `Expected { column: function }, with ${VIEW_AGGREGATES.join(', ')}.`,
);
const collapsed = v.union([v.boolean(), v.strictObject({ all: v.boolean(), except: v.optional(columns, []) })]);
const pinnedColumns = v.union([v.strictObject({ start: v.optional(columns), end: v.optional(columns) }), columns]);
const page = v.strictObject({ index: v.optional(position), number: v.optional(count), size: v.optional(count) });
const widths = v.record(v.string(), v.pipe(v.number(), v.minValue(1), v.maxValue(10_000)));

/** A field that `null` clears. Models are told only its outline, and the description gives the rest in fewer bytes. */
function clearable<Schema extends v.GenericSchema>(
  schema: Schema,
  outline: object = {},
): Described<v.NullishSchema<Schema, undefined>> {
  return describedAs(v.nullish(schema), outline);
}

const NAMES = { type: 'array', items: { type: 'string' } };

/** What `setView` takes. */
export const viewInput = v.strictObject({
  sort: clearable(sortKeyList, { type: 'array', items: { type: 'object' } }),
  filter: clearable(whereSchema),
  search: clearable(v.string(), { type: 'string' }),
  groupBy: clearable(columns, NAMES),
  aggregations: clearable(aggregations, { type: 'object' }),
  totals: v.optional(v.boolean()),
  collapsed: clearable(collapsed, { type: 'boolean' }),
  hidden: clearable(columns, NAMES),
  order: clearable(columns, NAMES),
  pinnedColumns: clearable(pinnedColumns, NAMES),
  pinnedRows: clearable(v.array(rowId), NAMES),
  page: clearable(page),
  widths: clearable(widths, { type: 'object' }),
  reapply: v.optional(v.boolean()),
  reset: v.optional(v.boolean()),
});

export type ViewInput = v.InferOutput<typeof viewInput>;
