import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { LIMITS, createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, dump, grid, ok, people, refused } from './support.js';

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
    ok(controller.writeCells({ cells: [{ cell: 'B2', value: 9 }] }));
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

describe('reads', () => {
  it('pages through a scope and always gives the total', () => {
    const controller = grid();
    ok(controller.setSort([{ columnId: 'Age', direction: 'desc' }]));
    const page = ok(controller.getData({ scope: 'view', columnIds: ['name'], range: { fromRow: 1, toRow: 2 } }));
    assert.deepEqual(page, { rows: [{ id: 'a', name: 'Ada' }], total: 3 });
  });

  it('reads A1 in stored order, with blanks past the edge', () => {
    const controller = grid();
    ok(controller.setSort([{ columnId: 'age', direction: 'asc' }]));
    ok(controller.setFormula('c', 'age', '=C1+C2'));
    assert.deepEqual(ok(controller.readRange({ range: 'C3:E4' })), {
      values: [
        [61, '2018-07-30', null],
        [null, null, null],
      ],
      formulas: { C3: '=C1+C2' },
    });
  });

  it('compares dates, and a number with its text', () => {
    const controller = grid();
    assert.deepEqual(ok(controller.queryRows({ column: 'hired', op: 'gt', value: '2020-01-01' })).rowIds, ['a', 'b']);
    assert.deepEqual(ok(controller.queryRows({ column: 'age', op: 'eq', value: '25' })).rowIds, ['b']);
  });

  it('keeps the selection on its row through a sort', () => {
    const controller = grid();
    assert.equal(controller.getSelection(), null);
    ok(controller.select({ rowId: 'b', columnId: 'age' }));
    ok(controller.setSort([{ columnId: 'age', direction: 'desc' }]));
    assert.deepEqual(controller.getSelection(), {
      sheet: 'Sheet1',
      rowId: 'b',
      columnId: 'age',
      rowCount: 1,
      rowIds: ['b'],
      columnIds: ['age'],
      ranges: ['C2'],
    });
    assert.equal(ok(controller.updateRows({ scope: 'selection', set: [{ column: 'age', value: 1 }] })).rowsAffected, 1);
  });
});

