import { checkSheetSize } from '../../store/patches/apply.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotList } from '../../store/rows/slots.js';
import { checkColumnIds } from '../../store/tables/load.js';
import { buildCells, repeatCell } from '../../store/vectors/cells.js';
import { Sparse } from '../../store/vectors/sparse.js';
import { Vector } from '../../store/vectors/vector.js';
import {
  createSheetColumn,
  type CellFormula,
  type CellStyle,
  type Field,
  type Sheet,
  type SheetColumn,
  type TableDef,
} from '../../store/workbook.js';
import { columnLetters } from '../../values/address.js';
import { toScalar } from '../../values/convert.js';
import { Labels } from '../../values/labels.js';
import { unusedName } from '../../values/names.js';
import {
  BLOCK_SLOTS,
  refuseDamaged,
  type Blocks,
  type Run,
  type StoredBlock,
  type StoredColumn,
  type StoredSheet,
} from './format.js';
import { denseValueAt, unpackSlots, unpackValues } from './packing.js';

type StyleAt = (index: number) => CellStyle;

function sparseOf<Block, Stored, T extends object>(
  blocks: Blocks<Block>,
  runsIn: (block: Block) => readonly Run<Stored>[] | undefined,
  revive: (item: Stored) => T,
): Sparse<T> {
  const slots = new SlotList();
  const items: T[] = [];
  // Cells that were filled from one another have to share one object again.
  const shared = new Map<string, T>();
  for (const [index, block] of Object.entries(blocks)) {
    for (const [offset, length, stored] of runsIn(block) ?? []) {
      const key = JSON.stringify(stored);
      const item = shared.get(key) ?? revive(stored);
      shared.set(key, item);
      for (let i = 0; i < length; i++) {
        slots.push(Number(index) * BLOCK_SLOTS + offset + i);
        items.push(item);
      }
    }
  }
  return (Sparse.EMPTY as Sparse<T>).with(slots.finish(), items);
}

/**
 * Like a host's rows, blocks that fill a column from its top are read where they are until the page has time to encode
 * them. Scattered cells are written at once, so that the blanks between them cost nothing.
 */
function vectorOf(blocks: Blocks<StoredBlock>): Vector {
  const dense: StoredBlock[] = [];
  while (blocks[dense.length]?.values?.length && !blocks[dense.length].at) dense.push(blocks[dense.length]);
  const { codes, values = [] } = dense.at(-1) ?? {};
  const length = Math.max(0, dense.length - 1) * BLOCK_SLOTS + (codes ?? values).length;
  const top = Vector.lazy(length, (slot) =>
    toScalar(denseValueAt(dense[Math.floor(slot / BLOCK_SLOTS)], slot % BLOCK_SLOTS), 'any'),
  );
  const rest = Object.entries(blocks).filter(([index, block]) => Number(index) >= dense.length && block.values);
  if (rest.length === 0) return top;
  const writer = top.write();
  for (const [index, block] of rest) {
    unpackValues(block, (value, offset) => writer.set(Number(index) * BLOCK_SLOTS + offset, toScalar(value, 'any')));
  }
  return writer.finish();
}

function withStyle<Format extends { style?: number }>(
  { style, ...format }: Format,
  styleAt: StyleAt,
): Omit<Format, 'style'> & { style?: CellStyle } {
  return style === undefined ? format : { ...format, style: styleAt(style) };
}

function readFields({ fields = {} }: StoredColumn): Record<string, Field> {
  const entries = Object.entries(fields).map(([tableId, { validate: _, isForbidden: __, labels, ...field }]) => [
    tableId,
    { ...field, searchOptions: undefined, cell: undefined, labels: labels && new Labels(labels) },
  ]);
  return Object.fromEntries(entries) as Record<string, Field>;
}

function readColumn(stored: StoredColumn, key: string, styleAt: StyleAt): SheetColumn {
  const { blocks = {}, repeat: _, ...format } = withStyle(stored, styleAt) as StoredColumn;
  return {
    ...(format as object),
    ...createSheetColumn(key, stored.blocks && vectorOf(blocks)),
    fields: readFields(stored),
    formulas: sparseOf(
      blocks,
      (block) => block.formulas,
      ({ saved, ...formula }): CellFormula =>
        saved ? { ...formula, saved: { ...saved, value: toScalar(saved.value, 'any') } } : formula,
    ),
    styles: sparseOf(blocks, (block) => block.styles, styleAt),
  };
}

function readColumns({ columns, name }: StoredSheet, styleAt: StyleAt): SheetColumn[] {
  checkSheetSize(
    0,
    columns.reduce((count, { repeat = 1 }) => count + repeat, 0),
  );
  const keys = new Set(columns.flatMap(({ key }) => key ?? []));
  const read = columns
    .flatMap((column) => Array.from({ length: column.repeat ?? 1 }, () => column))
    .map((column, index) =>
      readColumn(column, column.key ?? unusedName(columnLetters(index), (key) => keys.has(key)), styleAt),
    );
  if (new Set(read.map(({ key }) => key)).size < read.length) refuseDamaged(`the columns of ${name}`);
  return read;
}

function readTable({ idSlots, ...def }: StoredSheet['tables'][number], stored: StoredSheet): TableDef {
  const where = `a table of ${stored.name}`;
  checkColumnIds(stored.columns.flatMap(({ fields }) => fields?.[def.id] ?? []));
  if (!idSlots) return def;
  const [slots, tiedTo] = idSlots.map((list) => unpackSlots(list, stored.slots, where));
  if (slots.length !== tiedTo.length) refuseDamaged(where);
  const cells = buildCells(slots.length, (i) => tiedTo[i]);
  return { ...def, idSlots: Vector.EMPTY.with(slots, cells) };
}

function readRowIds({ slots, rowIds: given, firstRecord }: StoredSheet): RowIds {
  if (given.every(({ length }) => length === 0)) return new RowIds(slots, undefined, firstRecord);
  const idOf = (slot: number): string | number | undefined => {
    const id = given[Math.floor(slot / BLOCK_SLOTS)]?.[slot % BLOCK_SLOTS];
    return typeof id === 'string' || typeof id === 'number' ? id : undefined;
  };
  return new RowIds(slots, idOf, firstRecord);
}

export function readSheet(stored: StoredSheet, styleAt: StyleAt): Sheet {
  const { id, name, objects, settings } = stored;
  const order = RowOrder.of(unpackSlots(stored.order, stored.slots, `the order of the rows in ${name}`));
  checkSheetSize(order.count, 0);
  return {
    id,
    name,
    order,
    rowIds: readRowIds(stored),
    rowFormats: sparseOf(
      stored.rowFormats,
      (runs) => runs,
      (format) => withStyle(format, styleAt),
    ),
    tables: stored.tables.map((table) => readTable(table, stored)),
    columns: readColumns(stored, styleAt),
    objects,
    spills: [],
    settings,
  };
}

/** A sheet that was stored with its formulas' last results, with those no longer taken for entries. */
export function withResultsApart(sheet: Sheet): Sheet {
  const columns = sheet.columns.map((column) => {
    const slots = column.formulas.slots();
    return slots.length === 0 ? column : { ...column, input: column.input.with(slots, repeatCell(null, slots.length)) };
  });
  return { ...sheet, columns };
}
