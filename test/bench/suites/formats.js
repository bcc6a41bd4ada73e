// What formats add to a frame of scrolling.
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { bundle } from '../lib/bundle.js';
import { OURS, Results } from '../lib/results.js';

const TARGET_ROWS = 20_000;

const MEASURES = {
  plain: { label: 'A frame of scrolling a plain table (ms)' },
  formatted: { label: 'The same with fonts, fills, borders, wrapping and merges (ms)' },
  ratio: { label: 'Formatted over plain', under: 1.5 },
};

export default async function formats({ rows = TARGET_ROWS, runs, seed }) {
  const results = new Results(`${rows.toLocaleString('en')} rows`, MEASURES, { judged: rows === TARGET_ROWS });
  const routes = {
    ...(await bundle(`import * as bench from './formats/page.js'; globalThis.bench = bench;`)),
    '/': '<script type="module" src="/app.js"></script><sheet-grid style="height: 700px"></sheet-grid>',
  };
  const [server, browser] = await Promise.all([serve({ routes }), launchChromium()]);
  try {
    for (let run = 1; run <= runs; run++) {
      const times = {};
      for (const measure of ['plain', 'formatted']) {
        const { page } = await openPage(browser, server.url);
        const options = { rows, seed, isFormatted: measure === 'formatted' };
        times[measure] = await page.evaluate((given) => globalThis.bench.scroll(given), options);
        results.add(measure, OURS, { value: times[measure] });
        await page.close();
      }
      results.add('ratio', OURS, { value: times.formatted / times.plain });
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  return results;
}
