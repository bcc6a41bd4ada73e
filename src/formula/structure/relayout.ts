import type { Layout, SheetLayout } from '../../store/patches/layout.js';
import { columnPositions, findColumn, findSheet } from '../../store/lookup.js';
import { sheetsNamed } from '../evaluate/schema.js';
import {
  coordinateOf,
  positionOf,
  type Anchor,
  type AreaReference,
  type Coordinate,
} from '../syntax/area-reference.js';
import type { ColumnReference } from '../syntax/column-reference.js';
import { AxisMap } from './axis-map.js';

/** What has become of a sheet. */
export interface LayoutChange {
  readonly old: SheetLayout;
  readonly next: SheetLayout;
  readonly rows: AxisMap;
  readonly columns: AxisMap;
}

/** Where a formula stood and where it stands. */
export interface Move {
  readonly from: Anchor;
  readonly to: Anchor;
  /** The formula stands for every row, so its relative rows are offsets that no insertion can change. */
  readonly keepsRowOffsets?: boolean;
}

type Ends = [Coordinate | undefined, Coordinate | undefined];

function followEnds([first, last]: Ends, map: AxisMap, from: number, to: number): Ends | undefined {
  if (!first) return [first, last];
  const [a, b] = [positionOf(first, from), last ? positionOf(last, from) : Infinity];
  // A reference that points off the sheet stays as it is while its formula does: the rows below may share it.
  if (Math.min(a, b) < 0) return from === to ? [first, last] : undefined;
  const span = map.span(Math.min(a, b), Math.max(a, b));
  if (!span) return undefined;
  if (a > b) span.reverse();
  return [coordinateOf(span[0], first.isAbsolute, to), last && coordinateOf(span[1], last.isAbsolute, to)];
}

function followAbsoluteEnds(ends: Ends, map: AxisMap): Ends | undefined {
  if (ends.every((end) => !end || end.isAbsolute)) return followEnds(ends, map, 0, 0);
  const follow = (end?: Coordinate): Coordinate | undefined =>
    end?.isAbsolute ? { ...end, index: map.span(end.index, Infinity)?.[0] ?? end.index } : end;
  return [follow(ends[0]), follow(ends[1])];
}

/** Tells where references point in one layout, given where they pointed in another. `undefined` means at nothing. */
export class Relayout {
  readonly #changes = new Map<SheetLayout, LayoutChange | undefined>();
  readonly #prefixes = new Map<string, SheetLayout[]>();

  constructor(
    readonly from: Layout,
    readonly to: Layout,
  ) {}

  changeOf(old: SheetLayout): LayoutChange | undefined {
    if (!this.#changes.has(old)) {
      const next = this.to.find(({ id }) => id === old.id);
      const ids = ({ columns }: SheetLayout): string[] => columns.map(({ id }) => id);
      this.#changes.set(
        old,
        next && { old, next, rows: AxisMap.ofRows(old.order, next.order), columns: AxisMap.ofIds(ids(old), ids(next)) },
      );
    }
    return this.#changes.get(old);
  }

  /** The sheets that a reference in a formula on `home` meant. */
  sheetsOf(prefix: string | undefined, home: SheetLayout): SheetLayout[] {
    if (prefix === undefined) return [home];
    let sheets = this.#prefixes.get(prefix);
    if (!sheets) this.#prefixes.set(prefix, (sheets = sheetsNamed(this.from, prefix)));
    return sheets;
  }

  area(reference: AreaReference, home: SheetLayout, { from, to, keepsRowOffsets }: Move): AreaReference | undefined {
    const sheets = this.sheetsOf(reference.sheet, home);
    const changes = sheets.flatMap((sheet) => this.changeOf(sheet) ?? []);
    if (changes.length === 0) return sheets.length === 0 ? reference : undefined;
    // As in Excel, a change to one sheet doesn't move a reference that spans several.
    const { rows, columns } = sheets.length === 1 ? changes[0] : STILL;
    const rowEnds: Ends = [reference.top, reference.bottom];
    const newRows = keepsRowOffsets ? followAbsoluteEnds(rowEnds, rows) : followEnds(rowEnds, rows, from.row, to.row);
    const newColumns = followEnds([reference.left, reference.right], columns, from.column, to.column);
    if (!newRows || !newColumns) return undefined;
    const sheet = this.#prefix(reference.sheet, changes);
    return {
      sheet,
      top: newRows[0],
      bottom: newRows[1],
      left: newColumns[0],
      right: newColumns[1],
      isCell: reference.isCell,
    };
  }

  columns(reference: ColumnReference, home: SheetLayout): ColumnReference | undefined {
    const old = this.sheetsOf(reference.sheet, home).at(0);
    if (!old) return reference;
    const change = this.changeOf(old);
    if (!change) return undefined;
    const sheet = this.#prefix(reference.sheet, [change]);
    const named = columnPositions(old.columns, reference.columns);
    if (named.length === 0 || named.includes(-1)) return { ...reference, sheet };
    const span = change.columns.span(Math.min(...named), Math.max(...named));
    if (named[0] > named[1]) span?.reverse();
    const { columns } = change.next;
    const spelled = (written: string, i: number): string => {
      const column = columns[span?.[i] ?? 0];
      return [written, column.header].find((name) => name.trim() && findColumn(columns, name) === column) ?? column.id;
    };
    return span && { ...reference, sheet, columns: reference.columns.map(spelled) };
  }

  #prefix(written: string | undefined, changes: readonly LayoutChange[]): string | undefined {
    if (written === undefined) return undefined;
    const [first, last] = [changes[0].next, changes[changes.length - 1].next];
    if (first !== last) return `${first.name}:${last.name}`;
    return findSheet(this.to, written) === first ? written : first.name;
  }
}

const STILL = { rows: AxisMap.ofIds([], []), columns: AxisMap.ofIds([], []) };
