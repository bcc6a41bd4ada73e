import { expect } from '@open-wc/testing';
import { press, type } from '../../../support/input.js';
import {
  activeCell,
  activePlace,
  clickCell,
  field,
  manyRows,
  mount,
  rectOf,
  scroller,
  selectedTexts,
  settled,
  stored,
} from '../support.js';

describe('keys', () => {
  it('move with arrows, Home and End, and stop at the first row and column', async () => {
    const grid = await mount();
    grid.focus();
    await press('ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight');
    expect(await activeCell(grid)).to.eql({ row: 1, column: 1, text: '1' });
    await press('End');
    expect(await activePlace(grid)).to.eql([1, 3]);
    await press('Home');
    expect(await activePlace(grid)).to.eql([1, 0]);
    await press('Control+End');
    expect(await activePlace(grid)).to.eql([4, 3]);
  });

  it('jump between the edges of data with Ctrl', async () => {
    const grid = await mount({ rows: [['a'], ['b'], [null], [null], ['c'], ['d'], [null]] });
    grid.focus();
    const stops = [];
    for (let i = 0; i < 5; i++) {
      await press('Control+ArrowDown');
      stops.push((await activeCell(grid)).row);
    }
    expect(stops).to.eql([1, 4, 5, 6, 6]);
  });

  it('extend and shrink a range, and select rows, columns and everything', async () => {
    const grid = await mount();
    await clickCell(grid, 1, 1);
    await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowUp');
    expect(await selectedTexts(grid)).to.eql([
      ['1', '2'],
      ['5', '4'],
    ]);
    await press('Shift+ ', 'Shift+ArrowUp');
    expect(await selectedTexts(grid)).to.eql([['Apple', '1', '2', 'Lima']]);
    await press('ArrowLeft', 'Control+ ');
    expect((await selectedTexts(grid)).flat()).to.eql(stored(grid, 'name'));
    await press('Control+a');
    expect((await selectedTexts(grid)).flat()).to.have.length(20);
  });

  it('go round a selected range with Enter', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await press('Shift+ArrowDown', 'Shift+ArrowRight');
    await type('10\n20\n30\n40\n');
    expect(grid.rows.slice(0, 2).map(({ qty, price }) => [qty, price])).to.eql([
      [10, 30],
      [20, 40],
    ]);
    expect(await activePlace(grid)).to.eql([0, 1]);
  });

  it('turn pages, keeping the active cell in its place on screen', async () => {
    const grid = await mount({ rows: manyRows(200) });
    await clickCell(grid, 2, 0);
    const { top } = await rectOf(grid, 2, 0);
    await press('PageDown');
    const { row } = await activeCell(grid);
    expect(row).to.be.greaterThan(8);
    expect((await rectOf(grid, row, 0)).top).to.equal(top);
    await press('PageUp');
    expect(await activePlace(grid)).to.eql([2, 0]);
  });
});

describe('focus', () => {
  const around = '<div><button id="before">a</button><slot></slot><button id="after">b</button></div>';
  const bare = { around, hideToolbar: true, hideFormulaBar: true, hideFooter: true };

  it('is one tab stop, left by Escape then Tab or by tabbing past the row', async () => {
    const grid = await mount({ ...bare, rows: manyRows(100) });
    document.getElementById('before').focus();
    await press('Tab');
    expect(grid.shadowRoot.activeElement === field(grid)).to.equal(true);
    await press('Tab', 'Escape', 'Tab');
    expect(document.activeElement.id).to.equal('after');
    await press('Shift+Tab', 'Tab', 'Tab');
    expect(await activePlace(grid)).to.eql([0, 3]);
    await press('Tab');
    expect(document.activeElement.id).to.equal('after');
    await press('Shift+Tab', 'Home', 'Shift+Tab');
    expect(document.activeElement.id).to.equal('before');
  });

  it('survives fast navigation and scrolling away', async () => {
    const grid = await mount({ rows: manyRows(5000) });
    grid.focus();
    await press('PageDown', 'PageDown', 'Control+End', 'Control+Home', 'ArrowDown');
    scroller(grid).scrollTop = 90_000;
    await settled(grid);
    expect(await activeCell(grid)).to.include({ text: 'Row 2' });
    await type('back\n');
    expect(grid.rows[1].name).to.equal('back');
    await grid.updateComplete;
    expect(grid.paintedRange.fromRow).to.be.below(3);
  });
});
