// The stored form of a workbook: plain JSON. What a released version wrote has to keep opening for good.
// Parts that are plain JSON in memory travel whole, so a schema here lists only what a reader must be able to rely on.

import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { LIMITS } from '../../base/limits.js';
import { VIEW_AGGREGATES, type Where } from '../../query/view/view-types.js';
import { COLUMN_TYPES } from '../../values/scalar.js';

export const FORMAT = 'agent-sheet';
export const FORMAT_VERSION = 2;

/** Cells are stored by slot in blocks of this many, so that a small change rewrites little. */
export const BLOCK_SLOTS = 16_384;

export type StoredValue = number | string | boolean | null | { error: string };
/** Neighbouring slots that hold the same: the first one's offset in the block, their number, and the item. */
export type Run<Item> = [offset: number, length: number, item: Item];
/** A list of slots. A pair stands for all from the first up to the second, which is left out. */
export type StoredSlots = (number | [number, number])[];
/** By the block's number. A block that holds nothing may be left out. */
export type Blocks<Block> = Record<string, Block>;

const isValue = (value: unknown): boolean =>
  typeof value === 'object'
    ? value === null || typeof (value as { error?: unknown }).error === 'string'
    : ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
/** A long list is checked in one pass, where `v.array` would copy it. */
const listOf = <T>(test: (item: unknown) => boolean, most: number): v.GenericSchema<T[]> =>
  v.custom<T[]>((list) => Array.isArray(list) && list.length <= most && list.every(test));

const count = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const [text, flag, names] = [v.optional(v.string()), v.optional(v.boolean()), v.array(v.string())];
const slot = count(LIMITS.rowsEverInSheet);
const slots = listOf<StoredSlots[number]>(
  (item) => (Array.isArray(item) ? item.length === 2 && item.every(isCount) : isCount(item)),
  LIMITS.rowsInSheet * 6,
);
const runsOf = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<Run<v.InferOutput<Item>>[]> =>
  v.array(v.tuple([count(BLOCK_SLOTS), count(BLOCK_SLOTS), item]));
const blocksOf = <Block extends v.GenericSchema>(block: Block): v.GenericSchema<Blocks<v.InferOutput<Block>>> =>
  v.record(v.pipe(v.string(), v.regex(/^\d{1,4}$/)), block);

const values = listOf<StoredValue>(isValue, BLOCK_SLOTS);
const codes = v.optional(listOf<number>(isCount, BLOCK_SLOTS));
const style = v.looseObject({ numberFormat: text, color: text, background: text });
/** A position in the workbook's list of styles. */
const styleIndex = count(Number.MAX_SAFE_INTEGER);

const formula = v.looseObject({
  template: v.string(),
  byAgent: flag,
  saved: v.optional(v.looseObject({ value: v.custom<StoredValue>(isValue) })),
  fileResult: v.optional(
    v.object({ values: v.pipe(v.array(values), v.nonEmpty()), row: v.number(), inputs: v.number() }),
  ),
});

const block = v.object({
  /** One for each slot or, with `codes`, each distinct value once. Blanks at the end are left off. */
  values: v.optional(values),
  codes,
  /** In a block that is mostly blank: the offset of each value. */
  at: codes,
  formulas: v.optional(runsOf(formula)),
  styles: v.optional(runsOf(styleIndex)),
});

const view = v.partial(
  v.looseObject({
    sort: v.array(v.looseObject({ columnId: v.string(), direction: v.picklist(['asc', 'desc']) })),
    filter: v.custom<Where | null>((where) => typeof where === 'object' || typeof where === 'string'),
    search: v.string(),
    groupBy: names,
    collapsed: v.object({ all: v.boolean(), except: names }),
    aggregations: v.record(v.string(), v.picklist(VIEW_AGGREGATES)),
    totals: v.boolean(),
    hidden: names,
    pinnedColumns: v.object({ start: names, end: names }),
    pinnedRows: v.array(v.union([v.string(), v.number()])),
    order: names,
    page: v.nullable(v.object({ index: v.number(), size: v.number() })),
    widths: v.record(v.string(), v.number()),
  }),
);
const savedViews = v.array(v.tuple([v.string(), view]));

