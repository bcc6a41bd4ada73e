import { Failure } from '../../base/failure.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { Column, Table } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import { resolveWhere } from '../filter/resolve-where.js';
import type { ViewSpec, Where } from './view-types.js';

function keepItems<T>(items: readonly T[], test: (item: T) => boolean): readonly T[] {
  return items.every(test) ? items : items.filter(test);
}

function keepEntries<T>(
  record: Readonly<Record<string, T>>,
  test: (key: string) => boolean,
): Readonly<Record<string, T>> {
  return Object.keys(record).every(test)
    ? record
    : Object.fromEntries(Object.entries(record).filter(([key]) => test(key)));
}

/** The filter without those of its top-level conditions that no longer make sense on this table. */
function applicableFilter(scope: FormulaScope, where: Where): Where | null {
  if (typeof where === 'object' && 'and' in where) {
    const operands = where.and.flatMap((operand) => applicableFilter(scope, operand) ?? []);
    if (operands.length === where.and.length && operands.every((operand, i) => operand === where.and[i])) return where;
    return operands.length === 0 ? null : { and: operands };
  }
  try {
    resolveWhere(scope, where, 'lenient');
    return where;
  } catch (thrown) {
    if (thrown instanceof Failure) return null;
    throw thrown;
  }
}

function trimSpec(scope: FormulaScope, spec: ViewSpec): ViewSpec {
  let ids: Set<string> | undefined;
  const has = (id: string): boolean =>
    (ids ??= new Set(scope.table.columns.filter((column) => !column.isForbidden).map((column) => column.id))).has(id);
  const groupBy = keepItems(spec.groupBy, has);
  const [start, end] = [keepItems(spec.pinnedColumns.start, has), keepItems(spec.pinnedColumns.end, has)];
  const fields = {
    sort: keepItems(spec.sort, ({ columnId }) => has(columnId)),
    filter: spec.filter === null ? null : applicableFilter(scope, spec.filter),
    groupBy,
    // Paths hold the keys of groups, so they go with the columns that those came from.
    collapsed: groupBy === spec.groupBy ? spec.collapsed : { all: false, except: [] },
    aggregations: keepEntries(spec.aggregations, has),
    hidden: keepItems(spec.hidden, has),
    pinnedColumns:
      start === spec.pinnedColumns.start && end === spec.pinnedColumns.end ? spec.pinnedColumns : { start, end },
    order: keepItems(spec.order, has),
    widths: keepEntries(spec.widths, has),
  };
  const isSame = Object.entries(fields).every(([key, value]) => value === spec[key as keyof ViewSpec]);
  return isSame ? spec : { ...spec, ...fields };
}

const latest = new WeakMap<Workbook, WeakMap<Table, { spec: ViewSpec; trimmed: ViewSpec }>>();

/** The spec without the fields that name missing or private columns, or that no longer fit them; the same object if none. */
export function applicableSpec(scope: FormulaScope, spec: ViewSpec): ViewSpec {
  const { workbook, table } = scope;
  const byTable = latest.get(workbook) ?? new WeakMap<Table, { spec: ViewSpec; trimmed: ViewSpec }>();
  const known = byTable.get(table);
  if (known && (known.spec === spec || known.trimmed === spec)) return known.trimmed;
  const trimmed = trimSpec(scope, spec);
  latest.set(workbook, byTable.set(table, { spec, trimmed }));
  return trimmed;
}

/** The columns of a view from start to end: those pinned at the start, those ordered, the rest, those pinned at the end. */
export function shownColumns(
  table: Table,
  { hidden, order, pinnedColumns: { start, end } }: ViewSpec,
): readonly Column[] {
  if (hidden.length + order.length + start.length + end.length === 0) return table.columns;
  const byId = new Map(table.columns.map((column) => [column.id, column]));
  const ids = new Set([...start, ...order, ...byId.keys()]);
  for (const id of end) if (!start.includes(id) && ids.delete(id)) ids.add(id);
  for (const id of hidden) ids.delete(id);
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}
