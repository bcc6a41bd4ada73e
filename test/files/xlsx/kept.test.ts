import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../../src/entries/core.js';
import { fromJSON, importFile, toJSON } from '../../../src/entries/files.js';
import { fileOf, ok, open } from '../support.js';
import { NAMESPACES, cellsIn, links, partsOf, rows, run, saved, workbook } from './packages.js';
import { richWorkbook } from './rich-workbook.js';

const SHEET = 'worksheets/sheet1.xml';
const opened = async () => (await open(await richWorkbook())).controller;

test('an unchanged workbook keeps its parts and gains nothing, also after it was stored', async () => {
  const controller = await opened();
  const file = await saved(controller);
  const original = Object.keys(await partsOf(await richWorkbook()));
  assert.deepEqual(Object.keys(file.parts).sort(), original.filter((path) => !path.includes('calcChain')).sort());
  assert.deepEqual([file.notes, file.values('cache.xml', 'pivotCacheDefinition', 'refreshOnLoad')], [[], [undefined]]);
  assert.equal(file.nodes('styles.xml', 'xf').length + file.nodes('styles.xml', 'dxf').length, 4);
  assert.match(file.parts['xl/sharedStrings.xml'], /very <\/t><\/r><r><rPr><b\/><\/rPr><t>rich/);
  const restored = createGridController();
  ok(await fromJSON(restored, JSON.parse(JSON.stringify(toJSON(controller)))));
  assert.deepEqual((await saved(restored)).parts, file.parts);
});

test('every anchor and reference follows inserts and a new name', async () => {
  const controller = await opened();
  await run(controller, 'insert_cells', { range: '1:2' });
  await run(controller, 'insert_cells', { range: 'A:A' });
  await run(controller, 'insert_cells', { range: 'Pivot!1:1' });
  await run(controller, 'rename_sheet', { sheet: 'Pay', name: 'Pay 25' });
  const { values, texts } = await saved(controller);
  assert.deepEqual(
    [
      ...['mergeCell', 'hyperlink'].flatMap((name) => values(SHEET, name, 'ref')),
      ...['conditionalFormatting', 'dataValidation', 'protectedRange'].flatMap((name) => values(SHEET, name, 'sqref')),
      ...texts(SHEET, 'sqref'),
      ...values(SHEET, 'brk', 'id'),
      ...values('table1.xml', 'autoFilter', 'ref'),
      ...values('comments.xml', 'comment', 'ref'),
      ...values('pivot1.xml', 'location', 'ref'),
      ...['sheet', 'ref'].flatMap((key) => values('cache.xml', 'worksheetSource', key)),
    ],
    ['B8:C8', 'B5', 'B6', 'C4:C6', 'E4', 'C5', 'E6', '5', 'B3:C6', 'C5', 'A2:B4', 'Pay 25', 'B3:C6'],
  );
  assert.deepEqual(
    [...['formula', 'formula1', 'f'].flatMap((name) => texts(SHEET, name)), values(SHEET, 'hyperlink', 'location')[1]],
    ['C4>$C$5', '$B$4:$B$6', "'Pay 25'!C4:C6", "'Pay 25'!C6"],
  );
  assert.deepEqual(texts('workbook.xml', 'definedName'), ["'Pay 25'!$B$3:$C$6"]);
  assert.deepEqual(texts('chart1.xml', 'f'), ["'Pay 25'!$B$4:$B$6", "'Pay 25'!$C$4:$C$6"]);
  assert.deepEqual(
    [texts('drawing1.xml', 'row'), texts('drawing1.xml', 'col')],
    [
      ['3', '11'],
      ['6', '10'],
    ],
  );
  assert.deepEqual(
    ['Anchor', 'Row', 'Column'].flatMap((name) => texts('boxes.vml', name)),
    ['3, 0, 3, 0, 5, 0, 7, 0', '4', '2'],
  );
});

