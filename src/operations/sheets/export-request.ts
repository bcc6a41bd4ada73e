import { fail } from '../../base/failure.js';
import { checkFunctionsLoaded } from '../../formula/recalculate.js';
import { remoteTableOf } from '../../query/remote-table.js';
import { SlotSet, filterSlots } from '../../store/rows/slots.js';
import { usedCellsOf } from '../../store/tables/range-table.js';
import { columnsInScope } from '../columns/named-columns.js';
import type { Context, Scope } from '../define.js';
import type { ExportFormat, ExportRequest } from '../ports.js';

type Records = Pick<ExportRequest, 'table' | 'slots' | 'columns' | 'remote'>;

/** A selection that holds none of the table's records is written as the plain cells that it is. */
function selectedCells(context: Context): Records {
  const [blocks, table] = [context.selection(), usedCellsOf(context.sheet)];
  const [rows, keys] = [SlotSet.of(...blocks.map(({ slots }) => slots)), blocks.flatMap(({ columns }) => columns)];
  return {
    table,
    slots: filterSlots(table.order.slots, (slot) => rows.has(slot)),
    columns: table.columns.filter((column) => keys.some(({ key }) => key === column.key)),
  };
}

function recordsIn(context: Context, within: Scope): Records {
  const remote = within === 'selection' ? undefined : remoteTableOf(context.sheet);
  if (remote) {
    const [{ table }, columns] = [context, columnsInScope(context, within)];
    const spec = within === 'view' ? context.view().spec : undefined;
    return { table, columns, slots: new Uint32Array(0), remote: remote.records(table, columns, spec) };
  }
  const records = { table: context.table, slots: context.rows(within), columns: columnsInScope(context, within) };
  const isOutside = within === 'selection' && (records.slots.length === 0 || records.columns.length === 0);
  return isOutside ? selectedCells(context) : records;
}

/** What goes into a file: the cells of a sheet, or the records of a scope, that the caller may read. */
export function exportRequest(
  { format, scope: within }: { format: ExportFormat; scope: Scope },
  context: Context,
): ExportRequest {
  const { sheet, source, signal } = context;
  checkFunctionsLoaded(context.workbook);
  if (!sheet.remote) for (const other of context.workbook.sheets) remoteTableOf(other)?.waitForPivots();
  const sheets = context.workbook.sheets.filter(({ remote }) => !remote);
  const workbook =
    sheets.length === context.workbook.sheets.length ? context.workbook : { ...context.workbook, sheets };
  const records = recordsIn(context, within);
  const isWhole = within === 'all' && !context.isTableNamed && !sheet.remote;
  const isWorkbook = isWhole && format === 'xlsx';
  if (records.columns.length === 0 && !isWorkbook) fail('invalid_argument', 'There are no columns to export.');
  return { format, workbook, sheet, ...records, isWhole, source, signal };
}
