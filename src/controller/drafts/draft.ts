import { unlessRefused } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import type { Source } from '../../operations/define.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import type { Edit } from '../../store/edit.js';
import { sheetById } from '../../store/lookup.js';
import { applyPatch } from '../../store/patches/apply.js';
import type { Patch } from '../../store/patches/patch.js';
import { SlotLoan } from '../../store/rows/slot-loan.js';
import { SlotSet } from '../../store/rows/slots.js';
import type { Workbook } from '../../store/workbook.js';
import { ChangeSet } from '../changes/change-set.js';
import { editTowards, inShiftedSlots } from '../changes/shifts.js';
import type { Branch } from '../history/branch.js';
import { firstOverlap, splitByTouches, touchesOf, type Touch } from '../history/footprint.js';
import type { StepPart, UndoStep } from '../history/undo-stack.js';
import { replay } from '../pipeline/replay.js';
import { isSameSource } from '../policy/policy.js';
import { changeView, type SheetView } from '../view/sheet-views.js';
import { shiftsOf, type Shifts } from '../view/shift-trail.js';
import type { Partition, PatchFilter } from './subset.js';

/** The difference between the committed workbook and a draft, at one moment. */
export class Review {
  /** Its patches lead from the committed version to the draft's. It isn't settled until it is accepted. */
  readonly edit: Edit;
  readonly changes: ChangeSet;
  #putBack?: { merged: Workbook; readonly patches: Patch[] };
  #baseline?: Workbook;
  readonly #shifts = new Map<string, Shifts>();

  constructor(
    readonly committed: Workbook,
    readonly drafted: Workbook,
    structure: readonly Patch[],
  ) {
    this.edit = editTowards(committed, drafted, structure);
    this.changes = new ChangeSet(committed, drafted, [...this.edit.patches]);
  }

