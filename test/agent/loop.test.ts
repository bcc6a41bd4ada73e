import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { ChatError, createAgentLoop, createGridController } from '../../src/entries/core.js';
import { ok } from '../controller/support.js';

function setUp(script, options = {}, gridOptions = { approval: 'never' }) {
  const controller = createGridController({
    columns: [{ id: 'name' }, { id: 'price', type: 'number' }, { id: 'salary', type: 'number', agentReadable: false }],
    rows: ['Ada', 'Bo', 'Cy'].map((name, index) => ({
      id: `r${index + 1}`,
      name,
      price: 10 * (index + 1),
      salary: 98765,
    })),
    ...gridOptions,
  });
  const requests = [];
  const send = async (request) => {
    requests.push(request);
    const step = script.shift() ?? say('Done.');
    return typeof step === 'function' ? step(request) : step;
  };
  const loop = createAgentLoop({ controller, send, ...options });
  const prices = () => controller.getData().value.rows.map(({ price }) => price);
  const outputs = () =>
    loop
      .getState()
      .messages.flatMap(({ role, content }) => (role === 'tool' ? content.map(({ output }) => output) : []));
  const codes = () => outputs().map((output) => output.code ?? 'ok');
  return { controller, loop, requests, prices, outputs, codes };
}

let ids = 0;
const say = (text) => ({ content: [{ type: 'text', text }], stop_reason: 'end_turn' });
const use = (name, input) => ({ type: 'tool_use', id: `call_${++ids}`, name, input });
const calling = (...content) => ({ content, stop_reason: 'tool_use' });
const double = () => use('grid_update_rows', { set: [{ column: 'price', formula: '=[@price]*2' }] });
const remove = (rowId) => use('grid_delete_rows', { rowIds: [rowId] });
const never = () => new Promise(() => undefined);
const throwing = (error) => () => Promise.reject(error);

function assertWellFormed(messages) {
  assert.equal(messages[0].role, 'user');
  const idsIn = (message, type, field) =>
    Array.isArray(message?.content)
      ? message.content.filter((block) => block.type === type).map((block) => block[field])
      : [];
  for (let index = 0; index < messages.length; index++) {
    assert.deepEqual(
      idsIn(messages[index + 1], 'tool_result', 'tool_use_id'),
      idsIn(messages[index], 'tool_use', 'id'),
    );
  }
}

