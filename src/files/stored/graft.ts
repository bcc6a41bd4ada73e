// Versions of a sheet can be compared only if they share their row ids, and one that was read from storage has its own.

import { isSameData } from '../../base/same.js';
import { sheetById } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import { isComputedSheet, type Sheet, type Workbook, type WorkbookSettings } from '../../store/workbook.js';
import type { Contents } from '../types.js';
import { storeSettings } from './settings.js';

/** Has a live sheet's row ids take in those of a stored version, unless the two give one slot or one id to different rows. */
function takeRowIds({ rowIds, order }: Sheet, stored: Sheet): boolean {
  const { size, firstRecord } = stored.rowIds;
  if (rowIds.size > 0 && rowIds.firstRecord !== firstRecord) return false;
  const unknown: Slot[] = [];
  for (let slot = 0; slot < size; slot++) {
    const [ours, theirs] = [rowIds.givenId(slot), stored.rowIds.givenId(slot)];
    // The id of a removed row isn't stored.
    if (ours === theirs || (theirs === undefined && !stored.order.has(slot))) continue;
    if (ours !== undefined || theirs === undefined || order.has(slot) || rowIds.slotOf(theirs) >= 0) return false;
    unknown.push(slot);
  }
  rowIds.firstRecord = firstRecord;
  if (size > rowIds.size) rowIds.allocate(size - rowIds.size);
  for (const slot of unknown) rowIds.assign(stored.rowIds.idOf(slot), slot);
  return true;
}

/** A package is never changed once it is read, so its bytes needn't be compared. */
function sharedSettings(present: WorkbookSettings, stored: WorkbookSettings): WorkbookSettings {
  const [ours, theirs] = [present, stored].map(
    (settings) => storeSettings(settings, ({ length }) => length) as WorkbookSettings,
  );
  const same = (Object.keys(stored) as (keyof WorkbookSettings)[]).filter((key) => isSameData(ours[key], theirs[key]));
  return { ...stored, ...Object.fromEntries(same.map((key) => [key, present[key]])) };
}

/** Stored contents as another version of a live workbook. A sheet that has gone its own way stays a stranger to its namesake. */
export function graft(live: Workbook, stored: Contents): Workbook {
  const { title = live.title, names = [], settings = {} } = stored;
  const sheets = stored.sheets.map((sheet) => {
    const twin = sheetById(live, sheet.id);
    const isVersion = twin && ((isComputedSheet(twin) && isComputedSheet(sheet)) || takeRowIds(twin, sheet));
    return isVersion ? { ...sheet, rowIds: twin.rowIds } : sheet;
  });
  return { ...live, title, names, sheets, settings: sharedSettings(live.settings, settings) };
}
