import type { Sliced } from '../../base/slices.js';
import { ERRORS, type Scalar } from '../../values/scalar.js';
import type { ReadExtent } from '../evaluate/frame.js';
import type { Run } from '../graph/runs.js';
import { ArrayGrid, type Grid } from '../grid.js';
import { positionOf } from '../syntax/area-reference.js';

/** A cell by position. */
export interface Cell {
  readonly sheet: number;
  readonly column: number;
  readonly row: number;
}

/** A calculation in which cells can be made to show other values than their own. */
export interface Scenario {
  hold(cell: Cell, value: Scalar): void;
  resultAt(cell: Cell): Sliced<Scalar>;
}

/**
 * The cells of a data table. With two inputs, each is the formula at the table's outer corner, given the values above it
 * and to its left. With one, the values run along one edge and the formulas along the other.
 */
export function* dataTableOf({ sheet, column: left, top, program, formula }: Run, scenario: Scenario): Sliced<Grid> {
  const { height = 1, width = 1 } = formula?.array ?? {};
  const cellOf = (input?: ReadExtent): Cell | undefined =>
    input && { sheet: input.sheet, column: input.left, row: positionOf(input.top, top) };
  const [rowInput, columnInput] = [program.whatIf?.rowInput, program.whatIf?.columnInput].map(cellOf);
  if (top === 0 || [rowInput, columnInput].some((cell) => cell && cell.row < 0))
    return new ArrayGrid(height, width, new Array<Scalar>(width).fill(ERRORS.ref));
  const above = (x: number): Cell => ({ sheet, column: left + x, row: top - 1 });
  const beside = (y: number): Cell => ({ sheet, column: left - 1, row: top + y });
  // The edges are read first, since they may be computed from the very cells that they stand in for.
  const [rowValues, columnValues]: Scalar[][] = [[], []];
  for (let x = 0; x < width; x++) rowValues.push(yield* scenario.resultAt(above(x)));
  for (let y = 0; y < height; y++) columnValues.push(yield* scenario.resultAt(beside(y)));
  const values = new Array<Scalar>(height * width);
  for (let i = 0; i < values.length; i++) {
    // In this order the formulas of one scenario are computed together.
    const [y, x] = rowInput ? [i % height, Math.floor(i / height)] : [Math.floor(i / width), i % width];
    if (rowInput) scenario.hold(rowInput, rowValues[x]);
    if (columnInput) scenario.hold(columnInput, columnValues[y]);
    values[y * width + x] = (yield* scenario.resultAt(!rowInput ? above(x) : columnInput ? above(-1) : beside(y))) ?? 0;
  }
  return new ArrayGrid(height, width, values);
}
