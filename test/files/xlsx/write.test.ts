import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readXlsx } from 'hucre/xlsx';
import { connectPorts, Screen } from '../../../src/controller/view/screen.js';
import { createGridController, describeGridTools } from '../../../src/entries/core.js';
import { exportFile, importColumns, toJSON } from '../../../src/entries/files.js';
import { writeFile } from '../../../src/files/export.js';
import { FORMULAS, RECENT_FORMULAS, formulaWorkbook } from '../formula-workbook.js';
import { assertNote, exported, ok, open } from '../support.js';
import { cellsIn, rows, run, saved, workbook } from './packages.js';

const readBack = async (file: Blob) => readXlsx(await file.arrayBuffer(), { readStyles: true });

describe('exporting XLSX', () => {
  const SUMS = "Ann's sums";

  test('a sheet that was made here keeps the width of its columns', async () => {
    const controller = createGridController();
    ok(controller.writeCells({ cells: [{ cell: 'B3', value: 250_000.25 }] }));
    const { controller: reopened } = await open((await exported(controller, { format: 'xlsx' })).file);
    ok(reopened.writeCells({ cells: [{ cell: 'C3', formula: '=CELL("width",B3)' }] }));
    assert.deepEqual(ok(reopened.readRange('C3')).values, [[16]]);
  });

  test('a column that has no width is saved wide enough for its labels, but not for a title that runs over', async () => {
    const controller = createGridController();
    const label = 'Payment at the end of each year';
    const values = { A1: label.repeat(2), A3: label, B3: 7 };
    ok(controller.writeCells({ cells: Object.entries(values).map(([cell, value]) => ({ cell, value })) }));
    const { controller: reopened } = await open((await exported(controller, { format: 'xlsx' })).file);
    const layout = ok(await reopened.execute('grid_get_layout', {}));
    assert.deepEqual(layout.columns.sizes, { 'A:A': (label.length + 2) * 7 });
  });

  test('text with no colour is saved white on a dark fill, as it shows', async () => {
    const controller = createGridController();
    const styles = {
      A1: { background: '#1d5fd1' },
      B1: { background: '#dbe9ff' },
      C1: { background: '#000080', color: '#ffff00' },
    };
    for (const [range, style] of Object.entries(styles)) ok(controller.setFormat({ range, ...style }));
    const { controller: reopened } = await open((await exported(controller, { format: 'xlsx' })).file);
    const { formats } = ok(reopened.readRange({ range: 'A1:C1', display: true }));
    assert.deepEqual(formats, { ...styles, A1: { ...styles.A1, color: '#ffffff' } });
  });

  test('formulas are spelled as a file needs them', async () => {
    const formulas = [
      '=SEQUENCE(1,2)',
      '=SUM(A2#)',
      '=LET(x,Orders!B2,x*Rate)',
      '=COUNTA(Orders!A:A)+ROW()',
      '=SUM(Orders[qty]*2)',
      '=BYROW(Orders!B2:C2,SUM)',
      '=AND(TRUE,FALSE())',
    ];
    const { sheets, namedRanges } = await readBack(
      (await exported(formulaWorkbook(formulas), { format: 'xlsx' })).file,
    );
    assert.equal(sheets[0].cells!.get('2,4')!.formula, 'Orders[[#This Row],[qty]]*Orders[[#This Row],[Unit price]]');
    assert.deepEqual(namedRanges!.find(({ name }) => name === 'Rate')!.range, 'Orders!$C$3');
    assert.deepEqual(
      formulas
        .map((_, row) => sheets[1].cells!.get(`${row + 1},0`)!)
        .map(({ formula, formulaRef }) => [formula, formulaRef]),
      [
        ['_xlfn.SEQUENCE(1,2)', 'A2:B2'],
        ['SUM(_xlfn.ANCHORARRAY(A2))', undefined],
        ['_xlfn.LET(_xlpm.x,Orders!B2,_xlpm.x*Rate)', 'A4'],
        ['COUNTA(Orders!A:A)+ROW()', undefined],
        ['SUM(Orders[qty]*2)', 'A6'],
        ['_xlfn.BYROW(Orders!B2:C2,_xleta.SUM)', 'A7'],
        ['AND(TRUE,FALSE())', undefined],
      ],
    );
  });

  test('formulas come back alive', async () => {
    const original = formulaWorkbook([...FORMULAS, ...RECENT_FORMULAS, '=SEQUENCE(2,2,Orders!B2)']);
    const { controller, notes } = await open((await exported(original, { format: 'xlsx' })).file);
    assert.deepEqual(
      notes.filter(({ kind }) => kind === 'saved_value'),
      [],
    );
    for (const each of [original, controller])
      ok(
        each.writeCells({
          sheet: 'Orders',
          cells: [
            { cell: 'B2', value: 300 },
            { cell: 'C3', value: 7 },
          ],
        }),
      );
    for (const sheet of ['Orders', SUMS]) {
      const [values, wanted] = [controller, original].map(
        (each) => ok(each.readRange({ sheet, range: 'A1:F60' })).values,
      );
      assert.deepEqual(values, wanted);
    }
  });

  test('text stays text, whatever it looks like', async () => {
    const rows = ['=1+1', '#N/A', '123', '2024-01-31', '_x0041_', '\u0001\r\n', ' x ', 'x'].map((text, n) => [text, n]);
    const controller = createGridController({ columns: [{ id: 'text', type: 'text' }, { id: 'n' }], rows });
    assert.deepEqual((await open((await exported(controller, { format: 'xlsx' })).file)).rows, rows);
  });

  test('dates before 1900 go as text', async () => {
    const rows = [['1850-06-01'], ['1990-01-01']];
    const { file, notes } = await exported(createGridController({ columns: [{ id: 'day', type: 'date' }], rows }), {
      format: 'xlsx',
    });
    assertNote(notes, 'kept_as_text', /before 1900/);
    assert.deepEqual((await open(file)).rows, rows);
  });

  test('a view has values in place of formulas, and says so', async () => {
    const controller = formulaWorkbook(FORMULAS);
    ok(controller.setFilter('=[@qty]>3'));
    const { file, notes } = await exported(controller, { format: 'xlsx', scope: 'view' });
    assert.deepEqual(
      (await readBack(file)).sheets.map(({ rows }) => rows.map((row) => row[4])),
      [['total', 2.5, 8]],
    );
    assertNote(notes, 'saved_value', /as their values/);
  });

  test("a declared table is Excel's, with its column formula, choices, filter and totals", async () => {
    const controller = createGridController({
      columns: [{ id: 'kind', options: ['a', 'b'], width: 140 }, { id: 'qty' }, { id: 'twice', formula: '=[@qty]*2' }],
      rows: [
        ['a', 1],
        ['b', 2],
        ['a', 4],
      ],
    });
    await run(controller, 'set_filter', { where: { column: 'kind', op: 'eq', value: 'a' } });
    ok(controller.setView({ aggregations: { qty: 'sum' }, totals: true }));
    const { values, texts, notes, file } = await saved(controller);
    const [sheet, table] = ['worksheets/sheet1.xml', 'tables/table1.xml'];
    assert.deepEqual([notes, values(table, 'table', 'ref'), values(table, 'filter', 'val')], [[], ['A1:C5'], ['a']]);
    assert.deepEqual(values(table, 'tableColumn', 'totalsRowFunction'), [undefined, 'sum', undefined]);
    assert.deepEqual(texts(table, 'calculatedColumnFormula'), ['Sheet1[[#This Row],[qty]]*2']);
    assert.deepEqual([texts(sheet, 'formula1'), values(sheet, 'col', 'width')[0]], [['"a,b"'], '20']);
    assert.deepEqual(values(sheet, 'row', 'hidden'), [undefined, undefined, '1', undefined, undefined]);
    assert.deepEqual(cellsIn((await open(file)).controller, 'B5').values, [[5]]);
  });

  test('a found table is only cells in the file, so references to it become ranges', async () => {
    const controller = createGridController();
    await run(controller, 'paste_range', { range: 'A1', text: 'item\tqty\nfig\t2\npear\t4' });
    ok(controller.writeCells({ cells: [{ cell: 'E1', formula: '=SUM(Table1[qty])' }] }));
    const { all, texts } = await saved(controller);
    assert.doesNotMatch(all, /tablePart|autoFilter|<pane/);
    assert.deepEqual(texts('worksheets/sheet1.xml', 'f'), ['SUM($B$2:$B$3)']);
  });

  test('more than the format holds is a clear error', async () => {
    const controller = createGridController();
    ok(await importColumns(controller, { n: new Uint8Array(1_048_576) }));
    const tall = await exportFile(controller, { format: 'xlsx' });
    assert.match(tall.ok ? '' : `${tall.code} ${tall.message}`, /^limit_exceeded .*1,048,577 rows.*1,048,576/);
    const long = await exportFile(createGridController({ rows: [{ text: 'x'.repeat(40_000) }] }), { format: 'xlsx' });
    assert.match(long.ok ? '' : `${long.code} ${long.message}`, /^limit_exceeded Cell A2 of sheet/);
  });
});

