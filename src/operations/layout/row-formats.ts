// Code that runs down a column looks at no row, so a cell that is written to repeats its row's number format.

import type { Edit } from '../../store/edit.js';
import type { ColumnCells } from '../../store/edits.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import { isCellPatch } from '../../store/patches/patch.js';
import { filterSlots, type Slot } from '../../store/rows/slots.js';
import { columnAt, sheetIndexOfColumn } from '../../store/tables/table.js';
import { NumberFormats, mayFormat } from '../cells/number-formats.js';
import type { WriteContext } from '../define.js';

type Context = Pick<WriteContext, 'edit' | 'allows'>;

/** Gives those of some cells that have no number format of their own that of their row. */
export function repeatRowFormats(context: Context, { sheetId, columnKey, slots }: ColumnCells): void {
  const sheet = sheetById(context.edit.workbook, sheetId);
  const column = sheet?.rowFormats.size ? columnByKey(sheet, columnKey) : undefined;
  if (!sheet || !column) return;
  const formatOf = (slot: Slot): string => sheet.rowFormats.get(slot)?.style?.numberFormat ?? '';
  const lacking = sheet.order.present(
    filterSlots(slots, (slot) => formatOf(slot) !== '' && column.styles.get(slot)?.numberFormat === undefined),
  );
  if (lacking.length === 0) return;
  if (!mayFormat(context, sheet, columnAt(sheet, sheetIndexOfColumn(sheet, column), lacking[0]), lacking.length))
    return;
  const formats = new NumberFormats();
  for (const slot of lacking) formats.set(slot, formatOf(slot));
  formats.applyTo(context.edit, sheetId, columnKey);
}

/** {@link repeatRowFormats} for all the cells that an edit has written to. */
export function repeatWrittenRowFormats(edit: Edit, allows: Context['allows']): void {
  for (const patch of edit.patches.filter(isCellPatch)) repeatRowFormats({ edit, allows }, patch);
}

/** {@link repeatRowFormats} for the cells that formulas spill into, once an edit is recalculated. */
export function repeatSpilledRowFormats(edit: Edit, allows: Context['allows']): void {
  for (const { id: sheetId, spills, rowFormats, order, columns, settings } of edit.workbook.sheets) {
    // Protection would refuse the whole entry for the sake of a format.
    if (rowFormats.size === 0 || settings.protection || spills === sheetById(edit.base, sheetId)?.spills) continue;
    for (const { slot, columnKey, height, width } of spills.filter(({ isBlocked }) => !isBlocked)) {
      const [top, left] = [order.rowOf(slot), columns.findIndex(({ key }) => key === columnKey)];
      const slots = order.slotsBetween(top, top + height);
      for (const { key } of columns.slice(left, left + width))
        repeatRowFormats({ edit, allows }, { sheetId, columnKey: key, slots });
    }
  }
}
