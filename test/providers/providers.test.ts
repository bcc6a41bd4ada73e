import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { inspect } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { resultOf, textOf, toolCallsIn } from '../../src/agent/loop/messages.js';
import { createProvider, listModels } from '../../src/entries/providers.js';
import { startModelServer } from './model-server.js';
import { kinds, protocols } from './wire.js';

const server = await startModelServer();
after(() => server.close());

const KEY = 'sk-secret-1234';
const models = { anthropic: 'claude-sonnet-5-6', openai: 'gpt-6.2-sol', gemini: 'gemini-3.8-flash' };
const optionsFor = (kind, more) => ({
  kind,
  apiKey: KEY,
  model: models[kind] ?? 'm',
  baseUrl: server.baseUrl,
  ...more,
});
const provider = (kind, more) => createProvider(optionsFor(kind, more));
const messages = [{ role: 'user', content: 'hi' }];
const calls = [
  { id: 'call_a', name: 'look', args: '{"at":"é"}' },
  { id: 'call_b', name: 'list', args: '' },
];
const working = { thinking: 'Let me see.', signature: 'SIGNED+/=', text: 'One moment.', calls };
const answered = (reply) => [
  ...messages,
  { role: 'assistant', content: reply.content },
  { role: 'tool', content: toolCallsIn(reply.content).map((call) => resultOf(call, { ok: true, value: 1 })) },
];
const sent = () => JSON.stringify(server.requests.at(-1).body);

for (const kind of kinds) {
  describe(kind, () => {
    test('assembles parallel calls, counts tokens and returns signatures after a trip through storage', async () => {
      server.script(working, { text: 'Done.' });
      const deltas = [];
      const reply = await provider(kind)({ messages, onDelta: (delta) => deltas.push(delta) });
      const inputs = toolCallsIn(reply.content).map(({ name, input }) => [name, input]);
      assert.deepEqual(inputs, [
        ['look', { at: 'é' }],
        ['list', {}],
      ]);
      assert.equal(reply.stop_reason, 'tool_use');
      assert.deepEqual(reply.usage, {
        input_tokens: 20,
        cache_read_input_tokens: 80,
        cache_creation_input_tokens: 0,
        output_tokens: 7,
      });
      assert.equal(
        deltas
          .filter(({ type }) => type === 'thinking')
          .map(({ text }) => text)
          .join(''),
        'Let me see.',
      );
      await provider(kind)({ messages: JSON.parse(JSON.stringify(answered(reply))) });
      assert.ok(sent().includes('SIGNED+/='));
      assert.ok(!sent().includes('provisional'));
    });

    test('takes over a conversation from every other provider, without its reasoning', async () => {
      for (const other of kinds.filter((other) => other !== kind)) {
        server.script(working, { text: 'Done.' });
        const reply = await provider(kind)({ messages: answered(await provider(other)({ messages })) });
        assert.equal(textOf(reply.content), 'Done.');
        assert.doesNotMatch(sent(), /SIGNED|Let me see/, other);
        assert.match(sent(), /One moment.*look.*list/, other);
      }
    });

    test('gives no calls from a stream that is cut, too long or refused', async () => {
      server.script({ ...working, cut: true }, { ...working, ending: 'length' }, { ...working, ending: 'refusal' });
      await assert.rejects(provider(kind)({ messages }), { code: 'interrupted' });
      for (const stop of ['max_tokens', 'refusal']) {
        const reply = await provider(kind)({ messages });
        assert.deepEqual([reply.stop_reason, toolCallsIn(reply.content)], [stop, []]);
      }
    });

    test('rejects an empty stream', async () => {
      server.script({ events: [] });
      await assert.rejects(provider(kind)({ messages }), { code: 'interrupted' });
    });

    test('says so when the base URL leads to a web page', async () => {
      server.script({ status: 200, headers: { 'content-type': 'text/html' } });
      await assert.rejects(provider(kind)({ messages }), { code: 'not_found', detail: /web page/ });
    });

    test('retries passing faults, and stops after two more tries', async () => {
      server.script({ status: 429 }, { status: 503 }, { text: 'Here.' });
      assert.equal(textOf((await provider(kind)({ messages })).content), 'Here.');
      server.script({ status: 500 }, { status: 500 }, { status: 500 }, { text: 'Too late.' });
      await assert.rejects(provider(kind)({ messages }), { code: 'server' });
    });

    test('keeps an echoed key out of the error and the URL', async () => {
      server.script({ status: 401, body: { error: { type: 'x', message: `Incorrect key ${KEY}` } } });
      const error = await provider(kind)({ messages }).catch((error) => error);
      assert.equal(error.code, 'auth');
      assert.equal(server.requests.length, 1);
      assert.ok(!inspect(error, { depth: null }).includes(KEY) && !server.requests[0].path.includes(KEY));
    });

    test('sends no credentials when it has no key, whatever the environment holds', async (t) => {
      const names = ['ANTHROPIC', 'OPENAI', 'GOOGLE_GENERATIVE_AI', 'AI_GATEWAY'].map((name) => `${name}_API_KEY`);
      for (const name of names) process.env[name] = 'ambient';
      t.after(() => names.forEach((name) => Reflect.deleteProperty(process.env, name)));
      server.script({ text: 'Hello.' });
      await provider(kind, { apiKey: undefined })({ messages });
      const sentHeaders = Object.keys(server.requests[0].headers);
      assert.deepEqual(
        sentHeaders.filter((name) => /^authorization$|api-key/.test(name)),
        [],
      );
    });

    test('lists models with the key', async () => {
      server.script();
      assert.deepEqual(await listModels(optionsFor(kind)), ['model-a', 'model-b']);
      assert.ok(JSON.stringify(server.requests[0].headers).includes(KEY));
      server.script({ status: 401 });
      await assert.rejects(listModels(optionsFor(kind)), { code: 'auth' });
    });

    test('stops in mid-stream when aborted', async () => {
      server.script({ text: 'Half', hang: true });
      const stop = new AbortController();
      const reply = provider(kind)({ messages, signal: stop.signal, onDelta: () => stop.abort() });
      await assert.rejects(reply, { name: 'AbortError' });
    });
  });
}

