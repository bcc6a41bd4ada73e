import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { agentOn, ok } from '../controller/support.js';
import { blankGrid, run } from './support.js';

const formulaAt = (sheet, cell) => Object.values(sheet.read(cell).formulas ?? {}).flat()[0];

/** Four numbers in B2:B5 with no header, and a formula under them. */
async function list(cell = 'B6', formula = '=SUM(B2:B5)') {
  const sheet = blankGrid();
  await sheet.paste('B2', '1', '2', '3', '4');
  await sheet.type(cell, formula);
  return sheet;
}

/** A found table with its total in D6. */
async function order(options = {}) {
  const sheet = blankGrid(options);
  await sheet.paste('A1', 'Item|Qty|Price|Amount', 'Pear|1|10', 'Fig|2|10', 'Kiwi|3|10', 'Lime|4|10');
  await sheet.type('D2:D5', '=B2*C2');
  await sheet.type('D6', '=SUM(D2:D5)');
  return sheet;
}

describe('a total on a plain sheet', () => {
  test('takes in a number in a row that was inserted above it, as one step with the entry', async () => {
    const sheet = await list();
    await sheet.call('insert_cells', { range: '6:6' });
    await run(sheet.controller, 'enter_text', { range: 'B6', text: '10' });
    assert.deepEqual([formulaAt(sheet, 'B7'), sheet.values('B7')], ['=SUM(B2:B6)', [[20]]]);
  });

  test('takes in blank rows above it, in whatever order and way they are filled', async () => {
    const sheet = await list('B10', '=SUM($B$2:$B$5)');
    await sheet.type('B11', '=MAX(B2:B5)');
    await sheet.call('write_cells', { cells: [{ cell: 'B7', value: 10 }] });
    await sheet.type('B6', '20');
    await sheet.paste('B8', '30', '40');
    assert.deepEqual(sheet.values('B10:B11'), [[110], [40]]);
    assert.equal(formulaAt(sheet, 'B10'), '=SUM($B$2:$B$9)');
  });

  test('keeps the ranges of one formula equally high', async () => {
    const sheet = await list('B7', '=SUMIF(A2:A5,"x",B2:B5)');
    await sheet.paste('A6', 'x|9');
    assert.equal(formulaAt(sheet, 'B7'), '=SUMIF(A2:A6,"x",B2:B6)');
  });

  test('leaves out a subtotal, a remark, a share of itself and a cell that it reads already', async () => {
    for (const [total, entry] of [
      ['=SUM(B2:B5)', '=SUM(B2:B5)'],
      ['=SUM(B2:B5)', 'estimated'],
      ['=SUM(B2:B5)', '=B7*0.2'],
      ['=SUM(B2:B5)-B6', '3'],
      ['=SUM(B2:B4)', '3'],
    ]) {
      const sheet = await list('B7', total);
      await sheet.type('B6', entry);
      assert.equal(formulaAt(sheet, 'B7'), total);
    }
  });

  test('stays as it was written together with the cells above it', async () => {
    const sheet = await list('B9', '=1');
    await sheet.call('write_cells', {
      cells: [
        { cell: 'B6', value: 5 },
        { cell: 'B7', formula: '=SUM(B2:B5)' },
      ],
    });
    assert.deepEqual(sheet.values('B7'), [[10]]);
  });
});

describe('a total under a found table', () => {
  for (const [tool, input, row] of [
    ['insert_cells', { range: '6:6' }, 6],
    ['insert_rows', {}, 6],
    ['add_row', { values: { Item: 'Plum' } }, 6],
    ['insert_rows', { at: 0 }, 2],
  ]) {
    test(`takes in the record of ${tool} ${JSON.stringify(input)}`, async () => {
      const sheet = await order();
      await run(sheet.controller, tool, input);
      assert.equal(formulaAt(sheet, 'D7'), '=SUM(D2:D6)');
      await sheet.paste(`B${row}`, '5|10');
      assert.deepEqual(sheet.values('D7'), [[150]]);
    });
  }

  test('takes in a record that is added beside other cells', async () => {
    const sheet = await order();
    await sheet.type('F6', 'note');
    await run(sheet.controller, 'add_row', { values: { Qty: 5, Price: 10 } });
    assert.deepEqual([sheet.values('D7'), sheet.values('F6')], [[[150]], [['note']]]);
  });

  test('takes in an agent’s record, which is no more destructive for that', async () => {
    const sheet = await order({ approval: 'destructive' });
    const { status } = ok(await agentOn(sheet.controller)('add_row', { values: { Qty: 5, Price: 10 } }));
    assert.deepEqual([status, sheet.values('D7')], ['applied', [[150]]]);
  });

  test('takes in a proposed record when that is accepted', async () => {
    const sheet = await order({ approval: 'writes', commit: 'stage' });
    ok(await agentOn(sheet.controller)('add_row', { values: { Qty: 5, Price: 10 } }));
    ok(sheet.controller.draft.accept());
    assert.deepEqual(sheet.values('D7'), [[150]]);
  });
});
