import type { PivotSpec } from '../../query/group/pivot.js';
import type { Where } from '../../query/view/view-types.js';
import { mainTableOf } from '../../store/tables/range-table.js';
import { tablesOf, type Table } from '../../store/tables/table.js';
import type { CellStyle, Sheet, SheetObject } from '../../store/workbook.js';

export const CHART_TYPES = ['bar', 'line', 'area', 'scatter', 'pie', 'histogram'] as const;
export type ChartType = (typeof CHART_TYPES)[number];

/** A chart is a saved query: `rows` holds its x, `columns` what splits it into series, and `values` its y. */
export interface Chart extends SheetObject {
  readonly kind: 'chart';
  readonly type: ChartType;
  readonly title?: string;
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

/** Later rules go over earlier ones. */
export function highlightsOf({ objects }: Sheet): Highlight[] {
  return objects.filter((object): object is Highlight => object.kind === 'highlight');
}
