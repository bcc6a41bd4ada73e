import assert from 'node:assert/strict';
import { test } from 'node:test';
// The package's entry for Node brings every function with it, and the elements don't.
import { createGridController } from '../../src/controller/controller.js';
import { exportFile, fromJSON, toJSON } from '../../src/entries/files.js';
import { loadedFunction } from '../../src/formula/functions/loading.js';

test('a workbook opens with the results of functions that had yet to load', async () => {
  const source = createGridController({ columns: [{ id: 'n' }, { id: 'bits', formula: '=[@n]' }], rows: [[5]] });
  const saved = JSON.stringify(toJSON(source)).replace('[@n]', 'dec2bin([@n])');
  assert.equal(loadedFunction('DEC2BIN'), undefined);
  const controller = createGridController();
  assert.ok((await fromJSON(controller, saved)).ok);
  const result = controller.getData();
  assert.deepEqual(result.ok && result.value.rows, [{ id: 'r1', n: 5, bits: '101' }]);
});

test('an export waits for the functions that its cells wait for', async () => {
  const controller = createGridController({ columns: [{ id: 'n', formula: '=ROMAN(4)' }], rows: [[]] });
  assert.equal(loadedFunction('ROMAN'), undefined);
  const exported = await exportFile(controller, { format: 'csv' });
  assert.match(exported.ok ? await exported.value.text() : '', /IV/);
});
