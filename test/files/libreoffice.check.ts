// Run by `npm run check:libreoffice`, apart from the tests because it needs LibreOffice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readXlsx } from 'hucre/xlsx';
import { unzip, zip } from '../../src/files/xlsx/package/zip.js';
import { libreOfficeVersion, savedByLibreOffice } from '../support/libreoffice.js';
import { FORMULAS, RECENT_FORMULAS, formulaWorkbook } from './formula-workbook.js';
import { exported, open, tableOf } from './support.js';

/** The workbook without the results that we saved, so that every result has to be LibreOffice's own. */
async function withoutResults(file: Blob): Promise<Uint8Array> {
  const parts = (await unzip(file)).map(async (part): Promise<[string, Uint8Array]> => {
    const xml = new TextDecoder().decode(await part.bytes());
    return [part.path, new TextEncoder().encode(xml.replace(/(?<=<\/f>)<v>[^<]*<\/v>/g, ''))];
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
  const saved = savedByLibreOffice(await withoutResults(file));

  // Both files are read by another reader than ours, which gives the saved results and computes nothing.
  const [expected, theirs] = await Promise.all([readXlsx(await file.arrayBuffer()), readXlsx(saved)]);
  assert.deepEqual(
    theirs.sheets.map(({ rows }) => rounded(rows)),
    expected.sheets.map(({ rows }) => rounded(rows)),
  );
  const { controller } = await open(saved);
  for (const { name } of expected.sheets)
    assert.deepEqual(rounded(tableOf(controller, name).rows), rounded(tableOf(ours, name).rows));
});
