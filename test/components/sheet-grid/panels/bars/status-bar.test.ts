import { expect } from '@open-wc/testing';
import { createGridController } from '../../../../../src/entries/core.js';
import { press } from '../../../../support/input.js';
import { clickCell, mount } from '../../support.js';
import { partOf, textOf, waitFor } from '../support.js';

describe('the status bar', () => {
  const status = (grid) => textOf(partOf(grid, 'status-bar'));

  it('adds up the selection, counting a cell in two ranges once', async () => {
    const grid = await mount();
    expect(status(grid)).to.equal('5 rows');
    await clickCell(grid, 0, 0);
    await clickCell(grid, 1, 1, ['Shift']);
    expect(status(grid)).to.equal('Sum 4 Avg 2 Count 4');
    await clickCell(grid, 2, 1, ['Control']);
    await press('Shift+ArrowUp');
    expect(status(grid)).to.equal('Sum 9 Avg 3 Count 5');
  });

  it('adds up no dates, and gives no sum past an error', async () => {
    const columns = [
      { id: 'day', type: 'date' },
      { id: 'n', type: 'number' },
    ];
    const grid = await mount({
      columns,
      rows: [
        ['2025-01-01', 1],
        ['2025-01-02', 2],
      ],
    });
    await clickCell(grid, 0, 0);
    await press('Control+a');
    expect(status(grid)).to.equal('Sum 3 Avg 1.5 Count 4');
    grid.controller.writeCells({ cells: [{ cell: 'B3', formula: '=1/0' }] });
    await grid.updateComplete;
    expect(status(grid)).to.equal('Count 4');
  });

  it('takes the numbers’ format from a heading, and ten digits where they have none in common', async () => {
    const grid = await mount({ controller: createGridController() });
    const run = (name, input) => grid.controller.execute(name, input);
    await run('grid_paste_range', { range: 'A1', text: 'Paid\tShare\n6666.6666666667\t50%\n1428.5714285714\t25%' });
    await run('grid_set_format', { range: 'A2:A3', numberFormat: '$#,##0.00' });
    await clickCell(grid, 0, 0);
    await clickCell(grid, 2, 0, ['Shift']);
    expect(status(grid)).to.equal('Sum $8,095.24 Avg $4,047.62 Count 3');
    await press('Shift+ArrowRight');
    expect(status(grid)).to.equal('Sum 8,095.988095 Avg 2,024 Count 6');
  });

  it('shows no stray digits on many rows', async () => {
    const grid = await mount({
      columns: [{ id: 'n', type: 'number' }],
      rows: Array.from({ length: 300_000 }, () => [0.1]),
    });
    await clickCell(grid, 0, 0);
    await press('Control+a');
    await waitFor(() => status(grid).startsWith('Sum'));
    expect(status(grid)).to.equal('Sum 30,000 Avg 0.1 Count 300,000');
  });
});
