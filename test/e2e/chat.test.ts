import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { after, describe, test } from 'node:test';
import { transformSync } from 'esbuild';
import { startModelServer } from '../providers/model-server.js';
import { kinds } from '../providers/wire.js';
import { launchChromium } from '../support/browser.js';
import { ROOT } from '../support/paths.js';
import { serve } from '../support/server.js';

const KEY = 'sk-test-0123456789';
const [model, otherModel, closedModel] = await Promise.all([
  startModelServer(),
  startModelServer(),
  startModelServer({ cors: false }),
]);

/** The proxy that the docs give, run as it is written there. */
async function documentedProxy() {
  const [, source] = /```ts\n(interface ProxyOptions[^]*?)```/.exec(
    readFileSync(join(ROOT, 'docs/providers.md'), 'utf8'),
  );
  const { code } = transformSync(source, { loader: 'ts' });
  const { createModelProxy } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const isSignedIn = (request) => request.headers.get('cookie') === 'session=ok';
  const handle = createModelProxy({ upstream: model.baseUrl, apiKey: KEY, model: 'claude-sonnet-5-6', isSignedIn });
  return async (request, response) => {
    const { method, headers } = request;
    const answer = await handle(
      new Request(site.url + request.url, { method, headers, body: request, duplex: 'half' }),
    );
    Readable.fromWeb(answer.body).pipe(response.writeHead(answer.status, Object.fromEntries(answer.headers)));
  };
}

const pageWith = (attributes) =>
  `<!doctype html><script type="module" src="/cdn/agent-sheet.js"></script><agent-chat ${attributes}></agent-chat><sheet-grid src="/prices.csv"></sheet-grid>`;
const site = await serve({
  csp: "default-src 'self'; connect-src 'self' http://127.0.0.1:*",
  routes: {
    '/': pageWith(''),
    '/proxied': pageWith('provider="anthropic" base-url="/api/model"'),
    '/prices.csv': 'item,price\nTea,10\nJam,20\n',
    '/api/model/messages': await documentedProxy(),
  },
});
const browser = await launchChromium();
after(async () => {
  await browser.close();
  await Promise.all([site, model, otherModel, closedModel].map((server) => server.close()));
});

async function newContext(t) {
  const context = await browser.newContext();
  context.setDefaultTimeout(20_000);
  await context.addInitScript(
    'globalThis.__name = (target) => target; addEventListener("securitypolicyviolation", (e) => (globalThis.violation = e.violatedDirective))',
  );
  t.after(() => context.close());
  return context;
}

async function open(page, path = '/') {
  await page.goto(site.url + path);
  await page.getByRole('gridcell', { name: 'Tea' }).waitFor({ state: 'attached' });
  return page;
}

const newPage = async (t, path) => open(await (await newContext(t)).newPage(), path);
const button = (page, name) => page.locator('agent-chat').getByRole('button', { name, exact: true });
const ask = (page, text) => page.evaluate((text) => document.querySelector('agent-chat').ask(text), text);
const alertText = (page) => page.locator('agent-chat').getByRole('alert').textContent();
const lastReply = (page) => page.locator('agent-chat .reply').last().innerText();

async function fillSettings(
  page,
  { kind = 'openai-compatible', baseUrl = model.baseUrl, key = KEY, name = 'some-model' } = {},
) {
  await button(page, 'Settings').click();
  await page.getByLabel('Provider').selectOption(kind);
  await page.getByLabel('Base URL').fill(baseUrl);
  await page.getByLabel('API key').fill(key);
  await page.getByLabel('Model', { exact: true }).fill(name);
}

async function configure(page, settings) {
  await fillSettings(page, settings);
  await save(page);
}

async function save(page) {
  await button(page, 'Save').click();
  await page.getByRole('textbox', { name: 'Message' }).waitFor();
}

const storedRecords = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('agent-sheet-chat'));
    const records = await result(database.transaction('records').objectStore('records').getAll());
    const readable = (_, value) =>
      value instanceof CryptoKey
        ? { extractable: value.extractable }
        : value instanceof ArrayBuffer
          ? new TextDecoder().decode(value)
          : value;
    return JSON.stringify(records, readable);
  });

