import { Failure, fail, toOpError } from '../../../base/failure.js';
import { checkLimit } from '../../../base/limits.js';
import { firstOverlap } from '../../../controller/history/footprint.js';
import type { UndoStep } from '../../../controller/history/undo-stack.js';
import { planOf, type Plan } from '../../../controller/pipeline/guard.js';
import { replay } from '../../../controller/pipeline/replay.js';
import type { Recording, Transaction } from '../../../controller/pipeline/transaction.js';
import type { GridState, RemoteWriter } from '../../../controller/state.js';
import { sheetById } from '../../../store/lookup.js';
import type { Patch } from '../../../store/patches/patch.js';
import type { RowId } from '../../../store/rows/row-ids.js';
import { SlotSet, type Slot, type Slots } from '../../../store/rows/slots.js';
import { mainTableOf } from '../../../store/tables/range-table.js';
import type { Sheet } from '../../../store/workbook.js';
import { quote } from '../../../values/names.js';
import type { RowCopy, SourceRow, WriteRequest } from '../../source.js';
import { checkPatches } from './allowed-patches.js';
import { DATABASE } from '../row-cache.js';
import { rowChanges, type FormerRow, type RowChanges } from './row-changes.js';
import type { TableLink } from '../table-link.js';

const ROW_KINDS = ['insertRows', 'removeRows'] as const;

/** Saves changes of cells and rows in the database before they are committed, and refuses all that it can't hold. */
export class TableWriter implements RemoteWriter {
  /** Saves run one at a time, so that each knows what the one before left in its rows. */
  #turn: Promise<unknown> = Promise.resolve();
  /** The last changes that got no answer. They may have been saved. */
  #unconfirmed?: { readonly key: string; readonly request: WriteRequest };
  /** The rows as each step found them, which is what taking it back has to restore. */
  readonly #formerRows = new WeakMap<UndoStep, Map<Slot, FormerRow>>();

  constructor(
    private readonly state: GridState,
    private readonly link: TableLink,
  ) {}

  admit(plan: Plan, isDryRun = false): boolean {
    const { cache } = this.link;
    const { patches } = plan.edit;
    checkPatches(plan, cache.table, this.link.info);
    const slots = this.#slotsOf(patches, ['values', ...ROW_KINDS]);
    checkLimit('rowsInDatabaseCall', slots.length, 'Change fewer rows at a time.');
    if (!isDryRun) {
      cache.edited.addAll(this.#slotsOf(patches, ['values', 'styles']));
      cache.noteComingOrGoing(this.#slotsOf(patches, ROW_KINDS));
    }
    return slots.length > 0;
  }

  save(transaction: Transaction, commit: (plan: Plan) => void): Promise<void> {
    const saved = this.#turn.then(() => this.#save(transaction, commit));
    this.#turn = saved.catch(() => undefined);
    return this.link.activity.track(this.state.outbox.queue?.follow(transaction, saved) ?? saved, true);
  }

  /** Whether a row was sent to be added, and nobody knows if it was. */
  isUnconfirmed(id: RowId): boolean {
    return this.#unconfirmed?.request.inserts?.some((row) => row.id === id) === true;
  }

  #slotsOf(patches: readonly Patch[], kinds: readonly Patch['kind'][]): Slots {
    const slots = new SlotSet();
    for (const patch of patches)
      if (kinds.includes(patch.kind) && 'slots' in patch && patch.sheetId === this.link.cache.sheet.id)
        slots.addAll(patch.slots);
    return slots.toSlots();
  }

  /** The steps that a transaction undoes or redoes, earliest first. An agent's undo arrives as a part of its draft. */
  #stepsReplayed({ plan, recording }: Transaction): UndoStep[] {
    if (recording && 'move' in recording) return recording.steps.toReversed();
    const drafted = plan.origin === 'replayed' ? (this.state.draft?.branch.history.done ?? []) : [];
    return drafted.flatMap(({ undoes }) => undoes ?? []).reverse();
  }

