import { html, nothing, type TemplateResult } from 'lit';

/** A decorative icon in the current colour, from a path that is stroked in a box of 16 by 16. */
export function icon(path: string, className = ''): TemplateResult {
  return html`<svg class="sp-icon ${className}" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;
}

export interface ButtonOptions {
  /** With an icon, the label is only the button's name and tooltip. */
  readonly icon?: string;
  readonly className?: string;
  readonly isDisabled?: boolean;
}

/** A button that keeps the focus when it becomes disabled. */
export function button(
  label: string,
  act: (event: MouseEvent) => unknown,
  options: ButtonOptions = {},
): TemplateResult {
  const { icon: path, className = '', isDisabled = false } = options;
  return html`<button
    type="button"
    class="sp-button ${path ? 'sp-square' : ''} ${className}"
    part="button"
    title=${path ? label : nothing}
    aria-label=${path ? label : nothing}
    aria-disabled=${isDisabled || nothing}
    @click=${(event: MouseEvent) => isDisabled || act(event)}
  >
    ${path ? icon(path) : label}
  </button>`;
}

export const CHEVRON_UP = 'm4 10 4-4 4 4';
export const CHEVRON_DOWN = 'm4 6 4 4 4-4';
