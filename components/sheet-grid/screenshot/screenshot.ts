// Paints a range for a model. All that it reads of the data is the request's workbook, which holds no private value.

import { fail } from '../../../src/base/failure.js';
import { detachedScreen } from '../../../src/controller/view/preview-screen.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { Screenshot, ScreenshotRequest } from '../../../src/operations/ports.js';
import { areaAddress, type Area } from '../../../src/values/address.js';
import { encodePicture } from '../../media.js';
import { DrawingContext } from '../canvas/drawing-context.js';
import { Geometry, type GridDimensions } from '../canvas/geometry.js';
import { Looks } from '../canvas/looks/sheet-looks.js';
import { paint } from '../canvas/paint.js';
import { columnAxisOf, gutterOf, rowAxisOf, type Sizing } from '../canvas/sizes.js';
import { Theme, addProbes } from '../canvas/theme.js';
import { create } from '../dom.js';
import { SheetSpace } from '../drawings/sheet-space.js';
import { shownDrawings } from '../drawings/shown-drawings.js';
import type { Grid } from '../grid.js';
import { RuleLooks } from '../visuals/rule-looks.js';
import { chartLookOf, paintChartAlone, paintDrawing, type Canvas } from './paint-drawings.js';

/** Models shrink a larger picture, and its text with it. */
const LONGEST_SIDE = 1568;
/** In base64, this still fits in one message to the `agent-sheet` command. */
const MOST_BYTES = 700_000;
const ROW_HEIGHT = 24;
const HEADER_HEIGHT = 24;
const CHART_SIZE = { width: 800, height: 500 };

/** The grid's theme in its light form, so that a cell's colours are the ones that were set. */
function lightStyleOf({ element }: Grid): Pick<Canvas, 'theme' | 'chartLook'> {
  const probes = create('div', '');
  Object.assign(probes.style, { colorScheme: 'light', direction: 'ltr', display: 'none' });
  addProbes(probes);
  element.renderRoot.append(probes);
  const theme = new Theme(probes);
  const chartLook = chartLookOf(theme, probes);
  probes.remove();
  return { theme, chartLook };
}

/** The sheet's axes, with no room for cells yet. */
function dimensionsOf(sizing: Sizing, lastRow: number): GridDimensions {
  const columns = columnAxisOf(sizing, {});
  const outlineHeight = sizing.looks?.outline.height ?? 0;
  return {
    width: 0,
    height: 0,
    pixelRatio: 1,
    gutter: gutterOf(sizing, lastRow),
    headerHeight: outlineHeight + HEADER_HEIGHT,
    outlineHeight,
    totalsHeight: 0,
    rows: rowAxisOf(sizing, columns, ROW_HEIGHT, {}),
    rowCount: sizing.screen.rows.count,
    columns,
    pinned: { rows: 0, start: 0, end: 0 },
    canGrow: true,
    reach: { row: 0, column: 0 },
  };
}

/** The cells that are in use or lie under a drawing. */
function usedArea(screen: Screen, space: SheetSpace): Area {
  const { order, columns } = screen.sheet;
  const covered = shownDrawings(screen).map(({ object }) => space.areaUnder(space.edgesOf(object)));
  return {
    top: 0,
    left: 0,
    bottom: covered.reduce((most, { bottom }) => Math.max(most, bottom), Math.max(1, order.count)),
    right: covered.reduce((most, { right }) => Math.max(most, right), Math.max(1, columns.length)),
  };
}

/** Where the lines end that fit in a picture after its header, and the pixels that they take with it. */
function fit(from: number, to: number, header: number, sizeOf: (line: number) => number): [end: number, size: number] {
  let [end, size] = [from, header];
  while (end < to && (end === from || size + sizeOf(end) <= LONGEST_SIDE)) size += sizeOf(end++);
  return [end, Math.min(Math.ceil(size), LONGEST_SIDE)];
}

function blankCanvas({ width, height }: { width: number; height: number }): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { alpha: false }) as OffscreenCanvasRenderingContext2D;
}

export async function takeScreenshot(grid: Grid, request: ScreenshotRequest): Promise<Screenshot> {
  const { workbook, sheet, chart, isRedacted } = request;
  const { strings } = grid;
  const style = { ...lightStyleOf(grid), strings, isRedacted };
  if (chart !== undefined) {
    const context = blankCanvas(CHART_SIZE);
    paintChartAlone({ ...style, context }, workbook, chart);
    return { chart, image: await encodePicture(context.canvas, MOST_BYTES) };
  }

  const screen = detachedScreen(workbook, sheet);
  const looks = new Looks(screen, style.theme, ROW_HEIGHT);
  // The widths that the person's screen remembers were fitted to private values too.
  const sizing = { screen, looks, theme: style.theme, widths: { first: new Map(), chosen: new Map() } };
  const axes = dimensionsOf(sizing, request.area?.top ?? 0);
  const space = new SheetSpace(screen, new Geometry(axes));
  const used = usedArea(screen, space);
  const { top, left, bottom, right } = request.area ?? used;
  const wanted = screen.rangeOfArea({
    top,
    left,
    bottom: bottom === Infinity ? Math.max(used.bottom, top + 1) : bottom,
    right: right === Infinity ? Math.max(used.right, left + 1) : right,
  });
  const [rowEnd, height] = fit(wanted.top, wanted.bottom, axes.headerHeight, (row) => axes.rows.heightOf(row));
  const [columnEnd, width] = fit(wanted.left, wanted.right, axes.gutter, (column) => axes.columns.widthOf(column));
  const isHeaderOnly = screen.fixedTable !== undefined && top === 0;
  if (columnEnd === wanted.left || (rowEnd === wanted.top && !isHeaderOnly))
    fail('invalid_argument', 'All of that range is hidden.');

  const geometry = new Geometry({ ...axes, width, height });
  const position = { top: wanted.top, left: axes.columns.startOf(wanted.left) };
  const context = blankCanvas({ width, height });
  // The call is run again once a rule's functions have loaded.
  const rules = new RuleLooks({ screen }, (stillLoading) => {
    throw stillLoading;
  });
  paint({
    draw: new DrawingContext(context as unknown as CanvasRenderingContext2D, style.theme, width, 1),
    layout: geometry.layout(position),
    screen,
    strings,
    looks,
    marks: {},
    // A host's painter could look up a private value by the row's id.
    painters: {},
    plainCells: new Map(),
    decoratorsOf: (column, table) => [rules.decoratorFor(column, table) ?? []].flat(),
  });

  context.beginPath();
  context.rect(axes.gutter, axes.headerHeight, width, height);
  context.clip();
  const placed = new SheetSpace(screen, geometry);
  for (const { object } of shownDrawings(screen)) {
    const rect = placed.rectOf(placed.edgesOf(object), position);
    if (rect) await paintDrawing({ ...style, context }, { workbook, sheet }, object, rect);
  }

  const end = space.areaUnder({ ...position, bottom: rowEnd, right: axes.columns.startOf(columnEnd) });
  const isCut = rowEnd < wanted.bottom || columnEnd < wanted.right;
  return {
    sheet: sheet.name,
    range: areaAddress({ ...end, top, left }),
    ...(isCut && { note: 'Only this much fits in one picture. Ask for the rest as another range.' }),
    image: await encodePicture(context.canvas, MOST_BYTES),
  };
}
