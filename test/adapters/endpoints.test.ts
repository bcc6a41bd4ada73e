import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { EventSchemas, RunAgentInputSchema } from '@ag-ui/core/schemas';
import { LLMock } from '@copilotkit/aimock';
import { createAgUiSend, executeAgUiCall, toAgUiTools } from '../../src/entries/ag-ui.js';
import { createAgentLoop } from '../../src/entries/core.js';
import { agentSystemPrompt, createChatHandler, createHttpSend } from '../../src/entries/http.js';
import { createProvider } from '../../src/entries/providers.js';
import { grid } from '../controller/support.js';
import { serve } from '../support/server.js';

const DELETE = JSON.stringify({ rowIds: ['b'] });
const proposed = (controller) => controller.draft?.changes().map(({ type, rowId }) => `${type} ${rowId}`);

/** An AG-UI agent on loopback that plays scripted runs. The protocol's own schemas check both directions. */
async function agUiAgent(t, ...runs) {
  const inputs = [];
  const server = await serve({
    routes: {
      '/run': async (request, response) => {
        const { threadId, runId } = inputs[inputs.push(RunAgentInputSchema.parse(JSON.parse(await text(request)))) - 1];
        const events = [{ type: 'RUN_STARTED' }, ...runs.shift()].map((event) =>
          /^RUN_(ST|FIN)/.test(event.type) ? { ...event, threadId, runId } : event,
        );
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        response.end(events.map((event) => `data: ${JSON.stringify(EventSchemas.parse(event))}\n\n`).join(''));
      },
    },
  });
  t.after(() => server.close());
  return { url: new URL('/run', server.url).href, inputs };
}

const FINISHED = { type: 'RUN_FINISHED' };
const CALL = [
  { type: 'TOOL_CALL_START', toolCallId: 'c1', toolCallName: 'grid_delete_rows' },
  { type: 'TOOL_CALL_ARGS', toolCallId: 'c1', delta: DELETE.slice(0, 5) },
  { type: 'TOOL_CALL_ARGS', toolCallId: 'c1', delta: DELETE.slice(5) },
  { type: 'TOOL_CALL_END', toolCallId: 'c1' },
];
const WORDS = [
  { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', role: 'assistant', delta: 'Do' },
  { type: 'TEXT_MESSAGE_CHUNK', delta: 'ne.' },
];

describe('AG-UI', () => {
  it('gives frontend tools to the official client', async (t) => {
    const { url, inputs } = await agUiAgent(t, [...CALL, FINISHED], [...WORDS, FINISHED]);
    const [controller, agent] = [grid(), new HttpAgent({ url })];
    const { newMessages } = await agent.runAgent({ tools: toAgUiTools(controller) });
    agent.addMessage(await executeAgUiCall(controller, newMessages[0].toolCalls[0]));
    await agent.runAgent({ tools: toAgUiTools(controller) });
    assert.equal(JSON.parse(inputs[1].messages.at(-1).content).value.status, 'staged');
    assert.deepEqual(proposed(controller), ['row.deleted b']);
  });

  it('runs the loop on an agent, and leaves the agent’s own tools to it', async (t) => {
    const own = [
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'c0', toolCallName: 'search', delta: '{}' },
      { type: 'TOOL_CALL_RESULT', toolCallId: 'c0', messageId: 'r', content: 'found' },
    ];
    const { url, inputs } = await agUiAgent(t, [...own, ...CALL, FINISHED], [...WORDS, FINISHED]);
    const controller = grid();
    const loop = createAgentLoop({ controller, send: createAgUiSend({ url }) });
    await loop.send('Remove Bo');
    assert.deepEqual(loop.getState().messages.at(-1).content, [{ type: 'text', text: 'Done.' }]);
    assert.deepEqual(
      inputs[1].messages.flatMap(({ toolCallId }) => toolCallId ?? []),
      ['c1'],
    );
    assert.deepEqual([inputs[1].threadId, proposed(controller)], [inputs[0].threadId, ['row.deleted b']]);
  });

  it('runs no call of a run that failed or was cut', async (t) => {
    const { url } = await agUiAgent(t, [...CALL, { type: 'RUN_ERROR', message: 'out of tea' }], CALL);
    const controller = grid();
    const loop = createAgentLoop({ controller, send: createAgUiSend({ url }) });
    await loop.send('Remove Bo');
    assert.match(loop.getState().error.message, /out of tea/);
    await loop.send('Again');
    assert.deepEqual([loop.getState().error.code, controller.draft], ['interrupted', null]);
  });
});

