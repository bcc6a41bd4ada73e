import { oncePerCode } from '../../store/vectors/cells.js';
import { BLANK_CODE } from '../../store/vectors/dictionary.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { Sheet } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';

/** Consecutive rows of a column whose cells are of one class. */
export interface Stretch<T> {
  readonly top: number;
  bottom: number;
  readonly class: T;
}

/** The stretches of the cells, other than numbers and blanks, that have a class. Each distinct value is classed once. */
export function classedStretches<T>(
  { order }: Sheet,
  vector: Vector,
  classOf: (value: Scalar) => T | false,
): Stretch<T>[] {
  const cells = vector.gather(order.slots);
  const { codes } = cells;
  const stretches: Stretch<T>[] = [];
  if (!codes) return stretches;
  const classOfCode = oncePerCode(cells, classOf);
  for (let row = 0; row < codes.length; row++) {
    const found = codes[row] > BLANK_CODE && classOfCode(codes[row]);
    if (found === false) continue;
    const last = stretches.at(-1);
    if (last?.bottom === row && last.class === found) last.bottom++;
    else stretches.push({ top: row, bottom: row + 1, class: found });
  }
  return stretches;
}
