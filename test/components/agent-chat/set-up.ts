import { fixture, html } from '@open-wc/testing';
import '../../../components/agent-chat/index.js';
import { createGridController } from '../../../src/entries/core.js';

let count = 0;

export const say = (text) => ({ content: [{ type: 'text', text }], stop_reason: 'end_turn' });
export const call = (name, input) => ({
  content: [{ type: 'tool_use', id: `c${++count}`, name, input }],
  stop_reason: 'tool_use',
});
export const doublePrices = () => call('grid_update_rows', { set: [{ column: 'price', formula: '=[@price]*2' }] });

export function makeController(options = {}) {
  const rows = [
    ['West', 10],
    ['East', 20],
    ['West', 30],
  ].map(([region, price], index) => ({ id: `r${index + 1}`, region, price }));
  return createGridController({ columns: [{ id: 'region' }, { id: 'price', type: 'number' }], rows, ...options });
}

/** A chat with storage of its own. Without a `script` of replies, it uses the demo. */
export async function setUp(script?, properties = {}) {
  const requests = [];
  const send = async (request) => {
    requests.push(request);
    const step = script.shift() ?? say('Done.');
    return typeof step === 'function' ? step(request) : step;
  };
  const chat = await fixture(html`<agent-chat style="width: 360px"></agent-chat>`);
  Object.assign(chat, {
    storageKey: `test ${++count} ${Date.now()}`,
    controller: makeController(),
    send: script && send,
    ...properties,
  });
  await chat.updateComplete;
  const all = (selector) =>
    [chat, ...chat.shadowRoot.querySelectorAll('.panel > *')].flatMap((host) => [
      ...host.shadowRoot.querySelectorAll(selector),
    ]);
  return {
    chat,
    requests,
    all,
    controller: chat.controller,
    one: (selector) => all(selector)[0],
    texts: (selector) => all(selector).map((element) => element.textContent.replace(/\s+/g, ' ').trim()),
    button: (name) => all('button').find((button) => (button.ariaLabel ?? button.textContent.trim()) === name),
    prices: () => chat.controller.getData().value.rows.map(({ price }) => price),
  };
}

/** A reply that the test writes and finishes by hand. */
export function slowReply() {
  const reply = { started: Promise.withResolvers(), ended: Promise.withResolvers(), request: undefined };
  return {
    step: (request) => ((reply.request = request), reply.started.resolve(), reply.ended.promise),
    started: reply.started.promise,
    write: (text) => reply.request.onDelta({ type: 'text', text }),
    finish: (text) => reply.ended.resolve(say(text)),
    isAborted: () => reply.request.signal.aborted,
  };
}
