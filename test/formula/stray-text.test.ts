import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { ok } from '../controller/support.js';

const grid = () =>
  createGridController({
    rows: [
      { id: 'a', qty: 5, least: 2, day: '2025-03-04' },
      { id: 'b', qty: 'N/A', least: 2, day: 'soon' },
      { id: 'c', qty: 1, least: 'N/A', day: '2020-01-01' },
    ],
  });

test('in a condition, stray text is neither above nor below a number', () => {
  const conditions = [
    '=[@qty]>1',
    '=2<=[@qty]',
    '=B2>1',
    '=AND([@qty]>1,TRUE)',
    '=[@least]<[@qty]',
    '=[@day]>"2024-01-01"',
  ];
  for (const where of conditions) {
    const controller = grid();
    ok(controller.deleteRows({ where }));
    assert.deepEqual(
      controller.rows.map(({ id }) => id),
      ['b', 'c'],
      where,
    );
  }
});

test('in a cell, text is above every number, as in Excel', () => {
  const controller = grid();
  ok(controller.addColumn({ id: 'many', formula: '=[@qty]>1' }));
  assert.deepEqual(
    controller.rows.map(({ many }) => many),
    [true, true, false],
  );
});
