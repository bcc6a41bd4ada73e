// One call of each operation, over the whole sheet wherever the operation can take that.
const SOME = { column: 'group', op: 'eq', value: 'g1' };
const SUM = { fn: 'sum', column: 'amount', as: 'total' };
const BY_TEXT = [{ columnId: 'text', direction: 'asc' }];
const CELL = { rowId: 'k50', columnId: 'amount' };
const RAISE = { set: [{ column: 'amount', formula: '=[@amount]*2+1' }] };
const LOOKUP = { name: 'Lookup', rows: [{ group: 'g1', label: 'one' }], activate: false };
const HIGHLIGHT = { where: SOME, background: '#ffd6d6' };
const PIVOT = ['pivot', { rows: ['group'], values: [SUM] }];
const CHART = ['add_chart', { type: 'line', range: 'C1:C100' }];
const MODEL = [
  ['add_column', { def: { id: 'twice', formula: '=[@amount]*2' } }],
  ['write_range', { range: 'J1', formula: '=SUM(C:C)' }],
];
const RULE = { range: 'C:C', type: 'top', rank: 10, bold: true };

/** These act only on what a file brings, which no shape has. */
export const NEED_A_FILE = ['grid_refresh_pivots'];

/** A step of a preparation at which the person accepts the draft, if there is one. */
export const ACCEPT = Symbol('accept');

const listOf = (rowCount, itemAt) => Array.from({ length: Math.min(rowCount, 10_000) }, (_, i) => itemAt(i));

/**
 * By tool name, `[input, ...preparation]`. The preparation is a list of `[tool, input]`, made off the clock, and an
 * input may be a function of its answers.
 */
