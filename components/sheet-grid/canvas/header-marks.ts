// A table column's menu button and its sort and filter marks, at the end of its header.

import { leavesOf } from '../../../src/query/filter/where-ids.js';
import type { TableColumn } from '../table-columns.js';
import { ICON_SIZE, type Icon } from './drawing-context.js';
import { BUTTON_WIDTH, type Hit, type PaintFrame } from './frame.js';
import type { Rect } from './layout.js';

const RANK_WIDTH = 8;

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
  paint(): void;
}

/** Lays out the marks from the end of `room`. A filtered column shows its button even without `hasButton`. */
export function headerMarks(
  frame: PaintFrame,
  headed: TableColumn | undefined,
  room: Rect,
  { hover, hasButton }: { readonly hover: Hit | undefined; readonly hasButton: boolean },
): HeaderMarks {
  const { draw, screen } = frame;
  const { colors } = draw.theme;
  const { sort = [], filter = null } = screen.views.find(({ table }) => table === headed?.table)?.spec ?? {};
  const id = headed?.column.id;
  const isFiltered = filter !== null && leavesOf(filter).some((leaf) => typeof leaf !== 'string' && leaf.column === id);
  const rank = sort.findIndex(({ columnId }) => columnId === id);
  let width = 0;
  const take = (taken: number): Rect => ({ ...room, x: room.x + room.width - (width += taken), width: taken });
  const button = (hasButton || isFiltered) && room.width >= BUTTON_WIDTH ? take(BUTTON_WIDTH) : undefined;
  const isSorted = rank >= 0 && room.width - width >= ICON_SIZE + RANK_WIDTH;
  const number = isSorted && sort.length > 1 ? take(RANK_WIDTH) : undefined;
  const arrow = isSorted ? take(ICON_SIZE) : undefined;
  return {
    width,
    paint() {
      const fill = hover?.target === 'columnMenu' ? colors.line : isFiltered ? colors['accent-soft'] : undefined;
      const [icon, color] = isFiltered ? (['filter', colors.accent] as const) : (['down', colors.muted] as const);
      if (button) paintButton(frame, icon, color, button, fill);
      if (number) draw.text(`${rank + 1}`, number, { face: 'small', color: colors.accent, align: 'center' });
      if (arrow) draw.icon(sort[rank].direction === 'asc' ? 'ascending' : 'descending', colors.accent, arrow);
    },
  };
}
