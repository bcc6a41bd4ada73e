// Runs one case on one engine. It has a process to itself, so that the suite can end it at the cap.
import { checkEqual } from '../lib/check.js';
import { timed } from '../lib/time.js';
import { CASES } from './cases.js';

const EDITS = 5;
const EDIT_BUDGET_MS = 2000;

const job = JSON.parse(process.argv[2]);
const sheet = CASES[job.name](job.rows, job.seed);
const { default: createEngine } = await import(`./engines/${job.engine}.js`);
const engine = await createEngine({ lookups: Boolean(sheet.lookups) });
const send = (message) => new Promise((resolve) => process.send(message, resolve));

function memoryMB() {
  globalThis.gc();
  return (process.memoryUsage().heapUsed + (engine.offHeapBytes?.() ?? 0)) / 1e6;
}

async function measure(step, action) {
  const expected = sheet.expect();
  await send({ step });
  const sample = await timed(
    () => {
      action();
      // Reading is on the clock, so that a lazy engine pays too.
      return expected.map(([row, column]) => engine.get(row, column));
    },
    (values) => expected.forEach(([row, column, value], i) => checkEqual(values[i], value, `cell ${row}, ${column}`)),
  );
  await send({ step, sample });
  return sample.value;
}

try {
  const before = memoryMB();
  await measure('build', () => engine.build(sheet.cells));
  await send({ step: 'memory', sample: { value: memoryMB() - before } });
  for (let edits = 0, spent = 0; sheet.edit && edits < EDITS && spent < EDIT_BUDGET_MS; edits++) {
    const [row, column] = sheet.edit;
    sheet.cells[row][column] += 1000;
    spent += await measure('edit', () => engine.set(row, column, sheet.cells[row][column]));
  }
} catch (error) {
  await send({ sample: { failure: error.message } });
}
process.disconnect();
