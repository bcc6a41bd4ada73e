import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { exportFile } from '../../src/entries/files.js';
import { agentOn, cell, column, ok, refused, reloaded } from '../controller/support.js';

const STATUSES = [
  { value: 1, label: 'Open', color: 'blue' },
  { value: 2, label: 'Shipped' },
  { value: 3, label: 'Cancelled' },
];
const rows = () => [1, 2, 3].map((status, at) => ({ id: 'abc'[at], status }));
const orders = (options = STATUSES, more = {}) =>
  createGridController({ columns: [{ id: 'status', options }], rows: rows(), approval: 'never', ...more });
const values = (controller) => controller.rows.map(({ status }) => status);
const texts = (controller) => controller.rows.map(({ id }) => cell(controller, id, 'status').text);
const shown = (controller) => column(controller, 'id', { scope: 'view' }).join('');

describe('options with values', () => {
  it('gives the host its values, however they are entered', async () => {
    const validated = [];
    const validate = (value) => validated.push(value) > 0;
    const controller = orders(undefined, { columns: [{ id: 'status', type: 'number', options: STATUSES, validate }] });
    const changes = [];
    controller.on('cell.changed', ({ before, after }) => changes.push([before, after]));
    assert.deepEqual(cell(controller, 'a', 'status'), { value: 1, text: 'Open' });
    ok(controller.setCell('a', 'status', 2));
    ok(await controller.execute('grid_paste_range', { range: 'A3', text: 'Cancelled' }));
    ok(controller.feed([{ rowId: 'c', columnId: 'status', value: 1 }]));
    ok(controller.addRow({ status: 3 }));
    assert.deepEqual(values(controller), [2, 3, 1, 3]);
    assert.deepEqual(changes.slice(0, 3).flat(), [1, 2, 2, 3, 3, 1]);
    assert.deepEqual(validated, [2, 3, 3]);
    refused(controller.setCell('a', 'status', 9), 'validation_failed', /"Open"/);
  });

  it('describes them to the host by value', () => {
    assert.match(orders().describe(), /status \w+ \(1\|2\|3\)/);
  });

  it('sorts, searches, filters, computes and exports by label', async () => {
    const controller = orders();
    ok(controller.setView({ sort: [{ columnId: 'status', direction: 'asc' }] }));
    assert.equal(shown(controller), 'cab');
    ok(controller.setView({ search: 'ship' }));
    assert.equal(shown(controller), 'b');
    ok(controller.setView({ search: '', filter: { column: 'status', op: 'in', value: ['Open', 3] } }));
    assert.equal(shown(controller), 'ca');
    assert.equal(ok(await controller.execute('grid_evaluate', { formula: '=COUNTIF(A2:A4,"Open")' })).value, 1);
    const file = ok(await exportFile(controller, { format: 'csv', scope: 'all' }));
    assert.match(await file.text(), /Open\s+Shipped\s+Cancelled/);
  });

  it('shows an agent labels, and the host’s operation values when an agent calls it', async () => {
    const controller = orders();
    const agent = agentOn(controller);
    controller.addOperation({ name: 'peek', description: 'x', kind: 'read', run: (_, grid) => column(grid, 'status') });
    assert.deepEqual(ok(await agent('get_schema')).columns[0].options, ['Open', 'Shipped', 'Cancelled']);
    assert.deepEqual(ok(await agent('get_data')).rows[1], { id: 'b', status: 'Shipped' });
    const { sample } = ok(await agent('update_rows', { rowIds: ['a'], set: [{ column: 'status', value: 'Shipped' }] }));
    assert.deepEqual([sample[0].before, sample[0].after], ['Open', 'Shipped']);
    assert.deepEqual(ok(await controller.as({ kind: 'agent' }).execute('grid_peek')).result, [2, 2, 3]);
  });

  it('keeps values apart where labels repeat, or look like other values', async () => {
    const twins = orders(STATUSES.map(({ value }) => ({ value, label: 'Acme' })));
    assert.deepEqual(texts(twins), ['Acme', 'Acme (2)', 'Acme (3)']);
    assert.deepEqual(values(twins), [1, 2, 3]);
    const shifted = orders([1, 2, 3].map((at) => ({ value: `${at}`, label: `${at + 1}` })));
    ok(shifted.setCell('a', 'status', '2'));
    ok(await agentOn(shifted)('set_cell', { rowId: 'c', columnId: 'status', value: '2' }));
    assert.deepEqual(values(shifted), ['2', '2', '1']);
  });

  it('keeps the values when labels change, swap or go', () => {
    const controller = orders();
    const swapped = STATUSES.map(({ value }, at) => ({ value, label: STATUSES[2 - at].label }));
    ok(controller.setData({ columns: [{ id: 'status', options: swapped }] }));
    assert.deepEqual(texts(controller), ['Cancelled', 'Shipped', 'Open']);
    ok(controller.updateColumn('status', { options: [{ value: 1, label: 'Offen' }] }));
    assert.deepEqual([texts(controller)[0], values(controller)], ['Offen', [1, 2, 3]]);
    ok(controller.setData({ columns: [{ id: 'status' }] }));
    assert.deepEqual(values(controller), [1, 2, 3]);
  });

  it('stores what its labels stand for', async () => {
    assert.deepEqual(values(await reloaded(orders(), createGridController())), [1, 2, 3]);
    const renamed = orders(STATUSES.map(({ value, label }) => ({ value, label: label.toUpperCase() })));
    assert.deepEqual(values(await reloaded(orders(), renamed)), [1, 2, 3]);
  });

  it('has values saved to the host’s server', async () => {
    let resolve;
    const promise = new Promise((settle) => (resolve = settle));
    ok(
      await agentOn(orders(STATUSES, { save: async (changes) => resolve(changes) }))('set_cell', {
        rowId: 'a',
        columnId: 'status',
        value: 'Shipped',
      }),
    );
    assert.deepEqual(
      (await promise).map(({ before, after }) => [before, after]),
      [[1, 2]],
    );
  });

  it('names a list that makes no sense', () => {
    assert.throws(() => orders([{ id: 1, name: 'Open' }]), /options of column "status"/);
  });
});

