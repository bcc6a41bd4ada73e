import type * as v from 'valibot';
import type { OpResult } from '../base/failure.js';
import type { FeedPatch } from '../operations/host/host-data.js';
import type { setCells, writeCells } from '../operations/cells/cells.js';
import type { Snapshot, Source } from '../operations/define.js';
import type { setFormat } from '../operations/cells/format.js';
import type { profile } from '../operations/analysis/profile.js';
import type { query } from '../operations/analysis/query.js';
import type { Row } from '../operations/rows/read-rows.js';
import type { getCell, getData, queryRows, readRange } from '../operations/rows/reads.js';
import type { HostData } from '../operations/host/receive.js';
import type { addRow, addRows, deleteRows } from '../operations/rows/rows.js';
import type { Schema, WorkbookAnswer } from '../operations/sheets/schema.js';
import type { SelectionAnswer, select } from '../operations/view/select.js';
import type { addSheet } from '../operations/sheets/sheets.js';
import type { updateRows } from '../operations/rows/update-rows.js';
import type { setView } from '../operations/view/view.js';
import type { SortKey, Where } from '../query/view/view-types.js';
import type { RowInput } from '../store/host-rows.js';
import type { RowId } from '../store/rows/row-ids.js';
import type { ColumnInput } from '../store/workbook.js';
import type { Value } from '../values/scalar.js';
import type { CallOptions } from './pipeline/caller.js';
import type { Change, ChangeSummary } from './changes/change-types.js';
import type { GridEventOf, GridEventType } from './events.js';
import type { HistoryEntry } from './history/undo-stack.js';
import type { ChangeSubset } from './drafts/subset.js';
import type { Policy } from './policy/policy.js';
import type { WriteReport } from './pipeline/report.js';

interface Defined {
  readonly input: v.GenericSchema;
  run(...args: never[]): unknown;
}

export interface ReadOptions {
  /** The sheet's name. The default is the active sheet. */
  sheet?: string;
}

export interface WriteOptions extends ReadOptions {
  dryRun?: boolean;
  expectedRevision?: number;
  idempotencyKey?: string;
}

type InputOf<Op extends Defined> = v.InferInput<Op['input']>;
type AnswerOf<Op extends Defined> = OpResult<ReturnType<Op['run']>>;
type Written<Details = unknown> = OpResult<WriteReport & Details>;
type WrittenBy<Op extends Defined> = Written<ReturnType<Op['run']> & {}>;

/** An agent's changes that await approval. */
export interface DraftHandle {
  /** The agent whose draft it is. */
  readonly source: Source;
  readonly label: string;
  readonly summary: ChangeSummary;
  changes(limit?: number): Change[];
  /** Commits all of it as one undo step, or only some rows; the rest then stays in the draft. */
  accept(subset?: ChangeSubset): Written;
  /** As `accept`, and it can wait for a database. If that refuses, the draft stays as it is. */
  acceptAsync(subset?: ChangeSubset): Promise<Written>;
  reject(subset?: ChangeSubset): OpResult<undefined>;
}

/** An operation of the host's own. It becomes a tool, and all that it does through `grid` passes the usual guards. */
export interface HostOperation<Input = never> {
  /** In camelCase: `approveInvoices` is the tool `grid_approve_invoices`. */
  readonly name: string;
  readonly description: string;
  readonly kind: 'read' | 'write' | 'destructive';
  /** A valibot object schema. The default takes no fields. */
  readonly input?: v.GenericSchema<object, Input> & { readonly entries: v.ObjectEntries };
  /** It also acts outside the grid, which no draft can take back, so an agent's call is approved before it runs. */
  readonly external?: boolean;
  /** `grid` acts as the caller, and its changes are one transaction. What this returns is the answer's `result`. */
  run(input: Input, grid: GridController, options: { readonly signal?: AbortSignal }): unknown;
}

/** The way to a workbook for a host. Methods are synchronous, and answer with a result instead of throwing. */
export interface GridController {
  /** Rises by one with each committed change of data or of a view. */
  readonly revision: number;
  readonly source: Source;
  readonly policy: Policy;
  readonly draft: DraftHandle | null;
  /** Oldest first, undone steps last. */
  readonly history: HistoryEntry[];
  /** The first sheet's committed rows. Setting it is `setData({ rows })`, and throws what that would refuse. */
  get rows(): Row[];
  set rows(rows: readonly RowInput[]);

  /** The same controller, acting as someone else. */
  as(source: Source): GridController;
  /** Runs any operation by its tool name, also one that has to wait. */
  execute<T = unknown>(tool: string, input?: unknown, options?: CallOptions): Promise<OpResult<T>>;
  /** Listens, until the returned function is called. */
  on<Type extends GridEventType | '*'>(type: Type, handler: (event: GridEventOf<Type>) => void): () => void;

  getSchema(options?: ReadOptions): Schema;
  getSelection(): SelectionAnswer | null;
  describe(options?: ReadOptions): string;
  canUndo(): boolean;
  canRedo(): boolean;
  snapshot(): Snapshot;

