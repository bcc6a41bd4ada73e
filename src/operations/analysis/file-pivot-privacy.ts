import type { Hidden } from '../../formula/privacy.js';
import { sourceAreaOf, sourceColumnsOf } from '../../query/pivot/source-rows.js';
import { objectsOf } from '../../store/looks/objects.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { parseArea } from '../../values/address.js';

/** The columns of a sheet in which a file's pivot tables show something that is hidden. */
export function privatePivotColumns(workbook: Workbook, sheet: Sheet, hidden: Hidden): number[] {
  return objectsOf(sheet, 'filePivot').flatMap((pivot) => {
    const [source, area] = [sourceAreaOf(pivot, workbook), parseArea(pivot.ranges[0])];
    const cells = source && hidden.get(source.sheet.id);
    if (!source || !area || !cells) return [];
    const { columns, order } = source.sheet;
    // Without a definition, any column of the source may be in it.
    const read = pivot.definition && [...sourceColumnsOf(pivot.definition, source, workbook.locale).values()];
    const isHidden = columns.slice(source.left, source.right).some(({ key }, i) => {
      const slots = read?.includes(source.left + i) === false ? undefined : cells.get(key);
      return slots === 'all' || (slots && order.rowsOf(slots).some((row) => row >= source.top && row < source.bottom));
    });
    return isHidden ? Array.from({ length: area.right - area.left }, (_, i) => area.left + i) : [];
  });
}