  #checkUntouched(steps: readonly UndoStep[]): void {
    const { history, journal } = this.state.committed;
    for (const step of steps) {
      const theirs = journal.since(history.tickOf(step), ({ source }) => source === DATABASE);
      if (firstOverlap(step.patches, theirs))
        fail(
          'conflict',
          `Someone has changed the cells of ${quote(step.label)} in the database since. Make a new change instead.`,
        );
    }
  }

  async #save(transaction: Transaction, commit: (plan: Plan) => void): Promise<void> {
    const { state, link } = this;
    const { cache } = link;
    const { plan, recording } = transaction;
    if (transaction.isHostUpdate)
      fail('unsupported', "The rows of a database's table can't be replaced from the page.");
    const steps = this.#stepsReplayed(transaction);
    if (recording && 'move' in recording) this.#checkUntouched(steps);
    const slots = this.#slotsOf(plan.edit.patches, ['values', ...ROW_KINDS]);
    const [planned, wanted] = [plan.edit.base, plan.edit.workbook].map((workbook) =>
      mainTableOf(sheetById(workbook, cache.sheet.id) as Sheet),
    );
    const formerly = (slot: Slot): FormerRow[] => steps.flatMap((step) => this.#formerRows.get(step)?.get(slot) ?? []);
    const changes = rowChanges(slots, { planned, wanted, formerly }, cache, link.writable);
    const { request, stored } = await cache
      .whileSaving(slots, () => this.#write(changes))
      .catch((thrown: unknown) => this.#showConflict(thrown));
    this.#remember(recording, request);
    link.answers.expire();
    commit(planOf(replay(state.committed.workbook, plan.edit.patches), plan.origin));
    cache.adopt(stored);
    if (changes.inserts.length + changes.deletes.length > 0) await link.recount();
  }

  #remember(recording: Recording, { edits, deletes = [] }: WriteRequest): void {
    if (!recording) return;
    // The values that a step overwrote stay the same however often it is redone. A row is copied each time that it goes.
    const [steps, rows] = 'add' in recording ? [[recording.add], [...edits, ...deletes]] : [recording.steps, deletes];
    for (const step of steps) {
      const known = this.#formerRows.get(step) ?? new Map<Slot, FormerRow>();
      for (const row of rows) known.set(this.link.cache.rowIds.slotOf(row.id), row);
      this.#formerRows.set(step, known);
    }
  }

  /** Rows are copied before they are deleted, so that undo has them even if the answer to the deletion is lost. */
  async #withCopies(rows: readonly SourceRow[]): Promise<(SourceRow & RowCopy)[]> {
    const copies = await this.link.source.copy?.({ rowIds: rows.map(({ id }) => id) });
    const copyOf = new Map(copies?.map(({ id, copy }) => [id, copy]));
    const rowIds = rows.map(({ id }) => id).filter((id) => !copyOf.has(id));
    if (rowIds.length > 0)
      fail('conflict', `Someone else has deleted row ${quote(rowIds[0])} already, so nothing was saved.`, { rowIds });
    return rows.map((row) => ({ ...row, copy: copyOf.get(row.id) as string }));
  }

  async #write(changes: RowChanges): Promise<{ request: WriteRequest; stored: SourceRow[] }> {
    const { edits, inserts, deletes } = changes;
    if (edits.length + inserts.length + deletes.length === 0) return { request: { edits }, stored: [] };
    const key = JSON.stringify(changes);
    const request: WriteRequest =
      this.#unconfirmed?.key === key
        ? { ...this.#unconfirmed.request, isRetry: true }
        : {
            edits,
            ...(inserts.length > 0 && { inserts }),
            ...(deletes.length > 0 && { deletes: await this.#withCopies(deletes) }),
            isRetry: false,
          };
    try {
      const stored = await this.link.source.write?.(request);
      this.#unconfirmed = undefined;
      return { request, stored: stored ?? fail('read_only', 'The table is read-only.') };
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      if (code !== 'internal') throw thrown;
      this.#unconfirmed = { key, request };
      return fail(code, `The change isn't confirmed as saved. ${message} Repeating the same change is safe.`);
    }
  }

  /** Brings in what someone else did to the rows, so that the person decides again on what is there now. */
  async #showConflict(thrown: unknown): Promise<never> {
    const { rowIds } = (
      thrown instanceof Failure && thrown.code === 'conflict' && thrown.details ? thrown.details : {}
    ) as { rowIds?: RowId[] };
    // The conflict is what the caller has to hear, whether or not this works.
    if (rowIds) await this.link.refetch(rowIds).catch(() => undefined);
    throw thrown;
  }
}
