import * as v from 'valibot';
import { Failure } from '../../base/failure.js';
import { atOnce, type Sliced } from '../../base/slices.js';
import { cellFormulaMaker } from '../../formula/cell-formula.js';
import { numberFormatAt } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import { holdsEntries, sheetIndexOfColumn, splitByTable } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { CellFormula } from '../../store/workbook.js';
import { isSignedFormula } from '../../values/reading/entry.js';
import { defineWrite, type WriteContext } from '../define.js';
import { firstOfMerge } from '../layout/merges.js';
import { targetBlocks, type SheetBlock } from './blocks.js';
import { calculatedColumn } from './calculated-column.js';
import { entryNotation, rulesOf } from './cell-rules.js';
import { writingEntries, writeStyles, type ColumnTarget } from './entries.js';
import { formatResults } from './number-formats.js';
import { reachedTarget, type SheetCells, type TargetArea } from './targets.js';
import { typedReader } from './typed-text.js';
import { writingValues } from './write-values.js';

const rowsIn = (targets: readonly TargetArea[]): number => targets.reduce((sum, { slots }) => sum + slots.length, 0);

function* enterValue(context: WriteContext, text: string, target: ColumnTarget): Sliced<void> {
  const { edit } = context;
  const { sheet, column, slots } = target;
  const row = slots.length > 0 ? sheet.order.rowOf(slots[0]) : 0;
  const read = typedReader(text, context, row > 0 ? numberFormatAt(column, sheet.order.slotAt(row - 1)) : undefined);
  yield* writingEntries(edit, target, (i, rules) => read(rules, slots[i]));
  // As in Excel, a typed line break turns wrapping on.
  if (slots.length === 1 && text.includes('\n'))
    writeStyles(edit, target, (_, rules) => ({ ...rules.column.styles.get(slots[0]), wrap: true }));
}

function* clear(edit: Edit, blocks: readonly SheetBlock[]): Sliced<{ rowsAffected: number }> {
  for (const { sheet, slots, columns } of blocks) {
    const runs = columns.flatMap((column) => splitByTable(sheet, sheetIndexOfColumn(sheet, column), slots));
    const open = runs.filter(({ column }) => holdsEntries(column));
    // Where no cell takes input, the guard is left to say why.
    for (const run of open.length > 0 ? open : runs) {
      edit.entered.push({ sheetId: sheet.id, columnKey: run.column.key, slots: run.slots });
      yield* writingValues(edit, sheet.id, run.column, run.slots, repeatCell(null, run.slots.length));
    }
  }
  return { rowsAffected: rowsIn(blocks) };
}

/** Checks a formula as the caller's, written in the first of some cells. */
function formulaIn({ edit, byAgent }: WriteContext, text: string, { sheet, slots, columns }: SheetCells): CellFormula {
  const make = cellFormulaMaker({ workbook: edit.workbook, sheet, byAgent });
  return make(text, sheet.order.rowOf(slots[0]), sheetIndexOfColumn(sheet, columns[0]));
}

/** The formula that typed text is: anything after `=`, and `+B4+1` unless it is only text that starts with a sign. */
function typedFormula(context: WriteContext, text: string, home: SheetBlock): CellFormula | undefined {
  if (!/^[-+=]./s.test(text)) return undefined;
  const cells = reachedTarget(context, home);
  if (text.startsWith('=')) return formulaIn(context, text, cells);
  const [slot] = cells.slots;
  const notation = entryNotation(rulesOf(cells.sheet, cells.columns[0])(slot), slot, context.workbook);
  try {
    return isSignedFormula(text, notation) ? formulaIn(context, `=${text}`, cells) : undefined;
  } catch (thrown) {
    if (thrown instanceof Failure && ['invalid_argument', 'not_found'].includes(thrown.code)) return undefined;
    throw thrown;
  }
}

/** Enters text in some blocks. A formula is written for `home`, and shifts from there. */
export function* entering(
  context: WriteContext,
  text: string,
  blocks: readonly SheetBlock[],
  home: SheetBlock,
): Sliced<{ rowsAffected: number }> {
  const { edit } = context;
  if (text === '') return yield* clear(edit, blocks);
  const targets = blocks.map((block) => reachedTarget(context, block));
  const formula = typedFormula(context, text, home);
  for (const { sheet, slots, columns } of targets) {
    for (const column of columns) {
      if (formula) {
        yield* writingEntries(edit, { sheet, column, slots }, () => formula);
        formatResults(context, { sheetId: sheet.id, columnKey: column.key, slots });
      } else yield* enterValue(context, text, { sheet, column, slots });
    }
  }
  return { rowsAffected: rowsIn(targets) };
}

export const enter = atOnce(entering);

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
  run({ text, range, activeCellOnly }, context): Sliced<{ readonly rowsAffected: number }> {
    const blocks = targetBlocks(context, range).map(firstOfMerge);
    const active = range === undefined && context.activeCell();
    const home = active ? { ...active, sheet: context.sheet } : blocks[0];
    if (!activeCellOnly) return entering(context, text, blocks, home);
    return entering(context, text, [(!context.byAgent && calculatedColumn(text, home)) || home], home);
  },
});

export const clearRange = defineWrite({
  name: 'clearRange',
  kind: 'write',
  effects: ['grid.set_cell'],
  description:
    'Empty the cells of an A1 range, or else of the selection. Formats stay; computed columns are passed over.',
  input: v.strictObject({ range: v.optional(v.string()) }),
  run: ({ range }, context): Sliced<{ readonly rowsAffected: number }> =>
    clear(context.edit, targetBlocks(context, range)),
});
