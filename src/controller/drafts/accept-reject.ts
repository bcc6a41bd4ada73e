import { fail } from '../../base/failure.js';
import { isSameList } from '../../base/same.js';
import type { Source } from '../../operations/define.js';
import { settle } from '../../operations/settle.js';
import type { WriteReport } from '../../operations/write-report.js';
import type { Edit } from '../../store/edit.js';
import { hasEffect } from '../history/footprint.js';
import { commitOrWait, type AwaitingSave } from '../pipeline/commit.js';
import { checkColumnNames, guard, planOf } from '../pipeline/guard.js';
import { replay } from '../pipeline/replay.js';
import { reportOn } from '../pipeline/report.js';
import type { Recording } from '../pipeline/transaction.js';
import { checkStillEditable } from '../policy/editable.js';
import { checkValidRows } from '../policy/valid-rows.js';
import { checkNewValidators } from '../policy/validation.js';
import type { GridState } from '../state.js';
import { extentOf, leavingToo, type Draft, type Proposal } from './draft.js';
import { partition, readSubset, type ChangeSubset, type Partition } from './subset.js';

function requireDraft(state: GridState, source: Source): Draft {
  if (source.kind === 'agent') fail('denied', 'Only the person or the host can accept or reject a draft.');
  return state.draft ?? fail('not_found', 'There is no draft: it has been accepted or rejected already.');
}

function filtersFor(
  state: GridState,
  draft: Draft,
  given: ChangeSubset | undefined,
  purpose: 'accept' | 'reject',
): Partition | undefined {
  const subset = readSubset(given);
  if (!subset.rowIds && !subset.columnIds) return undefined;
  return partition(draft.review.changes, subset, state.display.activeSheetOf(draft.review.merged).id, purpose);
}

/** How accepting enters the history. Each turn keeps its own part of the step, so that it can be reverted alone. */
function recordingOf(
  { committed }: GridState,
  draft: Draft,
  proposals: readonly Proposal[],
  edit: Edit,
  filters: Partition | undefined,
): Recording {
  const { owner: source, label, origin } = draft;
  const { done } = draft.branch.history;
  const undone = done.flatMap(({ undoes, turn }) => (turn === undefined && undoes) || []);
  const isPlainUndo = !filters && origin === committed.workbook && undone.length > 0 && undone.length === done.length;
  if (isPlainUndo && isSameList(undone, committed.history.done.slice(-undone.length).reverse()))
    return { move: 'undo', steps: undone };
  const parts = proposals
    .filter((proposal) => !filters || hasEffect(filters.inside(extentOf(proposal))))
    .map(({ step: { turn, leaves }, inverse }) =>
      filters
        ? { turn, inverse: filters.inside(inverse), leaves: leavingToo(leaves, filters.outside) }
        : { turn, inverse, leaves },
    );
  const step = { source, label, patches: edit.patches, inverse: edit.inverse };
  const { turn, leaves } = parts.at(0) ?? proposals.at(-1)?.step ?? {};
  const isOnePart = parts.length <= 1 || parts.every((part) => part.turn === turn && !part.leaves);
  return {
    add: isOnePart
      ? { ...step, turn, leaves, undoes: done.length === 1 ? done[0].undoes : undefined }
      : { ...step, parts },
  };
}

/** Commits the draft, or a subset of it, as one step of its agent's. The policy is asked again, as it may have changed. */
export function acceptDraft(state: GridState, source: Source, subset?: ChangeSubset): WriteReport | AwaitingSave {
  const draft = requireDraft(state, source);
  const filters = filtersFor(state, draft, subset, 'accept');
  const { proposals, obstacles, endangeredElsewhere } = draft;
  if (obstacles.length > 0) {
    const advice = endangeredElsewhere.length > 0 ? 'Reject them, and ask again.' : 'Undo that edit, or reject them.';
    fail('conflict', `These changes delete cells that have been edited since. ${advice}`);
  }
  const edit = filters
    ? replay(state.committed.workbook, filters.inside(draft.review.changes.patches))
    : draft.takeReview().edit;
  // Under `authorize`, the draft's spills may have been held back for its agent's sake.
  if (!filters && !state.policy.authorize) edit.lender = draft.branch.workbook;
  settle(edit);
  const plan = planOf(edit, 'replayed');
  guard(plan, draft.owner, state);
  checkNewValidators(edit, draft.origin);
  checkStillEditable(plan.changes, draft.origin);
  checkValidRows(plan.changes, state);
  checkColumnNames(plan.changes);
  const report = reportOn(plan, 'applied', { source }, state.policy);
  if (edit.patches.length === 0) return report;
  const recording = recordingOf(state, draft, proposals, edit, filters);
  const turn = recording && 'add' in recording ? recording.add.turn : undefined;
  const transaction = { plan, source: draft.owner, turn, label: draft.label, recording };
  return commitOrWait(state, transaction, report, { isWhole: !filters, rest: filters?.outside });
}

/** Drops the draft, or a subset of it. */
export function rejectDraft(state: GridState, source: Source, subset?: ChangeSubset): void {
  const draft = requireDraft(state, source);
  const part = filtersFor(state, draft, subset, 'reject');
  state.reject(source, draft.review.changes.summary, part);
  if (!part) draft.loan.giveBack();
}
