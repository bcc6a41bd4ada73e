import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { internalsOf } from '../../src/controller/controller.js';
import { LIMITS, createGridController } from '../../src/entries/core.js';
import { agentOn, dump, grid, ok, refused } from '../controller/support.js';

describe('limits', () => {
  const nested = (depth) =>
    Array.from({ length: depth }).reduce((where) => ({ not: where }), { column: 'age', op: 'is_null' });
  const cases = {
    rowsInSheet: (c) => c.writeCells({ cells: [{ cell: 'A10000001', value: 1 }] }),
    columnsInSheet: (c) => c.writeCells({ cells: [{ cell: 'XFE1', value: 1 }] }),
    cellsInSheet: (c) =>
      c.setData({
        columns: Array.from({ length: 30 }, (_, i) => ({ id: `c${i}`, type: 'any' })),
        rows: new Array(9_000_000),
      }),
    charactersInCell: (c) => c.setCell('a', 'name', 'x'.repeat(1_000_001)),
    charactersInFormula: (c) => c.setFormula('a', 'age', `=${'1+'.repeat(4100)}1`),
    nestingDepth: (c) => c.queryRows(nested(65)),
    cellsInWrite: (c) => c.setCells(new Array(250_001).fill({ rowId: 'a', columnId: 'age', value: 1 })),
    itemsInList: (c) => c.queryRows({ or: new Array(16_385).fill(nested(0)) }),
    charactersInSearch: (c) => c.execute('grid_find', { text: 'a'.repeat(8193) }),
    charactersInPattern: (c) => c.execute('grid_replace_text', { find: 'a'.repeat(1001), replace: '', regex: true }),
    cellsInRangeRead: (c) => c.readRange({ range: 'A1:B32769' }),
    cellsInFormatChange: (c) => c.setFormat({ range: 'A1:Z1000000', bold: true }),
  };
  for (const [limit, attempt] of Object.entries(cases)) {
    it(`refuses by name past ${limit}`, async () => {
      const controller = grid();
      const { details } = refused(
        await attempt(controller),
        'limit_exceeded',
        new RegExp(LIMITS[limit].toLocaleString('en')),
      );
      assert.equal(details.limit, limit);
      assert.deepEqual(dump(controller), dump(grid()));
    });
  }

  for (const regex of [false, true]) {
    it(`stops a replacement that multiplies its text${regex ? ', by a pattern' : ''}`, async () => {
      const limitOf = async (rows, replace) => {
        const result = await createGridController({ rows }).execute('grid_replace_text', { find: 'a', replace, regex });
        return refused(result, 'limit_exceeded').details.limit;
      };
      assert.equal(await limitOf([{ text: 'a'.repeat(100_000) }], 'a'.repeat(100_000)), 'charactersInCell');
      if (regex) return;
      const rows = Array.from({ length: 200 }, (_, n) => ({ text: `a${n}` }));
      assert.equal(await limitOf(rows, 'a'.repeat(900_000)), 'charactersInReplacement');
    });
  }

  it('hands out no more rows than a saved workbook can name', () => {
    const controller = grid();
    internalsOf(controller).state.committed.workbook.sheets[0].rowIds.allocate(LIMITS.rowsEverInSheet - 5);
    ok(controller.addRow({}));
    assert.equal(refused(controller.addRow({}), 'limit_exceeded').details.limit, 'rowsEverInSheet');
  });

  it('takes what is just within them, and refuses absurd nesting without overflowing', () => {
    const controller = grid();
    ok(controller.queryRows(nested(63)));
    ok(controller.readRange({ range: 'A1:B32768' }));
    ok(controller.writeCells({ cells: [{ cell: 'XFD1', value: 1 }] }));
    refused(controller.queryRows(nested(100_000)), 'limit_exceeded');
    refused(controller.setFormula('a', 'age', `=${'ABS('.repeat(65)}1${')'.repeat(65)}`), 'limit_exceeded');
  });

  it('cuts a tool’s result to 16 KB, and says so', async () => {
    const rows = Array.from({ length: 5000 }, (_, n) => ({ n, text: n === 0 ? 'é'.repeat(500_000) : 'some text' }));
    const agent = agentOn(createGridController({ rows }));
    for (const [tool, input] of [
      ['get_data'],
      ['read_range', { range: 'A2:B' }],
      ['get_cell', { rowId: 'r1', columnId: 'text' }],
      ['query', { limit: 5000 }],
    ]) {
      const result = await agent(tool, input);
      assert.ok(Buffer.byteLength(JSON.stringify(result)) <= 16_000, tool);
      assert.equal(ok(result).truncated, true, tool);
      if (tool !== 'get_cell') assert.equal(result.value.total, 5000, tool);
    }
  });
});
