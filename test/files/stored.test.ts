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
import { startWithTables, undoOrRedo, write } from '../controller/calls.js';
import { dump } from '../controller/support.js';
import { FORMULAS, formulaWorkbook } from './formula-workbook.js';
import { ok, open, tableOf } from './support.js';

/** Written by version 1 of the format. Never change it: people have workbooks like it. */
const VERSION_1 = readFileSync(new URL('fixtures/stored-v1.json', import.meta.url), 'utf8');

async function reopened(json: unknown): Promise<GridController> {
  const controller = createGridController();
  ok(await fromJSON(controller, json));
  return controller;
}

const PACKAGE = { id: 'book', parts: { 'xl/media/image1.png': Uint8Array.from({ length: 20_000 }, (_, i) => i) } };

async function withPackage(): Promise<GridController> {
  const controller = createGridController({ rows: [{ n: 1 }] });
  const { sheets } = stateOf(controller).workbook;
  const settings = { isDate1904: true, packages: [PACKAGE] };
  ok(await openContents(controller, { sheets, settings, notes: [] }, { label: 'Open' }));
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
    const { values, formulas } = ok(controller.readRange({ range: 'A2:A4', display: true }));
    assert.deepEqual(values.flat(), ['13.0', '26.0', '42']);
    assert.deepEqual(formulas, { A2: '=SUM(Orders!B$2:B)', A3: '=A2*Rate', A4: '=CUBEVALUE("x")' });
    assert.deepEqual(
      ok(controller.getData({ sheet: 'Orders', scope: 'view' })).rows.map(({ id }) => id),
      ['b', 7],
    );
    assert.equal(controller.as({ kind: 'agent' }).getCell(7, 'cost', { sheet: 'Orders' }).ok, false);
    const [item, qty, day] = controller.getSchema({ sheet: 'Orders' }).columns;
    assert.deepEqual(
      [item.width, item.description, qty.agentWritable, day.format],
      [140, 'What was sold', false, 'd mmm yyyy'],
    );
    assert.deepEqual(tableOf(controller, 'Repeats').rows.flat(), ['S', 'L', 'S', 'S', 'L']);
    const saved = toJSON(controller);
    assert.equal(saved.sheets[0].objects[0].text, 'Any JSON');
    assert.deepEqual(saved.views[0].savedViews, [['Narrow', { hidden: ['day'] }]]);
    assert.deepEqual(toJSON(await reopened(JSON.stringify(saved))), saved);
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

  test('keeps tables, the cells around them, and the ids of records that a shift has moved', async () => {
    const rows = ['a', 'b', 'c', 'd'].map((id, n) => ({ id, n }));
    const controller = createGridController({ columns: [{ id: 'n' }], rows });
    const cells = Object.entries({ D2: 'k', E2: 'v', D3: 'x', E3: 1, D4: 'y', E4: 2, A9: 'note' });
    ok(controller.writeCells({ cells: cells.map(([cell, value]) => ({ cell, value })) }));
    ok(await controller.execute('grid_make_table', { range: 'D2:E4', name: 'Side' }));
    ok(controller.deleteRow('a'));
    ok(await controller.execute('grid_set_view', { table: 'Side', sort: [{ columnId: 'v', direction: 'desc' }] }));
    const all = (grid: GridController) => [
      grid.getSchema().tables,
      ok(grid.readRange({ range: 'A1:E9' })).values,
      ok(grid.getData()).rows,
      ok(grid.getData({ table: 'Side', scope: 'view' })).rows,
    ];
    assert.deepEqual(all(await reopened(JSON.stringify(toJSON(controller)))), all(controller));
  });

  test('carries fields that it knows nothing of', async () => {
    const controller = createGridController({ rows: [{ n: 1 }] });
    ok(controller.setFormat({ range: 'A2', bold: true }));
    const saved = toJSON(controller);
    const [sheet] = saved.sheets;
    Object.assign(sheet, { rowFormats: { 0: [[1, 1, { height: 40, style: 0 }]] } });
    for (const part of [saved.settings, saved.styles[0], sheet.settings, sheet.tables[0], sheet.columns[0]]) {
      Object.assign(part, { later: { list: [1, 'two'] } });
    }
    assert.deepEqual(toJSON(await reopened(saved)), saved);
  });

  test('keeps the bytes of an opened package, and gives an agent none of them', async () => {
    const controller = await withPackage();
    const copy = await reopened(JSON.stringify(toJSON(controller)));
    assert.deepEqual(stateOf(copy).workbook.settings, { isDate1904: true, packages: [PACKAGE] });
    assert.deepEqual(toJSON(controller.as({ kind: 'agent' })).settings, { isDate1904: true });
  });

  test('is small for a sheet that uses only its first and its last cell', async () => {
    const controller = createGridController();
    ok(controller.writeCells({ cells: ['A1', 'XFD1048576'].map((cell) => ({ cell, value: cell })) }));
    const saved = JSON.stringify(toJSON(controller));
    assert.ok(saved.length < 1000, saved.slice(0, 2000));
    assert.deepEqual(ok((await reopened(saved)).readRange({ range: 'XFD1048576' })).values, [['XFD1048576']]);
  });

  const refused: [change: (text: string) => string, message: RegExp][] = [
    [(text) => text.replace('"version": 1', '"version": 3'), /format version 3.*Update/],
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

  function saverOf(controller: GridController) {
    const store = new Map<string, string>();
    let saved: Parameters<typeof toPieces>[1];
    const save = async () => {
      const state = stateOf(controller);
      const pieces = await toPieces(state, saved, pause);
      for (const key of store.keys()) if (!pieces.keys.includes(key)) store.delete(key);
      for (const [key, text] of pieces.changed) store.set(key, text);
      saved = { workbook: state.workbook, keys: pieces.keys, outline: pieces.outline };
      return pieces;
    };
    return Object.assign(save, { store });
  }

  async function savedTable() {
    const controller = createGridController();
    const n = Array.from({ length: ROWS }, (_, row) => row);
    ok(await importColumns(controller, { a: n, b: n }));
    const save = saverOf(controller);
    await save();
    return { controller, store: save.store, save };
  }

  test('one edit rewrites one piece, and a sort none', async () => {
    const { controller, save } = await savedTable();
    ok(controller.setCell('r1', 'a', 5));
    assert.equal((await save()).changed.size, 1);
    ok(controller.setSort([{ columnId: 'a', direction: 'desc' }]));
    assert.equal((await save()).changed.size, 0);
  });

  test('a package is written once', async () => {
    const controller = await withPackage();
    const before = stateOf(controller);
    const first = await toPieces(before, undefined, pause);
    ok(controller.setCell('r1', 'n', 2));
    const second = await toPieces(stateOf(controller), { ...first, workbook: before.workbook }, pause);
    assert.ok([second.outline, ...second.changed.values()].join().length < 2000);
    const { settings } = await fromPieces(second.outline, new Map([...first.changed, ...second.changed]), pause);
    assert.deepEqual(settings?.packages, [PACKAGE]);
  });

  test('after any operations on several tables and loose cells, the workbook opens as it was', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(write, write, undoOrRedo), { maxLength: 12, size: 'max' }), async (calls) => {
        const controller = await startWithTables();
        const save = saverOf(controller);
        let { outline } = await save();
        for (const { tool, input } of calls) {
          await controller.execute(tool, input);
          ({ outline } = await save());
        }
        const copy = createGridController();
        ok(await openContents(copy, await fromPieces(outline, save.store, pause), { label: 'Open' }));
        assert.deepEqual(dump(copy), dump(controller));
      }),
      { seed: 8, numRuns: 60 },
    );
  });

  test('after any edits, the pieces add up to the workbook', async () => {
    const EDITS: ((controller: GridController, rowId: string) => unknown)[] = [
      (controller, rowId) => controller.setCell(rowId, 'a', 'text'),
      (controller, rowId) => controller.setFormula(rowId, 'b', '=A2+1'),
      (controller, rowId) => controller.deleteRow(rowId),
      (controller, rowId) => controller.moveRow(rowId, 1),
      (controller, rowId) => controller.addRow({ a: 1 }, { id: `new ${rowId}`, at: 0 }),
      (controller) => controller.setFormat({ range: 'A2', bold: true }),
      (controller) => controller.setFormat({ range: `B${ROWS}`, italic: true }),
      (controller) => controller.writeCells({ cells: [{ cell: 'E3', value: 'beside' }] }),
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
