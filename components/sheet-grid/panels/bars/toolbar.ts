import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { rowCountOf } from '../../../../src/query/remote-table.js';
import { isComposing } from '../../dom.js';
import type { GridFeature, Region } from '../../grid.js';
import { addRowItem } from '../menus/add-row.js';
import { formatItems, formatMenuItem, moreFormatsItem } from '../menus/format-items.js';
import { hostMenuItems } from '../menus/host-items.js';
import { tableMenuItem } from '../menus/table-items.js';
import { viewItems, type ViewItem } from '../menus/view-menus.js';
import { inspectMenuItem } from '../inspect/inspect-items.js';
import type { PanelContext } from '../panel-context.js';
import { rulesMenuItem } from '../rules/rule-items.js';
import { pivotItems } from '../tasks/pivot.js';
import { taskItems } from '../tasks/tasks.js';
import { icon } from '../widgets/button.js';
import { ICONS } from '../widgets/icons.js';
import { allowedItems, choicesOf, isOffered, shortcut, type Menu, type MenuItem } from '../widgets/menu-item.js';
import { rove } from '../widgets/roving-focus.js';

const EXPORT_FORMATS = { xlsx: 'Excel', csv: 'CSV', tsv: 'TSV', json: 'JSON' };
const SEARCH_DELAY = 150;

/** The panels that the toolbar opens. */
export interface ToolbarPanels {
  readonly find: { open(withReplace: boolean): void };
  readonly history: { readonly isOpen: boolean; toggle(): void };
}

function fileMenu({ strings, grid }: PanelContext): Menu {
  const { files } = grid;
  return [
    [
      { label: strings.openFile, icon: ICONS.open, tool: 'grid_add_sheet', run: () => files?.pick() },
      { label: strings.addFile, icon: ICONS.add, tool: 'grid_add_sheet', run: () => files?.pick({ add: true }) },
    ],
    choicesOf(EXPORT_FORMATS).map(([format, name]) => ({
      label: strings.exportAs(name),
      icon: ICONS.download,
      tool: 'grid_export_file',
      menu: () => [
        choicesOf(strings.exportScopes).map(([scope, label]) => ({
          label: format === 'xlsx' && scope === 'all' ? strings.wholeWorkbook : label,
          run: () => files?.download({ format, scope }),
        })),
      ],
    })),
  ];
}

/** The bar of buttons. Both forms of each group are rendered, and the styles pick one by the grid's width. */
export class Toolbar implements GridFeature {
  readonly #context: PanelContext;
  readonly #panels: ToolbarPanels;
  /** Search text that is typed, and not yet the view's. */
  #typing?: { readonly text: string; readonly timer: ReturnType<typeof setTimeout> };

  constructor(context: PanelContext, panels: ToolbarPanels) {
    this.#context = context;
    this.#panels = panels;
  }

  hostDisconnected(): void {
    this.#stopTyping();
  }

  render(region: Region): unknown {
    if (region !== 'toolbar') return nothing;
    const context = this.#context;
    const { strings, grid, screen } = context;
    const { find, history } = this.#panels;
    const undoItem = (command: 'undo' | 'redo', key: string, isPossible: boolean): MenuItem => ({
      label: strings[command],
      icon: ICONS[command],
      detail: shortcut(key),
      tool: `grid_${command}`,
      isDisabled: !isPossible,
      run: () => grid.command(command),
    });
    const views = viewItems(context);
    const findItem: MenuItem = {
      label: `${screen.isReadOnly ? strings.find : strings.findAndReplace}…`,
      icon: ICONS.replace,
      detail: shortcut('F'),
      tool: 'grid_find',
      run: () => find.open(true),
    };
    const viewMenu: ViewItem = {
      ...views[0],
      feature: undefined,
      label: strings.view,
      isActive: views.some(({ isActive }) => isActive),
      menu: () => [views],
    };
    const named = [
      {
        label: strings.data,
        icon: ICONS.data,
        menu: () => [
          [findItem, addRowItem(context), tableMenuItem(context), rulesMenuItem(context), inspectMenuItem(context)],
          pivotItems(context),
          ...taskItems(context, context.activeColumn),
        ],
      },
      grid.files && { label: strings.file, icon: ICONS.file, menu: () => fileMenu(context) },
    ];
    return html`<div
        class="sp-toolbar"
        role="toolbar"
        tabindex="0"
        aria-label=${strings.toolbar}
        @keydown=${rove}
        @focusin=${this.#holdTabStop}
        @focusout=${this.#holdTabStop}
      >
        ${this.#group('sp-undo-redo', [undoItem('undo', 'Z', grid.controller.canUndo()), undoItem('redo', 'Y', grid.controller.canRedo())])}
        ${this.#group('sp-formats', [...formatItems(context).flat(), moreFormatsItem(context), context.painter.item])}
        ${this.#group('sp-format-menu', [formatMenuItem(context)])} ${this.#group('sp-views', views)}
        ${this.#group('sp-view-menu', [viewMenu])}
        ${this.#group('sp-named', [...hostMenuItems(context), ...allowedItems([named], context.allows).flat()])}
        ${this.#group('sp-last', [{ label: strings.history, icon: ICONS.history, isChecked: history.isOpen, run: () => history.toggle() }])}
      </div>
      ${context.allows('grid_set_view') && screen.has('search') ? this.#searchBox() : nothing}`;
  }

