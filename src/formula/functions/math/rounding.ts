import { ERRORS, type Scalar } from '../../../values/scalar.js';
import { roundTo15Digits } from '../../../values/text.js';
import { define, integer, number, optional, strictNumber } from '../define.js';
import type { Family } from '../family.js';

type Rounder = (value: number) => number;

/** Read from text because `10 ** n` is slow, and not always the nearest number. */
const POWERS_OF_TEN = Float64Array.from({ length: 309 }, (_, power) => +`1e${power}`);

/**
 * A number as Excel sees it before rounding, at 15 digits: 1.005 * 100 is 100.5, not 100.49999999999999. That matters
 * only next to a whole or a half, so the slow conversion is kept for the few numbers that need it.
 */
function settle(value: number): number {
  const boundary = Math.floor(value * 2 + 0.5) / 2;
  const distance = Math.abs(value - boundary);
  const size = Math.abs(value);
  if (distance > size * 5e-15 || size >= 1e14) return value;
  return distance < size * 5e-16 ? boundary : roundTo15Digits(value);
}

const down: Rounder = (value) => Math.floor(settle(value));
const up: Rounder = (value) => Math.ceil(settle(value));
const nearest: Rounder = (value) => Math.round(settle(value));

/** Rounds the size of a number and keeps its sign. */
function toDigits(value: number, digits: number, round: Rounder): number {
  const scale = POWERS_OF_TEN[Math.min(Math.abs(digits), 308)];
  const scaled = digits < 0 ? Math.abs(value) / scale : Math.abs(value) * scale;
  if (scaled >= 2 ** 53) return value;
  const size = digits < 0 ? round(scaled) * scale : round(scaled) / scale;
  return value < 0 ? -size : size;
}

/** Rounds as ROUND does, a half away from zero. */
export function roundHalfAway(value: number, digits: number): number {
  return toDigits(value, digits, nearest);
}

const truncate = (value: number, digits: number): number => toDigits(value, digits, down);

function toMultiple(value: number, step: number, round: Rounder): number {
  return step === 0 ? 0 : round(value / step) * step;
}

function ceiling(value: number, step: number): Scalar {
  return value > 0 && step < 0 ? ERRORS.num : toMultiple(value, step, up);
}

function floor(value: number, step: number): Scalar {
  if (value !== 0 && step === 0) return ERRORS.div0;
  return value > 0 && step < 0 ? ERRORS.num : toMultiple(value, step, down);
}

/** The step's own sign is ignored. A mode other than 0 treats a negative number as the mirror of a positive one. */
function byMode(round: Rounder): (value: number, step: number, mode?: number) => number {
  return (value, step, mode) => toMultiple(value, mode && value < 0 ? -Math.abs(step) : Math.abs(step), round);
}

const value = number('number');
const withDigits = [value, integer('digits')] as const;
const withStep = [value, number('significance')] as const;
const withOptionalStep = [value, optional(number('significance'), 1)] as const;
const withMode = [...withOptionalStep, optional(number('mode'), 0)] as const;

export const rounding: Family = {
  category: 'Math',
  functions: [
    define('ROUND', 'Rounds to a number of digits.', withDigits, roundHalfAway),
    define('ROUNDUP', 'Rounds away from zero.', withDigits, (n, digits) => toDigits(n, digits, up)),
    define('ROUNDDOWN', 'Rounds toward zero.', withDigits, truncate),
    define('TRUNC', 'Cuts off the fraction.', [value, optional(integer('digits'), 0)], truncate),
    define('INT', 'Rounds down to a whole number.', [value], down),
    define('EVEN', 'Rounds away from zero to an even number.', [value], (n) => toMultiple(n, n < 0 ? -2 : 2, up)),
    define('ODD', 'Rounds away from zero to an odd number.', [value], (n) => {
      return (n < 0 ? -1 : 1) * (2 * Math.floor(up(Math.abs(n)) / 2) + 1);
    }),
    define(
      'MROUND',
      'Rounds to the nearest multiple.',
      [strictNumber('number'), strictNumber('multiple')],
      (n, step) => (Math.sign(n) * step < 0 ? ERRORS.num : toMultiple(n, step, nearest)),
    ),
    define('CEILING', 'Rounds up to a multiple.', withStep, ceiling),
    define('CEILING.MATH', 'Rounds up to a multiple; with a mode, away from zero.', withMode, byMode(up)),
    define('CEILING.PRECISE', 'Rounds up to a multiple of either sign.', withOptionalStep, byMode(up)),
    define('ISO.CEILING', 'Rounds up to a multiple of either sign.', withOptionalStep, byMode(up)),
    define('FLOOR', 'Rounds down to a multiple.', withStep, floor),
    define('FLOOR.MATH', 'Rounds down to a multiple; with a mode, toward zero.', withMode, byMode(down)),
    define('FLOOR.PRECISE', 'Rounds down to a multiple of either sign.', withOptionalStep, byMode(down)),
  ],
};
