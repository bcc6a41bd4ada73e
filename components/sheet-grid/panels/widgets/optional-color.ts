import { html, nothing } from 'lit';
import { checkField, textField, type Binding } from './fields.js';

/** A colour that can be switched off, which leaves empty text. */
export function optionalColorField(label: string, color: Binding<string>, initial: string): unknown {
  const isOn: Binding<boolean | undefined> = {
    get: () => color.get() !== '',
    set: (on) => color.set(on ? initial : ''),
  };
  return html`<div class="sp-line sp-optional">
    ${checkField(label, isOn)}${isOn.get() ? textField(label, color, { type: 'color', isBare: true }) : nothing}
  </div>`;
}
