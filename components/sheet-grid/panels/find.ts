import { html, nothing } from 'lit';
import { shownColumns } from '../../../src/query/view/view-spec.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import { hasCommandKey, isComposing, letterOf } from '../dom.js';
import type { CellDecorator, GridFeature, Region } from '../grid.js';
import type { PanelContext } from './panel-context.js';
import { Search, withinColumn, type Progress, type Within } from './search.js';
import { CHEVRON_DOWN, CHEVRON_UP, button } from './widgets/button.js';
import { bind, checkField, selectField, textField } from './widgets/fields.js';
import { ICONS } from './widgets/icons.js';
import { choicesOf } from './widgets/menu-item.js';

const MATCH_LOOK = { background: '#ffec99', color: '#1b1f27' };
const FIND_DELAY = 120;

/** The bar that finds and replaces text. It marks the matches in sight. */
export class FindBar implements GridFeature {
  readonly #context: PanelContext;
  readonly #search: Search;
  #size: 'closed' | 'short' | 'full' = 'closed';
  #found?: Progress;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(context: PanelContext) {
    this.#context = context;
    this.#search = new Search(context);
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
  }

  /** Steps aside to the bottom where it would cover the active cell. */
  hostUpdated(): void {
    if (this.#size === 'closed') return;
    const { grid, screen } = this.#context;
    requestAnimationFrame(() => {
      const bar = grid.element.renderRoot.querySelector<HTMLElement>('.sp-find');
      const cell = grid.boxOf(screen.selection.active);
      // It doesn't move while hovered, or a second click on its button would land on the cells.
      if (!bar || !cell || bar.querySelector('button:hover')) return;
      const isAcross = cell.x < bar.offsetLeft + bar.offsetWidth && cell.x + cell.width > bar.offsetLeft;
      const isDown = cell.y < bar.offsetTop + bar.offsetHeight && cell.y + cell.height > bar.offsetTop;
      if (isAcross && isDown) bar.classList.toggle('sp-low', cell.y < (bar.parentElement?.offsetHeight ?? 0) / 2);
    });
  }

  open(withReplace: boolean): void {
    const { element } = this.#context.grid;
    this.#resize(withReplace || this.#size === 'full' ? 'full' : 'short');
    void element.updateComplete.then(() => {
      const input = element.renderRoot.querySelector<HTMLInputElement>('.sp-find input');
      input?.focus();
      input?.select();
    });
  }

  handleKey(event: KeyboardEvent): boolean {
    const letter = hasCommandKey(event) && !event.shiftKey ? letterOf(event) : '';
    if (this.#context.grid.editor.state || !this.#context.allows('grid_find')) return false;
    if (letter === 'f' || letter === 'h') this.open(letter === 'h');
    else if (event.key === 'F3' && this.#size !== 'closed') void this.#go(event.shiftKey ? 'back' : 'on');
    else if (event.key === 'Escape' && this.#size !== 'closed') this.#close();
    else return false;
    return true;
  }

  decorate(column: Column, table: Table | undefined): CellDecorator | undefined {
    const matches = this.#size === 'closed' ? undefined : this.#search.cellTest(column, table);
    return matches && ((slot, value) => (matches(slot, value) ? MATCH_LOOK : undefined));
  }

  render(region: Region): unknown {
    if (region !== 'overlay' || this.#size === 'closed') return nothing;
    const { strings } = this.#context;
    const found = this.#found;
    const isFull = this.#size === 'full';
    return html`<div
      class="sp-card sp-find"
      part="find"
      role="search"
      aria-label=${strings.findAndReplace}
      @keydown=${this.#pressed}
    >
      <div class="sp-line">
        <span class="sp-line sp-sought" @input=${this.#changed}>
          ${textField(strings.find, bind(this.#search.sought, 'text'), { isBare: true, placeholder: strings.find })}
        </span>
        <bdi class="sp-hint" role="status"
          >${found?.hidden ? strings.hiddenMatches(found.hidden) : found && strings.matchOf(found.position, found.total)}</bdi
        >
        ${button(strings.previousMatch, () => this.#go('back'), { icon: CHEVRON_UP })}
        ${button(strings.nextMatch, () => this.#go('on'), { icon: CHEVRON_DOWN })}
        ${button(strings.findOptions, () => this.#resize(isFull ? 'short' : 'full'), { icon: ICONS.replace, className: isFull ? 'sp-active' : '' })}
        ${button(strings.close, () => this.#close(), { icon: ICONS.close })}
      </div>
      ${isFull ? this.#options() : nothing}
    </div>`;
  }

  #options(): unknown {
    const { strings, table, spec, allows } = this.#context;
    const sought = this.#search.sought;
    const columns = shownColumns(table, spec).map((column): [Within, string] => [withinColumn(column), column.header]);
    const outlined = { className: 'sp-outlined' };
    const replacing = html`<div class="sp-line sp-replacing">
      ${textField(strings.replaceWith, bind(sought, 'replacement'), { isBare: true, placeholder: strings.replaceWith })}
      ${button(strings.replace, () => this.#replaceOne(), outlined)}
      ${button(strings.replaceAll, () => this.#replaceAll(), outlined)}
    </div>`;
    return html`${allows('grid_replace_text') ? replacing : nothing}
      <div class="sp-line sp-find-options" @input=${this.#changed}>
        ${selectField(strings.findIn, bind(sought, 'within'), [...choicesOf(strings.findWithin), ...columns], { isBare: true })}
        ${checkField(strings.matchCase, bind(sought, 'matchCase'))}
        ${checkField(strings.wholeCell, bind(sought, 'wholeCell'))}
        ${checkField(strings.inFormulas, bind(sought, 'formulas'))}
      </div>`;
  }

  readonly #changed = (): void => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#go('here'), FIND_DELAY);
    this.#found = undefined;
    this.#context.grid.refresh();
  };

  readonly #pressed = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const field = event.target as Element;
    if (event.key === 'Enter' && field.matches('.sp-replacing input')) void this.#replaceOne();
    else if (event.key === 'Enter' && field.matches('.sp-sought input'))
      void this.#go(event.shiftKey ? 'back' : this.#found ? 'on' : 'here');
    else if (!this.handleKey(event)) return;
    event.preventDefault();
  };

  #resize(size: 'closed' | 'short' | 'full'): void {
    this.#size = size;
    this.#context.grid.refresh();
  }

  #close(): void {
    clearTimeout(this.#timer);
    this.#found = undefined;
    this.#resize('closed');
    this.#context.grid.focus();
  }

  /** Selects the next or the previous match; with `here`, the active cell if it is one. */
  async #go(direction: 'on' | 'back' | 'here'): Promise<void> {
    clearTimeout(this.#timer);
    if (this.#search.sought.text === '') return;
    this.#found = await this.#search.go(direction);
    this.#context.grid.refresh();
  }

  async #replaceOne(): Promise<void> {
    if (this.#search.isOnMatch) await this.#search.replaceActive();
    await this.#go('on');
  }

  async #replaceAll(): Promise<void> {
    if (this.#search.sought.text === '') return;
    await this.#search.replaceAll();
    await this.#go('here');
  }
}
