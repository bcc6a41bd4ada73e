import { toOpError } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { beginEdit } from '../../formula/edit.js';
import type { Edit } from '../../store/edit.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Table } from '../../store/tables/table.js';
import { hostTablesIn } from '../changes/host-tables.js';
import type { EventPayload } from '../events.js';
import type { Transaction } from '../pipeline/transaction.js';
import { changesOf, readAnswer } from './exchange.js';
import { keepUnsaved } from './reconcile.js';
import { Refusals } from './refusals.js';
import type { SavedState } from './saved-state.js';
import { SERVER, commitSaved, settleStep, type Step } from './settle-step.js';
import type { Save, SaveResult, SaveStatus } from './types.js';
import { Unsaved, cellsOf } from './unsaved.js';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
/** It doubles each time that it runs out, so that a large step gets the time that it needs. */
const FIRST_TIMEOUT_MS = 30_000;

/** How a cell stands with the server. `waiting` is for a pending one while the server can't be reached. */
export type SaveMark = { readonly kind: 'pending' | 'waiting' } | { readonly kind: 'refused'; readonly reason: string };

/** Sends committed steps to the host's `save`, one at a time and in order, until the server has answered each. */
export class SaveQueue {
  readonly refusals = new Refusals();
  readonly #state: SavedState;
  readonly #unsaved = new Unsaved();
  readonly #steps: Step[] = [];
  /** Steps that a database is taking, which are committed only once it has. */
  readonly #writes = new Set<Transaction>();
  /** Steps that were made under a `save` still go to it once the host has taken it away. */
  #save?: Save;
  #running?: Promise<void>;
  #problem?: string;
  #retry?: ReturnType<typeof setTimeout>;
  #delay = FIRST_RETRY_MS;
  #timeout = FIRST_TIMEOUT_MS;

  /** `earlier` were committed while this code was loading. */
  constructor(state: SavedState, earlier: readonly Transaction[]) {
    this.#state = state;
    for (const transaction of earlier) this.add(transaction);
  }

  get status(): SaveStatus {
    const pending = this.#steps.length + this.#writes.size;
    return { pending, ...(this.#problem !== undefined && { problem: this.#problem }), rejected: this.refusals.list };
  }

  add(transaction: Transaction): void {
    const edits = hostTablesIn(transaction.plan.changes, this.#state).flatMap((table) => this.#unsaved.note(table));
    if (edits.length === 0) return;
    for (const { table, slot, columns } of edits)
      this.refusals.forget(
        table,
        slot,
        columns.map(({ id }) => id),
      );
    this.#save = this.#state.policy.save ?? this.#save;
    this.#steps.push({ transaction, edits });
    queueMicrotask(() => this.#announce());
    if (this.#problem === undefined) void this.flush();
  }

  /** Tries at once. Resolves when nothing is left to save, or an attempt has failed. */
  flush(): Promise<void> {
    // The first attempt comes after the events of the step.
    return (this.#running ??= Promise.resolve().then(() => this.#run()));
  }

  /** Adds to an edit in which the host hands over data what keeps the unsaved changes in place. */
  keepIn(edit: Edit): void {
    keepUnsaved(edit, this.#unsaved.rows);
  }

  /** Gives a step that a database is taking the same status, marks and events as one that `save` is. */
  async follow(transaction: Transaction, write: Promise<void>): Promise<void> {
    this.#writes.add(transaction);
    const records = transaction.plan.changes.tables.flatMap(({ after: table, cells, changedRows }) =>
      table
        ? Array.from(changedRows, (slot) => ({
            table,
            slot,
            ids: [...cells.keys()].filter((id) => cells.get(id)?.has(slot)),
          }))
        : [],
    );
    for (const { table, slot, ids } of records) this.refusals.forget(table, slot, ids);
    this.#announce();
    const events: EventPayload[] = [];
    try {
      await write;
    } catch (thrown) {
      const reason = toOpError(thrown).message;
      const rejected = records.flatMap((place) =>
        place.ids.map((columnId) => {
          const rejection = { rowId: place.table.rowIds.idOf(place.slot), columnId, reason };
          this.refusals.show(rejection, place);
          return rejection;
        }),
      );
      if (rejected.length > 0) events.push({ type: 'save.rejected', rejected });
      throw thrown;
    } finally {
      this.#writes.delete(transaction);
      this.#announce(events);
    }
  }

  markAt(table: Table, slot: Slot, columnId: string): SaveMark | undefined {
    const row = this.#unsaved.at(table, slot);
    if (row?.cells.has(columnId) || row?.exists?.saved === false)
      return { kind: this.#problem === undefined ? 'pending' : 'waiting' };
    for (const { plan } of this.#writes)
      if (plan.changes.tables.some(({ id, cells }) => id === table.id && cells.get(columnId)?.has(slot)))
        return { kind: 'pending' };
    const reason = this.refusals.reasonAt(table, slot, columnId);
    return reason === undefined ? undefined : { kind: 'refused', reason };
  }

  dismissRefusals(): void {
    this.refusals.dismiss();
    this.#announce();
  }

  async #run(): Promise<void> {
    clearTimeout(this.#retry);
    try {
      // The host may have handed over data while this code was loading.
      this.#showUnsaved();
      for (let step = this.#steps.at(0); step; step = this.#steps.at(0)) {
        const answer = await this.#attempt(step);
        if (!answer) return;
        this.#steps.shift();
        const events = settleStep(this.#state, step, answer, this.refusals);
        this.#unsaved.release(step.edits);
        this.#announce(events);
      }
    } finally {
      this.#running = undefined;
    }
  }

  /** The server's answer. Without one, another attempt has been planned. */
  async #attempt(step: Step): Promise<Required<SaveResult> | undefined> {
    const { changes, idempotencyKey } = (step.sent ??= {
      changes: step.edits.flatMap(changesOf),
      idempotencyKey: randomId(),
    });
    const save = this.#state.policy.save ?? this.#save;
    const [cells, signal] = [step.edits.flatMap(cellsOf), AbortSignal.timeout(this.#timeout)];
    for (const [, cell] of cells) cell.flight = 'sent';
    try {
      const answer = readAnswer(changes.length > 0 && (await save?.([...changes], { idempotencyKey, signal })));
      [this.#problem, this.#delay, this.#timeout] = [undefined, FIRST_RETRY_MS, FIRST_TIMEOUT_MS];
      return answer;
    } catch (thrown) {
      for (const [, cell] of cells) cell.flight = undefined;
      if (signal.aborted) this.#timeout *= 2;
      this.#problem = signal.aborted ? "The server didn't answer in time." : toOpError(thrown).message;
      this.#planRetry();
      this.#showUnsaved();
      this.#announce();
      return undefined;
    }
  }

  #planRetry(): void {
    this.#retry = setTimeout(() => void this.flush(), this.#delay);
    // A server that stays away mustn't keep Node running for ever.
    (this.#retry as { unref?(): void }).unref?.();
    this.#delay = Math.min(this.#delay * 2, LONGEST_RETRY_MS);
  }

  #showUnsaved(): void {
    const edit = beginEdit(this.#state.committed.workbook);
    this.keepIn(edit);
    if (edit.patches.length > 0) commitSaved(this.#state, edit, 'Unsaved changes');
  }

  #announce(events: EventPayload[] = []): void {
    this.#state.announce(SERVER, events, [{ type: 'save.changed', status: this.status }]);
  }
}
