import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { connectPorts, createGridController } from '../../src/entries/core.js';
import { column, deferred, ok, refused } from '../controller/support.js';

describe('an AI column', () => {
  const SHOUT = { prompt: 'Shout it', columns: ['word'], into: 'Loud' };

  /** 60 distinct words, each twice, and a blank. `reply` gets the answers that a good model would give. */
  function setUp(reply = (answers) => answers, ports = {}) {
    const rows = [...Array.from({ length: 120 }, (_, n) => ({ word: `w${n % 60}`, pay: 777 })), { word: null }];
    const controller = createGridController({
      columns: [{ id: 'word' }, { id: 'pay', agentReadable: false }, { id: 'twice', formula: '=[@pay]*2' }],
      rows,
    });
    const [sent, questions] = [[], []];
    connectPorts(controller, {
      confirm: async (question) => questions.push(question) > 0,
      async model({ prompt, signal }) {
        const items = Object.entries(JSON.parse(prompt));
        sent.push(items.map(([, { word }]) => word));
        const answers = await reply(
          items.map(([key, { word }]) => [key, word.toUpperCase()]),
          sent.length,
          signal,
        );
        return `Sure!\n\`\`\`json\n${JSON.stringify(Object.fromEntries(answers))}\n\`\`\``;
      },
      ...ports,
    });
    return {
      controller,
      sent,
      questions,
      fill: (input = {}, options) => controller.execute('grid_ai_column', { ...SHOUT, ...input }, options),
    };
  }

  function filledRows(controller) {
    ok(controller.draft.accept());
    const filled = controller.rows.filter(({ loud }) => loud !== null);
    for (const { word, loud } of filled) assert.equal(loud, word.toUpperCase());
    return filled.length;
  }

  it('asks first, sends each distinct input once, and lands as a draft', async () => {
    const { controller, sent, questions, fill } = setUp();
    assert.deepEqual([ok(await fill({ dryRun: true })).requests, sent], [3, []]);
    const { status, requests, rowsLeft } = ok(await fill());
    assert.deepEqual(
      [status, requests, rowsLeft, sent.flat().length, new Set(sent.flat()).size],
      ['staged', 3, 0, 60, 60],
    );
    assert.match(questions.join(), /60 distinct values to the model, in 3 requests/);
    assert.equal(filledRows(controller), 120);
  });

  it('sends nothing without a yes, nor anything private, whoever calls', async () => {
    const declined = setUp(undefined, { confirm: async () => false });
    refused(await declined.fill(), 'denied');
    const { sent, fill } = setUp();
    for (const id of ['pay', 'twice']) refused(await fill({ columns: ['word', id] }), 'denied');
    assert.deepEqual([declined.sent, sent], [[], []]);
  });

  it('shifts no answer when a reply is short, and resumes with only what is missing', async () => {
    const { controller, sent, fill } = setUp((answers, request) => (request === 1 ? answers.slice(2) : answers));
    assert.equal(ok(await fill()).rowsLeft, 4);
    assert.equal(ok(await fill()).rowsLeft, 0);
    assert.deepEqual([sent.at(-1), filledRows(controller)], [['w0', 'w1'], 120]);
  });

  it('keeps only answers that fit the type or the options', async () => {
    const given = ['12', 'twelve', 3, 'w3', { a: 1 }];
    const reply = (answers) => answers.map(([key], i) => [key, given[i]]);
    for (const [input, expected] of [
      [{ type: 'number' }, [12, null, 3, null, null]],
      [{ options: ['W3', 'Twelve'] }, [null, 'Twelve', null, 'W3', null]],
    ]) {
      const { controller, fill } = setUp(reply);
      ok(await fill(input));
      ok(controller.draft.accept());
      assert.deepEqual(column(controller, 'loud').slice(0, 5), expected);
    }
  });

  const hangsAfterFirst = (answers, request, signal) =>
    request === 2 || request === 3
      ? new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
      : answers;

  it('shows progress, and keeps what has come when it is stopped', async () => {
    const shown = [];
    const progress = (_, stop) => ({
      update: (fraction) => [shown.push(fraction), stop()],
      finish: () => shown.push('done'),
    });
    const { controller, fill } = setUp(hangsAfterFirst, { progress });
    assert.match(ok(await fill()).stopped, /stopped/);
    assert.deepEqual([shown, filledRows(controller)], [[1 / 3, 'done'], 50]);
  });

  it('pays for no answer twice after it was cancelled', async () => {
    const [abort, firstAnswered] = [new AbortController(), deferred()];
    const { controller, sent, fill } = setUp(hangsAfterFirst, {
      progress: () => ({ update: firstAnswered.resolve, finish: () => undefined }),
    });
    const call = fill({}, { signal: abort.signal });
    await firstAnswered.promise;
    abort.abort();
    refused(await call, 'cancelled');
    ok(await fill());
    assert.deepEqual([sent.slice(3).flat().length, filledRows(controller)], [35, 120]);
  });

  it('gives no stale answer to a row that was edited or moved during the wait', async () => {
    const { controller, fill } = setUp((answers, request) => {
      if (request === 1)
        for (const result of [controller.setCell('r1', 'word', 'new'), controller.deleteRow('r2')]) ok(result);
      return answers;
    });
    ok(await fill());
    assert.equal(filledRows(controller), 118);
  });
});
