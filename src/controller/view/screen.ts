import { savedStateAt, type SavedState } from '../../formula/saved-values.js';
import type { CallerView } from '../../operations/define.js';
import type { Ports } from '../../operations/ports.js';
import { cellFormulaText } from '../../formula/formula-of-cell.js';
import {
  selectCell,
  type CellBlock,
  type ScreenCell,
  type ScreenRange,
  type Selection,
} from '../../operations/view/selection.js';
import type { ViewRows, ViewSpec } from '../../query/view/view-types.js';
import { cellText, notationOf, styleAt } from '../../store/cell-style.js';
import { zoomOf } from '../../store/looks/settings.js';
import { sheetById } from '../../store/lookup.js';
import type { DisplayRow, Slot, SlotSet, StoredRow } from '../../store/rows/slots.js';
import { encodeMore } from '../../store/tables/load.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { columnAt, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import { isComputedSheet, type CellStyle, type Sheet, type SheetColumn, type Workbook } from '../../store/workbook.js';
import type { Area } from '../../values/address.js';
import { editText } from '../../values/reading/edit-text.js';
import type { Scalar } from '../../values/scalar.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { SheetChanges } from '../changes/sheet-changes.js';
import type { UndoStep } from '../history/undo-stack.js';
import { internalsOf } from '../controller.js';
import type { Review } from '../drafts/draft.js';
import { isEditable } from '../policy/editable.js';
import type { Feature } from '../policy/features.js';
import { objectionTo, type Approver } from '../policy/policy.js';
import type { GridState } from '../state.js';
import type { GridController } from '../types.js';
import { fixedTableOf, type TableInView } from './arrange-rows.js';
import { isRestyled, restyledRows } from './format-changes.js';
import { blockOf } from './placed-selection.js';
import { beforeShifts, type ShiftTrail } from './shift-trail.js';
import { displayRowFrom, indexByKey, shownColumnFrom } from './shown-areas.js';
import { NO_OVERRIDES, type ScreenLayout } from './shown-layout.js';
import { mergesOf, type ShownMerges } from './shown-merges.js';
import { rangeShownOf, tableShownAt } from './shown-tables.js';

/** What a draft does to a row, a column or a sheet. */
export type Mark = 'added' | 'removed' | 'changed' | undefined;

export interface ShownCell {
  readonly value: Scalar;
  readonly text: string;
  readonly style: CellStyle;
  /** The committed text, where the draft changes the value. Results of formulas count too. */
  readonly before?: string;
  /** The draft changes how it looks. */
  readonly isRestyled?: boolean;
  /** Where the value isn't computed here, or rests on one that isn't. */
  readonly saved?: SavedState;
}

const FIRST_CELL = selectCell({ row: 0, column: 0 });
const PERSON = Object.freeze({ kind: 'user' } as const);

/** What a grid shows: the active sheet with any draft laid over it, in its view. It holds no DOM, and no copy of any state. */
export class Screen {
  /** The person at the grid. Its reads and view changes see the screen; its writes go to the committed workbook. */
  readonly controller: GridController;
  /** The grid shows a table's records alone, without a sheet's letters, numbers and spare cells. */
  isTableMode = false;
  readonly #state: GridState;
  #flagged?: { readonly changes: SheetChanges; readonly rows: SlotSet };

  constructor(controller: GridController) {
    const internals = internalsOf(controller);
    this.#state = internals.state;
    this.controller = internals.withCaller({ source: PERSON, isOnScreen: true });
  }

  /** Whether a change of the person's is still being calculated. */
  get isBusy(): boolean {
    return this.#state.longCalls.aheadOf({ source: PERSON, isOnScreen: true }, 'data') !== undefined;
  }

  get workbook(): Workbook {
    return this.#review?.merged ?? this.committed;
  }

  /** The workbook as it will be if the draft is accepted. */
  get drafted(): Workbook {
    return this.#review?.drafted ?? this.committed;
  }

  get committed(): Workbook {
    return this.#state.committed.workbook;
  }

  get sheet(): Sheet {
    return this.#state.display.shown.sheet;
  }

  /** The table that the person is in, else the sheet's main one. */
  get table(): Table {
    return this.activeTable ?? mainTableOf(this.sheet);
  }

  /** The table at the active cell. */
  get activeTable(): Table | undefined {
    return this.tableAt(this.selection.active);
  }

