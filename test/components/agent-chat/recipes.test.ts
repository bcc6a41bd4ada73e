import { expect, waitUntil } from '@open-wc/testing';
import { click, press } from '../../support/input.js';
import { doublePrices, say, setUp } from './set-up.js';

describe('<agent-chat> recipes', () => {
  it('keep an accepted turn, and run it into a draft in another chat with no model, under the page’s rules', async () => {
    const first = await setUp([doublePrices(), say('Proposed.')]);
    await first.chat.ask('Double');
    expect(first.button('Save as recipe')).to.equal(undefined);
    await click(first.button('Accept'));
    await click(await shown(first, 'Save as recipe'));
    await shown(first, 'Save');
    await waitUntil(() => first.one('input:focus'));
    await expect(first.chat).to.be.accessible();
    await press('Enter');
    await shown(first, 'Run “Double”');

    const second = await setUp([], { storageKey: first.chat.storageKey });
    const run = async (properties) => {
      Object.assign(second.chat, { toolFilter: undefined, onBeforeTool: undefined }, properties);
      await click(await shown(second, 'Run “Double”'));
    };
    await click(second.button('Recipes'));
    await run({ toolFilter: (name) => name !== 'grid_update_rows' });
    await waitUntil(() => second.texts('[role=alert]').join().includes("Step 1 (update rows) isn't allowed"));
    await run({ onBeforeTool: (_, { effects }) => `No ${effects[0].type}.` });
    await waitUntil(() => second.texts('[role=alert]').join().includes('No grid.set_cell.'));
    await run({});
    const accept = await shown(second, 'Accept');
    await waitUntil(() => accept.checkVisibility());
    expect(second.controller.rows.map(({ price }) => price)).to.eql([10, 20, 30]);
    await click(accept);
    expect([second.prices(), second.requests]).to.eql([[20, 40, 60], []]);
  });
});

async function shown({ button }, name) {
  await waitUntil(() => button(name), `No button "${name}"`, { timeout: 10_000 });
  return button(name);
}
