import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { beginEdit } from '../../../src/formula/edit.js';
import type { Edit } from '../../../src/store/edit.js';
import { undefineTable } from '../../../src/store/tables/define.js';
import { insertFields, removeFields, updateField } from '../../../src/store/tables/fields.js';
import { insertRecords, removeRecords } from '../../../src/store/tables/records.js';
import { changed, emptyWorkbook, enter, read } from '../support.js';
import {
  addNames,
  addObjects,
  cut,
  insert,
  makeTable,
  remove,
  stepped,
  tableNamed,
  textsOf,
  type Step,
} from './support.js';

function workbookOf(cells, more: Step = () => {}) {
  return changed(emptyWorkbook('Main', 'Other', 'Last'), (edit) => {
    enter(edit, { 'Main!J20': 0, ...cells });
    more(edit);
  });
}

const after = (workbook, step: Step) => textsOf(stepped(workbook, step));

/** What becomes of a reference to the sheet Main in a formula on another. */
function followed(reference: string, step: Step): string {
  const texts = after(workbookOf({ 'Last!A1': `=SUM(Main!${reference})` }), step);
  return texts['Last!A1'].slice('=SUM('.length, -1).replace('Main!', '');
}

function examples(rows: [reference: string, step: Step, expected: string][]): void {
  assert.deepEqual(
    rows.map(([reference, step]) => `${reference} -> ${followed(reference, step)}`),
    rows.map(([reference, , expected]) => `${reference} -> ${expected}`),
  );
}

describe('references by position', () => {
  test('a shift moves those that lie wholly in its band', () => {
    examples([
      ['B5', insert('B2:C3'), 'B7'],
      ['$B$1:C5', insert('B2:C3'), '$B$1:C7'],
      ['A5:B6', insert('B2:C3'), 'A5:B6'],
      ['5:5', insert('B2:C3'), '5:5'],
      ['B:B', insert('B2:C3'), 'B:B'],
      ['B3', remove('B2:C3'), '#REF!'],
      ['B3:C9', remove('B2:C3'), 'B2:C7'],
      ['D3', remove('B2:C3'), 'D3'],
      ['A2:D3', insert('B2:C3', 'right'), 'A2:F3'],
      ['D3:D4', insert('B2:C3', 'right'), 'D3:D4'],
      ['K2', insert('B2:C3', 'right'), 'M2'],
      ['Z2', remove('B2:C3', 'left'), 'X2'],
      ['C2', remove('B2:C3', 'left'), '#REF!'],
      ['C2:E2', remove('B2:C3', 'left'), 'B2:C2'],
    ]);
  });

  test('none is pushed past the last row or column', () => {
    examples([
      ['A1:A1048576', insert('2:3'), 'A1:A1048576'],
      ['A5:A1048575', insert('2:3'), 'A7:A1048576'],
      ['A5:A1048576', remove('2:3'), 'A3:A1048576'],
      ['A1048576', insert('2:3'), '#REF!'],
      ['C1:XFD1', insert('B:B'), 'D1:XFD1'],
    ]);
  });

  test('a cut takes along those to its cells, stretches ranges and breaks those to what it overwrites', () => {
    examples([
      ['$A$2', cut('A1:B3', 'D5:E7'), '$D$6'],
      ['A1:A9', cut('A1:B3', 'D5:E7'), 'A1:A9'],
      ['E7', cut('A1:B3', 'D5:E7'), '#REF!'],
      ['E7:E8', cut('A1:B3', 'D5:E7'), 'E7:E8'],
      ['A1:A5', cut('A5', 'A9'), 'A1:A9'],
      ['A3:A5', cut('A3:B4', 'A1:B2'), 'A1:A5'],
      ['A1:B5', cut('A5', 'A9'), 'A1:B5'],
      ['A3:A5', cut('A5', 'A1'), 'A3:A5'],
      ['A1:C1', cut('C1', 'F1'), 'A1:F1'],
      ['B:B', cut('B:B', 'F:F'), 'F:F'],
      ['B:B', cut('B1:B20', 'F1:F20'), 'B:B'],
      ['F:F', cut('B:B', 'F:F'), '#REF!'],
      ['A1:A2', cut('A1:A2', 'Other!C3:C4'), 'Other!C3:C4'],
    ]);
  });

  test('formulas that are cut to another sheet mean the same cells', () => {
    const workbook = workbookOf({ A1: 1, A2: '=A1+B1+Other!A1', B1: 2, B2: '=A2' });
    assert.deepEqual(after(workbook, cut('A1:A2', 'Other!C3:C4')), {
      'Other!C4': '=C3+Main!B1+Other!A1',
      B2: '=Other!C4',
    });
  });

  test('formulas beside a shift keep their addresses', () => {
    const workbook = workbookOf({ A2: 1, A3: 2, A4: 3, C2: '=A2', C3: '=A3', C4: '=A4' });
    assert.deepEqual(after(workbook, remove('A3')), { C2: '=A2', C3: '=#REF!', C4: '=A3' });
    assert.deepEqual(after(workbook, insert('C3')), { C2: '=A2', C4: '=A3', C5: '=A4' });
  });

  test('a sheet that is moved joins or leaves references to several', () => {
    const workbook = changed(emptyWorkbook('Sum', 'Jan', 'Feb', 'Mar'), {
      A1: '=SUM(Jan:Mar!A1)',
      'Jan!A1': 1,
      'Feb!A1': 2,
      'Mar!A1': 4,
    });
    const moved = (at: number, index: number) => {
      const result = stepped(workbook, (edit) =>
        edit.apply({ kind: 'moveSheet', sheetId: workbook.sheets[at].id, index }),
      );
      return [textsOf(result).A1, read(result, 'Sum!A1')];
    };
    assert.deepEqual(moved(2, 3), ["=SUM('Jan:Mar'!A1)", 5]);
    assert.deepEqual(moved(1, 3), ["=SUM('Feb:Mar'!A1)", 6]);
    assert.deepEqual(moved(3, 1), ["=SUM('Jan:Feb'!A1)", 3]);
  });
});

