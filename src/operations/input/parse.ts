import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import type { Operation } from '../define.js';
import { isRecord, meantWord, correct, unquoted } from './lenient.js';
import { checkSize } from './size.js';

/** The fields that the controller handles for every operation. */
const commonFields = {
  sheet: v.optional(v.string()),
  table: v.optional(v.string()),
  dryRun: v.optional(v.boolean()),
  expectedRevision: v.optional(v.number()),
  idempotencyKey: v.optional(v.string()),
};

const commonSchema = v.strictObject(commonFields);
export type CommonInput = v.InferOutput<typeof commonSchema>;

function explain(issue: v.BaseIssue<unknown>, outer = ''): string {
  const path = [outer, ...(issue.path ?? []).map(({ key }) => String(key))].filter(Boolean).join('.');
  const deepest = issue.issues?.toSorted((a, b) => (b.path?.length ?? 0) - (a.path?.length ?? 0))[0];
  if (deepest?.path) return explain(deepest, path);
  if (issue.type.endsWith('object') && issue.received === 'undefined' && path) return `${path} is required.`;
  return `${path || 'The input'}: ${issue.message.slice(0, 400)}`;
}

/** Checks input against a schema, after correcting the mistakes whose meaning is plain. */
export function parseInput<Output>(schema: v.GenericSchema<object, Output>, input: unknown): Output {
  const options = { abortEarly: true };
  const asGiven = v.safeParse(schema, input, options);
  const result = asGiven.success ? asGiven : v.safeParse(schema, correct(schema, input), options);
  return result.success ? result.output : fail('invalid_argument', explain(result.issues[0]));
}

/** Checks a call's input, and separates the operation's own fields from the common ones. */
export function parseCall(operation: Operation, raw: unknown): { input: object; common: CommonInput } {
  const given = unquoted(raw) ?? {};
  if (!isRecord(given)) fail('invalid_argument', 'The input must be an object of named fields.');
  const { entries } = operation.input;
  const own: Record<string, unknown> = {};
  let common: Record<string, unknown> | undefined;
  const fields = operation.rephrase?.(given) ?? given;
  for (const key of Object.keys(fields)) {
    const value = fields[key];
    const name =
      key in entries
        ? undefined
        : meantWord(
            key,
            Object.keys(commonFields).filter(
              (field) => !(field in entries) && (field !== 'table' || operation.takesTable),
            ),
          );
    if (name) (common ??= {})[name] = value;
    else if (Object.hasOwn(entries, key)) own[key] = value;
    else Object.defineProperty(own, key, { value, enumerable: true });
    if (!operation.takesHostData) checkSize(key, value);
  }
  return { input: parseInput(operation.input, own), common: common ? parseInput(commonSchema, common) : {} };
}
