import { fail } from '../../base/failure.js';
import { atOnce, type Sliced } from '../../base/slices.js';
import { evaluatingRows } from '../../formula/expression.js';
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

function* matchFormula(scope: FormulaScope, formula: string, slots: Slots, strictness: Strictness): Sliced<Slots> {
  const results = yield* evaluatingRows(withTextUnordered(formula, scope, slots), scope, slots);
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
  return markedSlots(
    slots,
    yield* markCells(results, { number: (value) => value !== 0, other: (value) => value === true }),
  );
}

/**
 * The slots that pass, in the same order. Each operand of an `and` or `or` sees only the rows that are still
 * undecided. A `lenient` formula that fails on a row doesn't pass it.
 */
export function* matchingRows(
  scope: FormulaScope,
  condition: Condition,
  slots: Slots,
  strictness: Strictness = 'strict',
): Sliced<Slots> {
  const match = (rows: Slots, operand: Condition): Sliced<Slots> => matchingRows(scope, operand, rows, strictness);
  let undecided = slots;
  switch (condition.kind) {
    case 'and':
      for (const operand of condition.operands) undecided = yield* match(undecided, operand);
      return undecided;
    case 'or':
      for (const operand of condition.operands) undecided = otherSlots(undecided, yield* match(undecided, operand));
      return otherSlots(slots, undecided);
    case 'not':
      return otherSlots(slots, yield* match(slots, condition.operand));
    case 'formula':
      return yield* matchFormula(scope, condition.formula, slots, strictness);
    default:
      return yield* matchCells(scope, condition, slots);
  }
}

export const matchRows = atOnce(matchingRows);

/** The slots that pass a condition, in the same order. Refuses a condition that can't be answered truly. */
export function* selectingRows(scope: FormulaScope, where: Where, slots: Slots): Sliced<Slots> {
  return yield* matchingRows(scope, resolveWhere(scope, where), slots);
}

export const selectRows = atOnce(selectingRows);

function addMarks(found: Uint8Array, marks: Uint8Array): void {
  for (let i = 0; i < found.length; i++) found[i] |= marks[i];
}

/** The slots in which any of the columns shows the text, ignoring case. */
export function* searchRows(
  columns: readonly Column[],
  text: string,
  slots: Slots,
  conventions: Conventions,
): Sliced<Slots> {
  const found = new Uint8Array(slots.length);
  for (const column of columns) {
    if (column.values.isEmpty) continue;
    addMarks(found, yield* markShown(column, slots, { text }, conventions));
  }
  return markedSlots(slots, found);
}
