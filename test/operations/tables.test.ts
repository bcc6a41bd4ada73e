import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { column, dump, grid, ok, people, refused } from '../controller/support.js';
import { blankGrid, run } from './support.js';

const ORDERS = ['Item|Qty', 'Pen|3', 'Ink|5', 'Pad|4'];

/** The people, with a column of row ids and two computed ones, and loose cells that they read and that read them. */
async function withFormulas() {
  const { columns, rows } = people();
  const computed = [
    { id: 'twice', formula: '=[@age]*2' },
    { id: 'more', formula: '=C2+$K$1' },
  ];
  const sheet = blankGrid({ columns: [...columns, ...computed, { id: 'id' }], rows });
  await sheet.type('K1', '100');
  await sheet.type('K2', '=SUM(Sheet1[age])');
  await sheet.type('K3', '=C3');
  return sheet;
}

describe('make_table', () => {
  it('makes a named table of any range, and changes no cell', async () => {
    const { controller, paste, values, read, type } = blankGrid();
    await paste('B2', '1|2', '4|9', '3|5');
    const before = read('A1:D5');
    assert.deepEqual(await run(controller, 'make_table', { range: 'B2:C4', name: 'Grid' }), {
      table: 'Grid',
      range: 'B2:C4',
    });
    assert.deepEqual(read('A1:D5'), before);
    await type('F1', '=SUM(Grid[2])');
    assert.deepEqual(values('F1'), [[14]]);
  });

  it('takes the block round the active cell, and replaces found tables but no others', async () => {
    const { controller, call, paste, ranges } = blankGrid();
    await paste('A1', ...ORDERS, 'Total|12');
    await paste('D1', ...ORDERS);
    ok(controller.select({ range: 'B3' }));
    assert.equal((await call('make_table', { name: 'Orders' })).range, 'A1:B5');
    assert.deepEqual(column(controller, 'Qty', { table: 'Orders' }), [3, 5, 4]);
    await call('make_table', { range: 'D2:E4', hasTotals: true });
    assert.deepEqual(ranges(), ['A1:B5', 'D2:E4']);
    refused(await controller.execute('grid_make_table', { range: 'B1:C3' }), 'conflict', /Orders/);
  });

  it('takes the names that Excel does', async () => {
    const { controller, paste } = blankGrid();
    await paste('A1', ...ORDERS);
    ok(controller.setName('Rate', '=5'));
    for (const name of ['My table', 'Q1', 'R1C1', 'c', '1st', ''])
      refused(await controller.execute('grid_make_table', { range: 'A1:B4', name }), 'invalid_argument');
    refused(await controller.execute('grid_make_table', { range: 'A1:B4', name: 'RATE' }), 'conflict');
    ok(await controller.execute('grid_make_table', { range: 'A1:B4', name: 'Umsätze_2024' }));
    refused(controller.setName('umsätze_2024', '=1'), 'conflict');
  });
});

describe('unmake_table', () => {
  it('leaves cells that show and compute what they did', async () => {
    const { controller, read, type, values, ranges } = await withFormulas();
    const shown = read('A1:K4', true).values;
    await run(controller, 'unmake_table', { table: 'Sheet1' });
    assert.deepEqual([ranges(), read('A1:K4', true).values], [[], shown]);
    await type('C3', '1');
    assert.deepEqual(values('E3:F3'), [[2, 101]]);
    assert.deepEqual(values('K2'), [[78]]);
  });

  it('is refused while the host’s rules hold for it, as is shrinking it', async () => {
    for (const rule of [{ agentReadable: false }, { agentWritable: false }, { validate: () => true }]) {
      const controller = grid({}, { age: rule });
      refused(await controller.execute('grid_unmake_table', { table: 'Sheet1' }), 'read_only', /age/);
      for (const change of [{ range: 'A1:B4' }, { range: 'A1:D3' }, { headerRow: 2 }])
        refused(await controller.execute('grid_update_table', change), 'read_only', /age/);
    }
  });
});

