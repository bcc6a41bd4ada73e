// The page on which every operation is timed: one grid, with each way in but MCP, which comes from outside.
import { createGridController, describeGridTools } from 'agent-sheet/core';
import 'agent-sheet/sheet-grid';
import { checkEqual, valueOf } from '../lib/check.js';
import { sum } from '../lib/stats.js';
import { SHAPES } from './shapes.js';

const grid = document.createElement('sheet-grid');
let controller, tools, view, totals;

async function overWebMcp(name, input) {
  const tool = (await document.modelContext.getTools()).find((offered) => offered.name === 'grid_execute');
  return JSON.parse(await document.modelContext.executeTool(tool, { name, input }));
}

const WAYS = {
  controller: (name, input) => controller.execute(name, input),
  person: (name, input) => controller.as({ kind: 'user' }).execute(name, input),
  tool: (name, input) => tools.get(name).execute(input),
  WebMCP: overWebMcp,
};

export async function mount(port) {
  if (port) Object.assign(grid, { mcp: String(port), webmcp: '' });
  grid.style.height = '700px';
  await document.body.appendChild(grid).partsReady;
}

/** Shows a sheet of that shape, and gives its number of rows and the tools that there are. */
export async function load(shape, rowCount, seed) {
  const { columns, rows } = SHAPES[shape].make(rowCount, seed);
  view = SHAPES[shape].view;
  totals = [rows.filter(({ text }) => text !== null).length, sum(rows.map(({ amount }) => amount ?? 0))];
  controller = createGridController({ columns, rows });
  tools = new Map(describeGridTools(controller).map((tool) => [tool.name, tool]));
  // Loading is timed elsewhere, so the columns are encoded and the ids indexed first.
  valueOf(controller.query({ aggregate: columns.map(({ id }) => ({ fn: 'count', column: id })) }));
  valueOf(controller.getCell('k0', 'text'));
  valueOf(controller.setView({ ...view }));
  grid.controller = controller;
  await grid.updateComplete;
  return { rowCount: rows.length, toolNames: [...tools.keys()] };
}

/** How long the canvas takes to show the present state. */
export async function paint() {
  const start = performance.now();
  await grid.updateComplete;
  return performance.now() - start;
}

/** The input travels as JSON text, which is far quicker to hand to a page than objects are. */
export async function call(way, name, json) {
  const input = JSON.parse(json);
  const start = performance.now();
  const { ok, message, value } = await WAYS[way](name, input);
  return { result: { ok, message, value: { id: value?.id } }, ms: performance.now() - start + (await paint()) };
}

/** Makes a person's call, and gives its time and the longest that another task had to wait until its result was painted. */
export async function callAndWatch(name, json) {
  const { port1, port2 } = new MessageChannel();
  let [longest, last] = [0, performance.now()];
  const look = () => (longest = Math.max(longest, -last + (last = performance.now())));
  port1.onmessage = () => port2.postMessage(look());
  port2.postMessage(null);
  const start = performance.now();
  const result = await WAYS.person(name, JSON.parse(json));
  const ms = performance.now() - start;
  await grid.updateComplete;
  look();
  port1.close();
  return { ms, longest, result: JSON.stringify({ ...result, revision: undefined }) };
}

/** The same call with the clock stopped, so that its first slice never ends. */
export async function callInOneGo(name, json) {
  const start = Date.now();
  performance.now = () => 0;
  try {
    const result = await WAYS.person(name, JSON.parse(json));
    return { ms: Date.now() - start, result: JSON.stringify({ ...result, revision: undefined }) };
  } finally {
    delete performance.now;
  }
}

export async function accept() {
  if (controller.draft) valueOf(controller.draft.accept());
  await grid.updateComplete;
}

export async function undoAll(resetsView) {
  if (controller.draft) valueOf(controller.draft.reject());
  while (controller.canUndo()) valueOf(controller.undo());
  valueOf(controller.activateSheet('Sheet1'));
  if (resetsView) valueOf(controller.setView({ reset: true, ...view }));
  valueOf(controller.select({ range: 'A2' }));
  await grid.updateComplete;
}

export function checkUnchanged() {
  const aggregate = [
    { fn: 'count', column: 'text' },
    { fn: 'sum', column: 'amount' },
  ];
  const [[texts, total]] = valueOf(controller.query({ aggregate })).rows;
  checkEqual(texts, totals[0], 'the number of texts after undoing all');
  checkEqual(total, totals[1], 'the total after undoing all');
}
