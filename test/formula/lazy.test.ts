// Arrays over tall columns compute only the rows that count. Rows are computed item by item, so the same formula over
// transposed ranges says what the result must be.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { ERRORS } from '../../src/values/scalar.js';
import { changed, read, tableOf } from './support.js';

const ROWS = 90;
const runs = (numRuns: number) => ({
  seed: Number(process.env.SEED ?? 7),
  numRuns: Number(process.env.RUNS ?? numRuns),
});

const columnOf = (...values: unknown[]) => fc.array(fc.constantFrom(...values), { minLength: ROWS, maxLength: ROWS });
const NUMBERS = [0, 1, 2, 3, -1.5, 0.3, 0.1 + 0.2];
const ODD = [null, '', 'a', 'A', '2', 'true', true, false, 1e200];
const column = fc.oneof(
  columnOf(...NUMBERS),
  columnOf(...Array(12).fill(1), 2),
  columnOf(...NUMBERS, null, true),
  columnOf(...NUMBERS, ...ODD),
  columnOf(...Array(8).fill(NUMBERS).flat(), 'a', ERRORS.na, ERRORS.div0),
);

/** `<A>` stands for a range in column A. */
const range = fc.constantFrom('<A>', '<B>', '<C>');
const value = fc.constantFrom('A2', 'B2', 'C2', 'A2', 'B2', '1', '0', '""', '"a"', 'FALSE');
const written = (pattern: string, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((texts) => pattern.replace(/\d(?=~)~/g, ([place]) => texts[Number(place)]));

const { array } = fc.letrec<{ array: string; term: string }>((tie) => ({
  term: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: written('(0~=1~)', range, value), weight: 4 },
    written('(0~1~2~)', value, fc.constantFrom('=', '<>', '>'), range),
    range,
    { arbitrary: tie('array'), weight: 2 },
  ),
  array: fc.oneof(
    { arbitrary: written('(0~*1~)', tie('term'), tie('term')), weight: 4 },
    written('(0~1~2~)', tie('term'), fc.constantFrom('+', '-', '/', '/', '&', '=', '>'), tie('term')),
    written('(0~1~2~)', tie('term'), fc.constantFrom('*', '/', '=', '>'), value),
    written('(1/0~)', tie('term')),
    written('IF(0~,1~)', tie('term'), tie('term')),
    written('IF(0~,1~,2~)', tie('term'), tie('term'), fc.oneof(value, tie('term'))),
    written('IFERROR(0~,1~)', tie('term'), value),
    written('0~(1~)', fc.constantFrom('--', 'ABS', 'NOT', 'ISNUMBER'), tie('term')),
  ),
}));

const USES = [
  ...'SUM SUMPRODUCT MAX MIN COUNT COUNTA AVERAGE MEDIAN STDEV PRODUCT OR AND XOR'
    .split(' ')
    .map((name) => `${name}(@)`),
  'SUMPRODUCT(@,<C>)',
  'SMALL(@,2)',
  'AGGREGATE(15,6,@,1)',
  'TEXTJOIN(",",TRUE,@)',
  'MATCH(1,@,0)',
  'MATCH(0,INDEX(@,0,0),0)',
  'MATCH(1E300,@)',
  'LOOKUP(2,1/@,<C>)',
  'XMATCH(1,@,0,-1)',
  'XMATCH(FALSE,@,0,-1)',
  'XMATCH(0.5,@,1)',
  'TEXTJOIN(",",FALSE,FILTER(<C>,@,"none"))',
  'LET(x,@,SUM(x*x)+COUNT(x))',
];

/** Fixed, past the sheet's edge, growing, and sliding. */
const SHAPES = [`X$2:X$${ROWS + 1}`, 'X$2:X$140', 'X$1:X3', 'X2:X45'];

test('an array over columns gives what it gives over rows', () => {
  const uses = fc.shuffledSubarray(USES, { minLength: 4, maxLength: 4 });
  const table = fc.tuple(column, column, column);
  const property = fc.property(table, array, uses, fc.constantFrom(...SHAPES), (data, text, picked, shape) => {
    const formulas = ['X', 'TRANSPOSE(X)'].flatMap((form) =>
      picked.map((use) =>
        use.replace('@', text).replace(/<([ABC])>/g, (_, letter) => form.replace('X', shape.replaceAll('X', letter))),
      ),
    );
    const columns = [{}, {}, {}, ...formulas.map((formula) => ({ formula: `=${formula}` }))];
    const workbook = tableOf(
      columns.map((given, at) => ({ ...given, id: `c${at}`, type: 'any' })),
      Array.from({ length: ROWS }, (_, row) => data.map((values) => values[row])),
    );
    assert.deepEqual(read(workbook, `D2:G${ROWS + 1}`), read(workbook, `H2:K${ROWS + 1}`));
  });
  fc.assert(property, { ...runs(120), endOnFailure: true });
});

test('a lookup by two keys follows an edit, and a plain sum beside it stays a number', () => {
  const count = 7000;
  const lookup = `=INDEX(A$2:A$${count + 1},MATCH(1,(B$2:B$${count + 1}=B2)*(C$2:C$${count + 1}=C2),0))`;
  const columns = [{ id: 'a' }, { id: 'b' }, { id: 'c' }, { id: 'first', formula: lookup }];
  const rows = Array.from({ length: count }, (_, row) => [row, `b${row % 100}`, Math.floor(row / 100)]);
  const workbook = changed(tableOf(columns, rows), { F1: '=SUM(A:A)', B2: 'B99', C2: 69 });
  assert.deepEqual(read(workbook, `D${count}:D${count + 1}`), [[count - 2], [0]]);
  assert.equal(read(workbook, 'F1'), (count * (count - 1)) / 2);
});

test('the variance of a long list is exact far from zero', () => {
  const rows = Array.from({ length: 1000 }, (_, row) => [1e9 + row]);
  const workbook = tableOf([{ id: 'a' }, { id: 'spread', formula: '=VAR.P(A$2:A2)' }], rows);
  for (const count of [1, 2, 256, 257, 1000]) assert.equal(read(workbook, `B${count + 1}`), (count ** 2 - 1) / 12);
});
