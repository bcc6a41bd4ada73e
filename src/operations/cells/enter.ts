import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { notationAt } from '../../store/cell-style.js';
import type { Column } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { CellStyle } from '../../store/workbook.js';
import { parseEntry, roundTo15Digits, type Notation } from '../../values/text.js';
import { defineWrite, type WriteContext } from '../define.js';
import type { CellBlock } from '../view/selection.js';
import { targetBlocks } from './blocks.js';
import { formulaIn, writeEntries, writeStyles } from './entries.js';
import { grownTarget, type TargetArea } from './targets.js';
import { inputReader } from './typed-text.js';
import { holdsEntries, writeValues } from './write-values.js';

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

function enterValue(context: WriteContext, text: string, column: Column, { slots }: TargetArea): void {
  const read = inputReader(context.workbook.locale);
  writeEntries(context, column, slots, (i) => read(text, notationAt(column, slots[i], context.workbook.locale)));
  const implied = slots.length === 1 && impliedStyle(text, notationAt(column, slots[0], context.workbook.locale));
  if (implied) writeStyles(context, column, slots, () => ({ ...column.styles.get(slots[0]), ...implied }));
}

function clear(context: WriteContext, blocks: readonly CellBlock[]): { rowsAffected: number } {
  for (const { slots, columns } of blocks) {
    // Where no column takes input, the guard is left to say why.
    for (const column of columns.some(holdsEntries) ? columns.filter(holdsEntries) : columns) {
      writeValues(context.edit, context.sheet.id, column, slots, repeatCell(null, slots.length));
    }
  }
  return { rowsAffected: rowsIn(blocks) };
}

/** Enters text in some blocks. A formula is written for `home`, and shifts from there. */
export function enter(
  context: WriteContext,
  text: string,
  blocks: readonly CellBlock[],
  home: CellBlock,
): { rowsAffected: number } {
  if (text === '') return clear(context, blocks);
  const origin = grownTarget(context, home);
  const targets = blocks.map((block) => grownTarget(context, block));
  if (origin.slots.length === 0 || origin.columns.length === 0)
    fail('invalid_argument', 'The range holds no cells. Pick a cell in a data row.');
  const formula = /^=./s.test(text) ? formulaIn(context, text, origin.slots[0], origin.columns[0]) : undefined;
  for (const target of targets) {
    for (const column of target.columns) {
      if (formula) writeEntries(context, column, target.slots, () => formula);
      else enterValue(context, text, column, target);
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
    const home = (range === undefined && context.activeCell()) || blocks[0];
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
  run: ({ range }, context): { readonly rowsAffected: number } => clear(context, targetBlocks(context, range)),
});
