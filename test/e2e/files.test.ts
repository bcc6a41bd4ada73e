import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test, type TestContext } from 'node:test';
import { chromium, type Browser, type Page } from 'playwright-core';
import type { SheetGrid } from '../../components/sheet-grid/sheet-grid.js';
import { launchChromium } from '../support/browser.js';
import { launchOptions } from '../support/find-browser.js';
import { serve } from '../support/server.js';

declare const grid: SheetGrid;

const FRUIT = 'fruit,qty\nfig,1\npear,2\n';
const FRUIT_ROWS = [
  ['fig', 1],
  ['pear', 2],
];
const MANY = `fruit,qty\n${'early plum,3\n'.repeat(40_000)}`;

let browser: Browser;
let server: Awaited<ReturnType<typeof serve>>;
let slowResponse: ServerResponse;

before(async () => {
  browser = await launchChromium();
  server = await serve({
    csp: "default-src 'self'",
    routes: {
      '/': (request, response) => {
        const attributes = [...new URL(request.url!, server.url).searchParams].map(
          ([name, value]) => `${name}="${value}"`,
        );
        const tags = `<script type="module" src="/cdn/agent-sheet.js"></script><sheet-grid id="grid" ${attributes.join(' ')}></sheet-grid>`;
        response.writeHead(200, { 'content-type': 'text/html' }).end(tags);
      },
      '/fruit.csv': FRUIT,
      '/other.csv': 'fruit,qty\nlime,9\n',
      '/slow.csv': (_, response) => void (slowResponse = response).write(MANY),
    },
  });
});
after(() => Promise.all([browser.close(), server.close()]));

/** Gives the way to open tabs of one fresh browser profile. The test fails if any of them throws or breaks the CSP. */
async function profile(t: TestContext, expected?: RegExp) {
  const context = await browser.newContext();
  context.setDefaultTimeout(15_000);
  const problems: string[] = [];
  context.on('weberror', (error) => expected?.test(error.error().message) || problems.push(error.error().message));
  context.on('console', (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return async (attributes: string) => {
    const page = await context.newPage();
    await page.goto(`${server.url}?${attributes}`);
    await page.evaluate(() => grid.partsReady);
    return page;
  };
}

const rowsOf = (page: Page) => page.evaluate(() => grid.rows.map(({ id: _, ...cells }) => Object.values(cells)));
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const setQty = (page: Page, qty: number) =>
  page.evaluate((value) => grid.controller.setCell('r1', 'qty', value).ok, qty);

async function shows(page: Page, rows: unknown[][]) {
  for (let tries = 0; tries < 200 && JSON.stringify(await rowsOf(page)) !== JSON.stringify(rows); tries++)
    await page.waitForTimeout(50);
  assert.deepEqual(await rowsOf(page), rows);
}

/** Waits until leaving the page would lose nothing. */
const saved = (page: Page) =>
  page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));

async function drop(page: Page, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]] as const,
  );
  await page.dispatchEvent('sheet-grid', 'drop', { dataTransfer });
}

describe('src', () => {
  test('loads under readonly, with no step to undo', async (t) => {
    const page = await (await profile(t))('src=/fruit.csv&readonly');
    await shows(page, FRUIT_ROWS);
    assert.equal(await page.evaluate(() => grid.controller.history.length), 0);
  });

  test('says why a file failed, and a new address keeps edits within reach of undo', async (t) => {
    const page = await (await profile(t))('src=/missing.csv');
    await page
      .getByText(/missing\.csv could not be opened.*404/)
      .first()
      .waitFor();
    await page.evaluate(() => (grid.src = '/fruit.csv'));
    await shows(page, FRUIT_ROWS);
    await setQty(page, 5);
    await page.evaluate(() => (grid.src = '/other.csv'));
    await shows(page, [['lime', 9]]);
    await page.evaluate(() => grid.controller.undo().ok);
    await shows(page, [
      ['fig', 5],
      ['pear', 2],
    ]);
  });

  test('previews a slow file read-only, and can be cancelled or finish', async (t) => {
    const page = await (await profile(t))('src=/fruit.csv');
    await shows(page, FRUIT_ROWS);
    const preview = page.getByRole('gridcell', { name: 'early plum' }).first();
    await page.evaluate(() => (grid.src = '/slow.csv'));
    await preview.waitFor({ state: 'attached' });
    await page.evaluate(() => grid.focus());
    await page.keyboard.type('typed\n');
    await press(page, 'Cancel');
    await preview.waitFor({ state: 'detached' });
    assert.deepEqual(await rowsOf(page), FRUIT_ROWS);

    await page.evaluate(() => (grid.src = '/slow.csv?again'));
    await preview.waitFor({ state: 'attached' });
    slowResponse.end('last,4\n');
    await page.waitForFunction(() => grid.controller.getSchema().rowCount === 40_001);
  });
});

