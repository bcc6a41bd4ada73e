// npm run conformance -- [--failures] [functions whose cases alone are run, with their failures listed]
import { parseArgs } from 'node:util';
import { runCases } from './cases.js';
import { describeRate, ratesByFunction, targetRates } from './rates.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { failures: { type: 'boolean' } } });
const chosen = positionals.map((name) => name.toUpperCase());
const cases = runCases(chosen);
const failures = cases.filter(({ verdict }) => verdict === 'differs');

for (const { place, formula, expected, actual } of values.failures || chosen.length > 0 ? failures : []) {
  console.log(`${place}  ${formula}  gives ${JSON.stringify(actual)}, Excel ${JSON.stringify(expected)}`);
}
for (const rate of ratesByFunction(cases)) console.log(describeRate(rate));

const residues = cases.filter(({ verdict }) => verdict === 'residue').length;
console.log(`\n${failures.length} of ${cases.length} cases differ. ${residues} agree only in being next to zero.`);

if (chosen.length > 0) {
  process.exitCode = failures.length > 0 || cases.length === 0 ? 1 : 0;
} else {
  for (const rate of targetRates(cases)) {
    console.log(`${describeRate(rate)}, ${rate.isMet ? 'meets' : 'MISSES'} the target of ${rate.target}%`);
    if (!rate.isMet) process.exitCode = 1;
  }
}
