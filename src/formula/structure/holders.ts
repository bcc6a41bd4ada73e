// Each thing that holds references, rewritten for a new layout.

import { LIMITS } from '../../base/limits.js';
import { isSameList } from '../../base/same.js';
import type { SheetLayout } from '../../store/patches/layout.js';
import type { NamedFormula, SheetObject } from '../../store/workbook.js';
import { areaAddress, parseArea, type Area } from '../../values/address.js';
import { FIRST_CELL, areaAt, coordinateOf, type Anchor, type AreaReference } from '../syntax/area-reference.js';
import { withAreasWritten } from '../syntax/template.js';
import { tokenize } from '../syntax/tokenize.js';
import { GONE } from './axis-map.js';
import { STILL } from './cell-move.js';
import { followArea } from './follow-area.js';
import type { Holder, Relayout, SheetChange } from './relayout.js';
import { rewriteText } from './rewriter.js';

/** A cell as the holder of its formula. None if the cell is gone. */
export function cellHolder(relayout: Relayout, change: SheetChange, from: Anchor): Holder | undefined {
  const { rows, columns } = relayout.axesOfCell(change, from);
  const to = { row: rows.position(from.row), column: columns.position(from.column) };
  return to.row === GONE || to.column === GONE ? undefined : { home: change.old, newHome: change.next, from, to };
}

/** A table's column, by its position on the sheet, as the holder of its formula. None if it has left its table. */
export function columnHolder({ old, next }: SheetChange, tableId: string, column: number): Holder | undefined {
  const [table, nextTable] = [old, next].map(({ tables }) => tables.find(({ id }) => id === tableId));
  const id = table?.columns.find(({ index }) => index === column)?.id;
  const moved = nextTable?.columns.find((other) => other.id === id);
  if (!table || !nextTable || !moved) return undefined;
  return {
    home: old,
    newHome: next,
    from: { row: table.top, column },
    to: { row: nextTable.top, column: moved.index },
    height: Math.max(1, Math.min(table.bottom, old.order.count) - table.top),
  };
}

/** A name's formula for a new layout. None if the sheet that it belongs to is gone. */
export function followName(relayout: Relayout, { formula, scope }: NamedFormula): string | undefined {
  const home = relayout.from.find(({ id }) => id === scope) ?? relayout.from.at(0);
  // While a file is being opened, the workbook has no sheet for a moment.
  if (!home) return formula;
  const newHome = home.id === scope ? relayout.changeOf(home)?.next : (relayout.to.at(0) ?? home);
  if (!newHome) return undefined;
  const holder = {
    home,
    newHome,
    from: FIRST_CELL,
    to: FIRST_CELL,
    height: Infinity,
    width: Infinity,
  };
  return rewriteText(relayout, holder, formula);
}

/** These lie over the cells, so pasting there leaves them be, and their formulas are written for no cell. */
const FLOATING_KINDS: ReadonlySet<string> = new Set(['chart', 'drawing']);

/** An anchor before and after. */
interface MovedRange {
  readonly old: Area;
  readonly area: Area;
  readonly text: string;
  readonly sheet: SheetLayout;
}

function referenceTo({ top, left, bottom, right }: Area): AreaReference {
  const [first, last, start, end] = [top, bottom - 1, left, right - 1].map((position) =>
    position === Infinity ? undefined : coordinateOf(position, false, 0),
  );
  const [hasRows, hasColumns] = [last !== undefined || top > 0, end !== undefined];
  return {
    top: hasRows ? first : undefined,
    bottom: last,
    left: hasColumns ? start : undefined,
    right: end,
    isCell: false,
  };
}

function followRange(
  relayout: Relayout,
  { old: home, next, move }: SheetChange,
  text: string,
  floats: boolean,
): MovedRange | undefined {
  const old = parseArea(text);
  if (!old) return undefined;
  const stayed = { old, area: old, text, sheet: next };
  const axes = move.axesFor(old, true);
  if (!axes) return floats ? stayed : undefined;
  if (axes === STILL) return stayed;
  const sheet = relayout.to.find(({ id }) => id === axes.sheetId) ?? next;
  const holder = { home, newHome: sheet, from: FIRST_CELL, to: FIRST_CELL };
  const reference = followArea(relayout, referenceTo(old), holder, holder);
  const area = reference && areaAt(reference, FIRST_CELL);
  return area && { old, area, sheet, text: areaAddress(area) === areaAddress(old) ? text : areaAddress(area) };
}

const cornerOf = ({ top, left }: Area): Anchor => ({ row: top, column: left });

/** An object's formula, which was written for the cell `anchor`, for the first cell of a range that it still has. */
function refilled(
  relayout: Relayout,
  home: SheetLayout,
  formula: string,
  anchor: Anchor,
  { old, area, sheet }: MovedRange,
): string {
  const from = cornerOf(old);
  const isMoved = from.row !== anchor.row || from.column !== anchor.column;
  const countOf = (length: number): number | undefined =>
    length > 1 ? Math.min(length, LIMITS.rowsInSheet) : undefined;
  const [height, width] = [countOf(old.bottom - old.top), countOf(old.right - old.left)];
  const holder = { home, newHome: sheet, from, to: cornerOf(area), height, width };
  return rewriteText(relayout, holder, isMoved ? withAreasWritten(tokenize(formula, anchor), from) : formula);
}

/** An object for a new layout, by the id of each sheet that has some of its ranges now. Only a cut gives several. */
export function followObject(relayout: Relayout, change: SheetChange, object: SheetObject): Map<string, SheetObject> {
  const { old: home, next } = change;
  const { ranges = [], formulas } = object;
  const floats = FLOATING_KINDS.has(object.kind);
  const anchor = ranges.length > 0 ? parseArea(ranges[0]) : undefined;
  const isAnchored = anchor !== undefined && ranges.every((text) => parseArea(text));
  const moved = isAnchored ? ranges.flatMap((text) => followRange(relayout, change, text, floats) ?? []) : [];
  const sheets = new Set(isAnchored ? moved.map(({ sheet }) => sheet) : [next]);
  return new Map(
    Array.from(sheets, (sheet) => {
      const own = moved.filter((range) => range.sheet === sheet);
      const texts = formulas?.map((formula) =>
        isAnchored && !floats
          ? refilled(relayout, home, formula, cornerOf(anchor), own[0])
          : rewriteText(relayout, { home, newHome: sheet, from: FIRST_CELL, to: FIRST_CELL }, formula),
      );
      const followed = {
        ...object,
        ...(isAnchored && { ranges: own.map(({ text }) => text) }),
        ...(texts && { formulas: texts }),
      };
      const isSame = isSameList(followed.ranges ?? [], ranges) && isSameList(texts ?? [], formulas ?? []);
      return [sheet.id, isSame ? object : followed];
    }),
  );
}
