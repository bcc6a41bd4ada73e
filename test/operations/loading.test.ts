// The grid's own controller, which downloads the heavy operations' bodies. This file must not import `core`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/controller/controller.js';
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
