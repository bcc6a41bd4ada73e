import { sheetById } from '../../store/lookup.js';
import type { Workbook } from '../../store/workbook.js';

/** A workbook that shows the results of another version of it, so that only what differs from that has to be computed. */
export function withResultsOf(lender: Workbook, workbook: Workbook): Workbook {
  const sheets = workbook.sheets.map((sheet) => {
    const computed = sheetById(lender, sheet.id)?.columns.filter(({ input, values }) => values !== input) ?? [];
    if (computed.length === 0) return sheet;
    const results = new Map(computed.map(({ key, values }) => [key, values]));
    const columns = sheet.columns.map((column) => {
      const values = results.get(column.key);
      return values ? { ...column, values } : column;
    });
    return { ...sheet, columns };
  });
  return { ...workbook, sheets };
}
