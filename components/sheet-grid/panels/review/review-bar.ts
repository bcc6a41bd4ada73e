import { html, nothing } from 'lit';
import type { DraftHandle } from '../../../../src/controller/types.js';
import { selectCell, type ScreenCell } from '../../../../src/operations/view/selection.js';
import type { Workbook } from '../../../../src/store/workbook.js';
import type { Grid } from '../../grid.js';
import { settleByKey } from '../../input/actions.js';
import { slotAt } from '../../ranges.js';
import { CHEVRON_DOWN, CHEVRON_UP, button } from '../widgets/button.js';
import { checkbox } from '../widgets/checkbox.js';
import { changeCounts, nameOf } from './wording.js';

/** The bar above the cells while a draft is open: its summary, buttons to step through its changes, and Accept and Reject. */
export class ReviewBar {
  readonly #grid: Grid;
  /** Why accepting failed. It holds for as long as neither the draft nor the data changes. */
  #refusal?: { readonly message: string; readonly workbook: Workbook };
  #hadDraft = false;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  render(effectsButton: unknown): unknown {
    const { controller, screen, strings } = this.#grid;
    const { draft } = controller;
    if (!draft) return nothing;
    const flagged = screen.flaggedRows?.size ?? 0;
    const refusal = this.#refusal?.workbook === screen.workbook ? this.#refusal.message : undefined;
    return html`<section class="sp-review" part="review-bar" aria-label=${strings.review} @keydown=${this.#pressed}>
      <div class="sp-draft" role="status">
        <strong title=${strings.stepName(draft.label)}>${strings.proposedBy(nameOf(draft.source, strings))}</strong>
        ${changeCounts(draft.summary, strings)}
        ${draft.summary.otherChanges > 0 ? html`<span class="sp-hint">${strings.stepName(draft.label)}</span>` : nothing}
      </div>
      ${effectsButton} ${this.#renderSheetLink()}
      ${flagged > 0 ? button(strings.flaggedRows(flagged), () => this.#showFlagged(), { className: 'sp-flag' }) : nothing}
      <div class="sp-line">
        ${button(strings.previousChange, () => this.#step(-1), { icon: CHEVRON_UP })}
        ${button(strings.nextChange, () => this.#step(1), { icon: CHEVRON_DOWN })}
      </div>
      ${checkbox(strings.showOnlyChanges, screen.showsOnlyChanges, (isOn) => this.#narrow(isOn))}
      <div class="sp-line sp-verdict">
        ${button(strings.rejectAll, () => void this.#settle(draft, false), { className: 'sp-outlined' })}
        ${button(strings.acceptAll, () => void this.#settle(draft, true), { className: 'sp-primary' })}
      </div>
      ${refusal ? html`<p class="sp-error" role="alert">${refusal}</p>` : nothing}
    </section>`;
  }

  /** Stepping leaves the focus on its button. The bar may go with the last change, so the cells take the focus. */
  readonly #pressed = (event: KeyboardEvent): void => {
    if (!settleByKey(this.#grid, event)) return;
    event.preventDefault();
    this.#grid.focus();
  };

  /** A link to the draft's changes when none is on this sheet, such as a new pivot. */
  #renderSheetLink(): unknown {
    const grid = this.#grid;
    const { screen, strings } = grid;
    const sheet = screen.sheetMark(screen.sheet)
      ? undefined
      : screen.workbook.sheets.find((other) => screen.sheetMark(other));
    if (!sheet) return nothing;
    const show = (): void => {
      grid.focus();
      void grid.run('grid_activate_sheet', { sheet: sheet.name });
    };
    return button(strings.showSheet(sheet.name), show, { className: 'sp-outlined' });
  }

  /** Showing only changes scrolls to the first; showing all rows again scrolls to the active cell. */
  #narrow(isOn: boolean): void {
    const { screen } = this.#grid;
    screen.showsOnlyChanges = isOn;
    this.#grid.reveal({ row: isOn ? 0 : screen.selection.active.row, column: -1 });
  }

  async #settle(draft: DraftHandle, isAccepted: boolean): Promise<void> {
    const grid = this.#grid;
    const result = isAccepted ? await draft.acceptAsync() : draft.reject();
    this.#refusal = result.ok ? undefined : { message: grid.strings.refusal(result), workbook: grid.screen.workbook };
    grid.refresh();
    if (!result.ok) return;
    grid.announce(isAccepted ? grid.strings.draftAccepted : grid.strings.draftRejected);
    grid.focus();
  }

  /** Scrolls the nearest change of a new draft into sight, unless the person is at work in the grid. */
  revealNewDraft(): void {
    const { controller, screen, element, paintedRange } = this.#grid;
    const hadDraft = this.#hadDraft;
    this.#hadDraft = controller.draft !== null;
    if (hadDraft || !this.#hadDraft || !paintedRange || element.matches(':focus-within')) return;
    const row = screen.nextChange(paintedRange.fromRow - 1, 1);
    this.#grid.reveal({ row, column: this.#changedColumn(row) });
  }

  /** Goes through the changes of this sheet, and then on to the next sheet that has some. */
  #step(step: 1 | -1): void {
    const { screen, controller, strings } = this.#grid;
    const { sheets } = screen.workbook;
    const from = screen.hasSelection || step < 0 ? screen.selection.active.row : -1;
    let row = screen.nextChange(from, step);
    const here = sheets.findIndex(({ id }) => id === screen.sheet.id);
    const others = [...sheets.slice(here + 1), ...sheets.slice(0, here)].filter((sheet) => screen.sheetMark(sheet));
    const next = others.at(step > 0 ? 0 : -1);
    const isLeaving = next && (row < 0 || (row - from) * step <= 0) && controller.activateSheet(next.name).ok;
    if (isLeaving) row = screen.nextChange(step > 0 ? -1 : 0, step);
    const column = this.#changedColumn(row);
    if (row >= 0 || column >= 0) this.#show({ row: Math.max(row, 0), column: Math.max(column, 0) });
    else if (!isLeaving) this.#grid.notify(strings.noChangeInView);
  }

  /** The first changed cell of a row or, for no row, the first added or removed column; -1 if there is none. */
  #changedColumn(row: number): number {
    const { screen } = this.#grid;
    const slot = slotAt(screen, row);
    return screen.columns.findIndex((shown) => {
      if (slot === undefined) return screen.columnMark(shown);
      const { before, isRestyled } = screen.cell(slot, screen.columnAt(slot, shown));
      return before !== undefined || isRestyled;
    });
  }

  #showFlagged(): void {
    const { screen, strings } = this.#grid;
    const { active } = screen.selection;
    const rows = Int32Array.from(screen.flaggedRows?.toSlots() ?? [], (slot) => screen.rows.rowOf(slot)).sort();
    const row = rows.find((other) => other > active.row) ?? rows.find((other) => other >= 0);
    if (row === undefined) this.#grid.notify(strings.noChangeInView);
    else this.#show({ ...active, row });
  }

  #show(cell: ScreenCell): void {
    this.#grid.screen.select(selectCell(cell));
    this.#grid.reveal(cell);
  }
}