const SIGNATURE = 'SIGNED+/=';
const calls = [
  { id: 'call_a', name: 'grid_query', args: '{"aggregate":[{"fn":"sum","column":"price","as":"total"}]}' },
  { id: 'call_b', name: 'grid_update_rows', args: '{"set":[{"column":"price","formula":"=[@price]+1"}]}' },
  { id: 'call_c', name: 'grid_describe', args: '' },
];
const blocksOf = ({ messages }) => messages.flatMap(({ content }) => content);

/** For each protocol: a model, the headers and options that it must be sent, and where things sit in a request. */
const expectations = {
  anthropic: {
    name: 'claude-sonnet-5-6',
    headers: { 'x-api-key': KEY, 'anthropic-dangerous-direct-browser-access': 'true' },
    options: { max_tokens: 16_000, cache_control: { type: 'ephemeral' } },
    schemas: ({ tools }) => tools.map((tool) => [tool.name, tool.input_schema]),
    signature: (body) => blocksOf(body).find(({ type }) => type === 'thinking').signature,
    results: (body) =>
      blocksOf(body)
        .filter(({ type }) => type === 'tool_result')
        .map(({ content }) => JSON.parse(content)),
  },
  openai: {
    name: 'gpt-6.2-sol',
    headers: { authorization: `Bearer ${KEY}` },
    options: { store: false, include: ['reasoning.encrypted_content'], prompt_cache_key: 'agent-sheet' },
    schemas: ({ tools }) => tools.filter(({ strict }) => strict === false).map((tool) => [tool.name, tool.parameters]),
    signature: ({ input }) => input.find(({ type }) => type === 'reasoning').encrypted_content,
    results: ({ input }) =>
      input.filter(({ type }) => type === 'function_call_output').map(({ output }) => JSON.parse(output)),
  },
  gemini: {
    name: 'gemini-3.8-flash',
    headers: { 'x-goog-api-key': KEY },
    options: { generationConfig: { thinkingConfig: { includeThoughts: true } } },
    schemas: ({ tools }) => tools[0].functionDeclarations.map((tool) => [tool.name, tool.parametersJsonSchema]),
    signature: ({ contents }) => contents[1].parts.find(({ functionCall }) => functionCall).thoughtSignature,
    results: ({ contents }) => contents[2].parts.map(({ functionResponse }) => functionResponse.response.content),
  },
  'openai-compatible': {
    headers: { authorization: `Bearer ${KEY}` },
    options: { stream_options: { include_usage: true } },
    schemas: ({ tools }) => tools.map((tool) => [tool.function.name, tool.function.parameters]),
    signature: ({ messages }) => messages.find(({ tool_calls }) => tool_calls).reasoning_details[0].signature,
    results: ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content)),
  },
  vercel: {
    headers: { authorization: `Bearer ${KEY}`, 'ai-language-model-id': 'some-model' },
    options: { providerOptions: { gateway: { caching: 'auto' } } },
    schemas: ({ tools }) => tools.map((tool) => [tool.name, tool.inputSchema]),
    signature: ({ prompt }) => prompt[2].content[0].providerOptions.anthropic.signature,
    results: ({ prompt }) => prompt[3].content.map(({ output }) => output.value),
  },
};

