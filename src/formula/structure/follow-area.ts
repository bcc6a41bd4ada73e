// How one reference by position follows its cells.

import { LIMITS } from '../../base/limits.js';
import type { SheetLayout } from '../../store/patches/layout.js';
import type { Area } from '../../values/address.js';
import {
  EXCEL_ROWS,
  coordinateOf,
  positionOf,
  type Anchor,
  type AreaReference,
  type Coordinate,
} from '../syntax/area-reference.js';
import { AxisMap, type Axis } from './axis-map.js';
import { STILL, rowsToEdge, type Axes } from './cell-move.js';
import type { Holder, Relayout, SheetChange } from './relayout.js';

type Ends = readonly [Coordinate | undefined, Coordinate | undefined];

/** The cells that a formula's relative coordinates count from, before and after. */
export type Origins = Pick<Holder, 'from' | 'to'>;

/** All that bears on a reference's rows, or on its columns. */
interface Dimension {
  readonly ends: Ends;
  readonly axis: Axis;
  readonly origin: number;
  readonly newOrigin: number;
  /** The last position that there is. */
  readonly limit: number;
}

/** The same of a holder that stands for several rows, or columns. */
interface Fill {
  readonly first: number;
  readonly newFirst: number;
  readonly count: number;
  readonly axis: Axis;
  /** Whether the reference is to the holder's own sheet. */
  readonly isHome: boolean;
}

/** The positions, end left out, that some ends take in for all the `count` cells that a formula stands for. */
function swept([first, last]: Ends, origin: number, count = 1): [number, number] {
  if (!first) return [0, Infinity];
  const least = (end: Coordinate): number => (end.isAbsolute || count < Infinity ? positionOf(end, origin) : 0);
  const most = (end: Coordinate): number => positionOf(end, origin) + (end.isAbsolute ? 1 : count);
  const start = Math.min(least(first), last ? least(last) : Infinity);
  return [Math.max(0, start), Math.max(most(first), last ? most(last) : Infinity)];
}

function followEnds({ ends, axis, origin, newOrigin, limit }: Dimension): Ends | undefined {
  const [first, last] = ends;
  if (!first) return ends;
  const [a, b] = [positionOf(first, origin), last ? positionOf(last, origin) : Infinity];
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  // A reference that points off the sheet stays as it is while its formula does: the rows below may share it.
  if (low < 0) return origin === newOrigin ? ends : undefined;
  // A range down to the last row means "all the rest", whatever comes or goes.
  const isOpen = high === limit && low < high;
  const span = axis.span(low, isOpen ? Infinity : high);
  if (!span || (low <= limit && span[0] > limit)) return undefined;
  if (high <= limit) span[1] = Math.min(span[1], limit);
  if (a > b) span.reverse();
  return [
    coordinateOf(span[0], first.isAbsolute, newOrigin),
    last && coordinateOf(span[1], last.isAbsolute, newOrigin),
  ];
}

/** One text can't follow each cell of a fill, so offsets to cells that move along with it stay what they are. */
function followFilledEnds(dimension: Dimension, fill: Fill): Ends | undefined {
  const { ends, axis, origin, newOrigin, limit } = dimension;
  if (ends.every((end) => !end || end.isAbsolute)) return followEnds(dimension);
  const [start, end] = swept(ends, origin, fill.count);
  const isAlongside = fill.isHome && axis === fill.axis && start < fill.first + fill.count && end > fill.first;
  const step = fill.newFirst - fill.first;
  // Where no cell has moved and yet the fill starts elsewhere, each of its cells keeps what it pointed at.
  const drift = fill.axis === AxisMap.STILL ? step : 0;
  const positionAfter = ({ isAbsolute }: Coordinate, old: number, isLast: boolean): number => {
    if (!isAbsolute && fill.count === Infinity) return old;
    if (isAlongside && (!isAbsolute || (old === fill.first && drift === 0))) return old + step;
    if (isAbsolute && isLast) return old === limit ? old : (axis.span(0, old)?.[1] ?? old);
    return (axis.span(old, Infinity)?.[0] ?? old) + (isAbsolute ? 0 : drift);
  };
  const [first, last] = ends.map((end, i) => {
    if (!end) return undefined;
    return coordinateOf(positionAfter(end, positionOf(end, origin), i === 1), end.isAbsolute, newOrigin);
  });
  return [first, last];
}

function sweptArea({ top, bottom, left, right }: AreaReference, origin: Anchor, { height, width }: Holder): Area {
  const [rows, columns] = [swept([top, bottom], origin.row, height), swept([left, right], origin.column, width)];
  return { top: rows[0], bottom: rows[1], left: columns[0], right: columns[1] };
}

