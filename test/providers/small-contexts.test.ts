import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chatWith, refusal, total } from './stand-in.js';
import { protocols } from './wire.js';

const rows = Array.from({ length: 300 }, (_, i) => ({ item: `Item number ${i}`, price: i }));
const call = (name, input) => ({ calls: [{ id: 'call_a', name, args: JSON.stringify(input) }] });
/** A tokenizer that is less thrifty than the loop supposes. */
const tokensIn = ({ messages, tools }) => Math.ceil(JSON.stringify([messages, tools]).length / 2.5);
const chats = ({ requests }) => requests.filter(({ path }) => path.endsWith('/chat/completions'));

/** Answers a prompt that doesn't fit from half a window of it, with no error, as Ollama does. */
function ollama(steps, settings) {
  return ({ path, body }) => {
    if (path.startsWith('/api/') && settings.isBehindProxy) return { status: 404 };
    if (path === '/api/generate') return ((settings.isLoaded = true), { status: 200 });
    const models = settings.isLoaded ? [{ name: 'm:latest', context_length: settings.window }] : [];
    if (path === '/api/ps') return { status: 200, body: { models } };
    settings.isLoaded = true;
    const isCut = tokensIn(body) > settings.window;
    const usage = { prompt_tokens: isCut ? settings.window / 2 + 3 : tokensIn(body), completion_tokens: 7 };
    const step = isCut ? { text: 'Nonsense.', ...call('grid_delete_rows', { where: '=TRUE' }) } : steps.shift();
    const events = protocols['openai-compatible'](step);
    return { events: events.map((event) => ({ ...event, usage, system_fingerprint: 'fp_ollama' })) };
  };
}

for (const isBehindProxy of [false, true]) {
  test(`Ollama${isBehindProxy ? ' behind a proxy' : ''}: nothing comes of a prompt that it cut`, async (t) => {
    const rule = ollama([{ calls: [total] }, { text: 'Done.' }], { window: 4096, isBehindProxy });
    const { loop, controller, ask } = await chatWith(t, rule, {}, rows);
    assert.equal(await ask('Total?'), 'Done.');
    assert.doesNotMatch(JSON.stringify(loop.getState()), /Nonsense/);
    assert.deepEqual([controller.revision, loop.getState().smallContext], [0, 4096]);
  });
}

test('Ollama: 4,096 tokens reach every tool and long results, and a larger window gets the usual tools', async (t) => {
  const steps = [
    { text: 'Hello.' },
    call('grid_catalog', {}),
    call('grid_query', { limit: 300 }),
    call('grid_execute', { name: 'set_cell', input: { rowId: 'r1', columnId: 'price', value: 5 } }),
    { text: 'Done.' },
    { text: 'Roomy.' },
  ];
  const settings = { window: 4096 };
  const { server, controller, loop, ask } = await chatWith(
    t,
    ollama(steps, settings),
    {},
    rows.map((row, i) => ({ id: `r${i}`, ...row })),
  );
  await ask('Hi');
  server.script();
  settings.isLoaded = false;
  assert.equal(await ask('Change a price'), 'Done.');
  assert.equal(controller.getCell('r1', 'price').value.value, 5);
  const [, catalog, long] = chats(server).map(({ body }) => body.messages.at(-1).content);
  assert.equal(chats(server).length, 4);
  assert.match(catalog, /describe .* set_cell .* restore/);
  const { value } = JSON.parse(long);
  assert.deepEqual([value.rows[0][1], value.truncated, value.total], ['Item number 0', true, 300]);
  for (const { body } of chats(server)) assert.match(JSON.stringify(body.messages), /Change a price/);

  settings.window = 32_768;
  assert.equal(await ask('And now?'), 'Roomy.');
  assert.ok(chats(server).at(-1).body.tools.length > 15);
  assert.equal(loop.getState().smallContext, null);
});

test("Ollama: a request that can't be made to fit is explained", async (t) => {
  const { loop, ask } = await chatWith(t, ollama([], { window: 4096 }));
  const { code, detail } = await ask('word '.repeat(3000));
  assert.equal(code, 'too_long');
  assert.match(detail, /context of 4096.*OLLAMA_CONTEXT_LENGTH/);
  assert.deepEqual(loop.getState().partial, []);
});

const overflows = {
  'llama.cpp': (tokens) =>
    refusal(400, {
      code: 400,
      message: `request (${tokens} tokens) exceeds the available context size (4096 tokens), try increasing it`,
      type: 'exceed_context_size_error',
    }),
  'LM Studio': (tokens) => refusal(400, `Cannot truncate prompt with n_keep (${tokens}) >= n_ctx (4096)`),
  'LM Studio, inside a stream': () => ({ events: [{ error: 'Context size has been exceeded.' }] }),
  Groq: () => refusal(413, { message: 'Request too large on tokens per minute', code: 'rate_limit_exceeded' }),
};

for (const [name, overflow] of Object.entries(overflows)) {
  test(`${name}: a prompt that is refused as too long is made to fit`, async (t) => {
    const rule = ({ body }) => (tokensIn(body) > 4096 ? overflow(tokensIn(body)) : undefined);
    const { server, ask } = await chatWith(t, rule, {}, rows);
    for (const turn of ['one', 'two', 'three']) {
      server.script(call('grid_query', { limit: 300 }), { text: `Done ${turn}.` });
      assert.equal(await ask(turn), `Done ${turn}.`);
    }
  });
}

test('a stated context window is kept to from the first request', async (t) => {
  const { server, ask } = await chatWith(t, undefined, { contextWindow: 4096 }, rows);
  server.script(call('grid_query', { limit: 300 }), { text: 'Done.' });
  assert.equal(await ask('Read it'), 'Done.');
  for (const { body } of server.requests) assert.ok(tokensIn(body) < 4096);
});
