import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import { hasCommandKey } from '../../dom.js';
import type { GridFeature, Region } from '../../grid.js';
import type { PanelContext } from '../panel-context.js';
import { CHEVRON_DOWN, button, icon } from '../widgets/button.js';
import { ICONS } from '../widgets/icons.js';
import { allowedItems } from '../widgets/menu-item.js';
import { rove } from '../widgets/roving-focus.js';
import { dragTab } from './drag-tab.js';
import { moveSheetTo, renameSheetForm, sheetMenu, tabbedSheets } from './sheet-menu.js';

/** One tab for each sheet. The active tab is also the button of its sheet's menu. */
export class SheetTabs implements GridFeature {
  readonly #context: PanelContext;
  /** The row narrows when the selection's totals appear beside it. */
  readonly #resizes = new ResizeObserver(() => this.#reveal());
  #revealed?: string;

  constructor(context: PanelContext) {
    this.#context = context;
  }

  handleKey(event: KeyboardEvent): boolean {
    const { screen, grid } = this.#context;
    if (!hasCommandKey(event) || !screen.has('sheets') || (event.key !== 'PageUp' && event.key !== 'PageDown'))
      return false;
    const sheets = tabbedSheets(screen);
    const at = sheets.findIndex(({ id }) => id === screen.sheet.id) + (event.key === 'PageUp' ? -1 : 1);
    if (grid.editor.state && !grid.editor.isFormula) return false;
    if (at < 0 || at >= sheets.length) return true;
    if (grid.editor.isFormula) grid.editor.pointAtSheet(sheets[at].name);
    else void this.#show(sheets[at]).then(() => grid.announce(screen.sheet.name));
    return true;
  }

  hostUpdated(): void {
    const { screen, grid } = this.#context;
    if (this.#revealed === screen.sheet.id) return;
    this.#revealed = screen.sheet.id;
    const tabs = grid.element.renderRoot.querySelector('.sp-tabs');
    if (tabs) this.#resizes.observe(tabs);
    this.#reveal();
  }

  /** Scrolls the row of tabs alone; `scrollIntoView` would move the page too. */
  #reveal(): void {
    const { screen, grid } = this.#context;
    const tab =
      screen.workbook.sheets.length > 1 && grid.element.renderRoot.querySelector('.sp-tab[aria-selected=true]');
    if (!tab || !tab.parentElement) return;
    const [own, row] = [tab.getBoundingClientRect(), tab.parentElement.getBoundingClientRect()];
    tab.parentElement.scrollLeft += Math.min(0, own.left - row.left) || Math.max(0, own.right - row.right);
  }

  render(region: Region): unknown {
    if (region !== 'footer' || this.#context.screen.isTableMode) return nothing;
    const context = this.#context;
    const { strings, screen, grid } = context;
    const add = (): void => {
      grid.focus();
      void grid.run('grid_add_sheet', { activate: true });
    };
    return html`<div
        class="sp-tabs sp-scroller"
        part="tabs"
        role="tablist"
        aria-label=${strings.sheets}
        @keydown=${rove}
      >
        ${repeat(
          tabbedSheets(screen),
          ({ id }) => id,
          (sheet) => this.#tab(sheet),
        )}
      </div>
      ${context.allows('grid_add_sheet') ? button(strings.addSheet, add, { icon: ICONS.add, className: 'sp-quiet' }) : nothing}`;
  }

  #show({ name }: Sheet): Promise<unknown> {
    return this.#context.run('grid_activate_sheet', { sheet: name });
  }

  #tab(sheet: Sheet): unknown {
    const context = this.#context;
    const { strings, screen, grid } = context;
    const isActive = sheet.id === screen.sheet.id;
    const mark = screen.sheetMark(sheet);
    const { tabColor = '' } = sheet.settings;
    const menu = sheetMenu(context, sheet);
    const hasMenu = allowedItems(menu, context.allows).length > 0;
    const openMenu = (event: Event): void => {
      event.preventDefault();
      context.menus.open(sheet.name, menu, event.currentTarget as HTMLElement);
    };
    // The editor keeps the focus, or leaving it would commit half a formula.
    const keepFormulaOpen = (event: Event): void => {
      if (grid.editor.isFormula) event.preventDefault();
    };
    const pressed = (event: PointerEvent): void => {
      const tabs = tabbedSheets(screen);
      if (context.allows('grid_move_sheet') && mark !== 'added' && !grid.editor.state)
        dragTab(event, (index) => moveSheetTo(context, sheet, tabs[index]));
    };
    const clicked = (event: MouseEvent): void => {
      if (grid.editor.isFormula) return grid.editor.pointAtSheet(sheet.name);
      if (isActive && hasMenu) return openMenu(event);
      void this.#show(sheet).then(() => event.detail > 0 && grid.focus());
    };
    const rename = ({ currentTarget }: Event): void => {
      if (context.allows('grid_rename_sheet') && mark !== 'added' && !grid.editor.state)
        context.openForm(renameSheetForm(context, sheet), (currentTarget as Element).getBoundingClientRect());
    };
    return html`<button
      type="button"
      class="sp-tab"
      part=${isActive ? 'tab active-tab' : 'tab'}
      role="tab"
      .style=${CSS.supports('color', tabColor) ? `--_tab-color: ${tabColor}` : ''}
      data-mark=${mark ?? nothing}
      tabindex=${isActive ? 0 : -1}
      aria-selected=${isActive}
      aria-label=${mark ? `${sheet.name}, ${strings.sheetMarks[mark]}` : nothing}
      aria-haspopup=${isActive && hasMenu ? 'menu' : nothing}
      @pointerdown=${pressed}
      @mousedown=${keepFormulaOpen}
      @click=${clicked}
      @dblclick=${rename}
      @contextmenu=${hasMenu ? openMenu : nothing}
    >
      <span class="sp-label">${sheet.name}</span>${isActive && hasMenu ? icon(CHEVRON_DOWN) : nothing}
    </button>`;
  }
}
