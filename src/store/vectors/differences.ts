import { BLANK_CODE, type Dictionary } from './dictionary.js';
import type { SlotSet } from '../rows/slots.js';

/** Values laid out as in `Cells`, with codes of any width. Past its end the list is blank. */
interface Listed {
  readonly length: number;
  readonly numbers: Float64Array | null;
  readonly codes: ArrayLike<number> | null;
  readonly dictionary: Dictionary;
}

const NOTHING = new Float64Array(0);

function noteNumbers(a: Float64Array, b: Float64Array, changed: SlotSet, first: number): void {
  for (let i = 0, end = Math.max(a.length, b.length); i < end; i++) {
    const from = i;
    for (; i < end; i++) {
      const x = i < a.length ? a[i] : NaN;
      const y = i < b.length ? b[i] : NaN;
      if (x === y || (Number.isNaN(x) && Number.isNaN(y))) break;
    }
    if (i > from) changed.addRange(first + from, first + i);
  }
}

function noteCodes(a: Listed, b: Listed, changed: SlotSet, first: number): void {
  const isSameCoding = b.dictionary.extends(a.dictionary) || a.dictionary.extends(b.dictionary) || !a.codes || !b.codes;
  for (let i = 0, end = Math.max(a.length, b.length); i < end; i++) {
    const x = a.codes && i < a.length ? a.codes[i] : BLANK_CODE;
    const y = b.codes && i < b.length ? b.codes[i] : BLANK_CODE;
    if (isSameCoding ? x !== y : a.dictionary.values[x] !== b.dictionary.values[y]) changed.add(first + i);
  }
}

/** Adds `first + i` to the set wherever item `i` of the two lists differs. */
export function noteDifferences(a: Listed, b: Listed, changed: SlotSet, first = 0): void {
  if (a.numbers || b.numbers) noteNumbers(a.numbers ?? NOTHING, b.numbers ?? NOTHING, changed, first);
  if (a.codes || b.codes) noteCodes(a, b, changed, first);
}
