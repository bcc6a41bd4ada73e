// Set-based operations that no peer has, in Node, each on a controller that has only just been given its rows.
import { importBuilt } from '../lib/built.js';
import { checkEqual, valueOf } from '../lib/check.js';
import { choose } from '../lib/choose.js';
import { COLUMNS, makeRows } from '../lib/data.js';
import { OURS, Results } from '../lib/results.js';
import { sum } from '../lib/stats.js';
import { timed } from '../lib/time.js';

const TARGET_ROWS = 1_000_000;

const total = (controller, column) =>
  valueOf(controller.query({ aggregate: [{ fn: 'sum', column, as: 'total' }] })).rows[0][0];

const RAISE_ALL = { set: [{ column: 'price', formula: '=[@price]+1' }] };
const stage = (controller) => controller.as({ kind: 'agent' }).updateRows(RAISE_ALL);
const checkRaisedBy = (amount) => (controller, rows) =>
  checkEqual(total(controller, 'price'), sum(rows.map(({ price }) => price + amount)), 'the total');

const MEASURES = {
  snapshot: {
    label: 'Take a snapshot (ms)',
    under: 5,
    act: (controller) => ({ ok: true, value: controller.snapshot() }),
    check(controller, rows) {
      valueOf(controller.updateRows(RAISE_ALL));
      valueOf(controller.restore('snapshot-1'));
      checkRaisedBy(0)(controller, rows);
    },
  },
  stage: {
    label: 'Stage a change to every row (ms)',
    under: 200,
    act: stage,
    check(controller, rows) {
      checkEqual(controller.draft.summary.cellsChanged, rows.length, 'the staged cells');
      checkRaisedBy(0)(controller, rows);
    },
  },
  accept: {
    label: 'Accept it (ms)',
    under: 200,
    prepare: stage,
    act: (controller) => controller.draft.accept(),
    check: checkRaisedBy(1),
  },
  undo: {
    label: 'Undo it (ms)',
    under: 200,
    prepare: (controller) => controller.updateRows(RAISE_ALL),
    act: (controller) => controller.undo(),
    check: checkRaisedBy(0),
  },
  update: {
    label: 'Conditional update, with its undo record (ms)',
    under: 200,
    act: (controller) =>
      controller.updateRows({
        where: { column: 'region', op: 'eq', value: 'North' },
        set: [{ column: 'price', formula: '=[@price]*1.05' }],
      }),
    check(controller, rows) {
      const raised = rows.map(({ region, price }) => (region === 'North' ? price * 1.05 : price));
      checkEqual(total(controller, 'price'), sum(raised), 'the total');
      valueOf(controller.undo());
      checkEqual(total(controller, 'price'), sum(rows.map(({ price }) => price)), 'the total after undo');
    },
  },
  columnFormula: {
    label: 'Add a column formula and total it, straight from the host’s rows (ms)',
    under: 50,
    act(controller) {
      valueOf(controller.addColumn({ id: 'amount', formula: '=[@price]*[@qty]' }));
      // On the clock, so that computing on demand pays too.
      return controller.query({ aggregate: [{ fn: 'sum', column: 'amount', as: 'total' }] });
    },
    check(controller, rows) {
      checkEqual(total(controller, 'amount'), sum(rows.map(({ price, qty }) => price * qty)), 'the total');
    },
  },
};

MEASURES.encodedColumnFormula = {
  ...MEASURES.columnFormula,
  label: 'The same once its two inputs are encoded, as after an idle moment (ms)',
  prepare: (controller) => controller.query({ aggregate: ['price', 'qty'].map((column) => ({ fn: 'sum', column })) }),
};

export default async function operations({ only, rows: count = TARGET_ROWS, runs, seed }) {
  const { createGridController } = await importBuilt('agent-sheet/core');
  const results = new Results(`${count.toLocaleString('en')} rows`, MEASURES, { judged: count === TARGET_ROWS });
  const columns = COLUMNS.map(({ key, type }) => ({ id: key, type }));
  const rows = makeRows(count, seed);
  for (const name of choose(Object.keys(MEASURES), only)) {
    const { prepare, act, check } = MEASURES[name];
    for (let run = 1; run <= runs; run++) {
      const controller = createGridController({ columns, rows: [...rows] });
      if (prepare) valueOf(prepare(controller));
      await results.record(name, OURS, () =>
        timed(
          () => valueOf(act(controller)),
          () => check(controller, rows),
        ),
      );
    }
  }
  return results;
}
