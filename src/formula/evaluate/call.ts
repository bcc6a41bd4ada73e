import { CellError, ERRORS, type Scalar } from '../../values/scalar.js';
import { valuesOf } from '../functions/collect.js';
import type { FormulaFunction, Param } from '../functions/define.js';
import { ArrayGrid, Grid, type Operand } from '../grid.js';
import { lazily } from '../lazy/lazy-column.js';
import type { ItemFunction } from '../lazy/series.js';
import { spend } from '../runtime.js';
import {
  Lambda,
  NOTHING,
  ROW,
  Union,
  cellsReadBy,
  constant,
  expression,
  reachOf,
  toOperand,
  variationOf,
  type Expression,
  type Frame,
  type Kernel,
  type Result,
} from './frame.js';
import { kernelOf, mapRows, rewritingKernel, singleValue } from './kernels.js';
import { lift } from './lift.js';
import { ReferenceArray } from './reference-array.js';
import { oncePerValues } from './repeats.js';

const STEPS_PER_CALL = 16;
/** For the memory that it holds. */
const STEPS_PER_REFERENCE = 128;

const writtenParams = (fn: FormulaFunction): Param<unknown>[] => fn.params.filter(({ passing }) => passing !== 'frame');

/** The parameter that takes each of `count` arguments, unless the function can't take that many. */
export function paramsFor(fn: FormulaFunction, count: number): Param<unknown>[] | undefined {
  const written = writtenParams(fn);
  const fixed = written.filter(({ repeats }) => !repeats);
  const repeats = written.at(-1)?.repeats;
  const extra = count - fixed.length;
  if (count <= written.findLastIndex(({ defaults }) => !defaults)) return undefined;
  if (extra > 0 && (!repeats || extra % repeats.length !== 0)) return undefined;
  return Array.from({ length: count }, (_, i) => fixed[i] ?? repeats?.[(i - fixed.length) % repeats.length]);
}

function flattened({ ranges }: Union): Grid {
  const values = ranges.flatMap((range) => valuesOf(range.slice(0, 0, range.usedHeight || 1, range.usedWidth || 1)));
  return new ArrayGrid(values.length, 1, values);
}

function read(param: Param<unknown>, argument: Result): unknown {
  if (typeof argument !== 'object' || param.passing === 'anything') return param.read(argument as never);
  if (argument instanceof Lambda) return ERRORS.value;
  return param.read((argument instanceof Union ? flattened(argument) : argument) as never);
}

const checkedNumber = (value: number): Scalar => (Number.isFinite(value) ? value + 0 : ERRORS.num);

function checked(result: Result): Result {
  if (typeof result === 'number') return checkedNumber(result);
  if (!(result instanceof ArrayGrid)) return result;
  const isOdd = (value: Scalar): boolean => typeof value === 'number' && !Object.is(checkedNumber(value), value);
  if (!result.values.some(isOdd)) return result;
  const values = result.values.map((value) => (typeof value === 'number' ? checkedNumber(value) : value));
  return new ArrayGrid(result.height, result.width, values);
}

/** Runs a function on evaluated arguments. No parameter that takes a single value is given a grid here. */
type Apply = (frame: Frame, values: readonly Result[]) => Result;

