import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { dateDay, decimal, int64, tableFromArrays, tableFromIPC, tableToIPC, timestamp } from '@uwdata/flechette';
import { createGridController } from '../../src/entries/core.js';
import { importArrow, importColumns } from '../../src/entries/files.js';
import { assertNote, ok, open, refusalOf, tableOf } from './support.js';

const RECORDS = [
  { name: 'a "]}, b', day: '2024-01-31', n: 1 },
  { name: 'back\\', day: '2024-02-01', n: 2.5 },
];
const ROWS = RECORDS.map(Object.values);

describe('JSON', () => {
  const shapes = {
    'an array of objects': JSON.stringify(RECORDS, null, 2),
    'JSON Lines': `${RECORDS.map((record) => JSON.stringify(record)).join('\r\n\r\n')}\n`,
    'a byte order mark': `\uFEFF${JSON.stringify(RECORDS)}`,
    'an array of arrays': JSON.stringify([Object.keys(RECORDS[0]), ...ROWS]),
    'lines of arrays': [Object.keys(RECORDS[0]), ...ROWS].map((row) => JSON.stringify(row)).join('\n'),
    'a wrapper': JSON.stringify({ result: { items: RECORDS } }, null, 1),
    'a deep wrapper': JSON.stringify({ data: { result: { items: RECORDS } } }),
    'objects with nothing between them': RECORDS.map((record) => JSON.stringify(record)).join(''),
    'rows beside their names': JSON.stringify({ columns: Object.keys(RECORDS[0]), data: ROWS }),
    'columns by row number': JSON.stringify(
      Object.fromEntries(Object.keys(RECORDS[0]).map((key, at) => [key, { ...ROWS.map((row) => row[at]) }])),
    ),
    'column arrays': JSON.stringify({ name: ROWS.map((row) => row[0]), day: ROWS.map((row) => row[1]), n: [1, 2.5] }),
  };
  for (const [shape, text] of Object.entries(shapes)) {
    test(shape, async () => {
      const { headers, types, rows, notes } = await open(text, { name: 'download' });
      assert.deepEqual(
        { headers, types, rows, notes },
        { headers: ['name', 'day', 'n'], types: ['text', 'date', 'number'], rows: ROWS, notes: [] },
      );
    });
  }

  const json = (text: string) => open(text, { name: 'a.json' });

  test('records may lie across the blocks of a large file', async () => {
    const { rows } = await json(JSON.stringify(Array.from({ length: 5000 }, () => RECORDS).flat()));
    assert.deepEqual(rows, Array.from({ length: 5000 }, () => ROWS).flat());
  });

  test('a large document, which is parsed in parts, reads as a small one does', async () => {
    const many = Array.from({ length: 4000 }, () => RECORDS).flat();
    const rows = many.map(Object.values);
    const wrapped = JSON.stringify({ 'a"[': { items: many, after: [1] } }, null, 1).replace('after', '__proto__');
    const table = await json(wrapped);
    assert.deepEqual(table.rows, rows);
    assertNote(table.notes, 'left_out', /__proto__/);
    const long = Array.from({ length: 60_000 }, (_, n) => n);
    for (const text of [JSON.stringify([{ long }, { long: 1 }]), `${JSON.stringify({ long })}\n{"long":1}`])
      assert.deepEqual((await json(text)).column, [JSON.stringify(long), 1]);
    const lines = wrapped.split('\n');
    assert.match((await refusalOf(lines.with(20_000, '}}').join('\n'), 'a.json')).message, /line 20,00\d/);
  });

  test('records by their keys are rows', async () => {
    const { headers, rows } = await json('{"u1":{"n":1},"u2":{"n":2}}');
    assert.deepEqual(
      [headers, rows.flat()],
      [
        ['key', 'n'],
        ['u1', 1, 'u2', 2],
      ],
    );
  });

  test("Python's NaN is blank and its Infinity is text", async () => {
    assert.deepEqual((await json('[{"a":NaN,"b":-Infinity,"c":"NaN"}]')).rows, [[null, '-Infinity', 'NaN']]);
  });

  test('nested, late and clashing fields are all kept', async () => {
    const { headers, rows } = await json('[{"a":{"b":1},"a.b":2,"tags":["x"]},{"late":true}]');
    assert.deepEqual(
      [headers, rows],
      [
        ['a.b', 'a.b (2)', 'tags', 'late'],
        [
          [1, 2, '["x"]', null],
          [null, null, null, true],
        ],
      ],
    );
  });

  test('long ids keep their digits, and text stays text', async () => {
    const { rows, ids, notes } = await json(
      '[{"id":12345678901234567890,"zip":"90210","f":"=1+1","x":0.12345678901234567}]',
    );
    assert.deepEqual([ids[0], rows], ['source_id', [['12345678901234567890', '90210', '=1+1', 0.12345678901234566]]]);
    assertNote(notes, 'kept_as_text', /"zip" has numbers that the file stores as text/);
  });

  test('each list in an object becomes a sheet, and the rest is named', async () => {
    const { controller, notes } = await json(JSON.stringify({ page: 1, users: RECORDS, 'a/b': [{ x: 1 }] }));
    assert.deepEqual(tableOf(controller, 'a b').rows, [[1]]);
    assertNote(notes, 'left_out', /"page"/);
  });

  test('broken JSON is refused with its line', async () => {
    assert.match((await refusalOf('{"a":1}\n{"a":2}\n{a:3}\n', 'a.jsonl')).message, /line 3/);
    assert.match((await refusalOf('// exported\n{"a":1}\n', 'a.jsonl')).message, /line 1/);
    assert.match((await refusalOf('[{"a":1},{"a":', 'a.json')).message, /cut short/);
    assert.match((await refusalOf('[]', 'a.json')).message, /no records/);
    assert.match((await refusalOf('7', 'a.json')).message, /single value/);
  });
});

describe('columns', () => {
  test('arrays and typed arrays', async () => {
    const controller = createGridController();
    ok(
      await importColumns(controller, {
        n: Float64Array.of(1, NaN),
        big: BigInt64Array.of(1n, 2n ** 60n),
        day: [new Date('2024-03-10'), null],
      }),
    );
    assert.deepEqual(tableOf(controller).rows, [
      [1, 1, '2024-03-10'],
      [null, String(2n ** 60n), null],
    ]);
    const uneven = await importColumns(controller, { a: [1, 2], b: [1] });
    assert.match(uneven.ok ? '' : uneven.message, /"b".*2 values/);
  });

  for (const options of [{}, { useDate: true, useBigInt: true, useDecimalInt: true }]) {
    test(`an Arrow table, read with ${JSON.stringify(options)}`, async () => {
      const data = {
        name: ['a', null],
        day: [new Date('2024-03-10'), null],
        at: [new Date('2024-03-10T02:30:00Z'), null],
        n: [5n, 6n],
        cost: [12.25, -1],
        list: [[1, 2], []],
      };
      const bytes = tableToIPC(
        tableFromArrays(data, { types: { day: dateDay(), at: timestamp(), n: int64(), cost: decimal(10, 2) } }),
        {},
      );
      const controller = createGridController();
      ok(await importArrow(controller, tableFromIPC(bytes!, options)));
      assert.deepEqual(tableOf(controller).rows, [
        ['a', '2024-03-10', '2024-03-10T02:30:00', 5, 12.25, '[1,2]'],
        [null, null, null, 6, -1, '[]'],
      ]);
    });
  }
});
