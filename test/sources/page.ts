import { getRequestListener } from '@hono/node-server';
import { buildSync } from 'esbuild';
import { join } from 'node:path';
import { createSqlHandler } from '../../src/entries/sql.js';
import { launchChromium, openPage } from '../support/browser.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

/** A page under a strict CSP whose grid shows a table by way of a handler. `gate.isDown` drops its connections. */
export async function openTable(name, table, options) {
  const handler = createSqlHandler({ tables: { [name]: table }, authorize: () => true, onError() {}, ...options });
  const listener = getRequestListener(handler, { overrideGlobalObjects: false });
  const gate = { isDown: false };
  // Bundled as a host's page would bundle it, apart from the elements' script.
  const contents = `import { createHttpSource } from './src/entries/sql.js';
    globalThis.grid = document.querySelector('sheet-grid');
    grid.source = createHttpSource({ url: '/sql', table: '${name}', timeoutMs: 600000 });`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: join(ROOT) },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const server = await serve({
    csp: "default-src 'self'",
    routes: {
      '/': '<script type="module" src="/cdn/agent-sheet.js"></script><script type="module" src="/main.js"></script><sheet-grid></sheet-grid>',
      '/main.js': outputFiles[0].text,
      '/sql': (request, response) => (gate.isDown ? request.destroy() : listener(request, response)),
    },
  });
  const browser = await launchChromium();
  const { page, problems } = await openPage(browser, server.url);
  page.setDefaultTimeout(240_000);
  const devtools = await page.context().newCDPSession(page);

  return {
    page,
    gate,
    /** Errors in the page, other than the failed requests of an outage. */
    problems: () => problems.filter((problem) => !problem.startsWith('Failed to load resource')),
    run: (tool, input) => page.evaluate(([name, args]) => grid.controller.execute(name, args), [tool, input]),
    scrollTo: (row) => page.evaluate((index) => grid.scrollToRow(index), row),
    alert: page.locator('[part=notice][role=alert]'),

    /** The texts of a display row as a screen reader finds them, once they have arrived. */
    async textsAt(row) {
      const cells = page.locator(`[role=row][aria-rowindex="${row + 2}"] [role=gridcell]`);
      await cells.first().filter({ hasText: /\d/ }).waitFor({ state: 'attached' });
      return cells.allTextContents();
    },

    /** Of JavaScript objects and typed arrays, after collecting garbage. */
    async bytesInUse() {
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
      return usedSize + backingStorageSize;
    },

    close: () => browser.close().then(() => server.close()),
  };
}
