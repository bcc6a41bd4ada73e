import { html, nothing } from 'lit';
import type { ChangeSet } from '../../../../src/controller/changes/change-set.js';
import {
  knockOnOf,
  type CellSample,
  type ChangedCell,
  type KnockOn,
} from '../../../../src/controller/changes/knock-on.js';
import { formulaText } from '../../../../src/formula/cell-formula.js';
import { selectCell } from '../../../../src/operations/view/selection.js';
import { cellAddress } from '../../../../src/values/address.js';
import { displayText } from '../../../../src/values/text.js';
import type { Grid } from '../../grid.js';
import { labelAt, notationIn } from '../inspect/cell-words.js';
import { button } from '../widgets/button.js';
import { cellList, focusPanel, sidePanel, type CellEntry } from '../widgets/cell-list.js';

const MOST_LISTED = 40;

/** What a draft does: the results that it moves on any sheet, and the cells that it enters. */
export class EffectsPanel {
  readonly #grid: Grid;
  #isOpen = false;
  #latest?: KnockOn & { readonly changes: ChangeSet };

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  /** The review bar's button, which tells how many results move. There is none if no result does. */
  renderButton(): unknown {
    const grid = this.#grid;
    const count = this.#effects?.moved.count;
    const toggle = (): Promise<void> => {
      this.#isOpen = !this.#isOpen;
      return focusPanel(grid, grid.strings.draftEffects);
    };
    return count ? button(grid.strings.resultsChanged(count), toggle, { className: 'sp-outlined' }) : nothing;
  }

  render(): unknown {
    const effects = this.#effects;
    if (!effects) this.#isOpen = false;
    if (!effects || !this.#isOpen) return nothing;
    const { strings } = this.#grid;
    const list = (title: (count: number) => string, { count, cells }: CellSample, isEntered: boolean): unknown =>
      count === 0
        ? nothing
        : html`<p class="sp-hint">${title(count)}</p>
            ${cellList(cells.map((cell) => this.#entry(cell, isEntered)))}
            ${count > cells.length ? html`<p class="sp-hint">${strings.notListed(count - cells.length)}</p>` : nothing}`;
    const body = [
      list(strings.cellsEntered, effects.entered, true),
      list(strings.resultsChanged, effects.moved, false),
    ];
    return sidePanel(this.#grid, strings.draftEffects, body, () => (this.#isOpen = false));
  }

  get #effects(): KnockOn | undefined {
    const changes = this.#grid.screen.draftChanges;
    if (changes !== this.#latest?.changes) this.#latest = changes && { ...knockOnOf(changes, MOST_LISTED), changes };
    return this.#latest;
  }

  #entry(cell: ChangedCell, isEntered: boolean): CellEntry {
    const { screen, strings } = this.#grid;
    const { sheet, index, slot } = cell;
    const row = sheet.order.rowOf(slot);
    const notation = notationIn(screen.drafted, sheet, row, index);
    const [before, after] = [cell.was, cell.is].map(({ formulas, values }) => {
      const formula = isEntered && formulas.get(slot);
      return formula ? formulaText(formula, row, index) : displayText(values.get(slot), notation) || strings.blank;
    });
    return {
      address: `${sheet.name}!${cellAddress(row, index)}`,
      label: labelAt(sheet, row, index),
      detail: html`<del>${before}</del> → <bdi>${after}</bdi>`,
      show: () => this.#show(cell),
    };
  }

  async #show({ sheet, is, slot }: ChangedCell): Promise<void> {
    const grid = this.#grid;
    if (!(await grid.run('grid_activate_sheet', { sheet: sheet.name })).ok) return;
    const { screen } = grid;
    const cell = { row: screen.rows.rowOf(slot), column: screen.columns.findIndex(({ key }) => key === is.key) };
    if (cell.row < 0 || cell.column < 0) return grid.notify(grid.strings.noChangeInView);
    screen.select(selectCell(cell));
    grid.reveal(cell);
  }
}
