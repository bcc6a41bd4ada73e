import { buildGrid, type Operand } from '../../grid.js';
import { define, grid, optional } from '../define.js';
import type { Family } from '../family.js';
import { caller, positionOnly, reference } from '../params.js';

const place = optional(positionOnly(reference('reference')));
const TRAITS = { usesPosition: true, locatesArgument: true, returns: 'number' } as const;

function numbered(first: number, height: number, width: number): Operand {
  return height * width === 1 ? first + 1 : buildGrid(height, width, (row, column) => first + row + column + 1);
}

export const positions: Family = {
  category: 'Lookup and reference',
  functions: [
    define(
      'ROW',
      "The row numbers of a reference, or of the formula's own cell.",
      [caller, place],
      (frame, range) => (range ? numbered(range.top, range.height, 1) : frame.row + 1),
      TRAITS,
    ),
    define(
      'COLUMN',
      "The column numbers of a reference, or of the formula's own cell.",
      [caller, place],
      (frame, range) => (range ? numbered(range.left, 1, range.width) : frame.column + 1),
      TRAITS,
    ),
    define('ROWS', 'How many rows a range has.', [positionOnly(grid('range'))], ({ height }) => height, {
      returns: 'number',
    }),
    define('COLUMNS', 'How many columns a range has.', [positionOnly(grid('range'))], ({ width }) => width, {
      returns: 'number',
    }),
  ],
};
