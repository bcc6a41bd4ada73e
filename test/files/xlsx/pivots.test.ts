import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import {
  connectPorts,
  createGridController,
  describeGridTools,
  type GridController,
} from '../../../src/entries/core.js';
import { importFile } from '../../../src/entries/files.js';
import { writeFile } from '../../../src/files/export.js';
import { dataFiles, needsData } from '../../support/data.js';
import { assertNote, ok, open } from '../support.js';
import { NAMESPACES, links, partsOf, rows, run, saved, workbook } from './packages.js';
import { complaintsAbout } from './schemas.js';

const read = (controller: GridController, sheet: string, range: string) =>
  ok(controller.readRange({ sheet, range })).values;
const asAgent = (controller: GridController, tool: string, input: object) =>
  describeGridTools(controller)
    .find(({ name }) => name === `grid_${tool}`)!
    .execute(input);
const sum = { fn: 'sum', column: 'qty' };

async function withPivot(input: object, isPrivate = false) {
  const controller = createGridController({
    columns: [
      { id: 'region', header: 'Region' },
      { id: 'item', header: 'Item' },
      { id: 'day', header: 'Day', type: 'date' },
      { id: 'qty', header: 'Qty', type: 'number', format: '0.0' },
      { id: 'owner', header: 'Owner', agentReadable: !isPrivate },
    ],
    rows: [
      { region: 'South', item: 'pen', day: '2025-01-15', qty: 4, owner: 'Hedy' },
      { region: 'North', item: 'ink', day: '2024-12-31', qty: 1, owner: 'Hedy' },
      { region: 'north', item: 'pen', day: '2025-01-02', qty: 2, owner: 'Grace' },
      { region: null, item: 'cap', day: '2025-04-01', qty: 8, owner: 'Grace' },
    ],
  });
  await run(controller, 'pivot', input);
  return controller;
}

const LAYOUTS: [input: object, range: string, cells: unknown[][]][] = [
  [
    { rows: ['region'], values: [sum] },
    'A1:B5',
    [
      ['Region', 'Sum of Qty'],
      ['North', 3],
      ['South', 4],
      ['(blank)', 8],
      ['Total', 15],
    ],
  ],
  [
    { rows: ['item'], columns: ['owner'], values: [sum], where: { column: 'region', op: 'eq', value: 'North' } },
    'A1:D7',
    [
      ['Region', 'North', null, null],
      [null, null, null, null],
      ['Sum of Qty', 'Owner', null, null],
      ['Item', 'Grace', 'Hedy', 'Total'],
      ['ink', null, 1, 1],
      ['pen', 2, null, 2],
      ['Total', 2, 1, 3],
    ],
  ],
  [
    {
      rows: ['owner', { column: 'day', bucket: 'quarter' }],
      values: [{ fn: 'count' }, { fn: 'avg', column: 'qty' }],
      totals: false,
    },
    'A1:E6',
    [
      [null, null, null, 'Values', null],
      ['Owner', 'Years', 'Day', 'Count', 'Average of Qty'],
      ['Grace', '2025', 'Qtr1', 1, 2],
      ['Grace', '2025', 'Qtr2', 1, 8],
      ['Hedy', '2024', 'Qtr4', 1, 1],
      ['Hedy', '2025', 'Qtr1', 1, 4],
    ],
  ],
  [
    { columns: [{ column: 'day', bucket: 'month' }], values: [sum] },
    'A1:E4',
    [
      [null, 'Years', 'Day', null, null],
      [null, '2024', '2025', null, 'Total'],
      [null, 'Dec', 'Jan', 'Apr', null],
      ['Sum of Qty', 1, 6, 8, 15],
    ],
  ],
  [
    {
      rows: ['item'],
      columns: ['owner'],
      values: [sum, { fn: 'share', column: 'qty' }],
      where: { column: 'item', op: 'eq', value: 'ink' },
    },
    'A1:E5',
    [
      [null, 'Owner', 'Values', null, null],
      [null, 'Hedy', null, 'Total Sum of Qty', 'Total Share of Qty'],
      ['Item', 'Sum of Qty', 'Share of Qty', null, null],
      ['ink', 1, 1, 1, 1],
      ['Total', 1, 1, 1, 1],
    ],
  ],
];

