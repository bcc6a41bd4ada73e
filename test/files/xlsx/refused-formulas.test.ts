import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../../src/entries/core.js';
import { assertNote, ok, open } from '../support.js';
import { cellsIn, run, saved } from './packages.js';

const MIXED = [1, '1', 'a', 'A', null, true, 7, 'b'];

/** Enters a formula on a sheet of its own, saves, and opens the file again. */
async function entered(formula: string) {
  const rows = MIXED.map((mixed, i) => ({ day: `2025-0${1 + (i % 3)}-15`, qty: i === 3 ? null : i + 1, mixed }));
  const columns = [{ id: 'day', type: 'date' }, { id: 'qty' }, { id: 'mixed', type: 'any' }] as const;
  const controller = createGridController({ columns, rows });
  await run(controller, 'rename_sheet', { name: 'Data' });
  await run(controller, 'add_sheet', { name: 'Sums' });
  await run(controller, 'activate_sheet', { sheet: 'Sums' });
  const { note } = (await run(controller, 'write_cells', { cells: [{ cell: 'A1', formula }] })) as { note?: string };
  const file = await saved(controller);
  const reopened = (await open(file.file)).controller;
  assert.deepEqual(cellsIn(reopened, 'A1').values, cellsIn(controller, 'A1').values, formula);
  return { note, notes: file.notes, reopened, written: file.texts('worksheets/sheet2.xml', 'f').at(0) };
}

const numbers = (count: number) => Array.from({ length: count }, (_, i) => i).join();

