import fc from 'fast-check';
import { cellsOf } from '../../src/store/vectors/cells.js';
import { ERRORS } from '../../src/values/scalar.js';

export const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 7, numRuns });
export const arrayOf = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });
export const textOf = (letters, maxLength = 6) => fc.string({ unit: fc.constantFrom(...letters), maxLength });
export const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer({ min: -5, max: 5 }),
  fc.nat(50).map((step) => 1 + step * 2 ** -45),
  fc.constant(-0),
);
export const scalar = fc.oneof(number, textOf('aAbé 1', 3), fc.constantFrom(null, true, false, ERRORS.na));
const cents = fc.integer({ min: -900, max: 90_000 }).map((count) => count / 100);
const column = fc.constantFrom(number, scalar, fc.option(fc.nat(9)), cents, fc.option(cents), textOf('aAb', 2));
export const table = fc
  .array(column, { minLength: 1, maxLength: 3 })
  .chain((columns) => arrayOf(fc.tuple(...columns), 1500).map((rows) => ({ rows, width: columns.length })));
export const columnsOf = ({ rows, width }) =>
  Array.from({ length: width }, (_, c) => cellsOf(rows.map((row) => row[c])));
