import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { importFile } from '../../src/entries/files.js';
import { ok } from '../controller/support.js';

let ids = 0;
const say = (text) => ({ content: [{ type: 'text', text }], stop_reason: 'end_turn' });
const call = (name, input) => ({
  content: [{ type: 'tool_use', id: `call_${++ids}`, name, input }],
  stop_reason: 'tool_use',
});
const raise = (factor) => call('grid_update_rows', { set: [{ column: 'pay', formula: `=[@pay]*${factor}` }] });
const readAll = () => call('grid_query', {});
const failing = () => Promise.reject(new Error('boom'));

function setUp(script, gridOptions = {}, options = {}) {
  const controller = createGridController({ rows: [{ id: 'r1', name: 'Ada', pay: 98765 }], ...gridOptions });
  const requests = [];
  const send = async (request) => {
    requests.push(request);
    const step = script.shift() ?? say('Done.');
    return typeof step === 'function' ? step(request) : step;
  };
  return {
    controller,
    loop: createAgentLoop({ controller, send, ...options }),
    person: controller.as({ kind: 'user' }),
    sent: () => JSON.stringify(requests.at(-1).messages),
    asked: () => requests.at(-1).messages.at(-1).content,
  };
}

describe("a turn's status", () => {
  test('follows accepts, reverts and undo, and the model is told what it has come to', async () => {
    const { loop, person, sent } = setUp([raise(2), say('Proposed.'), say('Nothing.')]);
    await loop.send('Double');
    await loop.send('Hello');
    const statuses = [loop.statusOf(0)];
    for (const act of [() => person.draft.accept(), () => loop.revert(0), () => person.undo()]) {
      ok(act());
      statuses.push(loop.statusOf(0));
    }
    assert.deepEqual([statuses, loop.statusOf(4)], [['proposed', 'accepted', 'reverted', 'accepted'], 'no change']);
    await loop.send('And?');
    assert.match(sent(), /Double.{1,6} are now accepted/);
    assert.doesNotMatch(sent(), /reverted/);
  });

  test('lasts through a change of conversation, and is unknown to another workbook', async () => {
    const { loop } = setUp([raise(2)]);
    await loop.send('Double');
    const { messages } = loop.getState();
    loop.reset();
    loop.reset(messages);
    assert.deepEqual([loop.statusOf(0), loop.revertibleTurns()], ['proposed', [0]]);
    assert.equal(setUp([], {}, { messages }).loop.statusOf(0), undefined);
  });
});

describe('resuming', () => {
  test('starts over once the first half has been rejected or reverted', async () => {
    for (const takeBack of [({ person }) => person.draft.reject(), ({ loop }) => loop.revert(0)]) {
      const chat = setUp([raise(2), failing]);
      await chat.loop.send('Double, then add one');
      ok(takeBack(chat));
      await chat.loop.resume();
      assert.equal(chat.asked(), 'Double, then add one');
      assert.match(chat.sent(), /are now re(jec|ver)ted/);
    }
  });

  test('warns the model where the workbook may have lost the first half', async () => {
    const { loop } = setUp([raise(2), failing]);
    await loop.send('Double, then add one');
    const reloaded = setUp([], {}, { messages: loop.getState().messages });
    await reloaded.loop.resume();
    assert.match(reloaded.sent(), /sheet may differ/);
  });

  test('after Stop in mid-sentence belongs to the same turn, which is reverted whole', async () => {
    const stopped = ({ onDelta }) => (
      onDelta({ type: 'text', text: 'Now I' }),
      chat.loop.cancel(),
      new Promise(() => {})
    );
    const chat = setUp([raise(2), stopped, raise(3)], { approval: 'never' });
    await chat.loop.send('Double, then triple');
    assert.equal(chat.loop.getState().messages.at(-1).isPartial, true);
    await chat.loop.resume();
    ok(chat.loop.revert(4));
    assert.equal(chat.controller.rows[0].pay, 98765);
  });
});

describe('a column that is made private', () => {
  const ways = {
    'by a lock': (controller) => controller.updateColumn('pay', { agentReadable: false }),
    'by authorize': (controller) =>
      controller.setPolicy({
        authorize: ({ source, columnIds }) => source.kind !== 'agent' || !columnIds.includes('pay'),
      }),
  };
  for (const [way, hide] of Object.entries(ways)) {
    test(`${way} is gone from results, replies, calls, choices and digests`, async () => {
      for (const historyBudget of [undefined, 1500]) {
        const script = [
          readAll(),
          call('grid_set_view', { filter: { column: 'pay', op: 'eq', value: 98765 } }),
          say('Ada earns 98765.'),
          call('ask_user', { question: 'Which?', choices: ['98765', 'None'] }),
        ];
        const { loop, controller, sent } = setUp(script, {}, { historyBudget });
        for (const request of ['Who earns most?', 'Raise it', '98765']) await loop.send(request);
        assert.match(sent(), /98765/);
        ok(hide(controller));
        await loop.send('And now?');
        assert.doesNotMatch(sent(), /98765/);
        assert.match(sent(), /Raise it/);
      }
    });
  }

  test('in mid-turn is gone from the next request, which still tells of the writes and the grid', async () => {
    const hide = () => (ok(chat.controller.updateColumn('pay', { agentReadable: false })), readAll());
    const chat = setUp([raise(2), hide], { approval: 'never' });
    await chat.loop.send('Double');
    assert.doesNotMatch(chat.sent(), /98765|197530/);
    assert.match(chat.sent(), /grid_structure.*grid_update_rows.*applied/);
  });

  test('takes nothing from what was said while it already was, also after a reload', async () => {
    const columns = [{ id: 'name' }, { id: 'pay', agentReadable: false }];
    const { loop } = setUp([readAll(), say('There is Ada.')], { columns });
    await loop.send('Who?');
    const reloaded = setUp([], { columns }, { messages: structuredClone(loop.getState().messages) });
    await reloaded.loop.send('And?');
    assert.match(reloaded.sent(), /There is Ada/);
  });
});

describe('another document', () => {
  const fruit = () => new File(['fruit,kg\nFig,2'], 'fruit.csv');

  test('is asked about without the turns on the first, which come back with it', async () => {
    const { loop, person, sent } = setUp([readAll(), say('98765')]);
    await loop.send('Pay?');
    ok(await importFile(person, fruit()));
    await loop.send('Fruit?');
    assert.doesNotMatch(sent(), /98765|Pay\?/);
    ok(person.undo());
    await loop.send('Again?');
    assert.match(sent(), /98765/);
    assert.doesNotMatch(sent(), /Fruit\?/);
  });

  test('is not the same for having the same name, and an added file makes none', async () => {
    const { loop, person, sent } = setUp([say('One fig.')]);
    ok(await importFile(person, fruit()));
    await loop.send('Fruit?');
    ok(await importFile(person, fruit(), { add: true }));
    await loop.send('And?');
    assert.match(sent(), /One fig/);
    ok(await importFile(person, new File(['fruit,kg\nPlum,3'], 'fruit.csv')));
    await loop.send('And?');
    assert.doesNotMatch(sent(), /One fig/);
  });

  test('ends a turn that was running', async () => {
    const chat = setUp([
      async () => (await importFile(chat.person, fruit()), call('grid_delete_rows', { rowIds: ['r1'] })),
    ]);
    await chat.loop.send('Delete Ada');
    assert.deepEqual([chat.loop.getState().error.code, chat.person.draft], ['other_document', null]);
  });
});
