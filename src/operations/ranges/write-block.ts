import type { Slot } from '../../store/rows/slots.js';
import type { Sheet } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { blockOfRange } from '../cells/blocks.js';
import type { CellRules } from '../cells/cell-rules.js';
import { writeEntries, type Entry } from '../cells/entries.js';
import { formatResults } from '../cells/number-formats.js';
import { reachedTarget } from '../cells/targets.js';
import type { WriteContext } from '../define.js';
import { checkUncovered } from '../layout/merges.js';

/** What goes into the cells of a block's column, counted from the block's corner. A cell that is given nothing stays. */
export type BlockEntries = (across: number) => (down: number, to: CellRules, slot: Slot) => Entry | undefined;

/** Enters a block of cells. The sheet grows to hold it, and a table right above takes in its rows. */
export function writeBlock(context: WriteContext, on: Sheet, area: Area, entriesOf: BlockEntries): void {
  const { sheet, slots, columns } = reachedTarget(context, blockOfRange({ sheet: on, area }));
  columns.forEach((column, across) => {
    const entryAt = entriesOf(across);
    writeEntries(context.edit, { sheet, column, slots }, (down, to) => {
      const entry = entryAt(down, to, slots[down]);
      if (entry !== undefined && entry !== null) checkUncovered(sheet, area.top + down, area.left + across);
      return entry;
    });
    formatResults(context, { sheetId: sheet.id, columnKey: column.key, slots });
  });
}
