import type { RowOrder } from '../../store/rows/row-order.js';
import { SlotList } from '../../store/rows/slots.js';
import type { Sparse } from '../../store/vectors/sparse.js';
import type { CellFormula } from '../../store/workbook.js';

/** Consecutive stored rows, end left out, that hold the same formula. */
export interface FormulaStretch {
  readonly top: number;
  bottom: number;
  readonly formula: CellFormula;
}

export function isSameFormula(a: CellFormula, b: CellFormula): boolean {
  if (a === b) return true;
  const isSameKind = !a.isLegacy === !b.isLegacy && !a.isDataTable === !b.isDataTable && a.saved === b.saved;
  const isSameSize = a.array?.height === b.array?.height && a.array?.width === b.array?.width;
  return (
    a.template === b.template && !a.byAgent === !b.byAgent && isSameKind && isSameSize && a.fileResult === b.fileResult
  );
}

const known = new WeakMap<Sparse<CellFormula>, { order: RowOrder; stretches: FormulaStretch[] }>();

function rowsWithFormulas(formulas: Sparse<CellFormula>, order: RowOrder): Uint32Array {
  const slots = new SlotList();
  formulas.forEach((_, slot) => slots.push(slot));
  return order.rowsOf(slots.finish());
}

/** Adds rows that come after all in a list, to its last stretch if they continue that. */
export function addStretch(stretches: FormulaStretch[], top: number, bottom: number, formula?: CellFormula): void {
  if (!formula) return;
  const last = stretches.length > 0 ? stretches[stretches.length - 1] : undefined;
  if (last?.bottom === top && isSameFormula(last.formula, formula)) last.bottom = bottom;
  else stretches.push({ top, bottom, formula });
}

/** A column's cell formulas from top to bottom, those that were filled down taken together. */
export function stretchesOf(formulas: Sparse<CellFormula>, order: RowOrder): readonly FormulaStretch[] {
  if (formulas.size === 0) return [];
  const cached = known.get(formulas);
  if (cached?.order === order) return cached.stretches;
  const stretches: FormulaStretch[] = [];
  const rows = order.isNatural ? [] : rowsWithFormulas(formulas, order);
  if (order.isNatural)
    formulas.forEach((formula, row) => row < order.count && addStretch(stretches, row, row + 1, formula));
  for (let i = 0; i < rows.length; i++)
    addStretch(stretches, rows[i], rows[i] + 1, formulas.get(order.slotAt(rows[i])));
  known.set(formulas, { order, stretches });
  return stretches;
}