describe('options on a server', () => {
  const server = (asked) => async (search, request) => {
    asked.push(request.values ?? search);
    return STATUSES.filter(({ value, label }) => request.values?.includes(value) ?? label.includes(search));
  };
  const committed = (controller) => new Promise((resolve) => controller.on('transaction.committed', resolve));

  it('asks once for the labels of the values in its rows, and takes those that rows bring', async () => {
    const asked = [];
    const given = [...rows().slice(0, 2), { id: 'c', status: { value: 7, label: 'Lost' } }];
    const controller = orders(server(asked), { rows: given });
    await committed(controller);
    assert.deepEqual(texts(controller), ['Open', 'Shipped', 'Lost']);
    ok(controller.setData({ columns: [{ id: 'status', options: server(asked) }] }));
    ok(controller.feed([{ rowId: 'a', columnId: 'status', value: 3 }]));
    await committed(controller);
    assert.deepEqual([texts(controller)[0], values(controller), asked], ['Cancelled', [3, 2, 7], [[1, 2], [3]]]);
    assert.equal(controller.canUndo(), false);
  });

  it('looks up a label that an agent enters, and refuses one that the server lacks', async () => {
    const controller = orders(server([]), { rows: [{ id: 'a' }] });
    const set = (value) => agentOn(controller)('set_cell', { rowId: 'a', columnId: 'status', value });
    refused(await set('Ship'), 'validation_failed', /Nearest: "Shipped"/);
    ok(await set('Cancelled'));
    assert.deepEqual(values(controller), [3]);
  });

  it('says when the server fails', async () => {
    const controller = orders(() => Promise.reject(new Error('Offline')), { rows: [{ id: 'a' }] });
    refused(await controller.execute('grid_enter_text', { range: 'A2', text: 'Open' }), 'internal', /Offline/);
  });
});