describe('writes', () => {
  it('computes every formula of an update from the old values', () => {
    const controller = grid();
    const set = [
      { column: 'name', formula: '=[@team]' },
      { column: 'team', formula: '=[@Name]' },
    ];
    const report = ok(controller.updateRows({ where: '=[@age]>30', set }));
    assert.equal(report.rowsAffected, 2);
    assert.deepEqual(column(controller, 'name'), ['core', 'Bo', 'core']);
    assert.deepEqual(column(controller, 'team'), ['Ada', 'web', 'Cy']);
  });

  it('changes nothing when an update gives an error in one row', () => {
    const controller = grid();
    refused(
      controller.updateRows({ set: [{ column: 'age', formula: '=1/([@age]-25)' }] }),
      'invalid_argument',
      /#DIV\/0! in row "b"/,
    );
    assert.equal(controller.revision, 0);
  });

  it('leaves a number blank where a formula gives empty text', () => {
    const controller = grid();
    ok(controller.updateRows({ set: [{ column: 'age', formula: '=IF([@age]<30,"",[@age])' }] }));
    assert.deepEqual(column(controller, 'age'), [36, null, 41]);
  });

  it('tells how many results are errors', () => {
    const { errors } = ok(grid().addColumn({ id: 'x', formula: '=1/([@age]-25)' }));
    assert.deepEqual(errors, { count: 1, sample: [{ rowId: 'b', columnId: 'x', error: '#DIV/0!' }] });
  });

  it('commits the valid cells of setCells as one step and reports the rest', () => {
    const controller = grid({}, { age: { validate: (age) => age > 0 || 'must be positive' } });
    const patches = [
      ['a', 'age', 1],
      ['b', 'age', -1],
      ['zz', 'age', 1],
      ['c', 'name', 'C'],
    ];
    const { rejected } = ok(
      controller.setCells(patches.map(([rowId, columnId, value]) => ({ rowId, columnId, value }))),
    );
    assert.deepEqual(
      rejected.map(({ rowId, code }) => [rowId, code]),
      [
        ['b', 'validation_failed'],
        ['zz', 'not_found'],
      ],
    );
    ok(controller.undo());
    assert.deepEqual(controller.rows, people().rows);
  });

  it('grows the sheet for a write past its edge, and undo shrinks it', () => {
    const controller = grid();
    const before = dump(controller);
    ok(
      controller.writeCells({
        cells: [
          { cell: 'F5', formula: '=SUM(C:C)' },
          { cell: 'E4', value: '=not a formula' },
        ],
      }),
    );
    assert.deepEqual(ok(controller.readRange({ range: 'E4:F5' })).values, [
      ['=not a formula', null],
      [null, 102],
    ]);
    ok(controller.undo());
    assert.deepEqual(dump(controller), before);
  });

  it('lets the last write to a cell win', () => {
    const controller = grid();
    const cells = [
      { cell: 'C1', formula: '=1' },
      { cell: 'C1', value: 2 },
      { cell: 'C2', value: 3 },
      { cell: 'C2', formula: '=4' },
    ];
    ok(controller.writeCells({ cells }));
    assert.deepEqual(ok(controller.readRange({ range: 'C1:C2' })), { values: [[2], [4]], formulas: { C2: '=4' } });
  });

  it('adds, moves and deletes rows and columns', () => {
    const controller = grid();
    assert.equal(ok(controller.addRow({ Name: 'Di' }, { at: 1, id: 'd' })).rowId, 'd');
    ok(controller.addRows({ rows: [['Ed', 'web', 50]] }));
    ok(controller.moveRow('a', 2));
    ok(controller.deleteRow('c'));
    assert.deepEqual(column(controller, 'name'), ['Di', 'Bo', 'Ada', 'Ed']);
    refused(controller.addRow({}, { id: 'd' }), 'conflict');
    assert.equal(
      ok(controller.addColumn({ header: 'Age next year', formula: '=[@age]+1' }, { at: 0 })).columnId,
      'age_next_year',
    );
    ok(controller.moveColumn('age', 1));
    ok(controller.deleteColumn('team'));
    assert.deepEqual(ok(controller.readRange({ range: '2:2' })).values, [[26, 25, 'Bo', '2022-11-15']]);
  });

  it('gives a row whose id comes back none of its old cells', () => {
    const controller = grid();
    ok(controller.deleteRow('a'));
    ok(controller.addRow({ name: 'New' }, { id: 'a' }));
    assert.deepEqual(controller.rows.at(-1), { id: 'a', name: 'New', team: null, age: null, hired: null });
    ok(controller.undo());
    ok(controller.undo());
    assert.deepEqual(controller.rows, people().rows);
  });

  it('removes duplicates, keeping the first, and never deletes without being told which', () => {
    const controller = grid();
    refused(controller.deleteRows({}), 'invalid_argument');
    refused(controller.deleteRows({ where: null }), 'invalid_argument');
    ok(controller.deleteRows({ duplicatesBy: ['team'] }));
    assert.deepEqual(column(controller, 'id'), ['a', 'b']);
  });

  it('changes a type there and back without losing a value', () => {
    const controller = grid();
    ok(controller.setCell('b', 'age', 'unknown'));
    const before = controller.rows;
    for (const id of ['age', 'hired']) ok(controller.updateColumn(id, { type: 'text' }));
    assert.deepEqual(controller.rows[0], { id: 'a', name: 'Ada', team: 'core', age: '36', hired: '2020-03-01' });
    ok(controller.updateColumn('age', { type: 'number' }));
    ok(controller.updateColumn('hired', { type: 'date' }));
    assert.deepEqual(controller.rows, before);
  });

  it('refuses values in a computed column, and keeps its results when the formula goes', () => {
    const controller = grid();
    ok(controller.addColumn({ id: 'twice', formula: '=[@age]*2' }));
    refused(controller.setCell('a', 'twice', 1), 'invalid_argument', /computed/);
    ok(controller.updateColumn('twice', { formula: '' }));
    ok(controller.setCell('a', 'age', 0));
    assert.deepEqual(column(controller, 'twice'), [72, 50, 82]);
  });

  it('adds, renames and deletes sheets, and formulas follow', () => {
    const controller = grid();
    ok(controller.addSheet({ name: 'Rates', rows: [{ rate: 2 }] }));
    ok(controller.setFormula('a', 'age', '=Rates!A1*10'));
    ok(controller.renameSheet('Rates', 'Tax rates'));
    assert.deepEqual(cell(controller, 'a', 'age'), { value: 20, text: '20', formula: "='Tax rates'!A1*10" });
    ok(controller.deleteSheet('Tax rates'));
    assert.deepEqual(cell(controller, 'a', 'age').value, { error: '#REF!' });
    refused(controller.deleteSheet('Sheet1'), 'invalid_argument');
    ok(controller.undo());
    assert.equal(cell(controller, 'a', 'age').value, 20);
  });

  it('ties a name to the sheet that it was defined on', () => {
    const controller = grid();
    ok(controller.addSheet({ name: 'Rates', rows: [{ rate: 2 }], activate: true }));
    ok(controller.setName('Rate', '=$A$1'));
    ok(controller.activateSheet('Sheet1'));
    ok(controller.setFormula('a', 'age', '=Rate*10'));
    assert.equal(cell(controller, 'a', 'age').value, 20);
  });

  it('formats a column, and a cell over it', () => {
    const controller = grid();
    ok(controller.setFormat({ range: 'C:C', numberFormat: '0.00' }));
    ok(controller.setFormat({ range: 'C2', numberFormat: '0.0' }));
    ok(controller.addRow({ age: 1 }));
    const shown = () => ok(controller.readRange({ range: 'C:C', display: true })).values.flat();
    assert.deepEqual(shown(), ['36.00', '25.0', '41.00', '1.00']);
    ok(controller.setFormat({ range: 'C1', clear: true }));
    assert.equal(shown()[0], '36');
    ok(controller.setFormat({ range: 'age', numberFormat: '000' }));
    assert.deepEqual(shown(), ['036', '025', '041', '001']);
    refused(controller.setFormat({ range: 'A1', color: 'url(x)' }), 'invalid_argument', /colour/);
  });

  it('reports a mistyped column as missing, with the nearest names', () => {
    refused(grid().setCell('a', 'aeg', 1), 'not_found', /Nearest: "age"/);
  });
});

