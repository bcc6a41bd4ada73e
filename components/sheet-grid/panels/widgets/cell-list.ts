import { html, nothing, type TemplateResult } from 'lit';
import type { Grid } from '../../grid.js';
import { button } from './button.js';
import { ICONS } from './icons.js';

/** A line of a list that leads to some cells. */
export interface CellEntry {
  readonly address: string;
  readonly label?: string;
  readonly detail?: unknown;
  readonly show: () => unknown;
}

export function cellList(entries: readonly CellEntry[]): TemplateResult {
  const line = ({ address, label, detail, show }: CellEntry): TemplateResult =>
    html`<li>
      <button type="button" class="sp-cell-entry" @click=${show}>
        <span><b>${label}</b> <bdi class="sp-hint">${address}</bdi></span>
        ${detail ? html`<span>${detail}</span>` : nothing}
      </button>
    </li>`;
  return html`<ul>
    ${entries.map(line)}
  </ul>`;
}

/** A panel beside the cells, which Escape closes. */
export function sidePanel(grid: Grid, title: string, body: unknown, onClose: () => void): TemplateResult {
  const close = (): void => {
    onClose();
    grid.refresh();
    grid.focus();
  };
  return html`<section
    class="sp-cell-list"
    part="cell-list"
    tabindex="-1"
    aria-label=${title}
    @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && close()}
  >
    <div class="sp-line"><strong>${title}</strong>${button(grid.strings.close, close, { icon: ICONS.close })}</div>
    <div class="sp-entries">${body}</div>
  </section>`;
}

/** Renders a panel that was just opened, and gives it the keyboard. */
export async function focusPanel(grid: Grid, title: string): Promise<void> {
  grid.refresh();
  await grid.element.updateComplete;
  const panels = grid.element.renderRoot.querySelectorAll<HTMLElement>('.sp-cell-list');
  [...panels].find(({ ariaLabel }) => ariaLabel === title)?.focus();
}
