import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findTables } from '../../src/store/tables/find.js';
import { tablesOf } from '../../src/store/tables/table.js';
import { cellsOf } from '../../src/store/vectors/cells.js';
import { Vector } from '../../src/store/vectors/vector.js';
import { createSheet, createSheetColumn } from '../../src/store/workbook.js';
import { areaAddress, parseArea } from '../../src/values/address.js';
import { column, ok, people } from '../controller/support.js';
import { blankGrid } from '../operations/support.js';

/** The tables among lines whose cells are separated by `|`. One with totals ends in `+`. */
function found(lines, autoFilter = undefined) {
  const rows = lines.map((line) => line.split('|').map((cell) => (cell === '' ? null : isNaN(cell) ? cell : +cell)));
  const columns = Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, at) =>
    createSheetColumn(`c${at}`, Vector.from(cellsOf(rows.map((row) => row[at] ?? null)))),
  );
  const scope = { locale: 'en', settings: {}, sheets: [], names: [], autoFilter };
  const sheet = findTables(createSheet('Sheet1', columns, rows.length), scope);
  assert.ok(sheet.columns.every(({ input }, at) => input === columns[at].input));
  return tablesOf(sheet).map(({ area, def }) => areaAddress(area) + (def.hasTotals ? '+' : ''));
}

const ORDERS = ['Item|Region|Qty', 'Pen|North|3', 'Ink|South|5', 'Pad|North|4'];

describe('finding the tables of a sheet', () => {
  const cases = {
    'a header over records': [ORDERS, ['A1:C4']],
    'titles and notes that touch it': [['Orders', 'As of|2024', ...ORDERS, 'Source: the shop'], ['A3:C6']],
    'blocks side by side, under one title': [
      ['|||Both shops', ...ORDERS.map((line) => `${line}||${line}`)],
      ['A2:C5', 'E2:G5'],
    ],
    'stacked blocks': [
      [...ORDERS, '', ...ORDERS, '', 'More', ...ORDERS],
      ['A1:C4', 'A6:C9', 'A12:C15'],
    ],
    'a blank row among the records': [[...ORDERS, '', ...ORDERS.slice(1)], ['A1:C8']],
    'a blank row under the header': [[ORDERS[0], '', ...ORDERS.slice(1)], ['A1:C5']],
    'a total, with more lines under it': [[...ORDERS, 'Total||12', 'VAT||2'], ['A1:C5+']],
    'subtotals in groups, and a total that adds up': [
      [...ORDERS, '', 'Total care|North|1', 'Pad|South|2', '', 'Total care|South|3', 'Ink|North|4', 'Total sold||22'],
      ['A1:C11+'],
    ],
    'a company named Total': [[...ORDERS, 'Total|France|7'], ['A1:C5']],
    'a header under the names of groups': [
      ['What||Sold|', 'Item|Region|Q1|Q2', 'Pen|North|3|1', 'Ink|South|5|2'],
      ['A2:D4'],
    ],
    'years over plain figures': [['|2021|2022', 'Peru|3|4', 'Chad|5|2'], ['A1:C3']],
    'text alone': [['Name|City', 'Ada|Oslo', 'Bo|Rome'], ['A1:B3']],
    'a list that is partly filled in': [['Day|Seen|By', '1', '2', '3|4|Ada', '4'], ['A1:C5']],
    'a list of numbers': [['Readings', 'Depth', '4', '9'], ['A2:A4']],
    'a form': [['Name|Ada', 'Age|36', 'City|Oslo', 'Height|170'], []],
    'a form with prompts': [['Lender:|ACME', 'Amount:|900', 'Years:|5'], []],
    'records with no header': [ORDERS.slice(1), []],
    'numbers alone': [['1|2|3', '4|9|2', '3|5|7'], []],
    'lines of prose': [['Read me', 'First do this', 'Then that'], []],
  };
  for (const [name, [lines, expected]] of Object.entries(cases))
    it(name, () => assert.deepEqual(found(lines), expected));

  it('believes an autofilter', () => {
    const lines = ['1|7', '4|9', '', '', '3|5'];
    assert.deepEqual([found(lines), found(lines, parseArea('A1:B5'))], [[], ['A1:B5']]);
  });
});

