// Describing a sheet's tables, and knowing them again in another file.

import { isUsedCells, tablesOrUsedCells, usedCellsOf } from '../../store/tables/range-table.js';
import { tablesOf, type Table } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { cellAddress, parseCell, type Area } from '../../values/address.js';
import type { Block } from './recipe.js';

const folded = (header: string): string => header.trim().replace(/\s+/g, ' ').toLowerCase();

export function blocksOf(sheet: Sheet): Block[] {
  return tablesOrUsedCells(sheet)
    .filter(({ columns }) => columns.length > 0)
    .map((table) => ({
      ...(table.def.name !== undefined && { name: table.def.name }),
      firstRecord: cellAddress(table.records.top, table.records.left),
      rowCount: table.order.count,
      columns: table.columns.map(({ header }) => header),
      hasHeader: !isUsedCells(table) && table.area.top < table.records.top,
    }));
}

/** Where a block's records were. */
export function recordsOf({ firstRecord, rowCount, columns }: Block): Area {
  const { row, column } = parseCell(firstRecord) ?? { row: 0, column: 0 };
  return { top: row, left: column, bottom: row + rowCount, right: column + columns.length };
}

/** The place in a table of a block's column, or -1. Of columns with one header, the second is the second. */
export function columnNow({ columns }: Block, index: number, table: Table): number {
  const isSame = (header: string): boolean => folded(header) === folded(columns[index]);
  const places = table.columns.flatMap(({ header }, place) => (isSame(header) ? place : []));
  return places[columns.slice(0, index).filter(isSame).length] ?? -1;
}

const sharedColumns = (block: Block, table: Table): number =>
  block.columns.filter((_, index) => columnNow(block, index, table) >= 0).length;

/** The table with most of a block's headers. Among equals, that of the same name, else the one at the same rank. */
export function tableNow(block: Block, siblings: readonly Block[], sheet: Sheet): Table | undefined {
  if (!block.hasHeader && siblings.length === 1) return usedCellsOf(sheet);
  const shares = tablesOf(sheet).map((table) => ({ table, count: sharedColumns(block, table) }));
  const most = Math.max(block.columns.length / 2, ...shares.map(({ count }) => count));
  const best = shares.filter(({ count }) => count >= most).map(({ table }) => table);
  const twins = siblings.filter(({ columns }) => String(columns) === String(block.columns));
  const named = best.find(({ def }) => def.name !== undefined && def.name === block.name);
  return named ?? (best.length === twins.length ? best[twins.indexOf(block)] : undefined);
}

/** The only sheet that has the tables of one that is missing. A CSV file's sheet, for one, is named after the file. */
export function sheetLike(blocks: readonly Block[], sheets: readonly Sheet[]): Sheet | undefined {
  const hasTables = (sheet: Sheet): boolean =>
    blocks.every((block) => block.hasHeader && tableNow(block, blocks, sheet));
  const alike = blocks.length > 0 ? sheets.filter(hasTables) : [];
  return alike.length === 1 ? alike[0] : undefined;
}
