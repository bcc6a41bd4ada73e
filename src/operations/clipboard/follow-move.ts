import type { Run } from '../../formula/structure/cut.js';
import { FormulaWrites } from '../../formula/structure/follow-cells.js';
import { followAll } from '../../formula/structure/follow.js';
import { Relayout } from '../../formula/structure/relayout.js';
import { formulaRenewer, rewriterOf } from '../../formula/structure/rewriter.js';
import type { Edit } from '../../store/edit.js';
import { layoutOf, type SheetLayout } from '../../store/patches/layout.js';
import type { Patch } from '../../store/patches/patch.js';
import type { CellBlock } from '../view/selection.js';

/** The cells that were cut, or pasted. `isWholeColumns` and `beyond` matter only of those that were cut. */
type Side = Pick<CellBlock, 'slots' | 'columns'> & Partial<CellBlock> & { readonly sheetId: string };

interface Positions {
  readonly sheet: SheetLayout;
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

function positionsOf(sheet: SheetLayout, { slots, columns }: Side): Positions {
  const indexes = new Map(sheet.columnKeys.map((key, index) => [key, index]));
  return {
    sheet,
    rows: Array.from(slots, (slot) => sheet.order.rowOf(slot)),
    columns: columns.map(({ key }) => indexes.get(key) ?? -1),
  };
}

/** Where each position went. So many `more` past the sheet's edge went along with the last. */
function runsOf(from: readonly number[], to: readonly number[], more = 0): Run[] {
  return from.map((start, i) => ({ start, end: start + 1 + (i === from.length - 1 ? more : 0), by: to[i] - start }));
}

/** The formulas that were cut, meaning in their new cells what they meant in their old ones. */
function movedFormulas(edit: Edit, relayout: Relayout, source: Side, from: Positions, to: Positions): Patch[] {
  const [writes, renew] = [new FormulaWrites(to.sheet.id), formulaRenewer()];
  const { columns, order } = edit.sheet(to.sheet.id);
  source.columns.forEach(({ formulas }, x) => {
    const target = columns[to.columns[x]];
    source.slots.forEach((slot, y) => {
      const [formula, targetSlot] = [formulas.get(slot), order.slotAt(to.rows[y])];
      if (!formula || !target.formulas.get(targetSlot)) return;
      const [was, is] = [from, to].map((side) => ({ row: side.rows[y], column: side.columns[x] }));
      const { text } = rewriterOf(formula).rewrite(relayout, {
        home: from.sheet,
        newHome: to.sheet,
        from: was,
        to: is,
      });
      const { byAgent } = target.formulas.get(targetSlot) ?? formula;
      const moved = renew(formula, text);
      writes.add(target.key, targetSlot, byAgent && !moved.byAgent ? { ...moved, byAgent } : moved);
    });
  });
  return writes.finish();
}

/**
 * Once cells have been cut and pasted, moves references as Excel does. `source.columns` must be as they were before the
 * cut: the pasted formulas are written anew from theirs.
 */
export function followMove(edit: Edit, source: Side, target: Side): void {
  if (source.slots.length === 0 || source.columns.length === 0) return;
  const layout = layoutOf(edit.workbook);
  const [from, to] = [source, target].map((side) =>
    positionsOf(layout[edit.workbook.sheets.indexOf(edit.sheet(side.sheetId))], side),
  );
  const isWhole = source.isWholeColumns && to.rows[0] === 0;
  const relayout = new Relayout(layout, layout, {
    fromSheetId: source.sheetId,
    toSheetId: target.sheetId,
    rows: runsOf(from.rows, to.rows, isWhole ? Infinity : source.beyond?.bottom),
    columns: runsOf(from.columns, to.columns, source.beyond?.right),
  });
  const followed = followAll(edit.workbook, relayout).patches.map((patch) => ({ ...patch, isFollowing: true }));
  edit.applyAll([...followed, ...movedFormulas(edit, relayout, source, from, to)]);
}
