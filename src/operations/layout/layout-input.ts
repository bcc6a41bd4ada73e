import * as v from 'valibot';
import { MAX_ROW_HEIGHT } from '../../store/looks/settings.js';
import { describedAs } from '../input/fields.js';

const flag = v.optional(v.boolean());

export const layoutInput = v.strictObject({
  range: v.optional(v.string()),
  height: describedAs(v.nullish(v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_ROW_HEIGHT))), {
    type: ['number', 'null'],
  }),
  hidden: flag,
  grouped: flag,
  collapsed: flag,
});

export type LayoutInput = v.InferOutput<typeof layoutInput>;
