import { absoluteReference, bounded } from '../../../formula/cell-values.js';
import type { SheetScope } from '../../../formula/scope.js';
import { MOST_POINTS, areasIn } from '../../../operations/visuals/chart-cells.js';
import { figureOf } from '../../../operations/visuals/figure.js';
import { WATERFALL_COLORS, type ChartDrawing, type ChartSeries } from '../../../store/looks/drawings.js';
import type { DataSheet } from './data-sheet.js';

/** The pieces of a step between two levels, as numbers and as formulas. One that crosses zero has a piece on each side. */
const PIECES = {
  base: {
    of: (low: number, high: number) => Math.max(0, low) + Math.min(0, high),
    formula: 'MAX(0,MIN(%))+MIN(0,MAX(%))',
  },
  above: { of: (low: number, high: number) => Math.max(0, high) - Math.max(0, low), formula: 'MAX(0,%)-MAX(0,MIN(%))' },
  below: { of: (low: number, high: number) => Math.min(0, low) - Math.min(0, high), formula: 'MIN(0,%)-MIN(0,MAX(%))' },
};

/** The address of each cell of a series. None if a formula picks them. */
function cellsOfSeries(scope: SheetScope, formula: string): string[] | undefined {
  const areas = areasIn(scope, formula)?.map(bounded);
  return areas?.flatMap(({ sheet, top, left, bottom, right }) =>
    Array.from({ length: Math.min(MOST_POINTS + 1, (bottom - top) * (right - left)) }, (_, i) => {
      const [row, column] = [top + (i % (bottom - top)), left + Math.floor(i / (bottom - top))];
      return absoluteReference({ sheet, top: row, left: column, bottom: row + 1, right: column + 1 });
    }),
  );
}

/** A waterfall as stacked columns on an unseen base, which every version of Excel and LibreOffice draw. */
export function asStackedColumns(
  scope: SheetScope,
  chart: ChartDrawing,
  data: DataSheet,
): { drawing: ChartDrawing; isLive: boolean } {
  const formulas = [...(chart.formulas ?? [])];
  const [look] = chart.content.plots[0].series;
  const { categories, hasLabels, totals = [] } = look;
  const shown = figureOf(scope, { ...chart, content: { ...chart.content, skipsHidden: false } }).series.at(0);
  const amounts = shown?.values.map((value) => value ?? 0) ?? [];
  const format = shown?.notation.format;
  const found = look.values === undefined ? undefined : cellsOfSeries(scope, formulas[look.values]);
  const cells = found?.length === amounts.length ? found : undefined;
  let level = 0;
  const steps = amounts.map((amount, at) => {
    const isTotal = totals.includes(at);
    const start = isTotal ? 0 : level;
    const [amountCell, startCell, endCell] = [0, 1, 2].map((offset) => data.addressOf(at, offset));
    const startFormula = isTotal || at === 0 ? undefined : data.addressOf(at - 1, 2);
    return { amount, isTotal, start, end: (level = start + amount), amountCell, startCell, endCell, startFormula };
  });
  data.add(
    'Amount',
    steps.map(({ amount }, at) => ({ value: amount, formula: cells && `N(${cells[at]})` })),
    format,
  );
  data.add(
    'Start',
    steps.map(({ start, startFormula }) => ({ value: start, formula: startFormula })),
    format,
  );
  data.add(
    'End',
    steps.map(({ end, startCell, amountCell }) => ({ value: end, formula: `${startCell}+${amountCell}` })),
    format,
  );

  const digits = format?.split(';')[0] ?? 'General';
  const seriesOf = (name: string, values: string, color: string, labelFormat?: string): ChartSeries => ({
    name,
    categories,
    color,
    labelFormat,
    values: formulas.push(values) - 1,
    hasLabels: hasLabels && labelFormat !== undefined,
  });
  const piece = (name: string, { of, formula }: typeof PIECES.base, sign?: '>' | '<'): string => {
    const column = steps.map(({ isTotal, amount, start, end, amountCell, startCell, endCell }) => {
      const text = formula.replaceAll('%', `${startCell},${endCell}`);
      const applies = !sign || (sign === '>' ? amount > 0 : amount < 0);
      const value = applies ? of(Math.min(start, end), Math.max(start, end)) : 0;
      return isTotal ? { value: 0 } : { value, formula: sign ? `IF(${amountCell}${sign}0,${text},0)` : text };
    });
    return data.add(name, column, format);
  };
  const sides = (name: string, sign: '>' | '<', color: string, label: string): ChartSeries[] =>
    [PIECES.above, PIECES.below].map((side) => seriesOf(name, piece(name, side, sign), color, `${label};${label};""`));
  const totalCells = steps.map(({ isTotal, amount, amountCell }) =>
    isTotal ? { value: amount, formula: amountCell } : { value: 0 },
  );
  const series = [
    seriesOf('Base', piece('Base', PIECES.base), 'transparent'),
    ...sides('Increase', '>', WATERFALL_COLORS.rise, digits),
    ...sides('Decrease', '<', WATERFALL_COLORS.fall, `-${digits}`),
    seriesOf('Total', data.add('Total', totalCells, format), WATERFALL_COLORS.total, `${digits};-${digits};""`),
  ];
  const content = {
    ...chart.content,
    legend: undefined,
    plots: [{ type: 'column', stacking: 'stacked', gap: 50, series } as const],
  };
  return { drawing: { ...chart, source: undefined, formulas, content }, isLive: cells !== undefined };
}
