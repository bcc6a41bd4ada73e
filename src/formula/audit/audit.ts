import type { Workbook } from '../../store/workbook.js';
import { cellCountOf, hullOf, overlaps, type Area } from '../../values/address.js';
import { joinRegions, type Region } from '../graph/trace.js';
import { brokenRuns } from './broken-runs.js';
import { errorSources } from './error-sources.js';
import type { Suspect } from './finding.js';
import { Model } from './model.js';
import { faultySums } from './sums.js';
import { textNumbers } from './text-numbers.js';

/** Where two checks find the same cell, the earlier says more about it. */
const CHECKS = [errorSources, faultySums, brokenRuns, textNumbers];
/** More places with one cause than this are one finding. */
const MOST_TOLD_APART = 5;

/** One thing to look at. */
export interface Finding extends Suspect {
  /** How many of its cells are at fault. */
  readonly cellCount: number;
  /** The first of those. */
  readonly first: Region;
}

function findingsOf(suspects: readonly Suspect[]): Finding[] {
  const places = joinRegions(suspects).map((place) => ({ ...place, cellCount: cellCountOf(place), first: place }));
  if (places.length <= MOST_TOLD_APART) return places;
  const cellCount = places.reduce((sum, place) => sum + place.cellCount, 0);
  return [{ ...places[0], ...places.reduce<Area | undefined>(hullOf, undefined), cellCount }];
}

/** What looks wrong in a workbook, or in one region of it, in the order of its sheets and rows. */
export function auditWorkbook(workbook: Workbook, within?: Region): Finding[] {
  const model = new Model(workbook);
  const byCause = new Map<string, Suspect[]>();
  const taken = new Set<string>();
  for (const check of CHECKS) {
    for (const suspect of check(model)) {
      const { sheet, top, left, kind, cause } = suspect;
      const [place, key] = [`${sheet} ${top} ${left}`, `${sheet} ${kind} ${cause}`];
      const isOutside = within && (sheet !== within.sheet || !overlaps(suspect, within));
      if (isOutside || taken.has(place) || workbook.sheets[sheet].remote) continue;
      taken.add(place);
      if (!byCause.get(key)?.push(suspect)) byCause.set(key, [suspect]);
    }
  }
  return [...byCause.values()]
    .flatMap(findingsOf)
    .sort((a, b) => a.sheet - b.sheet || a.top - b.top || a.left - b.left);
}
