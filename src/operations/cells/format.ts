import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { parseArea } from '../../values/address.js';
import { numberFormat } from '../columns/columns.js';
import { defineWrite, type WriteContext } from '../define.js';
import { isRecord } from '../input/lenient.js';
import { wholeInput, type InputOf, type WriteOptions, type Written } from '../method.js';
import { namedColumn, targetBlocks } from './blocks.js';
import { formatBlock, formatRecords } from './restyle.js';

/** Nothing that could be more than a colour in CSS or in a file. */
export const colour = v.pipe(
  v.string(),
  v.check(
    (text) => /^(?:#[\da-f]{3,8}|[a-z]{0,24}|(?:rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(text),
    'Expected a colour, such as "#ffcc00" or "red".',
  ),
);

const styleFields = {
  bold: v.optional(v.boolean()),
  italic: v.optional(v.boolean()),
  underline: v.optional(v.boolean()),
  strikethrough: v.optional(v.boolean()),
  color: v.optional(colour),
  background: v.optional(colour),
  align: v.optional(v.picklist(['left', 'center', 'right'])),
  wrap: v.optional(v.boolean()),
  numberFormat: v.optional(numberFormat),
};

/** A header such as "Q1" reads as an address too. Where that lies past the last column, the header is meant. */
function meantColumn(context: WriteContext, range: string): ReturnType<typeof namedColumn> {
  const left = parseArea(range)?.left ?? Infinity;
  return left < context.sheet.columns.length ? undefined : namedColumn(context, range);
}

export const setFormat = defineWrite({
  name: 'setFormat',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Format range (A1 or a column name), or else the selection. numberFormat is Excel\'s, e.g. "#,##0.00". Values stay the same.',
  guide:
    'Only the given fields change. An empty colour or numberFormat removes it, and clear removes all formats first.',
  method: wholeInput,
  input: v.strictObject({ range: v.optional(v.string()), ...styleFields, clear: v.optional(v.boolean()) }),
  rephrase: ({ style, format = style, ...rest }) => ({
    ...(isRecord(format) ? format : format ? { numberFormat: format } : {}),
    ...rest,
  }),
  run({ range, clear = false, ...given }, context): { readonly rowsAffected: number } {
    const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    if (!clear && Object.keys(fields).length === 0)
      fail('invalid_argument', `Give one of: ${Object.keys(styleFields).join(', ')}, clear.`);
    const change = { fields, isCleared: clear };
    const named = range === undefined ? undefined : meantColumn(context, range);
    if (named) {
      formatRecords(context.edit, named.table, named.column, change);
      return { rowsAffected: named.table.order.count };
    }
    const blocks = targetBlocks(context, range);
    for (const block of blocks) formatBlock(context.edit, block, change);
    return { rowsAffected: blocks.reduce((sum, { slots }) => sum + slots.length, 0) };
  },
});

export interface FormatMethods {
  setFormat(input: InputOf<typeof setFormat> & WriteOptions): Written;
}
