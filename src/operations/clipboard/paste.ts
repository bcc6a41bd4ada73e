import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { copyMerges, firstOfMerge } from '../layout/merges.js';
import { carryAttachments } from '../rules/carry.js';
import { targetBlocks, type SheetBlock } from '../cells/blocks.js';
import { cellClip, findSource, sourceCells, textClip, writeClip, type ExactValues } from './clips.js';
import { enter } from '../cells/enter.js';
import { moveCells } from './move-cells.js';
import { reachedTarget, resized, sizeOf, type Size } from '../cells/targets.js';
import { parseTsv } from './tsv.js';

const exactValues = describedAs(
  v.custom<ExactValues>(
    (rows) =>
      Array.isArray(rows) &&
      rows.every((row) => Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== 'object')),
    'Expected rows of text, numbers and nulls.',
  ),
  { type: 'array', items: { type: 'array', items: { type: ['string', 'number', 'null'] } } },
);

/** The size of a clip, or of the block that it is pasted in if that is a whole number of clips. */
function repeatedSize(clip: Size, block: SheetBlock): Size {
  const room = sizeOf(block);
  const repeated = (length: number, space: number): number => (space > 0 && space % length === 0 ? space : length);
  return {
    height: block.isWholeColumns && clip.height > 1 ? clip.height : repeated(clip.height, room.height),
    width: block.isWholeRows && clip.width > 1 ? clip.width : repeated(clip.width, room.width),
  };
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
    'references shift. With "move" the source is emptied, and references to it follow. A larger range repeats what is pasted. ' +
    'A table that is moved whole takes its columns and row ids along. "from" can also list row numbers, and columns by id or as "B:B".',
  input: v.strictObject({
    range: v.optional(v.string()),
    text: v.optional(v.string()),
    values: v.optional(exactValues),
    from: v.optional(v.union([v.string(), sourceCells])),
    move: v.optional(v.boolean()),
  }),
  run({ range, text, values, from, move: isMove = false }, context): Size {
    if ((text === undefined) === (from === undefined)) fail('invalid_argument', 'Give either "text" or "from".');
    const blocks = targetBlocks(context, range).map(firstOfMerge);
    const source = from === undefined ? undefined : findSource(context, from, blocks[0]);
    const rows = parseTsv(text ?? '');
    const clip = source ? cellClip(context, source) : textClip(context, rows, values);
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
    const [{ slots, columns }] = blocks.map((block) => {
      if (source && isMove) return moveCells(context, source, resized(context, block, source, isSelection));
      const target = reachedTarget(context, resized(context, block, repeatedSize(clip, block), isSelection));
      writeClip(context.edit, clip, target);
      if (source) copyMerges(context.edit, source, target);
      if (source) carryAttachments(context, source, target, { height: clip.height, width: clip.width, by: 'paste' });
      return target;
    });
    return { height: slots.length, width: columns.length };
  },
});
