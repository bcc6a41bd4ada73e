import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { loadSheet } from '../../src/store/tables/load.js';
import { slotRange } from '../../src/store/rows/slots.js';
import { bytesOfCells, cellAt, cellsOf, mapCells } from '../../src/store/vectors/cells.js';
import { Dictionary } from '../../src/store/vectors/dictionary.js';
import { Vector } from '../../src/store/vectors/vector.js';
import { toScalar } from '../../src/values/convert.js';
import { ERRORS } from '../../src/values/scalar.js';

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
      const versions = [{ vector: input, plain: ['x', ...given.map((value) => toScalar(value, type))] }];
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

test('a column that is written again and again keeps texts in proportion to its cells, and its old versions', () => {
  for (const [rows, length] of [
    [3, 100_000],
    [20_000, 4],
  ]) {
    const textsOf = (round) => listOf(rows, (i) => (i === 1 ? ERRORS.na : `${round} ${i}`.padEnd(length, 'x')));
    const [slots, first] = [slotRange(0, rows), Vector.from(cellsOf(textsOf(0)))];
    const inUse = first.dictionary.bytes;
    let vector = first.with(Uint32Array.of(rows), cellsOf(['kept']));
    for (let round = 1; round < 9; round++) {
      const next = vector.with(slots, cellsOf(textsOf(round)));
      // Every other write comes to nothing, as a rejected draft does.
      if (round % 2 === 0) vector = next;
      assert.deepEqual(valuesIn(next.gather(slotRange(0, rows + 1))), [...textsOf(round), 'kept']);
      assert.ok(Math.max(vector.dictionary.bytes, next.dictionary.bytes) < 5 * inUse);
      const { size } = next.dictionary;
      assert.equal(next.dictionary.values[next.dictionary.codeOf('kept')], 'kept');
      assert.deepEqual([next.dictionary.size, next.dictionary.mayHoldErrors], [size, true]);
    }
    assert.deepEqual(valuesIn(first.gather(slots)), textsOf(0));
  }
});

test('the history counts long texts by their length', () => {
  const bytesOf = (length) => bytesOfCells(cellsOf(listOf(10, (i) => String(i).repeat(length))));
  assert.ok(bytesOf(1) < 1000 && bytesOf(100_000) >= 1_000_000);
});