describe('a pivot that was made here', () => {
  test('is saved as a pivot table in Excel’s layout, which a refresh leaves as it is', async (t) => {
    const packages: Record<string, string>[] = [];
    for (const [input, range, cells] of LAYOUTS) {
      const { file, parts, notes, nodes } = await saved(await withPivot(input));
      packages.push(parts);
      assert.deepEqual(notes, []);
      assert.equal(nodes('pivotCache/pivotCacheRecords1.xml', 'r').length, 4);
      const { controller } = await open(file);
      assert.deepEqual(read(controller, 'Pivot', range), cells);
      await run(controller, 'refresh_pivots', { sheet: 'Pivot' });
      assert.deepEqual(read(controller, 'Pivot', range), cells);
    }
    const skip = needsData.skip || Boolean(spawnSync('xmllint', ['--version']).error);
    await t.test('and the schemas allow its parts', { skip }, () =>
      assert.deepEqual([...complaintsAbout(packages)], []),
    );
  });

  test('formulas follow its cells into that layout', async () => {
    const controller = await withPivot({ rows: ['item'], columns: ['owner'], values: [sum] });
    const formulas = ['=Pivot!D5', '=SUM(Pivot[Hedy])', '=GETPIVOTDATA("Qty",Pivot!A1,"Item","pen")'];
    await run(controller, 'add_sheet', { name: 'Notes' });
    await run(controller, 'write_cells', {
      sheet: 'Notes',
      cells: formulas.map((formula, i) => ({ cell: `A${i + 1}`, formula })),
    });
    const { file, notes } = await saved(controller);
    assert.deepEqual(notes, []);
    assert.deepEqual(read((await open(file)).controller, 'Notes', 'A1:A3'), [[15], [5], [6]]);

    await run(controller, 'write_cells', { sheet: 'Notes', cells: [{ cell: 'B1', formula: '=INDEX(Pivot!D:D,5)' }] });
    assertNote((await saved(controller)).notes, 'saved_value', /plain values.*would give another result/);
  });

  test('goes as values, with the reason, if Excel has nothing like it', async () => {
    const inputs: [object, RegExp][] = [
      [{ rows: ['item'], values: [{ fn: 'median', column: 'qty' }] }, /nothing like "Median of Qty"/],
      [{ rows: [{ column: 'day', bucket: 'week' }] }, /no bucket like "week"/],
      [{ rows: ['=LEFT([@item])'] }, /a formula/],
      [{ rows: ['item'], where: { column: 'qty', op: 'gt', value: 1 } }, /more than pick items/],
    ];
    for (const [input, reason] of inputs) {
      const controller = await withPivot(input);
      const { file, notes, parts } = await saved(controller);
      assertNote(notes, 'saved_value', reason);
      assert.deepEqual(
        Object.keys(parts).filter((path) => /pivot/i.test(path)),
        [],
      );
      assert.deepEqual(read((await open(file)).controller, 'Pivot', 'B1:B4'), read(controller, 'Pivot', 'B1:B4'));
    }
  });

  test('has no private or deleted value in its cache', async () => {
    const controller = await withPivot({ rows: ['region'], values: [sum] }, true);
    await run(controller, 'pivot', { rows: ['owner'], name: 'Owners' });
    await run(controller, 'delete_rows', { where: { column: 'item', op: 'eq', value: 'ink' } });
    const files: Blob[] = [];
    connectPorts(controller, {
      download: (file) => files.push(file),
      writeFile: async (request) => (await writeFile(controller, request)).file,
    });
    ok(await asAgent(controller, 'export_file', { format: 'xlsx' }));
    const parts = await partsOf(files[0]);
    assert.match(parts['xl/pivotCache/pivotCacheRecords1.xml'], /"pen"/);
    assert.doesNotMatch(Object.values(parts).join(), /Hedy|Grace|\bink\b/);
  });
});

