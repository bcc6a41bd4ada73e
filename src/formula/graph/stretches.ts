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

/** A column's cell formulas from top to bottom, those that were filled down taken together. */
export function stretchesOf(formulas: Sparse<CellFormula>, order: RowOrder): readonly FormulaStretch[] {
  if (formulas.size === 0) return [];
  const cached = known.get(formulas);
  if (cached?.order === order) return cached.stretches;
  const stretches: FormulaStretch[] = [];
  const rows = rowsWithFormulas(formulas, order);
  let last: FormulaStretch | undefined;
  for (let i = 0; i < rows.length; i++) {
    const formula = formulas.get(order.slotAt(rows[i])) as CellFormula;
    if (last?.bottom === rows[i] && isSameFormula(last.formula, formula)) last.bottom++;
    else stretches.push((last = { top: rows[i], bottom: rows[i] + 1, formula }));
  }
  known.set(formulas, { order, stretches });
  return stretches;
}
