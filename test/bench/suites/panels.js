// What a person waits for in the grid's bars and menus, from the key or click until the answer has been painted.
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { bundle } from '../lib/bundle.js';
import { choose } from '../lib/choose.js';
import { OURS, Results } from '../lib/results.js';

const TARGET_ROWS = 1_000_000;
/** Idle time after loading, as in the `grids` suite. */
const SETTLE_MS = 3000;

const MEASURES = {
  selectAll: { label: 'Select all, with its sum in the status bar (ms)', under: 200 },
  filterList: { label: 'Open the filter list of the customers (ms)', under: 200 },
  group: { label: 'Group by region from the menu (ms)', under: 200 },
  find: { label: 'Find a text in all columns (ms)', under: 200 },
  paste: { label: 'Paste 100,000 cells (ms)', under: 200 },
};

export default async function panels({ only, rows = TARGET_ROWS, runs, seed }) {
  const results = new Results(`${rows.toLocaleString('en')} rows`, MEASURES, { judged: rows === TARGET_ROWS });
  const routes = {
    ...(await bundle(`import * as bench from './panels/page.js'; globalThis.bench = bench;`)),
    '/': '<script type="module" src="/app.js"></script><sheet-grid></sheet-grid>',
  };
  const [server, browser] = await Promise.all([serve({ routes }), launchChromium()]);
  try {
    for (let run = 1; run <= runs; run++) {
      const { page } = await openPage(browser, server.url);
      await page.evaluate((options) => globalThis.bench.load(options), { rows, seed });
      await page.waitForTimeout(SETTLE_MS);
      for (const measure of choose(Object.keys(MEASURES), only))
        await results.record(measure, OURS, () => page.evaluate((name) => globalThis.bench[name](), measure));
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  return results;
}
