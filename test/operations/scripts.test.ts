import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createGridController, describeGridTools } from '../../src/entries/core.js';
import { runInSandbox } from '../../src/operations/script/engine/sandbox.js';

const people = (salaries = [50, 70], options = {}) =>
  createGridController({
    approval: 'never',
    columns: [
      { id: 'name' },
      { id: 'hired', type: 'date' },
      { id: 'days', type: 'number' },
      { id: 'salary', agentReadable: false },
      { id: 'grade', agentWritable: false },
    ],
    rows: [
      ['Ada', '2020-03-01', 3, salaries[0], 'A'],
      ['=Bo', '2021-12-31', null, salaries[1], 'B'],
    ],
    ...options,
  });
const run = (grid, code, input = {}, options = {}) =>
  grid.as({ kind: 'agent', name: 'a' }).execute('grid_run_script', { code, ...input }, options);
const valuesOf = (grid, range) => grid.readRange(range).value.values;

describe('a script', () => {
  test('reads and writes blocks, as one undo step', async () => {
    const grid = people();
    const { value } = await run(
      grid,
      `const rows = await grid.getValues('A2:C4');
      console.log('read', rows.length);
      await grid.setValues('G1', rows.map(([, hired, days]) => [days * 2, hired && new Date(new Date(hired).getFullYear(), 0, 5)]));
      grid.setFormulas('I1:I2', [['=G1+1'], [7]]);
      return [rows, await grid.getValues('G1:I2'), await grid.getFormulas('I1')];`,
    );
    assert.deepEqual(value.result, [
      [
        ['Ada', '2020-03-01', 3],
        ['=Bo', '2021-12-31', null],
        [null, null, null],
      ],
      [
        [6, '2020-01-05', 7],
        [0, '2021-01-05', 7],
      ],
      [['=G1+1']],
    ]);
    assert.deepEqual([value.status, value.logs, grid.history.length], ['applied', ['read 3'], 1]);
    grid.undo();
    assert.deepEqual(valuesOf(grid, 'G1'), [[null]]);
  });

  test('has the controller’s methods, and waits in a draft like any write', async () => {
    const grid = people(undefined, { approval: 'writes' });
    const { value } = await run(
      grid,
      `await grid.addColumn({ id: 'twice', formula: '=[@days]*2' }, { at: 3 });
      await grid.writeCells([{ cell: 'C3', value: 4 }]);
      const read = await grid.execute('grid_read_range', { range: 'D2:D3' });
      return [read.ok, read.value.values, (await grid.readRange('C3')).values, (await grid.getSchema()).rowCount];`,
    );
    assert.deepEqual([value.status, value.result], ['staged', [true, [[6], [8]], [[4]], 2]]);
    assert.deepEqual(valuesOf(grid, 'C3'), [[null]]);
  });

  test('writes text as text, on the sheet that the call names', async () => {
    const grid = people(undefined, { sheets: [{ name: 'Other' }] });
    const { value } = await run(grid, `await grid.setValues('A1', [['=1+1']])`, { sheet: 'Other' });
    assert.deepEqual(valuesOf(grid, 'Other!A1'), [['=1+1']]);
    assert.match(value.note, /setFormulas/);
  });

  test('keeps nothing in a dry run', async () => {
    const grid = people();
    const { value } = await run(grid, `await grid.setValues('C2', [[9]]); return grid.getValues('C2')`, {
      dryRun: true,
    });
    assert.deepEqual([value.status, value.result, valuesOf(grid, 'C2')], ['preview', [[9]], [[3]]]);
  });

  test('runs loops, and text that looks like one, as they are written', async () => {
    const code = `let n = 0;
      for (let i = 0, stop = () => { ; return 3; }; i < stop(); i++) n++;
      do n++; while (n < 5)
      for (const x of [1]) for (;;) { n += x; break; }
      return [n, 'while (a)', /for(;;)/.source, \`for (;\${Symbol.for('k').description};)\`];`;
    assert.deepEqual((await run(people(), code)).value.result, [6, 'while (a)', 'for(;;)', 'for (;k;)']);
  });

  test('has nothing but the grid', async () => {
    const names = ['fetch', 'process', 'require', 'postMessage', 'setTimeout', 'WebAssembly', 'std', 'os'];
    const { value } = await run(people(), `return ${JSON.stringify(names)}.filter((name) => name in globalThis)`);
    assert.deepEqual(value.result, []);
  });
});

