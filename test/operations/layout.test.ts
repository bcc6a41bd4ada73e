import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createGridController } from '../../src/entries/core.js';
import { exportFile, fromJSON, importFile, toJSON } from '../../src/entries/files.js';
import { Screen } from '../../src/controller/view/screen.js';
import { agentOn, grid, ok, refused } from '../controller/support.js';
import { blankGrid, run } from './support.js';

const THIN = { style: 'thin' };

function sheet(options = undefined) {
  const made = blankGrid(options);
  return {
    ...made,
    format: (range, input) => made.call('set_format', { range, ...input }),
    formats: (range) => made.read(range, true).formats ?? {},
    layout: () => made.call('get_layout', {}),
    merges: async () => (await made.call('get_layout', {})).merges,
    tries: (tool, input) => made.controller.execute(`grid_${tool}`, input),
  };
}

describe('set_format', () => {
  it('sets fonts and placing on several ranges, in one step', async () => {
    const { controller, formats } = sheet();
    const style = { font: 'Georgia', fontSize: 14, verticalAlign: 'top', indent: 2, rotation: -45, shrink: true };
    await run(controller, 'set_format', { range: ['A1', 'C2:C3'], ...style });
    await run(controller, 'set_format', { range: 'B5, D5', bold: true });
    assert.deepEqual(formats('A1:E6'), { A1: style, 'C2:C3': style, B5: { bold: true }, D5: { bold: true } });
  });

  it('keeps to the records that match, and to the columns named', async () => {
    const controller = grid();
    const where = { column: 'team', op: 'eq', value: 'core' };
    ok(controller.setFormat({ range: 'name', where, bold: true, border: { bottom: 'thin' } }));
    const style = { bold: true, border: { bottom: THIN } };
    assert.deepEqual(ok(controller.readRange({ range: 'A1:C4', display: true })).formats, { A2: style, A4: style });
  });

  it('tells an agent nothing through a condition on a private column', async () => {
    const agent = agentOn(grid({ approval: 'never' }, { age: { agentReadable: false } }));
    refused(await agent('set_format', { where: { column: 'age', op: 'gt', value: 30 }, bold: true }), 'denied');
  });

  it('draws borders round and through a range, and keeps the sides that it is not given', async () => {
    const { format, formats } = sheet();
    await format('A1:B2', { border: { outline: 'medium', inside: 'thin' } });
    await format('A1:B2', { border: { bottom: { style: 'double', color: 'red' } } });
    const medium = { style: 'medium' };
    assert.deepEqual(formats('A1').A1.border, { top: medium, left: medium, bottom: THIN, right: THIN });
    assert.deepEqual(formats('B2').B2.border, {
      top: THIN,
      left: THIN,
      right: medium,
      bottom: { style: 'double', color: 'red' },
    });
  });

  it('removes a line from the cells on both its sides', async () => {
    const { format, formats } = sheet();
    await format('A1', { border: { bottom: 'thick' } });
    await format('B2', { border: { left: 'thick' } });
    await format('A2', { border: { outline: 'none' } });
    assert.deepEqual(formats('A1:C3'), {});
  });

  it('copies formats and merges, repeated to fill the range, and no values', async () => {
    const { format, formats, paste, values, merges } = sheet();
    await paste('A1', 'Title', '1');
    await format('A1:B1', { merge: true, bold: true });
    await format('A2', { numberFormat: '0.0' });
    await format('D1:E4', { italic: true });
    await format('D1:E4', { from: 'A1:B2' });
    const [bold, number] = [{ bold: true }, { numberFormat: '0.0' }];
    assert.deepEqual(formats('D1:E4'), { D1: bold, E1: bold, D2: number, D3: bold, E3: bold, D4: number });
    assert.deepEqual(await merges(), ['A1:B1', 'D1:E1', 'D3:E3']);
    assert.deepEqual(values('D1:D2'), [[null], [null]]);
  });
});

