import { isError } from '../../../src/values/scalar.js';
import { CELL_PADDING, type Hit } from '../canvas/frame.js';
import type { Surface } from '../canvas/surface.js';
import type { BareGrid } from '../grid.js';
import { dataCellAt, isSameCell, slotAt } from '../ranges.js';
import { headerAt } from '../table-columns.js';

const CURSORS: Record<Hit['target'], string> = {
  cell: 'cell',
  control: 'pointer',
  group: 'pointer',
  fillHandle: 'crosshair',
  corner: 'default',
  columnLetters: 'default',
  columnName: 'pointer',
  columnMenu: 'pointer',
  columnEdge: 'col-resize',
  rowHeader: 'default',
  rowEdge: 'row-resize',
  outline: 'pointer',
  accept: 'pointer',
  reject: 'pointer',
};

const LONGEST_TOOLTIP = 1000;

/** What the canvas has no room to say: a cut text, an error's cause, the value before the draft. */
function tooltipOf({ screen, strings }: BareGrid, surface: Surface, hit: Hit): string {
  const { target, row } = hit;
  if (target === 'accept' || target === 'reject') return strings[`${target}Row`];
  const named = target === 'columnName' ? headerAt(screen, hit)?.column : undefined;
  if (named) return [named.header, named.description, named.formula].filter(Boolean).join('\n');
  const [slot, column] = [slotAt(screen, row), dataCellAt(screen, hit)?.column];
  if (slot === undefined) return '';
  if (!column) return screen.flaggedRows?.has(slot) ? strings.flaggedRow : '';
  const { value, text, style, before, saved, isRestyled } = screen.cell(slot, column);
  if (before !== undefined) return `${text}\n${strings.proposedChange(before)}`;
  if (isRestyled) return `${text}\n${strings.proposedFormat}`.trim();
  if (saved) return `${text}\n${strings[`${saved}Value`]}`;
  if (isError(value)) return value.reason ?? '';
  const { looks } = surface.sizing;
  const room = (surface.rectOf(hit)?.width ?? 0) - 2 * (looks?.padding ?? CELL_PADDING);
  return surface.theme.measurer(looks?.faceOf(style) ?? 'regular').fit(text, room) === text ? '' : text;
}

/** Shows what lies under the mouse, by the cursor, a tooltip and a highlight. */
export function watchHover(grid: BareGrid, surface: Surface): void {
  const { canvas } = surface;
  let last: Hit | undefined;
  const show = (hit: Hit | undefined): void => {
    if (hit?.target === last?.target && (!hit || !last || isSameCell(hit, last))) return;
    last = hit;
    const cursors = grid.features.all.map((feature) => feature.hover?.(hit?.target === 'cell' ? hit : undefined));
    canvas.style.cursor = hit ? (cursors.find(Boolean) ?? CURSORS[hit.target]) : '';
    canvas.title = hit ? tooltipOf(grid, surface, hit).slice(0, LONGEST_TOOLTIP) : '';
    const hover = hit && (hit.row < 0 || hit.column < 0 || headerAt(grid.screen, hit)) ? hit : undefined;
    if (hover !== surface.marks.hover) surface.mark({ hover });
  };
  canvas.addEventListener('pointermove', (event) => event.buttons === 0 && show(surface.hitAt(event)), {
    passive: true,
  });
  canvas.addEventListener('pointerleave', () => show(undefined));
}
