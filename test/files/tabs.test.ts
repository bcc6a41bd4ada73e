import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { runOperation } from '../../src/controller/controller.js';
import { createGridController } from '../../src/entries/core.js';
import { importFile } from '../../src/entries/files.js';
import { setPersonLock } from '../../src/operations/columns/set-person-lock.js';
import { startWithTables, undoOrRedo, write } from '../controller/calls.js';
import { agentOn, cell, column, dump, grid, ok, refused, reloaded } from '../controller/support.js';
import { Storage } from './tabs.js';

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const asAgent = (controller) => controller.as({ kind: 'agent' });

async function twoTabs(first = grid()) {
  const storage = new Storage();
  await storage.save(first);
  return { storage, first, second: await storage.open() };
}

describe('a tab that follows another', () => {
  it('keeps its undo history, its sheet, its selection and its views', async () => {
    const { storage, first, second } = await twoTabs();
    ok(second.setCell('a', 'age', 1));
    ok(second.setSort([{ columnId: 'name', direction: 'desc' }]));
    ok(await second.execute('grid_save_view', { name: 'Mine' }));
    ok(await second.execute('grid_select', { range: 'B3' }));
    const [selection, { view }] = [second.getSelection(), second.getSchema()];
    await storage.pass(second, first);
    ok(first.addRow({ name: 'Di', age: 2 }, { id: 'd' }));
    ok(await first.execute('grid_add_sheet', { name: 'More' }));
    await storage.pass(first, second);
    assert.deepEqual([second.getSchema().sheet, second.getSchema().view], ['Sheet1', view]);
    assert.deepEqual(second.getSelection().rowIds, selection.rowIds);
    ok(await first.execute('grid_apply_view', { sheet: 'Sheet1', name: 'Mine' }));
    ok(second.undo());
    assert.deepEqual([cell(second, 'a', 'age').value, cell(second, 'd', 'age').value], [36, 2]);
  });

  it('can take back a file that the other opened, and gets its draft back', async () => {
    const { storage, first, second } = await twoTabs();
    ok(second.setCell('a', 'age', 1));
    ok(asAgent(second).setCell('b', 'age', 2));
    await storage.pass(second, first);
    ok(await importFile(first, new File(['fruit\nfig'], 'fruit.csv')));
    await storage.pass(first, second);
    assert.deepEqual([column(second, 'fruit'), second.draft], [['fig'], null]);
    ok(second.undo());
    await storage.pass(second, first);
    assert.deepEqual(
      [column(first, 'age'), column(asAgent(first), 'age')],
      [
        [1, 25, 41],
        [1, 2, 41],
      ],
    );
    ok(second.undo());
    assert.deepEqual(column(second, 'age'), [36, 25, 41]);
  });

  it('sets and lifts the person’s locks, and keeps its host’s', async () => {
    const { storage, first, second } = await twoTabs();
    ok(second.updateColumn('team', { agentReadable: false }));
    const lock = async (isOn) => {
      const input = { columnId: 'age', lock: 'agentReadable', isOn };
      ok(await runOperation(first, setPersonLock, input, { isHostUpdate: true }));
      await storage.pass(first, second);
    };
    await lock(true);
    refused(asAgent(second).getCell('a', 'age'), 'denied');
    await lock(false);
    ok(asAgent(second).getCell('a', 'age'));
    refused(asAgent(second).getCell('a', 'team'), 'denied');
  });

  it('holds what the other does, whatever a person and an agent do in either', () => {
    const step = fc.tuple(fc.oneof(write, write, undoOrRedo), fc.boolean(), fc.constantFrom('user', 'user', 'agent'));
    return fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 8, size: 'max' }), async (steps) => {
        const { storage, first, second } = await twoTabs(await startWithTables());
        const seen = (tab) => [dump(tab), dump(asAgent(tab))];
        for (const [{ tool, input }, isInFirst, kind] of steps) {
          const [from, to] = isInFirst ? [first, second] : [second, first];
          await from.as({ kind }).execute(tool, input);
          await storage.pass(from, to);
          assert.deepEqual(seen(to), seen(from));
        }
        assert.deepEqual(seen(await storage.open()), seen(first));
      }),
      { seed: 20 * SCALE, numRuns: 25 * SCALE },
    );
  });
});

