import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runOperation } from '../../src/controller/controller.js';
import { setPersonLock } from '../../src/operations/columns/set-person-lock.js';
import { agentOn, grid, ok, people, refused, reloaded } from './support.js';

const setPrivate = (controller, isOn, kind = 'user') =>
  runOperation(
    controller.as({ kind }),
    setPersonLock,
    { columnId: 'age', lock: 'agentReadable', isOn },
    { isHostUpdate: true },
  );
const seesAge = async (controller) => 'age' in ok(await agentOn(controller)('get_data')).rows[0];

describe('a person’s lock', () => {
  it('outlasts agents, undo, new data and a reload, until the person lifts it', async () => {
    const controller = grid({ approval: 'never' });
    const agent = agentOn(controller);
    const { id } = ok(await agent('snapshot'));
    ok(await agent('set_cell', { rowId: 'a', columnId: 'name', value: 'A' }));
    ok(await setPrivate(controller, true));
    refused(await setPrivate(controller, false, 'agent'), 'denied');
    ok(await agent('undo'));
    ok(await agent('restore', { snapshot: id }));
    ok(controller.setData(people()));
    const later = await reloaded(controller, grid());
    assert.deepEqual([await seesAge(controller), await seesAge(later)], [false, false]);
    ok(await setPrivate(later, false));
    assert.equal(await seesAge(later), true);
  });

  it('becomes the host’s once the host sets it too', async () => {
    const controller = grid();
    ok(await setPrivate(controller, true));
    const later = await reloaded(controller, grid({}, { age: { agentReadable: false } }));
    ok(controller.updateColumn('age', { agentReadable: false }));
    for (const each of [controller, later]) refused(await setPrivate(each, false), 'denied', /Only the app/);
  });
});

it('spills a person’s formula on a private column in full', () => {
  const controller = grid({}, { age: { agentReadable: false } });
  ok(controller.addSheet({ name: 'Asked', activate: true }));
  ok(controller.writeCells([{ cell: 'A2', formula: '=FILTER(Sheet1[[name]:[team]],Sheet1[age]>=A1,"")' }]));
  assert.deepEqual(ok(controller.readRange({ range: 'A2:B4' })).values, [
    ['Ada', 'core'],
    ['Bo', 'web'],
    ['Cy', 'core'],
  ]);
});
