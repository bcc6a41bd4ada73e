// One change of structure can move every merge, note and rule of a sheet, so patches to objects are applied together.

import { sheetById } from '../lookup.js';
import { withSheet, type Workbook } from '../workbook.js';
import { applyObjectPatches } from './apply-objects.js';
import { applyPatch } from './apply.js';
import type { ObjectPatch, Patch, Patched } from './patch.js';

/** The patches in their order: alone, or with their neighbours if they are to the objects of the same sheet. */
export function batchesOf(patches: readonly Patch[]): Patch[][] {
  const batches: Patch[][] = [];
  patches.forEach((patch, i) => {
    const last = patches[i - 1] as Patch | undefined;
    const joins = patch.kind === 'object' && last?.kind === 'object' && last.sheetId === patch.sheetId;
    if (joins) batches[batches.length - 1].push(patch);
    else batches.push([patch]);
  });
  return batches;
}

export function applyBatch(workbook: Workbook, batch: readonly Patch[]): Patched<Workbook> {
  const [first] = batch;
  const sheet = first.kind === 'object' && sheetById(workbook, first.sheetId);
  if (!sheet) return applyPatch(workbook, first);
  const { result: objects, inverse } = applyObjectPatches(sheet.objects, batch as ObjectPatch[]);
  return { result: withSheet(workbook, { ...sheet, objects }), inverse };
}
