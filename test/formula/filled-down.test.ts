// The rows of a filled-down formula share their work. That must change no result, and keep the work linear.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { beginEdit } from '../../src/formula/edit.js';
import { calculateAll, recalculating } from '../../src/formula/recalculate.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { ERRORS } from '../../src/values/scalar.js';
import { changed, emptyWorkbook, evaluate, read, sheetOf } from './support.js';

/** `#` stands for the row's number. */
const FORMS = [
  ...['SUM', 'AVERAGE', 'MAX', 'MIN', 'COUNT', 'COUNTA', 'COUNTBLANK'].map((name) => `${name}(A$2:A#)`),
  'SUBTOTAL(9,A$2:A#)',
  'AGGREGATE(9,6,A$2:A#)',
  'MAX(A#,A:A)',
  'COUNTIF(B$2:B#,B#)',
  'COUNTIF(A:A,">"&A#)',
  'COUNTIFS(A:A,">="&A#,A:A,"<"&A#+2)',
  'COUNTIFS(B:B,B#,A:A,"<="&A#)',
  'COUNTIFS(B$2:B#,"<>"&B#)',
  'SUMIF(B$2:B#,B#,A$2:A#)',
  'MAXIFS(A:A,B:B,B#,B:B,"<>"&B#+1)',
  'SUMPRODUCT((B:B=B#)*ISNUMBER(A:A))',
  'MEDIAN(IF(B:B=B#,A:A))',
  'COUNTA(UNIQUE(FILTER(A:A,B:B=B#)))',
  'MATCH(B#,B:B,1)',
  'XMATCH(A#+0.05,A:A,-1)',
  'XMATCH(A#-0.05,A:A,1,-1)',
  'FORECAST(A#,A:A,B:B)',
  'PERCENTOF(A#,A:A)',
  ...['STDEV.P', 'VAR.P', 'MEDIAN', 'SUMSQ'].map((name) => `${name}(A$2:A#)`),
  'SUMPRODUCT(A$2:A#,B$2:B#)',
  'SUM((A$2:A#>1)*B$2:B#)',
  'MAX(IF(B$2:B#=B#,A$2:A#))',
  'LOOKUP(2,1/(B$2:B#=B#),A$2:A#)',
  'INDEX(B:B,MATCH(1,(A:A=A#)*(B:B=B#),0))',
  'SUM(FILTER(B:B,(A:A=A#)*(B:B=B#)))',
  'SUMPRODUCT(--(A:A=A#),B:B)',
  'SMALL(IF([a]=A#,ROW([a])),1)',
];

const inRow = (form: string, row: number) => `=${form.replaceAll('#', String(row))}`;

function tableOf(rows: unknown[][], formula?: string) {
  const columns = [{ id: 'a' }, { id: 'b' }, { id: 'c', formula }].map((it) => ({ ...it, type: 'any' as const }));
  return calculateAll({ ...emptyWorkbook(), sheets: [loadSheet({ columns, rows })] });
}

const ROWS = 160;
const NUMBERS = [0, 1, 2, 3, -1.5, 0.1, 0.3];
const columnOf = (...values: unknown[]) => fc.array(fc.constantFrom(...values), { minLength: ROWS, maxLength: ROWS });
const column = fc.oneof(
  columnOf(...NUMBERS),
  columnOf(...NUMBERS, null, '', 'a', 'A', 'b*', '2', true),
  columnOf(...NUMBERS, ...NUMBERS, 'a', ERRORS.na),
  columnOf(1, 2).map((values) => values.sort()),
  columnOf(...NUMBERS).map((values) => values.slice(0, 9).sort()),
);

test('each row of a filled-down formula gives what it would give alone', () => {
  for (const form of [...FORMS, 'SUMIF(A#:A$161,B#,B#:B$161)', 'COUNTIF(A#:A$300,"<"&B#)']) {
    const property = fc.property(column, column, fc.integer({ min: 2, max: ROWS + 1 }), (as, bs, row) => {
      const rows = Array.from({ length: ROWS }, (_, at) => [as[at] ?? null, bs[at] ?? null]);
      const alone = changed(tableOf(rows), { [`C${row}`]: inRow(form, row) });
      assert.equal(read(tableOf(rows, inRow(form, 2)), `C${row}`), read(alone, `C${row}`), form);
    });
    fc.assert(property, { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 12) });
  }
});

/** A calculation pauses after a fixed number of steps, so its pauses measure its work on any machine. */
function pausesFor(formula: string, count: number): number {
  const rows = Array.from({ length: count }, (_, row) => [(row * 7919) % 100_003, Math.floor((row * 2) / count)]);
  const edit = beginEdit(tableOf(rows));
  const { id: sheetId, columns, tables } = edit.workbook.sheets[0];
  edit.apply({ kind: 'updateField', sheetId, columnKey: columns[2].key, tableId: tables[0].id, changes: { formula } });
  const pauses = [...recalculating(edit)].length;
  assert.equal(typeof read(edit.workbook, `C${count + 1}`), 'number', formula);
  return pauses;
}

