import { fail } from '../../base/failure.js';
import { sheetById } from '../../store/lookup.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import type { Table } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from './change-set.js';
import type { TableChanges } from './table-changes.js';

export interface HostSheets {
  /** The sheets that the host described when it made the controller. */
  readonly hostSheetIds: readonly string[];
}

/**
 * The tables that hold the host's records, in the order in which it gave them. A workbook that was opened or restored has
 * sheets of its own, which stand in by position.
 */
function hostTablesOf(workbook: Workbook, { hostSheetIds }: HostSheets): (Table | undefined)[] {
  const sheets = hostSheetIds.map((id) => sheetById(workbook, id));
  return (sheets.some(Boolean) ? sheets : workbook.sheets.slice(0, sheets.length)).map(
    (sheet) => sheet && mainTableOf(sheet),
  );
}

/** Without its table, nothing would tell the server of later edits, or they would go to it under other rows' ids. */
export function checkHostTablesKept({ before, after }: ChangeSet, state: HostSheets): void {
  const kept = hostTablesOf(after, state);
  const lost = hostTablesOf(before, state).find(
    (table, i) => table?.def.origin === 'declared' && table.id !== kept[i]?.id,
  );
  if (lost)
    fail('denied', `The app saves the records of ${quote(lost.name)}, so that table has to stay. Add a sheet instead.`);
}

/** The changes to the host's records. */
export function hostTablesIn(changes: ChangeSet, state: HostSheets): (TableChanges & { readonly after: Table })[] {
  const ids = hostTablesOf(changes.after, state).map((table) => table?.id);
  return changes.tables.filter((table): table is TableChanges & { after: Table } => ids.includes(table.id));
}
