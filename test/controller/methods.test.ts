import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, grid, ok, people, refused } from './support.js';

describe('other ways to call', () => {
  it('takes new rows through the rows property, even when read-only', () => {
    const controller = grid({ readOnly: true });
    controller.rows = people().rows.slice(1);
    assert.deepEqual(column(controller, 'id'), ['b', 'c']);
    assert.throws(() => (controller.as({ kind: 'agent' }).rows = []), /Only the host/);
  });

  it('takes the main field of an input alone', () => {
    const controller = grid();
    ok(controller.addRows([{ id: 'z', name: 'Zed' }], { at: 0 }));
    ok(controller.writeCells([{ cell: 'C2', value: 7 }]));
    ok(controller.deleteRows(['a', 'b']));
    assert.deepEqual(ok(controller.readRange('C2:C3', { display: true })).values, [['7'], ['41']]);
    ok(controller.addRow({}, null));
    ok(controller.addColumn({ id: 'x' }, null));
    refused(controller.deleteRows(), 'invalid_argument', /Say which rows/);
  });

  it('takes a bare comparison for a filter, and the words of a session for a step', async () => {
    const controller = grid();
    const args = { column: 'age', op: 'gt', value: 30 };
    ok(await agentOn(controller)('batch', { steps: [{ key: 'grid_set_filter', args }] }));
    assert.deepEqual(column(controller, 'id', { scope: 'view' }), ['a', 'c']);
  });

  it('formats the column called Q1, and not a cell far off the sheet', () => {
    const controller = grid({}, { age: { header: 'Q1' } });
    ok(controller.setFormat({ range: 'Q1', style: { numberFormat: '0.0' } }));
    assert.deepEqual([cell(controller, 'b', 'age').text, controller.getSchema().columns.length], ['25.0', 4]);
  });

  it('keeps no value that new rows lack, when the columns come from the rows', () => {
    const controller = createGridController({ rows: [{ id: 1, n: 1, warning: 'late' }] });
    ok(controller.addColumn({ id: 'note' }));
    ok(controller.setCell(1, 'note', 'mine'));
    controller.rows = [{ id: 1, n: 2 }];
    assert.deepEqual(controller.rows, [{ id: 1, n: 2, warning: null, note: 'mine' }]);

    const unnamed = createGridController({ rows: [{ city: 'Oslo' }] });
    unnamed.rows = [{ fruit: 'fig' }];
    assert.deepEqual(ok(unnamed.query({})).columns, ['fruit']);
  });

  it('asks whether a bare "=…" in an update is a formula or text', () => {
    refused(grid().updateRows({ set: { age: '=[@age]+1' } }), 'invalid_argument', /formula or text/);
  });
});
