// The grid's own controller, which downloads the heavy operations' bodies. This file must not import `core`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController, internalsOf } from '../../src/controller/controller.js';
import { executeTool } from '../../src/controller/pipeline/run.js';
import { downloaded } from '../../src/base/loading.js';

const create = () => createGridController({ rows: [{ id: 'a', name: 'Jam' }] });

test('a tool that has yet to load is suggested, and can be cancelled', async () => {
  const controller = create();
  assert.equal((await controller.execute('grid_replace_txt')).details.nearest[0], 'grid_replace_text');
  const stop = new AbortController();
  const call = controller.execute('grid_replace_text', { find: 'Jam', replace: 'Tea' }, { signal: stop.signal });
  stop.abort();
  assert.equal((await call).code, 'cancelled');
  assert.equal(controller.rows[0].name, 'Jam');
});

test('execute waits for a tool that has yet to load', async () => {
  const controller = create();
  assert.equal((await controller.execute('replaceText', { find: 'Jam', replace: 'Tea' })).ok, true);
  assert.equal(controller.rows[0].name, 'Tea');
});

test('execute waits for a search that has yet to load', async () => {
  assert.equal((await create().execute('find', { text: 'jam' })).value.matches[0].text, 'Jam');
});

test('a failed download says what was missed and what to do', () =>
  assert.rejects(downloaded('The part', Promise.reject(new TypeError('Failed to fetch'))), {
    message: /^The part could not be loaded\. Check the connection.*Failed to fetch/,
  }));

test('what a person types while a fill loads lands after it', async () => {
  const controller = createGridController({ rows: [{ n: 1 }, { n: null }, { n: null }] });
  const { state } = internalsOf(controller);
  const press = (tool, input) => executeTool(state, tool, input, { source: { kind: 'user' }, isOnScreen: true });
  await Promise.all([
    press('fillRange', { range: 'A2:A4', series: false }),
    press('enterText', { range: 'A3', text: '7' }),
  ]);
  assert.deepEqual(
    controller.rows.map(({ n }) => n),
    [1, 7, 1],
  );
});

test('methods never wait for the code of the rules and pivots that a workbook was given', async () => {
  const controller = createGridController({ rows: [{ id: 'a', name: 'Jam', n: 1 }] });
  const { sheet } = controller.getSchema();
  assert.ok((await controller.execute('pivot', { rows: ['name'], values: [{ fn: 'sum', column: 'n' }] })).ok);
  const { sheets } = controller.getWorkbook().value;
  assert.ok(controller.setCell('a', 'n', 5, { sheet }).ok);
  assert.deepEqual(controller.readRange({ sheet: sheets[1].name, range: 'A2:B2' }).value.values, [['Jam', 5]]);
  assert.ok((await controller.execute('protectSheet', { sheet })).ok);
  assert.equal(controller.as({ kind: 'user' }).setCell('a', 'n', 6, { sheet }).code, 'read_only');
});