function applier(fn: FormulaFunction, params: readonly Param<unknown>[], args: readonly Expression[]): Apply {
  const offset = fn.params[0]?.passing === 'frame' ? 1 : 0;
  const absent = fn.params.map(({ defaults }) => defaults?.absent);
  const groupSize = fn.params.at(-1)?.repeats?.length ?? 0;
  const fixedCount = Math.min(args.length, fn.params.length - offset - Math.sign(groupSize));
  const emptyDefaults = args.map((arg, i) => (arg.isEmpty ? params[i].defaults : undefined));
  if (args.some(({ isEmpty }, i) => isEmpty && params[i].refusesEmpty && !params[i].defaults)) return () => ERRORS.na;
  const run = fn.run as (...input: unknown[]) => Result;

  const readAndRun: Apply = (frame, values) => {
    const input = absent.slice();
    if (offset > 0) input[0] = frame;
    for (let i = 0; i < fixedCount; i++) {
      const defaults = emptyDefaults[i];
      const value = (input[i + offset] = defaults ? defaults.empty : read(params[i], values[i]));
      if (value instanceof CellError && !params[i].takesErrors)
        return (args[i].reach?.length && params[i].ofUnfitCell) || value;
    }
    if (fixedCount === params.length) return run(...input);
    const rest: unknown[] = [];
    for (let i = fixedCount; i < params.length; i++) {
      const argument = values[i];
      const isSpread = argument instanceof Union && groupSize === 1 && params[i].passing === 'operand';
      for (const area of isSpread ? argument.ranges : [argument]) {
        const value = read(params[i], area);
        if (value instanceof CellError && !params[i].takesErrors) return value;
        rest.push(groupSize === 2 && (i - fixedCount) % 2 === 1 ? [rest.pop(), value] : value);
      }
    }
    input[input.length - 1] = rest;
    return run(...input);
  };

  return (frame, values) => {
    spend(STEPS_PER_CALL);
    try {
      return checked(readAndRun(frame, values));
    } catch (thrown) {
      if (thrown instanceof CellError) return thrown;
      throw thrown;
    }
  };
}

function firstValue(result: Result): Scalar {
  const operand = toOperand(result);
  return operand instanceof Grid ? operand.get(0, 0) : operand;
}

/** `apply` as a function of the arguments at `places` alone. */
function overPlaces(apply: Apply, frame: Frame, values: Result[], places: number[]): (items: Result[]) => Result {
  return (items) => {
    for (let i = 0; i < places.length; i++) values[places[i]] = items[i];
    return apply(frame, values);
  };
}

/** Runs a function item by item. `lists` has those of the grids that give references in place of values. */
function overArrays(
  fn: FormulaFunction,
  compute: (items: Result[]) => Result,
  given: readonly Grid[],
  lists: readonly (ReferenceArray | undefined)[],
): Grid {
  const grids = given.map((grid, i) => lists[i]?.indexes ?? grid);
  if (lists.some(Boolean)) {
    return lift(grids, (items) => firstValue(compute(items.map((item, i) => lists[i]?.itemAt(item) ?? item))));
  }
  if (!fn.readsAnywhere) return lift(grids, (items) => firstValue(compute(items)));
  const references: Result[] = [];
  const indexes = lift(grids, (items) => {
    spend(STEPS_PER_REFERENCE);
    return references.push(compute(items)) - 1;
  });
  return new ReferenceArray(indexes, references);
}

/** For a function that takes single values and no frame. */
function itemFunctionOf({ name }: FormulaFunction, apply: Apply): ItemFunction {
  return { actsAs: name === 'IF' ? name : undefined, compute: (items) => firstValue(apply(undefined as never, items)) };
}

function callKernel(
  fn: FormulaFunction,
  apply: Apply,
  params: readonly Param<unknown>[],
  args: readonly Expression[],
): Kernel | undefined {
  // A kernel gives values, so it can't feed a parameter that would treat a reference otherwise.
  const takesValue = (arg: Expression, i: number): boolean =>
    params[i].passing === 'scalar' || (arg.variesWith !== NOTHING && arg.reach?.length === 0);
  const places = args.flatMap((arg, i) => (takesValue(arg, i) ? i : []));
  const kernels = places.flatMap((place) => kernelOf(args[place]) ?? []);
  if (kernels.length < places.length || args.some((arg, i) => !takesValue(arg, i) && arg.variesWith !== NOTHING)) {
    return undefined;
  }
  const [place, ...otherVarying] = places.filter((i) => args[i].variesWith !== NOTHING);
  const isRewriting = fn.returns === 'text' && params.every(({ passing }) => passing === 'scalar');
  if (isRewriting && place !== undefined && otherVarying.length === 0) {
    return rewritingKernel(kernels[place], (frame) => {
      const values = args.map((arg, i) => (i === place ? null : singleValue(arg.evaluate(frame))));
      return (value) => {
        values[place] = value;
        return singleValue(apply(frame, values));
      };
    });
  }
  return (frame, slots) => {
    const values = args.map((arg, i) => (takesValue(arg, i) ? null : arg.evaluate(frame)));
    const compute = overPlaces(apply, frame, values, places);
    const inputs = kernels.map((kernel) => kernel(frame, slots));
    return fn.overRows?.(inputs) ?? mapRows(inputs, (items) => singleValue(compute(items)));
  };
}

