import { findCoded, type Cells } from '../../../store/vectors/cells.js';
import { CellError, ERRORS, isError, type Scalar } from '../../../values/scalar.js';
import type { Grid } from '../../grid.js';
import { LazyColumn, lazily } from '../../lazy/lazy-column.js';
import type { ItemFunction } from '../../lazy/series.js';
import { spend } from '../../runtime.js';
import { sumOf } from '../collect.js';
import { sum } from './sum.js';

const TIMES: ItemFunction = {
  actsAs: '*',
  compute([a, b]) {
    if (isError(a) || isError(b)) return isError(a) ? a : b;
    const product = (typeof a === 'number' ? a : 0) * (typeof b === 'number' ? b : 0);
    return Number.isFinite(product) ? product : ERRORS.num;
  },
};

/** Adds the rows past a sheet's edge, which all hold `term`. Fractions go one by one, to round as rows on the sheet do. */
function withRepeats(soFar: number, term: number, count: number): number {
  if (term === 0 || (Number.isInteger(term) && Number.isInteger(soFar))) return soFar + term * count;
  spend(count);
  let total = soFar;
  for (let i = 0; i < count; i++) total += term;
  return total;
}

const lastWindows = new WeakMap<Cells, { start: number; end: number }>();

/** Whether a column is the one that was asked about last, with more rows. */
function isGrowing(column: Grid): boolean {
  if (!column.isReference) return false;
  const window = column.window(0);
  const last = lastWindows.get(window.cells);
  lastWindows.set(window.cells, { start: window.start, end: window.end });
  return last?.start === window.start && last.end < window.end;
}

/** The sum of columns of which few rows count, or that go on from the row above. None where it would be an error. */
function sumOfLazyProducts([first, ...others]: Grid[]): number | undefined {
  let product: Grid | undefined = first;
  for (const factors of others) product &&= lazily(TIMES, [product, factors]);
  if (!product) return undefined;
  const { height, storedHeight } = product;
  const tail = storedHeight < height ? product.get(storedHeight, 0) : 0;
  try {
    return withRepeats(sum([product.withoutRepeats()]), typeof tail === 'number' ? tail : 0, height - storedHeight);
  } catch (thrown) {
    if (thrown instanceof CellError) return undefined;
    throw thrown;
  }
}

function sumOfAllProducts(grids: Grid[]): Scalar {
  const [{ height }] = grids;
  const rows = Math.max(...grids.map(({ storedHeight }) => storedHeight));
  const usedWidth = Math.max(...grids.map((factors) => factors.usedWidth));
  const heads = grids.map((factors) => factors.withoutRepeats(() => factors.storedHeight < rows));
  spend(rows * usedWidth * grids.length);
  let total = 0;
  for (let column = 0; column < usedWidth; column++) {
    const products = new Float64Array(rows).fill(1);
    for (const factors of heads) {
      const cells = factors.cells(column);
      const errorRow = findCoded(cells, isError);
      if (errorRow >= 0) return factors.get(errorRow, column);
      const { numbers } = cells;
      const length = numbers ? Math.min(rows, cells.length) : 0;
      products.fill(0, length);
      if (numbers) for (let row = 0; row < length; row++) products[row] *= numbers[row] || 0;
    }
    total += withRepeats(sumOf(products), products[rows - 1], height - rows);
  }
  return total;
}

export function sumOfProducts(grids: Grid[]): Scalar {
  const [{ height, width, size }] = grids;
  if (grids.some((other) => other.height !== height || other.width !== width)) return ERRORS.value;
  if (size === 1 && grids.some((cell) => typeof cell.at(0) === 'string' || cell.at(0) === null)) return ERRORS.value;
  const isLazy = grids.some((grid) => grid instanceof LazyColumn) || (width === 1 && size > 1 && isGrowing(grids[0]));
  return (isLazy ? sumOfLazyProducts(grids) : undefined) ?? sumOfAllProducts(grids);
}
