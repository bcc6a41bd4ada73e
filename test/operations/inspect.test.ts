import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { knockOnOf } from '../../src/controller/changes/knock-on.js';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController } from '../../src/entries/core.js';
import { cellAddress, parseCell } from '../../src/values/address.js';
import { dump, ok, refused } from '../controller/support.js';
import { blankGrid } from './support.js';

/** A blank grid with `enter`, which types lines whose cells are separated by `|`. */
function model(options = {}) {
  const grid = blankGrid(options);
  const enter = async (corner, ...lines) => {
    const { row, column } = parseCell(corner);
    for (const [down, line] of lines.entries())
      for (const [across, text] of line.split('|').entries())
        if (text) await grid.type(cellAddress(row + down, column + across), text);
  };
  return { ...grid, enter };
}

/** Inputs on one sheet, and a loan that is worked out from them on another. */
async function loan(options = {}) {
  const grid = model(options);
  await grid.enter('A1', 'Amount|1000', 'Rate|0.05', 'Years|10');
  await grid.call('set_name', { name: 'Rate', formula: '=Sheet1!$B$2' });
  await grid.call('add_sheet', { name: 'My loan', activate: true });
  await grid.enter('A1', 'Payment|=-PMT(Rate,Sheet1!B3,Sheet1!B1)', 'Paid|=B1*Sheet1!B3', 'Interest|=B2-Sheet1!B1');
  return grid;
}

describe('trace', () => {
  test('follows names and other sheets, a step at a time', async () => {
    const { call } = await loan();
    assert.deepEqual(await call('trace', { cell: 'B3' }), { cells: ["'My loan'!B2", 'Sheet1!B1'], hasMore: true });
    assert.deepEqual(await call('trace', { cell: 'Rate', direction: 'dependents', depth: 9 }), {
      cells: ["'My loan'!B1", "'My loan'!B2", "'My loan'!B3"],
    });
  });

  test('takes one row of a running balance for a step, and ends in a circle', async () => {
    const { call, enter } = model();
    await enter('A1', '1|=B2', '=A1+1|=B1', '=A2+1', '=A3+1');
    assert.deepEqual((await call('trace', { cell: 'A1', direction: 'dependents' })).cells, ['Sheet1!A2']);
    assert.deepEqual(await call('trace', { cell: 'B1', depth: 1e9 }), { cells: ['Sheet1!B2', 'Sheet1!B1'] });
  });

  test('goes through spills, and tells of what it can’t follow', async () => {
    const { call, enter } = model();
    await enter('A1', '3|=SEQUENCE(A1)|=B3*2|=INDIRECT("A"&1)');
    assert.deepEqual((await call('trace', { cell: 'C1', depth: 2 })).cells, ['Sheet1!B3', 'Sheet1!A1']);
    const { cells, note } = await call('trace', { cell: 'A1', direction: 'dependents', depth: 2 });
    assert.deepEqual(cells, ['Sheet1!B1:B3', 'Sheet1!C1']);
    assert.match(note, /Sheet1!D1/);
  });
});

describe('what-if and goal seek', () => {
  test('give other results, and change nothing', async () => {
    const { call, controller } = await loan();
    const [before, { revision }] = [dump(controller), controller];
    const { values } = await call('what_if', { set: { Rate: 0, 'Sheet1!B3': 4 }, read: ['B1:B2', 'Z99'] });
    assert.deepEqual(values, { B1: 250, B2: 1000, Z99: null });
    assert.deepEqual((await call('what_if', { set: { B1: 7 }, read: ['B2'] })).values, { B2: 70 });
    const { value } = await call('goal_seek', { cell: 'B1', value: 150, by: 'Rate' });
    assert.ok(Math.abs((1000 * value) / (1 - (1 + value) ** -10) - 150) < 1e-8);
    assert.deepEqual([dump(controller), controller.revision], [before, revision]);
  });

  for (const [formula, start, goal, expected] of [
    ['=A1*3+1', 0, 10, 3],
    ['=A1^2', -1, 49, -7],
    ['=MAX(0,A1-5000)*2', 1, 10, 5005],
    ['=LN(A1)', 100, 0, 1],
    ['=1/A1', 3, -4, -0.25],
    ['=A1*1E-12', 1, 5e-12, 5],
  ])
    test(`solves ${formula}`, async () => {
      const { call, enter } = model();
      await enter('A1', `${start}|${formula}`);
      assert.equal((await call('goal_seek', { cell: 'B1', value: goal, by: 'A1' })).value, expected);
    });

  test('say when there is no answer', async () => {
    const { controller, enter } = model();
    await enter('A1', '2|=A1^2|=IF(A1>5,10,0)|7');
    const seek = (cell, value, by) => controller.execute('grid_goal_seek', { cell, value, by });
    refused(await seek('B1', -1, 'A1'), 'not_found', /nearest/);
    refused(await seek('C1', 5, 'A1'), 'not_found', /nearest/);
    refused(await seek('B1', 9, 'D1'), 'invalid_argument', /no formula that depends/);
  });

  test('tell an agent nothing of a private result, even one that hides errors', async () => {
    const controller = createGridController({
      columns: [{ id: 'rate' }, { id: 'pay', agentReadable: false }],
      rows: [{ rate: 2, pay: 700 }],
    });
    ok(controller.writeCells({ cells: [{ cell: 'E5', formula: '=IFERROR(A2*B2,0)' }] }));
    const [agent, input] = [controller.as({ kind: 'agent' }), { set: { A2: 3 }, read: ['E5'] }];
    assert.deepEqual(ok(await controller.execute('grid_what_if', input)).values, { E5: 2100 });
    assert.deepEqual(ok(await agent.execute('grid_what_if', input)).values, { E5: { error: '#DENIED!' } });
    refused(await agent.execute('grid_what_if', { set: { B2: 1 }, read: [] }), 'denied', /private/);
    refused(await agent.execute('grid_goal_seek', { cell: 'E5', value: 1, by: 'A2' }), 'denied', /private/);
    assert.deepEqual(ok(await agent.execute('grid_audit', {})), { findings: [] });
  });
});