describe('update_table', () => {
  it('renames a table in the formulas that name it', async () => {
    const { controller, read } = await withFormulas();
    await run(controller, 'update_table', { name: 'People' });
    ok(controller.writeCells([{ cell: 'K2', formula: '=SUM(People[age])' }]));
    await run(controller, 'update_table', { name: 'Staff' });
    assert.deepEqual(read('K2'), { values: [[102]], formulas: { K2: '=SUM(Staff[age])' } });
  });

  it('resizes a table, and cells that leave it keep their formulas and formats', async () => {
    const { controller, read, fields } = await withFormulas();
    const shown = read('A1:G4', true).values;
    await run(controller, 'update_table', { range: 'A1:E3' });
    assert.deepEqual(column(controller, 'twice'), [72, 50]);
    assert.deepEqual([read('A1:G4', true).values, fields().length], [shown, 5]);
    refused(await controller.execute('grid_update_table', { range: 'A1:B3' }), 'conflict', /age/);
    refused(await controller.execute('grid_update_table', { range: 'M1:N3' }), 'invalid_argument');
  });

  it('moves the header, whose cells then name the columns', async () => {
    const { controller, paste, fields } = blankGrid();
    await paste('A1', 'Shop|North', 'Item|Maker', 'Pen|Bic', 'Ink|Lamy');
    await run(controller, 'update_table', { headerRow: 2 });
    assert.deepEqual(
      [fields(), column(controller, 'Item')],
      [
        ['Item text', 'Maker text'],
        ['Pen', 'Ink'],
      ],
    );
  });

  it('turns a totals row on and off, and harms nothing under the table', async () => {
    const { controller, paste, type, values, ranges } = blankGrid();
    await type('A5', 'A note');
    await paste('A1', ...ORDERS.slice(0, 3));
    await type('A4', 'Pad');
    await run(controller, 'update_table', { hasTotals: true });
    assert.deepEqual(values('A5:B6'), [
      ['Total', 8],
      ['A note', null],
    ]);
    await run(controller, 'update_table', { hasTotals: false });
    assert.deepEqual([ranges(), values('A5:A6').flat()], [['A1:B4'], [null, 'A note']]);
  });

  it('makes a record of a totals row that holds no formula', async () => {
    const { controller, paste, type } = blankGrid();
    await paste('A1', ...ORDERS, 'Total|7');
    await run(controller, 'update_table', { hasTotals: false });
    await type('B5', '8');
    assert.deepEqual(column(controller, 'Qty'), [3, 5, 4, 8]);
  });
});

describe('move_table', () => {
  for (const [to, range] of [
    ['B7', 'B7:H10'],
    ['B2', 'B2:H5'],
    ['A2', 'A2:G5'],
    ['Other!C3', 'C3:I6'],
  ]) {
    it(`takes cells, references, row ids and columns to ${to}`, async () => {
      const { controller, values, type } = await withFormulas();
      ok(controller.addSheet({ name: 'Other' }));
      ok(controller.activateSheet('Sheet1'));
      const { rows } = ok(controller.getData());
      const report = await run(controller, 'move_table', { table: 'Sheet1', to });
      const { table } = report;
      assert.equal(report.range, range);
      assert.deepEqual(ok(controller.getData({ table })).rows, rows);
      assert.deepEqual(values('A1:C1'), [[null, null, null]]);
      ok(controller.setCell('b', 'age', 1, { table }));
      await type('Sheet1!K1', '10');
      assert.deepEqual(column(controller, 'more', { table }), [46, 11, 51]);
      assert.deepEqual(column(controller, 'twice', { table }), [72, 2, 82]);
      assert.deepEqual(values('Sheet1!K2:K3').flat(), [78, 1]);
    });
  }

  it('is what cutting and pasting a whole table does', async () => {
    const [moved, cut] = [await withFormulas(), await withFormulas()];
    await moved.call('move_table', { to: 'B7' });
    await cut.call('paste_range', { from: 'A1:G4', range: 'B7', move: true });
    assert.deepEqual(dump(cut.controller), dump(moved.controller));
  });

  it('lands on no other cells', async () => {
    const { controller } = await withFormulas();
    refused(await controller.execute('grid_move_table', { to: 'F1' }), 'conflict', /overwrite/);
  });

  it('keeps a private column private, and only the person may move it', async () => {
    const controller = grid({ approval: 'never' }, { age: { agentReadable: false } });
    const agent = controller.as({ kind: 'agent' });
    refused(await agent.execute('grid_move_table', { to: 'B3' }), 'denied');
    ok(await controller.execute('grid_move_table', { to: 'B3' }));
    assert.doesNotMatch(JSON.stringify(ok(agent.readRange('A1:F9'))), /36|25|41/);
    assert.deepEqual(column(controller, 'age'), [36, 25, 41]);
  });
});
