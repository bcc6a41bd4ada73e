import * as v from 'valibot';
import { colour, describedAs } from '../input/fields.js';

export const CELL_CHART_TYPES = [
  'column',
  'bar',
  'line',
  'area',
  'pie',
  'doughnut',
  'scatter',
  'combined',
  'waterfall',
] as const;
export const TRENDLINES = ['none', 'linear', 'exp', 'log', 'power', 'poly', 'movingAvg'] as const;
export const MOST_SERIES = 255;

const text = v.optional(v.pipe(v.string(), v.maxLength(200)));
const flag = v.optional(v.boolean());
const trendline = v.optional(
  describedAs(v.union([v.boolean(), v.picklist(TRENDLINES)]), { type: ['boolean', 'string'] }),
);

const seriesInput = v.strictObject({
  name: text,
  values: v.optional(v.string()),
  categories: v.optional(v.string()),
  type: v.optional(v.picklist(['column', 'line', 'area'])),
  secondAxis: flag,
  color: v.optional(colour),
  labels: flag,
  markers: flag,
  trendline,
});

/** What adding a chart and changing one both take. */
export const chartFields = {
  range: v.optional(v.string()),
  at: v.optional(v.string()),
  title: text,
  stacked: v.optional(describedAs(v.union([v.boolean(), v.literal('percent')]), { type: ['boolean', 'string'] })),
  seriesIn: v.optional(v.picklist(['rows', 'columns'])),
  series: v.optional(
    describedAs(v.pipe(v.array(seriesInput), v.maxLength(MOST_SERIES)), { type: 'array', items: { type: 'object' } }),
  ),
  categories: v.optional(v.string()),
  xTitle: text,
  yTitle: text,
  legend: v.optional(v.picklist(['top', 'bottom', 'left', 'right', 'none'])),
  labels: flag,
  markers: flag,
  trendline,
  totals: v.optional(
    describedAs(v.array(v.pipe(v.number(), v.integer(), v.minValue(1))), { type: 'array', items: { type: 'integer' } }),
  ),
};

export type SeriesInput = v.InferOutput<typeof seriesInput>;
export type ChartInput = v.InferOutput<v.StrictObjectSchema<typeof chartFields, undefined>> & {
  type?: (typeof CELL_CHART_TYPES)[number] | 'histogram';
};
