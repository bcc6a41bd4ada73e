import { parseArea, type Area } from '../../values/address.js';
import { objectsOf } from './objects.js';
import type { SheetObject } from './sheet-object.js';

/** A merge's id, with the cells that it covers. */
export interface MergedArea extends Readonly<Area> {
  readonly id: string;
}

const known = new WeakMap<readonly SheetObject[], readonly MergedArea[]>();

/** A sheet's merges. The same list for as long as its objects are. */
export function mergedAreas(sheet: { readonly objects: readonly SheetObject[] }): readonly MergedArea[] {
  let areas = known.get(sheet.objects);
  areas ??= objectsOf(sheet, 'merge').flatMap(({ id, ranges }) => {
    const area = parseArea(ranges[0]);
    return area ? { id, top: area.top, left: area.left, bottom: area.bottom, right: area.right } : [];
  });
  known.set(sheet.objects, areas);
  return areas;
}
