import { styleAt } from '../../store/cell-style.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellStyle } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';

function formatAt(column: Column, slot: number): string {
  const fields = Object.entries(styleAt(column, slot)).filter(([, value]) => value);
  return JSON.stringify(Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** The formats of a range that starts at `top` and `left`, by the A1 address of each run of like cells in a column. */
export function formatsOfRange(
  columns: readonly Column[],
  slots: Slots,
  { top, left }: { top: number; left: number },
): Record<string, CellStyle> {
  const runs: Record<string, CellStyle> = {};
  columns.forEach((column, across) => {
    const known = new Map<CellStyle | undefined, string>();
    const formats = Array.from(slots, (slot) => {
      const own = column.styles.get(slot);
      const format = known.get(own) ?? formatAt(column, slot);
      known.set(own, format);
      return format;
    });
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
