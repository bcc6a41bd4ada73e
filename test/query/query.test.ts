import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { describeGridTools } from '../../src/entries/core.js';
import { agentOn, ok, refused } from '../controller/support.js';
import { listOf, sales } from './support.js';

const BUDGETS = { grid_query: 1500, grid_set_view: 900, grid_profile: 300, grid_pivot: 500, grid_split_column: 500 };

const idsWhere = (grid, where) => ok(grid.query({ where, select: ['id'] })).rows.join('');
const matching = (grid, op, value) => ok(grid.query({ where: { column: 'x', op, value } })).rows.flat();

describe('conditions', () => {
  it('read values in the type of the column', () => {
    const grid = sales();
    assert.equal(idsWhere(grid, { column: 'Unit price', op: 'gte', value: '10' }), 'ad');
    assert.equal(idsWhere(grid, { column: 'day', op: 'eq', value: '2025-Q1' }), 'ab');
    assert.equal(idsWhere(grid, { column: 'day', op: 'lte', value: '2025-03' }), 'abd');
    assert.equal(idsWhere(grid, { column: 'day', op: 'gt', value: new Date('2025-03-31') }), 'c');
    assert.equal(idsWhere(grid, { column: 'day', op: 'starts_with', value: '2024' }), 'd');
    assert.equal(idsWhere(grid, { column: 'qty', op: 'in', value: ['n/a', 0] }), 'de');
    assert.deepEqual(matching(listOf('text', ['007', '7', 7]), 'eq', 7), ['7', 7]);
    assert.deepEqual(matching(listOf('text', ['007', '7', 7]), 'eq', '007'), ['007']);
  });

  it('overlook binary residue, and nothing larger', () => {
    const grid = listOf('number', [0.1 + 0.2, 0.30000000000001, 2 ** 53 - 1, 2 ** 53 - 2]);
    assert.deepEqual(matching(grid, 'eq', 0.3), [0.1 + 0.2]);
    assert.deepEqual(matching(grid, 'eq', 2 ** 53 - 2), [2 ** 53 - 2]);
  });

  it('tell blank, empty text and zero apart', () => {
    const grid = listOf('any', [null, '', 0]);
    assert.deepEqual(
      [matching(grid, 'is_null'), matching(grid, 'eq', ''), matching(grid, 'eq', 0)],
      [[null], [''], [0]],
    );
    assert.deepEqual(matching(grid, 'neq', 0), [null, '']);
  });

  it('take the signs of patterns literally', () => {
    assert.deepEqual(matching(listOf('text', ['a.c (1)', 'abc 1']), 'contains', '.C ('), ['a.c (1)']);
  });

  for (const [where, message] of [
    [{ column: 'price', op: 'gt', value: 'cheap' }, /"cheap" can't be compared with the number column "price"/],
    [{ column: 'price', op: 'in', value: [10, 'cheap'] }, /"cheap" can't be compared/],
    [{ column: 'price', op: 'eq', value: '' }, /is_null/],
    [{ column: 'price', op: 'eq', value: [1, 2] }, /use "in"/],
    [{ column: 'day', op: 'eq', value: '31/03/2025' }, /ISO text/],
    [{ column: 'day', op: 'gte', value: 2025 }, /ISO text/],
    [{ column: 'day', op: 'contains', value: 'March' }, /ISO text/],
    [{ column: 'item', op: 'gt', value: 5 }, /convert the column/],
    [{ column: 'qty', op: 'between', value: [5, 1] }, /low is above/],
    [{ column: 'qty', op: 'between', value: 5 }, /\[low, high\]/],
    [{ column: 'qty', op: 'eq' }, /needs a value/],
    [{ not: { column: 'qty', op: 'near', value: 1 } }, /no op "near"/],
    [{ and: [] }, /at least one/],
    [{ and: ['=TRUE'], or: ['=TRUE'] }, /can't have the field/],
    ['=10/[@qty]>1', /#VALUE! in row 4 \(id "d"\)/],
    ['=[@item]', /the text "pen" in row 1/],
  ]) {
    it(`refuse ${JSON.stringify(where)}`, () => void refused(sales().query({ where }), 'invalid_argument', message));
  }

  it('refuse a bound of a kind that an untyped column lacks', () => {
    const where = { column: 'x', op: 'gt', value: '2025-01-01' };
    refused(listOf('any', [45_700, null]).query({ where }), 'invalid_argument', /holds no text/);
    assert.equal(ok(listOf('any', [null]).query({ where })).total, 0);
  });

  it('may come as JSON text, or as a list of which all must hold', () => {
    assert.equal(idsWhere(sales(), '[{"column":"item","op":"=","value":"pen"},"=[@price]>10"]'), 'd');
  });

  it('let an earlier part shield a formula from rows that it would fail on', () => {
    assert.equal(idsWhere(sales(), { and: [{ column: 'qty', op: '>', value: 0 }, '=10/[@qty]>3'] }), 'ab');
  });

  it('are refused past the limit on nesting', () => {
    const nested = (depth) => (depth === 1 ? '=TRUE' : { not: nested(depth - 1) });
    assert.equal(idsWhere(sales(), nested(63)), 'abcde');
    refused(sales().query({ where: nested(66) }), 'limit_exceeded', /nesting/);
  });
});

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
    assert.match(notes[0], /#VALUE! in row 4/);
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

describe('profile', () => {
  it('gives the range, blanks and misfits of numbers', () => {
    assert.deepEqual(ok(listOf('number', [1, 2, 2, null, 'N/A', 7]).profile()).columns, [
      {
        id: 'x',
        type: 'number',
        blanks: 1,
        distinct: 4,
        min: 1,
        max: 7,
        mean: 3,
        median: 2,
        top: [
          [2, 2],
          [1, 1],
          ['N/A', 1],
          [7, 1],
        ],
        misfits: { count: 1, top: [['N/A', 1]] },
      },
    ]);
  });

  it('finds spellings that differ in case, accents, punctuation or one slip', () => {
    const values = [
      ...Array(6).fill('São Paulo'),
      'sao  paulo',
      'Sao Pualo',
      'N.Y.',
      'NY',
      'Iran',
      'Iraq',
      'Unit 1',
      'Unit 2',
    ];
    const [{ spellings, untrimmed }] = ok(listOf('text', values).profile()).columns;
    assert.deepEqual(spellings, {
      count: 2,
      top: [
        [
          ['São Paulo', 6],
          ['sao  paulo', 1],
          ['Sao Pualo', 1],
        ],
        [
          ['N.Y.', 1],
          ['NY', 1],
        ],
      ],
    });
    assert.equal(untrimmed.count, 1);
  });

  it('notices numbers and dates that are kept as text', () => {
    const looksLike = (values) => ok(listOf('text', values).profile()).columns[0].looksLike;
    assert.deepEqual([['$1,200', '35'], ['3/4/2025', 'May 5, 2024'], ['00420', '00421'], []].map(looksLike), [
      'number',
      'date',
      undefined,
      undefined,
    ]);
  });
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
    assert.equal(await find({ text: 'N', matchCase: true }), 'A1,C4 1/2');
    assert.equal(await find({ text: '$4.50', wholeCell: true }), 'D2 1/1');
    assert.equal(await find({ text: 'zz' }), ' 0/0');
    ok(grid.setCell('c', 'item', 'fizz'));
    assert.equal(await find({ text: 'zz' }), 'B3 1/1');
    ok(grid.setView({ sort: [{ columnId: 'price', direction: 'desc' }], hidden: ['qty'] }));
    const inView = { text: 'n', scope: 'view', limit: 3, after: { rowId: 'a', columnId: 'region' } };
    assert.equal(await find(inView), 'B1,B2,A3 3/6');
    assert.equal(await find({ ...inView, backwards: true }), 'B4,B5,A3 1/6');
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

describe('dates written as ISO text in formulas', () => {
  it('are dates in a condition, on either side and at any depth', () => {
    const grid = sales();
    assert.equal(idsWhere(grid, '=[@day]>="2025-03-31"'), 'bc');
    assert.equal(idsWhere(grid, '"2025-03-31"=[@day]'), 'b');
    assert.equal(idsWhere(grid, '=AND([@day]+1>"2025-03-31",[@day]<"2025-03-31T12:00",[@item]="ink")'), 'b');
    assert.equal(idsWhere(grid, '=[@day]>"1850-01-01"'), 'abcde');
    assert.equal(idsWhere(grid, '=[@day]="N/A"'), '');
    assert.equal(idsWhere(grid, '=TEXT([@day],"yyyy-mm-dd")="2025-03-31"'), 'b');
    assert.equal(ok(grid.deleteRows({ where: '=AND([@day]<>"",[@day]<"2025-01-01")' })).rowsAffected, 1);
  });

  it('are refused when spelt another way', () => {
    for (const where of ['=[@day]<"3/4/2025"', '=[@day]="2025-03"', '=[@day]<"March"'])
      refused(sales().deleteRows({ where }), 'invalid_argument', /compares a date with the text/);
  });

  it('are dates in aggregates, updates and columns', () => {
    const formula = '=IF([@day]>="2025-03-31",1,0)';
    const grid = sales({}, { qty: { formula } });
    ok(grid.addColumn({ id: 'late', formula }));
    ok(grid.updateRows({ set: [{ column: 'price', formula }] }));
    const aggregate = [{ formula }, { column: 'qty' }, { column: 'late' }, { column: 'price' }];
    assert.deepEqual(ok(grid.query({ aggregate: aggregate.map((term) => ({ fn: 'sum', ...term })) })).rows, [
      [2, 2, 2, 2],
    ]);
  });

  it('never pass for the dates of a computed column', () => {
    const def = { id: 'first', type: 'date', formula: '=TEXT([@day],"yyyy-mm")&"-01"' };
    refused(sales().addColumn(def), 'invalid_argument', /DATEVALUE/);
  });

  it('are what an update stores for a date in a text column', () => {
    const grid = sales();
    ok(grid.updateRows({ rowIds: ['a'], set: [{ column: 'item', formula: '=[@day]+1' }] }));
    assert.equal(ok(grid.getCell('a', 'item')).value, '2025-01-16');
  });
});

it('takes a condition on the row id, though no column shows it', () => {
  const grid = sales();
  assert.equal(idsWhere(grid, { column: 'id', op: 'in', value: ['d', 'b'] }), 'bd');
  ok(grid.setFilter({ column: 'id', op: 'neq', value: 'a' }));
  assert.equal(ok(grid.query({ scope: 'view', select: ['id'] })).rows.join(''), 'bcde');
});
