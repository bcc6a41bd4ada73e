import { expect, waitUntil } from '@open-wc/testing';
import { createGridController } from '../../../../src/entries/core.js';
import { click } from '../../../support/input.js';
import { inside, mount } from '../support.js';

const context = document.modelContext;
const WRITE = { cells: [{ cell: 'B2', value: 9 }] };
const until = (check) => waitUntil(check, String(check), { timeout: 10_000 });
const names = async () => (await context.getTools()).map(({ name }) => name);
const named = async (name) => (await context.getTools()).find((tool) => tool.name === name);
const buttonOf = (grid, label) =>
  [...grid.shadowRoot.querySelectorAll('button')].find((button) => button.textContent.trim() === label);

async function call(name, input = {}) {
  await until(() => named(name));
  return JSON.parse(await context.executeTool(await named(name), input));
}

async function openPanel(grid) {
  await grid.updateComplete;
  await click(inside(grid, '[part=agents-badge]'));
  await until(() => inside(grid, '[part=agents]'));
}

describe('the webmcp attribute', () => {
  it('shows the badge only where the browser has WebMCP, and leaves the grid working', async () => {
    const grid = await mount({ webmcp: '' });
    expect(inside(grid, '[part=agents-badge]') !== null).to.equal(context !== undefined);
    expect(grid.controller.setCell('a', 'qty', 1).ok).to.equal(true);
    expect(context !== undefined).to.equal(navigator.userAgent.includes('Chrome'));
  });

  if (!context) return;

  it('registers the compact tools with their annotations, once the attribute is set', async () => {
    const grid = await mount();
    expect(await names()).to.eql([]);
    grid.setAttribute('webmcp', '');
    expect((await call('grid_read_range', { range: 'A2:B2' })).value.values).to.eql([['Pear', 3]]);
    expect((await named('grid_query')).annotations).to.include({ readOnlyHint: true, untrustedContentHint: true });
    expect((await named('grid_delete_rows')).annotations).to.include({ readOnlyHint: false, consequentialHint: true });
  });

  it('answers errors as values', async () => {
    await mount({ webmcp: '' });
    expect(await call('grid_read_range', { range: 'nowhere!' })).to.include({ ok: false });
    expect((await call('grid_query', { select: ['prize'] })).message).to.include('price');
  });

  it('follows the policy and the controller, and ends on removal', async () => {
    const grid = await mount({ webmcp: '' });
    await until(() => named('grid_write_cells'));
    grid.readonly = true;
    await until(async () => !(await named('grid_write_cells')) && named('grid_query'));
    grid.controller = createGridController({ rows: [{ other: 'data' }] });
    await grid.updateComplete;
    expect((await call('grid_read_range', { range: 'A2' })).value.values).to.eql([['data']]);
    const parent = grid.parentElement;
    grid.remove();
    await until(async () => (await names()).length === 0);
    parent.append(grid);
    await until(() => named('grid_query'));
    grid.webmcp = false;
    await until(async () => (await names()).length === 0);
  });

  it("keeps several grids' tools apart", async () => {
    await mount({ webmcp: '' });
    await mount({ webmcp: '', rows: [{ name: 'Second' }] });
    await mount({ webmcp: 'stock', rows: [{ name: 'Third' }] });
    const firstCells = [];
    for (const prefix of ['', 'sheet2_', 'stock_'])
      firstCells.push((await call(`${prefix}grid_read_range`, { range: 'A2' })).value.values[0][0]);
    expect(firstCells).to.eql(['Pear', 'Second', 'Third']);
  });

  it('shows who called and what changed, even without a footer, and takes trust and access back', async () => {
    const grid = await mount({ webmcp: '', hideFooter: true });
    expect((await call('grid_write_cells', WRITE)).value.status).to.equal('staged');
    await openPanel(grid);
    expect(inside(grid, '[part=agents]').innerText).to.include('Waiting for your review');
    grid.controller.draft.reject();
    await grid.updateComplete;
    await click(inside(grid, '[part=agents] input'));
    expect((await call('grid_write_cells', WRITE)).value.status).to.equal('applied');
    await grid.updateComplete;
    expect(inside(grid, '[part=agents-badge]').innerText).to.match(/Browser agent\s+1 change/);
    await expect(inside(grid, '[part=agents]')).to.be.accessible();
    await click(buttonOf(grid, 'Revoke'));
    await until(async () => (await names()).length === 0);
    await click(buttonOf(grid, 'Allow'));
    expect((await call('grid_write_cells', { cells: [{ cell: 'B3', value: 0 }] })).value.status).to.equal('staged');
  });

  it('cancels a call that waits for approval when the grid stops offering its tools', async () => {
    const grid = await mount({ webmcp: '', commit: 'immediate' });
    const waiting = call('grid_write_cells', WRITE);
    await until(() => buttonOf(grid, 'Approve'));
    grid.removeAttribute('webmcp');
    expect((await waiting).code).to.equal('cancelled');
    expect(grid.rows[0].qty).to.equal(3);
  });

  it("offers no way round the host's own approve", async () => {
    const grid = await mount({ webmcp: '', controller: createGridController({ approve: () => false }) });
    await openPanel(grid);
    expect(inside(grid, '[part=agents] input')).to.equal(null);
  });
});
