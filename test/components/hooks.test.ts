import { expect, fixture, fixtureCleanup, waitUntil } from '@open-wc/testing';
import { StrictMode, createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { createApp, h, shallowRef } from 'vue';
import '../../components/sheet-grid/index.js';
import * as react from '../../src/entries/react.js';
import * as vue from '../../src/entries/vue.js';

afterEach(fixtureCleanup);

/** Options as a component would write them: new objects and closures at each render. */
const gridOptions = ({ name, readOnly, log }) => ({
  rows: [{ id: 'a', qty: 1 }],
  readOnly,
  save: async () => void log.push(`saved by ${name}`),
});

const agentOptions = ({ name, log }) => ({
  send: ({ messages, signal }) =>
    messages.some(({ role }) => role === 'assistant')
      ? new Promise(() => signal.addEventListener('abort', () => log.push('stopped')), log.push('asked'))
      : Promise.resolve({ content: [{ type: 'text', text: `From ${name}` }], stop_reason: 'end_turn' }),
});

const firstQty = ({ rows }) => rows[0].qty;
const summary = (name, qty, messages) => `${name} ${qty} ${messages.at(-1)?.content[0].text ?? ''}`.trim();

/** Each mounts the same component, and gives the ways to render it with other props and to remove it. */
const FRAMEWORKS = {
  React(container, first) {
    function App(props) {
      const controller = react.useGridController(gridOptions(props));
      const { messages, send } = react.useAgent(controller, agentOptions(props));
      const text = summary(props.name, react.useGridValue(controller, firstQty), messages);
      return createElement(
        'div',
        null,
        createElement('sheet-grid', { controller }),
        createElement('button', { onClick: () => send('Hi') }, text),
      );
    }
    const root = createRoot(container);
    const render = (props) => root.render(createElement(StrictMode, null, createElement(App, props)));
    render(first);
    return { render, remove: () => root.unmount() };
  },
  Vue(container, first) {
    const props = shallowRef(first);
    const app = createApp({
      setup() {
        const controller = vue.useGridController(() => gridOptions(props.value));
        const { messages, send } = vue.useAgent(controller, () => agentOptions(props.value));
        const qty = vue.useGridValue(controller, firstQty);
        return () => [
          h('sheet-grid', { controller }),
          h('button', { onClick: () => send('Hi') }, summary(props.value.name, qty.value, messages.value)),
        ];
      },
    });
    app.mount(container);
    return { render: (next) => (props.value = next), remove: () => app.unmount() };
  },
};

for (const [framework, mount] of Object.entries(FRAMEWORKS)) {
  describe(`the hooks for ${framework}`, () => {
    it('keep edits through renders, use the latest options, and stop a turn when the component goes', async () => {
      const [container, log] = [await fixture('<div></div>'), []];
      const { render, remove } = mount(container, { name: 'one', log });
      const until = (test) => waitUntil(test, String(test), { timeout: 10_000 });
      const shows = (text) => until(() => container.querySelector('button')?.textContent === text);
      await shows('one 1');
      const { controller } = container.querySelector('sheet-grid');
      controller.setCell('a', 'qty', 2);
      await shows('one 2');
      await controller.flush();
      render({ name: 'two', log });
      await shows('two 2');
      controller.setCell('a', 'qty', 3);
      await controller.flush();
      render({ name: 'three', readOnly: true, log });
      await shows('three 3');
      expect(controller.setCell('a', 'qty', 4).code).to.equal('read_only');
      container.querySelector('button').click();
      await shows('three 3 From three');
      container.querySelector('button').click();
      await until(() => log.includes('asked'));
      remove();
      await until(() => log.includes('stopped'));
      expect(log).to.eql(['saved by one', 'saved by two', 'asked', 'stopped']);
    });
  });
}
