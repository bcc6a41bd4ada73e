import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeXlsx } from 'hucre/xlsx';
import { Screen } from '../../../src/controller/view/screen.js';
import { createGridController, type GridController } from '../../../src/entries/core.js';
import { exportFile, importColumns, importFile, toJSON } from '../../../src/entries/files.js';
import { zip } from '../../../src/files/xlsx/package/zip.js';
import { styleAt } from '../../../src/store/cell-style.js';
import { objectsOf } from '../../../src/store/looks/objects.js';
import { assertNote, exported, fileOf, ok, open, refusalOf, tableOf } from '../support.js';
import { NAMESPACES, cellsIn, links, rows, run, saved, workbook } from './packages.js';
import { STYLES, richWorkbook } from './rich-workbook.js';

const sheetsOf = (controller: GridController) => new Screen(controller).committed.sheets;
const styled = { bookLinks: [['styles', 'styles.xml']] as [string, string][], parts: { 'xl/styles.xml': STYLES } };

test('cells keep their addresses, and shared formulas, names and headers are alive', async () => {
  const sheet = rows(
    ['VAT', 0.25],
    [],
    ['item', 'net', 'tax'],
    ['fig', 100, '<><f t="shared" si="0" ref="C4:C5">B4*Rate</f><v>25</v>'],
    ['pear', 200, '<><f t="shared" si="0"/><v>50</v>'],
    [],
    ['<t="str"><f>_xlfn.CONCAT(A3,"!")</f><v>old</v>'],
  );
  const names =
    '<definedName name="Rate">Other!$A$1</definedName><definedName name="Rate" localSheetId="0">Data!$B$1</definedName>';
  const { controller, notes } = await open(
    await workbook({ sheets: { Data: sheet, Other: rows([9]) }, book: ['', `<definedNames>${names}</definedNames>`] }),
  );
  ok(controller.writeCells({ cells: [{ cell: 'B1', value: 0.5 }] }));
  assert.deepEqual(notes, []);
  assert.deepEqual(cellsIn(controller, 'A4:C7').formulas, { C4: '=B4*Rate', C5: '=B5*Rate', A7: '=CONCAT(A3,"!")' });
  assert.deepEqual(tableOf(controller).rows, [
    ['fig', 100, 50],
    ['pear', 200, 100],
  ]);
  assert.deepEqual(cellsIn(controller, 'A7').values, [['item!']]);
});

test('only formulas that need another file or an unknown function keep their saved values, and their text', async () => {
  const formulas = ['[1]Other!A1', 'CUBEVALUE("x")', 'INDIRECT("A1")', 'IFNA(A1,0)'];
  const sheet = rows([2, ...formulas.map((text) => `<><f>${text}</f><v>9</v>`)]);
  const { controller, notes } = await open(await workbook({ sheets: { Data: sheet } }));
  assert.deepEqual(cellsIn(controller, 'B1:E1').values, [[9, 9, 2, 2]]);
  assertNote(notes, 'saved_value', /2 cells: B1, C1/);
  assert.deepEqual((await saved(controller)).texts('worksheets/sheet1.xml', 'f'), formulas);
});

test('old arrays, spills, implicit intersection and data tables are computed, and saved as what they are', async () => {
  const sheet = rows(
    [
      1,
      '<><f t="array" ref="B1:B2">A1:A2*2</f><v>0</v>',
      '<cm="1"><f t="array" ref="C1:C2">A1:A2+1</f><v>0</v>',
      null,
      null,
      '<><f>A1*10</f>',
    ],
    [3, 0, 0, '<><f>A1:A2</f><v>0</v>', 7, '<><f t="dataTable" ref="F2" dt2D="0" dtr="0" r1="A1"/><v>0</v>'],
  );
  const { controller } = await open(await workbook({ sheets: { Data: sheet } }));
  assert.deepEqual(cellsIn(controller, 'B1:F2').values, [
    [2, 2, null, null, 10],
    [6, 4, 3, 7, 70],
  ]);
  const file = await saved(controller);
  assert.deepEqual(file.values('worksheets/sheet1.xml', 'f', 'ref'), ['B1:B2', 'C1:C2', undefined, undefined, 'F2']);
  assert.deepEqual(file.values('worksheets/sheet1.xml', 'c', 'cm').filter(Boolean), ['1']);
  assert.deepEqual(file.values('worksheets/sheet1.xml', 'f', 'r1').at(-1), 'A1');
});

