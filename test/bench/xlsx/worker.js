// Reads or writes one workbook with one library, in a process of its own so that its peak memory is known.
import { readFileSync, writeFileSync } from 'node:fs';
import { checkEqual } from '../lib/check.js';
import { COLUMNS, makeRows } from '../lib/data.js';

const job = JSON.parse(process.argv[2]);
const library = await import(`./libraries/${job.library}.js`);
const KEYS = COLUMNS.map(({ key }) => key);
const dayOf = (date) => (date instanceof Date ? date.toISOString().slice(0, 10) : date);

async function measured(action) {
  globalThis.gc();
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  let [tick, block] = [start, 0];
  const onTick = () => {
    block = Math.max(block, performance.now() - tick);
    tick = performance.now();
  };
  const timer = setInterval(onTick, 1);
  const result = await action();
  onTick();
  clearInterval(timer);
  const { user, system } = process.cpuUsage(cpuStart);
  const memory = (process.resourceUsage().maxRSS * 1024) / 1e6;
  return { result, figures: { time: tick - start, cpu: (user + system) / 1000, memory, block } };
}

async function read() {
  const bytes = readFileSync(job.file);
  const { result: rowsOf, figures } = await measured(() => library.read(bytes));
  const rows = rowsOf();
  checkEqual(rows.length, job.rows, 'the number of rows');
  makeRows(job.rows, job.seed).forEach((record, row) =>
    KEYS.forEach((key, column) => checkEqual(dayOf(rows[row][column]), record[key], `${key} of row ${row}`)),
  );
  return figures;
}

/** The records are garbage once the library has them in its own form. */
const prepare = () =>
  library.prepare(
    KEYS,
    makeRows(job.rows, job.seed).map((record) =>
      KEYS.map((key) => (key === 'date' ? new Date(record[key]) : record[key])),
    ),
  );

async function write() {
  if (!library.prepare) return undefined;
  const { result, figures } = await measured(await prepare());
  writeFileSync(job.file, result);
  return figures;
}

const answer = await { read, write }[job.step]().then(
  (figures) => ({ figures }),
  (error) => ({ failure: error.message }),
);
process.send(answer, () => process.disconnect());
