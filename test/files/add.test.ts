import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { importFile, toJSON } from '../../src/entries/files.js';
import { assertNote, exported, fileOf, ok, open, tableOf } from './support.js';

const sheetNames = (controller: GridController) => ok(controller.getWorkbook()).sheets.map(({ name }) => name);
const add = async (controller: GridController, text: string, name: string) =>
  ok(await importFile(controller, fileOf(text, name), { add: true }));

describe('adding a file', () => {
  test('lets two CSV files be joined, and is one undo step', async () => {
    const { controller } = await open('item,qty\nfig,3\npear,10', { name: 'orders.csv' });
    const { sheets } = await add(controller, 'item,price\npear,2\nfig,5', 'prices.csv');
    assert.deepEqual(sheets, [{ name: 'prices', rowCount: 2, columnCount: 2 }]);
    assert.deepEqual([controller.getSchema().sheet, ok(controller.getWorkbook()).title], ['prices', 'orders']);
    const formula = '=[@qty]*VLOOKUP([@item],prices!A:B,2,FALSE)';
    ok(await controller.execute('grid_add_column', { sheet: 'orders', id: 'total', formula }));
    assert.deepEqual(tableOf(controller, 'orders').rows, [
      ['fig', 3, 15],
      ['pear', 10, 20],
    ]);
    ok(controller.undo());
    ok(controller.undo());
    assert.deepEqual(sheetNames(controller), ['orders']);
  });

  test('replaces a lone blank sheet', async () => {
    const controller = createGridController();
    await add(controller, 'n\n1', 'first.csv');
    assert.deepEqual(sheetNames(controller), ['first']);
  });

  test('leaves a draft open', async () => {
    const controller = createGridController({ rows: [{ n: 1 }] });
    ok(controller.as({ kind: 'agent' }).setCell('r1', 'n', 2));
    await add(controller, 'm\n1', 'more.csv');
    ok(controller.draft!.accept());
    assert.deepEqual(tableOf(controller, 'Sheet1').rows, [[2]]);
  });

  test('renames sheets, tables and names that are taken, and the file’s formulas follow', async () => {
    const controller = createGridController({
      sheets: [{ name: 'Data', rows: [{ n: 1 }, { n: 2 }] }, { name: 'Sums' }],
    });
    const formulas = [
      '=Data!A2',
      '=SUM(Data[n])',
      '=First*10',
      '=SUM(Side[v])',
      '=INDIRECT("Data!A3")',
      '=Twice(Data!A3)',
    ];
    ok(controller.writeCells({ cells: ['v', 7].map((value, row) => ({ cell: `D${row + 1}`, value })) }));
    ok(await controller.execute('grid_make_table', { range: 'D1:D2', name: 'Side' }));
    ok(controller.setName('First', '=Data!$A$2'));
    ok(controller.setName('Twice', '=LAMBDA(x,x*2)'));
    const cells = formulas.map((formula, row) => ({ cell: `A${row + 1}`, formula }));
    ok(await controller.execute('grid_write_cells', { sheet: 'Sums', cells }));
    const results = (sheet: string) => ok(controller.readRange({ sheet, range: 'A1:A6' })).values.flat();

    const { notes } = await add(controller, JSON.stringify(toJSON(controller)), 'copy.json');
    assertNote(notes, 'changed', /"Data" to "Data 2"/);
    assert.deepEqual(sheetNames(controller), ['Data', 'Sums', 'Data 2', 'Sums 2']);
    ok(controller.setName('Twice', '=LAMBDA(x,0)'));
    ok(controller.writeCells({ sheet: 'Data', cells: ['A2', 'A3', 'D2'].map((cell) => ({ cell, value: 0 })) }));
    assert.deepEqual(results('Sums'), [0, 0, 0, 0, 0, 0]);
    assert.deepEqual(results('Sums 2'), [1, 3, 10, 7, 2, 4]);
  });

  describe('of the other date system', () => {
    /** 4 March 2025, half past eight and a lap time, as a workbook that counts from 1904 stores them. */
    function saved1904(): string {
      const columns = [
        { id: 'day', format: 'd mmm yyyy' },
        { id: 'time', format: 'h:mm' },
        { id: 'lap', format: 'mm:ss' },
      ];
      const source = createGridController({ sheets: [{ name: 'Mac', columns, rows: [[44_258, 8.5 / 24, 0.001]] }] });
      return JSON.stringify({ ...toJSON(source), settings: { isDate1904: true } });
    }
    const csvOf = async (controller: GridController, sheet: string) =>
      (await exported(controller, { format: 'csv', sheet })).file.text();

    test('keeps the days and times of a 1904 workbook', async () => {
      const controller = createGridController({ rows: [{ n: 1 }] });
      await add(controller, saved1904(), 'mac.json');
      assert.deepEqual(tableOf(controller, 'Mac').rows, [['2025-03-04', 8.5 / 24, 0.001]]);
    });

    test('keeps the days of a CSV file in a 1904 workbook', async () => {
      const { controller } = await open(saved1904(), { name: 'mac.json' });
      await add(controller, 'due\n2025-03-05', 'dues.csv');
      ok(controller.writeCells({ sheet: 'Mac', cells: [{ cell: 'E1', formula: '=dues!A2-A2' }] }));
      assert.deepEqual(ok(controller.readRange({ sheet: 'Mac', range: 'E1' })).values, [[1]]);
      assert.equal(await csvOf(controller, 'dues'), 'due\r\n2025-03-05\r\n');
    });
  });
});
