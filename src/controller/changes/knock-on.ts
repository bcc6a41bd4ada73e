import { columnByKey, sheetById } from '../../store/lookup.js';
import { SlotSet, except, type Slot, type Slots } from '../../store/rows/slots.js';
import { createSheetColumn, type Sheet, type SheetColumn } from '../../store/workbook.js';
import type { ChangeSet } from './change-set.js';

/** Some cells of a column, which is given as it was and as it is. */
interface ChangedColumn {
  readonly sheet: Sheet;
  readonly index: number;
  readonly was: SheetColumn;
  readonly is: SheetColumn;
  readonly slots: Slots;
}

export type ChangedCell = Omit<ChangedColumn, 'slots'> & { readonly slot: Slot };

export interface CellSample {
  readonly count: number;
  /** In the order of sheets and rows. */
  readonly cells: readonly ChangedCell[];
}

/** The cells that a change enters, and those on any sheet whose results move because of it. */
export interface KnockOn {
  readonly entered: CellSample;
  readonly moved: CellSample;
}

/** Columns share the room, and each shows its last cell too, so that a total isn't crowded out by the rows above it. */
function sampleOf(all: readonly ChangedColumn[], most: number): CellSample {
  const columns = all.filter(({ slots }) => slots.length > 0).sort((a, b) => a.slots.length - b.slots.length);
  const sheets = [...new Set(all.map(({ sheet }) => sheet))];
  const cells: ChangedCell[] = [];
  for (const [i, { slots, ...column }] of columns.entries()) {
    const room = Math.min(slots.length, Math.ceil((most - cells.length) / (columns.length - i)));
    if (room === 0) break;
    const { order } = column.sheet;
    const rows = order.rowsOf(slots);
    for (const row of [...rows.subarray(0, room - 1), rows[rows.length - 1]])
      cells.push({ ...column, slot: order.slotAt(row) });
  }
  const rowOf = ({ sheet, slot }: ChangedCell): number => sheet.order.rowOf(slot);
  return {
    count: columns.reduce((sum, { slots }) => sum + slots.length, 0),
    cells: cells.sort(
      (a, b) => sheets.indexOf(a.sheet) - sheets.indexOf(b.sheet) || rowOf(a) - rowOf(b) || a.index - b.index,
    ),
  };
}

/** Lists at most `most` cells of each kind. The cells of new rows, columns and sheets had no result that could move. */
export function knockOnOf({ baseline, after, sheets }: ChangeSet, most: number): KnockOn {
  const [entered, moved]: ChangedColumn[][] = [[], []];
  for (const sheet of after.sheets) {
    const earlier = sheetById(baseline, sheet.id);
    if (!earlier || earlier === sheet || sheet.remote) continue;
    for (const [index, is] of sheet.columns.entries()) {
      const was = columnByKey(earlier, is.key);
      if (was === is) continue;
      const column = { sheet, index, is, was: was ?? createSheetColumn(is.key) };
      const written = sheets.get(sheet.id)?.written.get(is.key)?.content ?? [];
      const slots = sheet.order.present(SlotSet.of(...written).toSlots());
      entered.push({ ...column, slots });
      if (was)
        moved.push({
          ...column,
          slots: earlier.order.present(except(sheet.order.present(is.values.changedSlots(was.values)), slots)),
        });
    }
  }
  return { entered: sampleOf(entered, most), moved: sampleOf(moved, most) };
}