test('a conditional aggregate over an array is saved as a formula that gives the same', async () => {
  const criteria = ['1', '"1"', '"<>1"', '">1"', '"<=7"', '"a"', '"<>a"', '">a"', 'TRUE', '""', '"<>"', '"="', '-1'];
  const formulas = [
    ...criteria.map((criterion) => `=SUMIFS(Data[qty],MONTH(Data[day]),"<3",Data[mixed],${criterion})`),
    '=COUNTIFS(MONTH(Data[day]),1)',
    '=1+countif(1/(Data[qty]-1),">0.2")*2',
    '=SUMIF(Data[qty]*2,">4")',
    '=AVERAGEIF(MONTH(Data[day]),1,Data[qty])',
    '=MINIFS(Data[qty],MONTH(Data[day]),1)',
    '=MAXIFS(Data[qty]*2,Data[mixed],"none")',
    '=LET(m,MONTH(Data[day]),COUNTIF(m,2))',
  ];
  for (const formula of formulas) {
    const { note, notes, written } = await entered(formula);
    assert.match(note ?? '', /an array where \w+ wants a range.*equivalent formula/, formula);
    assert.doesNotMatch(written ?? 'SUMIF(', /(?:COUNT|SUM|AVERAGE|MIN|MAX)IFS?\(/i, formula);
    assert.deepEqual(notes, []);
  }
});

test('long texts, long lists of arguments and ranges past the last row have equivalents', async () => {
  const long = await entered(`=LEN("${'a""'.repeat(127)}😀${'b'.repeat(300)}")`);
  assert.match(long.note!, /over 255 characters.*equivalent/);
  assert.equal(long.written, `LEN(("${'a""'.repeat(127)}"&"😀${'b'.repeat(253)}"&"${'b'.repeat(47)}"))`);
  const many = await entered(`=COUNT(${numbers(300)})`);
  assert.match(many.written!, /^SUM\(COUNT\(0,[\d,]+199\),COUNT\(200,[\d,]+\)\)$/);
  const far = await entered('=SUM(Data!B2:B2000000)');
  assert.match(far.note!, /past row 1,048,576.*equivalent/);
  assert.equal(far.written, 'SUM(Data!B2:B$1048576)');
});

test('what has no equivalent is saved as its value, and both the author and the export say so', async () => {
  const formulas = {
    '=COUNTIF(MONTH(Data[day]),Data!B2)': 'an array where COUNTIF wants a range',
    '=COUNTIF(Data[mixed]&"","a*")': 'an array where COUNTIF wants a range',
    '=RANK(2,Data[qty]*2)': 'an array where RANK wants a range',
    '=SUBTOTAL(9,{1,2})': 'an array where SUBTOTAL wants a range',
    '=COUNTBLANK(IF(TRUE,{1,""},Data!A1))': 'an array where COUNTBLANK wants a range',
    '=ISERROR(#SPILL!)': '#SPILL! in a formula',
    '=COUNT({1,#CYCLE!})': '#CYCLE! in a formula',
    '=Data!B2000000+1': 'a reference past row 1,048,576',
    '=ROWS(Data!B1:B2000000)': 'a reference past row 1,048,576',
    '=1E+308/10': 'the number 1e+308',
    '=LET(x,1,x,2,x)': 'the same name twice in one LET',
    [`=MEDIAN(${numbers(256)})`]: 'over 255 arguments in MEDIAN',
  };
  for (const [formula, what] of Object.entries(formulas)) {
    const { note, notes, written } = await entered(formula);
    assert.equal(note, `Excel doesn't take ${what}, so an XLSX file will hold this formula's value only.`);
    assert.equal(written, undefined, formula);
    assert.ok(assertNote(notes, 'saved_value', /values: A1\./).message.includes(what));
  }
});

test('what Excel only spells otherwise needs no note', async () => {
  const spellings = {
    '=LAMBDA(x,[y],IF(ISOMITTED(y),x,x+y))(1)':
      '_xlfn.LAMBDA(_xlpm.x,_xlop.y,IF(_xlfn.ISOMITTED(_xlpm.y),_xlpm.x,_xlpm.x+_xlpm.y))(1)',
    '=SUM(Data!B2:B)': 'SUM(Data!B2:B$1048576)',
    '=SUM (1,IFERROR(#n/a,2))': 'SUM(1,IFERROR(#N/A,2))',
    '=SUM(TAKE(Data!B2:B3),SEQUENCE())': 'SUM(_xlfn.TAKE(Data!B2:B3,),_xlfn.SEQUENCE(1))',
    '=ISERROR(INDEX(B1:B2,1)#)': 'ISERROR(_xlfn.ANCHORARRAY(INDEX(B1:B2,1)))',
    '=COUNTIF(INDEX(Data!A2:B9,0,2),1)': 'COUNTIF(INDEX(Data!A2:B9,0,2),1)',
  };
  for (const [formula, spelled] of Object.entries(spellings)) {
    const { note, notes, written } = await entered(formula);
    assert.deepEqual([note, notes, written], [undefined, [], spelled]);
  }
});

test('column formulas, names and filled formulas are held to the same', async () => {
  const controller = createGridController({ rows: [{ qty: 1 }, { qty: 2 }] });
  const answers = [
    await run(controller, 'add_column', { def: { id: 'rank', formula: '=RANK([@qty]*2,[qty]*2)' } }),
    await run(controller, 'set_name', { name: 'Odd', formula: '=IFERROR(#CALC!,5)' }),
  ] as { note?: string }[];
  for (const { note } of answers) assert.match(note!, /value only/);
  ok(
    controller.writeCells({
      cells: [
        { cell: 'E1', formula: '=Odd+1' },
        { cell: 'F1', formula: '=H1048576' },
        { cell: 'F2', formula: '=H1048577' },
      ],
    }),
  );
  const { all, notes, texts, file } = await saved(controller);
  assert.doesNotMatch(all, /RANK\(|#CALC|Odd/);
  assert.deepEqual(texts('worksheets/sheet1.xml', 'f'), ['H1048576']);
  assertNote(notes, 'left_out', /the name "Odd"/);
  assert.deepEqual(cellsIn((await open(file)).controller, 'A1:F3').values, cellsIn(controller, 'A1:F3').values);
});

test("a spill that would pass Excel's last row is saved as an array of its present size", async () => {
  const controller = createGridController({ rows: [{ qty: 1 }, { qty: 2 }] });
  await run(controller, 'add_sheet', { name: 'Sums' });
  const cells = Object.entries({
    A1: '=Sheet1!A:A&""',
    B2: '=Sheet1!A:A&""',
    C2: '=ABS(Sheet1!A2:A)',
    D3: '=ABS(Sheet1!A2:A)',
    E3: '=FILTER(Sheet1!A:A,ISNUMBER(Sheet1!A:A))',
  }).map(([cell, formula]) => ({ cell, formula }));
  await run(controller, 'write_cells', { sheet: 'Sums', cells });
  const { file, nodes } = await saved(controller);
  const dynamic = nodes('worksheets/sheet2.xml', 'c').flatMap(({ attributes: { r, cm } }) => (cm ? r : []));
  assert.deepEqual(dynamic, ['A1', 'C2', 'E3']);
  assert.deepEqual(cellsIn((await open(file)).controller, 'Sums!B2:B4').values, [['qty'], ['1'], ['2']]);
});
