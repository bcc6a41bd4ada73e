import { fail, toOpError, unwrap, type OpResult } from '../base/failure.js';
import { calculateAll } from '../formula/recalculate.js';
import { addColumnWithLocks } from '../operations/columns/columns.js';
import type { Operation, Source } from '../operations/define.js';
import { feed, setLocks } from '../operations/host/host-data.js';
import type { Schema } from '../operations/sheets/schema.js';
import type { ColumnInput, Row } from '../store/workbook.js';
import { quote } from '../values/names.js';
import { checkLocale, createState, recompute, sheetInputsOf, type WorkbookInput } from './create-state.js';
import { acceptDraft, rejectDraft } from './drafts/accept-reject.js';
import { canRevertTurn, revertTurn, turnStatus } from './history/revert-turn.js';
import { findStep, type Direction } from './history/undo-redo.js';
import { HostBinding } from './host-binding.js';
import { operationMethods } from './methods.js';
import type { CallOptions, Caller } from './pipeline/caller.js';
import { AwaitingSave } from './pipeline/commit.js';
import { toOperation } from './pipeline/host-operation.js';
import { callNow, execute, executeTool } from './pipeline/run.js';
import { LOCK_FIELDS } from './policy/locks.js';
import { changePolicy, mayWrite, type Policy } from './policy/policy.js';
import type { GridState } from './state.js';
import { requireOperation, toolNameOf } from './tool-names.js';
import type { DraftHandle, GridController, HostOperation } from './types.js';

export interface GridControllerOptions<R = Row> extends Omit<WorkbookInput, 'columns'>, Partial<Policy<R>> {
  readonly columns?: readonly ColumnInput<R>[];
  readonly operations?: readonly HostOperation[];
}

/** What lies behind a controller, for the package's own elements and adapters. */
export interface Internals {
  readonly state: GridState;
  readonly binding: HostBinding;
  readonly caller: Caller;
}

const INTERNALS = Symbol.for('agent-sheet.internals');
const NO_SCHEMA: Schema = { sheet: '', rowCount: 0, columns: [], tables: [], view: {}, viewRowCount: 0 };

/** `withCaller` comes from the copy of the package that made the controller, whose engine must do its work. */
type Exposed = Internals & { withCaller(caller: Caller): GridController };

export function internalsOf(controller: GridController): Exposed {
  return (controller as GridController & { [INTERNALS]: Exposed })[INTERNALS];
}

/** Runs an operation that is in no catalog, such as opening a file, through the same pipeline as the others. */
export function runOperation<T = unknown>(
  controller: GridController,
  operation: Operation,
  input: object,
  options?: CallOptions & Pick<Caller, 'isHostUpdate'>,
): Promise<OpResult<T>> {
  const { state, caller } = internalsOf(controller);
  return execute(state, operation, input, { ...caller, ...options }) as Promise<OpResult<T>>;
}

function guarded<T>(state: GridState, work: () => T): OpResult<T> {
  try {
    return { ok: true, value: work(), revision: state.revision };
  } catch (thrown) {
    return toOpError(thrown);
  }
}

function draftHandle({ state, caller: { source } }: Internals): DraftHandle | null {
  const { draft } = state;
  if (!draft) return null;
  const ifStillOpen = <T>(settle: () => T): OpResult<T> =>
    guarded(state, () =>
      state.draft === draft ? settle() : fail('not_found', 'That draft has been accepted or rejected already.'),
    );
  return {
    source: draft.owner,
    label: draft.label,
    summary: draft.review.changes.summary,
    changes: (limit) => (state.draft === draft && source.kind !== 'agent' ? draft.review.changes.list(limit) : []),
    accept: (subset) =>
      ifStillOpen(() => {
        const outcome = acceptDraft(state, source, subset);
        return outcome instanceof AwaitingSave ? fail('unsupported', 'This has to wait. Use acceptAsync.') : outcome;
      }),
    async acceptAsync(subset) {
      const result = ifStillOpen(() => acceptDraft(state, source, subset));
      if (!result.ok) return result;
      const { value } = result;
      const saved = value instanceof AwaitingSave ? value.save() : Promise.resolve(value);
      return saved.then((report) => guarded(state, () => report), toOpError);
    },
    reject: (subset) => ifStillOpen(() => void rejectDraft(state, source, subset)),
  };
}

/** Whether options are more than texts, and so the host's alone to set. */
const hasOwnValues = (options: unknown): boolean =>
  typeof options === 'function' || (Array.isArray(options) && options.some((option) => typeof option !== 'string'));

