import { savedViewNames } from '../../../../src/controller/view/saved-view-names.js';
import { leavesOf } from '../../../../src/query/filter/where-ids.js';
import { shownColumns } from '../../../../src/query/view/view-spec.js';
import { columnFilterForm, formulaFilterForm } from '../filter/filter-forms.js';
import { freezeItem, sheetLayoutItem } from '../formats/layout-items.js';
import type { PanelContext } from '../panel-context.js';
import { ICONS } from '../widgets/icons.js';
import { radioItems, type Menu, type MenuItem } from '../widgets/menu-item.js';
import { groupForm, saveViewForm, shownColumnsForm, sortForm } from './view-forms.js';

const PAGE_SIZES = [25, 50, 100, 500, 1000];
const tool = 'grid_set_view';

/** The ids of the columns that the filter compares. */
function filteredColumns({ spec }: PanelContext): Set<string> {
  return new Set(
    (spec.filter ? leavesOf(spec.filter) : []).flatMap((leaf) => (typeof leaf === 'string' ? [] : leaf.column)),
  );
}

function filterMenu(context: PanelContext): Menu {
  const { strings } = context;
  const filtered = filteredColumns(context);
  return [
    context.table.columns.map((column) => ({
      label: column.header,
      icon: filtered.has(column.id) ? ICONS.filter : undefined,
      run: (anchor) => context.openForm(columnFilterForm(context, column), anchor),
    })),
    [
      {
        label: `${strings.filterByFormula}…`,
        icon: ICONS.formula,
        run: (anchor) => context.openForm(formulaFilterForm(context), anchor),
      },
      context.spec.filter !== null && {
        label: strings.clear,
        icon: ICONS.close,
        run: () => context.setView({ filter: null }),
      },
    ],
  ];
}

export function pageSizeMenu(context: PanelContext): Menu {
  const { strings } = context;
  const { page } = context.spec;
  const firstRow = page ? context.records.page.index * page.size : 0;
  const sizes = [...new Set([...PAGE_SIZES, ...(page ? [page.size] : [])])].sort((a, b) => a - b);
  const choices = [...sizes.map((size) => [size, strings.pageSize(size)] as const), [0, strings.noPages] as const];
  return [
    radioItems(choices, page?.size ?? 0, (size) =>
      context.setView({ page: size ? { size, index: Math.floor(firstRow / size) } : null }),
    ),
  ];
}

export function totalsItem(context: PanelContext): MenuItem {
  const { spec, table } = context;
  const sums = shownColumns(table, spec)
    .filter(({ type }) => type === 'number')
    .map(({ id }) => [id, 'sum'] as const);
  const aggregations =
    spec.totals || Object.keys(spec.aggregations).length > 0 ? spec.aggregations : Object.fromEntries(sums);
  return {
    label: context.strings.showTotals,
    tool,
    isChecked: spec.totals,
    run: () => context.setView({ totals: !spec.totals, aggregations }),
  };
}

export function keepOrderItem(context: PanelContext): MenuItem | false {
  const label = context.strings.keepOrder;
  return context.spec.sort.length > 0 && { label, tool: 'grid_apply_sort', run: () => context.run('grid_apply_sort') };
}

export function groupFoldItems(context: PanelContext): MenuItem[] {
  const { strings } = context;
  if (context.spec.groupBy.length === 0) return [];
  return [
    { label: strings.expandGroups, tool, run: () => context.setView({ collapsed: false }) },
    { label: strings.collapseGroups, tool, run: () => context.setView({ collapsed: true }) },
  ];
}

function viewsMenu(context: PanelContext): Menu {
  const { strings, screen } = context;
  const names = savedViewNames(screen.controller);
  const eachView = (viewTool: string): MenuItem[] =>
    names.map((name) => ({
      label: name,
      tool: viewTool,
      icon: ICONS.table,
      run: () => context.run(viewTool, { name }),
    }));
  const { sort, filter, search, groupBy } = context.spec;
  const isArranged = sort.length + groupBy.length > 0 || filter !== null || search !== '';
  return [
    eachView('grid_apply_view'),
    [
      {
        label: `${strings.saveView}…`,
        tool: 'grid_save_view',
        icon: ICONS.add,
        run: (anchor) => context.openForm(saveViewForm(context, names), anchor),
      },
      { label: strings.deleteView, icon: ICONS.trash, menu: () => [eachView('grid_delete_view')] },
    ],
    [totalsItem(context), { label: strings.pages, menu: () => pageSizeMenu(context) }, ...groupFoldItems(context)],
    [freezeItem(context), sheetLayoutItem(context)],
    [
      // Reapplying is also how a database's table is fetched afresh.
      (isArranged || context.isInDatabase()) && {
        label: strings.reapply,
        run: () => context.run(tool, { reapply: true }),
      },
      keepOrderItem(context),
      {
        label: strings.resetView,
        icon: ICONS.undo,
        run: () => context.run(tool, { reset: true, widths: context.spec.widths }),
      },
    ],
  ];
}

/** A tool of the view, and whether what it sets is in effect. */
export interface ViewItem extends MenuItem {
  readonly isActive?: boolean;
}

export function viewItems(context: PanelContext): ViewItem[] {
  const { strings } = context;
  const { filter, sort, groupBy, hidden } = context.spec;
  const common = { tool, isDisabled: context.table.columns.length === 0 };
  const opens = (form: typeof sortForm) => (anchor: DOMRect) => context.openForm(form(context), anchor);
  return [
    {
      ...common,
      label: strings.filter,
      feature: 'filter',
      icon: ICONS.filter,
      isActive: filter !== null,
      menu: () => filterMenu(context),
    },
    {
      ...common,
      feature: 'sort',
      label: strings.sort,
      icon: ICONS.sort,
      isActive: sort.length > 0,
      run: opens(sortForm),
    },
    {
      ...common,
      feature: 'group',
      label: strings.group,
      icon: ICONS.group,
      isActive: groupBy.length > 0,
      run: opens(groupForm),
    },
    { ...common, label: strings.columns, icon: ICONS.show, isActive: hidden.length > 0, run: opens(shownColumnsForm) },
    { tool, label: strings.views, icon: ICONS.table, menu: () => viewsMenu(context) },
  ];
}
