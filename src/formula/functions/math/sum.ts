import { cellAt } from '../../../store/vectors/cells.js';
import { toNumber } from '../../coerce.js';
import { Grid, type Operand } from '../../grid.js';
import { orRaise } from '../../runtime.js';
import { collectNumbers, sumOf } from '../collect.js';
import { define, operand, repeated } from '../define.js';
import type { Family } from '../family.js';
import { running } from '../remember.js';

/** Several columns that are higher than this are quicker to copy than to read cell by cell. */
const LOWEST_COPIED = 32;

const sumOfWindow = running(0, (sumSoFar, { cells, start, end }) => {
  const { numbers } = cells;
  let total = sumSoFar;
  for (let at = start; at < end; at++) {
    if (numbers !== null && !Number.isNaN(numbers[at])) total += numbers[at];
    else orRaise(cellAt(cells, at));
  }
  return total;
});

/** The sum of arguments, by the rules of SUM. */
export function sum(operands: readonly Operand[]): number {
  let total = 0;
  for (const item of operands) {
    if (!(item instanceof Grid)) {
      total += orRaise(toNumber(item));
      continue;
    }
    const terms = item.condensed((value) => typeof value === 'number' && value !== 0);
    if (terms.width === 1 && terms.height > 1) total += sumOfWindow(terms.window(0));
    else if (terms.usedHeight > LOWEST_COPIED) total += sumOf(collectNumbers([terms]));
    else terms.forEach((value) => (typeof value === 'number' ? (total += value) : orRaise(value)));
  }
  return total;
}

export const sums: Family = {
  category: 'Math',
  functions: [define('SUM', 'Adds numbers.', [repeated(operand('number'))], sum, { returns: 'number' })],
};
