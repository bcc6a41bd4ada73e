// The brackets and buttons of grouped rows and columns, and the marks of hidden ones.

import { movesRows } from '../../../../src/controller/view/arrange-rows.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import { indexByKey } from '../../../../src/controller/view/shown-areas.js';
import type { ScreenCell } from '../../../../src/operations/view/selection.js';
import { groupSummedBy, levelAt, type SheetLines } from '../../../../src/store/looks/lines.js';
import { MAX_OUTLINE_LEVEL } from '../../../../src/store/looks/settings.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import { hasDraft, sheetRowAt } from '../../ranges.js';
import type { DrawingContext } from '../drawing-context.js';
import { REVIEW_WIDTH, type PaintFrame, type SheetLooks } from '../frame.js';
import { HEADER, type Band, type Rect } from '../layout.js';
import { shownLines, toggleGroup } from './screen-layout.js';

/** The room for each level of an outline. */
const LEVEL_SIZE = 14;
const BUTTON_SIZE = 11;

/** A sheet's rows, or its columns. */
interface OutlinedAxis {
  readonly lines: SheetLines;
  readonly depth: number;
  /** The stored position of what is shown at a place, if it is a row or column. */
  storedAt(place: number): number | undefined;
}

const depths = new WeakMap<Sheet['rowFormats'], number>();

function rowDepthOf({ rowFormats }: Sheet): number {
  let depth = depths.get(rowFormats) ?? 0;
  if (!depths.has(rowFormats)) rowFormats.forEach(({ outlineLevel = 0 }) => (depth = Math.max(depth, outlineLevel)));
  depths.set(rowFormats, depth);
  return depth;
}

const roomFor = (depth: number): number => (depth === 0 ? 0 : Math.min(depth, MAX_OUTLINE_LEVEL) * LEVEL_SIZE + 4);

export class Outline {
  readonly room: SheetLooks['outline'];
  readonly #rows: OutlinedAxis;
  readonly #columns: OutlinedAxis;

  constructor(private readonly screen: Screen) {
    const { sheet, columns } = screen;
    this.#rows = {
      lines: shownLines(screen, 'rows'),
      // Sorted rows are no longer in their groups.
      depth: screen.views.some(({ spec }) => movesRows(spec)) ? 0 : rowDepthOf(sheet),
      storedAt: (row) => sheetRowAt(screen, row),
    };
    this.#columns = {
      lines: shownLines(screen, 'columns'),
      depth: sheet.columns.reduce((depth, { outlineLevel = 0 }) => Math.max(depth, outlineLevel), 0),
      storedAt: (index) =>
        index < columns.length ? indexByKey(sheet, columns[index].key) : sheet.columns.length + index - columns.length,
    };
    this.room = { width: roomFor(this.#rows.depth), height: roomFor(this.#columns.depth) };
  }

  toggleAt({ row, column }: ScreenCell): ReturnType<SheetLooks['toggleAt']> {
    const { lines, storedAt, depth } = row === HEADER ? this.#columns : this.#rows;
    const stored = depth > 0 ? storedAt(row === HEADER ? column : row) : undefined;
    const group = stored === undefined ? undefined : groupSummedBy(lines, stored);
    return group && ((grid) => toggleGroup(grid, row === HEADER ? 'columns' : 'rows', group));
  }

  paint(frame: PaintFrame): void {
    const { draw, layout } = frame;
    const start = hasDraft(this.screen) ? REVIEW_WIDTH : 0;
    const flipped = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });
    for (const band of layout.rows)
      this.#paintBand(draw, this.#rows, band, [start, start + this.room.width, layout.gutter], (rect) => rect);
    for (const band of layout.columns)
      this.#paintBand(draw, this.#columns, band, [0, layout.outlineHeight, layout.headerHeight], flipped);
  }

  /** Paints as for rows, and `turn` makes it hold for columns. The outline lies from `start` to `end`, and then the header. */
  #paintBand(
    draw: DrawingContext,
    axis: OutlinedAxis,
    band: Band,
    [start, end, far]: number[],
    turn: (rect: Rect) => Rect,
  ): void {
    const { lines, depth, storedAt } = axis;
    const { hairline, theme } = draw;
    const { muted, background } = theme.colors;
    const bar = (x: number, y: number, width: number, height: number, color = muted): void =>
      draw.fill(color, turn({ x: draw.snap(x), y: draw.snap(y), width, height }));
    const middleOf = (level: number): number => start + 2 + (level - 0.5) * LEVEL_SIZE;
    draw.clip(turn({ x: 0, y: band.from, width: far, height: band.to - band.from }), () => {
      for (const { index, start: top, size } of band.spans) {
        const stored = storedAt(index);
        if (stored === undefined) continue;
        if (lines.at(stored - 1)?.isHidden) bar(end, top + hairline, far - end, hairline);
        if (depth === 0) continue;
        const outerLevel = levelAt(lines, stored + (lines.isSummaryBefore ? 1 : -1));
        for (let level = 1; level <= levelAt(lines, stored); level++) {
          bar(middleOf(level), top, hairline, size);
          if (level > outerLevel)
            bar(middleOf(level), lines.isSummaryBefore ? top + size - hairline : top, 5, hairline);
        }
        const group = groupSummedBy(lines, stored, 1);
        if (!group) continue;
        const [x, y, half] = [middleOf(levelAt(lines, stored) + 1), top + size / 2, (BUTTON_SIZE - 1) / 2];
        const face = turn({ x: draw.snap(x) - half, y: draw.snap(y) - half, width: BUTTON_SIZE, height: BUTTON_SIZE });
        draw.fill(background, face);
        draw.outline(muted, face, { radius: 2 });
        draw.fill(theme.colors.text, { x: face.x + 3, y: face.y + half, width: BUTTON_SIZE - 6, height: 1 });
        if (group.isCollapsed)
          draw.fill(theme.colors.text, { x: face.x + half, y: face.y + 3, width: 1, height: BUTTON_SIZE - 6 });
      }
    });
  }
}
