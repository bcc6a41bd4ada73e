import { bundle } from '../lib/bundle.js';
import { choose, modulesIn } from '../lib/choose.js';
import { makeRows } from '../lib/data.js';
import { OURS, Results } from '../lib/results.js';
import { capped } from '../lib/time.js';
import { expectations, probesFor } from './expected.js';
import { MEASURES } from './measures.js';
import { Session } from './session.js';

const TARGET_ROWS = 1_000_000;
const LAYOUT = { rowHeight: 30, colWidth: 120 };

/** The rows travel as JSON, so that in the page they look as they do after a real fetch. */
function workload(n, seed, cold) {
  const rows = makeRows(n, seed);
  const probes = probesFor(LAYOUT.rowHeight);
  const config = { n, seed, cold, layout: LAYOUT, probes, expected: expectations(rows, probes) };
  return { rowsJson: Buffer.from(JSON.stringify(rows)), config };
}

async function prepare(name, { rowsJson, config }, cap) {
  const source = `import grid from './grids/adapters/${name}.js'; import { install } from './grids/page.js'; install(grid);`;
  // A peer may sort text in its own order; ours has to be the locale's.
  const sortText = config.expected.sortText.filter(({ note }) => name !== OURS || note === 'locale');
  const expected = { ...config.expected, sortText };
  return { name, files: await bundle(source), rowsJson, config: { ...config, expected }, cap };
}

/** One sample of each measure. A failure costs the browser, and the next measure gets a new one. */
async function runOnce(grid, names, results) {
  let session;
  let needsReset = false;

  async function discard() {
    await session?.close();
    session = undefined;
  }

  async function ready() {
    if (session && needsReset) {
      // Collect too, so that the last measure's garbage isn't billed to this one.
      await capped(session.call('reset'), grid.cap).then(() => session.collectGarbage(), discard);
    }
    if (session) return;
    session = new Session();
    await session.open(grid);
    grid.methods = session.methods;
  }

  for (const name of names) {
    const { needs, passive, take = () => session.call(name) } = MEASURES[name];
    const sitsOut = () => grid.methods?.includes(needs) === false;
    if (sitsOut() || results.overran(name, grid.name)) continue;
    try {
      await ready();
    } catch (error) {
      results.add(name, grid.name, { failure: `while loading: ${error.message.split('\n')[0]}` });
      break;
    }
    if (sitsOut()) continue;
    const succeeded = await results.record(name, grid.name, () => capped(take(session), grid.cap));
    needsReset = !passive;
    if (!succeeded || grid.config.cold) await discard();
  }
  await discard();
}

/** Runs the measures named in `ratios` on each grid. With `cold`, each runs straight after a load of its own. */
export async function compareGrids(
  { contenders, only, rows = TARGET_ROWS, runs, seed, cap },
  { ratios, cold = false },
) {
  const measures = Object.fromEntries(
    Object.entries(ratios).map(([name, ratio]) => [name, { ...MEASURES[name], ratio }]),
  );
  const results = new Results(`${rows.toLocaleString('en')} rows`, measures, { judged: rows === TARGET_ROWS });
  const names = choose(
    Object.keys(MEASURES).filter((name) => name in ratios),
    only,
  );
  const work = workload(rows, seed, cold);
  const adapters = choose(modulesIn(new URL('adapters', import.meta.url)), contenders);
  const grids = await Promise.all(adapters.map((name) => prepare(name, work, cap)));
  // Grids take turns, so that drifting noise hits all alike.
  for (let run = 1; run <= runs; run++) {
    for (const grid of grids) {
      console.error(`Run ${run}: ${grid.name}`);
      await runOnce(grid, names, results);
    }
  }
  return results;
}
