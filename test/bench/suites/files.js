// Opening a CSV file: against Papa Parse in Node, and through `src` in Chromium.
import { execFileSync } from 'node:child_process';
import { appendFileSync, createReadStream, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { bundle } from '../lib/bundle.js';
import { checkEqual } from '../lib/check.js';
import { choose } from '../lib/choose.js';
import { COLUMNS, makeRows, rowId } from '../lib/data.js';
import { OURS, Results } from '../lib/results.js';
import { median } from '../lib/stats.js';

const TARGET_ROWS = 1_000_000;
const ROWS_AT_ONCE = 100_000;
const LOADER = fileURLToPath(new URL('../files/load.js', import.meta.url));

const MEASURES = {
  load: { label: 'Load with types, or only parse (ms)', ratio: 0.5 },
  memory: { label: 'Peak memory of the process (MB)', ratio: 1 },
  preview: { label: 'First rows on screen, from setting src (ms)', under: 200 },
  loadInPage: { label: 'All rows in the grid, from setting src (ms)' },
  freeze: { label: 'Longest task meanwhile (ms)' },
  growth: { label: 'Time per row at 10 times the rows, relative', under: 1.5 },
};

/** Writes the sales table, and gives its count of rows and its total of `qty`. */
function writeCsv(path, count, seed) {
  let qty = 0;
  writeFileSync(path, `${COLUMNS.map(({ key }) => key).join()}\n`);
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    const rows = makeRows(Math.min(ROWS_AT_ONCE, count - first), seed + first);
    qty += rows.reduce((sum, row) => sum + row.qty, 0);
    appendFileSync(path, rows.map((row, i) => `${Object.values({ ...row, id: rowId(first + i) }).join()}\n`).join(''));
  }
  return [count, qty];
}

function loadInNode(contender, path, expected, cap) {
  const output = execFileSync(process.execPath, [...process.execArgv, LOADER, contender, path], {
    timeout: cap * 1000,
  });
  const { totals, ...measured } = JSON.parse(output);
  expected.forEach((value, at) => checkEqual(totals[at], value, ['the rows', 'the total'][at]));
  return measured;
}

/** Runs in the page. Nothing of the readers has been downloaded when the clock starts. */
async function watchSrc(count) {
  const grid = document.querySelector('sheet-grid');
  await grid.partsReady;
  let freeze = 0;
  new PerformanceObserver(
    (tasks) => (freeze = Math.max(freeze, ...tasks.getEntries().map(({ duration }) => duration))),
  ).observe({ type: 'longtask' });
  const start = performance.now();
  const until = async (test) => {
    while (!test()) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  };
  grid.src = '/data.csv';
  const preview = await until(() => grid.shadowRoot.querySelector('[role=grid]').textContent.includes('S0000005'));
  const loadInPage = await until(() => grid.controller.revision > 0);
  await new Promise((resolve) => setTimeout(resolve, 200));
  if (grid.controller.getSchema().rowCount !== count) throw new Error('WRONG: the count of rows');
  return { preview, loadInPage, freeze };
}

async function measureInPage(results, path, count, runs) {
  const routes = {
    ...(await bundle(`import 'agent-sheet/sheet-grid';`)),
    '/': '<script type="module" src="/app.js"></script><sheet-grid></sheet-grid>',
    '/data.csv': (_, response) =>
      createReadStream(path).pipe(response.writeHead(200, { 'content-length': statSync(path).size })),
  };
  const [server, browser] = await Promise.all([serve({ routes }), launchChromium()]);
  try {
    for (let run = 1; run <= runs; run++) {
      const { page } = await openPage(browser, server.url);
      await results.record('preview', OURS, async () => {
        const { preview, loadInPage, freeze } = await page.evaluate(watchSrc, count);
        results.add('loadInPage', OURS, { value: loadInPage });
        results.add('freeze', OURS, freeze > 0 ? { value: freeze } : { note: 'none over 50' });
        return { value: preview };
      });
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export default async function files({ only, contenders, rows: count = TARGET_ROWS, runs, seed, cap }) {
  const results = new Results(`CSV of ${count.toLocaleString('en')} x 10`, MEASURES, { judged: count === TARGET_ROWS });
  const wants = (...names) => choose(Object.keys(MEASURES), only).some((name) => names.includes(name));
  const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-bench-'));
  try {
    const path = join(folder, 'data.csv');
    const expected = writeCsv(path, count, seed);
    for (let run = 1; run <= runs && wants('load', 'memory', 'growth'); run++) {
      for (const contender of choose([OURS, 'papaparse'], contenders)) {
        await results.record('load', contender, () => {
          const { ms, megabytes } = loadInNode(contender, path, expected, cap);
          results.add('memory', contender, { value: megabytes });
          return { value: ms };
        });
      }
    }
    if (wants('preview', 'loadInPage', 'freeze')) await measureInPage(results, path, count, runs);
    if (wants('growth') && results.samples.load?.[OURS]) {
      const usual = median(results.samples.load[OURS].map(({ value }) => value));
      await results.record('growth', OURS, () => {
        const { ms, megabytes } = loadInNode(OURS, path, writeCsv(path, count * 10, seed), cap * 10);
        return { value: ms / usual / 10, note: `${(ms / 1000).toFixed(1)} s, ${Math.round(megabytes)} MB` };
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return results;
}
