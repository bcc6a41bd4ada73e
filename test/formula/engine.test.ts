import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { cellFormulaMaker, formulaText } from '../../src/formula/cell-formula.js';
import { beginEdit } from '../../src/formula/edit.js';
import { checkFormula, columnsUsedBy, evaluateRows, resultType, withColumnIds } from '../../src/formula/expression.js';
import { define, number } from '../../src/formula/functions/define.js';
import { provideFamily } from '../../src/formula/functions/loading.js';
import { privateCells } from '../../src/formula/privacy.js';
import { writeColumns } from '../../src/formula/syntax/column-reference.js';
import type { Edit } from '../../src/store/edit.js';
import { growTo, insertRows } from '../../src/store/edits.js';
import type { Patch } from '../../src/store/patches/patch.js';
import { cellAt } from '../../src/store/vectors/cells.js';
import type { Workbook } from '../../src/store/workbook.js';
import { changed, emptyWorkbook, enter, evaluate, read, scopeOf, sheetOf, tableOf } from './support.js';

const patched = (workbook: Workbook, patch: object) =>
  changed(workbook, (edit) => edit.apply({ sheetId: workbook.sheets[0].id, ...patch } as Patch));
const textAt = ({ sheets: [{ columns, order }] }: Workbook, row: number, column: number) =>
  formulaText(columns[column].formulas.get(order.slotAt(row))!, row, column);
const withField = (workbook: Workbook, index: number, changes: object) => {
  const { id: tableId, columns } = scopeOf(workbook).table;
  return patched(workbook, { kind: 'updateField', tableId, columnKey: columns[index].key, changes });
};

