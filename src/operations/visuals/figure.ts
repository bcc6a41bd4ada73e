import type { SheetScope } from '../../formula/scope.js';
import type {
  ChartContent,
  ChartDrawing,
  ChartPlot,
  ChartSeries,
  ChartText,
  Drawing,
} from '../../store/looks/drawings.js';
import { ERRORS, isError } from '../../values/scalar.js';
import type { Notation } from '../../values/text.js';
import { MOST_POINTS, areasIn, listedPoints, readPoints, textOfPoint, type Point, type Points } from './chart-cells.js';

/** One series with its cells read. */
export interface FigureSeries {
  readonly plot: ChartPlot;
  readonly look: ChartSeries;
  /** Its place among the chart's series, hidden ones included, which gives its colour. */
  readonly index: number;
  readonly name: string;
  readonly trendName?: string;
  readonly values: (number | null)[];
  /** The first error among its cells, which are drawn as gaps. */
  readonly error?: string;
  readonly notation: Notation;
  /** For a scatter or a bubble chart. */
  readonly xs: readonly (number | null)[];
  readonly xNotation: Notation;
  readonly sizes: readonly (number | null)[];
}

/** What a chart of cells shows now. */
export interface Figure {
  readonly content: ChartContent;
  readonly title?: string;
  readonly xTitle?: string;
  readonly yTitle?: string;
  readonly categories: string[];
  readonly series: readonly FigureSeries[];
  /** If the series are too long to show whole. */
  readonly sample?: { readonly shown: number; readonly total: number };
  /** The workbook's own colours for series, if it has a theme. */
  readonly accents?: readonly string[];
  /** The workbook's typeface, if it has a theme. */
  readonly font?: string;
  /** It comes from a file, whose colours were chosen for white paper. */
  readonly isFromFile: boolean;
}

const DRAWN = new Set(['column', 'bar', 'line', 'area', 'pie', 'doughnut', 'scatter', 'bubble', 'waterfall']);

export const isRound = (type: string): boolean => type === 'pie' || type === 'doughnut';
export const hasXValues = (type: string): boolean => type === 'scatter' || type === 'bubble';
export const canDraw = ({ plots }: ChartContent): boolean => plots.every(({ type }) => DRAWN.has(type));

export function typeOfChart({ plots }: ChartContent): string {
  const types = plots.map(({ type }) => type);
  return types.find((type) => !DRAWN.has(type)) ?? (new Set(types).size > 1 ? 'combined' : (types.at(0) ?? 'column'));
}

function allOf(points: Points, step = 1): Point[] {
  return Array.from({ length: Math.min(MOST_POINTS, Math.ceil(points.length / step)) }, (_, i) => points.at(i * step));
}

/** A title, a name or a text box's text, as its cells have it now. */
export function textIn(
  scope: SheetScope,
  { formulas = [] }: Pick<Drawing, 'formulas'>,
  text: ChartText | undefined,
): string | undefined {
  if (typeof text !== 'number') return text;
  return allOf(readPoints(scope, formulas[text])).map(textOfPoint).filter(Boolean).join(' ');
}

/** Whether a drawing shows cells that the reader of this workbook may not see. */
export function showsPrivateCells(scope: SheetScope, { formulas = [] }: Drawing): boolean {
  return formulas.some((formula) => {
    const points = readPoints(scope, formula);
    return allOf(points, Math.ceil(points.length / MOST_POINTS) || 1).some(({ value }) => value === ERRORS.denied);
  });
}

/** While these stay the same, so does the figure. */
export function inputsOfFigure(scope: SheetScope, { content, formulas = [] }: ChartDrawing): unknown[] {
  const read = formulas.flatMap((formula): unknown[] => {
    const cells = areasIn(scope, formula)?.flatMap(({ sheet, top, left, bottom, right }) => [
      ...[top, bottom, sheet.order, sheet.rowFormats],
      ...sheet.columns.slice(left, right),
    ]);
    return cells ?? [scope.workbook];
  });
  return [content, scope.workbook.settings, ...formulas, ...read];
}

const numberOf = ({ value }: Point): number | null => (typeof value === 'number' ? value : null);

export function figureOf(scope: SheetScope, drawing: ChartDrawing): Figure {
  const { content, formulas = [] } = drawing;
  const { locale, settings } = scope.workbook;
  const read = (look: ChartSeries, part: 'values' | 'categories' | 'sizes', labelCount?: number): Points => {
    const [saved, index] = [part === 'sizes' ? undefined : look.saved?.[part], look[part]];
    if (saved || index === undefined) return listedPoints(saved ?? [], locale);
    return readPoints(scope, formulas[index], { skipsHidden: content.skipsHidden, labelCount });
  };
  const notationOf = (points: readonly Point[]): Notation =>
    points.find(({ value }) => typeof value === 'number')?.notation ?? { type: 'any', locale };

  const shown = content.plots
    .flatMap((plot) => plot.series.map((look) => ({ plot, look, points: read(look, 'values') })))
    .map((series, index) => ({ ...series, index }))
    .filter(({ points }) => points.length > 0);
  const total = Math.max(0, ...shown.map(({ points }) => points.length));
  const step = Math.ceil(total / MOST_POINTS) || 1;
  const length = Math.ceil(total / step);
  const series = shown.map(({ plot, look, points, index }): FigureSeries => {
    const values = allOf(points, step);
    const xs = hasXValues(plot.type) ? allOf(read(look, 'categories'), step) : [];
    // As in Excel, one text among the x values makes the points count from 1.
    const isCounted = xs.length === 0 || xs.some(({ value }) => typeof value === 'string' && value !== '');
    return {
      plot,
      look,
      index,
      name: look.saved?.name?.join(' ') ?? textIn(scope, drawing, look.name) ?? '',
      values: Array.from({ length }, (_, i) => (i < values.length ? numberOf(values[i]) : null)),
      error: values
        .filter(({ value }) => isError(value))
        .map(textOfPoint)
        .at(0),
      notation: notationOf(values),
      xs: isCounted ? values.map((_, i) => i * step + 1) : xs.map(numberOf),
      xNotation: notationOf(isCounted ? [] : xs),
      sizes: allOf(read(look, 'sizes'), step).map(numberOf),
    };
  });
  const named = shown.find(({ look }) => (look.saved?.categories ?? look.categories) !== undefined);
  const labels = named && allOf(read(named.look, 'categories', total), step);
  const { format } = content.axes?.x ?? {};
  const labelOf = ({ value, notation }: Point): string =>
    textOfPoint({ value, notation: { ...notation, format: format ?? notation.format } });
  return {
    content,
    title: textIn(scope, drawing, content.title),
    xTitle: textIn(scope, drawing, content.xTitle),
    yTitle: textIn(scope, drawing, content.yTitle),
    categories: Array.from({ length }, (_, i) => (labels ? (labels[i] ? labelOf(labels[i]) : '') : `${i * step + 1}`)),
    series,
    sample: step > 1 ? { shown: length, total } : undefined,
    accents: settings.theme?.colors.slice(4, 10),
    font: settings.theme?.font,
    isFromFile: drawing.source !== undefined,
  };
}
