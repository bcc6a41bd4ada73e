import type { Cells } from '../../store/vectors/cells.js';
import { insertColumns } from '../../store/edits.js';
import { Vector } from '../../store/vectors/vector.js';
import { createColumn, type ColumnDef } from '../../store/workbook.js';
import { checkNameIsFree, idFromHeader } from './columns.js';
import type { WriteContext } from '../define.js';

export interface FilledColumn extends Omit<ColumnDef, 'id'> {
  /** One for each row of the sheet, in stored order. */
  readonly cells: Cells;
}

/** Inserts columns with their cells at a stored index, and gives the ids that they got. */
export function insertFilledColumns(
  { edit, sheet }: WriteContext,
  index: number,
  columns: readonly FilledColumn[],
): string[] {
  return columns.map(({ cells, ...def }, i) => {
    const current = edit.sheet(sheet.id);
    checkNameIsFree(current, def.header);
    const id = idFromHeader(current, def.header);
    insertColumns(edit, sheet.id, index + i, [
      createColumn({ ...def, id }, Vector.EMPTY.with(sheet.order.slots, cells)),
    ]);
    return id;
  });
}
