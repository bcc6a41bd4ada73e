import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { connectPorts } from '../../src/controller/view/screen.js';
import { createAgentLoop, createGridController, describeGridTools } from '../../src/entries/core.js';
import { createChatHandler, createHttpSend } from '../../src/entries/http.js';
import { toMcpTools } from '../../src/entries/mcp.js';
import { createProvider } from '../../src/entries/providers.js';
import { startModelServer } from './model-server.js';
import { refusal } from './stand-in.js';
import { kinds } from './wire.js';

const picture = { name: 'bill.png', mediaType: 'image/png', data: btoa('a picture') };
const pdf = { name: 'bill.pdf', mediaType: 'application/pdf', data: btoa('a document') };
/** Longer than a tool's result may be. */
const shot = { mediaType: 'image/png', data: btoa('a screenshot'.repeat(3000)) };
const look = { calls: [{ id: 'call_a', name: 'grid_execute', args: '{"name":"grid_screenshot"}' }] };
const done = { text: 'Done.' };

function gridThatDraws() {
  const controller = createGridController({ rows: [{ item: 'Tea', pay: 10 }] });
  connectPorts(controller, { screenshot: async () => ({ range: 'A1:B2', image: shot }) });
  return controller;
}

async function setUp(t, kind, rule?) {
  const server = await startModelServer({ rule });
  t.after(() => server.close());
  const model = kind === 'gemini' ? 'gemini-3.8-flash' : 'm';
  const send = createProvider({ kind, model, apiKey: 'key', baseUrl: server.baseUrl });
  const controller = gridThatDraws();
  const loop = createAgentLoop({ controller, send, vision: true });
  return { server, controller, loop, send, sent: () => JSON.stringify(server.requests.at(-1).body) };
}

const dataUrl = ({ mediaType, data }) => `data:${mediaType};base64,${data}`;
const isPdf = ({ mediaType }) => mediaType === 'application/pdf';
/** What stands for a file in each protocol. */
const FORMS = {
  anthropic: (file) =>
    `{"type":"${isPdf(file) ? 'document' : 'image'}","source":{"type":"base64","media_type":"${file.mediaType}","data":"${file.data}"}`,
  openai: (file) => `"${isPdf(file) ? 'file_data' : 'image_url'}":"${dataUrl(file)}"`,
  gemini: (file) => `"inlineData":{"mimeType":"${file.mediaType}","data":"${file.data}"}`,
  vercel: (file) => `"data":{"type":"data","data":"${file.data}"}`,
  'openai-compatible': (file) =>
    isPdf(file) ? `"file_data":"${dataUrl(file)}"` : `"image_url":{"url":"${dataUrl(file)}"}`,
};

for (const kind of kinds) {
  test(`${kind} gets a picture, a PDF and a screenshot in its own form, each once`, async (t) => {
    const { server, loop, sent } = await setUp(t, kind);
    server.script(look, done);
    await loop.send('Type this up', { attachments: [picture, pdf] });
    assert.equal(loop.getState().error, null);
    for (const file of [picture, pdf, shot]) {
      assert.ok(sent().includes(FORMS[kind](file)), `${file.name}: ${sent().replace(shot.data, '…').slice(-2000)}`);
      assert.equal(sent().split(file.data).length, 2);
    }
  });
}

describe('a model that takes no pictures', () => {
  const blind = ({ body }) =>
    (JSON.stringify(body.messages).includes('image_url') &&
      refusal(400, { message: 'Model does not support images.' })) ||
    undefined;

  test('is named as the cause, and the next request goes through without the picture', async (t) => {
    const { server, loop, sent } = await setUp(t, 'openai-compatible', blind);
    await loop.send('', { attachments: [picture] });
    assert.equal(loop.getState().error.code, 'file_refused');
    assert.match(loop.getState().error.message, /does not support images/);
    server.script(done);
    await loop.send('Total pay');
    assert.equal(loop.getState().error, null);
    assert.match(sent(), /bill\.png.*left out/);
  });

  test('goes on without its screenshot, and without the tool', async (t) => {
    const { server, loop, sent } = await setUp(t, 'openai-compatible', blind);
    server.script(look, done);
    await loop.send('How does it look?');
    assert.equal(loop.getState().error, null);
    assert.doesNotMatch(JSON.stringify(server.requests.at(-1).body.tools), /screenshot/);
    assert.match(sent(), /left out/);
  });
});

test('older files make way for newer ones, and one that is sent again goes once', async (t) => {
  const { server, loop, sent } = await setUp(t, 'anthropic');
  const pages = Array.from({ length: 21 }, (_, page) => ({ ...picture, data: btoa(`page ${page}.`) }));
  server.script(done, done, done);
  for (const attachments of [[pages[0]], [pages[1]], pages.slice(1)]) await loop.send('Read', { attachments });
  assert.deepEqual(
    pages.map(({ data }) => sent().split(data).length - 1),
    [0, ...Array(20).fill(1)],
  );
});

test('a screenshot is no longer sent once a column is private, and nor are the notes on a table', async (t) => {
  const { server, loop, controller, sent } = await setUp(t, 'anthropic');
  server.script(look, done, done);
  await loop.send('Look', { attachments: [{ name: 'pay.csv', sheets: ['pay'], notes: ['"98,765" is ambiguous'] }] });
  assert.ok(sent().includes(shot.data) && sent().includes('pay.csv') && !sent().includes('98,765'));
  controller.updateColumn('pay', { agentReadable: false });
  await loop.send('Again');
  assert.ok(!sent().includes(shot.data));
});

test("files pass through the host's own endpoint", async (t) => {
  const { server, send, sent } = await setUp(t, 'anthropic');
  const handler = createChatHandler({ send, authorize: () => true });
  const viaHost = createHttpSend({ url: server.origin, fetch: (url, init) => handler(new Request(url, init)) });
  server.script(done);
  await createAgentLoop({ controller: gridThatDraws(), send: viaHost }).send('Read', { attachments: [pdf] });
  assert.ok(sent().includes(FORMS.anthropic(pdf)));
});

test('grid_screenshot is offered only where a grid draws and pictures get through', async () => {
  const lists = (tools) => tools.some(({ name }) => name === 'grid_screenshot');
  assert.equal(lists(toMcpTools(gridThatDraws(), { profile: 'full' })), true);
  assert.equal(lists(toMcpTools(createGridController(), { profile: 'full' })), false);
  assert.equal(lists(describeGridTools(gridThatDraws())), false);
  const execute = describeGridTools(gridThatDraws(), { profile: 'deferred' }).at(-1);
  assert.equal((await execute.execute({ name: 'grid_screenshot' })).ok, false);
});
