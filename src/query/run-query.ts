import type { FormulaScope } from '../formula/scope.js';
import { pickCells } from '../store/vectors/cells.js';
import { indexesWhere, pickSlots, type Slots } from '../store/rows/slots.js';
import { groupByKeys } from './group/grouping.js';
import type { QueryPlan } from './query-types.js';
import { sortSlots } from './sort/sort.js';
import { RowReader, summarize } from './group/summarize.js';
import { summaryScope, type ResultColumn } from './result-table.js';
import { matchRows } from './filter/where.js';

export interface QueryTable {
  /** All of the same length. */
  readonly columns: readonly ResultColumn[];
  /** How many rows there are before `offset` and `limit`. */
  readonly total: number;
  readonly notes: readonly string[];
}

function sorted(scope: FormulaScope, order: QueryPlan['order'], slots: Slots): Slots {
  const reader = new RowReader(scope, slots);
  const columns = order.map(({ field, isDescending }) => ({
    cells: reader.field(field),
    type: field.type,
    isDescending,
  }));
  return sortSlots(slots, columns, scope.workbook.locale);
}

function firstOfEachGroup(scope: FormulaScope, { count, per }: NonNullable<QueryPlan['top']>, slots: Slots): Slots {
  const reader = new RowReader(scope, slots);
  const { ids, firsts, keys } = groupByKeys(
    slots.length,
    per.map(({ field }) => reader.field(field)),
  );
  const seen = new Uint32Array(firsts.length);
  const kept = indexesWhere(ids, (group) => seen[group]++ < count);
  const groups = pickSlots(ids, kept);
  const columns = per.map(({ field, isDescending }, i) => ({
    cells: pickCells(keys[i], groups),
    type: field.type,
    isDescending,
  }));
  return sortSlots(pickSlots(slots, kept), columns, scope.workbook.locale);
}

function finish(scope: FormulaScope, plan: QueryPlan, slots: Slots, notes: readonly string[]): QueryTable {
  const { having, order, top, offset, limit = Infinity, outputs } = plan;
  const ordered = sorted(scope, order, having ? matchRows(scope, having, slots) : slots);
  const kept = top ? firstOfEachGroup(scope, top, ordered) : ordered;
  const reader = new RowReader(scope, kept.subarray(offset, offset + limit));
  const columns = outputs.map((field) => ({ name: field.name, type: field.type, cells: reader.field(field) }));
  return { columns, total: kept.length, notes };
}

/** Answers a query over some rows of the table. */
export function runQuery(scope: FormulaScope, plan: QueryPlan, slots: Slots): QueryTable {
  const rows = plan.where ? matchRows(scope, plan.where, slots) : slots;
  if (!plan.summary) return finish(scope, plan, rows, []);
  const reader = new RowReader(scope, rows);
  const summary = summaryScope(scope, summarize(reader, plan.summary.keys, plan.summary.measures));
  return finish(summary, plan, summary.table.order.slots, [...reader.notes]);
}
