import { fail } from '../../base/failure.js';
import type { GridState } from '../../controller/state.js';
import type { SheetView } from '../../controller/view/sheet-views.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { QueryAnswer } from '../../operations/analysis/query.js';
import type { PivotSpec, PivotTable } from '../../query/group/pivot.js';
import { planQuery } from '../../query/plan-query.js';
import type { QueryInput, QueryPlan } from '../../query/query-types.js';
import type { RemoteRecords, RemoteTable } from '../../query/remote-table.js';
import type { QueryTable } from '../../query/run-query.js';
import type { ViewRows, ViewSpec } from '../../query/view/view-types.js';
import { readableColumns, requireColumn } from '../../store/lookup.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { buildCells } from '../../store/vectors/cells.js';
import { toScalar, toValue } from '../../values/convert.js';
import type { Scalar, Value } from '../../values/scalar.js';
import type { QueryRequest, RowSubset, TableInfo, TableSource } from '../source.js';
import { FetchActivity } from './fetch-activity.js';
import { LivePivots } from './live-pivots.js';
import { Answers } from './query-cache.js';
import { RemoteRows } from './remote-rows.js';
import { RemoteView } from './remote-view.js';
import { DATABASE, type RowCache } from './row-cache.js';
import { countOfSubset, viewRequest } from './subsets.js';
import { valuesIn } from './write/row-changes.js';

/** Enough for the screen's view, an agent's view without private columns, and the views of running calls. */
const VIEWS_KEPT = 6;

/** An answer as the typed cells that a local query gives. */
function tableOf({ outputs }: QueryPlan, { rows, total }: QueryAnswer): QueryTable {
  const columns = outputs.map(({ name, type }, i) => ({
    name,
    type,
    cells: buildCells(rows.length, (row) => toScalar(rows[row][i], type)),
  }));
  return { columns, total, notes: [] };
}

