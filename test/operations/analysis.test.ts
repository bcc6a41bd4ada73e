import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, dump, ok, refused } from '../controller/support.js';
import { listOf, sales } from '../query/support.js';
import { COLUMNS, randomRows } from '../support/random-queries.js';
import { run } from './support.js';

const BY_ITEM = { rows: ['Sales region'], columns: ['item'], values: [{ fn: 'sum', column: 'Unit price' }] };
const TABLE = [
  ['region', 'ink', 'pad', 'pen', 'Total'],
  ['North', null, 2.5, 10, 12.5],
  ['South', 4.5, null, 12, 16.5],
  [null, null, null, null, null],
  ['Total', 4.5, 2.5, 22, 29],
];

/** The pivot's column ids, its records and its totals row. */
function table(grid) {
  const sheet = 'Pivot';
  const { columns, rows } = ok(grid.query({ sheet }));
  const [{ range }] = grid.getSchema({ sheet }).tables;
  const totals = columns.length === 0 ? [] : ok(grid.readRange({ sheet, range })).values.slice(rows.length + 1);
  return [columns, ...rows, ...totals];
}

const grandTotal = (grid) => table(grid).at(-1).at(-1);

async function pivoted(input = BY_ITEM, grid = sales()) {
  ok(await grid.execute('grid_pivot', input));
  return grid;
}

