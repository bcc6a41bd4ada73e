import { toValue } from '../../../../src/values/convert.js';
import type { Command } from '../../grid.js';
import { currentRange } from '../../ranges.js';
import { columnOfTable } from '../../table-columns.js';
import { clausesOf, joinClauses } from '../filter/column-filter.js';
import { freezeItem, lineMenuItem } from '../formats/layout-items.js';
import { inspectMenuItem } from '../inspect/inspect-items.js';
import type { PanelContext } from '../panel-context.js';
import { annotationItems, rulesMenuItem } from '../rules/rule-items.js';
import { cellChartForm } from '../tasks/cell-chart.js';
import { ICONS } from '../widgets/icons.js';
import { shortcut, type Menu, type MenuItem } from '../widgets/menu-item.js';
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
  const { strings, screen, grid } = context;
  const columns = placesIn(screen, screen.selection.ranges);
  const table = screen.selection.ranges.some(({ bottom }) => bottom === Infinity)
    ? screen.fixedTable
    : (screen.activeTable ?? screen.fixedTable);
  const isReadOnly = screen.selection.ranges.some(({ left, right }) =>
    screen.columns.slice(left, right).some((column) => context.isReadOnlyInDatabase(column)),
  );
  const command = (name: Command, label: string, icon?: string, detail?: string, tool?: string): MenuItem => ({
    label,
    icon,
    detail,
    tool,
    isDisabled: tool !== undefined && isReadOnly,
    run: () => grid.command(name),
  });
  return [
    hostItems(context).filter(({ isDisabled }) => !isDisabled),
    [
      command('cut', strings.cut, ICONS.cut, shortcut('X'), 'grid_clear_range'),
      command('copy', strings.copy, ICONS.copy, shortcut('C')),
      command('paste', strings.paste, ICONS.paste, shortcut('V'), 'grid_paste_range'),
      {
        label: strings.pasteSpecial,
        menu: () => [
          [
            command('pasteValues', strings.pasteValues, undefined, shortcut('Shift+V'), 'grid_paste_range'),
            !context.isInDatabase() &&
              command('pasteFormats', strings.pasteFormats, undefined, undefined, 'grid_set_format'),
            command('pasteTransposed', strings.pasteTransposed, undefined, undefined, 'grid_paste_range'),
          ],
        ],
      },
      command('clear', strings.clearCells, ICONS.erase, undefined, 'grid_clear_range'),
    ],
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
