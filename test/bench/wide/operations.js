// Every operation that needs no port, through each way in, on every shape: from the call until the canvas shows it.
import { setTimeout as sleep } from 'node:timers/promises';
import { computer } from '../../support/bridge.js';
import { valueOf } from '../lib/check.js';
import { pair } from '../lib/pair.js';
import { OURS } from '../lib/results.js';
import { median } from '../lib/stats.js';
import { ACCEPT, NEED_A_FILE, callsFor } from './calls.js';
import { withPage } from './with-page.js';
import { SHAPES } from './shapes.js';

const SLOWEST_SHOWN = 10;
const PEOPLE = ['controller', 'person'];

/** Each way gives `{ result, ms }`. */
function waysIn(inPage, host) {
  const fromPage = (way) => (name, input) => inPage('call', way, `grid_${name}`, JSON.stringify(input));
  return {
    ...Object.fromEntries([...PEOPLE, 'tool', 'WebMCP'].map((way) => [way, fromPage(way)])),
    async MCP(name, input) {
      for (;;) {
        const start = performance.now();
        const result = await host.call('grid_execute', { name: `grid_${name}`, input });
        if (result.code !== 'rate_limited') return { result, ms: performance.now() - start + (await inPage('paint')) };
        await sleep(result.details.retryAfterMs);
      }
    },
  };
}

async function* timeShape(inPage, ways, shape, rows, seed) {
  const { rowCount, toolNames } = await inPage('load', shape, rows, seed);
  const calls = callsFor(rowCount);
  const untimed = toolNames.filter((name) => !(name.slice('grid_'.length) in calls) && !NEED_A_FILE.includes(name));
  if (untimed.length > 0) throw new Error(`wide/calls.js has no call of ${untimed.join(', ')}.`);
  // The first call after the data is replaced only tells the client so.
  await ways.MCP('get_workbook', {});
  const { draft } = SHAPES[shape];
  for (const [name, [input, ...preparation]] of Object.entries(calls)) {
    for (const [way, call] of Object.entries(ways)) {
      // An agent that hasn't read since someone else wrote is refused, and only its own draft lets it write.
      if (!PEOPLE.includes(way)) valueOf((await call('get_workbook', {})).result);
      if (draft) valueOf((await (PEOPLE.includes(way) ? ways.tool : call)('update_rows', draft)).result);
      const answers = [];
      for (const step of preparation) {
        if (step === ACCEPT) await inPage('accept');
        else answers.push(valueOf((await call(...step)).result));
      }
      const { result, ms } = await call(name, typeof input === 'function' ? input(answers) : input);
      yield { name, way, ...(result.ok ? { value: ms } : { failure: result.message }) };
      await inPage('undoAll', /view|sort|filter|column|sheet/.test(name));
    }
  }
  await inPage('checkUnchanged');
}

/** Records every call. The table has the median call of each way, the calls that failed, and the slowest operations. */
function record(results, size, samples) {
  const list = (label) => (results.measures[label] = { label });
  const labelOf = ({ name, way, shape }) => `${size}: ${name}, ${way}, ${shape} (ms)`;
  for (const sample of samples) results.add(labelOf(sample), OURS, { value: sample.value, failure: sample.failure });
  const timed = samples.filter(({ failure }) => !failure).sort((a, b) => b.value - a.value);
  for (const way of new Set(samples.map((sample) => sample.way))) {
    const { label } = list(`${size}: the median call, ${way} (ms)`);
    results.add(label, OURS, { value: median(timed.filter((sample) => sample.way === way).map(({ value }) => value)) });
  }
  const worst = timed.filter(({ name }, at) => timed.findIndex((sample) => sample.name === name) === at);
  for (const sample of [...samples.filter(({ failure }) => failure), ...worst.slice(0, SLOWEST_SHOWN)])
    list(labelOf(sample));
}

export async function timeOperations(results, rows, seed) {
  const size = `${rows.toLocaleString('en')} rows`;
  const pc = await computer();
  try {
    await withPage('./wide/operations-page.js', async ({ page, inPage }) => {
      const host = await pc.host('Benchmark');
      await inPage('mount', pc.port);
      await pair(page, host);
      const samples = [];
      for (const shape of Object.keys(SHAPES)) {
        console.error(`${size}: ${shape}`);
        for await (const sample of timeShape(inPage, waysIn(inPage, host), shape, rows, seed))
          samples.push({ ...sample, shape });
      }
      record(results, size, samples);
    });
  } finally {
    await pc.close();
  }
}
