import { html, nothing, render, type ReactiveController } from 'lit';
import { serialFromIso } from '../../../src/values/dates.js';
import { isDateType } from '../../../src/values/scalar.js';
import { clamp } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import { create, setAttribute } from '../dom.js';
import type { BareGrid, EditorState } from '../grid.js';
import { addressOf } from '../ranges.js';
import type { CellEditor } from './cell-editor.js';

/** A list or a message under the editor needs this much room, or else it goes above. */
const POPUP_ROOM = 150;
const MIN_WIDTH = 80;

const keepFocus = (event: Event): void => event.preventDefault();

/** The text with its references in colour. It lies behind the field, and gives the editor its size. */
export function coloredText({ text, references }: EditorState): unknown[] {
  const pieces = references.flatMap(({ start, end, color }, i) => [
    text.slice(references[i - 1]?.end ?? 0, start),
    html`<span .style=${`color: ${color}`}>${text.slice(start, end)}</span>`,
  ]);
  // The last character keeps a line that has only just been broken from collapsing.
  return [...pieces, `${text.slice(references.at(-1)?.end ?? 0)}\u200b`];
}

/** Shows the cell editor: keeps its field over the active cell, with the choices, date picker or refusal beside it. */
export class EditorView implements ReactiveController {
  readonly #grid: BareGrid;
  readonly #surface: Surface;
  readonly #editor: CellEditor;
  readonly #input: HTMLTextAreaElement;
  readonly #backdrop = create('div', 'sg-backdrop');
  readonly #extras = create('div', 'sg-extras');
  readonly #box: HTMLElement;

  constructor(grid: BareGrid, surface: Surface, editor: CellEditor, input: HTMLTextAreaElement) {
    this.#grid = grid;
    this.#surface = surface;
    this.#editor = editor;
    this.#input = input;
    this.#box = create('div', 'sg-editor', this.#backdrop, input, this.#extras);
    this.#box.part.add('editor');
    this.#backdrop.ariaHidden = 'true';
    Object.assign(input, { rows: 1, spellcheck: false, autocapitalize: 'off', autocomplete: 'off' });
    for (const element of [input, this.#backdrop]) element.dir = 'auto';
    input.addEventListener('scroll', () => (this.#backdrop.scrollTop = input.scrollTop));
    surface.stage.append(this.#box);
    grid.element.addController(this);
  }

  hostUpdated(): void {
    const { screen, strings } = this.#grid;
    const { state, choices } = this.#editor;
    const column = state?.column;
    const hasPicker =
      state?.field === this.#input && column !== undefined && isDateType(column.type) && !state.text.startsWith('=');
    this.#box.classList.toggle('sg-open', state !== undefined);
    this.#box.classList.toggle('sg-colored', Boolean(state?.references.length));
    this.#box.classList.toggle('sg-refused', state?.refusal !== undefined);
    this.#box.classList.toggle('sg-with-picker', hasPicker);
    setAttribute(this.#box, 'data-away-from', state?.awayFrom);
    render(state ? coloredText(state) : nothing, this.#backdrop);
    render([hasPicker ? this.#picker(state) : nothing, state ? this.#popup(state) : nothing], this.#extras);
    this.#extras.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });

    const isChoosing = choices.options.length > 0;
    const attributes = {
      'aria-label': state
        ? strings.editCell(column?.header ?? '', state.awayFrom ?? addressOf(screen, state.cell))
        : strings.gridLabel,
      'aria-controls': state ? (isChoosing ? 'sg-choices' : undefined) : 'sg-mirror',
      'aria-describedby': state ? state.refusal && 'sg-refusal' : 'sg-help',
      'aria-invalid': state?.refusal && 'true',
    };
    for (const [name, value] of Object.entries(attributes)) setAttribute(this.#input, name, value);
    if (!state) return;
    setAttribute(
      this.#input,
      'aria-activedescendant',
      isChoosing && choices.index >= 0 ? `sg-choice-${choices.index}` : undefined,
    );
    this.place();
  }

  /** Puts the field over its cell. If that is out of sight it stays inside the stage, or the browser would scroll to it. */
  place(): void {
    const { layout } = this.#surface;
    if (!layout) return;
    const cell = this.#editor.state?.cell ?? this.#grid.screen.selection.active;
    const { width, height, gutter, headerHeight } = layout;
    // On another sheet than its own it keeps to the bottom, clear of the cells that are most often pointed at.
    const isAway = this.#editor.state?.awayFrom !== undefined;
    const corner = { x: gutter, y: isAway ? height : headerHeight, width: MIN_WIDTH, height: headerHeight };
    const rect = (isAway ? undefined : this.#surface.rectOf(cell)) ?? corner;
    const x = clamp(rect.x - 1, 0, width - Math.min(rect.width + 1, MIN_WIDTH));
    const y = clamp(rect.y - 1, 0, height - rect.height - 1);
    const isAbove = height - y - rect.height < POPUP_ROOM && y > height / 2;
    this.#box.classList.toggle('sg-above', isAbove);
    this.#box.style.cssText = `
      inset-inline-start: ${x}px;
      ${isAbove ? `bottom: calc(100% - ${y + rect.height + 1}px)` : `top: ${y}px`};
      min-width: ${Math.min(rect.width + 1, width - x)}px;
      max-width: ${Math.min(Math.max(rect.width + 1, 480), width - x)}px;
      --_editor-reach: ${width - x}px;
      --_cell-height: ${rect.height + 1}px;
      --_editor-room: ${isAbove ? y + rect.height : height - y}px`;
  }

  #picker({ text }: EditorState): unknown {
    const isDate = serialFromIso(text) !== undefined;
    const picked = ({ target }: Event): void => {
      const { value } = target as HTMLInputElement;
      if (value) void this.#editor.choose(value + (isDate ? text.slice(10) : ''));
    };
    const show = ({ currentTarget }: Event): void =>
      (currentTarget as Element).parentElement?.querySelector('input')?.showPicker();
    return html`
      <button
        class="sg-pick"
        tabindex="-1"
        aria-label=${this.#grid.strings.pickDate}
        @mousedown=${keepFocus}
        @click=${show}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2.5 4h11v9.5h-11zM2.5 7h11M5.5 2.5V5M10.5 2.5V5" /></svg>
      </button>
      <input
        class="sg-date"
        type="date"
        tabindex="-1"
        aria-hidden="true"
        .value=${isDate ? text.slice(0, 10) : ''}
        @change=${picked}
      />
    `;
  }

  #popup({ refusal }: EditorState): unknown {
    const { options, index } = this.#editor.choices;
    if (refusal !== undefined)
      return html`<div id="sg-refusal" class="sg-popup sg-refusal" role="alert">${refusal}</div>`;
    if (options.length === 0) return nothing;
    return html`
      <div
        id="sg-choices"
        class="sg-popup sg-choices"
        role="listbox"
        tabindex="-1"
        aria-label=${this.#grid.strings.choices}
        @mousedown=${keepFocus}
      >
        ${options.map(
          (option, i) =>
            html`<div
              id="sg-choice-${i}"
              role="option"
              aria-selected=${i === index}
              @click=${() => this.#editor.choose(option)}
            >
              ${option}
            </div>`,
        )}
      </div>
    `;
  }
}
