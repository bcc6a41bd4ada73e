const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
/** From here up, five terms of Stirling's series are exact to the last digit. */
const STIRLING_START = 16;
const LARGEST_GAMMA_ARGUMENT = 172;

/** What Stirling's formula lacks: ln Γ(x) − ((x − ½) ln x − x + ln √2π), for x > 0. */
export function stirlingError(x: number): number {
  if (x < STIRLING_START) return stirlingError(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1;
  const s = 1 / (x * x);
  return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / x;
}

/** n × (n − 1) × …, with `count` factors. Stops as soon as it overflows. */
export function fallingFactorial(n: number, count: number): number {
  let product = 1;
  for (let i = 0; i < count && product < Infinity; i++) product *= n - i;
  return product;
}

/** ln Γ(x), for x > 0. */
export function logGamma(x: number): number {
  if (x >= STIRLING_START) return (x - 0.5) * Math.log(x) - x + LOG_ROOT_TWO_PI + stirlingError(x);
  if (x < 0.5) return logGamma(x + 1) - Math.log(x);
  // Measured from the nearest whole number, so that the zeros at 1 and 2 keep their digits.
  const whole = Math.round(x);
  const offset = x - whole;
  const far = STIRLING_START + 1;
  let change = (far - 0.5) * Math.log1p(offset / far) + offset * (Math.log(far + offset) - 1);
  change += stirlingError(far + offset) - stirlingError(far);
  for (let k = whole; k < far; k++) change -= Math.log1p(offset / k);
  return Math.log(fallingFactorial(whole - 1, whole - 1)) + change;
}

/** Γ(x); NaN at zero and the negative whole numbers. */
export function gamma(x: number): number {
  if (x >= LARGEST_GAMMA_ARGUMENT) return Infinity;
  if (Number.isInteger(x)) return x > 0 ? fallingFactorial(x - 1, x - 1) : NaN;
  if (x > 0) return Math.exp(logGamma(x));
  const whole = Math.round(x);
  const sine = Math.sin(Math.PI * (x - whole)) * (whole % 2 === 0 ? 1 : -1);
  return Math.PI / sine / gamma(1 - x);
}
