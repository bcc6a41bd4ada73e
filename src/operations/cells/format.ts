import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { isSameData } from '../../base/same.js';
import { columnFormatting, resolveStyle } from '../../store/cell-style.js';
import { findColumn } from '../../store/lookup.js';
import { SlotList, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellStyle, Sheet } from '../../store/workbook.js';
import { columnLetters, parseArea } from '../../values/address.js';
import { numberFormat } from '../columns/columns.js';
import { defineWrite, type WriteContext } from '../define.js';
import { isRecord } from '../input/lenient.js';
import { wholeInput, type InputOf, type WriteOptions, type Written } from '../method.js';
import type { CellBlock } from '../view/selection.js';
import { targetBlocks } from './blocks.js';
import { grownTarget } from './targets.js';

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

type Restyle = (style: CellStyle | undefined) => CellStyle | undefined;

/** Changes styles field by field. Equal styles get one object, and a field that says no more than `base` is dropped. */
function restyler(fields: CellStyle, isCleared: boolean, base: CellStyle): Restyle {
  const known = new Map<CellStyle | undefined, CellStyle | undefined>();
  return (style) => {
    if (known.has(style)) return known.get(style);
    const merged = Object.entries({ ...(isCleared ? {} : style), ...fields });
    const kept = merged.filter(
      ([field, value]) => (value || undefined) !== (base[field as keyof CellStyle] || undefined),
    );
    const result = kept.length > 0 ? Object.fromEntries(kept) : undefined;
    known.set(style, isSameData(result, style) ? style : result);
    return known.get(style);
  };
}

function restyleCells({ sheet, edit }: WriteContext, column: Column, slots: Slots, restyle: Restyle): void {
  const changed = new SlotList();
  const styles: (CellStyle | undefined)[] = [];
  for (const slot of slots) {
    const style = column.styles.get(slot);
    if (restyle(style) === style) continue;
    changed.push(slot);
    styles.push(restyle(style));
  }
  edit.apply({ kind: 'styles', sheetId: sheet.id, columnId: column.id, slots: changed.finish(), styles });
}

/** Formats a whole column, and answers with the style that its cells then inherit. */
function restyleColumn(
  { sheet, edit }: WriteContext,
  column: Column,
  fields: CellStyle,
  isCleared: boolean,
): CellStyle {
  const restyled = restyler(fields, isCleared, {})(resolveStyle(column));
  const { format, style } = columnFormatting(restyled);
  const changes = { ...(format !== column.format && { format }), ...(!isSameData(style, column.style) && { style }) };
  if (Object.keys(changes).length > 0)
    edit.apply({ kind: 'updateColumn', sheetId: sheet.id, columnId: column.id, changes });
  return restyled ?? {};
}

function formatBlock(context: WriteContext, block: CellBlock, fields: CellStyle, isCleared: boolean): void {
  const cellCount = (block.slots.length + block.beyond.bottom) * (block.columns.length + block.beyond.right);
  if (!block.isWholeColumns)
    checkLimit('cellsInFormatChange', cellCount, 'Format whole columns, such as "B:D", which costs nothing.');
  const { slots, columns } = grownTarget(context, block);
  for (const column of columns) {
    const style = block.isWholeColumns ? restyleColumn(context, column, fields, isCleared) : resolveStyle(column);
    if (block.isWholeColumns && column.styles.size === 0) continue;
    // A cleared cell has to cancel what its column gives it.
    const cancelled = Object.fromEntries(Object.keys(style).map((field) => [field, undefined]));
    const own = isCleared ? { ...cancelled, numberFormat: '', ...fields } : fields;
    restyleCells(context, column, slots, restyler(own, isCleared, style));
  }
}

/** A header such as "Q1" reads as an address too. Where that lies past the last column, the header is meant. */
function meantRange({ columns }: Sheet, range: string): string {
  const named = findColumn(columns, range);
  if (!named || (parseArea(range)?.left ?? 0) < columns.length) return range;
  const letters = columnLetters(columns.indexOf(named));
  return `${letters}:${letters}`;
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
    const blocks = targetBlocks(context, range && meantRange(context.sheet, range));
    for (const block of blocks) formatBlock(context, block, fields, clear);
    return { rowsAffected: blocks.reduce((sum, { slots }) => sum + slots.length, 0) };
  },
});

export interface FormatMethods {
  setFormat(input: InputOf<typeof setFormat> & WriteOptions): Written;
}
