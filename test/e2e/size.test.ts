// What a browser really downloads, from a server that gzips.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchChromium, openPage } from '../support/browser.js';
import { bundle, SIZE_LIMITS } from '../support/first-load.js';
import { DIST } from '../support/paths.js';
import { serve } from '../support/server.js';

const scratch = mkdtempSync(join(tmpdir(), 'agent-sheet-'));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

async function openEmptyPage(t, folder) {
  const gzipped = (file) => (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/javascript', 'content-encoding': 'gzip', 'cache-control': 'no-store' })
      .end(gzipSync(readFileSync(join(folder, file)), { level: 9 }));
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const routes = Object.fromEntries(files.map((file) => [`/${file.replaceAll('\\', '/')}`, gzipped(file)]));
  const site = await serve({ routes: { ...routes, '/': '<!doctype html><body>' } });
  const { page } = await openPage(browser, site.url);
  t.after(() => Promise.all([page.close(), site.close()]));
  return page;
}

/** Shows a grid with a formula and a format. Gives the time of its first frame, once its later parts have come too. */
async function showGrid(page, entry) {
  const { paintedAt, shown } = await page.evaluate(async (entry) => {
    await import(entry);
    const grid = document.createElement('sheet-grid');
    grid.columns = [{ id: 'price' }, { id: 'share', formula: '=ROUND([@price]/SUM([price]),2)', format: '0%' }];
    grid.rows = [{ price: 100 }, { price: 300 }];
    document.body.append(grid);
    await grid.updateComplete;
    const shown = [...grid.shadowRoot.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent.trim());
    await new Promise(requestAnimationFrame);
    const paintedAt = performance.now();
    await grid.partsReady;
    return { paintedAt, shown };
  }, entry);
  assert.ok(shown.includes('75%'), shown.join());
  return paintedAt;
}

/** Holds the bytes of all requests that began between two times to a limit. */
async function checkBytes(t, page, [from, to], limit) {
  const requests = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()));
  const counted = requests.filter(({ startTime }) => startTime >= from && startTime < to);
  const bytes = counted.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  t.diagnostic(`${bytes} bytes in ${counted.length} requests`);
  assert.ok(bytes > 0 && bytes <= limit, `${bytes} bytes: ${counted.map(({ name }) => name).join(' ')}`);
}

test('the bundled grid stays within its size up to its first paint', async (t) => {
  await bundle(['sheet-grid'], join(scratch, 'grid'));
  const page = await openEmptyPage(t, join(scratch, 'grid'));
  await checkBytes(t, page, [0, await showGrid(page, '/sheet-grid.js')], SIZE_LIMITS.grid);
});

test('the script tag stays within its size up to its first paint', async (t) => {
  const page = await openEmptyPage(t, join(DIST, 'cdn'));
  await checkBytes(t, page, [0, await showGrid(page, '/agent-sheet.js')], SIZE_LIMITS.scriptTag);
});

test('the chat adds at most 60 kB to a grid, with a restored conversation on show', async (t) => {
  await bundle(['sheet-grid', 'agent-chat'], join(scratch, 'both'));
  const page = await openEmptyPage(t, join(scratch, 'both'));
  const addChat = async () => {
    await showGrid(page, '/sheet-grid.js');
    return page.evaluate(async (entry) => {
      const addedAt = performance.now();
      await import(entry);
      document.body.append(document.createElement('agent-chat'));
      return addedAt;
    }, '/agent-chat.js');
  };
  await addChat();
  await page.locator('agent-chat').evaluate((chat) => chat.ask('Total price'));
  await page.reload();
  const addedAt = await addChat();
  // A reply has paragraphs once the Markdown renderer has come.
  await page.locator('[part~=reply] p').first().waitFor();
  await checkBytes(t, page, [addedAt, Infinity], SIZE_LIMITS.chat);
});

test('a page that is built with the no-providers condition has none of their code', async () => {
  const shipsProviders = async (conditions) => {
    const folder = join(scratch, 'chat');
    await bundle(['agent-chat'], folder, conditions);
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
    return files.some((file) => /anthropic-version|x-goog-api-key/.test(readFileSync(join(folder, file), 'utf8')));
  };
  assert.deepEqual([await shipsProviders([]), await shipsProviders(['no-providers'])], [true, false]);
});
