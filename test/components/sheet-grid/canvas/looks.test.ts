import { expect } from '@open-wc/testing';
import { unwrap } from '../../../../src/base/failure.js';
import { createGridController } from '../../../../src/controller/controller.js';
import { press, type } from '../../../support/input.js';
import { choose, pressButton, rightClick, tool } from '../panels/support.js';
import {
  activePlace,
  asAgent,
  clickAt,
  clickCell,
  dragBetween,
  inside,
  mirrorCell,
  mount,
  pixelAt,
  pointIn,
  rectOf,
  rowHeader,
  scroller,
  settled,
} from '../support.js';

/** A sheet of 40 rows and 12 columns, each 100 pixels wide, after some tool calls. */
async function sheetWith(...calls) {
  const controller = createGridController();
  const widths = Object.fromEntries([...'ABCDEFGHIJKL'].map((letter) => [letter, 100]));
  for (const [name, input] of [['enter_text', { range: 'L40', text: 'end' }], ['resize_columns', { widths }], ...calls])
    unwrap(await controller.execute(`grid_${name}`, input));
  const grid = await mount({ controller });
  await settled(grid);
  return grid;
}

const text = (range, entry) => ['enter_text', { range, text: entry }];
const format = (range, input) => ['set_format', { range, ...input }];
const layoutOf = async (grid) => unwrap(await grid.controller.execute('grid_get_layout', {}));
const formatsOf = (grid, range) => unwrap(grid.controller.readRange({ range, display: true })).formats;
const selected = (grid) => grid.controller.getSelection().ranges;
const LONG = 'A title that is a good deal wider than its cell';

