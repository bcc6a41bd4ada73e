import * as v from 'valibot';
import type { Value } from '../../values/scalar.js';
import { isRecord } from './lenient.js';

export type Described<Schema extends v.GenericSchema> = v.SchemaWithPipe<
  readonly [Schema, v.MetadataAction<v.InferOutput<Schema>, { readonly jsonSchema: object }>]
>;

/**
 * A schema that tells models a simpler JSON Schema than its own, or one that it has none of. In a pipe, describe what
 * comes before a transformation: models are told of the input, so the converter reads no further.
 */
export function describedAs<Schema extends v.GenericSchema>(schema: Schema, jsonSchema: object): Described<Schema> {
  return v.pipe(schema, v.metadata({ jsonSchema }));
}

function isCellValue(input: unknown): boolean {
  if (typeof input !== 'object') return typeof input !== 'function' && typeof input !== 'symbol';
  return input === null || input instanceof Date || typeof (input as { error?: unknown }).error === 'string';
}

export const cellValue = describedAs(
  v.custom<Value | Date>(isCellValue, 'Expected text, a number, a boolean or null.'),
  {
    type: ['string', 'number', 'boolean', 'null'],
  },
);

/** Values by column id or header. valibot's own record would drop a column called "constructor". */
export const rowValues = describedAs(
  v.custom<Readonly<Record<string, unknown>> | readonly unknown[]>(
    (input) => (isRecord(input) || Array.isArray(input)) && Object.values(input).every(isCellValue),
    'Expected an object of cell values by column, or an array in column order.',
  ),
  { type: 'object' },
);

export const rowId = describedAs(
  v.custom<string | number>(
    (input) => (typeof input === 'string' ? input !== '' : Number.isFinite(input)),
    'Expected a row id.',
  ),
  { type: 'string' },
);

/** A whole number from 0. */
export const position = describedAs(v.pipe(v.number(), v.integer(), v.minValue(0)), { type: 'integer' });

export const scope = v.picklist(['all', 'view', 'selection']);

/** Any value of the host's own, which no tool offers. */
export function hostValue<T>(): v.GenericSchema<T> {
  return v.custom<T>(() => true);
}

/** Nothing that could be more than a colour in CSS or in a file. */
export const colour = v.pipe(
  v.string(),
  v.check(
    (text) => /^(?:#[\da-f]{3,8}|[a-z]{0,24}|(?:rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(text),
    'Expected a colour, such as "#ffcc00" or "red".',
  ),
);

/** The fields that say what text to look for, and where. */
export const soughtFields = {
  columns: v.optional(v.array(v.string())),
  matchCase: v.optional(v.boolean()),
  wholeCell: v.optional(v.boolean()),
  formulas: v.optional(v.boolean()),
};
