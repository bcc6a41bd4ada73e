import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ok } from '../controller/support.js';
import { listOf } from './support.js';

describe('profile', () => {
  it('gives the range, blanks and misfits of numbers', () => {
    assert.deepEqual(ok(listOf('number', [1, 2, 2, null, 'N/A', 7]).profile()).columns, [
      {
        id: 'x',
        type: 'number',
        blanks: 1,
        distinct: 4,
        min: 1,
        max: 7,
        mean: 3,
        median: 2,
        top: [
          [2, 2],
          [1, 1],
          ['N/A', 1],
          [7, 1],
        ],
        misfits: { count: 1, top: [['N/A', 1]] },
      },
    ]);
  });

  it('finds spellings that differ in case, accents, punctuation or one slip', () => {
    const values = [
      ...Array(6).fill('São Paulo'),
      'sao  paulo',
      'Sao Pualo',
      'N.Y.',
      'NY',
      'Iran',
      'Iraq',
      'Unit 1',
      'Unit 2',
    ];
    const [{ spellings, untrimmed }] = ok(listOf('text', values).profile()).columns;
    assert.deepEqual(spellings, {
      count: 2,
      top: [
        [
          ['São Paulo', 6],
          ['sao  paulo', 1],
          ['Sao Pualo', 1],
        ],
        [
          ['N.Y.', 1],
          ['NY', 1],
        ],
      ],
    });
    assert.equal(untrimmed.count, 1);
  });

  it('notices numbers and dates that are kept as text', () => {
    const looksLike = (values) => ok(listOf('text', values).profile()).columns[0].looksLike;
    assert.deepEqual([['$1,200', '35'], ['3/4/2025', 'May 5, 2024'], ['00420', '00421'], []].map(looksLike), [
      'number',
      'date',
      undefined,
      undefined,
    ]);
  });
});