test('a deleted value is nowhere in the file, caches are current, and the pivot is refreshed', async () => {
  const controller = await opened();
  await run(controller, 'delete_cells', { range: '2:2' });
  ok(controller.writeCells({ cells: [{ cell: 'A3', value: 'Di' }] }));
  const { all, texts, values } = await saved(controller);
  assert.doesNotMatch(all, /Annika|4321|Cy/);
  assert.deepEqual(texts('chart1.xml', 'v'), ['Bo', 'Di', '1200', '800']);
  assert.deepEqual(values('cache.xml', 'pivotCacheDefinition', 'refreshOnLoad'), ['1']);
  assert.equal(values('cache.xml', 's', 'v')[1], 'Bo');
});

test("what stood on deleted cells goes with them, and a table's part follows its columns", async () => {
  const controller = await opened();
  await run(controller, 'delete_cells', { range: '3:4' });
  await run(controller, 'insert_cells', { range: 'B:B' });
  await run(controller, 'delete_sheet', { sheet: 'Pivot' });
  const { all, values } = await saved(controller);
  assert.doesNotMatch(all, /protectedRange|rowBreaks|hyperlink|comments|pivot|sparkline/i);
  assert.deepEqual(values('table1.xml', 'tableColumn', 'id'), ['1', '3', '2']);
  assert.deepEqual(values('table1.xml', 'filterColumn', 'colId'), ['2']);
});

test('a changed style keeps what is not modelled', async () => {
  const controller = await opened();
  await run(controller, 'set_format', { range: 'A1', bold: false, italic: true });
  const { nodes, values } = await saved(controller);
  assert.equal(values('styles.xml', 'xf', 'quotePrefix')[Number(values(SHEET, 'c', 's')[0])], '1');
  assert.deepEqual(
    nodes('styles.xml', 'font')[2].children.map(
      (node) => typeof node !== 'string' && [node.name, ...Object.values(node.attributes)].join(),
    ),
    ['i', 'u,double', 'sz,14', 'color,4,-0.25', 'name,Georgia'],
  );
});

test('sheets that are copied, moved or come from a second file have parts of their own', async () => {
  const controller = await opened();
  await run(controller, 'copy_sheet', { sheet: 'Pay', name: 'Copy' });
  await run(controller, 'move_sheet', { sheet: 'Pivot', toIndex: 0 });
  ok(await importFile(controller, fileOf(await richWorkbook(), 'second.xlsx'), { add: true }));
  const { file, values, texts, notes } = await saved(controller);
  const [names, numbers] = [values('workbook.xml', 'sheet', 'name'), [1, 2, 3]];
  assert.deepEqual([notes, names.slice(0, 3), names.length], [[], ['Pivot', 'Pay', 'Copy'], 5]);
  for (const key of ['id', 'displayName'])
    assert.equal(new Set(numbers.flatMap((at) => values(`table${at}.xml`, 'table', key))).size, 3);
  assert.deepEqual(
    numbers.map((at) => texts(`chart${at}.xml`, 'f')[0].split('!')[0].replaceAll("'", '')),
    names.slice(1, 4),
  );
  assert.deepEqual(values('workbook.xml', 'definedName', 'localSheetId').sort(), ['1', '2', '3']);
  assert.deepEqual(values('workbook.xml', 'pivotCache', 'cacheId'), ['7', '8']);
  assert.deepEqual(values('cache1.xml', 'worksheetSource', 'sheet'), [names[3]]);
  assert.deepEqual(cellsIn((await open(file)).controller, `'${names[3]}'!A2:B2`).values, [['Annika', 4321]]);
});

