import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { mergedAreas } from '../../store/looks/merges.js';
import type { CellStyle } from '../../store/looks/style.js';
import { readableColumns } from '../../store/lookup.js';
import { SlotSet, filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Table } from '../../store/tables/table.js';
import type { SheetColumn } from '../../store/workbook.js';
import { overlaps, parseArea } from '../../values/address.js';
import { numberFormat } from '../columns/columns.js';
import { defineWrite, type WriteContext } from '../define.js';
import { colour, describedAs } from '../input/fields.js';
import { isRecord } from '../input/lenient.js';
import { bordersSchema, drawBorders } from '../layout/borders.js';
import { copyFormat } from '../layout/copy-format.js';
import { fontFields } from '../layout/layout-input.js';
import { merge, unmerge } from '../layout/merges.js';
import { wholeInput, type InputOf, type WriteOptions, type Written } from '../method.js';
import { targetFields, targetRows } from '../rows/target-rows.js';
import { areaOfBlock, listedRanges, namedColumn, targetBlocks, type SheetBlock } from './blocks.js';
import { findSource, sourceCells } from '../clipboard/source.js';
import { formatBlock, formatRecords } from './restyle.js';

const flag = v.optional(v.boolean());
const whole = (min: number, max: number): v.GenericSchema<number> =>
  describedAs(v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)), { type: 'integer' });
const ALIGNS = ['left', 'center', 'right'] as const;

/** The limits are Excel's. */
export const styleFields = {
  ...fontFields,
  background: v.optional(colour),
  align: v.optional(
    describedAs(v.picklist([...ALIGNS, 'general', 'fill', 'justify', 'centerContinuous', 'distributed']), {
      enum: ALIGNS,
    }),
  ),
  verticalAlign: v.optional(
    describedAs(v.picklist(['top', 'middle', 'bottom', 'justify', 'distributed']), {
      enum: ['top', 'middle', 'bottom'],
    }),
  ),
  wrap: flag,
  shrink: flag,
  indent: v.optional(whole(0, 250)),
  rotation: v.optional(
    describedAs(v.union([whole(-90, 90), v.literal('stacked')], 'Expected degrees from -90 to 90, or "stacked".'), {
      type: 'integer',
    }),
  ),
  numberFormat: v.optional(numberFormat),
};

const formatInput = v.strictObject({
  range: v.optional(
    describedAs(v.union([v.string(), v.pipe(v.array(v.string()), v.minLength(1))]), { type: 'string' }),
  ),
  where: targetFields.where,
  ...styleFields,
  border: v.optional(describedAs(bordersSchema, { type: 'object' })),
  merge: v.optional(describedAs(v.union([v.boolean(), v.literal('across')]), { type: 'boolean' })),
  from: v.optional(describedAs(v.union([v.string(), sourceCells]), { type: 'string' })),
  clear: flag,
});

type FormatInput = v.InferOutput<typeof formatInput>;

/** A header such as "Q1" reads as an address too. Where that lies past the last column, the header is meant. */
function meantColumn(context: WriteContext, range: string): ReturnType<typeof namedColumn> {
  const left = parseArea(range)?.left ?? Infinity;
  return left < context.sheet.columns.length ? undefined : namedColumn(context, range);
}

/** Some cells to format. A column that is named is formatted so that new records follow. */
interface FormatTarget {
  readonly block: SheetBlock;
  readonly named?: ReturnType<typeof namedColumn>;
}

function recordsOf({ sheet }: Table, slots: Slots, columns: readonly SheetColumn[]): SheetBlock {
  return { sheet, slots, columns, isWholeColumns: false, beyond: { top: 0, left: 0, bottom: 0, right: 0 } };
}

