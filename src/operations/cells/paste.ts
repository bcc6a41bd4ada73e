import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { recalculate } from '../../formula/recalculate.js';
import { notationAt } from '../../store/cell-style.js';
import { requireColumn, requireSheet } from '../../store/lookup.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { repeatCell } from '../../store/vectors/cells.js';
import type { CellStyle, Sheet } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { defineWrite, type WriteContext } from '../define.js';
import { describedAs } from '../input/fields.js';
import type { CellBlock } from '../view/selection.js';
import { locateRange, targetBlocks } from './blocks.js';
import { enter } from './enter.js';
import { Copier, formulaIn, isFormula, writeEntries, writeStyles, type Entry } from './entries.js';
import { followMove } from './follow-move.js';
import { grownTarget, resized, sizeOf, type Size, type TargetArea } from './targets.js';
import { parseTsv, unguardText } from './tsv.js';
import { inputReader } from './typed-text.js';
import { writeValues } from './write-values.js';

type ExactValues = readonly (readonly (string | number | null)[])[];

/** What is pasted. Each function gives the reader of one of its columns, for the column that it lands in. */
interface Clip extends Size {
  entries(column: number, to: Column): (row: number, slot: Slot) => Entry;
  styles?(column: number, to: Column): (row: number) => CellStyle | undefined;
}

interface Source extends TargetArea {
  readonly sheet: Sheet;
}

const sourceCells = v.strictObject({
  sheet: v.optional(v.string()),
  rows: describedAs(
    v.custom<readonly number[]>((rows) => Array.isArray(rows) && rows.every(Number.isInteger), 'Expected row numbers.'),
    { type: 'array', items: { type: 'integer' } },
  ),
  columns: v.array(v.string()),
});

const exactValues = describedAs(
  v.custom<ExactValues>(
    (rows) =>
      Array.isArray(rows) &&
      rows.every((row) => Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== 'object')),
    'Expected rows of text, numbers and nulls.',
  ),
  { type: 'array', items: { type: 'array', items: { type: ['string', 'number', 'null'] } } },
);

/** The value of pasted text, given what the program that it came from says it holds. */
function refined(read: Scalar, exact: string | number | null | undefined, { type }: Column): Scalar {
  if (exact === null || exact === undefined) return read;
  if (typeof exact === 'string') return type === 'any' || typeof read === 'string' ? exact : read;
  const isNumber = type === 'number' || (typeof read === 'number' && !isDateType(type));
  return isNumber ? toScalar(exact, type) : read;
}

function textClip(context: WriteContext, rows: readonly string[][], values: ExactValues = []): Clip {
  return {
    height: rows.length,
    width: rows.reduce((widest, row) => Math.max(widest, row.length), 0),
    entries(column, to) {
      const read = inputReader(context.workbook.locale);
      return (row, slot) => {
        const text = rows[row].at(column) ?? '';
        const exact = values.at(row)?.at(column);
        // Pasted text isn't typed text: an apostrophe is part of it, unless it guards a formula.
        if (text.startsWith("'")) return typeof exact === 'string' ? exact : (unguardText(text) ?? text);
        return refined(read(text, notationAt(to, slot, context.workbook.locale)), exact, to);
      };
    },
  };
}

function findSource(context: WriteContext, from: string | v.InferOutput<typeof sourceCells>): Source {
  if (typeof from === 'string') {
    const { sheet, area } = locateRange(context, from);
    const columns = sheet.columns.slice(area.left, area.right).map(({ id }) => requireColumn(sheet, id));
    return { sheet, columns, slots: sheet.order.slots.subarray(area.top, Math.min(area.bottom, sheet.order.count)) };
  }
  const sheet = from.sheet === undefined ? context.sheet : requireSheet(context.workbook, from.sheet);
  const slotOf = (row: number): Slot =>
    row >= 1 && row <= sheet.order.count
      ? sheet.order.slotAt(row - 1)
      : fail('not_found', `There is no row ${row} to copy. Rows run from 1 to ${sheet.order.count}.`);
  return {
    sheet,
    columns: from.columns.map((name) => requireColumn(sheet, name)),
    slots: Uint32Array.from(from.rows, slotOf),
  };
}

function cellClip(context: WriteContext, { sheet, slots, columns }: Source, isMove: boolean): Clip {
  const copier = new Copier(context, sheet, { slots, columns });
  return {
    height: slots.length,
    width: columns.length,
    entries: (column, to) => (row, slot) => {
      const entry = copier.entry(columns[column], slots[row], to);
      // A formula that moves goes on pointing at the same cells.
      return isMove && isFormula(entry)
        ? formulaIn(context, copier.textOf(entry, columns[column], slots[row]), slot, to)
        : entry;
    },
    styles: (column, to) => (row) => copier.style(columns[column], slots[row], to),
  };
}

