import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createAgentLoop, createGridController } from '../../src/entries/core.js';
import { ok } from '../controller/support.js';

/** Plays replies, each a list of `[tool, input]`, and gives the last request and the calls' outputs. */
async function play(controller, replies, options = {}) {
  let request;
  const waiting = [...replies];
  const send = async (asked) => {
    request = structuredClone({ tools: asked.tools, messages: asked.messages });
    const calls = waiting.shift();
    if (!calls) return { content: [{ type: 'text', text: 'Done.' }], stop_reason: 'end_turn' };
    const use = ([name, input], i) => ({
      type: 'tool_use',
      id: `c${waiting.length}_${i}`,
      name: `grid_${name}`,
      input,
    });
    return { content: calls.map(use), stop_reason: 'tool_use' };
  };
  await createAgentLoop({ controller, send, ...options }).send('Go.');
  const outputs = request.messages.flatMap(({ role, content }) =>
    role === 'tool' ? content.map(({ output }) => output) : [],
  );
  const report = (tag) =>
    JSON.parse(new RegExp(`<${tag}>(.*?)</${tag}>`).exec(request.messages[0].content)?.[1] ?? 'null');
  return { request, outputs, report };
}

async function orders() {
  const controller = createGridController();
  const write = async (range, input) => ok(await controller.execute('grid_write_range', { range, ...input }));
  await write('B2', {
    values: [
      ['item', 'units', 'price', 'cost'],
      ['pen', 2, 3],
      ['ink', 4, 5],
    ],
  });
  await write('E3:E4', { formula: '=C3*D3' });
  await write('K1', { formula: '=100/SUM(E3:E4)' });
  ok(controller.setName('Costs', '=$E$3:$E$4'));
  return controller;
}

describe('the first request', () => {
  test('outlines the workbook, and shows its cells with each filled formula once', async () => {
    const { report } = await play(await orders(), []);
    assert.equal(report('grid_structure').sheets[0].usedRange, 'B1:K4');
    assert.deepEqual(Object.keys(report('grid_structure').names), ['Costs']);
    const { cells, formulas } = report('grid_cells').Sheet1;
    assert.deepEqual(cells.B4, ['ink', 4, 5, 20]);
    assert.deepEqual(formulas, { K1: '=100/SUM(E3:E4)', 'E3:E4': '=C3*D3' });
  });

  test('shows none of an app’s records', async () => {
    const { request } = await play(createGridController({ rows: [{ item: 'Jam' }] }), []);
    assert.doesNotMatch(JSON.stringify(request.messages), /Jam/);
  });

  test('shows no cells where the host judges each call or forbids reading', async () => {
    for (const options of [{ onBeforeTool: () => true }, { toolFilter: (name) => name !== 'grid_read_range' }])
      assert.equal((await play(await orders(), [], options)).report('grid_cells'), null);
  });

  test('tells nothing that is on a sheet that authorize refuses', async () => {
    const controller = createGridController({
      authorize: ({ source, sheet }) => source.kind !== 'agent' || sheet !== 'Pay' || 'No.',
    });
    ok(controller.addSheet({ name: 'Pay' }));
    ok(
      await controller.execute('grid_write_range', {
        range: 'Pay!A1',
        values: [
          ['secret', 'secret2'],
          ['secret3', 98765],
        ],
      }),
    );
    ok(await controller.execute('grid_write_range', { range: 'Pay!D9', formula: '="secret4"&Sheet1!A1' }));
    const { request } = await play(controller, [[['write_range', { range: 'A1', values: [[1]] }]]]);
    assert.doesNotMatch(JSON.stringify(request.messages), /secret|98765/);
  });

  test('tells where the columns of a long sheet end', async () => {
    const controller = createGridController();
    ok(await controller.execute('grid_write_range', { range: 'A1:A3000', values: [['a']] }));
    ok(await controller.execute('grid_write_range', { range: 'C1:C700', values: [['c']] }));
    assert.deepEqual((await play(controller, [])).report('grid_cells').Sheet1.columnsEndAtRow, { C: 700 });
  });

  test('lists the range tools within 12,000 bytes', async () => {
    const { tools } = (await play(await orders(), [])).request;
    for (const name of 'write_range fill_range sort_range paste_range insert_cells delete_cells evaluate add_sheet run_script'.split(
      ' ',
    ))
      assert.ok(
        tools.some((tool) => tool.name === `grid_${name}`),
        name,
      );
    assert.ok(Buffer.byteLength(JSON.stringify(tools)) <= 12_000);
  });
});

