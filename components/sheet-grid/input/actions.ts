import type { OpResult } from '../../../src/base/failure.js';
import type { Change, ObjectChange } from '../../../src/operations/change-types.js';
import { selectCell, type ScreenCell } from '../../../src/operations/view/selection.js';
import type { SortKey } from '../../../src/query/view/view-types.js';
import { sheetById } from '../../../src/store/lookup.js';
import type { Sheet, SheetColumn } from '../../../src/store/workbook.js';
import { groupSummary } from '../canvas/cell-text.js';
import { placeOfChange } from '../changed-cell.js';
import { letterOf } from '../dom.js';
import type { BareGrid } from '../grid.js';
import { addressed, bounded, contains, currentRange, hasDraft } from '../ranges.js';
import { screenIndexOf, type TableColumn } from '../table-columns.js';

/** Runs a tool as the person, and says so if it worked. */
export async function runAndSay(grid: BareGrid, tool: string, input: object, message: string): Promise<boolean> {
  const { ok } = await grid.run(tool, input);
  if (ok) grid.announce(message);
  return ok;
}

/** Undoes or redoes a step, and goes to the first thing that this changed, so that nothing changes unseen. */
export async function undoOrRedo(grid: BareGrid, direction: 'undo' | 'redo'): Promise<void> {
  const { controller, strings } = grid;
  if (!grid.screen.isBusy && !(direction === 'undo' ? controller.canUndo() : controller.canRedo()))
    return grid.announce(strings.nothingTo[direction]);
  const before = grid.screen.workbook;
  const changed: Change[] = [];
  const stopListening = controller.on('transaction.committed', ({ changes }) => changed.push(...changes(1)));
  await runAndSay(grid, `grid_${direction}`, {}, direction === 'undo' ? strings.undone : strings.redone);
  stopListening();
  const change = changed.at(0);
  if (change && 'sheet' in change) return showChange(grid, change);
  const isChanged = ({ id, objects }: Sheet): boolean => sheetById(before, id)?.objects !== objects;
  const holder = change && grid.screen.workbook.sheets.find(isChanged);
  if (holder) controller.activateSheet(holder.name);
}

/** Goes to the sheet of a change, and to its cell, row or column if that is still there. */
function showChange(grid: BareGrid, change: Exclude<Change, ObjectChange>): void {
  const { controller, screen } = grid;
  if (change.sheet !== screen.sheet.name && !controller.activateSheet(change.sheet).ok) return;
  if (!('rowId' in change || 'columnId' in change)) return;
  const sheet = addressed(screen);
  const place = placeOfChange(sheet, change);
  if (place.row >= sheet.order.count) return;
  const row = place.row < 0 ? -1 : screen.rows.rowOf(sheet.order.slotAt(place.row));
  const column = place.column < 0 ? -1 : screenIndexOf(screen, sheet.columns.at(place.column));
  if (('rowId' in change && row < 0) || ('columnId' in change && column < 0)) return;
  const { active, ranges } = screen.selection;
  const cell = { row: row < 0 ? active.row : row, column: column < 0 ? active.column : column };
  if (!ranges.some((range) => contains(range, cell))) screen.select(selectCell(cell));
  grid.reveal(cell);
}

/** Sorts by a column ascending, then descending, then not at all. `isAdding` keeps the other keys. */
export async function cycleSort(grid: BareGrid, { table, column }: TableColumn, isAdding: boolean): Promise<void> {
  const { screen, strings } = grid;
  const { active } = screen.selection;
  const keys = screen.viewOf(table).spec.sort.filter(({ columnId }) => isAdding || columnId === column.id);
  const index = keys.findIndex(({ columnId }) => columnId === column.id);
  const direction = index < 0 ? 'asc' : keys[index].direction === 'asc' ? 'desc' : undefined;
  const key: SortKey[] = direction ? [{ columnId: column.id, direction }] : [];
  const sort = index < 0 ? [...keys, ...key] : keys.toSpliced(index, 1, ...key);
  const message = direction ? strings.sortedBy(column.header, direction === 'asc') : strings.sortCleared;
  // The active cell stays in sight, where following its row could take it a million rows away.
  if (await runAndSay(grid, 'grid_set_view', { table: table.id, sort }, message)) screen.select(selectCell(active));
}

