import { unlessRefused } from '../base/failure.js';
import type { ChangeSummary } from '../operations/change-types.js';
import type { Operation, Snapshot, Source } from '../operations/define.js';
import type { Ports } from '../operations/ports.js';
import { settle } from '../operations/settle.js';
import type { ViewSpec } from '../query/view/view-types.js';
import { sheetById, tableById } from '../store/lookup.js';
import { isShift } from '../store/patches/patch.js';
import type { Field, Workbook } from '../store/workbook.js';
import { editTowards } from './changes/shifts.js';
import { byStep, giveWay, stillProposed, type Displaced } from './drafts/displaced.js';
import { besideShift } from './drafts/follow-shift.js';
import { Draft, extentOf } from './drafts/draft.js';
import type { Partition, PatchFilter } from './drafts/subset.js';
import { Events, type EventPayload } from './events.js';
import { Branch } from './history/branch.js';
import { hasEffect, type Touch } from './history/footprint.js';
import { TouchJournal } from './history/journal.js';
import { Snapshots } from './history/snapshots.js';
import { TurnLog } from './history/turn-log.js';
import type { UndoStack, UndoStep } from './history/undo-stack.js';
import { planOf, type Plan } from './pipeline/guard.js';
import { IdempotencyKeys } from './pipeline/idempotency.js';
import { LongCalls } from './pipeline/long-calls.js';
import { replay } from './pipeline/replay.js';
import { isUndo, stepsOf, type Recording, type Transaction } from './pipeline/transaction.js';
import { DeletedValidators } from './policy/deleted-validators.js';
import { LatestLocks } from './policy/latest-locks.js';
import { isSameSource, type Approver, type Policy } from './policy/policy.js';
import { Outbox } from './saving/outbox.js';
import type { SavedState } from './saving/saved-state.js';
import { Display, type DisplayChanges } from './view/display.js';
import { withFilteredRows } from './view/filtered-rows.js';

/** A draft that was set aside, as one step of its agent's. */
export type DisplacedDraft = Omit<UndoStep, 'inverse'> & { readonly summary: ChangeSummary };

/** Says that a transaction comes from the draft. */
export interface Acceptance {
  readonly isWhole: boolean;
  /** Keeps the patches that weren't accepted. */
  readonly rest?: PatchFilter;
}

/** Writes to the database that holds a sheet's rows. A change to them is committed only once it is saved there. */
export interface RemoteWriter {
  /** Refuses a plan that the database can't hold, and says whether it has anything to save. */
  admit(plan: Plan, isDryRun?: boolean): boolean;
  /** Saves a transaction, then calls `commit` with its plan for the workbook as it is by that time. */
  save(transaction: Transaction, commit: (plan: Plan) => void): Promise<void>;
}

function record({ history }: Branch, recording: Recording, locks: LatestLocks): void {
  if (recording && 'add' in recording) {
    history.push(recording.add);
    locks.date(recording.add);
  } else recording?.steps.forEach((step) => history.move(recording.move, step));
}

/** The one state that screen, host and agents share, and the only place where it changes. */
export class GridState implements SavedState {
  readonly committed: Branch;
  readonly display = new Display(() => {
    const review = this.draft?.review;
    return { workbook: review?.merged ?? this.committed.workbook, review };
  });
  readonly events = new Events();
  readonly snapshots = new Snapshots();
  readonly locks = new LatestLocks();
  readonly deletedValidators = new DeletedValidators();
  readonly idempotencyKeys = new IdempotencyKeys();
  readonly longCalls = new LongCalls();
  /** By agent name: when it last read. */
  readonly lastReads = new Map<string | undefined, number>();
  readonly turns = new TurnLog();
  readonly outbox: Outbox = new Outbox(this);
  readonly #displaced = new WeakMap<UndoStep, Displaced | undefined>();
  /** What agents have proposed for existing rows, in this draft and earlier ones. */
  readonly #proposed = new TouchJournal();
  readonly #watchers = new Set<() => void>();
  readonly hostSheetIds: readonly string[];
  revision = 0;
  draft?: Draft;
  /** The history of a draft that closed because its last step was undone, which its agent can still redo. */
  emptiedDraft?: UndoStack;
  /** The drafts that opened files displaced, by the step that opened each, so each lasts as long as that can be undone. */
  displacedDrafts?: WeakMap<UndoStep, DisplacedDraft>;
  /** The locked columns that opened files replaced, whose locks pass to later columns of the same name. */
  replacedLocks: readonly Field[] = [];
  ports: Ports = {};
  /** The grid's own approval dialog, while a grid is on the page. */
  dialog?: Approver;
  remoteWriter?: RemoteWriter;

