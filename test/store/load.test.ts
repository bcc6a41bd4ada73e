import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { cell, column, ok, people, refused } from '../controller/support.js';

describe('loading', () => {
  it('infers columns and types from objects, and loses no field of a late row', () => {
    const rows = [...Array.from({ length: 3000 }, (_, i) => ({ n: i, day: '2024-03-10', on: true })), { late: 'x' }];
    const controller = createGridController({ rows });
    const types = controller.getSchema().columns.map(({ id, type }) => [id, type]);
    assert.deepEqual(types.slice(0, 3), [
      ['n', 'number'],
      ['day', 'date'],
      ['on', 'boolean'],
    ]);
    assert.equal(cell(controller, 'r3001', 'late').value, 'x');
  });

  it('takes rows as arrays, and keeps what does not fit a type', () => {
    const rows = [[1], ['N/A'], ['00420'], ['7'], [''], [null], [0], ['=1+1']];
    const controller = createGridController({ columns: [{ id: 'n', type: 'number' }], rows });
    assert.deepEqual(column(controller, 'n'), [1, 'N/A', '00420', 7, '', null, 0, '=1+1']);
  });

  it('gives dates back as they came, before 1900 and with times too', () => {
    const days = ['1850-06-01', '1899-12-31', '1900-01-01', '1900-02-28', '1900-03-01', '2024-02-29', '9999-12-31'];
    const controller = createGridController({ rows: days.map((day) => ({ day, at: `${day}T23:59:58` })) });
    assert.deepEqual(column(controller, 'day'), days);
    assert.deepEqual(
      column(controller, 'at'),
      days.map((day) => `${day}T23:59:58`),
    );
  });

  it('never changes the host’s objects, and keeps numeric ids', () => {
    const rows = [Object.freeze({ id: 7, n: 1 })];
    const controller = createGridController({ rows: Object.freeze(rows) });
    ok(controller.setCell('7', 'n', 2));
    assert.deepEqual(controller.rows, [{ id: 7, n: 2 }]);
  });

  it('names a repeated id, and lets no edit land on it', () => {
    const controller = createGridController({
      rows: [
        { id: 'x', n: 1 },
        { id: 'x', n: 2 },
      ],
    });
    refused(controller.setCell('x', 'n', 9), 'conflict', /"x"/);
    ok(controller.writeCells({ cells: [{ cell: 'B3', value: 9 }] }));
    assert.deepEqual(column(controller, 'n'), [1, 9]);
  });

  it('makes up ids that never collide with given ones', () => {
    const controller = createGridController({
      columns: [{ id: 'n' }],
      rows: [{ n: 1 }, { id: 'r1', n: 2 }, { id: 'r4', n: 3 }],
    });
    ok(controller.addRow({ n: 4 }));
    const ids = column(controller, 'id');
    assert.equal(new Set(ids).size, 4);
    assert.deepEqual(
      ids.map((id) => cell(controller, id, 'n').value),
      [1, 2, 3, 4],
    );
  });

  it('copes with columns named like the fields of every object', () => {
    const controller = createGridController({ columns: [{ id: 'constructor' }], rows: [{}, { constructor: 'Lotus' }] });
    ok(controller.addRow({ constructor: 'Brabham' }));
    assert.deepEqual(column(controller, 'constructor'), [null, 'Lotus', 'Brabham']);
  });

  it('gives a computed column the type of its results', () => {
    const { columns, rows } = people();
    const controller = createGridController({ columns: [...columns, { id: 'due', formula: '=[@hired]+30' }], rows });
    assert.equal(cell(controller, 'a', 'due').value, '2020-03-31');
  });
});
