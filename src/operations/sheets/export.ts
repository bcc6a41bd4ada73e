import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { columnsInScope } from '../columns/named-columns.js';
import { defineAnswer, type Context, type Scope } from '../define.js';
import { scope } from '../input/fields.js';
import { EXPORT_FORMATS, type ExportFormat, type ExportRequest } from '../ports.js';

export const exportInput = v.strictObject({
  format: v.optional(v.picklist(EXPORT_FORMATS), 'csv'),
  scope: v.optional(scope, 'all'),
});

/** What goes into a file: the rows and columns of a scope that the caller may read. */
export function exportRequest(
  { format, scope: within }: { format: ExportFormat; scope: Scope },
  context: Context,
): ExportRequest {
  const { sheet, table, source, signal } = context;
  if (sheet.remote) fail('unsupported', "A database's table can't be exported from the page.");
  const sheets = context.workbook.sheets.filter(({ remote }) => !remote);
  const workbook =
    sheets.length === context.workbook.sheets.length ? context.workbook : { ...context.workbook, sheets };
  const slots = context.rows(within);
  const columns = columnsInScope(context, within);
  if (columns.length === 0) fail('invalid_argument', 'There are no columns to export.');
  return {
    format,
    workbook,
    sheet,
    table,
    slots,
    columns,
    isWhole: within === 'all' && !context.isTableNamed,
    source,
    signal,
  };
}

export const exportFile = defineAnswer({
  name: 'exportFile',
  takesTable: true,
  kind: 'read',
  description: 'Gives the person a file to download. You get no data from it.',
  guide:
    'xlsx with scope "all" has every sheet, with formulas; the others have the values of one sheet. Private cells are left out.',
  input: exportInput,
  effects: ['grid.export'],
  needs: 'writeFile',
  isNotable: true,
  prepare: async (input, context) => {
    const request = exportRequest(input, context);
    return context.isDryRun ? undefined : context.ports.writeFile?.(request);
  },
  run(_input, { ports }, file) {
    if (!file || !ports.download) fail('unsupported', 'There is nobody here to hand a file to.');
    ports.download(file, file.name);
    return { downloaded: file.name };
  },
});