export const callsFor = (rowCount) => ({
  describe: [{}],
  get_workbook: [{}],
  get_schema: [{}],
  get_data: [{ scope: 'view', range: { fromRow: 0, toRow: 100 } }],
  get_cell: [CELL],
  query_rows: [{ where: SOME }],
  read_range: [{ range: 'A1:C100' }],
  evaluate: [{ formula: '=SUM(C:C)' }],
  write_range: [{ range: `H2:H${rowCount + 1}`, formula: '=C2*2' }],
  trace: [{ cell: 'C2', direction: 'dependents', depth: 5 }, ...MODEL],
  audit: [{}, ...MODEL],
  what_if: [{ set: { C2: 5 }, read: ['J1'] }, ...MODEL],
  goal_seek: [{ cell: 'J1', value: 1, by: 'C2' }, ...MODEL],
  get_selection: [{}, ['select', { range: 'A:C' }]],
  query: [{ groupBy: ['text'], aggregate: [SUM], orderBy: [{ columnId: 'total', direction: 'desc' }], limit: 10 }],
  profile: [{}],
  list_values: [{ column: 'text' }],
  find: [{ text: '77' }],
  pivot: [PIVOT[1]],
  update_pivot: [([{ sheet }]) => ({ sheet, totals: false }), PIVOT],
  list_pivots: [{}, PIVOT],
  join_sheets: [{ from: 'Lookup', on: 'group' }, ['add_sheet', LOOKUP]],
  add_chart: [{ type: 'bar', x: 'group', y: [SUM] }],
  update_chart: [([{ id }]) => ({ id, title: 'Amounts' }), CHART],
  move_drawing: [([{ id }]) => ({ id, at: 'H2' }), CHART],
  set_conditional_format: [RULE],
  set_validation: [{ range: 'C:C', type: 'decimal', operator: 'between', values: [0, 1000] }],
  set_link: [{ range: 'A2', url: 'https://example.com' }],
  set_note: [{ range: 'A2', text: 'Check' }],
  list_rules: [{}, ['set_conditional_format', RULE]],
  remove_rule: [([{ id }]) => ({ id }), ['set_conditional_format', RULE]],
  protect_sheet: [{}],
  unprotect_sheet: [{}, ['protect_sheet', {}]],
  lock_cells: [{ range: `A2:B${rowCount}`, locked: false }],
  add_highlight: [HIGHLIGHT],
  list_visuals: [{}],
  remove_visual: [([{ id }]) => ({ id }), ['add_highlight', HIGHLIGHT]],
  replace_text: [{ find: ' ', replace: '_', columns: ['text'] }],
  split_column: [{ column: 'text', separator: ' ', into: ['first', 'rest'] }],
  fill_blanks: [{ columns: ['text', 'amount'], method: 'down' }],
  convert_column: [{ column: 'amount', type: 'text' }],
  map_values: [{ column: 'group', mappings: [{ from: ['g1', 'g2'], to: 'g0' }] }],
  write_cells: [{ cells: listOf(rowCount, (i) => ({ cell: `C${i + 2}`, value: -i })) }],
  set_cell: [{ ...CELL, value: -1 }],
  set_cells: [{ patches: listOf(rowCount, (i) => ({ rowId: `k${i}`, columnId: 'amount', value: -i })) }],
  set_formula: [{ rowId: 'k50', columnId: 'group', source: '=SUM([amount])' }],
  clear_formula: [CELL, ['set_formula', { ...CELL, source: '=1+1' }]],
  set_format: [{ range: `A2:B${rowCount}`, bold: true }],
  enter_text: [{ text: '5', range: 'amount' }],
  clear_range: [{ range: 'A2:C' }],
  paste_range: [{ range: 'B2', text: listOf(rowCount, (i) => `g${i % 9}\t${i}`).join('\n') }],
  fill_range: [{ range: `C2:C${rowCount + 1}`, sourceCount: 2 }],
  update_rows: [RAISE],
  add_rows: [{ rows: listOf(rowCount, (i) => ({ text: 'new', amount: i })) }],
  delete_rows: [{ duplicatesBy: ['text', 'group'] }],
  move_rows: [{ where: SOME, toIndex: 0 }],
  insert_rows: [{ at: 10, count: 10 }],
  add_row: [{ values: { amount: 500 }, opts: { at: 10 } }],
  update_row: [{ rowId: 'k50', patch: { text: 'changed', amount: -1 } }],
  delete_row: [{ rowId: 'k50' }],
  move_row: [{ rowId: 'k1', toIndex: rowCount - 2 }],
  add_column: [{ def: { id: 'upper', formula: '=UPPER([@text])' } }],
  update_column: [{ columnId: 'text', patch: { type: 'number' } }],
  delete_column: [{ columnId: 'text' }],
  delete_columns: [{ columnIds: ['text', 'group'] }],
  move_column: [{ columnId: 'text', toIndex: 2 }],
  insert_columns: [{ at: 0, count: 2 }],
  insert_cells: [{ range: '10:19' }],
  delete_cells: [{ range: '10:19' }],
  sort_range: [{ range: `B2:C${rowCount + 1}`, by: [{ column: 'C', direction: 'desc' }] }],
  resize_columns: [{ widths: { A: 200 } }],
  get_layout: [{}],
  set_layout: [{ range: `2:${rowCount}`, height: 40 }],
  format_sheet: [{ gridlines: false }],
  format_text: [{ range: 'A1', text: 'i', bold: true }],
  format_table: [{ style: 'TableStyleMedium2' }],
  make_table: [{ range: 'A1:B2', sheet: 'Lookup' }, ['add_sheet', LOOKUP], ['unmake_table', { sheet: 'Lookup' }]],
  update_table: [{ hasTotals: true }],
  move_table: [{ to: 'B3' }],
  unmake_table: [{}],
  copy_sheet: [{ activate: false }],
  move_sheet: [{ toIndex: 1 }, ['add_sheet', LOOKUP]],
  hide_sheet: [{ sheet: 'Lookup' }, ['add_sheet', LOOKUP]],
  add_sheet: [LOOKUP],
  rename_sheet: [{ name: 'Renamed' }],
  delete_sheet: [{ sheet: 'Sheet1' }, ['add_sheet', LOOKUP]],
  activate_sheet: [{ sheet: 'Sheet1' }],
  set_name: [{ name: 'Total', formula: '=SUM(Sheet1!$C:$C)' }],
  set_view: [{ groupBy: ['group'], aggregations: { amount: 'sum' }, search: '1' }],
  set_sort: [{ specs: BY_TEXT }],
  clear_sort: [{}],
  set_filter: [{ where: { column: 'text', op: 'contains', value: '77' } }],
  apply_sort: [{ sort: [{ columnId: 'amount', direction: 'desc' }] }],
  save_view: [{ name: 'Kept' }],
  apply_view: [{ name: 'Kept' }, ['save_view', { name: 'Kept' }]],
  delete_view: [{ name: 'Kept' }, ['save_view', { name: 'Kept' }]],
  list_views: [{}],
  select: [{ where: SOME }],
  undo: [{}, ['update_rows', RAISE]],
  redo: [{}, ['update_rows', RAISE], ACCEPT, ['undo', {}], ACCEPT],
  batch: [
    {
      steps: [
        { tool: 'grid_update_rows', input: RAISE },
        { tool: 'grid_delete_rows', input: { where: SOME } },
      ],
    },
  ],
  run_script: [
    { code: "await grid.setValues('C2', (await grid.getValues('C2:C1001')).map(([amount]) => [amount + 1]))" },
  ],
  snapshot: [{}],
  restore: [([, { id }]) => ({ snapshot: id }), ['update_rows', RAISE], ['snapshot', {}], ['undo', {}]],
});
