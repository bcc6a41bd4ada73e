// Every operation that needs no port, through the controller and as an agent's tool, on every shape.
import { importBuilt } from '../lib/built.js';
import { checkEqual, valueOf } from '../lib/check.js';
import { OURS } from '../lib/results.js';
import { sum } from '../lib/stats.js';
import { ACCEPT, callsFor } from './calls.js';
import { SHAPES } from './shapes.js';

const SLOWEST_SHOWN = 10;

function checkUnchanged(controller, rows) {
  const aggregate = [
    { fn: 'count', column: 'text' },
    { fn: 'sum', column: 'amount' },
  ];
  const [[texts, total]] = valueOf(controller.query({ aggregate })).rows;
  checkEqual(texts, rows.filter(({ text }) => text !== null).length, 'the number of texts after undoing all');
  checkEqual(total, sum(rows.map(({ amount }) => amount ?? 0)), 'the total after undoing all');
}

async function* timeShape({ make, view = {}, draft }, rowCount, seed) {
  const { createGridController, describeGridTools } = await importBuilt('agent-sheet/core');
  const { columns, rows } = make(rowCount, seed);
  const controller = createGridController({ columns, rows });
  const tools = new Map(describeGridTools(controller).map((tool) => [tool.name, tool]));
  const ways = {
    controller: (name, input) => controller.execute(`grid_${name}`, input),
    tool: (name, input) => tools.get(`grid_${name}`).execute(input),
  };
  const calls = callsFor(rows.length);
  const untimed = [...tools.keys()].filter((name) => !(name.slice('grid_'.length) in calls));
  if (untimed.length > 0) throw new Error(`wide/calls.js has no call of ${untimed.join(', ')}.`);
  const firstScreen = () => valueOf(controller.getData({ scope: 'view', range: { toRow: 25 } }));
  // Loading is timed elsewhere, so the columns are encoded and the ids indexed first.
  valueOf(controller.query({ aggregate: columns.slice(0, 3).map(({ id }) => ({ fn: 'count', column: id })) }));
  valueOf(controller.getCell('k0', 'text'));
  valueOf(controller.setView(view));

  for (const [name, [input, ...preparation]] of Object.entries(calls)) {
    for (const [way, call] of Object.entries(ways)) {
      if (draft) valueOf(await ways.tool('update_rows', draft));
      const answers = [];
      for (const step of preparation) {
        if (step !== ACCEPT) answers.push(valueOf(await call(...step)));
        else if (controller.draft) valueOf(controller.draft.accept());
      }
      const start = performance.now();
      const result = await call(name, typeof input === 'function' ? input(answers) : input);
      if (result.ok) firstScreen();
      yield { name, way, ...(result.ok ? { value: performance.now() - start } : { failure: result.message }) };
      if (controller.draft) valueOf(controller.draft.reject());
      while (controller.canUndo()) valueOf(controller.undo());
      valueOf(controller.activateSheet('Sheet1'));
      if (/view|sort|filter|column|sheet/.test(name)) valueOf(controller.setView({ reset: true, ...view }));
    }
  }
  checkUnchanged(controller, rows);
}

/** Records every call. The table lists those that failed, and each of the slowest operations at its worst. */
export async function timeOperations(results, rowCount, seed) {
  const worst = new Map();
  for (const [shapeName, shape] of Object.entries(SHAPES)) {
    console.error(`${rowCount.toLocaleString('en')} rows: ${shapeName}`);
    for await (const { name, way, ...sample } of timeShape(shape, rowCount, seed)) {
      const label = `${rowCount.toLocaleString('en')} rows: ${name}, ${way}, ${shapeName} (ms)`;
      results.add(label, OURS, sample);
      if (sample.failure) results.measures[label] = { label };
      else if (!(worst.get(name)?.value > sample.value)) worst.set(name, { label, ...sample });
    }
  }
  const slowest = [...worst.values()].sort((a, b) => b.value - a.value).slice(0, SLOWEST_SHOWN);
  for (const { label } of slowest) results.measures[label] = { label };
}
