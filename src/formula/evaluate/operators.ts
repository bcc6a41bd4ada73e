import { foldCase } from '../../values/compare.js';
import { CellError, ERRORS, type Scalar } from '../../values/scalar.js';
import { compareValues, toNumber, toText } from '../coerce.js';
import { reserveText } from '../runtime.js';
import type { Arithmetic, ComparisonOperator, Operator } from '../syntax/parse.js';

const RESIDUE = 2 ** -50;

/** A sum that cancels to within the last bits is zero, so that 0.1 + 0.2 - 0.3 is. Whole numbers are exact. */
function add(a: number, b: number): number {
  const sum = a + b;
  return Math.abs(sum) < Math.abs(a) * RESIDUE && !Number.isInteger(sum) ? 0 : sum;
}

/** A negative number has a real root only if the root is odd. */
function power(base: number, exponent: number): number {
  if (base === 0 && exponent === 0) return NaN;
  const isOddRoot = base < 0 && Math.abs(1 / exponent) % 2 === 1;
  return isOddRoot ? -((-base) ** exponent) : base ** exponent;
}

/** Arithmetic on numbers. A result that isn't finite stands for an error. */
export function calculate(operator: Arithmetic, a: number, b: number): number {
  switch (operator) {
    case '+':
      return add(a, b);
    case '-':
      return add(a, -b) + 0;
    case '*':
      return a * b + 0;
    case '/':
      return a / b + 0;
    case '^':
      return power(a, b) + 0;
  }
}

/** Whether a comparison holds, given how its sides are ordered. */
export function holds(operator: ComparisonOperator, order: number): boolean {
  if (order === 0) return operator === '=' || operator === '<=' || operator === '>=';
  if (operator === '<>') return true;
  return order < 0 ? operator === '<' || operator === '<=' : operator === '>' || operator === '>=';
}

export function isArithmetic(operator: Operator): operator is Arithmetic {
  return '+-*/^'.includes(operator);
}

type Binary = (a: Scalar, b: Scalar) => Scalar;

function arithmetic(operator: Arithmetic): Binary {
  return (left, right) => {
    const a = typeof left === 'number' ? left : toNumber(left);
    if (typeof a !== 'number') return a;
    const b = typeof right === 'number' ? right : toNumber(right);
    if (typeof b !== 'number') return b;
    const result = calculate(operator, a, b);
    if (Number.isFinite(result)) return result;
    const dividesByZero = operator === '/' ? b === 0 : operator === '^' && a === 0 && b < 0;
    return dividesByZero ? ERRORS.div0 : ERRORS.num;
  };
}

function comparison(operator: ComparisonOperator): Binary {
  const needsOrder = operator !== '=' && operator !== '<>';
  return (a, b) => {
    if (a instanceof CellError) return a;
    if (b instanceof CellError) return b;
    if (needsOrder || typeof a !== 'string' || typeof b !== 'string') return holds(operator, compareValues(a, b));
    return holds(operator, a === b || foldCase(a) === foldCase(b) ? 0 : 1);
  };
}

function concatenate(left: Scalar, right: Scalar): Scalar {
  const [a, b] = [toText(left), toText(right)];
  if (typeof a !== 'string') return a;
  if (typeof b !== 'string') return b;
  reserveText(a.length + b.length);
  return a + b;
}

/** Each operator on two values. */
export const OPERATORS = Object.fromEntries([
  ['&', concatenate],
  ...(['+', '-', '*', '/', '^'] as const).map((operator) => [operator, arithmetic(operator)]),
  ...(['=', '<>', '<', '<=', '>', '>='] as const).map((operator) => [operator, comparison(operator)]),
]) as Record<Operator, Binary>;
