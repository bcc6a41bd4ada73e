import { leavesOf } from '../../../src/query/filter/where-ids.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import type { Column } from '../../../src/store/workbook.js';
import { columnAt, columnLabel, hasDraft, rowLabel } from '../ranges.js';
import {
  BUTTON_WIDTH,
  CELL_PADDING,
  REVIEW_BUTTONS,
  REVIEW_INSET,
  lettersWidth,
  type PaintFrame,
  type Hit,
  type RowBand,
} from './frame.js';
import { HEADER, endOf, rectOf, type Band, type Rect, type AxisSpan } from './layout.js';
import { inset } from './paint-cell.js';
import { ICON_SIZE, type Icon } from './drawing-context.js';

const lastOf = (box: Rect, width: number): Rect => ({ ...box, x: box.x + box.width - width, width });

function paintButton({ draw }: PaintFrame, icon: Icon, color: string, box: Rect, fill: string | undefined): void {
  const size = Math.min(BUTTON_WIDTH - 2, box.height - 4);
  const face = { x: box.x + (box.width - size) / 2, y: box.y + (box.height - size) / 2, width: size, height: size };
  if (fill) draw.fill(fill, face, 5);
  draw.icon(icon, color, box);
}

/** Paints a header's menu button and its sort and filter marks from the end, and gives the room that is left. */
function paintHeaderIcons(frame: PaintFrame, column: Column, room: Rect, hover: Hit | undefined): Rect {
  const { draw, screen } = frame;
  const { colors } = draw.theme;
  const { sort, filter } = screen.spec;
  let box = room;
  const take = (width: number): Rect => {
    const taken = lastOf(box, width);
    box = inset(box, 0, width);
    return taken;
  };
  const isFiltered =
    filter !== null && leavesOf(filter).some((leaf) => typeof leaf !== 'string' && leaf.column === column.id);
  const rank = sort.findIndex(({ columnId }) => columnId === column.id);
  if ((hover || isFiltered) && box.width >= BUTTON_WIDTH) {
    const fill = hover?.target === 'columnMenu' ? colors.line : isFiltered ? colors['accent-soft'] : undefined;
    const [icon, color] = isFiltered ? (['filter', colors.accent] as const) : (['down', colors.muted] as const);
    paintButton(frame, icon, color, take(BUTTON_WIDTH), fill);
  }
  if (rank < 0 || box.width < ICON_SIZE + 8) return box;
  if (sort.length > 1) draw.text(`${rank + 1}`, take(8), { face: 'small', color: colors.accent, align: 'center' });
  draw.icon(sort[rank].direction === 'asc' ? 'ascending' : 'descending', colors.accent, take(ICON_SIZE));
  return box;
}

function paintColumnHeader(frame: PaintFrame, span: AxisSpan): void {
  const { draw, layout, screen, marks } = frame;
  const { colors } = draw.theme;
  const rect = rectOf({ start: 0, size: layout.headerHeight }, span);
  const column = columnAt(screen, span.index);
  const change = column && screen.columnMark(column);
  const isWhole = change === 'added' || change === 'removed';
  const isSelected = screen.selection.ranges.some(({ left, right }) => span.index >= left && span.index < right);
  const isHovered = marks.hover?.row === HEADER && marks.hover.column === span.index;
  const hover = isHovered && marks.hover?.target !== 'columnEdge' ? marks.hover : undefined;
  const letters = columnLabel(screen, span.index);
  const isNamed = column !== undefined && column.header !== letters;
  const lettersBox = isNamed ? { ...rect, width: Math.min(rect.width, lettersWidth(letters)) } : rect;

  if (change) draw.fill(colors[change === 'removed' ? 'removed-soft' : 'added-soft'], rect);
  else if (isSelected) draw.fill(colors['accent-soft'], rect);
  if (hover) draw.fill(colors.hover, hover.target === 'columnLetters' ? lettersBox : rect);
  draw.upright(colors.border, endOf(span), 0, layout.headerHeight);
  const mark = change === 'removed' ? '−' : '+';
  const color = isWhole ? colors[change] : isSelected ? colors.accent : colors.muted;
  draw.text(isWhole ? mark : letters, lettersBox, { face: 'small', color, align: 'center' });
  if (!column) return;

  const box = paintHeaderIcons(frame, column, inset(rect, isNamed ? lettersBox.width : 0, 4), hover);
  if (!isNamed) return;
  draw.text(draw.theme.measurer('header').fit(column.header, box.width), box, {
    face: 'header',
    color: change === 'removed' ? colors.removed : change ? colors.added : colors.text,
    align: draw.startSide,
    strikethrough: change === 'removed',
  });
}

