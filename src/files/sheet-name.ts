import { foldCase } from '../values/compare.js';
import { unusedName } from '../values/names.js';

const LONGEST_NAME = 31;

/** The nearest name that Excel allows a sheet, and that none of `taken` has. */
export function sheetNameFrom(text: string, taken: readonly string[] = []): string {
  const used = new Set(['history', ...taken.map(foldCase)]);
  const isTaken = (name: string): boolean => used.has(foldCase(name));
  const within = (length: number): string =>
    text
      .replace(/[[\]:*?/\\\p{Cc}]/gu, ' ')
      .slice(0, length)
      .replace(/^['\s]+|['\s\p{Cs}]+$/gu, '') || 'Sheet1';
  return isTaken(within(LONGEST_NAME)) ? unusedName(within(LONGEST_NAME - 4), isTaken, ' ') : within(LONGEST_NAME);
}
