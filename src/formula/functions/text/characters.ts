import { toText } from '../../coerce.js';
import { spend } from '../../runtime.js';
import { scalarKind } from '../define.js';

/** Text that a function reads through, charged by its length: an array can repeat one huge text at no cost. */
export const scannedText = scalarKind((value) => {
  if (typeof value === 'string') spend(value.length >> 2);
  return toText(value);
});

// A character is a Unicode code point, so an emoji counts once and is never cut in half.
const SURROGATE = /[\ud800-\udfff]/;

function codePoints(text: string): string[] {
  spend(text.length);
  return [...text];
}

export function countCharacters(text: string): number {
  return SURROGATE.test(text) ? codePoints(text).length : text.length;
}

/** `String.slice`, counting characters. */
export function sliceCharacters(text: string, start: number, end?: number): string {
  return SURROGATE.test(text) ? codePoints(text).slice(start, end).join('') : text.slice(start, end);
}

/** Changes case letter for letter, as Excel does: "ß" stays, rather than growing into "SS". */
function letterForLetter(change: (text: string) => string): (text: string) => string {
  return (text) => {
    const changed = change(text);
    if (changed.length === text.length) return changed;
    const letters = codePoints(text).map((letter) => (change(letter).length > letter.length ? letter : change(letter)));
    return letters.join('');
  };
}

export const upperCase = letterForLetter((text) => text.toUpperCase());

export const lowerCase = letterForLetter((text) => text.replaceAll('İ', 'i').toLowerCase());

/** Charges for the worst case of a search, which is long text that almost matches everywhere. */
export function spendOnSearch(wanted: string, within: string): void {
  spend((Math.max(0, within.length - wanted.length) * wanted.length) / 16);
}
