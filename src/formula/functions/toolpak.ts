import { ERRORS } from '../../values/scalar.js';
import { toNumber } from '../coerce.js';
import { scalarKind } from './define.js';

/** A number cut toward zero, for the functions from the Analysis ToolPak, which refuse booleans. */
export const strictInteger = scalarKind((value) => {
  const read = typeof value === 'boolean' ? ERRORS.value : toNumber(value);
  return typeof read === 'number' ? Math.trunc(read) + 0 : read;
});
