import type { ValueList } from '../../../../src/operations/analysis/list-values.js';
import type { SortKey, ViewAggregate } from '../../../../src/query/view/view-types.js';
import type { Column } from '../../../../src/store/workbook.js';
import type { ColumnType } from '../../../../src/values/scalar.js';
import { columnsWith } from '../../input/actions.js';
import { columnFilterForm } from '../filter/filter-forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, radioItems, type Menu, type MenuItem } from '../widgets/menu-item.js';
import type { PanelContext } from '../panel-context.js';
import { holdsNumbers } from '../tasks/common-fields.js';
import { columnTaskItems } from '../tasks/tasks.js';
import { choicesForm, columnFormulaForm, renameColumnForm } from './column-forms.js';
import { keepOrderItem, totalsItem } from './view-menus.js';

const tool = 'grid_set_view';
const CHOICES_OFFERED = 100;

/** A column that the draft adds can't be changed until it is accepted. */
function hasDraftColumn({ screen }: PanelContext, columns: readonly Column[]): boolean {
  return columns.some((column) => screen.columnMark(column) === 'added');
}

function sortItems(context: PanelContext, { id: columnId, header }: Column): (MenuItem | false)[] {
  const { strings, screen, grid } = context;
  const { sort } = screen.spec;
  const present = sort.find((key) => key.columnId === columnId);
  const others = sort.filter((key) => key !== present);
  const sortBy = async (keys: SortKey[], direction: SortKey['direction']): Promise<void> => {
    const { active } = screen.selection;
    if (!(await context.setView({ sort: keys })).ok) return;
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
  const { strings, screen } = context;
  const { id } = column;
  const { aggregations, totals, groupBy } = screen.spec;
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
  const { start, end } = context.screen.spec.pinnedColumns;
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
  const { hidden } = context.screen.spec;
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
    column: column.id,
    limit: CHOICES_OFFERED,
  });
  const seed = listed.ok ? listed.value.values.map(({ text }) => text).filter(Boolean) : [];
  return context.openForm(choicesForm(context, column, seed));
}

/** Inserts as many blank columns as are given, next to them on screen. */
async function insertColumns(context: PanelContext, columns: readonly Column[], isAfter: boolean): Promise<void> {
  const { screen } = context;
  const neighbour = columns[isAfter ? columns.length - 1 : 0];
  const at = screen.storedColumnOf(neighbour) + Number(isAfter);
  const result = await context.run('grid_insert_columns', { at, count: columns.length });
  const { order } = screen.spec;
  if (!result.ok || !order.includes(neighbour.id)) return;
  const { columnIds } = result.value as { columnIds: string[] };
  await context.setView({ order: order.toSpliced(order.indexOf(neighbour.id) + Number(isAfter), 0, ...columnIds) });
}

export function insertColumnItems(context: PanelContext, columns: readonly Column[]): MenuItem[] {
  return (columns.length > 0 ? [false, true] : []).map((isAfter) => ({
    label: context.strings.insertColumns(columns.length, isAfter),
    icon: ICONS.add,
    tool: 'grid_insert_columns',
    isDisabled: hasDraftColumn(context, columns),
    run: () => insertColumns(context, columns, isAfter),
  }));
}

export function deleteColumnsItem(context: PanelContext, columns: readonly Column[]): MenuItem | false {
  const columnIds = columns.map(({ id }) => id);
  return (
    columns.length > 0 && {
      label: context.strings.deleteColumns(columns.length),
      icon: ICONS.trash,
      isDanger: true,
      tool: 'grid_delete_columns',
      isDisabled: hasDraftColumn(context, columns),
      run: () => context.run('grid_delete_columns', { columnIds }),
    }
  );
}

/** A header's menu. Inserting, deleting, hiding, pinning and fitting take in the other selected columns. */
export function columnMenu(context: PanelContext, column: Column): Menu {
  const { strings, screen, grid } = context;
  const { groupBy, hidden } = screen.spec;
  const index = screen.columns.indexOf(column);
  const columns = columnsWith(grid, index);
  const ids = columns.map(({ id }) => id);
  const isGrouped = groupBy.includes(column.id);
  const fit = (): void => {
    if (columns.length === 1) context.selectCell({ row: screen.selection.active.row, column: index });
    grid.command('autoFit');
  };
  const updates = { tool: 'grid_update_column', isDisabled: hasDraftColumn(context, [column]) };
  return [
    sortItems(context, column),
    [
      {
        label: `${strings.filter}…`,
        icon: ICONS.filter,
        tool,
        run: (anchor) => context.openForm(columnFilterForm(context, column), anchor),
      },
      {
        label: strings.groupByColumn,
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
      { label: strings.autoFit, icon: ICONS.fit, tool, run: fit },
    ],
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
    ],
    [...insertColumnItems(context, columns), deleteColumnsItem(context, columns)],
  ];
}
