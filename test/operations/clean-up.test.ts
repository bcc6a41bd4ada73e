import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, column, grid, ok, refused } from '../controller/support.js';
import { listOf, sales } from '../query/support.js';
import { run } from './support.js';

describe('replaceText', () => {
  it('replaces literally and ignoring case, and never makes a formula', async () => {
    const grid = listOf('text', ['a.b A.B', 'axb', 'a.b', null]);
    assert.deepEqual(await run(grid, 'replace_text', { find: 'a.b', replace: '=$&' }), { cellsChanged: 2 });
    assert.deepEqual(column(grid, 'x'), ['=$& =$&', 'axb', '=$&', null]);
  });

  it('leaves numbers, dates and formulas unless it is pointed at them, and says so', async () => {
    const grid = sales();
    ok(grid.setCell('a', 'item', 'pen-2'));
    ok(grid.setFormula('b', 'item', '="in"&"-k"'));
    assert.deepEqual(await run(grid, 'replace_text', { find: '-', replace: ' ' }), {
      cellsChanged: 1,
      skipped: { computed: 1, notText: 4 },
    });
    await run(grid, 'replace_text', { find: '2024', replace: '2025', columns: ['day'] });
    await run(grid, 'replace_text', { find: 'n/a', replace: '3', wholeCell: true });
    assert.deepEqual(ok(grid.query({ where: { column: 'day', op: 'gt', value: '2025-06' }, select: ['qty'] })).rows, [
      [3],
    ]);
  });

  it('takes regular expressions with groups, and refuses a broken one', async () => {
    const grid = listOf('text', ['Lovelace, Ada', 'Bo']);
    await run(grid, 'replace_text', { find: '(\\w+), (\\w+)', replace: '$2 $1', regex: true });
    assert.deepEqual(column(grid, 'x'), ['Ada Lovelace', 'Bo']);
    refused(
      await grid.execute('grid_replace_text', { find: '(', replace: '', regex: true }),
      'invalid_argument',
      /"\("/,
    );
  });

  it('stays inside the selected cells, and passes over locked columns', async () => {
    const grid = sales({ approval: 'never' }, { region: { agentWritable: false } });
    ok(grid.select({ range: 'B2:B3' }));
    assert.deepEqual(await run(grid, 'replace_text', { find: 'n', replace: 'N', scope: 'selection' }), {
      cellsChanged: 2,
    });
    assert.deepEqual(ok(await agentOn(grid)('replace_text', { find: 'th', replace: '' })).skipped, { locked: 4 });
  });
});

describe('splitColumn', () => {
  const names = () => listOf('text', ['Ada  Lovelace', ' Mary Ann Evans', 'Cher', null]);

  it('loses no part, and reports the cells that had too few or too many', async () => {
    const grid = names();
    assert.deepEqual(await run(grid, 'split_column', { column: 'x', into: ['First', 'Last'] }), {
      columnIds: ['first', 'last'],
      examples: [
        { from: 'Ada  Lovelace', parts: ['Ada', 'Lovelace'] },
        { from: ' Mary Ann Evans', parts: ['Mary', 'Ann Evans'] },
      ],
      fewerParts: { count: 1, examples: ['Cher'] },
      moreParts: { count: 1, examples: [' Mary Ann Evans'] },
    });
    assert.deepEqual(
      [column(grid, 'first'), column(grid, 'last')],
      [
        ['Ada', 'Mary', 'Cher', null],
        ['Lovelace', 'Ann Evans', null, null],
      ],
    );
  });

  it('counts from the end on request', async () => {
    const grid = names();
    await run(grid, 'split_column', { column: 'x', into: ['First', 'Last'], from: 'end' });
    assert.deepEqual(
      [column(grid, 'first'), column(grid, 'last')],
      [
        ['Ada', 'Mary Ann', null, null],
        ['Lovelace', 'Evans', 'Cher', null],
      ],
    );
  });

  it('makes numbers only of parts that lose nothing by it', async () => {
    const grid = listOf('text', ['12, 007', '3.5, 8']);
    const { columnIds } = await run(grid, 'split_column', { column: 'x', separator: ',' });
    assert.deepEqual(
      columnIds.map((id) => column(grid, id)),
      [
        [12, 3.5],
        ['007', '8'],
      ],
    );
  });

  it('refuses a separator that is not there, and a name that is taken', async () => {
    refused(await names().execute('grid_split_column', { column: 'x', separator: ';' }), 'invalid_argument', /No cell/);
    refused(await names().execute('grid_split_column', { column: 'x', into: ['a', 'X'] }), 'conflict');
  });

  it('keeps the parts of a private column private', async () => {
    const grid = sales({}, { item: { agentReadable: false } });
    ok(await grid.execute('grid_split_column', { column: 'item', separator: 'e', into: ['a', 'b'] }));
    refused(await agentOn(grid)('query', { select: ['a'] }), 'denied');
  });
});

