import * as v from 'valibot';
import { atOnce, type Sliced } from '../../base/slices.js';
import type { Where } from '../../query/view/view-types.js';
import { selectingRows } from '../../query/filter/where.js';
import { requireRow } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet, filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Context, Scope } from '../define.js';
import { rowId, scope } from '../input/fields.js';
import { checkComparable } from '../cells/private-cells.js';
import { briefWhereSchema } from '../input/where-schema.js';

/** The fields by which an operation is told which rows to work on. Those given must all hold. */
export const targetFields = {
  where: v.optional(briefWhereSchema),
  rowIds: v.optional(v.array(rowId)),
  scope: v.optional(scope),
};

export interface Target {
  readonly where?: Where;
  readonly rowIds?: readonly RowId[];
  readonly scope?: Scope;
}

function listedRows(context: Context, rowIds: readonly RowId[], within: Scope): Slots {
  const seen = new SlotSet();
  const inScope = within === 'all' ? undefined : SlotSet.of(context.rows(within));
  return filterSlots(
    Uint32Array.from(rowIds, (id) => requireRow(context.table, id)),
    (slot) => {
      const isFirst = !seen.has(slot);
      seen.add(slot);
      return isFirst && inScope?.has(slot) !== false;
    },
  );
}

/** The rows that a target names, in the order of its ids or else of its scope. */
export function* targetingRows(context: Context, { where, rowIds, scope: within = 'all' }: Target): Sliced<Slots> {
  const slots = rowIds ? listedRows(context, rowIds, within) : context.rows(within);
  checkComparable(context, where, slots);
  return where === undefined ? slots : yield* selectingRows(context, where, slots);
}

export const targetRows = atOnce(targetingRows);