for (const kind of kinds) {
  test(`${kind}: a turn with several calls, then each fault in turn`, async (t) => {
    const { name, headers, options, schemas, signature, results } = expectations[kind];
    const page = await newPage(t);
    await configure(page, { kind, name });
    model.script({ thinking: 'Sum, then add.', signature: SIGNATURE, calls }, { text: 'It was 30.' });
    await ask(page, 'Add one to each price');
    assert.equal(await lastReply(page), 'It was 30.');
    assert.equal(await page.locator('agent-chat .receipt').count(), 3);

    const request = model.requests[1];
    for (const [header, value] of Object.entries(headers)) assert.equal(request.headers[header], value);
    for (const [option, value] of Object.entries(options)) assert.deepEqual(request.body[option], value);
    assert.ok(!JSON.stringify([request.path, request.body]).includes(KEY));
    assert.ok(schemas(request.body).length > 10);
    for (const [tool, schema] of schemas(request.body)) {
      assert.match(tool, /^[a-z_]{1,64}$/);
      assert.deepEqual([schema.type, schema.anyOf ?? schema.oneOf ?? schema.allOf], ['object', undefined], tool);
      assert.doesNotMatch(JSON.stringify(schema), /\$ref|nullable/, tool);
    }
    assert.equal(signature(request.body), SIGNATURE);
    const [total, update, described] = results(request.body);
    assert.deepEqual([total.value.rows, update.value.status, described.ok], [[[30]], 'staged', true]);
    await button(page, 'Reject').click();

    const faults = [
      [[{ status: 401 }], /did not accept the API key/],
      [Array(3).fill({ status: 429 }), /limiting requests/],
      [Array(3).fill({ status: 500 }), /server error/],
      [[{ calls, cut: true }], /interrupted/],
      [[{ text: 'Half', calls, ending: 'length' }], /cut off/],
      [[{ ending: 'refusal' }], /declined/],
      // Gemini reports broken arguments itself. Elsewhere the model is told, and this one then gives up.
      [
        [{ calls: [{ ...calls[1], args: calls[1].args.slice(0, -1) }] }, { ending: 'refusal' }],
        kind === 'gemini' ? /MALFORMED/ : /declined/,
      ],
    ];
    for (const [steps, message] of faults) {
      model.script(...steps);
      await ask(page, 'Again');
      assert.match(await alertText(page), message);
      model.script({ text: `Fine after ${message.source}` });
      await ask(page, 'Hello?');
      assert.equal(await lastReply(page), `Fine after ${message.source}`);
    }
    assert.deepEqual(
      await page.evaluate(() => [document.querySelector('sheet-grid').controller.draft, globalThis.violation]),
      [null, undefined],
    );
  });
}

describe('keys', () => {
  test('are stored encrypted, survive a reload, go only to their origin, and can be forgotten', async (t) => {
    const page = await newPage(t);
    await page.evaluate(() =>
      ['input', 'beforeinput'].forEach((type) => addEventListener(type, ({ data }) => (globalThis.overheard += data))),
    );
    await configure(page);
    assert.doesNotMatch(await page.evaluate(() => globalThis.overheard), /sk-test/);
    await open(page);
    model.script({ status: 401, body: { error: { message: `Bad key ${KEY}` } } });
    await ask(page, 'hi');
    assert.equal(model.requests[0].headers.authorization, `Bearer ${KEY}`);
    assert.match(await alertText(page), /Bad key \[key\]/);
    const stored = await storedRecords(page);
    assert.ok(stored.includes('"extractable":false') && !stored.includes(KEY));

    otherModel.script({ text: 'Hello.' });
    await page.evaluate(
      (url) => document.querySelector('agent-chat').setAttribute('base-url', url),
      otherModel.baseUrl,
    );
    await ask(page, 'hi');
    assert.equal(otherModel.requests[0].headers.authorization, undefined);

    await open(page);
    await button(page, 'Settings').click();
    await button(page, 'Forget key').click();
    await button(page, 'Forget key').waitFor({ state: 'hidden' });
    model.script({ text: 'Hello.' });
    await ask(page, 'hi');
    assert.equal(model.requests[0].headers.authorization, undefined);
  });

  test('can be forgotten while the demo is chosen', async (t) => {
    const page = await newPage(t);
    await ask(page, 'count rows');
    await configure(page);
    await button(page, 'Settings').click();
    await page.getByLabel('Provider').selectOption('demo');
    await save(page);
    await button(await open(page), 'Settings').click();
    await page.getByText(`A key for ${model.origin} is stored`).waitFor();
    await button(page, 'Forget key').click();
    await button(page, 'Forget key').waitFor({ state: 'hidden' });
    assert.doesNotMatch(await storedRecords(page), /cipher/);
  });

  test('stay off the device when the person says so', async (t) => {
    const page = await newPage(t);
    await fillSettings(page);
    await page.getByLabel('Remember the key').uncheck();
    await save(page);
    model.script({ text: 'One.' }, { text: 'Two.' });
    await ask(page, 'hi');
    await ask(await open(page), 'hi');
    assert.deepEqual(
      model.requests.map(({ headers }) => headers.authorization),
      [`Bearer ${KEY}`, undefined],
    );
  });

  test('work from memory where storage is blocked, and the chat says so', async (t) => {
    const context = await newContext(t);
    await context.addInitScript(
      () =>
        (indexedDB.open = () => {
          throw new DOMException('Blocked', 'SecurityError');
        }),
    );
    const page = await open(await context.newPage());
    await fillSettings(page);
    await page.getByText('kept only until the page closes').waitFor();
    await save(page);
    model.script({ text: 'Hello.' });
    await ask(page, 'hi');
    assert.equal(model.requests[0].headers.authorization, `Bearer ${KEY}`);
    await page.getByText('this conversation ends when the page closes').waitFor();
  });

  test('never reach the page through the documented proxy, which serves only signed-in people', async (t) => {
    const page = await newPage(t, '/proxied');
    model.script({ calls: calls.slice(0, 1) }, { text: 'It is 30.' });
    await ask(page, 'Total?');
    assert.match(await alertText(page), /HTTP 401/);
    assert.deepEqual(model.requests, []);
    await page.context().addCookies([{ name: 'session', value: 'ok', url: site.url }]);
    await ask(page, 'Total?');
    assert.equal(await lastReply(page), 'It is 30.');
    assert.deepEqual([model.requests[1].headers['x-api-key'], model.requests[1].headers.cookie], [KEY, undefined]);
    const send = (body) =>
      page.evaluate(
        async (body) =>
          (
            await fetch('/api/model/messages', {
              method: 'POST',
              headers: { 'content-type': 'application/json' },
              body,
            })
          ).status,
        body,
      );
    assert.equal(await send('{'), 400);
    await send(JSON.stringify({ model: 'dearer', max_tokens: 1e6, mcp_servers: [{}] }));
    assert.deepEqual(model.requests[2].body, { model: 'claude-sonnet-5-6', max_tokens: 16_000 });
  });
});

