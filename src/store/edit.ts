import { fail } from '../base/failure.js';
import { sheetById } from './lookup.js';
import { applyPatch } from './patches/apply.js';
import { applyBatch, batchesOf } from './patches/batches.js';
import { isSameLayout, layoutOf, type Layout } from './patches/layout.js';
import {
  holdsFormulas,
  movesReferences,
  type CellPatch,
  type FormulaHoldingPatch,
  type Patch,
} from './patches/patch.js';
import { logged, withShiftId } from './patches/shift-log.js';
import { tableIn } from './tables/range-table.js';
import type { Column, Table } from './tables/table.js';
import { withSheet, type Sheet, type Workbook } from './workbook.js';

/** How formulas follow a change of structure. */
export interface Following {
  /** To the changed version: they make the formulas that were already there point at the same cells as before. */
  readonly patches: readonly Patch[];
  /** To the version in which the change is undone: they bring back each text that undoing alone wouldn't. */
  readonly restore: readonly Patch[];
}

/** What the store has to be told about formulas, whose text it can't read. */
export interface ReferenceUpdater {
  /** `patch` leads from `before` to `after`, and `inverse` starts the way back. */
  follow(before: Workbook, after: Workbook, patch: Patch, inverse: Patch): Following;
  /** The patch with its formulas, which were written for the layout `from`, pointing at the same cells in `to`. */
  translate(patch: FormulaHoldingPatch, from: Layout, to: Layout): FormulaHoldingPatch;
}

/** What has changed since results were last computed. */
export interface Unsettled {
  /** The last version whose results are right. */
  readonly before: Workbook;
  /** All that was applied since, rewritten references included. */
  readonly patches: readonly Patch[];
}

/** Cells that someone may not read: the records of some columns of tables, and some whole columns of sheets. */
export interface Secrets {
  readonly isPrivate: (table: Table, column: Column) => boolean;
  readonly isClosed: (sheet: Sheet, index: number) => boolean;
}

/** A workbook being changed. It records what was applied and how to take it back; the base is never touched. */
export class Edit {
  /** What was applied, ready to be replayed on this or another version. */
  readonly patches: Patch[] = [];
  /** For each of `patches`, a version with the rows, columns and tables that it met. Its cells may be older. */
  readonly shapes: Workbook[] = [];
  /** The rewriting of references that `patches` caused. A replay works it out anew. */
  readonly followed: Patch[] = [];
  /** Cells that were entered, also those that held their entry already and so are in no patch. */
  readonly entered: Pick<CellPatch, 'sheetId' | 'columnKey' | 'slots'>[] = [];
  /** What its author may not read, where the workbook's own locks don't say it all. No sheet grows by these values. */
  secrets?: Secrets;
  /** For recalculation: a version much like this one whose results are right, to start from in place of the base's. */
  lender?: Workbook;
  /** For recalculation: too many steps refuse the change, since nobody may be there to cancel it. */
  isBounded = false;
  readonly #inverses: Patch[][] = [];
  readonly #references: ReferenceUpdater;
  #workbook: Workbook;
  #unsettled: { before: Workbook; patches: Patch[] };

  constructor(
    readonly base: Workbook,
    references: ReferenceUpdater,
  ) {
    this.#workbook = base;
    this.#references = references;
    this.#unsettled = { before: base, patches: [] };
  }

  /** The current version. Results of formulas are stale until it is recalculated. */
  get workbook(): Workbook {
    return this.#workbook;
  }

  /** The patches that lead back to the base. */
  get inverse(): Patch[] {
    return this.#inverses.toReversed().flat();
  }

  /** The current version of a sheet. */
  sheet(id: string): Sheet {
    return sheetById(this.#workbook, id) ?? fail('not_found', 'The sheet has been deleted. Read the workbook again.');
  }

  /** The current version of a table. */
  table(table: Table): Table {
    return tableIn(this.sheet(table.sheet.id), table);
  }

  apply(planned: Patch): void {
    this.#applyBatch([planned]);
  }

  applyAll(patches: readonly Patch[]): void {
    for (const batch of batchesOf(patches)) this.#applyBatch(batch);
  }

  /** For recalculation: gives the changes since the last one, and starts collecting anew. */
  takeUnsettled(): Unsettled {
    const unsettled = this.#unsettled;
    this.#unsettled = { before: this.#workbook, patches: [] };
    return unsettled;
  }

  /** For recalculation: takes a version that differs from the current one only in `values` and `spills`. */
  setResults(workbook: Workbook): void {
    if (this.#unsettled.patches.length === 0) this.#unsettled.before = workbook;
    this.#workbook = workbook;
  }

  /**
   * Stores a computed sheet's new results, or any sheet's `filteredOut`. Like the results of formulas they are in no
   * patch, but they trigger recalculation.
   */
  setComputedSheet(sheet: Sheet): void {
    const index = this.#workbook.sheets.findIndex(({ id }) => id === sheet.id);
    this.#workbook = withSheet(this.#workbook, sheet);
    this.#unsettled.patches.push({ kind: 'addSheet', sheetId: sheet.id, sheet, index });
  }

  #applyBatch(planned: readonly Patch[]): void {
    const before = this.#workbook;
    const batch = planned.map((patch) => withShiftId(this.#translated(patch)));
    const { result, inverse } = logged(before, batch[0], applyBatch(before, batch));
    if (inverse.length === 0) return;
    this.#workbook = result;
    for (const patch of batch) {
      this.shapes.push(keepsShape(this.patches.at(-1), patch) ? this.shapes[this.shapes.length - 1] : before);
      this.patches.push(stamped(patch, result));
      this.#unsettled.patches.push(patch);
    }
    const restore = movesReferences(batch[0]) ? this.#follow(before, batch[0], inverse[0]) : [];
    this.#inverses.push([...inverse, ...restore].map((step) => stamped(step, before)));
  }

  /** Rewrites references after a change of structure, and gives the patches that restore their old text. */
  #follow(before: Workbook, cause: Patch, inverse: Patch): readonly Patch[] {
    const { patches, restore } = this.#references.follow(before, this.#workbook, cause, inverse);
    for (const batch of batchesOf(patches)) this.#workbook = applyBatch(this.#workbook, batch).result;
    for (const patch of patches) {
      this.followed.push(patch);
      this.#unsettled.patches.push(patch);
    }
    return restore.map((patch) => (patch.kind === 'formulas' ? { ...patch, isFollowing: true } : patch));
  }

  #translated(patch: Patch): Patch {
    if (!holdsFormulas(patch) || !patch.layout) return patch;
    const to = layoutOf(
      movesReferences(patch) || patch.kind === 'addSheet' ? applyPatch(this.#workbook, patch).result : this.#workbook,
    );
    return isSameLayout(patch.layout, to) ? patch : this.#references.translate(patch, patch.layout, to);
  }
}

/** A patch's formulas are written for the layout that holds once it is applied. */
function stamped(patch: Patch, workbook: Workbook): Patch {
  return holdsFormulas(patch) ? { ...patch, layout: layoutOf(workbook) } : patch;
}

/** Keeping a version for every patch would take quadratic memory on a wide sheet. */
function keepsShape(last: Patch | undefined, next: Patch): boolean {
  if (!last || !('columnKey' in last)) return last?.kind === 'object';
  return last.kind !== 'field' || next.kind === 'field';
}
