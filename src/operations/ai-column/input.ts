import * as v from 'valibot';
import { targetFields } from '../rows/target-rows.js';

export const aiColumnInput = v.strictObject({
  prompt: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(4000)),
  columns: v.pipe(v.array(v.string()), v.minLength(1)),
  into: v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(200)),
  type: v.optional(v.picklist(['text', 'number', 'date', 'boolean'])),
  options: v.optional(v.pipe(v.array(v.string()), v.minLength(1))),
  overwrite: v.optional(v.boolean()),
  ...targetFields,
});

export type AiColumnInput = v.InferOutput<typeof aiColumnInput>;
