import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../../src/entries/core.js';
import { fromJSON, toJSON } from '../../../src/entries/files.js';
import { assertNote, ok, open } from '../support.js';
import { NAMESPACES, cellsIn, links, rows, run, saved, workbook } from './packages.js';

const sales = () =>
  createGridController({
    columns: [{ id: 'date' }, { id: 'region' }, { id: 'qty', header: 'Qty' }],
    rows: [
      ['2024-11-03', 'North', 10],
      ['2024-11-20', 'So*th', -14],
      ['2025-01-01', 'North', 5],
    ],
  });
const reopened = async ({ file }) => (await open(file, { name: 'book.xlsx' })).controller;
const listed = async (controller) => (await run(controller, 'list_visuals', {})).visuals.map(({ id, ...rest }) => rest);

const DRAWINGML = 'http://schemas.openxmlformats.org/drawingml/2006';
const withChart = (plot: string) =>
  workbook({
    sheets: { Data: `${rows(['a', 1, 3], ['b', 2, 4])}<drawing r:id="rId1"/>` },
    parts: {
      'xl/worksheets/_rels/sheet1.xml.rels': links(['drawing', '../drawings/drawing1.xml']),
      'xl/drawings/_rels/drawing1.xml.rels': links(['chart', '../charts/chart1.xml']),
      'xl/drawings/drawing1.xml': `<x:wsDr ${NAMESPACES.split(' ')[1]} xmlns:x="${DRAWINGML}/spreadsheetDrawing"><x:oneCellAnchor><x:from><x:col>4</x:col><x:colOff>0</x:colOff><x:row>1</x:row><x:rowOff>0</x:rowOff></x:from><x:ext cx="952500" cy="952500"/><x:graphicFrame><chart xmlns="${DRAWINGML}/chart" r:id="rId1"/></x:graphicFrame><x:clientData/></x:oneCellAnchor></x:wsDr>`,
      'xl/charts/chart1.xml': `<chartSpace xmlns="${DRAWINGML}/chart"><chart><plotArea><${plot}><ser><idx val="0"/><order val="0"/><errBars/><val><numRef><f>Data!$B$1:$B$2</f></numRef></val></ser></${plot}><dTable/></plotArea></chart></chartSpace>`,
    },
  });

