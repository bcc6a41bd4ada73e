import { Failure, fail, toOpError } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { firstOverlap } from '../../controller/history/footprint.js';
import { planOf, type Plan } from '../../controller/pipeline/guard.js';
import { replay } from '../../controller/pipeline/replay.js';
import { LOCK_FIELDS } from '../../controller/policy/locks.js';
import type { GridState, RemoteWriter, Transaction } from '../../controller/state.js';
import { holdsFormulas, type Patch, type ValuesPatch } from '../../store/patches/patch.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { SlotSet, type Slot, type Slots } from '../../store/rows/slots.js';
import type { Column, Table } from '../../store/tables/table.js';
import { findCoded } from '../../store/vectors/cells.js';
import { type Sheet } from '../../store/workbook.js';
import { toValue } from '../../values/convert.js';
import { quote } from '../../values/names.js';
import { fitsType } from '../../values/scalar.js';
import type { RowEdit, SourceRow } from '../source.js';
import { HEADER_SLOT } from './cached-row-ids.js';
import { DATABASE } from './row-cache.js';
import type { TableLink } from './table-link.js';

const PAGE_ONLY_FIELDS = new Set<string>(['description', 'width', 'format', 'style', ...LOCK_FIELDS]);

/** Saves changes of cells in the database before they are committed, and refuses all that it can't hold. */
export class TableWriter implements RemoteWriter {
  /** Saves run one at a time, so that each knows what the one before left in its rows. */
  #turn: Promise<unknown> = Promise.resolve();
  /** The last edits that got no answer. They may have been saved. */
  #unconfirmed?: string;

  constructor(
    private readonly state: GridState,
    private readonly link: TableLink,
    private readonly writable: readonly string[],
  ) {}

  admit({ edit: { patches } }: Plan, isDryRun = false): boolean {
    for (const patch of patches) this.#check(patch);
    const slots = this.#slotsOf(patches);
    checkLimit('rowsInDatabaseCall', slots.length, 'Change fewer rows at a time.');
    if (!isDryRun) this.link.cache.edited.addAll(slots);
    return slots.length > 0;
  }

  save(transaction: Transaction, commit: (plan: Plan) => void): Promise<void> {
    const saved = this.#turn.then(() => this.#save(transaction, commit));
    this.#turn = saved.catch(() => undefined);
    return this.link.activity.track(saved, true);
  }

  #isOfTable(patch: Patch): boolean {
    return 'sheetId' in patch && patch.sheetId === this.link.cache.sheet.id;
  }

  #slotsOf(patches: readonly Patch[]): Slots {
    const slots = new SlotSet();
    for (const patch of patches) if (patch.kind === 'values' && this.#isOfTable(patch)) slots.addAll(patch.slots);
    return slots.toSlots();
  }

  #check(patch: Patch): void {
    // On any sheet, a formula could read the table and would see only the rows that happen to be here.
    if ([patch].some(holdsFormulas))
      fail('unsupported', "Formulas can't be stored beside a database's table. Enter a value.");
    if (!this.#isOfTable(patch) || patch.kind === 'object') return;
    if (
      (patch.kind === 'updateField' || patch.kind === 'formatColumn') &&
      Object.keys(patch.changes).every((field) => PAGE_ONLY_FIELDS.has(field))
    )
      return;
    if (patch.kind === 'styles') return this.link.cache.edited.addAll(patch.slots);
    if (patch.kind !== 'values') fail('unsupported', "Of a database's table, only the values of cells can be changed.");
    this.#checkValues(patch);
  }

  #checkValues({ columnKey, slots, cells }: ValuesPatch): void {
    if (slots.includes(HEADER_SLOT)) fail('unsupported', "The columns of a database's table can't be renamed here.");
    const { id: columnId, type } = this.link.cache.table.columns.find(({ key }) => key === columnKey) as Column;
    if (!this.writable.includes(columnId)) fail('read_only', `Column ${quote(columnId)} is read-only in the database.`);
    if (findCoded(cells, (value) => !fitsType(value, type) && (type !== 'text' || typeof value === 'object')) >= 0)
      fail(
        'validation_failed',
        `In the database, column ${quote(columnId)} holds only ${type} values. Enter one, or leave it blank.`,
      );
  }

  async #save({ plan: { edit, origin }, recording }: Transaction, commit: (plan: Plan) => void): Promise<void> {
    const { state, link } = this;
    const { cache } = link;
    const { history, journal } = state.committed;
    for (const step of recording && 'move' in recording ? recording.steps : []) {
      const theirs = journal.since(history.tickOf(step), ({ source }) => source === DATABASE);
      if (firstOverlap(step.patches, theirs))
        fail(
          'conflict',
          `Someone has changed the cells of ${quote(step.label)} in the database since. Make a new change instead.`,
        );
    }
    const slots = this.#slotsOf(edit.patches);
    const [planned, wanted] = [edit.base, edit.workbook].map(
      ({ sheets }) => sheets.find(({ id }) => id === cache.sheet.id) as Sheet,
    );
    const edits = Array.from(slots, (slot) => editOf(slot, planned, wanted, cache.table)).filter(
      ({ set }) => set.length > 0,
    );
    const stored = await cache
      .whileSaving(slots, () => this.#write(edits))
      .catch((thrown: unknown) => this.#showConflict(thrown));
    link.answers.expire();
    commit(planOf(replay(state.committed.workbook, edit.patches), origin));
    // The database may have rounded a value, or a trigger changed another. That is no change of anyone else's.
    const adjusted = cache.differences(stored);
    if (adjusted.length > 0) state.committed.recompute((workbook) => replay(workbook, adjusted).workbook);
  }

  async #write(edits: readonly RowEdit[]): Promise<SourceRow[]> {
    if (edits.length === 0) return [];
    const sent = JSON.stringify(edits);
    try {
      const written = await this.link.source.write?.({ edits, isRetry: sent === this.#unconfirmed });
      this.#unconfirmed = undefined;
      return written ?? fail('read_only', 'The table is read-only.');
    } catch (thrown) {
      const { code, message } = toOpError(thrown);
      if (code !== 'internal') throw thrown;
      this.#unconfirmed = sent;
      return fail(code, `The change isn't confirmed as saved. ${message} Repeating the same change is safe.`);
    }
  }

  /** Brings in the rows that someone else changed, so that the person decides again on what is there now. */
  async #showConflict(thrown: unknown): Promise<never> {
    const { rowIds } = (
      thrown instanceof Failure && thrown.code === 'conflict' && thrown.details ? thrown.details : {}
    ) as { rowIds?: RowId[] };
    const { cache, source } = this.link;
    // The conflict is what the caller has to hear, whether or not this works.
    if (rowIds) await cache.fetch(() => source.rows({ rowIds, limit: rowIds.length }), true).catch(() => undefined);
    throw thrown;
  }
}

/** What to save of a row. `planned` is the version that the change was made from, and `now` the committed one. */
function editOf(slot: Slot, planned: Sheet, wanted: Sheet, now: Table): RowEdit {
  const set = now.columns.flatMap(({ id, type, input }, i) => {
    const [before, after, current] = [
      planned.columns[i].input.get(slot),
      wanted.columns[i].input.get(slot),
      input.get(slot),
    ];
    if (after === before || after === current) return [];
    if (current !== before) fail('conflict', `Column ${quote(id)} changed while this waited to be saved. Try again.`);
    return [[id, toValue(after, type)] as const];
  });
  return {
    id: now.rowIds.idOf(slot),
    values: now.columns.map(({ input, type }) => toValue(input.get(slot), type)),
    set,
  };
}
