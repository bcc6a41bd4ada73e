import { isSameList } from '../base/same.js';
import { cellAt, type Cells } from '../store/vectors/cells.js';
import type { Sheet } from '../store/workbook.js';
import type { Area } from '../values/address.js';
import { foldCase } from '../values/compare.js';
import type { Scalar } from '../values/scalar.js';

const keyOf = (value: Scalar): Scalar => (typeof value === 'string' ? foldCase(value) : value);

/** What rules ask about all the cells that they cover. Whatever takes more than one pass waits until it is asked for. */
export class Statistics {
  readonly low: number;
  readonly high: number;
  readonly mean: number;
  readonly count: number;
  readonly #columns: readonly Cells[];
  #sorted?: Float64Array;
  #deviation?: number;
  #counts?: Map<Scalar, number>;

  constructor(columns: readonly Cells[]) {
    let [low, high, sum, count] = [Infinity, -Infinity, 0, 0];
    for (const { numbers } of columns) {
      for (let i = 0; numbers && i < numbers.length; i++) {
        const number = numbers[i];
        if (Number.isNaN(number)) continue;
        if (number < low) low = number;
        if (number > high) high = number;
        sum += number;
        count++;
      }
    }
    [this.#columns, this.low, this.high, this.mean, this.count] = [columns, low, high, sum / count, count];
  }

  /** The numbers, ascending. */
  get sorted(): Float64Array {
    if (this.#sorted) return this.#sorted;
    const all = new Float64Array(this.count);
    let at = 0;
    for (const { numbers } of this.#columns) {
      for (let i = 0; numbers && i < numbers.length; i++) if (!Number.isNaN(numbers[i])) all[at++] = numbers[i];
    }
    return (this.#sorted = all.sort());
  }

  get deviation(): number {
    const { mean, count } = this;
    return (this.#deviation ??= Math.sqrt(this.sorted.reduce((sum, number) => sum + (number - mean) ** 2, 0) / count));
  }

  /** As PERCENTILE.INC. */
  percentile(fraction: number): number {
    const { sorted } = this;
    const place = Math.min(1, Math.max(0, fraction)) * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  }

  /** How many cells hold the value, in any case. */
  occurrences(value: Scalar): number {
    if (!this.#counts) {
      this.#counts = new Map();
      for (const cells of this.#columns) {
        for (let i = 0; i < cells.length; i++) {
          const key = keyOf(cellAt(cells, i));
          this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
        }
      }
    }
    return this.#counts.get(keyOf(value)) ?? 0;
  }
}

const latest = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly statistics: Statistics }>();

/** The statistics of some areas. They are kept under `owner` for as long as those cells' columns stay the same. */
export function statisticsOf(owner: object, { columns, order }: Sheet, areas: readonly Area[]): Statistics {
  const parts = areas.flatMap(({ top, left, bottom, right }) =>
    top < order.count ? columns.slice(left, right).map(({ values }) => ({ values, top, bottom })) : [],
  );
  const inputs = [order, ...parts.flatMap(({ values, top, bottom }) => [values, top, bottom])];
  const known = latest.get(owner);
  if (known && isSameList(known.inputs, inputs)) return known.statistics;
  const statistics = new Statistics(
    parts.map(({ values, top, bottom }) => values.gather(order.slotsBetween(top, bottom))),
  );
  latest.set(owner, { inputs, statistics });
  return statistics;
}