describe('merges', () => {
  it('are made whole or by row, and go with undo, unmerge and clear', async () => {
    const { controller, format, merges } = sheet();
    await format('A1:C2', { merge: 'across' });
    assert.deepEqual(await merges(), ['A1:C1', 'A2:C2']);
    await format('A1:C3', { merge: true });
    assert.deepEqual(await merges(), ['A1:C3']);
    ok(controller.undo());
    await format('B1', { merge: false });
    assert.deepEqual(await merges(), ['A2:C2']);
    await format('A2', { clear: true });
    assert.deepEqual(await merges(), []);
  });

  it('are refused where they would hide a value, cut another merge or lie in a table', async () => {
    const { paste, format, tries } = sheet();
    await paste('A1', 'a|b');
    refused(await tries('set_format', { range: 'A1:B1', merge: true }), 'conflict', /hide what B1 holds/);
    await format('A3:B3', { merge: true });
    refused(
      await tries('set_format', { range: 'B3:C3', merge: true }),
      'conflict',
      /only some of the merged cells A3:B3/,
    );
    refused(await tries('write_cells', { cells: [{ cell: 'B3', value: 1 }] }), 'conflict', /A3:B3. Write to A3/);
    refused(grid().setFormat({ range: 'A2:A3', merge: true }), 'conflict', /table's cells/);
  });

  it('take an entry in their first cell, and open when a write fills another', async () => {
    const { format, type, paste, values, merges } = sheet();
    await format('A1:B2', { merge: true });
    await type('A1:B2', 'one');
    await paste('A1:B2', 'two');
    assert.deepEqual([values('A1:B1'), await merges()], [[['two', null]], ['A1:B2']]);
    await type('B2', 'covered');
    assert.deepEqual(await merges(), []);
  });

  it('are copied and moved with their cells, and replace those that they land on', async () => {
    const { format, call, type, merges } = sheet();
    await type('A1', 'Title');
    await format('A1:B1, B3:C3, A5:C5', { merge: true });
    await call('paste_range', { from: 'A1:B1', range: 'A3' });
    assert.deepEqual((await merges()).sort(), ['A1:B1', 'A3:B3', 'A5:C5']);
    await call('paste_range', { from: 'A1:B1', range: 'B5', move: true });
    assert.deepEqual((await merges()).sort(), ['A3:B3', 'B5:C5']);
  });
});

describe('set_layout', () => {
  it('sets heights, and hides and shows rows and columns', async () => {
    const { call, layout } = sheet();
    await call('set_layout', { range: '2:4', height: 40 });
    await call('set_layout', { range: '3:3', height: null, hidden: true });
    await call('set_layout', { range: 'B:D', hidden: true });
    await call('set_layout', { range: 'C:C', hidden: false });
    const { rows, columns } = await layout();
    assert.deepEqual(rows, { sizes: { '2:2': 40, '4:4': 40 }, hidden: ['3:3'] });
    assert.deepEqual(columns, { hidden: ['B:B', 'D:D'] });
  });

  it('opens a group and leaves closed the group within it', async () => {
    const { call, layout } = sheet();
    await call('set_layout', { range: '2:8', grouped: true });
    await call('set_layout', { range: '3:4', grouped: true, collapsed: true });
    await call('set_layout', { range: '2:8', collapsed: true });
    assert.deepEqual((await layout()).rows.hidden, ['2:8']);
    await call('set_layout', { range: '2:8', collapsed: false });
    assert.deepEqual((await layout()).rows, { hidden: ['3:4'], outlineLevels: { '2:2': 1, '3:4': 2, '5:8': 1 } });
  });

  it('says what it needs', async () => {
    const { tries } = sheet();
    refused(await tries('set_layout', { range: 'A1:B2', hidden: true }), 'invalid_argument', /whole rows/);
    refused(await tries('set_layout', { range: '1:2', collapsed: true }), 'invalid_argument', /isn't a group/);
  });
});

describe('a sheet’s looks', () => {
  async function formatted() {
    const made = sheet();
    const { call, format, paste } = made;
    await paste('A1', 'Loan');
    await paste('A3', 'Year|Due', '1|10', '2|20');
    await call('make_table', { range: 'A3:B5', name: 'Plan' });
    await call('format_table', { table: 'Plan', style: 'Medium2', firstColumn: true });
    await format('A1:C1', {
      merge: true,
      font: 'Georgia',
      fontSize: 18,
      verticalAlign: 'middle',
      indent: 1,
      rotation: 45,
    });
    await format('B5', { shrink: true, border: { top: 'thin', bottom: { style: 'double', color: '#ff0000' } } });
    await call('set_layout', { range: '1:1', height: 48 });
    await call('set_layout', { range: '4:5', grouped: true, collapsed: true });
    await call('resize_columns', { widths: { C: 70 } });
    await call('set_layout', { range: 'C:C', hidden: true });
    await call('format_sheet', {
      freeze: { rows: 3, columns: 1 },
      gridlines: false,
      zeros: false,
      zoom: 125,
      tabColor: '#00ff00',
    });
    return made;
  }
  const looksOf = async (controller) => ({
    ...ok(await controller.execute('grid_get_layout', {})),
    formats: ok(controller.readRange({ range: 'A1:C5', display: true })).formats,
  });

  for (const format of ['xlsx', 'stored']) {
    it(`come back whole as ${format}`, async () => {
      const { controller } = await formatted();
      const before = await looksOf(controller);
      assert.deepEqual(before.tableStyles, { Plan: { style: 'Medium2', rowStripes: true, firstColumn: true } });
      const other = createGridController();
      if (format === 'stored') ok(await fromJSON(other, JSON.stringify(toJSON(controller))));
      else ok(await importFile(other, ok(await exportFile(controller, { format }))));
      assert.deepEqual(await looksOf(other), before);
    });
  }

  it('are guarded as formats', async () => {
    const agent = agentOn(grid({ approval: 'never', authorize: ({ type }) => type !== 'grid.set_format' }));
    const calls = {
      set_layout: { range: '2:2', hidden: true },
      format_sheet: { zoom: 50 },
      format_table: { style: 'Light1' },
    };
    for (const [tool, input] of Object.entries(calls)) refused(await agent(tool, input), 'denied');
  });
});

describe('a whole row’s format', () => {
  const style = { bold: true, numberFormat: '0.0%' };
  async function percentRow() {
    const made = sheet();
    await made.paste('A1', '4');
    await made.format('3:3', style);
    return { ...made, shown: (range) => made.read(range, true).values[0] };
  }

  it('shows in cells that are entered, written or pasted later, and typed text is read by it', async () => {
    const { controller, shown } = await percentRow();
    await run(controller, 'paste_range', { range: 'A3', from: 'A1' });
    await run(controller, 'enter_text', { range: 'B3', text: '5' });
    await run(controller, 'enter_text', { range: 'C3', text: '=1/2' });
    await run(controller, 'write_cells', { cells: [{ cell: 'D3', value: 0.25 }] });
    assert.deepEqual(shown('A3:D3'), ['400.0%', '5.0%', '50.0%', '25.0%']);
  });

  it('shows in cells that a formula spills into, also when the spill grows', async () => {
    const { controller, shown } = await percentRow();
    await run(controller, 'enter_text', { range: 'A1', text: '2' });
    await run(controller, 'enter_text', { range: 'AA2', text: '=SEQUENCE(2,A1)/10' });
    assert.deepEqual(
      [shown('AA2:AB2'), shown('AA3:AB3')],
      [
        ['0.1', '0.2'],
        ['30.0%', '40.0%'],
      ],
    );
    await run(controller, 'enter_text', { range: 'A1', text: '3' });
    assert.deepEqual(shown('AA3:AC3'), ['40.0%', '50.0%', '60.0%']);
  });

  it('goes with a cell that is copied, filled or moved to another row', async () => {
    const { call, formats } = await percentRow();
    await call('enter_text', { range: 'A3', text: '5' });
    await call('paste_range', { range: 'A6', from: 'A3' });
    await call('fill_range', { range: 'A3:A4' });
    await call('paste_range', { range: 'A8', from: 'A3', move: true });
    assert.deepEqual(formats('A4:A8'), { A4: style, A6: style, A8: style });
  });
});

describe('format_text', () => {
  const TEXT = 'Net of tax, net of fees';
  async function rich() {
    const made = sheet();
    await made.call('enter_text', { range: 'A1', text: TEXT });
    await made.format('A1', { italic: true });
    await made.call('format_text', { range: 'A1', text: 'of', occurrence: 2, bold: true, color: '#ff0000' });
    const parts = () => made.formats('A1').A1.parts;
    return { ...made, parts, texts: () => parts()?.map(({ text }) => text) };
  }

  it('formats a part over the cell’s font, and leaves no parts when that is taken back', async () => {
    const { call, parts } = await rich();
    assert.deepEqual(parts(), [
      { text: 'Net of tax, net ', italic: true },
      { text: 'of', italic: true, bold: true, color: '#ff0000' },
      { text: ' fees', italic: true },
    ]);
    await call('format_text', { range: 'A1', text: 'of', bold: false, color: '' });
    assert.equal(parts(), undefined);
  });

  for (const [text, expected] of [
    ['Net of all tax, net of fees', ['Net of all tax, net ', 'of', ' fees']],
    ['Net of tax, net off fees', ['Net of tax, net ', 'off', ' fees']],
    ['Net of tax, net in fees', ['Net of tax, net ', 'in', ' fees']],
    ['Net of tax', ['Net of tax']],
    [`The ${TEXT}`, ['The Net of tax, net ', 'of', ' fees']],
    ['Something else entirely', undefined],
  ]) {
    it(`keeps fonts on their words when the text becomes "${text}"`, async () => {
      const { call, texts, controller } = await rich();
      await call('enter_text', { range: 'A1', text });
      assert.deepEqual(texts(), expected);
      ok(controller.undo());
      assert.deepEqual(texts(), ['Net of tax, net ', 'of', ' fees']);
    });
  }

  it('refuses a text that no cell holds, and the result of a formula', async () => {
    const { call, tries } = await rich();
    await call('enter_text', { range: 'B1', text: '="fees"' });
    refused(await tries('format_text', { range: 'A1', text: 'Fees', bold: true }), 'not_found', /Case counts/);
    refused(await tries('format_text', { range: 'B1', text: 'fees', bold: true }), 'not_found');
  });

  it('is saved to XLSX, with underlines of every kind', async () => {
    const { controller, format, texts } = await rich();
    await format('B2', { underline: 'doubleAccounting' });
    const reopened = createGridController();
    ok(await importFile(reopened, ok(await exportFile(controller, { format: 'xlsx' }))));
    const { A1, B2 } = ok(reopened.readRange({ range: 'A1:B2', display: true })).formats;
    assert.deepEqual(
      A1.parts.map(({ text }) => text),
      texts(),
    );
    assert.deepEqual(
      A1.parts.map(({ bold }) => bold),
      [undefined, true, undefined],
    );
    assert.equal(B2.underline, 'doubleAccounting');
  });
});

describe('filling and inserting', () => {
  it('repeats merges in step with the source, and counts on through them', async () => {
    const { call, format, merges, read } = sheet();
    await call('enter_text', { range: 'D1', text: 'Mar' });
    await format('D1:E1', { merge: true });
    await call('fill_range', { range: 'D1:I1', direction: 'right', sourceCount: 2 });
    await call('fill_range', { range: 'A1:E1', direction: 'left', sourceCount: 2 });
    assert.deepEqual((await merges()).sort(), ['B1:C1', 'D1:E1', 'F1:G1', 'H1:I1']);
    assert.deepEqual(read('A1:I1').values, [[null, 'Feb', null, 'Mar', null, 'Apr', null, 'May', null]]);
  });

  for (const [inside, after, inserted] of [
    ['C:C', 'E:E', ['C2', 'E2']],
    ['3:3', '5:5', ['B3', 'B5']],
  ]) {
    it(`gives cells inserted at ${inside} only the lines that both neighbours have`, async () => {
      const { call, format, formats } = sheet();
      await format('B2:C3', { border: { outline: 'thin' }, bold: true });
      for (const range of [inside, after]) await call('insert_cells', { range });
      const border = inside === 'C:C' ? { top: THIN } : { left: THIN };
      assert.deepEqual(
        inserted.map((cell) => formats(cell)[cell]),
        [{ bold: true, border }, { bold: true }],
      );
    });
  }
});

describe('a draft that hides lines', () => {
  it('leaves them on screen until it is accepted', async () => {
    const controller = grid();
    const screen = new Screen(controller);
    const size = () => [screen.rows.count, screen.columns.length];
    const [rows, columns] = size();
    for (const range of ['2:3', 'B:B']) ok(await agentOn(controller)('set_layout', { range, hidden: true }));
    assert.deepEqual(size(), [rows, columns]);
    ok(controller.draft.accept());
    assert.deepEqual(size(), [rows - 2, columns - 1]);
  });
});
