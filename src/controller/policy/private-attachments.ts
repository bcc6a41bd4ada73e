import type { Hidden } from '../../formula/privacy.js';
import { areasOf, formulasOf } from '../../rules/anchors.js';
import { isAttachment } from '../../rules/attachment.js';
import { crossings, overlapsAny, runsOfPositions } from '../../rules/areas.js';
import type { Sheet, SheetObject, Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';

function hiddenAreas(sheet: Sheet, hidden: Hidden): Area[] {
  return sheet.columns.flatMap(({ key }, index) => {
    const cells = hidden.get(sheet.id)?.get(key);
    if (!cells) return [];
    return crossings(cells === 'all' ? [[0, Infinity]] : runsOfPositions(sheet.order.rowsOf(cells)), [
      [index, index + 1],
    ]);
  });
}

/**
 * Makes the function that gives a sheet's objects without the rules, links and notes that lie on private cells or read
 * them. Their formulas and texts can quote private values.
 */
export function publicObjects(workbook: Workbook, hidden: Hidden): (sheet: Sheet) => readonly SheetObject[] {
  const known: (Area[] | undefined)[] = [];
  const areasOn = (at: number): Area[] => (known[at] ??= hiddenAreas(workbook.sheets[at], hidden));
  return (sheet) => {
    const isPublic = (object: SheetObject): boolean => {
      if (!isAttachment(object)) return true;
      if (overlapsAny(areasOf(object), areasOn(workbook.sheets.indexOf(sheet)))) return false;
      const formulas = object.kind === 'link' ? [] : formulasOf(object, { workbook, sheet });
      return !formulas.some((formula) => areasOf(object).some((area) => formula.mayRead(area, areasOn)));
    };
    const objects = sheet.objects.filter(isPublic);
    return objects.length === sheet.objects.length ? sheet.objects : objects;
  };
}
