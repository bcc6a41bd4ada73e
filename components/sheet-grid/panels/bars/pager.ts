import { html, nothing } from 'lit';
import { button } from '../widgets/button.js';
import { ICONS } from '../widgets/icons.js';
import type { PanelContext } from '../panel-context.js';
import { pageSizeMenu } from '../menus/view-menus.js';

/** The page buttons of a paged view. */
export function renderPager(context: PanelContext): unknown {
  const { strings } = context;
  const { page } = context.spec;
  if (!page) return nothing;
  const { index, count } = context.records.page;
  const isFixed = !context.allows('grid_set_view');
  const link = (name: keyof typeof strings.pageLinks, to: number): unknown =>
    button(strings.pageLinks[name], () => context.setView({ page: { ...page, index: to } }), {
      icon: ICONS[name],
      className: `sp-mirrored sp-${name}-page`,
      isDisabled: isFixed || to === index || to < 0 || to >= count,
    });
  const chooseSize = ({ currentTarget }: Event): void =>
    context.menus.open(strings.pages, pageSizeMenu(context), currentTarget as HTMLElement);
  return html`<div class="sp-pager" part="pager" role="group" aria-label=${strings.pages}>
    <button
      type="button"
      class="sp-button sp-quiet sp-page-size"
      aria-haspopup="menu"
      ?disabled=${isFixed}
      @click=${chooseSize}
    >
      <bdi>${strings.pageSize(page.size)}</bdi>
    </button>
    ${link('first', 0)}${link('previous', index - 1)}
    <bdi role="status">${strings.pageOf(index + 1, count)}</bdi>
    ${link('next', index + 1)}${link('last', count - 1)}
  </div>`;
}
