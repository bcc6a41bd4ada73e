import { StillLoading } from '../../../src/base/loading.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { ScreenCell } from '../../../src/operations/view/selection.js';
import { linkTargetAt, type LinkTarget } from '../../../src/rules/links.js';
import { areaAddress } from '../../../src/values/address.js';
import type { Grid } from '../grid.js';
import { storedCellAt } from './stored-cell.js';

/** What `read` gives, or nothing while a function that it needs is loading. */
export function ifLoaded<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof StillLoading) return undefined;
    throw thrown;
  }
}

export function linkOnScreen(screen: Screen, cell: ScreenCell): LinkTarget | undefined {
  const stored = storedCellAt(screen, cell);
  return stored && ifLoaded(() => linkTargetAt({ workbook: screen.workbook, sheet: screen.sheet }, stored));
}

/** Opens an address in a new tab that learns nothing of this page, or goes to a place in the workbook. */
export async function followLink(grid: Grid, { address, url, place }: LinkTarget): Promise<void> {
  if (url) return void window.open(url, '_blank', 'noopener,noreferrer');
  if (!place) return grid.notify(grid.strings.linkRefused(address));
  const { name: sheet, settings } = place.sheet;
  if (settings.isHidden) return grid.notify(grid.strings.linkHidden(sheet));
  if ((await grid.run('grid_activate_sheet', { sheet })).ok)
    await grid.run('grid_select', { sheet, range: areaAddress(place.area) });
}
