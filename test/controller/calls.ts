import fc from 'fast-check';
import { createGridController } from '../../src/entries/core.js';
import { ok } from './support.js';

const { constant, constantFrom, integer, oneof, option, record, tuple } = fc;

const columnId = constantFrom('n', 'm', 't', 'locked', 'secret', 'derived', 'x', 'y');
const rowId = constantFrom('a', 'b', 'c', 'd', 'e', 'f');
const index = integer({ min: 0, max: 6 });
const value = constantFrom(0, 1, 2.5, -3, 'p', 'P', 'q', '', true, null);
const address = tuple(constantFrom(...'ABCDEFGHIJK'), integer({ min: 1, max: 12 })).map((parts) => parts.join(''));
const range = tuple(address, address).map((corners) => corners.join(':'));
const lines = constantFrom('1:1', '2:3', '5:6', '9:9', 'A:A', 'C:D', 'G:G', 'I:I');
const table = constantFrom('Beside', 'Under');
const maybe = (arbitrary) => option(arbitrary, { nil: undefined, freq: 2 });

const rowFormula = oneof(
  columnId.map((id) => `=[@${id}]`),
  columnId.map((id) => `=IFERROR([@${id}]*2,0)`),
  columnId.map((id) => `=COUNTIF([${id}],">500")`),
  address.map((cell) => `=IFERROR(INDIRECT("${cell}"),"none")`),
  constant('=Named'),
);
const cellFormula = oneof(
  rowFormula,
  address.map((cell) => `=${cell}`),
  tuple(address, address).map(([from, to]) => `=SUM(${from}:${to})`),
  address.map((cell) => `=OFFSET(${cell},0,1)`),
  constantFrom('={1,2}', '=SEQUENCE(2)', '=SUM(2:2)', '=Sheet1!A1', '=Other!A1'),
);
const where = oneof(
  record({ column: columnId, op: constantFrom('eq', 'gt', 'lte'), value: constantFrom(1, 500, 'p') }),
  rowFormula.map((formula) => `=IFERROR(${formula.slice(1)}>500,FALSE)`),
);

const call = (tool, fields = {}) => record(fields).map((input) => ({ tool: `grid_${tool}`, input }));

/** Writes to the other tables of {@link startWithTables}, and to the structure around them. */
const structuralWrite = oneof(
  call('add_rows', { table, rows: constantFrom([{ x: 7 }], [{ x: 8 }, { y: 9 }, {}]), at: maybe(constantFrom(0, 1)) }),
  call('delete_rows', {
    table,
    where: record({ column: constant('x'), op: constantFrom('gt', 'lte'), value: constantFrom(1, 2) }),
  }),
  call('update_rows', {
    table,
    set: tuple(record({ column: constant('y'), formula: constant('=IFERROR([@x]+1,0)') })),
  }),
  call('add_column', {
    table,
    def: record({ id: constant('z'), formula: maybe(constant('=[@x]*2')) }),
    opts: record({ at: maybe(constant(1)) }),
  }),
  call('delete_column', { table, columnId: constantFrom('y', 'z') }),
  call('move_column', { table, columnId: constant('x'), toIndex: constant(1) }),
  call('apply_sort', {
    table: maybe(table),
    sort: tuple(record({ columnId: constantFrom('x', 'm'), direction: constant('desc') })),
  }),
  call('insert_cells', { range: lines }),
  call('delete_cells', { range: lines }),
  call('insert_cells', { range: oneof(address, range), shift: constantFrom('down', 'right') }),
  call('delete_cells', { range: oneof(address, range), shift: constantFrom('up', 'left') }),
  call('sort_range', { range, by: tuple(record({ column: constantFrom(...'BEI'), direction: constant('desc') })) }),
  call('paste_range', { from: oneof(address, range), range: address, move: fc.boolean() }),
  call('make_table', { range }),
  call('unmake_table', { table: constantFrom('Sheet1', 'Beside', 'Under') }),
);

const plainWrite = oneof(
  call('set_cell', { rowId, columnId, value }),
  call('set_formula', { rowId, columnId, source: cellFormula }),
  call('write_cells', {
    cells: fc.array(oneof(record({ cell: address, value }), record({ cell: address, formula: cellFormula })), {
      minLength: 1,
      maxLength: 3,
    }),
  }),
  call('update_rows', {
    where: maybe(where),
    set: tuple(oneof(record({ column: columnId, value }), record({ column: columnId, formula: rowFormula }))),
  }),
  call('add_row', {
    values: fc.dictionary(columnId, value, { maxKeys: 2, noNullPrototype: true }),
    opts: record({ at: maybe(index), id: maybe(rowId) }),
  }),
  call('delete_row', { rowId }),
  call('delete_rows', { where }),
  call('delete_rows', { duplicatesBy: fc.array(columnId, { maxLength: 1 }) }),
  call('move_row', { rowId, toIndex: index }),
  call('add_column', { def: record({ id: columnId, formula: maybe(rowFormula) }), opts: record({ at: maybe(index) }) }),
  call('update_column', {
    columnId,
    patch: oneof(
      record({ header: constantFrom('One', 'Two') }),
      record({ type: constantFrom('text', 'number') }),
      record({ formula: oneof(rowFormula, constant('')) }),
    ),
  }),
  call('delete_column', { columnId }),
  call('move_column', { columnId, toIndex: index }),
  call('set_format', {
    range: oneof(address, constantFrom('A:A', 'D:E', '2:2')),
    numberFormat: constantFrom('0.0', '0%'),
  }),
  call('add_sheet', { name: constant('Other'), rows: constant([{ n: 5 }]) }),
  call('rename_sheet', { sheet: constant('Other'), name: constant('Third') }),
  call('delete_sheet', { sheet: constantFrom('Other', 'Third') }),
  call('set_name', {
    name: constant('Named'),
    formula: constantFrom('=Sheet1!$E$1', '=Sheet1!$A$2', '=SUM(Sheet1!$A$1:$F$3)'),
  }),
);