  constructor(
    workbook: Workbook,
    public policy: Policy,
    /** By tool name: the catalog's, and those that were added or replaced. */
    /** The essentials and the host's own. They come before the catalog's of the same name. */
    readonly operations: Map<string, Operation>,
  ) {
    this.committed = new Branch(workbook);
    this.hostSheetIds = workbook.sheets.map(({ id }) => id);
  }

  /** The branch that a source reads and writes: its own draft, else what is committed. */
  branchOf(source: Source): Branch {
    return this.draft && isSameSource(this.draft.owner, source) ? this.draft.branch : this.committed;
  }

  /** Keeps a version to go back to. */
  takeSnapshot(workbook: Workbook): Snapshot {
    this.locks.date(workbook);
    for (const { rowIds } of workbook.sheets) rowIds.keepSlots();
    return this.snapshots.take(workbook, this.revision);
  }

  /** Calls back after anything that could change the screen, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  announce(source: Source, ...groups: Iterable<EventPayload>[]): void {
    this.display.releaseArrivals(() => this.announce(source));
    this.#followFilters();
    for (const watcher of this.#watchers) watcher();
    this.events.emit(groups, source, this.revision);
  }

  /** Commits a guarded plan. `accepted` says that it comes from the draft. */
  commit(transaction: Transaction, accepted?: Acceptance): void {
    const { plan, source, label, recording, display } = transaction;
    this.display.noteShifts(this.committed.workbook, plan.edit.patches);
    for (const patch of plan.edit.patches)
      if (patch.kind === 'insertRows') sheetById(plan.edit.workbook, patch.sheetId)?.rowIds.keepSlots();
    const returning = accepted ? undefined : this.#makeWay(transaction);
    if (accepted) this.committed.advance(plan.edit, transaction, this.draft?.branch);
    else this.#advanceUnderDraft(transaction);
    record(this.committed, recording, this.locks);
    for (const step of stepsOf(recording))
      this.turns.follow(this.committed.history, step, transaction.turn, isUndo(recording));
    if (accepted?.rest) this.draft?.narrowSteps(accepted.rest);
    if (accepted?.isWhole) this.draft?.choices.push(() => []);
    returning?.();
    if (!recording) this.locks.note(plan.edit);
    if (transaction.isHostUpdate) this.committed.history.noteHostUpdate(plan.edit);
    const after = this.#selectionEvents(plan);
    this.revision++;
    if (recording) this.emptiedDraft = undefined;
    for (const { id } of plan.changes.removedSheets) this.display.forget(id);
    // Data that replaces a sheet shares no row with it, so nothing that was recorded for that sheet still applies.
    if (!recording && plan.changes.removedSheets.length > 0) {
      this.committed.history.clear();
      this.draft?.branch.close();
    }
    if (recording && !transaction.isSaved && this.policy.save && !this.remoteWriter) this.outbox.add(transaction);
    if (transaction.isHostUpdate && !transaction.isSaved) this.display.noteArrivals(plan.changes.tables);
    if (recording && 'move' in recording)
      after.push({ type: recording.move === 'undo' ? 'history.undone' : 'history.redone', label });
    if (accepted) after.push({ type: 'draft.accepted', summary: plan.changes.summary });
    if (accepted?.isWhole) this.#closeDraft(true);
    after.push(...this.#reviewDraft(accepted !== undefined), ...this.#applyDisplay(display));
    this.announce(source, this.events.ofCommit(plan.changes, label), after);
  }

  /** Adds a guarded plan to its author's draft, which it opens if there is none. */
  addToDraft(transaction: Transaction): void {
    const { plan, source, display, loan } = transaction;
    const draft = this.#stage(transaction);
    if (loan) draft.loan.absorb(loan);
    this.#proposed.record(
      { source },
      plan.edit.patches.filter(({ kind }) => kind !== 'insertRows'),
    );
    for (const [id, { spec }] of display?.views ?? []) draft.noteView(id, this.display.viewOf(id).spec, spec);
    const events = this.#reviewDraft(false);
    this.emptiedDraft = this.draft === undefined ? draft.branch.history : undefined;
    this.announce(source, events, this.#applyDisplay(display, 1));
  }

  /** Drops the draft, or only what is inside `part`. */
  reject(source: Source, summary: ChangeSummary, part?: Partition): void {
    const { draft } = this;
    const dropped = draft?.proposals.filter((proposal) => !part || hasEffect(part.inside(extentOf(proposal)))) ?? [];
    draft?.choices.push(part?.outside ?? (() => []));
    if (part) draft?.drop(part);
    const closing = part ? [] : this.#closeDraft(false);
    this.turns.noteDropped(
      dropped.map(({ step }) => step.turn),
      'rejected',
    );
    this.announce(source, [{ type: 'draft.rejected', summary }], closing, this.#reviewDraft(false));
  }

  show(changes: DisplayChanges, source: Source): void {
    if (changes.views.size > 0 || changes.activate || changes.select)
      this.announce(source, this.#applyDisplay(changes, 1));
  }

  /** A selection that loses rows has changed, though nobody has moved it. */
  #selectionEvents({ changes: { sheets, removedSheets } }: Plan): EventPayload[] {
    const losers = [
      ...Array.from(sheets.values(), ({ after, removedRows }) => [after, removedRows] as const),
      ...removedSheets.map((sheet) => [sheet, undefined] as const),
    ].filter(([{ id }, slots]) => this.display.isSelected(id, slots));
    return losers.map(([{ name }]) => ({ type: 'selection.changed', sheet: name }));
  }

  #stage(transaction: Transaction): Draft {
    const { plan, source, recording } = transaction;
    if (!this.draft) {
      this.draft = new Draft(source, this.committed, this.committed.fork());
      this.display.openDraft();
    }
    this.draft.branch.advance(plan.edit, transaction);
    record(this.draft.branch, recording, this.locks);
    for (const { turn } of stepsOf(recording)) {
      if (!isUndo(recording)) this.turns.noteProposal(turn);
      else if (turn === transaction.turn) this.turns.noteProposal(turn, -1);
      else this.turns.noteDropped([turn], 'reverted');
    }
    return this.draft;
  }

  /** Has the draft give way to a step. If that is undone or redone, the returned function proposes again what gave way to it. */
  #makeWay({ plan, recording }: Transaction): (() => void) | undefined {
    const step = stepsOf(recording).at(0);
    if (!step) return undefined;
    const earlier = this.#displaced.get(step);
    this.#displaced.set(step, this.draft && giveWay(this.draft, plan.edit, step));
    return earlier && (() => this.#proposeAgain(earlier, this.committed.history.hostUpdatesSince(step)));
  }

  /** A draft that can't be kept beside a step gives way to it as a whole. */
  #advanceUnderDraft(transaction: Transaction): void {
    const { committed, draft } = this;
    const { plan, recording } = transaction;
    const [step, proposed] = [stepsOf(recording).at(0), draft?.review.changes.patches ?? []];
    const whole = step && draft && plan.edit.patches.some(isShift) ? byStep(draft, proposed) : undefined;
    const moved = besideShift(proposed, plan.edit);
    committed.advance(plan.edit, transaction, moved && draft?.branch);
    if (moved) draft?.branch.rebase(moved, plan.edit, transaction);
    const displaced = step && this.#displaced.get(step);
    if (whole && displaced && !draft?.branch.isOpen) this.#displaced.set(step, { ...displaced, proposed: whole });
  }

