import assert from 'node:assert/strict';
import { test } from 'node:test';
import { textOf } from '../../src/agent/loop/messages.js';
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { createProvider } from '../../src/entries/providers.js';

const columns = [
  { id: 'customer', header: 'Customer name' },
  { id: 'region', header: 'Region' },
  { id: 'price', header: 'Unit price ($)', type: 'number' },
  { id: 'cost', header: 'Unit cost', type: 'number' },
  { id: 'day', header: 'Order date', type: 'date' },
];
const rows = [
  [' ada  lovelace', 'West', 100, 60, '2025-01-05'],
  ['Bo', 'East', 30, 10, '2025-01-20'],
  ['Bo', 'East', 30, 10, '2025-01-20'],
  ['Cy', 'West', 'N/A', 5, '2025-02-01'],
  ['Di', 'Trinidad and Tobago', null, 1, '2025-03-01'],
];

function setUp(options = {}) {
  const controller = createGridController({ columns, rows: structuredClone(rows), approval: 'never', ...options });
  const loop = createAgentLoop({ controller, send: createProvider({ kind: 'demo' }) });
  const column = (id, scope = 'all') => controller.getData({ scope }).value.rows.map((row) => row[id]);
  async function ask(request) {
    const before = loop.getState().messages.length;
    await loop.send(request);
    assert.equal(loop.getState().error, null);
    const turn = loop.getState().messages.slice(before);
    const replies = turn.filter(({ role }) => role === 'assistant').flatMap(({ content }) => content);
    const output = turn.findLast(({ role }) => role === 'tool')?.content[0].output;
    return { text: textOf(replies), replies, output, rows: output?.value?.rows };
  }
  return { controller, ask, column };
}

const answers = [
  [
    'Total price by region',
    [
      ['West', 100],
      ['East', 60],
      ['Trinidad and Tobago', null],
    ],
    /West.*100/,
  ],
  ['what is the average unit cost?', [[17.2]], /17\.2/],
  [
    'sum of cost by month',
    [
      ['2025-01', 80],
      ['2025-02', 5],
      ['2025-03', 1],
    ],
    /2025-01/,
  ],
  ['show me cost by region where region is East', [['East', 20]], /20/],
  ['how many customers are there?', [[4]], /4/],
  ['max cost where region is East', [[10]], /10/],
  ['How many rows where cost between 5 and 10 and region is not West', [[2]], /2/],
  ['count rows where price is blank or cost>=60', [[2]], /2/],
  ['count rows where region is "Trinidad and Tobago"', [[1]], /1/],
  ['count rows where order date is after 2025-01-31', [[2]], /2/],
  [
    'top 2 customers by cost',
    [
      [' ada  lovelace', 60],
      ['Bo', 20],
    ],
    /ada/,
  ],
  ['Top 1 rows by Unit price ($)', [[' ada  lovelace', 'West', 100]], /100/],
  ['lowest price', [['Bo', 'East', 30]], /30/],
];
for (const [request, expected, words] of answers) {
  test(`answers "${request}"`, async () => {
    const { rows, text } = await setUp().ask(request);
    assert.deepEqual(rows, expected);
    assert.match(text, words);
  });
}