/** The controller through which a caller acts. Frozen and made of closures, so that no framework's proxy can break it. */
function controllerFor(internals: Internals): GridController {
  const { state, binding, caller } = internals;
  const { source } = caller;
  const call = <T>(name: string, input: object = {}): OpResult<T> =>
    callNow(state, requireOperation(state, name), input, caller) as OpResult<T>;
  const withCaller = (other: Caller): GridController => controllerFor({ ...internals, caller: other });
  const asHost = <T>(work: () => T): T =>
    source.kind === 'agent' ? fail('denied', 'Only the host can do that.') : work();
  const fromHost = <T>(operation: Operation, input: object): OpResult<T> => {
    const allowed = guarded(state, () => asHost(() => undefined));
    return allowed.ok ? (callNow(state, operation, input, { source, isHostUpdate: true }) as OpResult<T>) : allowed;
  };
  /** These getters return plain values and have no way to report a refusal, so `authorize` isn't asked for the host. */
  const plain = <T>(name: string, input: object | undefined, otherwise: T): T => {
    const result = callNow(state, requireOperation(state, name), input, {
      ...caller,
      isHostUpdate: source.kind !== 'agent',
    });
    return result.ok ? (result.value as T) : otherwise;
  };
  const can = (direction: Direction): boolean =>
    mayWrite(source, state.policy) && findStep(state, source, direction) !== undefined;
  const announceCatalog = (): void => state.announce(source, [{ type: 'catalog.changed' }]);

  const controller: GridController = {
    ...operationMethods(call),
    source,
    get revision() {
      return state.revision;
    },
    get policy() {
      return state.policy;
    },
    get draft() {
      return draftHandle(internals);
    },
    get saveStatus() {
      return source.kind === 'agent' ? { ...state.outbox.status, rejected: [] } : state.outbox.status;
    },
    get history() {
      return state.committed.history.entries;
    },
    get rows() {
      return source.kind === 'agent' || state.remoteWriter ? [] : binding.rows;
    },
    set rows(rows) {
      unwrap(controller.setData({ rows }));
    },
    as: (other: Source) => withCaller({ source: Object.freeze({ ...other }), batch: caller.batch }),
    execute: <T>(tool: string, input?: unknown, options?: CallOptions) =>
      executeTool(state, tool, input, { ...caller, ...options, source, isHostUpdate: false }) as Promise<OpResult<T>>,
    on: (type, handler) => state.events.on(type, handler),

    getSchema: (options) => plain('getSchema', options, NO_SCHEMA),
    getSelection: () => plain('getSelection', {}, null),
    describe: (options) => plain('describe', options, ''),
    snapshot: () => state.takeSnapshot((caller.batch?.branch ?? state.branchOf(source)).workbook),
    canUndo: () => can('undo'),
    canRedo: () => can('redo'),

    addColumn(def, given) {
      const { at, ...options } = given ?? {};
      const input = { ...options, def, opts: { at } };
      return source.kind === 'agent'
        ? call('addColumn', input)
        : (callNow(state, addColumnWithLocks, input, caller) as ReturnType<GridController['addColumn']>);
    },
    updateColumn(columnId, patch, options) {
      const isLock = ([field, value]: [string, unknown]): boolean =>
        field === 'options' ? hasOwnValues(value) : LOCK_FIELDS.some((lock) => lock === field);
      const entries = Object.entries({ ...patch });
      const [locks, rest] = [entries.filter(isLock), entries.filter((entry) => !isLock(entry))];
      const update = (): ReturnType<GridController['updateColumn']> =>
        call('updateColumn', { ...options, columnId, patch: Object.fromEntries(rest) });
      if (locks.length === 0) return update();
      const input = { ...options, columnId, locks: Object.fromEntries(locks) };
      let locked = fromHost<never>(setLocks, input);
      // Locks are set at once and are no undo step, unless the column is still only in the batch.
      if (!locked.ok && locked.code === 'not_found' && caller.batch)
        locked = callNow(state, setLocks, input, caller) as OpResult<never>;
      return locked.ok && rest.length > 0 ? update() : locked;
    },

    batch(body, options) {
      const operation = toOperation(
        { name: 'batch', description: '', kind: 'write', run: (_, tx) => body(tx) },
        withCaller,
      );
      return runOperation(controller, operation, {}, options);
    },
    turnStatus: (turn) => turnStatus(state, turn),
    canRevertTurn: (turn) => canRevertTurn(state, turn),
    revertTurn: (turn) => guarded(state, () => revertTurn(state, source, turn)),

    setData(data) {
      const result = guarded(state, () => asHost(() => binding.set(data)));
      return result.ok ? result.value : result;
    },
    feed: (patches, options) => fromHost(feed, { ...options, patches }),
    async flush() {
      if (state.outbox.status.pending > 0) await (await state.outbox.open())?.flush();
      return controller.saveStatus;
    },
    setPolicy: (changes = {}) =>
      guarded(state, () => {
        state.policy = asHost(() => changePolicy(state.policy, changes));
        if (state.policy.save) void state.outbox.open();
        announceCatalog();
        return state.policy;
      }),
    setLocale: (given) =>
      guarded(state, () => {
        const locale = asHost(() => checkLocale(given));
        if (locale === state.committed.workbook.locale) return undefined;
        state.display.reapplyAll();
        return void recompute(state, (workbook) => calculateAll({ ...workbook, locale }));
      }),
    addOperation(host) {
      const operation = asHost(() => toOperation(host, withCaller));
      const tool = toolNameOf(operation.name);
      if (state.operations.has(tool))
        fail('conflict', `There is already an operation called ${quote(tool)}. Use another name.`);
      state.operations.set(tool, operation);
      announceCatalog();
      return () => {
        if (state.operations.get(tool) === operation && state.operations.delete(tool)) announceCatalog();
      };
    },
  };
  return Object.freeze(Object.defineProperty(controller, INTERNALS, { value: { ...internals, withCaller } }));
}

/** Makes a workbook and the host's controller of it. Options that make no sense, such as a repeated column id, throw. */
export function createGridController<R = Row>(options?: GridControllerOptions<R>): GridController<R>;
export function createGridController(options: GridControllerOptions = {}): GridController {
  const state = createState(options);
  const binding = new HostBinding(state, sheetInputsOf(options)[0]);
  const controller = controllerFor({ state, binding, caller: { source: Object.freeze({ kind: 'system' }) } });
  // The code for saving is fetched now, while there is a connection.
  if (options.save) void state.outbox.open();
  for (const operation of options.operations ?? []) controller.addOperation(operation);
  return controller;
}
