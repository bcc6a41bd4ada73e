import { html, nothing } from 'lit';
import type { ViewSpec, Where } from '../../../../src/query/view/view-types.js';
import { leavesOf } from '../../../../src/query/filter/where-ids.js';
import { columnById } from '../../../../src/store/lookup.js';
import { joinClauses, clausesOf } from '../filter/column-filter.js';
import { describeWhere } from '../filter/describe.js';
import { columnFilterForm, formulaFilterForm } from '../filter/filter-forms.js';
import { button, icon } from '../widgets/button.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import type { PanelContext } from '../panel-context.js';
import { groupForm, shownColumnsForm, sortForm } from '../menus/view-forms.js';

interface Chip {
  readonly icon: string;
  readonly text: string;
  /** Said in place of the text, where the icon carries part of the meaning. */
  readonly name?: string;
  /** The view without it. */
  readonly without: Partial<ViewSpec>;
  readonly form?: (context: PanelContext) => Form;
}

function formFor({ table }: PanelContext, clause: Where): Chip['form'] {
  if (typeof clause === 'string') return (context) => formulaFilterForm(context, clause);
  const [first] = leavesOf(clause);
  const column = typeof first === 'object' ? columnById(table, first.column) : undefined;
  return column && ((context) => columnFilterForm(context, column));
}

function chipsOf(context: PanelContext): Chip[] {
  const { strings } = context;
  const { filter, search, sort, groupBy, hidden } = context.spec;
  const clauses = clausesOf(filter);
  return [
    ...clauses.map((clause, i) => ({
      icon: ICONS.filter,
      text: describeWhere(context, clause),
      without: { filter: joinClauses(clauses.toSpliced(i, 1)) },
      form: formFor(context, clause),
    })),
    ...(search ? [{ icon: ICONS.search, text: strings.searchedFor(search), without: { search: '' } }] : []),
    ...sort.map(({ columnId, direction }, i) => ({
      icon: ICONS[direction],
      text: context.headerOf(columnId),
      name: strings.sortedBy(context.headerOf(columnId), direction === 'asc'),
      without: { sort: sort.toSpliced(i, 1) },
      form: sortForm,
    })),
    ...groupBy.map((id, i) => ({
      icon: ICONS.group,
      text: strings.groupedBy(context.headerOf(id)),
      without: { groupBy: groupBy.toSpliced(i, 1) },
      form: groupForm,
    })),
    ...(hidden.length > 0
      ? [
          {
            icon: ICONS.hide,
            text: strings.hiddenColumns(hidden.length),
            without: { hidden: [] },
            form: shownColumnsForm,
          },
        ]
      : []),
  ];
}

/** One chip for each filter, sort and group in effect, with buttons to edit and remove it. */
export function renderChips(context: PanelContext): unknown {
  const { strings, grid } = context;
  const chips = chipsOf(context);
  if (chips.length === 0) return nothing;
  const isDisabled = !context.allows('grid_set_view');
  const change = (changes: Partial<ViewSpec>): void => {
    grid.focus();
    void context.setView(changes);
  };
  const render = ({ icon: path, text, name = text, without, form }: Chip): unknown => {
    const content = html`${icon(path)}<span class="sp-label">${text}</span>`;
    const edit = ({ currentTarget }: Event): unknown =>
      form && context.openForm(form(context), (currentTarget as Element).getBoundingClientRect());
    return html`<span class="sp-chip" part="chip">
      ${
        form && !isDisabled
          ? html`<button type="button" class="sp-button" title=${name} aria-label=${name} @click=${edit}>
              ${content}
            </button>`
          : html`<span class="sp-line" title=${name}>${content}</span>`
      }
      ${button(strings.removeChip(name), () => change(without), { icon: ICONS.close, isDisabled })}
    </span>`;
  };
  const clearAll = (): void => change({ filter: null, search: '', sort: [], groupBy: [], hidden: [] });
  return html`<div class="sp-chips" part="chips" role="group" aria-label=${strings.activeView}>
    <div class="sp-line sp-scroller">${chips.map(render)}</div>
    ${button(strings.clearAll, clearAll, { className: 'sp-quiet', isDisabled })}
  </div>`;
}
