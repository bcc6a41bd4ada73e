import type { StillLoading } from '../../base/loading.js';
import { isSameList } from '../../base/same.js';
import { runToEnd } from '../../base/slices.js';
import type { CallerView } from '../../operations/define.js';
import type { Selection } from '../../operations/view/selection.js';
import type { ViewRows } from '../../query/view/view-types.js';
import { sortByKeys } from '../../query/view/view.js';
import { sheetById } from '../../store/lookup.js';
import { isShift, type Patch } from '../../store/patches/patch.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotSet, filterSlots, indexesWhere, pickSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Table } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { TableChanges } from '../changes/table-changes.js';
import type { Review } from '../drafts/draft.js';
import { bodyRowCount, filtersRows, movesRows, type TableInView } from './arrange-rows.js';
import { restyledRows } from './format-changes.js';
import {
  activeSlotOf,
  followSelection,
  holdsRow,
  isStillShown,
  placeRequested,
  type PlacedSelection,
  type Requested,
} from './placed-selection.js';
import { ListedRows } from './sheet-rows.js';
import { PLAIN_SHEET_VIEW, ViewIndexes, arrivalsCode, type SheetView, type Shown } from './sheet-views.js';
import { shiftsOf, type ShiftMark } from './shift-trail.js';
import { NO_OVERRIDES, withProposedLines, type ScreenLayout } from './shown-layout.js';
import { mergesOf } from './shown-merges.js';
import { tableShownAt } from './shown-tables.js';

/** What a call changes about the display. It takes effect only if the call succeeds. */
export interface DisplayChanges {
  /** By table id. */
  readonly views: Map<string, SheetView>;
  /** What changed while the rows of those views were worked out. */
  missed?: readonly TableChanges[];
  activate?: string;
  select?: Requested;
}

/** Where the person is. */
export interface Focus {
  readonly sheetId: string;
  readonly selection: PlacedSelection | undefined;
  readonly activeTable: Table | undefined;
}

/** The data that is on screen: the committed workbook, or a draft laid over it. */
export type ScreenData = () => { readonly workbook: Workbook; readonly review?: Review };

/** The state that is about looking at the data: the active sheet, each table's view, and the selection. */
export class Display {
  /** The screen, the host and a draft's agent see different versions, so each keeps its own row positions. */
  readonly indexes = {
    committed: new ViewIndexes(),
    draft: new ViewIndexes(),
    screen: new ViewIndexes(),
    redacted: new ViewIndexes(),
  };
  /** By table id. A sheet with no table has its view under its own id. */
  readonly views = new Map<string, SheetView>();
  /** By sheet id. */
  readonly layouts = new Map<string, ScreenLayout>();
  /** Counts the selections that operations made, each of which the screen should scroll to. */
  reveals = 0;
  showsOnlyChanges = false;
  /** The latest first, so that a version which lacks the active sheet falls back to the one before. */
  #activated: string[] = [];
  #selections = new Map<string, PlacedSelection>();
  /** By sheet id. */
  readonly #shiftMarks = new Map<string, ShiftMark>();
  /** By table id: the fed rows that have yet to obey its view. */
  readonly #arrived = new Map<string, { readonly sheetId: string; readonly slots: Slots }>();
  #arrivals = 0;
  #shown?: Shown;
  #shownFrom: readonly unknown[] = [];

  constructor(private readonly data: ScreenData) {}

  activeSheetOf(workbook: Workbook): Sheet {
    const id = this.#activated.find((candidate) => sheetById(workbook, candidate));
    return (
      (id === undefined ? undefined : sheetById(workbook, id)) ??
      workbook.sheets.find(({ settings }) => !settings.isHidden) ??
      workbook.sheets[0]
    );
  }

  viewOf(tableId: string): SheetView {
    return this.views.get(tableId) ?? PLAIN_SHEET_VIEW;
  }

