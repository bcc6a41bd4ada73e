import { expect, waitUntil } from '@open-wc/testing';
import { click, press, type } from '../../../support/input.js';
import {
  COLUMNS,
  asAgent,
  clickCell,
  copyElsewhere,
  dragBetween,
  field,
  formulaOf,
  fruit,
  inside,
  mount,
  pointIn,
  rectOf,
  settled,
  shownColumn,
  stored,
} from '../support.js';

const onlyOslo = (grid) => grid.controller.setFilter({ column: 'city', op: 'eq', value: 'Oslo' });

describe('editing', () => {
  it('goes to what an undo changed, on another sheet too', async () => {
    const grid = await mount({ columns: [{ id: 'n' }], rows: [1, 2, 3].map((n) => ({ id: `k${n}`, n })) });
    const { controller } = grid;
    controller.addSheet({ name: 'Other' });
    controller.deleteRow('k3', { sheet: 'Sheet1' });
    controller.activateSheet('Other');
    await settled(grid);
    grid.focus();
    await press('Control+z');
    await settled(grid);
    expect(controller.getSelection()).to.include({ sheet: 'Sheet1', rowId: 'k3' });
  });

  it('undoes from a button of its own, and takes no undo of the browser’s for typing', async () => {
    const around = '<div><button>Elsewhere</button><slot></slot></div>';
    const grid = await mount({ around, columns: [{ id: 'n' }], rows: [1, 2, 3].map((n) => ({ n })) });
    await grid.partsReady;
    grid.focus();
    await type('7\n');
    grid.parentElement.querySelector('button').focus();
    await press('Control+z');
    await clickCell(grid, 2, 0);
    await settled(grid);
    expect(stored(grid, 'n')).to.deep.equal([7, 2, 3]);
    inside(grid, '[role=toolbar] button:not(:disabled)').focus();
    await press('Control+z');
    await settled(grid);
    expect(stored(grid, 'n')).to.deep.equal([1, 2, 3]);
  });

  it('takes further entries during a long calculation, whose Cancel drops only the one that began it', async () => {
    const slow = '=IF($A$2>0,SUMPRODUCT(--([n]>[@n])),0)';
    const columns = [{ id: 'on' }, { id: 'n' }, { id: 'above', formula: slow }];
    const grid = await mount({ columns, rows: Array.from({ length: 60_000 }, (_, n) => ({ on: 0, n })) });
    await grid.partsReady;
    grid.focus();
    await type('1\n7\n8\n');
    await waitUntil(() => inside(grid, '.file-progress button'));
    expect(inside(grid, '.file-progress').textContent).to.contain('Calculating');
    inside(grid, '.file-progress button').click();
    await waitUntil(() => !inside(grid, '.file-progress'));
    expect(grid.controller.readRange('A2:A5').value.values.flat()).to.eql([0, 7, 8, 0]);
  });

  it('replaces by typing, amends with F2, drops with Escape and clears with Delete', async () => {
    const grid = await mount();
    const events = [];
    grid.addEventListener('grid-change', ({ detail }) => events.push([detail.source.kind, detail.changes()[0].after]));
    grid.focus();
    await type('Plum\n');
    await press('F2', 'ArrowLeft');
    await type('-\n');
    await type('nothing');
    await press('Escape', 'ArrowDown', 'Delete');
    expect(stored(grid, 'name')).to.eql(['Plum', 'Appl-e', 'Mango', null, 'Kiwi']);
    expect(events).to.eql([
      ['user', 'Plum'],
      ['user', 'Appl-e'],
      ['user', null],
    ]);
    await press('Control+z', 'Control+z', 'Control+y');
    expect(stored(grid, 'name')).to.eql(['Plum', 'Appl-e', 'Mango', 'Fig', 'Kiwi']);
  });

  it('fills an empty sheet row by row with Tab and Enter, and reads each value for what it is', async () => {
    const grid = await mount({ columns: undefined, rows: undefined });
    expect(inside(grid, '[part=empty]')).to.exist;
    grid.focus();
    for (const [index, text] of ['Rent', '1200', '00420', 'Tax', '5%', '=sum(B1:B2'].entries()) {
      await type(text);
      await press(index % 3 === 2 ? 'Enter' : 'Tab');
    }
    expect(grid.controller.readRange({ range: 'A1:C2' }).value.values).to.eql([
      ['Rent', 1200, '00420'],
      ['Tax', 0.05, 1200.05],
    ]);
    expect((await shownColumn(grid, 1)).slice(0, 2)).to.eql(['1200', '5%']);
    await clickCell(grid, 5, 4);
    await type('far\n');
    expect(grid.controller.readRange({ range: 'E6' }).value.values).to.eql([['far']]);
  });

  it('breaks a line with Alt+Enter, and fills the selection with Ctrl+Enter', async () => {
    const grid = await mount();
    grid.focus();
    await type('two');
    await press('Alt+Enter');
    await type('lines\n');
    expect(grid.rows[0].name).to.equal('two\nlines');
    expect((await rectOf(grid, 0, 0)).height).to.be.greaterThan(40);
    await press('ArrowRight', 'ArrowRight', 'Shift+ArrowDown');
    await type('=B3*10');
    await press('Control+Enter');
    expect(stored(grid, 'price')).to.eql([1.5, 10, 50, 8, 0.5]);
  });

  it('keeps a refused value in the editor, with the reason', async () => {
    const grid = await mount({
      columns: COLUMNS.with(1, { ...COLUMNS[1], validate: (qty) => qty > 0 || 'Must be above 0.' }),
    });
    await clickCell(grid, 0, 1);
    await type('-4\n');
    await clickCell(grid, 4, 3);
    expect(field(grid).value).to.equal('-4');
    expect(field(grid).ariaInvalid).to.equal('true');
    expect(inside(grid, '[role=alert]').textContent).to.include('Must be above 0.');
    await expect(grid).to.be.accessible();
    await press('Backspace', 'Backspace', '9', 'Enter');
    expect(stored(grid, 'qty')).to.eql([9, 1, 5, 2, 4]);
  });

  it('reads numbers in the locale, and changes nothing when an editor is left as it was', async () => {
    const grid = await mount({ locale: 'de', rows: [['a', 0.1 + 0.2, 1.234], ['b'], ['c']] });
    await clickCell(grid, 0, 1);
    const { revision } = grid.controller;
    await press('F2', 'Tab', 'F2', 'Enter');
    expect(grid.controller.revision).to.equal(revision);
    await type('3,5\n2.000\n');
    expect(stored(grid, 'qty')).to.eql([0.1 + 0.2, 3.5, 2000]);
    grid.locale = 'en';
    await press('ArrowUp');
    await type('250,000\n');
    expect(grid.rows[2].qty).to.equal(250_000);
  });

  it('has editors for choices, checkboxes and dates', async () => {
    const columns = [
      { id: 'size', type: 'select', options: ['Small', 'Medium', 'Large'] },
      { id: 'done', type: 'boolean' },
      { id: 'due', type: 'date' },
    ];
    const grid = await mount({
      columns,
      rows: [
        ['Small', false, '2024-01-05'],
        ['Small', true, null],
        ['Small', false, null],
      ],
    });
    grid.focus();
    await type('la\n');
    await press('Alt+ArrowDown', 'ArrowDown');
    await grid.updateComplete;
    await expect(grid).to.be.accessible();
    await press('Enter', 'F2');
    await grid.updateComplete;
    await click(inside(grid, '[role=option]:last-child'));
    expect(stored(grid, 'size')).to.eql(['Large', 'Medium', 'Large']);
    await clickCell(grid, 0, 1);
    await press('ArrowDown', ' ');
    expect(stored(grid, 'done')).to.eql([true, false, false]);
    await press('ArrowRight');
    await type('2024-03-10\n');
    await press('F2');
    await grid.updateComplete;
    const picker = Object.assign(inside(grid, 'input[type=date]'), { value: '2025-12-31' });
    picker.dispatchEvent(new Event('change'));
    await grid.updateComplete;
    expect(stored(grid, 'due')).to.eql(['2024-01-05', '2024-03-10', '2025-12-31']);
  });

  it('leaves Enter, Tab and Escape to an input method', async () => {
    const grid = await mount();
    grid.focus();
    await type('x');
    for (const key of ['Enter', 'Tab', 'Escape']) {
      for (const mark of [{ isComposing: true }, { keyCode: 229 }]) {
        const event = new KeyboardEvent('keydown', { key, cancelable: true, bubbles: true, ...mark });
        expect(field(grid).dispatchEvent(event)).to.equal(true);
      }
    }
    await type('y\n');
    expect(stored(grid, 'name').slice(0, 2)).to.eql(['xy', 'Apple']);
  });

  it('points at cells with the mouse and with arrows, and anchors with F4', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 2);
    await type('=SUM(');
    await dragBetween(await pointIn(grid, 1, 1), await pointIn(grid, 3, 1));
    await type(')*');
    await press('ArrowLeft', 'F4', 'Enter');
    expect(formulaOf(grid, 'a', 'price')).to.equal('=SUM(B3:B5)*$B$2');
    expect(grid.rows[0].price).to.equal(24);
  });

  it('refuses to change a read-only sheet, and says so', async () => {
    const grid = await mount({ readonly: true });
    grid.focus();
    await type('x\n');
    await press('Delete');
    await copyElsewhere(grid, 'pasted');
    await press('Control+v');
    expect(grid.rows).to.eql(fruit());
    expect(inside(grid, '[role=status]:not([class^=sp])').textContent).to.include('read-only');
  });
});

