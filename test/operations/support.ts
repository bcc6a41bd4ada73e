import assert from 'node:assert/strict';
import { createGridController } from '../../src/entries/core.js';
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

/** A workbook whose first sheet is blank, with tools that must succeed and readers of its cells and tables. */
export function blankGrid(options = {}) {
  const controller = createGridController({ approval: 'never', ...options });
  const call = async (tool, input) => ok(await controller.execute(`grid_${tool}`, input));
  const read = (range, display = false) => ok(controller.readRange({ range, display }));
  return {
    controller,
    call,
    read,
    values: (range) => read(range).values,
    type: (range, text) => call('enter_text', { range, text }),
    /** Pastes lines whose cells are separated by `|`. */
    paste: (range, ...lines) => call('paste_range', { range, text: lines.join('\n').replaceAll('|', '\t') }),
    ranges: (sheet = undefined) => controller.getSchema({ sheet }).tables.map(({ range }) => range),
    fields: (table = undefined) => controller.getSchema({ table }).columns.map(({ id, type }) => `${id} ${type}`),
  };
}
