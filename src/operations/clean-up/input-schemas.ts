import * as v from 'valibot';
import { COLUMN_TYPES } from '../../values/scalar.js';
import { cellValue, soughtFields } from '../input/fields.js';
import { targetFields } from '../rows/target-rows.js';

const names = v.array(v.string());
const someNames = v.pipe(names, v.nonEmpty('Expected at least one column.'));

export const replaceInput = v.strictObject({
  find: v.pipe(v.string(), v.nonEmpty('Expected some text to find. To fill blanks, use fill_blanks.')),
  replace: v.string(),
  ...soughtFields,
  numbers: v.optional(v.boolean()),
  regex: v.optional(v.boolean()),
  range: v.optional(v.string()),
  ...targetFields,
});

export const splitInput = v.strictObject({
  column: v.string(),
  separator: v.optional(v.pipe(v.string(), v.nonEmpty('Expected a separator, such as " " or ",".')), ' '),
  into: v.optional(someNames),
  from: v.optional(v.picklist(['start', 'end']), 'start'),
});

export const fillInput = v.strictObject({
  columns: someNames,
  method: v.optional(v.picklist(['value', 'down', 'up', 'mean', 'median']), 'value'),
  value: v.optional(cellValue),
  misfits: v.optional(v.boolean()),
  ...targetFields,
});

export const convertInput = v.strictObject({
  column: v.string(),
  type: v.picklist(COLUMN_TYPES),
  locale: v.optional(v.string()),
  dateOrder: v.optional(v.picklist(['dmy', 'mdy', 'ymd'])),
});

export const mapInput = v.strictObject({
  column: v.string(),
  mappings: v.array(v.strictObject({ from: v.array(cellValue), to: cellValue })),
  ...targetFields,
});

export const joinInput = v.strictObject({
  from: v.string(),
  on: someNames,
  fromOn: v.optional(someNames),
  columns: v.optional(someNames),
});

export type ReplaceInput = v.InferOutput<typeof replaceInput>;
export type SplitInput = v.InferOutput<typeof splitInput>;
export type FillInput = v.InferOutput<typeof fillInput>;
export type ConvertInput = v.InferOutput<typeof convertInput>;
export type MapInput = v.InferOutput<typeof mapInput>;
export type JoinInput = v.InferOutput<typeof joinInput>;