  /** What the screen shows now. The same object until something changes. */
  get shown(): Shown {
    const { workbook, review } = this.data();
    const sheet = this.activeSheetOf(workbook);
    const narrowedBy = this.showsOnlyChanges ? review : undefined;
    const mark = this.#shiftMarkOf(sheet.id);
    const layout = this.layouts.get(sheet.id) ?? NO_OVERRIDES;
    const inputs = [workbook, sheet, mark, narrowedBy, layout, this.#arrivals, this.views.get(sheet.id)];
    for (const { id } of sheet.tables) inputs.push(this.views.get(id));
    if (this.#shown && isSameList(this.#shownFrom, inputs)) return this.#shown;
    const proposed = review?.changes.sheets.get(sheet.id);
    const overrides = proposed ? withProposedLines(layout, proposed) : layout;
    const arranged = this.#screenIndexes.arrange(workbook, sheet, (id) => this.viewOf(id), overrides);
    const changed = narrowedBy && changedRowsOnly(narrowedBy, sheet, arranged.views);
    const applications = changed ? [changed] : arranged.views.map(({ table }) => this.viewOf(table.id).application);
    const trail = { mark, drafted: review?.shiftsOn(sheet.id) ?? [] };
    this.#shownFrom = inputs;
    return (this.#shown = {
      ...arranged,
      sheet,
      rows: changed ?? arranged.rows,
      applications,
      arrivals: this.#arrivals,
      trail,
    });
  }

  /** The view of a table of the shown sheet. Its rows are the table's records. */
  shownView(table: Table): CallerView {
    const known = this.shown.views.find((view) => view.table === table);
    return known ?? this.#screenIndexes.get({ workbook: this.data().workbook, table }, this.viewOf(table.id));
  }

  /** The table at the active cell, as the screen has it. */
  get activeTable(): Table | undefined {
    const active = this.selection?.selection.active;
    return active && tableShownAt(this.shown, active);
  }

  get focus(): Focus {
    const { selection, activeTable } = this;
    return { sheetId: this.activeSheetOf(this.data().workbook).id, selection, activeTable };
  }

  /** What an earlier focus would be by now, had the person stayed there. No other cell stands in for one that has gone. */
  follow({ sheetId, selection }: Focus): Focus {
    const [activated, selections] = [this.#activated, this.#selections];
    this.#activated = [sheetId, ...activated];
    try {
      this.#selections = new Map(selection && isStillShown(selection, this.shown) ? [[sheetId, selection]] : []);
      return this.focus;
    } finally {
      [this.#activated, this.#selections] = [activated, selections];
    }
  }

  /** The selection on the sheet that is shown, if one was ever made there. */
  get selection(): PlacedSelection | undefined {
    if (this.#selections.size === 0) return undefined;
    const { shown } = this;
    const placed = this.#selections.get(shown.sheet.id);
    if (placed && placed.shown.sheet.rowIds !== shown.sheet.rowIds) return void this.#selections.delete(shown.sheet.id);
    return placed && placed.shown !== shown ? this.#place(followSelection(placed, shown)) : placed;
  }

  select(selection: Selection): void {
    this.#place({ selection, shown: this.shown });
  }

  apply({ views, missed, activate, select }: DisplayChanges): void {
    for (const [tableId, view] of views) this.views.set(tableId, view);
    if (missed) this.noteArrivals(missed);
    const sheetId = select?.sheetId ?? activate;
    if (sheetId !== undefined) this.#activated = [sheetId, ...this.#activated.filter((id) => id !== sheetId)];
    if (!select) return;
    this.#place(placeRequested(select, this.shown), select.sheetId);
    this.reveals++;
  }

  /** Before patches are committed: keeps their shifts, for the selection and the editor to follow. */
  noteShifts(committed: Workbook, patches: readonly Patch[]): void {
    for (const id of new Set(patches.filter(isShift).map(({ sheetId }) => sheetId))) {
      // A selection that lags would keep every later shift alive, so the shown one catches up and any other goes.
      const isBehind = this.#selections.get(id)?.shown.trail.mark.next !== undefined;
      if (isBehind && this.selection?.shown.sheet.id !== id) this.#selections.delete(id);
      const mark = {};
      this.#shiftMarkOf(id).next = { shifts: shiftsOf(committed, id, patches), mark };
      this.#shiftMarks.set(id, mark);
    }
  }

  /** Whether a sheet's selection, as it was last worked out, holds any of these rows or, without them, any row. */
  isSelected(sheetId: string, slots?: Iterable<Slot>): boolean {
    const placed = this.#selections.get(sheetId);
    for (const slot of (placed && slots) ?? []) if (placed && holdsRow(placed, slot)) return true;
    return placed !== undefined && !slots;
  }

  /** After the host has handed over data: its rows are to obey the views of their tables. */
  noteArrivals(changes: readonly TableChanges[]): void {
    for (const { id, after, changedRows, addedRows } of changes) {
      const { spec } = this.viewOf(id);
      if (!after || !(movesRows(spec) || filtersRows(spec))) continue;
      const earlier = this.#arrived.get(id)?.slots ?? new Uint32Array(0);
      const slots = SlotSet.of(earlier, changedRows.toSlots(), addedRows.toSlots()).toSlots();
      this.#arrived.set(id, { sheetId: after.sheet.id, slots });
    }
  }

  /** Lets the fed rows take their places, except the one that the person is in. If that needs a download, `retry` follows it. */
  releaseArrivals(retry: () => void): void {
    for (const [id, { sheetId, slots }] of this.#arrived) {
      const placed = this.#selections.get(sheetId);
      const held = placed ? activeSlotOf(placed) : -1;
      const free = filterSlots(slots, (slot) => slot !== held);
      if (free.length === 0) continue;
      try {
        arrivalsCode.get();
      } catch (thrown) {
        return void (thrown as StillLoading).ready.then(retry, () => undefined);
      }
      for (const indexes of Object.values(this.indexes)) indexes.noteArrivals(id, free);
      this.#arrivals++;
      if (free.length < slots.length) this.#arrived.set(id, { sheetId, slots: Uint32Array.of(held) });
      else this.#arrived.delete(id);
    }
  }

  /** Sorts and filters every table afresh. */
  reapplyAll(): void {
    for (const [tableId, view] of this.views) this.views.set(tableId, { ...view, application: {} });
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

  /** Lets go of all that was kept for a sheet that is gone. Its views stay, in case undo brings it back. */
  forget(sheetId: string): void {
    this.#selections.delete(sheetId);
    this.#shiftMarks.delete(sheetId);
    this.layouts.delete(sheetId);
    for (const indexes of Object.values(this.indexes)) indexes.forget(sheetId);
  }

  #place(given: PlacedSelection, sheetId = given.shown.sheet.id): PlacedSelection {
    const placed = { ...given, selection: mergesOf(given.shown).select(given.selection) };
    this.#selections.set(sheetId, placed);
    return placed;
  }

  #shiftMarkOf(sheetId: string): ShiftMark {
    const mark = this.#shiftMarks.get(sheetId) ?? {};
    this.#shiftMarks.set(sheetId, mark);
    return mark;
  }

  get #screenIndexes(): ViewIndexes {
    return this.indexes[this.data().review ? 'screen' : 'committed'];
  }
}

/** Every changed row, whatever the filter: a review must not hide what is about to be accepted. */
function changedRowsOnly(
  { changes, merged }: Review,
  sheet: Sheet,
  views: readonly TableInView[],
): ViewRows | undefined {
  const inSheet = changes.sheets.get(sheet.id);
  if (!inSheet || inSheet.addedColumns.size + inSheet.removedColumns.size > 0) return undefined;
  const sets = [inSheet.changedRows, inSheet.addedRows, inSheet.removedRows, restyledRows(inSheet)];
  const body = sheet.order.slotsBetween(sheet.order.count - bodyRowCount(sheet), sheet.order.count);
  const slots = filterSlots(body, (slot) => sets.some((set) => set.has(slot))).slice();
  for (const { table, spec } of views.filter((view) => view.spec.sort.length > 0)) {
    const places = indexesWhere(slots, (slot) => table.order.has(slot));
    const sorted = runToEnd(sortByKeys({ workbook: merged, table }, spec.sort, pickSlots(slots, places)));
    places.forEach((place, i) => (slots[place] = sorted[i]));
  }
  return new ListedRows(RowOrder.of(slots));
}