describe('a formula that was planned for another version', () => {
  const workbook = workbookOf({});
  const plan = (base) => {
    const edit = beginEdit(base);
    enter(edit, { 'Other!A1': '=Main!B5+Main!H5+Main!H9' });
    return (later: Edit) => later.applyAll(edit.patches);
  };
  const textAfter = (steps: Step[]) => textsOf(steps.reduce(changed, workbook))['Other!A1'];

  test('follows the shifts since, and the whole rows between them', () => {
    const steps = [insert('B2:C3'), insert('1:1'), remove('F6:G6', 'left'), remove('H1')];
    assert.equal(textAfter([...steps, plan(workbook)]), '=Main!B8+Main!F6+Main!H9');
  });

  test('takes back the shifts that only its own version had', () => {
    assert.equal(textAfter([insert('H7'), plan(changed(workbook, insert('B2:C3')))]), '=Main!B3+Main!H5+Main!H10');
  });

  test('is left alone by a shift that was undone', () => {
    const edit = beginEdit(workbook);
    remove('B5')(edit);
    const undone = changed(edit.workbook, (undoing) => undoing.applyAll(edit.inverse));
    assert.equal(textsOf(changed(undone, plan(workbook)))['Other!A1'], '=Main!B5+Main!H5+Main!H9');
  });

  test('is refused once the shifts are too many to remember, while they can still be undone in turn', () => {
    const many: Step = (edit) => Array.from({ length: 1010 }, (_, i) => (i % 2 ? remove : insert)('B2')(edit));
    const start = changed(workbook, { A1: '=B2+B3' });
    const shifted = stepped(start, many);
    assert.throws(() => changed(shifted, plan(start)), /shifted too often/);
  });
});

