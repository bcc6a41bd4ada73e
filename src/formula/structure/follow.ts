import { randomId } from '../../base/random-id.js';
import type { Following } from '../../store/edit.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import { layoutOf } from '../../store/patches/layout.js';
import { columnHasFormulas, isAnchored, type Patch } from '../../store/patches/patch.js';
import { createSheetColumn, withColumn, withSheet, type Sheet, type Workbook } from '../../store/workbook.js';
import { CellFollower } from './follow-cells.js';
import { columnHolder, followName, followObject } from './holders.js';
import { Relayout, reversed, type SheetChange } from './relayout.js';
import { rewriteText } from './rewriter.js';

/*
 * A text that a change leaves alone may still be damaged by undoing it: undoing an append is a deletion, which would
 * turn references to those cells into #REF!. So each such text is also tried on the way back.
 */

interface Pass {
  readonly relayout: Relayout;
  readonly back?: Relayout;
  readonly patches: Patch[];
  readonly restore: Patch[];
}

function followCells({ relayout, back, patches, restore }: Pass, change: SheetChange, { columns }: Sheet): void {
  const follower = new CellFollower(relayout, change, back);
  columns.forEach((column, index) => follower.follow(column, index));
  patches.push(...follower.patches.finish());
  restore.push(...follower.restore.finish());
}

function followFields({ relayout, back, patches, restore }: Pass, change: SheetChange, sheet: Sheet): void {
  sheet.columns.forEach(({ key, fields }, index) => {
    for (const [tableId, { formula }] of Object.entries(fields)) {
      const holder = formula === undefined ? undefined : columnHolder(change, tableId, index);
      if (!holder || formula === undefined) continue;
      const at = { kind: 'updateField', sheetId: sheet.id, tableId } as const;
      const text = rewriteText(relayout, holder, formula);
      if (text !== formula)
        patches.push({ ...at, columnKey: change.next.columnKeys[holder.to.column], changes: { formula: text } });
      const isIntact = text === formula && holder.from.row === holder.to.row;
      if (!isIntact || (back && rewriteText(back, reversed(holder), text) !== text))
        restore.push({ ...at, columnKey: key, changes: { formula } });
    }
  });
}

function followObjects({ relayout, back, patches, restore }: Pass, change: SheetChange, sheet: Sheet): void {
  const undoing = back?.changeOf(change.next);
  sheet.objects.forEach((object, index) => {
    if (!isAnchored(object)) return;
    const at = { kind: 'object', sheetId: sheet.id, id: object.id } as const;
    const parts = followObject(relayout, change, object);
    const kept = parts.get(sheet.id);
    if (kept !== object) patches.push({ ...at, object: kept });
    if (kept !== object || (back && undoing && followObject(back, undoing, object).get(sheet.id) !== object))
      restore.push({ ...at, object, index });
    for (const [sheetId, part] of parts) {
      if (sheetId === sheet.id) continue;
      const id = `${part.kind}-${randomId()}`;
      patches.push({ kind: 'object', sheetId, id, object: { ...part, id } });
    }
  });
}

function followNames({ relayout, back, patches, restore }: Pass, { names }: Workbook): void {
  for (const definition of names) {
    const at = { kind: 'name', name: definition.name, scope: definition.scope } as const;
    const formula = followName(relayout, definition);
    const isKept = formula === definition.formula;
    if (!isKept) patches.push({ ...at, definition: formula === undefined ? undefined : { ...definition, formula } });
    if (!isKept || (back && followName(back, definition) !== formula)) restore.push({ ...at, definition });
  }
}

/** Has all that holds references in a workbook follow `relayout`. `back` is the way that undoing takes. */
export function followAll(workbook: Workbook, relayout: Relayout, back?: Relayout): Following {
  const pass: Pass = { relayout, back, patches: [], restore: [] };
  workbook.sheets.forEach((sheet, index) => {
    const change = relayout.changeOf(relayout.from[index]);
    if (change) for (const follow of [followCells, followFields, followObjects]) follow(pass, change, sheet);
  });
  followNames(pass, workbook);
  return pass;
}

const holdsReferences = ({ columns, objects }: Sheet): boolean =>
  columns.some(columnHasFormulas) || objects.some(isAnchored);

/** What makes the formulas and anchors of `before` point at the same cells in `after`. */
export function followReferences(before: Workbook, after: Workbook, patch: Patch, inverse: Patch): Following {
  if (before.names.length === 0 && !before.sheets.some(holdsReferences)) return { patches: [], restore: [] };
  const [from, to] = [layoutOf(before), layoutOf(after)];
  return followAll(withoutReplaced(before, patch), new Relayout(from, to, patch), new Relayout(to, from, inverse));
}

/** The workbook without the formulas that a patch takes away or puts others in place of. Its inverse has those. */
function withoutReplaced(workbook: Workbook, patch: Patch): Workbook {
  const sheet = 'sheetId' in patch ? sheetById(workbook, patch.sheetId) : undefined;
  if (!sheet) return workbook;
  if (patch.kind === 'updateField' && 'formula' in patch.changes) {
    const column = columnByKey(sheet, patch.columnKey);
    if (!column) return workbook;
    const fields = { ...column.fields, [patch.tableId]: { ...column.fields[patch.tableId], formula: undefined } };
    return withSheet(workbook, withColumn(sheet, { ...column, fields }));
  }
  if (patch.kind !== 'addColumns' && patch.kind !== 'removeColumns') return workbook;
  const keys = new Set(patch.kind === 'addColumns' ? patch.columns.map(({ key }) => key) : patch.columnKeys);
  const columns = sheet.columns.map((column) => (keys.has(column.key) ? createSheetColumn(column.key) : column));
  return withSheet(workbook, { ...sheet, columns });
}
