import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withDecimals } from '../../src/values/decimals.js';

test('a format gains and loses a decimal in each section, and nothing else changes', () => {
  const pairs = [
    ['0', '0.0'],
    ['0.0%', '0.00%'],
    ['#,##0_);[Red](#,##0)', '#,##0.0_);[Red](#,##0.0)'],
    ['[$€-407]#,##0,,"0m"', '[$€-407]#,##0.0,,"0m"'],
    ['0.0E+00', '0.00E+00'],
    ['_($* #,##0_);_($* (#,##0);_($* "-"??_);_(@_)', '_($* #,##0.0_);_($* (#,##0.0);_($* "-"??_);_(@_)'],
  ];
  for (const [fewer, more] of pairs) {
    assert.equal(withDecimals(fewer, 1, 1), more);
    assert.equal(withDecimals(more, 1, -1), fewer);
  }
});

test('a number with no format starts from its own decimals', () => {
  assert.equal(withDecimals(undefined, 1234.56, -1), '0.0');
  assert.equal(withDecimals('General', 7, 1), '0.0');
});

test('dates, fractions, text and whole numbers have no decimal to lose', () => {
  for (const format of ['mm:ss.00', '# ?/10', '@', '#,##0']) assert.equal(withDecimals(format, 1.5, -1), undefined);
});
