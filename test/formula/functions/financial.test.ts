// The numbers given to `near` were computed by LibreOffice or, where it has no exact answer, by mpmath and SciPy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { evaluate } from '../support.js';
import { examples, SEEDED } from './examples.js';
import { assertNear, near } from './near.js';

near('loans and rates of return', {
  'FV(0.06/12,10,-200,-500,1)': 2581.40337406,
  'PV(0.08/12,240,500)': -59777.14585119,
  'PMT(0.08/12,10,10000,500,1)': -1078.361285259,
  'IPMT(0.1/12,7,36,8000,300,1)': -56.05772785174,
  'PPMT(0.1/12,7,36,8000,300)': -208.792778125,
  'NPER(0.01,-100,-1000,10000,1)': 59.67386567429,
  'RATE(360,-1200,200000)': 0.005005825006762,
  'RATE(10,0,-1000,2500)': 0.09595822638522,
  'RATE(60,-500,0,40000,1)': 0.009072994445666,
  'RATE(5,-100,100)': 0.9659482366455,
  'RATE(480,-900,150000)': 0.005586087796238,
  'IRR({-100,230,-132})': 0.1,
  'IRR({-100,230,-132},0.3)': 0.2000000000001,
  'IRR({-1000,230,200,125,200,10},5)': -0.1015006760536,
});

near('dated cash flows and running totals', {
  'XNPV(0.09,{-10000,2750,4250,3250,2750},{39448,39508,39751,39859,39904})': 2086.647602032,
  'XIRR({-10000,2750,4250,3250,2750},{39448,39508,39751,39859,39904})': 0.3733625335188,
  'XIRR({-10000,2750,250,1250},{39448,39508,39751,39859})': -0.7435764823036,
  'MIRR({-120,39,-30,21,97,46},0.1,0.12)': 0.108507752794,
  'CUMIPMT(0.09/12,360,125000,13,24,0)': -11135.23213075,
  'CUMPRINC(0.09/12,360,125000,1,24,1)': -2705.313644133,
  'RRI(96,10000,11000)': 0.0009933073762913,
});

near('depreciation', {
  'DB(1000000,100000,6,7,7)': 15845.09847385,
  'DB(1000000,100000,6,1,7)': 186083.3333333,
  'DB(1000000,100000,6,6)': 46722.51828062,
  'DDB(2400,300,10,10)': 22.1225472,
  'VDB(2400,300,120,6,18,1.5)': 311.8089366582,
  'VDB(2400,300,10,0,0.875,1.5)': 315.0,
  'VDB(2400,0,10,6,9,2,TRUE)': 307.0230528,
  'VDB(2400,0,10,6,9)': 471.8592,
  'AMORLINC(2400,39679,39813,300,0,0.15,1)': 131.8032786885,
  'AMORLINC(2400,39679,39813,300,1,0.15,1)': 360.0,
  'AMORLINC(2400,39679,39813,300,6,0.15,0)': 168.0,
  'AMORLINC(2400,39679,39813,300,7,0.15,0)': 0.0,
  'AMORDEGRC(2400,39679,39813,300,0,0.15,1)': 330.0,
  'AMORDEGRC(2400,39679,39813,300,1,0.15,1)': 776.0,
  'AMORDEGRC(2400,39679,39813,300,3,0.15,1)': 303.0,
  'AMORDEGRC(2400,39679,39813,300,5,0.15,1)': 158.0,
  'AMORDEGRC(2400,39679,39813,300,6,0.15,1)': 0.0,
});

near('coupons, bonds and bills', {
  'COUPDAYBS(40568,40862,2,1)': 71.0,
  'COUPDAYS(40568,40862,2,1)': 181.0,
  'COUPDAYSNC(40568,40862,2,0)': 110.0,
  'COUPNCD(45301,46081,4,1)': 45351.0,
  'COUPPCD(45400,46081,2,0)': 45351.0,
  'COUPPCD(45400,46264,2,0)': 45351.0,
  'COUPNUM(39107,39767,2,1)': 4.0,
  'PRICE(39493,43054,0.0575,0.065,100,2,0)': 94.63436162132,
  'PRICE(39493,43054,0.0575,0.065,100,4,1)': 94.61509395214,
  'YIELD(39493,42689,0.0575,95.04287,100,2,0)': 0.06500000688076,
  'YIELD(39493,42689,0.01,120,100,2,0)': -0.01164542677777,
  'DURATION(39448,42370,0.08,0.09,2,1)': 5.993774955545,
  'MDURATION(39448,42370,0.08,0.09,2,1)': 5.735669813919,
  'DURATION(43282,54058,0.08,0.09,2,0)': 10.91914528159,
  'ODDLPRICE(39485,39614,39370,0.0375,0.0405,100,2,0)': 99.87828601472,
  'ODDLYIELD(39558,39614,39440,0.0375,99.875,100,2,0)': 0.04519223562917,
  'PRICEDISC(39494,39508,0.0525,100,2)': 99.79583333333,
  'YIELDDISC(39494,39508,99.795,100,2)': 0.05282257198686,
  'PRICEMAT(39493,39551,39397,0.061,0.061,0)': 99.98449887556,
  'PRICEMAT(39493,39951,39397,0.061,0.07,3)': 98.83232625551,
  'YIELDMAT(39522,39755,39394,0.0625,100.0123,0)': 0.06095433369154,
  'RECEIVED(39493,39583,1000000,0.0575,2)': 1014584.654407,
  'INTRATE(39493,39583,1000000,1014420,2)': 0.05768,
  'TBILLEQ(39538,39600,0.0914)': 0.09415149356594,
});

