import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { GridController } from '../../../src/entries/core.js';
import { exported, ok, open } from '../support.js';
import { links, partsOf, run, saved, workbook } from './packages.js';
import { richWorkbook } from './rich-workbook.js';

const THREADS = 'http://schemas.microsoft.com/office/2017/10/relationships/threadedComment';
const THUMBNAIL = 'http://schemas.openxmlformats.org/package/2006/relationships/metadata/thumbnail';

/** Annika's name and pay are in the cells, a chart, a pivot and its cache, a filter, a note, its thread and the thumbnail. */
async function opened() {
  const parts = await partsOf(await richWorkbook());
  const change = (path: string, from: string, to: string) => (parts[path] = parts[path].replace(from, to));
  const ticked = (colId: number, ...values: unknown[]) =>
    `<filterColumn colId="${colId}"><filters>${values.map((value) => `<filter val="${value}"/>`).join('')}</filters></filterColumn>`;
  const top = '<filterColumn colId="1"><top10 val="3"/></filterColumn>';
  change('xl/table1.xml', top, ticked(0, 'Annika', 'Bo', 'Nobody') + ticked(1, 4321));
  change('xl/comments.xml', 'ref="B3" authorId="0"><text><t>Ask', 'ref="B2" authorId="0"><text><t>Annika gets 4321');
  const thread = `<Relationship Id="rId9" Type="${THREADS}" Target="../threads.xml"/>`;
  change('xl/worksheets/_rels/sheet1.xml.rels', '</Relationships>', `${thread}$&`);
  parts['xl/threads.xml'] =
    '<ThreadedComments><threadedComment ref="B2"><text>Annika gets 4321</text></threadedComment></ThreadedComments>';
  parts['_rels/.rels'] = links(['officeDocument', 'xl/workbook.xml'], [THUMBNAIL, 'thumbnail.jpeg']);
  parts['thumbnail.jpeg'] = 'A picture of Annika and 4321';
  const { controller } = await open(await workbook({ sheets: {}, parts }));
  await run(controller, 'add_chart', { type: 'bar', x: 'name', y: 'pay' });
  await run(controller, 'pivot', { rows: ['name'], values: [{ fn: 'sum', column: 'pay' }] });
  await run(controller, 'activate_sheet', { sheet: 'Pay' });
  return controller;
}

/** The parts, of the exports in every format and scope, that match a pattern. */
async function exportsWith(pattern: RegExp, controller: GridController) {
  const found: string[] = [];
  for (const format of ['xlsx', 'csv', 'tsv', 'json'] as const) {
    for (const scope of ['all', 'view'] as const) {
      const { file } = await exported(controller, { format, scope });
      const parts = format === 'xlsx' ? await partsOf(file) : { '': await file.text() };
      for (const [path, text] of Object.entries(parts))
        if (pattern.test(text)) found.push(`${format} ${scope} ${path}`);
    }
  }
  return found;
}

test("the person's export has the copies that the other tests look for", async () => {
  const found = (await exportsWith(/Annika|4321/, await opened())).join();
  for (const part of ['sharedStrings', 'chart1', 'cache', 'records', 'table1', 'comments', 'threads', 'pivotCache/'])
    assert.ok(found.includes(`xlsx all xl/${part}`), part);
});

for (const [column, secret, shown] of [
  ['pay', /4321|1200|6321/, /Annika/],
  ['name', /Annika|\bBo\b/, /4321/],
] as const) {
  test(`while ${column} is private, nothing in an agent's export gives it away`, async () => {
    const controller = await opened();
    await run(controller, 'write_cells', { cells: [{ cell: 'F9', formula: '=A2&SUM(B2:B4)' }] });
    ok(controller.updateColumn(column, { agentReadable: false }));
    const agent = controller.as({ kind: 'agent' });
    assert.deepEqual(await exportsWith(secret, agent), []);
    assert.notDeepEqual(await exportsWith(shown, agent), []);
  });
}

for (const [how, calls] of Object.entries({
  'deleted with its row': [['delete_cells', { range: '2:2' }]],
  'deleted with its record': [['delete_rows', { rowIds: ['r1'] }]],
  overwritten: [
    [
      'write_cells',
      {
        cells: [
          { cell: 'A2', value: 'Di' },
          { cell: 'B2', value: 5 },
        ],
      },
    ],
    ['set_note', { range: 'B2', text: 'New' }],
  ],
} as const)) {
  test(`a value that was ${how} is in no export`, async () => {
    const controller = await opened();
    for (const [tool, input] of calls) await run(controller, tool, input);
    assert.deepEqual(await exportsWith(/Annika|4321/, controller), []);
    const { values } = await saved(controller);
    assert.deepEqual(values('table1.xml', 'filter', 'val'), ['Bo', 'Nobody']);
    assert.deepEqual(values('table1.xml', 'filters', 'blank'), [undefined, '1']);
  });
}
