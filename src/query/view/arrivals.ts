// Putting fed rows where a view's filter and sort want them, while every other row stays where it is.

import { firstIndexWhere } from '../../base/search-sorted.js';
import { runToEnd } from '../../base/slices.js';
import type { FormulaScope } from '../../formula/scope.js';
import { requireColumn } from '../../store/lookup.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, except, filterSlots, joinSlots, pickSlots, type Slots } from '../../store/rows/slots.js';
import { buildCells, cellAt } from '../../store/vectors/cells.js';
import { groupSlots, inserting, without, type Arrangement, type DirectedColumn } from './arrangement.js';
import { applicableSpec } from './view-spec.js';
import type { SortKey, ViewRows } from './view-types.js';
import { PlacedRows, orderKeysOf, passingRows, sortByKeys } from './view.js';

/** With one fed row among this many or fewer, sorting them all is quicker than searching. */
const ROWS_PER_SEARCH = 32;

/** The rows in the order of the keys, and where those tie, in stored order. */
function inOrder(scope: FormulaScope, keys: readonly SortKey[], slots: Slots): Slots {
  const { order } = scope.table;
  return runToEnd(sortByKeys(scope, keys, pickSlots(order.slots, order.rowsOf(slots))));
}

/**
 * For each of the `moving` rows, which are in order, how many of the `sorted` ones come before it. All are searched for
 * at once, with one small sort for each halving, so that rows are compared exactly as a sort compares them.
 */
function placesAmong(
  scope: FormulaScope,
  keys: readonly SortKey[],
  sorted: RowOrder<number>,
  moving: Slots,
): Uint32Array {
  const low = new Uint32Array(moving.length);
  if (moving.length * ROWS_PER_SEARCH >= sorted.count) {
    let passed = 0;
    inOrder(scope, keys, joinSlots(sorted.slots, moving)).forEach((slot, at) => {
      if (slot === moving[passed]) low[passed] = at - passed++;
    });
    return low;
  }
  const high = new Uint32Array(moving.length).fill(sorted.count);
  for (let span = sorted.count; span > 0; span >>= 1) {
    const middles = low.map((from, i) => Math.min((from + high[i]) >>> 1, sorted.count - 1));
    const probes = middles.map((row) => sorted.slotAt(row));
    const compared = inOrder(scope, keys, joinSlots(Uint32Array.from(new Set(probes)), moving));
    const ranks = new Map(Array.from(compared, (slot, rank) => [slot, rank]));
    moving.forEach((slot, i) => {
      if (low[i] === high[i]) return;
      if ((ranks.get(probes[i]) as number) < (ranks.get(slot) as number)) low[i] = middles[i] + 1;
      else high[i] = middles[i];
    });
  }
  return low;
}

/** The grouping columns, in which the rows that are out of order have the key of the group that they are in. */
function groupColumns(
  scope: FormulaScope,
  keys: readonly SortKey[],
  from: Arrangement,
  strays: Slots,
): DirectedColumn[] {
  return keys.map(({ columnId, direction }, depth) => {
    const [column, level] = [requireColumn(scope.table, columnId), from.levels.at(depth)];
    const held =
      level &&
      buildCells(strays.length, (i) => {
        const row = from.rows.rowOf(strays[i]);
        return cellAt(
          level.keys,
          firstIndexWhere(level.ends.length, (group) => level.ends[group] > row),
        );
      });
    const values = held ? column.values.with(strays, held) : column.values;
    return { column: { ...column, values }, isDescending: direction === 'desc' };
  });
}

/** An up-to-date view once the `arrived` rows obey it. It is `previous` itself if they do already. */
export function placeArrivals(previous: ViewRows, scope: FormulaScope, arrived: Slots): ViewRows {
  if (!(previous instanceof PlacedRows)) return previous;
  const { table, workbook } = scope;
  const { placement } = previous;
  const { placed, present, missing, sortedBy } = placement;
  const spec = applicableSpec(scope, previous.spec);
  const keys = orderKeysOf(spec);
  const current = keys.map(({ columnId }) => requireColumn(table, columnId).values);
  const fed = table.order.present(arrived);
  const passing = runToEnd(passingRows(scope, spec, fed));
  const unsorted = SlotSet.of(placement.unsorted, ...current.map((values, i) => values.changedSlots(sortedBy[i])));
  const moving = inOrder(
    scope,
    keys,
    filterSlots(passing, (slot) => unsorted.has(slot) || !present.rows.has(slot)),
  );
  const leaving = joinSlots(present.rows.present(except(fed, passing)), present.rows.present(moving));
  if (moving.length + leaving.length === 0) return previous;

  const rest = without(placed, leaving);
  const strays = rest.rows.present(except(unsorted.toSlots(), fed));
  const sorted = without(rest, joinSlots(except(strays, missing), missing)).rows;
  const gaps = placesAmong(scope, keys, sorted, moving).map((at) =>
    at === 0 ? 0 : rest.rows.rowOf(sorted.slotAt(at - 1)) + 1,
  );
  let next = moving.length > 0 ? inserting(rest, moving, gaps) : rest;
  if (spec.groupBy.length > 0 && moving.length > 0) {
    const columns = groupColumns(scope, keys.slice(0, spec.groupBy.length), rest, strays);
    next = runToEnd(groupSlots(next.rows.slots, columns, workbook.locale));
  }
  const changes = { placed: next, present: without(next, missing), sortedBy: current, unsorted: strays };
  return new PlacedRows({ ...placement, ...changes }, previous.spec, table);
}
