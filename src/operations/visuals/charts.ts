import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { writeSheetName } from '../../formula/syntax/area-reference.js';
import { areaAddress } from '../../values/address.js';
import { requireColumn } from '../../store/lookup.js';
import { countOf, quote } from '../../values/names.js';
import { saveQuery } from '../analysis/save-query.js';
import { checkNotPrivate } from '../cells/private-cells.js';
import { defineWrite, type Context } from '../define.js';
import { describedAs } from '../input/fields.js';
import { isRecord, unquoted } from '../input/lenient.js';
import { fieldList, measureList } from '../input/query-schema.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { CELL_CHART_TYPES, chartFields } from './chart-input.js';
import { CHART_TYPES, POINTS_TOLD, type Chart, type Floating } from './objects.js';
import { addObject, requireVisual } from './visuals.js';

const oneField = describedAs(v.pipe(fieldList, v.length(1, 'Give one column.')), { type: ['string', 'object'] });
const offset = v.optional(
  v.strictObject({
    x: v.pipe(v.number(), v.minValue(0), v.maxValue(5000)),
    y: v.pipe(v.number(), v.minValue(0), v.maxValue(5000)),
  }),
);

export const addChart = defineWrite({
  name: 'addChart',
  takesTable: true,
  kind: 'write',
  effects: ['grid.set_object'],
  isNotable: true,
  description: "Live chart of a range, or of x, by (splits series): as query's groupBy; y: its aggregate, or {column}.",
  guide: [
    'Of cells, in their order: {type:"column",range:"A1:D9",at:"F2:M16"}. range includes labels, and may list parts: "A1:F1,A7:F7". at is the range to cover.',
    'seriesIn says whether series are rows or columns. Or list them: categories:"A2:A9",series:[{name,values:"B2:B9"}]. A series may have type (column, line, area), secondAxis, color, labels, markers, trendline.',
    'stacked is true or "percent". trendline is true, exp, log, power, poly or movingAvg. combined draws its last series as a line. totals lists the points of a waterfall, from 1, that are totals. A title such as "=A1" follows that cell.',
    'Of a query, which takes only title, stacked and at of those: {type:"line",x:{column:"date",bucket:"month"},y:[{fn:"sum",column:"sales"}]}. Without y it counts rows.',
    'scatter plots the columns x and y row by row. histogram needs only x, whose bucket is the width of a bin.',
  ].join('\n'),
  input: v.strictObject({
    type: v.picklist([...CELL_CHART_TYPES, 'histogram']),
    x: v.optional(oneField),
    y: v.optional(describedAs(measureList, { type: 'array', items: { type: 'object' } }), []),
    by: v.optional(oneField),
    where: v.optional(bareWhereSchema),
    ...chartFields,
  }),
  rephrase({ y, ...rest }) {
    const measure = (item: unknown): unknown =>
      typeof item === 'string'
        ? { fn: 'sum', [item.startsWith('=') ? 'formula' : 'column']: item }
        : isRecord(item) && !('function' in item)
          ? { fn: 'sum', ...item }
          : item;
    return { ...rest, y: y === undefined || y === null ? undefined : [unquoted(y)].flat().map(measure) };
  },
  run({ x, y, by = [], where, ...input }, context) {
    const { drawings, chartData } = lazyBodies.get();
    if (!x) {
      if (y.length + by.length > 0 || where !== undefined)
        fail('invalid_argument', '"y", "by" and "where" need "x", and don\'t go with "range".');
      if (!input.range && !input.series && !context.isTableNamed)
        fail('invalid_argument', 'Give "range", the cells to show, or "x", the column to group by.');
      const whole = input.series ? undefined : areaAddress(context.table.area);
      const range = input.range ?? (whole && `${writeSheetName(context.table.sheet.name)}!${whole}`);
      return drawings.addCellChart({ ...input, range }, context);
    }
    const { type: given, title, stacked, at, ...looks } = input;
    const type = CHART_TYPES.find((name) => name === (given === 'column' ? 'bar' : given));
    const other = type ? Object.entries<unknown>(looks).find(([, value]) => value !== undefined)?.[0] : given;
    if (!type || other)
      fail(
        'invalid_argument',
        `${quote(other)} is for a chart of a range, and doesn't go with "x". To sum up first, make a pivot and chart its cells.`,
      );
    drawings.checkStacking(type, stacked);
    if (drawings.sheetAt(context.workbook, context.table.sheet, at).id !== context.table.sheet.id)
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
      ...(at && drawings.placementAt(at)),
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
  },
});

/** A chart of a query that is in the panel gets its place with its first `at`. */
function requireDrawing(context: Context, id: string): Floating {
  const visual = requireVisual(context, id);
  if (visual.kind !== 'chart' && visual.kind !== 'drawing')
    fail('invalid_argument', `${quote(id)} is a rule, which has no place or title.`);
  return visual as Floating;
}

export const updateChart = defineWrite({
  name: 'updateChart',
  kind: 'write',
  effects: ['grid.set_object'],
  description: 'Change a chart by its id. It takes the fields of grid_add_chart for a range; what is left out stays.',
  guide: [
    'Example: {id,type:"line",title:"Sales",legend:"none"}. An empty title removes it.',
    'series changes the series by position. If its items have values, it is the new list of series.',
    'Of a chart of a query, only title, stacked, at, and type among bar, line and area can change.',
  ].join('\n'),
  input: v.strictObject({ id: v.string(), type: v.optional(v.picklist(CELL_CHART_TYPES)), ...chartFields }),
  run: ({ id, ...input }, context) =>
    lazyBodies.get().drawings.updateChart(requireDrawing(context, id), input, context),
});

export const moveDrawing = defineWrite({
  name: 'moveDrawing',
  kind: 'write',
  effects: ['grid.set_object'],
  description: 'Move or resize a chart, a picture or a shape. at is the range to cover, or one cell to keep its size.',
  guide: "from and to are {x,y}: the pixels into the range's first and last cell at which it starts and ends.",
  input: v.strictObject({ id: v.string(), at: v.string(), from: offset, to: offset }),
  run: ({ id, ...input }, context) =>
    lazyBodies.get().drawings.moveDrawing(requireDrawing(context, id), input, context),
});
