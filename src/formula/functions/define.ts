import type { Cells } from '../../store/vectors/cells.js';
import { CellError, ERRORS, type ColumnType, type Scalar } from '../../values/scalar.js';
import { toBoolean, toNumber, toText } from '../coerce.js';
import type { Expression, Frame, Result } from '../evaluate/frame.js';
import { toGrid, type Grid, type Operand } from '../grid.js';
import { spend } from '../runtime.js';

/** How the engine hands an argument to a parameter. */
export type Passing =
  /** One value. Given an array, the function runs once for each item and its results form an array. */
  | 'scalar'
  /** A value, an array or a reference, as it is. */
  | 'operand'
  /** As `operand`, but only the position of a reference is used, so the formula doesn't depend on its cells. */
  | 'position'
  /** Whatever the argument gives: a LAMBDA or a union of references too. */
  | 'anything'
  /** No argument: the parameter gets the formula's frame. */
  | 'frame';

/** A parameter that turns its argument into a `T`. */
export interface Param<T> {
  readonly name: string;
  readonly passing: Passing;
  /** An error that it returns becomes the function's result, unless `takesErrors`. */
  readonly read: (argument: never) => T | CellError;
  readonly takesErrors?: boolean;
  /** An empty argument is #N/A, though a blank cell is read. */
  readonly refusesEmpty?: boolean;
  /** The result where the argument is a cell that `read` refuses, whatever the reason. */
  readonly ofUnfitCell?: CellError;
  /** What an optional parameter gets if its argument is absent, and if it is empty as in `F(1,,3)`. */
  readonly defaults?: { readonly absent: T; readonly empty: T };
  /** The parameters that take the remaining arguments in turn. */
  readonly repeats?: readonly Param<unknown>[];
}

/** What the engine has to know about a function besides its logic. */
export interface Traits {
  /** Can give another result for the same arguments, so it is computed again at each change. */
  readonly isVolatile?: boolean;
  /** Depends on today's date, so it is computed again at the first change of each day. */
  readonly isDaily?: boolean;
  /** The type for a column that this function computes, where it is always the same. */
  readonly returns?: ColumnType;
  /** Depends on where its formula, or a reference that it is given, stands. */
  readonly usesPosition?: boolean;
  /** Given a reference, it uses that one's position and not its formula's. */
  readonly locatesArgument?: boolean;
  /** Makes up references as it runs. */
  readonly readsAnywhere?: boolean;
  /** Depends on which rows are hidden or filtered out. */
  readonly skipsHiddenRows?: boolean;
  /** Can give back a reference that it was given, or a part of one. */
  readonly passesReferences?: boolean;
  /** Runs once for each of an array of references, as in `SUMIF(INDIRECT({"A:A","C:C"}),1)`. */
  readonly runsPerReference?: boolean;
  /** Reads its third argument in the shape of its first, as SUMIF does. */
  readonly stretchesThird?: boolean;
  /** The argument that, if it is 3, asks for a regular expression, whose engine is downloaded on demand. */
  readonly matchModeAt?: number;
  /** A faster way for many rows at once, where the arguments suit it. A list of one stands for every row. */
  readonly overRows?: (inputs: readonly Cells[]) => Cells | undefined;
  /** Evaluates only the arguments that it needs. `run` then serves arrays and whole columns. */
  readonly shortCircuit?: ShortCircuit;
}

export const GIVES_TEXT: Traits = { returns: 'text' };

/** On meeting an array, it hands what it has evaluated so far to `overArrays`, each value at its argument's index. */
export type ShortCircuit = (
  args: readonly Expression[],
  overArrays: (frame: Frame, known: readonly (Operand | undefined)[]) => Result,
) => (frame: Frame) => Result;

export interface FormulaFunction extends Traits {
  readonly name: string;
  readonly summary: string;
  readonly params: readonly Param<unknown>[];
  readonly run: (...args: never[]) => unknown;
}

type Arguments<P extends readonly Param<unknown>[]> = {
  -readonly [K in keyof P]: P[K] extends Param<infer T> ? T : never;
};

/**
 * Describes a function. The engine counts, coerces and lifts its arguments and passes their errors on, so `run` holds
 * only the logic. A result of NaN or Infinity becomes #NUM!.
 */