/** Opens or closes the group in a display row. False if the row isn't a group's. */
export function toggleGroup(grid: BareGrid, row: number): boolean {
  const { screen } = grid;
  const { rows } = screen;
  const entry = row < rows.count ? rows.entryAt(row) : undefined;
  if (entry?.kind !== 'group') return false;
  const { table, spec } = groupSummary(screen, row, entry);
  const { all, except } = spec.collapsed;
  const others = except.filter((path) => path !== entry.path);
  void grid.run('grid_set_view', {
    table: table.id,
    collapsed: { all, except: others.length < except.length ? others : [...except, entry.path] },
  });
  return true;
}

/** Accepts or rejects what the draft does to some display rows. */
export function settleRows(grid: BareGrid, from: number, to: number, isAccepted: boolean): void {
  const { screen, strings, controller } = grid;
  const slots = screen.rows.slotsBetween(from, Math.min(to, screen.rows.count)).filter((slot) => screen.rowMark(slot));
  if (!controller.draft || slots.length === 0) return;
  const rowIds = Array.from(slots, (slot) => {
    const changed = screen.changes?.tables.find(({ changedRows }) => changedRows.has(slot))?.after;
    return (changed ?? screen.sheet).rowIds.idOf(slot);
  });
  const tell = (result: OpResult): void =>
    result.ok ? grid.announce(isAccepted ? strings.rowAccepted : strings.rowRejected) : grid.notify(result);
  if (isAccepted) void controller.draft.acceptAsync({ rowIds }).then(tell);
  else tell(controller.draft.reject({ rowIds }));
}

/** Alt+Y and Alt+N, on the selected rows. False for any other key, and while there is no draft. */
export function settleByKey(grid: BareGrid, event: KeyboardEvent): boolean {
  const letter = letterOf(event);
  if (!event.altKey || event.ctrlKey || !hasDraft(grid.screen) || (letter !== 'y' && letter !== 'n')) return false;
  const { top, bottom } = currentRange(grid.screen.selection);
  settleRows(grid, top, bottom, letter === 'y');
  return true;
}

/** The columns that a gesture on one header applies to: all that are selected whole, if it is among them. */
export function columnsWith({ screen }: BareGrid, index: number): SheetColumn[] {
  const whole = screen.selection.ranges.filter(({ top, bottom }) => top === 0 && bottom === Infinity);
  const isSelected = (at: number): boolean => whole.some(({ left, right }) => at >= left && at < right);
  return screen.columns.filter((_, at) => at === index || (isSelected(index) && isSelected(at)));
}

/** Ctrl+D and Ctrl+R. A selection that is one cell deep takes what is in the cells before it. */
export async function copyAlong(grid: BareGrid, direction: 'down' | 'right'): Promise<void> {
  const { screen, strings } = grid;
  const { selection } = screen;
  const range = bounded(screen, currentRange(selection));
  const [start, end] = direction === 'down' ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const isOneDeep = range[end] - range[start] === 1;
  if (isOneDeep && range[start] === 0) return;
  if (isOneDeep) screen.select({ ...selection, ranges: [{ ...range, [start]: range[start] - 1 }] });
  await runAndSay(grid, 'grid_fill_range', { direction, series: false }, strings.filled);
  if (isOneDeep) screen.select(selection);
}

/** Where a cell or a header is in the window, for a menu to hang from. */
export function anchorOf(grid: BareGrid, cell: ScreenCell): DOMRect {
  return grid.toClient(grid.boxOf(cell) ?? { x: 0, y: 0, width: 0, height: 0 });
}