describe('a turn', () => {
  test('runs parallel calls once each, in order, and returns their results together', async () => {
    const total = use('grid_query', { aggregate: [{ fn: 'sum', column: 'price', as: 'total' }] });
    const { loop, requests, prices } = setUp([calling(double(), total)]);
    await loop.send('Double the prices');
    assert.deepEqual(prices(), [20, 40, 60]);
    const { role, content } = requests[1].messages.at(-1);
    assert.deepEqual([role, content.length, content[1].output.value.rows], ['tool', 2, [[120]]]);
    assert.deepEqual(
      loop.getState().messages.map(({ role }) => role),
      ['user', 'assistant', 'tool', 'assistant'],
    );
    assert.deepEqual([loop.getState().thinking, loop.getState().error], [false, null]);
  });

  test('only appends, under a fixed prompt and tools, and sends reasoning back untouched', async () => {
    const reasoning = [
      { type: 'thinking', thinking: '', signature: 'abc' },
      { type: 'redacted_thinking', data: 'xyz' },
    ];
    const reply = calling(...reasoning, double());
    const { loop, requests, controller } = setUp([structuredClone(reply)]);
    await loop.send('one');
    ok(controller.addColumn({ id: 'extra' }));
    await loop.send('two');
    for (const [index, request] of requests.slice(1).entries()) {
      const { messages, systemPrompt, tools } = requests[index];
      assert.deepEqual(
        [request.messages.slice(0, messages.length), request.systemPrompt, request.tools],
        [messages, systemPrompt, tools],
      );
    }
    assert.deepEqual(requests[2].messages[2], { role: 'assistant', content: reply.content });
  });

  test('reports selection, view and edits in new messages, and nothing private', async () => {
    const { loop, requests, controller } = setUp([]);
    await loop.send('one');
    const person = controller.as({ kind: 'user' });
    ok(person.setCell('r2', 'price', 5));
    ok(person.setSort([{ columnId: 'name', direction: 'desc' }]));
    ok(person.select({ rowId: 'r2', columnId: 'price' }));
    await loop.send('two');
    const [report, request] = requests[1].messages.slice(-2);
    assert.deepEqual(request, { role: 'user', content: 'two' });
    for (const fact of [/desc/, /B3/, /edited in 1 row.*r2/]) assert.match(report.content, fact);
    assert.doesNotMatch(report.content, /grid_structure/);
    assert.doesNotMatch(JSON.stringify(requests), /98765/);
  });

  test('shows a reply while it streams, and ignores deltas that come late', async () => {
    const seen = [];
    const { loop, requests } = setUp([
      ({ onDelta }) => (['He', 'llo'].forEach((text) => onDelta({ type: 'text', text })), say('Hello')),
    ]);
    loop.subscribe(({ partial }) => seen.push(...partial.map(({ text }) => text)));
    await loop.send('hi');
    requests[0].onDelta({ type: 'text', text: 'late' });
    assert.deepEqual(seen, ['He', 'Hello']);
  });

  test('may end in silence after its calls, which is never sent back as an empty message', async () => {
    const { loop, requests } = setUp([calling(double()), say('')]);
    await loop.send('one');
    assert.equal(loop.getState().error, null);
    await loop.send('two');
    assert.deepEqual(
      requests[2].messages.map(({ role }) => role),
      ['user', 'user', 'assistant', 'tool', 'user', 'user'],
    );
  });

  test('waits for the one before it', async () => {
    const { loop } = setUp([say('first'), say('second')]);
    await Promise.all([loop.send('a'), loop.send('b')]);
    assert.deepEqual(
      loop.getState().messages.map(({ content }) => content[0].text ?? content),
      ['a', 'first', 'b', 'second'],
    );
  });

  test('ends at a question, whose answer is the next request', async () => {
    const { loop, requests } = setUp([calling(use('ask_user', { question: 'Which?', choices: ['A', 'B'] }))]);
    await loop.send('fix it');
    assert.equal(requests.length, 1);
    await loop.send('A');
    assertWellFormed(requests[1].messages);
  });

  test('stops at the step limit and can go on', async () => {
    const { loop, prices } = setUp([calling(double()), calling(double()), calling(double())], { maxIterations: 2 });
    await loop.send('go');
    assert.deepEqual([loop.getState().error.code, prices()[0]], ['step_limit', 40]);
    await loop.resume();
    assert.deepEqual([loop.getState().error, prices()[0]], [null, 80]);
  });
});

describe('Stop', () => {
  test('ends queued deletes and answers every call', async () => {
    const { loop, prices, codes, requests } = setUp([calling(remove('r1'), remove('r2'), remove('r3'))], {
      onAfterTool: () => loop.cancel(),
    });
    await loop.send('delete all');
    assert.deepEqual(
      [prices(), codes()],
      [
        [20, 30],
        ['ok', 'cancelled', 'cancelled'],
      ],
    );
    await loop.send('hello');
    assertWellFormed(requests[1].messages);
    assert.match(requests[1].messages.at(-2).content, /was stopped/);
    assert.equal(loop.getState().error, null);
  });

  test('works on a send that ignores the signal, keeps what was shown, and drops waiting requests', async () => {
    const { loop, requests } = setUp([({ onDelta }) => (onDelta({ type: 'text', text: 'Half' }), never())]);
    const turns = [loop.send('a'), loop.send('b')];
    await loop.cancel();
    await Promise.all(turns);
    assert.deepEqual(
      [requests.length, loop.getState().thinking, loop.getState().messages.at(-1).content],
      [1, false, [{ type: 'text', text: 'Half' }]],
    );
  });

  test('works while a hook or an approval waits, and a late yes changes nothing', async () => {
    for (const waitsIn of ['onBeforeTool', 'approve']) {
      let allow;
      const wait = () => new Promise((resolve) => ((allow = resolve), void setImmediate(loop.cancel)));
      const { loop, prices, codes } = setUp(
        [calling(double())],
        { [waitsIn]: wait },
        { commit: 'immediate', approve: () => true, [waitsIn]: wait },
      );
      await loop.send('go');
      allow(true);
      await new Promise(setImmediate);
      assert.deepEqual([prices(), codes()], [[10, 20, 30], ['cancelled']], waitsIn);
    }
  });

  test('reset leaves nothing of a running turn', async () => {
    const { loop, prices } = setUp([calling(double())]);
    const turn = loop.send('go');
    loop.reset();
    await turn;
    assert.deepEqual([loop.getState().messages, loop.getState().thinking, prices()], [[], false, [10, 20, 30]]);
  });
});

