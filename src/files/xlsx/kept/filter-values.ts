// A filter lists the values that are ticked in it, which are copies of cells.

import { cellText } from '../../../store/cell-style.js';
import { objectsOf } from '../../../store/looks/objects.js';
import { columnAt } from '../../../store/tables/table.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { parseArea } from '../../../values/address.js';
import { foldCase } from '../../../values/compare.js';
import { linked, xmlOf, type Part } from '../package/parts.js';
import { fromFileText } from '../package/text.js';
import { child, children, descendants, numberOf, removeChildren, setAttributes, type XmlNode } from '../package/xml.js';
import type { SheetOutput } from '../write/output.js';

/** The list of each filtered column of a sheet and its tables, with the items that no cell of that column shows. */
function unshownItems(part: Part, sheet: Sheet, workbook: Workbook): { list: XmlNode; items: XmlNode[] }[] {
  const filters = [part, ...linked(part, 'table')].flatMap((each) => descendants(xmlOf(each), 'autoFilter'));
  return filters.flatMap((filter) =>
    children(filter, 'filterColumn').flatMap((node) => {
      const [list, area] = [child(node, 'filters'), parseArea(filter.attributes.ref ?? '')];
      if (!list || !area) return [];
      const index = area.left + (numberOf(node, 'colId') ?? 0);
      const keyOf = ({ attributes: { val = '' } }: XmlNode): string => foldCase(fromFileText(val).trim());
      const unshown = new Set(children(list, 'filter').map(keyOf));
      const end = index < sheet.columns.length ? sheet.order.count : 0;
      for (let row = area.top + 1; row < end && unshown.size > 0; row++) {
        const slot = sheet.order.slotAt(row);
        unshown.delete(foldCase(cellText(columnAt(sheet, index, slot), slot, workbook).trim()));
      }
      return { list, items: children(list, 'filter').filter((item) => unshown.has(keyOf(item))) };
    }),
  );
}

/** The sheet with a note of the ticked values that no cell shows when it is opened, perhaps as they are spelled otherwise here. */
export function withUnshownValues(sheet: Sheet, workbook: Workbook, book: Part): Sheet {
  const [kept] = objectsOf(sheet, 'kept');
  const unshownValues = linked(book)
    .filter(({ path }) => path === kept.part)
    .flatMap((part) => unshownItems(part, sheet, workbook))
    .flatMap(({ items }) => items.map(({ attributes }) => attributes.val));
  if (unshownValues.length === 0) return sheet;
  return { ...sheet, objects: sheet.objects.map((object) => (object === kept ? { ...kept, unshownValues } : object)) };
}

/** Unticks the values that have gone since. A filter that is left with none shows the blanks. */
export function untickDeletedValues({ part, sheet, book }: SheetOutput): void {
  const neverShown = new Set(objectsOf(sheet, 'kept').at(0)?.unshownValues);
  for (const { list, items } of unshownItems(part, sheet, book.workbook)) {
    const deleted = new Set(items.filter(({ attributes }) => !neverShown.has(attributes.val)));
    removeChildren(list, (item) => deleted.has(item));
    if (children(list).length === 0) setAttributes(list, { blank: true });
  }
}
