// The numbers given to `near` were computed by LibreOffice or, where it has no exact answer, by mpmath and SciPy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { evaluate } from '../support.js';
import { examples, SEEDED } from './examples.js';
import { assertNear, near } from './near.js';

near('measures of one and two lists', {
  'GEOMEAN(4,5,8,7,11,4,3)': 5.476986969657,
  'HARMEAN(4,5,8,7,11,4,3)': 5.028375962062,
  'SKEW(3,4,5,2,3,4,5,6,4,7)': 0.3595430714068,
  'SKEW.P(3,4,5,2,3,4,5,6,4,7)': 0.3031933393541,
  'KURT(3,4,5,2,3,4,5,6,4,7)': -0.1517996372084,
  'VARP(3,4,5,9)': 5.1875,
  'STDEVP(3,4,5,9)': 2.277608394786,
  'VARA(3,4,TRUE,9)': 11.58333333333,
  'VARPA(3,4,TRUE,9)': 8.6875,
  'STDEVA(3,4,TRUE,9)': 3.403429642777,
  'STDEVPA(3,4,TRUE,9)': 2.947456530638,
  'TRIMMEAN({4,5,6,7,2,3,4,5,1,2,30},0.2)': 4.222222222222,
  'PERCENTILE.EXC({1,2,3,6,6,6,7,8,9},0.25)': 2.5,
  'PERCENTILE.EXC({1,2,3,6,6,6,7,8,9},0.9)': 9.0,
  'QUARTILE.EXC({6,7,15,36,39,40,41,42,43,47,49},3)': 43.0,
  'PERCENTRANK({13,12,11,8,4,3,2,1,1,1},5)': 0.583,
  'PERCENTRANK.EXC({1,2,3,6,6,6,7,8,9},7)': 0.7,
  'COVAR({3,2,4,5,6},{9,7,12,15,17})': 5.2,
  'PEARSON({9,7,5,3,1},{10,6,1,5,3})': 0.6993786061802,
  'RSQ({2,3,9,1,8,7,5},{6,5,11,7,5,4,4})': 0.05795019157088,
  'SLOPE({2,3,9,1,8,7,5},{6,5,11,7,5,4,4})': 0.3055555555556,
  'INTERCEPT({2,3,9,1,8},{6,5,11,7,5})': 0.04838709677419,
  'STEYX({2,3,9,1,8,7,5},{6,5,11,7,5,4,4})': 3.30571895021,
  'FORECAST(30,{6,7,9,15,21},{20,28,31,38,40})': 10.60725308642,
});

near('regression on several variables', {
  'INDEX(LINEST({1;9;5;7;12},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),1,1)': 0.06427818756586,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),1,3)': 0.08113804004215,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),2,1)': 0.1277650737399,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),2,3)': 0.831866335665,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),3,1)': 0.9842992623815,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),3,2)': 0.7924831258404,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),4,1)': 62.69127516779,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},TRUE,TRUE),5,1)': 78.74394099052,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},FALSE,TRUE),3,1)': 0.9961168191069,
  'INDEX(LINEST({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},FALSE,TRUE),4,1)': 384.7812578934,
  'INDEX(LOGEST({33,47,69,102,150},{11,12,13,14,15}),1,1)': 1.462735141457,
  'INDEX(LOGEST({33,47,69,102,150},{11,12,13,14,15},TRUE,TRUE),2,2)': 0.0527191490523,
  'INDEX(GROWTH({33,47,69,102,150},{11,12,13,14,15},{16,17}),1,2)': 318.7815990279,
  'INDEX(TREND({1;9;5;7;13},{0,3;4,1;2,8;3,2;5,7},{6,2;1,1}),2,1)': 2.487881981033,
  'INDEX(TREND({1,9,5,7,13},{0,4,2,3,5;3,1,8,2,7},{6,1;2,1}),1,1)': 14.00737618546,
});

near('determinants and inverses', {
  'MDETERM({1,3,8,5;1,3,6,1;1,1,1,0;7,3,10,2})': 88.0,
  'INDEX(MINVERSE({1,2,1;3,4,-1;0,2,0}),3,2)': -0.25,
});

examples('array results', {
  'FREQUENCY({79,85,78,85,50,81,95,88,97},{70,79,89})': [[1], [2], [4], [2]],
  'FREQUENCY({1,2,2,3,9},{3,1,3})': [[3], [1], [0], [1]],
  'MODE.MULT({3,1,2,1,3,4})': [[3], [1]],
  'ROUND(LINEST({3,5,7}),9)': [[2, 1]],
  'ROUND(TREND({1,2;3,4}),9)': [
    [1, 2],
    [3, 4],
  ],
  'MMULT({1,2,3;4,5,6},{1;0;2})': [[7], [16]],
  'MUNIT(2)': [
    [1, 0],
    [0, 1],
  ],
});

examples('a variable that repeats another gets no weight and costs no degree of freedom', {
  'ROUND(LINEST({3;5;7;9},{1,2;2,4;3,6;4,8}),9)': [[0, 2, 1]],
  'INDEX(LINEST({3;5;7;10},{1,2;2,4;3,6;4,8},TRUE,TRUE),4,2)': 2,
});

examples('input that gives no answer', {
  'LINEST({1;2;3},{1;2})': '#REF!',
  'LINEST({1;"a";3})': '#VALUE!',
  'LOGEST({1;0;3})': '#NUM!',
  'INDEX(LINEST({1;3;4},,FALSE,TRUE),2,2)': '#N/A',
  'SLOPE({1,2,3},{0.1,0.1,0.1})': '#DIV/0!',
  'SKEW(1,2)': '#DIV/0!',
  'GEOMEAN(1,0)': '#NUM!',
  'MODE.MULT({1,2})': '#N/A',
  'MMULT({1,2},{1,2})': '#VALUE!',
  'MINVERSE({1,2;2,4})': '#NUM!',
  'MINVERSE({1,2,3;4,5,6;7,8,9})': '#NUM!',
  'MDETERM({1,2})': '#VALUE!',
  'MUNIT(0)': '#VALUE!',
});

test('a cubic in the year is recovered, though its columns are nearly parallel', () => {
  const years = 'SEQUENCE(20,1,2001)';
  assertNear(`INDEX(LINEST(5+3*${years}+2*${years}^3,${years}^{1,2,3}),1,1)`, 2, 1e-8);
});

test('a matrix times its inverse is the identity', () => {
  const row = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.tuple(row, row, row, row), (rows) => {
      const matrix = `{${rows.join(';')}}`;
      fc.pre(evaluate(`=ROUND(MDETERM(${matrix}),0)`) !== 0);
      assert.equal(evaluate(`=MAX(ABS(MMULT(${matrix},MINVERSE(${matrix}))-MUNIT(4)))<1E-10`), true);
    }),
    SEEDED,
  );
});