describe('a dropped file', () => {
  test("that can't be read leaves the data alone; one that can is one undo step", async (t) => {
    const page = await (await profile(t))('src=/fruit.csv');
    await shows(page, FRUIT_ROWS);
    await drop(page, '<b>report.pdf', '%PDF-1.7');
    await press(page, 'Open');
    await page.getByRole('alert').getByText('<b>report.pdf could not be opened. The file is a PDF').waitFor();
    assert.deepEqual(await rowsOf(page), FRUIT_ROWS);
    await drop(page, 'prices.csv', Buffer.from('Stück;Preis\nKäse;3,5\n', 'latin1'));
    await press(page, 'Open');
    await shows(page, [['Käse', 3.5]]);
    await page.evaluate(() => grid.focus());
    await page.keyboard.press('Control+z');
    await shows(page, FRUIT_ROWS);
  });

  test('lets the person switch an ambiguous column, and take back a row that was left out', async (t) => {
    const page = await (await profile(t))('');
    await drop(page, 'dues.csv', 'Due,n\n03/04/2025,1\n05/06/2025,2\n\nSource: us\n');
    await page.getByText('Column "Due" is ambiguous').waitFor();
    await press(page, 'Switch to day first');
    await shows(page, [
      ['2025-04-03', 1],
      ['2025-06-05', 2],
    ]);
    await page.getByText('1 note').click();
    await press(page, 'Keep as rows');
    await press(page, 'Continue');
    await page.waitForFunction(() => grid.rows.length === 3);
  });
});

test('a picked file sets a draft aside, which undo brings back', async (t) => {
  const page = await (await profile(t))('src=/fruit.csv');
  await shows(page, FRUIT_ROWS);
  await page.evaluate(() => grid.controller.as({ kind: 'agent' }).setCell('r2', 'qty', 99).ok);
  await press(page, 'File');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('menuitem', { name: 'Open…' }).click(),
  ]);
  await chooser.setFiles({ name: 'limes.csv', mimeType: 'text/csv', buffer: Buffer.from('fruit,qty\nlime,9\n') });
  await shows(page, [['lime', 9]]);
  await page.getByText('1 note').click();
  await page.evaluate(() => grid.focus());
  await page.keyboard.press('Control+z');
  await press(page, 'Accept all');
  await shows(page, [
    ['fig', 1],
    ['pear', 99],
  ]);
});

test("an agent's export is a download that opens again", async (t) => {
  const page = await (await profile(t))('src=/fruit.csv');
  await shows(page, FRUIT_ROWS);
  const [download, result] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(() => grid.controller.as({ kind: 'agent' }).execute('grid_export_file', { format: 'xlsx' })),
  ]);
  assert.deepEqual(
    [download.suggestedFilename(), result.ok && result.value],
    ['fruit.xlsx', { downloaded: 'fruit.xlsx' }],
  );
  await setQty(page, 5);
  await drop(page, 'fruit.xlsx', readFileSync(await download.path()));
  await press(page, 'Open');
  await shows(page, FRUIT_ROWS);
});

