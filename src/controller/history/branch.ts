import type { Edit } from '../../store/edit.js';
import { sheetById } from '../../store/lookup.js';
import { narrowPatch } from '../../store/patches/narrow.js';
import type { Patch } from '../../store/patches/patch.js';
import type { Workbook } from '../../store/workbook.js';
import { isStructural } from '../changes/shifts.js';
import { replayOnFork } from '../pipeline/replay.js';
import { TouchJournal, type Author } from './journal.js';
import { UndoStack } from './undo-stack.js';

/**
 * Changing a column's type also converts its deleted rows. That isn't an edit of them, so it mustn't block their
 * restoring.
 */
function withoutDeletedRows({ patches, workbook }: Edit): readonly Patch[] {
  if (!patches.some((patch) => patch.kind === 'updateField' && patch.changes.type)) return patches;
  return patches.flatMap((patch) => {
    const order = patch.kind === 'values' ? sheetById(workbook, patch.sheetId)?.order : undefined;
    return order && patch.kind === 'values' ? narrowPatch(patch, (slot) => order.has(slot)) : patch;
  });
}

/**
 * A line of versions: the committed one, or a fork of it for a draft or a batch. Each edit is replayed on its forks.
 */
export class Branch {
  readonly history = new UndoStack();
  readonly journal = new TouchJournal();
  /** For a fork: what it has itself done to rows, columns and tables. Comparing versions doesn't tell a shift from rewritten cells. */
  structure: Patch[] = [];
  readonly #forks = new Set<Branch>();
  #parent?: Branch;

  constructor(public workbook: Workbook) {}

  /** False once a fork is closed, or could not keep up with its parent. */
  get isOpen(): boolean {
    return this.#parent !== undefined;
  }

  isForkOf(parent: Branch): boolean {
    return this.#parent === parent;
  }

  fork(): Branch {
    const fork = new Branch(this.workbook);
    fork.#parent = this;
    this.#forks.add(fork);
    return fork;
  }

  close(): void {
    if (this.#parent) this.#parent.#forks.delete(this);
    this.#parent = undefined;
  }

  /** Moves on to the result of a settled edit of this branch. `except` is a fork that has the change already. */
  advance(edit: Edit, author: Author, except?: Branch): void {
    if (this.#parent) for (const patch of edit.patches) if (isStructural(patch)) this.structure.push(patch);
    this.#take(edit, author, except);
  }

  /** Makes a fork the result of a settled edit of its parent, in place of what it has done so far. */
  restart({ workbook, patches }: Edit): void {
    for (const fork of this.#forks) fork.close();
    this.workbook = workbook;
    this.structure = patches.filter(isStructural);
  }

  /** Likewise, after someone's edit of its parent which it has not been given. */
  rebase(own: Edit, theirs: Edit, author: Author): void {
    this.restart(own);
    this.journal.record(author, theirs.patches);
  }

  #take(edit: Edit, author: Author, except?: Branch): void {
    this.workbook = edit.workbook;
    this.journal.record(author, withoutDeletedRows(edit));
    for (const fork of this.#forks) {
      if (fork === except) continue;
      try {
        fork.#take(fork.workbook === edit.base ? edit : replayOnFork(fork.workbook, edit, fork.structure), author);
      } catch {
        // The edit and the fork's own changes exceed a limit or can't be merged. The edit stands, and the fork is closed.
        fork.close();
      }
    }
  }

  /** Replaces this version and those of its forks by ones that differ only in what formulas gave. */
  recompute(calculate: (workbook: Workbook) => Workbook): void {
    this.workbook = calculate(this.workbook);
    for (const fork of this.#forks) fork.recompute(calculate);
  }
}