/** Any write, valid or not, on the workbook of {@link start} or {@link startWithTables}. */
export const write = oneof(
  { arbitrary: plainWrite, weight: 6 },
  { arbitrary: structuralWrite, weight: 4 },
  call('batch', { steps: fc.array(oneof(plainWrite, structuralWrite), { minLength: 1, maxLength: 3 }) }),
);

export const read = oneof(
  call('get_data', { scope: constantFrom('all', 'view'), includeFormulaSources: constant(true) }),
  call('read_range', { range: constant('A1:K12'), display: fc.boolean() }),
  call('query', {
    where: maybe(where),
    groupBy: tuple(columnId),
    aggregate: tuple(record({ fn: constantFrom('sum', 'max'), column: columnId, as: constant('v') })),
  }),
  call('query', { table: oneof(table, range) }),
  call('profile'),
  call('describe'),
  call('find', { text: constant('7') }),
  call('list_values', { column: columnId }),
  call('set_view', { sort: tuple(record({ columnId, direction: constant('asc') })) }),
  call('set_view', { search: constantFrom('7', '') }),
  call('set_filter', { where }),
  call('select', { range: constant('A2:A4') }),
  call('get_selection'),
  call('audit'),
  call('trace', { cell: address, direction: constantFrom('precedents', 'dependents'), depth: constantFrom(1, 9) }),
  call('what_if', {
    set: tuple(oneof(address, constantFrom('A2', 'E2', 'H14')), constantFrom(0, 702, 999)).map((entry) =>
      Object.fromEntries([entry]),
    ),
    read: constant(['A1:K22']),
  }),
  call('goal_seek', {
    cell: oneof(address, constantFrom('F2', 'B3', 'H15')),
    value: constantFrom(1, 702),
    by: constantFrom('A2', 'D2', 'E3', 'H14'),
  }),
);

export const undoOrRedo = oneof(
  call('undo'),
  call('redo'),
  call('snapshot'),
  call('restore', { snapshot: constantFrom('snapshot-1', 'snapshot-2') }),
);

export const start = (secrets = [701, 702, 703, 704]) => ({
  columns: [
    { id: 'n', type: 'number' },
    { id: 'm', type: 'any' },
    { id: 't', type: 'text' },
    { id: 'locked', type: 'number', agentWritable: false },
    { id: 'secret', type: 'number', agentReadable: false },
    { id: 'derived', type: 'number', formula: '=[@secret]+[@n]' },
  ],
  rows: ['a', 'b', 'c', 'd'].map((id, i) => ({ id, n: i % 2, m: i, t: 'pqPr'[i], locked: 10 + i, secret: secrets[i] })),
});

const cellsFrom = (corner, rows) =>
  rows.flatMap((row, down) =>
    row.map((entry, across) => ({
      cell: String.fromCharCode(corner.charCodeAt(0) + across) + (Number(corner.slice(1)) + down),
      [String(entry).startsWith('=') ? 'formula' : 'value']: entry,
    })),
  );

/** The table of {@link start} at A1:F5, with one beside it at I2:J6, one under it at B9:C11, and loose cells. */
export async function startWithTables(options = {}, secrets = undefined) {
  const first = createGridController(start(secrets));
  ok(
    first.writeCells(
      cellsFrom('I2', [
        ['x', 'y'],
        [1, 'one'],
        [2, '=I4*10'],
        [3, 'three'],
        [4, '=A2'],
      ]),
    ),
  );
  ok(
    first.writeCells(
      cellsFrom('B9', [
        ['x', 'y'],
        [2, '=SUM(I3:I6)'],
        [1, 5],
      ]),
    ),
  );
  ok(await first.execute('grid_make_table', { range: 'I2:J6', name: 'Beside' }));
  ok(await first.execute('grid_make_table', { range: 'B9:C11', name: 'Under' }));
  ok(
    first.writeCells([
      { cell: 'L4', value: 'note' },
      { cell: 'A7', formula: '=SUM(Beside[x])+B3' },
      { cell: 'F12', formula: '=E2' },
    ]),
  );
  first.setPolicy(options);
  return first;
}
