import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { describeGridTools } from '../../src/agent/tools.js';
import { createGridController } from '../../src/entries/core.js';
import { figureOf } from '../../src/operations/visuals/figure.js';
import { trendOf } from '../../src/operations/visuals/trendline.js';
import { Screen } from '../../src/controller/view/screen.js';
import { isChartDrawing } from '../../src/store/looks/drawings.js';
import { agentOn, ok, refused } from '../controller/support.js';

const run = async (controller, tool, input = {}) => ok(await controller.execute(`grid_${tool}`, input));
const listed = async (controller, sheet?) => (await run(controller, 'list_visuals', { sheet })).visuals;

async function cells(text: string) {
  const controller = createGridController();
  await run(controller, 'paste_range', { range: 'A1', text: text.replaceAll(',', '\t') });
  return controller;
}

const MODEL = 'Item,2024,2025,2026\nSales,10,30,20\nCosts,4,5,6';
const staff = (options = {}) =>
  createGridController({
    columns: [{ id: 'name' }, { id: 'team' }, { id: 'qty', header: 'Qty' }, { id: 'pay', agentReadable: false }],
    rows: [
      ['Zoe', 'b', 1, 9001],
      ['Al', 'a', 5, 9002],
      ['Max', 'b', 3, 9003],
    ],
    approval: 'never',
    ...options,
  });

function shown(controller) {
  const { workbook, sheet } = new Screen(controller);
  const { categories, series } = figureOf({ workbook, sheet }, sheet.objects.find(isChartDrawing));
  return [categories, ...series.map(({ values }) => values)];
}

