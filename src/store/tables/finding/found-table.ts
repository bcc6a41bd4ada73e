import type { Area } from '../../../values/address.js';
import type { Sheet, Workbook } from '../../workbook.js';
import { unusedTableName } from '../define.js';
import type { TablePlace } from './extent.js';
import { tableOver } from '../range-table.js';
import type { Table } from '../table.js';

/** Each table costs a little on every edit, so a sheet of countless small blocks gets only its largest. */
export const MOST_FOUND_TABLES = 64;

/** What finding needs to know. No table takes a name that `sheets` or `names` use, so give all the workbook's. */
export interface FindScope extends Pick<Workbook, 'locale' | 'settings' | 'sheets' | 'names'> {
  /** The range of the sheet's autofilter, whose first row its author made a header. */
  readonly autoFilter?: Area;
}

/** The table at a place, named so that it can join the sheet. */
export function foundTable(sheet: Sheet, { area, hasTotals }: TablePlace, scope: FindScope): Table {
  const name = unusedTableName({ names: scope.names, sheets: [...scope.sheets, sheet] });
  return tableOver(sheet, area, scope, { name, ...(hasTotals && { hasTotals }) });
}
