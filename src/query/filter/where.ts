import { fail } from '../../base/failure.js';
import { evaluateRows } from '../../formula/expression.js';
import type { FormulaScope } from '../../formula/scope.js';
import { withTextUnordered } from '../../formula/stray-text.js';
import type { Conventions } from '../../store/cell-style.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { cellAt, findCoded } from '../../store/vectors/cells.js';
import { quote } from '../../values/names.js';
import { isError } from '../../values/scalar.js';
import type { Where } from '../view/view-types.js';
import type { Condition } from './condition.js';
import { matchCells } from './match.js';
import { resolveWhere, type Strictness } from './resolve-where.js';
import { markCells, markedSlots, otherSlots } from './scan.js';
import { markShown } from './shown-text.js';

function matchFormula(scope: FormulaScope, formula: string, slots: Slots, strictness: Strictness): Slots {
  const results = evaluateRows(withTextUnordered(formula, scope, slots), scope, slots);
  const index =
    strictness === 'strict' ? findCoded(results, (value) => typeof value !== 'boolean' && value !== '') : -1;
  if (index >= 0) {
    const { sheet, rowIds } = scope.table;
    const result = cellAt(results, index);
    const [row, rowId] = [sheet.order.rowOf(slots[index]) + 1, rowIds.idOf(slots[index])];
    const [outcome, advice] = isError(result)
      ? [[result.code, result.reason].join(' ').trim(), 'Guard against it, as with IFERROR(…, FALSE).']
      : [`the text ${quote(result)}`, 'It has to give TRUE or FALSE.'];
    const message = `The condition ${quote(formula)} gives ${outcome} in row ${row} (id ${quote(rowId)}). ${advice}`;
    fail('invalid_argument', message, { row, rowId });
  }
  return markedSlots(slots, markCells(results, { number: (value) => value !== 0, other: (value) => value === true }));
}

/**
 * The slots that pass, in the same order. Each operand of an `and` or `or` sees only the rows that are still
 * undecided. A `lenient` formula that fails on a row doesn't pass it.
 */
export function matchRows(
  scope: FormulaScope,
  condition: Condition,
  slots: Slots,
  strictness: Strictness = 'strict',
): Slots {
  const match = (rows: Slots, operand: Condition): Slots => matchRows(scope, operand, rows, strictness);
  const miss = (rows: Slots, operand: Condition): Slots => otherSlots(rows, match(rows, operand));
  switch (condition.kind) {
    case 'and':
      return condition.operands.reduce(match, slots);
    case 'or':
      return otherSlots(slots, condition.operands.reduce(miss, slots));
    case 'not':
      return miss(slots, condition.operand);
    case 'formula':
      return matchFormula(scope, condition.formula, slots, strictness);
    default:
      return matchCells(scope, condition, slots);
  }
}

/** The slots that pass a condition, in the same order. Refuses a condition that can't be answered truly. */
export function selectRows(scope: FormulaScope, where: Where, slots: Slots): Slots {
  return matchRows(scope, resolveWhere(scope, where), slots);
}

/** The slots in which any of the columns shows the text, ignoring case. */
export function searchRows(columns: readonly Column[], text: string, slots: Slots, conventions: Conventions): Slots {
  const found = new Uint8Array(slots.length);
  for (const column of columns) {
    if (column.values.isEmpty) continue;
    const marks = markShown(column, slots, { text }, conventions);
    for (let i = 0; i < found.length; i++) found[i] |= marks[i];
  }
  return markedSlots(slots, found);
}
