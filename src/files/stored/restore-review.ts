import { isSameList } from '../../base/same.js';
import { editTowards } from '../../controller/changes/shifts.js';
import type { Draft } from '../../controller/drafts/draft.js';
import { hasEffect } from '../../controller/history/footprint.js';
import { planOf } from '../../controller/pipeline/guard.js';
import { isSameSource } from '../../controller/policy/policy.js';
import type { GridState } from '../../controller/state.js';
import { settle } from '../../operations/settle.js';
import { PLAIN_VIEW } from '../../query/view/view-types.js';
import type { Contents } from '../types.js';
import { graft } from './graft.js';
import type { SavedWork } from './pieces.js';
import type { SavedDraft, SavedTurn } from './review.js';

const turnsIn = (steps: readonly { readonly turn?: string }[]): unknown[] => [
  ...new Set(steps.map(({ turn }) => turn)),
];

function isSameDraft({ owner, proposals, branch: { workbook } }: Draft, saved: SavedDraft<Contents>): boolean {
  const last = saved.stages.at(-1);
  return (
    last !== undefined &&
    isSameSource(owner, saved.owner) &&
    isSameList(turnsIn(proposals.map(({ step }) => step)), turnsIn(saved.stages)) &&
    !hasEffect(editTowards(workbook, graft(workbook, last.version), []).patches)
  );
}

function propose(state: GridState, { owner: source, stages, views }: SavedDraft<Contents>): void {
  for (const { turn, label, version, shifts } of stages) {
    const { workbook } = state.branchOf(source);
    const edit = editTowards(workbook, graft(workbook, version), shifts);
    settle(edit);
    const step = { source, turn, label, patches: edit.patches, inverse: edit.inverse };
    if (edit.patches.length > 0)
      state.addToDraft({ plan: planOf(edit, 'replayed'), source, turn, label, recording: { add: step } });
  }
  for (const [id, before] of views)
    state.draft?.noteView(id, { ...PLAIN_VIEW, ...before }, state.display.viewOf(id).spec);
}

/** A share that this page knows stays the same object, so that undoing its step still tells on the turn. */
function takeTurns({ turns: { records } }: GridState, turns: readonly SavedTurn[]): void {
  for (const { turn, held, proposals, dropped } of turns) {
    const known = [...(records.get(turn)?.shares ?? [])];
    const shares = new Set(held.map((amount, i) => Object.assign(known.at(i) ?? {}, { held: amount })));
    records.set(turn, { shares, proposals, dropped });
  }
}

/** Once the committed workbook is the saved one: makes the draft, and what has become of each turn, as saved too. */
export function restoreReview(state: GridState, { draft: saved, turns }: SavedWork): void {
  const { draft } = state;
  const isKept = draft && saved && isSameDraft(draft, saved);
  if (draft && !isKept) state.reject({ kind: 'system' }, draft.review.changes.summary);
  if (saved && !isKept) propose(state, saved);
  if (saved && state.draft) {
    const own = new Set(state.draft.endangered.values());
    state.draft.endangeredElsewhere = saved.obstacles.filter((id) => !own.has(id));
  }
  takeTurns(state, turns);
  state.announce({ kind: 'system' });
}
