import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { createProvider } from '../../src/entries/providers.js';
import { agentOn, ok, refused, withSpare } from '../controller/support.js';

const ROWS = [
  ['2024-11-03', 'North', 10, 4, 900],
  ['2024-11-20', 'South', 20, 25, 901],
  ['2025-02-01', 'North', 5, 1, 902],
  [null, null, 7, 9, 903],
];
const sales = (options = {}) =>
  createGridController({
    columns: [
      { id: 'date' },
      { id: 'region' },
      { id: 'revenue', header: 'Revenue' },
      { id: 'cost' },
      { id: 'pay', agentReadable: false },
    ],
    rows: ROWS,
    approval: 'never',
    ...options,
  });

describe('a chart', () => {
  const points = async (input, controller = sales()) => ok(await agentOn(controller)('add_chart', input)).points;

  it('ranks categories, and shows an empty period as a gap', async () => {
    assert.deepEqual(await points({ type: 'bar', x: 'region', y: 'Revenue' }), [
      ['South', 20],
      ['North', 15],
      ['', 7],
    ]);
    const byMonth = await points({ type: 'line', x: { column: 'date', bucket: 'month' }, y: '=[@revenue]-[@cost]' });
    assert.deepEqual(byMonth, [
      ['2024-11', 1],
      ['2024-12', null],
      ['2025-01', null],
      ['2025-02', 4],
      ['', -2],
    ]);
  });

  it('splits into series, and counts rows by default', async () => {
    const input = {
      type: 'area',
      x: { column: 'date', bucket: 'quarter' },
      by: 'region',
      where: { column: 'date', op: 'is_not_null' },
    };
    assert.deepEqual(await points(input), [
      ['2024-Q4', 1, 1],
      ['2025-Q1', 1, null],
    ]);
  });

  it('bins a histogram, empty bins too', async () => {
    assert.deepEqual(await points({ type: 'histogram', x: { column: 'revenue', bucket: 5 } }), [
      ['5–<10', 2],
      ['10–<15', 1],
      ['15–<20', 0],
      ['20–<25', 1],
    ]);
  });

  it('says what it leaves out', async () => {
    const agent = agentOn(
      createGridController({ rows: Array.from({ length: 12_000 }, (_, n) => ({ n, name: `n${n}` })) }),
    );
    assert.deepEqual(ok(await agent('add_chart', { type: 'pie', x: 'name', y: 'n' })).cut, [
      { what: 'categories', shown: 10, total: 12_000 },
    ]);
    assert.deepEqual(ok(await agent('add_chart', { type: 'scatter', x: 'n', y: 'n' })).cut, [
      { what: 'points', shown: 4000, total: 12_000 },
    ]);
  });

  it('refuses what would mislead, and what is private', async () => {
    const agent = agentOn(sales());
    refused(
      await agent('add_chart', { type: 'pie', x: 'region', y: '=[@revenue]-[@cost]' }),
      'invalid_argument',
      /negative/,
    );
    refused(await agent('add_chart', { type: 'scatter', x: 'region', y: 'cost' }), 'invalid_argument', /numbers/);
    refused(await agent('add_chart', { type: 'histogram', x: 'region' }), 'invalid_argument');
    refused(await agent('add_chart', { type: 'bar', x: 'region', y: 'pay' }), 'denied');
    assert.deepEqual(ok(await agent('list_visuals')).visuals, []);
  });
});

describe('a highlight rule', () => {
  it('is staged, counts its rows, changes no value, and is removed and brought back', async () => {
    const controller = sales({ approval: 'writes' });
    const before = controller.rows;
    const { id, status, rowsMatching } = ok(
      await agentOn(controller)('add_highlight', { where: '=[@Revenue]<[@cost]', background: 'pink' }),
    );
    assert.deepEqual([status, rowsMatching], ['staged', 2]);
    ok(controller.draft.accept());
    ok(await controller.execute('grid_remove_visual', { id }));
    ok(controller.undo());
    const { visuals } = ok(await controller.execute('grid_list_visuals'));
    assert.deepEqual(
      [visuals, controller.rows],
      [[{ id, kind: 'highlight', where: '=[@revenue]<[@cost]', style: { background: 'pink' } }], before],
    );
  });

  it('on a private column is unknown to agents', async () => {
    const controller = sales();
    const { id } = ok(await controller.execute('grid_add_highlight', { where: '=[@pay]>901' }));
    assert.deepEqual(ok(await agentOn(controller)('list_visuals')).visuals, []);
    refused(await agentOn(controller)('remove_visual', { id }), 'not_found');
    refused(await agentOn(controller)('add_highlight', { columns: ['pay'], scale: true }), 'denied');
  });
});

it('lets the demo chart, pivot and highlight', async () => {
  const controller = sales();
  const loop = createAgentLoop({ controller, send: createProvider({ kind: 'demo' }) });
  const requests = [
    'Chart revenue by month',
    'Show a pie chart of cost by region',
    'Histogram of cost',
    'Plot cost against revenue',
    'Highlight rows where cost > 5',
    'Colour scale on revenue',
    'Pivot revenue by region and year',
  ];
  for (const request of requests) await loop.send(request);
  const { visuals } = ok(await controller.execute('grid_list_visuals', { sheet: 'Sheet1' }));
  assert.deepEqual(
    visuals.map(({ type, kind }) => type ?? kind),
    ['line', 'pie', 'histogram', 'scatter', 'highlight', 'highlight'],
  );
  assert.ok(
    ok(controller.readRange({ sheet: 'Pivot', range: 'A:E' })).values.some(
      (row) => row.slice(0, 3).join() === 'North,10,5',
    ),
  );
});

it('charts keys that look alike apart', async () => {
  const controller = withSpare();
  ok(controller.addRows([{ age: 5, x: '' }]));
  ok(
    controller.setCells([
      { rowId: 'a', columnId: 'x', value: 1 },
      { rowId: 'b', columnId: 'x', value: '1' },
    ]),
  );
  const { points } = ok(await controller.execute('grid_add_chart', { type: 'bar', x: 'x', y: 'age' }));
  assert.deepEqual(points, [
    ['', 41],
    ['1', 36],
    ['1 #2', 25],
    ['""', 5],
  ]);
});