test('the usual filled-down formulas take linear work', () => {
  const quadratic = pausesFor('=SUM(--(A$2:A2>A2))', 6000);
  for (const form of [...FORMS, 'MAX(C$1:C@)+1', 'STDEV.P(A$2:A#)+COUNTIF(C$1:C@,B#)'])
    assert.ok(pausesFor(inRow(form, 2).replace('@', '1'), 6000) < quadratic / 10, form);
});

test('bounds on a column that is in order pass the rows that comparing each would', () => {
  const ordered = columnOf(...NUMBERS).map((values) => (values as number[]).sort((a, b) => a - b));
  const pairs = [
    ['SUMIFS(B:B,A:A,"<="&A2)', 'SUMPRODUCT(--([a]<=A2),[b])'],
    ['SUMIFS(B:B,A:A,">"&B2,A:A,"<"&A2)', 'SUMPRODUCT(([a]>B2)*([a]<A2),[b])'],
    ['SUMIFS(A:A,A:A,"<"&A2,B:B,B2)', 'SUMPRODUCT(([a]<A2)*([b]=B2),[a])'],
    ['COUNTIFS(A$2:A2,">="&B2,B$2:B2,B2)', 'SUMPRODUCT((A$2:A2>=B2)*(B$2:B2=B2))'],
  ];
  const property = fc.property(fc.oneof(ordered, columnOf(...NUMBERS)), columnOf(...NUMBERS), (as, bs) => {
    const rows = as.map((a, at) => [a, bs[at]]);
    for (const pair of pairs) {
      const [actual, expected] = pair.map((formula) => read(tableOf(rows, `=${formula}`), `C2:C${ROWS + 1}`));
      assert.deepEqual(actual, expected, pair[0]);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 10 });
});

test('a total up to each date of a column that is in order is linear', () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => [45_000 + row / 8, row % 2]);
  const totals = {
    '=SUMIFS([b],[a],"<="&[@a])': 20_000,
    '=SUMIFS([b],[a],"<="&[@a],[b],[@b])': 20_000,
    '=SUMIFS([b],[a],"<="&[@a],[a],">"&[@a]-7)': 28,
  };
  for (const [formula, total] of Object.entries(totals)) assert.equal(read(tableOf(rows, formula), 'C40001'), total);
});

test('a costly part that is remembered makes no cycle of a branch that is not taken', () => {
  const rows = Array.from({ length: 100 }, (_, row) => [row, row % 2]);
  const workbook = tableOf(rows, '=SUM(IF(B2>5,C2,([b]=B2)*[a]))');
  assert.deepEqual(read(workbook, 'C100:C101'), [[2450], [2500]]);
});

test('an array over whole columns gives what its million rows would', () => {
  const cells = { A1: 3, A2: 'x', A3: 1, B1: 'p', B2: 'q', B3: 'p' };
  const results = {
    'SUMPRODUCT(--(A:A=""))': 1_048_573,
    'SUMPRODUCT(--(B:B="p"),A:A)': 4,
    'SUM(--(B:B<>"p"))': 1_048_574,
    'COUNT(IF(B:B="p",A:A))': 2,
    'COUNTA(IF(B:B="p",A:A))': 1_048_576,
    'MIN(IF(B:B="p",A:A,0))': 0,
    'MEDIAN(IF(B:B="p",A:A,0))': 0,
    'TEXTJOIN("-",TRUE,IF(B:B="p",A:A,""))': '3-1',
    'MATCH(TRUE,B:B="",0)': 4,
    'XMATCH(TRUE,B:B="",0,-1)': 1_048_576,
    'LOOKUP(2,1/(B:B="p"),A:A)': 1,
    'XOR(B:B="")': true,
    'ROWS(HSTACK(A:A,B:B))': 1_048_576,
  };
  for (const [formula, result] of Object.entries(results))
    assert.equal(evaluate(`=${formula}`, cells), result, formula);
});

test('a spill made from whole columns stops with the sheet', () => {
  for (const formula of [
    ...['A2:A', 'A2:A*2', 'A1:A999999', 'DROP(A:A,1)', 'DROP(A:A*2,1)', 'HSTACK(A:A,B:B)', 'CHOOSECOLS(A:B,2,1)'],
    ...[
      'MAP(A:A,LAMBDA(x,x*2))',
      'BYROW(A:B,SUM)',
      'SCAN(0,A:A,SUM)',
      'TOCOL(A:A)',
      'TRANSPOSE(A:A)',
      'EXPAND(A:A,,2)',
    ],
  ]) {
    const workbook = sheetOf({ A1: 1, A2: 2, A3: 3, B1: 4, D1: `=${formula}` });
    assert.deepEqual([workbook.sheets[0].order.count, typeof read(workbook, 'D1')], [3, 'number'], formula);
  }
});
