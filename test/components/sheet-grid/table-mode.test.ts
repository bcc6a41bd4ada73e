import { expect, waitUntil } from '@open-wc/testing';
import { click, press, type } from '../../support/input.js';
import {
  COLUMNS,
  activePlace,
  asAgent,
  clickAt,
  clickCell,
  inside,
  mount,
  pointIn,
  rectOf,
  stored,
} from './support.js';

const menuItems = (grid) => [...grid.shadowRoot.querySelectorAll('[part~=menu-item]')];
const labels = (grid) => menuItems(grid).map((item) => item.textContent.trim());
const isShown = (grid, part) => inside(grid, `[part~=${part}]`)?.checkVisibility() === true;

describe('mode="table"', () => {
  it('shows records and one row to add to, and keeps everyone inside them', async () => {
    const grid = await mount({ mode: 'table' });
    expect(['formula-bar', 'tabs', 'toolbar'].map((part) => isShown(grid, part))).to.eql([false, false, true]);
    await clickCell(grid, 4, 3);
    await press('ArrowRight', 'ArrowDown', 'ArrowDown');
    await type('Rome');
    await press('Enter');
    expect(stored(grid, 'city').slice(4)).to.eql(['Oslo', 'Rome']);
    expect((await asAgent(grid, 'grid_write_range', { range: 'B9', values: [[1]] })).code).to.equal('denied');
    grid.mode = 'sheet';
    await grid.updateComplete;
    expect(isShown(grid, 'tabs')).to.equal(true);
    expect((await asAgent(grid, 'grid_write_range', { range: 'B9', values: [[1]] })).ok).to.equal(true);
  });

  it('offers no feature that is off', async () => {
    const grid = await mount({ mode: 'table', features: { addRows: false, sort: false, search: false } });
    await clickAt(await pointIn(grid, -1, 0));
    expect(grid.controller.getSchema().view.sort).to.equal(undefined);
    expect(isShown(grid, 'search')).to.equal(false);
    await clickCell(grid, 4, 0);
    await press('ArrowDown', 'Shift+F10');
    expect(await activePlace(grid)).to.eql([4, 0]);
    await waitUntil(() => labels(grid).length > 0);
    expect(labels(grid).join())
      .to.match(/Delete row/)
      .and.not.match(/Insert row/);
  });

  it('puts a group’s header over its columns', async () => {
    const plain = (await rectOf(await mount(), -1, 0)).height;
    const grid = await mount({
      columns: COLUMNS.map((column, at) => ({ ...column, group: at % 3 ? 'Money' : undefined })),
    });
    const headers = [...grid.shadowRoot.querySelectorAll('[role=columnheader]')].slice(0, 4);
    expect(headers.map((header) => header.getAttribute('aria-description'))).to.eql([null, 'Money', 'Money', null]);
    expect((await rectOf(grid, 0, 0)).top - inside(grid, 'canvas').getBoundingClientRect().top).to.be.above(plain);
  });
});

describe('the host’s menus', () => {
  it('runs an operation on the selected rows, once its sentence is confirmed', async () => {
    const grid = await mount();
    const selections = [];
    grid.addEventListener('grid-selection', ({ detail }) => selections.push(detail.rowIds));
    grid.controller.addOperation({
      name: 'sellOut',
      description: 'Sell all.',
      kind: 'write',
      menu: { label: 'Sell out', when: (rows) => rows.every(({ qty }) => qty > 0) },
      confirm: ({ rowIds }) => `Sell ${rowIds.join(' and ')}?`,
      run: ({ rowIds }, tx) => tx.updateRows({ rowIds, set: [{ column: 'qty', value: 0 }] }).ok,
    });
    await clickCell(grid, 0, 0);
    await press('Shift+ArrowDown', 'Shift+F10');
    expect(selections.at(-1)).to.eql(['a', 'b']);
    await waitUntil(() => labels(grid)[0] === 'Sell out');
    await press('Enter');
    await waitUntil(() => inside(grid, '[part~=approval]')?.textContent.includes('Sell a and b?'));
    await click(inside(grid, '[part~=approval] .sp-primary'));
    await waitUntil(() => stored(grid, 'qty').join() === '0,0,5,2,4');
    expect(grid.controller.history.at(-1).label).to.equal('Sell out');
    await clickCell(grid, 0, 0, [], 'right');
    await waitUntil(() => labels(grid).length > 0);
    expect(labels(grid)).not.to.include('Sell out');
  });

  it('lets the host replace the items, or the whole menu', async () => {
    const grid = await mount();
    const asked = [];
    grid.addEventListener('grid-menu', (event) => {
      const { kind, columnId, rowIds } = event.detail;
      if (asked.push([kind, columnId, ...rowIds]) === 1) event.preventDefault();
      else event.detail.items = [[{ label: 'Mine' }]];
    });
    await clickCell(grid, 1, 1, [], 'right');
    await waitUntil(() => asked.length === 1);
    expect([asked, labels(grid)]).to.eql([[['cell', 'qty', 'b']], []]);
    await press('Shift+F10');
    await waitUntil(() => labels(grid).join() === 'Mine');
  });
});
