import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, cell, grid, ok, refused } from '../controller/support.js';

const listOf = (type, values) =>
  createGridController({ approval: 'never', columns: [{ id: 'x', type }], rows: values.map((x) => ({ x })) });

describe('what a model is told', () => {
  it('reads back the formats that it set', async () => {
    const agent = agentOn(grid({ approval: 'never' }));
    ok(await agent('set_format', { range: 'age', numberFormat: '0.0' }));
    ok(await agent('set_format', { range: 'B3:C4', bold: true }));
    ok(await agent('set_format', { range: 'A2', background: 'red' }));
    assert.deepEqual(ok(await agent('read_range', { range: 'A2:C10', display: true })).formats, {
      A2: { background: 'red' },
      'B3:B4': { bold: true },
      C2: { numberFormat: '0.0' },
      'C3:C4': { bold: true, numberFormat: '0.0' },
    });
    assert.match(ok(await agent('describe')), /age "Age" number as "0\.0"/);
  });

  it('shows the number format that was set last, by either route', () => {
    const controller = grid();
    ok(controller.setFormat({ range: 'age', numberFormat: '0.0' }));
    ok(controller.updateColumn('age', { format: '0.000' }));
    assert.equal(cell(controller, 'a', 'age').text, '36.000');
    assert.equal(controller.getSchema().columns[2].format, '0.000');
  });

  it('samples changes that differ, and counts the rows that really changed', async () => {
    const agent = agentOn(listOf('text', ['a', 'a', 'a', 'a', 'B', 'c', 'c']));
    const upper = { set: [{ column: 'x', formula: '=UPPER([@x])' }] };
    const { sample, rowsAffected, rowsChanged } = ok(await agent('update_rows', upper));
    assert.deepEqual(
      sample.map(({ before, after }) => before + after),
      ['aA', 'cC'],
    );
    assert.deepEqual([rowsAffected, rowsChanged], [7, 6]);
    assert.equal(ok(await agent('update_rows', upper)).rowsChanged, 0);
    assert.equal(ok(await agent('set_format', { range: 'x', bold: true })).rowsChanged, undefined);
  });

  it('cuts no character in half', async () => {
    const agent = agentOn(listOf('text', [`x${'😀'.repeat(9000)}`]));
    for (const [tool, input] of [['profile'], ['query'], ['delete_rows', { scope: 'all' }]])
      assert.doesNotMatch(JSON.stringify(ok(await agent(tool, input))), /\\ud83d/, tool);
  });

  it('says how many columns a sampled row leaves out', () => {
    const controller = createGridController({ rows: [Array.from({ length: 15 }, (_, i) => i)] });
    const [{ values, moreColumns }] = ok(controller.deleteRows({ scope: 'all' })).sample;
    assert.deepEqual([Object.keys(values).length, moreColumns], [12, 3]);
  });

  it('shows the parts of a split', async () => {
    const agent = agentOn(listOf('text', [null, 'Cher', 'Ada Lovelace', 'Ada Lovelace', 'J R Tolkien']));
    assert.deepEqual(ok(await agent('split_column', { column: 'x', into: ['First', 'Last'] })).examples, [
      { from: 'Ada Lovelace', parts: ['Ada', 'Lovelace'] },
      { from: 'J R Tolkien', parts: ['J', 'R Tolkien'] },
    ]);
  });

  it('flags placeholders in text, and far outliers in numbers', () => {
    const profileOf = (type, values) => ok(listOf(type, values).profile()).columns[0];
    const { placeholders } = profileOf('text', ['Nancy', 'NA', 'NA', ' n/a', '-', 'Nonesuch', '-5']);
    assert.deepEqual(placeholders, {
      count: 4,
      top: [
        ['NA', 2],
        [' n/a', 1],
        ['-', 1],
      ],
    });
    const usual = Array.from({ length: 20 }, (_, i) => 30 + i);
    assert.deepEqual(profileOf('number', [...usual, 70, -99, -99, 999, null, 'NA']).outliers, {
      count: 3,
      top: [
        [999, 1],
        [-99, 2],
      ],
    });
    for (const plain of [usual, [1, 2, 3, 900], [...Array(20).fill(0), 1]])
      assert.equal(profileOf('number', plain).outliers, undefined);
  });

  it('tells a limit that was met from a result that was cut', async () => {
    const agent = agentOn(
      listOf(
        'number',
        Array.from({ length: 70 }, (_, i) => i),
      ),
    );
    const asked = ok(await agent('query', { limit: 10 }));
    assert.deepEqual([asked.truncated, asked.total], [true, 70]);
    assert.match(asked.note, /^Complete as asked.* 10 of 70/);
    assert.match(ok(await agent('query')).note, /^Only 50 of 70 rows.*offset 50/);
    assert.equal(ok(await agent('query', { limit: 70 })).note, undefined);
  });

  it('points to the sheet that has a missing column, unless it is private there', async () => {
    const columns = [
      { id: 'city', header: 'Home town' },
      { id: 'pay', agentReadable: false },
    ];
    const agent = agentOn(grid({ sheets: [{ name: 'Places', columns, rows: [] }] }));
    refused(await agent('query', { groupBy: ['home town'] }), 'not_found', /Sheet "Places" has that column/);
    assert.match((await agent('query', { where: '=[@city]="Oslo"' })).message, /Sheet "Places" has that column/);
    assert.doesNotMatch(refused(await agent('query', { groupBy: ['pay'] }), 'not_found').message, /Places/);
  });
});

describe('what a model needs to describe its work', () => {
  const years = () =>
    createGridController({
      rows: [1911, 1920, 1925, null].map((year, n) => ({ year, n, kind: 'film' })),
      approval: 'never',
    });

  it('is told of the rows that a chart or a scale has no number for', async () => {
    const agent = agentOn(years());
    for (const input of [{ type: 'histogram' }, { type: 'scatter', y: { column: 'n' } }])
      assert.match(ok(await agent('add_chart', { x: 'year', ...input })).note, /1 row with no number/);
    const rule = ok(await agent('add_highlight', { columns: ['year'], scale: ['white', 'red'] }));
    assert.deepEqual([rule.rowsMatching, rule.lowestToHighest], [3, ['white', 'red']]);
  });

  it('gets a percentile without binary residue', () => {
    const controller = createGridController({ rows: [{ n: 0.1 }, { n: 0.2 }] });
    assert.deepEqual(ok(controller.query({ aggregate: [{ fn: 'percentile', column: 'n', p: 0.5 }] })).rows, [[0.15]]);
  });

  it('sees that a pivot has ranges, and totals that are no sums', async () => {
    const controller = years();
    const input = { rows: [{ column: 'year', bucket: 10 }], values: [{ fn: 'count_distinct', column: 'kind' }] };
    const { sheet, notes } = ok(await agentOn(controller)('pivot', input));
    assert.match(notes.join(), /counts each once/);
    assert.equal(controller.getSchema({ sheet }).columns[0].header, 'year (by 10)');
  });
});
