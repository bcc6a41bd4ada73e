import * as v from 'valibot';
import { AGGREGATE_FUNCTIONS } from '../../query/group/aggregate.js';
import { PERIODS, type FieldInput, type MeasureInput } from '../../query/query-types.js';
import type { SortKey } from '../../query/view/view-types.js';
import { describedAs } from './fields.js';

const text = v.optional(v.string());

/** A whole number from 1. */
export const count = describedAs(v.pipe(v.number(), v.integer(), v.minValue(1)), { type: 'integer' });

const bucket = v.union(
  [v.picklist(PERIODS), v.pipe(v.number(), v.finite())],
  `Expected ${PERIODS.join(', ')} or a width.`,
);

/** Columns or keys, each a name, a formula, or an object that says more. */
export const fieldList: v.GenericSchema<readonly FieldInput[]> = describedAs(
  v.array(v.union([v.string(), v.strictObject({ column: text, formula: text, bucket: v.optional(bucket), as: text })])),
  { type: 'array', items: { type: ['string', 'object'] } },
);

const MEASURE_FUNCTIONS = [...AGGREGATE_FUNCTIONS, 'share'] as const;

export const measureList: v.GenericSchema<readonly MeasureInput[]> = v.array(
  v.strictObject({
    fn: v.picklist(MEASURE_FUNCTIONS),
    column: text,
    formula: text,
    p: v.optional(v.number()),
    as: text,
  }),
);

/** A column alone is sorted ascending. */
export const sortKeyList = describedAs(
  v.array(
    v.union([
      v.strictObject({ columnId: v.string(), direction: v.optional(v.picklist(['asc', 'desc']), 'asc') }),
      v.pipe(
        v.string(),
        v.transform((columnId): SortKey => ({ columnId, direction: 'asc' })),
      ),
    ]),
  ),
  {
    type: 'array',
    items: { type: 'object', properties: { columnId: { type: 'string' }, direction: { enum: ['asc', 'desc'] } } },
  },
);
