// The bodies of the operations on what floats over the cells.

import { fail } from '../../base/failure.js';
import { randomId } from '../../base/random-id.js';
import { isChartDrawing, type ChartDrawing, type Drawing, type Offset } from '../../store/looks/drawings.js';
import { objectsOf } from '../../store/looks/objects.js';
import type { Sheet, SheetObject } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import type { Context, WriteContext } from '../define.js';
import { areasIn } from './chart-cells.js';
import { changedChart, chartAsInput } from './chart-content.js';
import type { ChartInput } from './chart-input.js';
import { figureOf, isRound, showsPrivateCells, textIn } from './figure.js';
import { POINTS_TOLD, rangeCoveredBy, type Floating } from './objects.js';
import { freePlace, placementAt, sheetAt } from './placement.js';

/** A sheet's drawings, without those that show cells which the caller may not read. */
export function drawingsFor(context: Context): Drawing[] {
  return objectsOf(context.sheet, 'drawing').filter((drawing) => !showsPrivateCells(context, drawing));
}

export function drawingAsInput(context: Context, drawing: Drawing): object {
  const { id, content, name, description, isHidden } = drawing;
  const shared = { id, kind: content.type, at: rangeCoveredBy(drawing), description, isHidden };
  if (isChartDrawing(drawing)) return { ...shared, ...chartAsInput(context, drawing) };
  if (content.type !== 'shape') return { ...shared, name };
  const control = content.control && { control: content.control.kind, linkedCell: drawing.formulas?.at(0)?.slice(1) };
  return { ...shared, name, text: textIn(context, drawing, content.text), ...control };
}

function store({ edit }: WriteContext, { id: sheetId }: Sheet, object: SheetObject): void {
  edit.apply({ kind: 'object', sheetId, id: object.id, object: JSON.parse(JSON.stringify(object)) as SheetObject });
}

/** Stores a chart, and tells what it shows. */
function storeChart(context: WriteContext, sheet: Sheet, chart: ChartDrawing): object {
  if (showsPrivateCells(context, chart))
    fail('denied', "The chart would show private cells, which agents can't use. Chart other cells.");
  const { series, categories, sample } = figureOf(context, chart);
  store(context, sheet, chart);
  const hasNegativeSlice = series.some(
    ({ plot, values }) => isRound(plot.type) && values.some((value) => (value ?? 0) < 0),
  );
  return {
    id: chart.id,
    at: rangeCoveredBy(chart),
    pointCount: categories.length,
    series: series.map(({ name }, at) => name || `Series ${at + 1}`),
    ...(categories.length * series.length <= POINTS_TOLD && {
      points: categories.map((label, i) => [label, ...series.map(({ values }) => values[i])]),
    }),
    ...(sample && { cut: [{ what: 'points', ...sample }] }),
    ...(hasNegativeSlice && {
      note: 'A pie shows negative values as if they were positive. A column chart shows them truly.',
    }),
  };
}

export function addCellChart(input: ChartInput, context: WriteContext): object {
  const sheet = sheetAt(context.workbook, context.sheet, input.at);
  if (sheet.settings.isChartSheet)
    fail('unsupported', `${quote(sheet.name)} is a chart sheet, which holds one chart. Give "at" on another sheet.`);
  const chart = changedChart(context, { content: { type: 'chart', plots: [] } }, input);
  const first = areasIn(context, chart.formulas?.[0] ?? '')?.at(0);
  const place = input.at
    ? placementAt(input.at)
    : freePlace(sheet, first?.sheet.id === sheet.id ? Math.max(1, first.top) : 1);
  return storeChart(context, sheet, { id: `chart-${randomId()}`, kind: 'drawing', ...place, ...chart });
}

/** A new place on the same sheet. */
function moved<T extends Floating>(
  { workbook, sheet }: Context,
  object: T,
  at: string,
  offsets?: { from?: Offset; to?: Offset },
): T {
  if (sheetAt(workbook, sheet, at).id !== sheet.id)
    fail(
      'invalid_argument',
      `It can be moved only within its sheet, ${quote(sheet.name)}. Add a chart to the other one.`,
    );
  if (sheet.settings.isChartSheet && !object.ranges)
    fail('unsupported', "A chart sheet's chart fills it, and can't be moved.");
  return { ...object, ...placementAt(at, offsets, object) };
}

export function updateChart(object: Floating, { at, ...input }: ChartInput, context: WriteContext): object {
  const { sheet } = context;
  const placed = at ? moved(context, object, at) : object;
  const fields = Object.entries<unknown>(input).flatMap(([field, value]) => (value === undefined ? [] : field));
  if (isChartDrawing(placed))
    return storeChart(
      context,
      sheet,
      fields.length > 0
        ? { ...placed, ...changedChart(context, placed, input), isEdited: placed.source && true }
        : placed,
    );
  if (placed.kind !== 'chart') return fail('invalid_argument', 'That is no chart. Move it with grid_move_drawing.');
  const other = fields.find((field) => !['title', 'stacked', 'type'].includes(field));
  if (other) fail('invalid_argument', `A chart of a query has no ${quote(other)}. Add one of a range instead.`);
  const { title = placed.title, stacked = placed.isStacked } = input;
  const type = input.type === 'column' ? 'bar' : (input.type ?? placed.type);
  const alike = ['bar', 'line', 'area'];
  if (type !== placed.type && !(alike.includes(type) && alike.includes(placed.type)))
    fail('invalid_argument', 'A chart of a query changes only between bar, line and area. Add another instead.');
  checkStacking(type, stacked);
  const chart = { ...placed, type, title: title || undefined, isStacked: stacked === true || undefined };
  store(context, sheet, chart);
  return { id: chart.id, at: rangeCoveredBy(chart) };
}

/** For a chart of a query. */
export function checkStacking(type: string, stacked: ChartInput['stacked']): void {
  if (stacked === 'percent' || (stacked && !['bar', 'line', 'area'].includes(type)))
    fail('invalid_argument', 'A chart of a query takes stacked: true, for bar, line and area.');
}

export function moveDrawing(
  object: Floating,
  { at, ...offsets }: { at: string; from?: Offset; to?: Offset },
  context: WriteContext,
): object {
  const placed = moved(context, object, at, offsets);
  store(context, context.sheet, placed);
  return { at: rangeCoveredBy(placed) };
}
