import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as v from 'valibot';
import { cellValue, rowId } from '../../src/operations/input/fields.js';
import { longList } from '../../src/operations/input/long-list.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });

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
