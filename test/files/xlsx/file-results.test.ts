import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../../src/entries/core.js';
import { fromJSON, toJSON } from '../../../src/entries/files.js';
import { assertNote, ok, open } from '../support.js';
import { cellsIn, rows, run, saved, workbook } from './packages.js';

const CURRENT = 'calcId="191029"';
const formula = (text: string, result: string | number) =>
  `<${typeof result === 'string' ? 't="str"' : ''}><f>${text}</f><v>${result}</v>`;
/** As Excel calculates it in Spanish. */
const MONTH = [45292, formula('TEXT(A1,"mmmm")', 'enero'), formula('UPPER(B1)', 'ENERO')];

async function opened(sheet: string, calculation = CURRENT) {
  return open(await workbook({ sheets: { Data: sheet }, book: ['', `<calcPr ${calculation}/>`] }));
}

test("a result that comes out otherwise here stays the file's until its inputs change", async () => {
  const { controller, notes } = await opened(rows(MONTH));
  const shown = (grid = controller) => cellsIn(grid, 'B1:C1').values[0];
  assertNote(notes, 'saved_value', /other results here.*: B1\.$/);
  await run(controller, 'write_cells', { cells: [{ cell: 'F9', value: 1 }] });
  assert.deepEqual((await saved(controller)).texts('worksheets/sheet1.xml', 'v').slice(1, 3), ['enero', 'ENERO']);
  const restored = createGridController();
  ok(await fromJSON(restored, JSON.stringify(toJSON(controller))));
  assert.deepEqual(shown(restored), ['enero', 'ENERO']);

  for (const [tool, input, expected] of [
    ['write_cells', { cells: [{ cell: 'A1', value: 45323 }] }, ['February', 'FEBRUARY']],
    ['write_cells', { cells: [{ cell: 'B1', formula: '=TEXT(A1,"mmm")' }] }, ['Jan', 'JAN']],
  ] as const) {
    await run(controller, tool, input);
    assert.deepEqual(shown(), expected);
    ok(controller.undo());
    assert.deepEqual(shown(), ['enero', 'ENERO']);
  }
  ok(controller.undo());
  ok(controller.undo());
  ok(controller.redo());
  assert.deepEqual(shown(), ['enero', 'ENERO']);
});

test('so do an array, a result behind another, and those of a protected sheet', async () => {
  const array = '<cm="1"><f t="array" ref="B1:C1">A1*{1,2}</f><v>3</v>';
  const sheet = rows([3, array, 7, formula('C1+1', 9), formula('D1+1', 10)]);
  const { controller, notes } = await opened(`${sheet}<sheetProtection sheet="1"/>`);
  assert.deepEqual(cellsIn(controller, 'B1:E1').values, [[3, 7, 9, 10]]);
  assertNote(notes, 'saved_value', /: B1, D1\.$/);
});

test('results are computed anew wherever Excel would do that', async () => {
  for (const calculation of ['', 'calcId="171027"', `${CURRENT} fullCalcOnLoad="1"`, `${CURRENT} calcMode="manual"`]) {
    const { controller, notes } = await opened(rows(MONTH), calculation);
    assert.deepEqual([cellsIn(controller, 'B1').values, notes], [[['January']], []]);
  }
  const volatile = [
    formula('TODAY()*0', 5),
    formula('A1+1', 6),
    formula('SUBTOTAL(109,A2:A3)', 7),
    formula('0.1+0.2', 0.3),
  ];
  const { controller, notes } = await opened(rows(volatile));
  assert.deepEqual([cellsIn(controller, 'A1:C1').values, notes], [[[0, 1, 0]], []]);
});

test('a new definition of a name counts as a changed input', async () => {
  const names = '<definedNames><definedName name="Day">45292</definedName></definedNames>';
  const sheets = { Data: rows([formula('TEXT(Day,"mmmm")', 'enero')]) };
  const { controller } = await open(await workbook({ sheets, book: ['', `${names}<calcPr ${CURRENT}/>`] }));
  assert.deepEqual(cellsIn(controller, 'A1').values, [['enero']]);
  await run(controller, 'set_name', { name: 'Day', formula: '=45323' });
  assert.deepEqual(cellsIn(controller, 'A1').values, [['February']]);
});
