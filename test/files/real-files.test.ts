import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { dataFiles, dataPath, needsData } from '../support/data.js';
import { exported, open, tableOf } from './support.js';

type Table = Awaited<ReturnType<typeof open>>;

/** The file as it opens, and as it opens after a trip through XLSX. */
async function bothWays(path: string): Promise<Table[]> {
  const first = await open(readFileSync(path), { name: basename(path) });
  return [first, await open((await exported(first.controller, { format: 'xlsx' })).file)];
}

/** The expected results are text, and this file's numbers are German. */
const GERMAN: Record<string, number> = { '1,7': 1.7, '200.000.000': 200_000_000 };

test('the CSV cases of csv-spectrum and csvkit', needsData, async (t) => {
  for (const path of [...dataFiles('csv/csv-spectrum/csvs', '.csv'), ...dataFiles('csv/csvkit/csvs', '.csv')]) {
    await t.test(basename(path), async () => {
      const json = JSON.parse(readFileSync(path.replace(/csvs(.[^/\\]+)\.csv$/, 'json$1.json'), 'utf8'));
      const [names, ...lines]: string[][] = Array.isArray(json[0])
        ? json
        : [Object.keys(json[0]), ...json.map(Object.values)];
      const headers = names.filter(Boolean);
      const expected = lines
        .filter((line) => line.some(Boolean))
        .map((line) => headers.map((_, at) => String(GERMAN[line[at]] ?? line[at] ?? '')));
      for (const table of await bothWays(path)) {
        assert.deepEqual(table.headers, headers);
        assert.deepEqual(
          table.rows.map((row) => row.map((value) => String(value ?? ''))),
          expected,
        );
      }
    });
  }
});

test('the facts about real tables', needsData, async (t) => {
  const files = JSON.parse(readFileSync(dataPath('tables', 'facts.json'), 'utf8'));
  for (const name of Object.keys(files)) {
    await t.test(name, async () => {
      const { sheet, columns, rowCount, facts } = files[name];
      const opened = await bothWays(dataPath('tables', name));
      const tables = opened.map(({ controller }) => tableOf(controller, sheet));
      assert.deepEqual([tables[1].types, tables[1].rows], [tables[0].types, tables[0].rows]);
      for (const { headers, rows } of tables) {
        assert.deepEqual([headers, rows.length], [columns, rowCount]);
        for (const fact of facts) {
          const values = rows.map((row) => row[headers.indexOf(fact.column)]).filter((value) => value !== null);
          const numbers = values.filter((value) => typeof value === 'number');
          if (fact.kind === 'sum') {
            assert.equal(numbers.length, fact.numericCells);
            assert.equal(+numbers.reduce((sum, n) => sum + n, 0).toFixed(4), fact.value);
          } else {
            assert.equal(values.filter((value) => value === fact.equals).length, fact.value);
            assert.equal(new Set(values).size, fact.distinctNonBlank);
          }
        }
      }
    });
  }
});
