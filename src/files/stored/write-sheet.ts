import { isSameData } from '../../base/same.js';
import { MADE_UP } from '../../store/rows/row-ids.js';
import { CHUNK_SIZE, type Slot } from '../../store/rows/slots.js';
import type { Sparse } from '../../store/vectors/sparse.js';
import type { Vector } from '../../store/vectors/vector.js';
import type { CellFormula, CellStyle, Field, Sheet, SheetColumn, TableDef } from '../../store/workbook.js';
import { columnLetters } from '../../values/address.js';
import { toValue } from '../../values/convert.js';
import { ERRORS } from '../../values/scalar.js';
import { BLOCK_SLOTS, type Blocks, type StoredSheet, type StoredValue } from './format.js';
import { itemsInBlock, packRuns, packSlots, packValues, plain, type StyleList } from './packing.js';

/** A large part of a stored sheet. */
export type SheetPart =
  | { readonly of: 'order' }
  | { readonly of: 'idSlots'; readonly table: TableDef }
  | { readonly of: 'rowIds' | 'rowFormats'; readonly block: number }
  | { readonly of: 'cells'; readonly column: SheetColumn; readonly block: number };

export interface SheetWriter {
  readonly sheet: Sheet;
  readonly styles: StyleList<CellStyle>;
  /** Circular references go on from their last results, so those are stored in the place of the formulas' blank entries. */
  readonly keepsResults: boolean;
  /** Gives what stands in a part's place: what `make` gives, or a reference to it. */
  readonly place: (part: SheetPart, make: () => unknown) => unknown;
}

const CHUNKS_IN_BLOCK = Array.from({ length: BLOCK_SLOTS / CHUNK_SIZE }, (_, chunk) => chunk);

function allBlocks({ rowIds }: Sheet): number[] {
  return Array.from({ length: Math.ceil(rowIds.size / BLOCK_SLOTS) }, (_, block) => block);
}

/** The blocks in which a row of the sheet has something. Only the chunks that are in use are looked through. */
function usedBlocks(sheet: Sheet, isUsed: (chunk: number) => boolean, holds: (slot: Slot) => boolean): number[] {
  const holdsAny = (chunk: number): boolean => {
    const end = isUsed(chunk) ? (chunk + 1) * CHUNK_SIZE : 0;
    for (let slot = chunk * CHUNK_SIZE; slot < end; slot++) if (holds(slot) && sheet.order.has(slot)) return true;
    return false;
  };
  return allBlocks(sheet).filter((block) => CHUNKS_IN_BLOCK.some((i) => holdsAny(block * CHUNKS_IN_BLOCK.length + i)));
}

function usedBlocksOf(sheet: Sheet, { input, formulas, styles }: SheetColumn): number[] {
  if (input.isEmpty && formulas.size + styles.size === 0) return [];
  return usedBlocks(
    sheet,
    (chunk) => input.chunkAt(chunk, 'as it is').length > 0 || formulas.hasChunk(chunk) || styles.hasChunk(chunk),
    (slot) => input.get(slot) !== null || (formulas.get(slot) ?? styles.get(slot)) !== undefined,
  );
}

function byBlock(blocks: readonly number[], store: (block: number) => unknown): Blocks<unknown> {
  return Object.fromEntries(blocks.map((block) => [block, store(block)]));
}

/** What each slot of a block holds. Those of removed rows hold nothing, so that deleted data isn't saved. */
function inBlock<T>({ order, rowIds }: Sheet, block: number, read: (slot: Slot) => T | undefined): (T | null)[] {
  return itemsInBlock(block, rowIds.size, (slot) => (order.has(slot) ? read(slot) : undefined));
}

function storeFormula({ saved, ...formula }: CellFormula): object {
  return plain({ ...formula, saved: saved && { ...saved, value: toValue(saved.value, 'any') } });
}