describe('a failure', () => {
  test('by the token limit shows an error and answers the call without running it', async () => {
    const { loop, prices, codes } = setUp([{ content: [double()], stop_reason: 'max_tokens' }]);
    await loop.send('go');
    assert.deepEqual([loop.getState().error.code, codes(), prices()], ['cut_off', ['cancelled'], [10, 20, 30]]);
  });

  test('keeps the request, and a retry repeats neither it nor finished calls', async () => {
    const errors = [];
    const { loop, prices } = setUp([calling(double()), throwing(new Error('boom'))], {
      onError: (error) => errors.push(error),
    });
    await loop.send('go');
    assert.deepEqual(errors, [loop.getState().error]);
    assert.match(errors[0].message, /boom/);
    await loop.resume();
    assert.deepEqual([loop.getState().messages.length, loop.getState().error, prices()], [4, null, [20, 40, 60]]);
  });

  test('of any kind leaves a conversation that can go on', async () => {
    const bad = [
      [() => undefined, 'failed'],
      [{ content: 'text' }, 'failed'],
      [{ content: [], stop_reason: 'end_turn' }, 'empty'],
      [{ content: [], stop_reason: 'refusal' }, 'refusal'],
    ];
    for (const [step, code] of bad) {
      const { loop } = setUp([step]);
      await loop.send('one');
      assert.equal(loop.getState().error.code, code);
      await loop.send('two');
      assert.equal(loop.getState().error, null);
    }
  });

  test('of a call goes back to the model', async () => {
    const calls = [
      { ...double(), brokenInput: '{"set":' },
      use('grid_qeury', {}),
      use('grid_query', { where: 7 }),
      use('ask_user', {}),
    ];
    const { loop, codes, prices } = setUp([calling(...calls)]);
    await loop.send('go');
    assert.deepEqual(codes(), ['invalid_argument', 'not_found', 'invalid_argument', 'invalid_argument']);
    assert.deepEqual([loop.getState().error, prices()], [null, [10, 20, 30]]);
  });

  test('in an observer is logged and ends nothing', async (t) => {
    const logged = t.mock.method(console, 'error', () => undefined);
    const { loop, prices } = setUp([calling(double(), double())], { onAfterTool: throwing(new Error('mine')) });
    await loop.send('go');
    assert.deepEqual([prices()[0], loop.getState().error, logged.mock.callCount()], [40, null, 2]);
  });

  test('of the page in mid-turn leaves calls that are answered on reopening', async () => {
    const { loop, requests, prices } = setUp([], {
      messages: [
        { role: 'user', content: 'go' },
        { role: 'assistant', content: [double()] },
      ],
    });
    await loop.send('and now?');
    assertWellFormed(requests[0].messages);
    assert.match(requests[0].messages.at(-2).content, /was stopped/);
    assert.deepEqual(prices(), [10, 20, 30]);
  });
});

describe('a conversation from when a header took no row', () => {
  const grid = { structure: '<grid_structure>{"columns":[]}</grid_structure>', state: '<grid_state>{}</grid_state>' };
  const old = [{ role: 'user', content: 'What is in B1?', grid }];
  const timesTold = ({ messages }) => JSON.stringify(messages).split('have moved down a row').length - 1;

  test('tells the model once that its addresses have moved', async () => {
    const first = setUp([], { messages: [...old, { role: 'assistant', content: say('10').content }] });
    await first.loop.send('Double it.');
    const second = setUp([], { messages: first.loop.getState().messages });
    await second.loop.send('Again.');
    assert.deepEqual([...first.requests, ...second.requests].map(timesTold), [1, 1]);
  });

  test('tells it also when a request is only resumed', async () => {
    const { loop, requests } = setUp([], { messages: old });
    await loop.resume();
    assert.equal(timesTold(requests[0]), 1);
  });
});

