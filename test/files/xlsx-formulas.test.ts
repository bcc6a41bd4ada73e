import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { zip } from '../../src/files/xlsx/package/zip.js';
import { parseCell } from '../../src/values/address.js';
import { ok, open } from './support.js';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const LINKS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const link = (kind: string, target: string) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r1" Type="${LINKS}/${kind}" Target="${target}"/></Relationships>`;

/** A workbook of one sheet. A pair is a formula and its saved value. */
async function workbookOf(rows: (string | number | null | [string, number])[][], parts: Record<string, string> = {}) {
  const cellXml = (cell: (typeof rows)[0][0], r: string) => {
    if (typeof cell === 'string') return `<c r="${r}" t="inlineStr"><is><t>${cell}</t></is></c>`;
    return Array.isArray(cell)
      ? `<c r="${r}"><f>${cell[0]}</f><v>${cell[1]}</v></c>`
      : cell === null
        ? ''
        : `<c r="${r}"><v>${cell}</v></c>`;
  };
  const data = rows.map(
    (row, y) => `<row r="${y + 1}">${row.map((cell, x) => cellXml(cell, `${'ABCDE'[x]}${y + 1}`)).join('')}</row>`,
  );
  const all = {
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>',
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets><sheet name="Data" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': link('worksheet', 'sheet.xml'),
    'xl/sheet.xml': `<worksheet ${MAIN}><sheetData>${data.join('')}</sheetData></worksheet>`,
    ...parts,
  };
  const file = await zip(Object.entries(all).map(([path, xml]) => [path, new TextEncoder().encode(xml)]));
  return open(file, { name: 'book.xlsx' });
}

test("GETPIVOTDATA finds its way in a file's pivot table", async () => {
  const field = '<pivotField compact="0" outline="0"/>';
  const pivot = `<pivotTableDefinition ${MAIN}><location ref="A1:E6" firstHeaderRow="1" firstDataRow="2" firstDataCol="2"/>
    <pivotFields>${field.repeat(4)}</pivotFields>
    <rowFields><field x="0"/><field x="1"/></rowFields>
    <rowItems><i><x/><x/></i><i r="1"><x v="1"/></i><i t="default"><x/></i><i t="grand"><x/></i></rowItems>
    <colFields><field x="2"/></colFields><colItems><i><x/></i><i><x v="1"/></i><i t="grand"><x/></i></colItems>
    <dataFields><dataField name="Sum of Sales" fld="3"/></dataFields></pivotTableDefinition>`;
  const names = ['Region', 'Item', 'Year', 'Sales'].map((name) => `<cacheField name="${name}"/>`);
  const asked = ['', ',"Region","North","Year",2024', ',"Region","North","Item","pen","Year",2025', ',"Item","ink"'];
  const { controller } = await workbookOf(
    [
      ['Sum of Sales', null, 'Year'],
      ['Region', 'Item', 2024, 2025, 'Grand Total'],
      ['North', 'ink', 1, 2, 3],
      [null, 'pen', 10, 20, 30],
      ['North Total', null, 11, 22, 33],
      ['Grand Total', null, 11, 22, 33],
      [],
      asked.map((items): [string, number] => [`GETPIVOTDATA("Sales",$A$1${items})`, 0]),
    ],
    {
      'xl/_rels/sheet.xml.rels': link('pivotTable', 'pivot.xml'),
      'xl/pivot.xml': pivot,
      'xl/_rels/pivot.xml.rels': link('pivotCacheDefinition', 'cache.xml'),
      'xl/cache.xml': `<pivotCacheDefinition ${MAIN}><cacheFields>${names.join('')}</cacheFields></pivotCacheDefinition>`,
    },
  );
  assert.deepEqual(ok(controller.readRange('A8:D8')).values, [[33, 11, 20, 3]]);
});

test('answers and the screen say which values are saved, and which of them are out of date', async () => {
  const { controller } = await workbookOf([
    ['net', 'rate', 'gross'],
    [100, ['MYRATE(A2)', 2], ['A2*B2', 200]],
    [300, ['[1]Rates!A1', 4], ['A3*B3', 1200]],
  ]);
  const listed = ({ savedValues }: { savedValues?: { saved?: unknown; outdated?: unknown } }) => [
    savedValues?.saved,
    savedValues?.outdated,
  ];
  const marks = () => {
    const screen = new Screen(controller);
    return ['B2', 'C2', 'B3'].map((address) => {
      const { row, column } = parseCell(address)!;
      return screen.cell(row, screen.columnAt(row, screen.columns[column])).saved;
    });
  };
  assert.deepEqual(listed(ok(controller.readRange('A1:C3'))), [['B2:B3'], undefined]);
  assert.deepEqual(listed(ok(controller.readRange('A1:A3'))), [undefined, undefined]);
  assert.deepEqual(marks(), ['saved', undefined, 'saved']);

  const report = ok(controller.writeCells({ cells: [{ cell: 'A2', value: 500 }] }));
  assert.deepEqual(listed(report), [undefined, ['Data!B2', 'Data!C2']]);
  for (const answer of [controller.getData(), controller.query()])
    assert.deepEqual(listed(ok(answer)), [['B3'], ['B2', 'C2']]);
  assert.deepEqual(listed(ok(controller.getCell('r1', 'gross'))), [undefined, ['C2']]);
  assert.deepEqual(marks(), ['outdated', 'outdated', 'saved']);
  controller.undo();
  assert.deepEqual(marks(), ['saved', undefined, 'saved']);
});
