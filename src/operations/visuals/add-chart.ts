import { fail } from '../../base/failure.js';
import { writeSheetName } from '../../formula/syntax/area-reference.js';
import type { PivotSpec } from '../../query/group/pivot.js';
import { requireColumn } from '../../store/lookup.js';
import { areaAddress } from '../../values/address.js';
import { countOf, quote } from '../../values/names.js';
import { saveQuery } from '../analysis/save-query.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import type { WriteContext } from '../define.js';
import { chartData } from './chart-data.js';
import type { ChartInput } from './chart-input.js';
import { addCellChart, checkStacking } from './drawings.js';
import { CHART_TYPES, POINTS_TOLD, type Chart } from './objects.js';
import { placementAt, sheetAt } from './placement.js';
import { addObject } from './stored-visuals.js';

interface NewChart extends ChartInput {
  readonly type: NonNullable<ChartInput['type']>;
  readonly x?: PivotSpec['rows'];
  readonly y: PivotSpec['values'];
  readonly by?: PivotSpec['columns'];
  readonly where?: PivotSpec['where'];
}

/** Adds a chart of cells or, given `x`, of a query. */
export function runAddChart({ x, y, by = [], where, ...input }: NewChart, context: WriteContext): object {
  if (!x) {
    if (y.length + by.length > 0 || where !== undefined)
      fail('invalid_argument', '"y", "by" and "where" need "x", and don\'t go with "range".');
    if (!input.range && !input.series && !context.isTableNamed)
      fail('invalid_argument', 'Give "range", the cells to show, or "x", the column to group by.');
    const whole = input.series ? undefined : areaAddress(context.table.area);
    const range = input.range ?? (whole && `${writeSheetName(context.table.sheet.name)}!${whole}`);
    return addCellChart({ ...input, range }, context);
  }
  const { type: given, title, stacked, at, ...looks } = input;
  const type = CHART_TYPES.find((name) => name === (given === 'column' ? 'bar' : given));
  const other = type ? Object.entries<unknown>(looks).find(([, value]) => value !== undefined)?.[0] : given;
  if (!type || other)
    fail(
      'invalid_argument',
      `${quote(other)} is for a chart of a range, and doesn't go with "x". To sum up first, make a pivot and chart its cells.`,
    );
  checkStacking(type, stacked);
  if (sheetAt(context.workbook, context.table.sheet, at).id !== context.table.sheet.id)
    fail(
      'invalid_argument',
      "A chart of a query lies on its table's sheet. For another, chart a pivot's cells with range.",
    );
  if (type === 'scatter' && y.length !== 1) fail('invalid_argument', 'A scatter chart needs one column as y.');
  if ((type === 'pie' || type === 'histogram') && (by.length > 0 || y.length > 1)) {
    fail('invalid_argument', `A ${type} chart has one series. Leave out "by", or use a bar chart.`);
  }
  const values = y.length > 0 ? y : [{ fn: 'count' } as const];
  const query = saveQuery(context, { rows: x, columns: by, values, where, totals: false });
  checkNotPrivate(
    context,
    query.columnIds.map((id) => requireColumn(context.table, id)),
    context.rows(),
  );
  const chart = addObject<Chart>(context, {
    kind: 'chart',
    type,
    title,
    isStacked: stacked === true || undefined,
    ...query,
    ...(at && placementAt(at)),
  });
  const { xs, series, cut, axis, rowsWithoutNumber } = chartData(context, chart);
  const isSmall = axis === 'category' && xs.length * series.length <= POINTS_TOLD;
  const told = isSmall && { points: xs.map((label, i) => [label, ...series.map((one) => one.values[i])]) };
  return {
    id: chart.id,
    pointCount: xs.length,
    series: series.map(({ name }) => name),
    ...told,
    ...(cut.length > 0 && { cut }),
    ...(rowsWithoutNumber ? { note: `Left out: ${countOf(rowsWithoutNumber, 'row')} with no number to plot.` } : {}),
  };
}
