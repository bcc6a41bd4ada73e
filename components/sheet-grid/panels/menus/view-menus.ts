import { internalsOf } from '../../../../src/controller/controller.js';
import { callNow } from '../../../../src/controller/pipeline/run.js';
import { listViews, type SavedViews } from '../../../../src/operations/view/saved-views.js';
import { leavesOf } from '../../../../src/query/filter/where-ids.js';
import { columnFilterForm, formulaFilterForm } from '../filter/filter-forms.js';
import { ICONS } from '../kit/icons.js';
import { radioItems, type Menu, type MenuItem } from '../kit/menu-item.js';
import type { Shell } from '../kit/shell.js';
import { groupForm, saveViewForm, shownColumnsForm, sortForm } from './view-forms.js';

const PAGE_SIZES = [25, 50, 100, 500, 1000];
const tool = 'grid_set_view';

/** The ids of the columns that the filter compares. */
function filteredColumns({ screen: { spec } }: Shell): Set<string> {
  return new Set(
    (spec.filter ? leavesOf(spec.filter) : []).flatMap((leaf) => (typeof leaf === 'string' ? [] : leaf.column)),
  );
}

function filterMenu(shell: Shell): Menu {
  const { strings, screen } = shell;
  const filtered = filteredColumns(shell);
  return [
    screen.sheet.columns.map((column) => ({
      label: column.header,
      icon: filtered.has(column.id) ? ICONS.filter : undefined,
      run: (anchor) => shell.openForm(columnFilterForm(shell, column), anchor),
    })),
    [
      {
        label: `${strings.filterByFormula}…`,
        icon: ICONS.formula,
        run: (anchor) => shell.openForm(formulaFilterForm(shell), anchor),
      },
      screen.spec.filter !== null && {
        label: strings.clear,
        icon: ICONS.close,
        run: () => shell.setView({ filter: null }),
      },
    ],
  ];
}

export function pageSizeMenu(shell: Shell): Menu {
  const { strings, screen } = shell;
  const { page } = screen.spec;
  const firstRow = page ? screen.rows.page.index * page.size : 0;
  const sizes = [...new Set([...PAGE_SIZES, ...(page ? [page.size] : [])])].sort((a, b) => a - b);
  const choices = [...sizes.map((size) => [size, strings.pageSize(size)] as const), [0, strings.noPages] as const];
  return [
    radioItems(choices, page?.size ?? 0, (size) =>
      shell.setView({ page: size ? { size, index: Math.floor(firstRow / size) } : null }),
    ),
  ];
}

/** A menu opens at once, so this doesn't go through `execute`. */
function savedViews({ grid }: Shell): string[] {
  const { state, caller } = internalsOf(grid.controller);
  const result = callNow(state, listViews, {}, caller);
  return result.ok ? (result.value as SavedViews).names : [];
}

export function totalsItem(shell: Shell): MenuItem {
  const { spec, columns } = shell.screen;
  const sums = columns.filter(({ type }) => type === 'number').map(({ id }) => [id, 'sum'] as const);
  const aggregations =
    spec.totals || Object.keys(spec.aggregations).length > 0 ? spec.aggregations : Object.fromEntries(sums);
  return {
    label: shell.strings.showTotals,
    tool,
    isChecked: spec.totals,
    run: () => shell.setView({ totals: !spec.totals, aggregations }),
  };
}

export function keepOrderItem(shell: Shell): MenuItem | false {
  const label = shell.strings.keepOrder;
  return (
    shell.screen.spec.sort.length > 0 && { label, tool: 'grid_apply_sort', run: () => shell.run('grid_apply_sort') }
  );
}

export function groupFoldItems(shell: Shell): MenuItem[] {
  const { strings, screen } = shell;
  if (screen.spec.groupBy.length === 0) return [];
  return [
    { label: strings.expandGroups, tool, run: () => shell.setView({ collapsed: false }) },
    { label: strings.collapseGroups, tool, run: () => shell.setView({ collapsed: true }) },
  ];
}

function viewsMenu(shell: Shell): Menu {
  const { strings, screen } = shell;
  const names = savedViews(shell);
  const eachView = (viewTool: string): MenuItem[] =>
    names.map((name) => ({ label: name, icon: ICONS.table, run: () => shell.run(viewTool, { name }) }));
  const { sort, filter, search, groupBy } = screen.spec;
  const isArranged = sort.length + groupBy.length > 0 || filter !== null || search !== '';
  return [
    eachView('grid_apply_view'),
    [
      {
        label: `${strings.saveView}…`,
        icon: ICONS.add,
        run: (anchor) => shell.openForm(saveViewForm(shell, names), anchor),
      },
      { label: strings.deleteView, icon: ICONS.trash, menu: () => [eachView('grid_delete_view')] },
    ],
    [totalsItem(shell), { label: strings.pages, menu: () => pageSizeMenu(shell) }, ...groupFoldItems(shell)],
    [
      isArranged && { label: strings.reapply, run: () => shell.run(tool, { reapply: true }) },
      keepOrderItem(shell),
      { label: strings.resetView, icon: ICONS.undo, run: () => shell.run(tool, { reset: true }) },
    ],
  ];
}

/** A tool of the view, and whether what it sets is in effect. */
export interface ViewItem extends MenuItem {
  readonly isActive?: boolean;
}

export function viewItems(shell: Shell): ViewItem[] {
  const { strings, screen } = shell;
  const { filter, sort, groupBy, hidden } = screen.spec;
  const common = { tool, isDisabled: screen.sheet.columns.length === 0 };
  const opens = (form: typeof sortForm) => (anchor: DOMRect) => shell.openForm(form(shell), anchor);
  return [
    { ...common, label: strings.filter, icon: ICONS.filter, isActive: filter !== null, menu: () => filterMenu(shell) },
    { ...common, label: strings.sort, icon: ICONS.sort, isActive: sort.length > 0, run: opens(sortForm) },
    { ...common, label: strings.group, icon: ICONS.group, isActive: groupBy.length > 0, run: opens(groupForm) },
    { ...common, label: strings.columns, icon: ICONS.show, isActive: hidden.length > 0, run: opens(shownColumnsForm) },
    { tool, label: strings.views, icon: ICONS.table, menu: () => viewsMenu(shell) },
  ];
}
