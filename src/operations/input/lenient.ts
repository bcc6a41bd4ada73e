import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { nearestNames, quote } from '../../values/names.js';

/** The fields of valibot's schemas that tell what they hold. */
interface Shape {
  readonly type: string;
  readonly entries?: Readonly<Record<string, v.GenericSchema>>;
  readonly wrapped?: v.GenericSchema;
  readonly item?: v.GenericSchema;
  readonly value?: v.GenericSchema;
  readonly options?: readonly unknown[];
  readonly getter?: (input: unknown) => v.GenericSchema;
}

/** Words that models use for one another. Within a group, whichever the schema has is meant. */
const SYNONYMS = [
  ['avg', 'average', 'mean'],
  ['sum', 'total'],
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['countdistinct', 'distinctcount', 'distinct', 'countunique', 'nunique'],
  ['stdev', 'stddev', 'std', 'standarddeviation'],
  ['asc', 'ascending'],
  ['desc', 'descending'],
  ['eq', '=', '==', 'equals', 'equal', 'is'],
  ['neq', '!=', '<>', 'ne', 'notequals', 'notequal'],
  ['lt', '<', 'lessthan'],
  ['lte', '<=', 'le'],
  ['gt', '>', 'greaterthan'],
  ['gte', '>=', 'ge'],
  ['isnull', 'isblank', 'isempty', 'blank', 'empty'],
  ['isnotnull', 'notnull', 'isnotblank', 'notblank', 'isnotempty', 'notempty'],
  ['text', 'string'],
  ['number', 'numeric', 'integer', 'int', 'float', 'decimal'],
  ['boolean', 'bool'],
  ['center', 'centre'],
  ['columnid', 'column'],
  ['columnids', 'columns'],
  ['where', 'filter'],
  ['value', 'numbervalue', 'boolvalue'],
  ['as', 'alias'],
  ['op', 'operator'],
  ['fn', 'function'],
  ['aggregate', 'aggregates'],
  ['direction', 'dir'],
  ['source', 'formula'],
  ['name', 'tool', 'key'],
  ['input', 'args', 'arguments'],
];

const bare = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

/** The one of `choices` that a word stands for, whatever its case and separators. */
export function meantWord(word: string, choices: readonly string[]): string | undefined {
  if (choices.includes(word)) return word;
  const spelt = bare(word);
  const group = SYNONYMS.find((words) => words.includes(spelt));
  return choices.find((choice) => bare(choice) === spelt) ?? choices.find((choice) => group?.includes(bare(choice)));
}

export function isRecord(input: unknown): input is Record<string, unknown> {
  return typeof input === 'object' && input !== null && !Array.isArray(input);
}

/** An object or a list that was sent as JSON text. */
export function unquoted(input: unknown): unknown {
  if (typeof input !== 'string' || !/^\s*[[{]/.test(input)) return input;
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

function correctObject({ type, entries = {} }: Shape, input: unknown, path: string): unknown {
  if (!isRecord(input)) return input;
  const fields = Object.keys(entries);
  const corrected = Object.entries(input).flatMap(([key, value]) => {
    const field = meantWord(key, fields);
    if (value === undefined || (value === null && !(field && v.is(entries[field], null)))) return [];
    if (field && (field === key || !(field in input)))
      return [[field, correct(entries[field], value, `${path}${field}.`)]];
    if (type !== 'strict_object') return [[key, value]];
    const valid = nearestNames(key, fields, fields.length).join(', ') || 'none';
    return fail('invalid_argument', `${quote(path + key)} isn't a field here. The fields are: ${valid}.`, { fields });
  });
  return Object.fromEntries(corrected);
}

function correctUnion(options: readonly v.GenericSchema[], input: unknown): unknown {
  const candidate = unquoted(input);
  if (options.some((option) => v.is(option, candidate))) return candidate;
  for (const option of options) {
    try {
      const corrected = correct(option, input);
      if (v.is(option, corrected)) return corrected;
    } catch {
      continue;
    }
  }
  return input;
}

/**
 * Corrects the mistakes whose meaning is plain: `"100"` for 100, `null` for a field that is left out, one item for a
 * list, "average" for "avg". Whatever else is wrong stays as it is, for the schema to name.
 */
export function correct(schema: v.GenericSchema, input: unknown, path = ''): unknown {
  const shape: Shape = schema;
  if (shape.wrapped) return input === null || input === undefined ? input : correct(shape.wrapped, input, path);
  if (shape.getter) return correct(shape.getter(unquoted(input)), unquoted(input), path);
  if (shape.entries) return correctObject(shape, unquoted(input), path);
  const { item, value, options = [] } = shape;
  if (item) return [unquoted(input)].flat().map((entry: unknown, i) => correct(item, entry, `${path}${i}.`));
  if (value && isRecord(input))
    return Object.fromEntries(
      Object.entries(input).map(([key, entry]) => [key, correct(value, entry, `${path}${key}.`)]),
    );
  if (shape.type === 'custom' && !v.is(schema, input)) return unquoted(input);
  if (shape.type === 'union' || shape.type === 'variant') return correctUnion(options as v.GenericSchema[], input);
  if (typeof input === 'number') return shape.type === 'string' ? String(input) : input;
  if (typeof input !== 'string') return input;
  if (shape.type === 'number') return input.trim() !== '' && Number.isFinite(+input) ? +input : input;
  if (shape.type === 'boolean') return /^(?:true|false)$/i.test(input) ? input.length === 4 : input;
  return shape.type === 'picklist' ? (meantWord(input, options.map(String)) ?? input) : input;
}
