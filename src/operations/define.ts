import type * as v from 'valibot';
import type { Failure, OpResult } from '../base/failure.js';
import type { Sliced } from '../base/slices.js';
import type { ViewRows, ViewSpec } from '../query/view/view-types.js';
import type { Edit } from '../store/edit.js';
import type { RowId } from '../store/rows/row-ids.js';
import type { Slot, Slots } from '../store/rows/slots.js';
import type { Column, Table } from '../store/tables/table.js';
import type { Sheet, SheetColumn, Workbook } from '../store/workbook.js';
import type { Scalar } from '../values/scalar.js';
import type { Ports } from './ports.js';
import type { Row } from './rows/read-rows.js';
import type { CellBlock } from './view/selection.js';

/** Who makes a call. Agents are told apart by name. */
export interface Source {
  kind: 'user' | 'agent' | 'system';
  name?: string;
}

/** What `authorize` is asked about. It follows from what a call does, whatever the call is named. */
export type EffectType =
  | 'grid.read'
  | 'grid.export'
  | 'grid.set_view'
  | 'grid.set_cell'
  | 'grid.set_formula'
  | 'grid.set_format'
  | 'grid.add_row'
  | 'grid.delete_row'
  | 'grid.move_row'
  | 'grid.add_column'
  | 'grid.update_column'
  | 'grid.delete_column'
  | 'grid.move_column'
  | 'grid.add_sheet'
  | 'grid.rename_sheet'
  | 'grid.delete_sheet'
  | 'grid.set_name'
  | 'grid.set_object'
  | 'grid.action';

/** One kind of thing that a call does to one sheet. */
export interface Effect {
  readonly type: EffectType;
  readonly source: Source;
  /** The sheet's name. */
  readonly sheet: string;
  readonly columnIds: readonly string[];
  readonly rowCount: number;
  /** The records that it adds, changes, formats, deletes or acts on. Empty where it is about no records in particular. */
  readonly rowIds: readonly RowId[];
  /** For `grid.action`: the name of the host's operation. */
  readonly action?: string;
}

/** An effect as a report lists it. */
export type ListedEffect = Omit<Effect, 'source' | 'rowIds'>;

export type Scope = 'all' | 'view' | 'selection';

/** A view as one caller sees it: without the settings that name columns which are missing or private. */
export interface CallerView {
  readonly spec: ViewSpec;
  readonly rows: ViewRows;
}

/** A sheet's rows and columns in the order in which they are shown. The header of a declared table at A1 is no row of it. */
export interface SheetArrangement {
  readonly rows: ViewRows;
  readonly columns: readonly SheetColumn[];
  /** The tables whose views shape it. */
  readonly views: readonly (CallerView & { readonly table: Table })[];
}

/**
 * All that an operation may see. For an agent that is its draft, if it has one, with every private cell replaced
 * by `#DENIED!`, so no operation can leak one.
 */
export interface Context {
  /** The version that the call started from. */
  readonly workbook: Workbook;
  /** The sheet that the call names, else the active one. */
  readonly sheet: Sheet;
  /** The table that the call names. Else the sheet's main one or, for the person at the grid, the one that they are in. */
  readonly table: Table;
  /** Whether the call has `table`. */
  readonly isTableNamed: boolean;
  readonly source: Source;
  readonly byAgent: boolean;
  /** People and agents give and get the labels of options. The host's code, whoever it acts for, their values. */
  readonly seesLabels: boolean;
  /** Whether something is hidden from the caller. */
  readonly isRedacted: boolean;
  readonly ports: Ports;
  readonly signal: AbortSignal | undefined;
  /** Nothing will be kept, so `prepare` should spend nothing and touch nothing outside. */
  readonly isDryRun: boolean;
  /** A script made the call. */
  readonly isInScript: boolean;
  readonly revision: number;
  readonly activeSheetId: string;
  /** The table's view. Its rows are records. */
  view(): CallerView;
  /** The same in slices, after a change that has the rows sorted and filtered afresh. */
  viewing(): Sliced<CallerView>;
  /** The whole sheet, with each of its tables in its view. */
  arrangement(): SheetArrangement;
  /** One block for each selected range; none if nothing is selected on this sheet. */
  selection(): CellBlock[];
  /** The cell that typing would go to, as a block of one cell. */
  activeCell(): CellBlock | undefined;
  /** The table's records in a scope, in its order. */
  rows(scope?: Scope): Slots;
  /** What the controller itself does, for the operations that change more than the workbook. */
  readonly controls: Controls;
}

/** A handle on a version of the workbook. It holds no data. */
export interface Snapshot {
  readonly id: string;
  readonly revision: number;
}

export interface Controls {
  /** Changes fields of the table's view. Passing `sort`, `filter`, `search` or `groupBy` applies all four afresh. */
  setView(changes: Partial<ViewSpec>): void;
  /** The views that were saved for this table, by name. */
  savedViews(): ReadonlyMap<string, ViewSpec>;
  /** Saves a view under a name or, with none, removes the name. */
  saveView(name: string, spec: ViewSpec | undefined): void;
  select(cells: CellBlock): void;
  activateSheet(sheetId: string): void;
  snapshot(): Snapshot;
  /** Runs calls on a private version, which a write's `versions.merge` then takes over. One failed call fails them all. */
  batch(steps: readonly { tool: string; input?: unknown }[]): Promise<unknown[]>;
  /** As `batch`, for a script, which chooses each call when it has seen the answer to the last. */
  script<T>(body: (steps: Steps) => Promise<T>): Promise<T>;
}

