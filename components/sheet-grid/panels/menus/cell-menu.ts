import type { Screen } from '../../../../src/controller/view/screen.js';
import { SlotSet, type Slots } from '../../../../src/store/rows/slots.js';
import type { Column } from '../../../../src/store/workbook.js';
import { toValue } from '../../../../src/values/convert.js';
import type { Command } from '../../grid.js';
import { currentRange, slotAt } from '../../ranges.js';
import { joinClauses, clausesOf } from '../filter/column-filter.js';
import { ICONS } from '../widgets/icons.js';
import { shortcut, type Menu, type MenuItem } from '../widgets/menu-item.js';
import type { PanelContext } from '../panel-context.js';
import { deleteColumnsItem, insertColumnItems } from './column-menu.js';
import { formatMenuItem } from './format-items.js';
import { groupFoldItems } from './view-menus.js';

/** Pinning more rows than this would leave no room for those that scroll. */
const MOST_PINNED_ROWS = 20;

/** The selected rows. Whole columns select none, or "delete rows" would empty the sheet. */
function selectedRows(screen: Screen): Slots {
  const { ranges } = screen.selection;
  const isColumns = ranges.some(({ bottom, right }) => bottom === Infinity && right !== Infinity);
  return SlotSet.of(...(isColumns ? [] : ranges.map((range) => screen.blockOf(range).slots))).toSlots();
}

function selectedColumns({ selection: { ranges }, columns }: Screen): Column[] {
  if (ranges.some(({ right }) => right === Infinity)) return [];
  return columns.filter((_, at) => ranges.some(({ left, right }) => at >= left && at < right));
}

/**
 * Where new rows go in stored order; nowhere beside a row that exists only in the draft. A sorted view shows new rows after
 * their stored neighbour, so there "above" means after the row that is shown before.
 */
function insertionPoint(screen: Screen, slots: Slots, isAfter: boolean): number | undefined {
  const { sort, groupBy } = screen.spec;
  const previous = sort.length + groupBy.length > 0 ? slotAt(screen, screen.rows.rowOf(slots[0]) - 1) : undefined;
  const neighbour = isAfter ? slots[slots.length - 1] : previous;
  const stored = screen.storedRowOf(neighbour ?? slots[0]);
  return stored < 0 ? undefined : stored + Number(neighbour !== undefined);
}

function insertRowItems(context: PanelContext): MenuItem[] {
  const { screen, strings } = context;
  const range = currentRange(screen.selection);
  const { slots } = screen.blockOf(range);
  return (slots.length > 0 && range.bottom !== Infinity ? [false, true] : []).map((isAfter) => ({
    label: strings.insertRows(slots.length, isAfter),
    icon: ICONS.add,
    tool: 'grid_insert_rows',
    isDisabled: insertionPoint(screen, slots, isAfter) === undefined,
    run: () => context.run('grid_insert_rows', { at: insertionPoint(screen, slots, isAfter), count: slots.length }),
  }));
}

function deleteRowsItem(context: PanelContext): MenuItem | false {
  const { length } = selectedRows(context.screen);
  return (
    length > 0 && {
      label: context.strings.deleteRows(length),
      icon: ICONS.trash,
      isDanger: true,
      tool: 'grid_delete_rows',
      run: () => context.run('grid_delete_rows', { scope: 'selection' }),
    }
  );
}

function pinRowsItem(context: PanelContext): MenuItem | false {
  const { screen, strings } = context;
  const slots = selectedRows(screen);
  if (context.isInDatabase() || slots.length === 0 || slots.length > MOST_PINNED_ROWS) return false;
  const ids = Array.from(slots, (slot) => screen.sheet.rowIds.idOf(slot));
  const others = screen.spec.pinnedRows.filter((id) => !ids.includes(id));
  const arePinned = screen.spec.pinnedRows.length - others.length === ids.length;
  return {
    label: arePinned ? strings.unpinRows(ids.length) : strings.pinRows(ids.length),
    icon: ICONS.pin,
    tool: 'grid_set_view',
    run: () => context.setView({ pinnedRows: arePinned ? others : [...others, ...ids] }),
  };
}

function filterByCellItem(context: PanelContext): MenuItem | false {
  const { screen, strings, activeCell } = context;
  if (!activeCell) return false;
  const { slot, column } = activeCell;
  const value = [toValue(screen.cell(slot, column).value, column.type)];
  return {
    label: strings.filterByCell,
    icon: ICONS.filter,
    tool: 'grid_set_view',
    run: () =>
      context.setView({
        filter: joinClauses([...clausesOf(screen.spec.filter), { column: column.id, op: 'in', value }]),
      }),
  };
}

/** The menu of the selected cells, or of whole rows. */
export function cellMenu(context: PanelContext, isForRows: boolean): Menu {
  const { strings, screen, grid } = context;
  const columns = selectedColumns(screen);
  const command = (name: Command, label: string, icon: string, detail?: string, tool?: string): MenuItem => ({
    label,
    icon,
    detail,
    tool,
    run: () => grid.command(name),
  });
  return [
    [
      command('cut', strings.cut, ICONS.cut, shortcut('X'), 'grid_clear_range'),
      command('copy', strings.copy, ICONS.copy, shortcut('C')),
      command('paste', strings.paste, ICONS.paste, shortcut('V'), 'grid_paste_range'),
      command('clear', strings.clearCells, ICONS.erase, undefined, 'grid_clear_range'),
    ],
    [...insertRowItems(context), ...insertColumnItems(context, columns)],
    [
      formatMenuItem(context),
      !isForRows && filterByCellItem(context),
      pinRowsItem(context),
      ...groupFoldItems(context),
    ],
    [deleteRowsItem(context), deleteColumnsItem(context, columns)],
  ];
}

/** What Ctrl with plus or minus does: whole columns if they are selected, else rows. */
export function structureShortcut(context: PanelContext, isInsert: boolean): MenuItem | false | undefined {
  const { bottom, right } = currentRange(context.screen.selection);
  // With only cells selected, these keys are left to the browser, which zooms by them.
  if ((bottom === Infinity) === (right === Infinity)) return undefined;
  const columns = selectedColumns(context.screen);
  if (bottom === Infinity)
    return isInsert ? insertColumnItems(context, columns).at(0) : deleteColumnsItem(context, columns);
  return isInsert ? insertRowItems(context).at(0) : deleteRowsItem(context);
}
