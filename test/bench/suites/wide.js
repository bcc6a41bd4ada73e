// What the other suites leave out: every operation on other shapes of data, a live sheet, and ten times the rows.
import { choose } from '../lib/choose.js';
import { Results } from '../lib/results.js';
import { timeLiveSheet } from '../wide/live.js';
import { timeOperations } from '../wide/operations.js';
import { timeScaling } from '../wide/scaling.js';

const TARGET_ROWS = 1_000_000;

const PARTS = {
  live: timeLiveSheet,
  scaling: timeScaling,
  async operations(results, rows, seed) {
    for (const count of [100, 100_000].filter((fewer) => fewer < rows)) await timeOperations(results, count, seed);
    await timeOperations(results, rows, seed);
  },
};

export default async function wide({ only, rows = TARGET_ROWS, seed }) {
  const results = new Results(
    `${rows.toLocaleString('en')} rows, one sample each`,
    {},
    { judged: rows === TARGET_ROWS },
  );
  for (const name of choose(Object.keys(PARTS), only)) await PARTS[name](results, rows, seed);
  return results;
}
