// npm run bench -- [suites] [options]. See README.md.
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { runNode } from '../../scripts/run.js';
import { modulesIn } from './lib/choose.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    contenders: { type: 'string' },
    only: { type: 'string' },
    rows: { type: 'string' },
    runs: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    cap: { type: 'string', default: '60' },
    out: { type: 'string' },
    'no-build': { type: 'boolean' },
  },
});

function positive(name) {
  if (values[name] === undefined) return undefined;
  if (!(Number(values[name]) > 0)) throw new Error(`--${name} takes a positive number, not "${values[name]}".`);
  return Number(values[name]);
}

const options = {
  contenders: values.contenders?.split(','),
  only: values.only?.split(','),
  ...Object.fromEntries(['rows', 'runs', 'seed', 'cap'].map((name) => [name, positive(name)])),
};
const known = modulesIn(new URL('suites', import.meta.url));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are: ${known.join(', ')}.`);
if (!values['no-build'] && !runNode(['scripts/build.ts', 'modules'])) process.exit(1);

const machine = `${cpus().length} x ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)} at the start`;
const samples = {};
console.log(`${machine}. Medians of ${options.runs}, seed ${options.seed}.`);
for (const name of positionals.length > 0 ? positionals : known) {
  const { default: suite } = await import(`./suites/${name}.js`);
  const results = await suite(options);
  samples[name] = results.samples;
  const empty = Object.keys(results.samples).length === 0;
  const choices = Object.keys(results.measures).join(', ');
  console.log(`\n## ${name}\n\n${empty ? `Nothing matched --contenders and --only (${choices}).` : results}`);
  if (values.out) writeFileSync(values.out, JSON.stringify({ machine, options, samples }, null, 1));
  if (empty || !results.passed) process.exitCode = 1;
}