describe('the export tool', () => {
  function withDownloads(options = {}) {
    const controller = createGridController({
      columns: [
        { id: 'name' },
        { id: 'pay', agentReadable: false },
        { id: 'bonus', formula: '=[@pay]*2' },
        { id: 'note', type: 'any' },
      ],
      rows: [
        ['Ann', 4321, null, 'hi'],
        ['Bo', 4321],
      ],
      ...options,
    });
    ok(controller.setFormula('r2', 'note', '=B3+1'));
    const files: Blob[] = [];
    const tool = () => describeGridTools(controller).find(({ name }) => name === 'grid_export_file');
    assert.equal(tool(), undefined);
    connectPorts(controller, {
      download: (file) => files.push(file),
      writeFile: async (request) => (await writeFile(controller, request)).file,
    });
    return { controller, files, tool: tool()! };
  }

  for (const format of ['csv', 'json', 'xlsx']) {
    test(`gives the person ${format} without private cells, and the model no data`, async () => {
      const { files, tool } = withDownloads();
      assert.deepEqual(ok(await tool.execute({ format })), { downloaded: `Workbook.${format}` });
      const { controller } = await open(files[0], { name: `a.${format}` });
      const { rows } = ok(controller.getData());
      assert.deepEqual(
        [rows.flatMap(({ pay, bonus }) => [pay, bonus]).filter(Boolean), rows.map(({ name, note }) => [name, note])],
        [
          [],
          [
            ['Ann', 'hi'],
            ['Bo', null],
          ],
        ],
      );
      assert.doesNotMatch(JSON.stringify(toJSON(controller)), /432|template/);
    });
  }

  test("leaves the person's own export whole", async () => {
    const { controller, tool } = withDownloads();
    ok(await tool.execute({ format: 'xlsx' }));
    const { controller: copy } = await open((await exported(controller, { format: 'xlsx' })).file);
    assert.deepEqual(cellsIn(copy, 'D3').formulas, { D3: '=B3+1' });
  });

  test('downloads nothing on a dry run, with changes under review, or against the host', async () => {
    const { controller, files, tool } = withDownloads();
    ok(await tool.execute({ format: 'csv' }, { dryRun: true }));
    ok(
      await describeGridTools(controller)
        .find(({ name }) => name === 'grid_set_cell')!
        .execute({ rowId: 'r1', columnId: 'name', value: 'Al' }),
    );
    const waiting = await tool.execute({ format: 'csv' });
    assert.equal(!waiting.ok && waiting.code, 'conflict');
    assert.deepEqual(files, []);

    const secret = formulaWorkbook(FORMULAS);
    ok(
      secret.setPolicy({
        authorize: ({ type, sheet }) => type !== 'grid.export' || sheet === 'Orders' || 'Not that sheet.',
      }),
    );
    assert.equal((await exportFile(secret, { format: 'csv' })).ok, true);
    const denied = await exportFile(secret, { format: 'xlsx' });
    assert.equal(!denied.ok && denied.message, 'Not that sheet.');
  });
});