const changes = [
  ['Raise prices by 5% where region is West', 'price', [105, 30, 30, 'N/A', null]],
  ['please lower the unit price by 10', 'price', [90, 20, 20, 'N/A', null]],
  ['remove duplicates', 'cost', [60, 10, 5, 1]],
  ['remove duplicates by region', 'cost', [60, 10, 1]],
  ['delete rows where cost < 10', 'cost', [60, 10, 10]],
  ['set region to 007 where customer is Bo', 'region', ['West', '007', '007', 'West', 'Trinidad and Tobago']],
  ['trim customer, then title case customer', 'customer', ['Ada Lovelace', 'Bo', 'Bo', 'Cy', 'Di']],
  ['trim and upper case customer', 'customer', ['ADA LOVELACE', 'BO', 'BO', 'CY', 'DI']],
  ['fill blank prices with 0', 'price', [100, 30, 30, 'N/A', 0]],
  ['add column Double = Unit cost * 2', 'double', [120, 20, 20, 10, 2]],
  ['raise cost by 1; undo', 'cost', [60, 10, 10, 5, 1]],
  ['sort by cost ascending', 'cost', [1, 5, 10, 10, 60]],
  ['show rows where customer starts with b', 'cost', [10, 10]],
  ['filter cost > 10, then clear the filter', 'cost', [60, 10, 10, 5, 1]],
];
for (const [request, id, expected] of changes) {
  test(`carries out "${request}"`, async () => {
    const { ask, column } = setUp();
    assert.equal((await ask(request)).output.ok, true);
    assert.deepEqual(column(id, 'view'), expected);
  });
}

test('changes nothing when any part of a request is unclear', async () => {
  const { ask, controller } = setUp();
  const unclear = [
    ['raise price by 5% for Widgets', /can't read the condition/],
    ['raise price by 5% except in the West', /not a language model/],
    ['raise prise by 5%', /no column.*Unit price/],
    ['raise price by 5%, then make coffee', /Total Unit price \(\$\) by Customer name/],
  ];
  for (const [request, words] of unclear) assert.match((await ask(request)).text, words);
  assert.equal(controller.revision, 0);
});

test('asks which column is meant, with choices that work as requests', async () => {
  const { ask } = setUp();
  const [{ name, input }] = (await ask('total unit')).replies;
  assert.deepEqual([name, input.choices], ['ask_user', ['total Unit price ($)', 'total Unit cost']]);
  assert.deepEqual((await ask(input.choices[1])).rows, [[86]]);
});

test('says that a change is only proposed, or why it was refused', async () => {
  assert.match((await setUp({ approval: 'writes' }).ask('raise cost by 1%')).text, /proposed a change to 5 rows/);
  assert.match((await setUp({ readOnly: true }).ask('raise cost by 1%')).text, /not done.*read-only/);
});

test('says what kind of change it proposed', async () => {
  const said = async (request) => (await setUp({ approval: 'writes' }).ask(request)).text;
  assert.match(await said('Trim and title-case customer'), /change to 1 row\./);
  assert.match(await said('remove duplicates'), /deletion of 1 row\./);
  assert.match(await said('add column Double = cost * 2'), /new column, \*\*Double/);
  assert.match(await said('pivot cost by region and month'), /new sheet, \*\*Pivot/);
});

test('says that an undo is only proposed, or that it withdrew a proposal', async () => {
  const { ask, controller } = setUp({ approval: 'writes' });
  await ask('raise cost by 1%');
  assert.match((await ask('undo')).text, /withdrew my last change/);
  await ask('raise cost by 1%');
  controller.draft.accept();
  assert.match((await ask('undo')).text, /proposed taking back/);
});

test('removes no rows as duplicates that may differ in a private column', async () => {
  const { ask, controller, column } = setUp();
  controller.updateColumn('cost', { agentReadable: false });
  assert.match((await ask('remove duplicates')).text, /not done.*private.*compared\.$/);
  assert.equal(column('region').length, 5);
});

test('groups the view, and resets it', async () => {
  const { ask, controller } = setUp();
  await ask('Group by region');
  assert.deepEqual(controller.getSchema().view.groupBy, ['region']);
  await ask('reset the view');
  assert.equal(controller.getSchema().view.groupBy, undefined);
});

test('works on columns with awkward names', async () => {
  const awkward = { columns: [{ id: "a[1] #'x", type: 'number' }, { id: 'größe' }], rows: [[2, 'L']] };
  const { ask, column } = setUp(awkward);
  await ask("raise a[1] #'x by 50% where Größe is L");
  assert.deepEqual(column("a[1] #'x"), [3]);
});