describe('a draft that was saved', () => {
  it('comes back turn by turn, and stores only what it changes', async () => {
    const [controller, storage] = [grid(), new Storage()];
    const agent = agentOn(controller);
    ok(await agent('set_cell', { rowId: 'a', columnId: 'age', value: 1 }, { turn: 'done' }));
    ok(controller.draft.accept());
    await storage.save(controller);
    ok(await agent('set_cell', { rowId: 'b', columnId: 'age', value: 2 }, { turn: 'one' }));
    assert.equal((await storage.save(controller)).changed.size, 1);
    ok(await agent('add_row', { values: { age: 3 }, opts: { id: 'd' } }, { turn: 'two' }));
    await storage.save(controller);
    const next = await storage.open();
    assert.deepEqual(['done', 'one', 'two'].map(next.turnStatus), ['accepted', 'proposed', 'proposed']);
    assert.deepEqual([next.draft.source, next.draft.changes()], [controller.draft.source, controller.draft.changes()]);
    ok(next.revertTurn('one'));
    ok(next.draft.accept());
    assert.deepEqual([column(next, 'id'), column(next, 'age')], [[...'abcd'], [1, 25, 41, 3]]);
  });

  it('still shifts cells, so that an entry beside its table stays at its address', async () => {
    const controller = await startWithTables();
    ok(await agentOn(controller)('delete_row', { rowId: 'b' }));
    const { second } = await twoTabs(controller);
    assert.deepEqual(second.draft.changes(), controller.draft.changes());
    for (const tab of [controller, second]) {
      ok(tab.writeCells([{ cell: 'N4', value: 'mine' }]));
      ok(tab.draft.accept());
    }
    assert.deepEqual(dump(second), dump(controller));
  });

  it('gives the view its sort back when it is rejected', async () => {
    const [controller, sort] = [grid(), [{ columnId: 'age', direction: 'desc' }]];
    ok(controller.setSort(sort));
    ok(await agentOn(controller)('apply_sort'));
    const { second } = await twoTabs(controller);
    ok(second.draft.reject());
    assert.deepEqual(second.getSchema().view.sort, sort);
  });
});

describe('a draft that deletes a cell which has been edited since', () => {
  async function blocked() {
    const controller = await startWithTables({ approval: 'writes' });
    const agent = agentOn(controller);
    ok(await agent('delete_cells', { range: 'L4:L5', shift: 'left' }));
    ok(await agent('delete_cells', { range: 'I3:J3', shift: 'up' }));
    ok(controller.writeCells([{ cell: 'I3', value: 'mine' }]));
    return twoTabs(controller);
  }

  it('is kept, and refused in every tab until that edit is undone', async () => {
    const { storage, first, second } = await blocked();
    assert.deepEqual(dump(asAgent(second)), dump(asAgent(first)));
    refused(second.draft.accept(), 'conflict', /edited since\. Reject them/);
    ok(second.writeCells([{ cell: 'A2', value: 5 }]));
    await storage.pass(second, first);
    refused(first.draft.accept(), 'conflict', /Undo that edit/);
    ok(first.undo());
    await storage.pass(first, second);
    ok(second.draft.accept());
  });

  it('stays refused for another tab’s edit when this tab’s is undone', async () => {
    const { storage, first, second } = await blocked();
    ok(second.writeCells([{ cell: 'J3', value: 'theirs' }]));
    await storage.pass(second, first);
    ok(first.undo());
    refused(first.draft.accept(), 'conflict', /edited since/);
  });
});

describe('a made-up row id', () => {
  it('stays across a save, and never becomes that of a deleted row', async () => {
    const controller = createGridController({ rows: [{ id: 'r2', n: 1 }, { n: 2 }, { id: 'r4', n: 3 }] });
    for (const id of ['r2', 'r4']) ok(controller.deleteRow(id));
    const next = await reloaded(controller, createGridController());
    ok(next.addRow({ n: 4 }));
    assert.deepEqual(column(next, 'id'), ['r2_', 'r4_']);
  });

  it('is the same after a dry run', async () => {
    const [tried, fresh] = [createGridController(), createGridController()];
    ok(await tried.execute('grid_add_column', { def: { id: 'n' }, dryRun: true }));
    for (const controller of [tried, fresh]) ok(controller.writeCells([{ cell: 'A1', value: 1 }]));
    assert.deepEqual(ok(tried.getData()).rows, ok(fresh.getData()).rows);
  });
});