test('frozen panes follow rows and columns that come and go, by whichever operation', async () => {
  const pane = '<sheetViews><sheetView><pane xSplit="2" ySplit="3" state="frozen"/></sheetView></sheetViews>';
  const data = rows(['name', 'pay', 'age'], ['Al', 1, 30], ['Bo', 2, 40], ['Cy', 3, 50]);
  const { controller } = await open(await workbook({ sheets: { Pay: pane + data } }));
  const frozen = async () => {
    const { values } = await saved(controller);
    return ['ySplit', 'xSplit'].flatMap((key) => values(SHEET, 'pane', key)).join();
  };
  for (const [tool, input, expected] of [
    ['insert_cells', { range: '1:2' }, '5,2'],
    ['delete_cells', { range: '3:4' }, '2,2'],
    ['insert_cells', { range: 'A:A' }, '3,3'],
    ['insert_cells', { range: '4:4' }, '3,2'],
    ['insert_rows', { at: 0 }, '4,2'],
    ['delete_rows', { rowIds: ['r1', 'r3'] }, '2,2'],
    ['delete_columns', { columnIds: ['name'] }, '3,1'],
  ] as const) {
    await run(controller, tool, input);
    assert.equal(await frozen(), expected, tool);
    ok(controller.undo());
    assert.equal(await frozen(), '3,2');
  }
});

test('dates that a file spells out go back so, unless a new value would not fit', async () => {
  const dates = ['1990-01-01', '2025-03-04T08:30:00.000Z', '08:30:15', '1990-01-02', '1990-01-03'];
  const { controller } = await open(
    await workbook({ sheets: { Days: rows(dates.map((date) => `<t="d"><v>${date}</v>`)) } }),
  );
  await run(controller, 'write_cells', {
    cells: [
      { cell: 'D1', value: 45720 },
      { cell: 'E1', value: 45720.5 },
    ],
  });
  assert.deepEqual((await saved(controller)).texts(SHEET, 'v'), [...dates.slice(0, 3), '2025-03-04', '45720.5']);
});

test('the cells of an array that is always calculated keep their empty formulas', async () => {
  const first = '<cm="1"><f t="array" aca="1" ca="1" ref="A1:B1">CELL("width")</f><v>8</v>';
  const { controller } = await open(await workbook({ sheets: { Info: rows([first, '<t="b"><f ca="1"/><v>1</v>']) } }));
  assert.match((await saved(controller)).parts[`xl/${SHEET}`], /<v>8<\/v><\/c><c r="B1" t="b"><f ca="1"\/><v>1</);
});

test("a copied sheet's chart shows the copy's cells, and outlives the original", async () => {
  const controller = await opened();
  await run(controller, 'copy_sheet', { sheet: 'Pay', name: 'Copy' });
  await run(controller, 'write_cells', { sheet: 'Copy', cells: [{ cell: 'B3', value: 7 }] });
  const charts = async () => {
    const { parts, texts } = await saved(controller);
    const paths = Object.keys(parts).flatMap((path) => /^xl\/(chart\d*\.xml)$/.exec(path)?.[1] ?? []);
    return paths.sort().map((path) => [texts(path, 'f')[1], ...texts(path, 'v').slice(3)].join());
  };
  assert.deepEqual(await charts(), ['Pay!$B$2:$B$4,4321,1200,800', 'Copy!$B$2:$B$4,4321,7,800']);
  await run(controller, 'delete_sheet', { sheet: 'Pay' });
  assert.deepEqual(await charts(), ['Copy!$B$2:$B$4,4321,7,800']);
});

test("a chart reads its own sheet's name or the workbook's, and never another sheet's", async () => {
  const names = ['localSheetId="1">Pivot!$B$2:$B$3', '>Pay!$B$3:$B$4'].map(
    (rest) => `<definedName name="Amounts" ${rest}</definedName>`,
  );
  const parts = await partsOf(await richWorkbook());
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('<definedNames>', `$&${names.join('')}`);
  const cacheOf = async (reference: string) => {
    const chart = parts['xl/chart1.xml'].replace('Pay!$B$2:$B$4', reference);
    const { controller } = await open(await workbook({ sheets: {}, parts: { ...parts, 'xl/chart1.xml': chart } }));
    return (await saved(controller)).texts('chart1.xml', 'v').slice(3);
  };
  assert.deepEqual(await cacheOf('Pay!Amounts'), ['1200', '800']);
  assert.deepEqual(await cacheOf('Pivot!Amounts'), ['1200', '1200']);
});

