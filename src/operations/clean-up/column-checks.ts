import { fail } from '../../base/failure.js';
import { requireColumn } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import { holdsEntries, type Column, type Table } from '../../store/tables/table.js';
import type { Field, Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { hiddenCells, isHiddenColumn } from '../analysis/pivot-privacy.js';

/** A column that is to be cleaned in place. */
export function columnToClean(table: Table, name: string): Column {
  const column = requireColumn(table, name);
  if (holdsEntries(column)) return column;
  const reason = column.formula
    ? 'is computed. Change its formula, or the columns that it reads'
    : 'shows row ids, which never change';
  return fail('invalid_argument', `Column ${quote(column.id)} ${reason}.`);
}

/** The lock that a column needs if it is made from these: what comes from private data is private. */
export function inheritedLock(
  workbook: Workbook,
  sources: readonly (readonly [Table, Column])[],
): Pick<Field, 'agentReadable'> {
  const hidden = hiddenCells(
    workbook,
    (_, column) => column.agentReadable === false,
    () => false,
  );
  return sources.some(([table, column]) => isHiddenColumn(hidden, table, column)) ? { agentReadable: false } : {};
}

/** Whether a cell shows what was entered in it, as opposed to the result of a formula, its own or one that spills. */
export function isEntered({ input, values, formulas }: Column, slot: Slot): boolean {
  return input === values || (formulas.get(slot) === undefined && input.get(slot) === values.get(slot));
}
