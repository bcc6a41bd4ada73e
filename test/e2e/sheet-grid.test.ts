// What the element tests can't set up: input methods, fingers, pixel ratios, forced colours, a strict policy, the heap.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, openPage } from '../support/browser.js';
import { DIST, ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="/icon">
<script type="module" src="/cdn/agent-sheet.js"></script>`;

let browser, server;
before(async () => {
  server = await serve({ csp: "default-src 'self'", routes: { '/': PAGE, '/icon': '' } });
  browser = await launchChromium();
});
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `use` on a page with a grid, which must log no error and break no rule of the policy. */
async function withGrid(options, use, rowCount = 300) {
  const { page, problems } = await openPage(browser, server.url, options);
  await page.evaluate(async (length) => {
    await customElements.whenDefined('sheet-grid');
    const grid = (globalThis.grid = document.createElement('sheet-grid'));
    grid.columns = [
      { id: 'name', width: 130 },
      { id: 'n', width: 90 },
      { id: 'day', type: 'date' },
    ];
    grid.rows = Array.from({ length }, (_, i) => [`Row ${i + 1}`, i, '2024-03-10']);
    document.body.append(grid);
    await grid.partsReady;
  }, rowCount);
  const boxOf = (text) => page.getByRole('gridcell', { name: text, exact: true }).first().boundingBox();
  const middleOf = async (text) => {
    const { x, y, width, height } = await boxOf(text);
    return { x: x + width / 2, y: y + height / 2 };
  };
  await use({ page, boxOf, middleOf, devtools: await page.context().newCDPSession(page) });
  assert.deepEqual(problems, []);
  await page.close();
}

const firstRows = (page) => page.evaluate(() => grid.controller.readRange({ range: 'A2:C4' }).value.values);

test('the element’s entry imports without a DOM', async () => {
  assert.equal(typeof (await import(pathToFileURL(`${DIST}/sheet-grid.js`).href)).SheetGrid, 'function');
});

test('paints again when a web font arrives, though the browser fires no event, as in Safari', async () => {
  const { page } = await openPage(browser, server.url);
  const fontRoute = new Promise((resolve) => void page.route('**/late.ttf', resolve));
  await page.evaluate(async () => {
    await customElements.whenDefined('sheet-grid');
    document.fonts.addEventListener('loadingdone', (event) => event.stopImmediatePropagation());
    const face = new FontFace('Late', 'url(/late.ttf)');
    document.fonts.add(face);
    const grid = Object.assign(document.createElement('sheet-grid'), { rows: [{ item: 'Tea' }] });
    document.body.append(grid);
    void face.load();
    await grid.partsReady;
    await new Promise((resolve) => setTimeout(resolve, 500));
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      globalThis.paintedWith = face.status;
      fillText.apply(this, args);
    };
  });
  // Any font will do, and this package has one.
  const folder = join(ROOT, 'node_modules/playwright-core/lib');
  const font = readdirSync(folder, { recursive: true }).find((name) => name.endsWith('.ttf'));
  await (await fontRoute).fulfill({ path: join(folder, font) });
  await page.waitForFunction(() => globalThis.paintedWith === 'loaded', null, { timeout: 10_000 });
  await page.close();
});

test('an input method loses no character on a selected cell, and its Enter doesn’t commit', () =>
  withGrid({}, async ({ page, devtools }) => {
    const compose = (text) => devtools.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
    await page.evaluate(() => grid.focus());
    for (const text of ['ㅎ', '하', '한']) await compose(text);
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await devtools.send('Input.insertText', { text: '한' });
    for (const text of ['ㄱ', '그', '글']) await compose(text);
    await devtools.send('Input.insertText', { text: '글' });
    await page.keyboard.press('Enter');
    assert.deepEqual(
      (await firstRows(page)).map(([name]) => name),
      ['한글', 'Row 2', 'Row 3'],
    );
  }));

test('a double click edits a cell, fits a column at its edge, and fills down from the handle', () =>
  withGrid({}, async ({ page, boxOf, middleOf }) => {
    await page.mouse.dblclick(...Object.values(await middleOf('Row 1')));
    await page.keyboard.type(' is a good deal wider than its column\n');
    const { x, y, width, height } = await boxOf('Row 2');
    await page.mouse.dblclick(x + width - 1, y - 48);
    await page.evaluate(() => grid.updateComplete);
    assert.ok((await boxOf('Row 2')).width > 200);
    await page.keyboard.press('End');
    const day = await boxOf('2024-03-10');
    await page.mouse.dblclick(day.x + day.width - 2, y + height - 2);
    assert.equal(await page.evaluate(() => grid.rows.at(-1).day), '2025-01-02');
  }));

test('a swipe scrolls without selecting, a tap selects without a keyboard, and a second tap edits in place', () =>
  withGrid(
    { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } },
    async ({ page, boxOf, middleOf, devtools }) => {
      const swipe = async (from, to) => {
        await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
        for (const share of [0.25, 0.5, 0.75, 1]) {
          const touchPoints = [{ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }];
          await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
        }
        await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      };
      const field = page.locator('[part=editor] textarea');
      const selected = page.getByRole('gridcell', { selected: true });
      const [cell, { x, y }] = [await boxOf('Row 2'), await middleOf('Row 2')];
      await page.touchscreen.tap(x, y);
      await selected.getByText('Row 2').waitFor();
      assert.equal(await field.getAttribute('inputmode'), 'none');

      await page.touchscreen.tap(x, y);
      assert.deepEqual([await field.inputValue(), await field.getAttribute('inputmode')], ['Row 2', '']);
      const editor = await field.boundingBox();
      assert.ok(Math.abs(editor.x - cell.x) < 3 && Math.abs(editor.y - cell.y) < 3);
      await page.keyboard.press('Escape');
      await page.evaluate(() => grid.updateComplete);

      await swipe({ x: cell.x + cell.width, y: cell.y + cell.height }, await middleOf('Row 4'));
      await selected.getByText('Row 4').waitFor();
      const selection = await page.evaluate(() => grid.controller.getSelection());
      await swipe(await middleOf('Row 10'), await middleOf('Row 1'));
      await page.waitForFunction(() => grid.paintedRange.fromRow > 3);
      assert.deepEqual(await page.evaluate(() => grid.controller.getSelection()), selection);
    },
  ));

test('the canvas has one pixel for each of the screen’s, with sharp lines, as the ratio changes', () =>
  withGrid({ deviceScaleFactor: 1.25 }, async ({ page, devtools }) => {
    for (const ratio of [1.25, 1.5, 2]) {
      await devtools.send('Emulation.setDeviceMetricsOverride', {
        width: 1280 + ratio * 4,
        height: 720,
        deviceScaleFactor: ratio,
        mobile: false,
      });
      const canvas = await page.waitForFunction((wanted) => {
        const found = grid.shadowRoot.querySelector('canvas');
        return Math.abs(found.getBoundingClientRect().width * wanted - found.width) < 0.05 && found;
      }, ratio);
      const colours = await canvas.evaluate((found) => {
        const { data } = found.getContext('2d').getImageData(found.width / 2, 150, found.width / 2, 300);
        return new Set(new Uint32Array(data.buffer)).size;
      });
      assert.equal(colours, 2, `Empty cells hold the background and the lines' colour, and no blend, at ${ratio}.`);
    }
  }));

