import { mapInTurn, pause, type Sliced } from '../../base/slices.js';
import { insertFields } from '../../store/tables/fields.js';
import type { Cells } from '../../store/vectors/cells.js';
import { Vector } from '../../store/vectors/vector.js';
import type { Field } from '../../store/workbook.js';
import type { WriteContext } from '../define.js';
import { formatDates } from '../rows/write-records.js';
import { checkNameIsFree, idFromHeader } from './columns.js';

export interface FilledColumn extends Omit<Field, 'id'> {
  /** One for each record, in stored order. */
  readonly cells: Cells;
}

/** Inserts columns with their cells at a stored index, and gives the ids that they got. */
export function insertFilledColumns(
  { edit, table }: WriteContext,
  index: number,
  columns: readonly FilledColumn[],
): Sliced<string[]> {
  return mapInTurn(columns, function* ({ cells, ...def }, i) {
    yield* pause(cells.length);
    const current = edit.table(table);
    checkNameIsFree(current, def.header);
    const id = idFromHeader(current, def.header);
    const { slots } = table.order;
    insertFields(edit, table, index + i, [{ field: { ...def, id }, cells: Vector.EMPTY.with(slots, cells) }]);
    formatDates(edit, table, id, slots);
    return id;
  });
}
