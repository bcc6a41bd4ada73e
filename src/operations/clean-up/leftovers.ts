import { shortened } from '../../base/shortened.js';
import { cellAt, type Cells } from '../../store/vectors/cells.js';
import { toValue } from '../../values/convert.js';
import type { ColumnType, Scalar, Value } from '../../values/scalar.js';

/** The cells that an operation could not deal with: how many, and a few of their distinct values. */
export interface Leftovers {
  readonly count: number;
  readonly examples: Value[];
}

const EXAMPLES = 5;
const CELLS_SAMPLED = 1000;
const LONGEST_EXAMPLE = 80;

/** A value as a report shows it. */
export function exampleOf(value: Scalar, type: ColumnType): Value {
  return shortened(toValue(value, type), LONGEST_EXAMPLE);
}

/** Sums up the items at the given indexes. */
export function leftoversOf(cells: Cells, indexes: Uint32Array, type: ColumnType): Leftovers {
  const distinct = new Set(Array.from(indexes.subarray(0, CELLS_SAMPLED), (i) => cellAt(cells, i)));
  const examples = [...distinct].slice(0, EXAMPLES).map((value) => exampleOf(value, type));
  return { count: indexes.length, examples };
}
