import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { fromJSON, toJSON } from '../../src/entries/files.js';
import { linkTargetAt } from '../../src/rules/links.js';
import { areaAddress, parseCell } from '../../src/values/address.js';
import { agentOn, ok, refused } from '../controller/support.js';
import { open } from '../files/support.js';
import { saved } from '../files/xlsx/packages.js';
import { call, rulesOf, run, scopeOf, sheetOf, type } from './support.js';

function targetOf(grid, cell) {
  const { url, place } = linkTargetAt(scopeOf(grid), parseCell(cell)) ?? {};
  return url ?? (place && `${place.sheet.name}!${areaAddress(place.area)}`);
}
const notesOf = async (grid) => (await rulesOf(grid)).notes.map(({ range, text }) => `${range} ${text}`).sort();

describe('a link', () => {
  it('leads to an address or to a place that it follows, in a file too', async () => {
    const grid = await sheetOf('Docs');
    await run(grid, 'set_link', { range: 'A1', url: 'https://example.com/a?b=1&c=2', tooltip: 'Read' });
    await run(grid, 'set_link', { range: 'A2', place: 'C5' });
    assert.deepEqual(ok(grid.readRange('A1:A2')).values, [['Docs'], ['Sheet1!C5']]);
    await run(grid, 'insert_cells', { range: '3:3' });
    await run(grid, 'paste_range', { from: 'A2', range: 'B3' });
    for (const one of [grid, (await open((await saved(grid)).file, { name: 'book.xlsx' })).controller]) {
      const targets = ['A1', 'A2', 'B3'].map((cell) => targetOf(one, cell));
      assert.deepEqual(targets, ['https://example.com/a?b=1&c=2', 'Sheet1!C6', 'Sheet1!C6']);
    }
    await run(grid, 'set_link', { range: 'A:A', clear: true });
    assert.deepEqual(
      (await rulesOf(grid)).links.map(({ range }) => range),
      ['B3'],
    );
  });

  it('is made by HYPERLINK, in the branch that is taken', async () => {
    const grid = await sheetOf(1, 0);
    ok(await type(grid, 'B1:B2', '=IF(A1,HYPERLINK("mailto:a"&A1&"@example.com","Write"),"https://example.com")'));
    ok(await type(grid, 'B3', '=hyperlink ("#A2")'));
    assert.deepEqual(
      ['B1', 'B2', 'B3'].map((cell) => targetOf(grid, cell)),
      ['mailto:a1@example.com', undefined, 'Sheet1!A2'],
    );
  });

  it('leads nowhere by any other scheme', async () => {
    const grid = await sheetOf(1);
    for (const url of [
      'javascript:void 0',
      ' JavaScript:1',
      'file:///notes.txt',
      'data:text/html,x',
      '//example.com',
      'book.xlsx',
    ]) {
      refused(await call(grid, 'set_link', { range: 'A1', url }), 'invalid_argument');
      ok(await type(grid, 'B1', `=HYPERLINK("${url}")`));
      assert.deepEqual(linkTargetAt(scopeOf(grid), parseCell('B1')), { address: url, url: undefined });
    }
  });
});

describe('a note', () => {
  it('goes with its cell through a sort, a copy and a cut, but not a fill, and is stored and saved', async () => {
    const grid = await sheetOf(2, 1);
    await run(grid, 'set_note', { range: 'A1', text: '<two> & more' });
    await run(grid, 'sort_range', { range: 'A1:A2', by: [{ column: 'A', direction: 'asc' }] });
    await run(grid, 'fill_range', { range: 'A2:A3' });
    await run(grid, 'paste_range', { from: 'A2', range: 'C1:C2' });
    await run(grid, 'paste_range', { from: 'C2', range: 'E5', move: true });
    const { controller: file } = await open((await saved(grid)).file, { name: 'book.xlsx' });
    const stored = createGridController();
    ok(await fromJSON(stored, JSON.parse(JSON.stringify(toJSON(grid)))));
    for (const one of [grid, file, stored])
      assert.deepEqual(
        await notesOf(one),
        ['A2', 'C1', 'E5'].map((cell) => `${cell} <two> & more`),
      );
  });

  it("is within its file's sheet, where it can be painted, though its cell is empty", async () => {
    const grid = await sheetOf(1);
    await run(grid, 'set_note', { range: 'D7', text: 'Far' });
    const { sheet } = scopeOf((await open((await saved(grid)).file, { name: 'book.xlsx' })).controller);
    assert.deepEqual([sheet.order.count, sheet.columns.length], [7, 4]);
  });

  it("bears an agent's name when an agent writes it, and goes with empty text", async () => {
    const grid = await sheetOf(1);
    ok(await agentOn(grid)('set_note', { range: 'A1', text: 'Check' }));
    assert.match((await rulesOf(grid)).notes[0].author, /./);
    await run(grid, 'set_note', { range: 'A1', text: '' });
    assert.deepEqual(await notesOf(grid), []);
  });
});
