import assert from 'node:assert/strict';
import { dump, ok } from '../controller/support.js';

/** Runs a tool, checks that one undo takes it back, and gives its own part of the report. */
export async function run(grid, tool, input) {
  const before = dump(grid);
  const {
    status: _status,
    rowsAffected: _rows,
    sample: _sample,
    ...details
  } = ok(await grid.execute(`grid_${tool}`, input));
  ok(grid.undo());
  assert.deepEqual(dump(grid), before);
  ok(grid.redo());
  return details;
}
