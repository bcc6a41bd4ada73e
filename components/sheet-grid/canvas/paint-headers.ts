import type { Slot } from '../../../src/store/rows/slots.js';
import { hasDraft, rowLabel, shownColumnAt, shownLetters } from '../ranges.js';
import { columnName, columnOfTable, headerAt } from '../table-columns.js';
import { paintGroups } from './column-groups.js';
import { ICON_SIZE } from './drawing-context.js';
import {
  BUTTON_WIDTH,
  CELL_PADDING,
  REVIEW_BUTTONS,
  REVIEW_INSET,
  lettersWidth,
  type PaintFrame,
  type RowBand,
} from './frame.js';
import { headerMarks, paintButton } from './header-marks.js';
import { HEADER, endOf, headerSpan, rectOf, type AxisSpan, type Band, type Rect } from './layout.js';
import { inset } from './paint-cell.js';

function paintColumnHeader(frame: PaintFrame, span: AxisSpan): void {
  const { draw, layout, screen, marks } = frame;
  const { colors } = draw.theme;
  const rect = rectOf(headerSpan(layout), span);
  const column = shownColumnAt(screen, span.index);
  const change = column && screen.columnMark(column);
  const isWhole = change === 'added' || change === 'removed';
  const isSelected = screen.selection.ranges.some(({ left, right }) => span.index >= left && span.index < right);
  const isHovered = marks.hover?.row === HEADER && marks.hover.column === span.index;
  const hover = isHovered && marks.hover?.target !== 'columnEdge' ? marks.hover : undefined;
  const letters = shownLetters(screen, span.index);
  const name = column ? columnName(screen, column) : '';
  const isNamed = name !== '' && name !== letters;
  const lettersBox = isNamed
    ? { ...rect, width: Math.min(rect.width, lettersWidth(isWhole && !screen.isTableMode ? '+' : letters)) }
    : rect;

  if (change) draw.fill(colors[change === 'removed' ? 'removed-soft' : 'added-soft'], rect);
  else if (isSelected) draw.fill(colors['accent-soft'], rect);
  if (hover) draw.fill(colors.hover, hover.target === 'columnLetters' ? lettersBox : rect);
  draw.upright(colors.border, endOf(span), rect.y, layout.headerHeight);
  const mark = change === 'removed' ? '−' : '+';
  const color = isWhole ? colors[change] : isSelected ? colors.accent : colors.muted;
  const hasRoom = draw.theme.measurer('small').width(letters) <= rect.width;
  if (hasRoom && !screen.isTableMode)
    draw.text(isWhole ? mark : letters, lettersBox, { face: 'small', color, align: 'center' });
  if (!column) return;

  const room = inset(rect, isNamed ? lettersBox.width : 0, 4);
  // A sheet's used cells have no header row, so their marks go beside the letters.
  const headed =
    screen.sheet.tables.length === 0 && screen.views.length > 0
      ? columnOfTable(screen.table, column)
      : headerAt(screen, { row: HEADER, column: span.index });
  const nameWidth = isNamed ? draw.theme.measurer('header').width(name) : 0;
  const icons = headerMarks(frame, headed, room, { hover, hasButton: false, nameWidth });
  icons.paint();
  if (!isNamed) return;
  const box = inset(room, 0, icons.width);
  draw.text(draw.theme.measurer('header').fit(name, box.width), box, {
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
    draw.clip({ x: from, y: 0, width: to - from, height }, () => {
      spans.forEach((span) => paintColumnHeader(frame, span));
      paintGroups(frame, { from, to, spans });
    });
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
      if (row.size < draw.theme.fontSize * 0.7) continue;
      const mark = slot !== undefined && screen.rowMark(slot) === 'added' ? '+' : '';
      const label = screen.isTableMode ? (row.entry ? '' : '+') : rowLabel(screen, row.index);
      draw.text(label || mark, inset(rect, CELL_PADDING), {
        face: 'small',
        color: isSelected ? colors.accent : colors.muted,
        align: draw.theme.isRtl ? 'left' : 'right',
      });
    }
    draw.upright(colors.border, gutter, band.from, band.to);
  });
}
