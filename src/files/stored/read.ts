import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { PLAIN_VIEW } from '../../query/view/view-types.js';
import { columnFormatting, resolveStyle } from '../../store/cell-style.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { RowIds } from '../../store/rows/row-ids.js';
import { RowOrder } from '../../store/rows/row-order.js';
import { SlotList, SlotSet, type Slots } from '../../store/rows/slots.js';
import { checkColumnIds } from '../../store/tables/load.js';
import type { Column } from '../../store/tables/table.js';
import { Sparse } from '../../store/vectors/sparse.js';
import { Vector } from '../../store/vectors/vector.js';
import { createColumn, type CellFormula, type Sheet } from '../../store/workbook.js';
import { toScalar } from '../../values/convert.js';
import type { Contents } from '../types.js';
import { BLOCK_SLOTS, FORMAT, FORMAT_VERSION, storedWorkbook, type StoredBlock, type StoredSheet } from './format.js';

function refuseDamaged(where: string): never {
  return fail('invalid_argument', `The saved workbook is damaged at ${where}, so it wasn't opened.`);
}

function sparseOf<Stored, T extends object>(
  blocks: readonly ([number, number, Stored][] | undefined)[],
  revive: (item: Stored) => T,
): Sparse<T> {
  const slots = new SlotList();
  const items: T[] = [];
  // Cells that were filled from one another have to share one object again.
  const shared = new Map<string, T>();
  blocks.forEach((runs, index) => {
    for (const [offset, length, stored] of runs ?? []) {
      const key = JSON.stringify(stored);
      const item = shared.get(key) ?? revive(stored);
      shared.set(key, item);
      for (let i = 0; i < length; i++) {
        slots.push(index * BLOCK_SLOTS + offset + i);
        items.push(item);
      }
    }
  });
  return (Sparse.EMPTY as Sparse<T>).with(slots.finish(), items);
}

/** Like a host's rows, the stored values are read where they are until the page has time to encode them. */
function vectorOf(blocks: readonly StoredBlock[], slots: number): Vector {
  if (blocks.every(({ values }) => !values?.length)) return Vector.EMPTY;
  return Vector.lazy(slots, (slot) => {
    const { values, codes } = blocks[Math.floor(slot / BLOCK_SLOTS)] ?? {};
    return toScalar(values?.[codes ? codes[slot % BLOCK_SLOTS] : slot % BLOCK_SLOTS], 'any');
  });
}

function readColumn({ blocks, ...def }: StoredSheet['columns'][number], slots: number): Column {
  const formulas = sparseOf(
    blocks.map((block) => block.formulas),
    ({ saved, ...formula }): CellFormula =>
      saved ? { ...formula, saved: { value: toScalar(saved.value, 'any') } } : formula,
  );
  const styles = sparseOf(
    blocks.map((block) => block.styles),
    (style) => style,
  );
  // Format 1 may hold a column's number format in its style, where it overrides `format`.
  const formatting = def.style && columnFormatting(resolveStyle(def));
  return { ...createColumn({ ...def, ...formatting }, vectorOf(blocks, slots)), formulas, styles };
}

function readOrder({ order, slots, name }: StoredSheet): Slots {
  const [list, seen] = [new SlotList(), new SlotSet()];
  for (const item of order) {
    const [from, to] = typeof item === 'number' ? [item, item + 1] : item;
    for (let slot = from; slot < to; slot++) {
      if (slot >= slots || seen.has(slot)) refuseDamaged(`the order of the rows in ${name}`);
      seen.add(slot);
      list.push(slot);
    }
  }
  return list.finish();
}

function readSheet(stored: StoredSheet): Sheet {
  const { slots, rowIds: given, columns, view: _view, savedViews: _savedViews, ...fields } = stored;
  const order = RowOrder.of(readOrder(stored));
  checkSheetSize(order.count, columns.length, 0);
  checkColumnIds(columns);
  const rowIds = new RowIds(slots, (slot) => {
    const rowId = given[Math.floor(slot / BLOCK_SLOTS)]?.[slot % BLOCK_SLOTS];
    return typeof rowId === 'string' || typeof rowId === 'number' ? rowId : undefined;
  });
  return { ...fields, order, rowIds, spills: [], columns: columns.map((column) => readColumn(column, slots)) };
}

/** Checks what `toJSON` or `persist` wrote, and makes sheets of it. */
export function readStored(json: unknown): Contents {
  const { format, version } = (json ?? {}) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) fail('invalid_argument', "This isn't a saved workbook. Give what toJSON returned.");
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    fail(
      'unsupported',
      `The workbook was saved in format version ${version}, and this agent-sheet reads up to ${FORMAT_VERSION}. Update it.`,
    );
  }
  const parsed = v.safeParse(storedWorkbook, json, { abortEarly: true });
  if (!parsed.success) refuseDamaged(v.getDotPath(parsed.issues[0]) ?? 'its start');
  const { title, activeSheet, names, sheets } = parsed.output;
  if (new Set(sheets.map(({ id }) => id)).size < sheets.length) refuseDamaged('its list of sheets');
  return {
    title,
    names,
    activeSheetId: activeSheet,
    sheets: sheets.map(readSheet),
    views: new Map(sheets.map(({ id, view }) => [id, view])),
    savedViews: new Map(
      sheets.map(({ id, savedViews }) => [
        id,
        new Map(savedViews.map(([name, view]) => [name, { ...PLAIN_VIEW, ...view }])),
      ]),
    ),
    notes: [],
  };
}
