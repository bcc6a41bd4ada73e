import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import { controlAt } from '../cell-types/hit.js';
import { hasDraft, shownColumnAt, shownLetters, slotAt } from '../ranges.js';
import { headerAt } from '../table-columns.js';
import { BUTTON_WIDTH, REVIEW_BUTTONS, REVIEW_INSET, REVIEW_WIDTH, lettersWidth, type Hit } from './frame.js';
import {
  HEADER,
  clamp,
  endOf,
  headerSpan,
  rectOf,
  spanAt,
  spanNear,
  type AxisSpan,
  type Band,
  type CanvasLayout,
  type Point,
} from './layout.js';
import { hasFillHandle, selectionCorner } from './paint-selection.js';
import type { Sizing } from './sizes.js';

/** How far from a column's edge or the fill handle a press still takes it. */
const GRIP = 5;

const ROW_GRIP = 3;

/** The row or column whose far edge is within reach of a coordinate. */
function edgeNear(bands: readonly Band[], at: number, reach: number): AxisSpan | undefined {
  const span = spanAt(bands, at - reach);
  return span && Math.abs(endOf(span) - at) <= reach ? span : undefined;
}

function hitHeader(layout: CanvasLayout, screen: Screen, { x, y }: Point): Hit | undefined {
  const edge = edgeNear(layout.columns, x, GRIP);
  if (edge && shownColumnAt(screen, edge.index)) {
    return { target: 'columnEdge', row: HEADER, column: edge.index };
  }
  const span = spanAt(layout.columns, x);
  if (!span) return undefined;
  const cell = { row: HEADER, column: span.index };
  const column = shownColumnAt(screen, span.index);
  const letters = shownLetters(screen, span.index);
  if (!column || y < headerSpan(layout).start || x < span.start + lettersWidth(letters))
    return { ...cell, target: 'columnLetters' };
  if (x >= endOf(span) - BUTTON_WIDTH - GRIP) return { ...cell, target: 'columnMenu' };
  const isNamed = (headerAt(screen, cell)?.column.header ?? letters) !== letters;
  return { ...cell, target: isNamed ? 'columnName' : 'columnLetters' };
}

function rowHeaderTarget(screen: Screen, row: AxisSpan, x: number): Hit['target'] {
  const slot = slotAt(screen, row.index);
  const button = REVIEW_BUTTONS.at(Math.floor(Math.max(0, x - REVIEW_INSET) / BUTTON_WIDTH));
  return button && slot !== undefined && screen.changes && screen.rowMark(slot) ? button.target : 'rowHeader';
}

function hitCell(sizing: Sizing, row: AxisSpan, span: AxisSpan, at: Point): Hit {
  const place = { row: row.index, column: span.index };
  if (at.x >= endOf(span) - BUTTON_WIDTH && headerAt(sizing.screen, place)) return { ...place, target: 'columnMenu' };
  const point = controlAt(sizing, place, rectOf(row, span), at);
  return { ...place, target: point ? 'control' : 'cell', point };
}

/** The header whose outline is under a point. */
function outlineAt(layout: CanvasLayout, { screen, looks }: Sizing, { x, y }: Point): ScreenCell | undefined {
  const start = hasDraft(screen) ? REVIEW_WIDTH : 0;
  const column = y < layout.outlineHeight ? spanAt(layout.columns, x) : undefined;
  const row = looks && x >= start && x < start + looks.outline.width ? spanAt(layout.rows, y) : undefined;
  return (column ?? row) && { row: row?.index ?? HEADER, column: column?.index ?? HEADER };
}

export function hitTest(layout: CanvasLayout, sizing: Sizing, point: Point): Hit | undefined {
  const { screen, looks } = sizing;
  const { x, y } = point;
  const outlined = outlineAt(layout, sizing, point);
  if (outlined && looks?.toggleAt(outlined)) return { ...outlined, target: 'outline' };
  if (y < layout.headerHeight) {
    return x < layout.gutter ? { target: 'corner', row: HEADER, column: HEADER } : hitHeader(layout, screen, point);
  }
  const [row, column] = [spanAt(layout.rows, y), spanAt(layout.columns, x)];
  const corner = hasFillHandle(screen) ? selectionCorner(layout, screen) : undefined;
  if (corner && Math.max(Math.abs(corner.x - 1 - x), Math.abs(corner.y - 1 - y)) <= GRIP) {
    return { target: 'fillHandle', ...screen.selection.active };
  }
  if (!row) return undefined;
  if (row.index < screen.rows.count && screen.rows.entryAt(row.index).kind === 'group') {
    return { target: 'group', row: row.index, column: column?.index ?? 0 };
  }
  const edge = x < layout.gutter && !screen.isReadOnly && !hasDraft(screen) && edgeNear(layout.rows, y, ROW_GRIP);
  if (edge && !screen.sheet.remote) return { target: 'rowEdge', row: edge.index, column: HEADER };
  if (x < layout.gutter) return { target: rowHeaderTarget(screen, row, x), row: row.index, column: HEADER };
  return column && hitCell(sizing, row, column, point);
}

/** The cell in sight that is closest to a point, for a drag that has left the cells. */
export function cellNear({ rows, columns, gutter, headerHeight, width }: CanvasLayout, { x, y }: Point): ScreenCell {
  return {
    row: spanNear(rows, clamp(y, headerHeight, rows[1].to - 1))?.index ?? 0,
    column: spanNear(columns, clamp(x, gutter, width - 1))?.index ?? 0,
  };
}
