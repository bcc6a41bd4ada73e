import * as v from 'valibot';
import { styleFields } from '../cells/format.js';
import { describedAs } from '../input/fields.js';
import { cellBorder } from '../layout/borders.js';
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

export const pasteInput = v.strictObject({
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
