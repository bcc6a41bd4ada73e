import { fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import type { Patch } from '../../store/patches/patch.js';
import type { Branch } from './branch.js';
import { sparing } from './footprint.js';
import { guard, planOf } from '../pipeline/guard.js';
import type { GridState } from '../state.js';
import { replay } from '../pipeline/replay.js';
import { reportOn } from '../pipeline/report.js';
import type { WriteReport } from '../../operations/write-report.js';

/** The patches that take a turn's steps on a branch back, except where anyone else has made a change since. */
function inverseOfTurn({ revertedTurns }: GridState, { history, journal }: Branch, turn: string): Patch[] {
  return history.done.toReversed().flatMap((step) => {
    const inverses = (step.byTurn ?? [step]).filter((inverse) => inverse.turn === turn);
    if (inverses.length === 0) return [];
    const later = journal.since(
      history.tickOf(step),
      (author) => author.turn !== turn && !revertedTurns.has(author.turn ?? ''),
    );
    return inverses.toReversed().flatMap(({ inverse }) => sparing(inverse, later));
  });
}

export function canRevertTurn(state: GridState, turn: string): boolean {
  const steps = [state.committed, state.draft?.branch].flatMap((branch) => branch?.history.done ?? []);
  return (
    !state.revertedTurns.has(turn) &&
    steps.some((step) => (step.byTurn ?? [step]).some((inverse) => inverse.turn === turn))
  );
}

/** Takes back all that one turn of a conversation did, in the draft or committed. Later edits by others stay. */
export function revertTurn(state: GridState, source: Source, turn: string): WriteReport {
  if (source.kind === 'agent') fail('denied', 'Only the person or the host can revert a turn. Use undo.');
  if (!canRevertTurn(state, turn)) fail('not_found', 'That turn has nothing left to revert.');
  const label = 'Revert turn';
  const committed = planOf(replay(state.committed.workbook, inverseOfTurn(state, state.committed, turn)), 'replayed');
  const { patches, inverse } = committed.edit;
  if (patches.length > 0) guard(committed, source, state);
  if (state.remoteWriter?.admit(committed))
    fail('unsupported', 'This turn is saved in the database. Take it back with undo.');
  const { draft } = state;
  const inDraft = draft ? inverseOfTurn(state, draft.branch, turn) : [];
  state.revertedTurns.add(turn);
  if (draft && inDraft.length > 0) {
    const plan = planOf(replay(draft.branch.workbook, inDraft), 'replayed');
    const steps = draft.branch.history.done.filter((step) => step.turn === turn);
    state.addToDraft({ plan, source: draft.owner, turn, label, recording: { move: 'undo', steps } });
  }
  if (patches.length > 0)
    state.commit({ plan: committed, source, turn, label, recording: { add: { source, label, patches, inverse } } });
  return reportOn(committed, 'applied', source, state.policy);
}
