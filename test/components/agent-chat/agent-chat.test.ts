import { aTimeout, expect, nextFrame, waitUntil } from '@open-wc/testing';
import { createStore, del, get, setMany } from 'idb-keyval';
import { html } from 'lit';
import { KeyStore } from '../../../components/agent-chat/storage/key-store.js';
import { chatText } from '../../../components/agent-chat/text.js';
import { connectPorts } from '../../../src/controller/view/screen.js';
import { importFile } from '../../../src/files/import.js';
import { click, press, type } from '../../support/input.js';
import { call, doublePrices, makeController, say, setUp, slowReply } from './set-up.js';

const frames = async () => (await nextFrame(), await nextFrame(), await nextFrame());

const store = createStore('agent-sheet-chat', 'records');
const exchange = () => [
  { role: 'user', content: 'Stored?' },
  { role: 'assistant', content: [{ type: 'text', text: '**Yes.**' }] },
];

/** Spells out the stored format, which must keep opening. Gives the record's name. */
async function storeConversation(storageKey, version, messages) {
  const scope = JSON.stringify([storageKey, '']);
  const name = `${JSON.stringify(['conversation', scope])}a`;
  await setMany(
    [
      [JSON.stringify(['current', scope]), 'a'],
      [name, { version, id: 'a', updatedAt: 0, messages }],
    ],
    store,
  );
  return name;
}

/** Replaces a property for the length of `action`. */
async function replacing(target, name, value, action) {
  const original = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, { value, configurable: true });
  try {
    await action();
  } finally {
    if (original) Object.defineProperty(target, name, original);
    else Reflect.deleteProperty(target, name);
  }
}

describe('<agent-chat> replies', () => {
  it('load nothing and run nothing, whatever they hold', async () => {
    const url = `${location.origin}/leak?d=secret`;
    const reply = [
      `![](${url}) ![alt][ref] [![inner](${url})](${url})`,
      `[ref]: ${url}`,
      `<img src="${url}"> <video poster="${url}"></video> <svg><image href="${url}"/></svg>`,
      `<style>*{background:url(${url})}</style><link rel="stylesheet" href="${url}"><iframe src="${url}"></iframe>`,
      `<p style="background:url(${url})" onclick="alert(1)">x</p> <script>fetch("${url}")</script>`,
      '[run](javascript:alert(1)) [data](data:text/html,x) [near](/logout)',
    ].join('\n\n');
    const { chat, all, texts } = await setUp([say(reply)]);
    // The page's own list of resources holds only the first 250, which the test's modules fill.
    const requested = [];
    const observer = new PerformanceObserver((list) => requested.push(...list.getEntries().map(({ name }) => name)));
    observer.observe({ type: 'resource' });
    await chat.ask('hi');
    await waitUntil(() => all('.reply a').length > 0);
    await aTimeout(100);
    // A request of the test's own shows that one from the reply would have been seen.
    new Image().src = `${location.origin}/leak?d=control`;
    await waitUntil(() => requested.some((name) => name.includes('leak')));
    observer.disconnect();
    expect(requested.filter((name) => name.includes('leak'))).to.eql([`${location.origin}/leak?d=control`]);
    expect([...new Set(all('.reply *').map(({ localName }) => localName))]).to.have.members(['p', 'a', 'small']);
    expect(all('.reply a').filter(({ protocol, pathname }) => protocol !== 'http:' || pathname === '/logout')).to.be
      .empty;
    expect(texts('.reply')[0]).to.include('<img src=');
  });

  it('show where a link leads, and keep code as it is', async () => {
    const { chat, one } = await setUp([say('**See** [docs](http://127.0.0.1:1/?q=1) and `a<b && B2x`')]);
    await chat.ask('hi');
    expect(one('.reply a').textContent).to.equal('docs (http://127.0.0.1:1/?q=1)');
    expect(one('.reply a').rel).to.equal('noopener noreferrer');
    expect(one('.reply code').textContent).to.equal('a<b && B2x');
  });

  it('link the cells that exist, and a click selects them', async () => {
    const { chat, controller, all, texts } = await setUp([say('B2:B3 rose in Q3; see `A1`, not A99.')]);
    await chat.ask('hi');
    expect(texts('.cell')).to.eql(['B2:B3', 'A1']);
    await click(all('.cell')[0]);
    expect(controller.getSelection().ranges).to.eql(['B2:B3']);
  });

  it('fold reasoning, count tokens and can be copied or asked again', async () => {
    const usage = { input_tokens: 20, cache_read_input_tokens: 80, output_tokens: 7 };
    const { chat, one, texts, button } = await setUp([
      { content: [{ type: 'thinking', thinking: 'Hmm.' }, ...say('Yes.').content], usage },
    ]);
    await chat.ask('hi');
    expect(one('.reasoning').open).to.be.false;
    expect(texts('.usage')).to.eql(['100 tokens in (80 cached), 7 out']);
    const copied = [];
    await replacing(
      navigator.clipboard,
      'writeText',
      async (text) => copied.push(text),
      () => click(button('Copy')),
    );
    expect(copied).to.eql(['Yes.']);
    await click(button('Ask again'));
    await waitUntil(() => texts('.reply').includes('Done.'));
    expect(texts('.request')).to.eql(['You: hi', 'You: hi']);
  });
});

