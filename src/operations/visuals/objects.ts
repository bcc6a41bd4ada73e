import type { PivotSpec } from '../../query/group/pivot.js';
import type { Where } from '../../query/view/view-types.js';
import { isChartDrawing, type ChartDrawing, type Drawing, type Placement } from '../../store/looks/drawings.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { tablesOf, type Table } from '../../store/tables/table.js';
import type { CellStyle, Sheet, SheetObject } from '../../store/workbook.js';
import { areaAddress, parseArea } from '../../values/address.js';

/** An answer lists a chart's values if there are no more than these. */
export const POINTS_TOLD = 12;
export const CHART_TYPES = ['bar', 'line', 'area', 'scatter', 'pie', 'histogram'] as const;
export type ChartType = (typeof CHART_TYPES)[number];

/** A chart is a saved query: `rows` holds its x, `columns` what splits it into series, and `values` its y. It lies over the cells if it has a range, and else in the grid's panel. */
export interface Chart extends SheetObject, Partial<Placement> {
  readonly kind: 'chart';
  readonly type: ChartType;
  readonly title?: string;
  readonly isStacked?: boolean;
  readonly spec: PivotSpec;
  /** Every column that it reads. */
  readonly columnIds: readonly string[];
}

/** A rule that changes how cells look. It has a style, a colour scale or a bar. */
export interface Highlight extends SheetObject {
  readonly kind: 'highlight';
  /** Absent means every row. */
  readonly where?: Where;
  /** Absent means the whole row. */
  readonly columnIds?: readonly string[];
  readonly style?: CellStyle;
  /** From the column's lowest number to its highest. */
  readonly scale?: readonly string[];
  readonly bar?: string;
}

/** The table that a chart or a rule is about, unless it has been unmade. */
export function tableOfVisual(sheet: Sheet, { tableId }: Chart | Highlight): Table | undefined {
  return tableId === undefined ? mainTableOf(sheet) : tablesOf(sheet).find(({ id }) => id === tableId);
}

export function chartsOf({ objects }: Sheet): Chart[] {
  return objects.filter((object): object is Chart => object.kind === 'chart');
}

/** Something that lies over the cells. */
export type Floating = Drawing | (Chart & Placement);

export const isFloating = (object: SheetObject): object is Floating =>
  object.kind === 'drawing' || (object.kind === 'chart' && object.ranges !== undefined);

export const isChart = (object: Floating): object is ChartDrawing | (Chart & Placement) =>
  object.kind === 'chart' || isChartDrawing(object);

export const isFormControl = (object: SheetObject): boolean =>
  isFloating(object) && object.kind === 'drawing' && object.content.type === 'shape' && !!object.content.control;

/** From back to front. */
export function floatingOn({ objects }: Pick<Sheet, 'objects'>): Floating[] {
  return objects.filter(isFloating);
}

/** The cells that something covers, without a last row or column that it only touches. Of one with a fixed size, the first. */
export function rangeCoveredBy({ ranges = [], to }: Partial<Placement>): string | undefined {
  const area = parseArea(ranges[0] ?? '');
  if (!area) return undefined;
  const [bottom, right] = to ? [area.bottom - Number(to.y === 0), area.right - Number(to.x === 0)] : [0, 0];
  return areaAddress({ ...area, bottom: Math.max(area.top + 1, bottom), right: Math.max(area.left + 1, right) });
}

/** Later rules go over earlier ones. */
export function highlightsOf({ objects }: Sheet): Highlight[] {
  return objects.filter((object): object is Highlight => object.kind === 'highlight');
}
