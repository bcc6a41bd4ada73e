// Which cells a call to insert or delete means, and whether they can shift.

import { fail } from '../../base/failure.js';
import { mergedAreas } from '../../store/looks/merges.js';
import type { ShiftBand } from '../../store/patches/patch.js';
import { checkSplitsNoTable } from '../../store/tables/records.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress, encloses, overlaps, type Area } from '../../values/address.js';
import {
  areaOfBlock,
  listedRanges,
  locateRange,
  targetBlocks,
  type SheetBlock,
  type SheetRange,
} from '../cells/blocks.js';
import type { Context } from '../define.js';

/** Cells as a caller sees them side by side. In a sorted or filtered view they lie apart on the sheet. */
export interface ShiftedCells {
  readonly sheet: Sheet;
  /** The smallest area that holds them. Whole rows and columns end at `Infinity`. */
  readonly area: Area;
  /** Their positions on the sheet, as they are shown. Whole columns list no rows, and whole rows no columns. */
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

export type Direction = 'vertical' | 'sideways';

const between = (start: number, end: number): number[] =>
  end === Infinity ? [] : Array.from({ length: end - start }, (_, i) => start + i);

function cellsOfSelection(block: SheetBlock): ShiftedCells {
  const { sheet, slots, beyond, isFullHeight, isWholeRows } = block;
  const [rowCount, columnCount] = [sheet.order.count, sheet.columns.length];
  const indexes = new Map(sheet.columns.map(({ key }, index) => [key, index]));
  const rows = Array.from(slots, (slot): number => sheet.order.rowOf(slot));
  const columns = block.columns.flatMap(({ key }) => indexes.get(key) ?? []);
  const area = areaOfBlock(block);
  if (isWholeRows) Object.assign(area, { left: 0, right: Infinity });
  else if (isFullHeight) Object.assign(area, { top: 0, bottom: Infinity });
  return {
    sheet,
    area,
    rows: area.bottom === Infinity ? [] : rows.concat(between(rowCount + beyond.top, rowCount + beyond.bottom)),
    columns: isWholeRows ? [] : columns.concat(between(columnCount + beyond.left, columnCount + beyond.right)),
  };
}

/** The cells of each listed range or, with none, of each selected one. The first range gives the sheet. */
export function shiftedCellsOf(context: Context, range: string | undefined): ShiftedCells[] {
  if (range === undefined) return targetBlocks(context).map(cellsOfSelection);
  const [first, ...others] = listedRanges(context, range);
  const located = locateRange(context, first);
  const { sheet } = located;
  const all = [located, ...others.map((other) => locateRange({ ...context, sheet, table: context.table }, other))];
  if (all.some((other) => other.sheet !== sheet)) fail('invalid_argument', 'The ranges must all be on one sheet.');
  return all.map(cellsOfRange);
}

function cellsOfRange({ sheet, area }: SheetRange): ShiftedCells {
  if (area.bottom === Infinity && (area.top > 0 || area.right === Infinity))
    fail('invalid_argument', `Give the range an end, as in "A2:C9", or use whole columns such as "A:C".`);
  const { top, left, bottom, right } = area;
  return { sheet, area: { top, left, bottom, right }, rows: between(top, bottom), columns: between(left, right) };
}

/** Whole rows and columns tell their direction themselves. `shifts` are the words for the two that there are. */
export function directionOf(
  all: readonly ShiftedCells[],
  shift: string | undefined,
  shifts: readonly [string, string],
): Direction {
  const directions = all.map(({ area }): Direction => {
    if (area.right === Infinity) return 'vertical';
    if (area.bottom === Infinity) return 'sideways';
    if (shift !== undefined) return shift === shifts[0] ? 'vertical' : 'sideways';
    const advice = `Give shift "${shifts[0]}" or "${shifts[1]}", or whole rows ("3:4") or columns ("B:B").`;
    return fail('invalid_argument', `Which way should the cells round ${areaAddress(area)} move? ${advice}`);
  });
  const isMixed = all.some(
    ({ area }, i) =>
      directions[i] !== directions[0] || all.slice(0, i).some((other) => isTangled(area, other.area, directions[0])),
  );
  return isMixed
    ? fail('invalid_argument', 'The selected ranges would shift one another. Select one range.')
    : directions[0];
}

/** Whether two ranges share some of the lines that they shift and not all. */
function isTangled(a: Area, b: Area, direction: Direction): boolean {
  const [start, end] = direction === 'vertical' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  return a[start] < b[end] && b[start] < a[end] && (a[start] !== b[start] || a[end] !== b[end]);
}

/** All that a shift moves: the cells themselves, and those below them or to their right. */
function reachOf({ area }: ShiftedCells, direction: Direction): Area {
  return direction === 'vertical' ? { ...area, bottom: Infinity } : { ...area, right: Infinity };
}

/** The cells of each array formula that has a fixed size of several. */
export function arrayAreas({ columns, order }: Sheet): Area[] {
  const areas: Area[] = [];
  columns.forEach(({ formulas }, left) => {
    formulas.forEach(({ array }, slot) => {
      const top = array && array.height * array.width > 1 ? order.rowOf(slot) : -1;
      if (array && top >= 0) areas.push({ top, left, bottom: top + array.height, right: left + array.width });
    });
  });
  return areas;
}

/** Refuses a shift that would take some cells of a table, a merge or an array formula away from the others. */
export function checkTearsNothing(
  context: Context,
  cells: ShiftedCells,
  direction: Direction,
  isDeletion: boolean,
): void {
  const { sheet, area } = cells;
  const reach = reachOf(cells, direction);
  checkLiesTogether(context, cells, direction);
  checkSplitsNoTable(sheet, reach, direction === 'vertical' ? 'down' : 'sideways');
  const lines = direction === 'vertical' ? { ...reach, top: 0 } : { ...reach, left: 0 };
  const merge = mergedAreas(sheet).find((other) => overlaps(other, reach) && !encloses(lines, other));
  if (merge)
    fail('conflict', `That would shift only some of the merged cells ${areaAddress(merge)}. Unmerge them first.`);
  const isCut = (other: Area): boolean => isDeletion && overlaps(other, area) && !encloses(area, other);
  const array = arrayAreas(sheet).find((other) => (overlaps(other, reach) && !encloses(reach, other)) || isCut(other));
  if (array)
    fail('conflict', `That would change part of the array formula in ${areaAddress(array)}. Take in all of it.`);
}

/** A shift moves neighbouring lines, so what lies between the selected ones must be hidden columns at most. */
function checkLiesTogether(context: Context, { sheet, area, rows, columns }: ShiftedCells, direction: Direction): void {
  if (direction === 'sideways') {
    if (area.bottom === Infinity || rows.length === area.bottom - area.top) return;
    fail('invalid_argument', 'These rows lie apart on the sheet. Clear the sort and the filter, or use whole columns.');
  }
  if (area.right === Infinity || columns.length === area.right - area.left) return;
  const spanned = new Set(sheet.columns.slice(area.left, area.right).map(({ key }) => key));
  const shownCount = context.arrangement().columns.filter(({ key }) => spanned.has(key)).length;
  if (shownCount > columns.filter((index) => index < sheet.columns.length).length)
    fail('invalid_argument', 'These columns lie apart on the sheet. Select neighbours, or use whole rows.');
}

/** The band that a vertical shift moves, once the sheet has its columns. None for whole rows. */
export function bandOf({ columns }: Sheet, { left, right }: Area): ShiftBand | undefined {
  return right === Infinity ? undefined : { columnKeys: columns.slice(left, right).map(({ key }) => key) };
}