describe('finding tables in what is entered', () => {
  async function typeRows({ type }, top, ...lines) {
    for (const [down, line] of lines.entries())
      for (const [across, text] of line.split('|').entries())
        if (text) await type(`${'ABCDEF'[across]}${top + down}`, text);
  }

  it('makes a table of a header and a record typed cell by cell, whose columns go on describing their cells', async () => {
    const sheet = blankGrid();
    await typeRows(sheet, 1, 'Orders', 'Item|Unit price|Due', 'Pen|3');
    assert.deepEqual([sheet.ranges(), sheet.fields()], [['A2:C3'], ['Item text', 'unit_price number', 'Due any']]);
    await typeRows(sheet, 3, '||2024-03-01', 'Ink|2|2024-04-01|yes');
    await typeRows(sheet, 2, 'Product|||Paid');
    assert.deepEqual(sheet.fields(), ['Product text', 'unit_price number', 'Due date', 'Paid text']);
    ok(sheet.controller.setSort([{ columnId: 'Product', direction: 'asc' }]));
    await sheet.call('apply_sort', {});
    assert.deepEqual(sheet.values('A1:A4').flat(), ['Orders', 'Product', 'Ink', 'Pen']);
    await sheet.type('A3', '12');
    assert.deepEqual(sheet.values('A3'), [[12]]);
  });

  it('finds a pasted block in the same step, and forgets one that is cleared', async () => {
    const { controller, call, paste, ranges } = blankGrid();
    await paste('B2', ...ORDERS, 'Total||12');
    assert.deepEqual([ranges(), column(controller, 'Qty')], [['B2:D6'], [3, 5, 4]]);
    ok(controller.undo());
    assert.deepEqual(ranges(), []);
    ok(controller.redo());
    await call('clear_range', { range: 'B2:D6' });
    assert.deepEqual(ranges(), []);
  });

  it('takes a model’s statement for no table', async () => {
    const { controller, ranges } = blankGrid();
    const rows = [
      [null, 2023, 2024],
      ['Sales', 9, 12],
      ['Costs', 4, 5],
      ['Profit', '=B2-B3', '=C2-C3'],
    ];
    const entry = (value) => (String(value)[0] === '=' ? { formula: value } : { value });
    ok(
      controller.writeCells(
        rows.flatMap((row, i) => row.map((value, at) => ({ cell: `${'ABC'[at]}${i + 1}`, ...entry(value) }))),
      ),
    );
    assert.deepEqual(ranges(), []);
  });

  it('names no column for a formula’s result, which may be private', async () => {
    const { controller, type } = blankGrid({ columns: [{ id: 'secret', agentReadable: false }], rows: [['Zebra']] });
    await type('C1', '=A2');
    const agent = controller.as({ kind: 'agent' });
    ok(await agent.execute('grid_paste_range', { range: 'D1', text: 'a\tb\tc\td\n1\t2\t3\t4' }));
    assert.equal(controller.getSchema().tables.length, 2);
    assert.doesNotMatch(JSON.stringify(agent.getSchema({ table: 'Table1' })), /zebra/i);
  });

  it('doesn’t find a table again that was unmade, or whose header was moved', async () => {
    const sheet = blankGrid();
    await typeRows(sheet, 1, ...ORDERS.slice(0, 2));
    await sheet.call('unmake_table', { table: 'Table1' });
    await typeRows(sheet, 1, 'Thing', ...ORDERS.slice(1));
    assert.deepEqual(sheet.ranges(), []);
    await sheet.paste('A10', ...ORDERS, ...ORDERS);
    await sheet.call('update_table', { table: 'Table1', headerRow: 14 });
    await typeRows(sheet, 11, 'Nib|East|9');
    assert.deepEqual(sheet.ranges(), ['A14:C17']);
  });

  it('makes a total typed under a table its totals row, label first or formula first', async () => {
    for (const lines of [['Total||=SUM(C2:C4)'], ['||=SUM(Table1[Qty])', 'All'], ['||=SUM(C2:C4)', 'Total']]) {
      const sheet = blankGrid();
      await sheet.paste('A1', ...ORDERS);
      for (const line of lines) await typeRows(sheet, 5, line);
      assert.deepEqual(
        [column(sheet.controller, 'Qty'), sheet.ranges(), sheet.values('C5')],
        [[3, 5, 4], ['A1:C5'], [[12]]],
      );
    }
  });

  it("gives a typed record its neighbours' formulas, and a total or a remark none", async () => {
    const entries = [
      ['A5', '2027', 4054],
      ['A5', 'Total', null],
      ['B5', '=SUM(B2:B4)', null],
      ['A5', 'Source: the shop', null],
    ];
    for (const [cell, text, expected] of entries) {
      const sheet = blankGrid();
      await typeRows(sheet, 1, 'Year|Qty|Twice', '2024|3|=A2*2', '2025|5|=A3*2', '2026|4|=A4*2');
      await sheet.type(cell, text);
      assert.deepEqual(sheet.values('C5'), [[expected]], text);
    }
  });

  it('gives a found table its last row back when the total in it is typed over', async () => {
    const sheet = blankGrid();
    await sheet.paste('A1', ...ORDERS);
    await typeRows(sheet, 5, 'Total|France|7');
    assert.deepEqual(column(sheet.controller, 'Qty'), [3, 5, 4, 7]);
  });

  it('takes a total under a declared table only in a row that is typed there', async () => {
    const { controller, type, values } = blankGrid(people());
    ok(controller.addRow({ id: 'd', name: 'Total' }));
    await type('C5', '=SUM(C2:C4)');
    assert.deepEqual(column(controller, 'age'), [36, 25, 41, 102]);
    await type('C6', '=SUM(C2:C5)');
    assert.deepEqual([column(controller, 'age').length, values('C6')], [4, [[204]]]);
  });
});