describe('a pivot', () => {
  it('has rows, columns and totals, and answers with a small table', async () => {
    const grid = sales();
    const { sheet, columns, rows } = ok(await grid.execute('grid_pivot', BY_ITEM));
    assert.deepEqual([sheet, [columns, ...rows], table(grid)], ['Pivot', TABLE, TABLE]);
  });

  it('agrees with query in every cell and total, for several keys and measures', async () => {
    const values = [
      { fn: 'avg', column: 'price', as: 'mean' },
      { fn: 'count_distinct', column: 'name', as: 'names' },
    ];
    const [rows, columns] = [['region', 'paid'], [{ column: 'day', bucket: 'quarter' }]];
    const grid = await pivoted(
      { rows, columns, values },
      createGridController({ columns: COLUMNS, rows: randomRows(300, 5) }),
    );
    const [header, ...body] = table(grid);
    const answers = (groupBy) => ok(grid.query({ groupBy, aggregate: values })).rows;
    const pair = (row, label) => ['mean', 'names'].map((name) => row[header.indexOf(`${label ?? '(blank)'} ${name}`)]);
    const rowOf = (region, paid) =>
      body.find((row) => row[0]?.toLowerCase() === region?.toLowerCase() && row[1] === paid);
    for (const [region, paid, quarter, ...both] of answers([...rows, ...columns]))
      assert.deepEqual(pair(rowOf(region, paid), quarter), both);
    for (const [region, paid, ...both] of answers(rows)) assert.deepEqual(pair(rowOf(region, paid), 'Total'), both);
    for (const [quarter, ...both] of answers(columns)) assert.deepEqual(pair(body.at(-1), quarter), both);
    assert.deepEqual(pair(body.at(-1), 'Total'), answers([])[0]);
  });

  it('follows its source through edits, new keys, renames and undo, and feeds formulas', async () => {
    const grid = await pivoted({ ...BY_ITEM, values: [{ fn: 'sum', formula: '=[@[Unit price]]*2' }] });
    ok(grid.addColumn({ id: 'all', formula: '=SUM(Pivot[Total])' }));
    const before = dump(grid);
    ok(grid.updateColumn('price', { header: 'Cost' }));
    ok(grid.addRow({ region: 'East', item: 'nib', price: 1 }));
    ok(grid.setCell('a', 'price', 20));
    assert.deepEqual(table(grid).slice(0, 2), [
      ['region', 'ink', 'nib', 'pad', 'pen', 'Total'],
      ['East', null, 2, null, null, 2],
    ]);
    assert.equal(cell(grid, 'a', 'all').value, 80);
    for (let step = 0; step < 3; step++) ok(grid.undo());
    assert.deepEqual(dump(grid), before);
  });

  it('shows no rows while none pass, and an error while its source is gone', async () => {
    const grid = await pivoted({ ...BY_ITEM, where: { column: 'qty', op: 'eq', value: 'N/A' } });
    ok(grid.setCell('d', 'qty', 1));
    assert.deepEqual(table(grid), [
      ['region', 'Total'],
      ['Total', null],
    ]);
    ok(grid.deleteColumn('price'));
    assert.deepEqual(table(grid)[1], [{ error: '#REF!' }]);
    ok(grid.undo());
    ok(grid.undo());
    assert.equal(grandTotal(grid), 12);
  });

  it("is computed apart in an agent's draft, and asks no leave for its refresh", async () => {
    const asked = new Set();
    const grid = await pivoted();
    ok(grid.setPolicy({ authorize: ({ type, sheet }) => Boolean(asked.add(`${type} ${sheet}`)) }));
    const agent = grid.as({ kind: 'agent' });
    ok(agent.updateRow('a', { item: 'nib', price: 11 }));
    ok(grid.setCell('b', 'price', 5.5));
    assert.deepEqual([grandTotal(grid), grandTotal(agent), grid.draft.summary.cellsChanged], [30, 31, 2]);
    ok(grid.draft.accept());
    assert.deepEqual([table(grid)[0][2], grandTotal(grid)], ['nib', 31]);
    assert.deepEqual(
      [...asked].filter((effect) => effect.endsWith('Pivot')),
      ['grid.read Pivot'],
    );
  });

  it('can be staged, redefined by its name and restored', async () => {
    const grid = sales();
    ok(await agentOn(grid)('pivot', BY_ITEM));
    ok(grid.draft.accept());
    const snapshot = grid.snapshot();
    await pivoted({ name: 'Pivot', rows: ['item'], totals: false }, grid);
    assert.deepEqual(table(grid), [
      ['item', 'count'],
      ['ink', 2],
      ['pad', 1],
      ['pen', 2],
    ]);
    ok(grid.restore(snapshot));
    assert.deepEqual(table(grid), TABLE);
  });

  it('refuses edits, and keeps its formats through a refresh', async () => {
    const grid = await pivoted();
    const sheet = 'Pivot';
    refused(grid.writeCells({ sheet, cells: [{ cell: 'B2', value: 1 }] }), 'read_only', /pivot/);
    refused(grid.addRow({}, { sheet }), 'read_only');
    refused(grid.deleteColumn('pen', { sheet }), 'read_only');
    ok(grid.updateColumn('Total', { format: '$0.00' }, { sheet }));
    ok(grid.setCell('a', 'price', 11));
    assert.deepEqual(ok(grid.readRange({ sheet, range: 'E2', display: true })).values, [['$13.50']]);
  });

  it('keeps its Total row out of queries, sorts and charts, and bold as it grows', async () => {
    const grid = await pivoted();
    const sheet = 'Pivot';
    assert.deepEqual(ok(grid.query({ sheet, aggregate: [{ fn: 'sum', column: 'Total' }] })).rows, [[29]]);
    ok(grid.setSort([{ columnId: 'Total', direction: 'desc' }], { sheet }));
    assert.deepEqual(column(grid, 'region', { sheet, scope: 'view' }), ['South', 'North', null]);
    const chart = { sheet, type: 'pie', x: 'region', y: 'Total' };
    assert.equal(ok(await grid.execute('grid_add_chart', chart)).pointCount, 3);
    ok(grid.setFormat({ sheet, range: 'A5', bold: true }));
    const formats = () => ok(grid.readRange({ sheet, range: 'A1:A9', display: true })).formats;
    ok(
      grid.addRows([
        { region: 'East', item: 'pen', price: 1 },
        { region: 'West', item: 'pen', price: 1 },
      ]),
    );
    assert.deepEqual([formats(), table(grid)[6][0]], [{ A7: { bold: true } }, 'Total']);
    ok(grid.deleteRows({ where: { column: 'region', op: 'neq', value: 'East' } }));
    assert.deepEqual([formats(), table(grid)[2][0]], [{ A3: { bold: true } }, 'Total']);
  });

  it('shows an error for a circle through its source, and recovers', async () => {
    const grid = await pivoted();
    ok(grid.setFormula('a', 'price', '=SUM(Pivot!E:E)+1'));
    assert.deepEqual(table(grid)[1], [{ error: '#CYCLE!' }]);
    ok(grid.undo());
    assert.deepEqual(table(grid), TABLE);
  });

  it('is refused when it would be huge, or read beyond its row', async () => {
    refused(
      await listOf('number', [...Array(1001).keys()]).execute('grid_pivot', { columns: ['x'] }),
      'limit_exceeded',
      /rows/,
    );
    for (const formula of ['=A1', '=SUM([price])', '=INDIRECT("A1")', '=SUM(A:A)', '=[@price]*rate']) {
      refused(await sales().execute('grid_pivot', { rows: [{ formula }] }), 'invalid_argument', /own row/);
    }
  });

  for (const id of ['region', 'item', 'price', 'qty']) {
    it(`turns private, with all that reads it, once ${id} does`, async () => {
      const grid = await pivoted({ ...BY_ITEM, where: { column: 'qty', op: 'neq', value: 1234 } });
      ok(grid.addSheet({ name: 'Notes', columns: [{ id: 'total', formula: '=SUM(Pivot[Total])' }], rows: [{}] }));
      const agent = agentOn(grid);
      assert.deepEqual(ok(await agent('query', { sheet: 'Notes' })).rows, [[29]]);
      ok(grid.updateColumn(id, { agentReadable: false }));
      const answers = [];
      for (const sheet of ['Pivot', 'Notes']) {
        for (const tool of ['describe', 'get_schema', 'get_data', 'query', 'profile'])
          answers.push(await agent(tool, { sheet }));
        answers.push(await agent('read_range', { sheet, range: 'A1:E4' }));
      }
      assert.doesNotMatch(JSON.stringify(answers), /North|pen|\b29\b|\b58\b|1234/);
      assert.equal(ok(await agent('get_workbook')).sheets[1].rowCount, 0);
      assert.deepEqual(table(grid), TABLE);
    });
  }

  it('stays open to agents when only other columns are private, and not when it reads their results', async () => {
    const grid = await pivoted(BY_ITEM, sales({}, { day: { agentReadable: false } }));
    assert.deepEqual(table(grid.as({ kind: 'agent' })), TABLE);
    ok(grid.setFormula('a', 'price', '=YEAR([@day])'));
    assert.deepEqual(table(grid.as({ kind: 'agent' })), [[]]);
    refused(await agentOn(grid)('pivot', BY_ITEM), 'denied');
  });
});

