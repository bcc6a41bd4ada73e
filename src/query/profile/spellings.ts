import { inSteps, pause, type Sliced } from '../../base/slices.js';
import { slotRange, pickSlots } from '../../store/rows/slots.js';
import { cellAt } from '../../store/vectors/cells.js';
import { editDistance } from '../../values/names.js';
import { groupingCells, groupSizes } from '../group/grouping.js';
import type { Tally } from '../group/tally.js';

/** Typos are looked for only among this few texts, since every pair is compared. */
const MOST_TEXTS_COMPARED = 300;
const SHORTEST_COMPARED = 5;
const LONGEST_COMPARED = 40;
/** A text is taken for a typo only if the one that it resembles is this many times as common. */
const TIMES_AS_COMMON = 3;

/** Text without its case, accents, spaces and punctuation. Marks before digits stay, as in "-1.5". */
function skeletonOf(text: string): string {
  const plain = /[^ -~]/.test(text) ? text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : text;
  return plain.toLowerCase().replace(/\s+|[.,'’"_()-](?!\d)/g, '');
}

function isTypoOf(rare: string, common: string): boolean {
  const isComparable = (text: string): boolean =>
    text.length >= SHORTEST_COMPARED - 1 && text.length <= LONGEST_COMPARED && !/\d/.test(text);
  if (common.length < SHORTEST_COMPARED || Math.abs(rare.length - common.length) > 1) return false;
  if (!isComparable(rare) || !isComparable(common)) return false;
  const at = [...rare].findIndex((letter, i) => letter !== common[i]);
  const swapped = rare.slice(0, at) + rare.slice(at + 1, at + 2) + rare.slice(at, at + 1) + rare.slice(at + 2);
  return swapped === common || editDistance(rare, common) === 1;
}

/** The sets of texts that look like one thing, as indexes into `texts`, which has the commonest first. */
export function* similarSpellings(texts: Tally): Sliced<number[][]> {
  const grouping = yield* groupingCells(texts.values, skeletonOf);
  const { ids, firsts } = grouping;
  const leaders = slotRange(0, firsts.length).slice();
  if (firsts.length <= MOST_TEXTS_COMPARED) {
    const skeletons = Array.from(firsts, (first) => skeletonOf(String(cellAt(texts.values, first))));
    skeletons.forEach((skeleton, group) => {
      const least = texts.counts[firsts[group]] * TIMES_AS_COMMON;
      const common = skeletons.findIndex((other, at) => texts.counts[firsts[at]] >= least && isTypoOf(skeleton, other));
      if (common >= 0) leaders[group] = leaders[common];
    });
  }
  yield* pause(ids.length);
  const setIds = pickSlots(leaders, ids);
  const sizes = groupSizes({ ids: setIds, firsts });
  const sets = new Map<number, number[]>();
  yield* inSteps(setIds.length, (from, to) => {
    for (let index = from; index < to; index++) {
      const id = setIds[index];
      if (sizes[id] > 1 && sets.get(id)?.push(index) === undefined) sets.set(id, [index]);
    }
  });
  return [...sets.values()];
}
