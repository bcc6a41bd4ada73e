import { expect, fixture, waitUntil } from '@open-wc/testing';
import { press } from '../../../support/input.js';
import { clickCell, copyElsewhere, mount, pasteElsewhere } from '../support.js';

async function emptyGrid() {
  const grid = await mount({ columns: undefined, rows: undefined });
  const read = (range, display = false) => grid.controller.readRange({ range, display }).value;
  const call = async (tool, input) => (await grid.controller.execute(`grid_${tool}`, input)).value;
  grid.focus();
  return { grid, read, call, merges: async () => (await call('get_layout', {})).merges ?? [] };
}

/** Shows some HTML, and copies it as a person does. */
async function copyFromPage(html, grid) {
  const page = await fixture(`<div tabindex="0">${html}</div>`);
  page.focus();
  getSelection().selectAllChildren(page);
  await press('Control+c');
  page.remove();
  grid.focus();
}

/** As Excel for Windows writes it, with the text `TEXT_FROM_EXCEL`. */
const FROM_EXCEL = String.raw`<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><style><!--table
	{mso-displayed-decimal-separator:"\.";}
td
	{color:black; font-size:11.0pt; font-family:Calibri, sans-serif; mso-number-format:General; white-space:nowrap;}
.xl65
	{mso-number-format:"\@";}
.xl66
	{font-weight:700; font-size:11.0pt; background:yellow; border-bottom:1.0pt solid windowtext;
	mso-number-format:"\0022$\0022\#\,\#\#0\.00_\)\;\\\(\0022$\0022\#\,\#\#0\.00\\\)";}
.xl67
	{mso-number-format:"Short Date";}
--></style></head><body><table><!--StartFragment-->
 <tr><td class=xl65>1.10</td><td class=xl66 align=right>($1,234.50)</td><td>&quot;</td></tr>
 <tr><td class=xl67 align=right>########</td><td>one<br>
    two<span style='mso-spacerun:yes'>&nbsp; </span>x</td><td>&quot;</td></tr>
 <tr><td colspan=2 style='mso-ignore:colspan'>A long
  te<span style='display:none'>xt</span></td><td align=center>TRUE</td></tr>
 <![if supportMisalignedColumns]><tr height=0 style='display:none'><td></td><td></td><td></td></tr><![endif]>
<!--EndFragment--></table></body></html>`;
const TEXT_FROM_EXCEL = '1.10\t($1,234.50)\t"\r\n1/15/2025\t"one\ntwo  x"\t"\r\nA long text\t\tTRUE\r\n';

describe('HTML on the clipboard', () => {
  it('puts the cells of a web page’s table where they were seen, and loses none of the text around it', async () => {
    const { grid, read, merges } = await emptyGrid();
    await copyFromPage(
      `<p>Sales</p><table>
        <tr><th rowspan="2">Region</th><th colspan="2">2025</th></tr>
        <tr><td>Q1</td><td><i>Q2</i></td></tr>
        <tr style="display: none"><td>Hidden</td></tr>
        <tr><td>North<br>East</td><td><span hidden>0001</span>1,200</td><td><div>$3.50</div></td></tr>
        <tr><td><div>a</div><div>b <b>c</b></div></td><td>&nbsp;</td><td>=1+1</td></tr>
        <tr><td colspan="99">Source</td></tr>
      </table><p>End</p>`,
      grid,
    );
    await press('Control+v');
    expect(read('A1:C7', true).values).to.eql([
      ['Sales', '', ''],
      ['Region', '2025', ''],
      ['', 'Q1', 'Q2'],
      ['North\nEast', '1,200', '$3.50'],
      ['a\nb c', '', '=1+1'],
      ['Source', '', ''],
      ['End', '', ''],
    ]);
    expect(read('B4:C4').values).to.eql([[1200, 3.5]]);
    expect(read('A2:C3', true).formats).to.eql({ A2: { bold: true }, B2: { bold: true }, C3: { italic: true } });
    expect(await merges()).to.have.members(['A2:A3', 'B2:C2', 'A6:C6']);
  });

  it('takes Excel’s text cells, ditto marks and formats', async () => {
    const { grid, read, call, merges } = await emptyGrid();
    await call('enter_text', { range: 'A4', text: 'below' });
    await copyElsewhere(grid, TEXT_FROM_EXCEL, FROM_EXCEL);
    await press('Control+v');
    expect(read('A1:C4').values).to.eql([
      ['1.10', -1234.5, '"'],
      [45_672, 'one\ntwo  x', '"'],
      ['A long text', null, true],
      ['below', null, null],
    ]);
    expect(read('B1', true).formats.B1).to.eql({
      bold: true,
      background: '#ffff00',
      border: { bottom: { style: 'medium' } },
      numberFormat: String.raw`"$"#,##0.00_);\("$"#,##0.00\)`,
    });
    expect(await merges()).to.eql([]);
  });

  it('carries exact values, formats and merges to another grid', async () => {
    const first = await emptyGrid();
    await first.call('paste_range', { range: 'A1', text: ' a  b\t\t\n00420\t1/15/2025 9:30\t3.14159' });
    const border = { outline: { style: 'dashed', color: '#0000ff' } };
    await first.call('set_format', { range: 'A1:B1', merge: true, underline: true, align: 'center', wrap: true });
    await first.call('set_format', {
      range: 'B2',
      numberFormat: 'mmm "of" yyyy',
      font: 'Times New Roman',
      fontSize: 9,
    });
    await first.call('set_format', { range: 'C2', numberFormat: '[>1]0.0;0', color: '#ff0000', border });
    await first.call('select', { range: 'A1:C2' });
    await press('Control+c');
    const second = await emptyGrid();
    await press('Control+v');
    for (const display of [false, true]) expect(second.read('A2:C2', display)).to.eql(first.read('A2:C2', display));
    expect([second.read('A1', true), await second.merges()]).to.eql([first.read('A1', true), ['A1:B1']]);
  });

  it('lets a later copy from elsewhere win over a cut with the same text', async () => {
    const { grid, read, call } = await emptyGrid();
    await call('enter_text', { range: 'A1', text: '=1+2' });
    await press('Control+x');
    await copyElsewhere(grid, (await pasteElsewhere(grid)).text);
    await press('ArrowDown', 'Control+v');
    expect(read('A1:A2')).to.deep.include({ values: [[3], [3]], formulas: { A1: '=1+2' } });
  });

  it('pastes exact values alone with Ctrl+Shift+V', async () => {
    const { grid, read, call } = await emptyGrid();
    await call('enter_text', { range: 'A1', text: '=1/8' });
    await call('set_format', { range: 'A1', numberFormat: '0.0', bold: true });
    await clickCell(grid, 0, 0);
    await press('Control+x', 'ArrowDown', 'Control+Shift+V');
    await waitUntil(() => read('A2').values[0][0] !== null);
    expect(read('A1:A2')).to.deep.include({ values: [[0.125], [0.125]], formulas: { A1: '=1/8' } });
    expect(read('A2', true).formats).to.equal(undefined);
  });
});
