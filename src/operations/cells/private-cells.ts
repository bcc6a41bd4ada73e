import { fail } from '../../base/failure.js';
import { atOnce, type Sliced } from '../../base/slices.js';
import { leavesOf } from '../../query/filter/where-ids.js';
import type { Where } from '../../query/view/view-types.js';
import { checkReadable, findColumn } from '../../store/lookup.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { findCoded, type Cells } from '../../store/vectors/cells.js';
import { quote } from '../../values/names.js';
import { ERRORS } from '../../values/scalar.js';
import type { Context } from '../define.js';

/** Cells that are to be copied or built on. Private ones can't be, and their stand-ins must not land in the data. */
export function* readingForCopy(column: Column, slots: Slots): Sliced<Cells> {
  const cells = yield* column.values.gathering(slots);
  if (!cells.dictionary.mayHoldErrors || findCoded(cells, (value) => value === ERRORS.denied) < 0) return cells;
  return fail(
    'denied',
    `Some cells of column ${quote(column.id)} are computed from private data. Ask the person to do this.`,
  );
}

export const readForCopy = atOnce(readingForCopy);

/** Refuses to compare or sum up cells that an agent sees only as stand-ins, which all look alike. */
export function checkNotPrivate({ byAgent }: Context, columns: readonly Column[], slots: Slots): void {
  if (!byAgent) return;
  for (const column of columns) {
    checkReadable(column);
    if (column.values.dictionary.mayHoldErrors) readForCopy(column, slots);
  }
}

/** The same for the columns that a condition compares. A formula in it refuses for itself. */
export function checkComparable(context: Context, where: Where | undefined, slots: Slots): void {
  const names =
    where === undefined ? [] : leavesOf(where).flatMap((leaf) => (typeof leaf === 'string' ? [] : leaf.column));
  checkNotPrivate(
    context,
    names.flatMap((name) => findColumn(context.table.columns, name) ?? []),
    slots,
  );
}
