import * as v from 'valibot';
import { styleFields } from '../cells/format.js';
import type { Size } from '../cells/targets.js';
import { defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { cellBorder } from '../layout/borders.js';
import { copyBodies } from '../load-bodies.js';
import type { ExactValues } from './clips.js';
import { sourceCells } from './source.js';

const exactValues = describedAs(
  v.custom<ExactValues>(
    (rows) =>
      Array.isArray(rows) &&
      rows.every((row) => Array.isArray(row) && row.every((cell) => cell === null || typeof cell !== 'object')),
    'Expected rows of text, numbers and nulls.',
  ),
  { type: 'array', items: { type: 'array', items: { type: ['string', 'number', 'null'] } } },
);

const cellFormats = describedAs(
  v.array(v.array(v.nullable(v.strictObject({ ...styleFields, border: v.optional(cellBorder) })))),
  { type: 'array', items: { type: 'array', items: { type: ['object', 'null'] } } },
);

const pasteInput = v.strictObject({
  range: v.optional(v.string()),
  text: v.optional(v.string()),
  values: v.optional(exactValues),
  formats: v.optional(cellFormats),
  merges: v.optional(v.array(v.string())),
  from: v.optional(describedAs(v.union([v.string(), sourceCells]), { type: 'string' })),
  move: v.optional(v.boolean()),
  only: v.optional(v.picklist(['values', 'formats'])),
  transpose: v.optional(v.boolean()),
});

export type PasteInput = v.InferOutput<typeof pasteInput>;

export const pasteRange = defineWrite({
  name: 'pasteRange',
  rareFields: ['text', 'values', 'formats', 'merges'],
  kind: 'write',
  effects: ['grid.set_cell', 'grid.set_formula'],
  description: 'Copy or move the cells "from" a range, with their formats, to an A1 range. Or paste text.',
  guide:
    'With no range it goes to the selection, and the sheet grows to fit. ' +
    '"text" is tab-separated, and read in the grid’s locale. A table of text holds no formulas; a single cell that starts with "=" is one. ' +
    '"values" and "formats" can give the exact value and the format of each cell of "text", and "merges" its merged ranges, ' +
    'counted from A1. Copied cells bring their formats, and their references shift. "only" takes just values or formats. ' +
    'With "move" the source is emptied, and references to it follow. A larger range repeats what is pasted. ' +
    'A table that is moved whole takes its columns and row ids along. "from" can also list row numbers, and columns by id or as "B:B".',
  input: pasteInput,
  run: (input, context): Size => copyBodies.get().runPaste(input, context),
});