describe('a script that fails names its line and changes nothing', () => {
  const cases = [
    ['a throw', `throw new Error('No.')`, 'invalid_argument', /Error: No\./],
    ['bad syntax', `const = 1`, 'invalid_argument', /SyntaxError/],
    ['recursion', `(function again() { again() + 1 })()`, 'invalid_argument', /stack overflow/],
    ['one huge allocation', `new ArrayBuffer(2 ** 30)`, 'limit_exceeded', /256 MB/],
    ['many allocations', `for (const all = []; ; ) all.push(new Uint8Array(20_000))`, 'limit_exceeded', /256 MB/],
    ['a forgotten await', `grid.getValues('A1').length`, 'invalid_argument', /Put await/],
    [
      'work left running',
      `[1].forEach(async () => { await grid.getValues('A1'); null.x })`,
      'invalid_argument',
      /for…of/,
    ],
    ['NaN', `await grid.setValues('C2', [[0 / 0]])`, 'invalid_argument', /NaN/],
    ['values of another size', `await grid.setValues('G1:G3', [[1]])`, 'invalid_argument', /1 rows by 1/],
    ['a locked cell, even if caught', `try { await grid.setValues('E2', [['Z']]) } catch {}`, 'read_only', /grade/],
    ['a private cell', `await grid.setValues('D2', [[50]])`, 'denied', /salary/],
    ['a method of the host', `await grid.setPolicy({})`, 'not_found', /no tool/],
    [
      'a script in a script',
      `await grid.batch({ steps: [{ tool: 'grid_run_script', input: { code: '' } }] })`,
      'invalid_argument',
      /another script/,
    ],
  ];
  for (const [name, line, code, message] of cases)
    test(name, async () => {
      const grid = people();
      const result = await run(grid, `await grid.setValues('C2', [[9]]);\n${line}\n`);
      assert.match(result.message, message);
      assert.deepEqual([result.code, result.details], [code, { line: 2 }]);
      assert.deepEqual([valuesOf(grid, 'C2'), grid.history], [[[3]], []]);
    });

  for (const loop of ['for (;;) try { for (;;); } catch {}', 'for (;;) await grid.next()', 'while (true) await 0'])
    test(loop, () =>
      assert.rejects(
        runInSandbox(`await grid.first();\n${loop}`, async () => 1, { seconds: 0.7 }),
        { code: 'limit_exceeded', details: { line: 2 } },
      ),
    );
});

test('Stop ends a script', async () => {
  const [grid, stop] = [people(), new AbortController()];
  grid.addOperation({
    name: 'ready',
    description: '',
    kind: 'read',
    run: () => void setTimeout(() => stop.abort(), 20),
  });
  const code = `await grid.setValues('C2', [[9]]); await grid.ready(); for (;;);`;
  assert.equal((await run(grid, code, {}, { signal: stop.signal })).code, 'cancelled');
  assert.deepEqual(valuesOf(grid, 'C2'), [[3]]);
});

test('a script learns nothing of a private column, and can write back what it read', async () => {
  const code = `const rows = await grid.getValues('A:E');
    rows[1][2] = 8;
    await grid.setValues('A1', rows);
    return [rows, await grid.getValues('G1'), await grid.getFormulas('A:G'), await grid.getData(), await grid.describe()];`;
  const [first, second] = await Promise.all(
    [
      [50, 70],
      ['x', null],
    ].map((salaries) => {
      const grid = people(salaries);
      grid.writeCells([{ cell: 'G1', formula: '=SUM(D2:D3)' }]);
      return run(grid, code).then((answer) => ({ answer, kept: valuesOf(grid, 'C2:D2') }));
    }),
  );
  assert.deepEqual(first.answer, second.answer);
  assert.deepEqual(first.answer.value.result[1], [[{ error: '#DENIED!' }]]);
  assert.deepEqual(first.kept, [[8, 50]]);
});

test('a script reaches only the tools that its agent is offered', async () => {
  const tools = describeGridTools(people(), { profile: 'compact', exclude: ['grid_write_cells', 'grid_add_sheet'] });
  const script = tools.find(({ name }) => name === 'grid_run_script');
  for (const code of [`await grid.setValues('C2', [[1]])`, `await grid.execute('grid_add_sheet', { name: 'X' })`])
    assert.match((await script.execute({ code })).message, /isn't offered/);
});