test('a blank header stays blank to the eye, and formulas still reach its column', async () => {
  const controller = createGridController({ rows: [{ qty: 1 }, { qty: 2 }] });
  await run(controller, 'write_cells', { cells: [{ cell: 'B3', value: 7 }] });
  await run(controller, 'write_cells', { cells: [{ cell: 'C3', value: 8 }] });
  await run(controller, 'write_cells', { cells: [{ cell: 'F9', formula: '=SUM(Sheet1[B])' }] });
  const { file, values } = await saved(controller);
  assert.deepEqual(values('tables/table1.xml', 'tableColumn', 'name'), ['qty', ' ', '  ']);
  const again = (await open(file)).controller;
  assert.deepEqual([cellsIn(again, 'A1:C1').values, cellsIn(again, 'F9').values], [[['qty', ' ', '  ']], [[7]]]);
});

test('control characters in links, notes and rules leave the file well-formed, and come back', async () => {
  const odd = 'a\u0007<b>&_x0041_';
  const controller = createGridController({ columns: [{ id: 'pick', options: ['a\u0007'] }], rows: [['a\u0007']] });
  await run(controller, 'set_link', { range: 'C1', url: 'https://example.com/', tooltip: odd });
  await run(controller, 'set_note', { range: 'C2', text: odd });
  const { file, all } = await saved(controller);
  assert.ok(!all.includes('\u0007'));
  const objects = new Screen((await open(file)).controller).committed.sheets[0].objects;
  const [[link], [note]] = ['link', 'note'].map((wanted) => objects.filter(({ kind }) => kind === wanted));
  assert.deepEqual([link.tooltip, note.text], [odd, odd]);
});

test('numbers are spelled exactly, and read back exactly between texts in any script', async () => {
  const figures = [0.0001, 0.00001, -0.05, -7, 10.203, 0.1 + 0.2, 2 ** 31 - 0.5, 2 ** 31, 1e21];
  const formula = '<t="str"><f>"é€😀"</f><v>é€😀</v>';
  const { controller } = await open(await workbook({ sheets: { Data: rows([formula, ...figures]) } }));
  assert.deepEqual((await saved(controller)).texts('worksheets/sheet1.xml', 'v'), ['é€😀', ...figures.map(String)]);
});
