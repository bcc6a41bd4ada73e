// Format 1, in which a sheet was one table whose header took no row.

import * as v from 'valibot';
import { FORMAT, parts } from '../format.js';

const { codes, field, formula, name, object, runsOf, savedViews, slot, slots, style, values, view } = parts;

/** The `template` of a formula with a saved value is its A1 text, as its file had it. */
const block = v.object({
  values: v.optional(values),
  codes,
  formulas: v.optional(runsOf(formula)),
  styles: v.optional(runsOf(style)),
});

const column = v.object({
  ...field.entries,
  width: v.optional(v.number()),
  style: v.optional(style),
  blocks: v.array(block),
});

const sheet = v.object({
  id: v.string(),
  name: v.string(),
  slots: slot,
  order: slots,
  rowIds: v.array(values),
  columns: v.array(column),
  objects: v.array(object),
  view,
  savedViews,
});

export const oldWorkbook = v.object({
  format: v.literal(FORMAT),
  version: v.literal(1),
  title: v.string(),
  activeSheet: v.string(),
  names: v.array(name),
  sheets: v.pipe(v.array(sheet), v.nonEmpty()),
});

export type OldWorkbook = v.InferOutput<typeof oldWorkbook>;
export type OldSheet = v.InferOutput<typeof sheet>;
export type OldColumn = v.InferOutput<typeof column>;

/** Whether the sheet is a pivot whose last row was its Total. */
export function hasTotalRow({ objects }: OldSheet): boolean {
  const spec = objects.find(({ kind }) => kind === 'pivot')?.spec as { totals?: boolean; rows?: unknown[] } | undefined;
  return Boolean(spec?.totals && spec.rows?.length);
}
