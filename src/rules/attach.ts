// Putting attachments on cells and taking them off.

import { randomId } from '../base/random-id.js';
import type { Edit } from '../store/edit.js';
import type { ObjectPatch } from '../store/patches/patch.js';
import { tablesOf } from '../store/tables/table.js';
import type { Sheet, SheetColumn } from '../store/workbook.js';
import { parseCell, cellAddress, type Area } from '../values/address.js';
import { areasOf, withAreas } from './anchors.js';
import { isAttachment, type Attachment } from './attachment.js';
import { overlapsAny, without } from './areas.js';

export const newAttachmentId = (kind: Attachment['kind']): string => `${kind}-${randomId()}`;

/** Stores an attachment without the fields that are `undefined`, or with none removes the one of that id. */
export function attachmentPatch(sheetId: string, id: string, object: Attachment | undefined): ObjectPatch {
  return { kind: 'object', sheetId, id, object: object && (JSON.parse(JSON.stringify(object)) as Attachment) };
}

/** Takes the attachments of one kind off some cells. They stay on their other cells. */
export function detach(edit: Edit, sheetId: string, kind: Attachment['kind'], areas: readonly Area[]): void {
  const reached = edit
    .sheet(sheetId)
    .objects.filter(isAttachment)
    .filter((object) => object.kind === kind && overlapsAny(areasOf(object), areas));
  edit.applyAll(
    reached.map((object) => attachmentPatch(sheetId, object.id, withAreas(object, without(areasOf(object), areas)))),
  );
}

/** After the cells of some columns of `sheet` have been sorted, takes their notes and links after them, as Excel does. */
export function sortAttachments(edit: Edit, sheet: Sheet, columns: readonly SheetColumn[]): void {
  const { order } = edit.sheet(sheet.id);
  const keys = new Set(columns.map(({ key }) => key));
  const patches = sheet.objects.filter(isAttachment).flatMap((object) => {
    const cell = object.kind === 'note' || object.kind === 'link' ? parseCell(object.ranges.join()) : undefined;
    if (!cell || cell.row >= sheet.order.count || !keys.has(sheet.columns.at(cell.column)?.key ?? '')) return [];
    const row = order.rowOf(sheet.order.slotAt(cell.row));
    const moved = { ...object, ranges: [cellAddress(row, cell.column)] };
    return row === cell.row ? [] : { ...attachmentPatch(sheet.id, object.id, moved), isFollowing: true };
  });
  edit.applyAll(patches);
}

/** Stretches the rules that cover all of a table's records over those that an edit has added at its end. */
export function extendRules(edit: Edit): void {
  for (const old of edit.base.sheets) {
    const sheet = edit.workbook.sheets.find(({ id }) => id === old.id);
    if (!sheet || (sheet.order === old.order && sheet.tables === old.tables)) continue;
    const rules = sheet.objects
      .filter(isAttachment)
      .filter(({ kind }) => kind === 'validation' || kind === 'conditionalFormat');
    for (const { id, records, order, def } of rules.length > 0 ? tablesOf(sheet) : []) {
      const before = tablesOf(old).find((table) => table.id === id)?.order;
      // A found table is only cells in its file, where nothing would stretch.
      if (!before?.count || def.origin === 'found') continue;
      let top = records.bottom;
      while (top > records.top && !before.has(order.slotAt(top - 1 - records.top))) top--;
      if (top > records.top && top < records.bottom)
        stretch(edit, sheet.id, rules, { ...records, bottom: top }, records.bottom);
    }
  }
}

function stretch(edit: Edit, sheetId: string, rules: readonly Attachment[], records: Area, bottom: number): void {
  const isOnAll = (area: Area): boolean =>
    area.top <= records.top &&
    area.bottom === records.bottom &&
    area.left >= records.left &&
    area.right <= records.right;
  const ids = new Set(rules.map(({ id }) => id));
  for (const rule of edit.sheet(sheetId).objects.filter(isAttachment)) {
    if (!ids.has(rule.id) || !areasOf(rule).some(isOnAll)) continue;
    const areas = areasOf(rule).map((area) => (isOnAll(area) ? { ...area, bottom } : area));
    edit.apply({ ...attachmentPatch(sheetId, rule.id, withAreas(rule, areas)), isFollowing: true });
  }
}
