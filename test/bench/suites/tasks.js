// An analyst's tasks through the compact tools, each from a cold grid and checked against plain JavaScript.
import { importBuilt } from '../lib/built.js';
import { checkEqual, valueOf } from '../lib/check.js';
import { choose } from '../lib/choose.js';
import { COLUMNS, makeRows } from '../lib/data.js';
import { OURS, Results } from '../lib/results.js';
import { sum } from '../lib/stats.js';
import { timed } from '../lib/time.js';

const TARGET_ROWS = 1_000_000;
const MOST_CALLS = 2;
const MOST_BYTES = 2000;
const REVENUE = { fn: 'sum', formula: '=[@price]*[@qty]', as: 'revenue' };
const RAISE = {
  where: { column: 'category', op: 'eq', value: 'Toys Pro' },
  set: [{ column: 'price', formula: '=[@price]*1.05' }],
};

const revenueOf = ({ price, qty }) => price * qty;
const quarterOf = ({ date }) => `${date.slice(0, 4)}-Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`;

function revenueBy(rows, keyOf) {
  const totals = new Map();
  for (const row of rows) totals.set(keyOf(row), (totals.get(keyOf(row)) ?? 0) + revenueOf(row));
  return totals;
}

function checkColumn(controller, column, expected) {
  const { rows } = valueOf(controller.query({ select: [column] }));
  checkEqual(rows.length, expected.length, 'the number of rows');
  rows.forEach(([value], i) => value === expected[i] || checkEqual(value, expected[i], `${column} in row ${i + 1}`));
}

const TASKS = {
  regions: {
    label: 'Revenue by region',
    call: ['grid_query', { groupBy: ['region'], aggregate: [REVENUE] }],
    check({ rows: answer }, rows) {
      const expected = revenueBy(rows, ({ region }) => region);
      checkEqual(answer.length, expected.size, 'the number of regions');
      for (const [region, revenue] of answer) checkEqual(revenue, expected.get(region), region);
    },
  },
  customers: {
    label: 'Top ten customers',
    call: [
      'grid_query',
      { groupBy: ['customer'], aggregate: [REVENUE], orderBy: [{ columnId: 'revenue', direction: 'desc' }], limit: 10 },
    ],
    check({ rows: answer }, rows) {
      const best = [...revenueBy(rows, ({ customer }) => customer.toLowerCase())].sort((a, b) => b[1] - a[1]);
      best.slice(0, 10).forEach(([name, revenue], i) => {
        checkEqual(answer[i][0].toLowerCase(), name, `customer ${i + 1}`);
        checkEqual(answer[i][1], revenue, name);
      });
    },
  },
  margin: {
    label: 'A margin column',
    call: ['grid_add_column', { def: { id: 'margin', formula: '=[@price]-[@cost]' } }],
    check: (_, rows, controller) =>
      checkColumn(
        controller,
        'margin',
        rows.map(({ price, cost }) => price - cost),
      ),
  },
  names: {
    label: 'Trim and title-case names',
    call: ['grid_update_rows', { set: [{ column: 'customer', formula: '=PROPER(TRIM([@customer]))' }] }],
    check(_, rows, controller) {
      const tidy = (name) =>
        name
          .trim()
          .toLowerCase()
          .replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
      checkColumn(
        controller,
        'customer',
        rows.map(({ customer }) => tidy(customer)),
      );
    },
  },
  duplicates: {
    label: 'Remove duplicates',
    call: ['grid_delete_rows', { duplicatesBy: ['customer', 'region'] }],
    check(_, rows, controller) {
      const seen = new Set();
      const firsts = rows.filter(
        ({ customer, region }) => seen.size < seen.add(`${customer.toLowerCase()}/${region}`).size,
      );
      checkColumn(
        controller,
        'id',
        firsts.map(({ id }) => id),
      );
    },
  },
  raise: {
    label: "Raise one category's prices by 5%",
    call: ['grid_update_rows', RAISE],
    check: (_, rows, controller) =>
      checkColumn(
        controller,
        'price',
        rows.map(({ category, price }) => (category === 'Toys Pro' ? price * 1.05 : price)),
      ),
  },
  split: {
    label: 'Split a name',
    call: ['grid_split_column', { column: 'customer', separator: ' ', into: ['first', 'rest'] }],
    check(_, rows, controller) {
      checkColumn(
        controller,
        'first',
        rows.map(({ customer }) => customer.slice(0, customer.indexOf(' '))),
      );
      checkColumn(
        controller,
        'rest',
        rows.map(({ customer }) => customer.slice(customer.indexOf(' ') + 1)),
      );
    },
  },
  highlight: {
    label: 'Highlight negative margins',
    call: ['grid_add_highlight', { where: '=[@price]-[@cost]-99.995<0', background: '#ffd6d6' }],
    // Every row of the data has a margin, so this takes a handling charge off it.
    check: ({ rowsMatching }, rows) =>
      checkEqual(rowsMatching, rows.filter(({ price, cost }) => price - cost - 99.995 < 0).length, 'the rows'),
  },
  chart: {
    label: 'Chart revenue by month',
    call: ['grid_add_chart', { type: 'line', x: { column: 'date', bucket: 'month' }, y: [REVENUE] }],
    async check({ pointCount }, rows, controller) {
      const expected = revenueBy(rows, ({ date }) => date.slice(0, 7));
      const [{ x, y }] = valueOf(await controller.execute('grid_list_visuals')).visuals;
      checkEqual(pointCount, expected.size, 'the number of months');
      for (const [month, revenue] of valueOf(controller.query({ groupBy: [x], aggregate: y })).rows) {
        checkEqual(revenue, expected.get(month), month);
      }
    },
  },
  pivot: {
    label: 'Pivot region by quarter',
    call: [
      'grid_pivot',
      { rows: ['region'], columns: [{ column: 'date', bucket: 'quarter' }], values: [REVENUE], totals: false },
    ],
    check({ sheet }, rows, controller) {
      const expected = revenueBy(rows, (row) => `${row.region} ${quarterOf(row)}`);
      const [, ...quarters] = controller.getSchema({ sheet }).columns.map(({ header }) => header);
      const table = valueOf(controller.query({ sheet })).rows;
      checkEqual(table.length * quarters.length, expected.size, 'the number of cells');
      for (const [region, ...cells] of table)
        cells.forEach((cell, i) => checkEqual(cell, expected.get(`${region} ${quarters[i]}`), region));
    },
  },
  undo: {
    label: 'Undo',
    prepare: ['grid_update_rows', RAISE],
    call: ['grid_undo', {}],
    check: (_, rows, controller) =>
      checkColumn(
        controller,
        'price',
        rows.map(({ price }) => price),
      ),
  },
};

