import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { fromJSON, importColumns, toJSON } from '../../src/entries/files.js';
import { openContents } from '../../src/files/open.js';
import { BLOCK_SLOTS } from '../../src/files/stored/format.js';
import { fromPieces, toPieces } from '../../src/files/stored/pieces.js';
import { stateOf } from '../../src/files/stored/write.js';
import { FORMULAS, formulaWorkbook } from './formula-workbook.js';
import { ok, open, tableOf } from './support.js';

/** Written by version 1 of the format. Never change it: people have workbooks like it. */
const VERSION_1 = readFileSync(new URL('fixtures/stored-v1.json', import.meta.url), 'utf8');

async function reopened(json: unknown): Promise<GridController> {
  const controller = createGridController();
  ok(await fromJSON(controller, json));
  return controller;
}

describe('the stored format', () => {
  test('version 1 opens with all that it holds', async () => {
    const controller = await reopened(VERSION_1);
    assert.deepEqual([controller.getSchema().sheet, ok(controller.getWorkbook()).title], ['Summary', 'Orchard']);
    assert.deepEqual(ok(controller.getData({ sheet: 'Orders' })).rows, [
      { id: 'r4', item: 'fig', qty: 'n/a', day: null, cost: true, total: { error: '#VALUE!' } },
      { id: 7, item: 'fig', qty: 3, day: '2024-01-31', cost: 0.5, total: 6 },
      { id: 'b', item: '', qty: 10, day: '2024-02-01', cost: { error: '#N/A' }, total: 20 },
    ]);
    const { values, formulas } = ok(controller.readRange({ range: 'A1:A3', display: true }));
    assert.deepEqual(values.flat(), ['13.0', '26.0', '42']);
    assert.deepEqual(formulas, { A1: '=SUM(Orders!B:B)', A2: '=A1*Rate', A3: '=CUBEVALUE("x")' });
    assert.deepEqual(
      ok(controller.getData({ sheet: 'Orders', scope: 'view' })).rows.map(({ id }) => id),
      ['b', 7],
    );
    assert.equal(controller.as({ kind: 'agent' }).getCell(7, 'cost', { sheet: 'Orders' }).ok, false);
    assert.deepEqual(JSON.parse(JSON.stringify(toJSON(controller))), JSON.parse(VERSION_1));
  });

  test('opens as a dropped file too', async () => {
    assert.deepEqual(tableOf((await open(VERSION_1, { name: 'saved.json' })).controller, 'Summary').rows, [
      [13],
      [26],
      [42],
    ]);
  });

  test('keeps formulas alive, and opening it can be undone', async () => {
    const original = formulaWorkbook(FORMULAS);
    const saved = JSON.stringify(toJSON(original));
    const copy = await reopened(saved);
    for (const each of [original, copy]) ok(each.setCell('r1', 'qty', 300, { sheet: 'Orders' }));
    const changed = tableOf(original, "Ann's sums");
    assert.deepEqual(tableOf(copy, "Ann's sums"), changed);
    ok(await fromJSON(original, saved));
    assert.equal(JSON.stringify(toJSON(original)), saved);
    ok(original.undo());
    assert.deepEqual(tableOf(original, "Ann's sums"), changed);
  });

  test('holds neither deleted rows, nor a draft, nor for an agent what is private', () => {
    const controller = createGridController({
      columns: [{ id: 'name' }, { id: 'pay', agentReadable: false }],
      rows: [
        { id: 'gone-id', name: 'Gone', pay: 1 },
        { id: 'b', name: 'Bo', pay: 4321 },
      ],
    });
    ok(controller.deleteRow('gone-id'));
    ok(controller.as({ kind: 'agent' }).setCell('b', 'name', 'Staged'));
    assert.doesNotMatch(JSON.stringify(toJSON(controller)), /gone|staged/i);
    assert.match(JSON.stringify(toJSON(controller)), /4321/);
    assert.doesNotMatch(JSON.stringify(toJSON(controller.as({ kind: 'agent' }))), /4321/);
  });

  test('is smaller than CSV for repetitive rows', async () => {
    const controller = createGridController();
    const region = Array.from({ length: 40_000 }, (_, row) => ['North', 'South', 'East'][row % 3]);
    ok(await importColumns(controller, { region }));
    assert.ok(JSON.stringify(toJSON(controller)).length < region.join().length / 2);
    assert.deepEqual(tableOf(await reopened(toJSON(controller))).rows.flat(), region);
  });

  const refused: [change: (text: string) => string, message: RegExp][] = [
    [(text) => text.replace('"version": 1', '"version": 2'), /format version 2.*Update/],
    [(text) => text.slice(0, 500), /valid JSON/],
    [(text) => text.replace('"agent-sheet"', '"other"'), /isn't a saved workbook/],
    [(text) => text.replace('"type": "date"', '"type": "when"'), /damaged at sheets.0.columns.2.type/],
    [(text) => text.replace('"slots": 4', '"slots": 2'), /damaged at the order of the rows/],
  ];
  for (const [change, message] of refused) {
    test(`refuses, and changes nothing: ${message.source}`, async () => {
      const controller = createGridController();
      const result = await fromJSON(controller, change(VERSION_1));
      assert.match(result.ok ? 'opened' : result.message, message);
      assert.equal(controller.revision, 0);
    });
  }
});

describe('saving in pieces', () => {
  const pause = async () => {};
  const ROWS = BLOCK_SLOTS + 3;

  async function savedTable() {
    const controller = createGridController();
    const n = Array.from({ length: ROWS }, (_, row) => row);
    ok(await importColumns(controller, { a: n, b: n }));
    const store = new Map<string, string>();
    let saved: Parameters<typeof toPieces>[1];
    const save = async () => {
      const state = stateOf(controller);
      const pieces = await toPieces(state, saved, pause);
      for (const key of store.keys()) if (!pieces.keys.includes(key)) store.delete(key);
      for (const [key, text] of pieces.changed) store.set(key, text);
      saved = { workbook: state.workbook, keys: pieces.keys };
      return pieces;
    };
    await save();
    return { controller, store, save };
  }

  test('one edit rewrites one piece, and a sort none', async () => {
    const { controller, save } = await savedTable();
    ok(controller.setCell('r1', 'a', 5));
    assert.equal((await save()).changed.size, 1);
    ok(controller.setSort([{ columnId: 'a', direction: 'desc' }]));
    assert.equal((await save()).changed.size, 0);
  });

  test('after any edits, the pieces add up to the workbook', async () => {
    const EDITS: ((controller: GridController, rowId: string) => unknown)[] = [
      (controller, rowId) => controller.setCell(rowId, 'a', 'text'),
      (controller, rowId) => controller.setFormula(rowId, 'b', '=A2+1'),
      (controller, rowId) => controller.deleteRow(rowId),
      (controller, rowId) => controller.moveRow(rowId, 1),
      (controller, rowId) => controller.addRow({ a: 1 }, { id: `new ${rowId}`, at: 0 }),
      (controller) => controller.setFormat({ range: 'A2', bold: true }),
      (controller) => controller.deleteColumn('a'),
      (controller) => controller.addColumn({ id: 'a' }),
      (controller) => controller.undo(),
      (controller) => controller.undo(),
    ];
    const step = fc.tuple(fc.nat(EDITS.length - 1), fc.constantFrom('r1', 'r3', `r${ROWS}`), fc.boolean());
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
        const { controller, store, save } = await savedTable();
        for (const [edit, rowId, isSaved] of steps) {
          EDITS[edit](controller, rowId);
          if (isSaved) await save();
        }
        const copy = createGridController();
        ok(await openContents(copy, await fromPieces((await save()).outline, store, pause), { label: 'Open' }));
        assert.equal(JSON.stringify(toJSON(copy)), JSON.stringify(toJSON(controller)));
      }),
      { seed: 8, numRuns: 15 },
    );
  });
});
