import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmod, lstat, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, it } from 'node:test';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { createGridController } from '../../src/entries/core.js';
import { exportFile, importFile } from '../../src/entries/files.js';
import { computer, eventually } from '../support/bridge.js';
import { launchChromium, openPage } from '../support/browser.js';

const CSV = 'item,qty\nFig,3\nKiwi,4\n';

let browser, pc;
before(async () => (browser = await launchChromium()));
after(() => browser.close());
beforeEach(async () => (pc = await computer()));
afterEach(() => Promise.all([pc.close(), ...browser.contexts().map((context) => context.close())]));

const onDisk = async (name) => (await readFile(join(pc.folder, name), 'utf8')).replace(/^\uFEFF|\r/g, '');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const status = (page, text) => page.locator('header [role=status]', { hasText: text }).waitFor();
const edit = (page, cells) =>
  page.locator('sheet-grid').evaluate((grid, cells) => grid.controller.writeCells({ cells }), cells);

async function opened(name, contents) {
  const path = join(pc.folder, name);
  if (contents !== undefined) await writeFile(path, contents);
  const command = await pc.open(path);
  const { page, problems } = await openPage(browser, command.url);
  await page.locator('header .sp-primary:not([aria-disabled])').waitFor();
  return { ...command, page, problems, path };
}

it('saves when the person says so, through a link, and keeps the original once', async () => {
  const [name, target] = ['Q1 "<b>" & 100%.csv', join(pc.folder, 'real.csv')];
  await writeFile(target, CSV);
  await chmod(target, 0o640);
  await symlink(target, join(pc.folder, name));
  const { page, problems, path } = await opened(name);
  assert.equal(await page.locator('h1').innerText(), name);
  await page.locator('agent-chat').getByRole('textbox').waitFor();
  await edit(page, [{ cell: 'B2', value: 30 }]);
  await status(page, 'Unsaved changes');
  assert.equal(await onDisk('real.csv'), CSV);
  await press(page, 'Save');
  await status(page, 'kept as real.original.csv');

  await page.locator('sheet-grid').evaluate((grid) => grid.focus());
  await page.keyboard.type('Plum');
  await page.keyboard.press('Control+s');
  await eventually(async () => (await onDisk('real.csv')) === 'item,qty\nPlum,30\nKiwi,4\n');
  assert.equal(await onDisk('real.original.csv'), CSV);
  assert.deepEqual((await readdir(pc.folder)).sort(), [name, 'real.csv', 'real.original.csv']);
  assert.ok((await lstat(path)).isSymbolicLink());
  assert.equal((await stat(target)).mode & 0o777, 0o640);
  assert.deepEqual(problems, []);
});

it("asks before it drops what the file held, or replaces another program's changes", async () => {
  const original = `Stock report\n\n${CSV}`;
  const { page, path, stop } = await opened('stock.csv', original);
  await edit(page, [{ cell: 'B3', formula: '=B4*2' }]);
  await press(page, 'Save');
  const dialog = page.getByRole('dialog', { name: 'Save over stock.csv?' });
  assert.match(await dialog.innerText(), /Stock report[^]*Formulas are saved as their results/);
  await press(dialog, 'Cancel');
  await status(page, 'Not saved');
  assert.equal(await onDisk('stock.csv'), original);

  await press(page, 'Save');
  await press(page, 'Save anyway');
  await status(page, 'kept as stock.original.csv');
  await writeFile(path, 'theirs\n1\n');
  await press(page, 'Save');
  await dialog.getByText('changed on disk').waitFor();
  assert.equal(await onDisk('stock.csv'), 'theirs\n1\n');
  await press(page, 'Save anyway');
  await status(page, 'kept as stock.original-2.csv');
  const files = await Promise.all(['stock.original.csv', 'stock.original-2.csv', 'stock.csv'].map(onDisk));
  assert.deepEqual(files, [original, 'theirs\n1\n', 'Stock report,\nitem,qty\nFig,8\nKiwi,4\n']);

  await stop();
  await press(page, 'Save');
  await status(page, 'has stopped');
});

it('says so before it writes values in another form than the file has', async () => {
  const { page } = await opened('prices.csv', 'item;price;share\nFig;1,50;7%\n');
  await press(page, 'Save');
  assert.match(await page.getByRole('dialog').innerText(), /One line becomes "item,price,share"/);
});

