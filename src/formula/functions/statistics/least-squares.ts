import { reserveArray } from '../../runtime.js';
import { dot, subtractMultiple, unitVector } from '../vectors.js';

export interface Fit {
  /** One for each column; 0 for a column that the earlier ones already explain. */
  coefficients: Float64Array;
  /** The variance of each coefficient, per unit of the residuals' variance. */
  variances: Float64Array;
  /** The sum of squares that each column explains beyond the earlier ones. */
  explained: Float64Array;
  residualSquares: number;
  /** How many columns were used. */
  rank: number;
}

/** A direction at right angles to the earlier ones, and the mix of the original columns that gives it. */
interface Axis {
  column: number;
  direction: Float64Array;
  squaredLength: number;
  mix: Float64Array;
}

/** A column is redundant if less than this share of its length lies outside the earlier ones. */
const REDUNDANT_BELOW = 1e-13;

/** Takes out of `vector` all that lies along the axes, and gives how much that was of each. */
function project(vector: Float64Array, axes: readonly Axis[]): Float64Array {
  const amounts = new Float64Array(axes.length);
  // The second pass removes what rounding left in the first.
  for (let pass = 0; pass < 2; pass++) {
    axes.forEach(({ direction, squaredLength }, i) => {
      const amount = dot(vector, direction) / squaredLength;
      subtractMultiple(vector, amount, direction);
      amounts[i] += amount;
    });
  }
  return amounts;
}

function axesOf(columns: readonly Float64Array[]): Axis[] {
  reserveArray(Math.min(columns.length, columns[0].length) * columns.length);
  const axes: Axis[] = [];
  columns.forEach((values, column) => {
    const direction = values.slice();
    const amounts = project(direction, axes);
    const squaredLength = dot(direction, direction);
    if (squaredLength <= dot(values, values) * REDUNDANT_BELOW ** 2 && squaredLength < Infinity) return;
    const mix = unitVector(columns.length, column);
    axes.forEach((axis, i) => subtractMultiple(mix, amounts[i], axis.mix));
    axes.push({ column, direction, squaredLength, mix });
  });
  return axes;
}

/** The mix of columns that comes closest to `ys`, by Gram–Schmidt. The normal equations would lose half the digits. */
export function leastSquares(columns: readonly Float64Array[], ys: Float64Array): Fit {
  const axes = axesOf(columns);
  const residuals = ys.slice();
  const amounts = project(residuals, axes);
  const [coefficients, variances, explained] = [0, 1, 2].map(() => new Float64Array(columns.length));
  axes.forEach(({ column, squaredLength, mix }, i) => {
    subtractMultiple(coefficients, -amounts[i], mix);
    mix.forEach((weight, j) => (variances[j] += weight ** 2 / squaredLength));
    explained[column] = amounts[i] ** 2 * squaredLength;
  });
  return { coefficients, variances, explained, residualSquares: dot(residuals, residuals), rank: axes.length };
}
