import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseNumber } from 'numfmt';
import { readOperand } from '../../src/values/reading/excel-forms.js';
import { displayText, roundTo15Digits } from '../../src/values/text.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });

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

test('a decimal in arithmetic is the number that Excel reads', () => {
  const text = fc.oneof(
    fc.stringMatching(/^-?[1-9]\d{0,15}([.,]\d{1,20})?$/, { size: 'medium' }),
    fc.stringMatching(/^[-+\d.,e ]{1,6}$/),
  );
  check(2000, text, fc.constantFrom('en', 'de', 'fr', 'de-CH', 'ja'), (given, locale) => {
    const parsed = /^[-+]?\d+$/.test(given) ? undefined : parseNumber(given, { locale });
    if (parsed) assert.equal(readOperand(given, locale, 0)! + 0, parsed.value + 0);
  });
  assert.deepEqual([readOperand('-12.5', 'en', 0), readOperand('12.500', 'de', 0)], [-12.5, 12_500]);
  assert.equal(readOperand('0,000000000000004512345678901239', 'de', 0), 4.51234567890123e-15);
});
