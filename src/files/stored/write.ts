import { isSameData } from '../../base/same.js';
import { internalsOf } from '../../controller/controller.js';
import { visibleTo } from '../../controller/policy/redact.js';
import type { GridController } from '../../controller/types.js';
import type { SheetView } from '../../controller/view/sheet-views.js';
import { PLAIN_VIEW, type ViewSpec } from '../../query/view/view-types.js';
import type { Slot } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import type { Sparse } from '../../store/vectors/sparse.js';
import { definitionOf, type Sheet, type Workbook } from '../../store/workbook.js';
import { toValue } from '../../values/convert.js';
import {
  BLOCK_SLOTS,
  FORMAT,
  FORMAT_VERSION,
  type StoredBlock,
  type StoredSheet,
  type StoredValue,
  type StoredWorkbook,
} from './format.js';

/** All that is stored, at one moment. It never changes, so it can be written out at leisure. */
export interface StateToStore {
  readonly workbook: Workbook;
  readonly views: ReadonlyMap<string, SheetView>;
  readonly activeSheetId: string;
}

/** A large piece of the stored form, which is only made if it is asked for. */
export interface Piece {
  readonly sheet: Sheet;
  readonly of: 'order' | 'rowIds' | Column;
  readonly block: number;
  make(): unknown;
}

/** The committed workbook as this controller may read it, and how it is shown. */
export function stateOf(controller: GridController): StateToStore {
  const { state, caller } = internalsOf(controller);
  const isAgent = caller.source.kind === 'agent';
  const workbook = isAgent
    ? visibleTo(caller.source, state.committed.workbook, state.policy)
    : state.committed.workbook;
  return {
    workbook,
    views: new Map(isAgent ? [] : state.display.views),
    activeSheetId: state.display.activeSheetOf(workbook).id,
  };
}

/** What each slot of a block holds. Those of removed rows hold nothing, so that deleted data isn't saved. */
function inBlock<T>({ order, rowIds }: Sheet, block: number, read: (slot: Slot) => T | undefined): (T | null)[] {
  const first = block * BLOCK_SLOTS;
  const items: (T | null)[] = [];
  for (let slot = first; slot < Math.min(first + BLOCK_SLOTS, rowIds.size); slot++) {
    items.push(order.has(slot) ? (read(slot) ?? null) : null);
  }
  items.length = items.findLastIndex((item) => item !== null) + 1;
  return items;
}

function packValues(values: StoredValue[]): StoredBlock {
  if (values.length === 0) return {};
  if (typeof values[0] === 'number') return { values };
  const codeOf = new Map<StoredValue, number>();
  const codes = values.map((value) => codeOf.get(value) ?? codeOf.set(value, codeOf.size).size - 1);
  return codeOf.size * 2 < values.length ? { values: [...codeOf.keys()], codes } : { values };
}

function runsOf<T extends object, Stored>(
  sheet: Sheet,
  block: number,
  items: Sparse<T>,
  store: (item: T) => Stored,
): [number, number, Stored][] {
  const runs: [number, number, Stored][] = [];
  const all = items.size === 0 ? [] : inBlock(sheet, block, (slot) => items.get(slot));
  all.forEach((item, offset) => {
    if (item && offset > 0 && isSameData(item, all[offset - 1])) runs[runs.length - 1][1]++;
    else if (item) runs.push([offset, 1, store(item)]);
  });
  return runs;
}

function blockOf(sheet: Sheet, column: Column, block: number): StoredBlock {
  const formulas = runsOf(sheet, block, column.formulas, ({ byAgent, saved, ...formula }) => ({
    ...formula,
    ...(byAgent && { byAgent }),
    ...(saved && { saved: { value: toValue(saved.value, 'any') } }),
  }));
  const styles = runsOf(sheet, block, column.styles, (style) => ({ ...style }));
  const values = column.input.isEmpty ? [] : inBlock(sheet, block, (slot) => toValue(column.input.get(slot), 'any'));
  return { ...packValues(values), ...(formulas.length > 0 && { formulas }), ...(styles.length > 0 && { styles }) };
}

function orderOf({ order: { slots } }: Sheet): StoredSheet['order'] {
  const items: StoredSheet['order'] = [];
  for (let from = 0, to = 1; from < slots.length; from = to++) {
    while (to < slots.length && slots[to] === slots[to - 1] + 1) to++;
    items.push(to - from === 1 ? slots[from] : [slots[from], slots[to - 1] + 1]);
  }
  return items;
}

function departures(spec: ViewSpec): object {
  return Object.fromEntries(
    Object.entries(spec).filter(([field, value]) => !isSameData(value, PLAIN_VIEW[field as keyof ViewSpec])),
  );
}

/** The stored form, with whatever `place` makes of each large piece in that piece's place. */
export function outlineOf({ workbook, views, activeSheetId }: StateToStore, place: (piece: Piece) => unknown): object {
  const sheets = workbook.sheets.map((sheet) => {
    const blocks = Array.from({ length: Math.ceil(sheet.rowIds.size / BLOCK_SLOTS) }, (_, block) => block);
    const view = views.get(sheet.id);
    const columns = sheet.columns.map((column) => {
      const { validate: _, ...def } = definitionOf(column);
      return {
        ...def,
        blocks: blocks.map((block) => place({ sheet, of: column, block, make: () => blockOf(sheet, column, block) })),
      };
    });
    return {
      id: sheet.id,
      name: sheet.name,
      slots: sheet.rowIds.size,
      order: place({ sheet, of: 'order', block: 0, make: () => orderOf(sheet) }),
      rowIds: blocks.map((block) =>
        place({ sheet, of: 'rowIds', block, make: () => inBlock(sheet, block, (slot) => sheet.rowIds.givenId(slot)) }),
      ),
      columns,
      objects: sheet.objects,
      view: departures(view?.spec ?? PLAIN_VIEW),
      savedViews: Array.from(view?.saved ?? [], ([name, spec]) => [name, departures(spec)]),
    } satisfies Record<keyof StoredSheet, unknown>;
  });
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    title: workbook.title,
    activeSheet: activeSheetId,
    names: workbook.names,
    sheets,
  } satisfies Record<keyof StoredWorkbook, unknown>;
}

/** The committed workbook as plain JSON: values, formulas, styles, row ids, names, objects, locks and views. */
export function toJSON(controller: GridController): StoredWorkbook {
  return outlineOf(stateOf(controller), (piece) => piece.make()) as StoredWorkbook;
}
