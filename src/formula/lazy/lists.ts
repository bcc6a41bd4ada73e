// The rows of a filled-down formula make the same series again and again, often each a row longer. They share one list
// of its values, so sums and the like go on from the row above, as they do over a range.
import { CellError, type Scalar } from '../../values/scalar.js';
import { Memo } from '../memo.js';
import { reserveArray, runtime, spend } from '../runtime.js';
import { Computed, Fixed, type Series, type List } from './series.js';

const MOST_VALUES_KEPT = 1 << 22;
const ASKED_ONCE = 'asked once';

let shared = { lists: new Memo<List | typeof ASKED_ONCE>(), valueCount: 0 };

/** Keys that are the same only for series with the same values. */
function keysOf(root: Series, kind: string): unknown[] {
  const keys: unknown[] = [];
  let text = `${kind} ${runtime.locale} ${runtime.epoch}`;
  const addValue = (value: Scalar): void => {
    if (value instanceof CellError) keys.push(value);
    text += typeof value === 'string' ? `"${value.length} ${value}` : ` ${value instanceof CellError ? '#' : value}`;
  };
  const add = (series: Series): void => {
    if (series instanceof Fixed) return addValue(series.value);
    if (series instanceof Computed) {
      keys.push(series.fn);
      text += `(${series.operands.length}`;
      return series.operands.forEach(add);
    }
    keys.push(series.cells);
    text += `[${series.start} ${series.reach}`;
    addValue(series.tail);
  };
  add(root);
  keys.push(text);
  return keys;
}

/** A list of at least `height` rows. From the second time that one is asked for, it is made with room to grow, and kept. */
export function sharedList(series: Series, kind: string, height: number, make: (height: number) => List): List {
  const keys = keysOf(series, kind);
  const known = shared.lists.get(keys);
  if (typeof known === 'object' && known.height >= height) return known;
  const list = make(known ? Math.max(height, Math.min(height * 2, series.reach)) : height);
  shared.valueCount += known ? list.cells.length : 1;
  if (shared.valueCount > MOST_VALUES_KEPT) shared = { lists: new Memo(), valueCount: 0 };
  shared.lists.set(keys, known ? list : ASKED_ONCE);
  return list;
}

/** All values of a series, for at least `height` rows. */
export function wholeList(series: Computed, height: number): List {
  if (series.whole && series.whole.height >= height) return series.whole;
  return (series.whole = sharedList(series, 'whole', height, (count) => {
    reserveArray(count);
    spend(count * series.size * 2);
    return { height: count, cells: series.first(count) };
  }));
}
