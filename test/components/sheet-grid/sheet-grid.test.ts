import { aTimeout, expect, fixture, waitUntil } from '@open-wc/testing';
import { SheetGrid } from '../../../components/sheet-grid/index.js';
import { createGridController } from '../../../src/controller/controller.js';
import { press, type } from '../../support/input.js';
import {
  COLUMNS,
  activeCell,
  clickCell,
  fruit,
  inside,
  manyRows,
  mirrorCell,
  mount,
  pixelAt,
  pointIn,
  rectOf,
  scroller,
  settled,
  shownColumn,
  stored,
} from './support.js';

async function withConsoleErrors(work) {
  const [errors, original] = [[], console.error];
  console.error = (message) => errors.push(String(message));
  try {
    await work(errors);
  } finally {
    console.error = original;
  }
}

describe('properties', () => {
  it('take effect when they were set before the element was defined', async () => {
    const grid = await fixture('<early-grid></early-grid>');
    Object.assign(grid, { rows: fruit(), columns: COLUMNS, readonly: true, rowHeight: 40 });
    customElements.define('early-grid', class extends SheetGrid {});
    expect(await shownColumn(grid, 0)).to.eql(['Pear', 'Apple', 'Mango', 'Fig', 'Kiwi']);
    expect(grid.controller.setCell('a', 'qty', 1).code).to.equal('read_only');
    expect((await rectOf(grid, 0, 0)).height).to.equal(40);
  });

  it('ignore the rows that were read, and match new ones by id', async () => {
    const grid = await mount();
    await clickCell(grid, 2, 0);
    const { revision } = grid.controller;
    const { rows } = grid;
    grid.rows = rows;
    expect(grid.controller.revision).to.equal(revision);
    grid.rows = fruit().reverse().slice(1);
    expect(await activeCell(grid)).to.eql({ row: 1, column: 0, text: 'Mango' });
  });

  it('show a given controller, and leave its policy alone', async () => {
    const controller = createGridController({ columns: COLUMNS, rows: fruit(), readOnly: true });
    const grid = await mount({ controller });
    expect([grid.controller === controller, controller.policy.readOnly]).to.eql([true, true]);
    grid.controller = createGridController({ rows: [{ word: 'other' }] });
    expect(await shownColumn(grid, 0)).to.eql(['other']);
  });

  it('name the cause when data is refused, and keep what was there', () =>
    withConsoleErrors(async (errors) => {
      const grid = await mount();
      grid.rows = 'no list';
      await grid.updateComplete;
      expect(inside(grid, '[part=error]').textContent).to.include('rows must be an array');
      expect([grid.rows, errors.length]).to.eql([fruit(), 1]);
      grid.rows = fruit().slice(1);
      await grid.updateComplete;
      expect(inside(grid, '[part=error]')).to.equal(null);
    }));

  it('report a repeated row id by name, and edit only the row that was meant', () =>
    withConsoleErrors(async (errors) => {
      const grid = await mount({
        rows: [
          { id: 'twin', name: 'one' },
          { id: 'twin', name: 'two' },
        ],
      });
      await waitUntil(() => errors.some((message) => message.includes('twin')));
      await clickCell(grid, 1, 0);
      await type('second\n');
      expect(stored(grid, 'name')).to.eql(['one', 'second']);
    }));

  it('replace the interface’s words', async () => {
    const grid = await mount({ strings: { noMatches: 'Keine Treffer', gridLabel: 'Tabelle' } });
    grid.controller.setFilter({ column: 'qty', op: 'gt', value: 100 });
    await grid.updateComplete;
    expect(inside(grid, '[part=empty]').textContent.trim()).to.equal('Keine Treffer');
    expect(inside(grid, '[role=grid]').ariaLabel).to.equal('Tabelle');
  });
});

describe('in the page', () => {
  it('draws itself once a hidden container is shown, and keeps its place when hidden again', async () => {
    const grid = await mount({ around: '<div hidden><slot></slot></div>', rows: manyRows(500) });
    expect(grid.paintedRange).to.equal(undefined);
    grid.scrollToRow(100);
    for (let i = 0; i < 2; i++) {
      grid.parentElement.hidden = false;
      await settled(grid);
      expect([grid.paintedRange.fromRow, scroller(grid).scrollTop]).to.eql([100, 3200]);
      grid.parentElement.hidden = true;
      await settled(grid);
    }
  });

  it('keeps its data, scroll position and behaviour when it is moved', async () => {
    const grid = await mount({ rows: manyRows(500) });
    scroller(grid).scrollTop = 6400;
    await settled(grid);
    const parent = grid.parentElement;
    grid.remove();
    await aTimeout(20);
    parent.append(grid);
    await settled(grid);
    expect([grid.paintedRange.fromRow, scroller(grid).scrollTop]).to.eql([200, 6400]);
    await clickCell(grid, 201, 0);
    await type('moved\n');
    expect(grid.rows[201].name).to.equal('moved');
  });

  it('follows its size', async () => {
    const grid = await mount({ rows: manyRows(500) });
    const { toRow } = grid.paintedRange;
    grid.style.height = '352px';
    await settled(grid);
    expect(grid.paintedRange.toRow).to.equal(toRow - 4);
  });
});

