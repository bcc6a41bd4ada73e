/** The stored form of a workbook: plain JSON. What a released version wrote has to keep opening for good. */
import * as v from 'valibot';
import { LIMITS } from '../../base/limits.js';
import { VIEW_AGGREGATES, type ViewSpec, type Where } from '../../query/view/view-types.js';
import type { CellFormula, CellStyle, ColumnDef, NamedFormula, Sheet, Workbook } from '../../store/workbook.js';
import { COLUMN_TYPES } from '../../values/scalar.js';
import { shapeOf } from './shape.js';

export const FORMAT = 'agent-sheet';
export const FORMAT_VERSION = 1;

/** Cells are stored by slot in blocks of this many, so that a small change rewrites little. */
export const BLOCK_SLOTS = 16_384;

export type StoredValue = number | string | boolean | null | { error: string };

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
const values = listOf<StoredValue>(isValue, BLOCK_SLOTS);
/** Neighbouring slots that hold the same: the first one's offset in the block, their number, and the item. */
const runsOf = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<[number, number, v.InferOutput<Item>][]> =>
  v.array(v.tuple([count(BLOCK_SLOTS), count(BLOCK_SLOTS), item]));

const style = shapeOf<CellStyle>()({
  bold: flag,
  italic: flag,
  underline: flag,
  strikethrough: flag,
  color: text,
  background: text,
  align: v.optional(v.picklist(['left', 'center', 'right'])),
  wrap: flag,
  numberFormat: text,
});

/** A formula's saved result is stored as a cell's value is. */
type StoredFormula = Omit<CellFormula, 'saved'> & { saved?: { value: StoredValue } };

const formula = shapeOf<StoredFormula>()({
  template: v.string(),
  byAgent: flag,
  saved: v.optional(v.object({ value: v.custom<StoredValue>(isValue) })),
});

const block = v.object({
  /** One for each slot or, with `codes`, each distinct value once. Blanks at the end are left off. */
  values: v.optional(values),
  codes: v.optional(listOf<number>(isCount, BLOCK_SLOTS)),
  formulas: v.optional(runsOf(formula)),
  styles: v.optional(runsOf(style)),
});

const view = v.partial(
  shapeOf<ViewSpec>()({
    sort: v.array(v.object({ columnId: v.string(), direction: v.picklist(['asc', 'desc']) })),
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

/** A validator is the host's code, which the host gives again. */
const column = shapeOf<Omit<ColumnDef, 'validate'>>()({
  id: v.pipe(v.string(), v.nonEmpty()),
  header: v.string(),
  type: v.picklist(COLUMN_TYPES),
  description: text,
  width: v.optional(v.number()),
  format: text,
  formula: text,
  formulaByAgent: flag,
  options: v.optional(names),
  style: v.optional(style),
  agentWritable: flag,
  agentReadable: flag,
  blocks: v.array(block),
});

const name = shapeOf<NamedFormula>()({ name: v.string(), formula: v.string(), byAgent: flag });

/** Each kind of object has fields of its own, which are all kept as they are. */
const object = v.looseObject({ id: v.string(), kind: v.string() });

/** Spills are computed again, a database is the host's to connect, and the rest have stored forms of their own. */
const sheet = shapeOf<Omit<Sheet, 'spills' | 'remote' | 'order' | 'rowIds' | 'columns' | 'objects'>>()({
  id: v.string(),
  name: v.string(),
  /** How many slots have been handed out, those of removed rows included. */
  slots: count(LIMITS.rowsInSheet * 6),
  /** The slot of each row; a pair stands for all from the first up to the second, which is left out. */
  order: listOf<number | [number, number]>(
    (item) => (Array.isArray(item) ? item.length === 2 && item.every(isCount) : isCount(item)),
    LIMITS.rowsInSheet,
  ),
  /** In blocks, the ids that rows came with. The others' ids follow from their slots. */
  rowIds: v.array(values),
  columns: v.array(column),
  objects: v.array(object),
  view,
  savedViews: v.array(v.tuple([v.string(), view])),
});

/** The locale is the host's to set. */
export const storedWorkbook = shapeOf<Omit<Workbook, 'locale' | 'sheets'>>()({
  format: v.literal(FORMAT),
  version: v.literal(FORMAT_VERSION),
  title: v.string(),
  activeSheet: v.string(),
  names: v.array(name),
  sheets: v.pipe(v.array(sheet), v.nonEmpty()),
});

export type StoredWorkbook = v.InferOutput<typeof storedWorkbook>;
export type StoredSheet = v.InferOutput<typeof sheet>;
export type StoredBlock = v.InferOutput<typeof block>;
