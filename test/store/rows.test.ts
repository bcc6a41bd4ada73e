import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { place, updatePlacement } from '../../src/query/view/placement.js';
import { applyRowPatch } from '../../src/store/patches/apply-rows.js';
import { differencesOf, differingRows } from '../../src/store/rows/order-differences.js';
import { RowIds } from '../../src/store/rows/row-ids.js';
import { RowOrder } from '../../src/store/rows/row-order.js';
import { SlotSet, slotRange } from '../../src/store/rows/slots.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });
const listOf = (length, itemAt) => Array.from({ length }, (_, i) => itemAt(i));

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