describe('the host’s own endpoint', () => {
  const url = 'http://127.0.0.1/chat';
  const through = (handler) => (input, init) => handler(new Request(input, init));
  const authorize = (request) => request.headers.get('x-session') === 'good';
  const hello = { messages: [{ role: 'user', content: 'hi' }] };

  it('runs a turn with the key and the system prompt on the server', async (t) => {
    const mock = new LLMock({ port: 0 });
    mock.on({ hasToolResult: true }, { content: 'Done.' });
    mock.onMessage('Remove Bo', { toolCalls: [{ name: 'grid_delete_rows', arguments: DELETE }] });
    await mock.start();
    t.after(() => mock.stop());
    const send = createProvider({
      kind: 'openai-compatible',
      baseUrl: `${mock.url}/v1`,
      model: 'm',
      apiKey: 'sk-server',
    });
    const fetch = through(createChatHandler({ send, authorize, instructions: 'Be brief.' }));
    const controller = grid();
    const loop = createAgentLoop({
      controller,
      instructions: 'From the page.',
      send: createHttpSend({ url, fetch, headers: () => ({ 'x-session': 'good' }) }),
    });
    const streamed = [];
    loop.subscribe(() => streamed.push(loop.getState().partial.length));
    await loop.send('Remove Bo');
    assert.deepEqual(
      [loop.getState().messages.at(-1).content[0].text, proposed(controller)],
      ['Done.', ['row.deleted b']],
    );
    assert.ok(streamed.includes(1));
    assert.equal(mock.getRequests()[0].body.messages[0].content, agentSystemPrompt('Be brief.'));
  });

  it('spends nothing on a request that is unauthorized, too large or malformed', async () => {
    const handler = createChatHandler({ send: () => assert.fail('asked'), authorize, maxBytes: 100 });
    const status = async (body, headers = {}, method = 'POST') =>
      (
        await handler(
          new Request(url, {
            method,
            body,
            headers: { 'content-type': 'application/json', 'x-session': 'good', ...headers },
          }),
        )
      ).status;
    const body = JSON.stringify(hello);
    const statuses = [
      status(body, { 'x-session': 'bad' }),
      status(body, { 'content-type': 'text/plain' }),
      status(body.repeat(9)),
      status('{'),
      status('{"messages":[1]}'),
      status(body, {}, 'PUT'),
    ];
    assert.deepEqual(await Promise.all(statuses), [403, 415, 413, 400, 400, 405]);
    await assert.rejects(createHttpSend({ url, fetch: through(handler) })(hello), { code: 'forbidden' });
    assert.throws(() => createChatHandler({ send: () => undefined }), /authorize/);
  });

  it('tells the page the kind of a failure, and only the server its words', async () => {
    const heard = [];
    const send = () => Promise.reject(new Error('account 42 is overdrawn'));
    const fetch = through(
      createChatHandler({ send, authorize: () => true, onError: ({ message }) => heard.push(message) }),
    );
    await assert.rejects(
      createHttpSend({ url, fetch })(hello),
      ({ code, message }) => code === 'failed' && !message.includes('42'),
    );
    assert.match(heard[0], /account 42/);
  });

  it('stops the model when the page stops', async () => {
    const abort = new AbortController();
    let seen;
    const send = ({ signal, onDelta }) => {
      seen = signal;
      onDelta({ type: 'text', text: 'a' });
      return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    };
    const fetch = through(createChatHandler({ send, authorize: () => true }));
    await assert.rejects(
      createHttpSend({ url, fetch })({ ...hello, signal: abort.signal, onDelta: () => abort.abort() }),
    );
    assert.equal(seen.aborted, true);
  });
});
