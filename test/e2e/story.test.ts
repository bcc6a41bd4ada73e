// The main job, on the script-tag bundle: a CSV, a request, a set-based tool, a diff, "Accept all" and Ctrl+Z.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { basename } from 'node:path';
import { after, test } from 'node:test';
import { LLMock } from '@copilotkit/aimock';
import { launchChromium, openPage } from '../support/browser.js';
import { dataFiles, needsData } from '../support/data.js';
import { serve } from '../support/server.js';

const model = new LLMock({ port: 0 });
await model.start();
const browser = await launchChromium();
after(() => Promise.all([browser.close(), model.stop()]));

/** `default-src 'self'` lets a page reach only its own origin, so the model server sits behind that. */
function toModel(request, response) {
  const { url, method, headers } = request;
  request.pipe(
    forward(model.url + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ),
  );
}

async function openStory(t, csv, attributes = '') {
  const page = `<!doctype html>
    <script type="module" src="/cdn/agent-sheet.js"></script>
    <sheet-grid src="/data.csv"></sheet-grid>
    <agent-chat ${attributes}></agent-chat>`;
  const routes = { '/': page, '/data.csv': csv, '/v1/chat/completions': toModel, '/v1/messages': toModel };
  const site = await serve({ csp: "default-src 'self'", routes });
  const opened = await openPage(browser, site.url, { viewport: { width: 1280, height: 1000 } });
  t.after(() => Promise.all([opened.page.close(), site.close()]));
  await opened.page.waitForFunction(() => document.querySelector('sheet-grid').controller?.getSchema().rowCount > 0);
  return opened;
}

const columnOf = (page, id) =>
  page.evaluate((id) => document.querySelector('sheet-grid').rows.map((row) => row[id]), id);

async function request(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Revert this turn' }).waitFor();
}

/** Checks that nothing is committed before "Accept all", and that one Ctrl+Z then takes it all back. */
async function acceptAndUndo(page, id, before, changed) {
  assert.deepEqual(await columnOf(page, id), before);
  await page.getByRole('button', { name: 'Accept all' }).click();
  assert.deepEqual(await columnOf(page, id), changed);
  await page.keyboard.press('Control+z');
  assert.deepEqual(await columnOf(page, id), before);
}

const PRICES = 'item,category,price\nTea,Drinks,100\nJam,Food,40\nCola,Drinks,20\n';
const REQUEST = 'Make drinks 5% dearer';

for (const provider of ['openai-compatible', 'anthropic']) {
  test(`a model behind ${provider} changes a CSV, and the person accepts and undoes it`, async (t) => {
    const update = {
      where: { column: 'category', op: 'eq', value: 'Drinks' },
      set: [{ column: 'price', formula: '=[@price]*1.05' }],
    };
    model.reset();
    model.on({ hasToolResult: true }, { content: 'Two prices await your **review**.' });
    model.onMessage(REQUEST, { toolCalls: [{ name: 'grid_update_rows', arguments: JSON.stringify(update) }] });
    const { page, problems } = await openStory(t, PRICES, `provider="${provider}" model="mock" base-url="/v1"`);

    await request(page, REQUEST);
    await page.getByText('Two prices await your review.').waitFor();
    await page.getByRole('gridcell', { name: /105/ }).waitFor({ state: 'attached' });
    assert.doesNotMatch(
      JSON.stringify(model.getRequests().map(({ body }) => body)),
      /Jam|Cola/,
      'rows stay out of the model',
    );
    await acceptAndUndo(page, 'price', [100, 40, 20], [105, 40, 21]);
    assert.deepEqual(problems, []);
  });
}

test('with no provider, the demo does the same', async (t) => {
  const { page, problems } = await openStory(t, PRICES);
  await request(page, 'raise price by 5% where category is Drinks');
  await acceptAndUndo(page, 'price', [100, 40, 20], [105, 40, 21]);
  assert.deepEqual(problems, []);
});

test('the demo does it on real tables', needsData, async (t) => {
  for (const file of dataFiles('tables', '.csv')) {
    await t.test(basename(file), async (t) => {
      const { page, problems } = await openStory(t, readFileSync(file));
      const { columns } = await page.evaluate(() => document.querySelector('sheet-grid').controller.getSchema());
      const { id, header } = columns.findLast(({ type }) => type === 'number');
      const before = await columnOf(page, id);
      await request(page, `raise ${header} by 3`);
      await acceptAndUndo(
        page,
        id,
        before,
        before.map((value) => (typeof value === 'number' ? value + 3 : value)),
      );
      assert.deepEqual(problems, []);
    });
  }
});