describe('joinSheets', () => {
  const workbook = (lock = {}) =>
    createGridController({
      sheets: [
        {
          name: 'Orders',
          columns: [{ id: 'code' }, { id: 'name' }],
          rows: [
            [7, 'x'],
            ['AB ', 'y'],
            ['zz', 'y'],
            [null, 'z'],
          ],
        },
        {
          name: 'Items',
          columns: [{ id: 'sku' }, { id: 'name' }, { id: 'since', type: 'date', ...lock }],
          rows: [
            ['ab', 'y', '2020-01-01'],
            ['7', 'seven', null],
            ['Ab', 'again', '2021-01-01'],
            [null, 'none', '2022-01-01'],
          ],
        },
      ],
    });

  it('copies columns by key, and reports unmatched and repeated keys', async () => {
    const grid = workbook();
    assert.deepEqual(await run(grid, 'join_sheets', { from: 'Items', on: 'code', fromOn: 'sku' }), {
      columnIds: ['items_name', 'since'],
      matched: 2,
      unmatched: { count: 2, examples: ['zz', null] },
      repeated: { count: 1, examples: ['ab'] },
    });
    assert.deepEqual(
      [column(grid, 'items_name'), column(grid, 'since')],
      [
        ['seven', 'y', null, null],
        [null, '2020-01-01', null, null],
      ],
    );
  });

  it('matches on several keys', async () => {
    const report = await run(workbook(), 'join_sheets', {
      from: 'Items',
      on: ['code', 'name'],
      fromOn: ['sku', 'name'],
    });
    assert.deepEqual([report.matched, report.repeated], [1, undefined]);
  });

  it('gives an agent no private column, and keeps a copy of one private', async () => {
    const grid = workbook({ agentReadable: false });
    const input = { from: 'Items', on: 'code', fromOn: 'sku', columns: ['since'] };
    refused(await agentOn(grid)('join_sheets', input), 'denied');
    ok(await grid.execute('grid_join_sheets', input));
    refused(await agentOn(grid)('query', { select: ['since'] }), 'denied');
  });
});
