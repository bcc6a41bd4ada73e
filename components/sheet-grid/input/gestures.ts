import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenCell, ScreenRange, Selection } from '../../../src/operations/view/selection.js';
import { shownColumns } from '../../../src/query/view/view-spec.js';
import { MAX_ROW_HEIGHT } from '../../../src/store/looks/settings.js';
import { joinSlots } from '../../../src/store/rows/slots.js';
import { HEADER, clamp, spanOf, type Band, type Point } from '../canvas/layout.js';
import { MAX_COLUMN_WIDTH, minColumnWidth } from '../canvas/sizes.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { bounded, currentRange, hasDraft, isSameCell, rangeBetween, rowLabel, withCurrentRange } from '../ranges.js';
import { headerAt, screenIndexOf, tableOfRows, type TableColumn } from '../table-columns.js';
import { columnsWith, cycleSort, runAndSay } from './actions.js';
import { setWidths } from './column-widths.js';
import type { Gesture } from './drag.js';

export type Widen = (range: ScreenRange) => ScreenRange;

/** Stretches the current range from the active cell to the pointer. */
export function selectingGesture({ screen }: BareGrid, widen: Widen, scrolls: Gesture['scrolls']): Gesture {
  let far: ScreenCell | undefined;
  return {
    scrolls,
    move(cell) {
      if (far && isSameCell(far, cell)) return;
      far = cell;
      screen.select(withCurrentRange(screen.selection, widen(rangeBetween(screen.selection.active, cell))));
    },
  };
}

export function resizingColumn(grid: BareGrid, surface: Surface, index: number, start: Point): Gesture {
  const columnKeys = columnsWith(grid, index).map(({ key }) => key);
  const startWidth = surface.geometry.shape.columns.widthOf(index);
  let width = startWidth;
  return {
    move(_, { x }) {
      width = clamp(Math.round(startWidth + x - start.x), minColumnWidth(grid.screen), MAX_COLUMN_WIDTH);
      surface.mark({ resizing: { columnKeys, width } });
    },
    finish: (hasMoved) =>
      void (
        hasMoved &&
        setWidths(
          grid,
          columnKeys.map((key) => [key, Math.max(1, Math.round(width / (surface.sizing.looks?.scale.x ?? 1)))]),
        )
      ),
    cleanUp: () => surface.mark({ resizing: undefined }),
  };
}

/** Gives the rows that a gesture on one header applies to a height, or with `null` the one that fits them. */
export async function setRowHeights(grid: BareGrid, index: number, height: number | null): Promise<void> {
  const { screen } = grid;
  const isSelected = rowsWith(screen, index) === currentRange(screen.selection);
  const label = rowLabel(screen, index);
  await grid.run('grid_set_layout', { height, ...(!isSelected && { range: `${label}:${label}` }) });
}

/** The selected rows, if the row is among them. */
function rowsWith({ selection }: Screen, index: number): Pick<ScreenRange, 'top' | 'bottom'> {
  const range = currentRange(selection);
  const isAmong =
    selection.ranges.length === 1 && range.right === Infinity && index >= range.top && index < range.bottom;
  return isAmong ? range : { top: index, bottom: index + 1 };
}

export function resizingRow(grid: BareGrid, surface: Surface, index: number, start: Point): Gesture {
  const startHeight = surface.geometry.shape.rows.heightOf(index);
  const scale = surface.sizing.looks?.scale.y ?? 1;
  let height = startHeight;
  return {
    move(_, { y }) {
      height = clamp(Math.round(startHeight + y - start.y), 2 * scale, MAX_ROW_HEIGHT * scale);
      surface.mark({ resizingRow: { row: index, height } });
    },
    finish: (hasMoved) => void (hasMoved && setRowHeights(grid, index, Math.round(height / scale))),
    cleanUp: () => surface.mark({ resizingRow: undefined }),
  };
}

/** The gap before or after a row or column, whichever is closer. */
function gapNear(bands: readonly Band[], index: number, at: number): number {
  const span = spanOf(bands, index);
  return span && at > span.start + span.size / 2 ? index + 1 : index;
}

/** Moves a column in its table itself while the screen shows the stored order, and else only in the view. */
function moveColumn(grid: BareGrid, { table, column }: TableColumn, gap: number): Promise<unknown> | undefined {
  const { screen } = grid;
  const { spec } = screen.viewOf(table);
  const columns = shownColumns(table, spec).filter((own) => screenIndexOf(screen, own) >= 0);
  const from = columns.indexOf(column);
  const before = columns.filter((own) => screenIndexOf(screen, own) < gap).length;
  const to = before > from ? before - 1 : before;
  const { start, end } = spec.pinnedColumns;
  if (to === from) return undefined;
  if (
    !screen.isReadOnly &&
    screen.has('columns') &&
    !hasDraft(screen) &&
    spec.order.length + start.length + end.length === 0
  ) {
    return grid.run('grid_move_column', {
      table: table.id,
      columnId: column.id,
      toIndex: table.columns.indexOf(columns[to]),
    });
  }
  const order = columns
    .toSpliced(from, 1)
    .toSpliced(to, 0, column)
    .map(({ id }) => id);
  // The moved column is pinned like the column whose place it takes.
  const pinned = (ids: readonly string[]): string[] => [
    ...order.filter((id) => ids.includes(id === column.id ? columns[to].id : id)),
    ...ids.filter((id) => !order.includes(id)),
  ];
  return grid.run('grid_set_view', {
    table: table.id,
    order,
    pinnedColumns: { start: pinned(start), end: pinned(end) },
  });
}

