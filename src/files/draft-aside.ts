import type { ChangeSummary } from '../controller/changes/change-types.js';
import { planOf } from '../controller/pipeline/guard.js';
import type { UndoStep } from '../controller/history/undo-stack.js';
import type { GridState } from '../controller/state.js';
import { replay } from '../controller/pipeline/replay.js';
import type { Source } from '../operations/define.js';

/** A draft as one step of its agent's. */
type Proposal = Omit<UndoStep, 'inverse'> & { readonly summary: ChangeSummary };

/** By the step that opened a file, so that a draft is kept exactly as long as that step can be undone. */
const setAside = new WeakMap<UndoStep, Proposal>();
const watched = new WeakSet<GridState>();

/** The open draft, if there is one. */
export function proposalOf({ draft }: GridState): Proposal | undefined {
  if (!draft) return undefined;
  const { patches, summary } = draft.review.changes;
  return { source: draft.owner, turn: draft.branch.history.done.at(-1)?.turn, label: draft.label, patches, summary };
}

function proposeAgain(state: GridState): void {
  const undone = state.committed.history.latest('redo');
  const proposal = undone && setAside.get(undone);
  if (!proposal || state.draft) return;
  const { source, turn, label } = proposal;
  const plan = planOf(replay(state.committed.workbook, proposal.patches), 'replayed');
  const { patches, inverse } = plan.edit;
  state.stage({ plan, source, turn, label, recording: { add: { source, turn, label, patches, inverse } } });
}

/** A sheet that the draft adds would outlive the opening, and be there twice after an undo. */
function dropRemains(state: GridState, source: Source): void {
  const done = state.committed.history.latest('undo');
  const proposal = done && setAside.get(done);
  if (proposal && state.draft) state.reject(source, proposal.summary);
}

/** Ties the draft that a file displaced to the step that has just opened it, whose undoing brings the draft back. */
export function keepForUndo(state: GridState, proposal: Proposal, opener: Source): void {
  const opening = state.committed.history.latest('undo');
  if (opening) setAside.set(opening, proposal);
  dropRemains(state, opener);
  if (watched.has(state)) return;
  watched.add(state);
  state.events.on('history.undone', () => proposeAgain(state));
  state.events.on('history.redone', ({ source }) => dropRemains(state, source));
}
