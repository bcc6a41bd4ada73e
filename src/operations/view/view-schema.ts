import * as v from 'valibot';
import { VIEW_AGGREGATES } from '../../query/view/view-types.js';
import { describedAs, position, rowId } from '../input/fields.js';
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

/** A part that `null` clears. Models are told only its outline, and the description gives the rest in fewer bytes. */
function part<Schema extends v.GenericSchema>(
  schema: Schema,
  outline: object = {},
): v.NullishSchema<Schema, undefined> {
  return describedAs(v.nullish(schema), outline);
}

const NAMES = { type: 'array', items: { type: 'string' } };

/** What `setView` takes. */
export const viewInput = v.strictObject({
  sort: part(sortKeyList, { type: 'array', items: { type: 'object' } }),
  filter: part(whereSchema),
  search: part(v.string(), { type: 'string' }),
  groupBy: part(columns, NAMES),
  aggregations: part(aggregations, { type: 'object' }),
  totals: v.optional(v.boolean()),
  collapsed: part(collapsed, { type: 'boolean' }),
  hidden: part(columns, NAMES),
  order: part(columns, NAMES),
  pinnedColumns: part(pinnedColumns, NAMES),
  pinnedRows: part(v.array(rowId), NAMES),
  page: part(page),
  widths: part(widths, { type: 'object' }),
  reapply: v.optional(v.boolean()),
  reset: v.optional(v.boolean()),
});

export type ViewInput = v.InferOutput<typeof viewInput>;
