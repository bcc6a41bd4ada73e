import type { Sliced } from '../../base/slices.js';
import type { Cells } from '../../store/vectors/cells.js';
import { isDateSerial, isoFromSerial, partsFromSerial, serialFromIso } from '../../values/dates.js';
import type { ColumnType, Scalar } from '../../values/scalar.js';
import { roundTo15Digits } from '../../values/text.js';
import { mappingDistinct } from './distinct.js';
import { HALF_MILLISECOND } from '../filter/operand.js';
import type { Bucket, Period } from '../query-types.js';

/** The serial number of a Monday. */
const MONDAY = 2;

function periodOf(day: number, period: Period): Scalar {
  if (period === 'day' || !isDateSerial(day)) return day;
  if (period === 'week') return day - ((((day - MONDAY) % 7) + 7) % 7);
  const iso = isoFromSerial(day);
  if (period === 'quarter') return `${iso.slice(0, 4)}-Q${Math.ceil(partsFromSerial(day).month / 3)}`;
  return iso.slice(0, period === 'month' ? 7 : 4);
}

function withNumbers(cells: Cells, change: (value: number) => number): Cells {
  const { length, codes, dictionary } = cells;
  const numbers = cells.numbers?.slice() ?? null;
  if (numbers !== null) for (let i = 0; i < length; i++) numbers[i] = change(numbers[i]);
  return { length, numbers, codes, dictionary };
}

/** How many widths fit below a value. 0.3 / 0.1 is 2.9999999999999996, and still three. */
function stepsBelow(value: number, width: number): number {
  const steps = value / width;
  return Math.floor(steps + Math.min(Math.abs(steps) * 2 ** -51, 2 ** -20));
}

/**
 * The bucket of each value: a day, the Monday of a week, "2025-03", "2025-Q1", "2025", or the number at which a
 * range starts. A value that is no date or number stays as it is, so that no row goes missing.
 */
export function* bucketCells(cells: Cells, bucket: Bucket): Sliced<Cells> {
  if (typeof bucket === 'number') {
    const steps = withNumbers(cells, (value) => stepsBelow(value, bucket));
    return yield* mappingDistinct(steps, (value) =>
      typeof value === 'number' ? roundTo15Digits(value * bucket) : value,
    );
  }
  const dayOf = (serial: number): number => Math.floor(serial + HALF_MILLISECOND);
  return yield* mappingDistinct(withNumbers(cells, dayOf), (value) => {
    const serial = typeof value === 'string' ? serialFromIso(value) : value;
    return typeof serial === 'number' ? periodOf(dayOf(serial), bucket) : value;
  });
}

/** The type of what {@link bucketCells} gives. */
export function bucketType(bucket: Bucket): ColumnType {
  if (typeof bucket === 'number') return 'number';
  return bucket === 'day' || bucket === 'week' ? 'date' : 'text';
}
