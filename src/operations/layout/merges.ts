import { fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { wrapAround } from '../../base/wrap-around.js';
import type { Edit } from '../../store/edit.js';
import { filledArea, isFilled } from '../../store/filled-cells.js';
import { mergedAreas } from '../../store/looks/merges.js';
import { describeTable, sheetById } from '../../store/lookup.js';
import { isCellPatch } from '../../store/patches/patch.js';
import { SlotSet } from '../../store/rows/slots.js';
import { sheetIndexOfColumn, tablesOf } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress, cellAddress, encloses, movedBy, overlaps, type Area } from '../../values/address.js';
import { areaOfBlock, blockOfRange, type SheetBlock } from '../cells/blocks.js';
import { checkCellCount } from '../cells/restyle.js';
import { grownTarget, sizeOf, type SheetCells, type Size } from '../cells/targets.js';

/** Why some cells can't be shown as one, if they can't. */
function obstacleTo(sheet: Sheet, area: Area): string | undefined {
  const table = tablesOf(sheet).find((other) => other.def.origin !== 'found' && overlaps(other.area, area));
  if (table) return `${describeTable(table)} has cells in ${areaAddress(area)}, and a table's cells can't be merged.`;
  const hidden = coveredValueIn(sheet, area);
  return (
    hidden &&
    `Merging ${areaAddress(area)} would hide what ${hidden} holds, since only the first cell shows. Move or clear it first.`
  );
}

/** The address of a filled cell of an area other than its first. */
function coveredValueIn(sheet: Sheet, area: Area): string | undefined {
  const { top, left } = area;
  for (let column = left; column < Math.min(area.right, sheet.columns.length); column++) {
    const filled = filledArea(sheet, {
      ...area,
      top: column === left ? top + 1 : top,
      left: column,
      right: column + 1,
    });
    if (filled) return cellAddress(filled.top, column);
  }
  return undefined;
}

function addMerges(edit: Edit, sheetId: string, areas: readonly Area[]): void {
  const merges = areas
    .filter(({ top, left, bottom, right }) => (bottom - top) * (right - left) > 1)
    .map((area) => ({ id: `merge-${randomId()}`, kind: 'merge', ranges: [areaAddress(area)] }));
  edit.applyAll(merges.map((object) => ({ kind: 'object', sheetId, id: object.id, object })));
}

export function unmerge(edit: Edit, sheetId: string, isMeant: (merge: Area) => boolean): void {
  const merges = mergedAreas(edit.sheet(sheetId)).filter(isMeant);
  edit.applyAll(merges.map(({ id }) => ({ kind: 'object', sheetId, id })));
}

/** Merges a block, or each of its rows. Nothing is lost: it is refused if a value would go out of sight. */
export function merge(edit: Edit, block: SheetBlock, isByRow: boolean): void {
  if (block.isWholeColumns || block.isWholeRows)
    fail('invalid_argument', 'Whole rows and columns can’t be merged. Give a range such as "A1:F1".');
  checkCellCount(sizeOf(block));
  const area = areaOfBlock(block);
  const { sheet } = grownTarget(edit, block);
  const cut = mergedAreas(sheet).find((other) => overlaps(other, area) && !encloses(area, other));
  if (cut)
    fail(
      'conflict',
      `${areaAddress(area)} takes in only some of the merged cells ${areaAddress(cut)}. Unmerge them first.`,
    );
  const rows = (): Area[] =>
    Array.from({ length: area.bottom - area.top }, (_, i) => ({
      ...area,
      top: area.top + i,
      bottom: area.top + i + 1,
    }));
  const areas = isByRow ? rows() : [area];
  for (const part of areas) {
    const obstacle = obstacleTo(sheet, part);
    if (obstacle) fail('conflict', obstacle);
  }
  unmerge(edit, sheet.id, (other) => overlaps(other, area));
  addMerges(edit, sheet.id, areas);
}

const areaOf = (cells: SheetCells): Area =>
  areaOfBlock({ ...cells, isWholeColumns: false, beyond: { top: 0, left: 0, bottom: 0, right: 0 } });

/** Where a view leaves out or reorders cells, their copy has another shape than they have. */
const isSolid = ({ slots, columns }: SheetCells, { top, left, bottom, right }: Area): boolean =>
  bottom - top === slots.length && right - left === columns.length;

