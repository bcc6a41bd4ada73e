import type { SheetObject } from '../workbook.js';
import type { ObjectPatch, Patch, Patched } from './patch.js';

/** Applies patches to a sheet's objects one after another. Thousands of them cost one copy of the list. */
export function applyObjectPatches(
  old: readonly SheetObject[],
  patches: readonly ObjectPatch[],
): Patched<SheetObject[]> {
  const [objects, byId] = [[...old], new Map(old.map((object) => [object.id, object]))];
  const inverse: Patch[] = [];
  let at = 0;
  // Patches mostly come in the order of their objects, or in its reverse, so the search spreads out from the last one.
  const indexOf = (object: SheetObject): number => {
    for (let distance = 0; ; distance++) {
      if (objects[at + distance] === object) return at + distance;
      if (distance <= at && objects[at - distance] === object) return at - distance;
    }
  };
  for (const patch of patches) {
    const [{ id, object, index = objects.length }, present] = [patch, byId.get(patch.id)];
    if (!present && !object) continue;
    at = present ? indexOf(present) : Math.min(index, objects.length);
    objects.splice(at, present ? 1 : 0, ...(object ? [object] : []));
    if (object) byId.set(id, object);
    else byId.delete(id);
    inverse.push({ ...patch, object: present, index: at, layout: undefined });
  }
  return { result: objects, inverse: inverse.reverse() };
}
