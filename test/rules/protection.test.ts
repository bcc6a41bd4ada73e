import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentOn, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';
import { rows, saved, workbook } from '../files/xlsx/packages.js';
import { call, rulesOf, run, sheetOf, type } from './support.js';

async function form(input = {}) {
  const grid = await sheetOf([1, 2], [3, 4]);
  await run(grid, 'lock_cells', { range: 'B1:B2', locked: false });
  await run(grid, 'protect_sheet', input);
  return grid;
}

describe('a protected sheet', () => {
  it('takes entries in unlocked cells, which stay unlocked, and nothing else', async () => {
    const grid = await form();
    ok(await type(grid, 'B1', '5%'));
    await run(grid, 'paste_range', { from: 'A1', range: 'B2' });
    ok(await type(grid, 'B2', '7'));
    for (const cell of ['A1', 'A9', 'H1'])
      refused(await type(grid, cell, '9'), 'read_only', new RegExp(`${cell} is locked`));
    for (const [tool, input] of [
      ['clear_range', { range: 'A1:B2' }],
      ['set_format', { range: 'B1', bold: true }],
      ['lock_cells', { range: 'A1', locked: false }],
      ['lock_cells', { range: 'H9', locked: false }],
      ['insert_cells', { range: '1:1' }],
      ['delete_cells', { range: 'B:B' }],
      ['sort_range', { range: 'A1:B2', by: [{ column: 'A', direction: 'desc' }] }],
      ['set_validation', { range: 'B1', options: ['x'] }],
      ['set_note', { range: 'B1', text: 'x' }],
    ]) {
      refused(await call(grid, tool, input), 'read_only', /protected/);
      refused(await agentOn(grid)(tool, input), 'read_only', /Ask the person/);
    }
  });

  it('keeps its charts as they are, unless it allows objects', async () => {
    for (const allows of [[], ['objects']]) {
      const grid = await sheetOf([1, 2], [3, 4]);
      const { id } = await run(grid, 'add_chart', { range: 'A1:B2', type: 'line' });
      await run(grid, 'protect_sheet', { allows });
      for (const [tool, input] of [
        ['add_chart', { range: 'A1:B2', type: 'line' }],
        ['update_chart', { id, title: 'New' }],
        ['move_drawing', { id, at: 'H9' }],
        ['remove_visual', { id }],
      ])
        assert.equal((await call(grid, tool, input)).code, allows.length > 0 ? undefined : 'read_only');
    }
  });

  it('allows what it lists, but never unlocking', async () => {
    const grid = await form({ allows: ['formatCells', 'insertRows', 'deleteRows'] });
    await run(grid, 'set_format', { range: 'A1', bold: true });
    await run(grid, 'insert_cells', { range: '1:1' });
    refused(await call(grid, 'delete_cells', { range: '2:2' }), 'read_only', /A2 is locked/);
    for (const range of ['A2', 'H9', 'K:K', '20:20'])
      refused(await call(grid, 'lock_cells', { range, locked: false }), 'read_only', /unlocking/);
  });

  it('has its formulas follow cells that are cut on another sheet', async () => {
    const grid = await sheetOf(1);
    await run(grid, 'add_sheet', { name: 'Inputs' });
    ok(await type(grid, 'Inputs!A1', '5'));
    ok(await type(grid, 'Sheet1!A1', '=Inputs!A1'));
    await run(grid, 'protect_sheet', { sheet: 'Sheet1' });
    await run(grid, 'paste_range', { from: 'Inputs!A1', range: 'Inputs!C3', move: true });
    assert.equal(ok(grid.readRange('Sheet1!A1')).formulas.A1, '=Inputs!C3');
  });

  it('is lifted by a person, and by no route of an agent', async () => {
    const grid = await sheetOf(1);
    const agent = agentOn(grid);
    await run(grid, 'add_sheet', { name: 'Other' });
    const { id } = await run(grid, 'snapshot');
    ok(await agent('protect_sheet', { sheet: 'Sheet1' }));
    for (const tool of ['unprotect_sheet', 'delete_sheet']) refused(await agent(tool, { sheet: 'Sheet1' }), 'denied');
    refused(await agent('undo'), 'denied');
    assert.equal((await agent('restore', { snapshot: { id } })).ok, false);
    await run(grid, 'unprotect_sheet', { sheet: 'Sheet1' });
    ok(await type(grid, 'Sheet1!A1', '2'));
  });

  it('keeps a password in a file, and asks for it', async () => {
    const { file, all } = await saved(await form({ password: 'pärt', allows: ['sort'] }));
    assert.doesNotMatch(all, /pärt/);
    const { controller: grid } = await open(file, { name: 'book.xlsx' });
    assert.deepEqual((await rulesOf(grid)).protection, { allows: ['sort'], hasPassword: true });
    refused(await call(grid, 'unprotect_sheet'), 'denied', /has a password/);
    refused(await agentOn(grid)('unprotect_sheet', { password: 'pärt' }), 'denied', /agents/);
    await run(grid, 'unprotect_sheet', { password: 'pärt' });
    assert.doesNotMatch((await saved(grid)).all, /sheetProtection/);
  });

  // The salted hash was made with Python's hashlib.
  for (const hash of [
    'password="83AF"',
    'algorithmName="SHA-512" saltValue="c2FsdA==" spinCount="100" hashValue="Vbg2XexLsLXux6h/f/wSloXisgI7CoCC8hXmxgIrEj0uurpgxhY/Mkr8/V1pBfmk1BKEEGyxu08Ro2MkzSZrHg=="',
  ]) {
    it(`checks the password of a file with ${hash.slice(0, 9)}`, async () => {
      const file = await workbook({ sheets: { Form: `${rows([1])}<sheetProtection sheet="1" ${hash}/>` } });
      const { controller: grid } = await open(file, { name: 'book.xlsx' });
      refused(await call(grid, 'unprotect_sheet', { password: 'Password' }), 'denied', /isn't the sheet's/);
      await run(grid, 'unprotect_sheet', { password: 'password' });
    });
  }
});
