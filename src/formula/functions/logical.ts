import { CellError, ERRORS, type Scalar } from '../../values/scalar.js';
import { compareValues, toBoolean, toNumber } from '../coerce.js';
import type { Expression, Frame, Result } from '../evaluate/frame.js';
import { selectNumbers } from '../evaluate/kernels.js';
import { Grid, type Operand } from '../grid.js';
import { orRaise } from '../runtime.js';
import {
  boolean,
  define,
  operand,
  optional,
  pairs,
  repeated,
  scalarOrError,
  type FormulaFunction,
  type ShortCircuit,
} from './define.js';
import type { Family } from './family.js';

/**
 * Decides between `count` arguments, of which it reads only those that it has to. It gives the index of the one that is
 * the result, or else the result itself.
 */
type Decision = (valueAt: (index: number) => Scalar, count: number) => number | boolean | CellError;

function shortCircuit(decide: Decision): ShortCircuit {
  return (args: readonly Expression[], overArrays) =>
    (frame: Frame): Result => {
      const known: (Operand | undefined)[] = [];
      let hasArray = false;
      const decision = decide((index) => {
        const value = (known[index] = args[index].value(frame));
        if (!(value instanceof Grid)) return value;
        hasArray = true;
        return ERRORS.value;
      }, args.length);
      if (hasArray) return overArrays(frame, known);
      if (typeof decision !== 'number') return decision;
      if (known[decision] !== undefined) return known[decision];
      return args[decision].isEmpty ? 0 : args[decision].evaluate(frame);
    };
}

/** A function that gives one of its arguments, and evaluates no more of them than it must. */
function chooser(name: string, summary: string, params: FormulaFunction['params'], decide: Decision): FormulaFunction {
  const run = (...given: (Scalar | undefined | Scalar[] | Scalar[][])[]): Scalar => {
    const values = (Array.isArray(given[given.length - 1]) ? given.flat(2) : given) as Scalar[];
    const count = values[values.length - 1] === undefined ? values.length - 1 : values.length;
    const decision = decide((index) => values[index], count);
    return typeof decision === 'number' ? values[decision] : decision;
  };
  return { name, summary, params, run, shortCircuit: shortCircuit(decide) };
}

const decideIf: Decision = (valueAt, count) => {
  const condition = toBoolean(valueAt(0));
  return condition === true ? 1 : condition === false && count > 2 ? 2 : condition;
};

const decideIfs: Decision = (valueAt, count) => {
  for (let i = 0; i < count; i += 2) {
    const condition = toBoolean(valueAt(i));
    if (condition !== false) return condition === true ? i + 1 : condition;
  }
  return ERRORS.na;
};

const decideSwitch: Decision = (valueAt, count) => {
  const value = valueAt(0);
  if (value instanceof CellError) return value;
  for (let i = 1; i + 1 < count; i += 2) {
    const candidate = valueAt(i);
    if (candidate instanceof CellError) return candidate;
    if (compareValues(value, candidate) === 0) return i + 1;
  }
  return count % 2 === 0 ? count - 1 : ERRORS.na;
};

const decideChoice: Decision = (valueAt, count) => {
  const index = toNumber(valueAt(0));
  if (index instanceof CellError) return index;
  return index >= 1 && index < count ? Math.trunc(index) : ERRORS.value;
};

/** How many of the arguments' values are conditions, and how many of those hold. Empty text, and any text in a range, is passed over. */
function tally(operands: readonly Operand[]): { all: number; held: number } | CellError {
  let [all, held] = [0, 0];
  const count = (value: Scalar): void => {
    if (value === null || typeof value === 'string') return;
    all++;
    if (orRaise(value)) held++;
  };
  for (const item of operands) {
    if (item instanceof Grid) item.forEach(count);
    else if (item !== '') count(toBoolean(item));
  }
  return all === 0 ? ERRORS.value : { all, held };
}

function connective(name: string, summary: string, holds: (held: number, all: number) => boolean): FormulaFunction {
  const run = (operands: Operand[]): Scalar => {
    // Only XOR minds how often a condition holds.
    const counts = tally(operands.map((item) => (item instanceof Grid ? item.condensed(() => name === 'XOR') : item)));
    return counts instanceof CellError ? counts : holds(counts.held, counts.all);
  };
  return define(name, summary, [repeated(operand('logical'))], run, { returns: 'boolean' });
}

const value = scalarOrError;

export const logical: Family = {
  category: 'Logical',
  functions: [
    {
      ...chooser(
        'IF',
        'One value if a condition holds, and another if not.',
        [value('condition'), value('if_true'), optional(value('if_false'), undefined as never, 0)],
        decideIf,
      ),
      overRows: selectNumbers,
    },
    chooser(
      'IFS',
      'The value beside the first condition that holds.',
      [pairs(value('condition'), value('value'))],
      decideIfs,
    ),
    chooser(
      'SWITCH',
      'The result beside the first case that equals a value, or else the last argument.',
      [value('value'), value('case'), repeated(value('result'))],
      decideSwitch,
    ),
    chooser('CHOOSE', 'The value at a position in a list.', [value('index'), repeated(value('value'))], decideChoice),
    chooser('IFERROR', 'A value, or another if it is an error.', [value('value'), value('if_error')], (valueAt) =>
      valueAt(0) instanceof CellError ? 1 : 0,
    ),
    chooser('IFNA', 'A value, or another if it is #N/A.', [value('value'), value('if_na')], (valueAt) =>
      valueAt(0) === ERRORS.na ? 1 : 0,
    ),
    connective('AND', 'Whether all conditions hold.', (held, all) => held === all),
    connective('OR', 'Whether any condition holds.', (held) => held > 0),
    connective('XOR', 'Whether an odd number of conditions hold.', (held) => held % 2 === 1),
    define('NOT', 'The opposite of a condition.', [boolean('logical')], (holds) => !holds, { returns: 'boolean' }),
    define('TRUE', 'The value TRUE.', [], () => true, { returns: 'boolean' }),
    define('FALSE', 'The value FALSE.', [], () => false, { returns: 'boolean' }),
  ],
};
