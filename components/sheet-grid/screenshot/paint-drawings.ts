// Charts, pictures and shapes for a screenshot. On the page they are elements over the canvas.

import { fail, toOpError } from '../../../src/base/failure.js';
import { StillLoading } from '../../../src/base/loading.js';
import type { SheetScope } from '../../../src/formula/scope.js';
import { textIn } from '../../../src/operations/visuals/figure.js';
import type { Floating } from '../../../src/operations/visuals/objects.js';
import type { ShapeContent } from '../../../src/store/looks/drawings.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { quote } from '../../../src/values/names.js';
import { SERIES_COLORS } from '../../../styles/chart.js';
import { drawStill } from '../../chart/draw.js';
import type { ChartLook } from '../../chart/look.js';
import type { Picture } from '../../chart/picture.js';
import { planChart } from '../../chart/plan.js';
import type { Rect } from '../canvas/layout.js';
import type { Theme } from '../canvas/theme.js';
import { bytesOfPicture, outlineOf } from '../drawings/contents.js';
import type { GridStrings } from '../strings.js';

/** What drawings are painted on and with. */
export interface Canvas {
  readonly context: OffscreenCanvasRenderingContext2D;
  readonly theme: Theme;
  readonly chartLook: ChartLook;
  readonly strings: GridStrings;
  /** Whether some cells are private. */
  readonly isRedacted: boolean;
}

const BOX = 'M0 0H100V100H0z';
const LARGEST_CHART = 4096;

/** `probe` is an element in the grid, on which the colours of series are resolved. */
export function chartLookOf({ colors, family }: Theme, probe: HTMLElement): ChartLook {
  const series = SERIES_COLORS.map((color, i) => {
    probe.style.color = `var(--sheet-chart-${i + 1}, ${color})`;
    return getComputedStyle(probe).color;
  });
  return { font: family, zoom: 1, background: colors.background, text: colors.muted, line: colors.line, series };
}

function paintShape({ context, theme }: Canvas, shape: ShapeContent, text: string | undefined, rect: Rect): void {
  const { x, y, width, height } = rect;
  const { path = BOX, isLine } = outlineOf(shape);
  const outline = new Path2D();
  outline.addPath(new Path2D(path), { a: width / 100, d: height / 100, e: x, f: y });
  context.fillStyle = (!isLine && shape.fill) || 'transparent';
  context.strokeStyle = shape.line ?? 'transparent';
  context.fill(outline);
  context.stroke(outline);

  const { size = 11, bold, color = theme.colors.text } = shape.font ?? {};
  const font = `${bold ? 700 : 400} ${size}pt ${theme.family}`;
  Object.assign(context, { font, fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
  const lines = text?.split('\n') ?? [];
  for (const [at, line] of lines.entries())
    context.fillText(line, x + width / 2, y + height / 2 + (at - (lines.length - 1) / 2) * size * 1.6, width);
}

/** A frame that says why it is empty. */
function paintFrame(canvas: Canvas, words: string, rect: Rect): void {
  const { background: fill, border: line } = canvas.theme.colors;
  paintShape(canvas, { type: 'shape', fill, line }, words, rect);
}

function paintChart(canvas: Canvas, picture: Picture | string, rect: Rect): void {
  if (typeof picture === 'string') return paintFrame(canvas, picture, rect);
  const [width, height] = [rect.width, rect.height].map((side) => Math.min(Math.ceil(side), LARGEST_CHART));
  if (width * height === 0) return;
  drawStill(picture, canvas.chartLook, { width, height }, (drawn) =>
    canvas.context.drawImage(drawn, rect.x, rect.y, rect.width, rect.height),
  );
  paintShape(canvas, { type: 'shape', line: canvas.theme.colors.border }, undefined, rect);
}

/** Fills the canvas with one chart. */
export function paintChartAlone(canvas: Canvas, workbook: Workbook, id: string): void {
  const plan =
    planChart(workbook, id, canvas.strings) ??
    fail('not_found', `There is no chart ${quote(id)}. grid_list_visuals gives their ids.`);
  const { width, height } = canvas.context.canvas;
  paintChart(canvas, plan.compute(), { x: 0, y: 0, width, height });
}

/** A chart's picture, or why there is none, such as that it reads a private column. */
function pictureOrReason({ strings }: Canvas, workbook: Workbook, id: string): Picture | string {
  try {
    return planChart(workbook, id, strings)?.compute() ?? strings.chartGone;
  } catch (thrown) {
    if (thrown instanceof StillLoading) throw thrown;
    return toOpError(thrown).message;
  }
}

export async function paintDrawing(canvas: Canvas, scope: SheetScope, object: Floating, rect: Rect): Promise<void> {
  if (object.kind === 'chart' || object.content.type === 'chart')
    return paintChart(canvas, pictureOrReason(canvas, scope.workbook, object.id), rect);
  const { content } = object;
  if (content.type === 'shape') return paintShape(canvas, content, textIn(scope, object, content.text), rect);
  // A file's picture can be one of its own cells, as Excel's camera makes.
  const bytes = canvas.isRedacted ? undefined : bytesOfPicture(scope.workbook, object);
  const bitmap = bytes && (await createImageBitmap(new Blob([bytes as BlobPart])).catch(() => undefined));
  if (bitmap) canvas.context.drawImage(bitmap, rect.x, rect.y, rect.width, rect.height);
  else paintFrame(canvas, canvas.strings.pictureNotShown, rect);
}