export function define<const P extends readonly Param<unknown>[]>(
  name: string,
  summary: string,
  params: P,
  run: (...args: Arguments<P>) => Result,
  traits?: Traits,
): FormulaFunction {
  return { name, summary, params, run, ...traits };
}

/** The same function under another name, such as the one that older Excel gave it. */
export function alias(name: string, original: FormulaFunction): FormulaFunction {
  return { ...original, name };
}

/** Makes a kind of parameter that takes one value. `read` never sees an error. */
export function scalarKind<T>(read: (value: Exclude<Scalar, CellError>) => T | CellError): (name: string) => Param<T> {
  const checked = (value: Scalar): T | CellError => (value instanceof CellError ? value : read(value));
  return (name) => ({ name, passing: 'scalar', read: checked });
}

/** Makes a kind of parameter that takes a value, an array or a reference whole. */
export function operandKind<T>(read: (operand: Operand) => T | CellError): (name: string) => Param<T> {
  return (name) => ({ name, passing: 'operand', read });
}

/** Blank is 0, TRUE is 1 and text is parsed. */
export const number = (name: string): Param<number> => ({ name, passing: 'scalar', read: toNumber });

/** Makes a kind of parameter that takes a number, and then rounds or refuses it. */
export function numberKind<T>(read: (value: number) => T | CellError): (name: string) => Param<T> {
  return scalarKind((value) => {
    const given = toNumber(value);
    return typeof given === 'number' ? read(given) : given;
  });
}

/** A number, cut toward zero. */
export const integer = numberKind((value) => Math.trunc(value) + 0);

/** A kind as the functions from the Analysis ToolPak have it: they refuse a boolean, and an argument that is left empty. */
export function strict<T>(kind: (name: string) => Param<T>): (name: string) => Param<T> {
  return (name) => {
    const param = kind(name);
    const read = (value: never): T | CellError => (typeof value === 'boolean' ? ERRORS.value : param.read(value));
    return { ...param, read, refusesEmpty: true };
  };
}

export const strictNumber = strict(number);
export const strictInteger = strict(integer);

export const text = scalarKind((value) => {
  if (typeof value === 'string') spend(value.length >> 4);
  return toText(value);
});

export const boolean = (name: string): Param<boolean> => ({ name, passing: 'scalar', read: toBoolean });

/** One value as it is, but not an error. */
export const scalar = scalarKind((value) => value);

/** One value as it is, errors included. */
export function scalarOrError(name: string): Param<Scalar> {
  return { name, passing: 'scalar', read: (value: Scalar) => value, takesErrors: true };
}

/** A range or an array; a lone value becomes an array of one. A lone error is passed on. */
export const grid = operandKind<Grid>((value) => (value instanceof CellError ? value : toGrid(value)));

/** A value, an array or a reference as it is, errors included. */
export function operand(name: string): Param<Operand> {
  return { name, passing: 'operand', read: (value: Operand) => value, takesErrors: true };
}

/** A parameter that may be left out. An empty argument, as in `F(1,,3)`, gets `empty` if that is given. */
export function optional<T>(param: Param<T>): Param<T | undefined>;
export function optional<T>(param: Param<T>, absent: NoInfer<T>, empty?: NoInfer<T>): Param<T>;
export function optional<T>(param: Param<T>, absent?: T, empty = absent): Param<T | undefined> {
  return { ...param, defaults: { absent, empty } };
}

/** Takes all remaining arguments, at least one unless wrapped in `optional(…, [])`. Comes last. */
export function repeated<T>(param: Param<T>): Param<T[]> {
  return { ...(param as Param<never>), repeats: [param] };
}

/** Takes all remaining arguments two at a time. Comes last. */
export function pairs<A, B>(first: Param<A>, second: Param<B>): Param<[A, B][]> {
  return { ...(first as Param<never>), repeats: [first, second] };
}

/** How a call is written, such as `SUMIF(range, criteria, [sum_range])`. */
export function signatureOf({ name, params }: Pick<FormulaFunction, 'name' | 'params'>): string {
  const written = params
    .filter(({ passing }) => passing !== 'frame')
    .map((param) => {
      const names = param.repeats ? `${param.repeats.map((item) => item.name).join(', ')}, …` : param.name;
      return param.defaults ? `[${names}]` : names;
    });
  return `${name}(${written.join(', ')})`;
}
