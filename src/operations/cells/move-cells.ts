import { recalculate } from '../../formula/recalculate.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { WriteContext } from '../define.js';
import type { SheetBlock } from './blocks.js';
import { cellClip, writeClip, type Clip, type Source } from './clips.js';
import { writeStyles } from './entries.js';
import { followMove } from './follow-move.js';
import { reachedTarget, type SheetCells } from './targets.js';
import { writeValues } from './write-values.js';

/** The source's cells for a move. A formula that keeps a saved value goes along too, where a copy takes only the value. */
function movedClip(context: WriteContext, source: Source): Clip {
  const clip = cellClip(context, source);
  return {
    ...clip,
    entries(index) {
      const [entryAt, column] = [clip.entries(index), source.columns.at(index)];
      return (row, rules, slot) => {
        const [entry, formula] = [entryAt(row, rules, slot), column?.formulas.get(source.slots.at(row) ?? -1)];
        return formula?.saved ? formula : entry;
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
  writeClip(edit, movedClip(context, source), target);
  followMove(edit, { ...source, sheetId: sheet.id }, { ...target, sheetId: target.sheet.id });
  return target;
}
