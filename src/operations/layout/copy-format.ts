import { resolveStyle } from '../../store/cell-style.js';
import type { CellStyle } from '../../store/looks/style.js';
import { SlotList } from '../../store/rows/slots.js';
import type { SheetBlock } from '../cells/blocks.js';
import { rulesOf } from '../cells/cell-rules.js';
import type { Source } from '../clipboard/source.js';
import { checkCellCount, formatBlock } from '../cells/restyle.js';
import { grownTarget, resized, sizeOf } from '../cells/targets.js';
import type { WriteContext } from '../define.js';
import { firstOfMerge, mergesAmong, repeatMerges } from './merges.js';

/** How the cells of one of a source's columns look, with one object for those that look alike. */
function looksIn({ sheet, slots, columns, height }: Source, index: number): CellStyle[] {
  const column = columns.at(index);
  const rulesAt = column && rulesOf(sheet, column);
  const known = new Map<unknown, Map<unknown, CellStyle>>();
  const blank = {};
  return Array.from({ length: height }, (_, row) => {
    if (!rulesAt || row >= slots.length) return blank;
    const [typed, format] = [rulesAt(slots[row]).column, sheet.rowFormats.get(slots[row])];
    const [own, under] = [typed.styles.get(slots[row]), format?.style ?? typed];
    const byUnder = known.get(own) ?? new Map<unknown, CellStyle>();
    if (!byUnder.has(under)) {
      // Rich text and a picture are what the cell holds, not how it looks.
      const fields = Object.entries(resolveStyle(typed, own, format)).filter(
        ([field, value]) => value !== undefined && field !== 'runs' && field !== 'richValue',
      );
      known.set(own, byUnder.set(under, Object.fromEntries(fields)));
    }
    return byUnder.get(under) ?? blank;
  });
}

/** Makes a block look like a source, as the format painter does: once from a single cell, else repeated to fill it. */
export function copyFormat(context: WriteContext, source: Source, given: SheetBlock, isSelection: boolean): void {
  const { edit } = context;
  const { height, width } = sizeOf(firstOfMerge(given));
  const block =
    height * width === 1 && source.height * source.width > 1 ? resized(context, given, source, isSelection) : given;
  if (source.height * source.width === 1)
    return formatBlock(edit, block, { fields: looksIn(source, 0)[0], isCleared: true });
  if (!block.isWholeColumns) checkCellCount(sizeOf(block));
  const target = grownTarget(edit, block);
  const beyond = { top: 0, left: 0, bottom: 0, right: 0 };
  target.columns.forEach((column, index) => {
    const looks = looksIn(source, index % source.width);
    const groups = new Map(looks.map((look) => [look, new SlotList()]));
    target.slots.forEach((slot, row) => groups.get(looks[row % source.height])?.push(slot));
    const isWholeColumns = block.isWholeColumns && groups.size === 1;
    for (const [fields, slots] of groups)
      formatBlock(
        edit,
        { sheet: target.sheet, slots: slots.finish(), columns: [column], isWholeColumns, beyond },
        { fields, isCleared: true },
      );
  });
  repeatMerges(edit, mergesAmong(source), source, target);
}