/** The smallest box round what is dark within a cell, from the cell's corner. */
async function inkIn(grid, row, column) {
  await settled(grid);
  const [cell, canvas] = [await rectOf(grid, row, column), inside(grid, 'canvas')];
  const { left, top } = canvas.getBoundingClientRect();
  const [width, height] = [cell.width - 2, cell.height - 2];
  const { data } = canvas.getContext('2d').getImageData(cell.left - left + 1, cell.top - top + 1, width, height);
  const dark = Array.from({ length: width * height }, (_, i) => i).filter((i) => data[4 * i + 2] < 130);
  const [xs, ys] = [dark.map((i) => i % width), dark.map((i) => Math.floor(i / width))];
  if (dark.length === 0) return undefined;
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

describe('formatted text', () => {
  it('runs over empty neighbours, also from out of sight, and stops at a filled one', async () => {
    const grid = await sheetWith(text('A2', LONG), text('A3', LONG), text('B3', '1'));
    expect((await inkIn(grid, 1, 1)).width).to.be.above(80);
    expect((await inkIn(grid, 2, 1)).width).to.be.below(12);
    scroller(grid).scrollLeft = 100;
    expect((await inkIn(grid, 1, 1)).width).to.be.above(80);
  });

  it('makes its row as tall as it needs, unless the row has a height', async () => {
    const grid = await sheetWith(text('B2:B4', LONG), format('B2,B4', { wrap: true }), format('B3', { fontSize: 36 }), [
      'set_layout',
      { range: '4:4', height: 25 },
    ]);
    const heights = await Promise.all([0, 1, 2, 3].map(async (row) => (await rectOf(grid, row, 1)).height));
    expect([heights[0], heights[3]]).to.eql([32, 25]);
    expect(Math.min(heights[1], heights[2])).to.be.above(56);
    expect(await inkIn(grid, 1, 2)).to.equal(undefined);
  });

  it('is aligned, indented, turned and shrunk', async () => {
    const grid = await sheetWith(
      text('B2:D2', 'Label'),
      text('E2', LONG),
      ['set_layout', { range: '2:2', height: 80 }],
      format('B2', { verticalAlign: 'top', indent: 3 }),
      format('D2', { rotation: 90 }),
      format('E2', { shrink: true }),
    );
    const [indented, plain, turned] = [await inkIn(grid, 1, 1), await inkIn(grid, 1, 2), await inkIn(grid, 1, 3)];
    expect(indented.x - plain.x).to.be.closeTo(27, 1);
    expect(plain.y - indented.y).to.be.above(40);
    expect(turned.height).to.be.closeTo(plain.width, 2);
    expect(await inkIn(grid, 1, 5)).to.equal(undefined);
  });

  it('shows black on white as light on dark in the dark theme', async () => {
    const grid = await sheetWith(text('B2', '████'), format('B2', { color: '#000000', background: '#ffffff' }));
    grid.style.colorScheme = 'dark';
    await new Promise((resolve) => inside(grid, '.sg-probes').addEventListener('transitionend', resolve));
    await settled(grid);
    expect(Math.min(...pixelAt(grid, await pointIn(grid, 1, 1, 14)))).to.be.above(200);
    expect(Math.max(...pixelAt(grid, await pointIn(grid, 1, 1, -6)))).to.be.below(60);
  });
});

describe('lines and areas', () => {
  it('paints borders, one fill across a merge, and no gridlines where they are off', async () => {
    const grid = await sheetWith(
      format('B2', { border: { bottom: { style: 'thick', color: '#ff0000' } } }),
      format('B4', { background: '#00ff00' }),
      format('B4:C4', { merge: true }),
    );
    const { left, bottom, right } = await rectOf(grid, 1, 1);
    expect(pixelAt(grid, [left + 50, bottom - 1])).to.eql([255, 0, 0]);
    expect(pixelAt(grid, [right - 1, bottom + 48])).to.eql([0, 255, 0]);
    const [gridline, blank] = [
      [right - 1, bottom + 16],
      [right - 9, bottom + 16],
    ];
    expect(pixelAt(grid, gridline)).not.to.eql(pixelAt(grid, blank));
    await tool(grid, 'Views');
    await choose(grid, 'Sheet layout', 'Gridlines');
    await settled(grid);
    expect(pixelAt(grid, gridline)).to.eql(pixelAt(grid, blank));
  });

  it('paints a table’s style under its cells’ own', async () => {
    const grid = await sheetWith(
      ['paste_range', { range: 'B2', text: 'a\tb\n1\t2\n3\t4' }],
      ['make_table', { range: 'B2:C4', name: 'Pairs' }],
      ['format_table', { table: 'Pairs', style: 'Medium2' }],
      format('C3', { background: '#ffff00' }),
    );
    const fills = [
      [1, 1],
      [2, 1],
      [2, 2],
    ].map(async (cell) => pixelAt(grid, await pointIn(grid, ...cell)));
    expect(await Promise.all(fills)).to.eql([
      [68, 114, 196],
      [218, 227, 243],
      [255, 255, 0],
    ]);
  });

  it('keeps frozen rows and columns in sight, and zooms', async () => {
    const grid = await sheetWith(['format_sheet', { freeze: { rows: 2, columns: 1 }, zoom: 150 }]);
    const before = await rectOf(grid, 1, 0);
    expect([before.width, before.height]).to.eql([150, 48]);
    scroller(grid).scrollTo(400, 400);
    await settled(grid);
    expect(await rectOf(grid, 1, 0)).to.eql(before);
    expect([mirrorCell(grid, 2, 0), mirrorCell(grid, 1, 1)]).to.eql([null, null]);
  });

  it('closes and opens a group with its button', async () => {
    const grid = await sheetWith(['set_layout', { range: '2:4', grouped: true }]);
    await clickAt(await rowHeader(grid, 4, 9));
    await settled(grid);
    expect((await layoutOf(grid)).rows.hidden).to.eql(['2:4']);
    await clickAt(await rowHeader(grid, 1, 9));
    await settled(grid);
    expect((await layoutOf(grid)).rows.hidden).to.equal(undefined);
  });

  it('sets a row’s height by dragging its edge, and hides and shows it from its menu', async () => {
    const grid = await sheetWith();
    const [x, y] = await rowHeader(grid, 1);
    await dragBetween([x, y + 15], [x, y + 45]);
    await settled(grid);
    expect((await layoutOf(grid)).rows.sizes).to.eql({ '2:2': 62 });
    for (const [action, hidden] of [
      ['Hide', ['2:2']],
      ['Unhide', undefined],
    ]) {
      await clickAt(await rowHeader(grid, 1), [], 'right');
      await choose(grid, 'Height and outline', action);
      expect((await layoutOf(grid)).rows.hidden).to.eql(hidden);
    }
  });
});

describe('a merge', () => {
  const merged = () => sheetWith(text('B2', 'Title'), format('B2:C3', { merge: true }));

  it('is one cell to the pointer, the editor and assistive technology', async () => {
    const grid = await merged();
    const { right, bottom, width, height } = await rectOf(grid, 1, 1);
    expect([width, height, mirrorCell(grid, 1, 2), mirrorCell(grid, 2, 1)]).to.eql([200, 64, null, null]);
    expect(mirrorCell(grid, 1, 1)).to.include({ ariaColSpan: '2', ariaRowSpan: '2', textContent: 'Title' });
    await clickAt([Math.round(right - 20), Math.round(bottom - 12)]);
    expect(await activePlace(grid)).to.eql([1, 1]);
    await type('New');
    expect(inside(grid, '[part=editor]').getBoundingClientRect().width).to.be.closeTo(200, 2);
    await press('Enter');
    expect(await activePlace(grid)).to.eql([3, 1]);
    expect(unwrap(grid.controller.readRange('B2:C3')).values).to.eql([
      ['New', null],
      [null, null],
    ]);
  });

  it('is crossed in one step, and taken into a range whole', async () => {
    const grid = await merged();
    await clickCell(grid, 2, 0);
    await press('ArrowRight', 'ArrowRight');
    expect(await activePlace(grid)).to.eql([2, 3]);
    await press('Shift+ArrowLeft');
    expect(selected(grid)).to.eql(['B2:D3']);
    await clickCell(grid, 1, 1);
    await press('Shift+ArrowLeft', 'Shift+ArrowDown');
    expect(selected(grid)).to.eql(['A2:C4']);
    await press('Shift+ArrowRight', 'Shift+ArrowUp');
    expect(selected(grid)).to.eql(['B2:C3']);
  });
});

describe('formatting by hand and in a draft', () => {
  it('merges, draws borders and sets a size from the menus, and the painter copies it all', async () => {
    const grid = await sheetWith();
    await dragBetween(await pointIn(grid, 1, 0), await pointIn(grid, 1, 1));
    for (const path of [
      ['Merge cells', 'Merge and centre'],
      ['Borders', 'Bottom'],
      ['Font size', '18'],
    ]) {
      await tool(grid, 'More formats');
      await choose(grid, ...path);
    }
    await tool(grid, 'Format painter');
    await clickCell(grid, 4, 2);
    await clickCell(grid, 6, 2);
    const style = { align: 'center', border: { bottom: { style: 'thin' } }, fontSize: 18 };
    expect(formatsOf(grid, 'C1:D9')).to.eql({ C5: style, D5: style });
    expect((await layoutOf(grid)).merges).to.eql(['A2:B2', 'C5:D5']);
    await rightClick(grid, 4, 2, 'Format', 'Clear formatting');
    expect(formatsOf(grid, 'C1:D9')).to.equal(undefined);
  });

  it('offers theme colours with Excel’s tints, and centring across the selection', async () => {
    const grid = await sheetWith();
    await clickCell(grid, 1, 0);
    await tool(grid, 'Fill colour');
    await choose(grid, 'Theme colours', 'Accent 1', '50% darker');
    await tool(grid, 'Alignment');
    await choose(grid, 'Centre across the selection');
    expect(formatsOf(grid, 'A2')).to.eql({ A2: { align: 'centerContinuous', background: '#203864' } });
  });

  it('marks a cell whose format a draft changes, and goes to it with Next change', async () => {
    const grid = await mount();
    const { value } = await asAgent(grid, 'grid_set_format', { range: 'C4', fontSize: 9 });
    expect(value.status).to.equal('staged');
    await pressButton(grid, 'Next change');
    expect(await activePlace(grid)).to.eql([2, 2]);
    const marked = grid.shadowRoot.querySelectorAll('[aria-description*="proposed change of format"]');
    expect([...marked]).to.eql([mirrorCell(grid, 2, 2)]);
  });
});
