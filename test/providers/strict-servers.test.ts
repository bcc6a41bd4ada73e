import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chatWith, refusal, total } from './stand-in.js';
import { protocols } from './wire.js';

const repliesIn = ({ body }) => body.messages.filter(({ role }) => role === 'assistant');
const reasoningIn = (field, step) => ({
  events: [{ choices: [{ delta: { [field]: 'Add them up.' } }] }, ...protocols['openai-compatible'](step)],
});

test("OpenAI: an organisation that isn't verified goes on without summaries, and is refused only once", async (t) => {
  const message = 'Your organization must be verified to generate reasoning summaries.';
  const unverified = ({ body }) =>
    body.reasoning?.summary &&
    refusal(400, { message, type: 'invalid_request_error', param: 'reasoning.summary', code: 'unsupported_value' });
  const { server, ask } = await chatWith(t, unverified, { kind: 'openai', model: 'gpt-6.2-sol', maxRetries: 0 });
  server.script({ calls: [total] }, { text: 'Ten.' });
  assert.equal(await ask('Total?'), 'Ten.');
  assert.deepEqual(
    server.requests.map(({ body }) => body.reasoning?.summary),
    ['auto', undefined, undefined],
  );
});

for (const [name, field, other] of [
  ['Groq, Cerebras and Ollama', 'reasoning', 'reasoning_content'],
  ['DeepSeek', 'reasoning_content', 'reasoning'],
]) {
  test(`${name}: reasoning goes back as ${field}, also from storage`, async (t) => {
    const rule = (request) =>
      repliesIn(request).some((reply) => other in reply || 'reasoningField' in reply)
        ? refusal(400, { message: `property '${other}' is unsupported` })
        : undefined;
    const { server, loop, ask } = await chatWith(t, rule);
    server.script(reasoningIn(field, { calls: [total] }), { text: 'Ten.' }, { text: 'Yes.' });
    assert.equal(await ask('Total?'), 'Ten.');
    loop.reset(JSON.parse(JSON.stringify(loop.getState().messages)));
    assert.equal(await ask('Sure?'), 'Yes.');
    assert.deepEqual(
      server.requests.map((request) => repliesIn(request)[0]?.[field]),
      [undefined, 'Add them up.', 'Add them up.'],
    );
  });
}

test('a server that refuses its own reasoning gets none back', async (t) => {
  const rule = (request) =>
    repliesIn(request).some((reply) => 'reasoning_content' in reply)
      ? refusal(400, { message: "Extra inputs are not permitted, field: 'reasoning_content'" })
      : undefined;
  const { server, ask } = await chatWith(t, rule);
  server.script(reasoningIn('reasoning_content', { calls: [total] }), { text: 'Ten.' });
  assert.equal(await ask('Total?'), 'Ten.');
});

function mistral({ body: { messages, stream_options } }) {
  const refuse = (status, message) => ({ status, body: { object: 'error', message } });
  if (stream_options) return refuse(422, { detail: [{ type: 'extra_forbidden', loc: ['body', 'stream_options'] }] });
  for (const [index, { role, content, tool_calls = [], tool_call_id }] of messages.entries()) {
    if (role === 'user' && messages[index - 1]?.role === 'tool')
      return refuse(400, "Unexpected role 'user' after role 'tool'");
    if (role === 'assistant' && !content && tool_calls.length === 0)
      return refuse(400, 'Assistant message must have either content or tool_calls, but not none.');
    if (role === 'tool' && !messages[index - 1].tool_calls.some(({ id }) => id === tool_call_id))
      return refuse(400, `Unexpected tool call id ${tool_call_id} in tool results`);
    const foreign = tool_calls.find(({ id }) => !/^[a-z\d]{9}$/i.test(id));
    if (foreign) return refuse(400, `Tool call id was ${foreign.id} but must be a-z, A-Z, 0-9, with a length of 9.`);
  }
}

test('Mistral: the conversation goes on after a question, after Stop and after a silent ending', async (t) => {
  const { server, loop, ask } = await chatWith(t, mistral);
  server.script({ calls: [{ id: 'D681PevKs', name: 'ask_user', args: '{"question":"Which?"}' }] }, { text: 'Good.' });
  await ask('Total?');
  assert.equal(await ask('Price'), 'Good.');

  server.script({ calls: [total] }, { text: 'Stopped.' });
  const stopWatching = loop.subscribe(({ results }) => results.length > 0 && void loop.cancel());
  await ask('Again');
  stopWatching();
  assert.equal(await ask('Never mind'), 'Stopped.');

  server.script({ calls: [total] }, {}, { text: 'Still here.' });
  await ask('Once more');
  assert.equal(await ask('Hello?'), 'Still here.');
});
