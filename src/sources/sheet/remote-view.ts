import type { QueryAnswer } from '../../operations/analysis/query.js';
import { aggregateType } from '../../query/group/aggregate.js';
import { groupPath } from '../../query/view/outline.js';
import type { ViewAggregate, ViewSpec } from '../../query/view/view-types.js';
import type { Column } from '../../store/tables/table.js';
import { toScalar } from '../../values/convert.js';
import { isDateType, type Scalar, type Value } from '../../values/scalar.js';
import type { QueryRequest } from '../source.js';
import { groupsFrom, groupsQuery, keysIn, type RemoteGroup } from './groups.js';
import { Pages, type PageSupplies } from './pages.js';
import type { Answers } from './query-cache.js';
import { countOfSubset, type ViewRequest } from './subsets.js';

/** How many rows a view has, how they are grouped, and those that are here. */
export interface ViewExtent {
  readonly groups: readonly RemoteGroup[];
  readonly pages: Pages;
}

const rowsByPath = new WeakMap<QueryAnswer, Map<string, Value[]>>();

/** One filter, order and grouping of a table. Its extent is fixed once known, so that rows stay put under edits. */
export class RemoteView {
  #extent?: ViewExtent;
  /** Shown while the rows are counted again, so that the screen keeps its place. */
  #outdated?: ViewExtent;

  constructor(
    private readonly supplies: PageSupplies & { readonly answers: Answers },
    readonly request: ViewRequest,
  ) {}

  /** Nothing while it is being fetched. */
  get extent(): ViewExtent | undefined {
    const answer = this.#extent ? undefined : this.supplies.answers.peek(this.#extentQuery);
    return answer && !answer.truncated && this.supplies.answers.isCurrent(this.#extentQuery)
      ? this.requireExtent()
      : (this.#extent ?? this.#outdated);
  }

  /** Throws `StillLoading` while it is being fetched. */
  requireExtent(): ViewExtent {
    if (this.#extent) return this.#extent;
    const answer = this.supplies.answers.require(this.#extentQuery);
    const groups = groupsFrom(answer, this.supplies.cache.table, this.request);
    const total = answer.rows.reduce((sum, row) => sum + (row.at(-1) as number), 0);
    return (this.#extent = { groups, pages: new Pages(this.supplies, this.request, total) });
  }

  countAgain(): void {
    [this.#outdated, this.#extent] = [this.extent, undefined];
  }

  /** Waits until the extent is known. */
  whenCounted(): Promise<void> {
    return this.supplies.answers.update(this.#extentQuery);
  }

  stop(): void {
    this.#extent?.pages.stop();
  }

  /** What a group, or with none the whole view, shows in a column. Blank until the database has said. */
  aggregate({ aggregations }: ViewSpec, group: RemoteGroup | undefined, column: Column, fn: ViewAggregate): Scalar {
    const { request } = this;
    const { table } = this.supplies.cache;
    const typeOf = (id: string): Column['type'] => table.columns.find((other) => other.id === id)?.type ?? 'text';
    const wanted = Object.entries({ ...aggregations, [column.id]: fn }).filter(([id, name]) =>
      isComputable(name, typeOf(id)),
    );
    const index = wanted.findIndex(([id]) => id === column.id);
    const depth = group ? group.level + 1 : 0;
    const measures = wanted.map(([id, name], i) => ({ fn: name, column: id, as: `value ${i}` }));
    const answer = index < 0 ? undefined : this.supplies.answers.peek(groupsQuery(request, depth, measures));
    if (!answer) return null;
    const rows =
      rowsByPath.get(answer) ?? new Map(answer.rows.map((row) => [groupPath(keysIn(row, table, request, depth)), row]));
    rowsByPath.set(answer, rows);
    return toScalar(rows.get(group?.path ?? groupPath([]))?.[depth + index], aggregateType(fn, column.type));
  }

  get #extentQuery(): QueryRequest {
    const { request } = this;
    const depth = request.groupBy.length;
    return depth === 0 ? countOfSubset(request) : groupsQuery(request, depth, [{ fn: 'count' }]);
  }
}

/** What a query would refuse, such as a sum of text, a view leaves blank. */
function isComputable(fn: ViewAggregate, type: Column['type']): boolean {
  if (fn.startsWith('count') || type === 'number') return true;
  return isDateType(type) ? fn !== 'sum' : type !== 'boolean' && (fn === 'min' || fn === 'max');
}
