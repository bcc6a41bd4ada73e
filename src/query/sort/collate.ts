import { LIGHT_STEP, STEP, inSteps, type Sliced } from '../../base/slices.js';
import { slotRange } from '../../store/rows/slots.js';
import { warmTexts } from '../../store/vectors/text-index.js';
import { collatorFor } from '../../values/compare.js';
import { type Compare, mergeSort } from './merge.js';
import { sortByWords } from './radix.js';

/** Below this, learning the letters' order costs more than it saves. */
const FEW_TEXTS = 256;
/** Texts that agree for longer than this are left to the collator. */
const LONGEST_KEY = 256;

/** All texts end to end, each character as its place in the locale's alphabet, from 1. */
interface Keys {
  readonly letters: Uint16Array;
  readonly starts: Uint32Array;
  readonly bitsPerLetter: number;
}

/** Gives each character that is marked its place, ignoring case and accents; 0 for those that sorting passes over. */
function learnAlphabet(places: Uint16Array, locale: string): void {
  const used: string[] = [];
  places.forEach((isUsed, code) => isUsed && used.push(String.fromCharCode(code)));
  const { compare } = new Intl.Collator(locale, { sensitivity: 'base' });
  let [place, previous] = [0, ''];
  for (const character of used.sort(compare)) {
    if (compare(previous, character) !== 0) place++;
    places[character.charCodeAt(0)] = place;
    previous = character;
  }
}

function* keysOf(texts: readonly string[], locale: string): Sliced<Keys> {
  const starts = new Uint32Array(texts.length + 1);
  yield* inSteps(
    texts.length,
    (from, to) => {
      for (let i = from; i < to; i++) starts[i + 1] = starts[i] + Math.min(texts[i].length, LONGEST_KEY);
    },
    LIGHT_STEP,
  );
  const [letters, places] = [new Uint16Array(starts[texts.length]), new Uint16Array(1 << 16)];
  yield* inSteps(texts.length, (from, to) => {
    warmTexts(texts, from, to);
    for (let i = from; i < to; i++) copyLetters(texts[i], letters, starts[i], starts[i + 1], places);
  });
  learnAlphabet(places, locale);
  const ends = starts.slice(1);
  yield* inSteps(texts.length, (from, to) => {
    for (let i = from; i < to; i++)
      starts[i + 1] = placeLetters(letters, i > 0 ? ends[i - 1] : 0, ends[i], starts[i], places);
  });
  return { letters, starts, bitsPerLetter: 32 - Math.clz32(places.reduce((allBits, place) => allBits | place, 1)) };
}

function copyLetters(text: string, letters: Uint16Array, from: number, to: number, isUsed: Uint16Array): void {
  for (let at = from; at < to; at++) isUsed[(letters[at] = text.charCodeAt(at - from))] = 1;
}

/** Writes the places of some letters from `start` on, without those that have none, and gives where they end. */
function placeLetters(letters: Uint16Array, from: number, to: number, start: number, places: Uint16Array): number {
  let end = start;
  for (let at = from; at < to; at++) {
    const place = places[letters[at]];
    if (place !== 0) letters[end++] = place;
  }
  return end;
}

/** Sorts letter by letter, which is the locale's order except where it treats letters in pairs or splits one in two. */
function presort(order: Uint32Array, { letters, starts, bitsPerLetter }: Keys, compare: Compare): Sliced<void> {
  const lettersPerWord = Math.floor(32 / bitsPerLetter);
  return sortByWords(
    order,
    ({ items, words }, from, to, depth) => {
      let allBits = 0;
      for (let i = from; i < to; i++) {
        const first = starts[items[i]] + depth * lettersPerWord;
        const end = starts[items[i] + 1];
        let word = 0;
        for (let at = first; at < first + lettersPerWord; at++)
          word = (word << bitsPerLetter) | (at < end ? letters[at] : 0);
        allBits |= words[i] = word;
      }
      return allBits !== 0;
    },
    (tied) => mergeSort(tied, compare),
  );
}

/** The rank of each item in `order`. Unless it `isSorted`, there are none if the collator would swap a pair. */
function* rankInOrder(order: Uint32Array, compare: Compare, isSorted = false): Sliced<Uint32Array | undefined> {
  const ranks = new Uint32Array(order.length);
  for (let i = 1, rank = 0; i < order.length; i++) {
    const step = compare(order[i - 1], order[i]);
    if (step > 0 && !isSorted) return undefined;
    ranks[order[i]] = step !== 0 ? ++rank : rank;
    if (i % STEP === 0) yield;
  }
  return ranks;
}

/**
 * Each text's place in the locale's order, from 0; texts that the locale holds equal share one. A quick sort by
 * letters goes first, and the collator then checks every pair of neighbours.
 */
export function* rankTexts(texts: readonly string[], locale: string): Sliced<Uint32Array> {
  const compareTexts = collatorFor(locale).compare;
  const compare: Compare = (a, b) => compareTexts(texts[a], texts[b]);
  const order = slotRange(0, texts.length).slice();
  let ranks = yield* rankInOrder(order, compare);
  if (!ranks && texts.length > FEW_TEXTS) {
    yield* presort(order, yield* keysOf(texts, locale), compare);
    ranks = yield* rankInOrder(order, compare);
  }
  if (ranks) return ranks;
  yield* mergeSort(order, compare);
  return (yield* rankInOrder(order, compare, true)) as Uint32Array;
}
