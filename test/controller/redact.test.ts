import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridController } from '../../src/controller/controller.js';
import { visibleTo } from '../../src/controller/policy/redact.js';
import { stateOf, toJSON } from '../../src/files/stored/write.js';
import { readableColumns, requireColumn } from '../../src/store/lookup.js';
import { definitionOf } from '../../src/store/workbook.js';

const AGENT = { kind: 'agent' } as const;
const createGrid = () =>
  createGridController({
    columns: [{ id: 'name' }, { id: 'pay', agentReadable: false }],
    rows: [{ name: 'Ada', pay: 5 }],
  });

test('a copy of a private column is still private', () => {
  const [sheet] = visibleTo(AGENT, stateOf(createGrid()).workbook, {}).sheets;
  const copy = { ...sheet, columns: sheet.columns.map((column) => ({ ...column })) };
  assert.throws(() => requireColumn(copy, 'pay'), { code: 'denied' });
  assert.deepEqual(
    readableColumns(copy).map(({ id }) => id),
    ['name'],
  );
});

test("a stand-in's mark is in neither its definition nor the stored form", () => {
  const agent = createGrid().as(AGENT);
  const definition = { id: 'pay', header: 'pay', type: 'number', agentReadable: false };
  assert.deepEqual(definitionOf(stateOf(agent).workbook.sheets[0].columns[1]), definition);
  assert.deepEqual(toJSON(agent).sheets[0].columns[1], { ...definition, blocks: [{}] });
});
