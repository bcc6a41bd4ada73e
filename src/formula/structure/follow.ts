import { columnById, sheetById } from '../../store/lookup.js';
import { layoutOf, type SheetLayout } from '../../store/patches/layout.js';
import type { Patch } from '../../store/patches/patch.js';
import { SlotList } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { CellFormula, Workbook } from '../../store/workbook.js';
import { stretchesOf } from '../graph/stretches.js';
import { FIRST_CELL } from '../syntax/area-reference.js';
import { GONE } from './axis-map.js';
import { Relayout, type LayoutChange } from './relayout.js';
import { Rewriter, formulaRenewer, rewriteText } from './rewriter.js';

/*
 * Some patches here write a formula that is already there. Their inverses are the point: undoing an append is a
 * deletion, which would turn references to those cells into #REF!, and a row that comes back after other changes needs
 * its formulas brought up to date.
 */

function followCells(relayout: Relayout, change: LayoutChange, column: Column, from: number): Patch[] {
  const { old, rows, columns } = change;
  const to = columns.position(from);
  const [slots, formulas, renew] = [new SlotList(), [] as CellFormula[], formulaRenewer()];
  const write = (row: number, formula: CellFormula): void => {
    slots.push(old.order.slotAt(row));
    formulas.push(formula);
  };
  for (const { top, bottom, formula } of stretchesOf(column.formulas, old.order)) {
    if (formula.saved) continue;
    const rewriter = new Rewriter(relayout, old, formula.template);
    const isPinned = rewriter.reachesAppended({ row: bottom - 1, column: from });
    const { differsByRow, mayChangeUnseen } = rewriter;
    let followed: CellFormula | undefined;
    for (let row = top; row < bottom; row++) {
      const newRow = rows.position(row);
      if (newRow === GONE) {
        write(row, formula);
        continue;
      }
      if (!followed || differsByRow) {
        followed = renew(formula, rewriter.text({ from: { row, column: from }, to: { row: newRow, column: to } }));
      }
      if (followed !== formula || mayChangeUnseen || (isPinned && rewriter.reachesAppended({ row, column: from })))
        write(row, followed);
      else if (!differsByRow && !rows.isLossy && !isPinned) break;
    }
  }
  return formulas.length > 0
    ? [{ kind: 'formulas', sheetId: old.id, columnId: column.id, slots: slots.finish(), formulas }]
    : [];
}

/** The text to write for a column's or a name's formula, if any. */
function followedText(relayout: Relayout, home: SheetLayout, text: string, isName: boolean): string | undefined {
  const followed = rewriteText(relayout, home, text, isName);
  const rewriter = new Rewriter(relayout, home, text, FIRST_CELL);
  return followed !== text || rewriter.mayChangeUnseen || rewriter.reachesAppended(FIRST_CELL) ? followed : undefined;
}

/** The patches that make the formulas of `before` point at the same cells in `after`. */
export function followReferences(before: Workbook, after: Workbook): Patch[] {
  const holdsFormulas = ({ formula, formulas }: Column): boolean => formula !== undefined || formulas.size > 0;
  if (before.names.length === 0 && !before.sheets.some(({ columns }) => columns.some(holdsFormulas))) return [];
  const relayout = new Relayout(layoutOf(before), layoutOf(after));

  const inSheets = before.sheets.flatMap(({ id: sheetId, columns }, at) => {
    const [sheet, change] = [sheetById(after, sheetId), relayout.changeOf(relayout.from[at])];
    if (!sheet || !change) return [];
    return columns.flatMap((column, index): Patch[] => {
      const now = holdsFormulas(column) ? columnById(sheet, column.id) : undefined;
      const patches = now?.formulas === column.formulas ? followCells(relayout, change, column, index) : [];
      if (column.formula === undefined || now?.formula !== column.formula) return patches;
      const formula = followedText(relayout, change.old, column.formula, false);
      return formula
        ? [...patches, { kind: 'updateColumn', sheetId, columnId: column.id, changes: { formula } }]
        : patches;
    });
  });

  const inNames = before.names.flatMap((definition): Patch[] => {
    const formula = followedText(relayout, relayout.from[0], definition.formula, true);
    return formula ? [{ kind: 'name', name: definition.name, definition: { ...definition, formula } }] : [];
  });
  return [...inSheets, ...inNames];
}
