import { CellError, ERRORS, isError, type Scalar } from '../../values/scalar.js';
import { Grid, type Operand } from '../grid.js';
import { define, operand, scalar, scalarOrError, strictNumber, type FormulaFunction } from './define.js';
import type { Family } from './family.js';

/** Excel's numbers for its errors, from 1. */
const ERROR_TYPES =
  '#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #GETTING_DATA #SPILL! #CONNECT! #BLOCKED! #UNKNOWN! #FIELD! #CALC!'.split(
    ' ',
  );

const isNotAvailable = (value: Scalar): boolean => isError(value) && value.code === ERRORS.na.code;

function errorType(value: Scalar): Scalar {
  return (isError(value) && ERROR_TYPES.indexOf(value.code) + 1) || ERRORS.na;
}

function typeCode(value: Operand): number {
  if (value instanceof Grid) return value.isReference && value.size === 1 ? typeCode(value.at(0)) : 64;
  if (value instanceof CellError) return 16;
  return typeof value === 'string' ? 2 : typeof value === 'boolean' ? 4 : 1;
}

function check(name: string, summary: string, passes: (value: Scalar) => boolean): FormulaFunction {
  return define(name, summary, [scalarOrError('value')], passes, { returns: 'boolean' });
}

function parity(name: string, summary: string, remainder: number): FormulaFunction {
  const hasParity = (value: number): boolean => Math.floor(Math.abs(value)) % 2 === remainder;
  return define(name, summary, [strictNumber('number')], hasParity, { returns: 'boolean' });
}

export const information: Family = {
  category: 'Information',
  functions: [
    check('ISBLANK', 'Whether a cell is blank. Empty text is not.', (value) => value === null),
    check('ISNUMBER', 'Whether a value is a number or a date.', (value) => typeof value === 'number'),
    check('ISTEXT', 'Whether a value is text.', (value) => typeof value === 'string'),
    check('ISNONTEXT', 'Whether a value is anything but text.', (value) => typeof value !== 'string'),
    check('ISLOGICAL', 'Whether a value is TRUE or FALSE.', (value) => typeof value === 'boolean'),
    check('ISERROR', 'Whether a value is an error.', isError),
    check('ISERR', 'Whether a value is an error other than #N/A.', (value) => isError(value) && !isNotAvailable(value)),
    check('ISNA', 'Whether a value is #N/A.', isNotAvailable),
    parity('ISEVEN', 'Whether a number is even.', 0),
    parity('ISODD', 'Whether a number is odd.', 1),
    define('N', 'A value as a number, with 0 for text.', [scalar('value')], (value) =>
      typeof value === 'string' ? 0 : Number(value),
    ),
    define('NA', 'The error #N/A.', [], () => ERRORS.na),
    define('TYPE', '1 for a number, 2 text, 4 a boolean, 16 an error, 64 an array.', [operand('value')], typeCode),
    define('ERROR.TYPE', 'The number of an error: 2 for #DIV/0!, 7 for #N/A.', [scalarOrError('error')], errorType),
  ],
};
