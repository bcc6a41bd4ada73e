// Copies between the grid and LibreOffice Calc through the clipboard of a virtual display.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { createGridController } from '../../src/entries/core.js';
import { exported, ok, open } from '../files/support.js';
import { openPage } from '../support/browser.js';
import { eventually, openInCalc } from '../support/calc-window.js';
import { launchOptions } from '../support/find-browser.js';
import { libreOfficeVersion } from '../support/libreoffice.js';
import { startDisplay } from '../support/processes.js';
import { serve } from '../support/server.js';

const RANGE = 'A1:D6';
const VALUES = [
  ['Orders', null, null, null],
  ['00420', '1.10', '=1+1', 'Zoë <b> & 日本'],
  [3.14159265358979, 0.12345, 1234.5, -7],
  [45_720, 45_720.75, 0.395833333333333, 1.5],
  ['"', 'two\nlines', '"', 'end'],
  [420, 5, 0.000000000000123456789, 123_456_789_012_345],
];
const FORMATS = {
  A1: { bold: true, background: '#ffff00', align: 'center' },
  D2: { italic: true, color: '#ff0000' },
  A3: { numberFormat: '0.00' },
  B3: { numberFormat: '0.0%' },
  C3: { numberFormat: '#,##0.00' },
  A4: { numberFormat: 'd-mmm' },
  B4: { numberFormat: 'dd/mm/yyyy' },
  C4: { numberFormat: 'h:mm' },
  D4: { numberFormat: '[h]:mm' },
  A6: { numberFormat: '00000' },
  B6: { numberFormat: '0" kg"' },
};
const CALLS = [
  [
    'grid_write_cells',
    { cells: VALUES.flatMap((row, y) => row.map((value, x) => ({ cell: 'ABCD'[x] + (y + 1), value }))) },
  ],
  ['grid_set_format', { range: 'A1:D1', merge: true }],
  ...Object.entries(FORMATS).map(([range, format]) => ['grid_set_format', { range, ...format }]),
];

let display, browser, server, calc, original;
before(async () => {
  libreOfficeVersion();
  original = createGridController();
  for (const [tool, input] of CALLS) ok(await original.execute(tool, input));
  ok(await original.execute('grid_add_sheet', { name: 'Pasted' }));
  ok(await original.execute('grid_activate_sheet', { sheet: 'Sheet1' }));
  const { file } = await exported(original, { format: 'xlsx' });
  display = await startDisplay();
  server = await serve({ routes: { '/': '<script type="module" src="/cdn/agent-sheet.js"></script><sheet-grid>' } });
  const env = { ...process.env, DISPLAY: display.name };
  browser = await chromium.launch({ ...launchOptions('chromium'), headless: false, env });
  calc = await openInCalc(new Uint8Array(await file.arrayBuffer()), display.name);
});
after(async () => {
  await Promise.all([calc?.close(), browser?.close(), server?.close()]);
  display?.stop();
});

async function emptyGrid() {
  const { page } = await openPage(browser, server.url);
  await page.evaluate(async () => {
    await customElements.whenDefined('sheet-grid');
    await (globalThis.grid = document.querySelector('sheet-grid')).partsReady;
    grid.focus();
  });
  return page;
}

/** `run` executes a tool on the sheet that was pasted in. `shown` is the text of its figures. */
async function assertLikeOriginal(run, shown) {
  const read = async (input) => ok(await run('grid_read_range', { range: RANGE, ...input }));
  assert.deepEqual((await read()).values, VALUES);
  const { values } = await read({ display: true });
  assert.deepEqual([...values[2], ...values[3], ...values[5].slice(0, 2)], shown);
  for (const range of ['A1', 'D2']) {
    const { formats } = await read({ range, display: true });
    assert.deepEqual(formats[range], { ...formats[range], ...FORMATS[range] });
  }
  assert.deepEqual(ok(await run('grid_get_layout', {})).merges, ['A1:D1']);
}

test('cells from Calc keep their exact values, formats and merges', async () => {
  const page = await emptyGrid();
  await calc.copyAll('Orders');
  await page.keyboard.press('Control+v');
  await eventually('the paste', () => page.evaluate(() => grid.controller.revision > 0));
  await assertLikeOriginal(
    (...call) => page.evaluate(([tool, input]) => grid.controller.execute(tool, input), call),
    ['3.14', '12.3%', '1,234.50', '-7', '4-Mar', '04/03/2025', '9:30', '36:00', '00420', '5 kg'],
  );
});

test('cells from the grid keep their values and merges in Calc, in the nearest of its built-in formats', async () => {
  const page = await emptyGrid();
  await page.evaluate(
    async (calls) => {
      for (const [tool, input] of calls) await grid.controller.execute(tool, input);
    },
    [...CALLS, ['grid_select', { range: RANGE }]],
  );
  await page.keyboard.press('Control+c');
  const { controller } = await open(await calc.pasteAndSave(), { name: 'book.xlsx' });
  await assertLikeOriginal(
    (tool, input) => controller.execute(tool, { ...input, sheet: 'Pasted' }),
    ['3.14', '12.35%', '1,234.50', '-7', '2025-03-04', '2025-03-04', '09:30', '36:00:00', '420', '5'],
  );
});
