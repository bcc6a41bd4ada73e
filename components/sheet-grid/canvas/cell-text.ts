import type { Screen } from '../../../src/controller/view/screen.js';
import { viewAggregate } from '../../../src/query/view/view-aggregate.js';
import type { GroupEntry, SummarizedRows, ViewSpec } from '../../../src/query/view/view-types.js';
import { columnById } from '../../../src/store/lookup.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { CellStyle, Sheet, SheetColumn } from '../../../src/store/workbook.js';
import { isDateType, type Scalar } from '../../../src/values/scalar.js';
import { displayText, type Notation } from '../../../src/values/text.js';
import type { CellStrings } from '../cell-strings.js';
import { columnOfTable } from '../table-columns.js';
import type { Align } from './drawing-context.js';
import type { Face } from './theme.js';

/** Whether a sheet came from a spreadsheet file, and so has that file's density and no widgets. */
export function isFromFile({ settings }: Sheet): boolean {
  return settings.defaultColumnWidth !== undefined;
}

export function faceOf({ bold, italic }: CellStyle): Face {
  if (bold) return italic ? 'boldItalic' : 'bold';
  return italic ? 'italic' : 'regular';
}

/** The side to which a style moves its text, if it names one. */
export function sideOf({ align }: CellStyle): Align | undefined {
  if (align === 'center' || align === 'centerContinuous') return 'center';
  return align === 'left' || align === 'right' ? align : undefined;
}

function notationOf({ locale }: Screen, { type, format }: Column): Notation {
  return { type, format, locale };
}

/** A value in its column's own format, whichever cell it is in. */
function columnText(screen: Screen, column: Column, value: Scalar): string {
  return displayText(value, notationOf(screen, column));
}

export function groupTitle(screen: Screen, strings: CellStrings, table: Table, { columnId, key }: GroupEntry): string {
  const column = columnById(table, columnId);
  return column ? strings.groupTitle(column.header, columnText(screen, column, key)) : '';
}

/** Rows that a group's row or the totals row sums up, and the view that says how. */
export interface SummedRows {
  readonly table: Table;
  readonly spec: ViewSpec;
  readonly rows: SummarizedRows;
}

/** What the row of a group sums up. */
export function groupSummary(screen: Screen, row: number, group: GroupEntry): SummedRows {
  const table = screen.tableAt({ row, column: 0 }) ?? screen.table;
  return { table, spec: screen.viewOf(table).spec, rows: group };
}

/** What the totals row at the bottom sums up, if a view asks for one. Of several, that of the table which the person is in. */
export function totalsSummary(screen: Screen): SummedRows | undefined {
  const asking = screen.views.filter(({ spec }) => spec.totals);
  return asking.length > 1 ? (asking.find(({ table }) => table === screen.table) ?? asking[0]) : asking.at(0);
}

/** What a group row or the totals row shows in a column, if the view asks for anything there. */
export function aggregateOf(
  screen: Screen,
  strings: CellStrings,
  shown: SheetColumn | undefined,
  { table, spec, rows }: SummedRows,
): { label: string; value: Scalar; text: string } | undefined {
  const column = columnOfTable(table, shown)?.column;
  if (!column || !Object.hasOwn(spec.aggregations, column.id)) return undefined;
  const aggregate = spec.aggregations[column.id];
  const value = viewAggregate(column, aggregate, rows, screen.locale);
  const notation = notationOf(screen, column);
  const isCount = aggregate.startsWith('count');
  if (isCount || !(notation.format || isDateType(column.type))) {
    const isSmall = typeof value === 'number' && Math.abs(value) < 1;
    notation.format = Number.isInteger(value) ? '#,##0' : isSmall ? '0.00####' : '#,##0.00';
  }
  return { label: strings.aggregates[aggregate], value, text: displayText(value, notation) };
}
