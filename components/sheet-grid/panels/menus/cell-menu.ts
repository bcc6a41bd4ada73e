import { toValue } from '../../../../src/values/convert.js';
import { currentRange } from '../../ranges.js';
import { columnOfTable } from '../../table-columns.js';
import { clausesOf, joinClauses } from '../filter/column-filter.js';
import { freezeItem, lineMenuItem } from '../formats/layout-items.js';
import { inspectMenuItem } from '../inspect/inspect-items.js';
import type { PanelContext } from '../panel-context.js';
import { annotationItems, rulesMenuItem } from '../rules/rule-items.js';
import { cellChartForm } from '../tasks/cell-chart.js';
import { ICONS } from '../widgets/icons.js';
import type { Menu, MenuItem } from '../widgets/menu-item.js';
import { clipboardItems } from './clipboard-items.js';
import { deleteColumnsItem, insertColumnItems, placesIn } from './column-items.js';
import { formatMenuItem } from './format-items.js';
import { hostItems } from './host-items.js';
import { deleteCellsItem, insertCellsItem, sortRangeItem } from './range-items.js';
import { deleteRowsItem, insertRowItems, pinRowsItem } from './row-items.js';
import { tableMenuItem } from './table-items.js';
import { groupFoldItems } from './view-menus.js';

function filterByCellItem(context: PanelContext): MenuItem | false {
  const { screen, strings, activeCell } = context;
  if (!activeCell || !context.table.order.has(activeCell.slot)) return false;
  const { slot } = activeCell;
  const column = columnOfTable(context.table, activeCell.column)?.column;
  if (!column) return false;
  const value = [toValue(screen.cell(slot, column).value, column.type)];
  return {
    label: strings.filterByCell,
    icon: ICONS.filter,
    tool: 'grid_set_view',
    feature: 'filter',
    run: () =>
      context.setView({
        filter: joinClauses([...clausesOf(context.spec.filter), { column: column.id, op: 'in', value }]),
      }),
  };
}

/** The menu of the selected cells, or of whole rows. */
export function cellMenu(context: PanelContext, isForRows: boolean): Menu {
  const { strings, screen } = context;
  const columns = placesIn(screen, screen.selection.ranges);
  const table = screen.selection.ranges.some(({ bottom }) => bottom === Infinity)
    ? screen.fixedTable
    : (screen.activeTable ?? screen.fixedTable);
  return [
    hostItems(context).filter(({ isDisabled }) => !isDisabled),
    clipboardItems(context),
    [...insertRowItems(context), ...insertColumnItems(context, columns, table), insertCellsItem(context)],
    [
      formatMenuItem(context),
      isForRows ? lineMenuItem(context, 'rows') : !screen.fixedTable && lineMenuItem(context, 'columns'),
      isForRows && !screen.fixedTable && freezeItem(context),
      !isForRows && filterByCellItem(context),
      sortRangeItem(context),
      rulesMenuItem(context),
      tableMenuItem(context),
      !isForRows && inspectMenuItem(context),
      !context.isInDatabase() && {
        label: `${strings.chartOfCells}…`,
        icon: ICONS.chart,
        tool: 'grid_add_chart',
        run: () => context.openForm(cellChartForm(context)),
      },
      pinRowsItem(context),
      ...groupFoldItems(context),
    ],
    isForRows ? [] : annotationItems(context),
    [deleteRowsItem(context), deleteColumnsItem(context, columns, table), deleteCellsItem(context)],
  ];
}

/** What Ctrl with plus or minus does: whole columns if they are selected, else rows. */
export function structureShortcut(context: PanelContext, isInsert: boolean): MenuItem | false | undefined {
  const { bottom, right } = currentRange(context.screen.selection);
  // With only cells selected, these keys are left to the browser, which zooms by them.
  if ((bottom === Infinity) === (right === Infinity)) return undefined;
  const columns = placesIn(context.screen, context.screen.selection.ranges);
  const { fixedTable } = context.screen;
  if (bottom === Infinity)
    return isInsert
      ? insertColumnItems(context, columns, fixedTable).at(0)
      : deleteColumnsItem(context, columns, fixedTable);
  return isInsert ? insertRowItems(context).at(0) : deleteRowsItem(context);
}
