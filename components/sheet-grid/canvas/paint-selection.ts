import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenRange } from '../../../src/operations/view/selection.js';
import { encloses } from '../../../src/values/address.js';
import { currentRange, dataCellAt } from '../ranges.js';
import { BUTTON_WIDTH, type PaintFrame } from './frame.js';
import { cellRect, endOf, rangeRect, spanOf, type Band, type CanvasLayout, type Rect } from './layout.js';

const HANDLE_SIZE = 7;

/** The selection's last corner, if it is in sight. */
export function selectionCorner(layout: CanvasLayout, screen: Screen): { x: number; y: number } | undefined {
  const { bottom, right } = screen.merges.around(currentRange(screen.selection));
  const rect = cellRect(layout, { row: bottom - 1, column: right - 1 });
  return rect && { x: rect.x + rect.width, y: rect.y + rect.height };
}

export function hasFillHandle(screen: Screen): boolean {
  return !screen.isReadOnly && screen.selection.ranges.length === 1;
}

/** Where the table that the person is in lies on screen. A fixed table needs no outline, as its header is in sight. */
function activeTableRange(screen: Screen): ScreenRange | undefined {
  const { activeTable: table } = screen;
  return table && table !== screen.fixedTable ? screen.rangeOf(table) : undefined;
}

/** Paints the selection and the other outlines where two bands cross. */
export function paintOutlines(frame: PaintFrame, rows: Band, columns: Band): void {
  const { draw, screen, marks, layout } = frame;
  const { colors } = draw.theme;
  const { active, ranges } = screen.selection;
  const paint = (range: ScreenRange, paintBox: (rect: Rect) => void): void => {
    const rect = rangeRect(rows, columns, range);
    if (!rect) return;
    // An outline also covers the grid lines that come before the range, unless the band's edge would cut it there.
    const dx = rect.x === columns.from ? 0 : draw.hairline;
    const dy = rect.y === rows.from ? 0 : draw.hairline;
    paintBox({ x: rect.x - dx, y: rect.y - dy, width: rect.width + dx, height: rect.height + dy });
  };

  const activeRange = screen.merges.rangeAt(active);
  const outlined = activeTableRange(screen);
  const faint = `color-mix(in srgb, ${colors.accent} 45%, transparent)`;
  if (outlined) paint(outlined, (rect) => draw.outline(faint, rect));
  for (const range of ranges) {
    if (ranges.length === 1 && encloses(activeRange, range)) break;
    paint(range, (rect) => {
      draw.fill(colors['accent-soft'], rect);
      draw.outline(colors.accent, rect);
    });
  }
  for (const { range, color } of marks.references ?? []) {
    paint(range, (rect) => {
      draw.fill(`color-mix(in srgb, ${colors[color]} 10%, transparent)`, rect);
      draw.outline(colors[color], rect, { weight: 2, radius: 1 });
    });
  }
  paint(activeRange, (rect) => {
    draw.outline(colors.accent, rect, { weight: marks.hasFocus ? 2 : 1, radius: 1 });
    const hasChoices = dataCellAt(screen, active)?.column.type === 'select';
    const arrow = { ...rect, x: rect.x + rect.width - BUTTON_WIDTH, width: BUTTON_WIDTH };
    if (hasChoices && !screen.isReadOnly) draw.icon('down', colors.muted, arrow);
  });
  for (const range of marks.copied ?? []) {
    paint(range, (rect) => {
      draw.outline(colors.background, rect, { weight: 2 });
      draw.outline(colors.accent, rect, { weight: 2, isDashed: true });
    });
  }
  if (marks.fillTarget) paint(marks.fillTarget, (rect) => draw.outline(colors.muted, rect, { isDashed: true }));

  const corner = hasFillHandle(screen) && !marks.isEditing ? selectionCorner(layout, screen) : undefined;
  if (!corner || !spanOf([rows], currentRange(screen.selection).bottom - 1)) return;
  if (!spanOf([columns], currentRange(screen.selection).right - 1)) return;
  const square = (size: number): Rect => ({
    x: corner.x - 1 - size / 2,
    y: corner.y - 1 - size / 2,
    width: size,
    height: size,
  });
  draw.fill(colors.background, square(HANDLE_SIZE + 2), 2);
  draw.fill(colors.accent, square(HANDLE_SIZE), 1.5);
}

/** The line that shows where dragged rows or a dragged column would land. */
export function paintDropLine({ draw, layout, marks: { drop } }: PaintFrame): void {
  if (!drop) return;
  const bands = drop.axis === 'row' ? layout.rows : layout.columns;
  const previous = spanOf(bands, drop.before - 1);
  const at = spanOf(bands, drop.before)?.start ?? (previous && endOf(previous));
  if (at === undefined) return;
  const { width, height } = layout;
  const line = drop.axis === 'row' ? { x: 0, y: at - 2, width, height: 3 } : { x: at - 2, y: 0, width: 3, height };
  draw.fill(draw.theme.colors.accent, line, 1);
}