describe('fillBlanks', () => {
  for (const [input, expected, unfilled] of [
    [{ value: '0' }, [0, 1, 0, 0, 2, 9, 0], 0],
    [{ method: 'down' }, [null, 1, 1, 1, 2, 9, 9], 1],
    [{ method: 'up' }, [1, 1, 2, 2, 2, 9, null], 1],
    [{ method: 'mean' }, [4, 1, 4, 4, 2, 9, 4], 0],
    [{ method: 'median' }, [2, 1, 2, 2, 2, 9, 2], 0],
  ]) {
    it(`fills with ${JSON.stringify(input)}`, async () => {
      const grid = listOf('number', [null, 1, null, ' ', 2, 9, null]);
      assert.deepEqual(await run(grid, 'fill_blanks', { column: 'x', ...input }), {
        cellsChanged: 4 - unfilled,
        unfilled,
      });
      assert.deepEqual(column(grid, 'x'), expected);
    });
  }

  it('spares a formula that gives empty text, and refuses what it cannot work out', async () => {
    const grid = sales();
    ok(grid.setFormula('a', 'region', '=""'));
    assert.deepEqual(await run(grid, 'fill_blanks', { columns: ['region'], value: '?' }), {
      cellsChanged: 1,
      unfilled: 1,
    });
    assert.equal(cell(grid, 'a', 'region').formula, '=""');
    refused(
      await grid.execute('grid_fill_blanks', { columns: ['item'], method: 'mean' }),
      'invalid_argument',
      /no numbers/,
    );
    refused(await grid.execute('grid_fill_blanks', { columns: ['item'] }), 'invalid_argument', /either a value/);
  });
});

describe('convertColumn', () => {
  for (const [type, options, values, expected, left] of [
    ['number', {}, ['$1,200.50', '(3)', '5%', ' ', '00420', 'n/a'], [1200.5, -3, 0.05, null, '00420', 'n/a'], 2],
    ['number', { locale: 'de' }, ['1.234,5', '2.000'], [1234.5, 2000], 0],
    [
      'date',
      {},
      ['3/4/2025', '31/1/25', '31/2/2025', '20250601', '2025'],
      ['2025-04-03', '2025-01-31', '31/2/2025', '2025-06-01', '2025'],
      2,
    ],
    ['date', {}, ['3/4/2025', 'May 5, 2024', '2024/6/7'], ['2025-03-04', '2024-05-05', '2024-06-07'], 0],
    [
      'datetime',
      { dateOrder: 'dmy' },
      ['3.4.2025 12:05 am', '3.4.2025 1:05:09 PM'],
      ['2025-04-03T00:05:00', '2025-04-03T13:05:09'],
      0,
    ],
    ['boolean', {}, ['Yes', 'n', 'TRUE', '0', 'maybe'], [true, false, true, false, 'maybe'], 1],
  ]) {
    it(`reads ${values.join(' | ')} as ${type}`, async () => {
      const grid = listOf('text', values);
      const { unconverted } = await run(grid, 'convert_column', { column: 'x', type, ...options });
      assert.deepEqual(
        [column(grid, 'x'), unconverted?.count ?? 0, grid.getSchema().columns[0].type],
        [expected, left, type],
      );
    });
  }

  it('refuses to guess between dates in both orders, and an unknown locale', async () => {
    const grid = listOf('text', ['13/1/2025', '1/13/2025']);
    refused(await grid.execute('grid_convert_column', { column: 'x', type: 'date' }), 'invalid_argument', /dateOrder/);
    refused(
      await grid.execute('grid_convert_column', { column: 'x', type: 'number', locale: 'qq' }),
      'invalid_argument',
      /locale/,
    );
  });
});