describe('saving charts', () => {
  it('keeps the height of the rows that a chart’s shape or the cells under it depend on', async () => {
    const heightsWith = async (at: string | undefined) => {
      const controller = sales();
      await run(controller, 'add_chart', { type: 'column', range: 'B1:C4', at });
      return (await saved(controller)).values('worksheets/sheet1.xml', 'sheetFormatPr', 'defaultRowHeight');
    };
    assert.deepEqual(await heightsWith('E2:K12'), ['24']);
    assert.deepEqual(await heightsWith('C3'), ['24']);
    assert.deepEqual(await heightsWith(undefined), ['15']);
  });

  it('writes each kind so that it opens as it was, also after being stored', async () => {
    const controller = sales();
    const looks = { range: 'B1:C4', at: 'E2:K12', title: 'A <b>', labels: true, legend: 'top' };
    for (const type of ['column', 'bar', 'area', 'line'])
      await run(controller, 'add_chart', { ...looks, type, stacked: 'percent', yTitle: 'Y' });
    await run(controller, 'add_chart', { ...looks, type: 'pie' });
    await run(controller, 'add_chart', { ...looks, type: 'scatter', range: 'A1:A4,C1:C4', trendline: 'poly' });
    await run(controller, 'add_chart', {
      type: 'combined',
      series: [{ values: 'C2:C4' }, { values: 'A2:A4', secondAxis: true, markers: true }],
    });
    const stored = createGridController();
    ok(await fromJSON(stored, JSON.parse(JSON.stringify(toJSON(controller)))));
    const file = await saved(stored);
    const colourless = async (one) =>
      JSON.parse(JSON.stringify(await listed(one), (key, value) => (key === 'color' ? undefined : value)));
    assert.deepEqual(file.notes, []);
    assert.deepEqual(await colourless(await reopened(file)), await colourless(controller));
    assert.deepEqual(file.texts('charts/chart1.xml', 'v').slice(-3), ['10', '-14', '5']);
  });

  it("gives a query's chart formulas that follow the table, or says that it can't", async () => {
    const controller = sales();
    await run(controller, 'add_chart', { type: 'bar', x: { column: 'date', bucket: 'month' }, y: 'qty', by: 'region' });
    await run(controller, 'add_chart', {
      type: 'bar',
      x: 'region',
      y: { fn: 'median', column: 'qty' },
      title: 'Median',
    });
    const file = await saved(controller);
    assertNote(file.notes, 'saved_value', /"Median" was saved with the values/);
    assert.equal(file.notes.length, 1);
    assert.deepEqual(file.values('workbook.xml', 'sheet', 'state'), [undefined, 'hidden']);
    const again = await reopened(file);
    await run(again, 'write_cells', { cells: [{ cell: 'C2', value: 70 }] });
    assert.deepEqual(cellsIn(again, "'Chart data'!B2:C4").values, [
      [70, -14],
      [0, 0],
      [5, 0],
    ]);
    assert.equal((await listed(again)).length, 2);
  });

  it('opens again with no note about the labels on its own hidden sheet', async () => {
    const controller = sales();
    await run(controller, 'add_chart', { type: 'bar', x: { column: 'date', bucket: 'year' }, y: 'qty' });
    assert.deepEqual((await open((await saved(controller)).file)).notes, []);
  });

  it("names the colours of slices and the format of dates, which a file with no theme can't imply", async () => {
    const controller = sales();
    await run(controller, 'add_chart', { type: 'pie', x: 'region' });
    await run(controller, 'add_chart', { type: 'line', range: 'A1:A4,C1:C4' });
    const file = await saved(controller);
    assert.equal(file.nodes('charts/chart1.xml', 'dPt').length, 2);
    assert.deepEqual(file.texts('charts/chart2.xml', 'formatCode'), ['yyyy-mm-dd']);
  });

  it("names the cells' format on each axis, which still follows them", async () => {
    const controller = sales();
    await run(controller, 'set_format', { range: 'C2:C4', numberFormat: '$#,##0' });
    await run(controller, 'add_chart', { type: 'line', range: 'A1:A4,C1:C4' });
    await run(controller, 'add_chart', { type: 'column', range: 'B1:C4', stacked: 'percent' });
    const file = await saved(controller);
    const formats = (chart) =>
      file.nodes(`charts/${chart}.xml`, 'numFmt').map(({ attributes }) => Object.values(attributes).join(' '));
    assert.deepEqual(formats('chart1'), ['yyyy-mm-dd 1', '$#,##0 1']);
    assert.deepEqual(formats('chart2'), ['General 1', '0% 0']);
  });

  it('stacks a waterfall on formulas, across zero too', async () => {
    const controller = sales();
    await run(controller, 'add_chart', { type: 'waterfall', range: 'B1:C4', totals: [3] });
    const again = await reopened(await saved(controller));
    assert.deepEqual(cellsIn(again, "'Chart data'!D3:I3").values, [[0, 0, 0, 10, -4, 0]]);
    await run(again, 'write_cells', { cells: [{ cell: 'C2', value: 20 }] });
    assert.deepEqual(cellsIn(again, "'Chart data'!D2:I4").values, [
      [0, 20, 0, 0, 0, 0],
      [6, 0, 0, 14, 0, 0],
      [0, 0, 0, 0, 0, 5],
    ]);
  });

  it("changes only what was edited in a file's chart", async () => {
    const { controller } = await open(await withChart('lineChart'), { name: 'book.xlsx' });
    const [{ id }] = (await run(controller, 'list_visuals', {})).visuals;
    await run(controller, 'update_chart', {
      id,
      title: 'New',
      at: 'F3:J9',
      series: [{ values: 'B1:B2', trendline: true }, { values: 'C1:C2' }],
    });
    const file = await saved(controller);
    assert.deepEqual(
      ['errBars', 'dTable', 'trendline'].map((name) => file.nodes('charts/chart1.xml', name).length),
      [1, 1, 1],
    );
    const [{ title, at, series }] = await listed(await reopened(file));
    assert.deepEqual([title, at, series.map(({ values }) => values)], ['New', 'F3:J9', ['B1:B2', 'C1:C2']]);
  });

  it("keeps a kind that it can't draw, until that is given another type", async () => {
    const { controller } = await open(await withChart('radarChart'), { name: 'book.xlsx' });
    const [{ id }] = (await run(controller, 'list_visuals', {})).visuals;
    await run(controller, 'move_drawing', { id, at: 'H8' });
    assert.equal((await listed(await reopened(await saved(controller))))[0].type, 'radar');
    await run(controller, 'update_chart', { id, type: 'area' });
    assert.equal((await listed(await reopened(await saved(controller))))[0].type, 'area');
  });
});