describe('the look', () => {
  const background = async (grid) => pixelAt(grid, await pointIn(grid, 2, 1, 20));

  it('follows the theme, and a token that changes on an ancestor', async () => {
    const grid = await mount({ theme: 'light' });
    expect(await background(grid)).to.eql([255, 255, 255]);
    grid.theme = 'dark';
    expect(await background(grid)).to.eql([22, 24, 29]);
    await settled(grid);
    grid.parentElement.style.setProperty('--sheet-background', 'rgb(1 2 3)');
    await waitUntil(async () => (await background(grid)).join() === '1,2,3');
  });

  it('follows a change of direction', async () => {
    const grid = await mount({ theme: 'light' });
    const { left, bottom } = inside(grid, 'canvas').getBoundingClientRect();
    const isGutter = () => pixelAt(grid, [left + 3, bottom - 40]).join() === '247,248,250';
    expect(isGutter()).to.equal(true);
    grid.parentElement.dir = 'rtl';
    await waitUntil(() => !isGutter());
  });

  it('is the same after scrolling as when painted afresh', async () => {
    const grid = await mount({ rows: manyRows(100) });
    grid.controller.setFormat({ range: 'A6:B10', background: '#ffcc00', bold: true });
    await settled(grid);
    const unscrolled = inside(grid, 'canvas').toDataURL();
    for (const top of [0, 45, 101]) {
      scroller(grid).scrollTop = top;
      await settled(grid);
    }
    const scrolled = inside(grid, 'canvas').toDataURL();
    expect(scrolled === unscrolled, 'scrolling painted nothing').to.equal(false);
    grid.painters = {};
    await grid.updateComplete;
    expect(inside(grid, 'canvas').toDataURL() === scrolled).to.equal(true);
  });

  it('rounds a number that is too wide, or hides it, but never cuts it', async () => {
    const rows = [
      ['An exceedingly long name for so narrow a column', 2 / 3, 123456789012],
      ['', 1e-9, 12345678],
    ];
    const grid = await mount({
      rows,
      columns: COLUMNS.map((column) => ({ ...column, width: 70, format: column.id === 'price' ? '#,##0' : undefined })),
    });
    const painted = [];
    inside(grid, 'canvas').getContext('2d').fillText = (text) => painted.push(text);
    grid.painters = {};
    await grid.updateComplete;
    const cells = painted.slice(painted.findIndex((text) => text.startsWith('An ')));
    expect(cells.slice(0, 5).join(' ')).to.match(/^An \w+… 0\.6+7 1e-9 ### ###$/);
  });

  it('paints formats', async () => {
    const grid = await mount();
    grid.controller.setFormat({ range: 'B4', background: '#ffcc00', numberFormat: '0.00' });
    expect(await background(grid)).to.eql([255, 204, 0]);
    expect(mirrorCell(grid, 2, 1).textContent).to.equal('5.00');
  });

  it('lets the host paint a column, inside its cells only, and survives a painter that throws', () =>
    withConsoleErrors(async (errors) => {
      const qty = ({ context, value, rowId }) => {
        context.fillStyle = `rgb(${value} 0 ${rowId.charCodeAt(0)})`;
        context.fillRect(0, 0, 9999, 9999);
      };
      const price = () => {
        throw new Error('broken');
      };
      const grid = await mount({ theme: 'light', painters: { qty, price } });
      expect(await background(grid)).to.eql([5, 0, 99]);
      expect(pixelAt(grid, await pointIn(grid, 2, 2, 10))).to.eql([255, 255, 255]);
      expect(errors).to.eql(['The painter of column "price" failed.']);
    }));
});

describe('for screen readers', () => {
  it('gives true counts, and the active cell’s header, position and value', async () => {
    const grid = await mount({ rows: manyRows(3000) });
    grid.focus();
    await press('Control+End');
    const { ariaRowCount, ariaColCount } = inside(grid, '[role=grid]');
    expect(await activeCell(grid)).to.eql({ row: 2999, column: 3, text: 'Oslo' });
    expect([ariaRowCount, ariaColCount, mirrorCell(grid, -1, 3).textContent]).to.eql(['3001', '4', 'City']);
    expect(mirrorCell(grid, 2999, 3).getAttribute('aria-description')).to.equal('D3001');
  });

  it('announces sorting, filtering, selecting and undoing', async () => {
    const grid = await mount();
    const heard = (text) => waitUntil(() => inside(grid, '[part=cells] > [role=status]').textContent === text, text);
    await clickCell(grid, -1, 0);
    await heard('Sorted by Name, ascending');
    grid.controller.setFilter({ column: 'city', op: 'eq', value: 'Lima' });
    await heard('2 rows');
    await press('Control+Home', 'Shift+ArrowDown', 'Shift+End');
    await heard('2 rows by 4 columns selected');
    await press('Delete', 'Control+z');
    await heard('Undone');
  });

  for (const theme of ['light', 'dark']) {
    it(`passes axe in the ${theme} theme: empty, full, grouped and while editing`, async () => {
      const grid = await mount({ theme, columns: undefined, rows: undefined });
      await expect(grid).to.be.accessible();
      Object.assign(grid, { columns: COLUMNS, rows: manyRows(40) });
      grid.controller.setView({ groupBy: ['city'], totals: true, aggregations: { qty: 'sum' } });
      await clickCell(grid, 1, 0);
      await expect(grid).to.be.accessible();
      await type('=B2+B3');
      await grid.updateComplete;
      await expect(grid).to.be.accessible();
    });
  }
});
