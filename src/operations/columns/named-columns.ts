import { shownColumns } from '../../query/view/view-spec.js';
import { readableColumns, requireColumn } from '../../store/lookup.js';
import type { Column, Table } from '../../store/tables/table.js';
import type { Context, Scope } from '../define.js';

/** The named columns, each once; if none is named, all that the caller may read. */
export function namedOrReadable(table: Table, names: readonly string[] | undefined): readonly Column[] {
  return names?.length ? [...new Set(names.map((name) => requireColumn(table, name)))] : readableColumns(table);
}

/** The columns of a scope that the caller may read: all, those that the view shows, or the selected ones among those. */
export function columnsInScope(context: Context, within: Scope = 'all'): Column[] {
  const { table } = context;
  const columns = within === 'all' ? table.columns : shownColumns(table, context.view().spec);
  const selected =
    within === 'selection' && new Set(context.selection().flatMap((block) => block.columns.map(({ key }) => key)));
  return columns.filter((column) => !column.isForbidden && (!selected || selected.has(column.key)));
}
