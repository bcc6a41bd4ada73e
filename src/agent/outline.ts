import { shortened } from '../base/shortened.js';
import { isClosed } from '../operations/ranges/contents.js';
import { withoutEmpty } from '../operations/ranges/dense-cells.js';
import { leading } from '../operations/ranges/excerpt.js';
import { usedArea } from '../store/filled-cells.js';
import { sheetById } from '../store/lookup.js';
import { mainTableOf } from '../store/tables/range-table.js';
import { tablesOf, type Table } from '../store/tables/table.js';
import type { Sheet, Workbook } from '../store/workbook.js';
import { areaAddress } from '../values/address.js';

/** In characters of JSON. */
const ROOM = { sheets: 6000, tablesOfSheet: 1500, headers: 400, names: 1500 };
const LONGEST_TEXT = 120;

function outlineOfTable({ name, sheet, area, records, columns }: Table): object {
  const headers = leading(
    columns.map(({ header }) => shortened(header, LONGEST_TEXT)),
    ROOM.headers,
  );
  return withoutEmpty({
    name,
    range: !sheet.remote && columns.length > 0 && areaAddress(area),
    headers,
    moreColumns: columns.length - headers.length,
    hasTotalsRow: area.bottom > records.bottom,
  });
}

function outlineOfSheet(sheet: Sheet, room: number): object {
  if (isClosed(sheet)) return { name: sheet.name, agentReadable: false };
  const [used, main] = [sheet.remote ? undefined : usedArea(sheet), mainTableOf(sheet)];
  const all = tablesOf(sheet).toSorted((a, b) => Number(b === main) - Number(a === main));
  const tables = leading(all.map(outlineOfTable), room);
  return withoutEmpty({
    name: sheet.name,
    usedRange: used && areaAddress(used),
    isHidden: sheet.settings.isHidden,
    tables,
    moreTables: all.length - tables.length,
  });
}

/** What is where in a workbook, within a budget: its sheets, their tables with the main one first, and its names. */
export function outlineOfWorkbook(workbook: Workbook): object {
  const room = Math.min(ROOM.tablesOfSheet, ROOM.sheets / workbook.sheets.length);
  const sheets = leading(
    workbook.sheets.map((sheet) => outlineOfSheet(sheet, room)),
    ROOM.sheets * 1.5,
  );
  const listed = workbook.names.filter(({ isHidden }) => !isHidden);
  const names = leading(
    listed.map(({ name, formula, scope }) => {
      const sheet = sheetById(workbook, scope ?? '');
      return [sheet ? `${sheet.name}!${name}` : name, shortened(formula, LONGEST_TEXT)] as const;
    }),
    ROOM.names,
  );
  return withoutEmpty({
    sheets,
    moreSheets: workbook.sheets.length - sheets.length,
    names: Object.fromEntries(names),
    moreNames: listed.length - names.length,
  });
}
