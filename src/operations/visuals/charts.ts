import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { describedAs } from '../input/fields.js';
import { isRecord, unquoted } from '../input/lenient.js';
import { fieldList, measureList } from '../input/query-schema.js';
import { bareWhereSchema } from '../input/where-schema.js';
import { lazyBodies } from '../load-bodies.js';
import { CELL_CHART_TYPES, chartFields } from './chart-input.js';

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
  rareFields: Object.keys(chartFields).filter((field) => !['range', 'at', 'title'].includes(field)),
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
  run: (input, context) => lazyBodies.get().runAddChart(input, context),
});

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
  run({ id, ...input }, context) {
    const { drawings, requireDrawing } = lazyBodies.get();
    return drawings.updateChart(requireDrawing(context, id), input, context);
  },
});

export const moveDrawing = defineWrite({
  name: 'moveDrawing',
  kind: 'write',
  effects: ['grid.set_object'],
  description: 'Move or resize a chart, a picture or a shape. at is the range to cover, or one cell to keep its size.',
  guide: "from and to are {x,y}: the pixels into the range's first and last cell at which it starts and ends.",
  input: v.strictObject({ id: v.string(), at: v.string(), from: offset, to: offset }),
  run({ id, ...input }, context) {
    const { drawings, requireDrawing } = lazyBodies.get();
    return drawings.moveDrawing(requireDrawing(context, id), input, context);
  },
});
