import { slotRange } from '../../store/rows/slots.js';
import { collatorFor } from '../../values/compare.js';
import { sortByWords } from './radix.js';

/** Below this, learning the letters' order costs more than it saves. */
const FEW_TEXTS = 256;
/** Texts that agree for longer than this are left to the collator. */
const LONGEST_KEY = 256;

type Compare = (a: number, b: number) => number;

/** All texts end to end, each character as its place in the locale's alphabet, from 1. */
interface Keys {
  readonly letters: Uint16Array;
  readonly starts: Uint32Array;
  readonly bitsPerLetter: number;
}

/** The place of each used character, ignoring case and accents; 0 for those that sorting passes over. */
function learnAlphabet(characters: Uint16Array, locale: string): Uint16Array {
  const places = new Uint16Array(1 << 16);
  for (let i = 0; i < characters.length; i++) places[characters[i]] = 1;
  const used: string[] = [];
  places.forEach((isUsed, code) => isUsed && used.push(String.fromCharCode(code)));
  const { compare } = new Intl.Collator(locale, { sensitivity: 'base' });
  let [place, previous] = [0, ''];
  for (const character of used.sort(compare)) {
    if (compare(previous, character) !== 0) place++;
    places[character.charCodeAt(0)] = place;
    previous = character;
  }
  return places;
}

function keysOf(texts: readonly string[], locale: string): Keys {
  const starts = new Uint32Array(texts.length + 1);
  for (let i = 0; i < texts.length; i++) starts[i + 1] = starts[i] + Math.min(texts[i].length, LONGEST_KEY);
  const letters = new Uint16Array(starts[texts.length]);
  for (let i = 0; i < texts.length; i++) {
    const text = texts[i];
    for (let at = starts[i], end = starts[i + 1], j = 0; at < end;) letters[at++] = text.charCodeAt(j++);
  }
  const places = learnAlphabet(letters, locale);
  let [length, allBits] = [0, 1];
  for (let i = 0, at = 0; i < texts.length; starts[++i] = length) {
    for (const end = starts[i + 1]; at < end; at++) {
      const place = places[letters[at]];
      if (place !== 0) letters[length++] = place;
      allBits |= place;
    }
  }
  return { letters, starts, bitsPerLetter: 32 - Math.clz32(allBits) };
}

/** Sorts letter by letter, which is the locale's order except where it treats letters in pairs or splits one in two. */
function presort(order: Uint32Array, { letters, starts, bitsPerLetter }: Keys, compare: Compare): void {
  const lettersPerWord = Math.floor(32 / bitsPerLetter);
  sortByWords(order, ({ items, words }, from, to, depth) => {
    let allBits = 0;
    for (let i = from; i < to; i++) {
      const first = starts[items[i]] + depth * lettersPerWord;
      const end = starts[items[i] + 1];
      let word = 0;
      for (let at = first; at < first + lettersPerWord; at++)
        word = (word << bitsPerLetter) | (at < end ? letters[at] : 0);
      allBits |= words[i] = word;
    }
    if (allBits === 0) items.subarray(from, to).sort(compare);
    return allBits !== 0;
  });
}

/** The rank of each item in `order`. It stops, with `isSorted` false, at the first pair that the collator would swap. */
function rankInOrder(order: ArrayLike<number>, compare: Compare): { ranks: Uint32Array; isSorted: boolean } {
  const ranks = new Uint32Array(order.length);
  for (let i = 1, rank = 0; i < order.length; i++) {
    const step = compare(order[i - 1], order[i]);
    if (step > 0) return { ranks, isSorted: false };
    ranks[order[i]] = step < 0 ? ++rank : rank;
  }
  return { ranks, isSorted: true };
}

/**
 * Each text's place in the locale's order, from 0; texts that the locale holds equal share one. A quick sort by
 * letters goes first, and the collator then checks every pair of neighbours.
 */
export function rankTexts(texts: readonly string[], locale: string): Uint32Array {
  const compareTexts = collatorFor(locale).compare;
  const compare: Compare = (a, b) => compareTexts(texts[a], texts[b]);
  const order = slotRange(0, texts.length).slice();
  let result = rankInOrder(order, compare);
  if (!result.isSorted && texts.length > FEW_TEXTS) {
    presort(order, keysOf(texts, locale), compare);
    result = rankInOrder(order, compare);
  }
  // An array's sort makes use of the runs that are in order already.
  return (result.isSorted ? result : rankInOrder(Array.from(order).sort(compare), compare)).ranks;
}
