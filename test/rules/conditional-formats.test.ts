import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { matchRows } from '../../src/query/filter/where.js';
import { resolveWhere } from '../../src/query/filter/resolve-where.js';
import { tablesOf } from '../../src/store/tables/table.js';
import { grid as people, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';
import { saved } from '../files/xlsx/packages.js';
import { call, lookAt, rowsMarked, rulesOf, run, scopeOf, sheetOf, type } from './support.js';

const SHEET = 'worksheets/sheet1.xml';
const reopened = async (grid) => (await open((await saved(grid)).file, { name: 'book.xlsx' })).controller;
const add = (grid, input) => run(grid, 'set_conditional_format', { range: 'A1:A7', ...input });
const mixed = () => sheetOf(10, 20, 20, 'pear', 90, 'PEAR', -40);

describe('a conditional format', () => {
  const CASES = [
    [{ type: 'cell', operator: 'between', values: [20, 10] }, [1, 2, 3]],
    [{ type: 'cell', operator: 'greaterThan', values: ['=$A$2'] }, [4, 5, 6]],
    [{ type: 'cell', operator: 'equal', values: ['pear'] }, [4, 6]],
    [{ type: 'text', text: 'EA' }, [4, 6]],
    [{ type: 'text', text: 'p*' }, []],
    [{ type: 'formula', formula: '=A1=A2' }, [2]],
    [{ type: 'formula', formula: '=1/0' }, []],
    [{ type: 'top', rank: 2 }, [2, 3, 5]],
    [{ type: 'bottom', rank: 40, percent: true }, [1, 7]],
    [{ type: 'aboveAverage' }, [5]],
    [{ type: 'belowAverage' }, [1, 7]],
    [{ type: 'duplicates' }, [2, 3, 4, 6]],
    [{ type: 'unique' }, [1, 5, 7]],
    [{ type: 'scale' }, [1, 2, 3, 5, 7]],
    [{ type: 'bar', hideValue: true }, [1, 2, 3, 5, 7]],
    [{ type: 'icons', icons: '3Stars', reverse: true }, [1, 2, 3, 5, 7]],
    [{ type: 'icons', icons: '5Arrows' }, [1, 2, 3, 5, 7]],
  ];
  for (const [input, rows] of CASES) {
    it(`${JSON.stringify(input)} marks its cells, is read back, and survives a file`, async () => {
      const grid = await mixed();
      await add(grid, input);
      assert.deepEqual(rowsMarked(grid, 'A'), rows);
      const listed = async (one) => (await rulesOf(one)).conditionalFormats.map(({ id: _, ...rule }) => rule);
      const [copy, again] = [await mixed(), await reopened(grid)];
      await add(copy, (await listed(grid))[0]);
      assert.deepEqual(await listed(again), await listed(grid));
      for (const other of [copy, again])
        for (const row of rows) assert.deepEqual(lookAt(other, `A${row}`), lookAt(grid, `A${row}`));
    });
  }

  it('grades numbers between the thresholds, and follows the cells', async () => {
    const grid = await sheetOf(-50, 0, 50);
    for (const input of [{ type: 'bar', colors: ['#0000ff'] }, { type: 'icons' }]) await add(grid, input);
    await add(grid, { type: 'scale', colors: ['#000000', '#ffffff'] });
    assert.deepEqual(lookAt(grid, 'A1').bar, { from: 0, to: 0.5, color: '#ff0000' });
    assert.deepEqual(
      ['A1', 'A2', 'A3'].map((cell) => lookAt(grid, cell).icon.index),
      [0, 1, 2],
    );
    assert.match(lookAt(grid, 'A2').background, /#ffffff 50%/);
    ok(await type(grid, 'A3', '150'));
    assert.match(lookAt(grid, 'A2').background, /#ffffff 25%/);
    assert.deepEqual(lookAt(grid, 'A3').bar, { from: 0.25, to: 1, color: '#0000ff' });
  });

  it('adds up in its order, can stop later rules, and is changed, removed and undone', async () => {
    const grid = await sheetOf(1);
    const always = { type: 'formula', formula: '=TRUE' };
    const first = await add(grid, { ...always, color: '#111111', bold: true });
    const { id } = await add(grid, { ...always, color: '#222222' });
    assert.deepEqual(lookAt(grid, 'A1'), { color: '#222222', bold: true });
    await run(grid, 'set_conditional_format', { id, stopIfTrue: true });
    assert.deepEqual(lookAt(grid, 'A1'), { color: '#222222' });
    await run(grid, 'set_conditional_format', { id: first.id, position: 1 });
    assert.deepEqual(lookAt(grid, 'A1'), { color: '#111111', bold: true });
    await run(grid, 'remove_rule', { id: first.id });
    assert.equal(lookAt(grid, 'A1').color, '#222222');
    await run(grid, 'undo');
    assert.equal(lookAt(grid, 'A1').color, '#111111');
    refused(
      await call(grid, 'set_conditional_format', { range: 'A1', type: 'formula', formula: '=NOPE(1)' }),
      'invalid_argument',
      /NOPE/,
    );
  });

  it("takes a new look in a file's rule", async () => {
    const made = await mixed();
    await add(made, { type: 'top', rank: 1, background: '#111111' });
    const grid = await reopened(made);
    const [{ id }] = (await rulesOf(grid)).conditionalFormats;
    await run(grid, 'set_conditional_format', { id, background: '', color: '#ff0000', numberFormat: '0.0' });
    assert.deepEqual(lookAt(await reopened(grid), 'A5'), { color: '#ff0000', numberFormat: '0.0' });
  });

  it('goes where its cells are copied, filled and cut, and leaves where others are pasted', async () => {
    const grid = await sheetOf([1, 5], [9, 5], [9, 5]);
    await add(grid, { range: 'A1:A2', type: 'formula', formula: '=A1>B1' });
    const rule = async (input) =>
      (await rulesOf(grid, input)).conditionalFormats.map(({ range, formula }) => `${range} ${formula}`);
    await run(grid, 'fill_range', { range: 'A2:A4' });
    assert.deepEqual(await rule(), ['A1:A4 =A1>B1']);
    await run(grid, 'paste_range', { from: 'B1', range: 'A1' });
    assert.deepEqual(await rule(), ['A2:A4 =A2>B2']);
    await run(grid, 'paste_range', { from: 'A3', range: 'D9', move: true });
    assert.deepEqual(await rule(), ['A2:A4,D9 =A2>B2']);
    await run(grid, 'add_sheet', { name: 'Other' });
    await run(grid, 'paste_range', { from: 'Sheet1!A2:A3', range: 'Other!C5' });
    assert.deepEqual(await rule({ sheet: 'Other' }), ['C5:C6 =C5>D5']);
  });

  it("leaves a pivot's totals out of a scale", async () => {
    const grid = people();
    await run(grid, 'pivot', { name: 'By team', rows: ['team'], values: [{ fn: 'sum', column: 'age' }] });
    const { range } = await add(grid, { sheet: 'By team', range: 'B2:B4', type: 'scale' });
    assert.equal(range, 'B2:B3');
  });

  it('names no table in a file, where Excel allows none in a rule', async () => {
    const grid = people();
    await add(grid, { range: 'name', type: 'formula', formula: '=[@age]>AVERAGE([age])' });
    assert.deepEqual(rowsMarked(grid, 'A'), [2, 4]);
    assert.deepEqual((await saved(grid)).texts(SHEET, 'formula'), ['$C2>AVERAGE($C$2:$C$4)']);
  });
});

describe('a highlight in a file', () => {
  const is = (column, op, value) => ({ column, op, value });
  for (const where of [
    is('age', 'gt', 36),
    is('age', 'lte', 36),
    is('age', 'in', [25, 41]),
    is('age', 'gt', 0),
    is('team', 'neq', 'CORE'),
    is('name', 'gte', 'bo'),
    is('name', 'ends_with', 'Y'),
    is('team', 'contains', 'or'),
    is('hired', 'eq', '2020-03'),
    is('hired', 'gt', '2020-03-01'),
    { or: ['=1/([@age]-25)>0.08', is('name', 'eq', 'Bo')] },
    { and: ['=C2>30', is('name', 'is_not_null')] },
  ]) {
    it(`marks the records that pass ${JSON.stringify(where)}`, async () => {
      const grid = people();
      await run(grid, 'add_highlight', { where, background: '#ff0000' });
      const { workbook, sheet } = scopeOf(grid);
      const scope = { workbook, table: tablesOf(sheet)[0] };
      const passing = matchRows(scope, resolveWhere(scope, where), scope.table.order.slots, 'lenient');
      const rows = Array.from(passing, (slot) => sheet.order.rowOf(slot) + 1);
      assert.ok(rows.length > 0);
      const file = await reopened(grid);
      for (const letter of 'AD') assert.deepEqual(rowsMarked(file, letter), rows);
    });
  }

  it('is a scale or a bar, and is named in a note where Excel has nothing like it', async () => {
    const grid = people();
    await run(grid, 'add_highlight', { columns: ['age'], scale: true, bar: true });
    await run(grid, 'add_highlight', { columns: ['age'], scale: true, where: is('age', 'gt', 30) });
    const { values, notes } = await saved(grid);
    assert.deepEqual(values(SHEET, 'cfRule', 'type'), ['colorScale', 'dataBar', 'dataBar']);
    assert.deepEqual(
      notes.map(({ message }) => message),
      ['Not carried over: a highlight. Excel has no scale or bar with a condition.'],
    );
  });
});