describe('a write', () => {
  test('answers with its cells, what it overwrote, what moved and new errors', async () => {
    const { outputs } = await play(await orders(), [[['write_range', { range: 'C3:C4', values: [[0]] }]]]);
    const { cells, overwritten, downstream, newErrors } = ok(outputs[0]).outcome.Sheet1;
    assert.deepEqual(cells, { C3: [0], C4: [0] });
    assert.deepEqual(overwritten.first, { C3: 2, C4: 4 });
    assert.deepEqual([downstream.count, downstream.first.E4], [3, [20, 0]]);
    assert.match(newErrors.first.K1, /^#DIV\/0!/);
  });

  test('tells what an array needs to spill, and which text only looks like a date', async () => {
    const time = '2024-02-21 09:58:34.595555';
    const { outputs } = await play(await orders(), [
      [
        ['write_range', { range: 'A3', formula: '=SEQUENCE(1,3)' }],
        ['write_range', { range: 'H9', values: [[`'${time}`]], typed: true }],
      ],
    ]);
    assert.match(ok(outputs[0]).outcome.Sheet1.newErrors.first.A3, /A3:C3/);
    assert.deepEqual(ok(outputs[1]).outcome.Sheet1.cells, { H9: [time] });
    assert.deepEqual(ok(outputs[1]).outcome.Sheet1.datesAsText, ['H9']);
  });

  test('shows the rows that a sort moved', async () => {
    const controller = createGridController();
    ok(await controller.execute('grid_write_range', { range: 'A1', formula: '=SEQUENCE(900)', asValues: true }));
    const sort = { range: 'A500:A501', by: [{ column: 'A', direction: 'desc' }], hasHeader: false };
    const { outputs } = await play(controller, [[['sort_range', sort]]]);
    assert.deepEqual(ok(outputs[0]).outcome.Sheet1.cells, { A499: [499], A500: [501], A501: [500], A502: [502] });
  });

  test('of a formula’s results may read its own range', async () => {
    const { outputs } = await play(await orders(), [
      [['write_range', { range: 'B3:B4', formula: '=UPPER(B3)', asValues: true }]],
    ]);
    assert.deepEqual(ok(outputs[0]).outcome.Sheet1.cells, { B3: ['PEN'], B4: ['INK'] });
  });

  test('of an array’s results fills a range of its size, and is refused over any other', async () => {
    const controller = createGridController();
    const write = (range, formula) => controller.execute('grid_write_range', { range, formula, asValues: true });
    ok(await write('A1:B2', '=SEQUENCE(2,2)'));
    assert.match((await write('A1:B3', '=SEQUENCE(2,2)')).message, /isn't the size of A1:B3/);
    assert.match((await write('A1:A2', '=SEQUENCE(ROW())')).message, /isn't the size of A1:A2/);
    assert.deepEqual(ok(controller.readRange({ range: 'A1:B2' })).values, [
      [1, 2],
      [3, 4],
    ]);
  });

  test('doesn’t run after a failed call of its reply, though reads and later replies do', async () => {
    const write = ['write_range', { range: 'C3', values: [[9]] }];
    const read = ['evaluate', { formula: '=C3' }];
    const { outputs } = await play(await orders(), [
      [['read_range', { range: 'Nowhere!A1' }], write, read],
      [write, read],
    ]);
    assert.deepEqual(
      outputs.map(({ code }) => code),
      ['not_found', 'cancelled', undefined, undefined, undefined],
    );
    assert.deepEqual([outputs[2].value, outputs[4].value], [{ value: 2 }, { value: 9 }]);
  });
});

test('nothing that a model is told depends on a private value', async () => {
  const calls = [
    ['read_range', { range: 'A1:H9', formats: true }],
    ['read_range', { range: 'A:H', display: true }],
    ['get_workbook', { cells: true }],
    ...['=SUM(C2:C4)', '=IFERROR(D2,0)', '=COUNTA(A1:H9)', '=ISERROR(F1)', '=INDIRECT("C2")', '=G3'].map((formula) => [
      'evaluate',
      { formula },
    ]),
    ['write_range', { range: 'B2:B4', values: [[0]] }],
    ['write_range', { range: 'J2:J4', formula: '=IF(C2>5,1,2)' }],
    ['write_range', { range: 'K2:K4', formula: '=IFERROR(D2,1)', asValues: true }],
    ['compare', { table: 'A1:D3', with: 'A1:D4', on: ['name'] }],
    ['compare', { table: 'A1:C3', with: 'A1:C4', on: ['name'] }],
    ['unpivot', { table: 'A1:D4', keep: ['name'] }],
    ['unpivot', { table: 'A1:C4', keep: ['name'] }],
    ['insert_cells', { range: '3:3' }],
    ['delete_cells', { range: '2:2' }],
  ];
  const told = async (pays) => {
    const controller = createGridController({
      columns: [
        { id: 'name' },
        { id: 'days' },
        { id: 'pay', type: 'number', agentReadable: false },
        { id: 'rate', type: 'number', formula: '=[@pay]/[@days]' },
      ],
      rows: pays.map((pay, i) => ({ id: `r${i}`, name: `n${i}`, days: i + 1, pay })),
    });
    ok(
      controller.writeCells([
        { cell: 'F1', formula: '=1/SUM(C2:C4)' },
        { cell: 'G1', formula: '=SEQUENCE(1+C2)' },
      ]),
    );
    return (
      await play(
        controller,
        calls.map((call) => [call]),
      )
    ).request.messages;
  };
  assert.deepEqual(await told([7, 8, 9]), await told([0, null, 0]));
});