  /** The table whose header stays at the top, in place of row 1. */
  get fixedTable(): Table | undefined {
    return fixedTableOf(this.sheet);
  }

  /** The view of {@link table}. */
  get spec(): ViewSpec {
    return this.viewOf(this.table).spec;
  }

  /** The tables whose views shape the screen. */
  get views(): readonly TableInView[] {
    return this.#state.display.shown.views;
  }

  /** The display rows of the whole sheet. */
  get rows(): ViewRows {
    return this.#state.display.shown.rows;
  }

  /** The shown columns, in the order of screen positions. */
  get columns(): readonly SheetColumn[] {
    return this.#state.display.shown.columns;
  }

  /** For following a cell through shifts, from this screen to a later one. */
  get trail(): ShiftTrail {
    return this.#state.display.shown.trail;
  }

  /** How many rows stay at the top and how many columns at each side: those that a view pins, or the sheet freezes. */
  get pinned(): { readonly rows: number; readonly start: number; readonly end: number } {
    const { shown } = this.#state.display;
    const { frozen } = shown.sheet.settings;
    return {
      rows: Math.max(shown.rows.pinnedCount, frozen ? displayRowFrom(shown, frozen.rows) : 0),
      start: Math.max(shown.pinnedStart, frozen ? shownColumnFrom(shown, frozen.columns) : 0),
      end: shown.pinnedEnd,
    };
  }