test("a note's author and a link's place keep the characters that a file escapes", async () => {
  const parts = await partsOf(await richWorkbook());
  const odd = 'a_x0007_b_x005F_x0041_';
  parts['xl/comments.xml'] = parts['xl/comments.xml'].replace('>HR<', `>${odd}<`);
  parts['xl/worksheets/sheet1.xml'] = parts['xl/worksheets/sheet1.xml'].replace('r:id="rId5"', `$& location="${odd}"`);
  const { texts, values } = await saved((await open(await workbook({ sheets: {}, parts }))).controller);
  assert.deepEqual(texts('comments.xml', 'author'), [odd]);
  assert.equal(values('worksheets/sheet1.xml', 'hyperlink', 'location')[0], odd);
});

test("a table's own formula that leaves out the table's name is saved so, and a new one names it", async () => {
  const table = `<table ${NAMESPACES} id="1" displayName="Staff" ref="A1:B3" totalsRowCount="1"><tableColumns><tableColumn id="1" name="pay"/><tableColumn id="2" name="tax"/></tableColumns></table>`;
  const cells = rows(['pay', 'tax'], [5, 1], ['<><f>SUBTOTAL(109,[pay])</f><v>5</v>']);
  const { controller } = await open(
    await workbook({
      sheets: { Pay: `${cells}<tableParts><tablePart r:id="rId1"/></tableParts>` },
      parts: { 'xl/table1.xml': table, 'xl/worksheets/_rels/sheet1.xml.rels': links(['table', '../table1.xml']) },
    }),
  );
  await run(controller, 'write_cells', { cells: [{ cell: 'B3', formula: '=SUM([tax])' }] });
  const { texts } = await saved(controller);
  assert.deepEqual(texts('worksheets/sheet1.xml', 'f'), ['SUBTOTAL(109,[pay])', 'SUM(Staff[tax])']);
});

test("a chart's filtered series and its pivot table follow, and so does the sheet of a broken reference", async () => {
  const parts = await partsOf(await richWorkbook());
  const filtered = `<c:numRef><c:extLst><c:ext><c15:formulaRef xmlns:c15="c15"><c15:sqref>Pay!$B$2:$B$3</c15:sqref></c15:formulaRef></c:ext></c:extLst><c:numCache><c:pt idx="0"><c:v>4321</c:v></c:pt></c:numCache></c:numRef>`;
  parts['xl/chart1.xml'] = parts['xl/chart1.xml']
    .replace('<c:chart>', '<c:pivotSource><c:name>[a.xlsx]Pivot!P</c:name></c:pivotSource>$&')
    .replace('</c:barChart>', (end) => `<c:extLst>${filtered}</c:extLst>${end}`);
  const broken = '<definedName name="Old">Pivot!#REF!</definedName>';
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('</definedNames>', `${broken}$&`);
  const { controller } = await open(await workbook({ sheets: {}, parts }));
  await run(controller, 'write_cells', { cells: [{ cell: 'B2', value: 5 }] });
  await run(controller, 'insert_cells', { range: '1:1' });
  await run(controller, 'insert_cells', { sheet: 'Pivot', range: '1:1' });
  await run(controller, 'rename_sheet', { sheet: 'Pivot', name: 'By name' });
  const { texts } = await saved(controller);
  assert.deepEqual(texts('chart1.xml', 'sqref'), ['Pay!$B$3:$B$4']);
  assert.deepEqual(texts('chart1.xml', 'v').slice(-2), ['5', '1200']);
  assert.deepEqual(texts('chart1.xml', 'name'), ['[a.xlsx]By name!P']);
  assert.ok(texts('workbook.xml', 'definedName').includes("'By name'!#REF!"));
  await run(controller, 'delete_sheet', { sheet: 'By name' });
  assert.deepEqual((await saved(controller)).texts('chart1.xml', 'pivotSource'), []);
});