it('lets an agent save accepted changes to a workbook, with its sheets and formulas', async () => {
  const sheets = [
    { name: 'Stock', rows: [{ item: 'Fig', qty: 3 }] },
    { name: 'Notes', rows: [{ note: 'Keep me' }] },
  ];
  const { value: workbook } = await exportFile(createGridController({ sheets }), { format: 'xlsx' });
  const bytes = Buffer.from(await workbook.arrayBuffer());
  const [{ page, path }, host] = await Promise.all([opened('stock.xlsx', bytes), pc.host('Desk agent')]);
  await press(page, 'Connect an agent');
  await eventually(async () => (await host.call('list_sessions')).value.sessions.length);
  await Promise.all([
    host.call('grid_write_cells', { cells: [{ cell: 'B2', formula: '=6*7' }] }),
    press(page, 'Allow'),
  ]);
  assert.ok((await host.toolNames()).includes('grid_save'));

  const save = async (answer) => (await Promise.all([host.call('grid_save'), press(page, answer)]))[0];
  assert.equal((await save('Approve')).code, 'conflict');
  await press(page, 'Accept all');
  assert.equal((await save('Decline')).code, 'denied');
  assert.equal((await host.call('grid_save', { dryRun: true })).value.status, 'preview');
  assert.deepEqual(await readFile(path), bytes);
  const saved = await save('Approve');
  assert.deepEqual(saved.value.result, { saved: 'stock.xlsx', kept: 'stock.original.xlsx', losses: [] });

  const reopened = createGridController();
  await importFile(reopened, new File([await readFile(path)], 'stock.xlsx'));
  const { values, formulas } = reopened.readRange({ range: 'B2' }).value;
  assert.deepEqual([values, formulas], [[[42]], { B2: '=6*7' }]);
  assert.deepEqual(reopened.readRange({ sheet: 'Notes', range: 'A2' }).value.values, [['Keep me']]);
});

it('asks before it saves a workbook without its password, and keeps the encrypted original', async () => {
  const sheets = [
    {
      name: 'Pay',
      rows: [
        ['name', 'pay'],
        ['Al', 1],
      ],
    },
  ];
  const bytes = Buffer.from(await writeXlsx({ sheets, encryption: { password: 'pear', spinCount: 1 } }));
  const path = join(pc.folder, 'pay.xlsx');
  await writeFile(path, bytes);
  const { page } = await openPage(browser, (await pc.open(path)).url);
  await page.locator('sheet-grid input[type=password]').fill('pear');
  await page.keyboard.press('Enter');
  await page.locator('header .sp-primary:not([aria-disabled])').waitFor();
  await edit(page, [{ cell: 'B2', value: 2 }]);
  await press(page, 'Save');
  await page.getByRole('dialog', { name: 'Save over pay.xlsx?' }).getByText('no longer encrypted').waitFor();
  assert.deepEqual(await readFile(path), bytes);
  await press(page, 'Save anyway');
  await status(page, 'kept as pay.original.xlsx');
  assert.deepEqual(await readFile(join(pc.folder, 'pay.original.xlsx')), bytes);
  assert.deepEqual((await readXlsx(await readFile(path))).sheets[0].rows[1], ['Al', 2]);
});

it('serves the file to its own page alone, and survives an upload that breaks off', async () => {
  await writeFile(join(pc.folder, 'a.csv'), CSV);
  await writeFile(join(pc.folder, 'b.csv'), CSV);
  const { url } = await pc.open(join(pc.folder, 'a.csv'));
  const statusOf = async (path, options = {}) =>
    (await once(request(new URL(path, url), options).end(), 'response'))[0].resume().statusCode;
  const [, version] = /version="(.+?)"/.exec(await (await fetch(url)).text());
  assert.equal(await statusOf('a.csv'), 200);
  assert.equal(await statusOf('/a.csv'), 403);
  assert.equal(await statusOf('b.csv'), 404);
  assert.equal(await statusOf('a.csv', { headers: { host: `rebound.example:${new URL(url).port}` } }), 403);
  assert.equal(
    await statusOf('a.csv', { method: 'PUT', headers: { origin: 'http://localhost:1', 'if-match': version } }),
    403,
  );
  assert.equal(await statusOf('a.csv', { method: 'PUT' }), 412);

  const upload = request(new URL('a.csv', url), {
    method: 'PUT',
    headers: { 'if-match': version, 'content-length': 99 },
  });
  upload.on('error', () => undefined).write('half');
  await eventually(async () => (await readdir(pc.folder)).length === 3);
  upload.destroy();
  await eventually(async () => (await readdir(pc.folder)).length === 2);
  assert.equal(await onDisk('a.csv'), CSV);
});
