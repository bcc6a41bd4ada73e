import * as v from 'valibot';
import { MAX_ROW_HEIGHT } from '../../store/looks/settings.js';
import { UNDERLINES } from '../../store/looks/style.js';
import { colour, describedAs, position } from '../input/fields.js';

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
    describedAs(
      v.union([v.boolean(), v.picklist(UNDERLINES)], `Expected true, false, or one of: ${UNDERLINES.join(', ')}.`),
      { type: 'boolean' },
    ),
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

export const sheetFormatInput = v.strictObject({
  freeze: v.optional(v.strictObject({ rows: v.optional(position, 0), columns: v.optional(position, 0) })),
  gridlines: flag,
  zeros: flag,
  rightToLeft: flag,
  zoom: v.optional(v.pipe(v.number(), v.integer(), v.minValue(10), v.maxValue(400))),
  tabColor: v.optional(colour),
});

export type SheetFormatInput = v.InferOutput<typeof sheetFormatInput>;

const tableStyle = v.pipe(
  v.string(),
  v.regex(
    /^(?:(?:TableStyle)?(?:Light(?:1?[1-9]|10|2[01])|Medium(?:1?[1-9]|10|2[0-8])|Dark(?:[1-9]|1[01])))?$/,
    'Expected Light1 to Light21, Medium1 to Medium28, Dark1 to Dark11, or "" for none.',
  ),
);

export const tableFormatInput = v.strictObject({
  style: v.optional(describedAs(tableStyle, { type: 'string' })),
  rowStripes: flag,
  columnStripes: flag,
  firstColumn: flag,
  lastColumn: flag,
});

export type TableFormatInput = v.InferOutput<typeof tableFormatInput>;
