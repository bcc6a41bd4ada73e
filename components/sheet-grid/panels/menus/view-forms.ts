import { nothing } from 'lit';
import { shownColumns } from '../../../../src/query/view/view-spec.js';
import type { SortKey } from '../../../../src/query/view/view-types.js';
import { hasCellsBeside } from '../../../../src/store/tables/records.js';
import type { PanelContext } from '../panel-context.js';
import {
  bind,
  checkField,
  checklistField,
  columnChoices,
  listField,
  note,
  selectField,
  textField,
} from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf } from '../widgets/menu-item.js';

/** A list of columns with a first line ready, as the sort and the groups have. */
function keyList(context: PanelContext, keys: SortKey[], more?: (key: SortKey) => unknown): () => unknown {
  const { strings, table, spec, activeColumn } = context;
  const columns = columnChoices(context.table.columns);
  const next = (): SortKey | undefined => {
    const columnId = [activeColumn, ...shownColumns(table, spec)].find(
      (column) => column && !keys.some((key) => key.columnId === column.id),
    )?.id;
    return columnId === undefined ? undefined : { columnId, direction: 'asc' };
  };
  const first = keys.length === 0 && next();
  if (first) keys.push(first);
  const row = (key: SortKey): unknown => [
    selectField(strings.column, bind(key, 'columnId'), columns, { isBare: true }),
    more?.(key),
  ];
  return () => listField(strings, strings.columns, { items: keys, row, addLabel: strings.addSortKey, next });
}

/** A view moves whole rows, so a table with cells beside it has its order stored instead, where the person may do that. */
export function sortTool({ table, allows }: PanelContext): string {
  return allows('grid_apply_sort') && hasCellsBeside(table) ? 'grid_apply_sort' : 'grid_set_view';
}

export function sortForm(context: PanelContext): Form {
  const { strings } = context;
  const sort = context.spec.sort.map((key) => ({ ...key }));
  return {
    title: strings.sort,
    fields: keyList(context, sort, (key) =>
      selectField(strings.sortDirection, bind(key, 'direction'), choicesOf(strings.sortDirections), { isBare: true }),
    ),
    call: () => [sort.length > 0 ? sortTool(context) : 'grid_set_view', { sort }],
    other: { label: strings.clear, call: () => ['grid_set_view', { sort: null }] },
  };
}

export function groupForm(context: PanelContext): Form {
  const { strings } = context;
  const keys = context.spec.groupBy.map((columnId): SortKey => ({ columnId, direction: 'asc' }));
  const values: { collapsed?: boolean } = { collapsed: context.spec.collapsed.all };
  const list = keyList(context, keys);
  return {
    title: strings.group,
    fields: () => [list(), checkField(strings.collapseGroups, bind(values, 'collapsed'))],
    call: () => ['grid_set_view', { ...values, groupBy: keys.map(({ columnId }) => columnId) }],
    other: { label: strings.clear, call: () => ['grid_set_view', { groupBy: null }] },
  };
}

export function shownColumnsForm({ strings, table, spec }: PanelContext): Form {
  const ids = table.columns.map(({ id }) => id);
  const values = { shown: ids.filter((id) => !spec.hidden.includes(id)) };
  return {
    title: strings.shownColumns,
    fields: () => checklistField(strings, strings.columns, bind(values, 'shown'), columnChoices(table.columns)),
    call: () => ['grid_set_view', { hidden: ids.filter((id) => !values.shown.includes(id)) }],
  };
}

export function saveViewForm({ strings }: PanelContext, taken: readonly string[]): Form {
  const values = { name: '' };
  return {
    title: strings.saveView,
    submit: strings.save,
    fields: () => [
      textField(strings.name, bind(values, 'name'), { isRequired: true }),
      taken.includes(values.name.trim()) ? note(strings.replacesView) : nothing,
    ],
    call: () => ['grid_save_view', values],
  };
}
