import { fail } from '../../base/failure.js';
import type { Edit } from '../../store/edit.js';
import { isFilled } from '../../store/filled-cells.js';
import { checkReadable, columnById, columnByKey, sheetById, tableById } from '../../store/lookup.js';
import { isInBand } from '../../store/patches/apply-shifts.js';
import {
  isRowPatch,
  type InsertRowsPatch,
  type Patch,
  type ResizeTablePatch,
  type RowPatch,
  type UpdateTablePatch,
} from '../../store/patches/patch.js';
import { differingRows } from '../../store/rows/order-differences.js';
import { filterSlots } from '../../store/rows/slots.js';
import { isDefined } from '../../store/tables/range-table.js';
import { ID_COLUMN, tablesOf, type Column, type Table } from '../../store/tables/table.js';
import type { Field, Sheet, Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { ChangeSet } from '../changes/change-set.js';
import type { DeletedValidators } from './deleted-validators.js';
import { LOCK_FIELDS, isLocked, lockRefusal, type Origin } from './locks.js';
import { hasValidator } from './validation.js';

const VALIDATED_FIELDS = ['options', 'type', 'formula'] as const;

function checkUnlocked(column: Field | undefined): void {
  const refusal = column && lockRefusal(column);
  if (refusal) throw refusal;
}

function refuseValidatorChange(id: string): never {
  return fail(
    'denied',
    `The host checks the values of column ${quote(id)}, so agents can only enter plain values in it.`,
  );
}

/** What an agent's edit is judged by. */
export interface LockRules {
  readonly origin: Origin;
  readonly deleted: DeletedValidators;
  /** The edit's base as the agent may see it. */
  readonly seen: Workbook;
}

/** Judges one edit patch by patch, each against the tables as they stood when it was applied. */
class LockCheck {
  constructor(
    readonly edit: Edit,
    readonly changes: ChangeSet,
    readonly rules: LockRules,
  ) {}

  run(): void {
    const { patches, shapes, workbook, followed } = this.edit;
    patches.forEach((patch, i) => {
      if (patch.kind === 'addSheet' && this.rules.origin === 'restored')
        fieldsOfSheet(patch.sheet).forEach(checkUnlocked);
      const sheet = 'sheetId' in patch ? sheetById(shapes[i], patch.sheetId) : undefined;
      if (!sheet || !sheetById(this.edit.base, sheet.id)) return;
      this.#checkPatch(patch, sheet);
      if (isRowPatch(patch) || patch.kind === 'updateTable' || patch.kind === 'resizeTable')
        this.#checkKeepsRecords(patch, sheet, shapes[i + 1] ?? workbook);
    });
    if (followed.length > 0) for (const table of workbook.sheets.flatMap(tablesOf)) this.#checkFormulasHold(table);
  }

  /** The field as it was before the edit. One that the edit itself adds binds nobody yet. */
  #original(table: Table, { id }: Field): Column | undefined {
    if (this.#hasOnlyMoved(table, id)) return undefined;
    const old = tableById(this.edit.base, table.id);
    return old && isDefined(old) ? columnById(old, id) : undefined;
  }

  /** When someone shifts cells under a draft that has reordered rows, its patches rewrite records that stay the same. */
  #hasOnlyMoved({ id }: Table, columnId: string): boolean {
    const changes = this.rules.origin === 'fresh' ? undefined : this.changes.tables.find((table) => table.id === id);
    if (!changes?.hasOtherSlots) return false;
    const { cells, styledCells, filledColumns, updatedColumns, removedColumns } = changes;
    return ![cells, styledCells, filledColumns, updatedColumns, removedColumns].some((columns) =>
      columns.has(columnId),
    );
  }

  /** The fields that a column has, with their tables. */
  #fieldsOf(sheet: Sheet, columnKey: string): [Table, Column][] {
    const fields = columnByKey(sheet, columnKey)?.fields ?? {};
    return tablesOf(sheet).flatMap((table) => {
      const column = table.id in fields ? this.#original(table, fields[table.id]) : undefined;
      return column ? [[table, column]] : [];
    });
  }

  /** Refuses to let cells out of a column's locks, its validator or a rule of `authorize` on reading it. */
  #checkMayLeave(table: Table, column: Column): void {
    checkUnlocked(column);
    const seen = tableById(this.rules.seen, table.id);
    const standIn = seen && columnById(seen, column.id);
    if (standIn && standIn.formula === column.formula) checkReadable(standIn);
    if (column.validate) this.rules.deleted.add(table, column.id);
  }

  #checkAddition(sheet: Sheet, tableId: string, field: Field): void {
    checkUnlocked(field);
    const table = tablesOf(sheet).find(({ id }) => id === tableId);
    if (table && !field.validate && this.rules.deleted.has(table, field.id)) refuseValidatorChange(field.id);
  }

  #checkPatch(patch: Patch, sheet: Sheet): void {
    const leave = (key: string, tableId?: string): void => {
      for (const [table, column] of this.#fieldsOf(sheet, key))
        if ((tableId ?? table.id) === table.id) this.#checkMayLeave(table, column);
    };
    switch (patch.kind) {
      case 'values':
      case 'formulas':
      case 'styles':
      case 'formatColumn':
      case 'updateField':
        for (const [table, column] of this.#fieldsOf(sheet, patch.columnKey))
          this.#checkColumnChange(patch, table, column);
        return;
      case 'field':
        leave(patch.columnKey, patch.tableId);
        return patch.field && this.#checkAddition(sheet, patch.tableId, patch.field);
      case 'removeColumns':
        return patch.columnKeys.forEach((key) => leave(key));
      case 'addColumns':
        for (const { key, fields } of patch.columns) {
          leave(key);
          for (const [tableId, field] of Object.entries(fields)) this.#checkAddition(sheet, tableId, field);
        }
        return;
      case 'table':
        return sheet.columns.forEach(({ key }) => leave(key, patch.tableId));
      case 'addSheet':
      case 'removeSheet':
        return fieldsOfSheet(sheet).forEach(checkUnlocked);
      case 'shiftColumns':
        for (const [table, column] of patch.from.flatMap((key) => this.#fieldsOf(sheet, key))) {
          if (!patch.tableIds.includes(table.id) && table.order.present(patch.slots).length > 0)
            this.#checkMayLeave(table, column);
        }
        return;
      case 'insertRows':
        return this.#checkReturningRows(patch, sheet);
    }
  }

  #checkColumnChange(patch: Extract<Patch, { columnKey: string }>, table: Table, column: Column): void {
    const { origin } = this.rules;
    if (patch.kind === 'updateField' && patch.tableId !== table.id) return;
    if (origin === 'replayed' && isRewording(patch, column)) return;
    if ('slots' in patch) {
      const { order, def } = table;
      // A removed row's cells come back with it.
      if (
        !patch.slots.some(
          (slot) => order.has(slot) || (def.hasHeader && slot === def.above) || !table.sheet.order.has(slot),
        )
      )
        return;
      const hasOldRows = this.changes.tables.find(({ id }) => id === table.id)?.cells.has(ID_COLUMN);
      if (patch.kind === 'values' && column.id === ID_COLUMN && !hasOldRows) return;
    }
    checkUnlocked(column);
    if (patch.kind === 'updateField' && LOCK_FIELDS.some((lock) => lock in patch.changes)) {
      fail('denied', "Locks and validators are the host's; agents can't change them.");
    }
    const shedsValidator =
      patch.kind === 'updateField'
        ? VALIDATED_FIELDS.some((property) => property in patch.changes)
        : patch.kind === 'formulas' && patch.formulas.some((formula, i) => formula && table.order.has(patch.slots[i]));
    if (origin !== 'replayed' && shedsValidator && hasValidator(column)) refuseValidatorChange(column.id);
  }

  #checkReturningRows({ slots }: InsertRowsPatch, sheet: Sheet): void {
    const columns = tablesOf(sheet).flatMap((table) => table.columns);
    // A database's new row comes with its key, and any other cell that its slot held has been erased by a patch.
    if (this.rules.origin !== 'fresh' || sheet.remote || !columns.some(isLocked)) return;
    if (slots.some((slot) => columns.some(({ id, input }) => id !== ID_COLUMN && input.get(slot) !== null))) {
      fail('denied', 'That id belonged to a row with locked cells. Use another id, or leave the id out.');
    }
  }

  /** A record that leaves its table and stays on the sheet would leave its locks behind, as would cells that shift alone. */
  #checkKeepsRecords(patch: RowPatch | UpdateTablePatch | ResizeTablePatch, sheet: Sheet, next: Workbook): void {
    const band = isRowPatch(patch) ? patch.within : undefined;
    for (const table of tablesOf(sheet)) {
      const columns = table.columns.flatMap((column) => this.#original(table, column) ?? []);
      if (!columns.some((column) => isLocked(column) || column.validate) && this.rules.seen === this.edit.base)
        continue;
      const after = tableById(next, table.id);
      if (band && !isInBand(table, band)) {
        const isReached =
          table.area.top < (band.bottom ?? Infinity) &&
          after &&
          differingRows(sheet.order, after.sheet.order).start < table.records.bottom;
        for (const { id } of isReached ? table.columns.filter(({ key }) => band.columnKeys.includes(key)) : []) {
          columns.filter((column) => column.id === id).forEach((column) => this.#checkMayLeave(table, column));
        }
      } else if (after && (after.def !== table.def || patch.kind === 'orderRows')) {
        const left = filterSlots(after.sheet.order.present(table.order.slots), (slot) => !after.order.has(slot));
        // Rows that the edit has itself appended were never the table's, and undoing a table's growth frees only blanks.
        const wasThere =
          this.rules.origin !== 'replayed' && sheetById(this.edit.base, sheet.id)?.order.present(left).length;
        for (const column of columns)
          if (wasThere || left.some((slot) => isFilled(column, slot))) this.#checkMayLeave(table, column);
      }
    }
  }

  #checkFormulasHold(table: Table): void {
    const old = tableById(this.edit.base, table.id);
    for (const column of table.columns.filter(isLocked)) {
      const was = old && columnById(old, column.id);
      if (was && countBroken(table, column) > countBroken(old, was)) {
        fail(
          'read_only',
          `That would break a formula in the locked column ${quote(column.id)}. Ask the person to do it.`,
        );
      }
    }
  }
}

const fieldsOfSheet = (sheet: Sheet): Field[] => tablesOf(sheet).flatMap(({ columns }) => columns);

/** Whether the patch only rewords formulas that are there, as happens when references follow a change. */
function isRewording(patch: Patch, column: Column): boolean {
  if (patch.kind === 'formulas') return patch.slots.every((slot, i) => patch.formulas[i] && column.formulas.get(slot));
  if (patch.kind !== 'updateField') return false;
  return Boolean(column.formula && patch.changes.formula) && Object.keys(patch.changes).length === 1;
}

function countBroken({ order }: Table, { formula, formulas }: Column): number {
  let count = Number(formula?.includes('#REF!') === true);
  formulas.forEach(({ template }, slot) => (count += Number(template.includes('#REF!') && order.has(slot))));
  return count;
}

/** Refuses an agent's edit if it changes a locked column by any route, or touches a lock. */
export function checkLocks(edit: Edit, changes: ChangeSet, rules: LockRules): void {
  new LockCheck(edit, changes, rules).run();
}
