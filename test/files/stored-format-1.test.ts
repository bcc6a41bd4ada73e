import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { createGridController, type GridController } from '../../src/entries/core.js';
import { fromJSON, toJSON } from '../../src/entries/files.js';
import { openContents } from '../../src/files/open.js';
import { BLOCK_SLOTS } from '../../src/files/stored/format.js';
import { fromPieces, toPieces } from '../../src/files/stored/pieces.js';
import { stateOf } from '../../src/files/stored/write.js';
import { ok, tableOf } from './support.js';

const fixture = (name: string) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8'));

/** What the release with format 1 saved, by `toJSON` and by `persist`, and the `data` that it gave. Never change them. */
const { saved, data } = fixture('stored-v1-references.json');
const persisted = fixture('persisted-v1.json');

const pause = async () => {};

async function opened(json: unknown) {
  const controller = createGridController();
  return { controller, ...ok(await fromJSON(controller, json)) };
}

function assertSameResults(controller: GridController): void {
  for (const sheet of ['Orders', 'Sums', 'Typed'])
    assert.deepEqual(ok(controller.getData({ sheet })).rows, data[sheet]);
  const pivot = data.Pivot.map(({ item, units }: Record<string, unknown>) => [item, units]);
  assert.deepEqual(ok(controller.readRange({ sheet: 'Pivot', range: 'A2:B5' })).values, pivot);
}

/** A workbook of format 1 with one column on each sheet. A column with the id A is one that was typed from blank. */
function oldWorkbook(columns: Record<string, { id: string; blocks: object[] }>, slots = 3) {
  const sheets = Object.entries(columns).map(([name, column]) => ({
    ...{ id: name, name, slots, order: [[0, slots]], rowIds: [], objects: [], view: {}, savedViews: [] },
    columns: [{ header: column.id, type: 'any', ...column }],
  }));
  return { format: 'agent-sheet', version: 1, title: 'Old', activeSheet: '', names: [], sheets };
}

const filled = (template: string) => [{ formulas: [[0, 3, { template }]] }];

describe('a workbook of format 1', () => {
  test('gives the same results, under a header in row 1', async () => {
    const { controller } = await opened(saved);
    assertSameResults(controller);
    assert.deepEqual(ok(controller.readRange({ sheet: 'Orders', range: 'A1:B2' })).values, [
      ['Item', 'qty'],
      ['plum', 4],
    ]);
    assertSameResults((await opened(JSON.stringify(toJSON(controller)))).controller);
  });

  test('stays alive', async () => {
    const { controller } = await opened(saved);
    ok(controller.setCell('a', 'qty', 103, { sheet: 'Orders' }));
    const results = tableOf(controller, 'Sums').rows.flat();
    assert.deepEqual([results[0], results[18], results[20]], [118, 118, 234]);
  });

  test('names the cells whose results it can’t vouch for, and no others', async () => {
    const { notes } = await opened(saved);
    assert.deepEqual(
      notes.map(({ sheet, message }) => [sheet, message.split('check ')[1]]),
      [['Sums', 'A25:A26.']],
    );
  });

  test('keeps its views, rules, charts, widths, styles and locks', async () => {
    const { controller } = await opened(saved);
    const shown = ok(controller.getData({ sheet: 'Orders', scope: 'view' })).rows.map(({ id }) => id);
    assert.deepEqual(shown, [5, 'a', 'r2']);
    const { views, sheets, styles } = toJSON(controller);
    assert.deepEqual(views[0].savedViews, [['Not the second', { filter: '=(ROW()-1)<>2' }]]);
    const [{ objects, columns, tables }] = sheets;
    assert.deepEqual(
      objects.map(({ kind, where, tableId }) => [kind, where, tableId]),
      [
        ['chart', undefined, tables[0].id],
        ['highlight', '=B2>B$2', tables[0].id],
      ],
    );
    assert.deepEqual([columns[0].width, columns[0].blocks?.[0].styles, styles], [140, [[1, 1, 0]], [{ bold: true }]]);
    assert.equal(controller.as({ kind: 'agent' }).setCell('a', 'qty', 1, { sheet: 'Orders' }).ok, false);
  });

  test('leaves a sheet that was typed from blank where it is', async () => {
    const { controller } = await opened(saved);
    assert.deepEqual(controller.getSchema({ sheet: 'Typed' }).tables, []);
    assert.equal(ok(controller.readRange({ sheet: 'Typed', range: 'A2' })).formulas?.A2, '=A1*Orders!B3');
  });

  for (const [template, results] of [
    ['=@Typed!R1C1:R3C1', [1, 2, 3]],
    ['=SUM(Typed[A])', [6, 6, 6]],
    ['=SUMIFS(Typed!C1:C1,Data!C1:C1,">4")', [5, 5, 5]],
    ['=SUM(Typed:Data!R1C1)', [5, 5, 5]],
  ] as const) {
    test(`gives such a sheet a header too, if ${template} needs that`, async () => {
      const { controller } = await opened(
        oldWorkbook({
          Typed: { id: 'A', blocks: [{ values: [1, 2, 3] }] },
          Data: { id: 'n', blocks: [{ values: [4, 5, 6] }] },
          Sums: { id: 'sum', blocks: filled(template) },
        }),
      );
      assert.deepEqual(tableOf(controller, 'Sums').rows.flat(), results);
    });
  }

  test('keeps #REF! where a reference pointed above the first row', async () => {
    const { controller } = await opened(oldWorkbook({ S: { id: 'n', blocks: filled('=IFERROR(R[-1]C[0]&"b","a")') } }));
    assert.deepEqual(tableOf(controller).rows.flat(), ['a', 'ab', 'abb']);
  });

  test('moves cells across the edge of a block', async () => {
    const values = Array.from({ length: BLOCK_SLOTS }, (_, n) => n);
    const blocks = [{ values }, { formulas: [[0, 1, { template: '=R[-1]C[0]+1' }]] }];
    const { controller } = await opened(oldWorkbook({ S: { id: 'n', blocks } }, BLOCK_SLOTS + 1));
    assert.deepEqual(tableOf(controller).rows.flat(), [...values, BLOCK_SLOTS]);
  });

  test('opens from what persist saved, and is saved anew as a whole', async () => {
    const controller = createGridController();
    const pieces = new Map<string, string>(Object.entries(persisted.pieces));
    ok(await openContents(controller, await fromPieces(persisted.outline, pieces, pause), { label: 'Open' }));
    assertSameResults(controller);
    const state = stateOf(controller);
    const next = await toPieces(state, { ...state, outline: persisted.outline, keys: [...pieces.keys()] }, pause);
    const copy = createGridController();
    ok(await openContents(copy, await fromPieces(next.outline, next.changed, pause), { label: 'Open' }));
    assertSameResults(copy);
  });
});
