import * as v from 'valibot';
import { parseWhere } from '../../query/filter/parse-where.js';
import { OPS, type Where } from '../../query/view/view-types.js';
import { describedAs } from './fields.js';
import { unquoted } from './lenient.js';

const condition: v.GenericSchema<Where, Where> = v.pipe(
  v.custom<Where>((input) => input !== null && input !== undefined, 'Expected a condition.'),
  v.transform((input) => parseWhere(unquoted(input))),
);

/** A condition on rows. Its JSON Schema tells of nesting in words, since some providers refuse `$ref`. */
export const whereSchema = describedAs(condition, {
  type: ['object', 'string'],
  description: `{column,op,value}, {and:[]}, {or:[]}, {not} or "=[@a]>[@b]". op: ${OPS.join(' ')}`,
});

/** The same in fewer bytes, for a tool that is listed beside `query`. */
export const briefWhereSchema = describedAs(condition, { type: ['object', 'string'], description: "As query's where" });
