import assert from 'node:assert/strict';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
import { fromJSON, toJSON } from '../../src/entries/files.js';

export const people = () => ({
  columns: [
    { id: 'name', header: 'Name', type: 'text' },
    { id: 'team', header: 'Team', type: 'text' },
    { id: 'age', header: 'Age', type: 'number' },
    { id: 'hired', header: 'Hired', type: 'date' },
  ],
  rows: [
    { id: 'a', name: 'Ada', team: 'core', age: 36, hired: '2020-03-01' },
    { id: 'b', name: 'Bo', team: 'web', age: 25, hired: '2022-11-15' },
    { id: 'c', name: 'Cy', team: 'core', age: 41, hired: '2018-07-30' },
  ],
});

/** A controller on the three people, with extra options, and changes to columns by id. */
export function grid(options = {}, columnChanges = {}) {
  const { columns, rows } = people();
  return createGridController({
    columns: columns.map((column) => ({ ...column, ...columnChanges[column.id] })),
    rows,
    ...options,
  });
}

export function ok(result) {
  assert.ok(result.ok, `${result.code}: ${result.message}`);
  return result.value;
}

export function refused(result, code, pattern = /./) {
  assert.equal(result.ok, false, `expected ${code}, got ${JSON.stringify(result.value)}`);
  assert.equal(result.code, code, result.message);
  assert.match(result.message, pattern);
  return result;
}

/** Calls tools as an agent would: `agent('update_rows', { … })`. */
export function agentOn(controller, options = {}) {
  const tools = describeGridTools(controller, { ...options, profile: 'deferred' });
  const { execute } = tools.find(({ name }) => name === 'grid_execute');
  return (name, input = {}, callOptions = undefined) => execute({ name: `grid_${name}`, input }, callOptions);
}

export const column = (controller, id, input = {}) => ok(controller.getData(input)).rows.map((row) => row[id]);
export const cell = (controller, rowId, columnId) => ok(controller.getCell(rowId, columnId));

/** All that a workbook holds, as far as the API shows it. */
export function dump(controller) {
  const { sheets, names } = ok(controller.getWorkbook());
  return {
    names,
    sheets: sheets.map(({ name: sheet }) => {
      const { tables } = controller.getSchema({ sheet });
      const records = (tables.length > 0 ? tables : [{}]).map(({ name: table }) => ({
        columns: controller.getSchema({ sheet, table }).columns,
        data: ok(controller.getData({ sheet, table, includeFormulaSources: true })),
      }));
      return { sheet, tables, records, cells: ok(controller.readRange({ sheet, range: 'A1:Z40', display: true })) };
    }),
  };
}

/** Opens what one controller would store in another. */
export async function reloaded(controller, into) {
  ok(await fromJSON(into, JSON.stringify(toJSON(controller))));
  return into;
}

export function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

export function withSpare(options = {}, columnChanges = {}) {
  const controller = grid({ approval: 'never', ...options }, columnChanges);
  ok(controller.addColumn({ id: 'x', type: 'any' }));
  return controller;
}
