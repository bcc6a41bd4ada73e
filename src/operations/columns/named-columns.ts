import { shownColumns } from '../../query/view/view-spec.js';
import { isForbidden, readableColumns, requireColumn } from '../../store/lookup.js';
import type { Column } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import type { Context, Scope } from '../define.js';

/** The named columns, each once; if none is named, all that the caller may read. */
export function namedOrReadable(sheet: Sheet, names: readonly string[] | undefined): readonly Column[] {
  return names?.length ? [...new Set(names.map((name) => requireColumn(sheet, name)))] : readableColumns(sheet);
}

/** The columns of a scope that the caller may read: all, those that the view shows, or the selected ones among those. */
export function columnsInScope(context: Context, within: Scope = 'all'): Column[] {
  const { sheet } = context;
  const columns = within === 'all' ? sheet.columns : shownColumns(sheet, context.view().spec);
  const selected =
    within === 'selection' && new Set(context.selection().flatMap((block) => block.columns.map(({ id }) => id)));
  return columns.filter((column) => !isForbidden(column) && (!selected || selected.has(column.id)));
}
