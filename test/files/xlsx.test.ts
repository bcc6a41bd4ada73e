import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readXlsx, writeXlsx, type Cell, type WriteOptions, type WriteSheet } from 'hucre/xlsx';
import { connectPorts } from '../../src/controller/view/screen.js';
import { createGridController, describeGridTools, type GridController } from '../../src/entries/core.js';
import { exportFile, importColumns, toJSON } from '../../src/entries/files.js';
import { writeFile } from '../../src/files/export.js';
import { unzip, zip } from '../../src/files/xlsx/zip.js';
import { parseArea } from '../../src/values/address.js';
import { FORMULAS, RECENT_FORMULAS, formulaWorkbook } from './formula-workbook.js';
import { assertNote, exported, ok, open, refusalOf, tableOf } from './support.js';

type SheetPlan = Omit<WriteSheet, 'cells' | 'name'> & { name?: string; cells?: Record<string, Partial<Cell>> };

/** A workbook as another program writes it. */
function workbook(sheets: SheetPlan[], options: Partial<WriteOptions> = {}) {
  const keyOf = (address: string) => `${parseArea(address)!.top},${parseArea(address)!.left}`;
  return writeXlsx({
    ...options,
    sheets: sheets.map(({ name = 'Data', cells = {}, ...sheet }) => ({
      ...sheet,
      name,
      cells: new Map(Object.entries(cells).map(([address, cell]) => [keyOf(address), cell])),
    })),
  });
}

async function withSheetXml(change: (xml: string) => string) {
  const parts = await unzip(new Blob([(await workbook([{ rows: [['a']] }])) as BlobPart]));
  const texts = parts.map(
    async (part) =>
      [part.path, part.path.endsWith('sheet1.xml') ? change(await part.text()) : await part.text()] as [string, string],
  );
  return zip(await Promise.all(texts));
}

const computed = (formula: string, formulaResult: Cell['value']) => ({ formula, formulaResult });
const formulasIn = (controller: GridController, range: string, sheet?: string) =>
  ok(controller.readRange({ range, sheet })).formulas;
const readBack = async (file: Blob) => readXlsx(await file.arrayBuffer(), { readStyles: true });
const SALES = [['Sales 2024'], [], ['item', 'qty', 'price', 'total'], ['fig', 2, 3], ['pear', 4, 5], ['plum', 6, 7]];

