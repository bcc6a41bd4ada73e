import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ALL_FAMILIES } from '../../src/formula/functions/all.js';
import { dataPath, needsData } from '../support/data.js';
import { judge, runCases } from './cases.js';
import { describeRate, targetRates } from './rates.js';

test('formulas agree with the results that Excel saved', needsData, (context) => {
  const rates = targetRates(runCases());
  for (const rate of rates) context.diagnostic(describeRate(rate));
  assert.deepEqual(rates.filter(({ isMet }) => !isMet).map(describeRate), []);
});

const names = new Set(ALL_FAMILIES.flatMap(({ functions }) => functions.map(({ name }) => name)));

test('there are at least 400 functions', () => {
  assert.ok(names.size >= 400, `There are ${names.size}.`);
});

test('every function that the data lists exists', needsData, () => {
  const lists = ['everyday.txt', 'functions.tsv'].map((file) => readFileSync(dataPath('formulas', file), 'utf8'));
  const missing = lists
    .join('\n')
    .match(/[A-Z][A-Z\d.]*/g)!
    .filter((name) => !names.has(name));
  assert.deepEqual(missing, []);
});

test('the comparison forgives rounding and nothing else', () => {
  assert.equal(judge(0.1 + 0.2, 0.3), 'agrees');
  assert.equal(judge(0, 6.1e-17), 'residue');
  assert.equal(judge(1.00000001, 1), 'differs');
  assert.equal(judge(1e-10, 0), 'differs');
  assert.equal(judge('1', 1), 'differs');
  assert.equal(judge('a', 'A'), 'differs');
  assert.equal(judge(null, 0), 'differs');
  assert.equal(judge({ error: '#NUM!' }, { error: '#VALUE!' }), 'differs');
  assert.equal(judge({ refused: 'Unknown function' }, { error: '#NAME?' }), 'differs');
});
