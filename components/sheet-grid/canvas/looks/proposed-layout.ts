// The marks of what a draft does to whole rows, columns and tables, where no cell of its own would show it.

import { isSameData } from '../../../../src/base/same.js';
import { restyledTables } from '../../../../src/controller/view/format-changes.js';
import type { ColumnFormat, RowFormat } from '../../../../src/store/looks/settings.js';
import { bounded, shownColumnAt, slotAt } from '../../ranges.js';
import type { DrawingContext } from '../drawing-context.js';
import type { PaintFrame } from '../frame.js';
import { fullRect, headerSpan, rectOf, type Rect } from '../layout.js';
import { paintPattern } from './patterns.js';

type Format = (ColumnFormat & RowFormat) | undefined;

const layoutOf = ({ isHidden = false, outlineLevel, width, height }: Format = {}): unknown[] => [
  isHidden,
  outlineLevel,
  width ?? height,
];

/** A line that will be hidden is faded and hatched. Any change frames its header. */
function paintLine(draw: DrawingContext, [before, after]: readonly Format[], header: Rect, whole: Rect): void {
  if (isSameData(layoutOf(before), layoutOf(after))) return;
  const { added, background, muted } = draw.theme.colors;
  if (after?.isHidden && !before?.isHidden) {
    draw.fill(`color-mix(in srgb, ${background} 45%, transparent)`, whole);
    paintPattern(draw, { pattern: { type: 'lightUp', color: `color-mix(in srgb, ${muted} 45%, transparent)` } }, whole);
  }
  draw.outline(added, header, { isDashed: true });
}

export function paintProposedLayout({ draw, layout, screen }: PaintFrame): void {
  const { changes, sheet } = screen;
  if (!changes) return;
  const { width, gutter } = layout;
  const height = layout.rows[1].to;
  for (const { from, to, spans } of layout.rows) {
    draw.clip({ x: 0, y: from, width, height: to - from }, () => {
      for (const row of spans) {
        const slot = slotAt(screen, row.index);
        if (slot === undefined || changes.addedRows.has(slot)) continue;
        const formats = [changes.baseline, sheet].map(({ rowFormats }) => rowFormats.get(slot));
        paintLine(draw, formats, rectOf(row, { start: 0, size: gutter }), rectOf(row, { start: gutter, size: width }));
      }
    });
  }
  for (const { from, to, spans } of layout.columns) {
    draw.clip({ x: from, y: 0, width: to - from, height }, () => {
      for (const span of spans) {
        const column = shownColumnAt(screen, span.index);
        const before = column && (changes.columnsBefore.get(column.key) ?? sheet.settings.furtherColumns?.format);
        if (!column || changes.addedColumns.has(column.key)) continue;
        const cells = rectOf({ start: layout.headerHeight, size: height }, span);
        paintLine(draw, [before, column], rectOf(headerSpan(layout), span), cells);
      }
    });
  }
  draw.clip({ x: gutter, y: layout.headerHeight, width, height: height - layout.headerHeight }, () => {
    for (const range of restyledTables(changes).flatMap((table) => screen.rangeOf(table) ?? []))
      draw.outline(draw.theme.colors.added, fullRect(layout, bounded(screen, range)), { isDashed: true, weight: 2 });
  });
}
