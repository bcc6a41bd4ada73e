import * as v from 'valibot';
import { parseWhere } from '../../query/filter/parse-where.js';
import { OPS, type Where } from '../../query/view/view-types.js';
import { describedAs } from './fields.js';
import { unquoted } from './lenient.js';

function conditionSchema(jsonSchema: object): v.GenericSchema<Where, Where> {
  const given = v.custom<Where>((input) => input !== null && input !== undefined, 'Expected a condition.');
  return v.pipe(
    describedAs(given, jsonSchema),
    v.transform((input) => parseWhere(unquoted(input))),
  );
}

/** A condition on rows. Its JSON Schema tells of nesting in words, since some providers refuse `$ref`. */
export const whereSchema = conditionSchema({
  type: ['object', 'string'],
  description: `{column,op,value}, {and:[]}, {or:[]}, {not} or {formula}. op: ${OPS.join(' ')}`,
});

/** The same in fewer bytes, for a tool that is listed beside `query`. */
export const briefWhereSchema = conditionSchema({ type: ['object', 'string'], description: "As query's where" });

/** The same with nothing said of it, for a tool that has no bytes to spare. */
export const bareWhereSchema = conditionSchema({});
