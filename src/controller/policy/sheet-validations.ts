// The validations that lie on cells. Those of a table's columns are in validation.ts.

import { fail } from '../../base/failure.js';
import type { SheetScope } from '../../formula/scope.js';
import type { Anchor } from '../../formula/syntax/area-reference.js';
import { areasOf, attachmentsAt, hasAttachments, valueOfCell } from '../../rules/anchors.js';
import { isAttachment } from '../../rules/attachment.js';
import { overlapsAny } from '../../rules/areas.js';
import { Validator } from '../../rules/validator.js';
import type { Validation } from '../../store/looks/rules.js';
import { sheetById } from '../../store/lookup.js';
import { tablesOf } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { cellAddress } from '../../values/address.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { SheetChanges } from '../changes/sheet-changes.js';

/** Who enters, and a version as they may see it. */
export interface Enterer {
  readonly byAgent: boolean;
  see(workbook: Workbook): Workbook;
}

/** The cells that got a value or a formula, with those that such a formula fills. */
function* enteredCells(
  { after, written, updatedColumns }: SheetChanges,
  isWatched: (column: number) => boolean,
): Generator<Anchor> {
  const { order } = after;
  for (const [column, { key, fields }] of after.columns.entries()) {
    const content = written.get(key)?.content ?? [];
    for (const { slot, columnKey, height, width, isBlocked } of after.spills) {
      if (columnKey !== key || isBlocked || !content.some((slots) => slots.includes(slot))) continue;
      for (let at = 1; at < height * width; at++)
        yield { row: order.rowOf(slot) + Math.floor(at / width), column: column + (at % width) };
    }
    if (!isWatched(column)) continue;
    const computed = updatedColumns.get(key)?.includes('formula')
      ? tablesOf(after).flatMap((table) => (table.id in fields && fields[table.id].formula ? [table.order.slots] : []))
      : [];
    for (const slots of [...content, ...computed])
      for (const slot of order.present(slots)) yield { row: order.rowOf(slot), column };
  }
}

/** As in Excel, a person may go on past a warning. An agent has nobody to ask. */
const binds = ({ severity }: Validation, byAgent: boolean): boolean =>
  severity === 'stop' || (severity === 'warning' && byAgent);

function checkSheet(changes: SheetChanges, workbook: Workbook, { byAgent, see }: Enterer): void {
  const { before, after, patches } = changes;
  // Pasting a cell's own validation over another's must not let an agent past that one.
  const keepsAddresses = patches.every(
    (patch) => 'columnKey' in patch || patch.kind === 'object' || ('isAppended' in patch && patch.isAppended),
  );
  const versions: Sheet[] = byAgent && keepsAddresses && before.objects !== after.objects ? [after, before] : [after];
  const validators = new Map<Validation, Validator>();
  let scope: SheetScope | undefined;
  const isWatched = (column: number): boolean => versions.some((sheet) => hasAttachments(sheet, column, 'validation'));
  for (const cell of enteredCells(changes, isWatched)) {
    for (const rule of versions.flatMap((sheet) => attachmentsAt(sheet, cell))) {
      if (rule.kind !== 'validation' || !binds(rule, byAgent)) continue;
      const seen = scope?.workbook ?? see(workbook);
      scope ??= { workbook: seen, sheet: sheetById(seen, after.id) ?? after, byAgent: seen !== workbook };
      const validator = validators.get(rule) ?? new Validator(rule, scope);
      validators.set(rule, validator);
      const value = valueOfCell(scope.sheet, cell);
      const verdict = validator.judge(cell, value);
      if (verdict === 'passes') continue;
      const address = cellAddress(cell.row, cell.column);
      if (verdict === 'private')
        fail('denied', `What goes in ${address} is checked against private cells. Ask the person to enter it.`);
      const isShown = seen === workbook || scope.sheet.objects.includes(rule);
      const reason = isShown ? validator.explain(cell, value) : "The value doesn't pass the cell's validation.";
      fail('validation_failed', `${address}: ${reason}`, { cell: address, reason });
    }
  }
}

/** Refuses an edit that enters what a cell's validation doesn't allow. It is judged on what the enterer may see, so the answer tells them nothing else. */
export function checkSheetValidations({ sheets, after }: ChangeSet, enterer: Enterer): void {
  for (const changes of sheets.values()) {
    const isValidated = (sheet: Sheet): boolean => sheet.objects.some(({ kind }) => kind === 'validation');
    if (isValidated(changes.before) || isValidated(changes.after)) checkSheet(changes, after, enterer);
  }
}

/** A cell has one validation, one link and one note, so a new one can't go where there is one that the enterer can't see. */
export function checkHiddenAttachments({ sheets, before }: ChangeSet, { see }: Enterer): void {
  for (const [id, { before: sheet, patches }] of sheets) {
    const added = patches
      .flatMap((patch) => (patch.kind === 'object' && !patch.isFollowing && patch.object) || [])
      .filter(isAttachment);
    if (added.length === 0) continue;
    const shown = new Set(sheetById(see(before), id)?.objects);
    const hidden = sheet.objects
      .filter(isAttachment)
      .filter((one) => one.kind !== 'conditionalFormat' && !shown.has(one));
    const clash = hidden.find((one) =>
      added.some((other) => other.kind === one.kind && overlapsAny(areasOf(one), areasOf(other))),
    );
    if (clash)
      fail('denied', `Those cells have a ${clash.kind} that rests on private cells. Ask the person to change it.`);
  }
}
