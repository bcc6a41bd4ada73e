// The headers over neighbouring columns of the table whose header stays at the top.

import type { Screen } from '../../../src/controller/view/screen.js';
import { shownColumnAt } from '../ranges.js';
import { CELL_PADDING, type PaintFrame } from './frame.js';
import { endOf, type Band } from './layout.js';

const GROUP_HEIGHT = 26;

export function groupAt(screen: Screen, index: number): string | undefined {
  return shownColumnAt(screen, index)?.fields[screen.fixedTable?.id ?? '']?.group;
}

export function groupHeightOf(screen: Screen): number {
  return screen.fixedTable?.columns.some(({ group }) => group) ? GROUP_HEIGHT : 0;
}

/** A group's name stays in the middle of what is in sight of it. */
export function paintGroups({ draw, screen, layout }: PaintFrame, { from, to, spans }: Band): void {
  const { outlineHeight: y, groupHeight: height } = layout;
  const { colors } = draw.theme;
  let start = from;
  for (const span of height ? spans : []) {
    const group = groupAt(screen, span.index);
    if (group && span !== spans.at(-1) && group === groupAt(screen, span.index + 1)) continue;
    const end = Math.min(endOf(span), to);
    if (group !== groupAt(screen, span.index + 1) || !group) draw.upright(colors.border, endOf(span), y, y + height);
    if (group) {
      const name = draw.theme.measurer('header').fit(group, end - start - 2 * CELL_PADDING);
      draw.text(
        name,
        { x: start, y, width: end - start, height },
        { face: 'header', color: colors.muted, align: 'center' },
      );
      draw.rule(colors.border, y + height, start, end);
    }
    start = end;
  }
}
