import { fail } from '../../base/failure.js';
import { visibleTo } from '../../controller/policy/redact.js';
import type { GridState } from '../../controller/state.js';
import type { SheetView } from '../../controller/view/sheet-views.js';
import type { FormulaScope } from '../../formula/scope.js';
import type { QueryAnswer } from '../../operations/analysis/query.js';
import { planQuery } from '../../query/plan-query.js';
import type { QueryInput, QueryPlan } from '../../query/query-types.js';
import type { RemoteTable } from '../../query/remote-table.js';
import type { QueryTable } from '../../query/run-query.js';
import type { ViewRows, ViewSpec } from '../../query/view/view-types.js';
import { readableColumns, requireColumn, requireSheet } from '../../store/lookup.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import type { Table } from '../../store/tables/table.js';
import { buildCells } from '../../store/vectors/cells.js';
import { toScalar, toValue } from '../../values/convert.js';
import type { QueryRequest, RowSubset, TableSource } from '../source.js';
import { FetchActivity } from './fetch-activity.js';
import { Answers } from './query-cache.js';
import { RemoteRows } from './remote-rows.js';
import { RemoteView } from './remote-view.js';
import { DATABASE, type RowCache } from './row-cache.js';
import { countOfSubset, viewRequest } from './subsets.js';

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
  /** Least recently used first. */
  #views: { readonly key: string; readonly application: object; readonly view: RemoteView }[] = [];
  #applied: { readonly key?: string; readonly application?: object } = {};
  #rowCount = 0;

  constructor(
    private readonly state: GridState,
    readonly source: TableSource,
    readonly cache: RowCache,
  ) {
    this.answers = new Answers(source, this.activity);
  }

  /** As it was last counted. Edits don't change it, so they don't have it counted again. */
  get rowCount(): number {
    return (this.#rowCount =
      (this.answers.latest(countOfSubset({}))?.rows[0][0] as number | undefined) ?? this.#rowCount);
  }

  viewRows({ table }: FormulaScope, spec: ViewSpec, application: object): ViewRows {
    const request = viewRequest(table, spec);
    const key = JSON.stringify(request);
    const known = this.#views.find((other) => other.key === key && other.application === application);
    const used = known ?? { key, application, view: new RemoteView(this, table, request) };
    this.#views = [...this.#views.filter((other) => other !== used), used].slice(-VIEWS_KEPT);
    return new RemoteRows(used.view, spec);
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

  /** The table as an agent may read it. */
  get agentScope(): FormulaScope {
    const workbook = visibleTo({ kind: 'agent' }, this.state.committed.workbook, this.state.policy);
    return { workbook, table: mainTableOf(requireSheet(workbook, this.cache.sheet.name)), byAgent: true };
  }

  /** What a draft's or a batch's version of the sheet holds that the database doesn't. */
  stagedIn(table: Table): RowSubset['staged'] {
    const { table: committed, edited } = this.cache;
    const candidates = [...edited];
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
    return rows.length === 0 ? undefined : { columnIds: columns.map(({ id }) => id), rows };
  }

  #repaint(): void {
    // What is shown is remembered for each version of the workbook, so newly fetched rows need a new version to be painted.
    this.state.committed.recompute((workbook) => ({ ...workbook }));
    this.state.announce(DATABASE);
  }
}
