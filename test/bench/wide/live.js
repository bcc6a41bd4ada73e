// A sorted, filtered sheet in Chromium: single edits, a feed, and what stays in memory afterwards.
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { traceSteps } from '../grids/trace.js';
import { bundle } from '../lib/bundle.js';
import { OURS } from '../lib/results.js';

/** Idle time after loading, as in the `grids` suite. */
const SETTLE_MS = 3000;
const FRAME_MS = 16;
/** Compiled code and caches settle within this. A leak of one grid a mount, or of a chunk an update, is far more. */
const SETTLED_MB = 2;

function measuresOn(browser, page, devtools) {
  const call = (name, argument) =>
    page.evaluate(([method, value]) => globalThis.bench[method](value), [name, argument]);
  const frame = (label, name) => ({
    label: `${label} (ms of CPU, to the paint)`,
    under: FRAME_MS,
    take: () => traceSteps({ browser, page }, () => call(name)),
  });
  async function usedMB() {
    await devtools.send('HeapProfiler.collectGarbage');
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  }
  const growth = (label, name, times) => ({
    label: `${label} (MB more)`,
    under: SETTLED_MB,
    async take() {
      await call(name, times / 5);
      const before = await usedMB();
      await call(name, times);
      return { value: (await usedMB()) - before };
    },
  });
  // Rows are removed last, since the others name rows by their ids.
  return {
    edit: frame('Edit a cell', 'edit'),
    insert: frame('Insert a row', 'insert'),
    feed: frame('Scroll a frame under 10,000 updates a second', 'feed'),
    feedMemory: growth('After 100,000 more updates', 'feed', 600),
    editMemory: growth('After 10,000 edits, each undone', 'editAndUndo', 10_000),
    mountMemory: growth('After fifty mounts and removals', 'mountAndRemove', 50),
    remove: frame('Delete a row', 'remove'),
  };
}

export async function timeLiveSheet(results, rows, seed) {
  const routes = {
    ...(await bundle(`import * as bench from './wide/page.js'; globalThis.bench = bench;`)),
    '/': '<body><script type="module" src="/app.js"></script>',
  };
  const [server, browser] = await Promise.all([serve({ routes }), launchChromium()]);
  try {
    const { page } = await openPage(browser, server.url);
    await page.evaluate((options) => globalThis.bench.load(options), { rows, seed });
    await page.waitForTimeout(SETTLE_MS);
    const measures = measuresOn(browser, page, await page.context().newCDPSession(page));
    Object.assign(results.measures, measures);
    for (const [name, { take }] of Object.entries(measures)) await results.record(name, OURS, take);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
