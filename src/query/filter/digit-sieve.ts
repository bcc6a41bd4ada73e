import { isDateType } from '../../values/scalar.js';
import type { Notation } from '../../values/text.js';

/** A format that writes a number's digits once and adds none of its own, such as "$#,##0.00" or "0.0%". */
const SIMPLE_FORMAT = /^[$€£¥ ]*(?:#,##)?0(?:\.(0{1,6}))?(%?)[$€£¥ ]*$/;
const UNFORMATTED_DECIMALS = 4;
const MOST_DIGITS = 9;

/** Whether the digits of a whole number, with zeros in front, hold those of `sought`, which is below `modulus`. */
function holdsDigits(whole: number, leastLength: number, sought: number, modulus: number): boolean {
  for (let rest = whole, left = leastLength; rest > 0 || left > 0; left--) {
    if (rest - Math.floor(rest / modulus) * modulus === sought) return true;
    rest = Math.floor(rest / 10);
  }
  return false;
}

/**
 * Rules out, by arithmetic alone, most of the numbers whose text can't hold `text`. Writing a number out takes
 * many times as long. It never rules out one that does.
 */
export function digitSieve(text: string, { type, format }: Notation): (value: number) => boolean {
  const digits = text.replace(/\D/g, '').slice(0, MOST_DIGITS);
  const simple = format ? SIMPLE_FORMAT.exec(format) : undefined;
  if (digits === '' || simple === null || (!format && isDateType(type))) return () => true;
  const decimals = simple ? (simple[1] ?? '').length : UNFORMATTED_DECIMALS;
  const scale = 10 ** (decimals + (simple?.[2] ? 2 : 0));
  const [sought, modulus] = [Number(digits), 10 ** digits.length];
  return (value) => {
    const scaled = Math.abs(value) * scale;
    const whole = Math.round(scaled);
    const isCertain = whole < 1e12 && (simple ? Math.abs(scaled - whole) < 0.49 : whole / scale === Math.abs(value));
    return !isCertain || holdsDigits(whole, decimals + 1, sought, modulus);
  };
}