  get merges(): ShownMerges {
    return mergesOf(this.#state.display.shown);
  }

  /** The zoom and the open groups that the person chose on the shown sheet, where they may not change it. */
  get layout(): ScreenLayout {
    return this.#state.display.layouts.get(this.sheet.id) ?? NO_OVERRIDES;
  }

  set layout(layout: ScreenLayout) {
    this.#state.display.layouts.set(this.sheet.id, layout);
    this.#state.announce(PERSON);
  }

  /** 1 is full size. */
  get zoom(): number {
    return this.layout.zoom ?? zoomOf(this.sheet.settings);
  }

  get locale(): string {
    return this.committed.locale;
  }

  get isReadOnly(): boolean {
    return this.#state.policy.readOnly;
  }

  /** The first cell until something is selected. */
  get selection(): Selection {
    return this.#state.display.selection?.selection ?? FIRST_CELL;
  }

  get hasSelection(): boolean {
    return this.#state.display.selection !== undefined;
  }

  /** Rises whenever an operation selects something, which the grid should then scroll to. */
  get reveals(): number {
    return this.#state.display.reveals;
  }

  /** What the draft does to the shown sheet. */
  get changes(): SheetChanges | undefined {
    return this.#review?.changes.sheets.get(this.sheet.id);
  }

  /** What the draft does to all sheets. */
  get draftChanges(): ChangeSet | undefined {
    return this.#review?.changes;
  }

  get showsOnlyChanges(): boolean {
    return this.#state.display.showsOnlyChanges;
  }

  set showsOnlyChanges(isOn: boolean) {
    this.#state.display.showsOnlyChanges = isOn && this.#review !== undefined;
    this.#state.announce(PERSON);
  }

  has(feature: Feature): boolean {
    return this.#state.policy.features?.[feature] !== false;
  }

  /** Calls back after anything that could change what is shown, until the returned function is called. */
  subscribe(listener: () => void): () => void {
    return this.#state.watch(listener);
  }

  select(selection: Selection): void {
    this.#state.display.select(selection);
    this.#state.announce(PERSON, [{ type: 'selection.changed', sheet: this.sheet.name }]);
  }

  blockOf(range: ScreenRange): CellBlock {
    return blockOf(range, this.#state.display.shown);
  }

  viewOf(table: Table): CallerView {
    return this.#state.display.shownView(table);
  }

  tableAt(cell: ScreenCell): Table | undefined {
    return tableShownAt(this.#state.display.shown, cell);
  }

  /** The smallest range on screen that holds what is shown of a table, or of its records. */
  rangeOf(table: Table, part: 'area' | 'records' = 'area'): ScreenRange | undefined {
    return rangeShownOf(this.#state.display.shown, table, table[part]);
  }

  /** Where an A1 area lies on screen. It has no height or width if its rows or columns are all hidden. */
  rangeOfArea({ top, left, bottom, right }: Area): ScreenRange {
    const { shown } = this.#state.display;
    return {
      top: displayRowFrom(shown, top),
      left: shownColumnFrom(shown, left),
      bottom: displayRowFrom(shown, bottom),
      right: shownColumnFrom(shown, right),
    };
  }

  /** What says how a cell of a shown column is typed and shown: its table's column, or a plain one. */
  columnAt(slot: Slot, { key }: SheetColumn): Column {
    const { sheet } = this;
    return columnAt(sheet, indexByKey(sheet, key), slot);
  }

  /** While a draft is open, a cell's column as it is without it. A draft reaches sheets that it doesn't name, through formulas. */
  committedColumn(slot: Slot, { key }: SheetColumn): Column | undefined {
    const review = this.#review;
    if (!review) return undefined;
    const { changes, sheet } = this;
    const before = sheetById(review.baseline, sheet.id);
    if (!before || (!changes && (before.rowIds !== sheet.rowIds || isComputedSheet(sheet)))) return undefined;
    const version = changes?.appendedColumns.has(key) ? changes.addressed : before;
    const index = indexByKey(version, key);
    return index < 0 ? undefined : columnAt(version, index, slot);
  }

  /** `shown` is the cell's {@link columnAt}. */
  cell(slot: Slot, shown: Column): ShownCell {
    const { workbook } = this;
    const committed = this.committedColumn(slot, shown);
    const mark = committed && this.rowMark(slot, shown);
    const column = committed && mark === 'removed' ? committed : shown;
    const value = column.values.get(slot);
    const [style, changes] = [styleAt(column, slot, this.sheet.rowFormats.get(slot)), committed && this.changes];
    const saved = savedStateAt(workbook, this.sheet.id, column.key, slot);
    const cell = {
      value,
      text: cellText(column, slot, workbook),
      style,
      ...(changes &&
        committed &&
        mark !== 'added' &&
        isRestyled(changes, committed, slot, style) && { isRestyled: true }),
      ...(saved && { saved }),
    };
    const isChanged =
      committed && committed.values !== column.values && mark !== 'added' && committed.values.get(slot) !== value;
    return isChanged ? { ...cell, before: cellText(committed, slot, workbook) } : cell;
  }

  /** A cell's formula, its own or its column's, in the addresses that the headers show. */
  formulaAt(slot: Slot, column: SheetColumn): string | undefined {
    const { changes } = this;
    const { key } = column;
    const isFromDraft =
      changes &&
      (changes.cells.get(key)?.has(slot) ||
        this.rowMark(slot, column) === 'added' ||
        changes.addedColumns.has(key) ||
        changes.updatedColumns.has(key));
    // After a shift, only the screen's own version has the cell in this slot.
    const version = this.trail.drafted.length > 0 ? undefined : isFromDraft ? changes.after : changes?.before;
    const sheet = version ?? this.sheet;
    const index = indexByKey(sheet, key);
    return index < 0 ? undefined : cellFormulaText(sheet, columnAt(sheet, index, slot), slot);
  }

  /** What an editor starts from: the formula, or text that reads back as the same value. */
  editTextAt(slot: Slot, column: Column): string {
    const { value, style } = this.cell(slot, column);
    return (
      this.formulaAt(slot, column) ??
      editText(value, notationOf({ type: column.type, format: style.numberFormat }, this.workbook))
    );
  }

  /**
   * Why `editable` or `authorize` keeps the person from a table's column in a record, or else in a new one. It is empty
   * text where the host gives no reason.
   */
  objectionToEditing(column: Column, slot: Slot = -1): string | undefined {
    const table = tablesOf(this.sheet).find(({ columns }) => columns.includes(column));
    if (!table) return undefined;
    const isRecord = table.order.has(slot);
    if (isRecord ? !isEditable(table, column, slot) : column.editable === false) return '';
    const rowIds = isRecord ? [table.rowIds.idOf(slot)] : [];
    const cell = { source: PERSON, sheet: table.sheet.name, columnIds: [column.id], rowCount: 1, rowIds };
    return objectionTo({ type: 'grid.set_cell', ...cell }, this.#state.policy);
  }

  /** A row's position in A1 addresses, or -1 while it is only proposed. Beside a proposed shift, it depends on the column. */
  storedRowOf(slot: Slot, column?: SheetColumn): StoredRow {
    const stored = column ? beforeShifts({ key: column.key, slot }, this.trail.drafted)?.slot : slot;
    return stored === undefined ? -1 : (this.changes?.addressed ?? this.sheet).order.rowOf(stored);
  }

  /** A column's position in A1 addresses, or -1 while it is only proposed. */
  storedColumnOf({ key }: SheetColumn): number {
    return indexByKey(this.changes?.addressed ?? this.sheet, key);
  }

  /** What the draft does to a row or, given a column, to the row there: one that comes or goes in a band marks only that. */
  rowMark(slot: Slot, column?: SheetColumn): Mark {
    const { changes } = this;
    if (!changes) return this.sheetMark(this.sheet);
    const whole = changes.addedRows.has(slot) ? 'added' : changes.removedRows.has(slot) ? 'removed' : undefined;
    if (whole && (!column || (changes.bandOf(slot)?.columnKeys.includes(column.key) ?? true))) return whole;
    return changes.changedRows.has(slot) ? 'changed' : undefined;
  }

  columnMark({ key }: SheetColumn): Mark {
    const { changes } = this;
    if (!changes) return this.sheetMark(this.sheet);
    if (changes.addedColumns.has(key)) return 'added';
    if (changes.removedColumns.has(key)) return 'removed';
    return changes.updatedColumns.has(key) ? 'changed' : undefined;
  }

  sheetMark({ id }: Sheet): Mark {
    const review = this.#review;
    if (!review) return undefined;
    if (review.changes.addedSheets.some((sheet) => sheet.id === id)) return 'added';
    if (!sheetById(review.drafted, id)) return 'removed';
    return review.changes.sheets.has(id) ? 'changed' : undefined;
  }

  /** The draft's rows in which someone else has since changed a cell, so that they may be based on old values. */
  get flaggedRows(): SlotSet | undefined {
    const { changes } = this;
    const { draft } = this.#state;
    if (!changes || !draft) return undefined;
    if (this.#flagged?.changes !== changes) this.#flagged = { changes, rows: draft.flaggedRows(this.sheet.id) };
    return this.#flagged.rows;
  }

  /** The next (or previous) display row that the draft marks, going round the ends; -1 if there is none. */
  nextChange(from: DisplayRow, step: 1 | -1): DisplayRow {
    const { rows, changes } = this;
    const marked = changes
      ? [changes.changedRows, changes.addedRows, changes.removedRows, restyledRows(changes)].filter(
          ({ size }) => size > 0,
        )
      : [];
    const start = Math.min(from, rows.count);
    for (let distance = 1; distance <= rows.count && marked.length > 0; distance++) {
      const row = (((start + step * distance) % rows.count) + rows.count) % rows.count;
      const entry = rows.entryAt(row);
      if (entry.kind === 'data' && marked.some((set) => set.has(entry.slot))) return row;
    }
    return -1;
  }

  /** Does a millisecond or so of the encoding that loading put off, and says whether there was any. */
  encodeMore(): boolean {
    return this.committed.sheets.some(encodeMore);
  }

  /** Makes the grid's dialog the one that asks for approval, until the returned function is called. */
  offerDialog(dialog: Approver): () => void {
    this.#state.dialog = dialog;
    return () => {
      if (this.#state.dialog === dialog) this.#state.dialog = undefined;
    };
  }

  get #review(): Review | undefined {
    return this.#state.draft?.review;
  }
}

/** The step that undo would take back. */
export function latestStep(controller: GridController): UndoStep | null {
  return internalsOf(controller).state.committed.history.latest('undo') ?? null;
}

/** Puts a question to the person. With nobody to ask, the answer is no. */
export async function askToConfirm(controller: GridController, question: string): Promise<boolean> {
  return (await internalsOf(controller).state.ports.confirm?.(question)) ?? false;
}

/** Connects ports to a controller, until the returned function is called. */
export function connectPorts(controller: GridController, ports: Ports): () => void {
  const { state } = internalsOf(controller);
  const change = (connected: Ports): void => {
    state.ports = connected;
    state.announce({ kind: 'system' }, [{ type: 'catalog.changed' }]);
  };
  change({ ...state.ports, ...ports });
  return () =>
    change(
      Object.fromEntries(Object.entries(state.ports).filter(([name, port]) => port !== ports[name as keyof Ports])),
    );
}

/** Whether two controllers act on one grid, as a controller and those from its `as()` do. */
export function isSameGrid(a: GridController, b: GridController): boolean {
  return internalsOf(a).state === internalsOf(b).state;
}

/** Whether a controller's rows live in a database. */
export function hasDatabase(controller: GridController): boolean {
  return internalsOf(controller).state.remoteWriter !== undefined;
}
