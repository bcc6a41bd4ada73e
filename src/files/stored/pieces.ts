import { isSameData } from '../../base/same.js';
import { columnById, sheetById } from '../../store/lookup.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type { Contents } from '../types.js';
import { BLOCK_SLOTS } from './format.js';
import { readStored } from './read.js';
import { outlineOf, type Piece, type StateToStore } from './write.js';

/** A workbook as a key-value store holds it: an outline that names its pieces, and the pieces, all as JSON text. */
export interface Pieces {
  readonly outline: string;
  /** Every key that the outline names. */
  readonly keys: readonly string[];
  /** The pieces that differ from what was saved before. */
  readonly changed: ReadonlyMap<string, string>;
}

const REFERENCE = '$piece';

function blocksOf(...lists: Slots[]): Set<number> {
  const blocks = new Set<number>();
  for (const slots of lists) for (let i = 0; i < slots.length; i++) blocks.add(Math.floor(slots[i] / BLOCK_SLOTS));
  return blocks;
}

function blocksWithOtherRows({ order: before }: Sheet, { order: after }: Sheet): Set<number> {
  if (before === after) return new Set();
  return blocksOf(
    filterSlots(before.slots, (slot) => !after.has(slot)),
    filterSlots(after.slots, (slot) => !before.has(slot)),
  );
}

function blocksWithOtherCells(before: Column, { input, formulas, styles }: Column): Set<number> {
  return blocksOf(
    input.changedSlots(before.input),
    formulas.changedSlots(before.formulas, isSameData),
    styles.changedSlots(before.styles, isSameData),
  );
}

/** Tells whether a piece is as it was in an earlier version. Versions share what is unchanged, so this costs little. */
function comparedWith(earlier: Workbook | undefined): (piece: Piece) => boolean {
  const known = new Map<Sheet | Column, Set<number>>();
  const once = (key: Sheet | Column, find: () => Set<number>): Set<number> => {
    if (!known.has(key)) known.set(key, find());
    return known.get(key) as Set<number>;
  };
  return ({ sheet, of, block }) => {
    const before = earlier && sheetById(earlier, sheet.id);
    if (before?.rowIds !== sheet.rowIds) return false;
    if (of === 'order') return before.order === sheet.order;
    if (once(sheet, () => blocksWithOtherRows(before, sheet)).has(block)) return false;
    if (of === 'rowIds') return true;
    const column = columnById(before, of.id);
    return column !== undefined && !once(of, () => blocksWithOtherCells(column, of)).has(block);
  };
}

/** Cuts a state into pieces, and writes out only those that differ from what `saved` has. */
export async function toPieces(
  state: StateToStore,
  saved: { readonly workbook: Workbook; readonly keys: readonly string[] } | undefined,
  pause: () => Promise<void>,
): Promise<Pieces> {
  const pieces = new Map<string, Piece>();
  const outline = outlineOf(state, (piece) => {
    const key = `${piece.sheet.id}/${typeof piece.of === 'string' ? piece.of : `cells/${piece.of.id}`}/${piece.block}`;
    pieces.set(key, piece);
    return { [REFERENCE]: key };
  });
  const [isUnchanged, savedKeys] = [comparedWith(saved?.workbook), new Set(saved?.keys)];
  const changed = new Map<string, string>();
  for (const [key, piece] of pieces) {
    if (savedKeys.has(key) && isUnchanged(piece)) continue;
    changed.set(key, JSON.stringify(piece.make()));
    await pause();
  }
  return { outline: JSON.stringify(outline), keys: [...pieces.keys()], changed };
}

/** Puts together again what {@link toPieces} cut up. */
export async function fromPieces(
  outline: string,
  texts: ReadonlyMap<string, string>,
  pause: () => Promise<void>,
): Promise<Contents> {
  const pieces = new Map<unknown, unknown>();
  for (const [key, text] of texts) {
    pieces.set(key, JSON.parse(text));
    await pause();
  }
  const revive = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && REFERENCE in value ? pieces.get(value[REFERENCE]) : value;
  return readStored(JSON.parse(outline, revive));
}
