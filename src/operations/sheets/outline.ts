import { looseAreas } from '../../store/tables/loose-cells.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress, hullOf } from '../../values/address.js';

export interface TableOutline {
  readonly name: string;
  /** With its header and totals rows. The records of a database table have no addresses, so it has none. */
  readonly range?: string;
  /** It is the one that a call means if it names no table. */
  readonly isMain?: true;
}

/** What is where on a sheet. */
export interface SheetOutline {
  readonly tables: TableOutline[];
  /** Ranges that between them hold the filled cells which are in no table. Absent if there are none. */
  readonly looseCells?: string[];
}

const MOST_RANGES = 8;

export function outlineOf(sheet: Sheet): SheetOutline {
  const main = mainTableOf(sheet);
  const tables = tablesOf(sheet)
    .toSorted((a, b) => a.area.top - b.area.top || a.area.left - b.area.left)
    .map((table): TableOutline => ({
      name: table.name,
      ...(!sheet.remote && table.columns.length > 0 && { range: areaAddress(table.area) }),
      ...(table === main && sheet.tables.length > 1 && { isMain: true }),
    }));
  const loose = sheet.remote ? [] : looseAreas(sheet);
  if (loose.length > MOST_RANGES) loose.push(loose.splice(MOST_RANGES - 1).reduce(hullOf));
  return { tables, ...(loose.length > 0 && { looseCells: loose.map(areaAddress) }) };
}

/** Whether a sheet is one table at A1 and nothing else, so that its size says where everything is. */
export function isPlainTable({ tables, looseCells }: SheetOutline, sheet: Sheet): boolean {
  const { name, range = 'A1' } = tables.at(0) ?? {};
  return tables.length === 1 && name === sheet.name && /^A1\b/.test(range) && !looseCells;
}
