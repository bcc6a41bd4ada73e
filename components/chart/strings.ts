/** The words of a chart, which the grid and the chat both show. */
export const CHART_STRINGS = {
  chartTypes: { bar: 'Bar', line: 'Line', area: 'Area', scatter: 'Scatter', pie: 'Pie', histogram: 'Histogram' },
  chartTitle: (y: string, x: string): string => `${y} by ${x}`,
  chartSummary: (type: string, title: string, lowest: string, highest: string): string =>
    `${type} chart: ${title}. Lowest ${lowest}; highest ${highest}.`,
  chartCut: (what: 'categories' | 'series' | 'points', shown: string, total: string): string =>
    what === 'points'
      ? `An even sample of ${shown} points from ${total} rows.`
      : `The largest ${shown} of ${total} ${what}.`,
  chartBlank: '(blank)',
  chartOther: 'Other',
  chartTable: 'Values',
  chartTableCut: (shown: string, total: string): string => `The first ${shown} of ${total}.`,
  chartEmpty: 'No rows to show.',
  chartGone: 'This chart is no longer in the workbook.',
  chartSave: 'Save as PNG',
};

export type ChartStrings = typeof CHART_STRINGS;
