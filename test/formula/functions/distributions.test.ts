// The numbers given to `near` were computed by LibreOffice or, where it has no exact answer, by mpmath and SciPy.
import { test } from 'node:test';
import fc from 'fast-check';
import { examples, SEEDED } from './examples.js';
import { assertNear, near } from './near.js';

near('continuous distributions', {
  'NORMDIST(42,40,1.5,TRUE)': 0.9087887802741,
  'NORMINV(0.001,40,1.5)': 35.36465154075,
  'NORMSDIST(-7)': 1.279812543886e-12,
  'NORMSINV(1E-20)': -9.262340089798,
  'LOGNORMDIST(4,3.5,1.2)': 0.0390835557068,
  'LOGINV(0.039084,3.5,1.2)': 4.000025218681,
  'GAMMADIST(10,9.5,2,FALSE)': 0.02466775520056,
  'GAMMAINV(0.068094,9,2)': 10.00001119144,
  'BETADIST(2,8,10,1,3)': 0.6854705810547,
  'BETAINV(0.3,0.5,4)': 0.01955686483587,
  'BETA.DIST(0,1,3,FALSE)': 3.0,
  'WEIBULL(105,20,100,TRUE)': 0.9295813900693,
  'WEIBULL.DIST(105,20,100,FALSE)': 0.0355888640245,
  'EXPONDIST(0.2,10,FALSE)': 1.353352832366,
  'CHISQ.DIST(2,3,FALSE)': 0.2075537487103,
  'CHIDIST(180,10)': 2.342988595092e-33,
  'CHIINV(0.050001,10)': 18.30697345696,
  'CHISQ.INV(0.93,1)': 3.28302028676,
  'F.DIST(15.2069,6,4,FALSE)': 0.001223791708783,
  'FDIST(15.2069,6,4)': 0.009999956997237,
  'F.INV(0.01,6,4)': 0.1093099141246,
  'FINV(0.01,6,4)': 15.20686486116,
  'T.DIST(8,3,FALSE)': 0.0007369065209469,
  'T.DIST(-60,1,TRUE)': 0.005304673632623,
  'T.DIST.RT(-1.5,60)': 0.9305708228409,
  'TDIST(1.96,60,2)': 0.05464492973653,
  'TDIST(1.96,60,1)': 0.02732246486826,
  'T.INV(0.75,2)': 0.8164965809277,
  'T.INV(0.001,30)': -3.385184866829,
  'TINV(0.05,1000)': 1.962339080826,
  'GAMMA(-2.5)': -0.9453087204829,
  'GAMMALN(1000.5)': 5908.674175849,
});

near('discrete distributions', {
  'BINOMDIST(6,10,0.5,FALSE)': 0.205078125,
  'BINOM.DIST(480,1000,0.5,TRUE)': 0.1087241466021,
  'BINOM.DIST.RANGE(60,0.75,45,50)': 0.5236297934719,
  'CRITBINOM(6,0.5,0.75)': 4.0,
  'BINOM.INV(1,0.5,0.5)': 0.0,
  'NEGBINOMDIST(10,5,0.25)': 0.05504866037518,
  'HYPGEOMDIST(1,4,8,20)': 0.3632610939112,
  'HYPGEOM.DIST(1,4,8,20,TRUE)': 0.4654282765738,
  'HYPGEOM.DIST(3,4,8,20,TRUE)': 0.9855521155831,
  'HYPGEOM.DIST(4,4,8,20,TRUE)': 1.0,
  'HYPGEOM.DIST(8,20,8,20,TRUE)': 1.0,
  'HYPGEOM.DIST(190,400,5000,10000,TRUE)': 0.1661284721734,
  'POISSON(200,180,FALSE)': 0.009651740527381,
});

near('significance tests', {
  'TTEST({3,4,5,8,9,1,2,4,5},{6,19,3,2,14,4,5,17,1},2,1)': 0.1960157849253,
  'T.TEST({3,4,5,8,9,1,2},{6,19,3,2,14,4,5,17,1},1,2)': 0.1274944074438,
  'T.TEST({3,4,5,8,9,1,2},{6,19,3,2,14,4,5,17,1},2,3)': 0.2191545149882,
  'FTEST({6,7,9,15,21},{20,28,31,38,40,12})': 0.3276238934373,
  'ZTEST({3,6,7,8,6,5,4,2,1,9},4)': 0.09057419685136,
  'CHITEST({58,35;11,25;10,23},{45.35,47.65;17.56,18.44;16.09,16.91})': 0.0003081920170083,
  'CONFIDENCE(0.05,2.5,50)': 0.6929519121748,
  'CONFIDENCE.T(0.05,1,50)': 0.2841968554957,
});

near('far tails and huge parameters keep their digits', {
  'NORM.S.DIST(-37,TRUE)': 5.725571222525e-300,
  'T.DIST.RT(2,1E9)': 0.02275013208316,
  'POISSON.DIST(1E9,1E9,FALSE)': 1.261566260905e-5,
  'GAMMALN(1.0001)': -5.771334222047e-5,
});

examples('the ends of each range', {
  'CHISQ.INV(0,3)': 0,
  'CHISQ.INV(1,3)': '#NUM!',
  'CHISQ.INV.RT(1,3)': 0,
  'CHISQ.DIST(1,0.9,TRUE)': '#NUM!',
  'F.DIST(0,2,5,FALSE)': 1,
  'T.INV(0.5,7)': 0,
  'T.INV(1,7)': '#NUM!',
  'TDIST(1,5,3)': '#NUM!',
  'BINOM.DIST(10,10,1,FALSE)': 1,
  'BINOM.DIST(-0.5,10,0.5,FALSE)': '#NUM!',
  'HYPGEOM.DIST(5,4,8,20,TRUE)': '#NUM!',
  'T.TEST({1,2,3},{1,2},2,1)': '#N/A',
  'F.TEST({1,1,1},{1,2,3})': '#DIV/0!',
});

test('each inverse undoes its distribution', () => {
  const chance = fc.integer({ min: 1, max: 9999 }).map((n) => n / 10_000);
  const freedom = fc.integer({ min: 2, max: 500 });
  fc.assert(
    fc.property(chance, freedom, freedom, (p, a, b) => {
      const parameters = {
        NORM: [a, b],
        LOGNORM: [1, b / 100],
        GAMMA: [a / 7, b],
        BETA: [a / 3, b / 3],
        CHISQ: [a],
        F: [a, b],
        T: [a],
      };
      for (const [name, given] of Object.entries(parameters)) {
        assertNear(`${name}.DIST(${name}.INV(${p},${given}),${given},TRUE)`, p, 1e-10);
      }
    }),
    SEEDED,
  );
});

test('a cumulative chance is the sum of the single ones', () => {
  fc.assert(
    fc.property(fc.nat(30), fc.integer({ min: 1, max: 99 }), (k, percent) => {
      const parameters = {
        BINOM: `40,${percent}%`,
        NEGBINOM: `5,${percent}%`,
        POISSON: percent,
        HYPGEOM: `${30 + percent},50,200`,
      };
      for (const [name, given] of Object.entries(parameters)) {
        assertNear(`SUM(${name}.DIST(SEQUENCE(${k + 1})-1,${given},FALSE))/${name}.DIST(${k},${given},TRUE)`, 1);
      }
    }),
    SEEDED,
  );
});