function targetsOf(context: WriteContext, { range, where }: FormatInput): FormatTarget[] {
  const targets = (range === undefined ? [] : listedRanges(context, range)).map((text): FormatTarget => {
    const named = meantColumn(context, text);
    return {
      named,
      block: named ? recordsOf(named.table, named.table.order.slots, [named.column]) : targetBlocks(context, text)[0],
    };
  });
  if (where === undefined) return range === undefined ? targetBlocks(context).map((block) => ({ block })) : targets;
  const { table } = context;
  const matching = SlotSet.of(targetRows(context, { where }));
  const blocks =
    range === undefined
      ? [recordsOf(table, table.order.slots, readableColumns(table))]
      : targets.map(({ block }) => block);
  return blocks.map(({ sheet, slots, columns }) => {
    if (sheet.id !== table.sheet.id)
      fail('invalid_argument', 'With where, range must be on the table’s sheet. Name that sheet or table.');
    return {
      block: recordsOf(
        table,
        filterSlots(slots, (slot) => matching.has(slot)),
        columns,
      ),
    };
  });
}

export const setFormat = defineWrite({
  name: 'setFormat',
  rareFields: ['strikethrough', 'shrink', 'indent', 'rotation'],
  kind: 'write',
  effects: ['grid.set_format'],
  takesTable: true,
  description:
    'Format range (A1 or column names, with commas), rows where, or the selection. numberFormat is Excel\'s. "" removes a colour. from copies a range’s formats. border: {outline|inside|top…:"thin"}.',
  guide:
    'Values stay the same, and only the given fields change. An empty colour, font or numberFormat removes it, as does a ' +
    'fontSize (in points) of 0. clear removes all formats and merges first, and from copies those of another range first. ' +
    'range may be a list. where keeps to the records that match now. border has top, bottom, left, right, inside and outline ' +
    'for the range as a whole, each "none", an Excel line style (thin, medium, thick, double, dashed, dotted, hair…) or ' +
    '{ style, color }. merge: "across" merges each row; a merge that would hide a value is refused. align may also be general, ' +
    'fill, justify, distributed or centerContinuous, rotation "stacked", and underline "double", "singleAccounting" or ' +
    '"doubleAccounting". For a part of a cell’s text, use format_text.',
  method: wholeInput,
  input: formatInput,
  rephrase: ({ style, format = style, ...rest }) => ({
    ...(isRecord(format) ? format : format ? { numberFormat: format } : {}),
    ...rest,
    ...(typeof rest.border === 'string' && { border: { outline: rest.border, inside: rest.border } }),
  }),
  run(input, context): { readonly rowsAffected: number } {
    const { range, where, border, merge: merging, from, clear = false, ...given } = input;
    const { edit } = context;
    const fields: CellStyle = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const isRestyled = clear || Object.keys(fields).length > 0;
    if (!isRestyled && (border ?? merging ?? from) === undefined)
      fail('invalid_argument', `Give one of: ${Object.keys(styleFields).join(', ')}, border, merge, from, clear.`);
    if (where !== undefined && merging !== undefined) fail('invalid_argument', 'merge needs a range, not where.');
    const change = { fields, isCleared: clear };
    const targets = targetsOf(context, input);
    for (const { block, named } of targets) {
      if (from !== undefined) copyFormat(context, findSource(context, from, block), block, range === undefined);
      if (isRestyled && named) formatRecords(edit, edit.table(named.table), named.column, change);
      else if (isRestyled) formatBlock(edit, block, change);
      if (border) drawBorders(edit, block, border, where !== undefined);
      const isUnmerged = merging === false || (clear && where === undefined);
      const area = isUnmerged && mergedAreas(block.sheet).length > 0 && areaOfBlock(block);
      if (area) unmerge(edit, block.sheet.id, (other) => overlaps(other, area));
      if (merging) merge(edit, block, merging === 'across');
    }
    return { rowsAffected: targets.reduce((sum, { block }) => sum + block.slots.length, 0) };
  },
});

export interface FormatMethods {
  setFormat(input: InputOf<typeof setFormat> & WriteOptions): Written;
}