/** A validator is the host's code, which the host gives again. */
const field = v.looseObject({
  id: v.pipe(v.string(), v.nonEmpty()),
  header: v.string(),
  type: v.picklist(COLUMN_TYPES),
  description: text,
  format: text,
  formula: text,
  formulaByAgent: flag,
  zone: v.optional(v.pipe(v.string(), v.regex(/^(?:Z|[+-]\d\d(?::?\d\d)?)$/))),
  options: v.optional(names),
  /** The values that the labels in its cells stand for. */
  labels: v.optional(v.array(v.object({ value: v.union([v.string(), v.number()]), label: v.string(), color: text }))),
  group: text,
  agentWritable: flag,
  agentReadable: flag,
  personLocks: v.optional(v.array(v.picklist(['agentReadable', 'agentWritable']))),
});

const column = v.looseObject({
  /** Without one, the column has no cells and no fields, goes by its letters, and stands for `repeat` that look alike. */
  key: text,
  repeat: v.optional(count(LIMITS.columnsInSheet)),
  width: v.optional(v.number()),
  format: text,
  style: v.optional(styleIndex),
  fields: v.optional(v.record(v.string(), field)),
  blocks: v.optional(blocksOf(block)),
});

const table = v.looseObject({
  id: v.string(),
  name: text,
  origin: v.picklist(['declared', 'excel', 'found']),
  above: v.optional(slot),
  below: v.optional(slot),
  hasHeader: v.boolean(),
  /** Slots, and for each the slot that its row id is tied to. */
  idSlots: v.optional(v.tuple([slots, slots])),
});

const rowFormat = v.looseObject({ style: v.optional(styleIndex), height: v.optional(v.number()) });
const name = v.looseObject({ name: v.string(), formula: v.string(), scope: text, byAgent: flag });
const object = v.looseObject({
  id: v.string(),
  kind: v.string(),
  ranges: v.optional(names),
  formulas: v.optional(names),
});

/** Spills are computed again, and a database is the host's to connect. */
const sheet = v.object({
  id: v.string(),
  name: v.string(),
  /** How many slots have been handed out, those of removed rows included. */
  slots: slot,
  /** The slot whose made-up id is r1. */
  firstRecord: slot,
  /** The slot of each row. */
  order: slots,
  /** Block by block, the ids that rows came with. The others' ids follow from their slots. */
  rowIds: v.array(values),
  rowFormats: blocksOf(runsOf(rowFormat)),
  columns: v.array(column),
  tables: v.array(table),
  objects: v.array(object),
  settings: v.looseObject({}),
});

/** The locale is the host's to set. */
export const storedWorkbook = v.object({
  format: v.literal(FORMAT),
  version: v.literal(FORMAT_VERSION),
  title: v.string(),
  activeSheet: v.string(),
  names: v.array(name),
  /** Bytes among them are base64, as `{ $bytes }`. */
  settings: v.looseObject({}),
  sheets: v.pipe(v.array(sheet), v.nonEmpty()),
  /** A sheet with no table has its view under its own id. */
  views: v.array(v.object({ table: v.string(), view, savedViews })),
  styles: v.array(style),
});

/** What the formats have in common. */
export const parts = { codes, field, formula, name, object, runsOf, savedViews, slot, slots, style, values, view };

export type StoredWorkbook = v.InferOutput<typeof storedWorkbook>;
export type StoredSheet = v.InferOutput<typeof sheet>;
export type StoredColumn = v.InferOutput<typeof column>;
export type StoredBlock = v.InferOutput<typeof block>;
export type StoredView = v.InferOutput<typeof view>;

export function refuseDamaged(where: string): never {
  return fail('invalid_argument', `The saved workbook is damaged at ${where}, so it wasn't opened.`);
}

/** The JSON, if it fits the schema of its format. */
export function checkStored<Schema extends v.GenericSchema>(schema: Schema, json: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  return parsed.success ? parsed.output : refuseDamaged(v.getDotPath(parsed.issues[0]) ?? 'its start');
}

/** The ids under which sheets can have views. */
export function viewIdsOf(sheets: readonly { id: string; tables: readonly { id: string }[] }[]): string[] {
  // A table that was made of a sheet's used cells has the sheet's id.
  return [...new Set(sheets.flatMap(({ id, tables }) => [id, ...tables.map((table) => table.id)]))];
}
