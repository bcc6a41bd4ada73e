import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseNumber } from 'numfmt';
import * as v from 'valibot';
import { cellValue, rowId } from '../../src/operations/input/fields.js';
import { longList } from '../../src/operations/input/long-list.js';
import { readRow, readRows } from '../../src/operations/rows/read-rows.js';
import { updatePlacement, place } from '../../src/query/view/placement.js';
import { applyRowPatch } from '../../src/store/patches/apply-rows.js';
import { cellAt, cellsOf, mapCells } from '../../src/store/vectors/cells.js';
import { Dictionary } from '../../src/store/vectors/dictionary.js';
import { loadSheet } from '../../src/store/load.js';
import { differencesOf, differingRows } from '../../src/store/rows/order-differences.js';
import { RowIds } from '../../src/store/rows/row-ids.js';
import { RowOrder } from '../../src/store/rows/row-order.js';
import { SlotSet, slotRange } from '../../src/store/rows/slots.js';
import { toScalar } from '../../src/values/convert.js';
import { ERRORS } from '../../src/values/scalar.js';
import { displayText, plainDecimal, roundTo15Digits } from '../../src/values/text.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });
const listOf = (length, itemAt) => Array.from({ length }, (_, i) => itemAt(i));
const valuesIn = (cells) => listOf(cells.length, (i) => cellAt(cells, i));

const LENGTH = 3500;
const stray = fc.constantFrom(null, undefined, 'N/A', '12', '2025-03-01', '', true, NaN, Infinity, -0, 0.5);
/** Several chunks of numbers, with a few other values among them. */
const mostlyNumbers = fc
  .tuple(fc.nat(3), fc.array(fc.tuple(fc.nat(LENGTH - 1), stray), { maxLength: 4 }))
  .map(([step, strays]) => {
    const values: unknown[] = listOf(LENGTH, (i) => i * step);
    for (const [at, value] of strays) values[at] = value;
    return values;
  });
const stretch = fc.oneof(
  fc.constant([0, LENGTH]),
  fc.tuple(fc.constantFrom(0, 1, 1024), fc.integer({ min: 1025, max: LENGTH + 1200 })),
);

test('a column reads, compares and keeps its old versions as a plain array does, though they share memory', () => {
  const writes = fc.array(fc.tuple(stretch, mostlyNumbers, fc.nat(LENGTH)), { maxLength: 3 });
  check(
    80,
    mostlyNumbers,
    fc.constantFrom('number', 'date', 'any'),
    writes,
    stretch,
    (given, type, steps, [from, to]) => {
      const { input } = loadSheet({ columns: [{ id: 'x', type }], rows: given.map((x) => ({ x })) }).columns[0];
      const versions = [{ vector: input, plain: given.map((value) => toScalar(value, type)) }];
      for (const [[top, bottom], values, single] of steps) {
        const { vector, plain } = versions[versions.length - 1];
        const written = listOf(bottom - top, (i) => toScalar(values[i % LENGTH], 'any'));
        const cells = cellsOf(written);
        const writer = vector.write();
        writer.setAll(slotRange(top, bottom), cells);
        writer.set(single, -1);
        const next = [...plain];
        written.forEach((value, i) => (next[top + i] = value));
        next[single] = -1;
        versions.push({ vector: writer.finish(), plain: next });
        assert.deepEqual(valuesIn(cells), written);
      }
      for (const { vector, plain } of versions) {
        assert.deepEqual(
          valuesIn(vector.gather(slotRange(from, to))),
          listOf(to - from, (i) => plain[from + i] ?? null),
        );
        const differing = listOf(2 * LENGTH, (i) => i).filter(
          (i) => (plain[i] ?? null) !== (versions[0].plain[i] ?? null),
        );
        assert.deepEqual([...vector.changedSlots(input)], differing);
      }
    },
  );
});

test('texts get the same codes in batches as one by one', () => {
  check(8, fc.constantFrom(3, 900, 17_000, 23_000, 29_000), fc.constantFrom('', 'é', '語'), (distinct, prefix) => {
    const others = [null, true, false, ERRORS.na, 7, ''];
    const values = listOf(30_000, (i) =>
      i % 50 ? prefix + ((i * 7919) % distinct) : others[(i / 50) % others.length],
    );
    const [batched, single] = [new Dictionary(), new Dictionary()];
    const codes = listOf(30, (i) => [...batched.codesOf(values.slice(i * 1000, i * 1000 + 1000))]).flat();
    assert.deepEqual(
      codes,
      values.map((value) => single.codeOf(typeof value === 'number' ? null : value)),
    );
    assert.deepEqual(batched.values, [...new Set([null, false, true, ...values.filter((value) => value !== 7)])]);
  });
});