/** Calls a tool as a model would, looking it up first if it isn't listed, and notes the bytes of each call and answer. */
async function callAsModel(tools, [name, input], bytes = []) {
  const send = async (tool, args) => {
    const result = await tools.find((candidate) => candidate.name === tool).execute(args);
    bytes.push(Buffer.byteLength(tool + JSON.stringify(args) + JSON.stringify(result)));
    return valueOf(result);
  };
  if (tools.some((tool) => tool.name === name)) return send(name, input);
  await send('grid_describe_tool', { name });
  return send('grid_execute', { name, input });
}

export default async function tasks({ only, rows: count = TARGET_ROWS, runs, seed }) {
  const { createGridController, describeGridTools } = await importBuilt('agent-sheet/core');
  const measures = Object.fromEntries(Object.entries(TASKS).map(([name, { label }]) => [name, { label, under: 1000 }]));
  const results = new Results(`${count.toLocaleString('en')} rows, with the person's Accept`, measures, {
    judged: count === TARGET_ROWS,
  });
  const columns = COLUMNS.map(({ key, type }) => ({ id: key, type }));
  const rows = makeRows(count, seed);
  for (const name of choose(Object.keys(TASKS), only)) {
    const { label, prepare, call, check } = TASKS[name];
    for (let run = 1; run <= runs; run++) {
      const controller = createGridController({ columns, rows: [...rows] });
      const tools = describeGridTools(controller, { profile: 'compact' });
      const carryOut = async (step, bytes) => {
        const answer = await callAsModel(tools, step, bytes);
        if (controller.draft) valueOf(controller.draft.accept());
        return answer;
      };
      if (prepare) await carryOut(prepare);
      const bytes = [];
      let answer;
      await results.record(name, OURS, () =>
        timed(
          async () => (answer = await carryOut(call, bytes)),
          () => {
            measures[name].label =
              `${label}: ${bytes.length === 1 ? '1 call' : `${bytes.length} calls`}, ${sum(bytes)} bytes (ms)`;
            if (bytes.length > MOST_CALLS || sum(bytes) > MOST_BYTES)
              throw new Error(`It took ${measures[name].label}.`);
            return check(answer, rows, controller);
          },
        ),
      );
    }
  }
  return results;
}