describe('results', () => {
  const cells = {
    A1: 'pear',
    A2: 'Apple',
    A3: 'fig',
    A4: 'apple',
    B1: 3,
    B2: 1,
    B3: 2,
    B4: 4,
    C1: '=SUBTOTAL(9,B1:B4)',
    C2: '#N/A',
  };
  const examples: [string, unknown][] = [
    ['-2^2+50%', 4.5],
    ['2^3^2&""', '64'],
    ['0.1+0.2=0.3', true],
    ['0.1+0.2-0.3', 0],
    ['"1"+TRUE', 2],
    ['"a"<TRUE', true],
    ['SUM(B1:B3 B2:B4)', 3],
    ['SUM((B1,B4),B1:INDEX(B:B,2))', 11],
    [
      'B1:B2*{1,10}',
      [
        [3, 30],
        [1, 10],
      ],
    ],
    ['{1,2,3}+{1,2}', [[2, 4, '#N/A']]],
    ['@B1:B4', 3],
    ['SUMPRODUCT((A:A="apple")*B:B)', 5],
    ['COUNTIF(A:A,"")', 1_048_572],
    ['SUMIF(A1:A4,"a*",B1)', 5],
    ['IFS(B1:B2>2,"big",TRUE,"small")', [['big'], ['small']]],
    ['LET(r,2,f,LAMBDA(x,[y],IF(ISOMITTED(y),x*r,x*y)),f(3)+f(3,10))', 36],
    ['LAMBDA(x,LAMBDA(y,x-y))(5)(2)', 3],
    ['_xlfn.LET(_xlpm.x,1,_xlpm.x+1)', 2],
    ['LAMBDA(x,x)', '#CALC!'],
    ['MAP(B1:B2,B3:B4,LAMBDA(a,b,a*b))', [[6], [4]]],
    ['REDUCE(0,B1:B4,LAMBDA(a,b,a+b))', 10],
    ['SCAN("",{"a","b"},LAMBDA(a,b,a&b))', [['a', 'ab']]],
    ['BYROW({1,2;3,4},SUM)', [[3], [7]]],
    ['BYCOL({1,2;3,4},LAMBDA(c,MAX(c)))', [[3, 4]]],
    ['MAKEARRAY(1,2,LAMBDA(r,c,r+c))', [[2, 3]]],
    ['FILTER(A:A,B:B>2)', [['pear'], ['apple']]],
    ['FILTER(A1:A4,B1:B4>9)', '#CALC!'],
    [
      'SORT(A1:B3,2,-1)',
      [
        ['pear', 3],
        ['fig', 2],
        ['Apple', 1],
      ],
    ],
    ['SORTBY(B1:B4,A1:A4,1,B1:B4,-1)', [[4], [1], [2], [3]]],
    ['UNIQUE(A1:A4)', [['pear'], ['Apple'], ['fig']]],
    ['UNIQUE(A1:A4,,TRUE)', [['pear'], ['fig']]],
    [
      'HSTACK(TAKE(B1:B4,-2),DROP(B1:B4,3))',
      [
        [2, 4],
        [4, '#N/A'],
      ],
    ],
    ['CHOOSECOLS(CHOOSEROWS(A1:B4,-1),2,1)', [[4, 'apple']]],
    [
      'WRAPCOLS(TOROW({1,2;3,#N/A},2),2,0)',
      [
        [1, 3],
        [2, 0],
      ],
    ],
    ['EXPAND(1,1,2,"-")', [[1, '-']]],
    ['ROWS(TRIMRANGE(A:A))', 4],
    ['XLOOKUP(2.5,B1:B4,A1:B4,,1)', [['pear', 3]]],
    ['XMATCH("^f",A1:A4,3)', 3],
    ['XMATCH(2.5,{3,2,1},-1,-2)', 2],
    ['SUM(OFFSET(A1,1,1,2))', 3],
    ['INDIRECT("B"&2)+INDIRECT("R4C2",FALSE)+SUM(INDIRECT("B:B"))', 15],
    ['INDIRECT("nowhere")', '#REF!'],
    ['SUBTOTAL(9,B1:C1)', 3],
    ['AGGREGATE(14,6,B1:C2,1)', 10],
    ['FORMULATEXT(C1)&ISFORMULA(B1)', '=SUBTOTAL(9,B1:B4)FALSE'],
  ];
  for (const [formula, expected] of examples)
    test(formula, () => assert.deepEqual(evaluate(`=${formula}`, cells), expected));

  test('other sheets, several sheets and names that call themselves', () => {
    const workbook = changed(emptyWorkbook('Sum', 'Jan', "Feb's"), (edit) => {
      edit.apply({
        kind: 'name',
        name: 'Down',
        definition: { name: 'Down', formula: '=LAMBDA(n,IF(n=0,0,n+Down(n-1)))' },
      });
      enter(edit, {
        'Jan!A1': 1,
        "'Feb''s'!A1": 2,
        A1: "=SUM('Jan:Feb''s'!A1)",
        A2: "=SUM('Feb''s'!A:A)+jan!A1",
        A3: '=down(100)',
      });
    });
    assert.deepEqual(read(workbook, 'A1:A3'), [[3], [3], [5050]]);
  });

  test('any header can be named', () => {
    for (const header of ['Body Mass (g)', 'w [kg]', '[x]', '# of', "Jones'", 'a"b', 'ok?', '@home', 'a:b', '#Data']) {
      const formula = `${writeColumns({ columns: [header], isThisRow: true })}+SUM(${writeColumns({ columns: [header], isThisRow: false })})`;
      assert.equal(
        read(
          tableOf(
            [
              { id: 'a', header },
              { id: 'b', formula },
            ],
            [[2]],
          ),
          'B2',
        ),
        4,
        header,
      );
    }
    assert.equal(
      read(
        tableOf(
          [
            { id: 'a', header: 'w [kg] (net)' },
            { id: 'b', formula: '[@w [kg] (net)]' },
          ],
          [[2]],
        ),
        'B2',
      ),
      2,
    );
  });
});

