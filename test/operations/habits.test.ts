// What a person from Excel expects of finding, replacing, converting, selecting and new records.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { ok, refused } from '../controller/support.js';
import { blankGrid, run } from './support.js';

async function prices() {
  const sheet = blankGrid();
  await sheet.paste('A1', 'Item|Price|Day', 'Pear|48|2025-03-04', 'Fig|1234.567|2025-03-05', 'Kiwi|7|2025-04-06');
  await sheet.call('set_format', { range: 'B2:B4', numberFormat: '#,##0.00' });
  await sheet.call('set_format', { range: 'C2:C4', numberFormat: 'd mmm yyyy' });
  return sheet;
}

const found = async (sheet, input) => (await sheet.call('find', input)).matches.map(({ cell }) => cell);

describe('find and replace', () => {
  test('agree on the text that numbers and dates show', async () => {
    const sheet = await prices();
    for (const [find, replace, cell, shown] of [
      ['48.00', '50', 'B2', '50.00'],
      ['Apr', 'May', 'C4', '6 May 2025'],
    ]) {
      assert.deepEqual(await found(sheet, { text: find }), [cell]);
      assert.deepEqual(await run(sheet.controller, 'replace_text', { find, replace, numbers: true }), {
        cellsChanged: 1,
      });
      assert.deepEqual(sheet.read(cell, true).values, [[shown]]);
    }
  });

  test('keep the digits that a format hides', async () => {
    const sheet = await prices();
    await sheet.call('replace_text', { find: '23', replace: '99', range: 'B3' });
    assert.deepEqual(sheet.values('B3'), [[1994.567]]);
  });

  test('see formulas on request, and refuse to break one', async () => {
    const sheet = await prices();
    await sheet.type('E7', '=SUM(B2:B4)');
    assert.deepEqual(await found(sheet, { text: 'sum' }), []);
    assert.deepEqual(await found(sheet, { text: 'sum', formulas: true }), ['E7']);
    const input = { find: 'sum', range: 'A:E', formulas: true };
    assert.equal((await sheet.controller.execute('grid_replace_text', { ...input, replace: '(' })).ok, false);
    assert.deepEqual(await run(sheet.controller, 'replace_text', { ...input, replace: 'MIN' }), { cellsChanged: 1 });
    assert.deepEqual(sheet.values('E7'), [[7]]);
  });

  test('keep to the selection, in a table or not', async () => {
    const sheet = await prices();
    await sheet.paste('A7', 'tip', 'tin');
    await sheet.call('select', { range: 'A4:A7' });
    assert.deepEqual(await found(sheet, { text: 'i', scope: 'selection' }), ['A4', 'A7']);
    await sheet.call('replace_text', { find: 'i', replace: 'o', range: 'A:C', scope: 'selection' });
    assert.deepEqual(sheet.values('A3:A8').flat(), ['Fig', 'Kowo', null, null, 'top', 'tin']);
  });
});

test('splitting and converting to text work on what is shown', async () => {
  const sheet = await prices();
  await run(sheet.controller, 'convert_column', { column: 'Price', type: 'text' });
  await run(sheet.controller, 'split_column', { column: 'Day' });
  assert.deepEqual(sheet.values('B2:B4').flat(), ['48.00', '1,234.57', '7.00']);
  assert.deepEqual(sheet.values('D2:F2'), [[4, 'Mar', 2025]]);
});

test('a new record gets its column’s number format, though rows look different or have gaps', async () => {
  const sheet = await prices();
  await sheet.call('set_format', { range: 'A3:C3', background: '#eeeeee' });
  await sheet.call('add_row', { values: { Item: 'Lime', Price: 2 } });
  await sheet.type('A6', 'Plum');
  await sheet.paste('A7', 'Date|3');
  assert.deepEqual(sheet.read('B5:B7', true).values.flat(), ['2.00', '', '3.00']);
});

test('a formula that is typed beside a table fills its new column, if it names the record', async () => {
  for (const [text, expected] of [
    ['=[@Price]*0', [0, 0, 0]],
    ['=SUM([Price])*0', [null, 0, null]],
  ]) {
    const sheet = await prices();
    await sheet.call('select', { range: 'D3' });
    await run(sheet.controller, 'enter_text', { text, activeCellOnly: true });
    assert.deepEqual(sheet.values('D2:D4').flat(), expected);
  }
});

test('select reaches whole columns and cells past the sheet’s edge', async () => {
  const sheet = await prices();
  await sheet.call('select', { range: 'C4:E6' });
  await sheet.call('enter_text', { text: 'x' });
  assert.deepEqual(sheet.values('D6:F6'), [['x', 'x', null]]);
  await sheet.call('select', { range: 'H:H' });
  await sheet.call('set_format', { numberFormat: '0.0' });
  await sheet.type('H20', '1');
  assert.deepEqual(sheet.read('H20', true).values, [['1.0']]);
});

test('a view that could not show the sort of a second table beside the first says so', async () => {
  const sheet = await prices();
  await sheet.paste('E1', 'City|Tax', 'Oslo|25', 'Lima|18');
  ok(sheet.controller.setView({ table: 'Table1', sort: [{ columnId: 'Price', direction: 'asc' }] }));
  const second = { table: 'Table2', sort: [{ columnId: 'Tax', direction: 'asc' }] };
  refused(sheet.controller.setView(second), 'conflict');
  await sheet.call('apply_sort', { table: 'Table1' });
  await sheet.call('apply_sort', second);
  assert.deepEqual([sheet.values('A2'), sheet.values('E2')], [[['Kiwi']], [['Lima']]]);
});

describe('an entry in a cell that has a format', () => {
  for (const [above, typed, shown] of [
    ['$25.50', '£1,200.00', '£1,200.00'],
    ['$25.50', '30', '$30.00'],
    ['$25.50', '$3', '$3.00'],
    ['$5', '$5.25', '$5.25'],
    ['20%', '7.5%', '7.5%'],
    ['20%', '7.5', '7.5%'],
    ['20%', '$4', '$4'],
    ['9:00', '9 a', '9:00'],
    ['9:00', '5:30p', '17:30'],
    ['7', '5:30 p', '5:30 PM'],
    ['7', '9 a', '9 a'],
  ]) {
    test(`shows ${typed} under ${above} as ${shown}`, async () => {
      const sheet = blankGrid();
      await sheet.paste('A1', 'Who|What', `Ann|${above}`, `Bob|${above}`);
      await sheet.type('A4', 'Cy');
      await sheet.type('B4', typed);
      assert.deepEqual(sheet.read('B4', true).values, [[shown]]);
    });
  }

  for (const [numberFormat, typed, shown] of [
    ['[$€-407]0.00', '$5', '$5'],
    ['[$€-407]0.00', '€5', '€5,00'],
    ['0.00', '$5', '5.00'],
    ['0%', '7.5%', '8%'],
  ]) {
    test(`shows ${typed} over a number in ${numberFormat} as ${shown}`, async () => {
      const sheet = blankGrid();
      await sheet.type('A1', '1');
      await sheet.call('set_format', { range: 'A1', numberFormat });
      await sheet.type('A1', typed);
      assert.deepEqual(sheet.read('A1', true).values, [[shown]]);
    });
  }
});
