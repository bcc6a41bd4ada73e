import type { Edit } from '../../store/edit.js';
import { columnById, columnIn, sheetById, tableById } from '../../store/lookup.js';
import { updateField } from '../../store/tables/fields.js';
import { tablesOf, type Column, type Table } from '../../store/tables/table.js';
import type { Field, Workbook } from '../../store/workbook.js';
import { LOCK_FIELDS } from './locks.js';

type Lock = (typeof LOCK_FIELDS)[number];
type Locks = Pick<Field, Lock>;

/** New data makes a new declared table, which takes the old one's place on its sheet. */
const placeOf = ({ sheet, def }: Table): string => `${sheet.id}/${def.origin === 'declared' ? '' : def.id}`;
const keyOf = (table: Table, columnId: string, lock: Lock): string => `${placeOf(table)}/${columnId}/${lock}`;

function counterpartIn(version: Workbook, table: Table, { id }: Column): Column | undefined {
  const sheet = sheetById(version, table.sheet.id);
  const same = sheet && tablesOf(sheet).find((other) => placeOf(other) === placeOf(table));
  return same && columnById(same, id);
}

/** The locks of a column that restrict something. */
function restrictionsOf(column: Locks = {}): Locks {
  const locks = LOCK_FIELDS.filter(
    (lock) => column[lock] !== undefined && (column[lock] !== true || lock === 'strict'),
  );
  return Object.fromEntries(locks.map((lock) => [lock, column[lock]]));
}

/** Gives each column of an edit the locks that `locksOf` names for it. */
function relock(edit: Edit, locksOf: (table: Table, column: Column) => Locks | undefined): void {
  for (const table of edit.workbook.sheets.flatMap(tablesOf)) {
    for (const column of table.columns) {
      const wanted = locksOf(table, column) ?? {};
      const locks = LOCK_FIELDS.filter((lock) => lock in wanted && wanted[lock] !== column[lock]);
      if (locks.length > 0)
        updateField(edit, table, column, Object.fromEntries(locks.map((lock) => [lock, wanted[lock]])));
    }
  }
}

/** Locks the columns of an edit that has taken on the data of `version`, where that version locks them. */
export function takeLocksOf(edit: Edit, version: Workbook): void {
  relock(edit, (table, column) => restrictionsOf(counterpartIn(version, table, column)));
}

/**
 * The locks that the host has changed. They outlast their columns, so that one which comes back, by undo, redo, a
 * restore or new rows, doesn't come back open.
 */
export class LatestLocks {
  readonly #changes = new Map<string, { readonly value: Locks[Lock]; readonly number: number }>();
  readonly #changesBefore = new WeakMap<object, number>();
  #count = 0;

  /** Notes the changes of locks in an update from the host. */
  note({ patches, workbook }: Edit): void {
    for (const patch of patches) {
      if (patch.kind !== 'updateField') continue;
      const [table, field] = [tableById(workbook, patch.tableId), columnIn(workbook, patch)?.fields[patch.tableId]];
      if (!table || !field) continue;
      for (const lock of LOCK_FIELDS.filter((name) => name in patch.changes)) {
        this.#changes.set(keyOf(table, field.id, lock), { value: patch.changes[lock], number: ++this.#count });
      }
    }
  }

  /** Notes that a step or a version was recorded now, and so holds every change so far. */
  date(record: object): void {
    this.#changesBefore.set(record, this.#count);
  }

  /** Brings up to date the locks of an edit that has restored a version. */
  afterRestore(edit: Edit, version: Workbook): void {
    relock(edit, (table, column) => ({
      ...restrictionsOf(counterpartIn(version, table, column)),
      ...this.#since(version, table, column),
      ...restrictionsOf(counterpartIn(edit.base, table, column)),
    }));
  }

  /** Brings up to date the locks of the columns that undoing or redoing a step has brought back. */
  afterStep(edit: Edit, step: object): void {
    relock(edit, (table, column) => this.#since(step, table, column));
  }

  /** Locks again the columns that new data has brought back without saying what their locks are. */
  afterHostUpdate(edit: Edit): void {
    if (this.#changes.size === 0) return;
    relock(edit, (table, column) => {
      if (counterpartIn(edit.base, table, column)) return undefined;
      const earlier = Object.entries(this.#since(edit, table, column));
      return Object.fromEntries(earlier.filter(([lock]) => column[lock as Lock] === undefined));
    });
  }

  #since(record: object, table: Table, column: Column): Locks {
    const known = this.#changesBefore.get(record) ?? 0;
    if (known === this.#count) return {};
    const changes = LOCK_FIELDS.flatMap((lock) => {
      const change = this.#changes.get(keyOf(table, column.id, lock));
      return change && change.number > known ? [[lock, change.value] as const] : [];
    });
    return Object.fromEntries(changes);
  }
}
