import * as v from 'valibot';
import { parseWhere } from '../query/parse-where.js';
import { OPS, type Where } from '../query/view-types.js';

const text = v.optional(v.string());

function conditionSchema(fields: v.ObjectEntries, description: string): v.GenericSchema<Where, Where> {
  // The JSON Schema stops at the first level, since some providers refuse `$ref`; `parseWhere` checks the rest.
  const schema = v.pipe(
    v.union([v.string(), v.looseObject(fields)]),
    v.description(description),
    v.transform((input) => parseWhere(input)),
  );
  return schema as v.GenericSchema<Where, Where>;
}

/** A condition on rows, described in full. */
export const whereSchema = conditionSchema(
  { column: text, op: text, value: v.optional(v.unknown()) },
  `Or {and:[]},{or:[]},{not},"=[@a]>[@b]". op: ${OPS.join(' ')}`,
);

/** The same in fewer bytes, for a field that stands beside a {@link whereSchema}, or in a tool beside `query`. */
export const briefWhereSchema = conditionSchema({}, "As query's where");
