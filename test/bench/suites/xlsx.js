// Reading and writing a workbook in Node.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { choose, modulesIn } from '../lib/choose.js';
import { OURS, Results } from '../lib/results.js';
import { OVER_CAP } from '../lib/time.js';

const TARGET_ROWS = 100_000;
const STEPS = ['read', 'write'];
const FIGURES = {
  time: { label: 'time (ms)', ratio: 2 },
  cpu: { label: 'CPU time (ms)' },
  memory: { label: 'peak memory (MB)', ratio: 1 },
  block: { label: 'longest block (ms)', under: 100 },
};
const MEASURES = Object.fromEntries(
  STEPS.flatMap((step) =>
    Object.entries(FIGURES).map(([name, figure]) => [
      `${step} ${name}`,
      { ...figure, label: `${step}: ${figure.label}` },
    ]),
  ),
);

/** The figures of one job, which has a process to itself. None if the library can't do it. */
async function runInWorker(job, cap) {
  const options = { execArgv: ['--expose-gc'], timeout: cap * 1000, killSignal: 'SIGKILL' };
  const worker = fork(new URL('../xlsx/worker.js', import.meta.url), [JSON.stringify(job)], options);
  let answer;
  worker.on('message', (message) => (answer = message));
  await once(worker, 'close');
  if (!answer || answer.failure) throw new Error(answer?.failure ?? (worker.killed ? OVER_CAP : 'the process crashed'));
  return answer.figures;
}

async function measure(job, cap, results) {
  const { step, library, file } = job;
  try {
    const figures = await runInWorker(job, cap);
    if (!figures) return;
    if (step === 'write') await runInWorker({ ...job, step: 'read', library: 'read-excel-file', file }, cap);
    for (const [name, value] of Object.entries(figures))
      if (name !== 'block' || library === OURS) results.add(`${step} ${name}`, library, { value });
  } catch (error) {
    results.add(`${step} time`, library, { failure: error.message });
  }
}

export default async function xlsx({ contenders, only, rows = TARGET_ROWS, runs, seed, cap }) {
  const results = new Results(`${rows.toLocaleString('en')} x 10`, MEASURES, { judged: rows === TARGET_ROWS });
  const libraries = choose(modulesIn(new URL('../xlsx/libraries', import.meta.url)), contenders);
  const folder = mkdtempSync(join(tmpdir(), 'bench-xlsx-'));
  const fileFor = (step) => join(folder, `${step}.xlsx`);
  try {
    // All read the same file, which a peer has written.
    await runInWorker({ step: 'write', library: 'hucre', file: fileFor('read'), rows, seed }, cap);
    for (const step of choose(STEPS, only)) {
      for (let run = 1; run <= runs; run++) {
        for (const library of libraries) {
          console.error(`Run ${run}: ${step} with ${library}`);
          await measure({ step, library, file: fileFor(step), rows, seed }, cap, results);
        }
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return results;
}