test('a change made once for each distinct value is the change made to each item', () => {
  const change = (value) => (typeof value === 'string' ? [`${value}!`, value.length, null][value.length % 3] : value);
  check(6, fc.constantFrom(3, 900, 29_000), fc.constantFrom(null, 7, 'x'), (distinct, other) => {
    const values = listOf(60_000, (i) => (i % 50 ? `t${(i * 7919) % distinct}` : other));
    assert.deepEqual(valuesIn(mapCells(cellsOf(values), change)), values.map(change));
  });
});

test('ids find the same slots in batches as one by one', () => {
  const id = fc.nat(9000).chain((n) => fc.constantFrom(n, `${n}`, `r${n}`, `r${n}_`, `k${n}`));
  check(10, fc.array(id, { minLength: 1100, maxLength: 1200 }), (ids) => {
    const rowIds = new RowIds(8000, (slot) => [slot, `k${slot}`, undefined, `r${slot}`][slot % 4]);
    assert.deepEqual(
      [...rowIds.slotsOf(ids)],
      ids.map((one) => rowIds.slotOf(one)),
    );
  });
});

test('a set of slots takes ranges as it takes their members', () => {
  check(200, fc.array(fc.tuple(fc.nat(200), fc.nat(100)), { maxLength: 4 }), (ranges) => {
    const set = new SlotSet();
    for (const [from, length] of ranges) set.addAll(slotRange(from, from + length));
    const members = [...new Set(ranges.flatMap(([from, length]) => listOf(length, (i) => from + i)))];
    assert.equal(set.size, members.length);
    assert.deepEqual(
      [...set.toSlots()],
      members.sort((a, b) => a - b),
    );
  });
});

test('a long order and its view follow single inserts, removals and moves as if they were built afresh', () => {
  const position = fc.oneof(fc.nat(5), fc.nat(1400));
  const steps = fc.array(fc.tuple(fc.constantFrom('insert', 'remove', 'move'), position, position, fc.boolean()), {
    maxLength: 12,
  });
  check(60, steps, fc.boolean(), (changes, isSorted) => {
    const plain = listOf(1500, (i) => i);
    let order = RowOrder.natural(plain.length);
    const shown = plain.filter((slot) => slot % 3 !== 1).sort((a, b) => (isSorted ? b - a : a - b));
    let view = place(order, { rows: RowOrder.of(Uint32Array.from(shown)), levels: [] }, !isSorted);
    let freshView = view;
    changes.forEach(([kind, at, to, isShown], step) => {
      const slot = kind === 'insert' ? 2000 + step : plain.splice(at, 1)[0];
      if (kind !== 'remove') plain.splice(to, 0, slot);
      const earlier = order;
      if (kind === 'insert') order = order.inserting(Uint32Array.of(slot), Uint32Array.of(to));
      else if (kind === 'remove') order = order.removing(Uint32Array.of(at));
      else {
        const slots = Uint32Array.from(plain.slice(Math.min(at, to), Math.max(at, to) + 1));
        const { result, inverse } = applyRowPatch(order, { kind: 'orderRows', sheetId: '', slots, isMove: true });
        assert.deepEqual(applyRowPatch(result, inverse[0] as never).result.slots, order.slots);
        order = result;
      }
      // These come first, since they take a short cut only until the whole list has been asked for.
      assert.deepEqual([...order.slotsBetween(to, to + 9)], plain.slice(to, to + 9));
      assert.deepEqual([...order.slotsAt(Uint32Array.of(0, at))], [plain[0], plain[at]]);
      assert.deepEqual([...order.slots], plain);
      const [before, after] = [earlier, order].map(({ slots }) => RowOrder.of(slots.slice()));
      assert.deepEqual(differingRows(earlier, order), differingRows(before, after));
      assert.deepEqual(differencesOf(earlier, order), differencesOf(before, after));
      for (const probe of [slot, 0, 3, at, to, 1499, 2000, 5000])
        assert.equal(order.rowOf(probe), plain.indexOf(probe));
      if (!isShown) return;
      view = updatePlacement(view, order);
      freshView = updatePlacement(freshView, RowOrder.of(Uint32Array.from(plain)));
      assert.deepEqual(view.present.rows.slots, freshView.present.rows.slots);
    });
  });
});

