// How far a private formula spills is a secret too. So it is given the same room whatever it computes, and all of that is private.

import { tablesOf } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Shape } from './result-shape.js';

/** The width that a result gets when its formula doesn't tell. */
const SPARE_COLUMNS = 26;

/** The cells that an array could fill before it met an entry. */
export interface SpillReach {
  /** For each of the sheet's columns from the formula's own: the row at which they end. */
  readonly bottoms: readonly number[];
  /** How large the sheet has to be for it. */
  readonly rowCount: number;
  readonly columnCount: number;
}

/** The rows that a private result gets: enough for any table, with a header and a total. */
export function roomForRows({ sheets }: Workbook): number {
  return sheets.flatMap(tablesOf).reduce((most, { order }) => Math.max(most, order.count + 2), 0);
}

/** `isSecret` names the cells of which it can't be told whether they are blank. */
export function spillReach(
  { columns, order }: Sheet,
  { row: top, column: left }: { readonly row: number; readonly column: number },
  { isTall, width, rows }: Shape & { readonly rows: number },
  isSecret: (column: number, row: number) => boolean,
): SpillReach {
  const bottoms: number[] = [];
  const right = Math.min(left + width, columns.length);
  for (let column = left, limit = isTall ? order.count : top + 1; column < right; column++) {
    const { input, formulas } = columns[column];
    const isFree = (row: number, slot = order.slotAt(row)): boolean =>
      (input.get(slot) === null && !formulas.get(slot)) || isSecret(column, row);
    let bottom = input.isEmpty && formulas.size === 0 ? limit : column === left ? top + 1 : top;
    while (bottom < limit && isFree(bottom)) bottom++;
    if (bottom === top) break;
    bottoms.push((limit = bottom));
  }
  return {
    bottoms,
    rowCount: isTall && bottoms[0] === order.count ? top + rows : 0,
    columnCount: left + bottoms.length === columns.length ? left + (width === Infinity ? SPARE_COLUMNS : width) : 0,
  };
}