function storeCells({ sheet, styles: list, keepsResults }: SheetWriter, column: SheetColumn, block: number): object {
  const itemsOf = <T extends object>(items: Sparse<T>): (T | null)[] =>
    items.size === 0 ? [] : inBlock(sheet, block, (slot) => items.get(slot));
  const valueAt = (slot: Slot): StoredValue => {
    const value = (keepsResults && column.formulas.get(slot) ? column.values : column.input).get(slot);
    return value === ERRORS.denied ? null : toValue(value, 'any');
  };
  const formulas = packRuns(itemsOf(column.formulas), storeFormula);
  const styles = packRuns(itemsOf(column.styles), list.indexOf);
  return {
    ...packValues(column.input.isEmpty && !keepsResults ? [] : inBlock(sheet, block, valueAt)),
    ...(formulas.length > 0 && { formulas }),
    ...(styles.length > 0 && { styles }),
  };
}

function withStyleIndex({ style, ...format }: { style?: CellStyle }, { styles }: SheetWriter): object {
  return plain({ ...format, style: style && styles.indexOf(style) });
}

function storeField([tableId, stored]: [string, Field]): [string, object] {
  // The host's rules are left out, since it gives them again.
  const { isForbidden, cell, editable, strict, declaredType, ...field } = stored;
  return [tableId, plain(field)];
}

function storeColumns(writer: SheetWriter): object[] {
  const { sheet, place } = writer;
  const stored: { repeat?: number; [field: string]: unknown }[] = [];
  for (const [index, column] of sheet.columns.entries()) {
    const { key, fields, input, values, formulas, styles, ...rest } = column;
    const [format, used] = [withStyleIndex(rest, writer), usedBlocksOf(sheet, column)];
    if (used.length + Object.keys(fields).length === 0 && key === columnLetters(index)) {
      const { repeat, ...previous } = stored.at(-1) ?? {};
      if (repeat && isSameData(previous, format)) stored[stored.length - 1].repeat = repeat + 1;
      else stored.push({ ...format, repeat: 1 });
      continue;
    }
    const blocks = byBlock(used, (block) =>
      place({ of: 'cells', column, block }, () => storeCells(writer, column, block)),
    );
    stored.push({ key, ...format, fields: Object.fromEntries(Object.entries(fields).map(storeField)), blocks });
  }
  return stored;
}

function storeIdSlots(idSlots: Vector): object {
  const slots = idSlots.filledSlots();
  return [packSlots(slots), packSlots(slots.map((slot) => idSlots.get(slot) as Slot))];
}

function storeTable({ place }: SheetWriter, table: TableDef): object {
  const { idSlots, ...def } = table;
  return { ...plain(def), ...(idSlots && { idSlots: place({ of: 'idSlots', table }, () => storeIdSlots(idSlots)) }) };
}

/**
 * A removed row's id is kept only if a record that a shift has moved is tied to its slot, or if it looks like a made-up
 * one, which would otherwise pass to another row.
 */
function storeRowIds({ order, rowIds, tables }: Sheet, block: number): unknown[] {
  const moved = tables.flatMap(({ idSlots }) => idSlots ?? []);
  return itemsInBlock(block, rowIds.size, (slot) => {
    const id = rowIds.givenId(slot);
    if (id === undefined || order.has(slot)) return id;
    return MADE_UP.test(String(id)) || moved.some((ids) => ids.get(slot) !== null) ? id : undefined;
  });
}

export function storeSheet(writer: SheetWriter): Record<keyof StoredSheet, unknown> {
  const { sheet, place } = writer;
  const { id, name, order, rowIds, rowFormats, tables, objects, settings } = sheet;
  const storeRowFormats = (block: number): unknown =>
    packRuns(
      inBlock(sheet, block, (slot) => rowFormats.get(slot)),
      (format) => withStyleIndex(format, writer),
    );
  return {
    id,
    name,
    slots: rowIds.size,
    firstRecord: rowIds.firstRecord,
    order: place({ of: 'order' }, () => packSlots(order.slots)),
    rowIds: allBlocks(sheet).map((block) => place({ of: 'rowIds', block }, () => storeRowIds(sheet, block))),
    rowFormats: byBlock(
      usedBlocks(
        sheet,
        (chunk) => rowFormats.hasChunk(chunk),
        (slot) => rowFormats.get(slot) !== undefined,
      ),
      (block) => place({ of: 'rowFormats', block }, () => storeRowFormats(block)),
    ),
    columns: storeColumns(writer),
    tables: tables.map((table) => storeTable(writer, table)),
    objects: plain(objects),
    settings: plain(settings),
  };
}
