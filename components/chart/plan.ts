import { chartData } from '../../src/operations/visuals/chart-data.js';
import { chartsOf, tableOfVisual } from '../../src/operations/visuals/objects.js';
import { figureOf, inputsOfFigure } from '../../src/operations/visuals/figure.js';
import { isChartDrawing } from '../../src/store/looks/drawings.js';
import type { Workbook } from '../../src/store/workbook.js';
import { columnById } from '../../src/store/lookup.js';
import { pictureOf, pictureOfCells, type Picture } from './picture.js';
import type { ChartStrings } from './strings.js';

/** What a chart reads in a version of the workbook, and how to work it out. None if it isn't there. */
export function planChart(
  workbook: Workbook,
  chartId: string,
  strings: ChartStrings,
): { inputs: unknown[]; compute(): Picture | string } | undefined {
  const sheet = workbook.sheets.find(({ objects }) => objects.some(({ id }) => id === chartId));
  if (!sheet) return undefined;
  const drawing = sheet.objects.filter(isChartDrawing).find(({ id }) => id === chartId);
  if (drawing)
    return {
      inputs: inputsOfFigure({ workbook, sheet }, drawing),
      compute: () => pictureOfCells(figureOf({ workbook, sheet }, drawing), workbook.locale, strings),
    };
  const chart = chartsOf(sheet).find(({ id }) => id === chartId);
  const table = chart && tableOfVisual(sheet, chart);
  return (
    table && {
      inputs: [chart, table.order, ...chart.columnIds.map((id) => columnById(table, id))],
      compute: () =>
        pictureOf(chart, chartData({ workbook, table }, chart), workbook.locale, strings) ?? strings.chartEmpty,
    }
  );
}
