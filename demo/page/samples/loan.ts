import { createGridController } from '../../../src/controller/controller.js';
import type { GridController } from '../../../src/controller/types.js';
import type { Sample } from './sample.js';

const [NAVY, ORANGE, GREY] = ['#1f3864', '#ed7d31', '#595959'];
const DOLLARS = '$#,##0;-$#,##0;"–"';
const [FIRST_ROW, YEARS] = [10, 10];

/** A year of the schedule. It holds noughts once the loan is repaid. */
function yearAt(row: number): (string | number)[] {
  return [
    row - FIRST_ROW + 1,
    row === FIRST_ROW ? '=$B$5' : `=E${row - 1}`,
    `=IF(A${row}>$B$7,0,12*$E$5-D${row})`,
    `=B${row}-E${row}`,
    `=IF(A${row}>=$B$7,0,FV($B$6/12,12,$E$5,-B${row}))`,
  ];
}

const ROWS = [
  ['Equipment loan'],
  ['Fixed rate, repaid monthly. Change the blue cells.'],
  [],
  ['Inputs', null, null, 'Results'],
  ['Amount', 250_000, null, 'Monthly payment', '=PMT(B6/12,12*B7,-B5)'],
  ['Yearly rate', 0.055, null, 'Total interest', '=E7-B5'],
  ['Term in years', YEARS, null, 'Total paid', '=12*B7*E5'],
  [],
  ['Year', 'Opening', 'Interest', 'Principal', 'Closing'],
  ...Array.from({ length: YEARS }, (_, year) => yearAt(FIRST_ROW + year)),
  ['Total', null, '=SUM(C10:C19)', '=SUM(D10:D19)'],
];

const CELLS = ROWS.flatMap((row, down) =>
  row.flatMap((entry, across) => {
    const cell = `${'ABCDE'[across]}${down + 1}`;
    return entry === null ? [] : [String(entry).startsWith('=') ? { cell, formula: entry } : { cell, value: entry }];
  }),
);

/** The calls that build the model on an empty sheet, as an agent would make them. */
const CALLS: [tool: string, input: object][] = [
  ['grid_rename_sheet', { name: 'Loan' }],
  ['grid_write_cells', { cells: CELLS }],
  ['grid_format_sheet', { gridlines: false }],
  ['grid_resize_columns', { widths: { A: 110, B: 100, C: 100, D: 130, E: 100, F: 24 } }],
  ['grid_set_format', { range: 'A1', bold: true, fontSize: 18, color: NAVY }],
  ['grid_set_format', { range: 'A2', italic: true, color: GREY }],
  ['grid_set_format', { range: 'A4:B4,D4:E4', bold: true, color: NAVY, border: { bottom: 'thin' } }],
  ['grid_set_format', { range: 'B5:B7', color: '#0000ff', background: '#fff9e5' }],
  ['grid_set_format', { range: 'B5,E6:E7,B10:E20', numberFormat: DOLLARS }],
  ['grid_set_format', { range: 'B6', numberFormat: '0.00%' }],
  ['grid_set_format', { range: 'E5', numberFormat: '$#,##0.00', bold: true }],
  ['grid_set_format', { range: 'A9:E9', bold: true, color: '#ffffff', background: NAVY }],
  ['grid_set_format', { range: 'B9:E9', align: 'right' }],
  ['grid_set_format', { range: 'A10:A19', align: 'left' }],
  ['grid_set_format', { range: 'A20:E20', bold: true, border: { top: 'thin', bottom: 'double' } }],
  ['grid_set_validation', { range: 'B7', type: 'whole', operator: 'between', values: [1, YEARS] }],
  [
    'grid_add_chart',
    {
      type: 'column',
      stacked: true,
      title: 'Paid each year',
      range: 'A9:A19,C9:D19',
      series: [{ color: ORANGE }, { color: NAVY }],
      at: 'G4:J16',
    },
  ],
];

export const loan: Sample = {
  caption: 'A loan model, built on an empty sheet with the tools that an agent has.',
  prompts: {},
  async create(): Promise<GridController> {
    const controller = createGridController({ title: 'Equipment loan' });
    for (const [tool, input] of CALLS) {
      const result = await controller.execute(tool, input);
      if (!result.ok) throw new Error(`${tool}: ${result.message}`);
    }
    return controller;
  },
};
