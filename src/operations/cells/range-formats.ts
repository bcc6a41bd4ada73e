import { isStyleSet, styleAt } from '../../store/cell-style.js';
import { NEUTRAL_STYLE, runsOf } from '../../store/looks/style.js';
import type { CellStyle, Sheet } from '../../store/workbook.js';
import { cellAddress, type Area } from '../../values/address.js';
import type { Scalar } from '../../values/scalar.js';
import { rulesOf } from './cell-rules.js';

/** The fields of a style that say something, as JSON that is the same for like styles. */
export function formatKey(style: CellStyle, value: Scalar): string {
  const fields = Object.entries(style).filter(([field, value]) => field in NEUTRAL_STYLE && isStyleSet(field, value));
  let at = 0;
  const parts =
    typeof value === 'string'
      ? runsOf(style, value)?.map(({ length, font }) => ({ text: value.slice(at, (at += length)), ...font }))
      : undefined;
  return JSON.stringify({ ...Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1))), parts });
}

/** The formats of an area within a sheet's edges, by the A1 address of each run of like cells in a column. */
export function formatsOfRange(sheet: Sheet, { top, left, bottom, right }: Area): Record<string, CellStyle> {
  const runs: Record<string, CellStyle> = {};
  const slots = sheet.order.slotsBetween(Math.min(top, sheet.order.count), bottom);
  sheet.columns.slice(left, right).forEach((column, across) => {
    const rulesAt = rulesOf(sheet, column);
    const formats = Array.from(slots, (slot) =>
      formatKey(styleAt(rulesAt(slot).column, slot, sheet.rowFormats.get(slot)), column.values.get(slot)),
    );
    let start = 0;
    formats.forEach((format, down) => {
      if (format === formats[down + 1]) return;
      const ends = new Set([start, down].map((row) => cellAddress(top + row, left + across)));
      if (format !== '{}') runs[[...ends].join(':')] = JSON.parse(format) as CellStyle;
      start = down + 1;
    });
  });
  return runs;
}
