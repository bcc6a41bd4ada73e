import { shownColumns } from '../../query/view/view-spec.js';
import type { SortKey, ViewSpec } from '../../query/view/view-types.js';
import type { Table } from '../../store/tables/table.js';
import type { QueryRequest, RowSubset, RowsRequest } from '../source.js';

/** The rows of a view, and their order. */
export type ViewRequest = Pick<RowsRequest, 'filter' | 'search'> & {
  readonly groupBy: SortKey[];
  readonly sort: readonly SortKey[];
};

/** What the database needs to know of a view. A search looks only at columns that its caller may read. */
export function viewRequest(table: Table, spec: ViewSpec): ViewRequest {
  const { filter, search: text, sort } = spec;
  const columnIds = shownColumns(table, spec)
    .filter((column) => !column.isForbidden)
    .map(({ id }) => id);
  return {
    filter: filter ?? undefined,
    search: text === '' ? undefined : { text, columnIds },
    groupBy: spec.groupBy.map(
      (columnId) => sort.find((key) => key.columnId === columnId) ?? { columnId, direction: 'asc' },
    ),
    sort,
  };
}

export function countOfSubset({ filter, search, where, rowIds, staged }: RowSubset): QueryRequest {
  return { filter, search, where, rowIds, staged, aggregate: [{ fn: 'count' }] };
}
