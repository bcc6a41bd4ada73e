// A table column's menu button and its sort, filter and lock marks, at the end of its header.

import { leavesOf } from '../../../src/query/filter/where-ids.js';
import { lockOf, type TableColumn } from '../table-columns.js';
import { ICON_SIZE, type Icon } from './drawing-context.js';
import { BUTTON_WIDTH, type Hit, type PaintFrame } from './frame.js';
import type { Rect } from './layout.js';

const RANK_WIDTH = 8;
const BADGE_SIZE = 10;

export function paintButton(
  { draw }: PaintFrame,
  icon: Icon,
  color: string,
  box: Rect,
  fill: string | undefined,
): void {
  const size = Math.min(BUTTON_WIDTH - 2, box.height - 4);
  const face = { x: box.x + (box.width - size) / 2, y: box.y + (box.height - size) / 2, width: size, height: size };
  if (fill) draw.fill(fill, face, 5);
  draw.icon(icon, color, box);
}

/** How much of a header's end its marks take, and the function that paints them once the header has its fill. */
export interface HeaderMarks {
  readonly width: number;
  /** `ink` is for a header with a fill of its own. */
  paint(ink?: string): void;
}

interface HeaderState {
  readonly hover: Hit | undefined;
  readonly hasButton: boolean;
  /** The room that the header's name needs. */
  readonly nameWidth: number;
}

/**
 * Lays out the marks from the end of `room`. A filtered column shows its button even without `hasButton`. Marks that would
 * cut the name short shrink into the corner, unless the pointer is there.
 */
export function headerMarks(
  frame: PaintFrame,
  headed: TableColumn | undefined,
  room: Rect,
  { hover, hasButton, nameWidth }: HeaderState,
): HeaderMarks {
  const { draw, screen } = frame;
  const { colors } = draw.theme;
  const { sort = [], filter = null } = screen.views.find(({ table }) => table === headed?.table)?.spec ?? {};
  const id = headed?.column.id;
  const isFiltered = filter !== null && leavesOf(filter).some((leaf) => typeof leaf !== 'string' && leaf.column === id);
  const rank = sort.findIndex(({ columnId }) => columnId === id);
  const order = rank < 0 ? undefined : sort[rank].direction === 'asc' ? 'ascending' : 'descending';
  let width = 0;
  const take = (taken: number): Rect => ({ ...room, x: room.x + room.width - (width += taken), width: taken });
  const fits = (taken: number): boolean => nameWidth + width + taken <= room.width;
  const isButtonShown = hover ? room.width >= BUTTON_WIDTH : (hasButton || isFiltered) && fits(BUTTON_WIDTH);
  const button = isButtonShown ? take(BUTTON_WIDTH) : undefined;
  const rankWidth = sort.length > 1 ? RANK_WIDTH : 0;
  const isArrowShown = order && fits(ICON_SIZE + rankWidth);
  const number = isArrowShown && rankWidth > 0 ? take(rankWidth) : undefined;
  const arrow = isArrowShown ? take(ICON_SIZE) : undefined;
  const badges = [
    ...(isFiltered && !button ? (['filter'] as const) : []),
    ...(order && !arrow ? ([order] as const) : []),
  ];
  const lock = room.width - width >= ICON_SIZE ? lockOf(headed) : undefined;
  const badge = lock && take(ICON_SIZE);
  return {
    width,
    paint(ink) {
      const accent = ink ?? colors.accent;
      const isPointed = hover?.target === 'columnMenu';
      const fill = isPointed ? colors.line : isFiltered ? colors['accent-soft'] : undefined;
      const color = (isPointed ? undefined : ink) ?? (isFiltered ? colors.accent : colors.muted);
      if (button) paintButton(frame, isFiltered ? 'filter' : 'down', color, button, fill);
      if (lock && badge) draw.icon(lock, colors.muted, badge);
      if (number) draw.text(`${rank + 1}`, number, { face: 'small', color: accent, align: 'center' });
      if (arrow && order) draw.icon(order, accent, arrow);
      badges.forEach((icon, i) => {
        const x = room.x + room.width + 2 - (i + 1) * BADGE_SIZE;
        draw.icon(icon, accent, { x, y: room.y, width: BADGE_SIZE, height: BADGE_SIZE }, BADGE_SIZE);
      });
    },
  };
}
