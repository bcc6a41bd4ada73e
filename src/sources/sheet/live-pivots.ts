import { Failure } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import type { GridState } from '../../controller/state.js';
import type { FormulaScope } from '../../formula/scope.js';
import { pivotOf } from '../../operations/analysis/pivot-object.js';
import { errorTable, showTable } from '../../operations/analysis/pivot-sheet.js';
import type { PivotSpec, PivotTable } from '../../query/group/pivot.js';
import { tableById } from '../../store/lookup.js';
import type { RowOrder } from '../../store/rows/row-order.js';
import type { Table } from '../../store/tables/table.js';
import { withSheet, type Sheet, type Workbook } from '../../store/workbook.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import type { RowSubset } from '../source.js';
import type { FetchActivity } from './fetch-activity.js';
import { computeTablePivot, type QueryLink } from './pivot.js';
import type { Answers } from './query-cache.js';

/** Results that no sheet shows, such as that of a pivot which is just being added. */
const SPARE_RESULTS = 8;
/** The query itself is at fault, so asking again wouldn't help until the data changes. */
const REFUSALS = ['limit_exceeded', 'invalid_argument'];

interface LiveLink extends QueryLink {
  readonly activity: FetchActivity;
  readonly answers: Answers;
  stagedIn(table: Table): RowSubset['staged'];
}

interface Entry {
  result?: PivotTable;
  /** Why `result` is only an error. */
  refusal?: Failure;
  /** The version of the data that `result` is for. */
  version?: number;
  loading?: Promise<void>;
}

/** Keeps the pivots of a database's table up to date, in the committed workbook and in a draft. */
export class LivePivots {
  /** Least recently used first. */
  readonly #entries = new Map<string, Entry>();
  /** The result that each version of a pivot's sheet shows, known by its rows. */
  readonly #shown = new WeakMap<RowOrder, PivotTable>();
  #lastSeen?: { readonly workbook: Workbook; readonly activeId: string };

  constructor(
    private readonly state: GridState,
    private readonly link: LiveLink,
  ) {}

  /** The result for the data as it is. Throws {@link StillLoading} until that is here. */
  require(scope: FormulaScope, spec: PivotSpec): PivotTable {
    const entry = this.#entryOf(scope, spec);
    if (!entry.result || entry.version !== this.link.answers.version)
      throw new StillLoading('The pivot', this.#load(entry, scope, spec, true));
    if (!entry.refusal) return entry.result;
    // The database may only have been busy, so the next call asks it again.
    entry.version = undefined;
    throw entry.refusal;
  }

  /** Throws {@link StillLoading} until every pivot's sheet shows the data as it is. */
  waitForAll(): void {
    const { loads, isChanged } = this.#update(true);
    if (isChanged || loads.length > 0) throw new StillLoading('The pivot', Promise.all(loads));
  }

  /** After any change. The page doesn't hear of other people's, so a pivot that comes into view is asked for afresh. */
  follow(): void {
    const { workbook } = this.state.committed;
    const [active, last] = [this.state.display.activeSheetOf(workbook), this.#lastSeen];
    this.#lastSeen = { workbook, activeId: active.id };
    if (pivotOf(active) && active.id !== last?.activeId && last?.workbook.sheets.some(({ id }) => id === active.id))
      this.link.answers.expire();
    this.#update(false);
  }

  /** Shows the results that have arrived, and asks for those that are out of date. */
  #update(isForCaller: boolean): { loads: Promise<void>[]; isChanged: boolean } {
    const { answers, activity } = this.link;
    const loads: Promise<void>[] = [];
    let [used, isChanged] = [0, false];
    const withResult = (workbook: Workbook, sheet: Sheet): Workbook => {
      const pivot = pivotOf(sheet);
      const table = pivot && tableById(workbook, pivot.tableId);
      if (!pivot || !table) return workbook;
      const entry = this.#entryOf({ workbook, table }, pivot.spec);
      used++;
      if (entry.version !== answers.version && (isForCaller || !activity.problem))
        loads.push(this.#load(entry, { workbook, table }, pivot.spec, isForCaller));
      if (!entry.result || this.#shown.get(sheet.order) === entry.result) return workbook;
      const shown = showTable(sheet, pivot, table, entry.result);
      this.#shown.set(shown.order, entry.result);
      isChanged = true;
      return withSheet(workbook, shown);
    };
    this.state.committed.recompute((workbook) => workbook.sheets.reduce(withResult, workbook));
    for (const key of [...this.#entries.keys()].slice(0, -(used + SPARE_RESULTS))) this.#entries.delete(key);
    return { loads, isChanged };
  }

  #entryOf({ table }: FormulaScope, spec: PivotSpec): Entry {
    const key = JSON.stringify([spec, this.link.stagedIn(table)]);
    const entry = this.#entries.get(key) ?? {};
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry;
  }

  #load(entry: Entry, scope: FormulaScope, spec: PivotSpec, isForCaller: boolean): Promise<void> {
    if (entry.loading) return entry.loading;
    const { version } = this.link.answers;
    const ask = async (): Promise<void> => {
      try {
        Object.assign(entry, { result: await computeTablePivot(this.link, scope, spec), refusal: undefined, version });
      } catch (thrown) {
        if (!(thrown instanceof Failure) || !REFUSALS.includes(thrown.code)) throw thrown;
        const result = errorTable(CellError.of(ERRORS.value.code, thrown.message));
        Object.assign(entry, { result, refusal: thrown, version });
      } finally {
        entry.loading = undefined;
      }
    };
    entry.loading = this.link.activity.track(ask(), isForCaller);
    entry.loading.catch(() => undefined);
    return entry.loading;
  }
}
