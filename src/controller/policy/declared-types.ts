import { fail } from '../../base/failure.js';
import type { Slots } from '../../store/rows/slots.js';
import { ID_COLUMN, type Column } from '../../store/tables/table.js';
import { cellAt, findCoded, type Cells } from '../../store/vectors/cells.js';
import { isStrict } from '../../store/workbook.js';
import { isDateSerial } from '../../values/dates.js';
import { quote } from '../../values/names.js';
import { fitsType, isDateType, isError, type Scalar } from '../../values/scalar.js';
import type { TableChanges } from '../changes/table-changes.js';

/** Why a value isn't of a column's type, if it isn't. A number's example is spelled as in `locale`. */
export function typeReason({ id, type }: Column, value: Scalar, locale?: string): string | undefined {
  // Options say what a select column takes, and a new row's id is made up.
  if (type === 'select' || id === ID_COLUMN || value === '') return undefined;
  const isNoDate = isDateType(type) && typeof value === 'number' && !isDateSerial(value);
  if (fitsType(value, type) && !isNoDate) return undefined;
  const given = isError(value) ? value.code : typeof value === 'string' ? quote(value) : String(value);
  if (type === 'text') return `${given} isn't text.`;
  if (type === 'boolean') return `${given} isn't TRUE or FALSE.`;
  if (type !== 'number') return `${given} isn't a date. Write one like 2026-03-31.`;
  return `${given} isn't a number. Write one like ${(12.5).toLocaleString(locale ?? 'en-US')}.`;
}

/** A quick look at many cells, which clears nearly all lists. */
function mayHoldMisfits(column: Column, cells: Cells): boolean {
  if (findCoded(cells, (value) => typeReason(column, value) !== undefined) >= 0) return true;
  if (column.type === 'number' || !cells.numbers) return false;
  return cells.numbers.some((value) => !Number.isNaN(value) && typeReason(column, value) !== undefined);
}

/** Refuses what was entered in some records if it isn't of their column's type. What a cell held already may stay. */
export function checkTypeOfCells(
  changes: TableChanges | undefined,
  column: Column,
  slots: Slots,
  locale?: string,
): void {
  const { id: columnId, type, values, formulas } = column;
  if (!changes?.after || type === 'any') return;
  const [cells, before] = [values.gather(slots), changes.columnsBefore.get(columnId)];
  // A new type keeps the values that don't fit it.
  if ((before && before.type !== type) || !mayHoldMisfits(column, cells)) return;
  for (const [index, slot] of slots.entries()) {
    const value = cellAt(cells, index);
    const reason = typeReason(column, value, locale);
    // Any formula's result can become an error later, so an error is no reason to refuse one.
    if (reason === undefined || value === before?.values.get(slot) || (isError(value) && formulas.get(slot))) continue;
    const rowId = changes.after.rowIds.idOf(slot);
    fail('validation_failed', `Column ${quote(columnId)}: ${reason}`, { columnId, reason, rowId });
  }
}

/** Refuses another type for a column that the host has marked `strict`, or for any strict one if it saves the changes. */
export function checkDeclaredTypes(tables: readonly TableChanges[], areSaved: boolean): void {
  for (const { columnsBefore, columnsAfter } of tables) {
    for (const column of [...columnsBefore.values()].filter(isStrict)) {
      const { id, type } = column;
      if ((areSaved || column.strict) && type !== (columnsAfter.get(id) ?? column).type)
        fail('denied', `The app has declared column ${quote(id)} as ${type}, so it keeps that type.`);
    }
  }
}