describe('tables', () => {
  const cells = { A2: 'price', B2: 'qty', C2: 'total', A3: 2, B3: 3, A4: 4, B4: 5, F1: 10, F3: 7, F4: 8 };
  const sales = (formula: string, others = {}) =>
    workbookOf(cells, (edit) => {
      makeTable(edit, 'A2:C4', 'Sales', { total: formula });
      enter(edit, others);
    });
  const onSales =
    (change): Step =>
    (edit) =>
      change(edit, tableNamed(edit, 'Sales'));

  test("a column's formula stays written for the first record", () => {
    const workbook = sales('=A3*F3*$F$1+Other!A3+SUM(B$3:B3)');
    const formulaAfter = (step: Step) => after(workbook, step)['Sales[total]'];
    assert.equal(formulaAfter(insert('1:1')), '=A4*F4*$F$2+Other!A3+SUM(B$4:B4)');
    assert.equal(formulaAfter(insert('A1:C1')), '=A4*F3*$F$1+Other!A3+SUM(B$4:B4)');
    assert.equal(formulaAfter(insert('Other!1:1')), '=A3*F3*$F$1+Other!A4+SUM(B$3:B3)');
    assert.equal(formulaAfter(insert('3:3')), '=A3*F3*$F$1+Other!A3+SUM(B$3:B3)');
    assert.equal(formulaAfter(remove('3:3')), '=A3*F3*$F$1+Other!A3+SUM(B$3:B3)');
    assert.equal(formulaAfter(remove('F:F')), '=A3*#REF!*#REF!+Other!A3+SUM(B$3:B3)');
    assert.equal(formulaAfter(cut('F1:F4', 'H1:H4')), '=A3*H3*$H$1+Other!A3+SUM(B$3:B3)');
  });

  test('records and columns that come and go move references to the table alone', () => {
    const workbook = sales('=[@price]', { H1: '=SUM(A3:A4)+B4+F4', A9: 1, H2: '=A9+B9' });
    const added = after(
      workbook,
      onSales((edit, table) => insertRecords(edit, table, 1, 1)),
    );
    assert.deepEqual([added.H1, added.H2], ['=SUM(A3:A5)+B5+F4', '=A9+B9']);
    const removed = after(
      workbook,
      onSales((edit, table) => removeRecords(edit, table, table.order.slotsBetween(0, 1))),
    );
    assert.deepEqual([removed.H1, removed.H2], ['=SUM(A3:A3)+B3+F4', '=A9+B9']);
    const field = { id: 'cost', header: 'cost', type: 'any' } as const;
    const widened = after(
      workbook,
      onSales((edit, table) => insertFields(edit, table, 1, [{ field }])),
    );
    assert.deepEqual([widened.H1, widened.H2], ['=SUM(A3:A4)+C4+F4', '=A9+B9']);
  });

  test('references by name follow renames, and break with their column', () => {
    const workbook = sales('=[@price]*[@qty]', { H1: '=SUM(Sales[qty])+SUM(Main[price])' });
    const renamed = after(
      workbook,
      onSales((edit, table) => {
        edit.apply({ kind: 'updateTable', sheetId: table.sheet.id, tableId: table.id, changes: { name: 'Orders' } });
        edit.apply({ kind: 'renameSheet', sheetId: table.sheet.id, name: 'Data' });
      }),
    );
    assert.equal(renamed.H1, '=SUM(Orders[qty])+SUM(Orders[price])');
    assert.deepEqual(
      after(
        workbook,
        onSales((edit, table) => removeFields(edit, table, [table.columns[1]])),
      ),
      {
        'Sales[total]': '=[@price]*#REF!',
        H1: '=SUM(#REF!)+SUM(Main[price])',
      },
    );
    const rename = (header: string) => onSales((edit, table) => updateField(edit, table, table.columns[1], { header }));
    const headed = changed(changed(workbook, rename('How many')), { H1: '=SUM(Sales[How many])' });
    assert.equal(after(headed, rename('Units')).H1, '=SUM(Sales[Units])');
  });

  test('those to a table that is unmade become addresses', () => {
    const workbook = sales('=1', {
      H1: '=SUM(Sales[qty])',
      H3: '=Sales[@price]',
      H4: '=Sales[@price]',
      'Other!A1': '=ROWS(Sales[#All])&Sales[[#Headers],[qty]]',
    });
    assert.deepEqual(after(workbook, onSales(undefineTable)), {
      H1: '=SUM($B$3:$B$4)',
      H3: '=$A3',
      H4: '=$A4',
      'Other!A1': '=ROWS(Main!$A$2:$C$4)&Main!$B$2',
    });
  });

  test("a bare column name gets its table's when its formula is cut to another sheet", () => {
    assert.equal(after(sales('=1', { H1: '=SUM([qty])' }), cut('H1', 'Other!A1'))['Other!A1'], '=SUM(Sales[qty])');
  });
});

