import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { createGridController } from '../../src/entries/core.js';
import { guardText, parseTsv, unguardText, writeTsv } from '../../src/operations/clipboard/tsv.js';
import { column, dump, grid, ok, people, refused, withSpare } from '../controller/support.js';

const SEEDED = { seed: 5, numRuns: 300 };

function sheet(rows, options = {}) {
  const columns = rows[0].map((_, i) => ({ id: 'abcdef'[i], type: 'any' }));
  const controller = createGridController({ columns, rows, approval: 'never', ...options });
  const run = async (tool, input, caller = controller) => {
    const result = await caller.execute(`grid_${tool}`, input);
    assert.ok(result.ok, result.message);
    return result.value;
  };
  const read = (range) => controller.readRange({ range }).value;
  return { controller, run, values: (range) => read(range).values, formulas: (range) => read(range).formulas };
}

it('tab-separated text reads back as it was written', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', ' ', '"', '\t', '\n', 'é') });
  const table = fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(table, (rows) => assert.deepEqual(parseTsv(writeTsv(rows)), rows)),
    SEEDED,
  );
});

it('tab-separated text from other programs', () => {
  assert.deepEqual(parseTsv('\ufeffa\tb\r\n'), [['a', 'b']]);
  assert.deepEqual(parseTsv('"5" nails\t"open\rx\t'), [
    ['"5" nails', '"open'],
    ['x', ''],
  ]);
  assert.deepEqual(parseTsv('"x\r\ny"\tz\n\n'), [['x\ny', 'z'], ['']]);
});

