import { html, nothing, render, type ReactiveController } from 'lit';
import { clamp } from '../canvas/layout.js';
import type { Surface } from '../canvas/surface.js';
import type { ElementEditor } from '../cell-types/element-editor.js';
import { create, setAttribute } from '../dom.js';
import type { BareGrid, EditorState } from '../grid.js';
import { addressOf } from '../ranges.js';
import type { CellEditor } from './cell-editor.js';

/** A list or a message under the editor needs this much room, or else it goes above. */
const POPUP_ROOM = 150;
const MIN_WIDTH = 80;

const keepFocus = (event: Event): void => event.preventDefault();

const swatch = (color = ''): unknown =>
  CSS.supports('color', color) ? html`<i class="sg-swatch" .style=${`background: ${color}`}></i>` : nothing;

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
  #own?: { readonly target: object | undefined; readonly editor: ElementEditor | undefined };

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
    input.addEventListener('focus', () => editor.target === this.#own?.target && this.#own?.editor?.focus());
    surface.stage.append(this.#box);
    grid.element.addController(this);
  }

  hostUpdated(): void {
    const { screen, strings } = this.#grid;
    const own = this.#followElement();
    const { state, choices, isFormula } = this.#editor;
    const column = state?.column;
    const hasPicker = own?.content !== undefined && !own.replacesField && !isFormula;
    this.#box.classList.toggle('sg-replaced', own?.replacesField === true);
    this.#box.classList.toggle('sg-open', state !== undefined);
    this.#box.classList.toggle('sg-colored', Boolean(state?.references.length));
    this.#box.classList.toggle('sg-refused', state?.refusal !== undefined);
    this.#box.classList.toggle('sg-with-picker', hasPicker);
    setAttribute(this.#box, 'data-away-from', state?.awayFrom);
    render(state ? coloredText(state) : nothing, this.#backdrop);
    render(
      [hasPicker || own?.replacesField ? own?.content : nothing, state ? this.#popup(state) : nothing],
      this.#extras,
    );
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

  /** Makes the element of the cell's type when an edit begins in the cell, and takes it away when that ends or moves. */
  #followElement(): ElementEditor | undefined {
    const [grid, editor] = [this.#grid, this.#editor];
    const { state, target } = editor;
    const column = state?.field === this.#input ? state.column : undefined;
    if (!column || this.#own?.target !== target) {
      this.#own?.editor?.close();
      this.#own = undefined;
    }
    if (!column || this.#own) return this.#own?.editor;
    this.#own = { target, editor: grid.cellTypes?.editorOf(editor, column) };
    queueMicrotask(() => this.#own?.editor?.focus());
    return this.#own.editor;
  }

  #popup({ refusal, column }: EditorState): unknown {
    const { options, index, status } = this.#editor.choices;
    if (refusal !== undefined)
      return html`<div id="sg-refusal" class="sg-popup sg-refusal" role="alert">${refusal}</div>`;
    if (options.length === 0)
      return status ? html`<div class="sg-popup sg-status" role="status">${status}</div>` : nothing;
    return html`
      <div
        id="sg-choices"
        class="sg-popup sg-choices"
        role="listbox"
        aria-busy=${status !== undefined}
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
              ${swatch(column?.labels?.optionOf(option)?.color)}${option}
            </div>`,
        )}
      </div>
    `;
  }
}
