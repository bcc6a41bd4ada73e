/** The arithmetic of equal payments at a fixed rate, arranged so that tiny rates and long terms keep their digits. */

/** What one unit paid at the end of each period has grown to: ((1 + rate)^periods − 1) / rate. */
export function annuityFactor(rate: number, periods: number): number {
  if (rate === 0) return periods;
  return (Math.abs(rate) < 0.01 ? Math.expm1(periods * Math.log1p(rate)) : (1 + rate) ** periods - 1) / rate;
}

/** What a payment is worth at the end of its period. Any `type` but 0 means that it is made at the start. */
export function timing(rate: number, type: number): number {
  return type === 0 ? 1 : 1 + rate;
}

export function futureValue(rate: number, periods: number, payment: number, present: number, type: number): number {
  return -present * (1 + rate) ** periods - payment * timing(rate, type) * annuityFactor(rate, periods);
}

export function payment(rate: number, periods: number, present: number, future: number, type: number): number {
  if (rate <= -1) return NaN;
  return (present / annuityFactor(rate, -periods) - future / annuityFactor(rate, periods)) / timing(rate, type);
}

/** The share of a loan that `count` payments repay, beginning with that of period `first`. */
export function repaidShare(rate: number, periods: number, first: number, count: number): number {
  return ((1 + rate) ** (first + count - 1 - periods) * annuityFactor(rate, -count)) / annuityFactor(rate, -periods);
}

/** The worth, at the time of the first, of amounts that are one period apart. */
export function discount(rate: number, amounts: ArrayLike<number>): number {
  let worth = 0;
  // In Excel's order of operations, which decides the digits when the amounts nearly cancel.
  for (let i = 0, growth = 1; i < amounts.length; i++, growth *= 1 + rate) worth += amounts[i] && amounts[i] / growth;
  return worth;
}
