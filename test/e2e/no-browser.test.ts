import assert from 'node:assert/strict';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, it } from 'node:test';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { makeRecipe } from '../../src/entries/core.js';
import { agentOn, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';
import { computer } from '../support/bridge.js';

const CSV = 'item,qty\nFig,3\nKiwi,4\n';

let pc, served;
beforeEach(async () => {
  pc = await computer();
  await mkdir((served = join(pc.folder, 'served')));
});
afterEach(() => pc.close());

const at = (name) => join(served, name);
const textOf = async (name) => (await readFile(at(name), 'utf8')).replace(/^\uFEFF|\r/g, '');
const rowsOf = async (name) => (await readXlsx(await readFile(at(name)))).sheets[0].rows;
const workbookOf = (rows) => writeXlsx({ sheets: [{ name: 'Sales', rows }] });
const host = () => pc.host('Coder', { args: ['--files', served] });
const setB2 = (value, file?) => ({ file, cells: [{ cell: 'B2', value }] });

describe('mcp --files', () => {
  it('has the usual tools, and saves only when asked, keeping the original once', async () => {
    await writeFile(
      at('a.xlsx'),
      await workbookOf([
        ['item', 'qty'],
        ['Fig', 3],
      ]),
    );
    const { call, toolNames } = await host();
    const usual = (await (await pc.host('Other')).toolNames()).filter((name) => name !== 'list_sessions');
    assert.deepEqual(await toolNames(), ['list_files', 'open_file', 'grid_save', ...usual]);
    const code = "const [[qty]] = await grid.getValues('B2'); await grid.setValues('B2', [[qty * 10]]);";
    assert.equal(ok(await call('grid_run_script', { code })).status, 'applied');
    assert.deepEqual(ok(await call('list_files')).unsaved, ['a.xlsx']);
    assert.deepEqual((await rowsOf('a.xlsx'))[1], ['Fig', 3]);
    assert.equal(ok(await call('grid_save')).kept, 'a.original.xlsx');
    assert.deepEqual((await rowsOf('a.xlsx'))[1], ['Fig', 30]);
    await Promise.all([call('grid_write_cells', setB2(5)), call('grid_save')]);
    assert.deepEqual([(await rowsOf('a.xlsx'))[1][1], (await rowsOf('a.original.xlsx'))[1][1]], [5, 3]);
    assert.deepEqual(await readdir(served), ['a.original.xlsx', 'a.xlsx']);
  });

  it('follows the disk, and tells what a save would lose before it may', async () => {
    await writeFile(at('a.csv'), CSV);
    const { call } = await host();
    ok(await call('grid_describe', { file: 'a.csv' }));
    await writeFile(at('a.csv'), `${CSV}Lime,5\n`);
    assert.equal(ok(await call('grid_evaluate', { formula: '=SUM(B:B)' })).value, 12);
    ok(await call('grid_write_range', { range: 'B2', formula: '=B3*2' }));
    refused(await call('grid_save', { agree: true }), 'denied', /Formulas are saved as their results/);
    refused(await call('open_file', { file: 'a.csv' }), 'conflict', /unsaved/);
    ok(await call('grid_save', { as: 'b.xlsx' }));
    refused(await call('grid_save', { as: 'b.xlsx' }), 'conflict', /already a file/);
    await writeFile(at('a.csv'), 'theirs\n');
    refused(await call('grid_save', { agree: true }), 'denied', /changed on disk/);
    ok(await call('grid_save', { agree: true }));
    assert.deepEqual(
      [await textOf('a.csv'), await textOf('a.original.csv')],
      ['item,qty\nFig,8\nKiwi,4\nLime,5\n', 'theirs\n'],
    );
    ok(await call('open_file', { file: 'new.xlsx', create: true }));
    for (const value of [1, 2]) ok(await call('grid_write_cells', setB2(value))) && ok(await call('grid_save'));
    assert.deepEqual(await readdir(served), ['a.csv', 'a.original.csv', 'b.xlsx', 'new.xlsx']);
  });

  it('reaches nothing outside its folder', async () => {
    const outside = join(pc.folder, 'served-too');
    await mkdir(outside);
    await Promise.all([
      writeFile(join(outside, 'x.csv'), CSV),
      writeFile(at('a.csv'), CSV),
      writeFile(at('notes.txt'), CSV),
    ]);
    await Promise.all([
      symlink(join(outside, 'x.csv'), at('link.csv')),
      symlink(outside, at('out')),
      symlink(join(outside, 'y.csv'), at('loose.csv')),
    ]);
    const { call } = await host();
    assert.deepEqual(ok(await call('list_files')).files, [{ file: 'a.csv', bytes: CSV.length }]);
    for (const file of [
      '../served-too/x.csv',
      join(outside, 'x.csv'),
      'link.csv',
      'out/x.csv',
      'out/y.csv',
      'loose.csv',
    ]) {
      refused(await call('grid_describe', { file }), 'denied');
      refused(await call('open_file', { file, create: true }), 'denied');
      refused(await call('grid_save', { file: 'a.csv', as: file }), 'denied');
    }
    refused(await call('grid_describe', { file: 'notes.txt' }), 'unsupported');
    assert.deepEqual(await readdir(outside), ['x.csv']);
    assert.match((await pc.run(['mcp', '--files', at('nowhere')])).stderr, /There is no folder/);
  });
});

it('runs a recipe on a file, and writes nothing unless every step fits', async () => {
  const { controller } = await open(CSV);
  ok(await agentOn(controller)('write_range', { range: 'C2:C3', formula: '=B2*2' }, { turn: 't' }));
  ok(controller.draft.accept());
  await writeFile(at('r.json'), `\uFEFF${JSON.stringify(ok(makeRecipe(controller, 't', 'Double')))}`);
  const run = async (rows) => {
    await writeFile(at('in.xlsx'), await workbookOf(rows));
    return pc.run(['run', at('r.json'), at('in.xlsx'), '-o', at('out.xlsx')]);
  };
  const failed = await run([
    ['item', 'count'],
    ['Fig', 1],
    ['Yuzu', 2],
  ]);
  assert.deepEqual([failed.code, await readdir(served)], [1, ['in.xlsx', 'r.json']]);
  assert.match(failed.stderr, /Step 1 \(write range\) doesn't fit.*"qty" is missing/);
  const { stdout } = await run([
    ['item', 'qty'],
    ['Fig', 1],
    ['Yuzu', 2],
    ['Lime', 3],
  ]);
  assert.match(stdout, /Step 1 \(write range\): C2:C4, 3 rows/);
  assert.deepEqual(
    (await rowsOf('out.xlsx')).slice(1).map((row) => row[2]),
    [2, 4, 6],
  );
});
