import { fail } from '../../base/failure.js';
import { recalculate } from '../../formula/recalculate.js';
import { holdsEntries, sheetIndexOfColumn, splitByTable, tablesOf, type Table } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import { encloses } from '../../values/address.js';
import type { WriteContext } from '../define.js';
import { unmergeForMove } from '../layout/merges.js';
import { carryAttachments } from '../rules/carry.js';
import { carryTables, restoreColumnFormulas } from '../tables/carry.js';
import type { SheetBlock, SheetRange } from '../cells/blocks.js';
import { cellClip, writeClip, type Clip } from './clips.js';
import type { Source } from './source.js';
import { writeStyles } from '../cells/entries.js';
import { followMove } from './follow-move.js';
import { grownTarget, reachedTarget, type SheetCells } from '../cells/targets.js';
import { writeValues } from '../cells/write-values.js';

/** The source's cells for a move. A copy would take only the value of a formula that keeps a saved one, or of a column's. */
function movedClip(context: WriteContext, source: Source, tables: readonly Table[]): Clip {
  const clip = cellClip(context, source);
  return {
    ...clip,
    entries(index) {
      const [entryAt, column] = [clip.entries(index), source.columns.at(index)];
      const computing = tables.filter(({ id }) => column?.fields[id]?.formula !== undefined);
      return (row, rules, slot) => {
        const [entry, from] = [entryAt(row, rules, slot), source.slots.at(row) ?? -1];
        if (computing.some(({ order }) => order.has(from))) return null;
        const formula = column?.formulas.get(from);
        return formula?.saved ? formula : entry;
      };
    },
  };
}

/** The range that some cells make up, if they are neighbours in stored order. */
function rangeOf({ sheet, slots, columns }: SheetCells): SheetRange | undefined {
  const [top, left] = [sheet.order.rowOf(slots[0]), sheetIndexOfColumn(sheet, columns[0])];
  const isStored =
    columns.every(({ key }, i) => sheet.columns.at(left + i)?.key === key) &&
    slots.every((slot, i) => sheet.order.rowOf(slot) === top + i);
  return isStored
    ? { sheet, area: { top, left, bottom: top + slots.length, right: left + columns.length } }
    : undefined;
}

/** Moves cells to a block of their size, as cutting and pasting does. References follow, and whole tables go along. */
export function moveCells(context: WriteContext, source: Source, block: SheetBlock): void {
  const { edit } = context;
  const { sheet, slots, columns } = source;
  const from = rangeOf(source);
  unmergeForMove(edit, source, block);
  const tables = from ? tablesOf(sheet).filter(({ area }) => encloses(from.area, area)) : [];
  for (const column of columns) {
    // A computed column goes on computing in the records that are emptied.
    for (const run of splitByTable(sheet, sheetIndexOfColumn(sheet, column), slots))
      if (holdsEntries(run.column) || columns.length === 1 || tables.some(({ id }) => id in column.fields))
        writeValues(edit, sheet.id, column, run.slots, repeatCell(null, run.slots.length));
    writeStyles(edit, { sheet, column, slots }, () => undefined);
  }
  const target = tables.length > 0 ? grownTarget(edit, block) : reachedTarget(context, block);
  const scattered =
    'A table needs neighbouring rows and columns. Clear the sort and the filter, or paste it elsewhere.';
  const move = from && tables.length > 0 ? { from, to: rangeOf(target) ?? fail('conflict', scattered) } : undefined;
  if (move) carryTables(edit, tables, move);
  // The target's cells are compared with results, which have to be those of the emptied source.
  recalculate(edit);
  writeClip(edit, movedClip(context, source, tables), target);
  followMove(edit, { ...source, sheetId: sheet.id }, { ...target, sheetId: target.sheet.id });
  carryAttachments(context, source, target, { height: source.height, width: source.width, by: 'move' });
  if (move) restoreColumnFormulas(edit, tables, move);
}
