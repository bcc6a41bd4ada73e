// Opens, calculates and edits one workbook with one engine, in a process that the suite can end at the cap.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { median } from '../lib/stats.js';
import { timed } from '../lib/time.js';

/** Files hold volatile results, and some that no engine but their own gives. */
const LEAST_AGREEMENT = 0.8;
const REPEATS = 3;
const DAY_ZERO = Date.UTC(1899, 11, 30);

const [{ engine, file, edit, results }] = await once(process, 'message');
const { default: open } = await import(`./engines/${engine}.js`);
const send = (message) => new Promise((resolve) => process.send(message, resolve));

function agrees(value, expected) {
  const isDate = /^\d{4}-\d\d-\d\d/.test(value);
  const number = isDate ? (Date.parse(`${value}${value.includes('T') ? 'Z' : ''}`) - DAY_ZERO) / 864e5 : Number(value);
  return Math.abs(number - expected) <= 1e-4 * Math.max(1, Math.abs(expected));
}

function check(book) {
  const right = results.filter((cell) => agrees(book.get(cell), cell.value)).length;
  if (right < results.length * LEAST_AGREEMENT) throw new Error(`WRONG: ${right} of ${results.length} saved results`);
}

async function repeated(action) {
  const times = [];
  for (let i = 1; i <= REPEATS; i++) times.push((await timed(() => action(i), Boolean)).value);
  return { value: median(times) };
}

try {
  const bytes = readFileSync(file);
  let book;
  const samples = { open: await timed(async () => (book = await open(bytes)), check) };
  samples.calculate = await repeated(() => book.calculate());
  check(book);
  if (edit) samples.edit = await repeated((i) => book.set(edit, edit.value + i));
  await send({ samples });
} catch (error) {
  await send({ failure: String(error.message ?? error).split('\n')[0] });
}
process.disconnect();
