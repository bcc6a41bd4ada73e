import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aggregateGroups } from '../../src/query/group/aggregate.js';
import { rankTexts } from '../../src/query/sort/collate.js';
import { groupByKeys, oneGroup } from '../../src/query/group/grouping.js';
import { markCells, markVector } from '../../src/query/filter/scan.js';
import { sortedIndexes } from '../../src/query/sort/sort.js';
import { textTest } from '../../src/query/filter/text-test.js';
import { cellAt, cellsOf } from '../../src/store/vectors/cells.js';
import { loadSheet } from '../../src/store/load.js';
import { slotRange } from '../../src/store/rows/slots.js';
import { Vector } from '../../src/store/vectors/vector.js';
import { compareScalars, kindRank } from '../../src/values/compare.js';
import { ERRORS } from '../../src/values/scalar.js';
import { displayText } from '../../src/values/text.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 7, numRuns });
const listOf = (item, maxLength) => fc.array(item, { maxLength, size: 'max' });
const textOf = (letters, maxLength = 6) => fc.string({ unit: fc.constantFrom(...letters), maxLength });
const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer({ min: -5, max: 5 }),
  fc.nat(50).map((step) => 1 + step * 2 ** -45),
  fc.constant(-0),
);
const scalar = fc.oneof(number, textOf('aAbé 1', 3), fc.constantFrom(null, true, false, ERRORS.na));
const cents = fc.integer({ min: -900, max: 90_000 }).map((count) => count / 100);
const column = fc.constantFrom(number, scalar, fc.option(fc.nat(9)), cents, fc.option(cents), textOf('aAb', 2));
const table = fc
  .array(column, { minLength: 1, maxLength: 3 })
  .chain((columns) => listOf(fc.tuple(...columns), 1500).map((rows) => ({ rows, width: columns.length })));
const columnsOf = ({ rows, width }) => Array.from({ length: width }, (_, c) => cellsOf(rows.map((row) => row[c])));

test('sorting agrees with a plain stable sort, with errors and blanks last either way', () => {
  const collator = new Intl.Collator('en');
  const compare = (a, b, isDescending) =>
    Math.max(kindRank(a), 2) - Math.max(kindRank(b), 2) || compareScalars(a, b, collator) * (isDescending ? -1 : 1);
  check(60, table, fc.array(fc.boolean(), { minLength: 3 }), (data, descending) => {
    const { rows } = data;
    const keys = columnsOf(data).map((cells, c) => ({ cells, type: 'any', isDescending: descending[c] }));
    const plain = [...rows.keys()].sort((a, b) =>
      keys.reduce((order, key, c) => order || compare(rows[a][c], rows[b][c], key.isDescending), 0),
    );
    assert.deepEqual([...sortedIndexes(rows.length, keys, 'en')], plain);
  });
});

for (const [locale, letters] of [
  ['en', 'abAB éÉ-1 2_'],
  ['en', ['ß', 's', 'ss', 'æ', 'a', 'e', 'e\u0301', 'é', '\u00ad', '\0']],
  ['cs', 'chCHid'],
  ['da', 'aåAzøæ'],
  ['sv', 'azåäöoü'],
  ['tr', 'iıİIj'],
  ['ru', 'аеёЁяйи z'],
  ['ja', 'かがカーあ亜ｶ'],
  ['th', 'เกขาแ'],
  ['zh', ['中', '文', '啊', '😀', '𠀀', 'a']],
]) {
  test(`texts of ${[...letters].join('').replace('\0', '')} rank as the collator has them in ${locale}`, () => {
    const { compare } = new Intl.Collator(locale);
    const prefix = fc.constantFrom('', 'x'.repeat(300));
    check(3, fc.array(textOf(letters, 9), { minLength: 400, maxLength: 800 }), prefix, (endings, start) => {
      const texts = endings.map((ending) => start + ending);
      const ranks = rankTexts(texts, locale);
      const order = [...texts.keys()].sort((a, b) => compare(texts[a], texts[b]));
      order
        .slice(1)
        .forEach((b, i) => assert.equal(ranks[order[i]] - ranks[b], Math.sign(compare(texts[order[i]], texts[b]))));
    });
  });
}

test('grouping agrees with a map of keys in lower case', () => {
  check(60, table, (data) => {
    const seen = new Map();
    const plain = data.rows.map((row) => {
      const key = JSON.stringify(row.map((value) => (typeof value === 'string' ? value.toLowerCase() : value)));
      if (!seen.has(key)) seen.set(key, seen.size);
      return seen.get(key);
    });
    const { ids, firsts } = groupByKeys(plain.length, columnsOf(data));
    assert.deepEqual([...ids], plain);
    assert.deepEqual(
      [...firsts],
      [...seen.values()].map((id) => plain.indexOf(id)),
    );
  });
});

