import { ERRORS } from '../../../values/scalar.js';
import { define, integer, number, type FormulaFunction } from '../define.js';

const LONGEST_SHIFT = 53;

const fitsIn48Bits = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 48;

function bitwise(name: string, where: string, combine: (a: bigint, b: bigint) => bigint): FormulaFunction {
  return define(
    name,
    `The bits that are set in ${where} of two numbers.`,
    [number('number1'), number('number2')],
    (a, b) => (fitsIn48Bits(a) && fitsIn48Bits(b) ? Number(combine(BigInt(a), BigInt(b))) : ERRORS.num),
  );
}

function shift(name: string, side: 'left' | 'right'): FormulaFunction {
  return define(
    name,
    `Shifts a number's bits to the ${side}.`,
    [number('number'), integer('shift_amount')],
    (value, bits) => {
      const shifted = Math.floor(value * 2 ** (side === 'left' ? bits : -bits));
      return fitsIn48Bits(value) && Math.abs(bits) <= LONGEST_SHIFT && fitsIn48Bits(shifted) ? shifted : ERRORS.num;
    },
  );
}

export const bitFunctions: FormulaFunction[] = [
  bitwise('BITAND', 'both', (a, b) => a & b),
  bitwise('BITOR', 'either', (a, b) => a | b),
  bitwise('BITXOR', 'just one', (a, b) => a ^ b),
  shift('BITLSHIFT', 'left'),
  shift('BITRSHIFT', 'right'),
];
