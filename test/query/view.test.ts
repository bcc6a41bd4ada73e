import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { createGridController } from '../../src/entries/core.js';
import { viewAggregate } from '../../src/query/view/view-aggregate.js';
import { agentOn, column, ok, refused } from '../controller/support.js';
import { COLUMNS, randomRows, randomWhere } from '../support/random-queries.js';
import { listOf, sales, shown } from './support.js';

const ROWS = [...Array(200).keys()];

describe('setView', () => {
  it('sorts in the order of the locale, with stray text and then blanks last in both directions', () => {
    const sorted = (grid, direction) =>
      ok(grid.setSort([{ columnId: 'x', direction }])) && column(grid, 'x', { scope: 'view' });
    assert.deepEqual(sorted(listOf('text', ['b', null, 'Z', 'é', 'A', 'a']), 'asc'), ['a', 'A', 'b', 'é', 'Z', null]);
    assert.deepEqual(sorted(listOf('number', [null, 'N/A', -1, 10, 2]), 'desc'), [10, 2, -1, 'N/A', null]);
    assert.deepEqual(sorted(listOf('any', [null, 1, true, 'a']), 'desc'), [true, 'a', 1, null]);
  });

  it('groups on several levels, and collapses groups by path', () => {
    const { grid, screen, seen } = shown();
    ok(grid.setView({ groupBy: ['region', 'item'], sort: [{ columnId: 'region', direction: 'desc' }] }));
    assert.equal(seen(), 'South(2) ink(1) b pen(1) d North(2) pad(1) c pen(1) a null(1) ink(1) e');
    const south = screen.rows.entryAt(0);
    assert.equal(viewAggregate(screen.table.columns[3], 'sum', south), 16.5);
    ok(grid.setView({ collapsed: { all: true, except: [south.path] } }));
    assert.equal(seen(), 'South(2) ink(1) pen(1) North(2) null(1)');
    assert.equal(ok(grid.getData({ scope: 'view' })).total, 5);
  });

  it('pages, going back to the first page for a new filter and never past the last', () => {
    const { grid, seen } = shown();
    assert.deepEqual(ok(grid.setView({ page: { number: 2, size: 2 } })).page, { index: 1, count: 3 });
    assert.equal(seen(), 'c d');
    assert.deepEqual(ok(grid.setView({ page: { index: 9 } })).page, { index: 2, count: 3 });
    ok(grid.setFilter({ column: 'item', op: 'neq', value: 'pad' }));
    assert.equal(seen(), 'a b');
  });

  it('shows pinned rows first, and keeps those that fail the filter out of its scope', () => {
    const { grid, seen } = shown();
    ok(grid.setView({ pinnedRows: ['e', 'd'], filter: { column: 'item', op: 'eq', value: 'pen' }, groupBy: ['item'] }));
    assert.equal(seen(), 'e d pen(2) a');
    assert.deepEqual(column(grid, 'id', { scope: 'view' }), ['d', 'a']);
  });

  it('searches what the shown columns show', () => {
    const { grid, seen } = shown(sales({}, { day: { format: 'd mmmm' } }));
    ok(grid.setView({ search: 'april' }));
    assert.equal(seen(), 'c');
    assert.equal(ok(grid.setView({ hidden: ['day'], reapply: true })).rowCount, 0);
  });

  it('takes headers and natural spellings, and keeps ids', async () => {
    const { grid, screen } = shown();
    const input = {
      pinnedColumns: { start: 'day', end: ['Sales region'] },
      order: ['Unit price'],
      hidden: 'qty',
      aggregations: [{ column: 'Unit price', fn: 'average' }],
    };
    assert.deepEqual(ok(await agentOn(grid)('set_view', input)).view.aggregations, { price: 'avg' });
    assert.deepEqual(
      screen.columns.map(({ fields }) => fields[screen.table.id].id),
      ['day', 'price', 'item', 'region'],
    );
    assert.deepEqual(ok(grid.setView({ reset: true, pinnedColumns: ['item'], aggregations: { qty: 'sum' } })).view, {
      pinnedColumns: { start: ['item'], end: [] },
      aggregations: { qty: 'sum' },
    });
    assert.deepEqual(ok(grid.setView({ pinnedColumns: null, aggregations: null })).view, {});
  });

  it('changes nothing if any part is wrong', () => {
    const { grid, seen } = shown();
    refused(grid.setView({ search: 'pen', groupBy: ['regio'] }), 'not_found', /"region"/);
    refused(grid.setView({ search: 'pen', pinnedRows: ['zz'] }), 'not_found', /"zz"/);
    refused(grid.setFilter('=1/[@qty]>0'), 'invalid_argument', /row 5/);
    refused(grid.setView({ page: { size: 0 } }), 'invalid_argument', /size/);
    assert.deepEqual([seen(), grid.revision], ['a b c d e', sales().revision]);
  });
});

