import { fail } from '../../base/failure.js';
import type { Effect } from '../../operations/define.js';
import { NOTHING_WAITS, type WriteReport } from '../../operations/write-report.js';
import type { Edit } from '../../store/edit.js';
import { isShift, type Patch } from '../../store/patches/patch.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import { partition } from '../drafts/subset.js';
import type { Branch } from '../history/branch.js';
import { firstOverlap } from '../history/footprint.js';
import { now, type Author } from '../history/journal.js';
import { describeTouch } from '../history/undo-redo.js';
import { partsOf } from '../history/undo-stack.js';
import { checkMayTakeBack } from '../policy/editable.js';
import { effectsOf, isDestructive } from '../policy/effects.js';
import { ruleCodeFor } from '../policy/load-rule-code.js';
import { isSameSource, type Approver, type Preview, type Verdict } from '../policy/policy.js';
import { checkValidRows } from '../policy/valid-rows.js';
import type { Call, Request } from './call.js';
import type { Batch } from './caller.js';
import { commitOrWait, type AwaitingSave } from './commit.js';
import { checkColumnNames, guard, planOf, type Plan } from './guard.js';
import { replay } from './replay.js';
import { changesSeenBy, reportOn, withDetails } from './report.js';
import type { Recording, Transaction } from './transaction.js';

/** A write that is planned and allowed, and needs approval before {@link resume} may commit it. */
export class AwaitingApproval {
  constructor(
    readonly ask: () => Verdict | Promise<Verdict>,
    readonly resume: (verdict: Verdict) => WriteReport | AwaitingSave,
  ) {}
}

function labelOf({ request: { operation, caller }, historyStep }: Call): string {
  const words = operation.name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return historyStep?.step.label ?? caller.label ?? operation.menu?.label ?? words[0].toUpperCase() + words.slice(1);
}

/** An undo or redo moves its step where that keeps the history exact. Otherwise it is a step of its own. */
function recordingOf(call: Call, { edit: { patches, inverse } }: Plan, target: Branch | undefined): Recording {
  const { state, caller } = call.request;
  const { source, turn } = caller;
  const added = { source, turn, label: labelOf(call), patches, inverse };
  if (!call.historyStep) return { add: added };
  const { branch, direction, step } = call.historyStep;
  // A turn that takes back another's work has made a change, which can be reverted in turn.
  const isOwnChange = call.byAgent && target === state.committed && turn !== undefined && turn !== step.turn;
  if (branch === target && !isOwnChange && target.history.canMove(direction, step))
    return { move: direction, steps: [step] };
  if (direction === 'redo') return { add: added };
  const leaves = new Map(partsOf(step).map((part) => [part, []]));
  return { add: { ...added, leaves, undoes: step.undoes ? undefined : step } };
}

function transactionOf(call: Call, plan: Plan, target: Branch | undefined): Transaction {
  const { source, turn, isHostUpdate } = call.request.caller;
  const label = labelOf(call);
  return {
    plan,
    source,
    turn,
    label,
    isHostUpdate,
    recording: isHostUpdate ? undefined : recordingOf(call, plan, target),
    display: call.display,
    loan: call.request.loan,
  };
}

function checkUntouchedSince(tick: number, patches: readonly Patch[], call: Call, when: string): void {
  const { committed } = call.request.state;
  const overlap = firstOverlap(
    patches,
    committed.journal.since(tick, ({ source }) => !isSameSource(source, call.source)),
  );
  if (overlap)
    fail('conflict', `Someone changed ${describeTouch(committed, overlap)} ${when}. Read them again, then decide.`);
}

export function checkNoOtherDraft({ state: { draft }, caller: { source } }: Request): void {
  if (source.kind !== 'agent' || !draft || isSameSource(draft.owner, source)) return;
  const owner = draft.owner.name === undefined ? 'Another agent' : `The agent ${quote(draft.owner.name)}`;
  fail('conflict', `${owner} has changes waiting for review. Try again once the person has accepted or rejected them.`);
}

export function approverFor({ state }: Request): Approver {
  const advice = 'The host can pass approve, or set commit to "stage".';
  return (
    state.policy.approve ??
    state.dialog ??
    fail('denied', `This needs the person's approval, and there is nobody to ask. ${advice}`)
  );
}

export function previewOf(call: Call, changes: ChangeSet): Preview {
  const { source, signal } = call;
  const { summary, rowsAffected } = changes;
  return {
    source,
    signal,
    summary,
    rowsAffected,
    label: labelOf(call),
    ...(call.request.operation.confirm && { question: call.request.operation.confirm(call.request.input) }),
    effects: effectsOf(changes, source),
    sample: changes.list(10, true),
    changes: (limit) => changes.list(limit),
  };
}

export function refuseDeclined(): never {
  return fail('denied', 'The person declined this change. Ask what they would like instead.');
}

