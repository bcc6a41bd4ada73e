// The kinds of formula, and the settings, that only files bring.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { fileFormulaMaker, foreignFormulaTest, formulaText } from '../../src/formula/cell-formula.js';
import { savedStateAt, withSavedInputs } from '../../src/formula/saved-values.js';
import { unwrap } from '../../src/base/failure.js';
import { createGridController } from '../../src/entries/core.js';
import { fromJSON, toJSON } from '../../src/entries/files.js';
import { insertRows } from '../../src/store/edits.js';
import type { CellFormula, Workbook, WorkbookSettings } from '../../src/store/workbook.js';
import { displayText } from '../../src/values/text.js';
import { changed, emptyWorkbook, enter, enterFromFile, evaluate, read, scopeOf, sheetOf } from './support.js';

const withFormula = (base: Workbook, address: string, text: string, kind: Omit<CellFormula, 'template'>) =>
  changed(base, (edit) => enterFromFile(edit, address, text, kind));
const withSettings = (base: Workbook, changes: WorkbookSettings) =>
  changed(base, (edit) => edit.apply({ kind: 'workbookSettings', changes }));

describe('without the array flag', () => {
  const base = changed(sheetOf({ A1: 1, A2: 20, A3: 300, B1: 'a', B2: 'b', B3: 'c' }), (edit) => {
    for (const [name, formula] of Object.entries({ Amounts: '=Sheet1!$A$1:$A$3', Doubled: '=SUM(Amounts*2)' }))
      edit.apply({ kind: 'name', name, definition: { name, formula } });
  });
  const inRow2 = {
    'A1:A3': 20,
    '-A:A*2': -40,
    'Amounts+1': 21,
    Doubled: 642,
    'A3:A9': '#VALUE!',
    'SUM(A1:A3)': 321,
    'SUM(A1:A3*2)': 40,
    'SUM(LEN(A1:A3))': 2,
    'SUMPRODUCT(A1:A3*2)': 642,
    'SUMPRODUCT(LEN(Amounts))': 6,
    'SUMPRODUCT(MAX(A1:A3*2))': 600,
    'SUMPRODUCT(IF(A1:A3>1,1,0))': 1,
    'SUM(IF(TRUE,A1:A3))': 321,
    'IF(TRUE,A1:A3)': 20,
    'IFERROR(A1:A3,0)': 20,
    'SUM(CHOOSE(1,A1:A3))': 321,
    'INDEX(A1:B3,0,2)': 'b',
    'MATCH(TRUE,INDEX(A1:A3>99,0),0)': 3,
    'LOOKUP(2,1/(A1:A3<99),B1:B3)': 'b',
    'VLOOKUP(A1:A3,A1:B3,2,0)': 'b',
    'VLOOKUP("c",CHOOSE({1,2},B1:B3,A1:A3),2,0)': 300,
    'SUM(COUNTIF(B1:B3,{"a","c"}))': 2,
    'SUMPRODUCT(COUNTIF(B1:B3,B1:B3))': 3,
    'AGGREGATE(15,6,A1:A3/(A1:A3>1),1)': 20,
    'SUM(ROW(A1:A3))': 1,
    'SUMPRODUCT(ROW(A1:A3))': 6,
    '{5,6}': 5,
  };
  for (const [text, result] of Object.entries(inRow2)) {
    test(text, () => {
      const workbook = withFormula(base, 'D2', text, { isLegacy: true });
      assert.deepEqual(read(workbook, 'D2:E3'), [
        [result, null],
        [null, null],
      ]);
    });
  }
});

test('an old array formula fills its own cells, whatever the size of its result', () => {
  const base = sheetOf({ A1: 1, A2: 2 });
  const filled = (text: string, height: number, width: number) =>
    withFormula(base, 'C1', text, { array: { height, width } });
  assert.deepEqual(read(filled('A1:A2*2', 3, 2), 'C1:D3'), [
    [2, 2],
    [4, 4],
    ['#N/A', '#N/A'],
  ]);
  assert.deepEqual(read(filled('A1:A2*2', 1, 1), 'C1:C2'), [[2], [null]]);
  assert.deepEqual(read(changed(filled('SUM(A1:A2*2)', 2, 1), { A2: 4 }), 'C1:C2'), [[10], [10]]);
});

