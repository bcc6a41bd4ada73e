import type { Edit } from '../../store/edit.js';
import type { Patch } from '../../store/patches/patch.js';
import type { Column } from '../../store/tables/table.js';
import type { ColumnDef, Sheet, Workbook } from '../../store/workbook.js';
import { columnIn } from '../pipeline/replay.js';
import { LOCK_FIELDS } from './locks.js';

type Field = (typeof LOCK_FIELDS)[number];
type Locks = Pick<ColumnDef, Field>;

const keyOf = (sheetId: string, columnId: string, field: Field): string => `${sheetId}/${columnId}/${field}`;

/** The locks of a column that restrict something. */
function restrictionsOf(column: Locks = {}): Locks {
  const fields = LOCK_FIELDS.filter((field) => column[field] !== undefined && column[field] !== true);
  return Object.fromEntries(fields.map((field) => [field, column[field]]));
}

/** Gives each column of an edit the locks that `locksOf` names for it. */
function relock(edit: Edit, locksOf: (sheet: Sheet, column: Column) => Locks | undefined): void {
  for (const sheet of edit.workbook.sheets) {
    for (const column of sheet.columns) {
      const locks = locksOf(sheet, column) ?? {};
      const fields = LOCK_FIELDS.filter((field) => field in locks && locks[field] !== column[field]);
      if (fields.length === 0) continue;
      const changes = Object.fromEntries(fields.map((field) => [field, locks[field]]));
      edit.apply({ kind: 'updateColumn', sheetId: sheet.id, columnId: column.id, changes });
    }
  }
}

/** Locks the columns of an edit that has taken on the data of `version`, where that version locks them. */
export function takeLocksOf(edit: Edit, version: Workbook): void {
  relock(edit, (sheet, column) => restrictionsOf(columnIn(version, { sheetId: sheet.id, columnId: column.id })));
}

/**
 * The locks that the host has changed. They outlast their columns, so that one which comes back, by undo, redo, a
 * restore or new rows, doesn't come back open.
 */
export class LatestLocks {
  readonly #changes = new Map<string, { readonly value: Locks[Field]; readonly number: number }>();
  readonly #changesBefore = new WeakMap<object, number>();
  #count = 0;

  /** Records the changes of locks among patches that come from the host's data or policy. */
  note(patches: readonly Patch[]): void {
    for (const patch of patches) {
      if (patch.kind !== 'updateColumn') continue;
      for (const field of LOCK_FIELDS.filter((lock) => lock in patch.changes)) {
        const change = { value: patch.changes[field], number: ++this.#count };
        this.#changes.set(keyOf(patch.sheetId, patch.columnId, field), change);
      }
    }
  }

  /** Notes that a step or a version was recorded now, and so knows of every change so far. */
  date(record: object): void {
    this.#changesBefore.set(record, this.#count);
  }

  /** Brings up to date the locks of an edit that has restored a version. */
  afterRestore(edit: Edit, version: Workbook): void {
    relock(edit, (sheet, column) => ({
      ...restrictionsOf(columnIn(version, { sheetId: sheet.id, columnId: column.id })),
      ...this.#since(version, sheet, column),
      ...restrictionsOf(columnIn(edit.base, { sheetId: sheet.id, columnId: column.id })),
    }));
  }

  /** Brings up to date the locks of the columns that undoing or redoing a step has brought back. */
  afterStep(edit: Edit, step: object): void {
    relock(edit, (sheet, column) => this.#since(step, sheet, column));
  }

  /** Locks again the columns that new data has brought back without setting their locks. */
  afterHostUpdate(edit: Edit): void {
    if (this.#changes.size === 0) return;
    relock(edit, (sheet, column) => {
      if (columnIn(edit.base, { sheetId: sheet.id, columnId: column.id })) return undefined;
      const earlier = Object.entries(this.#since(edit, sheet, column));
      return Object.fromEntries(earlier.filter(([field]) => column[field as Field] === undefined));
    });
  }

  #since(record: object, sheet: Sheet, column: Column): Locks {
    const known = this.#changesBefore.get(record) ?? 0;
    if (known === this.#count) return {};
    const changes = LOCK_FIELDS.flatMap((field) => {
      const change = this.#changes.get(keyOf(sheet.id, column.id, field));
      return change && change.number > known ? [[field, change.value] as const] : [];
    });
    return Object.fromEntries(changes);
  }
}
