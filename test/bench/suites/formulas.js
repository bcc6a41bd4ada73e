// Formula engines in Node.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { CASES } from '../formulas/cases.js';
import { choose, modulesIn } from '../lib/choose.js';
import { Results } from '../lib/results.js';
import { OVER_CAP } from '../lib/time.js';

const TARGET_ROWS = 100_000;
const RATIOS = {
  columns: { build: 5, edit: 5 },
  vlookup: { build: 50 },
  sumifs: { build: 20, edit: 50 },
  chain: { build: 3, edit: 5 },
};
const MEASURES = Object.fromEntries(
  Object.keys(CASES).flatMap((name) =>
    Object.entries({ build: 'ms', edit: 'ms', memory: 'MB' }).map(([step, unit]) => [
      `${name} ${step}`,
      { label: `${name}: ${step} (${unit})`, ratio: RATIOS[name]?.[step] },
    ]),
  ),
);

async function runInWorker(job, cap, results) {
  const execArgv = [...process.execArgv, '--expose-gc', '--max-old-space-size=4096'];
  const worker = fork(new URL('../formulas/worker.js', import.meta.url), [JSON.stringify(job)], { execArgv });
  let step = 'build';
  let timer;
  const add = (sample) => results.add(`${job.name} ${step}`, job.engine, sample);
  worker.on('message', (message) => {
    clearTimeout(timer);
    step = message.step ?? step;
    if (message.sample) add(message.sample);
    else timer = setTimeout(() => worker.kill('SIGKILL'), cap * 1000);
  });
  const [code] = await once(worker, 'exit');
  clearTimeout(timer);
  if (code !== 0) add({ failure: worker.killed ? OVER_CAP : 'the process crashed' });
}

export default async function formulas({ contenders, only, rows = TARGET_ROWS, runs, seed, cap }) {
  const results = new Results(`${rows.toLocaleString('en')} rows`, MEASURES, { judged: rows === TARGET_ROWS });
  const engines = choose(modulesIn(new URL('../formulas/engines', import.meta.url)), contenders);
  for (const name of choose(Object.keys(CASES), only)) {
    for (let run = 1; run <= runs; run++) {
      for (const engine of engines.filter((candidate) => !results.overran(`${name} build`, candidate))) {
        console.error(`Run ${run}: ${name} on ${engine}`);
        await runInWorker({ engine, name, rows, seed }, cap, results);
      }
    }
  }
  return results;
}