describe('opening XLSX', () => {
  test('shared formulas and other sheets follow the rows that the title and header no longer take', async () => {
    const shared = { formulaType: 'shared', formulaSharedIndex: 0 } as const;
    const cells = {
      D4: { ...computed('B4*C4+$B$4', 8), ...shared, formulaRef: 'D4:D6' },
      D5: { ...computed('', 22), ...shared },
      D6: { ...computed('', 44), ...shared },
    };
    const sums = {
      A2: computed('SUM(Data!D4:D6)', 74),
      A3: computed('SUM(Data!B:B)', 12),
      A4: computed('First*ROW()', 8),
      A5: computed('SUM(Sales[qty])', 12),
    };
    const tables = [{ name: 'Sales', range: 'A3:D6', columns: SALES[2].map((name) => ({ name: String(name) })) }];
    const file = await workbook(
      [
        { rows: SALES, cells, tables },
        { name: 'Sums', rows: [['sum']], cells: sums },
      ],
      { namedRanges: [{ name: 'First', range: 'Data!$B$4' }] },
    );
    const { controller, notes } = await open(file);
    assert.deepEqual(formulasIn(controller, 'D1:D3'), { D1: '=B1*C1+$B$1', D2: '=B2*C2+$B$1', D3: '=B3*C3+$B$1' });
    assert.deepEqual(
      notes.map(({ kind }) => kind),
      ['left_out'],
    );
    ok(controller.setCell('r1', 'qty', 10));
    assert.deepEqual(tableOf(controller, 'Sums').rows.flat(), [122, 20, 40, 20]);
  });

  test("a formula that can't be computed here keeps its saved value, and is named", async () => {
    const cells = {
      D4: computed('A3&"!"', 'item!'),
      D5: computed('CUBEVALUE("x")', 42),
      D6: computed('COUNTA(A:A)', 5),
      D7: computed('[1]Other!A1', 9),
      D8: computed('INDIRECT("B4")', 2),
      D9: computed('B4+1', 3),
    };
    const { controller, notes } = await open(await workbook([{ rows: SALES, cells }]));
    ok(controller.setCell('r1', 'qty', 10));
    assert.deepEqual(
      tableOf(controller).rows.map((row) => row[3]),
      ['item!', 42, 5, 9, 2, 11],
    );
    assertNote(notes, 'saved_value', /5 formulas.*D1, D2, D3, D4 and 1 more/);
    const again = await exported(controller, { format: 'xlsx' });
    assertNote(again.notes, 'saved_value', /5 formulas/);
    assert.deepEqual((await open(again.file)).rows, tableOf(controller).rows);
  });

  test('formulas that were never computed are, and an array spills', async () => {
    const cells = {
      B2: { formula: 'A2:A3*2', formulaType: 'array', formulaRef: 'B2:B3' },
      C2: { formula: '_xlfn.STDEV.S(A:A)' },
    } as const;
    const { rows } = await open(await workbook([{ rows: [['n', 'twice', 'spread'], [1], [3, 6]], cells }]));
    assert.deepEqual(rows, [
      [1, 2, Math.SQRT2],
      [3, 6, null],
    ]);
  });

  for (const dateSystem of ['1900', '1904'] as const) {
    test(`dates in the ${dateSystem} system`, async () => {
      const rows = [
        ['day', 'at', 'time'],
        [new Date('2024-03-10'), new Date('2024-03-10T02:30:00Z')],
        ['31/01/2024', new Date('1999-12-31')],
      ];
      const table = await open(
        await workbook([{ rows, cells: { C2: { value: 0.5, style: { numFmt: 'h:mm' } } } }], { dateSystem }),
      );
      assert.deepEqual(table.rows, [
        ['2024-03-10', '2024-03-10T02:30:00', 0.5],
        ['2024-01-31', '1999-12-31T00:00:00', null],
      ]);
    });
  }

  test('formats, styles, widths and frozen panes come in and go out', async () => {
    const loud = {
      font: { bold: true, color: { rgb: 'FF0000' } },
      fill: { type: 'pattern', pattern: 'solid', fgColor: { rgb: 'FFFF00' } },
      alignment: { horizontal: 'center' },
    } as const;
    const file = await workbook([
      {
        rows: [
          ['a', 'b', 'c'],
          ['x', 0.5, 1],
          ['y', 0.25, 2],
          ['z', 3, 3],
        ],
        columns: [{ width: 20 }, { numFmt: '0.0%' }, { hidden: true }],
        cells: { A3: { style: loud }, B4: { style: { numFmt: '0.00' } } },
        freezePane: { rows: 2, columns: 1 },
      },
    ]);
    const { controller } = await open(file);
    assert.deepEqual(ok(controller.readRange({ range: 'B1:B3', display: true })).values.flat(), [
      '50.0%',
      '25.0%',
      '3.00',
    ]);
    const [{ view, columns }] = toJSON(controller).sheets;
    assert.deepEqual(view, { hidden: ['c'], pinnedColumns: { start: ['a'], end: [] }, pinnedRows: ['r1'] });
    assert.deepEqual(columns[0].blocks[0].styles, [
      [1, 1, { bold: true, color: '#ff0000', background: '#ffff00', align: 'center' }],
    ]);

    const [sheet] = (await readBack((await exported(controller, { format: 'xlsx' })).file)).sheets;
    assert.deepEqual(
      [sheet.freezePane, sheet.columns![0].width, sheet.columns![2].hidden],
      [{ rows: 2, columns: 1 }, 20, true],
    );
    const { font, fill, alignment } = sheet.cells!.get('2,0')!.style!;
    assert.deepEqual([font!.bold, font!.color, fill, alignment], [true, loud.font.color, loud.fill, loud.alignment]);
    assert.deepEqual(
      ['1,1', '3,1'].map((key) => sheet.cells!.get(key)!.style!.numFmt),
      ['0.0%', '0.00'],
    );
  });

  test("says what wasn't carried over", async () => {
    const merges = [{ startRow: 0, startCol: 0, endRow: 0, endCol: 2 }];
    const dataValidations = [{ type: 'list' as const, values: ['fig'], range: 'A4:A6' }];
    const { notes } = await open(
      await workbook([{ rows: SALES, merges, dataValidations, cells: { A4: { comment: { text: 'hm' } } } }]),
    );
    assertNote(notes, 'left_out', /Not carried over: merged cells, data validation, comments/);
    const { alternatives } = assertNote(notes, 'left_out', /"Sales 2024"/);
    const kept = await open(await workbook([{ rows: SALES }]), (alternatives![1] as { options: object }).options);
    assert.equal(kept.column[0], 'Sales 2024');
  });

  test('text among numbers is read in the one way that its column speaks for, or asked about', async () => {
    const rows = [
      ['sure', 'open', 'zip'],
      [1, 5, 12345],
      ['1,234', '1,234', '02134'],
      ['2,500.5', '2,000', '90210'],
    ];
    const file = await workbook([{ rows }]);
    const table = await open(file);
    assert.deepEqual(table.rows.slice(1), [
      [1234, 1234, '02134'],
      [2500.5, 2000, '90210'],
    ]);
    const { alternatives } = assertNote(table.notes, 'ambiguous', /"open".*"1,234"/);
    assert.deepEqual(alternatives, [{ label: 'Switch to decimal comma', options: { locale: 'de' } }]);
    assert.deepEqual((await open(file, { locale: 'de' })).rows[1], [1234, 1.234, '02134']);
  });

  test('the table and its header are found past a hidden sheet, a late filter and 1904 dates', async () => {
    const rows = [['item'], ['fig', 1], ['pear', 2], ['plum', 4]];
    const cells = { B1: { value: 44_196, style: { numFmt: 'mmm-yy' } } };
    const sheets = [
      { name: 'Lists', hidden: true, rows: [['x']] },
      { rows, cells, autoFilter: { range: 'A3:B4' } },
    ];
    const table = await open(await workbook(sheets, { dateSystem: '1904' }));
    assert.deepEqual([table.headers, table.rows], [['item', '2025-01-01'], rows.slice(1)]);
  });

  test('amounts that were stored as text are numbers, and digits that may be codes are not', async () => {
    const rows = [
      ['n', 'amount', 'zip'],
      [1, '$1,200.50', '12345'],
      ['(20.75)', '$3.00', '90210'],
      [3, '$4.25', '10001'],
    ];
    const table = await open(await workbook([{ rows }]));
    assert.deepEqual(table.rows.slice(0, 2), [
      [1, 1200.5, '12345'],
      [-20.75, 3, '90210'],
    ]);
    assertNote(table.notes, 'changed', /"n".*"\(20.75\)"/);
    assertNote(table.notes, 'kept_as_text', /"zip"/);
  });

  test('cells as other writers spell them', async () => {
    const cells = `<x:sheetData><x:row><x:c t='inlineStr'><x:is><x:r><x:t>na</x:t></x:r><x:r><x:t>me</x:t></x:r><x:rPh><x:t>ナ</x:t></x:rPh></x:is></x:c>
      <x:c t="str"><x:v>when</x:v></x:c></x:row><x:row><x:c t="inlineStr"><x:is><x:t>&#233;&amp;_x000D_<![CDATA[<b>]]></x:t></x:is></x:c><x:c t="e"><x:v>#N/A</x:v></x:c></x:row>
      <x:row r="9"><x:c r="A9"/><x:c t="d"><x:v>2024-01-31</x:v></x:c></x:row></x:sheetData>`;
    const { headers, rows } = await open(
      await withSheetXml((xml) => xml.replace(/<sheetData>.*<\/sheetData>/s, cells)),
    );
    assert.deepEqual(
      [headers, rows],
      [
        ['name', 'when'],
        [
          ['é&\r<b>', { error: '#N/A' }],
          [null, '2024-01-31'],
        ],
      ],
    );
  });

  test('a damaged, encrypted or oversized workbook is refused by name', async () => {
    const bytes = await workbook([{ rows: SALES }]);
    assert.match((await refusalOf(bytes.subarray(0, bytes.length - 200), 'a.xlsx')).message, /damaged or cut short/);
    const at = Buffer.from(bytes).indexOf('xl/worksheets/sheet1.xml') + 120;
    assert.match((await refusalOf(bytes.with(at, bytes[at] ^ 1), 'a.xlsx')).message, /damaged/);
    assert.match((await refusalOf('not a workbook', 'a.xlsx')).message, /damaged/);
    assert.match(
      (await refusalOf(await workbook([{ rows: SALES }], { encryption: { password: 'x', spinCount: 1 } }), 'a.xlsx'))
        .message,
      /password/,
    );
    assert.match((await refusalOf(await zip([['a.txt', 'hi']]), 'a.zip')).message, /ZIP archive/);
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
});

describe('exporting XLSX', () => {
  const SUMS = "Ann's sums";

  test('formulas are spelled as a file needs them', async () => {
    const formulas = [
      '=SEQUENCE(1,2)',
      '=SUM(A1#)',
      '=LET(x,Orders!B1,x*Rate)',
      '=COUNTA(Orders!A:A)+ROW()',
      '=SUM(Orders[qty]*2)',
      '=BYROW(Orders!B1:C1,SUM)',
      '=AND(TRUE,FALSE())',
    ];
    const { sheets, namedRanges } = await readBack(
      (await exported(formulaWorkbook(formulas), { format: 'xlsx' })).file,
    );
    assert.equal(sheets[0].cells!.get('2,4')!.formula, '$B3*$C3');
    assert.deepEqual(namedRanges!.find(({ name }) => name === 'Rate')!.range, 'Orders!$C$3');
    assert.deepEqual(
      formulas
        .map((_, row) => sheets[1].cells!.get(`${row + 1},0`)!)
        .map(({ formula, formulaRef }) => [formula, formulaRef]),
      [
        ['_xlfn.SEQUENCE(1,2)', 'A2:B2'],
        ['SUM(_xlfn.ANCHORARRAY(A2))', undefined],
        ['_xlfn.LET(_xlpm.x,Orders!B2,_xlpm.x*Rate)', 'A4'],
        ['COUNTA(Orders!A$2:A$1048576)+(ROW()-1)', undefined],
        ['SUM(Orders!$B$2:$B$5*2)', 'A6'],
        ['_xlfn.BYROW(Orders!B2:C2,_xleta.SUM)', 'A7'],
        ['AND(TRUE,FALSE())', undefined],
      ],
    );
  });

  test('formulas come back alive', async () => {
    const original = formulaWorkbook([...FORMULAS, ...RECENT_FORMULAS, '=SEQUENCE(2,2,Orders!B1)']);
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
            { cell: 'B1', value: 300 },
            { cell: 'C2', value: 7 },
          ],
        }),
      );
    for (const sheet of ['Orders', SUMS])
      assert.deepEqual(tableOf(controller, sheet).rows, tableOf(original, sheet).rows);
  });

  test('text stays text, whatever it looks like', async () => {
    const rows = ['=1+1', '#N/A', '123', '2024-01-31', '_x0041_', '\u0001\r\n', ' x ', 'x'].map((text, n) => [text, n]);
    const controller = createGridController({ columns: [{ id: 'text', type: 'text' }, { id: 'n' }], rows });
    assert.deepEqual((await open((await exported(controller, { format: 'xlsx' })).file)).rows, rows);
  });

  test('dates before 1900 go as text, and come back as dates', async () => {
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

  test('more than the format holds is a clear error', async () => {
    const controller = createGridController();
    ok(await importColumns(controller, { n: new Uint8Array(1_048_576) }));
    const tall = await exportFile(controller, { format: 'xlsx' });
    assert.match(tall.ok ? '' : `${tall.code} ${tall.message}`, /^limit_exceeded .*1,048,576 rows.*1,048,575/);
    const long = await exportFile(createGridController({ rows: [{ text: 'x'.repeat(40_000) }] }), { format: 'xlsx' });
    assert.match(long.ok ? '' : `${long.code} ${long.message}`, /^limit_exceeded Row 1 of column "text"/);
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
    ok(controller.setFormula('r2', 'note', '=B2+1'));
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
      const { headers, rows, controller } = await open(files[0], { name: `a.${format}` });
      assert.deepEqual(
        [headers, rows],
        [
          ['name', 'note'],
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
    assert.deepEqual(formulasIn(copy, 'D2'), { D2: '=B2+1' });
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