describe('persist', () => {
  const PERSISTED = 'src=/fruit.csv&persist=orchard';
  const withQty = (qty: number) => [
    ['fig', qty],
    ['pear', 2],
  ];

  async function editedTab(openTab: (attributes: string) => Promise<Page>) {
    const page = await openTab(PERSISTED);
    await shows(page, FRUIT_ROWS);
    await setQty(page, 5);
    await saved(page);
    return page;
  }

  test('brings back edits, the view and the draft, under its own name only', async (t) => {
    const openTab = await profile(t);
    const page = await editedTab(openTab);
    await page.evaluate(() => {
      grid.controller.setSort([{ columnId: 'fruit', direction: 'desc' }]);
      grid.controller.setCell('r1', 'qty', 6);
      grid.controller.as({ kind: 'agent' }).setCell('r2', 'qty', 99);
    });
    await saved(page);
    await page.reload();
    await shows(page, withQty(6));
    assert.deepEqual(await page.evaluate(() => grid.controller.getSchema().view.sort), [
      { columnId: 'fruit', direction: 'desc' },
    ]);
    await press(page, 'Accept all');
    await shows(page, [
      ['fig', 6],
      ['pear', 99],
    ]);
    await shows(await openTab('src=/fruit.csv&persist=another'), FRUIT_ROWS);
    await press(page, 'Open the file again');
    await shows(page, FRUIT_ROWS);
  });

  test('a second tab follows the first, and can carry on from there', async (t) => {
    const openTab = await profile(t);
    const [first, second] = [await editedTab(openTab), await openTab(PERSISTED)];
    await shows(second, withQty(5));
    await second.evaluate(() => grid.focus());
    await second.keyboard.press('ArrowDown');
    await second.keyboard.type('pl');
    await setQty(first, 6);
    await shows(second, withQty(6));
    await second.keyboard.type('um\n');
    await shows(first, [
      ['fig', 6],
      ['plum', 2],
    ]);
    await first.evaluate(() => grid.controller.undo());
    await shows(second, [
      ['fig', 5],
      ['plum', 2],
    ]);
  });

  test('warns before an entry that is still being typed is lost', async (t) => {
    const page = await editedTab(await profile(t));
    const mayLeave = () => dispatchEvent(new Event('beforeunload', { cancelable: true }));
    await page.evaluate(() => grid.focus());
    await page.keyboard.type('half');
    assert.equal(await page.evaluate(mayLeave), false);
    await page.keyboard.press('Escape');
    await page.waitForFunction(mayLeave);
  });

  test('says so if saving fails to load, and warns before edits are lost', async (t) => {
    const page = await editedTab(await profile(t, /dynamically imported module/));
    await page.route('**/autosave*', (route) => route.abort());
    await page.reload();
    await page.getByRole('alert').getByText('Saving could not be loaded').waitFor();
    await shows(page, FRUIT_ROWS);
    await setQty(page, 8);
    assert.equal(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))), false);
  });

  test('says so for as long as the files feature fails to load, and warns before edits are lost', async (t) => {
    const page = await editedTab(await profile(t, /dynamically imported module/));
    await page.route('**/files-feature*', (route) => route.abort());
    await page.reload();
    await page.getByRole('alert').getByText('could not be loaded').waitFor();
    await page.evaluate(() => grid.controller.writeCells([{ cell: 'A1', value: 1 }]));
    assert.equal(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))), false);
  });

  test('says so if a function of the saved work fails to load, and a click tries again', async (t) => {
    const page = await editedTab(await profile(t, /dynamically imported module/));
    const input = { rowId: 'r1', columnId: 'fruit', source: '=ROMAN(4)' };
    await page.evaluate((formula) => grid.controller.execute('grid_set_formula', formula), input);
    await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await page.route('**/numerals*', (route) => route.abort());
    await page.reload();
    const alert = page.getByRole('alert').getByText('could not be loaded');
    await alert.waitFor();
    await page.unrouteAll();
    await alert.click();
    await alert.waitFor({ state: 'detached' });
    assert.equal((await rowsOf(page))[0][0], 'IV');
  });

  test('a browser that is killed in the middle of a save comes back with the save before', async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'agent-sheet-profile-'));
    const start = async () => {
      const context = await chromium.launchPersistentContext(folder, launchOptions('chromium'));
      t.after(() => context.close());
      const page = await context.newPage();
      await page.goto(`${server.url}?${PERSISTED}`);
      return page;
    };
    const page = await editedTab(start);
    const devtools = await page.context().browser()!.newBrowserCDPSession();
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    // The save stops short of its end, with all its pieces handed to the browser, and says when that has taken them.
    const halfway = page.waitForEvent('console', (message) => message.text() === 'halfway');
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        const request = put.call(this, value, key);
        if (typeof value === 'string') return request;
        request.onsuccess = () => {
          for (console.log('halfway'); ;);
        };
        return request;
      };
      grid.controller.addRows({ rows: Array.from({ length: 40_000 }, (_, qty) => ({ fruit: `plum ${qty}`, qty })) });
    });
    await halfway;
    const closed = page.context().waitForEvent('close');
    process.kill(processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL');
    await closed;
    await shows(await start(), withQty(5));
    t.after(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  });

  /** The second tab misses the first one's news, as one does that edits at the same moment. */
  async function racingTabs(t: TestContext) {
    const openTab = await profile(t);
    const [first, second] = [await editedTab(openTab), await openTab(PERSISTED)];
    await shows(second, withQty(5));
    await first.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
    await setQty(first, 6);
    await saved(first);
    await setQty(second, 7);
    await second.getByText('Another tab changed this workbook too').waitFor();
    await saved(second);
    return { openTab, first, second };
  }

  test('when two tabs race, the person chooses', async (t) => {
    const { first, second } = await racingTabs(t);
    assert.deepEqual([await rowsOf(first), await rowsOf(second)], [withQty(6), withQty(7)]);
    await press(second, 'Keep this version');
    await shows(first, withQty(7));
  });

  test('the version that lost the race outlives its tab', async (t) => {
    const { openTab, first, second } = await racingTabs(t);
    await second.close();
    const third = await openTab(PERSISTED);
    await shows(third, withQty(6));
    await press(third, 'Use the other version');
    await shows(first, withQty(7));
  });

  test('a full disk is reported, and leaves the last save whole', async (t) => {
    const openTab = await profile(t);
    // The browser remembers the free space, so the limit has to be there before the first save.
    const blank = await openTab('');
    const devtools = await blank.context().newCDPSession(blank);
    const origin = new URL(server.url).origin;
    await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 });
    const page = await editedTab(openTab);
    await page.evaluate(() => {
      const noise = Array.from({ length: 40 }, () => crypto.getRandomValues(new Uint32Array(16_000)).join(' '));
      grid.controller.addRows({ rows: noise.map((fruit) => ({ fruit })) });
    });
    await page
      .getByRole('alert')
      .getByText(/not saved.*storage is full/)
      .waitFor();
    assert.equal(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))), false);
    const other = await openTab(PERSISTED);
    await shows(other, withQty(5));
    await devtools.send('Storage.overrideQuotaForOrigin', { origin });
    await press(page, 'Try again');
    await other.waitForFunction(() => grid.rows.length === 42);
  });

  test('never saves over what a newer version wrote', async (t) => {
    const page = await editedTab(await profile(t));
    const versionStored = (setTo?: number) =>
      page.evaluate(
        (version) =>
          new Promise((resolve) => {
            indexedDB.open('agent-sheet-workbooks').onsuccess = function () {
              const store = this.result.transaction('pieces', 'readwrite').objectStore('pieces');
              store.get(['orchard', '', '']).onsuccess = function () {
                const outline = { ...JSON.parse(this.result.outline), ...(version && { version }) };
                store.put({ ...this.result, outline: JSON.stringify(outline) }, ['orchard', '', '']);
                store.transaction.oncomplete = () => resolve(outline.version);
              };
            };
          }),
        setTo,
      );
    await versionStored(99);
    await page.reload();
    await page.getByText(/format version 99/).waitFor();
    await shows(page, FRUIT_ROWS);
    await setQty(page, 8);
    await page.waitForTimeout(300);
    assert.equal(await versionStored(), 99);
  });
});