/** A call of a function, with `params` from {@link paramsFor}. */
export function callExpression(
  fn: FormulaFunction,
  params: readonly Param<unknown>[],
  args: readonly Expression[],
): Expression {
  const apply = applier(fn, params, args);
  const { runsPerReference } = fn;
  const isScalar = params.map(({ passing }) => passing === 'scalar');
  const evaluators = args.map((arg, i) => (isScalar[i] ? arg.value : arg.evaluate));

  const isOwnPosition = fn.usesPosition && !(fn.locatesArgument && args.length > 0 && !args[0].isEmpty);
  const differsByCell = fn.isVolatile || isOwnPosition || fn.readsAnywhere;
  const isPure = !differsByCell && fn.params.every(({ passing }) => passing !== 'frame') && isScalar.every(Boolean);
  let itemFunction: ItemFunction | undefined;

  const evaluate = (frame: Frame, known?: readonly (Operand | undefined)[]): Result => {
    const values = new Array<Result>(evaluators.length);
    let places: number[] | undefined;
    for (let i = 0; i < evaluators.length; i++) {
      const value = (values[i] = known?.[i] ?? evaluators[i](frame));
      if (isScalar[i] ? value instanceof Grid : runsPerReference && value instanceof ReferenceArray)
        (places ??= []).push(i);
    }
    if (!places) return apply(frame, values);
    const column = isPure && lazily((itemFunction ??= itemFunctionOf(fn, apply)), values as Operand[]);
    if (column) return column;
    const given = places.map((place) => values[place] as Grid);
    const lists = places.map((place, i) => (isScalar[place] ? undefined : (given[i] as ReferenceArray)));
    return overArrays(fn, overPlaces(apply, frame, values, places), given, lists);
  };

  const passed = fn.shortCircuit ? args : fn.passesReferences ? args.filter((_, i) => !isScalar[i]) : [];
  const varyingArrays = args.filter((arg, i) => !isScalar[i] && arg.variesWith !== NOTHING);
  // A function that is handed a moving reference may look at more than the value of its cell.
  const getsMovingReference = varyingArrays.some(
    ({ reach }) => !reach?.every(({ top, bottom }) => top.isAbsolute && bottom.isAbsolute),
  );
  const cells = differsByCell || getsMovingReference ? undefined : cellsReadBy(args);
  const run = fn.shortCircuit?.(args, evaluate) ?? evaluate;
  return expression(cells && varyingArrays.length > 0 ? oncePerValues(run, cells) : run, {
    cells,
    variesWith: differsByCell ? ROW : variationOf(args),
    reach: fn.readsAnywhere ? undefined : reachOf(passed),
    kernel: differsByCell ? undefined : callKernel(fn, apply, params, args),
  });
}

/** Calls a function on results that are already there. */
export function callWith(fn: FormulaFunction, frame: Frame, results: readonly (Result | undefined)[]): Result {
  const params = paramsFor(fn, results.length);
  if (!params) return ERRORS.value;
  const args = results.map((result) =>
    result === undefined
      ? { ...constant(null), isEmpty: true }
      : expression(() => result, { variesWith: NOTHING, reach: [] }),
  );
  spend(STEPS_PER_CALL * 16);
  return callExpression(fn, params, args).evaluate(frame);
}
