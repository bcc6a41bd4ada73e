import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { describeGridTools } from '../../src/entries/core.js';
import { agentOn, column, grid, ok, refused } from './support.js';

const sort = [{ columnId: 'age', direction: 'asc' }];
const CALLS = {
  sort: ['set_view', { sort }],
  filter: ['set_view', { filter: { column: 'team', op: 'eq', value: 'core' } }],
  search: ['set_view', { search: 'a' }],
  group: ['set_view', { groupBy: ['team'] }],
  savedViews: ['save_view', { name: 'Mine' }],
  addRows: ['paste_range', { range: 'A5', text: 'Di' }],
  deleteRows: ['batch', { steps: [{ tool: 'grid_delete_rows', input: { rowIds: ['a'] } }] }],
  moveRows: ['move_rows', { rowIds: ['a'], toIndex: 2 }],
  columns: ['update_column', { columnId: 'age', patch: { header: 'Years' } }],
  formulas: ['enter_text', { range: 'C2', text: '=1+1' }],
  formats: ['set_format', { range: 'A2', bold: true }],
  objects: ['set_note', { range: 'A2', text: 'Hello' }],
  sheets: ['add_sheet', {}],
  looseCells: ['enter_text', { range: 'H9', text: 'x' }],
};

describe('features', () => {
  for (const [feature, [name, input]] of Object.entries(CALLS)) {
    it(`takes ${feature} from the person and the agent, and leaves them the others`, async () => {
      const others = Object.keys(CALLS).filter((other) => other !== feature);
      const [off, on] = [[feature], feature === 'looseCells' ? [] : others].map((names) =>
        grid({ approval: 'never', features: Object.fromEntries(names.map((one) => [one, false])) }),
      );
      for (const kind of ['user', 'agent'])
        refused(await off.as({ kind }).execute(`grid_${name}`, input), 'denied', new RegExp(`"${feature}"`));
      ok(await off.execute(`grid_${name}`, input));
      ok(await on.as({ kind: 'user' }).execute(`grid_${name}`, input));
    });
  }

  it('lists no tool that is turned off, and names a misspelt feature', () => {
    const controller = grid({ features: { deleteRows: false, scripts: false, sort: false } });
    const tools = describeGridTools(controller, { profile: 'full' }).map(({ name }) => name);
    assert.deepEqual(
      ['grid_delete_rows', 'grid_run_script', 'grid_set_sort', 'grid_add_rows'].filter((name) => tools.includes(name)),
      ['grid_add_rows'],
    );
    refused(controller.setPolicy({ features: { sorting: false } }), 'invalid_argument', /sort, filter/);
  });
});

describe('a host’s operation in the menu', () => {
  const promote = {
    name: 'promote',
    description: 'Move people to the core team.',
    kind: 'write',
    external: true,
    menu: { label: 'Promote', when: (rows) => rows.every(({ team }) => team !== 'core') },
    confirm: ({ rowIds }) => `Promote ${rowIds.join()}?`,
    run: ({ rowIds }, tx) => tx.updateRows({ rowIds, set: [{ column: 'team', value: 'core' }] }).ok,
  };

  it('binds an agent to `when`, before and after it asks with the sentence', async () => {
    const questions = [];
    const approve = ({ question }) => questions.push(question) > 0 && controller.setCell('b', 'team', 'core').ok;
    const controller = grid({ operations: [promote], approve });
    const agent = agentOn(controller);
    refused(await agent('promote', { rowIds: ['a', 'b'] }), 'denied', /"Promote" doesn't apply to the rows "a"/);
    refused(await agent('promote', { rowIds: ['b'] }), 'denied', /rows "b"/);
    assert.deepEqual([questions, column(controller, 'team')], [['Promote b?'], ['core', 'core', 'core']]);
  });
});
