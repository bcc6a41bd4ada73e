// For each tool, a call that works, and from its schema that call with one field at a time made far too large.
import { createGridController, describeGridTools } from '../../../src/entries/core.js';
import { grid, ok } from '../../controller/support.js';

const where = { column: 'age', op: 'gt', value: 1 };
const cell = { rowId: 'a', columnId: 'name' };
const sort = [{ columnId: 'age', direction: 'asc' }];
const sums = [{ fn: 'sum', column: 'age' }];
const byTeam = [{ column: 'team' }];

/** What a tool needs besides a `range`, where it takes one. `$chart` and `$rule` stand for ids. */
const USUAL = {
  get_cell: cell,
  query_rows: { where },
  evaluate: { formula: '=1' },
  query: { where, groupBy: byTeam, aggregate: sums, orderBy: [{ columnId: 'team' }] },
  list_values: { column: 'team' },
  find: { text: 'a' },
  pivot: { rows: byTeam, columns: [{ column: 'name' }], values: sums },
  update_pivot: { sheet: 'Sums', rows: byTeam, values: sums },
  join_sheets: { from: 'Teams', on: ['team'] },
  compare: { with: 'Teams', on: ['team'] },
  unpivot: { keep: ['name'] },
  add_chart: { type: 'column', range: 'B1:C4' },
  update_chart: { id: '$chart', range: 'B1:C4' },
  move_drawing: { id: '$chart', at: 'H2:M9' },
  add_highlight: { where, background: '#ff0000' },
  remove_visual: { id: '$chart' },
  set_conditional_format: { type: 'formula', formula: '=A2>1', bold: true },
  set_validation: { type: 'list', options: ['a'] },
  set_link: { place: 'A1' },
  set_note: { range: 'A2', text: 'a' },
  remove_rule: { id: '$rule' },
  lock_cells: { locked: false },
  replace_text: { find: 'a', replace: 'b', regex: true },
  split_column: { column: 'name', separator: 'd' },
  fill_blanks: { columns: ['name'], method: 'value', value: 'a' },
  convert_column: { column: 'age', type: 'text' },
  map_values: { column: 'team', mappings: [{ from: ['web'], to: 'site' }] },
  write_cells: { cells: [{ cell: 'A2', value: 'a' }] },
  set_cell: { ...cell, value: 'a' },
  set_cells: { patches: [{ ...cell, value: 'a' }] },
  set_formula: { ...cell, source: '=1' },
  clear_formula: cell,
  set_format: [{ bold: true }, { border: { inside: 'thin' } }, { merge: true }, { from: 'A1:B2' }],
  write_range: [{ values: [['a']] }, { formula: '=1' }, { formula: '=1', asValues: true }],
  enter_text: [{ text: 'a' }, { text: '=1' }],
  paste_range: [{ text: 'a' }, { from: 'A1' }, { from: 'A1', only: 'formats' }, { from: 'A2:B3', move: true }],
  fill_range: [{ direction: 'down' }, { direction: 'right' }],
  insert_cells: [{ shift: 'down' }, { shift: 'right' }],
  delete_cells: [{ shift: 'up' }, { shift: 'left' }],
  sort_range: { by: [{ column: 'A' }] },
  update_rows: { set: [{ column: 'name', value: 'a' }] },
  add_rows: { rows: [{ name: 'a' }] },
  delete_rows: { where },
  move_rows: { rowIds: ['a'], toIndex: 1 },
  update_row: { rowId: 'a', patch: { name: 'a' } },
  delete_row: { rowId: 'a' },
  move_row: { rowId: 'a', toIndex: 1 },
  add_column: { def: { id: 'more' } },
  update_column: { columnId: 'name', patch: { header: 'Who' } },
  delete_column: { columnId: 'name' },
  delete_columns: { columnIds: ['name'] },
  move_column: { columnId: 'name', toIndex: 1 },
  resize_columns: { widths: { B: 90 } },
  set_layout: [
    { range: '2:3', height: 30 },
    { range: '2:3', grouped: true },
    { range: 'B:C', hidden: true },
  ],
  format_sheet: { zoom: 90 },
  format_table: { rowStripes: true },
  format_text: { range: 'A2', text: 'A', bold: true },
  make_table: { range: 'H1:I3' },
  update_table: { range: 'A1:D3' },
  move_table: { to: 'H2' },
  rename_sheet: { name: 'Other' },
  move_sheet: { toIndex: 1 },
  set_name: { name: 'rate', formula: '=1' },
  set_view: { sort },
  set_sort: { specs: sort },
  set_filter: { where },
  apply_sort: { sort },
  save_view: { name: 'Other' },
  apply_view: { name: 'Mine' },
  delete_view: { name: 'Mine' },
  trace: { cell: 'A2', direction: 'dependents' },
  what_if: { set: { C2: 1 }, read: ['C3'] },
  goal_seek: { cell: 'F9', value: 5, by: 'C2' },
  run_script: { code: 'return 1' },
  batch: { steps: [{ tool: 'grid_add_row', input: {} }] },
  restore: { snapshot: '$snapshot' },
};