describe('mapValues', () => {
  it('maps whole cells at once, and names the spellings that it did not find', async () => {
    const grid = listOf('text', ['ny ', 'N.Y.', 'new york', 'NYC Bay', 'a', 'b', '?']);
    const mappings = [
      { from: ['NY', 'N.Y.', 'NYK'], to: 'New York' },
      { from: 'a', to: 'b' },
      { from: 'b', to: 'a' },
      { from: '?', to: null },
    ];
    assert.deepEqual(await run(grid, 'map_values', { column: 'x', mappings }), { cellsChanged: 6, notFound: ['NYK'] });
    assert.deepEqual(column(grid, 'x'), ['New York', 'New York', 'New York', 'NYC Bay', 'b', 'a', null]);
  });

  it('refuses one spelling with two meanings', async () => {
    refused(
      await sales().execute('grid_map_values', { column: 'item', mappings: { pen: 'a', PEN: 'b' } }),
      'invalid_argument',
      /both/,
    );
  });
});

describe('values as analysts find them', () => {
  const sheetOf = (type, values) =>
    createGridController({ columns: [{ id: 'x', type }], rows: values.map((value) => [value]) });
  const valuesOf = (controller) => controller.rows.map(({ x }) => x);

  it('converts abbreviated amounts, but not metres, and refuses when nothing converts', async () => {
    const controller = sheetOf('text', ['$56.7M', '537k', '£1.1bn', '€2m', '5 m', '-']);
    ok(await controller.execute('grid_convert_column', { column: 'x', type: 'number' }));
    assert.deepEqual(valuesOf(controller), [56_700_000, 537_000, 1_100_000_000, 2_000_000, '5 m', '-']);
    const { code, message } = await sheetOf('text', ['many', 'few']).execute('grid_convert_column', {
      column: 'x',
      type: 'number',
    });
    assert.deepEqual([code, message.includes('"many", "few"')], ['invalid_argument', true]);
  });

  it('tells of NA among numbers, and fills it when asked', async () => {
    const controller = sheetOf('number', [1, 'NA', 3, 8]);
    const fill = (misfits) => controller.execute('grid_fill_blanks', { columns: ['x'], method: 'median', misfits });
    assert.match((await fill(false)).value.note, /"NA"/);
    ok(await fill(true));
    assert.deepEqual(valuesOf(controller), [1, 3, 3, 8]);
  });

  it('profiles empty text and formulas apart from untrimmed text', () => {
    const controller = sheetOf('text', ['', ' a', 'b']);
    ok(controller.setFormula('r3', 'x', '="b"'));
    const { emptyTexts, formulas, untrimmed } = controller.profile().value.columns[0];
    assert.deepEqual([emptyTexts, formulas, untrimmed.count], [1, 1, 1]);
  });
});

it('replaces in a view only what it finds there', async () => {
  const controller = grid();
  ok(controller.setView({ hidden: ['team'] }));
  assert.equal(ok(await controller.execute('grid_find', { text: 'o', scope: 'view' })).total, 1);
  ok(await controller.execute('grid_replace_text', { find: 'o', replace: '0', scope: 'view' }));
  assert.deepEqual([controller.rows[1].name, controller.rows[0].team], ['B0', 'core']);
});
