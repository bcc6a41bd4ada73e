// Measures that take in a list's numbers one after another, and so can go on from the row above.
import { countLeading } from '../../../base/search-sorted.js';
import { spend } from '../../runtime.js';
import { runningOverNumbers } from '../remember.js';
import { sorted, variance } from './descriptive.js';

/** Two passes are exact for short lists of round numbers, where one pass is off in the last digit. */
const MOST_READ_TWICE = 256;

/** Welford's sums, of the numbers' distances from the first. */
interface Spread {
  readonly count: number;
  readonly mean: number;
  readonly squares: number;
  readonly firstNumbers: readonly number[];
}

const spreadOf = runningOverNumbers<Spread>({ count: 0, mean: 0, squares: 0, firstNumbers: [] }, (soFar, numbers) => {
  let { count, mean, squares, firstNumbers } = soFar;
  if (count < MOST_READ_TWICE) firstNumbers = [...firstNumbers, ...numbers.subarray(0, MOST_READ_TWICE - count)];
  for (let i = 0; i < numbers.length; i++) {
    const distance = numbers[i] - firstNumbers[0];
    const step = distance - mean;
    mean += step / ++count;
    squares += step * (distance - mean);
  }
  return { count, mean, squares, firstNumbers };
});

export function varianceOf(operands: Parameters<typeof spreadOf>[0], of: 'sample' | 'population'): number {
  const { count, squares, firstNumbers } = spreadOf(operands);
  return count <= MOST_READ_TWICE ? variance(firstNumbers, of) : squares / (of === 'sample' ? count - 1 : count);
}

/** More new numbers than this are quicker to sort in than to insert. */
const MOST_INSERTED = 16;

/** `room` begins with the numbers. It is written to again when the range has grown. */
const orderOf = runningOverNumbers<{ count: number; room: Float64Array }>(
  { count: 0, room: new Float64Array(0) },
  (soFar, numbers) => {
    let { count, room } = soFar;
    const total = count + numbers.length;
    if (count === 0) return { count: total, room: sorted(numbers) };
    spend(numbers.length > MOST_INSERTED ? total * Math.log2(total) : (numbers.length * count) >> 5);
    if (total > room.length) (room = new Float64Array(total * 2)).set(soFar.room);
    if (numbers.length > MOST_INSERTED) {
      room.set(numbers, count);
      room.subarray(0, total).sort();
      return { count: total, room };
    }
    for (const value of numbers) {
      const at = countLeading(room.subarray(0, count), (other) => other < value);
      room.copyWithin(at + 1, at, count++)[at] = value;
    }
    return { count, room };
  },
);

/** The numbers in ascending order. A column of ranks shares the list, so neither write to it nor keep it. */
export function ascendingOf(operands: Parameters<typeof orderOf>[0]): Float64Array {
  const { count, room } = orderOf(operands);
  return count === room.length ? room : room.subarray(0, count);
}
