import { compareValues } from '../formula/coerce.js';
import type { RuleOperator } from '../store/looks/rules.js';
import { isError, type Scalar } from '../values/scalar.js';

export const takesTwoValues = (operator: RuleOperator): boolean => operator === 'between' || operator === 'notBetween';

/** Whether a value stands to one or two others as the operator asks. An error stands in no relation to anything. */
export function compares(value: Scalar, operator: RuleOperator, bounds: readonly Scalar[]): boolean {
  if (bounds.length === 0 || isError(value) || bounds.some(isError)) return false;
  const [first, second = first] = bounds.map((bound) => Math.sign(compareValues(value, bound)));
  return {
    // Excel takes the two ends in either order.
    between: first * second <= 0,
    notBetween: first * second > 0,
    equal: first === 0,
    notEqual: first !== 0,
    greaterThan: first > 0,
    greaterThanOrEqual: first >= 0,
    lessThan: first < 0,
    lessThanOrEqual: first <= 0,
  }[operator];
}

/** Whether a rule's formula holds: it gives TRUE, or a number other than 0. */
export const isTrue = (result: Scalar): boolean => result === true || (typeof result === 'number' && result !== 0);
