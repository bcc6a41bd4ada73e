import type { CallerView } from '../../operations/define.js';
import type { Selection } from '../../operations/view/selection.js';
import { shownColumns } from '../../query/view/view-spec.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { buildViewRows } from '../../query/view/view.js';
import { sheetById } from '../../store/lookup.js';
import { filterSlots } from '../../store/rows/slots.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Review } from '../drafts/draft.js';
import {
  followSelection,
  placeRequested,
  type PlacedSelection,
  type Requested,
  type Shown,
} from './placed-selection.js';
import { PLAIN_SHEET_VIEW, ViewIndexes, type SheetView } from './sheet-views.js';

/** What a call changes about the display. It takes effect only if the call succeeds. */
export interface DisplayChanges {
  readonly views: Map<string, SheetView>;
  activate?: string;
  select?: Requested;
}

/** The data that is on screen: the committed workbook, or a draft laid over it. */
export type ScreenData = () => { readonly workbook: Workbook; readonly review?: Review };

/** The state that is about looking at the data: the active sheet, each sheet's view, and the selection. */
export class Display {
  /** The screen, the host and a draft's agent see different versions, so each keeps its own row positions. */
  readonly indexes = {
    committed: new ViewIndexes(),
    draft: new ViewIndexes(),
    screen: new ViewIndexes(),
    redacted: new ViewIndexes(),
  };
  readonly views = new Map<string, SheetView>();
  /** Counts the selections that operations made, each of which the screen should scroll to. */
  reveals = 0;
  showsOnlyChanges = false;
  /** The latest first, so that a version which lacks the active sheet falls back to the one before. */
  #activated: string[] = [];
  readonly #selections = new Map<string, PlacedSelection>();
  #shown?: Shown & CallerView;
  #shownFrom: readonly unknown[] = [];

  constructor(private readonly data: ScreenData) {}

  activeSheetOf(workbook: Workbook): Sheet {
    const id = this.#activated.find((candidate) => sheetById(workbook, candidate));
    return (id === undefined ? undefined : sheetById(workbook, id)) ?? workbook.sheets[0];
  }

  viewOf(sheetId: string): SheetView {
    return this.views.get(sheetId) ?? PLAIN_SHEET_VIEW;
  }

  /** What the screen shows now. The same object until something changes. */
  get shown(): Shown & CallerView {
    const { workbook, review } = this.data();
    const sheet = this.activeSheetOf(workbook);
    const view = this.viewOf(sheet.id);
    const narrowedBy = this.showsOnlyChanges ? review : undefined;
    const inputs = [workbook, sheet, view, narrowedBy];
    if (this.#shown && this.#shownFrom.every((input, i) => input === inputs[i])) return this.#shown;
    const { spec, rows } = this.indexes[review ? 'screen' : 'committed'].get({ workbook, sheet }, view);
    const changed = narrowedBy && changedRowsOnly(narrowedBy, sheet, spec);
    const columns = shownColumns(sheet, spec);
    this.#shownFrom = inputs;
    return (this.#shown = {
      sheet,
      spec,
      rows: changed ?? rows,
      columns,
      application: changed ?? view.application,
    });
  }

  /** The selection on the sheet that is shown, if one was ever made there. */
  get selection(): PlacedSelection | undefined {
    if (this.#selections.size === 0) return undefined;
    const { shown } = this;
    let placed = this.#selections.get(shown.sheet.id);
    if (placed && placed.shown.sheet.rowIds !== shown.sheet.rowIds) return void this.#selections.delete(shown.sheet.id);
    if (placed && placed.shown !== shown)
      this.#selections.set(shown.sheet.id, (placed = followSelection(placed, shown)));
    return placed;
  }

  select(selection: Selection): void {
    const { shown } = this;
    this.#selections.set(shown.sheet.id, { selection, shown });
  }

  apply({ views, activate, select }: DisplayChanges): void {
    for (const [sheetId, view] of views) this.views.set(sheetId, view);
    const sheetId = select?.sheetId ?? activate;
    if (sheetId !== undefined) this.#activated = [sheetId, ...this.#activated.filter((id) => id !== sheetId)];
    if (!select) return;
    this.#selections.set(select.sheetId, placeRequested(select, this.shown));
    this.reveals++;
  }

  /** Sorts and filters every sheet afresh. */
  reapplyAll(): void {
    for (const [sheetId, view] of this.views) this.views.set(sheetId, { ...view, application: {} });
  }

  /** A draft starts with the rows where they are. */
  openDraft(): void {
    this.indexes.draft.continueFrom(this.indexes.committed);
    this.indexes.screen.continueFrom(this.indexes.committed);
  }

  closeDraft(isAccepted: boolean): void {
    if (isAccepted) this.indexes.committed.continueFrom(this.indexes.screen);
    else this.indexes.redacted.clear();
    this.indexes.draft.clear();
    this.indexes.screen.clear();
    this.showsOnlyChanges = false;
  }

  /** Lets go of all that was kept for a sheet that is gone. Its view stays, in case undo brings it back. */
  forget(sheetId: string): void {
    this.#selections.delete(sheetId);
    for (const indexes of Object.values(this.indexes)) indexes.forget(sheetId);
  }
}

/** Every changed row, whatever the filter: a review must not hide what is about to be accepted. */
function changedRowsOnly({ changes, merged }: Review, sheet: Sheet, spec: ViewSpec): Shown['rows'] | undefined {
  const inSheet = changes.sheets.get(sheet.id);
  if (!inSheet || inSheet.addedColumns.size + inSheet.removedColumns.size > 0) return undefined;
  const sets = [inSheet.changedRows, inSheet.addedRows, inSheet.removedRows, ...inSheet.styledCells.values()];
  const slots = filterSlots(sheet.order.slots, (slot) => sets.some((set) => set.has(slot)));
  const unfiltered = { ...spec, filter: null, search: '', groupBy: [], pinnedRows: [], page: null };
  return buildViewRows({ workbook: merged, sheet }, unfiltered, slots);
}
