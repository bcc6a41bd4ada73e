import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unwrap } from '../../src/base/failure.js';
import { createGridController } from '../../src/entries/core.js';
import { FORMAT } from '../../src/files/stored/format.js';
import { readStored } from '../../src/files/stored/read.js';
import { tablesOf } from '../../src/store/tables/table.js';

const create = () =>
  createGridController({
    columns: [{ id: 'name' }, { id: 'rate', type: 'number' }],
    rows: [
      { id: 'a', name: 'Jam', rate: 0.25 },
      { id: 'b', name: 'Tea', rate: 0.5 },
    ],
  });
const shown = (grid) => ['a', 'b'].map((id) => unwrap(grid.getCell(id, 'rate')).text);

async function search(grid, text) {
  const found = unwrap(await grid.execute('find', { text })).matches.map((match) => match.text);
  const listed = unwrap(await grid.execute('listValues', { column: 'rate', search: text })).values;
  unwrap(grid.setView({ search: text }));
  const rows = grid.getSchema().viewRowCount;
  unwrap(grid.setView({ search: null }));
  return { found, listed: listed.map((entry) => entry.text), rows };
}

for (const range of ['B:B', 'B2']) {
  test(`find, search and filter lists see the number format of ${range}`, async () => {
    const grid = create();
    assert.deepEqual(await search(grid, '25%'), { found: [], listed: [], rows: 0 });
    unwrap(grid.setFormat({ range, numberFormat: '0%' }));
    assert.deepEqual(await search(grid, '25%'), { found: ['25%'], listed: ['25%'], rows: 1 });
  });
}

test("a cell with a format of its own isn't found by its column's", async () => {
  const grid = create();
  unwrap(grid.setFormat({ range: 'B:B', numberFormat: '0%' }));
  unwrap(grid.setFormat({ range: 'B2', clear: true }));
  assert.deepEqual(shown(grid), ['0.25', '50%']);
  assert.deepEqual(await search(grid, '%'), { found: ['50%'], listed: ['50%'], rows: 1 });
});

test('setFormat and updateColumn set the same number format', () => {
  const grid = create();
  unwrap(grid.setFormat({ range: 'B:B', numberFormat: '0%' }));
  unwrap(grid.updateColumn('rate', { format: '0.000' }));
  assert.deepEqual(shown(grid), ['0.250', '0.500']);
  unwrap(grid.updateColumn('rate', { format: null }));
  assert.deepEqual(shown(grid), ['0.25', '0.5']);
  unwrap(grid.undo());
  unwrap(grid.undo());
  assert.deepEqual(shown(grid), ['25%', '50%']);
  unwrap(grid.setFormat({ range: 'B:B', clear: true }));
  assert.deepEqual(shown(grid), ['0.25', '0.5']);
});

test("a pivot takes its source column's number format", async () => {
  const grid = create();
  unwrap(grid.setFormat({ range: 'B:B', numberFormat: '0%' }));
  unwrap(await grid.execute('pivot', { name: 'P', rows: ['name'], values: [{ fn: 'sum', column: 'rate' }] }));
  assert.equal(grid.getSchema({ sheet: 'P' }).columns[1].format, '0%');
});

test("a number format that was stored in a column's style becomes the column's", async () => {
  const column = (id, style) => ({ id, header: id, type: 'number', format: '0.0', style, blocks: [] });
  const columns = [
    column('a', { bold: true, numberFormat: '0%' }),
    column('b', { numberFormat: '' }),
    column('c', { bold: true }),
  ];
  const sheet = { id: 's', name: 'S', slots: 0, order: [], rowIds: [], columns, objects: [], view: {}, savedViews: [] };
  const { sheets } = await readStored({
    format: FORMAT,
    version: 1,
    title: '',
    activeSheet: 's',
    names: [],
    sheets: [sheet],
  });
  assert.deepEqual(
    tablesOf(sheets[0])[0].columns.map(({ format, style }) => [format, style]),
    [
      ['0%', { bold: true }],
      [undefined, undefined],
      ['0.0', { bold: true }],
    ],
  );
});
