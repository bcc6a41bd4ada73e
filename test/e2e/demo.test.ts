import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { SAMPLES } from '../../demo/page/samples.js';
import { launchChromium, openPage } from '../support/browser.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

const site = mkdtempSync(join(tmpdir(), 'agent-sheet-demo-'));
let server, browser;

before(async () => {
  execFileSync('npm', ['run', 'build:demo', '--', '--outDir', site, '--logLevel', 'error'], { cwd: ROOT });
  server = await serve({ root: site, csp: "default-src 'self'" });
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  await server?.close();
  rmSync(site, { recursive: true });
});

async function visit(t, options?) {
  const { page, problems } = await openPage(browser, `${server.url}/index.html`, options);
  t.after(() => page.close());
  const [grid, chat] = [page.locator('sheet-grid'), page.locator('agent-chat')];
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    problems,
    grid,
    chat,
    button,
    async choose(name) {
      await page.locator(`label:has([value=${name}])`).click();
      await page.getByText(SAMPLES[name].caption).waitFor();
    },
    /** Clicks a prompt, and gives what its tools answered. */
    async run(prompt) {
      const from = await chat.evaluate(({ messages }) => messages.length);
      await button(prompt).click();
      const hasReplied = (start) =>
        document.querySelector('agent-chat').messages.slice(start).at(-1)?.content[0]?.type === 'text';
      await page.waitForFunction(hasReplied, from);
      const turn = await chat.evaluate(({ messages }, start) => messages.slice(start), from);
      return turn.filter(({ role }) => role === 'tool').flatMap(({ content }) => content.map(({ output }) => output));
    },
  };
}

for (const name of ['sales', 'budget', 'million']) {
  test(`each prompt of the sample "${name}" runs a tool that does something`, async (t) => {
    const { page, problems, grid, button, choose, run } = await visit(t);
    await choose(name);
    for (const [sheet, { changes, questions }] of Object.entries(SAMPLES[name].prompts)) {
      await page.getByRole('tab', { name: sheet }).click();
      for (const prompt of [...changes, ...questions]) {
        const revision = await grid.evaluate(({ controller }) => controller.revision);
        const outputs = await run(prompt);
        assert.ok(outputs.length > 0, `${prompt}: no tool ran`);
        for (const { ok, message, value } of outputs) {
          assert.ok(ok, `${prompt}: ${message}`);
          assert.equal(value.errors, undefined, prompt);
          if (!prompt.startsWith('Chart')) assert.notEqual(value.rowsMatching ?? value.rowsAffected, 0, prompt);
        }
        if (changes.includes(prompt)) await button('Accept all').click();
        const hasChanged = await grid.evaluate(({ controller }, earlier) => controller.revision > earlier, revision);
        assert.ok(hasChanged || outputs[0].value.rows.length > 0, `${prompt}: no change and no answer`);
      }
    }
    assert.deepEqual(problems, []);
  });
}

test('the loan model repays its amount, whatever the term', async (t) => {
  const { problems, grid, choose } = await visit(t);
  await choose('loan');
  const totalsAfter = (years) =>
    grid.evaluate(({ controller }, value) => {
      controller.writeCells({ cells: [{ cell: 'B7', value }] });
      return controller.readRange('C20:D20').value.values[0].map(Math.round);
    }, years);
  assert.deepEqual(await totalsAfter(10), [75_579, 250_000]);
  assert.deepEqual(await totalsAfter(1), [7510, 250_000]);
  assert.deepEqual(problems, []);
});

test('the options hold for every sample, and can be taken back', async (t) => {
  const { page, problems, grid, button, choose, run } = await visit(t);
  const [raise] = SAMPLES.sales.prompts.Sales.changes;
  const set = async (action) => {
    await button('Options').click();
    await action();
    await page.keyboard.press('Escape');
  };
  await set(async () => {
    await page.getByLabel('Read-only').check();
    await page.getByLabel('Theme').selectOption('Dark');
    await page.getByLabel('WebMCP').check();
  });
  await button(raise).waitFor({ state: 'detached' });
  assert.match(await page.locator('#embed').textContent(), /<sheet-grid src="sales.csv" readonly theme="dark" webmcp>/);
  await choose('budget');
  assert.equal(await grid.evaluate(({ controller }) => controller.addRow().code), 'read_only');
  await set(async () => {
    await page.getByLabel('Read-only').uncheck();
    await page.getByLabel('Approval').selectOption('None');
  });
  await choose('sales');
  assert.equal((await run(raise))[0].value.status, 'applied');
  assert.deepEqual(problems, []);
});

test("a person's own file opens beside the samples", async (t) => {
  const { page, problems, grid, choose, run } = await visit(t);
  const file = { name: 'fruit.csv', mimeType: 'text/csv', buffer: Buffer.from('Fruit,Price\nFig,2\nFig,3\nPear,4') };
  await page.getByLabel('Open a file').setInputFiles(file);
  assert.deepEqual((await run('Total Price by Fruit'))[0].value.rows, [
    ['Fig', 5],
    ['Pear', 4],
  ]);
  await choose('sales');
  assert.equal(await grid.evaluate(({ controller }) => controller.getSchema().sheet), 'Sales');
  await choose('own');
  assert.equal(await grid.evaluate(({ rows }) => rows.length), 3);
  assert.deepEqual(problems, []);
});

test('work outlasts a reload, until the person starts afresh', async (t) => {
  const { page, problems, grid, button, choose } = await visit(t);
  const holds = (isKept) =>
    page.waitForFunction(
      (wanted) =>
        (document.querySelector('sheet-grid').controller.readRange({ range: 'H1' }).value.values[0]?.[0] === 'mine') ===
        wanted,
      isKept,
    );
  await choose('loan');
  await grid.evaluate(({ controller }) => controller.writeCells([{ cell: 'H1', value: 'mine' }]));
  await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.reload();
  await holds(true);
  await button('Start afresh').click();
  await holds(false);
  await grid.evaluate(({ controller }) => controller.undo());
  await holds(true);
  assert.deepEqual(problems, []);
});

test('a damaged file is named, and its notice goes when the workbook changes', async (t) => {
  const { page, grid, choose } = await visit(t);
  const file = { name: 'cut.xlsx', mimeType: 'application/zip', buffer: Buffer.from('PK\x03\x04') };
  await page.getByLabel('Open a file').setInputFiles(file);
  const notice = grid.locator('[part=notices]').getByText('cut.xlsx could not be opened');
  await notice.waitFor();
  await choose('sales');
  await notice.waitFor({ state: 'detached' });
});

test('on a phone the page fits, and a prompt raises no keyboard', async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
  const { page, chat, run } = await visit(t, phone);
  await run(SAMPLES.sales.prompts.Sales.changes[0]);
  const size = await page.locator('html').evaluate(({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight]);
  assert.deepEqual(size, [360, 740]);
  assert.equal(await chat.evaluate(({ shadowRoot }) => shadowRoot.activeElement.part.value), 'transcript');
});