/** Excel's last row, unless the sheet is higher than that. */
function lastRowOf({ order }: SheetLayout): number {
  return (order.count < EXCEL_ROWS ? EXCEL_ROWS : LIMITS.rowsInSheet) - 1;
}

function axesOfHolder(relayout: Relayout, { home, from }: Holder): Axes {
  const change = relayout.changeOf(home);
  return change ? relayout.axesOfCell(change, from) : STILL;
}

/** A reference that points at the same cells as it did. None if they are gone. */
export function followArea(
  relayout: Relayout,
  reference: AreaReference,
  holder: Holder,
  { from, to }: Origins,
): AreaReference | undefined {
  const { home, newHome, height, width } = holder;
  const sheets = relayout.sheetsOf(reference.sheet, home);
  const change = sheets.length === 1 ? relayout.changeOf(sheets[0]) : undefined;
  // As in Excel, a change to one sheet doesn't move a reference that spans several.
  let [axes, sheet]: [Axes | undefined, string | undefined] = [STILL, reference.sheet];
  if (change) {
    axes = change.move.axesFor(sweptArea(reference, from, holder), height !== undefined && !isFixed(reference));
    const sheetId = axes?.sheetId;
    const target = sheetId === undefined ? undefined : relayout.to.find(({ id }) => id === sheetId);
    sheet = relayout.prefixFor(target ?? change.next, sheet, newHome);
  } else if (sheets.length > 0) {
    sheet = relayout.prefixOfSeveral(sheets, sheet);
    if (sheet === undefined) return undefined;
  }
  if (!axes) return undefined;
  const hasStayed = holder.from.row === holder.to.row && holder.from.column === holder.to.column;
  if (axes === STILL && hasStayed && sheet === reference.sheet) return reference;

  const follow = (dimension: Dimension, side: keyof Anchor, count: number | undefined): Ends | undefined => {
    if (count === undefined) return followEnds(dimension);
    const axis = axesOfHolder(relayout, holder)[side === 'row' ? 'rows' : 'columns'];
    const isHome = change?.old === home;
    return followFilledEnds(dimension, { first: holder.from[side], newFirst: holder.to[side], count, axis, isHome });
  };
  const { top, bottom, left, right, isCell } = reference;
  const [lastRow, lastColumn] = [lastRowOf(change?.next ?? newHome), LIMITS.columnsInSheet - 1];
  const rows = follow(
    { ends: [top, bottom], axis: axes.rows, origin: from.row, newOrigin: to.row, limit: lastRow },
    'row',
    height,
  );
  const columns = follow(
    { ends: [left, right], axis: axes.columns, origin: from.column, newOrigin: to.column, limit: lastColumn },
    'column',
    width,
  );
  return rows && columns && { sheet, top: rows[0], bottom: rows[1], left: columns[0], right: columns[1], isCell };
}

function isFixed({ top, bottom }: AreaReference): boolean {
  return top?.isAbsolute !== false && bottom?.isAbsolute !== false;
}

const isOwnRow = (end?: Coordinate): boolean => end?.isAbsolute === false && end.index === 0;

function movesWithHolder(
  relayout: Relayout,
  { old, move }: SheetChange,
  reference: AreaReference,
  holder: Holder,
): boolean {
  if (old !== holder.home || !isOwnRow(reference.top) || !isOwnRow(reference.bottom)) return false;
  const axes = move.axesFor(sweptArea(reference, holder.from, holder));
  const own = axesOfHolder(relayout, holder);
  return axes === own && own !== STILL;
}

/** For how many cells from the holder's down a template's reference is rewritten alike. */
export function rowsFollowedAlike(relayout: Relayout, reference: AreaReference, holder: Holder): number {
  if (isFixed(reference)) return Infinity;
  const { home, from } = holder;
  const [own, sheets] = [relayout.changeOf(home), relayout.sheetsOf(reference.sheet, home)];
  const change = sheets.length === 1 ? relayout.changeOf(sheets[0]) : undefined;
  if (change && movesWithHolder(relayout, change, reference, holder)) return rowsToEdge(change.move.edges, from.row);
  let count = own ? own.move.steadyRows(from.row) : 1;
  for (const end of [reference.top, reference.bottom]) {
    if (!end || end.isAbsolute) continue;
    const row = positionOf(end, from.row);
    count = Math.min(count, row < 0 ? -row : Infinity, change ? change.move.steadyRows(row) : Infinity);
    if (!change) continue;
    // What is pushed against the last row stops there.
    const room = lastRowOf(change.next) - row;
    if (room >= 0)
      count = Math.min(count, Math.max(1, room - Math.max(0, change.next.order.count - change.old.order.count)));
  }
  return count;
}