/** A click on a column's name sorts by it, and a drag moves it. */
export function pressingColumnName(grid: BareGrid, surface: Surface, index: number, isAdding: boolean): Gesture {
  const { columns } = grid.screen;
  let before = index;
  return {
    scrolls: 'x',
    move({ column }, { x }) {
      before = Math.min(columns.length, gapNear(surface.layout?.columns ?? [], column, x));
      surface.mark({ drop: { axis: 'column', before } });
    },
    finish(hasMoved) {
      const headed = headerAt(grid.screen, { row: HEADER, column: index });
      if (headed?.column.key !== columns[index].key) return;
      if (hasMoved) void moveColumn(grid, headed, before);
      else if (grid.screen.has('sort')) void cycleSort(grid, headed, isAdding);
    },
    cleanUp: () => surface.mark({ drop: undefined }),
  };
}

async function moveRows(grid: BareGrid, { top, bottom }: ScreenRange, before: number): Promise<void> {
  const { screen, strings } = grid;
  const { rows } = screen;
  if (before >= top && before <= bottom) return;
  if (
    screen.views.some(({ spec }) => spec.sort.length + spec.groupBy.length + spec.pinnedRows.length > 0) ||
    hasDraft(screen)
  ) {
    return grid.notify(strings.moveRowsInPlainView);
  }
  const isUp = before < top;
  const slots = rows.slotsBetween(top, Math.min(bottom, rows.count));
  const neighbour = isUp ? rows.slotsBetween(before, before + 1) : rows.slotsBetween(before - 1, before);
  const table = tableOfRows(screen, joinSlots(slots, neighbour));
  if (!table) return grid.notify(strings.moveRowsInTable);
  const rowIds = Array.from(slots, (slot) => table.rowIds.idOf(slot));
  const toIndex = table.order.rowOf(neighbour[0]) - (isUp ? 0 : rowIds.length - 1);
  await grid.run('grid_move_rows', { table: table.id, rowIds, toIndex });
}

/** Dragging rows that are selected already moves them. A click selects the one row. */
export function movingRows(grid: BareGrid, surface: Surface, clicked: Selection): Gesture {
  const range = currentRange(grid.screen.selection);
  let before = range.top;
  return {
    scrolls: 'y',
    move({ row }, { y }) {
      before = Math.min(grid.screen.rows.count, gapNear(surface.layout?.rows ?? [], row, y));
      surface.mark({ drop: { axis: 'row', before } });
    },
    finish: (hasMoved) =>
      hasMoved ? void moveRows(grid, currentRange(grid.screen.selection), before) : grid.screen.select(clicked),
    cleanUp: () => surface.mark({ drop: undefined }),
  };
}

interface Fill {
  readonly direction: 'down' | 'up' | 'right' | 'left';
  /** The source and the cells to fill, together. */
  readonly range: ScreenRange;
}

/** The fill from a source towards a cell, along whichever axis the cell is further out on. */
function fillTowards(source: ScreenRange, { row, column }: ScreenCell): Fill | undefined {
  const fills: [distance: number, Fill][] = [
    [row + 1 - source.bottom, { direction: 'down', range: { ...source, bottom: row + 1 } }],
    [source.top - row, { direction: 'up', range: { ...source, top: row } }],
    [column + 1 - source.right, { direction: 'right', range: { ...source, right: column + 1 } }],
    [source.left - column, { direction: 'left', range: { ...source, left: column } }],
  ];
  const [distance, fill] = fills.sort((a, b) => b[0] - a[0])[0];
  return distance > 0 ? fill : undefined;
}

/** Continues the selected cells as far as a cell. */
export async function fillTo(grid: BareGrid, cell: ScreenCell, series = true): Promise<void> {
  const { screen, strings } = grid;
  const { selection, rows } = screen;
  const source = bounded(screen, currentRange(selection));
  const fill = fillTowards(source, cell);
  if (!fill) return;
  const { top, bottom, left, right } = source;
  const height =
    rows.slotsBetween(Math.min(top, rows.count), Math.min(bottom, rows.count)).length +
    Math.max(0, bottom - Math.max(top, rows.count));
  const sourceCount = fill.direction === 'down' || fill.direction === 'up' ? height : right - left;
  if (sourceCount === 0) return;
  screen.select(withCurrentRange(selection, fill.range));
  const input = { direction: fill.direction, sourceCount, series };
  if (!(await runAndSay(grid, 'grid_fill_range', input, strings.filled))) screen.select(selection);
}

export function filling(grid: BareGrid, surface: Surface, series: boolean): Gesture {
  const source = bounded(grid.screen, currentRange(grid.screen.selection));
  let target: ScreenCell | undefined;
  return {
    scrolls: 'both',
    move: (cell) => surface.mark({ fillTarget: fillTowards(source, (target = cell))?.range }),
    finish: () => void (target && fillTo(grid, target, series)),
    cleanUp: () => surface.mark({ fillTarget: undefined }),
  };
}