describe('a chart of a range', () => {
  it('finds names and categories, by rows or by columns, in the order of the sheet', async () => {
    const controller = await cells(MODEL);
    const chart = (input) => run(controller, 'add_chart', { type: 'column', ...input });
    const byRows = await chart({ range: 'A1:D3' });
    assert.deepEqual(byRows.series, ['Sales', 'Costs']);
    assert.deepEqual(byRows.points, [
      ['2024', 10, 4],
      ['2025', 30, 5],
      ['2026', 20, 6],
    ]);
    assert.deepEqual((await chart({ range: 'A1:D3', seriesIn: 'columns' })).series, ['2024', '2025', '2026']);
    assert.deepEqual((await chart({ range: 'A1:D1,A3:D3' })).points, [
      ['2024', 4],
      ['2025', 5],
      ['2026', 6],
    ]);
    assert.deepEqual((await chart({ range: 'B2:D3' })).points, [
      ['1', 10, 4],
      ['2', 30, 5],
      ['3', 20, 6],
    ]);
    assert.equal(new Set((await listed(controller)).map(({ at }) => at)).size, 4);
  });

  it('is read back as it was asked for, changed in part, and undone', async () => {
    const controller = await cells(MODEL);
    const input = { type: 'combined', range: 'A1:D3', at: 'F2:M16', title: 'Plan', yTitle: 'EUR', labels: true };
    const { id } = await run(controller, 'add_chart', { ...input, series: [{}, { secondAxis: true }] });
    const [before] = await listed(controller);
    assert.deepEqual(
      [before.type, before.at, before.categories, before.yTitle],
      ['combined', 'F2:M16', 'B1:D1', 'EUR'],
    );
    assert.deepEqual(
      before.series.map(({ values, type, secondAxis, labels }) => [values, type, !!secondAxis, labels]),
      [
        ['B2:D2', 'column', false, true],
        ['B3:D3', 'line', true, true],
      ],
    );
    await run(controller, 'update_chart', { id, legend: 'none' });
    assert.deepEqual(await listed(controller), [{ ...before, legend: 'none' }]);
    await run(controller, 'move_drawing', { id, at: 'G5' });
    assert.equal((await listed(controller))[0].at, 'G5:N19');
    await run(controller, 'undo');
    await run(controller, 'undo');
    assert.deepEqual(await listed(controller), [before]);
  });

  it('follows its cells, is copied with its sheet, and grows with a table', async () => {
    const controller = await cells(MODEL);
    await run(controller, 'add_chart', { type: 'line', range: 'A1:D3', at: 'F2:M16' });
    await run(controller, 'insert_cells', { range: '1:2' });
    await run(controller, 'copy_sheet', { name: 'Copy' });
    const [{ at, series }] = await listed(controller, 'Copy');
    assert.deepEqual([at, series[0].values], ['F4:M18', 'B4:D4']);

    const table = staff();
    await run(table, 'add_chart', { type: 'bar', range: 'A:A,C:C' });
    await run(table, 'add_rows', { rows: [{ name: 'Eve', qty: 7 }] });
    await run(table, 'update_column', { columnId: 'qty', patch: { header: 'Count' } });
    assert.deepEqual(shown(table), [
      ['Zoe', 'Al', 'Max', 'Eve'],
      [1, 5, 3, 7],
    ]);
  });

  it("leaves out a pivot's totals, and doesn't name its sum twice", async () => {
    const controller = staff();
    const values = [{ fn: 'sum', column: 'qty' }];
    const { sheet } = await run(controller, 'pivot', { rows: ['team'], values, totals: true });
    const pie = await run(controller, 'add_chart', { sheet, type: 'pie', range: 'A1:B4' });
    assert.deepEqual(pie.points, [
      ['a', 5],
      ['b', 4],
    ]);
    const [, measure] = controller.getSchema({ sheet }).columns;
    const query = await run(controller, 'add_chart', { sheet, type: 'pie', x: 'team', y: measure.id });
    assert.deepEqual(query.points, pie.points);
    assert.equal(query.series[0].match(/sum/gi).length, 1);
  });

  it('refuses what has no chart, with the cause', async () => {
    const controller = await cells(MODEL);
    for (const [input, cause] of [
      [{ type: 'pie', range: 'A1:D3' }, /one series/],
      [{ type: 'line', range: 'A1:A3' }, /no numbers/],
      [{ type: 'line', range: 'nowhere' }, /no range/],
      [{ type: 'line', range: 'A1:D3', at: 'F:F' }, /cells to cover/],
      [{ type: 'column', range: 'A1:D3', stacked: true, trendline: true }, /trendline/],
    ]) {
      const result = await controller.execute('grid_add_chart', input);
      assert.match(result.message, cause);
    }
    assert.deepEqual(await listed(controller), []);
  });

  it('is in the short list of tools', () => {
    const tool = describeGridTools(staff(), { profile: 'compact' }).find(({ name }) => name === 'grid_add_chart');
    assert.ok('range' in tool.input_schema.properties);
  });

  it('never shows an agent private cells', async () => {
    const controller = staff();
    const agent = agentOn(controller);
    const { id } = await run(controller, 'add_chart', { type: 'column', range: 'A1:A4,D1:D4' });
    assert.deepEqual(ok(await agent('list_visuals', {})).visuals, []);
    refused(await agent('update_chart', { id, title: 'Pay' }), 'not_found');
    refused(await agent('add_chart', { type: 'column', series: [{ values: 'D2:D4' }] }), 'denied');
    refused(await agent('add_chart', { type: 'column', range: 'C1:D4' }), 'denied');
    refused(await agent('add_chart', { type: 'column', range: 'C1:C4', title: '=D2' }), 'denied');
  });
});

describe('a trendline', () => {
  const heights = (ys, kind, order?) =>
    trendOf(
      ys.map((y, i) => ({ x: i + 1, y })),
      kind,
      order,
    ).map(({ y }) => Number(y.toFixed(6)));

  it('fits each of its kinds', () => {
    assert.deepEqual(heights([1, 3, 2], 'linear'), [1.5, 2, 2.5]);
    assert.deepEqual(heights([2, 4, 8], 'exp'), [2, 4, 8]);
    assert.deepEqual(heights([2, 5, 10, 17], 'poly'), [2, 5, 10, 17]);
    assert.deepEqual(heights([1, 3, 7], 'movingAvg'), [2, 5]);
    assert.deepEqual(heights([-1, 3], 'exp'), []);
  });
});
