import { fail } from '../../failure.js';

import { findCoded, type Cells } from '../../store/cells.js';
import { requireColumn } from '../../store/lookup.js';
import type { Slot, Slots } from '../../store/slots.js';
import { ID_COLUMN, type Column, type ColumnDef, type Sheet, type Workbook } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { ERRORS } from '../../values/scalar.js';
import { hiddenCells } from './pivot-privacy.js';

/** Whether the column's cells hold entered values, as opposed to row ids or the results of one formula. */
export function holdsEntries({ id, formula }: Column): boolean {
  return id !== ID_COLUMN && formula === undefined;
}

/** A column that is to be cleaned in place. */
export function columnToClean(sheet: Sheet, name: string): Column {
  const column = requireColumn(sheet, name);
  if (holdsEntries(column)) return column;
  const reason = column.formula
    ? 'is computed. Change its formula, or the columns that it reads'
    : 'shows row ids, which never change';
  return fail('invalid_argument', `Column ${quote(column.id)} ${reason}.`);
}

/** Cells that are to be copied or built on. Private ones can't be, and their stand-ins must not land in the data. */
export function readForCopy(column: Column, slots: Slots): Cells {
  const cells = column.values.gather(slots);
  if (findCoded(cells, (value) => value === ERRORS.denied) < 0) return cells;
  return fail(
    'denied',
    `Some cells of column ${quote(column.id)} are computed from private data. Ask the person to do this.`,
  );
}

/** The lock that a column needs if it is made from these: what comes from private data is private. */
export function inheritedLock(
  workbook: Workbook,
  sources: readonly (readonly [Sheet, Column])[],
): Pick<ColumnDef, 'agentReadable'> {
  const hidden = hiddenCells(workbook, (_, column) => column.agentReadable === false);
  return sources.some(([sheet, column]) => hidden.get(sheet.id)?.has(column.id)) ? { agentReadable: false } : {};
}

/** Whether a cell shows what was entered in it, as opposed to the result of a formula, its own or one that spills. */
export function isEntered({ input, values, formulas }: Column, slot: Slot): boolean {
  return input === values || (formulas.get(slot) === undefined && input.get(slot) === values.get(slot));
}
