import type { ValueList } from '../../../../src/operations/analysis/value-list.js';
import type { SortKey, ViewAggregate } from '../../../../src/query/view/view-types.js';
import type { Column } from '../../../../src/store/tables/table.js';
import type { SheetColumn } from '../../../../src/store/workbook.js';
import type { ColumnType } from '../../../../src/values/scalar.js';
import { columnsWith } from '../../input/actions.js';
import { bounded } from '../../ranges.js';
import { columnOfTable, screenIndexOf, tableColumnAt } from '../../table-columns.js';
import { columnFilterForm } from '../filter/filter-forms.js';
import { freezeItem, lineMenuItem } from '../formats/layout-items.js';
import type { PanelContext } from '../panel-context.js';
import { holdsNumbers } from '../tasks/common-fields.js';
import { columnTaskItems } from '../tasks/tasks.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, radioItems, type Menu, type MenuItem } from '../widgets/menu-item.js';
import { clipboardItems } from './clipboard-items.js';
import { choicesForm, columnFormulaForm, renameColumnForm, renameLooseColumnForm } from './column-forms.js';
import { deleteColumnsItem, hasDraftColumn, insertColumnItems, placesIn } from './column-items.js';
import { formatMenuItem } from './format-items.js';
import { locksItem } from './lock-items.js';
import { tableMenuItem } from './table-items.js';
import { sortTool } from './view-forms.js';
import { keepOrderItem, totalsItem } from './view-menus.js';

const tool = 'grid_set_view';
const CHOICES_OFFERED = 100;

function sortItems(context: PanelContext, { id: columnId, header }: Column): (MenuItem | false)[] {
  const { strings, screen, grid } = context;
  const { sort } = context.spec;
  const present = sort.find((key) => key.columnId === columnId);
  const others = sort.filter((key) => key !== present);
  const sortBy = async (keys: SortKey[], direction: SortKey['direction']): Promise<void> => {
    const { active } = screen.selection;
    if (!(await context.run(sortTool(context), { sort: keys })).ok) return;
    grid.announce(strings.sortedBy(header, direction === 'asc'));
    // The active cell keeps its screen position, since its row could be sorted a million rows away.
    context.selectCell(active);
  };
  const alone = (direction: SortKey['direction'], label: string): MenuItem => ({
    label,
    icon: ICONS[direction],
    tool,
    run: () => sortBy([{ columnId, direction }], direction),
  });
  const added = (direction: SortKey['direction']): Promise<void> =>
    sortBy(
      present ? sort.with(sort.indexOf(present), { columnId, direction }) : [...sort, { columnId, direction }],
      direction,
    );
  return [
    alone('asc', strings.sortAscending),
    alone('desc', strings.sortDescending),
    others.length > 0 && {
      label: strings.addToSort,
      icon: ICONS.sort,
      tool,
      menu: () => [radioItems(choicesOf(strings.sortDirections), present?.direction, added)],
    },
    keepOrderItem(context),
  ];
}

function summaryMenu(context: PanelContext, column: Column): Menu {
  const { strings } = context;
  const { id } = column;
  const { aggregations, totals, groupBy } = context.spec;
  const others = Object.fromEntries(Object.entries(aggregations).filter(([other]) => other !== id));
  const choices = choicesOf<ViewAggregate>(strings.aggregates).filter(
    ([fn]) => holdsNumbers(column) || !['sum', 'avg', 'median'].includes(fn),
  );
  const choose = (fn: ViewAggregate | undefined): unknown =>
    context.setView(
      fn ? { aggregations: { ...others, [id]: fn }, totals: totals || groupBy.length === 0 } : { aggregations: others },
    );
  const present = Object.hasOwn(aggregations, id) ? aggregations[id] : undefined;
  return [radioItems([[undefined, strings.none], ...choices], present, choose), [totalsItem(context)]];
}

function pinMenu(context: PanelContext, ids: string[]): Menu {
  const { start, end } = context.spec.pinnedColumns;
  const present = start.includes(ids[0]) ? 'start' : end.includes(ids[0]) ? 'end' : 'none';
  const pinnedAt = (list: readonly string[], isChosen: boolean): string[] => [
    ...list.filter((id) => !ids.includes(id)),
    ...(isChosen ? ids : []),
  ];
  return [
    radioItems(choicesOf(context.strings.pinSides), present, (side) =>
      context.setView({
        pinnedColumns: { start: pinnedAt(start, side === 'start'), end: pinnedAt(end, side === 'end') },
      }),
    ),
  ];
}

function unhideMenu(context: PanelContext): Menu {
  const { hidden } = context.spec;
  return [
    hidden.map((id) => ({
      label: context.headerOf(id),
      run: () => context.setView({ hidden: hidden.filter((other) => other !== id) }),
    })),
    [hidden.length > 1 && { label: context.strings.allColumns, run: () => context.setView({ hidden: [] }) }],
  ];
}

async function changeType(context: PanelContext, column: Column, type: ColumnType): Promise<unknown> {
  if (type !== 'select')
    return context.run('grid_update_column', { columnId: column.id, patch: { type, options: null } });
  const listed = await context.grid.controller.execute<ValueList>('grid_list_values', {
    ...context.target()('grid_list_values'),
    column: column.id,
    limit: CHOICES_OFFERED,
  });
  const seed = listed.ok ? listed.value.values.map(({ text }) => text).filter(Boolean) : [];
  return context.openForm(choicesForm(context, column, seed));
}