test('the scrollbar’s thumb reaches the last of a million rows on a dense screen', () =>
  withGrid(
    { deviceScaleFactor: 2 },
    async ({ page }) => {
      const { x, y, width, height } = await page.locator('[part=cells]').boundingBox();
      await page.mouse.move(x + width - 7, y + 24);
      await page.mouse.down();
      await page.mouse.move(x + width - 7, y + height / 2, { steps: 3 });
      await page.waitForFunction(() => Math.abs(grid.paintedRange.fromRow - 500_000) < 60_000);
      await page.mouse.move(x + width - 7, y + height + 40, { steps: 3 });
      await page.mouse.up();
      await page.getByRole('gridcell', { name: 'Row 1000000' }).waitFor();
    },
    1_000_000,
  ));

test('forced colours replace the theme’s and the cells’ own', () =>
  withGrid({ forcedColors: 'active', colorScheme: 'dark' }, async ({ page }) => {
    const pixel = await page.evaluate(async () => {
      grid.controller.setFormat({ range: 'A:A', background: '#ff0000' });
      await grid.updateComplete;
      return [...grid.shadowRoot.querySelector('canvas').getContext('2d').getImageData(150, 80, 1, 1).data];
    });
    assert.deepEqual(pixel, [0, 0, 0, 255]);
  }));

test('editing and the clipboard break no rule of a strict policy, and no time zone shifts a day', () =>
  withGrid({ timezoneId: 'America/Los_Angeles' }, async ({ page, middleOf }) => {
    await page.mouse.click(...Object.values(await middleOf('Row 1')));
    await page.keyboard.type('=B3+B4\n');
    for (const key of ['ArrowUp', 'Shift+End', 'Control+c']) await page.keyboard.press(key);
    // With the copied cells changed, the paste has to read the clipboard's HTML.
    for (const key of ['Delete', 'ArrowDown', 'Control+v', 'ArrowDown', 'End']) await page.keyboard.press(key);
    await page.keyboard.type('2024-11-03\n');
    assert.deepEqual(await firstRows(page), [
      [null, null, null],
      ['3', 0, '2024-03-10'],
      ['Row 3', 2, '2024-11-03'],
    ]);
  }));

test('fifty grids on one lasting controller leave nothing behind, and only a drag listens on the window', () =>
  withGrid({}, async ({ page, devtools }) => {
    const listenersOn = async (expression) => {
      const { result } = await devtools.send('Runtime.evaluate', { expression });
      const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
      return listeners.map(({ type }) => type).sort();
    };
    const globalListeners = async () => [
      await listenersOn('window'),
      await listenersOn('document'),
      await listenersOn('document.fonts'),
    ];
    const atRest = await globalListeners();
    await page.mouse.move(100, 200);
    await page.mouse.down();
    assert.ok((await listenersOn('window')).includes('pointermove'));
    await page.mouse.up();
    await page.evaluate(async () => {
      globalThis.gone = [];
      for (let i = 0; i < 50; i++) {
        const other = Object.assign(document.createElement('sheet-grid'), { controller: grid.controller });
        document.body.prepend(other);
        await other.partsReady;
        other.remove();
        gone.push(new WeakRef(other));
      }
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50)));
    });
    await devtools.send('HeapProfiler.collectGarbage');
    await devtools.send('HeapProfiler.collectGarbage');
    assert.equal(await page.evaluate(() => gone.filter((other) => other.deref()).length), 0);
    assert.deepEqual(await globalListeners(), atRest);
    assert.ok(!atRest.flat().includes('pointermove'));
  }));
