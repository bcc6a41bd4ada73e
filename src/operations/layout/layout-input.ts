import * as v from 'valibot';
import { MAX_ROW_HEIGHT } from '../../store/looks/settings.js';
import { UNDERLINES } from '../../store/looks/style.js';
import { colour, describedAs } from '../input/fields.js';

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

/** The limits are Excel's. */
export const fontFields = {
  bold: flag,
  italic: flag,
  underline: v.optional(
    describedAs(v.union([v.boolean(), v.picklist(UNDERLINES)], `Expected true, false, or one of: ${UNDERLINES.join(', ')}.`), { type: 'boolean' }),
  ),
  strikethrough: flag,
  font: v.optional(
    describedAs(v.pipe(v.string(), v.regex(/^[^\p{C}"\\]{0,31}$/u, 'Expected a font’s name, such as "Arial".')), {
      type: 'string',
    }),
  ),
  fontSize: v.optional(describedAs(v.pipe(v.number(), v.minValue(0), v.maxValue(409)), { type: 'number' })),
  color: v.optional(colour),
};

export const textFormatInput = v.strictObject({
  range: v.optional(v.string()),
  text: v.pipe(v.string(), v.minLength(1)),
  occurrence: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  ...fontFields,
  script: v.optional(v.picklist(['superscript', 'subscript', 'baseline'])),
});

export type TextFormatInput = v.InferOutput<typeof textFormatInput>;