/** Commits an approved plan, or the approved rows of it, on the workbook as it is after the wait. */
function awaitApproval(call: Call, planned: Plan, details: object | undefined): AwaitingApproval {
  const { request, source } = call;
  const { state } = request;
  const approve = approverFor(request);
  const askedAt = now();
  return new AwaitingApproval(
    () => approve(previewOf(call, planned.changes)),
    (verdict) => {
      if (verdict !== true && !(verdict && Array.isArray(verdict.rowIds) && verdict.rowIds.length > 0))
        refuseDeclined();
      const { patches } = planned.edit;
      const approved =
        verdict === true ? patches : partition(planned.changes, verdict, call.sheet.id, 'accept').inside(patches);
      const isAsPlanned = verdict === true && state.committed.workbook === planned.edit.base;
      const plan = isAsPlanned ? planned : planOf(replay(state.committed.workbook, approved), planned.origin);
      checkUntouchedSince(askedAt, approved, call, 'while the call waited');
      guard(plan, source, state);
      checkValidRows(plan.changes, state);
      const report = reportOn(plan, 'applied', request.caller, state.policy);
      const answer = verdict === true ? withDetails(report, details) : { ...details, ...report };
      if (plan.edit.patches.length === 0) return answer;
      return commitOrWait(state, transactionOf(call, plan, verdict === true ? state.committed : undefined), answer);
    },
  );
}

function needsApproval({ request: { state, caller }, byAgent }: Call, plan: Plan): boolean {
  const approval = caller.approval ?? state.policy.approval;
  return byAgent && (approval === 'writes' || (approval === 'destructive' && isDestructive(plan.changes)));
}

/** The effects that a dry run lists: the call's own, and what its steps held back from doing outside the grid. */
export function previewedEffects({ request: { batch } }: Call, own: readonly Effect[]): WriteReport['effects'] {
  return [...own, ...(batch?.withheld ?? [])].map(({ type, sheet, columnIds, rowCount, action }) => ({
    type,
    sheet,
    columnIds,
    rowCount,
    ...(action && { action }),
  }));
}

function addToBatch({ branch, entered }: Batch, edit: Edit, author: Author): void {
  branch.advance(edit, author);
  // After a shift, the slots of earlier entries name other cells.
  if (edit.patches.some(isShift)) return void entered.splice(0);
  const written = edit.patches.filter((patch) => patch.kind === 'values' || patch.kind === 'formulas');
  for (const { sheetId, columnKey, slots } of [...edit.entered, ...written])
    entered.push({ sheetId, columnKey, slots });
}

/** What has become of a write. A step of a batch that an agent's draft will hold says so already. */
function statusOf(call: Call, plan: Plan, goesToDraft: boolean): WriteReport['status'] {
  const { state, caller } = call.request;
  if (call.isDryRun) return 'preview';
  if (!caller.batch) return goesToDraft ? 'staged' : 'applied';
  const hasDraft = state.branchOf(caller.source) !== state.committed;
  return hasDraft || (state.policy.commit === 'stage' && needsApproval(call, plan)) ? 'staged' : 'applied';
}

/** Guards what an operation planned, and then previews it, adds it to the draft or commits it. */
export function finishWrite(
  call: Call,
  plan: Plan,
  details: object | undefined,
): WriteReport | AwaitingApproval | AwaitingSave {
  const { state, caller } = call.request;
  const { source, batch } = caller;
  // A host's update passes no guard, but the next method will, and can't wait for the code of the rules that it brings.
  if (caller.isHostUpdate) ruleCodeFor(plan.edit.workbook);
  else guard(plan, source, state);
  if (call.historyStep) checkMayTakeBack(plan.changes, source);
  // The steps of a batch may pass through a row that isn't valid yet.
  else if (!caller.isHostUpdate && !batch && plan.origin !== 'restored') checkValidRows(plan.changes, state);
  if (call.historyStep && call.byAgent) checkColumnNames(plan.changes);
  state.remoteWriter?.admit(plan, call.isDryRun);
  if (plan.edit.base !== call.branch.workbook)
    fail('conflict', 'The grid was changed from inside a validator or authorize.');
  const lastRead = caller.checkTouchedCells && !call.historyStep ? state.lastReads.get(source.name) : undefined;
  if (lastRead !== undefined) checkUntouchedSince(lastRead, plan.edit.patches, call, 'since you last read the grid');

  const isEmpty = plan.edit.patches.length === 0 && !call.historyStep;
  const isAsked = !batch && !isEmpty && needsApproval(call, plan);
  const goesToDraft = !batch && (call.branch !== state.committed || (isAsked && state.policy.commit === 'stage'));
  if (isAsked && !goesToDraft && !caller.dryRun) return awaitApproval(call, plan, details);
  const status = statusOf(call, plan, goesToDraft);
  const report = withDetails(reportOn(plan, status, caller, state.policy), details);
  if (caller.dryRun)
    return { ...report, effects: previewedEffects(call, effectsOf(changesSeenBy(source, plan, state.policy), source)) };

  if (batch) addToBatch(batch, plan.edit, caller);
  if (batch || isEmpty) showChanges(call);
  else if (goesToDraft) state.addToDraft(transactionOf(call, plan, state.draft?.branch));
  else return commitOrWait(state, transactionOf(call, plan, state.committed), report);
  return goesToDraft && !state.draft ? { ...report, note: NOTHING_WAITS } : report;
}

/** Puts a call's changes to the display into effect, or keeps them for the end of its batch. */
export function showChanges({ request: { state, caller }, display }: Call): void {
  const { batch } = caller;
  if (!batch) return state.show(display, caller.source);
  const { views, ...rest } = display;
  for (const [tableId, view] of views) batch.display.views.set(tableId, view);
  Object.assign(batch.display, rest);
}
