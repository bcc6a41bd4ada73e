import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { changed, emptyWorkbook, enter } from '../support.js';
import { cut, insert, remove, stepped, textsOf, type Step } from './support.js';

const ROWS = 30;
const [row, few] = [fc.integer({ min: 1, max: ROWS }), fc.nat({ max: 5 })];
const sheet = fc.constantFrom('Main', 'Main', 'Other');

/** A reference for each row, as filling down writes it. */
const fill = fc.tuple(sheet, few, few, row, fc.nat({ max: 3 })).map(([name, a, b, fixed, kind]) =>
  Array.from({ length: ROWS }, (_, i) => {
    const y = i + 1;
    return `${name}!${[`A${y + a}`, `A${y + a}:B${y + a + b}`, `A$${fixed}:A${y + b}`, `B${y}`][kind]}`;
  }),
);

const STEPS: Record<string, (input) => Step> = {
  insert: ({ name, y, h }) => insert(`${name}!${y}:${y + h}`),
  remove: ({ name, y, h }) => remove(`${name}!${y}:${y + h}`),
  up: ({ name, y, h }) => remove(`${name}!A${y}:C${y + h}`),
  right: ({ name, y, h }) => insert(`${name}!A${y}:A${y + h * 2}`, 'right'),
  cut: ({ name, y, h, to }) => cut(`${name}!A${y}:B${y + h}`, `${name}!A${to}:B${to + h}`),
  scatter:
    ({ name, y, to }) =>
    (edit) => {
      const { id: sheetId } = edit.workbook.sheets.find((other) => other.name === name)!;
      edit.apply({ kind: 'removeRows', sheetId, slots: Uint32Array.from(new Set([y, to])) });
    },
  move:
    ({ name, y, h, to }) =>
    (edit) => {
      const { id: sheetId, order } = edit.workbook.sheets.find((other) => other.name === name)!;
      const slots = [...order.slots];
      slots.splice(to, 0, ...slots.splice(y, h + 1));
      edit.apply({ kind: 'orderRows', sheetId, slots: Uint32Array.from(slots), isMove: true });
    },
};

test('formulas that were filled down follow as each would alone', () => {
  const change = fc.record({ kind: fc.constantFrom(...Object.keys(STEPS)), name: sheet, y: row, h: few, to: row });
  fc.assert(
    fc.property(fc.array(fill, { minLength: 3, maxLength: 3 }), change, (fills, input) => {
      const [shared, apart] = [() => 0, (i: number) => i].map((tagOf) => {
        const workbook = changed(emptyWorkbook('Main', 'Other'), (edit) => {
          enter(edit, { 'Main!H45': 1, 'Other!C45': 1 });
          fills.forEach((references, x) =>
            references.forEach((reference, i) =>
              enter(edit, { [`${'CDE'[x]}${i + 1}`]: `=SUM(${reference})+${tagOf(i)}` }),
            ),
          );
        });
        return Object.entries(textsOf(stepped(workbook, STEPS[input.kind](input))))
          .map(([cell, text]) => `${cell} ${text.split('+')[0]}`)
          .sort();
      });
      assert.deepEqual(shared, apart);
    }),
    { seed: 17, numRuns: 80 },
  );
});
