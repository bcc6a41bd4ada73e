import { readRows, type Row } from '../../operations/rows/read-rows.js';
import { SlotSet, type Slots } from '../../store/rows/slots.js';
import type { Screen } from './screen.js';

/** The records that the selection touches, in the table that the person is in. They are read only if asked for. */
export interface SelectedRecords {
  readonly sheet: string;
  readonly rowIds: Row['id'][];
  readonly rows: Row[];
}

export function selectedRecords(screen: Screen): SelectedRecords {
  const { table, sheet, selection, hasSelection } = screen;
  let found: Slots | undefined;
  const slots = (): Slots =>
    (found ??= table.order.present(
      SlotSet.of(...(hasSelection ? selection.ranges : []).map((range) => screen.blockOf(range).slots)).toSlots(),
    ));
  return {
    sheet: sheet.name,
    get rowIds() {
      return Array.from(slots(), (slot) => table.rowIds.idOf(slot));
    },
    get rows() {
      return readRows(table, table.columns, slots());
    },
  };
}