describe('data from the host', () => {
  it('matches a new array by id, so history, view and formulas survive', () => {
    const controller = grid({ readOnly: false });
    ok(controller.setFormula('a', 'age', '=C2+1'));
    ok(controller.setFilter({ column: 'team', op: 'eq', value: 'core' }));
    const [a, b, c] = controller.rows;
    ok(controller.setData({ rows: [{ id: 'n', team: 'core' }, { ...a }, { ...b, age: 30 }, { ...c, team: 'web' }] }));
    assert.deepEqual(cell(controller, 'a', 'age'), { value: 31, text: '31', formula: '=C3+1' });
    assert.deepEqual(column(controller, 'id', { scope: 'view' }), ['n', 'a']);
    ok(controller.undo());
    assert.deepEqual(column(controller, 'age'), [null, 36, 30, 41]);
    assert.equal(controller.canUndo(), false);
  });

  it('is not wiped by a re-render with the same rows and equal columns', () => {
    const data = people();
    const controller = createGridController(data);
    ok(controller.setCell('a', 'age', 99));
    ok(controller.addColumn({ id: 'note' }));
    ok(controller.updateColumn('name', { header: 'Who' }));
    const before = [dump(controller), controller.revision];
    ok(controller.setData({ rows: data.rows, columns: people().columns }));
    ok(controller.setData({ rows: controller.rows }));
    ok(controller.setData({ rows: structuredClone(controller.rows) }));
    assert.deepEqual([dump(controller), controller.revision], before);
  });

  it('goes back to the first rows when a host that has taken changes out binds them again', () => {
    const data = people();
    const controller = createGridController(data);
    const first = dump(controller);
    ok(controller.setCell('a', 'age', 99));
    ok(controller.setData({ rows: controller.rows }));
    ok(controller.setData({ rows: data.rows }));
    assert.equal(cell(controller, 'a', 'age').value, data.rows[0].age);
    assert.deepEqual(dump(controller), first);

    ok(controller.setCell('a', 'age', 98));
    ok(controller.setData({ rows: data.rows }));
    assert.equal(cell(controller, 'a', 'age').value, 98);
  });

  it('takes columns and rows in either order', () => {
    const { columns, rows } = people();
    for (const steps of [
      [{ columns }, { rows }],
      [{ rows }, { columns }],
    ]) {
      const controller = createGridController();
      for (const step of steps) ok(controller.setData(step));
      assert.deepEqual(dump(controller), dump(grid()));
    }
  });

  it('starts afresh on other data, and keeps the locks', () => {
    const controller = grid();
    ok(controller.setCell('a', 'age', 1));
    ok(controller.updateColumn('age', { agentReadable: false }));
    ok(controller.setData({ rows: [{ id: 'z', name: 'Zed', age: 3 }] }));
    assert.deepEqual([column(controller, 'name'), controller.canUndo()], [['Zed'], false]);
    assert.equal(controller.getSchema().columns[2].agentReadable, false);
  });

  it('feeds under readOnly with no undo step', () => {
    const controller = grid({ readOnly: true });
    ok(
      controller.feed([
        { rowId: 'a', columnId: 'age', value: 1 },
        { rowId: 'd', values: { age: 2 } },
        { rowId: 'b', remove: true },
      ]),
    );
    assert.deepEqual([column(controller, 'age'), controller.history], [[1, 41, 2], []]);
    refused(controller.as({ kind: 'agent' }).feed([]), 'denied');
  });
});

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
    cellsInRangeRead: (c) => c.readRange({ range: 'A1:B32769' }),
    cellsInFormatChange: (c) => c.setFormat({ range: 'A1:Z1000000', bold: true }),
  };
  for (const [limit, attempt] of Object.entries(cases)) {
    it(`refuses by name past ${limit}`, () => {
      const controller = grid();
      const { details } = refused(
        attempt(controller),
        'limit_exceeded',
        new RegExp(LIMITS[limit].toLocaleString('en')),
      );
      assert.equal(details.limit, limit);
      assert.deepEqual(dump(controller), dump(grid()));
    });
  }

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
      ['read_range', { range: 'A:B' }],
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
    ok(controller.writeCells([{ cell: 'C1', value: 7 }]));
    ok(controller.deleteRows(['a', 'b']));
    assert.deepEqual(ok(controller.readRange('C1:C2', { display: true })).values, [['7'], ['41']]);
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
