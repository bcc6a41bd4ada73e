import type { GroupEntry } from '../../../src/query/view/view-types.js';
import type { Slots } from '../../../src/store/rows/slots.js';
import { columnAt } from '../ranges.js';
import { aggregateOf, groupTitle } from './cell-text.js';
import { fitValue } from './fit-value.js';
import { CELL_PADDING, type Frame } from './frame.js';
import { endOf, rectOf, spansOf, type Rect, type Span } from './layout.js';
import { inset, twoLines } from './paint-cell.js';
import { ICON_SIZE, type Pen } from './pen.js';

const LEVEL_INDENT = 18;
/** A group's title has this much room, even if that hides an aggregate. */
const TITLE_ROOM = 110;

/** A value with its label before it or, where that doesn't fit, above it. */
function paintLabelled(pen: Pen, box: Rect, label: string, text: string): void {
  const { theme } = pen;
  const taken = theme.ruler('header').width(text) + 6;
  const beside = theme.isRtl ? inset(box, taken, 0) : inset(box, 0, taken);
  const fitsBeside = theme.ruler('small').width(label) <= beside.width;
  const [labelBox, valueBox] = fitsBeside ? [beside, box] : (twoLines(pen, box) ?? [undefined, box]);
  pen.text(text, valueBox, { face: 'header', color: theme.colors.text, align: 'right' });
  if (labelBox) pen.text(label, labelBox, { face: 'small', color: theme.colors.muted, align: 'right' });
}

function paintAggregates(frame: Frame, row: Pick<Span, 'start' | 'size'>, slots: Slots, from: number): void {
  const { pen, layout, screen, strings } = frame;
  const ruler = pen.theme.ruler('header');
  for (const band of layout.columns) {
    pen.clip({ x: band.from, y: row.start, width: band.to - band.from, height: row.size }, () => {
      for (const span of band.spans) {
        const column = columnAt(screen, span.index);
        const aggregate = column && span.start >= from && aggregateOf(screen, strings, column, slots);
        if (!aggregate) continue;
        const box = inset(rectOf(row, span), CELL_PADDING);
        const text = fitValue(ruler, aggregate, box.width);
        paintLabelled(pen, box, aggregate.label, text);
      }
    });
  }
}

/** A group's row runs across all columns, and its title stays in sight as they scroll. */
export function paintGroupRow(frame: Frame, row: Span, group: GroupEntry): void {
  const { pen, layout, screen, strings } = frame;
  const { colors, isRtl } = pen.theme;
  const whole = rectOf(row, { start: 0, size: layout.width });
  const x = CELL_PADDING + group.level * LEVEL_INDENT;
  const firstAggregate = spansOf(layout.columns).find(
    ({ index, start }) =>
      start >= x + TITLE_ROOM && Object.hasOwn(screen.spec.aggregations, columnAt(screen, index)?.id ?? ''),
  );
  pen.fill(colors.surface, whole);
  pen.rule(colors.border, endOf(row), 0, layout.width);
  pen.icon(group.isCollapsed ? (isRtl ? 'left' : 'right') : 'down', colors.muted, { ...whole, x, width: ICON_SIZE });

  const box = inset(whole, x + ICON_SIZE + 6, layout.width - (firstAggregate?.start ?? layout.width));
  const count = (group.size ?? group.slots.length).toLocaleString(screen.locale);
  const ruler = pen.theme.ruler('header');
  const title = ruler.fit(groupTitle(screen, strings, group), box.width - ruler.width(count) - CELL_PADDING);
  pen.text(title, box, { face: 'header', color: colors.text, align: pen.startSide });
  const rest = inset(box, ruler.width(title) + CELL_PADDING, 0);
  pen.text(count, rest, { face: 'small', color: colors.muted, align: pen.startSide });
  if (firstAggregate) paintAggregates(frame, row, group.slots, firstAggregate.start);
}

export function paintTotals(frame: Frame): void {
  const { pen, layout, screen } = frame;
  const { colors } = pen.theme;
  if (!screen.spec.totals) return;
  const row = { start: layout.height - layout.totalsHeight, size: layout.totalsHeight };
  pen.fill(colors.surface, rectOf(row, { start: 0, size: layout.width }));
  pen.rule(colors.border, row.start + pen.hairline, 0, layout.width);
  pen.text('Σ', rectOf(row, { start: 0, size: layout.gutter }), {
    face: 'header',
    color: colors.muted,
    align: 'center',
  });
  paintAggregates(frame, row, screen.rows.slots, -Infinity);
}
