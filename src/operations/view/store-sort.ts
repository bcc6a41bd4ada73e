import type * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { pause, type Sliced } from '../../base/slices.js';
import { followSort } from '../../formula/structure/sort.js';
import { sortByKeys } from '../../query/view/view.js';
import { sortAttachments } from '../../rules/attach.js';
import { requireColumn } from '../../store/lookup.js';
import { orderRecords } from '../../store/tables/records.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import type { WriteContext } from '../define.js';
import type { sortKeyList } from '../input/query-schema.js';
import { viewChanges } from './view-changes.js';

export function* runApplySort(
  sort: v.InferOutput<typeof sortKeyList> | undefined,
  context: WriteContext,
): Sliced<undefined> {
  const { table, edit, controls } = context;
  const { spec } = context.view();
  const keys = viewChanges(context, spec, { sort }).sort ?? spec.sort;
  if (keys.length === 0) fail('invalid_argument', "The view isn't sorted. Sort it first, or give sort.");
  checkNotPrivate(
    context,
    keys.map(({ columnId }) => requireColumn(table, columnId)),
    table.order.slots,
  );
  const slots = yield* sortByKeys(context, keys, table.order.slots);
  yield* pause(slots.length);
  if (slots.some((slot, row) => slot !== table.order.slotAt(row))) {
    orderRecords(edit, table, slots, false);
    followSort(edit, table.sheet, table.columns);
    sortAttachments(edit, table.sheet, table.columns);
  }
  if (spec.sort.length > 0) controls.setView({ sort: [] });
}