/** A workbook with one of each thing that a tool can name, and the ids of those. */
export async function furnished() {
  const controller = grid({ approval: 'never' });
  const run = async (name, input) => ok(await controller.execute(`grid_${name}`, input));
  const { activeSheet: sheet = 'Sheet1' } = await run('get_workbook');
  await run('add_sheet', { name: 'Teams', rows: [{ team: 'core', floor: 2 }] });
  await run('pivot', { sheet, name: 'Sums', rows: byTeam, values: sums });
  await run('activate_sheet', { sheet });
  await run('write_cells', { cells: [{ cell: 'F9', formula: '=C2*2' }] });
  await run('save_view', { name: 'Mine' });
  const chart = await run('add_chart', { type: 'column', range: 'B1:C4' });
  const rule = await run('set_conditional_format', { ...USUAL.set_conditional_format, range: 'C2:C4' });
  const snapshot = await run('snapshot');
  return { controller, ids: { $chart: chart.id, $rule: rule.id, $snapshot: snapshot.id } };
}

const ADDRESSES = /^(range|at|from|to|table|with|cell|by|read|merges|categories|values|place)$/;
const RANGES = ['A1:XFD1048576', 'A:XFD', '1:1048576', 'B2:XFD9999999', 'A1:A99999999', 'A2:ZZ900000', 'XFD1048576'];
const FORMULAS = ['=SEQUENCE(1000000,10000)', '=REPT("x",2^30)', '=A1:XFD1048576+1'];

const blank = ({ type, enum: words, items, properties, required = [] }) =>
  words?.[0] ??
  {
    string: () => 'name',
    boolean: () => true,
    array: () => [blank(items)],
    object: () => Object.fromEntries(required.map((key) => [key, blank(properties[key])])),
  }[type]?.() ??
  1;

/** `[label, make]` for each extreme of a value. They are made late, since they are large. */
function* extremes(schema, usual, name) {
  if (schema.enum) return;
  if (schema.type === 'string') {
    yield [' of 5 million characters', () => 'x'.repeat(5e6)];
    yield [' of 500,000 characters', () => '(x)'.repeat(5e5 / 3)];
    const texts = ADDRESSES.test(name) ? RANGES : /^(formula|source|text)$/.test(name) ? FORMULAS : [];
    for (const text of texts) yield [` ${text}`, () => text];
  } else if (schema.type === 'number' || schema.type === 'integer') {
    for (const number of [1e9, -1e9, 2 ** 53]) yield [` ${number}`, () => number];
  } else if (schema.type === 'array') {
    const item = usual?.[0] ?? blank(schema.items);
    for (const length of [100_000, 2_000_000]) yield [` of ${length} items`, () => new Array(length).fill(item)];
    for (const [label, make] of extremes(schema.items, item, name)) yield [`[0]${label}`, () => [make()]];
  } else if (schema.properties) {
    const base = usual ?? blank(schema);
    for (const [key, field] of Object.entries(schema.properties))
      for (const [label, make] of extremes(field, base[key], key))
        yield [`.${key}${label}`, () => ({ ...base, [key]: make() })];
  } else if (schema.type === 'object') {
    yield [' nested', () => Array.from({ length: 1e5 }).reduce((inner) => ({ not: inner }), where)];
    yield [' of many parts', () => ({ or: new Array(1e6).fill(where) })];
    yield [' of many keys', () => Object.fromEntries(Array.from({ length: 3e5 }, (_, i) => [`k${i}`, 1]))];
  }
}

/** `{ tool, label, make, isUsual }` for every call, in a fixed order. */
export const CALLS = describeGridTools(createGridController(), { profile: 'full' }).flatMap(
  ({ name: tool, input_schema: schema }) =>
    [USUAL[tool.slice('grid_'.length)] ?? {}].flat().flatMap((given) => {
      const usual = { ...(schema.properties.range?.type === 'string' && { range: 'A2:B3' }), ...given };
      const title = `${tool} ${JSON.stringify(given)} `;
      return [
        { tool, label: title, make: () => usual, isUsual: true },
        ...[...extremes(schema, usual, '')].map(([label, make]) => ({ tool, label: title + label, make })),
      ];
    }),
);
