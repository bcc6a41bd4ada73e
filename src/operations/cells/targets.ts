import { shownColumns } from '../../query/view/view-spec.js';
import { growTo } from '../../store/edits.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Context, WriteContext } from '../define.js';
import type { CellBlock } from '../view/selection.js';

/** Cells that exist, in the order in which the caller sees them. */
export type TargetArea = Pick<CellBlock, 'slots' | 'columns'>;

export interface Size {
  readonly height: number;
  readonly width: number;
}

/** A block's size, with its cells past the sheet's edge. */
export function sizeOf({ slots, columns, beyond }: CellBlock): Size {
  return { height: slots.length + beyond.bottom - beyond.top, width: columns.length + beyond.right - beyond.left };
}

/** The rows from a block's first on: as the view shows them for a selection, else as they are stored. */
function rowsOnward({ sheet, view }: Context, { slots }: CellBlock, isSelection: boolean): Slots {
  if (slots.length === 0) return slots;
  const { rows, spec } = isSelection ? view() : {};
  const row = rows?.rowOf(slots[0]) ?? -1;
  if (!rows || row < 0) return sheet.order.slots.subarray(sheet.order.rowOf(slots[0]));
  return spec?.page ? rows.slots.subarray(rows.slots.indexOf(slots[0])) : rows.slotsBetween(row, rows.count);
}

function columnsOnward({ sheet, view }: Context, { columns }: CellBlock, isSelection: boolean): readonly Column[] {
  const all = isSelection ? shownColumns(sheet, view().spec) : sheet.columns;
  return columns.length === 0 ? columns : all.slice(all.findIndex(({ id }) => id === columns[0].id));
}

/** The block that starts where another does and has a given size. */
export function resized(context: Context, block: CellBlock, { height, width }: Size, isSelection: boolean): CellBlock {
  const slots = (height <= block.slots.length ? block.slots : rowsOnward(context, block, isSelection)).subarray(
    0,
    height,
  );
  const columns = (width <= block.columns.length ? block.columns : columnsOnward(context, block, isSelection)).slice(
    0,
    width,
  );
  const { top, left } = block.beyond;
  const beyond = { top, left, bottom: top + height - slots.length, right: left + width - columns.length };
  return { slots, columns, beyond, isWholeColumns: false };
}

/** Grows the sheet to take in the block's cells past its edge, and gives them all as they are now. */
export function grownTarget({ sheet, edit }: WriteContext, block: CellBlock): TargetArea {
  const { top, left, bottom, right } = block.beyond;
  const [rowCount, columnCount] = [sheet.order.count, sheet.columns.length];
  growTo(edit, sheet.id, rowCount + bottom, columnCount + right);
  const { order, columns } = edit.sheet(sheet.id);
  let { slots } = block;
  if (bottom > top) {
    slots = new Uint32Array(slots.length + bottom - top);
    slots.set(block.slots);
    slots.set(order.slots.subarray(rowCount + top, rowCount + bottom), block.slots.length);
  }
  const current = new Map(columns.map((column) => [column.id, column]));
  const added = columns.slice(columnCount + left, columnCount + right);
  return { slots, columns: [...block.columns.flatMap(({ id }) => current.get(id) ?? []), ...added] };
}
