import { fail } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import type { Context } from '../../operations/define.js';
import type { Target } from '../../operations/rows/target-rows.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { quote } from '../../values/names.js';
import type { RowsRequest, SourceRow } from '../source.js';
import { countOfSubset, viewRequest } from './subsets.js';
import type { TableLink } from './table-link.js';

const ADVICE = 'Narrow it with a condition, or work through the rows in parts.';

/** The rows of a target and their order, as the caller may know them. */
export function subsetOf(
  link: TableLink,
  context: Context,
  { scope, where, rowIds }: Target,
): Omit<RowsRequest, 'limit'> {
  const { table } = context;
  if (where !== undefined) resolveWhere(context, where);
  const subset = { where, rowIds, staged: link.stagedIn(table) };
  if (scope === 'view') return { ...subset, ...viewRequest(table, context.view().spec) };
  if (scope !== 'selection') return subset;
  const selected = Array.from(context.rows(scope), (slot) => table.rowIds.idOf(slot));
  const listed = rowIds && new Set(rowIds.map(String));
  return { ...subset, rowIds: selected.filter((id) => listed?.has(String(id)) ?? true) };
}

/** Fetches rows into the sheet, and gives their ids. */
async function load({ cache, source }: TableLink, { signal }: Context, request: RowsRequest): Promise<RowId[]> {
  checkLimit('rowsInDatabaseCall', request.limit, ADVICE);
  if (request.limit === 0) return [];
  // A draft's new rows come back among the stored ones, and mustn't pass for those.
  const added = new Set(request.staged?.added?.map(({ id }) => id));
  let rows: SourceRow[] = [];
  await cache.fetch(async () => (rows = await source.rows(request, signal)).filter(({ id }) => !added.has(id)));
  return rows.map(({ id }) => id);
}

/** Fetches those of some rows that aren't here. The others stay as the caller saw them, so that a conflict is found. */
export async function loadMissing(link: TableLink, context: Context, ids: readonly RowId[]): Promise<void> {
  const { cache } = link;
  const slots = ids.map((id) => cache.rowIds.slotOf(id));
  const rowIds = [
    ...new Set(ids.filter((_, i) => !cache.table.order.has(slots[i]) && !context.table.order.has(slots[i]))),
  ];
  cache.keep(Uint32Array.from(slots.filter((slot) => slot >= 0)));
  await load(link, context, { rowIds, limit: rowIds.length });
}

/** Fetches the rows of a target from `from` to `to`, and counts them all. Listed ids keep their order. */
export async function loadTarget(
  link: TableLink,
  context: Context,
  target: Target,
  from = 0,
  to = Infinity,
): Promise<{ rowIds: RowId[]; total: number }> {
  const subset = subsetOf(link, context, target);
  if (!target.rowIds) {
    const total = (await link.source.query(countOfSubset(subset), context.signal)).rows[0][0] as number;
    const limit = Math.max(0, Math.min(to, total) - from);
    return { rowIds: await load(link, context, { ...subset, offset: from, limit }), total };
  }
  const listed = [...new Set(target.rowIds.map(String))];
  const among = async (request: Omit<RowsRequest, 'limit'>): Promise<Set<string>> =>
    new Set((await load(link, context, { ...request, limit: listed.length })).map(String));
  const existing = await among({ rowIds: listed, staged: subset.staged });
  const unknown = listed.find((id) => !existing.has(id));
  if (unknown !== undefined)
    fail('not_found', `The table has no row with the id ${quote(unknown)}. Read the rows to get their ids.`);
  const passing = target.where === undefined && (target.scope ?? 'all') === 'all' ? existing : await among(subset);
  const rowIds = listed.filter((id) => passing.has(id));
  return { rowIds: rowIds.slice(from, to), total: rowIds.length };
}
