import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { describeGridTools } from '../../src/entries/core.js';
import { agentOn, ok, refused } from '../controller/support.js';
import { idsWhere, listOf, sales } from './support.js';

const BUDGETS = { grid_query: 1500, grid_set_view: 900, grid_profile: 300, grid_pivot: 500, grid_split_column: 500 };

describe('query', () => {
  it('groups by formulas, computes on the result, and says what it passed over', () => {
    const result = sales().query({
      groupBy: [{ as: 'initial', formula: '=LEFT([@item],1)' }],
      aggregate: [{ fn: 'sum', column: 'qty' }, { fn: 'count' }, { fn: 'share', column: 'qty', as: 'part' }],
      select: ['initial', { as: 'each', formula: '=[@sum_qty]/[@count]' }],
      having: '=[@count]>1',
      orderBy: [{ columnId: 'each', direction: 'desc' }],
    });
    assert.deepEqual(ok(result), {
      columns: ['initial', 'sum_qty', 'count', 'part', 'each'],
      rows: [
        ['p', 6, 3, 6 / 7, 2],
        ['i', 1, 2, 1 / 7, 0.5],
      ],
      total: 2,
      truncated: false,
      notes: ['Passed over in "qty": 1 cell without a number, such as "N/A".'],
    });
  });

  it('keeps the top rows of each group of plain rows', () => {
    const query = {
      select: ['id'],
      orderBy: [{ columnId: 'price', direction: 'desc' }],
      top: { n: 1, per: ['region'] },
    };
    assert.deepEqual(ok(sales().query(query)).rows, [['a'], ['d'], ['e']]);
  });

  it('answers one row for aggregates over no rows, and none for groups', () => {
    const [grid, where] = [sales(), { column: 'item', op: 'eq', value: 'nib' }];
    const aggregate = [{ fn: 'count' }, { fn: 'sum', column: 'price' }, { fn: 'count_distinct', column: 'item' }];
    assert.deepEqual(ok(grid.query({ where, aggregate })).rows, [[0, null, 0]]);
    assert.deepEqual(ok(grid.query({ where, aggregate, groupBy: ['region', 'day'] })).rows, []);
  });

  it('gives the error of a cell rather than a sum without it', () => {
    const { rows, notes } = ok(
      sales().query({ groupBy: ['region'], aggregate: [{ fn: 'sum', formula: '=[@qty]*[@price]' }] }),
    );
    assert.deepEqual(rows, [
      ['North', 30],
      ['South', { error: '#VALUE!' }],
      [null, 0],
    ]);
    assert.match(notes[0], /#VALUE! in row 5/);
  });

  it('finds the first and last text in the order of the locale', () => {
    const aggregate = [
      { fn: 'min', column: 'x' },
      { fn: 'max', column: 'x' },
    ];
    assert.deepEqual(ok(listOf('text', ['z', 'Ä', null, 'b']).query({ aggregate })).rows, [['Ä', 'z']]);
    assert.deepEqual(ok(listOf('text', ['z', 'Ä', null, 'b'], { locale: 'sv' }).query({ aggregate })).rows, [
      ['b', 'Ä'],
    ]);
  });

  it('puts a number on the edge of a range in that range', () => {
    const { rows } = ok(listOf('number', [0.3, 0.29, -0.05, 'n/a']).query({ groupBy: [{ column: 'x', bucket: 0.1 }] }));
    assert.deepEqual(rows.flat(), [-0.1, 0.2, 0.3, 'n/a']);
  });

  it('gives a host every row, and an agent a first look that says it is one', async () => {
    const grid = listOf('number', [...Array(300).keys()]);
    assert.equal(ok(grid.query()).rows.length, 300);
    const { rows, total, truncated } = ok(await agentOn(grid)('query'));
    assert.deepEqual([rows.length, total, truncated], [50, 300, true]);
  });

  it("takes a model's near misses", async () => {
    const input = {
      group_by: 'Sales region',
      aggregates: { function: 'average', column: 'price' },
      order_by: { column: 'price', dir: 'DESC' },
      limit: '1',
      where: null,
    };
    assert.deepEqual(ok(await agentOn(sales())('query', input)).rows, [['South', 8.25]]);
  });

  for (const [query, code, message] of [
    [{ aggregate: [{ fn: 'sum', column: 'item' }] }, 'invalid_argument', /needs numbers.*"pen"/],
    [{ aggregate: [{ fn: 'sum', column: 'day' }] }, 'invalid_argument', /holds dates/],
    [{ aggregate: [{ fn: 'avg' }] }, 'invalid_argument', /needs a column/],
    [{ aggregate: [{ fn: 'percentile', column: 'qty', p: 90 }] }, 'invalid_argument', /0 to 1/],
    [{ groupBy: [{ column: 'price', bucket: 'month' }] }, 'invalid_argument', /needs dates/],
    [{ groupBy: [{ column: 'price', bucket: 0 }] }, 'invalid_argument', /above 0/],
    [{ groupBy: ['region'], select: ['item'] }, 'not_found', /It has: "region"/],
    [{ groupBy: ['region'], aggregate: [{ fn: 'count', as: 'Region' }] }, 'invalid_argument', /Two columns/],
    [{ having: '=TRUE' }, 'invalid_argument', /use "where"/],
    [{ top: { n: 1 } }, 'invalid_argument', /needs an orderBy/],
    [{ select: ['prize'] }, 'not_found', /Nearest: "price"/],
  ]) {
    it(`refuses ${JSON.stringify(query)}`, () => void refused(sales().query(query), code, message));
  }
});

describe('listValues and find', () => {
  it('list values with counts, which a filter takes as they are', async () => {
    const grid = sales();
    const { values } = ok(await grid.execute('grid_list_values', { column: 'region' }));
    assert.deepEqual(values.map(Object.values), [
      ['North', 'North', 2],
      ['South', 'South', 2],
      [null, '', 1],
    ]);
    for (const column of ['region', 'qty', 'day']) {
      for (const { value, count } of ok(await grid.execute('grid_list_values', { column })).values) {
        assert.equal(idsWhere(grid, { column, op: 'in', value: [value] }).length, count);
      }
    }
    const searched = ok(
      await grid.execute('grid_list_values', { column: 'day', search: '2025-0', limit: 1, offset: 1 }),
    );
    assert.deepEqual(searched, {
      values: [{ value: '2025-03-31', text: '2025-03-31', count: 1 }],
      total: 3,
      truncated: true,
    });
  });

  it('find cells row by row in the view, going on from a cell in either direction', async () => {
    const grid = sales({}, { price: { format: '$0.00' } });
    const find = async (input) => {
      const { matches, total, position } = ok(await grid.execute('grid_find', input));
      return `${matches.map(({ cell }) => cell).join()} ${position}/${total}`;
    };
    assert.equal(await find({ text: 'N', matchCase: true }), 'A2,C5 1/2');
    assert.equal(await find({ text: '$4.50', wholeCell: true }), 'D3 1/1');
    assert.equal(await find({ text: 'zz' }), ' 0/0');
    ok(grid.setCell('c', 'item', 'fizz'));
    assert.equal(await find({ text: 'zz' }), 'B4 1/1');
    ok(grid.setView({ sort: [{ columnId: 'price', direction: 'desc' }], hidden: ['qty'] }));
    const inView = { text: 'n', scope: 'view', limit: 3, after: { rowId: 'a', columnId: 'region' } };
    assert.equal(await find(inView), 'B2,B3,A4 3/6');
    assert.equal(await find({ ...inView, backwards: true }), 'B5,B6,A4 1/6');
  });
});

it('shows an agent nothing of a private column', async () => {
  const agent = agentOn(sales({}, { item: { agentReadable: false } }));
  assert.doesNotMatch(JSON.stringify([ok(await agent('query')), ok(await agent('profile'))]), /pen|item/);
  assert.equal(ok(await agent('find', { text: 'pen' })).total, 0);
  assert.equal(ok(await agent('set_view', { search: 'pen' })).rowCount, 0);
  for (const query of [
    { orderBy: ['item'] },
    { groupBy: ['=LEN([@item])'] },
    { where: { column: 'item', op: 'is_null' } },
  ]) {
    refused(await agent('query', query), 'denied');
  }
  refused(await agent('list_values', { column: 'item' }), 'denied');
});

it('describes its tools to models in few bytes', () => {
  const tools = describeGridTools(sales(), { profile: 'compact', include: Object.keys(BUDGETS) });
  assert.match(
    tools.find(({ name }) => name === 'grid_query').input_schema.properties.where.description,
    /starts_with/,
  );
  for (const [name, budget] of Object.entries(BUDGETS)) {
    const { description, input_schema } = tools.find((tool) => tool.name === name);
    const bytes = JSON.stringify({ name, description, input_schema }).length;
    assert.ok(bytes <= budget, `${name} takes ${bytes} bytes`);
  }
});
