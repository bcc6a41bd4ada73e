/** Finds the rate above −100% at which a balance is zero. Each search is bounded, and gives NaN if it fails. */

type Balance = (rate: number) => number;

const MOST_STEPS = 100;
/** The search for a change of sign covers growth from e⁻³² to e³² a period. */
const WIDEST_LOG_GROWTH = 32;

/** Newton's method. Like Excel, it gives up on a root that the guess doesn't lead to. */
export function rateNear(guess: number, balance: Balance): number {
  for (let step = 0, rate = guess; step < MOST_STEPS && rate > -1; step++) {
    const nudge = (1 + rate) * 1e-7;
    const value = balance(rate);
    const change = value && (value * nudge) / (balance(rate + nudge) - value);
    rate -= change;
    if (Math.abs(change) < (1 + rate) * 1e-12) return rate;
  }
  return NaN;
}

function bisect(balance: Balance, from: number, to: number): number {
  const sign = Math.sign(balance(from));
  let [inside, outside] = [from, to];
  for (let step = 0; step < MOST_STEPS; step++) {
    const middle = (inside + outside) / 2;
    if (Math.sign(balance(middle)) === sign) inside = middle;
    else outside = middle;
  }
  return outside;
}

/** The rate that the guess leads to, or else the first one found by looking ever further to both sides of it. */
export function findRate(guess: number, balance: Balance): number {
  const near = rateNear(guess, balance);
  if (!Number.isNaN(near)) return near;
  const sign = Math.sign(balance(guess));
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