describe('under a sort or a filter', () => {
  it('edits the record that is shown, which then stays put', async () => {
    const grid = await mount();
    onlyOslo(grid);
    await clickCell(grid, 2, 3);
    await type('Rome\n');
    expect(grid.rows).to.eql(fruit().with(4, { ...fruit()[4], city: 'Rome' }));
    expect((await shownColumn(grid, 3)).slice(0, 3)).to.eql(['Oslo', 'Oslo', 'Rome']);
  });

  it('undoes the edited record after a sort', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await type('99\n');
    grid.controller.setSort([{ columnId: 'name', direction: 'desc' }]);
    await press('Control+z');
    expect(grid.rows).to.eql(fruit());
  });

  it('keeps an open edit on its record when rows move under it', async () => {
    const grid = await mount();
    await clickCell(grid, 0, 1);
    await type('7');
    await asAgent(grid, 'grid_set_view', { sort: [{ columnId: 'name', direction: 'asc' }] });
    await asAgent(grid, 'grid_select', { range: 'D3' });
    await type('7\n');
    expect(grid.rows).to.eql(fruit().with(0, { ...fruit()[0], qty: 77 }));
  });

  it('passes over hidden rows when it pastes, fills and clears', async () => {
    const grid = await mount();
    onlyOslo(grid);
    await clickCell(grid, 0, 1);
    await copyElsewhere(grid, '10\n20\n30');
    await press(
      'Control+v',
      'ArrowRight',
      'Shift+ArrowDown',
      'Shift+ArrowDown',
      'Control+d',
      'Home',
      'Shift+ArrowDown',
      'Delete',
    );
    expect(stored(grid, 'qty')).to.eql([10, 1, 20, 2, 30]);
    expect(stored(grid, 'price')).to.eql([1.5, 2, 1.5, 8, 1.5]);
    expect(stored(grid, 'name')).to.eql([null, 'Apple', null, 'Fig', 'Kiwi']);
  });

  it('gives a pointed reference the address that is shown, and refuses scattered rows', async () => {
    const grid = await mount();
    grid.controller.setSort([{ columnId: 'name', direction: 'asc' }]);
    await clickCell(grid, 0, 2);
    await type('=');
    await dragBetween(await pointIn(grid, 3, 1), await pointIn(grid, 4, 1));
    await grid.updateComplete;
    expect(inside(grid, '[part=toast]').textContent).to.include('not next to each other');
    await type('*2\n');
    grid.controller.clearSort();
    expect([formulaOf(grid, 'b', 'price'), grid.rows[1].price]).to.eql(['=B4*2', 10]);
  });
});
