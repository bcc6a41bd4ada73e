// How long each operation holds the page in Chromium, and what running it in slices costs.
import { checkEqual, valueOf } from '../lib/check.js';
import { choose } from '../lib/choose.js';
import { OURS, Results } from '../lib/results.js';
import { ACCEPT, callsFor } from '../wide/calls.js';
import { withPage } from '../wide/with-page.js';

const TARGET_ROWS = 1_000_000;
const WARM_UP_ROWS = 50_000;
const LONGEST_MS = 50;
const MOST_COST = 1.2;
const SHAPES = ['all-distinct text', 'long text', 'view, formulas and draft'];
const HEAVY = [
  'convert_column',
  'split_column',
  'profile',
  'list_values',
  'replace_text',
  'delete_rows',
  'set_sort',
  'query',
];

/** Prepares a call, makes it in one of the page's ways, and undoes it. */
async function take(inPage, way, name, [input, ...preparation]) {
  const answers = [];
  for (const step of preparation.filter((other) => other !== ACCEPT))
    answers.push(valueOf((await inPage('call', 'person', `grid_${step[0]}`, JSON.stringify(step[1]))).result));
  const taken = await inPage(way, `grid_${name}`, JSON.stringify(typeof input === 'function' ? input(answers) : input));
  await inPage('undoAll', /view|sort|filter|column|sheet/.test(name));
  valueOf(JSON.parse(taken.result));
  return taken;
}

export default async function longTasks({ only, rows = TARGET_ROWS, seed }) {
  const results = new Results(
    `${rows.toLocaleString('en')} rows, one sample each`,
    {},
    { judged: rows === TARGET_ROWS },
  );
  for (const shape of SHAPES) {
    await withPage('./wide/operations-page.js', async ({ inPage }) => {
      await inPage('mount');
      // The code is downloaded and optimized first, or the first way to run would pay for that.
      const few = callsFor((await inPage('load', shape, WARM_UP_ROWS, seed)).rowCount);
      for (const name of choose(HEAVY, only)) await take(inPage, 'callAndWatch', name, few[name]);
      const load = () => inPage('load', shape, rows, seed);
      const calls = callsFor((await load()).rowCount);
      for (const name of choose(Object.keys(calls), only)) {
        const [longest, cost] = [`${name}, ${shape}: longest task (ms)`, `${name}, ${shape}: time in slices, relative`];
        const isHeavy = HEAVY.includes(name);
        // An earlier call may have left texts or an answer that would spare this one work.
        if (isHeavy) await load();
        let sliced;
        await results.record(longest, OURS, async () => {
          sliced = await take(inPage, 'callAndWatch', name, calls[name]);
          return { value: sliced.longest, note: `of ${Math.round(sliced.ms)}` };
        });
        if (only || isHeavy || !(sliced?.longest < LONGEST_MS))
          results.measures[longest] = { label: longest, under: LONGEST_MS };
        if (!isHeavy || !sliced) continue;
        results.measures[cost] = { label: cost, under: MOST_COST };
        await load();
        await results.record(cost, OURS, async () => {
          const whole = await take(inPage, 'callInOneGo', name, calls[name]);
          checkEqual(sliced.result, whole.result, 'the answer in slices');
          return { value: sliced.ms / whole.ms };
        });
      }
      await inPage('checkUnchanged');
    });
  }
  return results;
}
