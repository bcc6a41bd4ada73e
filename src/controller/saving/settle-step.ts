// Carrying out the server's answer to a step: new ids, and taking back what it refused.

import { beginEdit } from '../../formula/edit.js';
import { settle } from '../../operations/settle.js';
import type { Edit } from '../../store/edit.js';
import { isCellPatch, isRowPatch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import type { EventPayload } from '../events.js';
import { partsOf } from '../history/undo-stack.js';
import { planOf } from '../pipeline/guard.js';
import { isUndo, stepsOf, type Transaction } from '../pipeline/transaction.js';
import { takeAnswer } from './exchange.js';
import { restoreSaved, swapIds } from './reconcile.js';
import type { Refusals } from './refusals.js';
import type { SavedState } from './saved-state.js';
import type { RecordChange, Rejection, SaveResult } from './types.js';
import { cellsOf, isSameContent, type RowEdit, type UnsavedRow } from './unsaved.js';

export const SERVER = Object.freeze({ kind: 'system', name: 'save' } as const);

/** A committed step on its way to the server. */
export interface Step {
  readonly transaction: Transaction;
  readonly edits: readonly RowEdit[];
  /** Fixed at the first attempt, so that every attempt sends the same. */
  sent?: { readonly changes: readonly RecordChange[]; readonly idempotencyKey: string };
}

/** Commits a change that comes from saving, and so isn't saved itself. Even an empty one tells hosts to read the rows. */
export function commitSaved(state: SavedState, edit: Edit, label: string, how?: Partial<Transaction>): void {
  settle(edit);
  const plan = planOf(edit, 'replayed');
  state.commit({ plan, source: SERVER, label, recording: undefined, isSaved: true, ...how });
}

function takeIds(state: SavedState, swaps: readonly (readonly [UnsavedRow, RowId])[]): EventPayload[] {
  if (swaps.length === 0) return [];
  const sheetIds = new Set(swaps.map(([row]) => row.table.sheet.id));
  // What is remembered of a sheet, such as its `rows`, holds the old ids.
  state.committed.recompute((workbook) => ({
    ...workbook,
    sheets: workbook.sheets.map((sheet) => (sheetIds.has(sheet.id) ? { ...sheet } : sheet)),
  }));
  const edit = beginEdit(state.committed.workbook);
  swapIds(edit, swaps);
  commitSaved(state, edit, 'Saved', { isHostUpdate: true });
  const selected = swaps.find(([{ table, slot }]) => state.display.isSelected(table.sheet.id, [slot]));
  return selected ? [{ type: 'selection.changed', sheet: selected[0].table.sheet.name }] : [];
}

/** Whether nothing of a step is left once its refused changes are taken back. */
function isAllRefused({ transaction: { plan }, edits }: Step): boolean {
  const isRefused = (edit: RowEdit): boolean =>
    edit.row.steps === 0 &&
    (edit.row.exists
      ? edit.row.exists.saved !== edit.row.exists.wanted
      : cellsOf(edit).every(([, { saved }, entered]) => !isSameContent(saved, entered)));
  const isOfRecords = plan.edit.patches.every((patch) => isCellPatch(patch) || isRowPatch(patch));
  return isOfRecords && plan.changes.rowsAffected === edits.length && edits.every(isRefused);
}

/** The latest step, if refused as a whole, is undone, so that redo tries it again. Of any other, the refused part goes. */
function takeBack(state: SavedState, step: Step): void {
  const { recording } = step.transaction;
  const { history, workbook } = state.committed;
  const [steps, edit] = [stepsOf(recording), beginEdit(workbook)];
  const move = isUndo(recording) ? 'redo' : 'undo';
  const isMoved = steps.length === 1 && history.latest(move) === steps[0] && isAllRefused(step);
  if (isMoved) edit.applyAll(history.patchesTo(move, steps[0]));
  else if (move === 'undo')
    state.turns.noteDropped(
      steps.flatMap(partsOf).flatMap(({ turn }) => turn ?? []),
      'reverted',
    );
  restoreSaved(
    edit,
    step.edits.map(({ row }) => row),
  );
  if (edit.patches.length > 0) commitSaved(state, edit, 'Not saved', isMoved ? { recording: { move, steps } } : {});
}

/** Gives the events that tell of it. */
export function settleStep(
  state: SavedState,
  step: Step,
  answer: Required<SaveResult>,
  refusals: Refusals,
): EventPayload[] {
  const { ids, rejected } = answer;
  const byId = new Map(step.edits.map((edit) => [String(edit.row.id), edit]));
  const swaps = new Map<UnsavedRow, RowId>();
  for (const [sentId, id] of Object.entries(ids)) {
    const edit = byId.get(sentId);
    if (edit?.row.exists?.saved === false) swaps.set(edit.row, id);
  }
  for (const edit of step.edits) {
    const id = swaps.get(edit.row);
    if (id !== undefined && !byId.has(String(id))) byId.set(String(id), edit);
  }
  const reasons = new Map<RowEdit | undefined, Rejection[]>();
  for (const rejection of rejected) {
    const edit = byId.get(String(rejection.rowId));
    const named = { ...rejection, rowId: (edit && (swaps.get(edit.row) ?? edit.row.id)) ?? rejection.rowId };
    reasons.set(edit, [...(reasons.get(edit) ?? []), named]);
  }
  for (const edit of step.edits) takeAnswer(edit, reasons.get(edit) ?? [], swaps.has(edit.row));
  const events = takeIds(
    state,
    [...swaps].filter(([row, id]) => row.id !== id),
  );
  // The next edit of a new row offers it again, and that answer counts.
  const final = [...reasons].filter(([edit]) => !edit?.row.steps || edit.row.exists?.saved !== false);
  for (const [edit, inRow] of final) for (const rejection of inRow) refusals.show(rejection, edit);
  const told = final.flatMap(([, inRow]) => inRow);
  refusals.keepFor(step.transaction.source, told);
  if (rejected.length > 0 || step.sent?.changes.length === 0) takeBack(state, step);
  return told.length > 0 ? [...events, { type: 'save.rejected', rejected: told }] : events;
}