export function paintColumnHeaders(frame: PaintFrame): void {
  const { draw, layout } = frame;
  const { colors } = draw.theme;
  const { width, headerHeight: height } = layout;
  draw.fill(colors.surface, { x: 0, y: 0, width, height });
  layout.columns.forEach(({ from, to, spans }: Band) => {
    draw.clip({ x: from, y: 0, width: to - from, height }, () =>
      spans.forEach((span) => paintColumnHeader(frame, span)),
    );
  });
  draw.upright(colors.border, layout.gutter, 0, height);
  draw.rule(colors.border, height, 0, width);
}

/** The coloured edge of a row that the draft changes, and its buttons to accept and reject. */
function paintReview(frame: PaintFrame, row: AxisSpan, slot: Slot, rect: Rect): void {
  const { draw, screen, marks } = frame;
  const { colors } = draw.theme;
  const change = screen.rowMark(slot);
  if (!change) return;
  const tone = screen.flaggedRows?.has(slot) ? 'warning' : change === 'removed' ? 'removed' : 'added';
  const hovered = marks.hover?.row === row.index ? marks.hover.target : undefined;
  draw.fill(colors[`${tone}-soft`], rect);
  draw.fill(colors[tone], { ...rect, width: 3 });
  // A sheet that the draft adds is accepted or rejected whole, so its rows get no buttons.
  if (!screen.changes) return;
  const place = (index: number, width = BUTTON_WIDTH): Rect => ({
    ...rect,
    x: REVIEW_INSET + index * BUTTON_WIDTH,
    width,
  });
  REVIEW_BUTTONS.forEach(({ target, icon, token }, index) => {
    const [ink, fill] = hovered === target ? [colors.background, colors[token]] : [colors[token], undefined];
    paintButton(frame, icon, ink, place(index), fill);
  });
  if (tone === 'warning') draw.icon('warning', colors.warning, place(REVIEW_BUTTONS.length, ICON_SIZE));
}

export function paintRowHeaders(frame: PaintFrame, band: RowBand): void {
  const { draw, layout, screen } = frame;
  const { colors } = draw.theme;
  const { gutter } = layout;
  const { ranges } = screen.selection;
  const strip = { x: 0, y: band.from, width: gutter, height: band.to - band.from };
  draw.clip(strip, () => {
    draw.fill(colors.surface, strip);
    for (const row of band.spans) {
      if (row.entry?.kind === 'group') continue;
      const rect = rectOf(row, { start: 0, size: gutter });
      const isSelected = ranges.some(({ top, bottom }) => row.index >= top && row.index < bottom);
      const slot = row.entry?.kind === 'data' ? row.entry.slot : undefined;
      if (slot !== undefined && hasDraft(screen)) paintReview(frame, row, slot, rect);
      if (isSelected) draw.fill(colors['accent-soft'], rect);
      draw.rule(colors.line, endOf(row), 0, gutter);
      const mark = slot !== undefined && screen.rowMark(slot) === 'added' ? '+' : '';
      draw.text(rowLabel(screen, row.index) || mark, inset(rect, CELL_PADDING), {
        face: 'small',
        color: isSelected ? colors.accent : colors.muted,
        align: draw.theme.isRtl ? 'left' : 'right',
      });
    }
    draw.upright(colors.border, gutter, band.from, band.to);
  });
}