describe('<agent-chat> receipts', () => {
  it("show a query's real result as a table, and a failure's reason", async () => {
    const query = call('grid_query', { groupBy: ['region'], aggregate: [{ fn: 'sum', column: 'price', as: 'total' }] });
    const { chat, texts } = await setUp([query, call('grid_query', { select: ['prise'] }), say('All went well!')]);
    await chat.ask('total');
    expect(texts('.outcome')).to.eql(['2 rows', 'Failed']);
    expect(texts('.rows td')).to.have.members(['West', '40', 'East', '20']);
    expect(texts('.receipt p')[0]).to.match(/prise.*price/);
    await expect(chat).to.be.accessible();
  });

  it('lead to Reject, Accept and "Revert this turn"', async () => {
    const { chat, controller, texts, button, prices } = await setUp([doublePrices(), say('Proposed.'), doublePrices()]);
    await chat.ask('double');
    expect(texts('.outcome')).to.eql(['Proposed: 3 rows']);
    expect(texts('ins')).to.eql(['20', '40', '60']);
    await click(button('Reject'));
    expect([controller.draft, prices()]).to.eql([null, [10, 20, 30]]);
    await chat.ask('double');
    await click(button('Accept'));
    expect(prices()).to.eql([20, 40, 60]);
    controller.as({ kind: 'user' }).setCell('r1', 'price', 7);
    expect(texts('.outcome')).to.eql(['Rejected: 3 rows', 'Accepted: 3 rows']);
    await click(button('Revert this turn'));
    expect(prices()).to.eql([7, 20, 30]);
    expect(texts('.actions small')).to.eql(['Turn partly reverted']);
    controller.as({ kind: 'user' }).undo();
    await chat.updateComplete;
    expect([texts('.actions small'), texts('.outcome')[1]]).to.eql([[], 'Accepted: 3 rows']);
  });

  it('never let "Ask again" make a change twice', async () => {
    const { chat, texts, button, prices } = await setUp([doublePrices(), say('One.'), doublePrices(), say('Two.')]);
    await chat.ask('double');
    await click(button('Ask again'));
    await waitUntil(() => texts('.reply').includes('Two.') && button('Accept'));
    await click(button('Accept'));
    expect([prices(), button('Ask again')]).to.eql([[20, 40, 60], undefined]);
    expect(texts('.outcome')).to.eql(['Reverted: 3 rows', 'Accepted: 3 rows']);
  });

  it('say that a stopped turn, and the change that it left waiting, are unfinished', async () => {
    const reply = slowReply();
    const { chat, texts } = await setUp([doublePrices(), reply.step]);
    const turn = chat.ask('double, then add');
    await reply.started;
    reply.write('Next I');
    chat.stop();
    await turn;
    expect(texts('.notice span').join()).to.match(/request was not finished.*may be incomplete/);
    await chat.ask('hello');
    expect([texts('.actions small'), texts('.review span').join()]).to.eql([
      ['Not finished'],
      chatText.halfDraftWaiting,
    ]);
  });

  it('let one Ctrl+Z take back an Accept, and nothing before it', async () => {
    const { chat, controller, button, prices } = await setUp([doublePrices()]);
    controller.as({ kind: 'user' }).setCell('r1', 'price', 7);
    await chat.ask('double');
    await click(button('Accept'));
    expect(prices()).to.eql([14, 40, 60]);
    await press('Control+z', 'Control+z');
    expect(prices()).to.eql([7, 20, 30]);
  });

  it('can be extended by tool name, lazily and once', async () => {
    let drawn = 0;
    const receipts = { grid_query: async ({ value }) => (drawn++, html`<output>${value.total}</output>`) };
    const { chat, texts } = await setUp([call('grid_execute', { name: 'grid_query', input: {} })], { receipts });
    await chat.ask('one');
    await chat.ask('two');
    expect([texts('output'), drawn]).to.eql([['3'], 1]);
  });

  it("offer a question's choices until one is picked", async () => {
    const { chat, all, button, requests } = await setUp([
      call('ask_user', { question: 'Which?', choices: ['Net', 'Gross'] }),
    ]);
    await chat.ask('margin');
    await click(button('Gross'));
    await waitUntil(() => requests.length === 2);
    expect(requests[1].messages.at(-1).content).to.equal('Gross');
    expect(all('[part~=choice]')).to.be.empty;
  });
});

