import { expect, fixture } from '@open-wc/testing';
import { createGridController } from '../../../../../src/controller/controller.js';
import { connectPorts } from '../../../../../src/controller/view/screen.js';
import { press, type } from '../../../../support/input.js';
import {
  COLUMNS,
  activePlace,
  clickCell,
  fruit,
  inside,
  manyRows,
  mount,
  scroller,
  settled,
  shownColumn,
  stored,
} from '../../support.js';
import { control, dialog, expectFocusOnCells, namesOf, partOf, pressButton, textOf, waitFor } from '../support.js';

const agentOf = (grid) => grid.controller.as({ kind: 'agent', name: 'Ada' });
const doubleInLima = {
  where: { column: 'city', op: 'eq', value: 'Lima' },
  set: [{ column: 'qty', formula: '=[@qty]*2' }],
};

async function withDraft(properties = {}) {
  const grid = await mount(properties);
  await agentOf(grid).execute('grid_update_rows', doubleInLima);
  await grid.updateComplete;
  return grid;
}

describe('the review bar', () => {
  it('is there at the first update, before any lazy part', async () => {
    const controller = createGridController({ columns: COLUMNS, rows: fruit() });
    controller.as({ kind: 'agent' }).deleteRow('a');
    const grid = Object.assign(document.createElement('sheet-grid'), { controller });
    (await fixture('<div></div>')).append(grid);
    await grid.updateComplete;
    expect(namesOf(partOf(grid, 'review-bar'), 'button')).to.include.members(['Accept all', 'Reject all']);
  });

  it('says who proposes what, and accepts it as one undo step', async () => {
    const grid = await withDraft();
    agentOf(grid).deleteRow('e');
    await grid.updateComplete;
    expect(textOf(inside(grid, '[part=review-bar] [role=status]'))).to.equal(
      'Ada proposes 2 cells changed 1 row deleted',
    );
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Accept all');
    expect(stored(grid, 'qty')).to.eql([3, 2, 5, 4]);
    expect(partOf(grid, 'review-bar')).to.equal(undefined);
    await press('Control+z');
    expect(stored(grid, 'qty')).to.eql([3, 1, 5, 2, 4]);
  });

  for (const isAtWork of [false, true]) {
    it(isAtWork ? 'does not scroll under a person at work' : 'scrolls to a change that is out of sight', async () => {
      const columns = Array.from({ length: 20 }, (_, n) => ({ id: `c${n}` }));
      const grid = await mount({ columns, rows: Array.from({ length: 200 }, (_, n) => ({ id: `r${n}`, c19: n })) });
      if (isAtWork) grid.focus();
      agentOf(grid).setCell('r150', 'c19', 0);
      await settled(grid);
      const { fromRow, toRow } = grid.paintedRange;
      expect([fromRow <= 150 && 150 < toRow, scroller(grid).scrollLeft > 0]).to.eql([!isAtWork, !isAtWork]);
    });
  }

  it('rejects, and gives the keys back to the cells', async () => {
    const grid = await withDraft();
    await pressButton(grid, 'Reject all');
    expect(grid.controller.draft).to.equal(null);
    expect(stored(grid, 'qty')).to.eql([3, 1, 5, 2, 4]);
    expectFocusOnCells(grid);
  });

  it('steps through the changed cells, and narrows the grid to them', async () => {
    const grid = await withDraft();
    const places = [];
    for (const name of ['Next change', 'Next change', 'Next change', 'Previous change']) {
      await pressButton(grid, name);
      places.push((await activePlace(grid)).join());
    }
    expect(places).to.eql(['1,1', '3,1', '1,1', '3,1']);
    await pressButton(grid, 'Show only changes');
    expect(await shownColumn(grid, 0)).to.eql(['Apple', 'Fig']);
  });

  it('steps on to another sheet that has changes', async () => {
    const grid = await mount();
    grid.controller.addSheet({ name: 'Other', columns: [{ id: 'x' }], rows: [{ id: 'p', x: 1 }] });
    agentOf(grid).setCell('p', 'x', 2, { sheet: 'Other' });
    await pressButton(grid, 'Next change');
    expect(partOf(grid, 'active-tab').ariaLabel).to.equal('Other, has proposed changes');
  });

  it('shows only the changes from the first, wherever the grid was scrolled to', async () => {
    const grid = await mount({ rows: manyRows(500) });
    await agentOf(grid).execute('grid_delete_rows', { where: '=MOD([@qty],2)=1' });
    grid.scrollToRow(100);
    await pressButton(grid, 'Show only changes');
    await settled(grid);
    expect(grid.paintedRange.fromRow).to.equal(0);
  });

  it('leads to a proposed pivot, and names a lone chart', async () => {
    const grid = await mount();
    await agentOf(grid).execute('grid_pivot', { rows: ['city'], name: 'Cities' });
    await pressButton(grid, 'Show Cities');
    await waitFor(() => partOf(grid, 'active-tab').ariaLabel === 'Cities, proposed addition');
    expect(namesOf(partOf(grid, 'review-bar'), 'button')).not.to.include('Show Cities');
    await pressButton(grid, 'Reject all');
    await agentOf(grid).execute('grid_add_chart', { type: 'pie', x: 'city' });
    await grid.updateComplete;
    expect(textOf(inside(grid, '[part=review-bar] [role=status]'))).to.equal('Ada proposes Add chart');
  });

  it('flags a row that the person edited after the proposal', async () => {
    const grid = await withDraft();
    await clickCell(grid, 3, 2);
    await type('9');
    await press('Enter', 'Control+Home');
    await pressButton(grid, '1 row edited since');
    expect((await activePlace(grid))[0]).to.equal(3);
  });

  it('shows why accepting was refused, and keeps the draft', async () => {
    const grid = await withDraft();
    grid.controller.setPolicy({ authorize: ({ type }) => type !== 'grid.set_cell' || 'The books are <b>closed</b>.' });
    await pressButton(grid, 'Accept all');
    expect(textOf(inside(grid, '[part=review-bar] [role=alert]'))).to.equal('The books are <b>closed</b>.');
    expect(grid.controller.draft).not.to.equal(null);
  });
});

