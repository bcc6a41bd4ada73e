import * as v from 'valibot';
import { styleAt } from '../../store/cell-style.js';
import type { Edit } from '../../store/edit.js';
import { LINE_STYLES, type Line } from '../../store/looks/style.js';
import { filterSlots, indexesWhere, pickSlots, type Slots } from '../../store/rows/slots.js';
import { sheetIndexOfColumn } from '../../store/tables/table.js';
import type { SheetBlock } from '../cells/blocks.js';
import { checkCellCount, formatBlock } from '../cells/restyle.js';
import { grownTarget, sizeOf, type SheetCells, type TargetArea } from '../cells/targets.js';
import { colour } from '../input/fields.js';

const SIDES = ['top', 'bottom', 'left', 'right', 'inside', 'outline'] as const;

const lineStyle = v.picklist([...LINE_STYLES, 'none']);
const line = v.optional(
  v.union(
    [lineStyle, v.strictObject({ style: v.optional(lineStyle, 'thin'), color: v.optional(colour) })],
    `Expected { style, color }, or one of: ${lineStyle.options.join(', ')}.`,
  ),
);

export const bordersSchema = v.strictObject(v.entriesFromList(SIDES, line));

/** The lines round one cell. */
export const cellBorder = v.record(
  v.picklist(['top', 'bottom', 'left', 'right']),
  v.strictObject({ style: v.picklist(LINE_STYLES), color: v.optional(colour) }),
);

type Borders = v.InferOutput<typeof bordersSchema>;

function lineOf(given: NonNullable<Borders['top']>): Line | undefined {
  const { style, color } = typeof given === 'string' ? { style: given, color: undefined } : given;
  return style === 'none' ? undefined : { style, ...(color && { color }) };
}

const OPPOSITES = { top: 'bottom', bottom: 'top', left: 'right', right: 'left' } as const;
const WITHIN_SHEET = { top: 0, left: 0, bottom: 0, right: 0 };

/** Takes a line away from the cells on its other side, where it would go on showing. */
function clearBeside(edit: Edit, { sheet: { id }, slots, columns }: SheetCells, side: keyof typeof OPPOSITES): void {
  const sheet = edit.sheet(id);
  const { order, rowFormats } = sheet;
  const [down, across] = { top: [-1, 0], bottom: [1, 0], left: [0, -1], right: [0, 1] }[side];
  const rows = Int32Array.from(slots, (slot) => order.rowOf(slot) + down).filter(
    (row) => row >= 0 && row < order.count,
  );
  const near = Uint32Array.from(rows, (row) => order.slotAt(row));
  for (const own of columns) {
    const index = sheetIndexOfColumn(sheet, own) + across;
    const column = index < 0 ? undefined : sheet.columns.at(index);
    if (!column) continue;
    const lined = filterSlots(
      near,
      (slot) => styleAt(column, slot, rowFormats.get(slot)).border?.[OPPOSITES[side]] !== undefined,
    );
    const block = { sheet, slots: lined, columns: [column], isWholeColumns: false, beyond: WITHIN_SHEET };
    if (lined.length > 0)
      formatBlock(edit, block, { fields: { border: { [OPPOSITES[side]]: undefined } }, isCleared: false });
  }
}

/** Draws lines round and through a block. If its rows are `isScattered`, each run of neighbours has its own top and bottom. */
export function drawBorders(edit: Edit, block: SheetBlock, borders: Borders, isScattered = false): void {
  if (!block.isWholeColumns && !block.isWholeRows) checkCellCount(sizeOf(block));
  const { sheet, slots, columns } = grownTarget(edit, block);
  const { order } = sheet;
  const endsRun = (i: number, step: number): boolean =>
    i + step < 0 ||
    i + step >= slots.length ||
    (isScattered && order.rowOf(slots[i + step]) !== order.rowOf(slots[i]) + step);
  const rowsAt = (step: number, isEnd: boolean): Slots =>
    pickSlots(
      slots,
      indexesWhere(slots, (_, i) => endsRun(i, step) === isEnd),
    );
  const draw = (
    side: keyof typeof OPPOSITES,
    given: Borders['top'],
    part: Partial<TargetArea>,
  ): SheetCells | undefined => {
    const cells = { sheet, slots, columns, ...part };
    if (!given || cells.slots.length * cells.columns.length === 0) return undefined;
    const wholes = {
      isWholeColumns: block.isWholeColumns && !part.slots,
      isWholeRows: block.isWholeRows && !part.columns,
    };
    const change = { fields: { border: { [side]: lineOf(given) } }, isCleared: false };
    formatBlock(edit, { ...cells, ...wholes, beyond: WITHIN_SHEET }, change);
    return cells;
  };
  // Whole columns have no end, and whole rows no right side.
  const inner = {
    top: () => (block.isWholeColumns ? {} : { slots: rowsAt(-1, false) }),
    bottom: () => (block.isWholeColumns ? {} : { slots: rowsAt(1, false) }),
    left: () => (block.isWholeRows ? {} : { columns: columns.slice(1) }),
    right: () => (block.isWholeRows ? {} : { columns: columns.slice(0, -1) }),
  };
  const outer = {
    top: () => ({ slots: rowsAt(-1, true) }),
    bottom: () => ({ slots: rowsAt(1, true) }),
    left: () => ({ columns: columns.slice(0, 1) }),
    right: () => ({ columns: columns.slice(-1) }),
  };
  for (const side of ['top', 'bottom', 'left', 'right'] as const) {
    if (borders.inside) draw(side, borders.inside, inner[side]());
    const given = borders[side] ?? borders.outline;
    const edge = given && draw(side, given, outer[side]());
    if (edge) clearBeside(edit, edge, side);
  }
}
