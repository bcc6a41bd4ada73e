import type { Change } from '../../../src/operations/change-types.js';
import type { OpResult } from '../../../src/base/failure.js';
import { selectCell, type ScreenCell } from '../../../src/operations/view/selection.js';
import type { SortKey } from '../../../src/query/view/view-types.js';
import type { Column } from '../../../src/store/workbook.js';
import { spansOf } from '../canvas/layout.js';
import { autoFitWidth } from '../canvas/sizes.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { bounded, columnAt, contains, currentRange, slotAt } from '../ranges.js';

/** Runs a tool as the person, and says so if it worked. */
export async function runAndSay(grid: BareGrid, tool: string, input: object, message: string): Promise<boolean> {
  const { ok } = await grid.run(tool, input);
  if (ok) grid.announce(message);
  return ok;
}

/** Undoes or redoes a step, and goes to the first cell that this changed, so that nothing changes unseen. */
export async function undoOrRedo(grid: BareGrid, direction: 'undo' | 'redo'): Promise<void> {
  const { controller, screen, strings } = grid;
  if (!(direction === 'undo' ? controller.canUndo() : controller.canRedo()))
    return grid.announce(strings.nothingTo[direction]);
  const changed: Change[] = [];
  const stopListening = controller.on('transaction.committed', ({ changes }) => changed.push(...changes(1)));
  await runAndSay(grid, `grid_${direction}`, {}, direction === 'undo' ? strings.undone : strings.redone);
  stopListening();
  const change = changed.at(0);
  if (change?.type !== 'cell.changed') return;
  if (change.sheet !== screen.sheet.name) controller.activateSheet(change.sheet);
  const row = screen.rows.rowOf(screen.sheet.rowIds.slotOf(change.rowId));
  const cell = { row, column: screen.columns.findIndex(({ id }) => id === change.columnId) };
  if (cell.row < 0 || cell.column < 0) return;
  if (!screen.selection.ranges.some((range) => contains(range, cell))) screen.select(selectCell(cell));
  grid.reveal(cell);
}

/** Sorts by a column ascending, then descending, then not at all. `isAdding` keeps the other keys. */
export async function cycleSort(grid: BareGrid, column: Column, isAdding: boolean): Promise<void> {
  const { screen, strings } = grid;
  const { active } = screen.selection;
  const keys = screen.spec.sort.filter(({ columnId }) => isAdding || columnId === column.id);
  const index = keys.findIndex(({ columnId }) => columnId === column.id);
  const direction = index < 0 ? 'asc' : keys[index].direction === 'asc' ? 'desc' : undefined;
  const key: SortKey[] = direction ? [{ columnId: column.id, direction }] : [];
  const sort = index < 0 ? [...keys, ...key] : keys.toSpliced(index, 1, ...key);
  const message = direction ? strings.sortedBy(column.header, direction === 'asc') : strings.sortCleared;
  // The active cell stays in sight, where following its row could take it a million rows away.
  if (await runAndSay(grid, 'grid_set_view', { sort }, message)) screen.select(selectCell(active));
}

/** Opens or closes the group in a display row. False if the row isn't a group's. */
export function toggleGroup(grid: BareGrid, row: number): boolean {
  const { rows, spec } = grid.screen;
  const entry = row < rows.count ? rows.entryAt(row) : undefined;
  if (entry?.kind !== 'group') return false;
  const { all, except } = spec.collapsed;
  const others = except.filter((path) => path !== entry.path);
  void grid.run('grid_set_view', {
    collapsed: { all, except: others.length < except.length ? others : [...except, entry.path] },
  });
  return true;
}

/** Ticks or clears the active cell. False if it isn't a checkbox. */
export function toggleCheckbox(grid: BareGrid): boolean {
  const { screen } = grid;
  const { row, column: index } = screen.selection.active;
  const [slot, column] = [slotAt(screen, row), columnAt(screen, index)];
  if (slot === undefined || column?.type !== 'boolean' || column.formulas.get(slot)) return false;
  const value = column.values.get(slot);
  if (value !== null && typeof value !== 'boolean') return false;
  void grid.run('grid_enter_text', { text: value ? 'FALSE' : 'TRUE', activeCellOnly: true });
  return true;
}

/** Accepts or rejects what the draft does to some display rows. */
export function settleRows(grid: BareGrid, from: number, to: number, isAccepted: boolean): void {
  const { screen, strings, controller } = grid;
  const slots = screen.rows.slotsBetween(from, Math.min(to, screen.rows.count)).filter((slot) => screen.rowMark(slot));
  if (!controller.draft || slots.length === 0) return;
  const rowIds = Array.from(slots, (slot) => screen.sheet.rowIds.idOf(slot));
  const tell = (result: OpResult): void =>
    result.ok ? grid.announce(isAccepted ? strings.rowAccepted : strings.rowRejected) : grid.notify(result.message);
  if (isAccepted) void controller.draft.acceptAsync({ rowIds }).then(tell);
  else tell(controller.draft.reject({ rowIds }));
}

/** The columns that a gesture on one header applies to: all that are selected whole, if it is among them. */
export function columnsWith({ screen }: BareGrid, index: number): Column[] {
  const whole = screen.selection.ranges.filter(({ top, bottom }) => top === 0 && bottom === Infinity);
  const isSelected = (at: number): boolean => whole.some(({ left, right }) => at >= left && at < right);
  return screen.columns.filter((_, at) => at === index || (isSelected(index) && isSelected(at)));
}

export function setWidths(grid: BareGrid, widths: [columnId: string, width: number][]): Promise<unknown> {
  return grid.run('grid_set_view', { widths: { ...grid.screen.spec.widths, ...Object.fromEntries(widths) } });
}

export function autoFit(grid: BareGrid, surface: Surface, columns: readonly Column[]): void {
  const { screen } = grid;
  const inSight = Uint32Array.from(
    spansOf(surface.layout?.rows ?? []).flatMap(({ index }) => slotAt(screen, index) ?? []),
  );
  void setWidths(
    grid,
    columns.map((column) => [column.id, autoFitWidth(screen, surface.theme, column, inSight)]),
  );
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
