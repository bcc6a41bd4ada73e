import { fail, type Failure } from '../../base/failure.js';
import { isSameData, isSameList } from '../../base/same.js';
import { STEP, mapInTurn, runToEnd, type Sliced } from '../../base/slices.js';
import { beginEdit } from '../../formula/edit.js';
import type {
  CallerView,
  Controls,
  Operation,
  Scope,
  SheetArrangement,
  Source,
  Versions,
  WriteContext,
} from '../../operations/define.js';
import { refitRuns } from '../../operations/layout/refit-runs.js';
import { repeatSpilledRowFormats, repeatWrittenRowFormats } from '../../operations/layout/row-formats.js';
import type { Ports } from '../../operations/ports.js';
import type { MayRewrite } from '../../formula/structure/extend-totals.js';
import type { Patch } from '../../store/patches/patch.js';
import { columnLetters } from '../../values/address.js';
import { settling, settlingFresh } from '../../operations/settle.js';
import type { CellBlock } from '../../operations/view/selection.js';
import { applicableSpec } from '../../query/view/view-spec.js';
import type { Edit } from '../../store/edit.js';
import type { SlotLoan } from '../../store/rows/slot-loan.js';
import { columnIn, requireSheet, requireTable, sheetById, tableById } from '../../store/lookup.js';
import { SlotSet, filterSlots, type Slot, type Slots } from '../../store/rows/slots.js';
import { isDefined, mainTableOf, tableIn } from '../../store/tables/range-table.js';
import { tablesOf, type Column, type Table } from '../../store/tables/table.js';
import { limitsEditing, type Sheet, type Workbook } from '../../store/workbook.js';
import type { Scalar } from '../../values/scalar.js';
import { editTowards } from '../changes/shifts.js';
import type { Branch } from '../history/branch.js';
import { requireStep, type Direction, type FoundStep } from '../history/undo-redo.js';
import { editRefusal, isEditable } from '../policy/editable.js';
import { checkFeatures, lackedFeature, withEffect, withViewChange } from '../policy/features.js';
import { takeLocksOf } from '../policy/latest-locks.js';
import { lockRefusal, type Origin } from '../policy/locks.js';
import { objectionTo } from '../policy/policy.js';
import { refusedBy, visibleTo } from '../policy/redact.js';
import { valueRefusal } from '../policy/validation.js';
import type { GridState } from '../state.js';
import type { DisplayChanges, Focus } from '../view/display.js';
import { ViewIndexes, changeView, type SheetView } from '../view/sheet-views.js';
import { selectedBlocks } from './caller-selection.js';
import type { Batch, Caller } from './caller.js';
import { planOf, type Plan } from './guard.js';
import { restateEntries } from './restate.js';

/** One call as it passes through the pipeline. It outlives any wait; a {@link Call} is made afresh after each. */
export interface Request {
  readonly state: GridState;
  readonly operation: Operation;
  readonly input: object;
  readonly sheet: string | undefined;
  readonly table: string | undefined;
  readonly caller: Caller;
  /** The slots of its new rows. The steps of a batch share the batch's. */
  readonly loan: SlotLoan;
  readonly runSteps: Controls['batch'];
  readonly runScript: Controls['script'];
  /** The batch that this call's `prepare` ran. */
  batch?: Batch;
  /** Where the person was when the call was made. Set once it has had to wait its turn, or to pause. */
  focus?: Focus;
  /** What an earlier attempt computed, before someone's change overtook it. */
  lender?: Workbook;
}

/** An old patch may be coded by a dictionary that its column has left, and applying it can't pause. */
function* codedFor(workbook: Workbook, patch: Patch): Sliced<Patch> {
  if (patch.kind !== 'values' || patch.slots.length <= STEP) return patch;
  const input = columnIn(workbook, patch)?.input;
  return input ? { ...patch, cells: yield* input.coding(patch.cells) } : patch;
}

export const isWrite = ({ kind }: Operation): boolean => kind === 'write' || kind === 'destructive';

/** What an operation sees of the state at one moment, and what it has asked for so far. */
export class Call implements WriteContext {
  readonly branch: Branch;
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  readonly source: Source;
  readonly byAgent: boolean;
  readonly seesLabels: boolean;
  readonly ports: Ports;
  readonly signal: AbortSignal | undefined;
  readonly isDryRun: boolean;
  readonly isInScript: boolean;
  readonly revision: number;
  readonly activeSheetId: string;
  readonly isRedacted: boolean;
  readonly display: DisplayChanges;
  /** The step that the call undoes or redoes. */
  historyStep?: FoundStep;
  #edit?: Edit;
  readonly #lastSteps: (() => void)[] = [];
  readonly isTableNamed: boolean;
  #table?: Table;
  #origin: Origin = 'fresh';
  readonly #seesScreen: boolean;
  /** The branch's version at the start, with nothing hidden. */
  readonly #whole: Workbook;
  readonly #focus: Focus | undefined;
  readonly #startedOn: readonly unknown[];
  /** By table id: the views that were on display when it changed them. */
  readonly #viewsFound = new Map<string, SheetView>();

