import { isSameData, isSameList } from '../../base/same.js';
import { columnByKey, sheetById } from '../../store/lookup.js';
import { filterSlots, type Slots } from '../../store/rows/slots.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import { loadFunctionsOf } from '../needed-functions.js';
import type { Contents } from '../types.js';
import { BLOCK_SLOTS, FORMAT_VERSION, checkStored } from './format.js';
import { readStored } from './read.js';
import { storeShifts, storedReview, type SavedDraft, type SavedTurn } from './review.js';
import { settingAt } from './settings.js';
import { outlineOf, type Piece, type StateToStore } from './write.js';

/** A workbook as a key-value store holds it: an outline that names its pieces, and the pieces, all as JSON text. */
export interface Pieces {
  readonly outline: string;
  /** Every key that the outline names. */
  readonly keys: readonly string[];
  /** The pieces that differ from what was saved before. */
  readonly changed: ReadonlyMap<string, string>;
  /** What was saved before is in an earlier format, so none of its pieces is kept. */
  readonly isUpgrade: boolean;
}

/** What pieces hold beside the workbook. */
interface Review<Version> {
  readonly draft?: SavedDraft<Version>;
  readonly turns: readonly SavedTurn[];
}

export type SavedWork = Contents & Review<Contents>;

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

function blocksWithOtherCells(before: SheetColumn, after: SheetColumn, withResults: boolean): Set<number> {
  const { input, values, formulas, styles } = after;
  return blocksOf(
    input.changedSlots(before.input),
    ...(withResults ? [values.changedSlots(before.values)] : []),
    formulas.changedSlots(before.formulas, isSameData),
    styles.changedSlots(before.styles, isSameData),
  );
}

const idSlotsOf = ({ tables }: Sheet): unknown[] => tables.flatMap(({ idSlots }) => idSlots ?? []);

/** Tells whether a piece is as it was in an earlier version. Versions share what is unchanged, so this costs little. */
function comparedWith(earlier: Workbook): (piece: Piece) => boolean {
  const known = new Map<string, Set<number>>();
  const once = (key: string, find: () => Set<number>): Set<number> => {
    if (!known.has(key)) known.set(key, find());
    return known.get(key) as Set<number>;
  };
  return (piece) => {
    if (piece.of === 'bytes') return settingAt(earlier.settings, piece.path) === piece.bytes;
    const { sheet } = piece;
    const before = sheetById(earlier, sheet.id);
    if (before?.rowIds !== sheet.rowIds) return false;
    if (piece.of === 'order') return before.order === sheet.order;
    if (piece.of === 'idSlots')
      return before.tables.find(({ id }) => id === piece.table.id)?.idSlots === piece.table.idSlots;
    const isIn = (key: string, find: () => Set<number>): boolean => once(`${sheet.id}/${key}`, find).has(piece.block);
    if (isIn('order', () => blocksWithOtherRows(before, sheet))) return false;
    if (piece.of === 'cells') {
      const column = columnByKey(before, piece.column.key);
      return (
        column !== undefined &&
        !isIn(`cells/${column.key}`, () =>
          blocksWithOtherCells(column, piece.column, earlier.settings.iteration !== undefined),
        )
      );
    }
    if (piece.of === 'rowIds') return isSameList(idSlotsOf(before), idSlotsOf(sheet));
    return !isIn(piece.of, () => blocksOf(sheet.rowFormats.changedSlots(before.rowFormats, isSameData)));
  };
}

function keyOf(piece: Piece): string {
  if (piece.of === 'bytes') return `bytes/${JSON.stringify(piece.path)}`;
  const start = `${piece.sheet.id}/${piece.of}`;
  if (piece.of === 'order') return start;
  if (piece.of === 'idSlots') return `${start}/${piece.table.id}`;
  return piece.of === 'cells' ? `${start}/${piece.column.key}/${piece.block}` : `${start}/${piece.block}`;
}

/** Cuts a state into pieces, and writes out only those that differ from what `saved` has. */
export async function toPieces(
  state: StateToStore & Partial<Review<Workbook>>,
  saved: (Pick<Pieces, 'outline' | 'keys'> & { readonly workbook: Workbook }) | undefined,
  pause: () => Promise<void>,
): Promise<Pieces> {
  const earlier = saved && (JSON.parse(saved.outline) as { version: number; styles?: object[] });
  const isUpgrade = earlier !== undefined && earlier.version !== FORMAT_VERSION;
  const styles = earlier?.styles ?? [];
  const [isUnchanged, savedKeys] = [saved && comparedWith(saved.workbook), new Set(isUpgrade ? [] : saved?.keys)];
  const [keys, unsaved] = [new Set<string>(), new Map<string, Piece>()];
  const refer = (key: string, piece: Piece, isSaved: boolean | undefined): object => {
    keys.add(key);
    if (!isSaved) unsaved.set(key, piece);
    return { [REFERENCE]: key };
  };
  const placeCommitted = (piece: Piece): object => {
    const key = keyOf(piece);
    return refer(key, piece, savedKeys.has(key) && isUnchanged?.(piece));
  };
  // A draft's version shares the pieces that it leaves alone, and its own are written each time.
  const outlineOfDrafted = (workbook: Workbook, stage: number): object => {
    const isCommitted = comparedWith(state.workbook);
    const place = (piece: Piece): object => {
      const key = keyOf(piece);
      const isShared = keys.has(key) && isCommitted(piece);
      return refer(isShared ? key : `draft/${stage}/${key}`, piece, isShared);
    };
    return { ...outlineOf({ ...state, workbook, views: new Map() }, place, styles), styles: undefined };
  };
  const { draft, turns } = state;
  const outline = {
    ...outlineOf(state, placeCommitted, styles),
    turns,
    draft: draft && {
      ...draft,
      stages: draft.stages.map((stage, index) => ({
        ...stage,
        version: outlineOfDrafted(stage.version, index),
        shifts: storeShifts(stage.shifts),
      })),
    },
  };
  const changed = new Map<string, string>();
  for (const [key, piece] of unsaved) {
    changed.set(key, JSON.stringify(piece.make()));
    await pause();
  }
  return { outline: JSON.stringify(outline), keys: [...keys], changed, isUpgrade };
}

async function readWithFunctions(json: unknown): Promise<Contents> {
  const contents = await readStored(json);
  await loadFunctionsOf(contents);
  return contents;
}

/** Puts together again what {@link toPieces} cut up. */
export async function fromPieces(
  outline: string,
  texts: ReadonlyMap<string, string>,
  pause: () => Promise<void>,
): Promise<SavedWork> {
  const pieces = new Map<unknown, unknown>();
  for (const [key, text] of texts) {
    pieces.set(key, JSON.parse(text));
    await pause();
  }
  const revive = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && REFERENCE in value ? pieces.get(value[REFERENCE]) : value;
  const json = JSON.parse(outline, revive) as { styles?: unknown };
  const contents = await readWithFunctions(json);
  const { draft, turns } = checkStored(storedReview, json);
  if (!draft) return { ...contents, turns };
  const stages = draft.stages.map(async (stage) => ({
    ...stage,
    version: await readWithFunctions({ ...stage.version, styles: json.styles }),
  }));
  return { ...contents, turns, draft: { ...draft, stages: await Promise.all(stages) } };
}