test('styles, settings and the things on ranges are modelled', async () => {
  const { controller } = await open(await richWorkbook());
  const [sheet] = sheetsOf(controller);
  const { source, numberFormat, ...look } = styleAt(sheet.columns[0], 0);
  assert.deepEqual(look, {
    font: 'Georgia',
    fontSize: 14,
    bold: true,
    underline: 'double',
    color: '#2f5597',
    background: '#ffff00',
    border: { bottom: { style: 'double' } },
    verticalAlign: 'middle',
    indent: 2,
    rotation: -45,
    locked: false,
  });
  assert.deepEqual(
    styleAt(sheet.columns[0], 5).runs?.map(({ length, font }) => [length, font]),
    [
      [5, undefined],
      [4, { bold: true }],
    ],
  );
  assert.deepEqual([sheet.settings.hidesGridlines, sheet.settings.frozen], [true, { rows: 1, columns: 0 }]);
  assert.deepEqual(objectsOf(sheet, 'conditionalFormat')[0].style, { italic: true });
  assert.deepEqual(
    [objectsOf(sheet, 'note')[0].text, objectsOf(sheet, 'link')[0].url],
    ['Ask', 'https://example.com/?a&b'],
  );
  const [{ content, ranges, formulas }] = objectsOf(sheet, 'drawing');
  assert.deepEqual(
    [content, ranges, formulas],
    [
      { type: 'chart', plots: [{ type: 'column', series: [{ categories: 0, values: 1 }] }], axes: {} },
      ['F2:J10'],
      ['=Pay!$A$2:$A$4', '=Pay!$B$2:$B$4'],
    ],
  );
  assert.deepEqual(
    controller.getSchema().tables?.map(({ name, range }) => [name, range]),
    [['Staff', 'A1:B4']],
  );
  assert.deepEqual(cellsIn(controller, 'Pivot!D1').values, [[1200]]);
});

test("a cell takes nothing from its column's style, and rows under a filter are told from hidden ones", async () => {
  const cells =
    '<row r="1"><c r="A1"><v>1</v></c></row><row r="2" hidden="1"/><row r="5" hidden="1" ht="30" customHeight="1"/>';
  const filter = '<autoFilter ref="A1:A3"><filterColumn colId="0"><top10 val="1"/></filterColumn></autoFilter>';
  const sheets = {
    Data: `<cols><col min="1" max="16384" style="1" width="9"/></cols><sheetData>${cells}</sheetData>${filter}`,
  };
  const [{ columns, rowFormats }] = sheetsOf((await open(await workbook({ sheets, ...styled }))).controller);
  assert.deepEqual([columns.length, styleAt(columns[0], 0).bold, styleAt(columns[0], 1).bold], [1, false, true]);
  assert.deepEqual(
    [rowFormats.get(1)?.isFiltered, rowFormats.get(4)?.isFiltered, rowFormats.get(4)?.height],
    [true, undefined, 40],
  );
});

test('a date keeps its number, and shows the day of its date system', async () => {
  for (const [before, shown] of [
    ['', '3/10/2024'],
    ['<workbookPr date1904="1"/>', '3/11/2028'],
  ]) {
    const file = await workbook({ sheets: { Data: rows(['<s="2"><v>45361</v>']) }, book: [before, ''], ...styled });
    const { controller } = await open(file);
    assert.deepEqual(ok(controller.readRange({ range: 'A1', display: true })).values, [[shown]]);
    assert.deepEqual((await saved(controller)).texts('worksheets/sheet1.xml', 'v'), ['45361']);
  }
});

test('text that spells numbers stays text, with an offer to convert it unless it holds codes', async () => {
  const sheet = rows(['n', 'amount', 'zip'], [1, '$1,200.50', '02134'], [2, ' $3.00', '90210'], [3, '$4.25', '10001']);
  const { controller, notes, rows: records } = await open(await workbook({ sheets: { Data: sheet } }));
  assert.deepEqual(records[1], [2, ' $3.00', '90210']);
  assert.deepEqual(
    notes.map(({ columnId }) => columnId),
    ['amount'],
  );
  const [{ convert }] = notes[0].alternatives as { label: string; convert: { table: string; type: 'number' } }[];
  await run(controller, 'convert_column', { column: 'amount', ...convert });
  assert.deepEqual(tableOf(controller).rows[0], [1, 1200.5, '02134']);
});

test('cells as other writers spell them, in a strict package with prefixes', async () => {
  const main = 'xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"';
  const sheet = `<x:worksheet ${main}><x:sheetData><x:row><!-- <x:c> --><x:c t='inlineStr'><x:is><x:r><x:t>na</x:t></x:r><x:r><x:t>me</x:t></x:r><x:rPh><x:t>ナ</x:t></x:rPh></x:is></x:c>
    <x:c t = "str"><x:v>a>b</x:v></x:c></x:row><x:row><x:c t="inlineStr"><x:is><x:t>&#233;&amp;_x000D_<![CDATA[<b>]]></x:t></x:is></x:c><x:c t="e"><x:v>#N/A</x:v></x:c></x:row>
    <x:row r="3"><x:c r="A3"/><x:c t="d"><x:v>2024-01-31</x:v></x:c></x:row></x:sheetData><x:pageMargins left="1"/></x:worksheet>`;
  const change = (xml: string) =>
    xml.replaceAll('schemas.openxmlformats.org/officeDocument/2006', 'purl.oclc.org/ooxml/officeDocument');
  const { controller } = await open(
    await workbook({ sheets: { Data: '' }, parts: { 'xl/worksheets/sheet1.xml': sheet }, change }),
  );
  const { file, all } = await saved(controller);
  assert.doesNotMatch(all, /purl\.oclc|<x:/);
  for (const each of [controller, (await open(file)).controller]) {
    assert.deepEqual(ok(each.readRange({ range: 'A1:B3', display: true })).values, [
      ['name', 'a>b'],
      ['é&\r<b>', '#N/A'],
      ['', '2024-01-31'],
    ]);
  }
});

