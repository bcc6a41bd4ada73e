// Run by `npm run check:libreoffice`, apart from the tests because it needs LibreOffice and `pdftotext`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { readXlsx } from 'hucre/xlsx';
import { unzip, zip } from '../../src/files/xlsx/package/zip.js';
import { cellAddress } from '../../src/values/address.js';
import { dataFiles, needsData } from '../support/data.js';
import { convertedByLibreOffice, libreOfficeVersion, savedByLibreOffice } from '../support/libreoffice.js';
import { FORMULAS, RECENT_FORMULAS, formulaWorkbook } from './formula-workbook.js';
import { exported, ok, open, tableOf } from './support.js';
import { CHARTS, PIVOTS, madeWorkbook } from './xlsx/made-workbook.js';
import { partsOf, saved } from './xlsx/packages.js';

const RESULT = /(?<=<\/f>|<f [^>]*\/>)<v>[^<]*<\/v>/g;
const CHART_CACHE = /<(c:(?:num|str)Cache)>.*?<\/\1>/gs;

/** The workbook without the results that it had, so that every result has to be LibreOffice's own. */
async function withoutResults(file: Blob, change = (xml: string) => xml): Promise<Uint8Array> {
  const parts = (await unzip(file)).map(async (part): Promise<[string, Uint8Array]> => {
    const bytes = await part.bytes();
    if (!/(?:worksheets|charts)\/\w+\.xml$/.test(part.path)) return [part.path, bytes];
    return [part.path, new TextEncoder().encode(change(new TextDecoder().decode(bytes).replace(RESULT, '')))];
  });
  return new Uint8Array(await (await zip(await Promise.all(parts))).arrayBuffer());
}

const rounded = (rows: unknown[][]) =>
  rows.map((row) => row.map((value) => (typeof value === 'number' ? +value.toPrecision(12) : value)));

test('LibreOffice opens our XLSX and computes our values', async (t) => {
  const version = libreOfficeVersion();
  const formulas = Number(version) >= 24.8 ? [...FORMULAS, ...RECENT_FORMULAS] : FORMULAS;
  t.diagnostic(`LibreOffice ${version}, ${formulas.length} formulas`);

  const ours = formulaWorkbook(formulas);
  const { file } = await exported(ours, { format: 'xlsx' });
  const resaved = savedByLibreOffice(await withoutResults(file));

  // Both files are read by another reader than ours, which gives the saved results and computes nothing.
  const [expected, theirs] = await Promise.all([readXlsx(await file.arrayBuffer()), readXlsx(resaved)]);
  assert.deepEqual(
    theirs.sheets.map(({ rows }) => rounded(rows)),
    expected.sheets.map(({ rows }) => rounded(rows)),
  );
  const { controller } = await open(resaved);
  for (const { name } of expected.sheets)
    assert.deepEqual(rounded(tableOf(controller, name).rows), rounded(tableOf(ours, name).rows));
});

test('LibreOffice draws our charts from their cells', async () => {
  const { file, notes } = await saved(await madeWorkbook());
  assert.deepEqual(notes, []);
  const bare = await withoutResults(file, (xml) => xml.replace(CHART_CACHE, ''));
  const parts = Object.values(await partsOf(new Blob([savedByLibreOffice(bare)])));
  const [pdf] = convertedByLibreOffice([bare], 'pdf');
  const drawn = execFileSync('pdftotext', ['-', '-'], { input: pdf, encoding: 'utf8' });
  for (const [title, [, element]] of Object.entries(CHARTS)) {
    const chart = parts.find((xml) => xml.includes('<c:chartSpace') && xml.includes(`>${title}<`)) ?? '';
    assert.ok(chart.includes(`<c:${element}>`), `${title} is a ${element}`);
    assert.match(chart, title === 'Bins' ? /<c:v>[1-4]<\/c:v>/ : /<c:v>43<\/c:v>/, `${title} has its values`);
    assert.ok(drawn.includes(title), `${title} is drawn`);
  }
});

test('LibreOffice computes our pivots to our values', async () => {
  const { file } = await saved(await madeWorkbook());
  const isPivot = (xml: string) => !/<f[ >]/.test(xml);
  const bare = await withoutResults(file, (xml) => (isPivot(xml) ? xml.replace(/<row .*<\/row>/s, '') : xml));
  const numbersOf = async (bytes: Uint8Array | ArrayBuffer) =>
    (await readXlsx(bytes)).sheets
      .filter(({ name }) => name !== 'Sales' && name !== 'Chart data')
      .map(({ rows }) => rounded(rows).flat().filter(Number.isFinite));
  const expected = await numbersOf(await file.arrayBuffer());
  assert.equal(expected.filter((numbers) => numbers.includes(150)).length, PIVOTS.length);
  assert.deepEqual((await numbersOf(bare)).flat(), []);
  assert.deepEqual(await numbersOf(savedByLibreOffice(bare)), expected);
});

/** Where our file and LibreOffice's have different values, with `shift` rows added to each address. */
async function differences(ours: Blob, theirs: Uint8Array, shift = 0) {
  const [a, b] = await Promise.all([readXlsx(await ours.arrayBuffer()), readXlsx(theirs)]);
  return a.sheets.flatMap(({ name, rows }) => {
    const others = rounded(b.sheets.find((sheet) => sheet.name === name)?.rows ?? []);
    return rounded(rows).flatMap((cells, row) =>
      cells.flatMap((value, column) =>
        isDeepStrictEqual(value ?? '', others[row]?.[column] ?? '')
          ? []
          : `${name}!${cellAddress(row + shift, column)}`,
      ),
    );
  });
}

test('LibreOffice computes real workbooks to our values after an insert, where it did before', needsData, async (t) => {
  const books = [];
  for (const path of dataFiles('workbooks', '.xlsx')) {
    const original = new Blob([readFileSync(path)]);
    const { controller } = await open(original);
    const { file: before, all } = await saved(controller);
    if (!all.includes('</f>') || /\b(?:RAND\w*|NOW)\(/.test(all)) continue;
    const inserts = ok(controller.getWorkbook()).sheets.map(({ name: sheet }) => ({ sheet, range: '1:1' }));
    const results = await Promise.all(inserts.map((input) => controller.execute('grid_insert_cells', input)));
    // A protected sheet refuses.
    if (results.some((result) => !result.ok)) continue;
    books.push({ name: basename(path), original, before, after: (await saved(controller)).file });
  }
  const files = await Promise.all(
    books.flatMap(({ original, after }) => [original, after].map((file) => withoutResults(file))),
  );
  const theirs = convertedByLibreOffice(files, 'xlsx');
  for (const [at, { name, before, after }] of books.entries()) {
    await t.test(name, async () => {
      const known = new Set(await differences(before, theirs[2 * at], 1));
      const found = await differences(after, theirs[2 * at + 1]);
      assert.deepEqual(found.filter((cell) => !known.has(cell)).slice(0, 5), []);
    });
  }
});
