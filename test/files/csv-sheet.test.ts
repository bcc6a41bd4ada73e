import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { switchReading, type ExportOptions } from '../../src/entries/files.js';
import { exported, ok, open, tableOf } from './support.js';

const REPORT = [
  'Sales report,,,,draft',
  'Rate,0.19',
  '',
  'item,qty,price',
  'fig,3,"$1,000.50"',
  '',
  'pear,10,$2.00',
  'plum,4,$3.00',
  'Total,17,"$1,005.50"',
  '',
  'Source: the shop',
].join('\n');

const linesOf = async (controller: GridController, options: ExportOptions = {}) =>
  (await (await exported(controller, { format: 'csv', ...options })).file.text()).split('\r\n').slice(0, -1);

describe('the lines around a CSV file’s table', () => {
  test('stay as cells, and are no records', async () => {
    const { controller } = await open(REPORT);
    assert.deepEqual(ok(controller.readRange({ range: 'A1:E8' })).values, [
      ['Sales report', null, null, 'draft', null],
      ['Rate', 0.19, null, null, null],
      ['item', 'qty', 'price', null, null],
      ['fig', 3, 1000.5, null, null],
      ['pear', 10, 2, null, null],
      ['plum', 4, 3, null, null],
      ['Total', 17, 1005.5, null, null],
      ['Source: the shop', null, null, null, null],
    ]);
    assert.deepEqual(ok(controller.readRange({ range: 'C7', display: true })).values, [['$1,005.50']]);
    assert.equal(controller.getSchema().tables[0].range, 'A3:C7');
    assert.deepEqual(
      ok(controller.getData()).rows.map(({ id }) => id),
      ['r1', 'r2', 'r3'],
    );
  });

  test('are spared when a column is read in another way', async () => {
    const { controller } = await open('Dues\n\n2024,who\n1.234,Ann\n2.345,Bo\n3.456,Cy', { headerRow: 3 });
    ok(await switchReading(controller, { columnId: '2024', reading: 'decimal-comma' }));
    assert.deepEqual(ok(controller.readRange({ range: 'A1:A5' })).values.flat(), ['Dues', '2024', 1234, 2345, 3456]);
  });

  test('a file with no header gets one', async () => {
    const { controller } = await open('1,2\n3,4');
    assert.deepEqual(await linesOf(controller), ['Column A,Column B', '1,2', '3,4']);
  });
});

describe('exporting CSV', () => {
  test('writes the sheet, which opens as the same records, or only the table that is named', async () => {
    const { controller, rows } = await open(REPORT, { name: 'sales.csv' });
    const lines = await linesOf(controller);
    assert.deepEqual(
      [lines[0], lines[3], lines[6], lines.length],
      ['Sales report,,,draft', 'fig,3,1000.5,', 'Total,17,1005.5,', 8],
    );
    assert.deepEqual(tableOf((await open(lines.join('\n'))).controller).rows, rows);
    assert.deepEqual(await linesOf(controller, { table: 'sales' }), [
      'item,qty,price',
      'fig,3,1000.5',
      'pear,10,2',
      'plum,4,3',
    ]);
    assert.deepEqual(await linesOf(controller, { table: 'A3:B4' }), ['item,qty', 'fig,3']);
    assert.equal(JSON.parse(await (await exported(controller, { format: 'json' })).file.text()).length, 3);
  });

  test('puts loose cells at their places, with no header of letters', async () => {
    const controller = createGridController();
    ok(controller.writeCells({ cells: [{ cell: 'B2', value: 5 }] }));
    assert.deepEqual(await linesOf(controller), [',', ',5']);
  });

  const spellings: [value: number, numberFormat: string, text: string][] = [
    [8.5 / 24, 'h:mm AM/PM', '08:30'],
    [30_615 / 86_400, 'h:mm', '08:30:15'],
    [1.5, '[h]:mm', '36:00'],
    [89.5 / 86_400, 'mm:ss.0', '00:01:29.500'],
    [7, '"INV-"0000', 'INV-0007'],
    [45_720, 'd mmm', '2025-03-04'],
    [45_720.5, 'm/d/yy', '2025-03-04 12:00:00'],
    [45_720.5, 'h:mm', '2025-03-04 12:00:00'],
    [2134, '00000', '02134'],
    [12_345_678, '000\\-00\\-0000', '012-34-5678'],
    [21.5, '00000', '21.5'],
    [1234.567, '#,##0.0', '1234.567'],
  ];
  for (const [value, numberFormat, text] of spellings) {
    test(`writes ${value} in the format ${numberFormat} as ${text}`, async () => {
      const controller = createGridController();
      ok(controller.writeCells({ cells: [{ cell: 'A1', value }] }));
      ok(controller.setFormat({ range: 'A1', numberFormat }));
      assert.deepEqual(await linesOf(controller), [text]);
    });
  }

  test('leaves out for an agent what is private, and what is computed from it', async () => {
    const controller = createGridController({
      columns: [{ id: 'name' }, { id: 'pay', agentReadable: false }],
      rows: [{ name: 'Bo', pay: 4321 }],
    });
    const agent = controller.as({ kind: 'agent' });
    assert.deepEqual(await linesOf(agent), ['name', 'Bo']);
    ok(
      controller.writeCells({
        cells: [
          { cell: 'A4', value: 'Sum' },
          { cell: 'B4', formula: '=B2*1' },
        ],
      }),
    );
    assert.deepEqual(await linesOf(agent), ['name,pay', 'Bo,', ',', 'Sum,']);
  });
});