  constructor(readonly request: Request) {
    const { state, operation, caller } = request;
    const { source, batch } = caller;
    this.branch = batch?.branch ?? state.branchOf(source);
    this.#focus = request.focus && state.display.follow(request.focus);
    this.#whole = this.branch.workbook;
    this.#startedOn = this.#ground;
    const screen = caller.isOnScreen ? state.draft?.review.merged : undefined;
    this.#seesScreen = screen !== undefined && !isWrite(operation) && !batch;
    const whole = (this.#seesScreen && screen) || this.branch.workbook;
    const isReadChecked =
      source.kind === 'agent' || (operation.kind === 'read' && !caller.isOnScreen && !caller.isHostUpdate);
    this.workbook = isReadChecked ? visibleTo(source, whole, state.policy) : whole;
    this.isRedacted = this.workbook !== whole;
    this.activeSheetId =
      batch?.display.activate ?? this.#focus?.sheetId ?? state.display.activeSheetOf(screen ?? whole).id;
    const home = request.sheet === undefined ? this.#activeSheet() : requireSheet(this.workbook, request.sheet);
    this.#table = request.table === undefined ? undefined : requireTable(this.workbook, home, request.table);
    this.sheet = this.#table?.sheet ?? home;
    this.isTableNamed = this.#table !== undefined;
    this.display = { views: new Map() };
    this.source = source;
    this.byAgent = source.kind === 'agent';
    this.seesLabels = !caller.isHostCode && (this.byAgent || caller.isOnScreen === true);
    this.ports = state.ports;
    this.signal = caller.signal;
    this.isDryRun = caller.dryRun === true || batch?.withheld !== undefined;
    this.isInScript = caller.isInScript === true;
    this.revision = state.revision;
    const { input } = request;
    if (this.isRedacted && isWrite(operation) && 'scope' in input && input.scope === 'view') this.#checkSeesFilter();
  }

  get table(): Table {
    const { state, caller } = this.request;
    if (this.#table) return this.#table;
    const active = caller.isOnScreen ? (this.#focus ?? state.display).activeTable : undefined;
    return (this.#table = tablesOf(this.sheet).find(({ id }) => id === active?.id) ?? mainTableOf(this.sheet));
  }

  get edit(): Edit {
    return (this.#edit ??= this.#begun(beginEdit(this.workbook)));
  }

  /** Whether what it began on has changed since. */
  get isOvertaken(): boolean {
    return !isSameList(this.#startedOn, this.#ground);
  }

  /** Whether someone else has changed a view since this call did. */
  get isViewOvertaken(): boolean {
    const { display } = this.request.state;
    return [...this.#viewsFound].some(([tableId, view]) => display.viewOf(tableId) !== view);
  }

  readonly refusalOf = (column: Column, value: Scalar, slot?: Slot): Failure | undefined =>
    (this.byAgent ? lockRefusal(column) : undefined) ??
    (slot === undefined || this.source.kind === 'system' ? undefined : this.#editRefusal(column, slot)) ??
    valueRefusal(column, value);

  readonly allows: WriteContext['allows'] = (effect) =>
    !lackedFeature(this.request.state.policy, this.source, withEffect(effect.type)) &&
    objectionTo({ ...effect, source: this.source, rowIds: [] }, this.request.state.policy) === undefined;

  readonly afterwards: WriteContext['afterwards'] = (step) => void this.#lastSteps.push(step);

  get versions(): Versions {
    return {
      undo: () => this.#takeStep('undo'),
      redo: () => this.#takeStep('redo'),
      restore: (id) => {
        const { snapshots, locks } = this.request.state;
        const version = snapshots.get(id);
        this.#replay('restored', editTowards(this.branch.workbook, version, []));
        locks.afterRestore(this.edit, version);
      },
      merge: () => {
        const { batch } = this.request;
        if (!batch?.branch.isForkOf(this.branch))
          fail('conflict', 'A draft was opened or settled while the batch ran. Run it again.');
        this.#replay('replayed', editTowards(this.branch.workbook, batch.branch.workbook, batch.branch.structure));
        this.edit.lender = batch.branch.workbook;
        takeLocksOf(this.edit, batch.branch.workbook);
        for (const cells of batch.entered) this.edit.entered.push(cells);
        Object.assign(this.display, batch.display);
      },
    };
  }

  get controls(): Controls {
    return {
      setView: (changes) => this.#setSheetView(changeView(this.#sheetView, changes)),
      savedViews: () => this.#sheetView.saved,
      saveView: (name, spec) => {
        const saved = new Map(this.#sheetView.saved);
        if (spec) saved.set(name, spec);
        else saved.delete(name);
        this.#setSheetView({ ...this.#sheetView, saved });
      },
      select: (cells) => void (this.display.select = { ...cells, sheetId: this.sheet.id }),
      activateSheet: (sheetId) => void (this.display.activate = sheetId),
      snapshot: () => this.request.state.takeSnapshot(this.branch.workbook),
      batch: (steps) => this.request.runSteps(steps),
      script: this.request.runScript,
    };
  }

  readonly view = (): CallerView => runToEnd(this.viewing());

  readonly viewing = (): Sliced<CallerView> =>
    (this.#hasView ? this.#indexes : new ViewIndexes()).getting(this, this.#sheetView);

  readonly arrangement = (): SheetArrangement =>
    this.#indexes.arrange(this.workbook, this.sheet, (id) => this.#viewOf(id));

  readonly selection = (): CellBlock[] => this.#selected('ranges');

  readonly activeCell = (): CellBlock | undefined => this.#selected('active')[0];

  readonly rows = (scope: Scope = 'all'): Slots => {
    if (scope !== 'selection') return scope === 'view' ? this.view().rows.slots : this.table.order.slots;
    const blocks = this.selection();
    if (blocks.length === 0)
      fail('invalid_argument', 'Nothing is selected on this sheet. Select some cells, or use another scope.');
    if (blocks.length === 1) return this.table.order.present(blocks[0].slots);
    const selected = SlotSet.of(...blocks.map(({ slots }) => slots));
    return filterSlots(this.table.order.slots, (slot) => selected.has(slot));
  };

  readonly withWorkbook = (workbook: Workbook): WriteContext => {
    const currentEdit = (): Edit => this.edit;
    return {
      ...(this as Call),
      workbook,
      table: this.table,
      versions: this.versions,
      controls: this.controls,
      get edit() {
        return currentEdit();
      },
    };
  };

  /** Has the rows that changed since the call began obey the views that it set. */
  catchUp(): void {
    const { workbook } = this.branch;
    if (this.display.views.size > 0 && workbook !== this.#whole)
      this.display.missed = planOf(editTowards(this.#whole, workbook, []), 'replayed').changes.tables;
  }

  /** Recalculates what the operation applied, on the unredacted workbook. */
  *toPlan(): Sliced<Plan> {
    for (const step of this.#lastSteps.splice(0)) step();
    const { state, caller } = this.request;
    const whole = this.#whole;
    const secrets = this.byAgent && this.isRedacted ? refusedBy(state.policy, this.source, whole) : undefined;
    const edit = this.edit.base === whole ? this.edit : yield* this.#unredacted(secrets);
    edit.secrets = secrets;
    if (caller.isHostUpdate && !this.isDryRun && !caller.batch) state.outbox.queue?.keepIn(edit);
    if (caller.isHostUpdate) state.locks.afterHostUpdate(edit);
    else if (!caller.batch) restateEntries(edit, this.source, state);
    const reader: Source = this.byAgent ? this.source : { kind: 'agent' };
    if (this.#origin === 'fresh') {
      refitRuns(edit, this.allows);
      repeatWrittenRowFormats(edit, this.allows);
      yield* settlingFresh(edit, (workbook) => visibleTo(reader, workbook, state.policy), this.#mayRewrite);
      // How far a formula spills may tell of private cells.
      if (!this.isRedacted) repeatSpilledRowFormats(edit, this.allows);
    } else yield* settling(edit);
    return planOf(edit, this.#origin);
  }

  *#unredacted(secrets: Edit['secrets']): Sliced<Edit> {
    const edit = this.#begun(beginEdit(this.#whole));
    edit.secrets = secrets;
    edit.applyAll(this.edit.patches);
    yield* settling(edit);
    return edit;
  }

  #begun(edit: Edit): Edit {
    edit.isBounded = this.byAgent;
    if (edit.base === this.#whole) edit.lender = this.request.lender;
    return edit;
  }

  get #ground(): unknown[] {
    const { state, caller } = this.request;
    const branch = caller.batch?.branch ?? state.branchOf(caller.source);
    return [branch, branch.workbook, state.policy];
  }

  /** Asked before a total is extended, so that this never has the call refused. */
  readonly #mayRewrite: MayRewrite = (sheet, index) => {
    const cells = { sheet: sheet.name, columnIds: [columnLetters(index)], rowCount: 1 };
    return this.allows({ type: 'grid.set_cell', ...cells }) && this.allows({ type: 'grid.set_formula', ...cells });
  };

  get #indexes(): ViewIndexes {
    const { state, caller } = this.request;
    const { indexes } = state.display;
    if (this.isRedacted) return indexes.redacted;
    if (this.#seesScreen) return indexes.screen;
    return caller.batch?.indexes ?? (this.branch === state.committed ? indexes.committed : indexes.draft);
  }

  /** A range that a call names has no view. */
  get #hasView(): boolean {
    return isDefined(this.table) || this.table.id === this.sheet.id;
  }

  get #sheetView(): SheetView {
    return this.#viewOf(this.table.id);
  }

  #viewOf(tableId: string): SheetView {
    const { state, caller } = this.request;
    return this.display.views.get(tableId) ?? caller.batch?.display.views.get(tableId) ?? state.display.viewOf(tableId);
  }

  #setSheetView(view: SheetView): void {
    if (!this.#hasView)
      fail(
        'invalid_argument',
        'Only a table has a view. Make the range one with grid_make_table, or use grid_sort_range.',
      );
    checkFeatures(this.request.state.policy, this.source, withViewChange(this.#sheetView.spec, view.spec));
    this.#viewsFound.set(this.table.id, this.request.state.display.viewOf(this.table.id));
    this.display.views.set(this.table.id, view);
  }

  /** Refuses a write to the view by a caller who can't see all of its filter, as it would reach rows that aren't shown. */
  #checkSeesFilter(): void {
    const { workbook } = this.branch;
    const whole = applicableSpec(
      { workbook, table: tableIn(requireSheet(workbook, this.sheet.name), this.table) },
      this.#sheetView.spec,
    );
    if (!isSameData(whole.filter, applicableSpec(this, this.#sheetView.spec).filter))
      fail(
        'denied',
        'The view is filtered by a private column. Ask the person to select the rows, and use that scope.',
      );
  }

  /** The host's rule is asked about the whole row, with what the caller may not read. */
  #editRefusal(column: Column, slot: Slot): Failure | undefined {
    const table = limitsEditing(column) && tableById(this.branch.workbook, this.table.id);
    return table && !isEditable(table, column, slot) ? editRefusal(table, column, slot) : undefined;
  }

  #activeSheet(): Sheet {
    const sheet = sheetById(this.workbook, this.activeSheetId);
    if (sheet || !this.request.caller.isOnScreen) return sheet ?? this.workbook.sheets[0];
    return fail('conflict', 'This sheet is only proposed. Accept or reject it first.');
  }

  #selected(which: 'ranges' | 'active'): CellBlock[] {
    const { state, operation, caller } = this.request;
    const isOnScreen = caller.isOnScreen === true;
    const mustReachAll = isOnScreen && isWrite(operation);
    return selectedBlocks((this.#focus ?? state.display).selection, which, {
      sheet: this.sheet,
      isOnScreen,
      isRedacted: this.isRedacted,
      mustReachAll,
      unseen: mustReachAll ? state.draft?.review.changes.sheets.get(this.sheet.id) : undefined,
    });
  }

  #replay(origin: Origin, edit: Edit): void {
    [this.#origin, this.#edit] = [origin, this.#begun(edit)];
  }

  *#takeStep(direction: Direction): Sliced<{ note?: string }> {
    if (this.request.caller.batch) fail('invalid_argument', `A batch can't ${direction}. Call it on its own.`);
    this.historyStep = requireStep(this.request.state, this.source, direction);
    const { step, branch, direction: way } = this.historyStep;
    const patches = branch.history.patchesTo(way, step);
    this.#replay('replayed', beginEdit(this.branch.workbook));
    this.edit.applyAll(yield* mapInTurn(patches, (patch) => codedFor(this.#whole, patch)));
    this.request.state.locks.afterStep(this.edit, step);
    const isWhole = (way === 'undo' ? step.inverse : step.patches).every((patch, i) => patch === patches[i]);
    return isWhole ? {} : { note: 'Data that has arrived since was left as it is.' };
  }
}