/** Joins a sheet to the table that its rows come from. */
export class TableLink implements RemoteTable {
  readonly activity = new FetchActivity(() => this.#repaint());
  readonly answers: Answers;
  readonly pivots: LivePivots;
  /** Least recently used first. */
  #views: { readonly key: string; readonly application: object; readonly view: RemoteView }[] = [];
  #applied: { readonly key?: string; readonly application?: object } = {};
  #rowCount = 0;

  constructor(
    private readonly state: GridState,
    readonly source: TableSource,
    readonly info: TableInfo,
    readonly cache: RowCache,
  ) {
    this.answers = new Answers(source, this.activity);
    this.pivots = new LivePivots(state, this);
  }

  /** As it was last counted. Edits of cells don't change it, so they don't have it counted again. */
  get rowCount(): number {
    return (this.#rowCount =
      (this.answers.latest(countOfSubset({}))?.rows[0][0] as number | undefined) ?? this.#rowCount);
  }

  get writable(): readonly string[] {
    return this.info.writable;
  }

  get key(): readonly string[] {
    return this.info.writableRows?.key ?? [];
  }

  rowCountIn(table: Table): number {
    const { added, deleted } = this.cache.rowsApart(table);
    return this.rowCount + added.length - deleted.length;
  }

  viewRows({ table }: FormulaScope, spec: ViewSpec, application: object): ViewRows {
    const request = viewRequest(table, spec);
    const key = JSON.stringify(request);
    const known = this.#views.find((other) => other.key === key && other.application === application);
    const used = known ?? { key, application, view: new RemoteView(this, request) };
    this.#views = [...this.#views.filter((other) => other !== used), used].slice(-VIEWS_KEPT);
    return new RemoteRows(used.view, spec, table.order, this.cache.rowsApart(table).added);
  }

  /** Follows a change of the view. Applying the same one afresh is how anyone asks for the latest data. */
  follow({ spec, application }: SheetView): void {
    const key = JSON.stringify(viewRequest(this.cache.table, spec));
    const isRefresh = application !== this.#applied.application && key === this.#applied.key;
    this.#applied = { key, application };
    if (isRefresh) this.answers.expire();
    for (const other of this.#views) {
      if (other.application !== application) other.view.stop();
      else if (isRefresh) other.view.countAgain();
    }
  }

  /** Rows have come or gone, so every position is out of date. A failure is left for the screen to report. */
  async recount(): Promise<void> {
    this.#views = this.#views.filter(({ application }) => application === this.#applied.application);
    this.answers.expire();
    for (const { view } of this.#views) view.countAgain();
    await Promise.allSettled([
      this.answers.update(countOfSubset({})),
      ...this.#views.map(({ view }) => view.whenCounted()),
    ]);
  }

  /** Brings rows up to date, staged or not. Those that the database no longer has leave the sheet. */
  async refetch(rowIds: readonly RowId[]): Promise<void> {
    const { cache, source } = this;
    const before = cache.table.order;
    const { slots } = await cache.fetch(() => source.rows({ rowIds, limit: rowIds.length }), true);
    const found = SlotSet.of(slots);
    const hasDropped = cache.dropDeleted(rowIds.filter((id) => !found.has(cache.rowIds.slotOf(id))));
    if (hasDropped || before.present(slots).length < slots.length) await this.recount();
  }

  pivot(scope: FormulaScope, spec: PivotSpec): PivotTable {
    return this.pivots.require(scope, spec);
  }

  waitForPivots(): void {
    this.pivots.waitForAll();
  }

  records(table: Table, columns: readonly Column[], spec: ViewSpec | undefined): RemoteRecords {
    const { source } = this;
    const scan = source.scan?.bind(source) ?? fail('unsupported', "This table's source can't be exported.");
    const request = spec ? viewRequest(table, spec) : {};
    const indexes = columns.map(({ id }) => table.columns.findIndex((column) => column.id === id));
    const cellsOf = (values: readonly Value[]): Scalar[] =>
      columns.map(({ type }, i) => toScalar(values[indexes[i]], type));
    return {
      count: async (signal) => (await source.query(countOfSubset(request), signal)).rows[0][0] as number,
      read: (take, signal) => scan(request, (rows) => take(rows.map(cellsOf)), signal),
    };
  }

  query(scope: FormulaScope, input: QueryInput): QueryTable {
    const { plan, request } = this.checked(scope, input);
    const answer = this.answers.require(request);
    if (answer.truncated && input.limit === undefined)
      fail(
        'limit_exceeded',
        `The result has ${answer.total} rows, more than the server gives. Use a bucket or a condition.`,
      );
    return tableOf(plan, answer);
  }

  /** Checks a query against the sheet as its caller sees it, which is what keeps private columns out of it. */
  checked(scope: FormulaScope, input: QueryInput): { plan: QueryPlan; request: QueryRequest } {
    const plan = planQuery(scope, input);
    const select =
      plan.summary || input.select?.length ? input.select : readableColumns(scope.table).map(({ id }) => id);
    return { plan, request: { ...input, select, staged: this.stagedIn(scope.table) } };
  }

  /** What a draft's or a batch's version of the sheet holds that the database doesn't. */
  stagedIn(table: Table): RowSubset['staged'] {
    const { table: committed, edited } = this.cache;
    const apart = this.cache.rowsApart(table);
    const candidates = [...edited].filter((slot) => table.order.has(slot) && committed.order.has(slot));
    const differences = readableColumns(table).map((column) => {
      const { input } = requireColumn(committed, column.id);
      return {
        column,
        slots: input === column.input ? [] : candidates.filter((slot) => input.get(slot) !== column.input.get(slot)),
      };
    });
    const columns = differences.filter(({ slots }) => slots.length > 0).map(({ column }) => column);
    const rows = Array.from(new Set(differences.flatMap(({ slots }) => slots)), (slot) => ({
      id: table.rowIds.idOf(slot),
      values: columns.map(({ input, type }) => toValue(input.get(slot), type)),
    }));
    const added = Array.from(apart.added, (slot) => ({ id: table.rowIds.idOf(slot), values: valuesIn(table, slot) }));
    const deleted = Array.from(apart.deleted, (slot) => table.rowIds.idOf(slot));
    const hasOtherRows = added.length + deleted.length > 0;
    if (rows.length === 0 && !hasOtherRows) return undefined;
    return { columnIds: columns.map(({ id }) => id), rows, ...(hasOtherRows && { added, deleted }) };
  }

  #repaint(): void {
    // What is shown is remembered for each version of the workbook, so newly fetched rows need a new version to be painted.
    this.state.committed.recompute((workbook) => ({ ...workbook }));
    this.state.announce(DATABASE);
  }
}
