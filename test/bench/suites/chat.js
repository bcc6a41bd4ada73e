// What a streaming reply costs the main thread, in a new conversation and after 500 messages.
import { launchChromium, openPage } from '../../support/browser.js';
import { serve } from '../../support/server.js';
import { bundle } from '../lib/bundle.js';
import { choose } from '../lib/choose.js';
import { OURS, Results } from '../lib/results.js';

const FRAMES = 240;
const MEASURES = {
  streamShort: { label: 'Main-thread time a frame, new conversation (ms)', under: 16, messages: 0 },
  streamLong: { label: 'Main-thread time a frame, after 500 messages (ms)', under: 16, messages: 500 },
};

/** Runs in the page. Holds a conversation, then opens a reply that `globalThis.write` adds to. */
async function converse(messages) {
  const chat = document.querySelector('agent-chat');
  const text = 'The **West** leads, see B2.\n\n- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |';
  chat.controller = globalThis.createGridController({ rows: [{ region: 'West', price: 1 }] });
  chat.send = async () => ({ content: [{ type: 'text', text }], stop_reason: 'end_turn' });
  await Promise.all(Array.from({ length: messages / 2 }, (_, index) => chat.ask(`Request ${index}`)));
  globalThis.write = await new Promise((resolve) => {
    chat.send = ({ onDelta }) => new Promise(() => resolve((text) => onDelta({ type: 'text', text })));
    void chat.ask('Go on');
  });
  globalThis.write('**Begin** ');
  while (!chat.shadowRoot.querySelector('[aria-live=off] > .reply strong')) await new Promise(requestAnimationFrame);
}

/** Runs in the page. */
async function stream(frames) {
  for (let frame = 1; frame <= frames; frame++) {
    globalThis.write(`word **${frame}** and more${frame % 20 ? ' ' : '\n\n'}`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  const shown = document.querySelector('agent-chat').shadowRoot.textContent;
  if (!shown.includes(`word ${frames} and`)) throw new Error('WRONG: the end of the reply is not shown');
}

async function timePerFrame(page, messages) {
  await page.evaluate(converse, messages);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await busy();
  await page.evaluate(stream, FRAMES);
  return { value: (((await busy()) - before) * 1000) / FRAMES };
}

export default async function chat({ only, runs }) {
  const results = new Results(`A reply of ${FRAMES} frames`, MEASURES);
  const source = `import { createGridController } from 'agent-sheet'; globalThis.createGridController = createGridController;`;
  const routes = {
    ...(await bundle(source)),
    '/': '<script type="module" src="/app.js"></script><agent-chat></agent-chat>',
  };
  const [server, browser] = await Promise.all([serve({ routes }), launchChromium()]);
  try {
    for (let run = 1; run <= runs; run++) {
      for (const measure of choose(Object.keys(MEASURES), only)) {
        const { page } = await openPage(browser, server.url);
        await results.record(measure, OURS, () => timePerFrame(page, MEASURES[measure].messages));
        await page.close();
      }
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  return results;
}
