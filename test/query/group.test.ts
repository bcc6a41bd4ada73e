import assert from 'node:assert/strict';
import { test } from 'node:test';
import { atOnce } from '../../src/base/slices.js';
import { aggregateGroups } from '../../src/query/group/aggregate.js';
import { groupByKeys, oneGroup } from '../../src/query/group/grouping.js';
import { cellAt, cellsOf } from '../../src/store/vectors/cells.js';
import { ERRORS } from '../../src/values/scalar.js';
import { check, columnsOf, table } from './arbitraries.js';

test('grouping agrees with a map of keys in lower case', () => {
  check(60, table, (data) => {
    const seen = new Map();
    const plain = data.rows.map((row) => {
      const key = JSON.stringify(row.map((value) => (typeof value === 'string' ? value.toLowerCase() : value)));
      if (!seen.has(key)) seen.set(key, seen.size);
      return seen.get(key);
    });
    const { ids, firsts } = atOnce(groupByKeys)(plain.length, columnsOf(data));
    assert.deepEqual([...ids], plain);
    assert.deepEqual(
      [...firsts],
      [...seen.values()].map((id) => plain.indexOf(id)),
    );
  });
});

test('a long sum keeps every cent, and a spread is right far from zero', () => {
  const aggregate = (fn, values) =>
    cellAt(aggregateGroups(cellsOf(values), oneGroup(values.length), { fn, type: 'number', locale: 'en' }), 0);
  assert.equal(aggregate('sum', Array(100_000).fill(0.1)), 10_000);
  assert.equal(aggregate('stdev', [1e12 + 1, 1e12 + 2, 1e12 + 3]), 1);
  assert.equal(aggregate('sum', [1e308, 1e308]), ERRORS.num);
});
