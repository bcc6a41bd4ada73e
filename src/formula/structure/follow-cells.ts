import type { FormulasPatch } from '../../store/patches/patch.js';
import { SlotList, type Slot } from '../../store/rows/slots.js';
import type { CellFormula, SheetColumn } from '../../store/workbook.js';
import { stretchesOf } from '../graph/stretches.js';
import { GONE } from './axis-map.js';
import { rowsToEdge } from './cell-move.js';
import { cellHolder } from './holders.js';
import { reversed, type Holder, type Relayout, type SheetChange } from './relayout.js';
import { formulaRenewer, rewriterOf, type FormulaRenewer } from './rewriter.js';

/** Collects formulas to write on one sheet, as a patch for each column. */
export class FormulaWrites {
  readonly #columns = new Map<string, { slots: SlotList; formulas: CellFormula[] }>();

  constructor(readonly sheetId: string) {}

  add(columnKey: string, slot: Slot, formula: CellFormula): void {
    let column = this.#columns.get(columnKey);
    if (!column) this.#columns.set(columnKey, (column = { slots: new SlotList(), formulas: [] }));
    column.slots.push(slot);
    column.formulas.push(formula);
  }

  finish(): FormulasPatch[] {
    const { sheetId } = this;
    return Array.from(this.#columns, ([columnKey, { slots, formulas }]) => {
      return { kind: 'formulas', sheetId, columnKey, slots: slots.finish(), formulas };
    });
  }
}

/** Has the formulas in a sheet's cells follow a change. It takes those that were filled down together while it can. */
export class CellFollower {
  readonly patches: FormulaWrites;
  readonly restore: FormulaWrites;
  readonly #renew: FormulaRenewer = formulaRenewer();

  /** @param back The way that undoing takes, if the texts that it would damage are to be restored. */
  constructor(
    readonly relayout: Relayout,
    readonly change: SheetChange,
    readonly back?: Relayout,
  ) {
    this.patches = new FormulaWrites(change.old.id);
    this.restore = new FormulaWrites(change.old.id);
  }

  follow({ key, formulas }: SheetColumn, column: number): void {
    const { relayout, change } = this;
    const { old, next, move } = change;
    for (const { top, bottom, formula } of stretchesOf(formulas, old.order)) {
      for (let row = top; row < bottom;) {
        const holder = cellHolder(relayout, change, { row, column });
        if (!holder) {
          // A row that comes back after other changes needs its formulas brought up to date.
          this.restore.add(key, old.order.slotAt(row++), formula);
          continue;
        }
        const { followed, rowCount } = this.#rewrite(formula, holder);
        const end = Math.min(bottom, row + Math.min(rowCount, rowsToEdge(move.edges, row)));
        const { rows } = relayout.axesOfCell(change, holder.from);
        for (; row < end; row += followed ? 1 : Math.min(end - row, move.steadyRows(row))) {
          const newRow = rows.position(row);
          if (followed || newRow === GONE) this.restore.add(key, old.order.slotAt(row), formula);
          if (followed && newRow !== GONE)
            this.patches.add(next.columnKeys[holder.to.column], next.order.slotAt(newRow), followed);
        }
      }
    }
  }

  /** The formula to write, unless its text comes through both the change and its undoing as it is. */
  #rewrite(formula: CellFormula, holder: Holder): { followed?: CellFormula; rowCount: number } {
    const rewriter = rewriterOf(formula);
    const { text, rowCount } = rewriter.rewrite(this.relayout, holder);
    if (text !== formula.template) return { followed: this.#renew(formula, text), rowCount };
    const undone = this.back ? rewriter.rewrite(this.back, reversed(holder)) : { text, rowCount };
    return { followed: undone.text === text ? undefined : formula, rowCount: Math.min(rowCount, undone.rowCount) };
  }
}
