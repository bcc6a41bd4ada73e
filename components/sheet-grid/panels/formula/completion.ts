import { html, nothing, render } from 'lit';
import { signatureOf, type FormulaFunction } from '../../../../src/formula/functions/define.js';
import { loadedFunction, startLoading } from '../../../../src/formula/functions/loading.js';
import { create, isComposing } from '../../dom.js';
import type { Grid, TextField } from '../../grid.js';
import { icon } from '../widgets/button.js';
import { ICONS } from '../widgets/icons.js';
import { positionPopup } from '../widgets/position-popup.js';
import { openCallAt, suggest, type Suggestion } from './suggest.js';

const KIND_ICONS = { function: ICONS.formula, column: ICONS.table, name: ICONS.pin, sheet: ICONS.file };

/** A function's signature, with the parameter that takes an argument in bold. */
function signature(fn: FormulaFunction, argument = -1): unknown {
  const params = fn.params.filter(({ passing }) => passing !== 'frame');
  const current = params.at(-1)?.repeats ? Math.min(argument, params.length - 1) : argument;
  const written = params.map((param, i) => {
    const text = signatureOf({ name: '', params: [param] }).slice(1, -1);
    return [i > 0 ? ', ' : '', i === current ? html`<b>${text}</b>` : text];
  });
  return html`<div class="sp-signature">
    <code dir="ltr">${fn.name}(${written})</code> <span class="sp-hint">${fn.summary}</span>
  </div>`;
}

/** Suggestions and the signature under any field of the grid in which a formula is typed. */
export class Completion {
  readonly #grid: Grid;
  readonly #popup = Object.assign(create('div', 'sp-card sp-completion'), { popover: 'manual' });
  /** The text and caret that the suggestions are for. */
  #place = '';
  #suggestions: Suggestion[] = [];
  #index = 0;
  /** Enter takes a suggestion only after an arrow key has chosen it; else it commits, as in Excel. */
  #isChosen = false;

  constructor(grid: Grid) {
    const root = grid.element.renderRoot;
    this.#grid = grid;
    this.#popup.part.add('completion');
    this.#popup.addEventListener('mousedown', (event) => event.preventDefault());
    for (const type of ['keyup', 'pointerup', 'input', 'focusin']) root.addEventListener(type, () => this.update());
    root.addEventListener('focusout', () => this.#hide());
    root.addEventListener('keydown', (event) => this.#pressed(event as KeyboardEvent), { capture: true });
  }

  /** Follows the focused field's text and caret. */
  update(): void {
    const field = this.#field;
    if (!field?.value.startsWith('=')) return this.#hide();
    const { screen, strings, element } = this.#grid;
    const caret = field.selectionEnd ?? 0;
    if (this.#place !== `${caret} ${field.value}`) {
      this.#place = `${caret} ${field.value}`;
      this.#suggestions =
        field.selectionStart === caret ? suggest(field.value, caret, screen.workbook, screen.table) : [];
      [this.#index, this.#isChosen] = [0, false];
    }
    const chosen = this.#suggestions.at(this.#index);
    const call = chosen?.kind === 'function' ? { name: chosen.label, argument: -1 } : openCallAt(field.value, caret);
    const fn = call && this.#functionNamed(call.name);
    if (!chosen && !fn) return this.#hide();
    const options = this.#suggestions.map(
      (suggestion) =>
        html`<div
          class="sp-item"
          role="option"
          aria-selected=${suggestion === chosen}
          @click=${() => this.#take(field, suggestion)}
        >
          ${icon(KIND_ICONS[suggestion.kind])}<span class="sp-label">${suggestion.label}</span>
        </div>`,
    );
    const list = html`<div role="listbox" aria-label=${strings.suggestions}>${options}</div>`;
    render([chosen ? list : nothing, fn ? signature(fn, call.argument) : nothing], this.#popup);
    // The popup goes inside an open modal dialog, since everything outside one is inert.
    const parent = field.closest('dialog') ?? element.renderRoot;
    if (this.#popup.parentNode !== parent) parent.append(this.#popup);
    this.#popup.togglePopover(true);
    positionPopup(this.#popup, field.getBoundingClientRect(), 'below');
  }

  get #field(): TextField | undefined {
    const { editor, element } = this.#grid;
    const focused = element.shadowRoot?.activeElement;
    if (focused instanceof HTMLInputElement && focused.matches('.sp-formula-field')) return focused;
    return editor.state?.field === focused && editor.state?.refusal === undefined ? editor.state?.field : undefined;
  }

  #functionNamed(name: string): FormulaFunction | undefined {
    const update = (): void => this.update();
    // If the download fails there is no signature, and committing the formula says why.
    startLoading(name)?.ready.then(update, () => undefined);
    return loadedFunction(name);
  }

  #hide(): void {
    if (!this.#popup.isConnected) return;
    this.#popup.remove();
    if (!this.#field?.value.startsWith('=')) this.#place = '';
  }

  #take(field: TextField, { text, start, end }: Suggestion): void {
    const { editor } = this.#grid;
    field.setRangeText(text, start, end, 'end');
    if (editor.state?.field === field) editor.setText(field.value);
    else field.dispatchEvent(new Event('input', { bubbles: true }));
    this.update();
  }

  #pressed(event: KeyboardEvent): void {
    const { key } = event;
    const field = this.#field;
    const { length } = this.#suggestions;
    if (!field || !this.#popup.isConnected || length === 0 || isComposing(event) || event.shiftKey) return;
    const chosen = this.#suggestions[this.#index];
    const isTyped = field.value.slice(chosen.start, chosen.end) === chosen.text;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      this.#index = (this.#index + (key === 'ArrowUp' ? length - 1 : 1)) % length;
      this.#isChosen = true;
      this.#grid.announce(this.#suggestions[this.#index].label);
    } else if (!isTyped && (key === 'Tab' || (key === 'Enter' && this.#isChosen))) {
      this.#take(field, chosen);
    } else if (key === 'Escape') {
      this.#suggestions = [];
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.update();
  }
}
