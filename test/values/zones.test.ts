import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { toJSON } from '../../src/entries/files.js';
import { ok } from '../controller/support.js';
import { exported, open } from '../files/support.js';

const TIMES = ['2025-03-04T09:30:00+05:30', '2025-03-04T23:30:00.250Z', '2025-07-01T00:15:00-0700'];
const rows = () => TIMES.map((at, id) => ({ id, at, n: 0 }));
const instants = (texts) => texts.map((text) => Date.parse(text.replace(/([-+]\d\d)(\d\d)$/, '$1:$2')));
const timesOf = (controller) => ok(controller.getData()).rows.map(({ at }) => at);

test('times with an offset read back as the same instants, after an edit and after saving', async () => {
  const controller = createGridController({ rows: rows() });
  ok(controller.setCell(0, 'n', 1));
  assert.equal(controller.rows[0].at, TIMES[0]);
  assert.deepEqual(instants(timesOf(controller)), instants(TIMES));
  const reopened = await open(JSON.stringify(toJSON(controller)), { name: 'saved.json' });
  assert.deepEqual(timesOf(reopened.controller), timesOf(controller));
  assert.match(await (await exported(controller, { format: 'json' })).file.text(), /09:30:00\+05:30/);
});

test('rows that arrive later bring their offset, and writes and conditions may have another', () => {
  const controller = createGridController({ columns: [{ id: 'at', type: 'datetime' }], rows: [] });
  ok(controller.setData({ rows: rows() }));
  assert.deepEqual(instants(timesOf(controller)), instants(TIMES));
  ok(controller.setCell(1, 'at', '2025-01-01T00:00:00Z'));
  ok(controller.setCell(2, 'at', '2025-01-01T08:00:00'));
  ok(controller.deleteRows({ where: { column: 'at', op: 'eq', value: '2025-03-04T04:00:00Z' } }));
  assert.deepEqual(timesOf(controller), ['2025-01-01T05:30:00+05:30', '2025-01-01T08:00:00+05:30']);
});