describe('<agent-chat> input', () => {
  it('sends on Enter, but not with Shift or while composing', async () => {
    const { chat, one, requests } = await setUp([]);
    chat.focus();
    await type('a');
    await press('Shift+Enter');
    await type('b');
    for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
      one('textarea').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...composing }));
    }
    await frames();
    expect(requests).to.be.empty;
    await press('Enter');
    await waitUntil(() => requests.length > 0);
    expect([requests[0].messages.at(-1).content, one('textarea').value]).to.eql(['a\nb', '']);
  });

  it('keeps what is typed during a turn, and Stop ends the turn', async () => {
    const reply = slowReply();
    const { chat, one, texts, button } = await setUp([reply.step]);
    const turn = chat.ask('go');
    await reply.started;
    reply.write('Half');
    chat.focus();
    await type('next');
    await press('Enter');
    await click(button('Stop'));
    await turn;
    expect([reply.isAborted(), texts('.reply'), one('textarea').value]).to.eql([true, ['Half'], 'next']);
  });

  it('keeps a failed request, and Retry finishes it', async () => {
    const { chat, texts, button } = await setUp([() => Promise.reject(new Error('boom'))]);
    await chat.ask('go');
    expect(texts('[role=alert]')[0]).to.include('boom');
    await click(button('Retry'));
    await waitUntil(() => texts('.reply').includes('Done.'));
    expect([texts('.request'), texts('[role=alert]')]).to.eql([['You: go'], []]);
  });

  it('suggests only what the columns and permissions allow, and the demo understands each', async () => {
    const { chat, controller, texts } = await setUp();
    await waitUntil(() => texts('[part~=suggestion]').length > 0);
    const suggestions = texts('[part~=suggestion]');
    expect(suggestions).to.eql([
      'Total price by region',
      'Top 5 rows by price',
      'Chart price by region',
      'Colour scale on price',
      'Raise price by 5%',
      'Remove duplicates',
    ]);
    await expect(chat).to.be.accessible();
    controller.setPolicy({ readOnly: true });
    await chat.updateComplete;
    expect(texts('[part~=suggestion]')).to.eql(suggestions.slice(0, 2));
    controller.setPolicy({ readOnly: false });
    for (const suggestion of suggestions) await chat.ask(suggestion);
    expect(chat.messages.filter(({ role }) => role === 'tool').map(({ content }) => content[0].output.ok)).to.eql(
      suggestions.map(() => true),
    );
  });

  it('suggests adding up a quantity rather than a code, by a column with few values', async () => {
    const rows = Array.from({ length: 60 }, (_, n) => ({
      town: `Town ${n % 20}`,
      district: 31_001 + (n % 20),
      crop: `Crop ${n % 3}`,
      acres: n * 7,
    }));
    const { texts } = await setUp(undefined, { controller: makeController({ columns: undefined, rows }) });
    await waitUntil(() => texts('[part~=suggestion]').length > 0);
    expect(texts('[part~=suggestion]')[0]).to.equal('Total acres by crop');
  });

  it("offers the host's suggestions, and those that are left once nothing waits for review", async () => {
    const suggestions = ['Raise price by 1', 'Total price'];
    const { one, texts, button } = await setUp(undefined, { suggestions });
    expect(texts('[part~=suggestion]')).to.eql(suggestions);
    await click(button(suggestions[0]));
    await waitUntil(() => button('Accept'));
    expect(one('[part~=suggestion]')).to.equal(undefined);
    await click(button('Accept'));
    await waitUntil(() => one('[part~=suggestion]'));
    expect(texts('[part~=suggestion]')).to.eql(['Total price']);
  });

  it("writes a receipt's columns by header, their numbers alike, and the spaces of a change", async () => {
    const columns = [{ id: 'region', header: 'Area' }, { id: 'price' }];
    const rows = [
      ['A  B', 20_000.5],
      ['C', 3760],
    ];
    const { chat, one, texts } = await setUp(undefined, { controller: makeController({ columns, rows }) });
    await chat.ask('Total price by area');
    expect(texts('.rows :is(th, td)')).to.eql(['Area', 'Total price', 'A B', '20,000.50', 'C', '3,760.00']);
    await chat.ask('Trim area');
    expect([one('del').innerText, one('ins').innerText]).to.eql(['A  B', 'A B']);
  });

  it('shows the top of a welcome that is taller than the chat', async () => {
    const { chat, one } = await setUp(undefined, { suggestions: Array.from({ length: 40 }, (_, n) => `Request ${n}`) });
    chat.style.height = '240px';
    await frames();
    const { scrollTop, scrollHeight, clientHeight } = one('[part=transcript]');
    expect(scrollHeight).to.be.above(clientHeight);
    expect(scrollTop).to.equal(0);
  });

  it('counts in a receipt the rows that changed, under the header of a column that is only proposed', async () => {
    const { chat, texts } = await setUp([
      call('grid_add_column', { def: { id: 'n', header: 'Note' } }),
      call('grid_update_rows', { set: [{ column: 'n', value: 'x' }] }),
      call('grid_update_rows', { set: [{ column: 'price', value: 10 }] }),
      call('grid_update_rows', { set: [{ column: 'price', value: 10 }] }),
    ]);
    await chat.ask('go');
    expect(texts('.outcome').slice(-2)).to.eql(['Proposed: 2 rows', 'Nothing to change']);
    expect(texts('[part=table] td')[0]).to.equal('Note');
  });

  it("takes dictation from the browser's recognizer, and hides it where there is none", async () => {
    class Recognizer {
      start() {}
      stop() {
        this.onresult({ results: [[{ transcript: 'sort by price' }]] });
        this.onend();
      }
    }
    await replacing(window, 'SpeechRecognition', Recognizer, async () => {
      const { one, button } = await setUp([]);
      await click(button('Dictate'));
      await click(button('Stop dictating'));
      await waitUntil(() => one('textarea').value === 'sort by price');
    });
    await replacing(window, 'SpeechRecognition', undefined, () =>
      replacing(
        window,
        'webkitSpeechRecognition',
        undefined,
        async () => expect((await setUp([])).button('Dictate')).to.be.undefined,
      ),
    );
  });

  it("records for the host's transcriber, then turns the microphone off", async () => {
    const { stream } = new AudioContext().createMediaStreamDestination();
    await replacing(
      navigator.mediaDevices,
      'getUserMedia',
      async () => stream,
      async () => {
        const { one, button } = await setUp([], { transcribe: async (audio) => `heard a ${audio.constructor.name}` });
        await click(button('Dictate'));
        await click(button('Stop dictating'));
        await waitUntil(() => one('textarea').value === 'heard a Blob');
        expect(stream.getTracks()[0].readyState).to.equal('ended');
      },
    );
  });
});

