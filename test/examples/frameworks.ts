import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { launchChromium, openPage } from '../support/browser.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';
import { copyOfExample, Project, tarball } from './project.js';

/** Where each example binds the elements, and slips there that its build must refuse. */
const EXAMPLES = {
  html: { file: 'main.js', slips: { "'light' : 'dark'": "'sepia' : 'dark'", 'grid.rows)': 'grid.rowz)' } },
  react: { file: 'app.tsx', slips: { '"demo"': '"nobody"', 'currentTarget.rows': 'detail.rowz' } },
  vue: { file: 'App.vue', slips: { '"demo"': '"nobody"', 'currentTarget.rows': 'detail.rowz' } },
  svelte: { file: 'App.svelte', slips: { '"demo"': '"nobody"', 'currentTarget.rows': 'detail.rowz' } },
  angular: { file: 'app.ts', slips: { '"demo"': '"nobody"', 'grid.rows': '$event.detail.rowz' } },
};

/** The folder of a Node that is new enough for Angular's compiler, unless the running one is. */
function nodeForAngular(): string[] {
  if (process.versions.node.localeCompare('24.15', 'en', { numeric: true }) >= 0) return [];
  const prefix = join(ROOT, '.cache/node');
  if (!existsSync(join(prefix, 'bin/node'))) {
    const { passed, output } = new Project(ROOT).attempt(
      'micromamba',
      'create',
      '-y',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'nodejs=24',
    );
    assert.ok(passed, `Angular needs Node 24.15 or later. Use that, or install micromamba to fetch it.\n${output}`);
  }
  return [join(prefix, 'bin')];
}

let browser;

async function buildAndOpen(t, name) {
  const project = copyOfExample(name, name === 'angular' ? nodeForAngular() : []);
  t.after(() => project.remove());
  project.install('--no-save', tarball());
  project.run('npm', 'run', 'build');
  const site = await serve({ root: join(project.folder, name === 'html' ? '' : 'dist') });
  t.after(() => site.close());
  const { page, problems } = await openPage(browser, site.url, { viewport: { width: 1000, height: 1200 } });
  t.after(() => page.close());
  const grid = page.locator('sheet-grid');
  return {
    project,
    page,
    problems,
    grid,
    click: (name) => page.getByRole('button', { name, exact: true }).click(),
    total: (sum) => page.locator('p > output', { hasText: new RegExp(`^${sum}$`) }).waitFor(),
    shown: (text) => page.getByRole('gridcell', { name: text }).waitFor({ state: 'attached' }),
    prices: () => grid.evaluate((grid) => grid.rows.map(({ price }) => price)),
    async startTyping(rowId, text) {
      await grid.evaluate((grid, rowId) => {
        grid.controller.select({ rowId, columnId: 'price' });
        grid.focus();
      }, rowId);
      await page.keyboard.type(text);
    },
  };
}

async function driveBoundElements({ page, problems, grid, click, total, shown, prices, startTyping }) {
  // Without a real click, which would take the focus and so end the edit.
  const trigger = (name) => page.getByRole('button', { name }).dispatchEvent('click');
  const state = () =>
    grid.evaluate(({ controller }) => ({
      selection: controller.getSelection()?.rowId,
      sort: controller.getSchema().view.sort,
      history: controller.history.length,
      draft: controller.draft?.changes().length,
      messages: document.querySelector('agent-chat').messages.length,
    }));

  await total(140);
  await shown('100.00');
  await startTyping('tea', '20');
  await trigger('Switch theme');
  await page.locator('sheet-grid[theme=dark]').waitFor();
  await page.keyboard.type('0\n');
  await total(240);

  await grid.evaluate(({ controller }) => controller.setSort([{ columnId: 'item', direction: 'asc' }]));
  const message = page.getByRole('textbox', { name: 'Message' });
  await message.fill('Raise price by 5%');
  await message.press('Enter');
  await page.getByRole('button', { name: 'Revert this turn' }).waitFor();
  await message.fill('An unsent thought');
  const before = await state();
  assert.deepEqual([before.history, before.draft, before.sort.length], [1, 2, 1]);
  assert.ok(before.selection && before.messages > 2);

  await click('Switch theme');
  await click('Add a product');
  await total(260);
  await shown('Cola');
  assert.deepEqual(await state(), before);
  assert.equal(await message.inputValue(), 'An unsent thought');

  await click('Accept all');
  await total(272);
  assert.deepEqual(await prices(), [210, 42, 20]);
  await page.keyboard.press('Control+z');
  await total(260);
  await page.keyboard.press('Control+z');
  await total(160);

  await click('Reset');
  await total(140);
  await startTyping('jam', '50\n');
  await total(150);
  await click('Reset');
  await total(140);
  await shown('40.00');
  assert.deepEqual(await prices(), [100, 40]);
  assert.deepEqual(problems, []);
}

function checkRefusesSlips(project, { file, slips }) {
  const path = join(project.folder, file);
  const slipped = Object.entries(slips).reduce(
    (source, [right, wrong]) => source.replace(right, () => wrong),
    readFileSync(path, 'utf8'),
  );
  writeFileSync(path, slipped);
  const { passed, output } = project.attempt('npm', 'run', 'build');
  assert.ok(!passed);
  assert.match(output, /Type '"(nobody|sepia)"' is not assignable/);
  assert.match(output, /Property 'rowz' does not exist on type '(GridChangeDetail|SheetGrid)'/);
}

describe('the example', () => {
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  for (const [name, example] of Object.entries(EXAMPLES)) {
    test(`for ${name} binds rows, hears changes, chats, loses nothing to a render, and is typed`, async (t) => {
      const app = await buildAndOpen(t, name);
      await driveBoundElements(app);
      checkRefusesSlips(app.project, example);
    });
  }

  test('of the headless loop drives a chat of its own', async (t) => {
    const { page, problems, click, total, prices, startTyping } = await buildAndOpen(t, 'headless');
    await total(140);
    await startTyping('tea', '200\n');
    await total(240);
    await click('Send');
    await click('Keep the changes');
    await total(252);
    assert.match(
      await page.locator('#transcript').innerText(),
      /You: Raise price by 5%[^]*Runs grid_update_rows[^]*Assistant: /,
    );

    await page.getByRole('textbox', { name: 'Message' }).fill('Raise price by 50%');
    await click('Send');
    await click('Discard them');
    await page.locator('#review').waitFor({ state: 'hidden' });
    assert.deepEqual(await prices(), [210, 42]);
    assert.equal(await page.evaluate(() => customElements.get('agent-chat')), undefined);
    assert.deepEqual(problems, []);
  });
});
