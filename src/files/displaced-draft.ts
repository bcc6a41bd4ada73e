import { planOf } from '../controller/pipeline/guard.js';
import type { DisplacedDraft, GridState } from '../controller/state.js';
import { replay } from '../controller/pipeline/replay.js';
import type { Source } from '../operations/define.js';

/** The open draft, if there is one. */
export function draftAsStep({ draft }: GridState): DisplacedDraft | undefined {
  if (!draft) return undefined;
  const { patches, summary } = draft.review.changes;
  return { source: draft.owner, turn: draft.branch.history.done.at(-1)?.turn, label: draft.label, patches, summary };
}

function restoreDraft(state: GridState): void {
  const undone = state.committed.history.latest('redo');
  const displaced = undone && state.displacedDrafts?.get(undone);
  if (!displaced || state.draft) return;
  const { source, turn, label } = displaced;
  const plan = planOf(replay(state.committed.workbook, displaced.patches), 'replayed');
  const { patches, inverse } = plan.edit;
  state.addToDraft({ plan, source, turn, label, recording: { add: { source, turn, label, patches, inverse } } });
}

/** A sheet that the draft adds would outlive the opening, and be there twice after an undo. */
function dropRemains(state: GridState, source: Source): void {
  const done = state.committed.history.latest('undo');
  const displaced = done && state.displacedDrafts?.get(done);
  if (displaced && state.draft) state.reject(source, displaced.summary);
}

/** Ties the draft that a file displaced to the step that has just opened it, whose undoing brings the draft back. */
export function keepForUndo(state: GridState, displaced: DisplacedDraft, opener: Source): void {
  if (!state.displacedDrafts) {
    state.displacedDrafts = new WeakMap();
    state.events.on('history.undone', () => restoreDraft(state));
    state.events.on('history.redone', ({ source }) => dropRemains(state, source));
  }
  const opening = state.committed.history.latest('undo');
  if (opening) state.displacedDrafts.set(opening, displaced);
  dropRemains(state, opener);
}