  #proposeAgain(displaced: Displaced, hostUpdates: readonly Touch[]): void {
    const source = displaced.draft.owner;
    const replaced = [...this.#proposed.since(displaced.tick, () => true), ...hostUpdates];
    for (const { turn, label, patches } of stillProposed(displaced, this.draft, replaced)) {
      const { workbook } = this.branchOf(source);
      const target = unlessRefused(() => replay(workbook, patches).workbook) ?? workbook;
      const edit = editTowards(workbook, target, target === workbook ? [] : patches);
      settle(edit);
      const step = { source, turn, label, patches: edit.patches, inverse: edit.inverse };
      if (edit.patches.length > 0)
        this.#stage({ plan: planOf(edit, 'replayed'), source, turn, label, recording: { add: step } });
    }
  }

  /** Subtotals leave out the rows that views do, so any change to a view or to the data may change them. */
  #followFilters(): void {
    const { committed, draft, display } = this;
    const { views, indexes } = display;
    committed.workbook = withFilteredRows(committed.workbook, views, indexes.committed);
    if (draft) draft.branch.workbook = withFilteredRows(draft.branch.workbook, views, indexes.draft);
  }

  /** Closes a draft that has nothing left in it, and says what became of the draft. */
  #reviewDraft(isAccepted: boolean): EventPayload[] {
    const { draft } = this;
    if (!draft) return [];
    const { summary, isEmpty } = draft.review.changes;
    const isLost = !draft.branch.isForkOf(this.committed);
    const closing = isLost || isEmpty ? this.#closeDraft(isAccepted) : [];
    return [{ type: isLost ? 'draft.rejected' : 'draft.changed', summary }, ...closing];
  }

  #closeDraft(isAccepted: boolean): EventPayload[] {
    const views = isAccepted ? undefined : this.draft?.viewsWithout((id) => this.display.viewOf(id));
    this.draft?.branch.close();
    this.draft = undefined;
    this.display.closeDraft(isAccepted);
    return this.#applyDisplay(views?.size ? { views } : undefined, 1);
  }

  #applyDisplay(changes: DisplayChanges | undefined, revisions = 0): EventPayload[] {
    if (!changes) return [];
    const workbook = this.draft?.review.merged ?? this.committed.workbook;
    const before = this.display.activeSheetOf(workbook);
    const events = [...changes.views].flatMap(([id, { spec }]) =>
      viewEvents(tableById(workbook, id)?.sheet.name ?? '', this.display.viewOf(id).spec, spec),
    );
    if (events.length > 0) this.revision += revisions;
    this.display.apply(changes);
    const { id, name: sheet } = this.display.activeSheetOf(workbook);
    if (id !== before.id) events.push({ type: 'sheet.activated', sheet });
    if (changes.select) events.push({ type: 'selection.changed', sheet });
    return events;
  }
}

function viewEvents(sheet: string, before: ViewSpec, view: ViewSpec): EventPayload[] {
  const differs = (field: keyof ViewSpec): boolean => JSON.stringify(before[field]) !== JSON.stringify(view[field]);
  const events: EventPayload[] = [{ type: 'view.changed', sheet, view }];
  if (differs('filter') || differs('search')) events.unshift({ type: 'filter.changed', sheet, view });
  if (differs('sort')) events.unshift({ type: 'sort.changed', sheet, view });
  return events;
}
