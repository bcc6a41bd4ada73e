import * as v from 'valibot';
import { ICON_SETS, PROTECTED_ACTIONS, RULE_OPERATORS } from '../../store/looks/rules.js';
import { numberFormat } from '../columns/columns.js';
import { colour, describedAs } from '../input/fields.js';

const flag = v.optional(v.boolean());
/** Excel refuses a file in which these texts are longer. */
const textUpTo = (length: number): v.OptionalSchema<v.GenericSchema<string>, undefined> =>
  v.optional(v.pipe(v.string(), v.maxLength(length)));
const range = v.optional(v.string());
const operator = v.optional(v.picklist(RULE_OPERATORS));
const value = describedAs(v.union([v.string(), v.number(), v.boolean()]), { type: ['string', 'number', 'boolean'] });
const values = v.optional(v.pipe(v.array(value), v.maxLength(2)));

const FORMAT_TYPES = [
  'cell',
  'text',
  'formula',
  'top',
  'bottom',
  'aboveAverage',
  'belowAverage',
  'duplicates',
  'unique',
  'scale',
  'bar',
  'icons',
] as const;

export const conditionalFormatInput = v.strictObject({
  id: v.optional(v.string()),
  range,
  type: v.optional(v.picklist(FORMAT_TYPES)),
  operator,
  values,
  text: textUpTo(255),
  formula: v.optional(v.string()),
  rank: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1000))),
  percent: flag,
  colors: v.optional(v.pipe(v.array(colour), v.minLength(1), v.maxLength(3))),
  icons: v.optional(v.picklist(ICON_SETS)),
  thresholds: v.optional(
    v.array(
      v.strictObject({
        type: v.picklist(['min', 'max', 'autoMin', 'autoMax', 'num', 'percent', 'percentile', 'formula']),
        value: v.optional(value),
        exclusive: flag,
      }),
    ),
  ),
  reverse: flag,
  hideValue: flag,
  background: v.optional(colour),
  color: v.optional(colour),
  bold: flag,
  italic: flag,
  underline: flag,
  strikethrough: flag,
  numberFormat: v.optional(numberFormat),
  stopIfTrue: flag,
  position: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
});

export const validationInput = v.strictObject({
  range,
  type: v.optional(v.picklist(['list', 'whole', 'decimal', 'date', 'time', 'textLength', 'custom', 'none'])),
  options: v.optional(v.array(value)),
  formula: v.optional(v.string()),
  operator,
  values,
  dropdown: flag,
  severity: v.optional(v.picklist(['stop', 'warning', 'information', 'none'])),
  errorTitle: textUpTo(32),
  error: textUpTo(255),
  promptTitle: textUpTo(32),
  prompt: textUpTo(255),
  clear: flag,
});

export const linkInput = v.strictObject({
  range,
  url: textUpTo(2079),
  place: v.optional(v.string()),
  tooltip: textUpTo(255),
  clear: flag,
});

export const noteInput = v.strictObject({ range, text: v.pipe(v.string(), v.maxLength(32_767)) });

export const protectionInput = v.strictObject({
  allows: v.optional(v.array(v.picklist(PROTECTED_ACTIONS))),
  password: textUpTo(255),
});

export type ConditionalFormatInput = v.InferOutput<typeof conditionalFormatInput>;
export type ValidationInput = v.InferOutput<typeof validationInput>;
export type LinkInput = v.InferOutput<typeof linkInput>;
export type NoteInput = v.InferOutput<typeof noteInput>;
export type RuleValue = v.InferOutput<typeof value>;
