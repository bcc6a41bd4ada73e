import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Screen } from '../../../src/controller/view/screen.js';
import { ok, refused } from '../../controller/support.js';
import { open } from '../support.js';
import { NAMESPACES, links, rows, run, saved, workbook } from './packages.js';

const SHEET = 'worksheets/sheet1.xml';
const opened = async (plan) => (await open(await workbook(plan))).controller;
const type = (grid, range) => grid.execute('grid_enter_text', { range, text: '7' });

describe('a file’s looks', () => {
  it('lets anyone edit the ranges that it allows without a password, wherever they move', async () => {
    const ranges = '<protectedRange name="a" sqref="B1:B2 D9"/><protectedRange name="b" sqref="A2" password="CF7A"/>';
    const protection = `<sheetProtection sheet="1" insertRows="0"/><protectedRanges>${ranges}</protectedRanges>`;
    const grid = await opened({ sheets: { S: rows([1, 2], [3, 4]) + protection } });
    for (const cell of ['B1', 'D9']) ok(await type(grid, cell));
    for (const cell of ['A1', 'A2', 'B3']) refused(await type(grid, cell), 'read_only', /locked/);
    await run(grid, 'insert_cells', { range: '1:1' });
    assert.deepEqual((await run(grid, 'list_rules', {})).protection.editableRanges, ['B2:B3', 'D10']);
    const file = await saved(grid);
    assert.deepEqual([file.values(SHEET, 'protectedRange', 'sqref'), file.notes], [['B2:B3 D10', 'A3'], []]);
  });

  it('saves its theme’s colours and tints as the theme’s, and others as they look', async () => {
    const theme = `<theme xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"><themeElements><clrScheme><accent1><srgbClr val="0000FF"/></accent1></clrScheme></themeElements></theme>`;
    const colors = ['#0000ff', '#ccccff', '#123456', '#ffffff'];
    const fills = async (plan) => {
      const grid = await opened({ sheets: { S: rows([1], [2], [3], [4]) }, ...plan });
      for (const [at, background] of colors.entries())
        await run(grid, 'set_format', { range: `A${at + 1}`, background });
      const file = await saved(grid);
      const { formats } = ok((await open(file.file)).controller.readRange({ range: 'A1:A4', display: true }));
      assert.deepEqual(
        Object.values(formats).map(({ background }) => background),
        colors,
      );
      return file.nodes('styles.xml', 'fgColor').map(({ attributes }) => ({ ...attributes }));
    };
    assert.deepEqual(await fills({ bookLinks: [['theme', 'theme.xml']], parts: { 'xl/theme.xml': theme } }), [
      { theme: '4' },
      { theme: '4', tint: '0.8' },
      { rgb: 'FF123456' },
      { rgb: 'FFFFFFFF' },
    ]);
    assert.deepEqual((await fills({}))[0], { rgb: 'FF0000FF' });
  });

  it('keeps a gradient through other formats, until the cell gets a fill', async () => {
    const stops = '<stop position="0"><color rgb="FFFFFFFF"/></stop><stop position="1"><color rgb="FF0000FF"/></stop>';
    const styles = `<styleSheet ${NAMESPACES}><fonts><font/></fonts><fills><fill/><fill><gradientFill degree="90">${stops}</gradientFill></fill></fills><cellXfs><xf/><xf fillId="1"/></cellXfs></styleSheet>`;
    const cell = '<s="1"><v>1</v>';
    const grid = await opened({
      sheets: { S: rows([cell, cell]) },
      bookLinks: [['styles', 'styles.xml']],
      parts: { 'xl/styles.xml': styles },
    });
    await run(grid, 'set_format', { range: 'A1', bold: true });
    await run(grid, 'set_format', { range: 'B1', background: '#ffffff' });
    const { controller } = await open((await saved(grid)).file);
    const { A1, B1 } = ok(controller.readRange({ range: 'A1:B1', display: true })).formats;
    assert.deepEqual(A1.pattern, {
      type: 'linear',
      angle: 90,
      stops: [
        { position: 0, color: '#ffffff' },
        { position: 1, color: '#0000ff' },
      ],
    });
    assert.deepEqual(B1, { background: '#ffffff' });
  });

  it('keeps its zoom within Excel’s limits, and shows again the columns that it hides to the end', async () => {
    const head =
      '<sheetViews><sheetView zoomScale="90000"/></sheetViews><cols><col min="3" max="16384" hidden="1"/></cols>';
    const grid = await opened({ sheets: { S: head + rows([1, 2]) } });
    const layout = await run(grid, 'get_layout', {});
    assert.deepEqual([layout.zoom, new Screen(grid).zoom, layout.columns.hidden], [400, 4, ['C:XFD']]);
    const screen = new Screen(grid);
    screen.select({ active: { row: 0, column: 1 }, ranges: [{ top: 0, bottom: Infinity, left: 1, right: 2 }] });
    await run(screen.controller, 'set_layout', { hidden: false });
    assert.equal((await run(grid, 'get_layout', {})).columns.hidden, undefined);
  });

  it('lists its form controls, which stay as they are', async () => {
    const vml = `<xml xmlns:v="v" xmlns:x="x"><v:shape><v:textbox><div><font>Paid</font></div></v:textbox><x:ClientData ObjectType="Checkbox"><x:Anchor>1, 0, 1, 0, 2, 9, 2, 9</x:Anchor><x:FmlaLink>$A$1</x:FmlaLink></x:ClientData></v:shape></xml>`;
    const grid = await opened({
      sheets: { S: `${rows([1])}<legacyDrawing r:id="rId1"/>` },
      parts: {
        'xl/worksheets/_rels/sheet1.xml.rels': links(['vmlDrawing', '../drawings/v.vml']),
        'xl/drawings/v.vml': vml,
      },
    });
    const [{ id, at, text, control, linkedCell }] = (await run(grid, 'list_visuals', {})).visuals;
    assert.deepEqual([at, text, control, linkedCell], ['B2:C3', 'Paid', 'Checkbox', '$A$1']);
    refused(await grid.execute('grid_remove_visual', { id }), 'unsupported', /form control/);
    const file = await saved(grid);
    assert.deepEqual([file.all.includes('Paid'), file.notes], [true, []]);
  });
});
