import type { Sliced } from '../base/slices.js';
import type { FormulaScope } from '../formula/scope.js';
import { pickCells } from '../store/vectors/cells.js';
import { indexesWhere, pickSlots, type Slots } from '../store/rows/slots.js';
import { groupByKeys } from './group/grouping.js';
import type { QueryPlan } from './query-types.js';
import { sortSlots } from './sort/sort.js';
import { RowReader, summarize } from './group/summarize.js';
import { summaryScope, type ResultColumn } from './result-table.js';
import { matchingRows } from './filter/where.js';

export interface QueryTable {
  /** All of the same length. */
  readonly columns: readonly ResultColumn[];
  /** How many rows there are before `offset` and `limit`. */
  readonly total: number;
  readonly notes: readonly string[];
}

function* sorted(scope: FormulaScope, order: QueryPlan['order'], slots: Slots): Sliced<Slots> {
  const cells = yield* new RowReader(scope, slots).fields(order.map(({ field }) => field));
  const columns = order.map(({ field, isDescending }, i) => ({ cells: cells[i], type: field.type, isDescending }));
  return yield* sortSlots(slots, columns, scope.workbook.locale);
}

function* firstOfEachGroup(
  scope: FormulaScope,
  { count, per }: NonNullable<QueryPlan['top']>,
  slots: Slots,
): Sliced<Slots> {
  const cells = yield* new RowReader(scope, slots).fields(per.map(({ field }) => field));
  const { ids, firsts, keys } = yield* groupByKeys(slots.length, cells);
  const seen = new Uint32Array(firsts.length);
  const kept = indexesWhere(ids, (group) => seen[group]++ < count);
  const groups = pickSlots(ids, kept);
  const columns = per.map(({ field, isDescending }, i) => ({
    cells: pickCells(keys[i], groups),
    type: field.type,
    isDescending,
  }));
  return yield* sortSlots(pickSlots(slots, kept), columns, scope.workbook.locale);
}

function* finish(scope: FormulaScope, plan: QueryPlan, slots: Slots, notes: readonly string[]): Sliced<QueryTable> {
  const { having, order, top, offset, limit = Infinity, outputs } = plan;
  const ordered = yield* sorted(scope, order, having ? yield* matchingRows(scope, having, slots) : slots);
  const kept = top ? yield* firstOfEachGroup(scope, top, ordered) : ordered;
  const reader = new RowReader(scope, kept.subarray(offset, offset + limit));
  const cells = yield* reader.fields(outputs);
  const columns = outputs.map(({ name, type }, i) => ({ name, type, cells: cells[i] }));
  return { columns, total: kept.length, notes };
}

/** Answers a query over some rows of the table. */
export function* runQuery(scope: FormulaScope, plan: QueryPlan, slots: Slots): Sliced<QueryTable> {
  const rows = plan.where ? yield* matchingRows(scope, plan.where, slots) : slots;
  if (!plan.summary) return yield* finish(scope, plan, rows, []);
  const reader = new RowReader(scope, rows);
  const summary = summaryScope(scope, yield* summarize(reader, plan.summary.keys, plan.summary.measures));
  return yield* finish(summary, plan, summary.table.order.slots, [...reader.notes]);
}
