/** Complex numbers, which a sheet holds as text such as "3+4i". */
import { CellError, ERRORS, type Scalar } from '../../../values/scalar.js';
import { numberToText } from '../../coerce.js';
import { Grid, type Operand } from '../../grid.js';
import { orRaise } from '../../runtime.js';
import {
  GIVES_TEXT,
  define,
  operand,
  optional,
  repeated,
  scalarKind,
  strict,
  strictNumber,
  text,
  type FormulaFunction,
} from '../define.js';
import * as math from './complex-math.js';

/** A complex number with the letter that it was written with, if it had an imaginary part. */
interface Written extends math.Complex {
  unit?: string;
}

const SIZE = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;
const NOTATION = new RegExp(`^(?:([+-]?${SIZE})(?=[+-]|$))?(?:([+-]?)(${SIZE})?([ij]))?$`);
const LONGEST_NOTATION = 255;

function parse(value: Scalar): Written | CellError {
  if (value instanceof CellError) return value;
  if (typeof value === 'boolean') return ERRORS.value;
  if (typeof value !== 'string') return { re: value ?? 0, im: 0 };
  const match = value.length <= LONGEST_NOTATION && NOTATION.exec(value);
  if (!match) return ERRORS.num;
  const [, real = '0', sign, size = '1', unit] = match;
  return { re: Number(real) + 0, im: unit ? Number(sign + size) + 0 : 0, unit };
}

/** Writes a result with the letter that its operands used. They may not mix i and j. */
function format({ re, im }: math.Complex, operands: Pick<Written, 'unit'>[]): Scalar {
  const unit = operands.find((z) => z.unit)?.unit ?? 'i';
  if (operands.some((z) => z.unit && z.unit !== unit)) return ERRORS.value;
  if (!Number.isFinite(re) || !Number.isFinite(im)) return ERRORS.num;
  if (im === 0) return numberToText(re);
  const size = numberToText(Math.abs(im));
  const imaginary = (im < 0 ? '-' : '') + (size === '1' ? '' : size) + unit;
  return re === 0 ? imaginary : numberToText(re) + (im > 0 ? '+' : '') + imaginary;
}

const complex = strict(scalarKind(parse));
const Z = complex('inumber');

function measure(name: string, what: string, of: (z: math.Complex) => Scalar): FormulaFunction {
  return define(name, `The ${what} of a complex number.`, [Z], of);
}

function unary(name: string, what: string, of: (z: math.Complex) => math.Complex): FormulaFunction {
  return define(name, `The ${what} of a complex number.`, [Z], (z) => format(of(z), [z]), GIVES_TEXT);
}

function binary(name: string, what: string, of: typeof math.add): FormulaFunction {
  const params = [complex('inumber1'), complex('inumber2')] as const;
  return define(name, `The ${what} of two complex numbers.`, params, (a, b) => format(of(a, b), [a, b]), GIVES_TEXT);
}

/** A lone blank counts as zero, whereas the blanks in a range are left out. */
function collect(operands: Operand[]): Written[] {
  const numbers: Written[] = [];
  for (const item of operands) {
    if (item instanceof Grid && item.size > 1)
      item.forEach((value) => value !== null && numbers.push(orRaise(parse(value))));
    else numbers.push(orRaise(parse(item instanceof Grid ? item.at(0) : item)));
  }
  return numbers;
}

function fold(name: string, what: string, combine: typeof math.add): FormulaFunction {
  const run = (operands: Operand[]): Scalar => {
    const numbers = collect(operands);
    return numbers.length === 0 ? '0' : format(numbers.reduce(combine), numbers);
  };
  return define(name, `The ${what} of complex numbers.`, [repeated(operand('inumber'))], run, GIVES_TEXT);
}

export const complexFunctions: FormulaFunction[] = [
  define(
    'COMPLEX',
    'A complex number from its real and imaginary parts.',
    [strictNumber('real_num'), strictNumber('i_num'), optional(text('suffix'), '')],
    (re, im, unit) => (['', 'i', 'j'].includes(unit) ? format({ re, im }, [{ unit }]) : ERRORS.value),
    GIVES_TEXT,
  ),
  measure('IMREAL', 'real part', (z) => z.re),
  measure('IMAGINARY', 'imaginary part', (z) => z.im),
  measure('IMABS', 'absolute value', math.modulus),
  measure('IMARGUMENT', 'angle', (z) => (math.modulus(z) === 0 ? ERRORS.div0 : math.argument(z))),
  unary('IMCONJUGATE', 'conjugate', math.conjugate),
  unary('IMSQRT', 'square root', (z) => math.complexPower(z, 0.5)),
  unary('IMEXP', 'exponential', math.exp),
  unary('IMLN', 'natural logarithm', math.log),
  unary('IMLOG10', 'base-10 logarithm', (z) => math.scale(math.log(z), Math.LOG10E)),
  unary('IMLOG2', 'base-2 logarithm', (z) => math.scale(math.log(z), Math.LOG2E)),
  unary('IMSIN', 'sine', math.sin),
  unary('IMCOS', 'cosine', math.cos),
  unary('IMTAN', 'tangent', math.tan),
  unary('IMCOT', 'cotangent', math.cot),
  unary('IMSEC', 'secant', (z) => math.complexQuotient(math.ONE, math.cos(z))),
  unary('IMCSC', 'cosecant', (z) => math.complexQuotient(math.ONE, math.sin(z))),
  unary('IMSINH', 'hyperbolic sine', math.sinh),
  unary('IMCOSH', 'hyperbolic cosine', math.cosh),
  unary('IMSECH', 'hyperbolic secant', (z) => math.complexQuotient(math.ONE, math.cosh(z))),
  unary('IMCSCH', 'hyperbolic cosecant', (z) => math.complexQuotient(math.ONE, math.sinh(z))),
  binary('IMSUB', 'difference', (a, b) => math.add(a, math.scale(b, -1))),
  binary('IMDIV', 'quotient', math.complexQuotient),
  fold('IMSUM', 'sum', math.add),
  fold('IMPRODUCT', 'product', math.multiply),
  define(
    'IMPOWER',
    'A complex number raised to a power.',
    [Z, strictNumber('number')],
    (z, exponent) => format(math.complexPower(z, exponent), [z]),
    GIVES_TEXT,
  ),
];
