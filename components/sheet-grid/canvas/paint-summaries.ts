import type { GroupEntry } from '../../../src/query/view/view-types.js';
import { shownColumnAt } from '../ranges.js';
import { aggregateOf, groupSummary, groupTitle, totalsSummary, type SummedRows } from './cell-text.js';
import { ICON_SIZE, type DrawingContext } from './drawing-context.js';
import { fitValue } from './fit-value.js';
import { CELL_PADDING, type PaintFrame } from './frame.js';
import { endOf, rectOf, spansOf, type AxisSpan, type Rect } from './layout.js';
import { inset, twoLines } from './paint-cell.js';

const LEVEL_INDENT = 18;
/** A group's title has this much room, even if that hides an aggregate. */
const TITLE_ROOM = 110;

/** A value with its label before it or, where that doesn't fit, above it. */
function paintLabelled(draw: DrawingContext, box: Rect, label: string, text: string): void {
  const { theme } = draw;
  const taken = theme.measurer('header').width(text) + 6;
  const beside = theme.isRtl ? inset(box, taken, 0) : inset(box, 0, taken);
  const fitsBeside = theme.measurer('small').width(label) <= beside.width;
  const [labelBox, valueBox] = fitsBeside ? [beside, box] : (twoLines(draw, box) ?? [undefined, box]);
  draw.text(text, valueBox, { face: 'header', color: theme.colors.text, align: 'right' });
  if (labelBox) draw.text(label, labelBox, { face: 'small', color: theme.colors.muted, align: 'right' });
}

function paintAggregates(
  frame: PaintFrame,
  row: Pick<AxisSpan, 'start' | 'size'>,
  summary: SummedRows,
  from: number,
): void {
  const { draw, layout, screen, strings } = frame;
  const measurer = draw.theme.measurer('header');
  for (const band of layout.columns) {
    draw.clip({ x: band.from, y: row.start, width: band.to - band.from, height: row.size }, () => {
      for (const span of band.spans) {
        const aggregate =
          span.start >= from && aggregateOf(screen, strings, shownColumnAt(screen, span.index), summary);
        if (!aggregate) continue;
        const box = inset(rectOf(row, span), CELL_PADDING);
        const text = fitValue(measurer, aggregate, box.width);
        paintLabelled(draw, box, aggregate.label, text);
      }
    });
  }
}

/** A group's row runs across all columns, and its title stays in sight as they scroll. */
export function paintGroupRow(frame: PaintFrame, row: AxisSpan, group: GroupEntry): void {
  const { draw, layout, screen, strings } = frame;
  const { colors, isRtl } = draw.theme;
  const whole = rectOf(row, { start: 0, size: layout.width });
  const x = CELL_PADDING + group.level * LEVEL_INDENT;
  const summary = groupSummary(screen, row.index, group);
  const firstAggregate = spansOf(layout.columns).find(
    ({ index, start }) =>
      start >= x + TITLE_ROOM && aggregateOf(screen, strings, shownColumnAt(screen, index), summary),
  );
  draw.fill(colors.surface, whole);
  draw.rule(colors.border, endOf(row), 0, layout.width);
  draw.icon(group.isCollapsed ? (isRtl ? 'left' : 'right') : 'down', colors.muted, { ...whole, x, width: ICON_SIZE });

  const box = inset(whole, x + ICON_SIZE + 6, layout.width - (firstAggregate?.start ?? layout.width));
  const count = (group.size ?? group.slots.length).toLocaleString(screen.locale);
  const measurer = draw.theme.measurer('header');
  const title = measurer.fit(
    groupTitle(screen, strings, summary.table, group),
    box.width - measurer.width(count) - CELL_PADDING,
  );
  draw.text(title, box, { face: 'header', color: colors.text, align: draw.startSide });
  const rest = inset(box, measurer.width(title) + CELL_PADDING, 0);
  draw.text(count, rest, { face: 'small', color: colors.muted, align: draw.startSide });
  if (firstAggregate) paintAggregates(frame, row, summary, firstAggregate.start);
}

export function paintTotals(frame: PaintFrame): void {
  const { draw, layout, screen } = frame;
  const { colors } = draw.theme;
  const summary = totalsSummary(screen);
  if (!summary) return;
  const row = { start: layout.height - layout.totalsHeight, size: layout.totalsHeight };
  draw.fill(colors.surface, rectOf(row, { start: 0, size: layout.width }));
  draw.rule(colors.border, row.start + draw.hairline, 0, layout.width);
  draw.text('Σ', rectOf(row, { start: 0, size: layout.gutter }), {
    face: 'header',
    color: colors.muted,
    align: 'center',
  });
  paintAggregates(frame, row, summary, -Infinity);
}
