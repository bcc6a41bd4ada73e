import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { createHttpSend } from '../../src/entries/http.js';
import { createProvider, listModels } from '../../src/entries/providers.js';
import { chatWith, refusal } from './stand-in.js';
import { kinds } from './wire.js';

const messages = [{ role: 'user', content: 'hi' }];

test("shows the provider's own words, whatever shape they come in", async (t) => {
  const words = 'No models loaded.';
  const bodies = [
    { error: words },
    { detail: words },
    { object: 'error', message: words },
    { error: 'Bad Request', message: words },
    [{ error: { code: 400, message: words } }],
    { error: { message: 'Provider returned error', metadata: { raw: JSON.stringify({ error: { message: words } }) } } },
    words,
  ];
  const { server, provider, ask } = await chatWith(t);
  for (provider.kind of kinds) {
    for (const body of bodies) {
      server.script({ status: 400, body });
      assert.equal((await ask('hi')).detail, `HTTP 400: ${words}`, `${provider.kind} ${JSON.stringify(body)}`);
    }
  }
  provider.kind = 'openai-compatible';
  server.script({ status: 422, body: { problems: ['tools'] } }, { events: [{ error: words }] });
  assert.equal((await ask('hi')).detail, 'HTTP 422: {"problems":["tools"]}');
  assert.equal((await ask('hi')).detail, words);
});

test('blames the key for a 403 only where the provider does', async (t) => {
  const { server, ask } = await chatWith(t);
  server.script(
    refusal(403, { code: 'unsupported_country_region_territory', message: 'Country not supported' }),
    refusal(403, { code: 'invalid_api_key', message: 'No' }),
  );
  const { code, detail } = await ask('hi');
  assert.deepEqual([code, detail], ['forbidden', 'HTTP 403: Country not supported']);
  assert.equal((await ask('hi')).code, 'auth');
});

const exhausted = (retryDelay) => ({
  ...refusal(429, {
    code: 429,
    message: 'You exceeded your current quota.',
    status: 'RESOURCE_EXHAUSTED',
    details: [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }],
  }),
  headers: { 'retry-after-ms': 'none' },
});

test("waits as long as Gemini's retryDelay asks, says so meanwhile, and can be stopped", async (t) => {
  const { server, loop, ask } = await chatWith(t, undefined, { kind: 'gemini' });
  const waits = new Set();
  loop.subscribe(({ wait }) => {
    if (wait?.for === 'retry') waits.add(wait);
    if (wait?.delayMs > 1000) void loop.cancel();
  });
  server.script(exhausted('0.05s'), { text: 'Here.' }, exhausted('36s'), exhausted('600s'));
  assert.equal(await ask('hi'), 'Here.');
  await ask('again');
  assert.deepEqual(
    [...waits],
    [50, 36_000].map((delayMs) => ({ for: 'retry', code: 'rate_limited', delayMs })),
  );
  assert.equal(loop.getState().wait, null);
  assert.match((await ask('and again')).detail, /retry after 10 minutes/);
});

for (const kind of kinds) {
  test(`${kind}: silence before or within a reply times out, and a dropped connection is named`, async (t) => {
    const { server, provider, loop, ask } = await chatWith(t, undefined, { kind, timeoutMs: 200 });
    for (const step of [{ connection: 'silent' }, { text: 'Half', hang: true }]) {
      server.script(step);
      assert.equal((await ask('hi')).code, 'timeout');
    }
    Object.assign(provider, { timeoutMs: undefined, maxRetries: 0 });
    server.script({ connection: 'dropped' }, { text: 'Back.' });
    assert.equal((await ask('hi')).code, 'disconnected');
    await loop.resume();
    assert.equal(loop.getState().error, null);
  });
}

test("a model list, the host's own model and the host's endpoint time out too", async (t) => {
  const { provider } = await chatWith(t, () => ({ connection: 'silent' }), { timeoutMs: 50 });
  const { baseUrl, timeoutMs } = provider;
  const languageModel = createOpenAICompatible({ name: 'own', baseURL: baseUrl })('m');
  await assert.rejects(listModels(provider), { code: 'timeout' });
  await assert.rejects(createProvider({ languageModel, timeoutMs })({ messages }), { code: 'timeout' });
  await assert.rejects(createHttpSend({ url: baseUrl, timeoutMs })({ messages }), { code: 'timeout' });
});

test('the loop says that it waits for a model that has long been silent, until it speaks', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  let speak;
  const send = ({ onDelta }) => new Promise(() => (speak = onDelta));
  const loop = createAgentLoop({ controller: createGridController({ rows: [] }), send });
  void loop.send('hi');
  t.mock.timers.tick(9000);
  assert.equal(loop.getState().wait, null);
  t.mock.timers.tick(1000);
  assert.deepEqual(loop.getState().wait, { for: 'reply' });
  speak({ type: 'text', text: 'Well' });
  assert.equal(loop.getState().wait, null);
  await loop.cancel();
});
