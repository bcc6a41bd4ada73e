import { fail } from '../../base/failure.js';
import type { FormulaScope } from '../../formula/scope.js';
import { resolveWhere } from '../../query/filter/resolve-where.js';
import { PLAIN_VIEW, type ViewSpec, type Where } from '../../query/view/view-types.js';
import { leavesOf, whereWithIds } from '../../query/filter/where-ids.js';
import { matchRows } from '../../query/filter/where.js';
import { requireColumn, requireRow } from '../../store/lookup.js';
import { quote } from '../../values/names.js';
import type { ViewInput } from './view-schema.js';

const DEFAULT_PAGE_SIZE = 50;

/** A view tolerates a filter that breaks later, so this is the one moment at which a broken one is refused. */
function checkedFilter(scope: FormulaScope, where: Where): Where {
  const condition = resolveWhere(scope, where);
  if (leavesOf(where).some((leaf) => typeof leaf === 'string')) matchRows(scope, condition, scope.table.order.slots);
  return whereWithIds(scope, where);
}

function pageOf({ index, number, size }: NonNullable<ViewInput['page']>, current: ViewSpec['page']): ViewSpec['page'] {
  if (index !== undefined && number !== undefined && number !== index + 1) {
    fail('invalid_argument', 'Give the page an index from 0 or a number from 1, not both.');
  }
  return { index: index ?? (number ?? 1) - 1, size: size ?? current?.size ?? DEFAULT_PAGE_SIZE };
}

function oneForEachColumn<Fn>(
  given: readonly { column: string; fn: Fn }[],
  idOf: (name: string) => string,
): [string, Fn][] {
  const second = given.find(({ column, fn }) =>
    given.some((other) => other.fn !== fn && idOf(other.column) === idOf(column)),
  );
  if (second)
    fail(
      'invalid_argument',
      `A view shows one aggregate of column ${quote(second.column)}. For several, use grid_query.`,
    );
  return given.map(({ column, fn }) => [column, fn]);
}

type Readers = { [Field in keyof ViewSpec]: (given: NonNullable<ViewInput[Field]>) => ViewSpec[Field] };

function readersFor(scope: FormulaScope, current: ViewSpec): Readers {
  const { table } = scope;
  const idOf = (name: string): string => requireColumn(table, name).id;
  const idsOf = (names: readonly string[] = []): string[] => [...new Set(names.map(idOf))];
  const byId = <T>(entries: [string, T][]): Record<string, T> =>
    Object.fromEntries(entries.map(([name, value]) => [idOf(name), value]));
  return {
    sort: (keys) =>
      keys
        .map(({ columnId, direction }) => ({ columnId: idOf(columnId), direction }))
        .filter(({ columnId }, i, all) => all.findIndex((key) => key.columnId === columnId) === i),
    filter: (where) => (where === '' ? null : checkedFilter(scope, where)),
    search: (text) => text,
    groupBy: idsOf,
    aggregations: (given) => byId(Array.isArray(given) ? oneForEachColumn(given, idOf) : Object.entries(given)),
    totals: (isShown) => isShown,
    collapsed: (given) => (typeof given === 'boolean' ? { all: given, except: [] } : given),
    hidden: idsOf,
    order: idsOf,
    pinnedColumns: (given) =>
      Array.isArray(given) ? { start: idsOf(given), end: [] } : { start: idsOf(given.start), end: idsOf(given.end) },
    pinnedRows: (ids) => [...new Set(ids.map((id) => table.rowIds.idOf(requireRow(table, id))))],
    page: (given) => pageOf(given, current.page),
    widths: (given) => byId(Object.entries(given)),
  };
}

/** The fields of a view that an input changes, checked against the table and with columns named by id. */
export function viewChanges(
  scope: FormulaScope,
  current: ViewSpec,
  { reapply, reset, ...fields }: Partial<ViewInput>,
): Partial<ViewSpec> {
  const base = reset ? PLAIN_VIEW : current;
  const readers = readersFor(scope, base) as Record<string, (given: unknown) => unknown>;
  const changes: Partial<ViewSpec> = Object.fromEntries(
    Object.entries(fields)
      .filter(([, given]) => given !== undefined)
      .map(([field, given]) => [field, given === null ? PLAIN_VIEW[field as keyof ViewSpec] : readers[field](given)]),
  );
  const changesRows = ['sort', 'filter', 'search', 'groupBy'].some((field) => field in changes);
  return {
    ...(reset && PLAIN_VIEW),
    ...(reapply && { search: base.search }),
    ...(changesRows && base.page && { page: { ...base.page, index: 0 } }),
    ...(changes.groupBy && { collapsed: { all: base.collapsed.all, except: [] } }),
    ...changes,
  };
}