test("a test on text marks the same cells in a host's rows as in encoded ones", () => {
  check(60, listOf(scalar, 700), textOf('aBÉ1.', 2), fc.boolean(), (values, text, atStart) => {
    const wanted = textTest({ text, atStart }, [{ type: 'any', locale: 'en' }]);
    const raw = Vector.lazy(values.length, (slot) => values[slot]);
    const plain = values.map((value) => {
      const at = displayText(value, { type: 'any', locale: 'en' }).toLowerCase().indexOf(text.toLowerCase());
      return +(value !== null && (atStart ? at === 0 : at >= 0));
    });
    assert.deepEqual([...markVector(raw, slotRange(0, values.length), wanted)], plain);
    assert.deepEqual([...markCells(cellsOf(values), wanted)], plain);
  });
});

test('scanning chunks marks the same cells as picking them out, for any list of slots', () => {
  const values = fc.sample(scalar, { seed: 1, numRuns: 9000 }).map((value, slot) => (slot < 4096 ? slot : value));
  const tests = [
    { number: { from: 0, to: 2000 }, other: (value) => value === null },
    textTest({ text: 'a' }, []),
    textTest({ text: 'q' }, []),
  ];
  check(20, fc.constantFrom(...tests), fc.constantFrom(1, 3, 50), fc.boolean(), (wanted, step, isEncoded) => {
    const vector = isEncoded ? Vector.from(cellsOf(values)) : Vector.lazy(values.length, (slot) => values[slot]);
    const slots = slotRange(0, 13_000)
      .filter((slot) => slot % step === 0)
      .reverse();
    const picked = cellsOf(Array.from(slots, (slot) => values[slot] ?? null));
    assert.deepEqual(markVector(vector, slots, wanted), markCells(picked, wanted));
  });
});

test("a range marks the same cells in a host's rows, the first time and the second, as in encoded ones", () => {
  const strays = fc.array(fc.tuple(fc.nat(2999), fc.constantFrom(null, undefined, 'N/A', '7', NaN)), { maxLength: 3 });
  check(40, strays, fc.nat(3000), fc.boolean(), (others, to, takesBlanks) => {
    const rows: unknown[][] = Array.from({ length: 3000 }, (_, i) => [i]);
    for (const [at, value] of others) rows[at] = [value];
    const { values } = loadSheet({ columns: [{ id: 'x', type: 'number' }], rows }).columns[0];
    const [wanted, slots] = [
      { number: { from: 5, to }, other: (value) => takesBlanks && value === null },
      slotRange(0, 3000),
    ];
    const scans = [markVector(values, slots, wanted), markVector(values, slots, wanted)];
    for (const marks of scans) assert.deepEqual(marks, markCells(values.gather(slots), wanted));
  });
});

test('searching numbers finds exactly those whose text holds the search', () => {
  const format = fc.constantFrom(
    undefined,
    '0',
    '0.00',
    '$#,##0.00',
    '0.0%',
    '#,##0 €',
    '0.00E+00',
    '#,##0,"k"',
    'd mmm yyyy',
  );
  const decimal = fc.tuple(fc.integer(), fc.nat(7)).map(([digits, places]) => digits / 10 ** places);
  const values = fc.array(
    fc.oneof(
      decimal,
      fc.nat(2000).map((n) => n / 200),
      number,
    ),
    { minLength: 20, maxLength: 30 },
  );
  check(
    400,
    values,
    format,
    fc.constantFrom('en', 'de'),
    fc.nat(8),
    fc.nat(5),
    (numbers, pattern, locale, from, length) => {
      const notation = { type: 'number', format: pattern, locale };
      const shown = numbers.map((value) => displayText(value, notation).toLowerCase());
      const text = shown[0].slice(from % shown[0].length).slice(0, length + 1);
      fc.pre(!text.includes('#'));
      assert.deepEqual(
        [...markCells(cellsOf(numbers), textTest({ text }, [notation]))],
        shown.map((each) => +each.includes(text)),
      );
    },
  );
});

test('a long sum keeps every cent, and a spread is right far from zero', () => {
  const aggregate = (fn, values) =>
    cellAt(aggregateGroups(cellsOf(values), oneGroup(values.length), { fn, type: 'number', locale: 'en' }), 0);
  assert.equal(aggregate('sum', Array(100_000).fill(0.1)), 10_000);
  assert.equal(aggregate('stdev', [1e12 + 1, 1e12 + 2, 1e12 + 3]), 1);
  assert.equal(aggregate('sum', [1e308, 1e308]), ERRORS.num);
});