  /** The bar is one tab stop: itself while the focus is elsewhere, which then goes on to its first button. */
  readonly #holdTabStop = ({ type, currentTarget, target }: FocusEvent): void => {
    const bar = currentTarget as HTMLElement;
    bar.tabIndex = type === 'focusin' ? -1 : 0;
    if (type === 'focusin' && target === bar)
      [...bar.querySelectorAll('button')].find((button) => button.checkVisibility())?.focus();
  };

  #group(className: string, items: ViewItem[]): unknown {
    const allowed = items.filter((item) => isOffered(item, this.#context.allows));
    return allowed.length > 0
      ? html`<div class="sp-group ${className}">${allowed.map((item) => this.#button(item))}</div>`
      : nothing;
  }

  #button(item: ViewItem): TemplateResult {
    const { label, detail, menu, isChecked, isDisabled, isActive } = item;
    return html`<button
      type="button"
      class="sp-button sp-tool ${isActive ? 'sp-active' : ''}"
      part="button toolbar-button"
      tabindex="-1"
      title=${detail ? `${label} (${detail})` : label}
      aria-label=${label}
      aria-haspopup=${menu ? 'menu' : nothing}
      aria-pressed=${isChecked ?? nothing}
      aria-disabled=${isDisabled || nothing}
      @mousedown=${(event: Event) => event.preventDefault()}
      @click=${(event: MouseEvent) => this.#use(item, event)}
    >
      ${icon(item.icon ?? '')}<span>${label}</span>
    </button>`;
  }

  #use({ label, menu, run, isDisabled }: MenuItem, { currentTarget, detail: clicks }: MouseEvent): void {
    const { grid, menus } = this.#context;
    const button = currentTarget as HTMLElement;
    const act = (): unknown => {
      if (menu) return menus.open(label, menu(), button);
      if (clicks > 0) grid.focus();
      return run?.(button.getBoundingClientRect());
    };
    if (isDisabled) return;
    if (grid.editor.state) void grid.editor.commit().then((isCommitted) => isCommitted && act());
    else act();
  }

  #searchBox(): TemplateResult {
    const { strings, spec, grid } = this.#context;
    const text = this.#typing?.text ?? spec.search;
    const pressed = (event: KeyboardEvent): void => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      this.#search(event.key === 'Enter' ? (event.target as HTMLInputElement).value : '');
      grid.focus();
    };
    const typed = ({ target }: Event): void => {
      const { value } = target as HTMLInputElement;
      clearTimeout(this.#typing?.timer);
      this.#typing = { text: value, timer: setTimeout(() => this.#search(value), SEARCH_DELAY) };
    };
    return html`<label class="sp-search ${text ? 'sp-active' : ''}" part="search" title=${strings.search}>
      ${icon(ICONS.search)}
      <input
        type="search"
        aria-label=${strings.search}
        placeholder=${strings.search}
        .value=${live(text)}
        @input=${typed}
        @keydown=${pressed}
      />
    </label>`;
  }

  #stopTyping(): void {
    clearTimeout(this.#typing?.timer);
    this.#typing = undefined;
  }

  #search(search: string): void {
    const context = this.#context;
    const { strings, grid } = context;
    this.#stopTyping();
    grid.refresh();
    if (search === context.spec.search) return;
    void context
      .setView({ search })
      .then(() => grid.announce(strings.rowsShown(context.records.total, rowCountOf(context.table))));
  }
}