/** The way to make calls inside a transaction, as the caller who began it. */
export interface Steps {
  /** The operation of this name or tool name. One that the caller isn't offered is refused. */
  find(name: string): Operation;
  run(operation: Operation, input: unknown): Promise<OpResult>;
}

/** Writes that come from other versions of the workbook. They pass the same guards as any other. */
export interface Versions {
  /** The `note` tells of anything that was left out. */
  undo(): Sliced<{ note?: string }>;
  redo(): Sliced<{ note?: string }>;
  restore(snapshotId: string): void;
  /** Takes over what the call's batch did. */
  merge(): void;
}

export interface WriteContext extends Context {
  /** Apply patches to this. Nothing else sees them until the controller has checked them all. */
  readonly edit: Edit;
  readonly versions: Versions;
  /** Whether a value may go in a column, or in one record's cell of it, as the guard will judge it: `undefined`, or why not. */
  readonly refusalOf: (column: Column, value: Scalar, slot?: Slot) => Failure | undefined;
  /** Whether `authorize` would let the caller have an effect, for what an operation adds of its own accord. */
  readonly allows: (effect: ListedEffect) => boolean;
  /** Has a step run once the operation has applied its patches, and before they are calculated. */
  readonly afterwards: (step: () => void) => void;
  /** The same call, reading from another workbook. Its edit and controls are shared with this one. */
  withWorkbook(workbook: Workbook): WriteContext;
}

/** Puts a host's operation in the menus of the selected rows. */
export interface RowMenu {
  readonly label: string;
  /** Whether it applies to these rows, whoever calls it. */
  when?(rows: readonly Row[]): boolean;
}

type InputSchema = v.GenericSchema<object, object> & { readonly entries: v.ObjectEntries };

/** Turns the arguments of a controller method into its operation's input. */
export type MethodArguments = (args: readonly unknown[]) => object | undefined;

interface Definition<Schema extends InputSchema, Prepared> {
  /** In camelCase. The tool is `grid_` and the same in snake_case. */
  readonly name: string;
  /** For a model, and short: `compact` tools share a byte budget. Only an operation that is no tool goes without. */
  readonly description?: string;
  /** More detail and examples, for `grid_describe_tool` and the reference page. */
  readonly guide?: string;
  /** Makes it a controller method of the same name. An interface in the same file declares its signature. */
  readonly method?: MethodArguments;
  /** A `v.strictObject`. The controller adds `sheet`, and for writes `dryRun`, `expectedRevision` and `idempotencyKey`. */
  readonly input: Schema;
  /** Rewrites other shapes that models send into that of `input`, before it is checked. */
  rephrase?(input: Record<string, unknown>): Record<string, unknown>;
  /** The input is the host's own data, such as a million rows, and no limit on a call's size applies to it. */
  readonly takesHostData?: boolean;
  /** The operation is listed only if the policy allows one of these. Reads and view changes need not say. */
  readonly effects?: readonly EffectType[];
  /** What it reads goes to a model, so a call by anyone else is made as an agent of this name. */
  readonly actsAsAgent?: string;
  /** It works on a table's records, and so also takes `table`. */
  readonly takesTable?: boolean;
  /** It takes no `sheet`. */
  readonly isWorkbookWide?: boolean;
  /** A model wouldn't guess that it exists, so short tool lists mention its name. */
  readonly isNotable?: boolean;
  /** Fields that a short tool list leaves out to save room. `grid_describe_tool` has them. */
  readonly rareFields?: readonly string[];
  /** The host added it, so it has the first claim on what is left of a short tool list. */
  readonly isHosts?: boolean;
  readonly menu?: RowMenu;
  /** The sentence that the person agrees to. */
  readonly confirm?: (input: object) => string;
  /** It is listed only while this port is there. */
  readonly needs?: keyof Ports;
  /** Why it can't work on this workbook. It isn't listed, and a call gets this as its refusal. */
  readonly unavailable?: string;
  /** It is listed only where this says that the platform can run it. */
  readonly isSupported?: () => boolean;
  /** Whatever has to be awaited. It changes nothing, and the guards run again after it. */
  prepare?(input: v.InferOutput<Schema>, context: Context): Promise<Prepared>;
}

export interface AnswerOperation<Schema extends InputSchema, Answer, Prepared> extends Definition<Schema, Prepared> {
  readonly kind: 'read' | 'view';
  run(input: v.InferOutput<Schema>, context: Context, prepared: Prepared): Answer;
}

export interface WriteOperation<Schema extends InputSchema, Details, Prepared> extends Definition<Schema, Prepared> {
  /** `destructive` is a hint for hosts. Approval goes by what the patches really do. */
  readonly kind: 'write' | 'destructive';
  /** Applies patches to `context.edit`. What it returns is merged over the standard report. Long work makes this a
   * generator (see `Sliced`), and must then change nothing but the edit, since it may be cancelled or run again. */
  run(input: v.InferOutput<Schema>, context: WriteContext, prepared: Prepared): Details;
}

/** One thing that can be done to a workbook. Methods, tools, menus and the reference page all come from these. */
export type Operation =
  AnswerOperation<InputSchema, unknown, unknown> | WriteOperation<InputSchema, object | undefined, unknown>;

/** Defines an operation that reads, or changes the view. */
export function defineAnswer<Schema extends InputSchema, Answer, Prepared = undefined>(
  operation: AnswerOperation<Schema, Answer, Prepared>,
): AnswerOperation<Schema, Answer, Prepared> {
  return operation;
}

/** Defines an operation that changes data. */
export function defineWrite<Schema extends InputSchema, Details extends object | undefined, Prepared = undefined>(
  operation: WriteOperation<Schema, Details, Prepared>,
): WriteOperation<Schema, Details, Prepared> {
  return operation;
}
