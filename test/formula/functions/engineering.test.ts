// The numbers given to `near` were computed by LibreOffice or, where it has no exact answer, by mpmath and SciPy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { evaluate } from '../support.js';
import { examples, SEEDED } from './examples.js';
import { assertNear, near } from './near.js';

near('error functions, complex powers and units', {
  'ERF(0.745)': 0.7079289200957,
  'ERF(3,4)': 2.207507974072e-5,
  'ERFC(10)': 2.088487583763e-45,
  'IMREAL(IMPOWER("2+3i",3))': -46.0,
  'IMAGINARY(IMPOWER("2+3i",-1.5))': -0.1453827107519,
  'IMAGINARY(IMTAN("4+3i"))': 1.000709536067,
  'IMREAL(IMCSCH("4+3i"))': -0.03627588962863,
  'CONVERT(68,"F","C")': 20.0,
  'CONVERT(100,"Reau","Rank")': 716.67,
  'CONVERT(6,"mi","km")': 9.656064,
  'CONVERT(3,"Gibyte","Mbit")': 25769.803776,
  'CONVERT(2,"km2","ha")': 200.0,
  'CONVERT(2,"gal","cm3")': 7570.823568,
});

test('Bessel functions are right to seven digits, left of zero too', () => {
  assertNear('BESSELI(-10,0)', 2815.716628, 1e-6);
  assertNear('BESSELI(-10,3)', -1758.380717, 1e-6);
  assertNear('BESSELJ(1.9,2)', 0.3299257277, 1e-6);
  assertNear('BESSELK(1.5,1)', 0.2773878005, 1e-6);
  assertNear('BESSELY(2.5,1)', 0.145918138, 1e-6);
});

examples('complex numbers as text', {
  'COMPLEX(0,-1,"j")': '-j',
  'COMPLEX(1,1,"I")': '#VALUE!',
  'IMSUM("1e2+i","-i",{1,2})': '103',
  'IMSUM("i","j")': '#VALUE!',
  'IMPRODUCT("1+2j",3)': '3+6j',
  'IMDIV("-238+240i","10+24i")': '5+12i',
  'IMDIV("1E200i","1E200")': 'i',
  'IMDIV(1,0)': '#NUM!',
  'IMTAN("1000i")': 'i',
  'IMREAL("23i")': 0,
  'IMREAL("2+3")': '#NUM!',
  'IMREAL(TRUE)': '#VALUE!',
});

examples('bases, bits and units at their edges', {
  'DEC2HEX(-1)': 'FFFFFFFFFF',
  'DEC2BIN(512)': '#NUM!',
  'HEX2BIN("F",8)': '00001111',
  'HEX2BIN("F",3)': '#NUM!',
  'BITXOR(2^47+1,3)': 2 ** 47 + 2,
  'BITLSHIFT(1,48)': '#NUM!',
  'BITLSHIFT(12,-2)': 3,
  'CONVERT(1,"min","s")': 60,
  'CONVERT(1,"kg","m")': '#N/A',
  'CONVERT(1,"kft","m")': '#N/A',
  'CONVERT(1,"kim","m")': '#N/A',
  'CONVERT(1,"constructor","constructor")': '#N/A',
});

test('a number survives the round through every base', () => {
  fc.assert(
    fc.property(fc.integer({ min: -512, max: 511 }), (n) => {
      assert.equal(evaluate(`=HEX2DEC(OCT2HEX(BIN2OCT(DEC2BIN(${n}))))`), n);
      assert.equal(evaluate(`=OCT2DEC(HEX2OCT(BIN2HEX(OCT2BIN(DEC2OCT(${n})))))`), n);
    }),
    SEEDED,
  );
});
