import { fail } from '../../base/failure.js';
import type { Edit } from '../../store/edit.js';
import { growTo } from '../../store/edits.js';
import { columnByKey } from '../../store/lookup.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Sheet, SheetColumn } from '../../store/workbook.js';
import type { Context, WriteContext } from '../define.js';
import { repeatRowFormats } from '../layout/row-formats.js';
import { reachRecords } from '../rows/continue-columns.js';
import type { CellBlock } from '../view/selection.js';
import { areaOfBlock, type SheetBlock } from './blocks.js';

/** Cells that exist, in the order in which the caller sees them. */
export type TargetArea = Pick<CellBlock, 'slots' | 'columns'>;

/** The same, with the version of the sheet that they were taken from. */
export interface SheetCells extends TargetArea {
  readonly sheet: Sheet;
}

export interface Size {
  readonly height: number;
  readonly width: number;
}

/** A block's size, with its cells past the sheet's edge. */
export function sizeOf({ slots, columns, beyond }: CellBlock): Size {
  return { height: slots.length + beyond.bottom - beyond.top, width: columns.length + beyond.right - beyond.left };
}

/** So many rows from a block's first on: as they are shown for a selection, else as they are stored. */
function rowsOnward(context: Context, { sheet, slots }: SheetBlock, count: number, isSelection: boolean): Slots {
  if (slots.length === 0 || count <= slots.length) return slots.subarray(0, count);
  const rows = isSelection ? context.arrangement().rows : undefined;
  const [shown, stored] = [rows?.rowOf(slots[0]) ?? -1, sheet.order.rowOf(slots[0])];
  if (!rows || shown < 0) return sheet.order.slotsBetween(stored, stored + count);
  const isPaged = rows.page.count > 1;
  return (isPaged ? rows.slots.subarray(rows.slots.indexOf(slots[0])) : rows.slotsBetween(shown, rows.count)).subarray(
    0,
    count,
  );
}

function columnsOnward(
  context: Context,
  { sheet, columns }: SheetBlock,
  count: number,
  isSelection: boolean,
): SheetColumn[] {
  if (columns.length === 0 || count <= columns.length) return columns.slice(0, count);
  const isFirst = ({ key }: SheetColumn): boolean => key === columns[0].key;
  const shown = isSelection ? context.arrangement().columns : [];
  const all = shown.some(isFirst) ? shown : sheet.columns;
  return all.slice(all.findIndex(isFirst)).slice(0, count);
}

/** The block that starts where another does and has a given size. */
export function resized(
  context: Context,
  block: SheetBlock,
  { height, width }: Size,
  isSelection: boolean,
): SheetBlock {
  const slots = rowsOnward(context, block, height, isSelection);
  const columns = columnsOnward(context, block, width, isSelection);
  const { top, left } = block.beyond;
  const beyond = { top, left, bottom: top + height - slots.length, right: left + width - columns.length };
  return { sheet: block.sheet, slots, columns, beyond, isWholeColumns: false };
}

/** Grows the sheet to take in the block's cells past its edge, and gives them all as they are now. No table grows. */
export function grownTarget(edit: Edit, block: SheetBlock): SheetCells {
  const { top, left, bottom, right } = block.beyond;
  const [rowCount, columnCount] = [block.sheet.order.count, block.sheet.columns.length];
  growTo(edit, block.sheet.id, rowCount + bottom, columnCount + right);
  const sheet = edit.sheet(block.sheet.id);
  let { slots } = block;
  if (bottom > top) {
    slots = new Uint32Array(slots.length + bottom - top);
    slots.set(block.slots);
    slots.set(sheet.order.slotsBetween(rowCount + top, rowCount + bottom), block.slots.length);
  }
  const added = sheet.columns.slice(columnCount + left, columnCount + right);
  return { sheet, slots, columns: [...block.columns.flatMap(({ key }) => columnByKey(sheet, key) ?? []), ...added] };
}

/** {@link grownTarget} for cells that are about to be entered, so a table right above them takes in their rows. */
export function reachedTarget(context: WriteContext, block: SheetBlock): SheetCells {
  const { height, width } = sizeOf(block);
  if (height * width === 0) fail('invalid_argument', 'The range holds no cells. Give one such as "A1:C9".');
  checkSheetSize(0, 0, height * width);
  reachRecords(context, block.sheet.id, areaOfBlock(block));
  const { slots, columns } = grownTarget(context.edit, block);
  // Text is read by its cell's format, so that has to be there first.
  for (const { key } of columns) repeatRowFormats(context, { sheetId: block.sheet.id, columnKey: key, slots });
  return grownTarget(context.edit, block);
}
