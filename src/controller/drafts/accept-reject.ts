import { fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import { settle } from '../../operations/settle.js';
import type { Draft } from './draft.js';
import { sparing } from '../history/footprint.js';
import { guard, planOf } from '../pipeline/guard.js';
import type { TurnInverse } from '../history/undo-stack.js';
import type { GridState, Recording } from '../state.js';
import { partition, readSubset, type ChangeSubset, type PatchFilter } from './subset.js';
import { isSameSource } from '../policy/policy.js';
import { replay } from '../pipeline/replay.js';
import { reportOn } from '../pipeline/report.js';
import type { WriteReport } from '../../operations/write-report.js';
import { commitOrWait, type AwaitingSave } from '../pipeline/commit.js';
import { checkNewValidators } from '../policy/validation.js';

function requireDraft(state: GridState, source: Source): Draft {
  if (source.kind === 'agent') fail('denied', 'Only the person or the host can accept or reject a draft.');
  return state.draft ?? fail('not_found', 'There is no draft: it has been accepted or rejected already.');
}

function filtersFor(
  state: GridState,
  draft: Draft,
  given: ChangeSubset | undefined,
  purpose: 'accept' | 'reject',
): ReturnType<typeof partition> | undefined {
  const subset = readSubset(given);
  if (!subset.rowIds && !subset.columnIds) return undefined;
  return partition(draft.review.changes, subset, state.display.activeSheetOf(draft.review.merged).id, purpose);
}

/** The patches of each turn, without those that later turns or other people overwrote. */
function turnInverses(
  { branch: { history, journal } }: Draft,
  keep: PatchFilter = (patches) => [...patches],
): TurnInverse[] {
  return history.done.map((step) => {
    const later = journal.since(history.tickOf(step), ({ turn }) => turn !== step.turn);
    return { turn: step.turn, inverse: keep(sparing(step.inverse, later)) };
  });
}

/** Commits the draft, or a subset of it, as one step of its agent's. The policy is asked again, as it may have changed. */
export function acceptDraft(state: GridState, source: Source, subset?: ChangeSubset): WriteReport | AwaitingSave {
  const draft = requireDraft(state, source);
  const keep = filtersFor(state, draft, subset, 'accept')?.inside;
  const edit = keep ? replay(state.committed.workbook, keep(draft.review.changes.patches)) : draft.takeReview().edit;
  settle(edit);
  const plan = planOf(edit, 'replayed');
  guard(plan, draft.owner, state);
  checkNewValidators(edit, draft.origin);
  const { done } = draft.branch.history;
  const turns = new Set(done.map((step) => step.turn));
  const [turn] = turns.size === 1 ? turns : [];
  const { owner, label } = draft;
  const undone = done.flatMap(({ undoes }) => undoes ?? []);
  const byTurn = turns.size > 1 ? turnInverses(draft, keep) : undefined;
  const recording: Recording =
    !keep && undone.length > 0 && undone.length === done.length
      ? { move: 'undo', steps: undone }
      : { add: { source: owner, turn, label, byTurn, patches: edit.patches, inverse: edit.inverse } };
  const report = reportOn(plan, 'applied', source, state.policy);
  if (edit.patches.length === 0) return report;
  return commitOrWait(state, { plan, source: owner, turn, label, recording }, report, { isWhole: !keep });
}

/** Drops the draft, or a subset of it. */
export function rejectDraft(state: GridState, source: Source, subset?: ChangeSubset): void {
  const draft = requireDraft(state, source);
  const { summary, patches } = draft.review.changes;
  const filters = filtersFor(state, draft, subset, 'reject');
  if (!filters) return state.reject(source, summary);
  const edit = replay(state.committed.workbook, filters.outside(patches));
  const rest = state.committed.fork();
  rest.advance(edit, { source: draft.owner });
  const { history, journal } = draft.branch;
  rest.journal.carryOver(journal, (author) => !isSameSource(author.source, draft.owner));
  for (const step of history.done) {
    const inverse = filters.outside(
      sparing(
        step.inverse,
        journal.since(history.tickOf(step), (author) => !isSameSource(author.source, draft.owner)),
      ),
    );
    rest.history.push({ ...step, patches: filters.outside(step.patches), inverse, undoes: undefined });
  }
  state.reject(source, summary, rest);
}
