/** Finds the rate above −100% at which a balance is zero. Each search is bounded, and gives NaN if it fails. */

type Balance = (rate: number) => number;

const MOST_STEPS = 200;
const HALVINGS = 100;
const FIRST_STEP = 0.001;
const TOLERANCE = 1e-7;
const WIDEST_SECANT_GROWTH = 1e5;
/** The search for a change of sign covers growth from e⁻³² to e³² a period. */
const WIDEST_LOG_GROWTH = 32;

/** The secant method, started and stopped as in Excel, so that of several roots the same one is found. */
function secant(f: (x: number) => number, start: number, direction: number): number {
  let [previous, x] = [start, start + direction * FIRST_STEP];
  let [previousValue, value] = [f(previous), f(x)];
  if (previousValue === 0) return start;
  for (let step = 0; step < MOST_STEPS && Number.isFinite(x); step++) {
    const gap = x - previous;
    const change = (value * gap) / (value - previousValue);
    [previous, previousValue] = [x, value];
    x -= change;
    value = f(x);
    // A small change alone may only mean that the previous point was far off.
    if (value === 0 || (Math.abs(change) < TOLERANCE && Math.min(Math.abs(value), Math.abs(gap)) < TOLERANCE)) return x;
  }
  return NaN;
}

/** A balance can fade to zero as growth goes to nothing or to infinity, and neither is a rate. */
const ifRate = (rate: number): number => (Math.abs(Math.log1p(rate)) < Math.log(WIDEST_SECANT_GROWTH) ? rate : NaN);

/** Like Excel's RATE, this gives up on a root that the guess doesn't lead to. */
export function rateNear(guess: number, balance: Balance): number {
  return ifRate(secant(balance, guess, -1));
}

function bisect(balance: Balance, from: number, to: number): number {
  const sign = Math.sign(balance(from));
  let [inside, outside] = [from, to];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (inside + outside) / 2;
    if (Math.sign(balance(middle)) === sign) inside = middle;
    else outside = middle;
  }
  return outside;
}

/** The rate that the guess leads to, or else the first one found by looking ever further to both sides of it. */
export function findRate(guess: number, balance: Balance): number {
  const sign = Math.sign(balance(guess));
  if (sign === 0) return guess;
  // The search runs over the discount rate, in which the worth of cash flows is a polynomial.
  const rateOf = (discount: number): number => 1 / (1 - discount) - 1;
  const near = ifRate(rateOf(secant((discount) => balance(rateOf(discount)), guess / (1 + guess), -sign)));
  if (!Number.isNaN(near)) return near;
  for (let reach = 0.01; reach < WIDEST_LOG_GROWTH; reach *= 1.25) {
    for (const far of [reach, -reach].map((shift) => (1 + guess) * Math.exp(shift) - 1)) {
      if (far > -1 && Math.sign(balance(far)) === -sign) return bisect(balance, guess, far);
    }
  }
  return NaN;
}

/** Whether there is money both paid and received, without which no rate balances them. */
export function changesSign(amounts: Float64Array): boolean {
  return amounts.some((amount) => amount > 0) && amounts.some((amount) => amount < 0);
}
