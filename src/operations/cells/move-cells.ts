import { cellFormulaMaker } from '../../formula/cell-formula.js';
import { recalculate } from '../../formula/recalculate.js';
import { writeArea, type Anchor } from '../../formula/syntax/area-reference.js';
import { formulaText } from '../../formula/syntax/template.js';
import { rewriteTokens, tokenize } from '../../formula/syntax/tokenize.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { WriteContext } from '../define.js';
import type { SheetBlock } from './blocks.js';
import { cellClip, writeClip, type Clip, type Source } from './clips.js';
import { writeStyles } from './entries.js';
import { followMove } from './follow-move.js';
import { reachedTarget, type SheetCells } from './targets.js';
import { writeValues } from './write-values.js';

/** A formula's text, with the sheet named in each reference that took it for granted. */
function withSheetNamed(text: string, anchor: Anchor, sheet: string): string {
  return rewriteTokens(tokenize(text, anchor), (token) =>
    token.kind === 'area'
      ? writeArea({ ...token.reference, sheet: token.reference.sheet ?? sheet }, anchor)
      : undefined,
  );
}

/** The source's cells for a move, where a formula goes on pointing at the same cells. */
function movedClip(context: WriteContext, source: Source, target: SheetCells): Clip {
  const clip = cellClip(context, source);
  const { sheet, slots, columns } = source;
  const { workbook } = context.edit;
  const [asPersons, asAgents] = [false, true].map((byAgent) =>
    cellFormulaMaker({ workbook, sheet: context.edit.sheet(target.sheet.id), byAgent }),
  );
  return {
    ...clip,
    entries(index) {
      const [entryAt, column] = [clip.entries(index), columns.at(index)];
      if (!column || column.formulas.size === 0) return entryAt;
      const [from, to] = [sheetIndexOfColumn(sheet, column), sheetIndexOfColumn(target.sheet, target.columns[index])];
      return (row, rules, slot) => {
        const entry = entryAt(row, rules, slot);
        const formula = row < slots.length ? column.formulas.get(slots[row]) : undefined;
        if (!formula || formula.saved) return formula ?? entry;
        const anchor = { row: sheet.order.rowOf(slots[row]), column: from };
        const text = formulaText(formula, anchor.row, from);
        const make = context.byAgent || formula.byAgent ? asAgents : asPersons;
        const moved = make(
          sheet.id === target.sheet.id ? text : withSheetNamed(text, anchor, sheet.name),
          target.sheet.order.rowOf(slot),
          to,
        );
        return formula.isLegacy || formula.array || formula.isVerbatim ? { ...formula, ...moved } : moved;
      };
    },
  };
}

/** Moves cells to a block of their size, as cutting and pasting does. References follow them. */
export function moveCells(context: WriteContext, source: Source, block: SheetBlock): SheetCells {
  const { edit } = context;
  const { sheet, slots, columns } = source;
  for (const column of columns) {
    writeValues(edit, sheet.id, column, slots, repeatCell(null, slots.length));
    writeStyles(edit, { sheet, column, slots }, () => undefined);
  }
  // The target's cells are compared with results, which have to be those of the emptied source.
  recalculate(edit);
  const target = reachedTarget(edit, block);
  writeClip(edit, movedClip(context, source, target), target);
  followMove(edit, { slots, columns, sheetId: sheet.id }, { ...target, sheetId: target.sheet.id });
  return target;
}
