import { fail } from '../../base/failure.js';
import { cellCountOf } from '../../values/address.js';
import { targetBlocks, type SheetBlock } from '../cells/blocks.js';
import { enter } from '../cells/enter.js';
import { grownTarget, reachedTarget, resized, sizeOf, type Size } from '../cells/targets.js';
import type { WriteContext } from '../define.js';
import { copyFormat } from '../layout/copy-format.js';
import { firstOfMerge, repeatMerges } from '../layout/merges.js';
import { carryAttachments } from '../rules/carry.js';
import { cellClip, textClip, writeClip, type Clip } from './clips.js';
import { moveCells } from './move-cells.js';
import type { PasteInput } from './paste-input.js';
import { findSource, type Source } from './source.js';
import { detailedClip, transposed, valuesClip } from './special-clips.js';
import { parseTsv } from './tsv.js';

/** The size of a clip, or of the block that it is pasted in if that is a whole number of clips. */
function repeatedSize(clip: Size, block: SheetBlock): Size {
  const room = sizeOf(block);
  const repeated = (length: number, space: number): number => (space > 0 && space % length === 0 ? space : length);
  return {
    height: block.isWholeColumns && clip.height > 1 ? clip.height : repeated(clip.height, room.height),
    width: block.isWholeRows && clip.width > 1 ? clip.width : repeated(clip.width, room.width),
  };
}

function clipOf(context: WriteContext, input: PasteInput, source: Source | undefined): Clip {
  const { text = '', values, formats, merges, only } = input;
  if (source) return only === 'values' ? valuesClip(context, source) : cellClip(context, source);
  const rows = parseTsv(text);
  return (formats ?? merges) ? detailedClip(context, rows, input) : textClip(context, rows, values);
}

/** The formula that pasted text is, if it is a single cell that nothing marks as text. */
function pastedFormula({ text = '', values, only }: PasteInput): string | undefined {
  const rows = /^"?=/.test(text) && only !== 'formats' && typeof values?.[0]?.[0] !== 'string' ? parseTsv(text) : [];
  return rows.length === 1 && rows[0].length === 1 && rows[0][0].startsWith('=') ? rows[0][0] : undefined;
}

const isOneMerge = ({ merges, height, width }: Clip): boolean =>
  merges?.length === 1 && cellCountOf(merges[0]) === height * width;

export function runPaste(input: PasteInput, context: WriteContext): Size {
  const { range, text, from, move: isMove, only, transpose } = input;
  if ((text === undefined) === (from === undefined)) fail('invalid_argument', 'Give either "text" or "from".');
  if (isMove && (only ?? transpose)) fail('invalid_argument', 'A move takes cells whole and as they lie.');
  const { edit } = context;
  const given = targetBlocks(context, range);
  const blocks = given.map(firstOfMerge);
  const formula = pastedFormula(input);
  if (formula) {
    enter(context, formula, blocks, blocks[0]);
    return sizeOf(blocks[0]);
  }
  const source = from === undefined ? undefined : findSource(context, from, blocks[0]);
  let clip = clipOf(context, input, source);
  // One merged cell is pasted on another as a single cell, whatever their sizes.
  if (!isMove && blocks[0] !== given[0] && isOneMerge(clip)) clip = { ...clip, height: 1, width: 1 };
  if (only === 'formats') clip = { ...clip, entries: () => () => undefined };
  if (only === 'values') clip = { ...clip, styles: undefined, merges: undefined };
  if (transpose) clip = transposed(clip);
  const { height, width, merges } = clip;
  if (blocks.length > 1 && (isMove || height * width > 1)) {
    fail('invalid_argument', 'Only a single cell can be pasted into several ranges. Select one range.');
  }
  const isSelection = range === undefined;
  const [size] = blocks.map((block): Size => {
    const room = resized(context, block, isMove ? clip : repeatedSize(clip, block), isSelection);
    if (source && isMove) moveCells(context, source, room);
    else if (source && only === 'formats' && !transpose)
      copyFormat(context, source, block.isWholeColumns ? block : room, isSelection);
    else {
      const target = only === 'formats' ? grownTarget(edit, room) : reachedTarget(context, room);
      writeClip(edit, clip, target);
      if (merges) repeatMerges(edit, merges, clip, target);
      if (source && !only && !transpose) carryAttachments(context, source, target, { height, width, by: 'paste' });
    }
    return sizeOf(room);
  });
  return size;
}