describe('a view whose data changes', () => {
  it('leaves an edited row in place until it is applied again', () => {
    const { grid, user, seen } = shown();
    ok(grid.setView({ sort: ['price'], filter: { column: 'price', op: 'lt', value: 11 } }));
    ok(user.setCell('c', 'price', 99));
    assert.equal(seen(), 'c b a');
    ok(grid.setView({ reapply: true }));
    assert.equal(seen(), 'b a');
  });

  it('puts a new row by its stored neighbour or at the end, and a restored one where it was', () => {
    const { grid, user, seen } = shown();
    ok(grid.setView({ sort: ['price'], filter: { column: 'region', op: 'is_not_null' } }));
    ok(user.addRow({}, { id: 'x', at: 2 }));
    ok(user.addRow({}, { id: 'y' }));
    assert.equal(seen(), 'c b x a d y');
    ok(user.deleteRows({ rowIds: ['c', 'e'] }));
    assert.equal(seen(), 'b x a d y');
    ok(user.undo());
    assert.equal(seen(), 'c b x a d y');
  });

  it('outlives a renamed column, a row that breaks its formula and a deleted column', () => {
    const { grid, seen } = shown();
    ok(grid.setFilter({ and: ['=[@[Unit price]]*1>4', { column: 'qty', op: 'neq', value: 'N/A' }] }));
    ok(grid.updateColumn('price', { header: 'Cost' }));
    ok(
      grid.feed([
        { rowId: 'a', columnId: 'price', value: 'free' },
        { rowId: 'd', columnId: 'qty', value: 3 },
      ]),
    );
    ok(grid.setView({ reapply: true }));
    assert.equal(seen(), 'b d');
    ok(grid.deleteColumn('price'));
    assert.equal(seen(), 'a b c d e');
  });

  it("hides from an agent the parts on private columns, and leaves them to the person's view", async () => {
    const { grid, seen } = shown(sales({}, { item: { agentReadable: false } }));
    ok(
      grid.setView({
        filter: { column: 'item', op: 'eq', value: 'pen' },
        groupBy: ['item'],
        collapsed: { all: true, except: ['["pen"]'] },
      }),
    );
    assert.deepEqual(ok(await agentOn(grid)('set_view', { totals: true })), { view: { totals: true }, rowCount: 5 });
    assert.equal(seen(), 'pen(2) a d');
  });

  it('agrees with itself and loses no row, whatever is inserted, deleted, moved and undone', () => {
    const id = fc.constantFrom(...COLUMNS.map((each) => each.id));
    const spec = fc.record(
      {
        sort: fc.array(id, { maxLength: 2 }),
        filter: randomWhere,
        groupBy: fc.array(id, { maxLength: 2 }),
        collapsed: fc.boolean(),
        pinnedRows: fc.subarray(['r1', 'r7']),
        page: fc.record({ index: fc.nat(3), size: fc.integer({ min: 1, max: 9 }) }),
      },
      { requiredKeys: [] },
    );
    const step = fc.tuple(fc.constantFrom('add', 'delete', 'move', 'undo'), fc.nat(30), fc.nat(30));
    const rows = randomRows(20, 3).map((row, i) => (i === 0 ? { ...row, qty: 'tbd' } : row));
    const property = fc.property(spec, fc.array(step, { maxLength: 10 }), (input, steps) => {
      const { grid, screen, user } = shown(createGridController({ columns: COLUMNS, rows }));
      ok(grid.setView(input));
      const passing = new Set(column(grid, 'id', { scope: 'view' }));
      for (const [kind, a, b] of steps) {
        const ids = column(grid, 'id');
        if (kind === 'add') passing.add(ok(user.addRow({}, { at: a % ids.length })).rowId);
        if (kind === 'delete') ok(user.deleteRow(ids[a % ids.length]));
        if (kind === 'move') ok(user.moveRow(ids[a % ids.length], b % ids.length));
        if (kind === 'undo') user.undo();
        const view = screen.rows;
        const [inView, stored] = [
          column(grid, 'id', { scope: 'view' }),
          column(grid, 'id').filter((each) => passing.has(each)),
        ];
        const isArranged = input.sort?.length || input.groupBy?.length || input.pinnedRows?.length;
        assert.deepEqual(isArranged ? inView.toSorted() : inView, isArranged ? stored.toSorted() : stored);
        const entries = ROWS.slice(0, view.count).map((row) => view.entryAt(row));
        const slotsOf = (some) => some.flatMap((entry) => (entry.kind === 'data' ? entry.slot : []));
        assert.deepEqual([...view.slotsBetween(a % 5, b)], slotsOf(entries.slice(a % 5, b)));
        for (const slot of ROWS.slice(0, 32))
          assert.equal(
            view.rowOf(slot),
            entries.findIndex((entry) => entry.slot === slot),
          );
      }
    });
    fc.assert(property, { seed: 11, numRuns: 250 });
  });
});
