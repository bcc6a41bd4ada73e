import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/controller/controller.js';
import { visibleTo } from '../../src/controller/policy/redact.js';
import { stateOf, toJSON } from '../../src/files/stored/write.js';
import { readableColumns, requireColumn } from '../../src/store/lookup.js';
import { mainTableOf } from '../../src/store/tables/range-table.js';
import { ok } from './support.js';

const AGENT = { kind: 'agent' } as const;
const createGrid = () =>
  createGridController({
    columns: [{ id: 'name' }, { id: 'pay', agentReadable: false }],
    rows: [{ name: 'Ada', pay: 98765 }],
  });

test('a copy of a private column is still private', () => {
  const [sheet] = visibleTo(AGENT, stateOf(createGrid()).workbook, {}).sheets;
  const copy = mainTableOf({ ...sheet, columns: sheet.columns.map((column) => ({ ...column })) });
  assert.throws(() => requireColumn(copy, 'pay'), { code: 'denied' });
  assert.deepEqual(
    readableColumns(copy).map(({ id }) => id),
    ['name'],
  );
});

test("an agent's stored form has neither a stand-in's mark nor the private values", () => {
  const stored = JSON.stringify(toJSON(createGrid().as(AGENT)));
  assert.match(stored, /"agentReadable":false/);
  assert.doesNotMatch(stored, /isForbidden|98765/);
});

test('a private column hides its records, and not its header or the cells under the table', () => {
  const controller = createGrid();
  ok(
    controller.writeCells([
      { cell: 'B4', value: 'Checked' },
      { cell: 'B5', formula: '=SUM(B2:B2)' },
    ]),
  );
  const denied = { error: '#DENIED!' };
  assert.deepEqual(
    ok(controller.as(AGENT).readRange('A1:B5')).values.map(([, value]) => value),
    ['pay', denied, null, 'Checked', denied],
  );
});

test('a sheet that authorize refuses hides its loose cells too', () => {
  const controller = createGridController({
    sheets: [{ name: 'Open' }, { name: 'Closed', rows: [{ a: 1 }] }],
    authorize: ({ type, sheet, source }) => source.kind !== 'agent' || type !== 'grid.read' || sheet !== 'Closed',
  });
  ok(
    controller.writeCells([
      { cell: 'Closed!D5', value: 98765 },
      { cell: 'Open!A1', formula: '=Closed!D5' },
    ]),
  );
  const agent = controller.as(AGENT);
  assert.doesNotMatch(
    JSON.stringify([agent.readRange('Closed!D5'), agent.readRange('Open!A1'), toJSON(agent)]),
    /98765/,
  );
});
