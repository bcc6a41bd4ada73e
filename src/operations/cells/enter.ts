import * as v from 'valibot';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import type { Edit } from '../../store/edit.js';
import { holdsEntries, sheetIndexOfColumn, splitByTable } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { CellFormula, CellStyle } from '../../store/workbook.js';
import { parseEntry, roundTo15Digits, type Notation } from '../../values/text.js';
import { defineWrite, type WriteContext } from '../define.js';
import { targetBlocks, type SheetBlock } from './blocks.js';
import { entryNotation } from './cell-rules.js';
import { writeEntries, writeStyles, type ColumnTarget } from './entries.js';
import { reachedTarget, type SheetCells, type TargetArea } from './targets.js';
import { inputReader } from './typed-text.js';
import { writeValues } from './write-values.js';

const rowsIn = (targets: readonly TargetArea[]): number => targets.reduce((sum, { slots }) => sum + slots.length, 0);

/** What typing says about a cell's look, as in Excel: line breaks wrap, and `5%` or `$5` keeps its sign. */
function impliedStyle(text: string, notation: Notation): CellStyle | undefined {
  if (text.includes('\n')) return { wrap: true };
  const value = notation.type === 'any' && !notation.format ? parseEntry(text, notation) : null;
  const sign = /[%\p{Sc}]/u.exec(text)?.[0];
  if (typeof value !== 'number' || !sign) return undefined;
  const decimals = Number.isInteger(roundTo15Digits(sign === '%' ? value * 100 : value)) ? '' : '.00';
  if (sign === '%') return { numberFormat: `0${decimals}%` };
  return { numberFormat: text.trim().endsWith(sign) ? `#,##0${decimals} "${sign}"` : `"${sign}"#,##0${decimals}` };
}

function enterValue({ edit, workbook }: WriteContext, text: string, target: ColumnTarget): void {
  const { slots } = target;
  const read = inputReader(workbook);
  writeEntries(edit, target, (i, rules) => read(text, rules, slots[i]));
  if (slots.length > 1) return;
  writeStyles(edit, target, (_, rules) => {
    const [own, implied] = [
      rules.column.styles.get(slots[0]),
      impliedStyle(text, entryNotation(rules, slots[0], workbook)),
    ];
    return implied ? { ...own, ...implied } : own;
  });
}

function clear(edit: Edit, blocks: readonly SheetBlock[]): { rowsAffected: number } {
  for (const { sheet, slots, columns } of blocks) {
    const runs = columns.flatMap((column) => splitByTable(sheet, sheetIndexOfColumn(sheet, column), slots));
    const open = runs.filter(({ column }) => holdsEntries(column));
    // Where no cell takes input, the guard is left to say why.
    for (const run of open.length > 0 ? open : runs) {
      writeValues(edit, sheet.id, run.column, run.slots, repeatCell(null, run.slots.length));
    }
  }
  return { rowsAffected: rowsIn(blocks) };
}

/** Checks a formula as the caller's, written in the first of some cells. */
function formulaIn({ edit, byAgent }: WriteContext, text: string, { sheet, slots, columns }: SheetCells): CellFormula {
  const make = cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent });
  return make(text, sheet.order.rowOf(slots[0]), sheetIndexOfColumn(sheet, columns[0]));
}

/** Enters text in some blocks. A formula is written for `home`, and shifts from there. */
export function enter(
  context: WriteContext,
  text: string,
  blocks: readonly SheetBlock[],
  home: SheetBlock,
): { rowsAffected: number } {
  const { edit } = context;
  if (text === '') return clear(edit, blocks);
  const targets = blocks.map((block) => reachedTarget(context, block));
  const formula = /^=./s.test(text) ? formulaIn(context, text, reachedTarget(context, home)) : undefined;
  for (const { sheet, slots, columns } of targets) {
    for (const column of columns) {
      if (formula) writeEntries(edit, { sheet, column, slots }, () => formula);
      else enterValue(context, text, { sheet, column, slots });
    }
  }
  return { rowsAffected: rowsIn(targets) };
}

export const enterText = defineWrite({
  name: 'enterText',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description:
    'Type text into each cell of an A1 range, or else of the selection, as a person would. "=" starts a formula.',
  guide:
    'Numbers and dates are read in the grid’s locale, and a leading apostrophe keeps text as text. A formula is written ' +
    'for the range’s first cell (the active cell, in a selection), and its references shift in the others.',
  input: v.strictObject({ text: v.string(), range: v.optional(v.string()), activeCellOnly: v.optional(v.boolean()) }),
  run({ text, range, activeCellOnly }, context): { readonly rowsAffected: number } {
    const blocks = targetBlocks(context, range);
    const active = range === undefined && context.activeCell();
    const home = active ? { ...active, sheet: context.sheet } : blocks[0];
    return enter(context, text, activeCellOnly ? [home] : blocks, home);
  },
});

export const clearRange = defineWrite({
  name: 'clearRange',
  kind: 'write',
  effects: ['grid.set_cell'],
  description:
    'Empty the cells of an A1 range, or else of the selection. Formats stay; computed columns are passed over.',
  input: v.strictObject({ range: v.optional(v.string()) }),
  run: ({ range }, context): { readonly rowsAffected: number } => clear(context.edit, targetBlocks(context, range)),
});
