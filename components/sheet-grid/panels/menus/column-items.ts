// Inserting and deleting columns: as a table's, or as whole columns of the sheet.

import type { OpResult } from '../../../../src/base/failure.js';
import type { Screen } from '../../../../src/controller/view/screen.js';
import { tableIn } from '../../../../src/store/tables/range-table.js';
import type { Column, Table } from '../../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import { columnLetters } from '../../../../src/values/address.js';
import { addressed } from '../../ranges.js';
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

/** Some of a sheet's columns as a table's, if it has them all. */
function columnsIn(table: Table | undefined, columns: readonly SheetColumn[]): Column[] | undefined {
  const own = columns.flatMap((column) => columnOfTable(table, column)?.column ?? []);
  return own.length === columns.length ? own : undefined;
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

function insertInSheet(context: PanelContext, columns: readonly SheetColumn[], isAfter: boolean): Promise<OpResult> {
  const left = context.screen.storedColumnOf(columns[isAfter ? columns.length - 1 : 0]) + Number(isAfter);
  return context.run('grid_insert_cells', {
    range: `${columnLetters(left)}:${columnLetters(left + columns.length - 1)}`,
  });
}

/** Whether a table's columns are less than the sheet's, which the labels then say. */
const sharesSheet = (table: Table, { fixedTable }: Screen): boolean => table !== fixedTable;

/** Where `table` has all the columns, only its own cells move. */
export function insertColumnItems(
  context: PanelContext,
  columns: readonly SheetColumn[],
  table: Table | undefined,
): MenuItem[] {
  const { strings, screen } = context;
  const own = columnsIn(table, columns);
  const label = table && own && sharesSheet(table, screen) ? strings.insertFields : strings.insertColumns;
  const first = screen.columns.findIndex(({ key }) => key === columns.at(0)?.key);
  return (columns.length > 0 ? [false, true] : []).map((isAfter) => ({
    label: label(columns.length, isAfter),
    icon: ICONS.add,
    tool: own ? 'grid_insert_columns' : 'grid_insert_cells',
    isDisabled: hasDraftColumn(context, columns),
    run: () =>
      selectInserted(context, { column: first + (isAfter ? columns.length : 0) }, () =>
        table && own ? insertInTable(context.on(table), own, isAfter) : insertInSheet(context, columns, isAfter),
      ),
  }));
}

export function deleteColumnsItem(
  context: PanelContext,
  columns: readonly SheetColumn[],
  table: Table | undefined,
): MenuItem | false {
  const { strings, screen } = context;
  if (columns.length === 0) return false;
  const own = columnsIn(table, columns);
  const label = (table && own && sharesSheet(table, screen) ? strings.deleteFields : strings.deleteColumns)(
    columns.length,
  );
  const positions = columns.map((column) => screen.storedColumnOf(column)).sort((a, b) => a - b);
  return {
    label,
    icon: ICONS.trash,
    isDanger: true,
    tool: own ? 'grid_delete_columns' : 'grid_delete_cells',
    isDisabled: hasDraftColumn(context, columns),
    run: () =>
      table && own
        ? context.on(table).run('grid_delete_columns', { columnIds: own.map(({ id }) => id) })
        : deleteLines(context, label, positions, columnLetters),
  };
}
