/** How many digits of a computed number to show a person: cents of a large one, six digits of a small one. */
export function readableDigits(value: number): Intl.NumberFormatOptions {
  return Math.abs(value) < 100 ? { maximumSignificantDigits: 6 } : { maximumFractionDigits: 2 };
}