describe('refusals', () => {
  const scope = scopeOf(
    tableOf(
      [
        { id: 'price', header: 'Unit price' },
        { id: 'day', type: 'date' },
      ],
      [[1, '2024-01-01']],
    ),
  );
  const refused: [string, RegExp][] = [
    ['=1+*2', /"\*" at position 4/],
    ['=SUM(1', /ends at position 7/],
    ['=SUMM(1)', /function "SUMM" at position 2\. Nearest: "SUM"/],
    ['=1+[@prise]', /column "prise" at position 4\. Nearest: "price"/],
    ['=price*2', /write \[@price\]/],
    ['=ROUND(1)', /ROUND\(number, /],
    ['=A1>1 AND A1<2', /AND\(a, b\)/],
    ['=Gone!A1', /unknown sheet/],
    [`=${'('.repeat(65)}1${')'.repeat(65)}`, /limit of 64/],
    [`=${'1+'.repeat(5000)}1`, /limit of 8,192/],
  ];
  for (const [formula, message] of refused) {
    test(formula.slice(0, 20), () => {
      assert.throws(() => checkFormula(formula, scope), message);
      assert.throws(() => cellFormulaMaker(scope)(formula, 5, 3), message);
    });
  }

  test('what a formula uses and gives', () => {
    assert.deepEqual(columnsUsedBy('=[@Unit price]*2', scope), ['price']);
    assert.equal(withColumnIds('=[@Unit price]&"[@Unit price]"', scope), '=[@price]&"[@Unit price]"');
    const types = ['[@day]+30', '[@day]-[@day]', 'IF([@price]>1,[@day],"")', '[@price]>1', 'IF(1,1,"a")'].map((text) =>
      resultType(text, scope),
    );
    assert.deepEqual(types, ['date', 'number', 'date', 'boolean', undefined]);
  });
});

describe('limits', () => {
  for (const formula of [
    'LET(f,LAMBDA(g,g(g)),f(f))',
    'ROWS(SEQUENCE(100000,1000))',
    'REDUCE("a",SEQUENCE(40),LAMBDA(a,b,a&a))',
  ]) {
    test(`${formula} ends in an error that can't be caught`, () =>
      assert.equal(evaluate(`=IFERROR(${formula},0)`), '#LIMIT!'));
  }
  test('a long sum and a pattern that would backtrack are computed', () => {
    assert.equal(evaluate(`=${'1+'.repeat(4000)}1`), 4001);
    assert.equal(evaluate(`=COUNTIF(A1,"${'*a'.repeat(40)}b")`, { A1: 'a'.repeat(5000) }), 0);
  });
});

describe('recalculation', () => {
  test('only the cells on a cycle that is followed get the error', () => {
    const workbook = sheetOf({ A1: '=IFERROR(B1,1)', B1: '=A1', C1: '=IFERROR(A1,7)', D1: '=IF(TRUE,1,D1)' });
    assert.deepEqual(read(workbook, 'A1:D1'), [['#CYCLE!', '#CYCLE!', 7, 1]]);
    assert.deepEqual(read(changed(workbook, { B1: 2 }), 'A1:C1'), [[2, 2, 2]]);
  });

  test('chains of any length run down and up', () => {
    const rows = Array.from({ length: 30_000 }, () => [1]);
    const columns = [
      { id: 'a' },
      { id: 'up', formula: '=B3+A2' },
      { id: 'down', formula: '=[@a]+IF(ROW()>2,INDEX([down],ROW()-2))' },
    ];
    const workbook = tableOf(columns, rows);
    assert.deepEqual([read(workbook, 'B2'), read(workbook, 'C30001')], [30_000, 30_000]);
  });

  test('a changed or inserted row of a column formula is the only one computed', () => {
    let calls = 0;
    provideFamily({ category: 'Test', functions: [define('COUNTED', '', [number('n')], (n) => (calls++, n))] });
    const rows = Array.from({ length: 5000 }, (_, i) => [i]);
    const workbook = tableOf([{ id: 'a' }, { id: 'b', formula: '=COUNTED([@a])+TODAY()*0' }], rows);
    calls = 0;
    const edited = changed(workbook, { A77: -1 });
    assert.deepEqual([calls, read(edited, 'B77')], [1, -1]);
    changed(edited, (edit) => insertRows(edit, edited.sheets[0].id, 10, 1));
    assert.equal(calls, 2);
  });

  test('a spill grows the sheet, never overwrites, and comes back when its cells are free', () => {
    const spilled = sheetOf({ A1: '=SEQUENCE(3)', B1: '=SUM(A1#)+A3' });
    assert.deepEqual(read(spilled, 'A1:B3'), [
      [1, 9],
      [2, null],
      [3, null],
    ]);
    const blocked = changed(spilled, { A3: 'x' });
    assert.deepEqual(read(blocked, 'A1:A3'), [['#SPILL!'], [null], ['x']]);
    assert.equal(read(changed(blocked, { A3: null }), 'B1'), 9);
    const { values, input } = changed(spilled, { A1: 5 }).sheets[0].columns[0];
    assert.equal(values, input);
  });

  test('a spill that feeds itself or outgrows its sheet for ever is an error, and adds nothing', () => {
    assert.equal(read(sheetOf({ A1: '=SEQUENCE(A2+2)' }), 'A1'), '#CYCLE!');
    const runaway = changed(tableOf([{ id: 'a' }, { id: 'b' }], [[1], [2]]), { B3: '=[a]' });
    assert.deepEqual([read(runaway, 'B3'), runaway.sheets[0].order.count], ['#SPILL!', 3]);
  });
});

describe('references follow structure', () => {
  const workbook = sheetOf({ A1: 1, A2: 2, A3: 3, B1: 0, C4: '=SUM(A1:A3)+$A$2+A9+Sheet1!A4' });
  const [{ id }] = workbook.sheets;

  test('rows', () => {
    assert.equal(
      textAt(
        changed(workbook, (edit) => insertRows(edit, id, 1, 1)),
        4,
        2,
      ),
      '=SUM(A1:A4)+$A$3+A10+Sheet1!A5',
    );
    assert.equal(
      textAt(patched(workbook, { kind: 'removeRows', slots: Uint32Array.of(1) }), 2, 2),
      '=SUM(A1:A2)+#REF!+A8+Sheet1!A3',
    );
    const moved = patched(workbook, { kind: 'orderRows', slots: Uint32Array.of(1, 2, 0), isMove: true });
    assert.equal(textAt(moved, 3, 2), '=SUM(A1:A3)+$A$1+A9+Sheet1!A4');
  });

  test('columns and sheets', () => {
    assert.equal(
      textAt(patched(workbook, { kind: 'orderColumns', columnKeys: ['B', 'A'] }), 3, 2),
      '=SUM(B1:B3)+$B$2+B9+Sheet1!B4',
    );
    assert.equal(
      textAt(patched(workbook, { kind: 'removeColumns', columnKeys: ['A'] }), 3, 1),
      '=SUM(#REF!)+#REF!+#REF!+#REF!',
    );
    assert.match(textAt(patched(workbook, { kind: 'renameSheet', name: 'Q 1' }), 3, 2), /'Q 1'!A4$/);
    const table = tableOf(
      [
        { id: 'a', header: 'Old' },
        { id: 'b', formula: '=[@Old]+[@a]' },
      ],
      [[1]],
    );
    assert.equal(scopeOf(withField(table, 0, { header: 'New #' })).table.columns[1].formula, "=[@[New '#]]+[@a]");
  });

  test('appending moves nothing, and neither does undoing it', () => {
    const edit = beginEdit(workbook);
    growTo(edit, id, 20, 9);
    for (const version of [edit.workbook, changed(edit.workbook, (undo) => undo.applyAll(edit.inverse))]) {
      assert.equal(textAt(version, 3, 2), textAt(workbook, 3, 2));
    }
  });

  test('undo is exact where a change left the text as it was', () => {
    const undone = (base: Workbook, change: (edit: Edit) => void) => {
      const edit = beginEdit(base);
      change(edit);
      return changed(edit.workbook, (undo) => undo.applyAll(edit.inverse));
    };
    const dangling = tableOf([{ id: 'a', formula: '=[@B]' }], [[]]);
    assert.equal(
      scopeOf(undone(dangling, (edit) => growTo(edit, dangling.sheets[0].id, 1, 2))).table.columns[0].formula,
      '=[@B]',
    );
    const mixed = sheetOf({ B3: '=SUM(A3:A$2)', A4: 1 });
    const removal = { kind: 'removeRows', sheetId: mixed.sheets[0].id, slots: Uint32Array.of(1) } as const;
    assert.equal(
      textAt(
        undone(mixed, (edit) => edit.apply(removal)),
        2,
        1,
      ),
      '=SUM(A3:A$2)',
    );
  });

  test('a formula that points off the sheet in its first row keeps working in the others', () => {
    const base = sheetOf({ A1: 1, A2: 2, B2: '=A1' });
    const [{ id: sheetId, columns }] = base.sheets;
    const formulas = [columns[1].formulas.get(1)];
    const filledUp = patched(base, { kind: 'formulas', columnKey: 'B', slots: Uint32Array.of(0), formulas });
    assert.deepEqual(
      read(
        changed(filledUp, (edit) => growTo(edit, sheetId, 3, 3)),
        'B1:B2',
      ),
      [['#REF!'], [1]],
    );
  });

  test('a formula replayed on a version with other rows points at the same cells', () => {
    const edit = beginEdit(workbook);
    enter(edit, { B1: '=A3' });
    const replayed = changed(workbook, (other: Edit) => (insertRows(other, id, 1, 1), other.applyAll(edit.patches)));
    assert.deepEqual([textAt(replayed, 0, 1), read(replayed, 'B1')], ['=A4', 3]);
  });
});

describe('privacy', () => {
  const columns = [
    { id: 'pay', agentReadable: false },
    { id: 'x' },
    { id: 'y' },
    { id: 'z' },
    { id: 'kind', options: ['a'] },
  ];
  const workbook = changed(tableOf(columns, [[10], [20]]), { B2: '=A2*2', B3: 5 });
  const asAgent = (base: Workbook, cells: Record<string, string>) => changed(base, (edit) => enter(edit, cells, true));

  test('what is computed from a private column is private, cell by cell', () => {
    const found = (base: Workbook) => {
      const [hidden] = privateCells(
        base,
        (_, { id }) => id === 'pay',
        () => false,
      ).values();
      return scopeOf(base).table.columns.map(({ key }) => [...(hidden.get(key) ?? [])]);
    };
    assert.deepEqual(found(workbook), [[1, 2], [1], [], [], []]);
    // A spill's room is private too, whether or not it fills it.
    const spilling = changed(workbook, { C2: '=[pay]', D3: '=INDIRECT("B3")' });
    assert.deepEqual(found(spilling), [[1, 2], [1], [1, 2, 3, 4], [2], []]);
  });

  test("an agent's formula can't reach a private cell, or hide that it tried", () => {
    for (const formula of [
      'IFERROR(INDIRECT("A2"),0)',
      'COUNT(OFFSET(B3,-1,0))',
      'ISERROR(B2)',
      'SUMIF(B3,5,INDIRECT("A3"))',
      'FORMULATEXT(B2)',
      'SUM(INDIRECT("[pay]"))',
      'SUM(Sheet1[#All])',
    ]) {
      assert.equal(read(asAgent(workbook, { G2: `=${formula}` }), 'G2'), '#DENIED!', formula);
    }
    assert.equal(read(asAgent(workbook, { D2: '=INDIRECT("B3")' }), 'D2'), 5);
  });

  test("a private column's header, and the cells under its table, can be read", () => {
    const base = changed(workbook, { A6: 7 });
    assert.equal(read(asAgent(base, { D2: '=A1&[[#Headers],[pay]]&A6' }), 'D2'), 'paypay7');
  });

  test('a later lock or a later private spill takes effect', () => {
    const reading = asAgent(workbook, { D2: '=INDIRECT("C3")+B3' });
    assert.equal(read(changed(reading, { C2: '=[pay]' }), 'D2'), '#DENIED!');
    assert.equal(read(withField(asAgent(workbook, { D2: '=B3' }), 1, { agentReadable: false }), 'D2'), '#DENIED!');
  });

  test("an agent's formula doesn't spill round a lock", () => {
    assert.deepEqual(read(asAgent(workbook, { D2: '={1,2}' }), 'D2:E2'), [['#SPILL!', null]]);
  });

  test('expressions on a redacted workbook are refused', () => {
    const scope = scopeOf(withField(workbook, 0, { isForbidden: true }), true);
    for (const formula of ['[@pay]>1', 'SUM(2:2)', 'SUM(A:C)', 'IFERROR([@x],0)', 'N(INDIRECT("A2"))']) {
      assert.throws(() => evaluateRows(formula, scope, scope.table.order.slots), { code: 'denied' }, formula);
    }
    assert.equal(cellAt(evaluateRows('[@x]+1', scope, Uint32Array.of(2)), 0), 6);
  });
});
