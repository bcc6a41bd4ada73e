import { fail } from '../../base/failure.js';
import { isSameList } from '../../base/same.js';
import type { Source } from '../../operations/define.js';
import type { WriteReport } from '../../operations/write-report.js';
import { sheetById } from '../../store/lookup.js';
import type { Patch } from '../../store/patches/patch.js';
import type { Draft } from '../drafts/draft.js';
import { checkColumnNames, guard, planOf } from '../pipeline/guard.js';
import { replay } from '../pipeline/replay.js';
import { reportOn } from '../pipeline/report.js';
import { checkMayTakeBack } from '../policy/editable.js';
import type { GridState } from '../state.js';
import { hasEffect, splitByTouches, touchesOf, workOf, type Touch } from './footprint.js';
import { now } from './journal.js';
import { inOldPlaces, withRemovedRows } from './restored-rows.js';
import type { TurnStatus } from './turn-log.js';
import { partsOf, standingParts, type StepPart } from './undo-stack.js';

/** The patches that take back what they can of a turn, and what each of its parts is left with. */
class Revert {
  readonly patches: Patch[] = [];
  readonly leaves = new Map<StepPart, readonly Patch[]>();

  /** Parts are added from the newest to the oldest. */
  add(part: StepPart, inverse: readonly Patch[], later: readonly Touch[]): void {
    const { free, contested } = splitByTouches(inverse, [
      ...later,
      ...[...this.leaves.values()].flat().flatMap(touchesOf),
    ]);
    const isFree = hasEffect(free);
    if (isFree) for (const patch of free) this.patches.push(patch);
    this.leaves.set(part, isFree ? contested : inverse);
  }

  get isWhole(): boolean {
    return ![...this.leaves.values()].some(hasEffect);
  }
}

function revertInDraft(draft: Draft | undefined, turn: string): Revert {
  const [revert, later] = [new Revert(), [] as Touch[]];
  for (const { step, inverse } of draft?.proposals.toReversed() ?? []) {
    if (step.turn === turn) revert.add(step, inverse, later);
    else for (const patch of inverse) later.push(...touchesOf(patch));
  }
  return revert;
}

/** Only changes that still stand are in the way: one that was undone or reverted since isn't. */
function revertCommitted({ committed: { history }, draft }: GridState, turn: string): Revert {
  const { done } = history;
  const first = done.findIndex((step) => partsOf(step).some((part) => part.turn === turn));
  const revert = new Revert();
  if (first < 0) return revert;
  const steps = done.slice(first);
  const standing = standingParts(steps);
  const proposed = draft?.proposals.filter(({ step }) => step.turn !== turn) ?? [];
  const later = proposed.flatMap(({ inverse }) => inverse.flatMap(touchesOf));
  for (const step of steps.reverse()) {
    for (const part of partsOf(step).toReversed()) {
      const inverse = standing.get(part) ?? [];
      if (part.turn === turn) revert.add(part, inverse, [...later, ...history.hostUpdatesSince(step)]);
      // An inverse also restores formulas that merely followed the step, and those aren't its work.
      else if (!part.leaves)
        for (const touch of workOf(inverse === step.inverse ? step.patches : inverse)) later.push(touch);
    }
  }
  return revert;
}

export function turnStatus({ turns, draft }: GridState, turn: string): TurnStatus {
  return turns.statusOf(turn, draft?.proposals.some(({ step }) => step.turn === turn) === true);
}

/** A chat asks about every turn each time that it is drawn. */
const answers = new WeakMap<GridState, { readonly asOf: readonly unknown[]; readonly byTurn: Map<string, boolean> }>();

export function canRevertTurn(state: GridState, turn: string): boolean {
  const asOf = [now(), state.draft?.choices.length];
  let known = answers.get(state);
  if (!known || !isSameList(known.asOf, asOf)) answers.set(state, (known = { asOf, byTurn: new Map() }));
  const answer =
    known.byTurn.get(turn) ??
    revertInDraft(state.draft, turn).patches.length + revertCommitted(state, turn).patches.length > 0;
  known.byTurn.set(turn, answer);
  return answer;
}

/** Takes back what one turn of a conversation did, in the draft or committed. What has been changed again since stays. */
export function revertTurn(state: GridState, source: Source, turn: string): WriteReport {
  if (source.kind === 'agent') fail('denied', 'Only the person or the host can revert a turn. Use undo.');
  const { draft } = state;
  const [staged, committed] = [revertInDraft(draft, turn), revertCommitted(state, turn)];
  const isWhole = staged.isWhole && committed.isWhole;
  if (staged.patches.length + committed.patches.length === 0) {
    if (isWhole) fail('not_found', 'That turn has nothing left to revert.');
    fail('conflict', 'What that turn changed has been changed again since. Take back the later change first.');
  }
  const label = 'Revert turn';
  const { workbook, history } = state.committed;
  const inverses = history.done.toReversed().flatMap(({ inverse }) => inverse);
  const placed = inOldPlaces(workbook, committed.patches, (id, rows) => withRemovedRows(rows, id, inverses));
  const plan = planOf(replay(workbook, placed), 'replayed');
  const { patches, inverse } = plan.edit;
  if (patches.length > 0) guard(plan, source, state);
  checkMayTakeBack(plan.changes, source);
  checkColumnNames(plan.changes);
  if (state.remoteWriter?.admit(plan))
    fail('unsupported', 'This turn is saved in the database. Take it back with undo.');
  if (draft && staged.patches.length > 0) {
    const { drafted, merged } = draft.review;
    const taken = inOldPlaces(drafted, staged.patches, (id) => sheetById(merged, id)?.order);
    const rest = planOf(replay(drafted, taken), 'replayed');
    checkColumnNames(rest.changes);
    draft.branch.history.rewrite((step) => ({ ...step, inverse: staged.leaves.get(step) ?? step.inverse }));
    state.turns.noteDropped([turn], 'reverted');
    state.addToDraft({ plan: rest, source: draft.owner, turn, label, recording: undefined });
  }
  if (patches.length > 0) {
    const step = { source, label, patches, inverse, leaves: committed.leaves };
    state.commit({ plan, source, turn, label, recording: { add: step } });
  }
  const report = reportOn(plan, 'applied', { source }, state.policy);
  return isWhole ? report : { ...report, note: 'What has been changed again since was left as it is.' };
}