/** Sales by region and item, in the compact form, with a note under the pivot. */
function fileWithPivot(change = (xml: string) => xml) {
  const field =
    '<pivotField axis="axisRow" showAll="0"><items count="3"><item x="0"/><item x="1"/><item t="default"/></items></pivotField>';
  const cached = (name: string, ...items: string[]) =>
    `<cacheField name="${name}"><sharedItems>${items.map((v) => `<s v="${v}"/>`).join('')}</sharedItems></cacheField>`;
  return workbook({
    sheets: {
      Data: rows(['Region', 'Item', 'Qty'], ['South', 'pen', 4], ['North', 'ink', 1], ['North', 'pen', 2]),
      Report: rows(
        ['Row Labels', 'Sum of Qty'],
        ['South', 4],
        ['pen', 4],
        ['North', 3],
        ['pen', 2],
        ['ink', 1],
        ['Grand Total', 7],
        [],
        ['Checked'],
      ),
    },
    parts: {
      'xl/worksheets/_rels/sheet2.xml.rels': links(['pivotTable', '../pivotTables/pivotTable1.xml']),
      'xl/pivotTables/_rels/pivotTable1.xml.rels': links([
        'pivotCacheDefinition',
        '../pivotCache/pivotCacheDefinition1.xml',
      ]),
      'xl/pivotTables/pivotTable1.xml': `<pivotTableDefinition ${NAMESPACES} name="Sales" cacheId="1" dataCaption="Values">
        <location ref="A1:B7" firstHeaderRow="1" firstDataRow="1" firstDataCol="1"/>
        <pivotFields>${field}${field}<pivotField dataField="1" showAll="0"/></pivotFields>
        <rowFields><field x="0"/><field x="1"/></rowFields>
        <rowItems><i><x/></i><i r="1"><x/></i><i><x v="1"/></i><i r="1"><x/></i><i r="1"><x v="1"/></i><i t="grand"><x/></i></rowItems>
        <colItems><i/></colItems><dataFields><dataField name="Sum of Qty" fld="2"/></dataFields></pivotTableDefinition>`,
      'xl/pivotCache/pivotCacheDefinition1.xml': `<pivotCacheDefinition ${NAMESPACES}>
        <cacheSource type="worksheet"><worksheetSource ref="A1:C4" sheet="Data"/></cacheSource>
        <cacheFields>${cached('Region', 'South', 'North')}${cached('Item', 'pen', 'ink')}${cached('Qty')}</cacheFields></pivotCacheDefinition>`,
    },
    change,
  });
}

const opened = async (change?: (xml: string) => string) => (await open(await fileWithPivot(change))).controller;
const write = (controller: GridController, sheet: string, cell: string, value: unknown) =>
  run(controller, 'write_cells', { sheet, cells: [{ cell, value }] });
const report = (controller: GridController, range = 'A2:B8') =>
  read(controller, 'Report', range).map((row) => row.join(' ').trim());
const WITH_EAST = ['South 4', 'pen 4', 'North 2', 'pen 2', 'East 1', 'ink 1', 'Grand Total 7'];

