// Inserting and deleting columns: as a table's, or as whole columns of the sheet.

import type { OpResult } from '../../../../src/base/failure.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import type { ScreenRange } from '../../../../src/operations/view/selection.js';
import { tableIn } from '../../../../src/store/tables/range-table.js';
import type { Column, Table } from '../../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import { columnLetters } from '../../../../src/values/address.js';
import { addressed, shownColumnAt } from '../../ranges.js';
import { columnOfTable } from '../../table-columns.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import type { MenuItem } from '../widgets/menu-item.js';
import { deleteLines } from './delete-lines.js';
import { selectInserted } from './select-inserted.js';

/** A column that the draft adds can't be changed until it is accepted. */
export function hasDraftColumn({ screen }: PanelContext, columns: readonly SheetColumn[]): boolean {
  return columns.some((column) => screen.columnMark(column) === 'added');
}

/**
 * The places on screen of the columns that some ranges reach. Blank ones past the sheet's last count, since drawings may
 * lie over them, unless the sheet is one table.
 */
export function placesIn({ columns, fixedTable }: Screen, ranges: readonly ScreenRange[]): number[] {
  if (ranges.some(({ right }) => right === Infinity)) return [];
  const length = fixedTable ? columns.length : Math.max(0, ...ranges.map(({ right }) => right));
  return Array.from({ length }, (_, at) => at).filter((at) =>
    ranges.some(({ left, right }) => at >= left && at < right),
  );
}

const columnsAt = (screen: Screen, places: readonly number[]): SheetColumn[] =>
  places.flatMap((at) => shownColumnAt(screen, at) ?? []);

/** The position in A1 addresses of the column at a place on screen. */
function positionOf(screen: Screen, at: number): number {
  const column = shownColumnAt(screen, at);
  return column ? screen.storedColumnOf(column) : addressed(screen).columns.length + at - screen.columns.length;
}

/** Some of a sheet's columns as a table's, if it has them all. */
function columnsIn(screen: Screen, table: Table | undefined, places: readonly number[]): Column[] | undefined {
  const own = columnsAt(screen, places).flatMap((column) => columnOfTable(table, column)?.column ?? []);
  return own.length === places.length ? own : undefined;
}

/** Inserts as many blank columns in a table as are given, next to them on screen. */
async function insertInTable(context: PanelContext, columns: readonly Column[], isAfter: boolean): Promise<OpResult> {
  const neighbour = columns[isAfter ? columns.length - 1 : 0];
  const committed = tableIn(addressed(context.screen), context.table);
  const at = committed.columns.findIndex(({ id }) => id === neighbour.id) + Number(isAfter);
  const result = await context.run('grid_insert_columns', { at, count: columns.length });
  const { order } = context.spec;
  if (!result.ok || !order.includes(neighbour.id)) return result;
  const { columnIds } = result.value as { columnIds: string[] };
  return context.setView({ order: order.toSpliced(order.indexOf(neighbour.id) + Number(isAfter), 0, ...columnIds) });
}

function insertInSheet(context: PanelContext, places: readonly number[], isAfter: boolean): Promise<OpResult> {
  const left = positionOf(context.screen, places[isAfter ? places.length - 1 : 0]) + Number(isAfter);
  return context.run('grid_insert_cells', {
    range: `${columnLetters(left)}:${columnLetters(left + places.length - 1)}`,
  });
}

/** Whether a table's columns are less than the sheet's, which the labels then say. */
const sharesSheet = (table: Table, { fixedTable }: Screen): boolean => table !== fixedTable;

/** Where `table` has all the columns, only its own cells move. */
export function insertColumnItems(
  context: PanelContext,
  places: readonly number[],
  table: Table | undefined,
): MenuItem[] {
  const { strings, screen } = context;
  const own = columnsIn(screen, table, places);
  const label = table && own && sharesSheet(table, screen) ? strings.insertFields : strings.insertColumns;
  return (places.length > 0 ? [false, true] : []).map((isAfter) => ({
    label: label(places.length, isAfter),
    icon: ICONS.add,
    tool: own ? 'grid_insert_columns' : 'grid_insert_cells',
    isDisabled: hasDraftColumn(context, columnsAt(screen, places)),
    run: () =>
      selectInserted(context, { column: places[0] + (isAfter ? places.length : 0) }, () =>
        table && own ? insertInTable(context.on(table), own, isAfter) : insertInSheet(context, places, isAfter),
      ),
  }));
}

export function deleteColumnsItem(
  context: PanelContext,
  places: readonly number[],
  table: Table | undefined,
): MenuItem | false {
  const { strings, screen } = context;
  if (places.length === 0) return false;
  const own = columnsIn(screen, table, places);
  const label = (table && own && sharesSheet(table, screen) ? strings.deleteFields : strings.deleteColumns)(
    places.length,
  );
  const positions = places.map((at) => positionOf(screen, at)).sort((a, b) => a - b);
  return {
    label,
    icon: ICONS.trash,
    isDanger: true,
    tool: own ? 'grid_delete_columns' : 'grid_delete_cells',
    isDisabled: hasDraftColumn(context, columnsAt(screen, places)),
    run: () =>
      table && own
        ? context.on(table).run('grid_delete_columns', { columnIds: own.map(({ id }) => id) })
        : deleteLines(context, label, positions, columnLetters),
  };
}