describe('guards', () => {
  test('onBeforeTool sees effects whatever the tool is called, and its reason reaches the model', async () => {
    const disguised = use('grid_execute', {
      name: 'grid_batch',
      input: { steps: [{ tool: 'grid_delete_row', input: { rowId: 'r1' } }] },
    });
    const onBeforeTool = async (_, { effects }) =>
      effects.some(({ type }) => type === 'grid.delete_row') ? 'No deleting.' : undefined;
    const { loop, prices, outputs } = setUp([calling(disguised), calling(double())], { onBeforeTool });
    await loop.send('go');
    assert.deepEqual(outputs()[0], { ok: false, code: 'denied', message: 'No deleting.' });
    assert.deepEqual(prices(), [20, 40, 60]);
  });

  test('a hook that throws or says false lets nothing through', async () => {
    for (const onBeforeTool of [() => false, throwing(new Error('oops'))]) {
      const { loop, prices, outputs } = setUp([calling(double())], { onBeforeTool });
      await loop.send('go');
      assert.deepEqual([outputs()[0].ok, prices()], [false, [10, 20, 30]]);
    }
  });

  test('a filtered tool is neither listed nor reachable', async () => {
    const input = { rowIds: ['r1'] };
    const calls = [
      remove('r1'),
      use('deleteRows', input),
      use('grid_execute', { name: 'grid_delete_rows', input }),
      use('grid_batch', { steps: [{ tool: 'grid_delete_rows', input }] }),
    ];
    const { loop, requests, prices, codes } = setUp(
      calls.map((call) => calling(call)),
      {
        toolFilter: (name) => name !== 'grid_delete_rows',
        instructions: 'Be brief.',
      },
    );
    await loop.send('go');
    assert.ok(!requests[0].tools.some(({ name }) => name === 'grid_delete_rows'));
    assert.deepEqual([codes(), prices()], [Array(4).fill('denied'), [10, 20, 30]]);
    assert.match(requests[0].systemPrompt, /Be brief\.$/);
  });

  test('a write is refused where the person edited during the turn', async () => {
    const { loop, controller, prices, codes } = setUp([
      () => (controller.as({ kind: 'user' }).setCell('r1', 'price', 7), calling(double())),
    ]);
    await loop.send('go');
    assert.deepEqual([codes(), prices()], [['conflict'], [7, 20, 30]]);
  });
});

test("reverting an accepted turn spares the person's later edit, and the model is told", async () => {
  const { loop, controller, prices, requests } = setUp([calling(double())], {}, {});
  const person = controller.as({ kind: 'user' });
  await loop.send('Double');
  ok(person.draft.accept());
  ok(person.setCell('r2', 'price', 1));
  assert.deepEqual(loop.revertibleTurns(), [0]);
  assert.equal(loop.revert(0).ok, true);
  assert.deepEqual([prices(), loop.revertibleTurns()], [[10, 1, 30], []]);
  await loop.send('and?');
  assert.match(requests.at(-1).messages.at(-2).content, /Double.* are now partly reverted/);
});

describe('compaction', () => {
  test('keeps the request and the columns, orphans no call and holds the budget', async () => {
    const turn = fc.array(fc.record({ calls: fc.integer({ min: 1, max: 3 }), words: fc.nat(1500) }), { maxLength: 8 });
    const property = fc.asyncProperty(fc.array(turn, { minLength: 3, maxLength: 6 }), async (turns) => {
      const step = ({ calls, words }) =>
        calling(
          { type: 'text', text: 'x'.repeat(words) },
          ...Array.from({ length: calls }, () => use('grid_query', {})),
        );
      const { loop, requests } = setUp(
        turns.flatMap((steps) => [...steps.map(step), say('ok')]),
        { historyBudget: 5000 },
      );
      for (const index of turns.keys()) {
        await loop.send(`request ${index}`);
        for (const { messages } of requests.splice(0)) {
          assertWellFormed(messages);
          assert.ok(messages.some(({ content }) => content === `request ${index}`));
          assert.match(JSON.stringify(messages), /grid_structure/);
          assert.ok(JSON.stringify(messages).length < 8000);
        }
      }
      assert.equal(loop.getState().messages.length, 2 * (turns.length + turns.flat().length));
    });
    await fc.assert(property, { seed: 6, numRuns: 15 });
  });

  test('ends in an error once there is nothing more to leave out', async () => {
    const { loop, requests } = setUp(Array(2).fill(throwing(new ChatError('too_long'))));
    await loop.send('one');
    assert.equal(loop.getState().error.code, 'too_long');
    assert.ok(requests[1].tools.length < requests[0].tools.length / 2);
    await loop.send('two');
    assert.equal(loop.getState().error, null);
    assert.deepEqual(requests[2].tools, requests[0].tools);
  });

  test('sets in when a provider finds the history too long, and remembers what was asked', async () => {
    const small = ({ messages }) =>
      JSON.stringify(messages).length > 12_000 ? Promise.reject(new ChatError('too_long')) : say('y'.repeat(2000));
    const { loop, requests } = setUp(Array(40).fill(small));
    for (const request of ['Prices are in euros', ...'abcdefghij']) {
      await loop.send(request);
      assert.equal(loop.getState().error, null);
    }
    assert.match(requests.at(-1).messages[0].content, /^<earlier_conversation>[^]*Prices are in euros/);
  });
});