it('guarded text never starts a formula, and comes back whole', () => {
  const text = fc.string({ unit: fc.constantFrom("'", '=', '+', '(', 'a', '1') });
  fc.assert(
    fc.property(text, (original) => {
      const guarded = guardText(original);
      assert.doesNotMatch(guarded, /^=|^\+.*\(/);
      assert.equal(unguardText(guarded) ?? guarded, original);
    }),
    SEEDED,
  );
});

const SERIES = [
  [[7], [7, 7, 7]],
  [
    [0.3, 0.2],
    [0.1, 0, -0.1],
  ],
  [
    [1, 2, 4],
    [5.33333333333333, 6.83333333333333, 8.33333333333333],
  ],
  [['Item 9'], ['Item 10', 'Item 11', 'Item 12']],
  [
    ['007x', '009x'],
    ['011x', '013x', '015x'],
  ],
  [['FRI'], ['SAT', 'SUN', 'MON']],
  [
    ['September', 'November'],
    ['January', 'March', 'May'],
  ],
  [['Q3'], ['Q4', 'Q1', 'Q2']],
  [['2024-02-28'], ['2024-02-29', '2024-03-01', '2024-03-02']],
  [
    ['2023-11-30', '2023-12-30'],
    ['2024-01-30', '2024-02-29', '2024-03-30'],
  ],
  [
    ['yes', 2],
    ['yes', 2, 'yes'],
  ],
];

for (const [seeds, expected] of SERIES) {
  it(`a fill goes on from ${seeds.join(', ')}`, async () => {
    const down = sheet(seeds.map((seed) => [seed]));
    await down.run('fill_range', { range: `A2:A${seeds.length + 4}`, sourceCount: seeds.length });
    assert.deepEqual(down.values('A2:A').flat(), [...seeds, ...expected]);
    const right = sheet([seeds]);
    await right.run('fill_range', {
      range: `A2:${'DEF'[seeds.length - 1]}2`,
      sourceCount: seeds.length,
      direction: 'right',
    });
    assert.deepEqual(right.values('2:2').flat(), [...seeds, ...expected]);
  });
}

it('a fill goes upward, shifts formulas and carries formats', async () => {
  const { controller, run, values, formulas } = sheet([
    [null, null],
    [null, null],
    [10, null],
    [12, null],
  ]);
  await run('fill_range', { range: 'A2:A5', direction: 'up', sourceCount: 2 });
  await run('enter_text', { range: 'B2', text: '=A2+$A$2' });
  ok(controller.setFormat({ range: 'B2', numberFormat: '0.0' }));
  await run('fill_range', { range: 'B2:B5' });
  assert.deepEqual(values('A2:B'), [
    [6, 12],
    [8, 14],
    [10, 16],
    [12, 18],
  ]);
  assert.equal(formulas('B5').B5, '=A5+$A$2');
  assert.deepEqual(controller.readRange({ range: 'B5', display: true }).value.values, [['18.0']]);
  assert.equal((await controller.execute('grid_fill_range', { range: 'A2' })).code, 'invalid_argument');
});

it('a paste repeats over a range that is a whole number of it, but not down a whole column', async () => {
  const { run, values } = sheet(Array.from({ length: 5 }, () => [0, 0]));
  await run('paste_range', { range: 'A2:A5', text: '1\n2' });
  await run('paste_range', { range: 'B:B', text: 'b\n2' });
  assert.deepEqual(values('A2:B'), [
    [1, 2],
    [2, 0],
    [1, 0],
    [2, 0],
    [0, 0],
  ]);
});

it('a paste that one cell refuses changes nothing', async () => {
  const columns = [{ id: 'a', type: 'number', validate: (value) => value < 10 || 'Too large.' }];
  const { controller, values } = sheet([[1], [2]], { columns });
  const result = await controller.execute('grid_paste_range', { range: 'A2', text: '5\n6\n70' });
  assert.equal(result.code, 'validation_failed');
  assert.deepEqual(values('A2:A'), [[1], [2]]);
});

it('a move onto itself loses nothing, and formulas keep their meaning', async () => {
  const { run, values, formulas } = sheet([
    [1, null],
    [1, null],
    [3, null],
    [null, null],
  ]);
  await run('enter_text', { range: 'B2', text: '=SUM(A2:A4)*A4+SUM(A:A)' });
  await run('paste_range', { range: 'A3', from: 'A2:A4', move: true });
  await run('paste_range', { range: 'B5', from: 'B2', move: true });
  assert.deepEqual(values('A2:B'), [
    [null, null],
    [1, null],
    [1, null],
    [3, 20],
  ]);
  assert.deepEqual(formulas('A:B'), { B5: '=SUM(A3:A5)*A5+SUM(A:A)' });
});

it('a date stays that day in a column of another type', async () => {
  const { run, values } = sheet([['2024-03-10', null]], {
    columns: [
      { id: 'a', type: 'date' },
      { id: 'b', type: 'text' },
    ],
  });
  await run('paste_range', { range: 'B2', from: 'A2' });
  assert.deepEqual(values('A2:B2'), [['2024-03-10', '2024-03-10']]);
});

it('clearing rows passes over computed columns', async () => {
  const { controller, run, values } = sheet([[2]], { columns: [{ id: 'a' }, { id: 'b', formula: '=[@a]+1' }] });
  await run('clear_range', { range: '2:2' });
  assert.deepEqual(values('2:2'), [[null, 1]]);
  assert.equal((await controller.execute('grid_clear_range', { range: 'C10' })).ok, true);
  assert.equal(controller.getData().value.total, 1);
});

it('an agent can’t copy private cells, nor reach them by shifting a person’s formula', async () => {
  const columns = [
    { id: 'open' },
    { id: 'secret', agentReadable: false },
    { id: 'c', type: 'any' },
    { id: 'd', type: 'any' },
  ];
  const { controller, run, values } = sheet([[1, 4242, null, null]], { columns });
  const agent = controller.as({ kind: 'agent' });
  await run('enter_text', { range: 'C2', text: '=A2' });
  assert.equal((await agent.execute('grid_paste_range', { range: 'D2', from: 'B2' })).code, 'denied');
  ok(await agent.execute('grid_fill_range', { range: 'C2:D2', direction: 'right' }));
  if (controller.draft) ok(controller.draft.accept());
  assert.deepEqual(values('D2'), [[{ error: '#DENIED!' }]]);
});

it('commits the valid cells of setCells as one step and reports the rest', () => {
  const controller = grid({}, { age: { validate: (age) => age > 0 || 'must be positive' } });
  const patches = [
    ['a', 'age', 1],
    ['b', 'age', -1],
    ['zz', 'age', 1],
    ['c', 'name', 'C'],
  ];
  const { rejected } = ok(controller.setCells(patches.map(([rowId, columnId, value]) => ({ rowId, columnId, value }))));
  assert.deepEqual(
    rejected.map(({ rowId, code }) => [rowId, code]),
    [
      ['b', 'validation_failed'],
      ['zz', 'not_found'],
    ],
  );
  ok(controller.undo());
  assert.deepEqual(controller.rows, people().rows);
});

it('grows the sheet for a write past its edge, and undo shrinks it', () => {
  const controller = grid();
  const before = dump(controller);
  ok(
    controller.writeCells({
      cells: [
        { cell: 'F6', formula: '=SUM(C:C)' },
        { cell: 'E5', value: '=not a formula' },
      ],
    }),
  );
  assert.deepEqual(ok(controller.readRange({ range: 'E5:F6' })).values, [
    ['=not a formula', null],
    [null, 102],
  ]);
  ok(controller.undo());
  assert.deepEqual(dump(controller), before);
});

it('lets the last write to a cell win', () => {
  const controller = grid();
  const cells = [
    { cell: 'C2', formula: '=1' },
    { cell: 'C2', value: 2 },
    { cell: 'C3', value: 3 },
    { cell: 'C3', formula: '=4' },
  ];
  ok(controller.writeCells({ cells }));
  assert.deepEqual(ok(controller.readRange({ range: 'C2:C3' })), { values: [[2], [4]], formulas: { C3: '=4' } });
});

it('formats a column, and a cell over it', () => {
  const controller = grid();
  ok(controller.setFormat({ range: 'C:C', numberFormat: '0.00' }));
  ok(controller.setFormat({ range: 'C3', numberFormat: '0.0' }));
  ok(controller.addRow({ age: 1 }));
  const shown = () => ok(controller.readRange({ range: 'C2:C', display: true })).values.flat();
  assert.deepEqual(shown(), ['36.00', '25.0', '41.00', '1.00']);
  ok(controller.setFormat({ range: 'C2', clear: true }));
  assert.equal(shown()[0], '36');
  ok(controller.setFormat({ range: 'age', numberFormat: '000' }));
  assert.deepEqual(shown(), ['036', '025', '041', '001']);
  refused(controller.setFormat({ range: 'A2', color: 'url(x)' }), 'invalid_argument', /colour/);
});

it('keeps every value that is written over the spill which showed it', async () => {
  const writes = [
    ['grid_update_rows', { set: [{ column: 'x', formula: '=[@x]' }] }],
    ['grid_paste_range', { range: 'E2', text: '1\n2\n3' }],
  ];
  for (const [tool, input] of writes) {
    const controller = withSpare();
    ok(controller.setFormula('a', 'x', '=SEQUENCE(3)'));
    ok(await controller.execute(tool, input));
    assert.deepEqual(column(controller, 'x'), [1, 2, 3], tool);
  }
});

it('copies a spill as its formula alone, and spilled cells without it as values', async () => {
  const copies = [
    ['grid_paste_range', { from: 'E2:E4', range: 'F2' }, [1, 2, 3]],
    ['grid_paste_range', { from: 'E2:E4', range: 'F2', move: true }, [1, 2, 3]],
    ['grid_fill_range', { range: 'E2:F4', direction: 'right' }, [1, 2, 3]],
    ['grid_paste_range', { from: 'E3:E4', range: 'F2' }, [2, 3, null]],
  ];
  for (const [tool, input, expected] of copies) {
    const controller = withSpare();
    ok(controller.addColumn({ id: 'y', type: 'any' }));
    ok(controller.setFormula('a', 'x', '=SEQUENCE(3)'));
    ok(await controller.execute(tool, input));
    assert.deepEqual(column(controller, 'y'), expected, JSON.stringify(input));
  }
});

it('writes a date into a column of choices as a date reads', () => {
  const controller = grid({}, { team: { type: 'select' } });
  ok(controller.updateRows({ set: [{ column: 'team', formula: '=[@hired]' }] }));
  assert.equal(column(controller, 'team')[0], '2020-03-01');
});
