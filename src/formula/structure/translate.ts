import type { Layout, SheetLayout } from '../../store/patches/layout.js';
import type { FormulaHoldingPatch } from '../../store/patches/patch.js';
import { SlotList, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellFormula } from '../../store/workbook.js';
import { GONE } from './axis-map.js';
import { Relayout } from './relayout.js';
import { Rewriter, formulaRenewer, rewriteText } from './rewriter.js';

type Formulas = readonly (CellFormula | undefined)[];

function translateCells(
  relayout: Relayout,
  home: SheetLayout,
  columnId: string,
  slots: Slots,
  formulas: Formulas,
): Formulas {
  const change = relayout.changeOf(home);
  const from = home.columns.findIndex(({ id }) => id === columnId);
  const to = change && from >= 0 ? change.columns.position(from) : GONE;
  if (!change || to === GONE) return formulas;
  const [rewriters, renew] = [new Map<CellFormula, Rewriter>(), formulaRenewer()];
  return formulas.map((formula, i) => {
    const row = formula && !formula.saved ? home.order.rowOf(slots[i]) : GONE;
    const newRow = row === GONE ? GONE : change.rows.position(row);
    if (!formula || newRow === GONE) return formula;
    const rewriter = rewriters.get(formula) ?? new Rewriter(relayout, home, formula.template);
    rewriters.set(formula, rewriter);
    return renew(formula, rewriter.text({ from: { row, column: from }, to: { row: newRow, column: to } }));
  });
}

function translateColumn(relayout: Relayout, home: SheetLayout, column: Column): Column {
  const [list, held] = [new SlotList(), [] as CellFormula[]];
  column.formulas.forEach((formula, slot) => {
    list.push(slot);
    held.push(formula);
  });
  const slots = list.finish();
  const formulas = column.formulas.with(slots, translateCells(relayout, home, column.id, slots, held));
  return column.formula === undefined
    ? { ...column, formulas }
    : { ...column, formulas, formula: rewriteText(relayout, home, column.formula) };
}

/** The patch with its formulas, which were written for the layout `from`, pointing at the same cells in `to`. */
export function translate(patch: FormulaHoldingPatch, from: Layout, to: Layout): FormulaHoldingPatch {
  const relayout = new Relayout(from, to);
  const home = patch.kind === 'name' ? from.at(0) : from.find(({ id }) => id === patch.sheetId);
  if (!home) return patch;
  const translateColumns = (columns: readonly Column[]): Column[] =>
    columns.map((column) => translateColumn(relayout, home, column));
  switch (patch.kind) {
    case 'formulas':
      return { ...patch, formulas: translateCells(relayout, home, patch.columnId, patch.slots, patch.formulas) };
    case 'addColumns':
      return { ...patch, columns: translateColumns(patch.columns) };
    case 'addSheet':
      return { ...patch, sheet: { ...patch.sheet, columns: translateColumns(patch.sheet.columns) } };
    case 'updateColumn': {
      const { formula } = patch.changes;
      return { ...patch, changes: { ...patch.changes, formula: formula && rewriteText(relayout, home, formula) } };
    }
    case 'name': {
      const { definition } = patch;
      return {
        ...patch,
        definition: definition && { ...definition, formula: rewriteText(relayout, home, definition.formula, true) },
      };
    }
  }
}
