import { fail } from '../../base/failure.js';
import { LIMITS, checkLimit } from '../../base/limits.js';
import type { QueryAnswer } from '../../operations/analysis/query.js';
import { groupPath } from '../../query/view/outline.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { requireColumn } from '../../store/lookup.js';
import type { Table } from '../../store/tables/table.js';
import { toScalar } from '../../values/convert.js';
import type { Scalar, Value } from '../../values/scalar.js';
import type { QueryRequest } from '../source.js';
import type { ViewRequest } from './subsets.js';

/** Rows with the same keys down to some level. They are neighbours in the view's order. */
export interface RemoteGroup {
  readonly path: string;
  readonly level: number;
  readonly key: Scalar;
  /** The position of its first row. */
  readonly start: number;
  size: number;
}

/** A header, if the view is grouped, and the data rows that are shown right under it. */
export interface Section {
  readonly line: number;
  readonly group?: RemoteGroup;
  readonly isCollapsed: boolean;
  readonly start: number;
  readonly shown: number;
}

/** The query for a view's groups down to a depth, in their order. Each row is the keys, then the aggregates. */
export function groupsQuery(
  { filter, search, groupBy }: ViewRequest,
  depth: number,
  aggregate: QueryRequest['aggregate'],
): QueryRequest {
  const keys = groupBy.slice(0, depth);
  return {
    filter,
    search,
    aggregate,
    groupBy: keys.map(({ columnId }, i) => ({ column: columnId, as: `key ${i}` })),
    orderBy: keys.map(({ direction }, i) => ({ columnId: `key ${i}`, direction })),
    limit: LIMITS.groupsInDatabaseView,
  };
}

/** The keys at the start of a row of {@link groupsQuery}. */
export function keysIn(row: readonly Value[], table: Table, { groupBy }: ViewRequest, depth: number): Scalar[] {
  return groupBy.slice(0, depth).map(({ columnId }, i) => toScalar(row[i], requireColumn(table, columnId).type));
}

/** The groups of all levels, each before those inside it, from the count of each innermost one. */
export function groupsFrom({ rows, total }: QueryAnswer, table: Table, request: ViewRequest): RemoteGroup[] {
  checkLimit('groupsInDatabaseView', total, 'Group by a column with fewer values, or filter first.');
  if (rows.length < total)
    fail('limit_exceeded', `The server gives at most ${rows.length} groups, and there are ${total}.`);
  const groups: RemoteGroup[] = [];
  const open: RemoteGroup[] = [];
  let start = 0;
  for (const row of rows) {
    const keys = keysIn(row, table, request, request.groupBy.length);
    const size = row[keys.length] as number;
    keys.forEach((key, level) => {
      const path = groupPath(keys.slice(0, level + 1));
      if (open.at(level)?.path !== path) groups.push((open[level] = { path, level, key, start, size: 0 }));
      open[level].size += size;
    });
    start += size;
  }
  return groups;
}

/** The sections that can be seen, and how many lines they take. */
export function layOut(
  groups: readonly RemoteGroup[],
  total: number,
  { groupBy, collapsed }: ViewSpec,
): { sections: Section[]; lines: number } {
  if (groupBy.length === 0)
    return { sections: [{ line: 0, isCollapsed: false, start: 0, shown: total }], lines: total };
  const exceptions = new Set(collapsed.except);
  const sections: Section[] = [];
  let [lines, closedAt] = [0, Infinity];
  for (const group of groups) {
    if (group.level > closedAt) continue;
    const isCollapsed = collapsed.all !== exceptions.has(group.path);
    const shown = isCollapsed || group.level < groupBy.length - 1 ? 0 : group.size;
    closedAt = isCollapsed ? group.level : Infinity;
    sections.push({ line: lines, group, isCollapsed, start: group.start, shown });
    lines += 1 + shown;
  }
  return { sections, lines };
}
