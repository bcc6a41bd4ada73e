import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluateRows, withSheetNames } from '../../src/formula/expression.js';
import { readColumnReference, writeColumns } from '../../src/formula/syntax/column-reference.js';
import type { Edit } from '../../src/store/edit.js';
import { findTable, requireTable } from '../../src/store/lookup.js';
import { insertRecords } from '../../src/store/tables/records.js';
import { cellAt } from '../../src/store/vectors/cells.js';
import { changed, emptyWorkbook, enter, makeTable, read, scopeOf, tableOf } from './support.js';

/** Sales is A2:B5 with its totals, Costs is D3:E5, and B1 is loose. */
const workbook = changed(emptyWorkbook('One', 'Two'), (edit) => {
  enter(edit, { B1: 100, A2: 'item', B2: 'price', A3: 'pen', B3: 2, A4: 'ink', B4: 3, A5: 'Total' });
  enter(edit, { D3: 'price', E3: 'double', D4: 10, D5: 20, 'Two!A1': 7 });
  makeTable(edit, 'Sales', 'A2:B5', true);
  makeTable(edit, 'Costs', 'D3:E5');
  enter(edit, { B5: '=SUM([price])' });
});
const at = (address: string, formula: string, base = workbook) => read(changed(base, { [address]: formula }), address);

test("a reference by name takes in the rows of a table's sections", () => {
  const texts = {
    'Sales[price]': '2,3',
    Sales: 'pen,2,ink,3',
    'Sales[#Headers]': 'item,price',
    'Sales[#Totals]': 'Total,5',
    'Sales[[#All],[price]]': 'price,2,3,5',
    'Sales[[#Headers],[#Data],[item]]': 'item,pen,ink',
    'Sales[[#Data],[#Totals],[item]:[price]]': 'pen,2,ink,3,Total,5',
    'Costs[[#All],[price]]': 'price,10,20',
    'Costs[#Totals]': '#REF!',
    'One[price]': '2,3',
    'INDIRECT("Costs[price]")': '10,20',
  };
  for (const [reference, text] of Object.entries(texts))
    assert.equal(at('Two!H9', `=TEXTJOIN(",",TRUE,${reference})`), text, reference);
});

test("a table's name may hold a backslash", () => {
  const named = changed(workbook, (edit) => (enter(edit, { G1: 'n', G2: 4 }), makeTable(edit, '\\_Odd.1', 'G1:G2')));
  assert.equal(at('H9', '=SUM(\\_Odd.1[n])', named), 4);
});

test('sections are written as they were read', () => {
  for (const text of ['[#All]', '[[#Totals],[a b]]', '[[#Headers],[#Data],[a]:[b]]', '[@[a b]]', '[a]', "['#All]"])
    assert.equal(writeColumns(readColumnReference(text, 0)!.reference), text);
});

test("a bare name means the cell's own table, and this row only beside the records", () => {
  assert.deepEqual([at('E4', '=[@price]'), at('G4', '=[@price]'), at('G4', '=Costs[@price]')], [10, 3, 10]);
  assert.deepEqual([at('G2', '=[@price]'), at('G5', '=[@price]')], ['#VALUE!', '#VALUE!']);
});

test('a column formula fills the records alone, and is written for the first of them', () => {
  const { id: tableId, sheet, columns } = findTable(workbook, 'Costs')!;
  const computed = changed(workbook, (edit) => {
    enter(edit, { E1: '=B1+1', E8: 9 });
    const changes = { formula: '=D4+[@price]' };
    edit.apply({ kind: 'updateField', sheetId: sheet.id, tableId, columnKey: columns[1].key, changes });
  });
  assert.deepEqual(read(computed, 'E1:E8'), [[101], [null], ['double'], [20], [40], [null], [null], [9]]);
});

test('a new record joins the totals, and an empty table sums to nothing', () => {
  const longer = changed(workbook, (edit) => {
    insertRecords(edit, findTable(workbook, 'Sales')!, 2, 1);
    enter(edit, { B5: 10 });
  });
  assert.equal(read(longer, 'B6'), 15);
  const empty = changed(emptyWorkbook('One'), (edit) => {
    enter(edit, { A1: 'n' });
    makeTable(edit, 'None', 'A1:A2', true);
  });
  assert.equal(at('A2', '=SUM([n])', empty), 0);
});

test('an expression reads a range that is no table of its sheet', () => {
  const base = changed(workbook, { G2: 'n', G3: 4, G4: 5 });
  const table = requireTable(base, base.sheets[0], 'G2:G4');
  const cells = evaluateRows('=[@n]/SUM([n])*9+B3', { workbook: base, table }, table.order.slots);
  assert.deepEqual([cellAt(cells, 0), cellAt(cells, 1)], [6, 8]);
});

test('a spill takes its declared table along, and one beside the table does not', () => {
  const base = tableOf([{ id: 'a' }, { id: 'b', formula: '=[@a]*2' }], [[]]);
  assert.deepEqual(read(changed(base, { A2: '=SEQUENCE(3)' }), 'B2:B4'), [[2], [4], [6]]);
  const beside = changed(base, { D2: '=SEQUENCE(3)' });
  assert.deepEqual([read(beside, 'D4'), scopeOf(beside).table.order.count], [3, 1]);
});

function define(edit: Edit, name: string, formula: string, scope?: string): void {
  edit.apply({ kind: 'name', name, scope, definition: { name, formula, scope } });
}

test('a relative name follows the cell that uses it, round the edges of the sheet', () => {
  const named = changed(workbook, (edit) => {
    define(edit, 'Above', '=One!A$3:A$4');
    define(edit, 'UpLeft', '=!XFD1048576');
  });
  assert.deepEqual([at('B8', '=SUM(Above)', named), at('D8', '=SUM(Above)', named)], [5, 10]);
  assert.deepEqual(
    [at('C2', '=UpLeft', named), at('Two!B2', '=UpLeft', named), at('C1', '=UpLeft', named)],
    [100, 7, 0],
  );
});

test("a sheet's own name hides the workbook's, and others reach it through the sheet", () => {
  const named = changed(workbook, (edit) => {
    define(edit, 'Rate', '=One!$B$1');
    define(edit, 'Rate', '=$A$1', workbook.sheets[1].id);
  });
  assert.equal(at('H1', '=Rate&"/"&Two!Rate&"/"&One!Rate', named), '100/7/100');
  assert.equal(at('Two!H1', '=Rate+SUM(INDIRECT("Rate"))', named), 14);
});

test('a name that is typed means the same cells everywhere', () => {
  assert.equal(
    withSheetNames('B1+SUM(D:D,[double],Two!A1:B2)', scopeOf(workbook)),
    '=One!$B$1+SUM(One!$D:$D,Costs[double],Two!$A$1:$B$2)',
  );
});