test('names the cause of each kind of failure', async () => {
  const failures = [
    ['openai', 429, { code: 'insufficient_quota', message: 'You exceeded your quota' }, 'quota'],
    ['anthropic', 400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }, 'quota'],
    ['anthropic', 401, { type: 'authentication_error', message: 'CORS requests are not allowed' }, 'cors'],
    ['anthropic', 400, { type: 'invalid_request_error', message: 'prompt is too long: 9 > 8' }, 'too_long'],
    ['gemini', 400, { code: 400, status: 'INVALID_ARGUMENT', message: 'API key not valid.' }, 'auth'],
    ['openai-compatible', 404, { message: 'model "m" not found' }, 'not_found'],
    ['openai-compatible', 400, { message: 'm does not support tools' }, 'rejected'],
  ];
  for (const [kind, status, error, code] of failures) {
    server.script({ status, body: { type: 'error', error } });
    await assert.rejects(provider(kind)({ messages }), { code, detail: `HTTP ${status}: ${error.message}` });
    assert.equal(server.requests.length, 1);
  }
});

test('does not wait out a long Retry-After', async () => {
  server.script({ status: 429, headers: { 'retry-after-ms': 'x', 'retry-after': '3600' } });
  await assert.rejects(provider('openai')({ messages }), { code: 'rate_limited' });
});

test('reports an error event that ends a stream which began well', async () => {
  const error = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
  server.script({ events: [...protocols.anthropic({ text: 'Well,' }).slice(0, 3), error] });
  await assert.rejects(provider('anthropic')({ messages }), { code: 'server', detail: /Overloaded/ });
  assert.equal(server.requests.length, 1);
});

test('never follows a redirect, which would take the key elsewhere', async (t) => {
  const elsewhere = await startModelServer();
  t.after(() => elsewhere.close());
  server.script({ status: 307, headers: { location: `${elsewhere.baseUrl}/messages` } });
  await assert.rejects(provider('anthropic', { maxRetries: 0 })({ messages }), { code: 'unreachable' });
  assert.deepEqual(elsewhere.requests, []);
});

test('refuses bad settings before any request', async () => {
  server.script();
  await assert.rejects(provider('openai', { baseUrl: 'localhost:1' })({ messages }), { code: 'settings' });
  await assert.rejects(provider('openai-compatible', { model: '' })({ messages }), { code: 'settings' });
  await assert.rejects(provider('openai', { apiKey: 'sk-…' })({ messages }), { code: 'auth' });
  await assert.rejects(provider('claude')({ messages }), /Use one of: demo, anthropic/);
  assert.deepEqual(server.requests, []);
});

test('marks broken arguments, and accepts arguments sent as an object', async () => {
  const tool_calls = [{ id: 'a', function: { name: 'look', arguments: { at: 1 } } }];
  server.script(
    { calls: [{ id: 'a', name: 'look', args: '{"at":' }] },
    { events: [{ choices: [{ delta: { tool_calls }, finish_reason: 'stop' }] }] },
  );
  const send = provider('openai-compatible');
  assert.equal((await send({ messages })).content[0].brokenInput, '{"at":');
  assert.deepEqual((await send({ messages })).content[0].input, { at: 1 });
});

test("joins OpenRouter's reasoning fragments before returning them", async () => {
  server.script(working, { text: 'Done.' });
  await provider('openai-compatible')({ messages: answered(await provider('openai-compatible')({ messages })) });
  assert.deepEqual(server.requests[1].body.messages[1].reasoning_details, [
    { type: 'reasoning.text', index: 0, text: 'Let me see.', signature: 'SIGNED+/=' },
  ]);
});

test('renames call ids that repeat or that a provider would reject', async () => {
  const step = (id) => answered({ content: [{ type: 'tool_use', id, name: 'look', input: {} }] }).slice(1);
  server.script({ text: 'Done.' });
  await provider('anthropic')({ messages: [...messages, ...['call_0', 'call_0', 'functions.look:0'].flatMap(step)] });
  const blocks = server.requests[0].body.messages.flatMap(({ content }) => content);
  const ids = blocks.flatMap(({ id }) => id ?? []);
  assert.equal(new Set(ids.filter((id) => /^[\w-]+$/.test(id))).size, 3);
  assert.deepEqual(
    blocks.flatMap(({ tool_use_id }) => tool_use_id ?? []),
    ids,
  );
});

test("takes the host's own AI SDK model", async () => {
  server.script({ text: 'Mine.' });
  const languageModel = createOpenAICompatible({ name: 'own', baseURL: server.baseUrl })('m');
  assert.equal(textOf((await createProvider({ languageModel })({ messages })).content), 'Mine.');
});
