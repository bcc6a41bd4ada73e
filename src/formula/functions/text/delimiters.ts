import { ERRORS } from '../../../values/scalar.js';
import { toText } from '../../coerce.js';
import { toGrid } from '../../grid.js';
import { orRaise, spend } from '../../runtime.js';
import { lowerCase } from './characters.js';
import { valuesOf } from '../collect.js';
import { numberKind, operandKind } from '../define.js';

/** One text, or an array of them. */
export const textList = operandKind((value) => valuesOf(toGrid(value)).map((item) => orRaise(toText(item))));

/** An option that is 0 or 1, and nothing else. */
export const toggle = numberKind((value) => (value >= 0 && value < 2 ? value >= 1 : ERRORS.value));

export interface TextSpan {
  readonly start: number;
  readonly end: number;
}

interface Search {
  readonly ignoresCase: boolean;
  readonly isBackward?: boolean;
  readonly limit?: number;
}

/** Where any of the delimiters stand in text, without overlaps and in the order found. Empty ones are nowhere. */
export function findDelimiters(text: string, delimiters: readonly string[], search: Search): TextSpan[] {
  const { ignoresCase, isBackward, limit = Infinity } = search;
  const within = ignoresCase ? lowerCase(text) : text;
  const wanted = (ignoresCase ? delimiters.map(lowerCase) : delimiters).filter(Boolean);
  for (const delimiter of wanted) spend(text.length * delimiter.length);
  const spans: TextSpan[] = [];
  for (let passed = 0; passed < text.length && spans.length < limit;) {
    const at = isBackward ? text.length - passed : passed;
    const found = wanted.find((item) => (isBackward ? within.endsWith(item, at) : within.startsWith(item, at)));
    if (found) spans.push(isBackward ? { start: at - found.length, end: at } : { start: at, end: at + found.length });
    passed += found?.length ?? 1;
  }
  return spans;
}