test('a hidden empty sheet, a chart sheet and macros open, and are saved as they were', async () => {
  const types = `<Types><Override PartName="/xl/workbook.xml" ContentType="application/vnd.ms-excel.sheet.macroEnabled.main+xml"/></Types>`;
  const parts = {
    '[Content_Types].xml': types,
    'xl/_rels/workbook.xml.rels': links(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['chartsheet', 'chart.xml'],
      ['http://schemas.microsoft.com/office/2006/relationships/vbaProject', 'vbaProject.bin'],
    ),
    'xl/chart.xml': `<chartsheet ${NAMESPACES}><sheetViews><sheetView workbookViewId="0"/></sheetViews></chartsheet>`,
    'xl/vbaProject.bin': 'Sub Main',
  };
  const { controller } = await open(
    await workbook({ sheets: { Empty: '<sheetData/>', Chart: '' }, hidden: 'Empty', parts }),
  );
  const file = await saved(controller);
  assert.match(file.file.name, /\.xlsm$/);
  assert.equal(file.parts['xl/vbaProject.bin'], 'Sub Main');
  assert.deepEqual(file.values('workbook.xml', 'sheet', 'state'), ['veryHidden', undefined]);
  assert.equal(file.nodes('chart.xml', 'chartsheet').length, 1);
});

test('a sheet with only its first and last cell is small', async () => {
  const cells =
    '<sheetData><row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row></sheetData>';
  const controller = createGridController();
  ok(await importFile(controller, fileOf(await workbook({ sheets: { Data: cells } }), 'far.xlsx')));
  assert.deepEqual(cellsIn(controller, 'XFD1048576').values, [[2]]);
  assert.ok(JSON.stringify(toJSON(controller)).length < 2 ** 21);
  assert.deepEqual((await saved(controller)).values('worksheets/sheet1.xml', 'c', 'r'), ['A1', 'XFD1048576']);
});

test('a damaged, encrypted or oversized workbook is refused by name', async () => {
  const sheets = [
    {
      name: 'Data',
      rows: [
        ['item', 'qty'],
        ['fig', 2],
        ['pear', 4],
      ],
    },
  ];
  const bytes = await writeXlsx({ sheets });
  assert.match((await refusalOf(bytes.subarray(0, bytes.length - 200), 'a.xlsx')).message, /damaged or cut short/);
  const at = Buffer.from(bytes).indexOf('xl/worksheets/sheet1.xml') + 120;
  assert.match((await refusalOf(bytes.with(at, bytes[at] ^ 1), 'a.xlsx')).message, /damaged/);
  assert.match((await refusalOf('not a workbook', 'a.xlsx')).message, /damaged/);
  const unclosed = await workbook({ sheets: { Data: '<sheetData><row><c r="A1"><v>1' } });
  assert.match((await refusalOf(unclosed, 'a.xlsx')).message, /cut short/);
  const locked = await writeXlsx({ sheets, encryption: { password: 'x', spinCount: 1 } });
  assert.match((await refusalOf(locked, 'a.xlsx')).message, /password/);
  assert.match((await refusalOf(await zip([['a.txt', new Uint8Array(2)]]), 'a.zip')).message, /ZIP archive/);
  const bomb = Buffer.from(bytes);
  bomb.writeUInt32LE(2 ** 31, bomb.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
  assert.equal((await refusalOf(bomb, 'a.xlsx')).code, 'limit_exceeded');
});

test('a large workbook streams both ways, and can be cancelled', async () => {
  const controller = createGridController();
  const n = Array.from({ length: 20_000 }, (_, row) => row);
  ok(await importColumns(controller, { n, text: n.map((row) => `é & ${row}`) }));
  const { file } = await exported(controller, { format: 'xlsx' });
  assert.deepEqual((await open(file)).rows, tableOf(controller).rows);
  const cancelling = () => {
    const stop = new AbortController();
    return { signal: stop.signal, onProgress: (fraction: number) => fraction > 0.3 && stop.abort() };
  };
  assert.equal((await refusalOf(file, 'a.xlsx', cancelling())).code, 'cancelled');
  const result = await exportFile(controller, { format: 'xlsx', ...cancelling() });
  assert.equal(!result.ok && result.code, 'cancelled');
});
