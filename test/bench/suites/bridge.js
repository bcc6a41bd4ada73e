// What the way from an MCP client through `agent-sheet mcp` adds to a tool call, beside the same call made in the page.
import assert from 'node:assert/strict';
import { computer } from '../../support/bridge.js';
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { choose } from '../lib/choose.js';
import { pair } from '../lib/pair.js';
import { OURS, Results } from '../lib/results.js';
import { median } from '../lib/stats.js';

const ROWS = 10_000;
/** Of each measure in a run. Together they stay within the rate limit. */
const CALLS = 35;

const MEASURES = {
  read: { label: 'Added to a read of one cell (ms)', under: 10 },
  bigRead: { label: 'Added to a read of 500 cells (ms)', under: 10 },
  write: { label: 'Added to a write of one cell (ms)', under: 10 },
};

/** Call number `n` of each measure, and a check of its answer. The cell in row `r` holds `r`. */
const CALL = {
  read: (n) => ['grid_read_range', { range: `A${n + 1}` }, ({ values }) => values[0][0] === n],
  bigRead: (n) => ['grid_read_range', { range: `A${n + 1}:A${n + 500}` }, ({ values }) => values[499][0] === n + 499],
  write: (n) => [
    'grid_write_cells',
    { cells: [{ cell: `B${n + 1}`, value: -n }] },
    ({ status, rowsAffected }) => status === 'applied' && rowsAffected === 1,
  ],
};

async function pairedPage(browser, pc, url) {
  const host = await pc.host('Benchmark');
  const { page } = await openPage(browser, `${url}/`);
  await page.evaluate(
    async ([port, length]) => {
      const { describeGridTools } = await import('/cdn/agent-sheet.js');
      const grid = Object.assign(document.createElement('sheet-grid'), { mcp: String(port), approval: 'never' });
      grid.rows = Array.from({ length }, (_, row) => ({ number: row + 1, written: 0 }));
      await document.body.appendChild(grid).partsReady;
      globalThis.tools = describeGridTools(grid.controller, { name: 'Benchmark', checkTouchedCells: true });
    },
    [pc.port, ROWS],
  );
  await pair(page, host);
  return { host, page };
}

async function added(measure, { host, page }) {
  const inPage = (...call) =>
    page.evaluate(async ([name, input]) => {
      const tool = globalThis.tools.find((candidate) => candidate.name === name);
      const start = performance.now();
      return [await tool.execute(input), performance.now() - start];
    }, call);
  const bridged = async (name, input) => {
    const start = performance.now();
    return [await host.call(name, input), performance.now() - start];
  };
  const times = [[], []];
  for (let n = 1; n <= 2 * CALLS; n++) {
    const [name, input, isRight] = CALL[measure](n);
    const [result, ms] = await [inPage, bridged][n % 2](name, input);
    assert.ok(result.ok && isRight(result.value), `WRONG: ${JSON.stringify(result).slice(0, 200)}`);
    times[n % 2].push(ms);
    // The paint of one call is no part of the next.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  }
  return { value: median(times[1]) - median(times[0]) };
}

export default async function bridge({ only, runs }) {
  const results = new Results(`${ROWS.toLocaleString('en')} rows`, MEASURES);
  const [server, browser] = await Promise.all([serve({ routes: { '/': '<body>' } }), launchChromium()]);
  try {
    for (let run = 1; run <= runs; run++) {
      const pc = await computer();
      try {
        const paired = await pairedPage(browser, pc, server.url);
        for (const measure of choose(Object.keys(MEASURES), only))
          await results.record(measure, OURS, () => added(measure, paired));
        await paired.page.close();
      } finally {
        await pc.close();
      }
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  return results;
}
