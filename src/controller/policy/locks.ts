import { Failure, fail } from '../../base/failure.js';
import type { Edit } from '../../store/edit.js';
import { columnById, sheetById } from '../../store/lookup.js';
import type { FormulasPatch, Patch, UpdateColumnPatch } from '../../store/patches/patch.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { DeletedValidators } from './deleted-validators.js';
import { hasValidator } from './validation.js';

/**
 * Where an edit's patches come from: newly planned, an earlier version of the workbook, or patches that have
 * passed the guards once already (undo, redo, a batch's steps, a draft).
 */
export type Origin = 'fresh' | 'restored' | 'replayed';

export const LOCK_FIELDS = ['agentWritable', 'agentReadable', 'validate'] as const;
const VALIDATED_FIELDS = ['options', 'type', 'formula'] as const;

const isLocked = (column: Column): boolean => column.agentWritable === false || column.agentReadable === false;

/** Why an agent can't change a column, if it can't. */
export function lockRefusal(column: Column): Failure | undefined {
  if (!isLocked(column)) return undefined;
  const isPrivate = column.agentReadable === false;
  const message = `Column ${quote(column.id)} is ${isPrivate ? 'private' : 'locked'}: agents can't change it. Ask the person to do it.`;
  return new Failure(isPrivate ? 'denied' : 'read_only', message, { columnId: column.id });
}

function checkUnlocked(column: Column | undefined): void {
  const refusal = column && lockRefusal(column);
  if (refusal) throw refusal;
}

function refuseValidatorChange(id: string): never {
  return fail(
    'denied',
    `The host checks the values of column ${quote(id)}, so agents can only enter plain values in it.`,
  );
}

/** Whether the patch only rewords formulas that are there, as happens when references follow a change. */
function isRewording(patch: Patch, column: Column): boolean {
  if (patch.kind === 'formulas') return patch.slots.every((slot, i) => patch.formulas[i] && column.formulas.get(slot));
  if (patch.kind !== 'updateColumn') return false;
  return Boolean(column.formula && patch.changes.formula) && Object.keys(patch.changes).length === 1;
}

function checkColumnChange(patch: Patch & { columnId: string }, column: Column, origin: Origin): void {
  if (origin === 'replayed' && isRewording(patch, column)) return;
  checkUnlocked(column);
  if (patch.kind === 'updateColumn' && LOCK_FIELDS.some((field) => field in patch.changes)) {
    fail('denied', "Locks and validators are the host's; agents can't change them.");
  }
  const shedsValidator =
    patch.kind === 'updateColumn'
      ? VALIDATED_FIELDS.some((field) => field in patch.changes)
      : patch.kind === 'formulas' && patch.formulas.some(Boolean);
  if (origin !== 'replayed' && shedsValidator && hasValidator(column)) refuseValidatorChange(column.id);
}

function checkRemoval(sheet: Sheet, column: Column | undefined, deleted: DeletedValidators): void {
  checkUnlocked(column);
  if (column?.validate) deleted.add(sheet, column.id);
}

function checkPatch(patch: Patch, sheet: Sheet, changes: ChangeSet, origin: Origin, deleted: DeletedValidators): void {
  switch (patch.kind) {
    case 'values':
    case 'formulas':
    case 'styles':
    case 'updateColumn': {
      const column = columnById(sheet, patch.columnId);
      const isNewRowsId =
        patch.kind === 'values' && patch.columnId === ID_COLUMN && !changes.sheets.get(sheet.id)?.cells.has(ID_COLUMN);
      if (column && !isNewRowsId) checkColumnChange(patch, column, origin);
      return;
    }
    case 'removeColumns':
      return patch.columnIds.forEach((id) => checkRemoval(sheet, columnById(sheet, id), deleted));
    case 'addSheet':
    case 'removeSheet':
      return sheet.columns.forEach(checkUnlocked);
    case 'addColumns':
      for (const column of patch.columns) {
        checkUnlocked(column);
        checkRemoval(sheet, columnById(sheet, column.id), deleted);
        if (!column.validate && deleted.has(sheet, column.id)) refuseValidatorChange(column.id);
      }
      return;
    case 'insertRows': {
      const wasUsed = (slot: number): boolean =>
        sheet.columns.some(({ id, input }) => id !== ID_COLUMN && input.get(slot) !== null);
      if (origin === 'fresh' && sheet.columns.some(isLocked) && patch.slots.some(wasUsed)) {
        fail('denied', 'That id belonged to a row with locked cells. Use another id, or leave the id out.');
      }
    }
  }
}

function breaksFormula(patch: FormulasPatch | UpdateColumnPatch, column: Column): boolean {
  const isNewlyBroken = (before = '', after = ''): boolean => after.includes('#REF!') && !before.includes('#REF!');
  if (patch.kind === 'updateColumn') return isNewlyBroken(column.formula, patch.changes.formula);
  return patch.slots.some((slot, i) => isNewlyBroken(column.formulas.get(slot)?.template, patch.formulas[i]?.template));
}

/** Refuses an agent's edit if it changes a locked column by any route, or touches a lock. */
export function checkLocks(edit: Edit, changes: ChangeSet, origin: Origin, deleted: DeletedValidators): void {
  for (const patch of edit.patches) {
    if (patch.kind === 'addSheet') patch.sheet.columns.filter(() => origin === 'restored').forEach(checkUnlocked);
    const sheet = 'sheetId' in patch ? sheetById(edit.base, patch.sheetId) : undefined;
    if (sheet) checkPatch(patch, sheet, changes, origin, deleted);
  }
  for (const patch of edit.followed) {
    if (patch.kind !== 'formulas' && patch.kind !== 'updateColumn') continue;
    const sheet = sheetById(edit.base, patch.sheetId);
    const column = sheet && columnById(sheet, patch.columnId);
    if (column && isLocked(column) && breaksFormula(patch, column)) {
      fail(
        'read_only',
        `That would break a formula in the locked column ${quote(column.id)}. Ask the person to do it.`,
      );
    }
  }
}
