import type * as v from 'valibot';
import type { OpResult } from '../base/failure.js';
import type { Sliced } from '../base/slices.js';
import type { MethodArguments } from './define.js';
import { isRecord } from './input/lenient.js';
import type { WriteReport } from './write-report.js';

interface Defined {
  readonly input: v.GenericSchema;
  run(...args: never[]): unknown;
}

export interface ReadOptions {
  /** The sheet's name. The default is the active sheet. */
  sheet?: string;
  /** For calls on records: a table's name, or an A1 range whose first row is its header. The default is the main table. */
  table?: string;
}

export interface WriteOptions extends ReadOptions {
  dryRun?: boolean;
  expectedRevision?: number;
  idempotencyKey?: string;
}

type ResultOf<Op extends Defined> = ReturnType<Op['run']> extends Sliced<infer Result> ? Result : ReturnType<Op['run']>;

export type InputOf<Op extends Defined> = v.InferInput<Op['input']>;
export type AnswerOf<Op extends Defined> = OpResult<ResultOf<Op>>;
export type Written<Details = unknown> = OpResult<WriteReport & Details>;
export type WrittenBy<Op extends Defined> = Written<ResultOf<Op> & {}>;

/** The method takes the operation's input as it is. */
export const wholeInput: MethodArguments = ([input]) => input as object | undefined;

/** The method takes the whole input, or just its main field with the rest as a second argument. */
export function inputOrField(field: string): MethodArguments {
  return ([input, options]) => ({
    ...(options as object | undefined),
    ...(isRecord(input) ? input : { [field]: input }),
  });
}

/** The method's arguments are the fields of these names, and what follows them holds the options. */
export function positional(...names: string[]): MethodArguments {
  return (args) => ({
    ...(args[names.length] as object | undefined),
    ...Object.fromEntries(names.map((field, i) => [field, args[i]])),
  });
}
