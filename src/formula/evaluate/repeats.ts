import { CellError } from '../../values/scalar.js';
import { Memo, STEPS_WORTH_KEEPING } from '../memo.js';
import { Abort, runtime } from '../runtime.js';
import type { Expression, Frame, Result } from './frame.js';

/** The frame and the cells' values, unless one can't be read yet or at all: the formula itself may never read it. */
function keysOf(frame: Frame, cells: readonly Expression['value'][]): unknown[] | undefined {
  const { book } = frame.reader;
  if (book.awaited) return undefined;
  try {
    const keys = [frame, ...cells.map((value) => value(frame))];
    return book.awaited ? undefined : keys;
  } catch (thrown) {
    if (thrown instanceof Abort) return undefined;
    throw thrown;
  } finally {
    book.awaited = undefined;
  }
}

/**
 * Computes a costly subexpression once for each set of values that its row's cells have, so that `MEDIAN(IF([group]=[@group],
 * [x]))` takes a pass for each group and not for each row. Results last as long as the frame's constant subexpressions do.
 */
export function oncePerValues(
  evaluate: Expression['evaluate'],
  cells: readonly Expression['value'][],
): Expression['evaluate'] {
  let results: Memo<Result> | undefined;
  return (frame) => {
    const keys = results && keysOf(frame, cells);
    const known = keys && results?.get(keys);
    if (known !== undefined) return known;
    const { stepsLeft } = runtime;
    const result = evaluate(frame);
    const isValue = typeof result !== 'object' || result instanceof CellError;
    if (isValue && stepsLeft - runtime.stepsLeft > STEPS_WORTH_KEEPING && !frame.reader.book.awaited) {
      results ??= new Memo();
      if (keys) results.set(keys, result);
    }
    return result;
  };
}
