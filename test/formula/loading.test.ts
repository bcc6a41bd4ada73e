import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { StillLoading } from '../../src/base/loading.js';
import { createGridController } from '../../src/controller/controller.js';
import { evaluateRows } from '../../src/formula/expression.js';
import { ALL_FAMILIES } from '../../src/formula/functions/all.js';
import { LAZY_FAMILIES } from '../../src/formula/functions/families.js';
import { onFunctionsLoaded } from '../../src/formula/functions/loading.js';
import { calculateAll } from '../../src/formula/recalculate.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { mainTableOf } from '../../src/store/tables/range-table.js';
import { ERRORS } from '../../src/values/scalar.js';

test('a function that is still loading reads #BUSY! in a cell and makes an expression wait', async () => {
  const sheet = loadSheet({ columns: [{ id: 'a', formula: '=IFERROR(ROMAN(4),0)' }], rows: [[]] });
  const arrived = new Promise<void>((resolve) => onFunctionsLoaded(resolve));
  const workbook = calculateAll({ title: '', locale: 'en-US', names: [], settings: {}, sheets: [sheet] });
  assert.equal(workbook.sheets[0].columns[0].values.get(1), ERRORS.busy);
  assert.throws(
    () => evaluateRows('ROMAN(1)', { workbook, table: mainTableOf(workbook.sheets[0]) }, Uint32Array.of(1)),
    StillLoading,
  );
  await arrived;
  assert.equal(calculateAll(workbook).sheets[0].columns[0].values.get(1), 'IV');
});

test('a write through execute waits for its functions, and tells their result', async () => {
  const controller = createGridController();
  const cells = [{ cell: 'A1', formula: '=DEC2HEX(255)' }];
  assert.equal((await controller.execute('grid_write_cells', { cells })).ok, true);
  assert.deepEqual(controller.readRange({ range: 'A1' }).value.values, [['FF']]);
});

test('each lazy family lists exactly its functions', async () => {
  for (const { names, load } of LAZY_FAMILIES) {
    const family = await load();
    assert.deepEqual(names.trim().split(/\s+/).sort(), family.functions.map(({ name }) => name).sort());
    assert.ok(ALL_FAMILIES.includes(family), family.category);
  }
});

test('the manual lists every function once', () => {
  const [, list] = readFileSync(new URL('../../docs/formulas.md', import.meta.url), 'utf8').split('\n## Functions\n');
  const listed = [...list.matchAll(/^- \*\*.+?\*\* (.+)$/gm)].flatMap(([, names]) => names.split(', '));
  assert.deepEqual(listed.sort(), ALL_FAMILIES.flatMap(({ functions }) => functions.map(({ name }) => name)).sort());
});