describe('names', () => {
  const workbook = workbookOf({}, (edit) => {
    addNames(edit, { Rate: '=Main!$B$2', Above: '=Main!A$2:A$3', Left: '=Main!XFD1', Away: '=[1]Main!$B$2' });
    addNames(edit, { Own: '=$B$2' }, edit.workbook.sheets[1].id);
    enter(edit, { 'Last!A1': '=Other!Own' });
  });
  const texts = textsOf(workbook);

  test('only their fixed parts move', () => {
    assert.deepEqual(after(workbook, insert('1:1')), { ...texts, Rate: '=Main!$B$3', Above: '=Main!A$3:A$4' });
    assert.deepEqual(after(workbook, insert('A:A')), { ...texts, Rate: '=Main!$C$2' });
    assert.deepEqual(after(workbook, cut('A1:B3', 'D1:E3')), { ...texts, Rate: '=Main!$E$2' });
  });

  test("a sheet's own follow it, and go with it", () => {
    const sheetId = workbook.sheets[1].id;
    assert.equal(after(workbook, insert('Other!1:1')).Own, '=$B$3');
    assert.equal(
      after(workbook, (edit) => edit.apply({ kind: 'renameSheet', sheetId, name: 'A b' }))['Last!A1'],
      "='A b'!Own",
    );
    const left = after(workbook, (edit) => edit.apply({ kind: 'removeSheet', sheetId }));
    assert.deepEqual([left.Own, left['Last!A1']], [undefined, '=#REF!']);
  });
});

describe('objects', () => {
  const withObject = (object) => workbookOf({}, (edit) => addObjects(edit, { it: object }));

  test('ranges follow, and the object goes with the last', () => {
    const workbook = withObject({ ranges: ['B2:B4', 'D6'], formulas: ['=B2>A2+$F$9'] });
    assert.equal(after(workbook, insert('3:3'))['#it'], 'B2:B5 D7 =B2>A2+$F$10');
    assert.equal(after(workbook, remove('2:2'))['#it'], 'B2:B3 D5 =B2>A2+$F$8');
    assert.equal(after(workbook, remove('B:B'))['#it'], 'C6 =C6>B6+$E$9');
    assert.deepEqual(after(workbook, remove('2:6')), {});
    assert.equal(after(withObject({ ranges: ['C:C', '3:4'] }), insert('A:A'))['#it'], 'D:D 3:4');
  });

  test("a chart's series are plain references, and other files are left alone", () => {
    const chart = {
      kind: 'drawing',
      ranges: ['E2:H9'],
      formulas: ['Other!B2:B9', "'[Plan.xlsx]Other'!B2", '[1]Other!B2', '"open'],
    };
    const others = `'[Plan.xlsx]Other'!B2 [1]Other!B2 "open`;
    assert.equal(after(withObject(chart), remove('1:3'))['#it'], `E1:H6 Other!B2:B9 ${others}`);
    assert.equal(after(withObject(chart), insert('Other!1:1'))['#it'], `E2:H9 Other!B3:B10 ${others}`);
    assert.equal(after(withObject({ ...chart, ranges: ['E2'] }), cut('A1', 'E2'))['#it'], `E2 Other!B2:B9 ${others}`);
  });

  test('a cut takes them along, to other sheets too, and removes those that it overwrites', () => {
    const workbook = withObject({ ranges: ['B2'], formulas: ['=B2>A2'] });
    assert.deepEqual(after(workbook, cut('B2', 'D5')), { '#it': 'D5 =D5>A2' });
    assert.deepEqual(after(workbook, cut('A1', 'B2')), {});
    const [[key, text]] = Object.entries(after(workbook, cut('B2', 'Other!D5')));
    assert.deepEqual([key.split('#')[0], text], ['Other!', 'D5 =D5>Main!A2']);
  });

  test('thousands come back in their order', () => {
    const notes = Array.from({ length: 5000 }, (_, i) => [`n${i}`, { ranges: [`${i % 2 ? 'A' : 'C'}${i + 1}`] }]);
    const workbook = workbookOf({}, (edit) => addObjects(edit, Object.fromEntries(notes)));
    assert.equal(stepped(workbook, remove('A:A')).sheets[0].objects.length, 2500);
  });

  test('one that was planned for an earlier version lands on the same cells', () => {
    const workbook = workbookOf({});
    const planned = beginEdit(workbook);
    addObjects(planned, { it: { ranges: ['B2:B4'], formulas: ['=B2>$A$1'] } });
    const later = changed(changed(workbook, insert('1:2')), (edit) => edit.applyAll(planned.patches));
    assert.deepEqual(textsOf(later), { '#it': 'B4:B6 =B4>$A$3' });
  });
});
