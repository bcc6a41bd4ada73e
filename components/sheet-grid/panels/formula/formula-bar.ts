import { html, nothing } from 'lit';
import { hasCommandKey, isComposing, isReplayed, letterOf } from '../../dom.js';
import type { GridFeature, Region } from '../../grid.js';
import { obstacleTo } from '../../input/edit-target.js';
import { coloredText } from '../../input/editor-view.js';
import { icon } from '../widgets/button.js';
import { ICONS } from '../widgets/icons.js';
import type { PanelContext } from '../panel-context.js';
import { Completion } from './completion.js';
import { goTo, selectionAddress } from './name-box.js';

/** Enough to give the box its full height. */
const MOST_CHARACTERS = 2000;

/** The name box, and a second field for the grid's one editor. */
export class FormulaBar implements GridFeature {
  readonly #context: PanelContext;
  readonly #completion: Completion;

  constructor(context: PanelContext) {
    this.#context = context;
    this.#completion = new Completion(context.grid);
  }

  handleKey(event: KeyboardEvent): boolean {
    const box = this.#find('.sp-name-box');
    if (!hasCommandKey(event) || letterOf(event) !== 'g' || this.#context.grid.editor.state || !box?.checkVisibility())
      return false;
    box.focus();
    return true;
  }

  /** Values are set here and not in the template, since a field that is being typed in keeps its own. */
  hostUpdated(): void {
    const { screen, grid } = this.#context;
    const [box, field] = [this.#find('.sp-name-box'), this.#find('.sp-formula textarea')];
    const { state } = grid.editor;
    if (box && !box.matches(':focus')) box.value = selectionAddress(screen);
    if (field && state?.field !== field) field.value = state?.text ?? grid.editor.activeText;
    this.#completion.update();
  }

  render(region: Region): unknown {
    if (region !== 'formulaBar') return nothing;
    const { strings, screen, grid } = this.#context;
    const { editor } = grid;
    const { state } = editor;
    const isColored = state !== undefined && state.references.length > 0;
    const isLocked = !state && obstacleTo(screen, strings, screen.selection.active) !== undefined;
    const backdrop = state ? coloredText(state) : `${editor.activeText.slice(0, MOST_CHARACTERS)}\u200b`;
    const fieldOf = ({ target }: Event): HTMLTextAreaElement => target as HTMLTextAreaElement;
    const typed = (event: Event): void => {
      const { value } = fieldOf(event);
      if (editor.state?.field === event.target) editor.setText(value);
      else if (isReplayed(event)) grid.element.requestUpdate();
      else if (editor.open(fieldOf(event))) editor.setText(value, value.length);
    };
    const pressed = (event: KeyboardEvent): void => {
      if (editor.state) editor.handleKey(event);
      else if (event.key === 'Escape') grid.focus();
    };
    return html`<input
        class="sp-name-box"
        part="name-box"
        dir="ltr"
        tabindex="-1"
        autocomplete="off"
        spellcheck="false"
        aria-label=${strings.nameBox}
        title=${strings.nameBox}
        @focus=${(event: Event) => fieldOf(event).select()}
        @blur=${() => grid.element.requestUpdate()}
        @keydown=${this.#pressedInBox}
      />
      ${icon(ICONS.formula, 'sp-formula-mark')}
      <div class="sp-formula ${isColored ? 'sp-colored' : ''}">
        <div class="sp-formula-box">
          <div dir="auto" aria-hidden="true">${backdrop}</div>
          <textarea
            part="formula"
            dir="auto"
            rows="1"
            tabindex="-1"
            spellcheck="false"
            autocapitalize="off"
            aria-label=${strings.formulaBar}
            ?readonly=${isLocked}
            @focus=${(event: Event) => isLocked || editor.open(fieldOf(event))}
            @input=${typed}
            @keydown=${pressed}
            @scroll=${(event: Event) => fieldOf(event).previousElementSibling?.scrollTo(0, fieldOf(event).scrollTop)}
          ></textarea>
        </div>
      </div>`;
  }

  readonly #pressedInBox = (event: KeyboardEvent): void => {
    const { grid } = this.#context;
    const typed = (event.target as HTMLInputElement).value.trim();
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape' || typed === '') grid.focus();
    else void goTo(this.#context, typed).then((isThere) => isThere && grid.focus());
  };

  #find(selector: string): HTMLInputElement | null {
    return this.#context.grid.element.renderRoot.querySelector(selector);
  }
}
