// The fixtures are one small workbook as LibreOffice saves it. The password of the locked ones is "pëar".

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { writeXlsx } from 'hucre/xlsx';
import { createGridController } from '../../../src/entries/core.js';
import { fromJSON, toJSON } from '../../../src/entries/files.js';
import { formulaFromOds } from '../../../src/files/workbooks/ods/formulas.js';
import { zip } from '../../../src/files/xlsx/package/zip.js';
import { ROOT } from '../../support/paths.js';
import { assertNote, exported, ok, open, refusalOf } from '../support.js';
import { cellsIn, links, run, saved } from '../xlsx/packages.js';

const fixture = (name: string) => readFileSync(join(ROOT, 'test/files/workbooks/fixtures', name));
const SHEET = 'worksheets/sheet1.xml';

for (const name of ['orchard.ods', 'orchard.xls', 'locked.xlsx']) {
  test(`${name} opens with every cell at its address, and its hidden sheet stays hidden`, async () => {
    const { controller, headers } = await open(fixture(name), { name, password: 'pëar' });
    assert.deepEqual(headers, ['fruit', 'price', 'day', 'at']);
    const file = await saved(controller);
    assert.deepEqual(file.values('workbook.xml', 'sheet', 'state').at(1), 'hidden');
    assert.deepEqual(file.values(SHEET, 'mergeCell', 'ref'), ['A1:C1']);
    assert.match(file.parts[`xl/${SHEET}`], /"C4"[^>]*><v>1200.5<.*"D4"[^>]*><v>45720<.*"E4"[^>]*><v>0.25</);
    assert.match(file.parts[`xl/${SHEET}`], /"C306"[^>]*t="e"/);
    assert.deepEqual(cellsIn(controller, 'B4:B5').values, [['fig'], ['007']]);
    assert.deepEqual(cellsIn(controller, 'A306:B306').values, [[2400, 'fig;007']]);
  });
}

test('an .ods file has live formulas, names and formats, and a note on the rest', async () => {
  const { controller, notes } = await open(fixture('orchard.ods'));
  assertNote(notes, 'left_out', /\.ods.*comments/);
  assertNote(notes, 'saved_value', /E306/);
  await run(controller, 'write_cells', { cells: [{ cell: 'C4', value: 10.5 }] });
  assert.deepEqual(cellsIn(controller, 'A306').values, [[20]]);
  assert.deepEqual(cellsIn(controller, 'D306:E306').values, [[8, 'n']]);
  const file = await saved(controller);
  assert.deepEqual(file.texts(SHEET, 'f').slice(0, 2), ["SUM(C4:C5,'Pay 25'!A1)*rate", '_xlfn.TEXTJOIN(";",1,B4:B5)']);
  assert.deepEqual(file.values('styles.xml', 'numFmt', 'formatCode'), ['dd/mm/yyyy', 'hh:mm']);
  assert.match(file.parts['xl/styles.xml'], /<b\/>.*FFFF00.*numFmtId="4"/is);
});

test('OpenFormula is spelled as in Excel', () => {
  for (const [given, expected] of Object.entries({
    'of:=IF([.$A1]="[.B2];";#N/A;#REF!)': 'IF($A1="[.B2];",#N/A,#REF!)',
    "of:=SUM([$'It''s.x'.A1:.B2];[.A:.A];[$Q1.A1:$Q4.A1])": "SUM('It''s.x'!A1:B2,A:A,'Q1:Q4'!A1)",
    'of:=SUM(([.A1]~[.B2]);[.A1:.B2]![.B2:.C3];[.#REF!])': 'SUM((A1,B2),A1:B2 B2:C3,#REF!)',
    "of:=LEGACY.NORMSDIST(['file:///x/Rates.ods'#$Year.A1])": "NORMSDIST('[Rates.ods]Year'!A1)",
  }))
    assert.equal(formulaFromOds(given), expected);
});

test('an .xlsb file opens with its date system and hidden sheets', async () => {
  const numbers = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const text = (value: string) => Buffer.concat([numbers(value.length), Buffer.from(value, 'utf16le')]);
  const record = (type: number, ...fields: Buffer[]) => {
    const data = Buffer.concat(fields);
    return Buffer.concat([Buffer.from(type < 128 ? [type] : [type | 128, type >> 7]), Buffer.of(data.length), data]);
  };
  const cells = [record(0, numbers(2)), record(6, numbers(1, 0), text('fig')), record(2, numbers(2, 1, (1 << 2) | 2))];
  const sheet = (state: number, name: string) => record(156, numbers(state, 1), text('rId1'), text(name));
  const file = await zip([
    ['xl/workbook.bin', Buffer.concat([record(153, numbers(1)), sheet(2, 'Pay'), sheet(0, 'Stock')])],
    ['xl/_rels/workbook.bin.rels', Buffer.from(links(['worksheet', 'sheet.bin'], ['styles', 'styles.bin']))],
    ['xl/styles.bin', Buffer.concat([record(617), record(47, numbers(0)), record(47, numbers(14 << 16))])],
    ['xl/sheet.bin', Buffer.concat(cells)],
  ]);
  const { controller, notes } = await open(file, { name: 'a.xlsb' });
  assertNote(notes, 'left_out', /Only values.*\.xlsb/);
  assert.deepEqual((await saved(controller)).values('workbook.xml', 'sheet', 'state'), ['hidden', undefined]);
  assert.match(await (await exported(controller, { format: 'csv' })).file.text(), /,fig,1904-01-02/);
});

test('a password is asked for and checked, and each export says that it is gone', async () => {
  const rows = [['n', 'text'], ...Array.from({ length: 2000 }, (_, n) => [n, `row ${n * n}`])];
  const lock = (password: string) =>
    writeXlsx({ sheets: [{ name: 'Pay', rows }], encryption: { password, spinCount: 9 } });
  const file = await lock('pëar');
  assert.deepEqual((await refusalOf(file, 'a.xlsx')).details, { password: 'missing' });
  for (const locked of [file, fixture('locked.xlsx')])
    assert.deepEqual((await refusalOf(locked, 'a.xlsx', { password: 'pear' })).details, { password: 'wrong' });
  const opened = await open(file, { password: 'pëar' });
  assert.deepEqual(opened.rows, rows.slice(1));
  const [stored, restored] = [JSON.stringify(toJSON(opened.controller)), createGridController()];
  assert.doesNotMatch(stored, /pëar/);
  ok(await fromJSON(restored, stored));
  for (const format of ['xlsx', 'csv'] as const)
    assertNote((await exported(restored, { format })).notes, 'changed', /no longer encrypted/);
  assert.deepEqual((await open(await lock('VelvetSweatshop'))).notes, []);
});

test('what cannot be read is refused with its cause', async () => {
  for (const name of ['locked.ods', 'locked.xls'])
    assert.match((await refusalOf(fixture(name), name)).message, /with a password can't be opened/);
  for (const name of ['orchard.ods', 'orchard.xls', 'locked.xlsx'])
    assert.match((await refusalOf(fixture(name).subarray(0, 3000), name)).message, /damaged or cut short/);
});
