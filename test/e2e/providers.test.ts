// Each provider from a page of another origin, so that the browser's own CORS rules apply.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startModelServer } from '../providers/model-server.js';
import { kinds } from '../providers/wire.js';
import { launchChromium } from '../support/browser.js';
import { serve } from '../support/server.js';

const [model, closedModel, site, browser] = await Promise.all([
  startModelServer(),
  startModelServer({ cors: false }),
  serve({
    csp: "default-src 'self'; connect-src 'self' http://127.0.0.1:*",
    routes: {
      '/': '<!doctype html><script type="module" src="/cdn/agent-sheet.js"></script><agent-chat model="m"></agent-chat><sheet-grid src="/prices.csv"></sheet-grid>',
      '/prices.csv': 'item,price\nTea,10\nJam,20\n',
    },
  }),
  launchChromium(),
]);
after(async () => {
  await browser.close();
  await Promise.all([site, model, closedModel].map((server) => server.close()));
});

async function openChat(t, kind) {
  const page = await browser.newPage();
  t.after(() => page.close());
  // The page's clock can then be moved past back-offs and time limits.
  await page.clock.install();
  await page.goto(site.url);
  await page.getByRole('gridcell', { name: 'Tea' }).waitFor({ state: 'attached' });
  const chat = page.locator('agent-chat');
  const use = ({ baseUrl }) => chat.evaluate((chat, given) => Object.assign(chat, given), { provider: kind, baseUrl });
  await use(model);
  return {
    page,
    chat,
    use,
    start: (text) => chat.evaluate((chat, text) => void chat.ask(text), text),
    shows: (text) => chat.getByText(text).waitFor(),
  };
}

const call = (name, input) => ({ calls: [{ id: name, name, args: JSON.stringify(input) }] });
const total = call('grid_query', { aggregate: [{ fn: 'sum', column: 'price' }] });
const raise = call('grid_update_rows', { set: [{ column: 'price', formula: '=[@price]+1' }] });

for (const kind of kinds) {
  test(`${kind}: a turn of several steps, through a rate limit, silence, a refusal, a drop and CORS`, async (t) => {
    const { page, chat, use, start, shows } = await openChat(t, kind);
    const retry = () => chat.getByRole('button', { name: 'Retry', exact: true }).dispatchEvent('click');
    const failsWith = async (message) => {
      const alert = chat.getByRole('alert');
      while (!(await alert.isVisible())) await page.clock.fastForward(100);
      assert.match(await alert.textContent(), message);
    };
    const limited = { status: 429, headers: { 'retry-after-ms': 'none', 'retry-after': '30' } };
    const forbidden = { status: 403, body: { error: 'Not in your region' } };
    const dropped = Array(8).fill({ connection: 'dropped' });
    model.script(total, limited, raise, { connection: 'silent' }, forbidden, ...dropped);

    await start('Add one to each price');
    await shows('Trying again in 30 seconds');
    await page.clock.fastForward(30_000);
    while (model.requests.length < 4) await chat.isVisible();
    await page.clock.fastForward(10_000);
    await shows('Waiting for the model to answer');
    await page.clock.fastForward(300_000);
    await failsWith(/stopped answering/);
    await retry();
    await failsWith(/does not allow this request.*Not in your region/s);
    await retry();
    await failsWith(/connection closed/);
    await use(closedModel);
    await retry();
    await failsWith(/CORS/);

    await use(model);
    model.script(total, { text: 'From 30 to 32.' });
    await retry();
    await shows('From 30 to 32.');
    const totals = await chat.evaluate(({ messages }) =>
      messages.flatMap(({ role, content }) => (role === 'tool' ? (content[0].output.value.rows ?? []) : [])),
    );
    assert.deepEqual(totals, [[30], [32]]);
  });
}

test('a wrong key is named, though the browser hides the refusal for lack of CORS headers', async (t) => {
  const { start, shows } = await openChat(t, 'openai');
  const hidden = { status: 401, headers: { 'access-control-allow-origin': 'null' } };
  model.script(hidden, hidden, hidden, { status: 401 });
  await start('hi');
  await shows('did not accept the API key');
});

test('the chat says when a small context has cost the model tools', async (t) => {
  const { start, shows } = await openChat(t, 'openai-compatible');
  model.script({ status: 400, body: { error: 'n_keep (4500) >= n_ctx (4096)' } }, { text: 'Hello.' });
  await start('hi');
  await shows('Hello.');
  await shows('a context of only 4,096 tokens');
});