  getWorkbook(): OpResult<WorkbookAnswer>;
  getData(input?: InputOf<typeof getData> & ReadOptions): AnswerOf<typeof getData>;
  getCell(rowId: RowId, columnId: string, options?: ReadOptions): AnswerOf<typeof getCell>;
  queryRows(where: Where, options?: ReadOptions): AnswerOf<typeof queryRows>;
  query(input?: InputOf<typeof query> & ReadOptions): AnswerOf<typeof query>;
  readRange(input: InputOf<typeof readRange> & ReadOptions): AnswerOf<typeof readRange>;
  readRange(range: string, options?: ReadOptions & { display?: boolean }): AnswerOf<typeof readRange>;
  profile(input?: InputOf<typeof profile> & ReadOptions): AnswerOf<typeof profile>;

  setCell(rowId: RowId, columnId: string, value: Value | Date, options?: WriteOptions): Written;
  setCells(patches: InputOf<typeof setCells>['patches'], options?: WriteOptions): WrittenBy<typeof setCells>;
  setFormula(rowId: RowId, columnId: string, source: string, options?: WriteOptions): Written;
  clearFormula(rowId: RowId, columnId: string, options?: WriteOptions): Written;
  writeCells(input: InputOf<typeof writeCells> & WriteOptions): Written;
  writeCells(cells: InputOf<typeof writeCells>['cells'], options?: WriteOptions): Written;
  setFormat(input: InputOf<typeof setFormat> & WriteOptions): Written;

  addRow(values?: object, options?: { at?: number; id?: RowId } & WriteOptions): WrittenBy<typeof addRow>;
  updateRow(rowId: RowId, patch: object, options?: WriteOptions): Written;
  deleteRow(rowId: RowId, options?: WriteOptions): Written;
  moveRow(rowId: RowId, toIndex: number, options?: WriteOptions): Written;
  addRows(input: InputOf<typeof addRows> & WriteOptions): WrittenBy<typeof addRows>;
  addRows(rows: InputOf<typeof addRows>['rows'], options?: WriteOptions & { at?: number }): WrittenBy<typeof addRows>;
  updateRows(input: InputOf<typeof updateRows> & WriteOptions): WrittenBy<typeof updateRows>;
  deleteRows(input: InputOf<typeof deleteRows> & WriteOptions): Written;
  deleteRows(rowIds: readonly RowId[], options?: WriteOptions): Written;

  addColumn(def: Partial<ColumnInput>, options?: { at?: number } & WriteOptions): Written<{ columnId: string }>;
  /** Locks and `validate` take effect at once, under `readOnly` too, and take no undo step. */
  updateColumn(columnId: string, patch: Partial<ColumnInput>, options?: WriteOptions): Written;
  deleteColumn(columnId: string, options?: WriteOptions): Written;
  moveColumn(columnId: string, toIndex: number, options?: WriteOptions): Written;

  addSheet(input?: InputOf<typeof addSheet> & WriteOptions): WrittenBy<typeof addSheet>;
  renameSheet(sheet: string, name: string, options?: WriteOptions): Written;
  deleteSheet(sheet: string, options?: WriteOptions): Written;
  activateSheet(sheet: string): OpResult;
  setName(name: string, formula: string | null, options?: WriteOptions): Written;

  setSort(specs: readonly SortKey[], options?: ReadOptions): OpResult;
  clearSort(options?: ReadOptions): OpResult;
  setFilter(where: Where | null, options?: ReadOptions): OpResult;
  select(input: InputOf<typeof select> & ReadOptions): AnswerOf<typeof select>;
  setView(input: InputOf<typeof setView> & ReadOptions): AnswerOf<typeof setView>;

  /** Makes what `body` does through `tx` one undo step. A throw or a failed call takes it all back. */
  batch<T>(body: (tx: GridController) => T | Promise<T>, options?: CallOptions): Promise<Written<{ result: T }>>;
  undo(): Written;
  redo(): Written;
  restore(snapshot: Snapshot | string, options?: WriteOptions): Written;
  canRevertTurn(turn: string): boolean;
  /** Takes back what the calls with this `turn` did, sparing what others changed later. */
  revertTurn(turn: string): Written;

  /** Hands over the first sheet's columns, its rows or both. Rows are matched by id. No guard applies, and no undo step is taken. */
  setData(data: HostData): OpResult;
  /** Hands over changes from outside, on the same terms as {@link setData}. */
  feed(patches: readonly FeedPatch[], options?: ReadOptions): Written;
  /** Changes options of the policy. With none, it tells tools to ask `authorize` again what is allowed. */
  setPolicy(changes?: Partial<Policy>): OpResult<Policy>;
  setLocale(locale: string): OpResult<undefined>;
  /** Adds an operation of the host's own, until the returned function is called. */
  addOperation<Input>(operation: HostOperation<Input>): () => void;
}