/** The merges among some cells, counted from the first of them. */
export function mergesAmong(cells: SheetCells): Area[] {
  const merges = mergedAreas(cells.sheet);
  const from = merges.length > 0 && areaOf(cells);
  if (!from || !isSolid(cells, from)) return [];
  return merges.filter((other) => encloses(from, other)).map((area) => movedBy(area, -from.top, -from.left));
}

/**
 * Gives cells the merges of a pattern in place of their own, again and again if they are more, wherever they can be merged.
 * `start` is where among the repeats of the pattern the cells begin.
 */
export function repeatMerges(
  edit: Edit,
  merges: readonly Area[],
  { height, width }: Size,
  target: SheetCells,
  start = { row: 0, column: 0 },
): void {
  if (height * width === 1 || merges.length + mergedAreas(target.sheet).length === 0) return;
  const to = areaOf(target);
  unmerge(edit, target.sheet.id, (other) => overlaps(other, to));
  if (!isSolid(target, to)) return;
  const copies: Area[] = [];
  for (const area of merges) {
    for (let down = to.top - wrapAround(start.row, height); area.bottom + down <= to.bottom; down += height)
      for (let across = to.left - wrapAround(start.column, width); area.right + across <= to.right; across += width)
        copies.push(movedBy(area, down, across));
  }
  const sheet = edit.sheet(target.sheet.id);
  addMerges(
    edit,
    sheet.id,
    copies.filter((area) => encloses(to, area) && !obstacleTo(sheet, area)),
  );
}

/** Makes way for cells that are about to be moved. Their own merges follow them. */
export function unmergeForMove(edit: Edit, source: SheetCells, target: SheetBlock): void {
  if (mergedAreas(target.sheet).length === 0 || sizeOf(target).height * sizeOf(target).width === 1) return;
  const [from, to] = [areaOf(source), areaOfBlock(target)];
  const isMoved = (other: Area): boolean => source.sheet.id === target.sheet.id && encloses(from, other);
  unmerge(edit, target.sheet.id, (other) => overlaps(other, to) && !isMoved(other));
}

/** A block that is one merge stands for its first cell. */
export function firstOfMerge(block: SheetBlock): SheetBlock {
  const merges = mergedAreas(block.sheet);
  if (merges.length === 0 || block.slots.length * block.columns.length === 0) return block;
  const area = areaOfBlock(block);
  const whole = merges.find((other) => encloses(other, area) && encloses(area, other));
  if (!whole) return block;
  const first = { top: whole.top, left: whole.left, bottom: whole.top + 1, right: whole.left + 1 };
  return blockOfRange({ sheet: block.sheet, area: first });
}

/** Refuses a cell that a merge hides. Whoever names it by its address is unlikely to mean the merge to go. */
export function checkUncovered(sheet: Sheet, row: number, column: number): void {
  for (const area of mergedAreas(sheet)) {
    const { top, left, bottom, right } = area;
    if (row < top || row >= bottom || column < left || column >= right || (row === top && column === left)) continue;
    fail(
      'conflict',
      `${cellAddress(row, column)} is one of the merged cells ${areaAddress(area)}. Write to ${cellAddress(top, left)}, or unmerge them first.`,
    );
  }
}

/** Unmerges the cells of which an edit has filled one that a merge would hide. */
export function uncoverEntries(edit: Edit): void {
  for (const patch of [...edit.patches]) {
    const sheet =
      patch.kind === 'values' || patch.kind === 'formulas' ? sheetById(edit.workbook, patch.sheetId) : undefined;
    if (!sheet || !isCellPatch(patch) || mergedAreas(sheet).length === 0) continue;
    const [index, written] = [sheetIndexOfColumn(sheet, { key: patch.columnKey }), SlotSet.of(patch.slots)];
    unmerge(edit, sheet.id, ({ top, left, bottom, right }) => {
      if (index < left || index >= right) return false;
      const covered = sheet.order.slotsBetween(Math.min(index === left ? top + 1 : top, sheet.order.count), bottom);
      return covered.some((slot) => written.has(slot) && isFilled(sheet.columns[index], slot));
    });
  }
}