test('a long list is taken and refused just as valibot takes and refuses it', () => {
  const item = v.strictObject({ rowId, value: v.optional(cellValue), name: v.string(), on: v.optional(v.boolean()) });
  const anything = fc.constantFrom('a', '', 1, NaN, true, null, undefined, {}, [], { error: '#N/A' });
  const right = fc.record(
    { rowId: fc.nat(), name: fc.string(), value: fc.nat(), on: fc.boolean() },
    { requiredKeys: ['rowId', 'name'], noNullPrototype: true },
  );
  const altered = fc
    .tuple(right, fc.constantFrom('rowId', 'value', 'name', 'on', 'other'), anything)
    .map(([fields, name, value]) => ({ ...fields, [name]: value }));
  const partial = right.map(({ name: _, ...rest }) => rest);
  check(400, fc.array(fc.oneof(right, right, altered, partial, anything), { maxLength: 2 }), (list) => {
    const [quick, plain] = [v.safeParse(longList(item), list), v.safeParse(v.array(item), list)];
    assert.deepEqual([quick.success, quick.output], [plain.success, plain.output]);
  });
});

test('rows read together are the rows read one by one', () => {
  const value = fc.oneof(stray, fc.constantFrom('2025-03-01T10:00', '1999-12-31', 45_000));
  check(50, fc.array(fc.record({ day: value, constructor: value })), (rows) => {
    const sheet = loadSheet({
      columns: [{ id: 'day', type: 'date' }, { id: 'id' }, { id: 'constructor', type: 'any' }],
      rows,
    });
    assert.deepEqual(
      readRows(sheet, sheet.columns, sheet.order.slots),
      rows.map((_, slot) => readRow(sheet, sheet.columns, slot)),
    );
  });
});

test('numbers are rounded and written as by the 15 digits that a spreadsheet keeps', () => {
  const decimal = fc.tuple(fc.maxSafeInteger(), fc.integer({ min: -22, max: 3 })).map(([n, power]) => +`${n}e${power}`);
  const short = fc.tuple(fc.integer(), fc.nat(6)).map(([n, places]) => n / 10 ** places);
  const nearlyWhole = fc.nat(99_999).map((n) => n + 2 ** -37);
  check(3000, fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), decimal, short, nearlyWhole), (value) => {
    const rounded = +value.toPrecision(15);
    assert.equal(roundTo15Digits(value) + 0, rounded + 0);
    assert.equal(
      displayText(value, { type: 'number', locale: 'en' }),
      String(Number.isSafeInteger(value) ? value : rounded),
    );
  });
});

test('a plain decimal is the number that the full parser reads', () => {
  const text = fc.oneof(
    fc.stringMatching(/^-?[1-9]\d{0,15}([.,]\d{1,20})?$/, { size: 'medium' }),
    fc.stringMatching(/^[-+\d.,e ]{1,6}$/),
  );
  check(2000, text, fc.constantFrom('en', 'de', 'fr', 'de-CH', 'ja'), (given, locale) => {
    const quick = plainDecimal(given, locale);
    if (quick !== undefined) assert.equal(quick, parseNumber(given, { locale })!.value + 0);
  });
  assert.deepEqual([plainDecimal('-12.5', 'en'), plainDecimal('12.500', 'de')], [-12.5, undefined]);
  assert.equal(plainDecimal('0,000000000000004512345678901239', 'de'), 4.51234567890123e-15);
});

test('ids come back as they were given, whether or not their chunk is packed', () => {
  const odd = fc.tuple(fc.nat(2999), fc.constantFrom(7, undefined, 'x'.repeat(70_000), '\ud83d', '語'));
  check(20, fc.uniqueArray(odd, { maxLength: 2, selector: ([, id]) => id }), (odds) => {
    const given: (string | number | undefined)[] = listOf(3000, (i) => `k${i}`);
    for (const [slot, id] of odds) given[slot] = id;
    const rowIds = new RowIds(given.length, (slot) => given[slot]);
    for (let i = 0; i < 1200; i++) given[rowIds.claim(`new ${i}`)] = `new ${i}`;
    assert.deepEqual(
      listOf(4200, (slot) => rowIds.givenId(slot)),
      given,
    );
    assert.ok(given.every((id, slot) => id === undefined || rowIds.slotOf(id) === slot));
  });
});