describe("a file's pivot table", () => {
  test('is refreshed on request, in one undo step, and formats stay with their lines', async () => {
    const controller = await opened();
    await run(controller, 'set_format', { sheet: 'Report', range: 'A7:B7', bold: true });
    await write(controller, 'Data', 'A3', 'East');
    const before = report(controller);
    const answer = await run(controller, 'refresh_pivots', { sheet: 'Report' });
    assert.deepEqual((answer as { refreshed: unknown }).refreshed, [
      { sheet: 'Report', name: 'Sales', range: 'A1:B8' },
    ]);
    assert.deepEqual(report(controller), WITH_EAST);
    const cells = (await saved(controller)).nodes('worksheets/sheet2.xml', 'c');
    assert.deepEqual(
      cells.filter(({ attributes }) => attributes.s).map(({ attributes }) => attributes.r),
      ['A8', 'B8'],
    );
    ok(controller.undo());
    assert.deepEqual(report(controller), before);
  });

  test('follows its settings', async () => {
    const settings: [from: RegExp, to: string, lines: string[]][] = [
      [
        /axis="axisRow"/g,
        '$& sortType="ascending"',
        ['North 3', 'ink 1', 'pen 2', 'South 4', 'pen 4', 'Grand Total 7'],
      ],
      [/<item x="1"/, '$& h="1"', ['South 4', 'pen 4', 'Grand Total 4']],
      [/<item x="1"/, '$& sd="0" n="Up"', ['South 4', 'pen 4', 'Up 3', 'Grand Total 7']],
      [
        /fld="2"/,
        '$& subtotal="max" showDataAs="percentOfTotal"',
        ['South 1', 'pen 1', 'North 0.5', 'pen 0.5', 'ink 0.25', 'Grand Total 1'],
      ],
      [
        /name="Sales"(.*?)"axisRow"/s,
        'colGrandTotals="0" $& subtotalTop="0"',
        ['South', 'pen 4', 'South Total 4', 'North', 'pen 2', 'ink 1', 'North Total 3'],
      ],
    ];
    for (const [from, to, lines] of settings) {
      const controller = await opened((xml) => xml.replace(from, to));
      await run(controller, 'refresh_pivots', { allSheets: true });
      assert.deepEqual(report(controller).filter(Boolean), lines);
    }
  });

  test('is refused with the reason if it would overwrite cells, or can’t be computed', async () => {
    const refusal = async (controller: GridController) => {
      const result = await controller.execute('grid_refresh_pivots', { sheet: 'Report' });
      return result.ok ? '' : result.message;
    };
    const crowded = await opened();
    await write(crowded, 'Report', 'B8', 'mine');
    await write(crowded, 'Data', 'A3', 'East');
    assert.match(await refusal(crowded), /"Sales".*overwrite what is in B8/);
    assertNote((await saved(crowded)).notes, 'saved_value', /overwrite.*until Excel refreshes it/);
    await write(crowded, 'Data', 'C1', 'Amount');
    assert.match(await refusal(crowded), /no longer has the column "Qty"/);
    assert.match(
      await refusal(await opened((xml) => xml.replace('fld="2"', '$& showDataAs="runTotal"'))),
      /"runTotal"/,
    );
  });

  test('is refreshed in the saved file if its source has changed, and only then', async () => {
    const stale = await opened((xml) => xml.replace('<v>7</v>', '<v>70</v>'));
    assert.equal(report((await open((await saved(stale)).file)).controller)[5], 'Grand Total 70');

    const controller = await opened();
    await run(controller, 'insert_cells', { sheet: 'Data', range: '1:2' });
    await write(controller, 'Data', 'A5', 'East');
    const { file, values, notes } = await saved(controller);
    assert.deepEqual(notes, []);
    assert.deepEqual(values('pivotTables/pivotTable1.xml', 'location', 'ref'), ['A1:B8']);
    assert.deepEqual(values('pivotCache/pivotCacheDefinition1.xml', 's', 'v').slice(0, 3), ['South', 'North', 'East']);
    const reopened = (await open(file)).controller;
    assert.deepEqual(report(reopened), WITH_EAST);
    await run(reopened, 'write_cells', {
      sheet: 'Report',
      cells: [{ cell: 'E1', formula: '=GETPIVOTDATA("Qty",A1,"Region","East")' }],
    });
    assert.deepEqual(read(reopened, 'Report', 'E1'), [[1]]);
  });

  test('keeps its source when the sheet that holds both is copied, wherever the copy goes', async () => {
    const controller = await opened((xml) => xml.replace('ref="A1:C4" sheet="Data"', 'ref="E1:G4" sheet="Report"'));
    await run(controller, 'paste_range', { sheet: 'Report', from: 'Data!A1:C4', range: 'E1' });
    await run(controller, 'copy_sheet', { sheet: 'Report', name: 'Copy' });
    await run(controller, 'move_sheet', { sheet: 'Copy', toIndex: 0 });
    await write(controller, 'Report', 'G2', 40);
    await run(controller, 'refresh_pivots', { sheet: 'Copy' });
    assert.deepEqual(read(controller, 'Copy', 'B7'), [[43]]);
    const { values } = await saved(controller);
    assert.deepEqual(values('pivotCache/pivotCacheDefinition1.xml', 'worksheetSource', 'sheet'), ['Report']);
  });

  test('is private while a column that it reads is', async () => {
    const controller = createGridController({
      authorize: ({ source, sheet, columnIds }) =>
        !(source.kind === 'agent' && sheet === 'Data' && columnIds.includes('Qty')),
    });
    ok(await importFile(controller, new File([await fileWithPivot()], 'sales.xlsx')));
    assert.ok(!(await asAgent(controller, 'refresh_pivots', { sheet: 'Report' })).ok);
    const answer = await asAgent(controller, 'read_range', { sheet: 'Report', range: 'B2:B7' });
    assert.match(JSON.stringify(answer), /denied/i);
    assert.doesNotMatch(JSON.stringify(answer), /\[7\]/);
  });

  test('as Excel left it is not changed by a refresh', needsData, async () => {
    let count = 0;
    for (const path of dataFiles('workbooks', '.xlsx')) {
      const bytes = readFileSync(path);
      if (!bytes.includes('xl/pivotTables/')) continue;
      const { controller } = await open(bytes, { name: 'book.xlsx' });
      const { sample, note } = (await run(controller, 'refresh_pivots', { allSheets: true })) as {
        sample: unknown;
        note?: string;
      };
      assert.deepEqual([sample, note], [[], undefined], path);
      count++;
    }
    assert.ok(count > 0);
  });
});
