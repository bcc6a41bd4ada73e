import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { atOnce } from '../../src/base/slices.js';
import { markCells, markVector } from '../../src/query/filter/scan.js';
import { textTest } from '../../src/query/filter/text-test.js';
import { loadSheet } from '../../src/store/tables/load.js';
import { slotRange } from '../../src/store/rows/slots.js';
import { cellsOf } from '../../src/store/vectors/cells.js';
import { Vector } from '../../src/store/vectors/vector.js';
import { displayText } from '../../src/values/text.js';
import { ok, refused } from '../controller/support.js';
import { idsWhere, listOf, sales } from './support.js';
import { arrayOf, check, number, scalar, textOf } from './arbitraries.js';

const [marksOfVector, marksOfCells] = [atOnce(markVector), atOnce(markCells)];

const matching = (grid, op, value) => ok(grid.query({ where: { column: 'x', op, value } })).rows.flat();

describe('conditions', () => {
  it('read values in the type of the column', () => {
    const grid = sales();
    assert.equal(idsWhere(grid, { column: 'Unit price', op: 'gte', value: '10' }), 'ad');
    assert.equal(idsWhere(grid, { column: 'day', op: 'eq', value: '2025-Q1' }), 'ab');
    assert.equal(idsWhere(grid, { column: 'day', op: 'lte', value: '2025-03' }), 'abd');
    assert.equal(idsWhere(grid, { column: 'day', op: 'gt', value: new Date('2025-03-31') }), 'c');
    assert.equal(idsWhere(grid, { column: 'day', op: 'starts_with', value: '2024' }), 'd');
    assert.equal(idsWhere(grid, { column: 'qty', op: 'in', value: ['n/a', 0] }), 'de');
    assert.deepEqual(matching(listOf('text', ['007', '7', 7]), 'eq', 7), ['7', 7]);
    assert.deepEqual(matching(listOf('text', ['007', '7', 7]), 'eq', '007'), ['007']);
  });

  it('overlook binary residue, and nothing larger', () => {
    const grid = listOf('number', [0.1 + 0.2, 0.30000000000001, 2 ** 53 - 1, 2 ** 53 - 2]);
    assert.deepEqual(matching(grid, 'eq', 0.3), [0.1 + 0.2]);
    assert.deepEqual(matching(grid, 'eq', 2 ** 53 - 2), [2 ** 53 - 2]);
  });

  it('tell blank, empty text and zero apart', () => {
    const grid = listOf('any', [null, '', 0]);
    assert.deepEqual(
      [matching(grid, 'is_null'), matching(grid, 'eq', ''), matching(grid, 'eq', 0)],
      [[null], [''], [0]],
    );
    assert.deepEqual(matching(grid, 'neq', 0), [null, '']);
  });

  it('take the signs of patterns literally', () => {
    assert.deepEqual(matching(listOf('text', ['a.c (1)', 'abc 1']), 'contains', '.C ('), ['a.c (1)']);
  });

  for (const [where, message] of [
    [{ column: 'price', op: 'gt', value: 'cheap' }, /"cheap" can't be compared with the number column "price"/],
    [{ column: 'price', op: 'in', value: [10, 'cheap'] }, /"cheap" can't be compared/],
    [{ column: 'price', op: 'eq', value: '' }, /is_null/],
    [{ column: 'price', op: 'eq', value: [1, 2] }, /use "in"/],
    [{ column: 'day', op: 'eq', value: '31/03/2025' }, /ISO text/],
    [{ column: 'day', op: 'gte', value: 2025 }, /ISO text/],
    [{ column: 'day', op: 'contains', value: 'March' }, /ISO text/],
    [{ column: 'item', op: 'gt', value: 5 }, /convert the column/],
    [{ column: 'qty', op: 'between', value: [5, 1] }, /low is above/],
    [{ column: 'qty', op: 'between', value: 5 }, /\[low, high\]/],
    [{ column: 'qty', op: 'eq' }, /needs a value/],
    [{ not: { column: 'qty', op: 'near', value: 1 } }, /no op "near"/],
    [{ and: [] }, /at least one/],
    [{ and: ['=TRUE'], or: ['=TRUE'] }, /can't have the field/],
    ['=10/[@qty]>1', /#VALUE! in row 5 \(id "d"\)/],
    ['=[@item]', /the text "pen" in row 2/],
  ]) {
    it(`refuse ${JSON.stringify(where)}`, () => void refused(sales().query({ where }), 'invalid_argument', message));
  }

  it('refuse a bound of a kind that an untyped column lacks', () => {
    const where = { column: 'x', op: 'gt', value: '2025-01-01' };
    refused(listOf('any', [45_700, null]).query({ where }), 'invalid_argument', /holds no text/);
    assert.equal(ok(listOf('any', [null]).query({ where })).total, 0);
  });

  it('may come as JSON text, or as a list of which all must hold', () => {
    assert.equal(idsWhere(sales(), '[{"column":"item","op":"=","value":"pen"},"=[@price]>10"]'), 'd');
  });

  it('let an earlier part shield a formula from rows that it would fail on', () => {
    assert.equal(idsWhere(sales(), { and: [{ column: 'qty', op: '>', value: 0 }, '=10/[@qty]>3'] }), 'ab');
  });

  it('are refused past the limit on nesting', () => {
    const nested = (depth) => (depth === 1 ? '=TRUE' : { not: nested(depth - 1) });
    assert.equal(idsWhere(sales(), nested(63)), 'abcde');
    refused(sales().query({ where: nested(66) }), 'limit_exceeded', /nesting/);
  });
});

describe('dates written as ISO text in formulas', () => {
  it('are dates in a condition, on either side and at any depth', () => {
    const grid = sales();
    assert.equal(idsWhere(grid, '=[@day]>="2025-03-31"'), 'bc');
    assert.equal(idsWhere(grid, '"2025-03-31"=[@day]'), 'b');
    assert.equal(idsWhere(grid, '=AND([@day]+1>"2025-03-31",[@day]<"2025-03-31T12:00",[@item]="ink")'), 'b');
    assert.equal(idsWhere(grid, '=[@day]>"1850-01-01"'), 'abcde');
    assert.equal(idsWhere(grid, '=[@day]="N/A"'), '');
    assert.equal(idsWhere(grid, '=TEXT([@day],"yyyy-mm-dd")="2025-03-31"'), 'b');
    assert.equal(ok(grid.deleteRows({ where: '=AND([@day]<>"",[@day]<"2025-01-01")' })).rowsAffected, 1);
  });

  it('are refused when spelt another way', () => {
    for (const where of ['=[@day]<"3/4/2025"', '=[@day]="2025-03"', '=[@day]<"March"'])
      refused(sales().deleteRows({ where }), 'invalid_argument', /compares a date with the text/);
  });

  it('are dates in aggregates, updates and columns', () => {
    const formula = '=IF([@day]>="2025-03-31",1,0)';
    const grid = sales({}, { qty: { formula } });
    ok(grid.addColumn({ id: 'late', formula }));
    ok(grid.updateRows({ set: [{ column: 'price', formula }] }));
    const aggregate = [{ formula }, { column: 'qty' }, { column: 'late' }, { column: 'price' }];
    assert.deepEqual(ok(grid.query({ aggregate: aggregate.map((term) => ({ fn: 'sum', ...term })) })).rows, [
      [2, 2, 2, 2],
    ]);
  });

  it('never pass for the dates of a computed column', () => {
    const def = { id: 'first', type: 'date', formula: '=TEXT([@day],"yyyy-mm")&"-01"' };
    refused(sales().addColumn(def), 'invalid_argument', /DATEVALUE/);
  });

  it('are what an update stores for a date in a text column', () => {
    const grid = sales();
    ok(grid.updateRows({ rowIds: ['a'], set: [{ column: 'item', formula: '=[@day]+1' }] }));
    assert.equal(ok(grid.getCell('a', 'item')).value, '2025-01-16');
  });
});

it('takes a condition on the row id, though no column shows it', () => {
  const grid = sales();
  assert.equal(idsWhere(grid, { column: 'id', op: 'in', value: ['d', 'b'] }), 'bd');
  ok(grid.setFilter({ column: 'id', op: 'neq', value: 'a' }));
  assert.equal(ok(grid.query({ scope: 'view', select: ['id'] })).rows.join(''), 'bcde');
});

it("a test on text marks the same cells in a host's rows as in encoded ones", () => {
  check(60, arrayOf(scalar, 700), textOf('aBÉ1.', 2), fc.boolean(), (values, text, atStart) => {
    const wanted = textTest({ text, atStart }, [{ type: 'any', locale: 'en' }]);
    const raw = Vector.lazy(values.length, (slot) => values[slot]);
    const plain = values.map((value) => {
      const at = displayText(value, { type: 'any', locale: 'en' }).toLowerCase().indexOf(text.toLowerCase());
      return +(value !== null && (atStart ? at === 0 : at >= 0));
    });
    assert.deepEqual([...marksOfVector(raw, slotRange(0, values.length), wanted)], plain);
    assert.deepEqual([...marksOfCells(cellsOf(values), wanted)], plain);
  });
});

it('scanning chunks marks the same cells as picking them out, for any list of slots', () => {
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
    assert.deepEqual(marksOfVector(vector, slots, wanted), marksOfCells(picked, wanted));
  });
});

it("a range marks the same cells in a host's rows, the first time and the second, as in encoded ones", () => {
  const strays = fc.array(fc.tuple(fc.nat(2999), fc.constantFrom(null, undefined, 'N/A', '7', NaN)), { maxLength: 3 });
  check(40, strays, fc.nat(3000), fc.boolean(), fc.constantFrom(0, 1, 1500), (others, to, takesBlanks, first) => {
    const rows: unknown[][] = Array.from({ length: 3000 }, (_, i) => [i]);
    for (const [at, value] of others) rows[at] = [value];
    const { values } = loadSheet({ columns: [{ id: 'x', type: 'number' }], rows }).columns[0];
    const [wanted, slots] = [
      { number: { from: 5, to }, other: (value) => takesBlanks && value === null },
      slotRange(first, 3001),
    ];
    const scans = [marksOfVector(values, slots, wanted), marksOfVector(values, slots, wanted)];
    for (const marks of scans) assert.deepEqual(marks, marksOfCells(values.gather(slots), wanted));
  });
});

it('searching numbers finds exactly those whose text holds the search', () => {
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
        [...marksOfCells(cellsOf(numbers), textTest({ text }, [notation]))],
        shown.map((each) => +each.includes(text)),
      );
    },
  );
});
