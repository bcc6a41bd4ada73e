// The real workbooks with the most formulas, on each formula engine in Node.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { choose, modulesIn } from '../lib/choose.js';
import { OURS, Results } from '../lib/results.js';
import { median, sum } from '../lib/stats.js';
import { OVER_CAP } from '../lib/time.js';
import { heaviestIn, planFor } from '../workbooks/choose.js';

const COUNT = 30;
const RATIO = 5;
const STEPS = ['open', 'calculate', 'edit'];

async function runInWorker(job, cap) {
  const options = { execArgv: ['--max-old-space-size=4096'], timeout: cap * 1000, killSignal: 'SIGKILL' };
  const worker = fork(new URL('../workbooks/worker.js', import.meta.url), options);
  let answer;
  worker.on('message', (message) => (answer = message));
  worker.send(job);
  await once(worker, 'close');
  return answer ?? { failure: worker.killed ? OVER_CAP : 'the process crashed' };
}

/** Our total beside a peer's, over the workbooks that both computed. */
function addTotals(results, books, peer) {
  for (const step of STEPS) {
    const both = books
      .map(({ name }) => [OURS, peer].map((engine) => results.samples[`${name} ${step}`]?.[engine]))
      .filter((pair) => pair.every((samples) => samples?.every(({ failure }) => !failure)));
    if (both.length === 0) continue;
    const measure = `${peer} ${step}`;
    results.measures[measure] = { label: `All ${both.length} that ${peer} computes: ${step} (ms)`, ratio: RATIO };
    [OURS, peer].forEach((engine, side) =>
      results.add(measure, engine, { value: sum(both.map((pair) => median(pair[side].map(({ value }) => value)))) }),
    );
  }
}

export default async function workbooks({ contenders, only, runs, cap }) {
  const folder = process.env.AGENT_SHEET_TEST_DATA;
  const results = new Results('Workbook (formulas)', {});
  if (!folder) {
    results.measures.skipped = { label: 'Skipped' };
    results.add('skipped', OURS, { note: 'AGENT_SHEET_TEST_DATA is not set' });
    return results;
  }
  const engines = choose(modulesIn(new URL('../workbooks/engines', import.meta.url)), contenders);
  const books = heaviestIn(folder, COUNT).filter(({ name }) => only?.includes(name) ?? true);
  for (const { name, file, formulas } of books) {
    const plan = planFor(file);
    for (const step of STEPS)
      results.measures[`${name} ${step}`] = { label: `${name} (${formulas.toLocaleString('en')}): ${step} (ms)` };
    for (const engine of engines) {
      for (let run = 1; run <= runs; run++) {
        console.error(`Run ${run}: ${name} on ${engine}`);
        const { failure, samples = { open: { failure } } } = await runInWorker({ engine, file, ...plan }, cap);
        for (const [step, sample] of Object.entries(samples)) results.add(`${name} ${step}`, engine, sample);
        if (failure) break;
      }
    }
  }
  for (const peer of engines.filter((engine) => engine !== OURS)) addTotals(results, books, peer);
  return results;
}