describe('a data table', () => {
  const model = sheetOf({
    A1: 2,
    A2: 3,
    A3: 1,
    A4: '=A1*10+A2',
    A5: '=A4*A3',
    C1: '=A5',
    D1: 4,
    E1: 5,
    C2: 6,
    C3: 7,
    G1: '=SUM(D2:E3)',
  });
  const tabled = (base: Workbook, text: string) =>
    withFormula(base, 'D2', text, { isDataTable: true, array: { height: 2, width: 2 } });

  test('of two inputs follows its model, and leaves that as it is', () => {
    const workbook = tabled(model, 'TABLE(A1,A2)');
    assert.deepEqual(
      [read(workbook, 'D2:E3'), read(workbook, 'A5')],
      [
        [
          [46, 56],
          [47, 57],
        ],
        23,
      ],
    );
    assert.equal(read(changed(workbook, { A3: 2 }), 'G1'), 412);
    assert.equal(read(changed(workbook, { E1: 9 }), 'E3'), 97);
  });

  test('of one input has its formulas along the other edge', () => {
    assert.deepEqual(read(tabled(changed(model, { D1: '=A4', E1: '=-A2' }), 'TABLE(,A2)'), 'D2:E3'), [
      [26, -6],
      [27, -7],
    ]);
    assert.deepEqual(read(tabled(changed(model, { C2: '=A4', C3: '=-A1' }), 'TABLE(A1,)'), 'D2:E3'), [
      [43, 53],
      [-4, -5],
    ]);
  });

  test('stands in for an input that is a formula, and is a cycle if its model reads it', () => {
    assert.equal(read(tabled(changed(model, { A1: '=A3+1' }), 'TABLE(A1,A2)'), 'D2'), 46);
    assert.equal(read(tabled(changed(model, { A3: '=G1' }), 'TABLE(A1,A2)'), 'D2'), '#CYCLE!');
  });
});

describe('iteration', () => {
  const iteration = { count: 100, delta: 1e-9 };
  const iterating = withSettings(emptyWorkbook('One'), { iteration });

  test('finds where a circle settles, and follows its inputs', () => {
    const cells = { A1: 1000, A2: '=A1+A3', A3: '=A2*0.2', A4: '=ROUND(A2,4)' };
    const workbook = changed(iterating, cells);
    assert.deepEqual([read(workbook, 'A4'), read(changed(workbook, { A1: 400 }), 'A4')], [1250, 500]);
    assert.equal(read(withSettings(workbook, { iteration: undefined }), 'A4'), '#CYCLE!');
    assert.equal(read(withSettings(sheetOf(cells), { iteration }), 'A4'), 1250);
  });

  test('stops after its count, and goes on from the last value', () => {
    assert.equal(read(changed(iterating, { A1: '=A1+1' }), 'A1'), 100);
    const highest = changed(iterating, { A1: 5, B1: '=MAX(A1,B1)' });
    assert.equal(read(changed(highest, { A1: 3 }), 'B1'), 5);
  });
});

test('subtotals leave out filtered rows, and hidden ones if asked', () => {
  const formulas = ['SUBTOTAL(9,A:A)', 'SUBTOTAL(109,A:A)', 'AGGREGATE(9,5,A:A)', 'AGGREGATE(9,4,A:A)'];
  const base = sheetOf({
    A1: 1,
    A2: 20,
    A3: 300,
    ...Object.fromEntries(formulas.map((text, i) => [`B${i + 1}`, `=${text}`])),
  });
  const formats = [{ isHidden: true }, { isHidden: true, isFiltered: true }];
  const hidden = changed(base, (edit) =>
    edit.apply({ kind: 'rowFormats', sheetId: base.sheets[0].id, slots: Uint32Array.of(1, 2), formats }),
  );
  assert.deepEqual(read(hidden, 'B1:B4'), [[21], [1], [1], [321]]);
});

test('in the 1904 system serial numbers are 1,462 lower, and nothing else differs', () => {
  const base = withSettings(emptyWorkbook('One'), { isDate1904: true });
  const result = (text: string) => read(changed(base, { A1: `=${text}` }), 'A1');
  for (const text of [
    'DATE(2024,2,29)',
    '"2024-02-29"+0',
    'DATEVALUE("1 Oct 2021")',
    'EOMONTH("2024-02-03",0)',
    'EDATE(DATE(2024,1,31),1)',
    'TODAY()',
    'WORKDAY(DATE(2024,3,1),1)',
    'COUPNCD(DATE(2024,3,1),DATE(2026,8,31),2)',
  ])
    assert.equal(result(text), Number(evaluate(`=${text}`)) - 1462, text);
  for (const text of [
    'WEEKDAY(@)',
    'WEEKNUM(@)',
    'ISOWEEKNUM(@)',
    'YEAR(@)',
    'TEXT(@,"ddd d mmm yyyy")',
    'YEARFRAC(@,@+400,1)',
    'NETWORKDAYS(@,@+3)',
    'DATEDIF(@,@+400,"YD")',
    '"2:30"+0',
    'TEXT(1.5,"[h]:mm")',
  ]) {
    const formula = text.replaceAll('@', 'DATE(2024,2,29)');
    assert.equal(result(formula), evaluate(`=${formula}`), text);
  }
  assert.deepEqual(['DAY(0)&"/"&YEAR(0)', 'TEXT(-0.25,"h:mm")', 'DATE(1903,1,1)'].map(result), [
    '1/1904',
    '-6:00',
    '#NUM!',
  ]);
  assert.equal(displayText(1, { type: 'any', format: 'yyyy-mm-dd', locale: 'en', epoch: 1462 }), '1904-01-02');
});

