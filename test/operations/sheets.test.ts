import assert from 'node:assert/strict';
import { it } from 'node:test';
import { cell, grid, ok, refused } from '../controller/support.js';

it('adds, renames and deletes sheets, and formulas follow', () => {
  const controller = grid();
  ok(controller.addSheet({ name: 'Rates', rows: [{ rate: 2 }] }));
  ok(controller.setFormula('a', 'age', '=Rates!A2*10'));
  ok(controller.renameSheet('Rates', 'Tax rates'));
  assert.deepEqual(cell(controller, 'a', 'age'), { value: 20, text: '20', formula: "='Tax rates'!A2*10" });
  ok(controller.deleteSheet('Tax rates'));
  assert.deepEqual(cell(controller, 'a', 'age').value, { error: '#REF!' });
  refused(controller.deleteSheet('Sheet1'), 'invalid_argument');
  ok(controller.undo());
  assert.equal(cell(controller, 'a', 'age').value, 20);
});

it('ties a name to the sheet that it was defined on', () => {
  const controller = grid();
  ok(controller.addSheet({ name: 'Rates', rows: [{ rate: 2 }], activate: true }));
  ok(controller.setName('Rate', '=$A$2'));
  ok(controller.activateSheet('Sheet1'));
  ok(controller.setFormula('a', 'age', '=Rate*10'));
  assert.equal(cell(controller, 'a', 'age').value, 20);
});

it('finds a column for each value of a new sheet, or refuses', () => {
  const controller = grid();
  const columns = [
    { id: 'n', header: 'Count' },
    { id: 'twice', formula: '[@n]*2' },
  ];
  refused(controller.addSheet({ columns, rows: [{ other: 1 }] }), 'not_found', /"other"/);
  refused(controller.addSheet({ columns, rows: [[1, 2, 3]] }), 'invalid_argument', /3 values/);
  ok(controller.addSheet({ name: 'New', columns, rows: [{ id: 'r', Count: 4 }] }));
  assert.deepEqual(ok(controller.getData({ sheet: 'New' })).rows, [{ id: 'r', n: 4, twice: 8 }]);
  assert.equal(controller.getSchema({ sheet: 'New' }).columns[1].type, 'number');
});
