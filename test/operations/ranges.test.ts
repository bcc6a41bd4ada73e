import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Screen } from '../../src/controller/view/screen.js';
import { createGridController } from '../../src/entries/core.js';
import { fromJSON, toJSON } from '../../src/entries/files.js';
import { columnAt } from '../../src/store/tables/table.js';
import { agentOn, column, grid, ok, people, refused } from '../controller/support.js';
import { blankGrid, run } from './support.js';

describe('ranges on a sheet with tables and loose cells', () => {
  it('types each cell by its own table, or by none', async () => {
    const { type, values, read } = blankGrid(people());
    await type('A4', '12');
    await type('A9', '12');
    await type('D9', '2024-03-01');
    assert.deepEqual([values('A4'), values('A9'), values('D9')], [[['12']], [[12]], [[45352]]]);
    assert.deepEqual(values('C1:D2'), [
      ['Age', 'Hired'],
      [36, '2020-03-01'],
    ]);
    assert.deepEqual(read('D9', true).values, [['2024-03-01']]);
  });

  it('grows a table by the rows that are written under it without a gap, and not by formats or clears', async () => {
    const { controller, call, ranges } = blankGrid(people());
    await call('set_format', { range: 'A5:D6', bold: true });
    await call('clear_range', { range: 'A5:D6' });
    ok(controller.writeCells([{ cell: 'A5', clear: true }]));
    assert.deepEqual(ranges(), ['A1:D4']);
    ok(controller.writeCells(['A5', 'B6', 'A8'].map((cell) => ({ cell, value: 'x' }))));
    assert.deepEqual(ranges(), ['A1:D6']);
  });

  it('keeps a date a date in a loose cell, and text text', async () => {
    const { controller, call, values, read } = blankGrid(people());
    ok(controller.setCell('b', 'team', '2024-03-01'));
    const cells = [
      { cell: 'G1', value: '2020-03-01' },
      { cell: 'G2', value: '12' },
    ];
    ok(controller.writeCells(cells));
    await call('paste_range', { from: 'D2', range: 'G3' });
    await call('paste_range', { from: 'B3', range: 'G4' });
    assert.deepEqual(values('G1:G4').flat(), [43891, '12', 43891, '2024-03-01']);
    assert.deepEqual(read('G1:G3', true).values.flat(), ['2020-03-01', '12', '2020-03-01']);
  });

  it('takes a range on another sheet in every operation', async () => {
    const { controller, call, values } = blankGrid();
    ok(controller.addSheet({ name: 'My sheet' }));
    ok(controller.activateSheet('Sheet1'));
    await call('enter_text', { range: "'My sheet'!A1", text: '=ROW()' });
    await call('fill_range', { range: "'My sheet'!A1:A3" });
    await call('paste_range', { range: "'My sheet'!B1", text: '7' });
    await call('clear_range', { range: "'My sheet'!A2" });
    await call('set_format', { range: "'My sheet'!B1", numberFormat: '0.0' });
    assert.deepEqual(ok(controller.readRange({ range: "'My sheet'!A1:B3", display: true })).values, [
      ['1', '7.0'],
      ['', ''],
      ['3', ''],
    ]);
    assert.deepEqual(values('A1:B1'), [[null, null]]);
  });

  it('means a column’s records by its name', async () => {
    const { call, type, values, read } = blankGrid(people());
    await type('C9', '5');
    await call('set_format', { range: 'age', numberFormat: '0.0', bold: true });
    assert.deepEqual(read('C1:C9', true).formats, { 'C2:C4': { bold: true, numberFormat: '0.0' } });
    assert.deepEqual(values('Age').flat(), [36, 25, 41]);
    await call('clear_range', { range: 'age' });
    assert.deepEqual(values('C:C').flat().filter(Boolean), ['Age', 5]);
  });

  it('formats whole rows and columns, of which the later one wins', async () => {
    const { controller, call, read } = blankGrid(people());
    await call('set_format', { range: 'B:B', background: 'red' });
    await run(controller, 'set_format', { range: '2:2', background: 'blue' });
    await call('set_format', { range: 'C:C', background: 'green' });
    await call('enter_text', { range: 'H2', text: 'later' });
    const backgroundAt = (cell) => read(cell, true).formats?.[cell].background;
    assert.deepEqual(['A2', 'B2', 'C2', 'H2', 'B3', 'A3'].map(backgroundAt), [
      'blue',
      'blue',
      'green',
      'blue',
      'red',
      undefined,
    ]);
    const screen = new Screen(controller);
    const slot = screen.sheet.order.slotAt(1);
    assert.equal(screen.cell(slot, columnAt(screen.sheet, 0, slot)).style.background, 'blue');
    await call('set_format', { range: '2:2', numberFormat: '0.0' });
    assert.deepEqual(read('C2:C3', true).values.flat(), ['36.0', '25']);
  });

  it('keeps one cell of a styled column cleared through JSON', async () => {
    const { controller, call } = blankGrid(people());
    await call('set_format', { range: 'C:C', bold: true, align: 'center', color: 'red', numberFormat: '0.0' });
    await call('set_format', { range: 'C3', clear: true });
    const opened = createGridController();
    ok(await fromJSON(opened, JSON.stringify(toJSON(controller))));
    const { values, formats } = ok(opened.readRange({ range: 'C2:C3', display: true }));
    assert.deepEqual([values.flat(), Object.keys(formats)], [['36.0', '25'], ['C2']]);
  });

  it('shows an agent all of a range but its private records', async () => {
    const controller = grid({}, { age: { agentReadable: false } });
    ok(controller.writeCells([{ cell: 'C6', value: 'note' }]));
    const agent = controller.as({ kind: 'agent' });
    const denied = { error: '#DENIED!' };
    assert.deepEqual(ok(agent.readRange('C:C')).values.flat(), ['Age', denied, denied, denied, null, 'note']);
    assert.deepEqual(ok(agent.readRange('B2:C2')).values, [['core', denied]]);
    refused(agent.readRange('C2:C3'), 'denied');
    assert.equal(ok(await agentOn(controller)('find', { text: 'DENIED' })).total, 0);
  });

  it('moves formulas to another sheet, where they read the same cells', async () => {
    const { controller, call, type, read } = blankGrid();
    await type('A1', '2');
    await type('A3', '5');
    await type('A4', '=A3*A1');
    await type('C1', '=A4+1');
    ok(controller.addSheet({ name: 'Other' }));
    await run(controller, 'paste_range', { from: 'Sheet1!A3:A4', range: 'Other!B1', move: true });
    assert.deepEqual(read('Other!B2'), { values: [[10]], formulas: { B2: '=B1*Sheet1!A1' } });
    assert.deepEqual(read('Sheet1!C1'), { values: [[11]], formulas: { C1: '=Other!B2+1' } });
    await call('paste_range', { from: 'Other!B2:B3', range: 'Sheet1!A1' });
    assert.deepEqual(read('Sheet1!A2').values, [[null]]);
  });

  it('copies listed columns by id, or by letters that no id can be mistaken for', async () => {
    const { call, values } = blankGrid({ columns: [{ id: 'B' }, { id: 'other' }], rows: [[1, 2]] });
    await call('paste_range', { from: { rows: [2], columns: ['B:B', 'B'] }, range: 'A5' });
    assert.deepEqual(values('A5:B5'), [[2, 1]]);
  });

  it('finds text in headers and loose cells, unless columns or a table are named', async () => {
    const { call, type, paste } = blankGrid(people());
    await paste('G1', 'Team|Size', 'core|2');
    await type('A9', 'core team');
    const found = async (input) => (await call('find', input)).matches.map(({ cell }) => cell);
    assert.deepEqual(await found({ text: 'team' }), ['B1', 'G1', 'A9']);
    assert.deepEqual(await found({ text: 'core', after: { cell: 'G2' } }), ['B4', 'A9', 'B2', 'G2']);
    assert.deepEqual(await found({ text: 'core', columns: ['team'] }), ['B2', 'B4']);
    assert.deepEqual(await found({ text: 'core', table: 'Table1' }), ['G2']);
    assert.deepEqual(await found({ text: '2020-03' }), ['D2']);
  });

  it('refuses a range of billions of cells', async () => {
    const controller = grid();
    const range = 'A1:XFD1048576';
    const calls = {
      read_range: {},
      enter_text: { text: '1' },
      fill_range: {},
      paste_range: { text: '1' },
      set_format: { bold: true },
      make_table: {},
    };
    for (const [tool, input] of Object.entries(calls))
      refused(await controller.execute(`grid_${tool}`, { range, ...input }), 'limit_exceeded');
    assert.deepEqual(column(controller, 'age'), [36, 25, 41]);
  });
});
