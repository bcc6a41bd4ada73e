import { ERRORS } from '../../../values/scalar.js';
import { buildGrid, type Grid, type Operand } from '../../grid.js';
import { spend } from '../../runtime.js';

export function transposed(array: Grid): Grid {
  return buildGrid(array.width, array.height, (row, column) => array.get(column, row));
}

/** 0, 1, 2 and so on. */
export function positionsUpTo(count: number): number[] {
  spend(count * 8);
  return Array.from({ length: count }, (_, position) => position);
}

/** The rows, or with `isAcross` the columns, at these positions. There is no empty array, so none gives #CALC!. */
export function pickLines(array: Grid, positions: readonly number[], isAcross: boolean): Operand {
  if (positions.length === 0) return ERRORS.calc;
  return isAcross
    ? buildGrid(array.height, positions.length, (row, column) => array.get(row, positions[column]))
    : buildGrid(positions.length, array.width, (row, column) => array.get(positions[row], column));
}
