// Inserting, deleting and pinning the selected rows: as a table's records, or as whole rows of the sheet.

import type { OpResult } from '../../../../src/base/failure.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenRange } from '../../../../src/operations/view/selection.js';
import { SlotSet, type Slots } from '../../../../src/store/rows/slots.js';
import { tableIn } from '../../../../src/store/tables/range-table.js';
import { hasCellsBeside } from '../../../../src/store/tables/records.js';
import type { Table } from '../../../../src/store/tables/table.js';
import { addressed, currentRange, slotAt } from '../../ranges.js';
import { tableOfRows } from '../../table-columns.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';
import { addRowItem } from './add-row.js';
import { deleteLines } from './delete-lines.js';
import { selectInserted } from './select-inserted.js';

/** Pinning more rows than this would leave no room for those that scroll. */
const MOST_PINNED_ROWS = 20;

/** The selected rows. Whole columns select none, or "delete rows" would empty the sheet. */
function selectedRows(screen: Screen): Slots {
  const { ranges } = screen.selection;
  const isColumns = ranges.some(({ bottom, right }) => bottom === Infinity && right !== Infinity);
  return SlotSet.of(...(isColumns ? [] : ranges.map((range) => screen.blockOf(range).slots))).toSlots();
}

/** The positions of the blank rows past the sheet's last that some ranges reach, which drawings may lie over or under. */
function blankRowsIn(screen: Screen, ranges: readonly ScreenRange[]): number[] {
  if (screen.fixedTable || ranges.some(({ bottom }) => bottom === Infinity)) return [];
  const [shown, stored] = [screen.rows.count, addressed(screen).order.count];
  const length = Math.max(shown, ...ranges.map(({ bottom }) => bottom)) - shown;
  return Array.from({ length }, (_, i) => shown + i)
    .filter((row) => ranges.some(({ top, bottom }) => row >= top && row < bottom))
    .map((row) => stored + row - shown);
}

/** The table whose records are meant by some selected rows. Where it has neighbours, the selection must keep to its columns. */
function recordsMeant(screen: Screen, slots: Slots): Table | undefined {
  const table = slots.length > 0 && screen.sheet.tables.length > 0 ? tableOfRows(screen, slots) : undefined;
  if (!table || !hasCellsBeside(table)) return table;
  const isInside = ({ left, right }: ScreenRange): boolean =>
    right !== Infinity && screen.columns.slice(left, right).every(({ fields }) => table.id in fields);
  return screen.activeTable === table && screen.selection.ranges.every(isInside) ? table : undefined;
}

/**
 * The stored row before which new rows go; none beside a row that exists only in the draft. A sorted view shows new rows
 * after their stored neighbour, so there "above" means after the record that is shown before.
 */
function insertionRow(screen: Screen, table: Table | undefined, slots: Slots, isAfter: boolean): number | undefined {
  const { sort = [], groupBy = [] } = table ? screen.viewOf(table).spec : {};
  const above = sort.length + groupBy.length > 0 ? slotAt(screen, screen.rows.rowOf(slots[0]) - 1) : undefined;
  const previous = above !== undefined && table?.order.has(above) ? above : undefined;
  const neighbour = isAfter ? slots[slots.length - 1] : previous;
  const stored = screen.storedRowOf(neighbour ?? slots[0]);
  return stored < 0 ? undefined : stored + Number(neighbour !== undefined);
}

export function insertRowItems(context: PanelContext): MenuItem[] {
  const { screen, strings } = context;
  const addRow = addRowItem(context);
  if (addRow) return [addRow];
  const range = currentRange(screen.selection);
  const { slots } = screen.blockOf(range);
  if (range.bottom === Infinity) return [];
  const table = recordsMeant(screen, slots);
  const blank = table ? [] : blankRowsIn(screen, [range]);
  const count = slots.length + blank.length;
  if (count === 0) return [];
  const label = table && hasCellsBeside(table) ? strings.insertRecords : strings.insertRows;
  const tool = table ? 'grid_insert_rows' : 'grid_insert_cells';
  const insert = (top: number): Promise<OpResult> =>
    table
      ? context.on(table).run(tool, { at: top - tableIn(addressed(screen), table).records.top, count })
      : context.run(tool, { range: `${top + 1}:${top + count}` });
  return [false, true].map((isAfter) => {
    const isPastLast = blank.length > 0 && (isAfter || slots.length === 0);
    const top = isPastLast ? blank[0] + (isAfter ? blank.length : 0) : insertionRow(screen, table, slots, isAfter);
    return {
      label: label(count, isAfter),
      icon: ICONS.add,
      tool,
      isDisabled: top === undefined,
      run: () => top !== undefined && selectInserted(context, isAfter ? { row: range.bottom } : {}, () => insert(top)),
    };
  });
}

export function deleteRowsItem(context: PanelContext): MenuItem | false {
  const { screen, strings } = context;
  const slots = selectedRows(screen);
  const table = recordsMeant(screen, slots);
  const common = { icon: ICONS.trash, isDanger: true };
  if (table) {
    const label = (hasCellsBeside(table) ? strings.deleteRecords : strings.deleteRows)(slots.length);
    const tool = 'grid_delete_rows';
    // The label counts only rows that have been fetched, and more than it says mustn't go.
    const isDisabled = screen.selection.ranges.some((range) => screen.blockOf(range).isPartial);
    return { ...common, label, tool, isDisabled, run: () => context.on(table).run(tool, { scope: 'selection' }) };
  }
  const blank = blankRowsIn(screen, screen.selection.ranges);
  if (slots.length + blank.length === 0) return false;
  const label = strings.deleteRows(slots.length + blank.length);
  const rows = addressed(screen).order.rowsOf(slots);
  return {
    ...common,
    label,
    tool: 'grid_delete_cells',
    isDisabled: rows.length < slots.length,
    run: () => deleteLines(context, label, [...rows, ...blank], (row) => String(row + 1)),
  };
}

export function pinRowsItem(given: PanelContext): MenuItem | false {
  const { screen, strings } = given;
  const slots = selectedRows(screen);
  const table = slots.length > MOST_PINNED_ROWS ? undefined : tableOfRows(screen, slots);
  if (given.isInDatabase() || !table) return false;
  const context = given.on(table);
  const { pinnedRows } = context.spec;
  const ids = Array.from(slots, (slot) => table.rowIds.idOf(slot));
  const others = pinnedRows.filter((id) => !ids.includes(id));
  const arePinned = pinnedRows.length - others.length === ids.length;
  return {
    label: arePinned ? strings.unpinRows(ids.length) : strings.pinRows(ids.length),
    icon: ICONS.pin,
    tool: 'grid_set_view',
    run: () => context.setView({ pinnedRows: arePinned ? others : [...others, ...ids] }),
  };
}