test('the settings list models, test the connection and tell network faults apart', async (t) => {
  const page = await newPage(t);
  const gone = await startModelServer();
  gone.close();
  const testConnection = async (baseUrl, message) => {
    await page.getByLabel('Base URL').fill(baseUrl);
    await button(page, 'Test connection').click();
    await page.locator('agent-chat').getByText(message).waitFor();
  };
  await fillSettings(page);
  await page.getByText(`Sent to ${model.origin}`).waitFor();
  model.script({ text: 'OK' });
  await button(page, 'Load models').click();
  await page.getByText('2 models found').waitFor();
  assert.deepEqual(await page.locator('datalist#models option').evaluateAll((all) => all.map(({ value }) => value)), [
    'model-a',
    'model-b',
  ]);
  await testConnection(model.baseUrl, 'Connected. some-model answered.');
  assert.deepEqual(model.requests[1].body.messages, [{ role: 'user', content: 'Say OK.' }]);
  await testConnection(closedModel.baseUrl, 'does not allow requests from this page (CORS)');
  await testConnection(gone.baseUrl, 'The local server could not be reached');
  await page.context().setOffline(true);
  await testConnection(model.baseUrl, 'This device is offline');
});

describe('conversations', () => {
  test('can go on after a reload in mid-turn, with another provider', async (t) => {
    const page = await newPage(t);
    await configure(page, { kind: 'anthropic' });
    model.script({ thinking: 'Hmm.', signature: SIGNATURE, calls });
    await page.evaluate(() => {
      const chat = document.querySelector('agent-chat');
      chat.onBeforeTool = () => new Promise(() => undefined);
      void chat.ask('Add one');
    });
    while (!(await storedRecords(page)).includes('call_c'));
    await configure(await open(page), { kind: 'openai-compatible' });
    model.script({ text: 'Picked up.' });
    await button(page, 'Continue').click();
    await page.getByText('Picked up.').waitFor();
    const { messages } = model.requests[0].body;
    assert.deepEqual(
      messages.flatMap(({ tool_call_id }) => tool_call_id ?? []),
      ['call_a', 'call_b', 'call_c'],
    );
    assert.ok(!JSON.stringify(messages).includes(SIGNATURE));
  });

  test('lose nothing when two tabs add to the same one', async (t) => {
    const first = await newPage(t);
    await ask(first, 'count rows');
    const second = await open(await first.context().newPage());
    await ask(second, 'total price');
    await ask(first, 'max price');
    const conversations = JSON.parse(await storedRecords(first)).filter(({ messages }) => messages);
    const requests = conversations.map(({ version, messages }) => [
      version,
      ...messages.filter(({ role }) => role === 'user').map(({ content }) => content),
    ]);
    assert.deepEqual(requests.sort(), [
      [1, 'count rows', 'max price'],
      [1, 'count rows', 'total price'],
    ]);
  });
});
