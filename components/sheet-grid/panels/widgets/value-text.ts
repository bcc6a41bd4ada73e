import type { Value } from '../../../../src/values/scalar.js';

/** A value of the public API as plain text. */
export function textOfValue(value: Value): string {
  return typeof value === 'object' ? (value?.error ?? '') : String(value);
}

/** Text for a list in which "Oslo" and "Oslo " must be told apart. */
export function withVisibleSpaces(text: string): string {
  return text.replace(/^\s+|\s+$|\s{2,}/g, (spaces) => '␣'.repeat(spaces.length));
}

/** The lines of a field that holds a list, without the blank ones. */
export function splitLines(text: string): string[] {
  return text.split('\n').filter((line) => line.trim() !== '');
}
