/** The words of a chart, which the grid and the chat both show. */
export const CHART_STRINGS = {
  chartTypes: { bar: 'Bar', line: 'Line', area: 'Area', scatter: 'Scatter', pie: 'Pie', histogram: 'Histogram' },
  /** The kinds of a chart of cells, by their names in a file. */
  plotTypes: {
    column: 'Column',
    bar: 'Bar',
    line: 'Line',
    area: 'Area',
    pie: 'Pie',
    doughnut: 'Doughnut',
    scatter: 'Scatter',
    combined: 'Combined',
    waterfall: 'Waterfall',
    bubble: 'Bubble',
    radar: 'Radar',
    stock: 'Stock',
    surface: 'Surface',
    ofPie: 'Pie of pie',
    histogram: 'Histogram',
    boxWhisker: 'Box and whisker',
    treemap: 'Treemap',
    sunburst: 'Sunburst',
    funnel: 'Funnel',
    regionMap: 'Map',
  } as Readonly<Record<string, string>>,
  chartNotDrawn: (type: string, title: string): string =>
    `${type} chart${title && `: ${title}`}. It can't be drawn here, and stays in the file.`,
  chartSeries: (number: number): string => `Series ${number}`,
  chartCategory: 'Category',
  chartTrend: (series: string): string => `Trend of ${series}`,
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
  chartErrors: (error: string): string => `Nothing to draw: the cells hold errors, such as ${error}`,
  chartGone: 'This chart is no longer in the workbook.',
  chartSave: 'Save as PNG',
};

export type ChartStrings = typeof CHART_STRINGS;
