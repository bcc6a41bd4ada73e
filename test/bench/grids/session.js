import { gzipSync } from 'node:zlib';
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { sum } from '../lib/stats.js';
import { capped } from '../lib/time.js';

/** Idle time after loading, the same for every grid. */
const SETTLE_MS = 3000;
// Cross-origin isolation gives performance.now() a resolution of 5 microseconds.
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const hostPage = (files) => `<!doctype html><meta charset="utf-8">
  ${'/app.css' in files ? '<link rel="stylesheet" href="/app.css">' : ''}
  <body style="margin:0;overflow:hidden;font:13px Arial"><div id="host" style="width:1280px;height:720px"></div>
  <script type="module" src="/app.js"></script>`;

/** One grid, loaded with the rows in a browser of its own. */
export class Session {
  async open({ files, rowsJson, config, cap }) {
    this.files = files;
    this.server = await serve({
      headers: ISOLATED,
      routes: { ...files, '/': hostPage(files), '/rows.json': rowsJson },
    });
    this.browser = await launchChromium();
    ({ page: this.page } = await openPage(this.browser, this.server.url));
    this.page.on('pageerror', (error) => console.error(`  page error: ${error.message.slice(0, 200)}`));
    await this.page.waitForFunction('window.bench');
    this.devtools = await this.page.context().newCDPSession(this.page);
    this.methods = await this.call('prepare', config);
    this.emptyMB = await this.memoryMB();
    await this.call('fetchRows');
    await this.collectGarbage();
    this.load = await capped(this.call('load'), cap);
    this.loadedPaths = new Set(this.server.requests);
    if (!config.cold) await this.page.waitForTimeout(SETTLE_MS);
  }

  /** Calls a method of `window.bench` (page.js). */
  call(method, argument) {
    return this.page.evaluate(([name, value]) => window.bench[name](value), [method, argument]);
  }

  async collectGarbage() {
    // The first pass only releases what weak references and finalizers hold.
    await this.devtools.send('HeapProfiler.collectGarbage');
    await this.devtools.send('HeapProfiler.collectGarbage');
  }

  async memoryMB() {
    await this.collectGarbage();
    const { usedSize, backingStorageSize } = await this.devtools.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize + (await this.call('offHeapBytes'))) / 1e6;
  }

  /** The gzipped size of the code fetched up to the first paint, the harness's own included. */
  loadedKB() {
    const loaded = Object.entries(this.files).filter(([path]) => this.loadedPaths.has(path));
    return sum(loaded.map(([, bytes]) => gzipSync(bytes, { level: 9 }).length)) / 1000;
  }

  async close() {
    await this.browser?.close();
    await this.server?.close();
  }
}