describe('<agent-chat> in a page', () => {
  it('keeps its history, typed text and stream through new callbacks and a move', async () => {
    const reply = slowReply();
    const { chat, one, texts } = await setUp([say('First.'), reply.step]);
    await chat.ask('one');
    const turn = chat.ask('two');
    await reply.started;
    chat.focus();
    await type('draft');
    Object.assign(chat, { send: async () => say('New.'), onError: () => undefined, text: {} });
    chat.parentNode.append(chat);
    await frames();
    reply.finish('Second.');
    await turn;
    await chat.ask('three');
    expect([texts('.reply'), one('textarea').value]).to.eql([['First.', 'Second.', 'New.'], 'draft']);
  });

  it('keeps its history with another controller, and works on that one', async () => {
    const { chat, texts, prices } = await setUp([say('First.'), doublePrices()]);
    await chat.ask('one');
    chat.controller = makeController({ approval: 'never' });
    await chat.ask('two');
    expect([texts('.reply'), prices()]).to.eql([
      ['First.', 'Done.'],
      [20, 40, 60],
    ]);
  });

  it('ends its request when removed', async () => {
    const reply = slowReply();
    const { chat } = await setUp([reply.step]);
    const turn = chat.ask('go');
    await reply.started;
    chat.replaceWith(document.createElement('p'));
    await turn;
    expect(reply.isAborted()).to.be.true;
  });

  it('lends its model to the grid, unless that is the demo', async () => {
    const classify = ({ messages: [{ content }] }) =>
      say(JSON.stringify(Object.fromEntries(Object.keys(JSON.parse(content)).map((key) => [key, 'Place']))));
    const { chat, controller, requests } = await setUp([classify]);
    connectPorts(controller, { confirm: async () => true });
    const fill = (into) => controller.execute('grid_ai_column', { prompt: 'Classify.', columns: ['region'], into });
    expect((await fill('kind')).ok).to.be.true;
    controller.draft?.accept();
    expect(controller.getData().value.rows.map(({ kind }) => kind)).to.eql(['Place', 'Place', 'Place']);
    expect([requests[0].tools, chat.messages]).to.eql([[], []]);
    chat.send = undefined;
    await chat.updateComplete;
    expect((await fill('other')).message).to.include('model');
    expect(requests).to.have.length(1);
  });

  it('shows the stars of formulas as written, and still shows emphasis', async () => {
    const written = '2*3*4, qté*2*3, 5€*3*4, =A1*B1*C1, =[@a]*(1+r)*2, COUNTIF(A:A,"*lamp*") and 5~10 or 20~30';
    const { chat, texts } = await setUp([say(`${written} are *not* **lost**`)]);
    await chat.ask('go');
    await waitUntil(() => texts('.reply strong').length > 0);
    expect([texts('.reply'), texts('.reply em')]).to.eql([[`${written} are not lost`], ['not']]);
  });

  it('shows a formula as written, whatever marks it holds', async () => {
    const written = '2**3**4 =A1&"~*" =SUMIF(A:A,"a*",B:B) =[@_a]*[@b_] =数量*单价*2 =IF(A1<B1,"<b>","&amp;")';
    const { chat, texts } = await setUp([say(`${written} **=A1*B1** =A1\\*2 x=**5** \`=B2\``)]);
    await chat.ask('go');
    expect(texts('.reply')).to.eql([`${written} =A1*B1 =A1*2 x=5 =B2`]);
    expect(texts('.reply :is(strong, em, code)')).to.eql(['=A1*B1', '5', '=B2']);
  });

  it('says so when there is no grid', async () => {
    const { chat, texts } = await setUp([], { controller: undefined });
    expect(texts('.notice')[0]).to.include('No grid');
    expect(await chat.ask('hi').catch(({ message }) => message)).to.include('No grid');
  });

  it('takes the five render hooks and other words', async () => {
    const reply = slowReply();
    const mark = (text) => html`<mark>${text}</mark>`;
    const { chat, texts } = await setUp([call('grid_query', {}), reply.step, () => Promise.reject(new Error('boom'))], {
      renderMessage: ({ role }) => (role === 'user' ? mark('message') : undefined),
      renderToolTrace: ({ name }, result, standard) => html`${mark(`${name} ${result?.ok}`)}${standard}`,
      renderThinking: () => mark('thinking'),
      renderError: ({ code }) => mark(code),
      renderInput: ({ thinking }) => mark(`input ${thinking}`),
      text: { toolTitle: () => 'Abfrage' },
    });
    const turn = chat.ask('go');
    await reply.started;
    await chat.updateComplete;
    expect(texts('mark')).to.eql(['message', 'grid_query true', 'thinking', 'input true']);
    reply.finish('Fine.');
    await turn;
    await chat.ask('again');
    expect([texts('mark').slice(-2), texts('.reply'), texts('summary b')]).to.eql([
      ['failed', 'input false'],
      ['Fine.'],
      ['Abfrage'],
    ]);
  });

  it('streams after 500 messages without drawing them again, and follows only a reader who is at the end', async () => {
    const reply = slowReply();
    await storeConversation('long', 1, Array.from({ length: 250 }, exchange).flat());
    const { chat, one, all, button } = await setUp([reply.step], { storageKey: 'long' });
    await waitUntil(() => all('.reply strong').length === 250, undefined, { timeout: 10_000 });
    const drawn = [];
    chat.renderMessage = (message) => void drawn.push(message);
    const turn = chat.ask('go');
    await reply.started;
    await frames();
    const scroller = one('.scroller');
    const gap = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    const writeLines = async () => (Array.from({ length: 30 }, () => reply.write('line\n\n')), frames());

    drawn.length = 0;
    await writeLines();
    expect(drawn).to.have.length(1);
    expect(gap()).to.be.below(2);
    scroller.scrollTop = 1000;
    await writeLines();
    expect(scroller.scrollTop).to.equal(1000);
    await click(button('Jump to the latest message'));
    await writeLines();
    expect(gap()).to.be.below(2);
    reply.finish('End.');
    await turn;
  });
});