  /** The committed workbook with its cells in the slots that they have in {@link merged}. */
  get baseline(): Workbook {
    const lasting = this.changes.patches.filter(({ kind }) => kind !== 'removeRows');
    return (this.#baseline ??= inShiftedSlots(this.committed, lasting));
  }

  /** What the screen shows: the draft, with the rows, columns and sheets that it removes put back in their places. */
  get merged(): Workbook {
    return this.#puttingBack().merged;
  }

  /** The shifts that lead from a committed sheet to its version in {@link merged}. */
  shiftsOn(sheetId: string): Shifts {
    const shifts =
      this.#shifts.get(sheetId) ??
      shiftsOf(this.committed, sheetId, [...this.changes.patches, ...this.#puttingBack().patches]);
    this.#shifts.set(sheetId, shifts);
    return shifts;
  }

  #puttingBack(): { readonly merged: Workbook; readonly patches: readonly Patch[] } {
    if (this.#putBack) return this.#putBack;
    const back = { merged: this.drafted, patches: [] as Patch[] };
    const put = (patch: Patch): number => {
      back.merged = applyPatch(back.merged, patch).result;
      return back.patches.push(patch);
    };
    for (const patch of this.edit.inverse) {
      if (patch.kind === 'addColumns' || (patch.kind === 'addSheet' && !sheetById(this.drafted, patch.sheetId)))
        put(patch);
      // Where the draft has filled the room that a record left, the screen shows the cells under it further down.
      else if (patch.kind === 'insertRows' && !unlessRefused(() => put(patch)))
        put({ ...patch, within: patch.within && { columnKeys: patch.within.columnKeys } });
    }
    return (this.#putBack = back);
  }
}

/** A step of a draft that still waits, with the patches that take back what is left of it. */
export interface Proposal {
  readonly step: UndoStep;
  readonly inverse: readonly Patch[];
}

/** Giving up a deletion overwrites nobody's work. */
const putsBack = (patch: Patch): boolean =>
  (patch.kind === 'insertRows' && !patch.within) || patch.kind === 'addColumns';

/** Such a change still waits when someone has entered a cell of its column, though it can't be taken back alone. */
const isOfWholeColumn = ({ kind }: Patch): boolean =>
  kind === 'updateField' || kind === 'removeColumns' || kind === 'removeSheet';

/** Patches that touch all that is left of a proposal. */
export const extentOf = ({ step, inverse }: Proposal): Patch[] => [...inverse, ...step.inverse.filter(isOfWholeColumn)];

/** What an undo leaves of earlier steps, once some of it is left out. */
export function leavingToo(leaves: StepPart['leaves'], omitted: PatchFilter): StepPart['leaves'] {
  return leaves && new Map(Array.from(leaves, ([part, rest]) => [part, [...rest, ...omitted(part.inverse)]]));
}

/** One agent's changes that await approval: a branch of the workbook, which the agent reads and builds on. */
export class Draft {
  /** The committed version at the time of the first step. */
  readonly origin: Workbook;
  /** For each time that the person has accepted or rejected something: keeps the patches which that left undecided. */
  readonly choices: PatchFilter[] = [];
  /** Other people's steps that entered cells which it deletes, by a shift that can't be taken out of it, with ids. */
  readonly endangered = new Map<UndoStep, string>();
  /** The ids of such steps that were made in another tab or before a reload, and so can't be undone here. */
  endangeredElsewhere: readonly string[] = [];
  readonly loan = new SlotLoan();
  /** By table id: how its writes have changed a view, as a sort that is made permanent does. */
  readonly #views = new Map<string, { readonly before: ViewSpec; readonly after: ViewSpec }>();
  #review?: Review;
  #proposals?: { readonly of: Review; readonly list: Proposal[] };

  constructor(
    readonly owner: Source,
    readonly parent: Branch,
    readonly branch: Branch,
  ) {
    this.origin = parent.workbook;
  }

  get review(): Review {
    const [committed, drafted] = [this.parent.workbook, this.branch.workbook];
    if (this.#review?.committed !== committed || this.#review.drafted !== drafted)
      this.#review = new Review(committed, drafted, this.branch.structure);
    return this.#review;
  }

  /** Oldest first, without what others have overwritten since. */
  get proposals(): Proposal[] {
    const { review } = this;
    if (this.#proposals?.of === review) return this.#proposals.list;
    const { done } = this.branch.history;
    const waiting = review.changes.patches.flatMap(touchesOf);
    const all = done.map((step) => ({
      step,
      inverse: splitByTouches(step.inverse, this.#editsSince(step), putsBack).free,
    }));
    const found = all.filter((proposal) => firstOverlap(extentOf(proposal), waiting));
    // The difference may be told in other patches than any step made.
    const list = found.length > 0 ? found : all.slice(-1);
    this.#proposals = { of: review, list };
    return list;
  }

  /** The ids of the endangered steps that still stand. While there are any, it can't be accepted. */
  get obstacles(): string[] {
    const own = this.parent.history.done.flatMap((step) => this.endangered.get(step) ?? []);
    return [...this.endangeredElsewhere, ...own];
  }

  /** Keeps of each step only what a filter does, once the rest has been accepted or rejected. */
  narrowSteps(keep: PatchFilter, rejected?: PatchFilter): void {
    this.#proposals = undefined;
    this.branch.history.rewrite((step) => ({
      ...step,
      patches: keep(step.patches),
      inverse: keep(step.inverse),
      undoes: undefined,
      leaves: rejected ? leavingToo(step.leaves, rejected) : step.leaves,
    }));
  }

  /** Drops the changes inside a partition. */
  drop({ outside: keep, inside: rejected }: Partition): void {
    this.branch.restart(replay(this.parent.workbook, keep(this.review.changes.patches)));
    this.narrowSteps(keep, rejected);
  }

  noteView(tableId: string, before: ViewSpec, after: ViewSpec): void {
    this.#views.set(tableId, { before: this.#views.get(tableId)?.before ?? before, after });
  }

  /** The views as they would be without its writes. What the person has set since stays. */
  viewsWithout(viewOf: (tableId: string) => SheetView): Map<string, SheetView> {
    const views = new Map<string, SheetView>();
    for (const [tableId, { before, after }] of this.#views) {
      const view = viewOf(tableId);
      const fields = (Object.keys(before) as (keyof ViewSpec)[]).filter(
        (field) => !isSameData(before[field], after[field]) && isSameData(view.spec[field], after[field]),
      );
      if (fields.length > 0)
        views.set(tableId, changeView(view, Object.fromEntries(fields.map((field) => [field, before[field]]))));
    }
    return views;
  }

  #editsSince(step: UndoStep): Touch[] {
    const { history, journal } = this.branch;
    return journal.since(history.tickOf(step), ({ source }) => !isSameSource(source, this.owner));
  }

  /** Gives the review and forgets it, because accepting goes on to change its edit. */
  takeReview(): Review {
    const { review } = this;
    this.#review = undefined;
    return review;
  }

  /** What the draft's steps were, as one label. */
  get label(): string {
    const labels = [...new Set(this.branch.history.done.map(({ label }) => label))];
    return labels.length > 3 ? `${labels.slice(0, 3).join(', ')}, …` : labels.join(', ') || 'Proposed changes';
  }

  /** The draft's rows in which someone else has since changed a cell, so that they may be based on old values. */
  flaggedRows(sheetId: string): SlotSet {
    const flagged = new SlotSet();
    const changes = this.review.changes.sheets.get(sheetId);
    for (const touch of this.branch.journal.since(0, ({ source }) => !isSameSource(source, this.owner))) {
      if (touch.sheetId !== sheetId || touch.aspect !== 'content') continue;
      touch.slots?.forEach(
        (slot) => (changes?.changedRows.has(slot) || changes?.removedRows.has(slot)) && flagged.add(slot),
      );
    }
    return flagged;
  }
}
