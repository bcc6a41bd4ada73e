import { Failure } from '../../../base/failure.js';
import { typeOfChart } from '../../../operations/visuals/figure.js';
import { chartsOf, tableOfVisual, type Chart } from '../../../operations/visuals/objects.js';
import { freePlace } from '../../../operations/visuals/placement.js';
import { isChartDrawing, type ChartDrawing } from '../../../store/looks/drawings.js';
import type { Sheet, Workbook } from '../../../store/workbook.js';
import { quote } from '../../../values/names.js';
import { sheetNameFrom } from '../../sheet-name.js';
import type { WriteJob } from '../../types.js';
import { DataSheet } from './data-sheet.js';
import { asCellChart } from './query-chart.js';
import { asStackedColumns } from './waterfall.js';

/** The workbook with each query's chart and each waterfall that was made here as a chart of cells, which a file can hold. */
export function withCellCharts(workbook: Workbook, job: WriteJob): Workbook {
  const data = new DataSheet(
    sheetNameFrom(
      'Chart data',
      workbook.sheets.map(({ name }) => name),
    ),
  );
  const noteFixed = ({ name: sheet }: Sheet, { content: { title } }: ChartDrawing): void => {
    const chart = typeof title === 'string' ? `The chart ${quote(title)}` : 'A chart';
    job.notes.push({
      kind: 'saved_value',
      sheet,
      message: `${chart} was saved with the values that it has now, and won't follow its cells in Excel.`,
    });
  };
  const ofQuery = (sheet: Sheet, chart: Chart, placed: Sheet): ChartDrawing | undefined => {
    const table = tableOfVisual(sheet, chart);
    try {
      const cells = table && asCellChart({ workbook, table }, chart, data);
      if (!cells) return undefined;
      const { id, ranges, from, to, size } = chart;
      const place = ranges && from ? { ranges, from, to, size } : freePlace(placed);
      const drawing: ChartDrawing = { id, kind: 'drawing', ...place, content: cells.content, formulas: cells.formulas };
      if (!cells.isLive) noteFixed(sheet, drawing);
      return drawing;
    } catch (thrown) {
      // A chart that shows only an error stays a query, and is noted with all else that isn't written.
      if (thrown instanceof Failure) return undefined;
      throw thrown;
    }
  };
  const sheets = workbook.sheets.map((sheet) => {
    let objects = sheet.objects.map((object) => {
      if (!isChartDrawing(object) || typeOfChart(object.content) !== 'waterfall' || (object.source && !object.isEdited))
        return object;
      const { drawing, isLive } = asStackedColumns({ workbook, sheet }, object, data);
      if (!isLive) noteFixed(sheet, drawing);
      if (object.source)
        job.notes.push({
          kind: 'left_out',
          sheet: sheet.name,
          message: 'An edited waterfall chart was saved as stacked columns.',
        });
      return drawing;
    });
    for (const chart of chartsOf(sheet))
      objects = objects.with(objects.indexOf(chart), ofQuery(sheet, chart, { ...sheet, objects }) ?? chart);
    return { ...sheet, objects };
  });
  return { ...workbook, sheets: [...sheets, ...data.toSheets()] };
}
