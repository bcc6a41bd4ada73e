import { html, nothing } from 'lit';
import type { FindAnswer } from '../../../src/operations/analysis/find-matches.js';
import type { ReplaceReport } from '../../../src/operations/clean-up/replace-text.js';
import { notationsOf, textTest } from '../../../src/query/filter/text-test.js';
import { shownColumns } from '../../../src/query/view/view-spec.js';
import { addressOfCell, recordTableAt, type Column, type Table } from '../../../src/store/tables/table.js';
import { WHOLE_SHEET, areaAddress } from '../../../src/values/address.js';
import { hasCommandKey, isComposing, letterOf } from '../dom.js';
import type { CellDecorator, GridFeature, Region } from '../grid.js';
import { addressOf } from '../ranges.js';
import type { PanelContext } from './panel-context.js';
import { showCell } from './show-cell.js';
import { reportOf } from './tasks/common-fields.js';
import { CHEVRON_DOWN, CHEVRON_UP, button } from './widgets/button.js';
import { bind, checkField, columnChoices, selectField, textField } from './widgets/fields.js';
import { ICONS } from './widgets/icons.js';

const MATCH_LOOK = { background: '#ffec99', color: '#1b1f27' };
const FIND_DELAY = 120;

interface Sought {
  text: string;
  replacement: string;
  matchCase?: boolean;
  wholeCell?: boolean;
  columnId?: string;
}

/** Finds and replaces text in the rows and columns of the view, and marks the matches in sight. */
export class FindBar implements GridFeature {
  readonly #context: PanelContext;
  readonly #sought: Sought = { text: '', replacement: '', matchCase: false, wholeCell: false };
  #size: 'closed' | 'short' | 'full' = 'closed';
  #found?: FindAnswer;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(context: PanelContext) {
    this.#context = context;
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
    const { text, matchCase, wholeCell } = this.#sought;
    if (this.#size === 'closed' || text === '') return undefined;
    const only = this.#onlyColumn;
    if (only && (only.key !== column.key || (table ?? this.#context.screen.sheet).id !== this.#context.table.id))
      return undefined;
    const { number, other } = textTest(
      { text, matchCase, atStart: wholeCell, atEnd: wholeCell },
      notationsOf(column, this.#context.screen.workbook),
    );
    return (_, value) =>
      (typeof value === 'number' ? typeof number === 'function' && number(value) : other(value))
        ? MATCH_LOOK
        : undefined;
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
          ${textField(strings.find, bind(this.#sought, 'text'), { isBare: true, placeholder: strings.find })}
        </span>
        <bdi class="sp-hint" role="status">${found && strings.matchOf(found.position, found.total)}</bdi>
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
    const sought = this.#sought;
    const outlined = { className: 'sp-outlined' };
    const replacing = html`<div class="sp-line sp-replacing">
      ${textField(strings.replaceWith, bind(sought, 'replacement'), { isBare: true, placeholder: strings.replaceWith })}
      ${button(strings.replace, () => this.#replaceOne(), outlined)}
      ${button(strings.replaceAll, () => this.#replace(), outlined)}
    </div>`;
    return html`${allows('grid_replace_text') ? replacing : nothing}
      <div class="sp-line sp-find-options" @input=${this.#changed}>
        ${selectField(strings.findIn, bind(sought, 'columnId'), [[undefined, strings.allColumns], ...columnChoices(shownColumns(table, spec))], { isBare: true })}
        ${checkField(strings.matchCase, bind(sought, 'matchCase'))}
        ${checkField(strings.wholeCell, bind(sought, 'wholeCell'))}
      </div>`;
  }

  /** The chosen column, for as long as the table that the person is in shows it. */
  get #onlyColumn(): Column | undefined {
    const { table, spec } = this.#context;
    return shownColumns(table, spec).find(({ id }) => id === this.#sought.columnId);
  }

  /** The active cell's address in the version that the screen shows, which is the one that is searched. */
  get #activeAddress(): string | undefined {
    const { screen, activeCell: cell } = this.#context;
    return cell && addressOfCell(screen.sheet, this.#onlyColumn ?? cell.column, cell.slot);
  }

  /** Whether the active cell holds what is sought. */
  get #isOnMatch(): boolean {
    const { screen, activeCell: cell } = this.#context;
    const table = cell && recordTableAt(screen.sheet, cell.column, cell.slot);
    return !!cell && !!this.decorate(cell.column, table)?.(cell.slot, cell.column.values.get(cell.slot));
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

  async #find(cell: string | undefined, backwards: boolean, limit: number): Promise<FindAnswer | undefined> {
    const { text, matchCase, wholeCell } = this.#sought;
    const { grid, screen } = this.#context;
    const only = this.#onlyColumn;
    const result = await grid.run('grid_find', {
      ...(only ? { ...this.#context.target()('grid_find'), columns: [only.id] } : { sheet: screen.sheet.name }),
      text,
      matchCase,
      wholeCell,
      scope: 'view',
      after: cell && { cell },
      backwards,
      limit,
    });
    return result.ok ? (result.value as FindAnswer) : undefined;
  }

  /** Selects the next or the previous match; with `here`, the active cell if it is one. */
  async #go(direction: 'on' | 'back' | 'here'): Promise<void> {
    const { grid } = this.#context;
    clearTimeout(this.#timer);
    if (this.#sought.text === '') return;
    const stays = direction === 'here' && this.#isOnMatch;
    const found = await this.#find(this.#activeAddress, direction === 'back', 1);
    this.#found = found && stays ? { ...found, position: found.position - 1 || found.total } : found;
    const match = found?.matches.at(0);
    if (match && !stays) await showCell(this.#context, match.cell);
    grid.refresh();
  }

  async #replaceOne(): Promise<void> {
    const { screen } = this.#context;
    if (this.#isOnMatch) await this.#replace(addressOf(screen, screen.selection.active));
    await this.#go('on');
  }

  /** Replaces in one cell, or else in all that are marked. */
  async #replace(cell?: string): Promise<void> {
    const context = this.#context;
    const { screen, strings, grid } = context;
    const { text, replacement, matchCase, wholeCell } = this.#sought;
    const only = this.#onlyColumn;
    if (text === '') return;
    const where =
      only && !cell
        ? { ...context.target()('grid_replace_text'), columns: [only.id], scope: 'view' }
        : {
            sheet: screen.sheet.name,
            ...(cell ? { range: cell } : { range: areaAddress(WHOLE_SHEET), scope: 'view' }),
          };
    const result = await grid.run('grid_replace_text', {
      find: text,
      replace: replacement,
      matchCase,
      wholeCell,
      ...where,
    });
    if (!result.ok) return;
    const { cellsChanged, skipped } = result.value as ReplaceReport;
    if (!cell || skipped)
      grid.notify(reportOf(strings, strings.cellsChanged(cellsChanged), [strings.skippedCells, skipped?.computed]));
    if (!cell) await this.#go('here');
  }
}
