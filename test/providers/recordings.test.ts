import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { textOf, toolCallsIn } from '../../src/agent/loop/messages.js';
import { createProvider } from '../../src/entries/providers.js';
import { dataPath, needsData } from '../support/data.js';

const kinds = {
  anthropic: 'anthropic',
  'openai-chat': 'openai-compatible',
  'openai-responses': 'openai',
  google: 'gemini',
};
const models = { 'openai-responses': 'gpt-5.1', google: 'gemini-3-pro-preview' };

/** The bytes of each response in a recording, framed as its server would. */
function responsesIn(file, protocol) {
  const responses = [];
  for (const line of readFileSync(dataPath('streams', file), 'utf8').split('\n').filter(Boolean)) {
    const { type } = JSON.parse(line);
    if (responses.length === 0 || type === 'response.created') responses.push('');
    responses[responses.length - 1] += `${type ? `event: ${type}\n` : ''}data: ${line}\n\n`;
  }
  return responses.map((body) => Buffer.from(protocol === 'openai-chat' ? `${body}data: [DONE]\n\n` : body));
}

function inPieces(bytes, sizes) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieces.at(-1).length) {
    pieces.push(bytes.subarray(at, at + sizes[pieces.length % sizes.length]));
  }
  return new Response(ReadableStream.from(pieces), { headers: { 'content-type': 'text/event-stream' } });
}

async function replay(protocol, bytes, sizes, expected) {
  let body = '';
  const fetch = async (_url, init) => ((body = init.body), inPieces(bytes, sizes));
  const model = models[protocol] ?? 'recorded';
  const send = createProvider({ kind: kinds[protocol], model, baseUrl: 'http://127.0.0.1:1/v1', fetch });
  const messages = [{ role: 'user', content: 'hi' }];
  if (expected.error) {
    const code = expected.error === 'insufficient_quota' ? 'quota' : /./;
    return assert.rejects(send({ messages }), { name: 'ChatError', code });
  }

  let streamed = '';
  const reply = await send({ messages, onDelta: ({ type, text }) => (streamed += type === 'text' ? text : '') });
  const calls = toolCallsIn(reply.content);
  assert.equal(textOf(reply.content), expected.text);
  assert.equal(streamed, expected.text);
  assert.equal(reply.stop_reason, expected.toolCalls.length > 0 ? 'tool_use' : 'end_turn');
  assert.deepEqual(
    calls.map(({ id, name, input }, index) => ({ ...(expected.toolCalls[index]?.id && { id }), name, args: input })),
    expected.toolCalls,
  );
  if (!expected.hasSignature) return;

  // OpenAI sends provisional encrypted content first; that of the finished item is the one to return.
  const events = String(bytes)
    .split('\n')
    .filter((line) => !/output_item\.added|response\.completed/.test(line));
  const [, signature] = /"(?:signature|encrypted_content|thoughtSignature)":"([^"]+)"/.exec(events.join());
  const results = calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, output: { ok: true, value: 1 } }));
  const answer = calls.length > 0 ? { role: 'tool', content: results } : messages[0];
  await send({ messages: [...messages, { role: 'assistant', content: reply.content }, answer] });
  assert.ok(body.includes(signature), 'the signature goes back unchanged');
}

test('recorded streams replay to their results, however the bytes are split', needsData, async (t) => {
  const recordings = Object.entries(JSON.parse(readFileSync(dataPath('streams', 'expected.json'), 'utf8')));
  const splits = [
    [Infinity],
    [1],
    ...fc.sample(fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 3 }), { seed: 6, numRuns: 4 }),
  ];
  assert.ok(recordings.length > 0);
  for (const [file, { protocol, responses }] of recordings) {
    await t.test(file, async () => {
      const bodies = responsesIn(file, protocol);
      assert.equal(bodies.length, responses.length);
      for (const sizes of splits) {
        for (const [index, bytes] of bodies.entries()) await replay(protocol, bytes, sizes, responses[index]);
      }
    });
  }
});