/** The columns that a header's menu takes in: the others that are selected whole, with its own. */
function columnsMeant({ grid, screen }: PanelContext, column: SheetColumn): SheetColumn[] {
  return columnsWith(grid, screenIndexOf(screen, column));
}

/** Their places on screen, with those of blank columns past the sheet's last. */
function placesMeant({ screen }: PanelContext, index: number): number[] {
  const whole = screen.selection.ranges.filter(({ top, bottom }) => top === 0 && bottom === Infinity);
  const places = placesIn(
    screen,
    whole.map((range) => bounded(screen, range)),
  );
  return places.includes(index) ? places : [index];
}

function fitItem(context: PanelContext, column: SheetColumn): MenuItem {
  const { strings, screen, grid } = context;
  const fit = (): void => {
    if (columnsMeant(context, column).length === 1)
      context.selectCell({ row: screen.selection.active.row, column: screenIndexOf(screen, column) });
    grid.command('autoFit');
  };
  return { label: strings.autoFit, icon: ICONS.fit, tool, run: fit };
}

/** What changes only how a table's column is shown. */
function viewSections(context: PanelContext, column: Column): Menu {
  const { strings, screen, table } = context;
  const { groupBy, hidden } = context.spec;
  const ids = columnsMeant(context, column).flatMap((shown) => columnOfTable(table, shown)?.column.id ?? []);
  const isGrouped = groupBy.includes(column.id);
  return [
    screen.has('sort') ? sortItems(context, column) : [],
    [
      {
        label: `${strings.filter}…`,
        feature: 'filter',
        icon: ICONS.filter,
        tool,
        run: (anchor) => context.openForm(columnFilterForm(context, column), anchor),
      },
      {
        label: strings.groupByColumn,
        feature: 'group',
        icon: ICONS.group,
        tool,
        isChecked: isGrouped,
        run: () =>
          context.setView({ groupBy: isGrouped ? groupBy.filter((id) => id !== column.id) : [...groupBy, column.id] }),
      },
      { label: strings.summarize, icon: ICONS.sum, tool, menu: () => summaryMenu(context, column) },
    ],
    [
      { label: strings.pin, icon: ICONS.pin, tool, menu: () => pinMenu(context, ids) },
      {
        label: strings.hideColumns(ids.length),
        icon: ICONS.hide,
        tool,
        isDisabled: ids.length === screen.columns.length,
        run: () => context.setView({ hidden: [...hidden, ...ids] }),
      },
      { label: strings.unhide, icon: ICONS.show, tool, menu: () => unhideMenu(context) },
      fitItem(context, column),
    ],
  ];
}

/** The menu of a table's header. Inserting, deleting, hiding, pinning and fitting take in the other selected columns. */
export function headerMenu(context: PanelContext, column: Column): Menu {
  const { strings, table } = context;
  const columns = placesMeant(context, screenIndexOf(context.screen, column));
  const updates = { tool: 'grid_update_column', isDisabled: hasDraftColumn(context, [column]) };
  return [
    ...viewSections(context, column),
    [
      {
        ...updates,
        label: `${strings.rename}…`,
        icon: ICONS.edit,
        run: (anchor) => context.openForm(renameColumnForm(context, column), anchor),
      },
      {
        ...updates,
        label: strings.columnType,
        icon: ICONS.format,
        detail: strings.columnTypes[column.type],
        menu: () => [
          radioItems(choicesOf(strings.columnTypes), column.type, (type) => changeType(context, column, type)),
        ],
      },
      {
        ...updates,
        label: `${strings.columnFormula}…`,
        icon: ICONS.formula,
        run: () => context.openForm(columnFormulaForm(context, column)),
      },
      { label: strings.data, icon: ICONS.data, menu: () => columnTaskItems(context, column) },
      locksItem(context, column),
      table !== context.screen.fixedTable && tableMenuItem(context),
    ],
    [...insertColumnItems(context, columns, table), deleteColumnsItem(context, columns, table)],
  ];
}

/** The menu of letters that head no table. It sorts and filters the table further down that column, if there is one. */
export function sheetColumnMenu(context: PanelContext, index: number): Menu {
  const { strings, screen } = context;
  const shown = screen.columns[index];
  const columns = placesMeant(context, index);
  const under = tableColumnAt(screen, index);
  const rename: MenuItem = {
    label: `${strings.rename}…`,
    icon: ICONS.edit,
    tool: 'grid_enter_text',
    isDisabled: hasDraftColumn(context, [shown]),
    run: (anchor) => context.openForm(renameLooseColumnForm(context, index), anchor),
  };
  // The header's button opens this menu without selecting the column.
  const isSelected = screen.selection.ranges.some(
    ({ bottom, left, right }) => bottom === Infinity && index >= left && index < right,
  );
  return [
    isSelected ? clipboardItems(context) : [],
    ...(under ? viewSections(context.on(under.table), under.column) : [[fitItem(context, shown)]]),
    [
      isSelected && formatMenuItem(context),
      screen.fixedTable ? rename : freezeItem(context),
      lineMenuItem(context, 'columns'),
    ],
    [...insertColumnItems(context, columns, undefined), deleteColumnsItem(context, columns, undefined)],
  ];
}
