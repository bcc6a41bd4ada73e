// Finding the tables on a sheet: blocks with a header row over consistent rows. It changes no cell.

import { cellCountOf, hullOf, overlaps, type Area } from '../../values/address.js';
import { filledArea } from '../filled-cells.js';
import type { Sheet } from '../workbook.js';
import { withTable } from './define.js';
import { placeUnder, placesIn, type TablePlace } from './finding/extent.js';
import { MOST_FOUND_TABLES, foundTable, type FindScope } from './finding/found-table.js';
import { columnBands, isRowFilled, regionAround, regionsOf } from './finding/regions.js';
import { tablesOf } from './table.js';

/** A filter's rows may have blank ones among them, and rows that were added since under them. */
function filteredPlace(sheet: Sheet, filter: Area, others: readonly Area[]): TablePlace[] {
  const filled = filledArea(sheet, filter);
  if (
    filled?.top !== filter.top ||
    !isRowFilled(sheet, Math.max(filled.bottom - 1, filter.top + 1), filled.left, filled.right)
  )
    return [];
  const region = regionAround(sheet, filter.top, filled.left);
  // A filter on some columns hides the rows of those beside them too.
  const bands = columnBands(sheet, { ...hullOf(region, filled), top: filter.top }).filter((band) =>
    overlaps(band, filled),
  );
  const place = placeUnder(sheet, bands.reduce(hullOf, filled), others, filled.bottom);
  return others.some((other) => overlaps(other, place.area)) ? [] : [place];
}

/** For a reader of files: the sheet with a found table on each block of records that isn't a table yet. */
export function findTables(sheet: Sheet, scope: FindScope): Sheet {
  const taken = tablesOf(sheet).map(({ area }) => area);
  const places = scope.autoFilter ? filteredPlace(sheet, scope.autoFilter, taken) : [];
  // For each column, the tables in it that reach down to the region at hand.
  const reaching = sheet.columns.map((): Area[] => []);
  const take = (area: Area): void => reaching.slice(area.left, area.right).forEach((areas) => areas.push(area));
  [...taken, ...places.map(({ area }) => area)].forEach(take);
  for (const region of regionsOf(sheet).sort((a, b) => a.top - b.top)) {
    for (let at = region.left; at < region.right; at++)
      reaching[at] = reaching[at].filter(({ bottom }) => bottom > region.top - 2);
    for (const place of placesIn(sheet, region, [...new Set(reaching.slice(region.left, region.right).flat())])) {
      places.push(place);
      take(place.area);
    }
  }
  const kept = new Set(
    places.toSorted((a, b) => cellCountOf(b.area) - cellCountOf(a.area)).slice(0, MOST_FOUND_TABLES),
  );
  return places
    .filter((place) => kept.has(place))
    .reduce((all, place) => withTable(all, foundTable(all, place, scope)), sheet);
}