examples('a rate that does not exist is an error', {
  'IRR({1,2,3})': '#NUM!',
  'IRR({100,-10,100})': '#NUM!',
  'IRR({-1000,230,200},-10)': '#VALUE!',
  'IRR({0,0,100,-10,100})': '#NUM!',
  'RATE(12,100,1000)': '#NUM!',
  'RATE(12,100,0)': '#NUM!',
  'XIRR({100,-10,100},{1,400,800})': '#NUM!',
});

examples('terms that make no sense are refused', {
  'PRICE(44000,43000,0.05,0.05,100,2)': '#NUM!',
  'PRICE(43000,44000,0.05,0.05,100,3)': '#NUM!',
  'PRICE(43000,44000,0.05,0.05,100,TRUE)': '#VALUE!',
  'ODDFPRICE(43000,48000,43100,43300,0.05,0.05,100,2)': '#NUM!',
  'XNPV(0.1,{-5,9},{200,100})': '#NUM!',
  'FVSCHEDULE(1,{0.1,"x"})': '#VALUE!',
  'AMORLINC(2400,39679,39813,300,1,0.15,2)': '#NUM!',
});

test('tiny rates and long terms keep their digits', () => {
  assertNear('PMT(1E-13,100,1000)', -10);
  assertNear('1+RATE(12,-100,1200)', 1);
  assertNear('PMT(0.1,100000,1000)', -100);
  assertNear('IPMT(0.5,3000,3000,900)', -150);
  assertNear('IPMT(1E-13,51,100,1000)', -5e-11);
});

test('a bond in its last period earns simple interest', () => {
  const dates = 'DATE(2024,4,15),DATE(2024,7,15)';
  assertNear(`PRICE(${dates},0.06,0.08,100,2)`, 103 / 1.02 - 1.5);
  assertNear(`YIELD(${dates},0.06,99,100,2)`, (103 / 100.5 - 1) * 4);
});

const rate = fc.integer({ min: 1, max: 300 }).map((permille) => permille / 1000);

test('the parts of the payments add up to the payment and to the loan', () => {
  fc.assert(
    fc.property(rate, fc.integer({ min: 1, max: 60 }), fc.nat(1), (r, n, type) => {
      const [periods, terms] = [`${r},SEQUENCE(${n})`, `${n},5000,0,${type}`];
      assertNear(`SUM(PPMT(${periods},${terms}))`, -5000);
      assertNear(`CUMPRINC(${r},${n},5000,1,${n},${type})`, -5000);
      assertNear(`AVERAGE(PPMT(${periods},${terms})+IPMT(${periods},${terms}))/PMT(${r},${terms})`, 1);
    }),
    SEEDED,
  );
});

test('YIELD undoes PRICE for regular and odd periods, on every basis', () => {
  const terms = [fc.integer({ min: 40_000, max: 42_000 }), rate, fc.constantFrom(1, 2, 4), fc.nat(4)] as const;
  fc.assert(
    fc.property(...terms, (day, yld, frequency, basis) => {
      const kinds = {
        '': `${day},46000`,
        ODDF: `${day},DATE(2030,6,15),${day - 40},DATE(2015,6,15)`,
        ODDL: `${day},42100,39900`,
      };
      for (const [prefix, dates] of Object.entries(kinds)) {
        const price = `${prefix}PRICE(${dates},0.05,${yld},100,${frequency},${basis})`;
        assertNear(`${prefix}YIELD(${dates},0.05,${price},100,${frequency},${basis})`, yld, 1e-9);
      }
    }),
    SEEDED,
  );
});

test('settlement lies within its coupon period', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 40_000, max: 42_000 }),
      fc.integer({ min: 1, max: 3000 }),
      fc.constantFrom(1, 2, 4),
      (day, term, frequency) => {
        const bond = `${day},${day + term},${frequency},1`;
        const holds = `AND(COUPPCD(${bond})<=${day},${day}<COUPNCD(${bond}),COUPDAYBS(${bond})+COUPDAYSNC(${bond})=COUPDAYS(${bond}))`;
        assert.equal(evaluate(`=${holds}`), true);
      },
    ),
    SEEDED,
  );
});
