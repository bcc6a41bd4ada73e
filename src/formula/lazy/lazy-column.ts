import { countLeading } from '../../base/search-sorted.js';
import { buildCells, cellAt } from '../../store/vectors/cells.js';
import type { Scalar } from '../../values/scalar.js';
import { Grid, type Operand, type Window } from '../grid.js';
import { STEPS_WORTH_KEEPING } from '../memo.js';
import { STEPS_PER_VALUE, spend } from '../runtime.js';
import { sharedList, wholeList } from './lists.js';
import { union, type RowList } from './odd-rows.js';
import { Computed, Fixed, Stored, type ItemFunction, type Series, type List } from './series.js';
import { rowsOf, sizeOf, sparsityOf, type Sparsity } from './sparsity.js';

/** Lower columns are quicker to compute than to describe. */
const LOWEST_LAZY = 32;
/** A larger series is computed before more is built on it, since LET and REDUCE can double its size at each step. */
const LARGEST_SERIES = 48;
/** Computing a row alone costs as much as this many rows together. */
const COST_OF_LONE_ROW = 8;

/** The first items of a list, as a column. */
class ListGrid extends Grid {
  readonly isReference = false;
  readonly width = 1;

  constructor(
    readonly list: List,
    readonly height: number,
  ) {
    super();
  }

  get(row: number): Scalar {
    return cellAt(this.list.cells, row);
  }

  override window(): Window {
    return { cells: this.list.cells, start: 0, end: this.height };
  }
}

/** Some rows of a column, in order. All that are left out hold `rest`, and come after one that holds it too. */
export interface Sample {
  readonly rest: Scalar;
  readonly values: Grid;
  /** Begins with the row of each value. */
  readonly rows: RowList;
}

function withFirstOther(rows: RowList, height: number): RowList {
  let first = 0;
  while (rows[first] === first) first++;
  return first < height ? union(rows, [first]) : rows;
}

function sampleList(series: Series, sparsity: Sparsity | undefined, height: number): List {
  const rows = sparsity ? withFirstOther(rowsOf(sparsity), height) : Array.from({ length: height }, (_, row) => row);
  spend(rows.length * series.size * STEPS_PER_VALUE);
  return { height, rows, cells: buildCells(rows.length, (i) => series.at(rows[i])) };
}

/** What an operator or a function gives for columns. Only the rows that are needed are computed. */
export class LazyColumn extends Grid {
  readonly isReference = false;
  readonly width = 1;
  #loneRows = 0;
  #head?: LazyColumn;
  #sample?: Sample;

  constructor(
    readonly series: Computed,
    readonly height: number,
    /** The last of these rows repeats down to `height`. */
    readonly rowCount: number,
  ) {
    super();
  }

  override get storedHeight(): number {
    return this.rowCount;
  }

  get(row: number): Scalar {
    const { series, rowCount } = this;
    if (!series.whole && ++this.#loneRows * COST_OF_LONE_ROW > rowCount) wholeList(series, rowCount);
    if (!series.whole) spend(series.size * STEPS_PER_VALUE);
    return series.at(Math.min(row, rowCount - 1));
  }

  override window(): Window {
    const { series, height, rowCount } = this;
    return rowCount < height ? super.window(0) : { cells: wholeList(series, height).cells, start: 0, end: height };
  }

  override slice(top: number, left: number, height: number, width: number): Grid {
    return top === 0 && height === this.height && width === 1 ? this : super.slice(top, left, height, width);
  }

  override withoutRepeats(counts?: (value: Scalar) => boolean): LazyColumn {
    const { series, height, rowCount } = this;
    if (rowCount === height || counts?.(this.get(rowCount))) return this;
    return (this.#head ??= new LazyColumn(series, rowCount, rowCount));
  }

  override condensed(counts?: (value: Scalar) => boolean): Grid {
    return this.sample((rest) => !counts?.(rest))?.values ?? this.withoutRepeats(counts);
  }

  /** The rows that differ from the rest, if they can be found without computing all, and the rest can be left out. */
  sample(canLeaveOut: (rest: Scalar) => boolean): Sample | undefined {
    if (this.#sample) return canLeaveOut(this.#sample.rest) ? this.#sample : undefined;
    const { series, height, rowCount } = this;
    const sparsity = sparsityOf(series, rowCount);
    if (!sparsity || !canLeaveOut(sparsity.rest) || (rowCount < height && this.get(rowCount) !== sparsity.rest))
      return undefined;
    const { rest } = sparsity;
    const make = (count: number): List => {
      const further = count === rowCount ? sparsity : sparsityOf(series, count);
      return sampleList(series, further?.rest === rest ? further : undefined, count);
    };
    const isCheap = sizeOf(sparsity) * STEPS_PER_VALUE < STEPS_WORTH_KEEPING;
    const list = isCheap ? make(rowCount) : sharedList(series, `all but ${String(rest)}`, rowCount, make);
    const { rows = [] } = list;
    const count = countLeading(rows, (row) => row < rowCount);
    return (this.#sample = { rest, values: new ListGrid(list, count), rows });
  }
}

function seriesOf(operand: Operand): Series {
  if (!(operand instanceof Grid)) return new Fixed(operand);
  if (operand instanceof LazyColumn && operand.series.size <= LARGEST_SERIES) return operand.series;
  const { cells, start, end } = operand.withoutRepeats().window(0);
  return end - start === operand.height
    ? new Stored(cells, start, cells.length - start, null)
    : new Stored(cells, start, end - start, operand.get(operand.height - 1, 0));
}

/** `fn` item by item, if the grids among the operands are all tall columns of one height. */
export function lazily(fn: ItemFunction, operands: readonly Operand[]): LazyColumn | undefined {
  let height = 0;
  let rowCount = 0;
  for (const operand of operands) {
    if (!(operand instanceof Grid)) continue;
    if (operand.width > 1 || (height > 0 && operand.height !== height)) return undefined;
    height = operand.height;
    rowCount = Math.max(rowCount, operand.storedHeight);
  }
  return rowCount < LOWEST_LAZY
    ? undefined
    : new LazyColumn(new Computed(fn, operands.map(seriesOf)), height, rowCount);
}
