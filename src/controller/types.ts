import type * as v from 'valibot';
import type { OpResult } from '../base/failure.js';
import type { OperationMethods } from '../operations/catalog.js';
import type { Change, ChangeSummary } from '../operations/change-types.js';
import type { RowMenu, Snapshot, Source } from '../operations/define.js';
import type { FeedPatch } from '../operations/host/host-data.js';
import type { HostData } from '../operations/host/receive.js';
import type { ReadOptions, WriteOptions, Written } from '../operations/method.js';
import type { Row } from '../operations/rows/read-rows.js';
import type { Schema } from '../operations/sheets/schema.js';
import type { SelectionAnswer } from '../operations/view/select.js';
import type { RowInput } from '../store/tables/host-rows.js';
import type { ColumnInput, RowOf } from '../store/workbook.js';
import type { ChangeSubset } from './drafts/subset.js';
import type { GridEventOf, GridEventType } from './events.js';
import type { TurnStatus } from './history/turn-log.js';
import type { HistoryEntry } from './history/undo-stack.js';
import type { CallOptions } from './pipeline/caller.js';
import type { Policy } from './policy/policy.js';
import type { SaveStatus } from './saving/types.js';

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
  /** The menu calls it with the selected rows as `rowIds`, which is then the default input, or as one `rowId`. */
  readonly menu?: RowMenu;
  /** The sentence that the person agrees to: before the menu runs it, and when an agent's call needs approval. */
  confirm?(input: Input): string;
  /** `grid` acts as the caller, and its changes are one transaction. What this returns is the answer's `result`. */
  run(input: Input, grid: GridController, options: { readonly signal?: AbortSignal }): unknown;
}

/** The way to a workbook for a host. Methods are synchronous, and answer with a result instead of throwing. `R` is the type of its rows. */
export interface GridController<R = Row> extends OperationMethods {
  /** Rises by one with each committed change of data or of a view. */
  readonly revision: number;
  readonly source: Source;
  readonly policy: Policy;
  readonly draft: DraftHandle | null;
  /** How the committed changes stand with the server of `save`, or with the database. */
  readonly saveStatus: SaveStatus;
  /** Oldest first, undone steps last. */
  readonly history: HistoryEntry[];
  /** The first sheet's committed rows. Setting it is `setData({ rows })`, and throws what that would refuse. */
  get rows(): RowOf<R>[];
  set rows(rows: readonly RowInput[]);

  /** The same controller, acting as someone else. */
  as(source: Source): GridController<R>;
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

  addColumn(def: Partial<ColumnInput<R>>, options?: { at?: number } & WriteOptions): Written<{ columnId: string }>;
  /** Locks and `validate` take effect at once, under `readOnly` too, and take no undo step. */
  updateColumn(columnId: string, patch: Partial<ColumnInput<R>>, options?: WriteOptions): Written;

  /** Makes what `body` does through `tx` one undo step. A throw or a failed call takes it all back. */
  batch<T>(body: (tx: GridController) => T | Promise<T>, options?: CallOptions): Promise<Written<{ result: T }>>;
  /** What has become of the changes that the calls with this `turn` made. It follows accepts, reverts, undo and redo. */
  turnStatus(turn: string): TurnStatus;
  /** Whether {@link revertTurn} would change anything now. */
  canRevertTurn(turn: string): boolean;
  /** Takes back what the calls with this `turn` did, sparing what was changed again. With nothing else, it is refused. */
  revertTurn(turn: string): Written;

  /** Hands over the first sheet's columns, its rows or both. Rows are matched by id. No guard applies, and no undo step is taken. */
  setData(data: HostData): OpResult;
  /** Hands over changes from outside, on the same terms as {@link setData}. */
  feed(patches: readonly FeedPatch[], options?: ReadOptions): Written;
  /** Tries to save at once. Resolves when nothing is left to save, or when an attempt has failed. */
  flush(): Promise<SaveStatus>;
  /** Changes options of the policy. With none, it tells tools to ask `authorize` again what is allowed. */
  setPolicy(changes?: Partial<Policy<R>>): OpResult<Policy>;
  setLocale(locale: string): OpResult<undefined>;
  /** Adds an operation of the host's own, until the returned function is called. */
  addOperation<Input = { rowIds: Row['id'][] }>(operation: HostOperation<Input>): () => void;
}
