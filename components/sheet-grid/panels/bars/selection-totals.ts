import type { CellBlock } from '../../../../src/operations/view/selection.js';
import { styleAt } from '../../../../src/store/cell-style.js';
import { SlotSet, type Slots } from '../../../../src/store/rows/slots.js';
import { ID_COLUMN, sheetIndexOfColumn, splitByTable } from '../../../../src/store/tables/table.js';
import { findCoded } from '../../../../src/store/vectors/cells.js';
import { BLANK_CODE } from '../../../../src/store/vectors/dictionary.js';
import type { Sheet, SheetColumn } from '../../../../src/store/workbook.js';
import { isDateType, isError } from '../../../../src/values/scalar.js';

export interface Totals {
  /** Cells that aren't blank. */
  count: number;
  /** Cells that hold a number which isn't a date. */
  numbers: number;
  sum: number;
  hasError: boolean;
  /** The number formats of the first number that each column adds. */
  formats: Set<string | undefined>;
}

const ROWS_PER_STEP = 65_536;

/** The selected rows of each column. A cell that several ranges cover is in it once. */
function cellsByColumn(blocks: readonly CellBlock[]): Map<SheetColumn, Slots> {
  const found = new Map<SheetColumn, Slots>();
  for (const { slots, columns } of blocks) {
    for (const column of columns) {
      const earlier = found.get(column);
      found.set(column, earlier ? SlotSet.of(earlier, slots).toSlots() : slots);
    }
  }
  return found;
}

/** Adds up some blocks in small steps, so that the caller can yield to the browser between them. */
export function* totalsOf(sheet: Sheet, blocks: readonly CellBlock[]): Generator<undefined, Totals> {
  const totals: Totals = { count: 0, numbers: 0, sum: 0, hasError: false, formats: new Set() };
  // What rounding has dropped from the sum so far (Kahan), or a million prices would show stray digits.
  let residue = 0;
  const runs = [...cellsByColumn(blocks)].flatMap(([column, slots]) =>
    splitByTable(sheet, sheetIndexOfColumn(sheet, column), slots),
  );
  for (const { table, column, slots } of runs) {
    // Row ids are counted unread: they are never blank or summed, and reading a million is slow.
    if (table && column.id === ID_COLUMN) {
      totals.count += slots.length;
      continue;
    }
    const numbersBefore = totals.numbers;
    for (let from = 0; from < slots.length; from += ROWS_PER_STEP) {
      const cells = column.values.gather(slots.subarray(from, from + ROWS_PER_STEP));
      const { numbers, codes, dictionary } = cells;
      const addsUp = !isDateType(column.type);
      for (let i = 0; codes && i < codes.length; i++) if (codes[i] !== BLANK_CODE) totals.count++;
      for (let i = 0; numbers && i < numbers.length; i++) {
        if (Number.isNaN(numbers[i])) continue;
        totals.count++;
        if (!addsUp) continue;
        if (totals.numbers === numbersBefore) {
          const slot = slots[from + i];
          totals.formats.add(styleAt(column, slot, sheet.rowFormats.get(slot)).numberFormat);
        }
        const term = numbers[i] - residue;
        const sum = totals.sum + term;
        residue = sum - totals.sum - term;
        totals.sum = sum;
        totals.numbers++;
      }
      totals.hasError ||= dictionary.mayHoldErrors && findCoded(cells, isError) >= 0;
      yield;
    }
  }
  return totals;
}
