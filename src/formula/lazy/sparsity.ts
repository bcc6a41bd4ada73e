// `(B:B=B1)*(C:C=C1)*D:D` is 0 in nearly every row. This works out from indexes which rows may hold anything else.
import { ERRORS, isError, type Scalar } from '../../values/scalar.js';
import { toBoolean } from '../coerce.js';
import { isArithmetic } from '../evaluate/operators.js';
import { NO_ROWS, boundOf, errorRows, isUnfit, stored, tailRows, unfitRows, union, type RowList } from './odd-rows.js';
import { Computed, Fixed, type Series, type Stored } from './series.js';
import { Sieve, equalityKey } from './sieve.js';

/** Every row holds `rest`, but for those that are `listed` and those that pass the `sieve`. */
export interface Sparsity {
  readonly rest: Scalar;
  readonly sieve: Sieve | undefined;
  readonly listed: RowList;
}

/** No fewer than {@link rowsOf} gives. */
export const sizeOf = ({ sieve, listed }: Sparsity): number => listed.length + (sieve?.size ?? 0);

/** The rows that may hold something else than the rest. */
export const rowsOf = ({ sieve, listed }: Sparsity): RowList => (sieve ? union(sieve.rows, listed) : listed);

/** `rest` wherever all of the parts hold theirs. */
function eitherOf(rest: Scalar, parts: readonly Sparsity[]): Sparsity {
  const varying = parts.filter(({ sieve, listed }) => sieve ?? listed.length > 0);
  if (varying.length === 1) return { rest, sieve: varying[0].sieve, listed: varying[0].listed };
  return { rest, sieve: undefined, listed: varying.map(rowsOf).reduce(union, NO_ROWS) };
}

/** `rest` wherever one of two parts holds its own, unless the row is `odd`. */
function bothOf(rest: Scalar, a: Sparsity, b: Sparsity, odd: RowList): Sparsity {
  const sieve = a === b ? a.sieve : a.sieve && b.sieve && a.sieve.and(b.sieve);
  return { rest, sieve, listed: union(a === b ? a.listed : union(a.listed, b.listed), odd) };
}

function ofEquality(column: Stored, wanted: Scalar, rest: boolean, height: number): Sparsity | undefined {
  const key = equalityKey(wanted);
  const sieve = isError(wanted) ? undefined : Sieve.of(column, key, height);
  if (!sieve) return undefined;
  const inTail = equalityKey(column.tail) === key ? tailRows(column, height) : NO_ROWS;
  return { rest, sieve, listed: union(errorRows(column, height), inTail) };
}

/** Outside the `unfit` rows, a series counts as numbers that are no larger than `bound`. */
interface Numeric {
  readonly unfit: RowList;
  readonly bound: number;
}

function mayBeErrors(series: Stored | Computed, height: number): RowList {
  const sparsity = sparsityOf(series, height);
  return sparsity && !isError(sparsity.rest) ? rowsOf(sparsity) : errorRows(stored(series, height), height);
}

function numericOf(series: Series, height: number): Numeric {
  if (series instanceof Fixed)
    return { unfit: NO_ROWS, bound: isUnfit(series.value) ? Infinity : Math.abs(Number(series.value)) };
  const operator = series instanceof Computed && !series.whole ? series.fn.actsAs : undefined;
  if (series instanceof Computed && (operator === '*' || operator === '+' || operator === '-')) {
    const [a, b] = series.operands.map((operand) => numericOf(operand, height));
    return { unfit: union(a.unfit, b.unfit), bound: operator === '*' ? a.bound * b.bound : a.bound + b.bound };
  }
  if (series instanceof Computed && operator && operator !== 'IF' && operator !== '&' && !isArithmetic(operator)) {
    let [unfit, bound] = [NO_ROWS, 1];
    for (const operand of series.operands) {
      if (!(operand instanceof Fixed)) unfit = union(unfit, mayBeErrors(operand, height));
      else if (isError(operand.value)) bound = Infinity;
    }
    return { unfit, bound };
  }
  const sparsity = sparsityOf(series, height);
  if (sparsity && !isUnfit(sparsity.rest)) return { unfit: rowsOf(sparsity), bound: Math.abs(Number(sparsity.rest)) };
  const column = stored(series, height);
  return { unfit: unfitRows(column, height), bound: boundOf(column) };
}

/** A zero decides a product, and as the divisor a quotient, wherever the other side is a number. */
function ofZeros({ fn, operands }: Computed, parts: (Sparsity | undefined)[], height: number): Sparsity | undefined {
  const isZero = (part: Sparsity | undefined, i: number): part is Sparsity =>
    part !== undefined && !part.rest && part.rest !== '' && (i === 1 || fn.actsAs === '*');
  const zeros = parts.filter(isZero);
  if (zeros.length === 0) return undefined;
  let odd = NO_ROWS;
  for (let i = 0; i < 2; i++) {
    if (!isZero(parts[1 - i], 1 - i)) continue;
    const { unfit, bound } = numericOf(operands[i], height);
    if (!Number.isFinite(bound)) return undefined;
    odd = union(odd, unfit);
  }
  return bothOf(fn.actsAs === '*' ? 0 : ERRORS.div0, zeros[0], zeros[zeros.length - 1], odd);
}

/** Where the condition holds its rest, only the branch that this picks matters. */
function ofChoice({ fn, operands }: Computed, parts: (Sparsity | undefined)[], height: number): Sparsity | undefined {
  const [condition, ifTrue, ifFalse] = parts;
  if (!condition) return undefined;
  const choice = toBoolean(condition.rest);
  const branch = isError(choice) ? 0 : choice ? 1 : 2;
  const chosen = branch < parts.length ? parts[branch] : condition;
  if (!chosen) return undefined;
  const rest = fn.compute(parts.map((part) => part?.rest ?? null));
  // In IF(a, IF(b, x)) both conditions must hold.
  const isNested = choice === false && ifTrue?.rest === rest && (!ifFalse || sizeOf(ifFalse) === 0);
  const outer = isNested && ifTrue.sieve ? numericOf(operands[0], height) : undefined;
  if (ifTrue && outer && Number.isFinite(outer.bound)) return bothOf(rest, condition, ifTrue, outer.unfit);
  return eitherOf(rest, chosen === condition ? [condition] : [condition, chosen]);
}

/** What is known of the first `height` rows of a series without computing them. */
export function sparsityOf(series: Series, height: number): Sparsity | undefined {
  if (!(series instanceof Computed))
    return series instanceof Fixed ? { rest: series.value, sieve: undefined, listed: NO_ROWS } : undefined;
  const { fn, operands } = series;
  const { actsAs } = fn;
  const parts = operands.map((operand) => sparsityOf(operand, height));
  if (actsAs === 'IF') return ofChoice(series, parts, height);
  const [left, right] = parts;
  if (actsAs && actsAs !== '&' && left && isError(left.rest)) return left;
  const isProduct = actsAs === '*' || actsAs === '/';
  const ofProduct =
    isProduct && !operands.some((operand) => operand instanceof Fixed) && ofZeros(series, parts, height);
  if (ofProduct) return ofProduct;
  if (parts.every((part) => part !== undefined)) return eitherOf(fn.compute(parts.map(({ rest }) => rest)), parts);
  if (actsAs !== '=' && actsAs !== '<>') return undefined;
  const [column, wanted] = right ? operands : operands.toReversed();
  return wanted instanceof Fixed && !(column instanceof Fixed)
    ? ofEquality(stored(column, height), wanted.value, actsAs === '<>', height)
    : undefined;
}