/** Pastes at a block's first cell, again and again if the block is a whole number of clips. */
function paste(
  context: WriteContext,
  clip: Clip,
  block: CellBlock,
  options: { isSelection: boolean; repeats: boolean },
): TargetArea {
  const room = sizeOf(block);
  if (room.height === 0 || room.width === 0)
    fail('invalid_argument', 'The range holds no cells. Pick a cell in a data row.');
  const repeated = (length: number, space: number): number =>
    options.repeats && space % length === 0 ? space : length;
  const height = block.isWholeColumns && clip.height > 1 ? clip.height : repeated(clip.height, room.height);
  const size = { height, width: repeated(clip.width, room.width) };
  const target = grownTarget(context, resized(context, block, size, options.isSelection));
  const { slots, columns } = target;
  columns.forEach((column, index) => {
    const entryAt = clip.entries(index % clip.width, column);
    const styleAt = clip.styles?.(index % clip.width, column);
    writeEntries(context, column, slots, (i) => entryAt(i % clip.height, slots[i]));
    if (styleAt) writeStyles(context, column, slots, (i) => styleAt(i % clip.height));
  });
  return target;
}

function move(context: WriteContext, source: Source, block: CellBlock, isSelection: boolean): TargetArea {
  const { sheet, slots, columns } = source;
  const hasFormulas = columns.some(({ formulas }) => slots.some((slot) => formulas.get(slot)));
  if (hasFormulas && sheet.id !== context.sheet.id) {
    fail(
      'unsupported',
      'Formulas can’t be moved to another sheet, where their references would mean other cells. Copy them instead.',
    );
  }
  for (const column of columns) {
    writeValues(context.edit, sheet.id, column, slots, repeatCell(null, slots.length));
    writeStyles({ edit: context.edit, sheet }, column, slots, () => undefined);
  }
  // The target's cells are compared with results, which have to be those of the emptied source.
  recalculate(context.edit);
  const target = paste(context, cellClip(context, source, true), block, { isSelection, repeats: false });
  followMove(context.edit, { ...source, sheetId: sheet.id }, { ...target, sheetId: context.sheet.id });
  return target;
}

export const pasteRange = defineWrite({
  name: 'pasteRange',
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description:
    'Paste tab-separated text, or copy or move the cells "from" a range, to an A1 range or else the selection. The sheet grows to fit.',
  guide:
    'Text is read in the grid’s locale. A table of text holds no formulas; a single cell that starts with "=" is one. ' +
    '"values" can give the exact number or text behind each cell of "text". Copied cells bring their formats, and their ' +
    'references shift. With "move" the source is emptied, and references to it follow. A larger range repeats what is pasted.',
  input: v.strictObject({
    range: v.optional(v.string()),
    text: v.optional(v.string()),
    values: v.optional(exactValues),
    from: v.optional(v.union([v.string(), sourceCells])),
    move: v.optional(v.boolean()),
  }),
  run({ range, text, values, from, move: isMove = false }, context): Size {
    if ((text === undefined) === (from === undefined)) fail('invalid_argument', 'Give either "text" or "from".');
    const blocks = targetBlocks(context, range);
    const source = from === undefined ? undefined : findSource(context, from);
    const rows = parseTsv(text ?? '');
    const clip = source ? cellClip(context, source, false) : textClip(context, rows, values);
    if (clip.height * clip.width === 0)
      fail('invalid_argument', '"from" lies past the sheet’s edge, so there is nothing to paste.');
    if (blocks.length > 1 && (isMove || clip.height * clip.width > 1)) {
      fail('invalid_argument', 'Only a single cell can be pasted into several ranges. Select one range.');
    }
    if (
      !source &&
      clip.height * clip.width === 1 &&
      rows[0][0].startsWith('=') &&
      typeof values?.[0]?.[0] !== 'string'
    ) {
      enter(context, rows[0][0], blocks, blocks[0]);
      return sizeOf(blocks[0]);
    }
    const isSelection = range === undefined;
    const [{ slots, columns }] = blocks.map((block) =>
      source && isMove
        ? move(context, source, block, isSelection)
        : paste(context, clip, block, { isSelection, repeats: true }),
    );
    return { height: slots.length, width: columns.length };
  },
});