describe('the approval dialog', () => {
  const asked = async (grid, options = {}) => {
    const call = agentOf(grid).execute('grid_update_rows', doubleInLima, options);
    await waitFor(() => dialog(grid));
    return { call };
  };

  it('is offered from the moment that the grid is in the page', async () => {
    const grid = Object.assign(document.createElement('sheet-grid'), {
      columns: COLUMNS,
      rows: fruit(),
      commit: 'immediate',
    });
    (await fixture('<div></div>')).append(grid);
    const { call } = await asked(grid);
    await grid.partsReady;
    expect(textOf(dialog(grid)))
      .to.contain('Ada asks for your approval')
      .and.contain('Qty, row 3 1 2');
    await expect(grid).to.be.accessible();
    await pressButton(grid, 'Approve');
    expect((await call).value.status).to.equal('applied');
    expect(stored(grid, 'qty')).to.eql([3, 2, 5, 4, 4]);
  });

  it('approves nothing on Enter, declines on Escape, and returns the focus', async () => {
    const grid = await mount({ commit: 'immediate' });
    grid.focus();
    const { call } = await asked(grid);
    await press('Enter', ' ', 'Escape');
    expect((await call).code).to.equal('denied');
    expect(stored(grid, 'qty')).to.eql([3, 1, 5, 2, 4]);
    expectFocusOnCells(grid);
  });

  it('closes when the call is cancelled', async () => {
    const grid = await mount({ commit: 'immediate' });
    const stop = new AbortController();
    const { call } = await asked(grid, { signal: stop.signal });
    stop.abort();
    expect((await call).code).to.equal('cancelled');
    expect(dialog(grid)).to.equal(null);
  });

  it('asks one question at a time, and a double click answers only one', async () => {
    const grid = await mount({ commit: 'immediate' });
    const calls = ['a', 'b'].map((rowId) => agentOf(grid).execute('grid_delete_row', { rowId }));
    await pressButton(grid, 'Approve');
    (await control(grid, 'Approve')).dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await pressButton(grid, 'Decline');
    expect((await Promise.all(calls)).map(({ ok }) => ok)).to.eql([true, false]);
    expect(stored(grid, 'name')).to.eql(['Apple', 'Mango', 'Fig', 'Kiwi']);
  });

  it('leaves a half-typed cell alone', async () => {
    const grid = await mount({ commit: 'immediate' });
    await clickCell(grid, 0, 0);
    await type('Qui');
    await asked(grid);
    await type('nce');
    await press('Enter');
    expect(stored(grid, 'name')[0]).to.equal('Quince');
  });

  it('declines what waits when the grid leaves the page, and asks again once it is back', async () => {
    const grid = await mount({ commit: 'immediate' });
    const { parentElement } = grid;
    const { call } = await asked(grid);
    grid.remove();
    expect((await call).code).to.equal('denied');
    expect((await agentOf(grid).execute('grid_update_rows', doubleInLima)).message).to.contain('nobody to ask');
    parentElement.append(grid);
    const again = await asked(grid);
    await pressButton(grid, 'Approve');
    expect((await again.call).ok).to.equal(true);
  });

  it('answers the questions of operations', async () => {
    const grid = await mount();
    const prompts = [];
    connectPorts(grid.controller, { model: async ({ prompt }) => (prompts.push(prompt), '{}') });
    const call = grid.controller.execute('grid_ai_column', { prompt: 'Translate.', columns: ['city'], into: 'Stadt' });
    expect(textOf(await waitFor(() => dialog(grid)))).to.contain('2 distinct values to the model, in 1 request');
    expect(prompts).to.eql([]);
    await pressButton(grid, 'Continue');
    await call;
    expect(prompts).to.have.length(1);
  });
});
