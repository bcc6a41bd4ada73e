import { ERRORS, type Scalar } from '../../values/scalar.js';
import { ArrayGrid, Grid, type Operand } from '../grid.js';
import { STEPS_PER_VALUE, reserveArray, spend } from '../runtime.js';

/** The item of a grid that is stretched over a larger one: a single row or column repeats, and what is missing is #N/A. */
export function itemOf(grid: Grid, row: number, column: number): Scalar {
  const [y, x] = [grid.height === 1 ? 0 : row, grid.width === 1 ? 0 : column];
  return y < grid.height && x < grid.width ? grid.get(y, x) : ERRORS.na;
}

/** Applies `compute` item by item to operands of which some are grids. It must not keep the list that it is given. */
export function lift(operands: readonly Operand[], compute: (items: Scalar[]) => Scalar): Grid {
  const grids = operands.filter((operand) => operand instanceof Grid);
  const height = Math.max(...grids.map((grid) => grid.height));
  const width = Math.max(...grids.map((grid) => grid.width));
  const rowsThatDiffer = (grid: Grid): number =>
    grid.height === height || grid.height === 1 ? grid.storedHeight : grid.height + 1;
  const storedHeight = Math.max(...grids.map(rowsThatDiffer));
  reserveArray(storedHeight * width);
  spend(storedHeight * width * operands.length * STEPS_PER_VALUE);
  const items = [...operands] as Scalar[];
  const places = operands.flatMap((operand, place) => (operand instanceof Grid ? place : []));
  const values: Scalar[] = [];
  for (let row = 0; row < storedHeight; row++) {
    for (let column = 0; column < width; column++) {
      for (let i = 0; i < grids.length; i++) items[places[i]] = itemOf(grids[i], row, column);
      values.push(compute(items));
    }
  }
  return new ArrayGrid(height, width, values);
}