describe('<agent-chat> storage', () => {
  it('lists, reopens and deletes conversations', async () => {
    const { chat, all, texts, button } = await setUp([]);
    await chat.ask('first');
    await click(button('New conversation'));
    await chat.ask('second');
    await click(button('Conversations'));
    await waitUntil(() => all('.open').length > 0);
    expect(texts('.open span')).to.eql(['second', 'first']);
    await expect(chat).to.be.accessible();
    await click(button('Delete “second”'));
    await click(button('Delete'));
    await waitUntil(() => all('.open').length === 1);
    await click(all('.open')[0]);
    await waitUntil(() => texts('.request').join() === 'You: first');
  });

  it('lets no double click stop a request or delete a conversation', async () => {
    const reply = slowReply();
    const { chat, all, button } = await setUp([reply.step]);
    const clickAgain = (target) =>
      target.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true, composed: true }));
    const turn = chat.ask('go');
    await reply.started;
    await chat.updateComplete;
    clickAgain(button('Stop'));
    expect(reply.isAborted()).to.be.false;
    reply.finish('Yes.');
    await turn;
    await click(button('Conversations'));
    await waitUntil(() => all('.open').length > 0);
    await click(button('Delete “go”'));
    clickAgain(button('Delete'));
    await aTimeout(50);
    expect(all('.open')).to.have.length(1);
  });

  it('keeps a reply that arrives while the list is open, and what had arrived when it was left', async () => {
    const [first, second] = [slowReply(), slowReply()];
    const { chat, all, texts, button } = await setUp([first.step, second.step]);
    const reopen = async (meanwhile?) => {
      await click(button('Conversations'));
      await waitUntil(() => all('.open').length > 0);
      await meanwhile?.();
      await click(all('.open')[0]);
      await waitUntil(() => button('Conversations'));
    };
    const turn = chat.ask('one');
    await first.started;
    await reopen(() => (first.finish('Whole.'), turn));
    void chat.ask('two');
    await second.started;
    second.write('Half');
    await reopen();
    expect(second.isAborted()).to.be.false;
    await click(button('New conversation'));
    await reopen();
    expect(texts('.reply')).to.eql(['Whole.', 'Half']);
  });

  it('brings back no conversation that was deleted elsewhere', async () => {
    const name = await storeConversation('deleted', 1, exchange());
    const { chat, texts, requests } = await setUp([], { storageKey: 'deleted' });
    await waitUntil(() => chat.messages.length > 0);
    await del(name, store);
    await chat.ask('hi');
    expect([texts('.request'), await get(name, store)]).to.eql([['You: hi'], undefined]);
    expect(JSON.stringify(requests)).not.to.include('Stored?');
    expect(texts('.notice')).to.eql([chatText.deletedElsewhere]);
  });

  it('shows each document its own conversation', async () => {
    await storeConversation('documents', 1, exchange());
    const { chat, controller, texts, requests } = await setUp([], { storageKey: 'documents' });
    await waitUntil(() => chat.messages.length > 0);
    await importFile(controller, new File(['fruit,kg\nFig,2'], 'fruit.csv'));
    await chat.ask('fruit?');
    expect(texts('.request')).to.eql(['You: fruit?']);
    expect(JSON.stringify(requests)).not.to.include('Stored?');
    controller.undo();
    await waitUntil(() => texts('.request').join() === 'You: Stored?');
  });

  it('opens format version 1, and leaves a later version alone', async () => {
    for (const [version, requests] of [
      [1, ['You: Stored?', 'You: hi']],
      [2, ['You: hi']],
    ]) {
      const name = await storeConversation(`version ${version}`, version, exchange());
      const { chat, texts } = await setUp([], { storageKey: `version ${version}` });
      await chat.ask('hi');
      expect(texts('.request')).to.eql(requests);
      expect((await get(name, store)).messages).to.have.length(version === 1 ? 4 : 2);
    }
  });

  it('hands a key out only for its origin and storage key', async () => {
    const keyStore = new KeyStore('key test');
    expect(await keyStore.save('https://a.test', 'secret', 'device')).to.equal('device');
    expect(await new KeyStore('key test').find('https://a.test')).to.eql({ key: 'secret', place: 'device' });
    expect(await keyStore.find('https://a.test:8443')).to.be.undefined;
    expect(await new KeyStore('other').find('https://a.test')).to.be.undefined;
  });

  it('says that a key stays in memory on plain HTTP', () =>
    replacing(window, 'isSecureContext', false, async () => {
      const { chat, texts, button } = await setUp(undefined, { provider: 'anthropic', baseUrl: 'http://127.0.0.1:1' });
      await click(button('Settings'));
      await waitUntil(() => texts('form p').some((text) => text.includes('plain HTTP')));
      await expect(chat).to.be.accessible();
    }));
});
