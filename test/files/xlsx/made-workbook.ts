import { createGridController } from '../../../src/entries/core.js';
import { run } from './packages.js';

const OF_CELLS = { range: 'B1:C5', labels: true };
/** By title: the input of `add_chart`, and the element that holds its series in a file. */
export const CHARTS = {
  Columns: [{ ...OF_CELLS, type: 'column', xTitle: 'X', yTitle: 'Y' }, 'barChart'],
  Bars: [{ ...OF_CELLS, type: 'bar', legend: 'top' }, 'barChart'],
  Lines: [{ ...OF_CELLS, type: 'line', markers: true, trendline: 'linear' }, 'lineChart'],
  Areas: [{ ...OF_CELLS, type: 'area', stacked: true }, 'areaChart'],
  Slices: [{ ...OF_CELLS, type: 'pie' }, 'pieChart'],
  Rings: [{ ...OF_CELLS, type: 'doughnut' }, 'doughnutChart'],
  Points: [{ type: 'scatter', range: 'C1:D5' }, 'scatterChart'],
  Steps: [{ ...OF_CELLS, type: 'waterfall' }, 'barChart'],
  Bins: [{ type: 'histogram', x: 'qty' }, 'barChart'],
  Both: [{ type: 'combined', series: [{ values: 'C2:C5' }, { values: 'D2:D5', secondAxis: true }] }, 'lineChart'],
  Months: [{ type: 'bar', x: { column: 'day', bucket: 'month' }, y: 'qty', by: 'region' }, 'barChart'],
} as const;

const sum = { fn: 'sum', column: 'qty' };
export const PIVOTS = [
  { rows: ['region'], values: [sum] },
  { rows: ['region'], columns: ['owner'], values: [sum] },
  { rows: ['owner', 'region'], values: [sum, { fn: 'avg', column: 'price' }] },
];

const rule = (input: object) => ['set_conditional_format', { range: 'C2:C5', ...input }] as const;
const OTHERS = [
  rule({ type: 'cell', operator: 'between', values: [1, 20], background: '#ffeeaa' }),
  rule({ type: 'formula', formula: '=C2>D2', bold: true }),
  rule({ type: 'top', rank: 2, color: '#aa0000' }),
  rule({ type: 'duplicates', italic: true }),
  rule({ type: 'scale' }),
  rule({ type: 'bar' }),
  rule({ type: 'icons', icons: '3Stars' }),
  ['add_highlight', { where: { column: 'qty', op: 'gt', value: 20 }, background: '#ddeeff' }],
  ['set_validation', { range: 'D2:D5', type: 'decimal', operator: 'greaterThan', values: [0], prompt: 'A price' }],
  ['set_link', { range: 'H1', url: 'https://example.com/', tooltip: 'Home' }],
  ['set_link', { range: 'H2', place: 'Sales!A1' }],
  ['set_note', { range: 'H3', text: 'Ask' }],
  ['set_format', { range: 'H4', bold: true, background: '#102030', numberFormat: '0.0%' }],
  ['set_name', { name: 'Rate', formula: '=0.2', local: true }],
  ['write_cells', { cells: [{ cell: 'H8', formula: '=Rate*SUM(C2:C5)' }] }],
  ['set_layout', { range: '8:9', grouped: true }],
  ['format_sheet', { freeze: { rows: 1, columns: 1 }, tabColor: '#336699' }],
] as const;

/** One of each thing that can be made here. The pivots are the sheets after the first. */
export async function madeWorkbook() {
  const controller = createGridController({
    sheets: [
      {
        name: 'Sales',
        columns: [
          { id: 'day', type: 'date' },
          { id: 'region', options: ['North', 'South'] },
          { id: 'qty' },
          { id: 'price' },
          { id: 'owner' },
          { id: 'total', formula: '=[@qty]*[@price]' },
        ],
        rows: [
          ['2024-11-03', 'North', 17, 1.5, 'Hedy'],
          ['2024-11-20', 'South', 29, 2, 'Hedy'],
          ['2025-01-01', 'North', 43, 4, 'Grace'],
          ['2025-01-09', 'South', 61, 8, 'Grace'],
        ],
      },
    ],
  });
  const onSales = (tool: string, input: object) => run(controller, tool, { sheet: 'Sales', ...input });
  for (const [tool, input] of OTHERS) await onSales(tool, input);
  for (const [at, [title, [input]]] of Object.entries(CHARTS).entries())
    await onSales('add_chart', { ...input, title, at: `A${12 + at * 14}:F${24 + at * 14}` });
  for (const input of PIVOTS) await onSales('pivot', input);
  return controller;
}
