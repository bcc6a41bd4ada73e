import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { ALL_FAMILIES } from '../../../src/formula/functions/all.js';
import { evaluate } from '../support.js';
import { examples, SEEDED } from './examples.js';

examples('huge arguments end at once, in the right answer or an error', {
  'FACT(1E300)': '#NUM!',
  'FACTDOUBLE(1E17)': '#NUM!',
  'COMBIN(1E300,1E200)': '#NUM!',
  'COMBIN(1E15,1E15-1)': 1e15,
  'LCM(2^52,3,5)': '#NUM!',
  'WORKDAY(1,1E300)': '#NUM!',
  'WORKDAY.INTL(2958000,-1E6,"1111110")': '#NUM!',
  'EDATE(1,1E300)': '#NUM!',
  'DATE(2000,1E17,-1E17)': '#NUM!',
  'TIME(1,-1E300,0)': '#NUM!',
  'REPT("ab",1E9)': '#VALUE!',
  'REPT("",1E300)': '',
  'SUBSTITUTE(REPT("a",1E6),"a",REPT("b",1E6))': '#LIMIT!',
  'CONCAT(REPT("a",1E6),"b")': '#LIMIT!',
  'TEXTJOIN(REPT("a",1E6),FALSE,X1:X9999)': '#LIMIT!',
  'TEXT(REPT("a",1E6),"@@")': '#LIMIT!',
  'FIND("b"&REPT("a",5E5),REPT("a",1E6))': '#LIMIT!',
  'TEXTAFTER(REPT("a",1E6),REPT("a",5E5)&"b")': '#LIMIT!',
  'TEXTSPLIT(REPT(",",9999)&REPT(";",9999),",",";")': '#LIMIT!',
  'COUNTA(UPPER(IF(SEQUENCE(99999),REPT("a",1E6))))': 99_999,
  'COUNTA(UPPER(SEQUENCE(99999)&REPT("a",9E5)))': '#LIMIT!',
  'LEN(TRIM(REPT(" ",999999)&"a"))': 1,
  'NUMBERVALUE(REPT("1",999999)&"x")': '#VALUE!',
  'REGEXTEST(REPT("a",99)&"!","^(a+)+$")': false,
  'REGEXTEST("a",REPT("a{1000}",999))': '#LIMIT!',
  'REGEXREPLACE(REPT("a",9999),"a.*z{500}|a","")': '#LIMIT!',
  'REGEXREPLACE(REPT("a",9999),".+",REPT("$0",9999))': '#LIMIT!',
});

const ODD_ARGUMENTS = [
  ...['0', '1', '-1', '0.5', '60', '2958465', '1E17', '-1E308', '1E308', '1E-307', 'TRUE', 'X1', '#N/A'],
  ...['""', '"a"', '"😀"', '"$9(["', 'REPT("9",400)', '{1,"a";-1,0}', 'W1:X2'],
];

const isValue = (value: unknown) => ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);

test('odd arguments give a value or an error, never an exception', () => {
  const categories = ['Math', 'Text', 'Date and time', 'Information', 'Statistics'];
  for (const { functions } of ALL_FAMILIES.filter(({ category }) => categories.includes(category))) {
    for (const { name, params } of functions) {
      const written = params.filter(({ passing }) => passing !== 'frame').flatMap((param) => param.repeats ?? param);
      const call = fc.tuple(...written.map(() => fc.constantFrom(...ODD_ARGUMENTS))).map((args) => `=${name}(${args})`);
      fc.assert(
        fc.property(call, (formula) => assert.ok([evaluate(formula)].flat(2).every(isValue))),
        { ...SEEDED, numRuns: 12 },
      );
    }
  }
});