describe('saved values', () => {
  const stateOf = (workbook: Workbook, row: number, column: number) => {
    const [{ id, columns, order }] = workbook.sheets;
    return savedStateAt(workbook, id, columns[column].key, order.slotAt(row));
  };

  test('are only for another file or an unknown function', () => {
    const isForeign = foreignFormulaTest(scopeOf(sheetOf({ A1: 1 })));
    const foreign = ['[1]Rates!A1', "'[1]Q 1'!A1:B2*A1", '[1]!Rate', 'SUM([2]!Sales[price])', 'IF(A1,MYMACRO(A1))'];
    for (const text of [...foreign, 'NoSuchName+1', '#REF!+A1', 'ROMAN(A1)']) {
      const formula = fileFormulaMaker()(text, 4, 4);
      assert.deepEqual([isForeign(formula, 4, 4), formulaText(formula, 4, 4)], [foreign.includes(text), `=${text}`]);
    }
  });

  test('and what reads them are outdated for as long as an input differs', () => {
    const opened = withSavedInputs(
      changed(sheetOf({ A1: 1, A2: 2 }), (edit) => {
        enterFromFile(edit, 'B2', 'MYMACRO(A1:A2)*[1]Rates!A1', { saved: { value: 7 } });
        enter(edit, { C2: '=B2*2' });
      }),
    );
    const states = (workbook: Workbook, row = 1) => [0, 1, 2].map((column) => stateOf(workbook, row, column));
    assert.deepEqual([read(opened, 'C2'), states(opened)], [14, [undefined, 'saved', undefined]]);
    const edited = changed(opened, { A1: 5 });
    assert.deepEqual([read(edited, 'C2'), states(edited)], [14, [undefined, 'outdated', 'outdated']]);
    assert.deepEqual(states(changed(edited, { A1: 1 })), states(opened));
    const moved = changed(opened, (edit) => insertRows(edit, opened.sheets[0].id, 1, 1));
    const [{ columns, order }] = moved.sheets;
    assert.equal(formulaText(columns[1].formulas.get(order.slotAt(2))!, 2, 1), '=MYMACRO(A1:A3)*[1]Rates!A1');
    assert.deepEqual(states(moved, 2), states(opened));
  });
});

test('the half of the day is written as the format has it', () => {
  const texts = ['h:mm a/p', 'h A/p', 'h am/pm', 'h ""a/p"" A/P'].map((format) => evaluate(`=TEXT(0.6,"${format}")`));
  assert.deepEqual(texts, ['2:24 p', '2 p', '2 PM', '2 a/p P']);
  assert.equal(evaluate('=TEXT(0.1,"h A/p")'), '2 A');
});

test("anything or nothing may set a month's name apart from its day and year", () => {
  for (const text of ['1Oct 21', '1 Oct21', '1Oct21', '1 Oct, 2021', 'Oct 1,2021', 'October 1, 21', '1Oct 21 2:30 PM'])
    assert.equal(evaluate(`=EDATE("${text}",0)`), 44_470, text);
  assert.equal(evaluate('="1 box 21"+0'), '#VALUE!');
});

test('a formula that was never calculated and has an unknown function says so', () => {
  assert.equal(read(withFormula(emptyWorkbook('One'), 'A1', 'MYMACRO()', { saved: { value: null } }), 'A1'), '#NAME?');
});

test('SUMIF may stretch its values over its own cell, which is a cycle only if that matches', () => {
  const cells = { A1: 'x', A2: 'y', B1: 5 };
  const total = (wanted: string) => read(sheetOf({ ...cells, B2: `=SUMIF(A1:A2,"${wanted}",B1)` }), 'B2');
  assert.deepEqual([total('x'), total('y')], [5, '#CYCLE!']);
});

test('DATE takes no more months than Excel does', () => {
  assert.deepEqual([evaluate('=YEAR(DATE(1900,24001,1))'), evaluate('=DATE(1900,40000,1)')], [3900, '#NUM!']);
});

test('a stored workbook that iterates goes on from its last results', async () => {
  const [first, second] = [createGridController(), createGridController()];
  first.writeCells({ cells: [{ cell: 'A1', value: 5 }] });
  const stored = toJSON(first);
  await fromJSON(first, { ...stored, settings: { iteration: { count: 100, delta: 0.001 } } });
  first.writeCells({ cells: [{ cell: 'B1', formula: '=MAX(A1,B1)' }] });
  first.writeCells({ cells: [{ cell: 'A1', value: 3 }] });
  await fromJSON(second, toJSON(first));
  assert.deepEqual(unwrap(second.readRange('A1:B1')).values, [[3, 5]]);
});