describe('audit', () => {
  /** Items in rows 2 to 9, with a running total beside them and totals under them. */
  async function invoice() {
    const grid = model();
    const items = [2, 3, 4, 5, 6, 7, 8, 9].map((r) => `Item ${r}|${r}|${r * 3}|=B${r}*C${r}|=SUM(D$2:D${r})`);
    await grid.enter('A1', 'Item|Count|Price|Amount|So far', ...items, 'Total|=SUM(B2:B9)||=SUM(D2:D9)');
    return grid;
  }
  const found = async ({ call }) => (await call('audit', {})).findings.map(({ kind, range }) => `${kind} ${range}`);

  for (const [cell, text, kind] of [
    ['D5', '75', 'typed_over'],
    ['D9', '75', 'typed_over'],
    ['D5', '=B5*C6', 'inconsistent_formula'],
    ['D2', '=B2+C2', 'inconsistent_formula'],
    ['D10', '=SUM(D2:D7)', 'short_range'],
    ['B10', '=SUM(B3:B9)', 'short_range'],
    ['H1', '=AVERAGE(C2:C7)', 'short_range'],
    ['D10', '=SUM(D2:D9)+D9', 'double_count'],
    ['D12', '=SUM(D2:D10)', 'double_count'],
    ['B4', "'4", 'number_as_text'],
    ['C4', '=1/0', 'error'],
    ['H1', '=H1+1', 'error'],
  ])
    test(`finds ${text} in ${cell}, and nothing else`, async () => {
      const grid = await invoice();
      await grid.type(cell, text);
      assert.deepEqual(await found(grid), [`${kind} Sheet1!${cell}`]);
    });

  test('says what the cell should be', async () => {
    const { type, call } = await invoice();
    await type('D5', '75');
    assert.match((await call('audit', {})).findings[0].message, /D5 holds the typed number 75.*=B5\*C5/);
    assert.deepEqual(await call('audit', { range: 'A1:C9' }), { findings: [] });
  });

  test('passes over opening values, actuals, subtotals, years and codes', async () => {
    const grid = await invoice();
    await grid.enter('A20', 'Year|2024|=B20+1|=C20+1|=D20+1', 'Sales|5|6|=C21*1.1|=D21*1.1');
    await grid.enter(
      'A30',
      'Q1|2024',
      'a|1',
      'b|2',
      'Sum|=SUM(B31:B32)',
      'c|3',
      'd|4',
      'Sum|=SUM(B34:B35)',
      'All|=B33+B36',
    );
    await grid.enter('A50', 'Top three|=SUM(B51:B53)', 'a|9', 'b|8', 'c|7', 'Others|6', 'All|=B50+B54');
    await grid.enter('H40', "'007", "'0123", '=NA()');
    assert.deepEqual(await found(grid), []);
  });

  test('tells many cells with one cause as one finding', async () => {
    const controller = createGridController({
      columns: [{ id: 'n' }, { id: 'share', formula: '=1/[@n]' }, { id: 'twice', formula: '=[@share]*2' }],
      rows: Array.from({ length: 5000 }, (_, i) => ({ n: i % 10 })),
    });
    const { findings } = ok(await controller.execute('grid_audit', {}));
    assert.deepEqual(
      findings.map(({ range, first }) => [range, first]),
      [['Sheet1!B2:B4992', 'Sheet1!B2']],
    );
    assert.match(findings[0].message, /500 cells/);
  });
});

test('a review knows the results that a draft moves on other sheets', async () => {
  const { controller } = await loan({ approval: 'writes' });
  ok(controller.as({ kind: 'agent' }).writeCells({ sheet: 'Sheet1', cells: [{ cell: 'B2', value: 0 }] }));
  const { entered, moved } = knockOnOf(new Screen(controller).draftChanges, 2);
  const told = ({ cells }) =>
    cells.map(
      ({ sheet, index, slot, is }) =>
        `${sheet.name} ${cellAddress(sheet.order.rowOf(slot), index)} ${is.values.get(slot)}`,
    );
  assert.deepEqual([told(entered), moved.count, told(moved)], [['Sheet1 B2 0'], 3, ['My loan B1 100', 'My loan B3 0']]);
});
