import { html, type TemplateResult } from 'lit';

/** A checkbox that acts at once. In a form, use `checkField`. */
export function checkbox(label: string, isOn: boolean, change: (isOn: boolean) => unknown): TemplateResult {
  const onChange = ({ target }: Event): unknown => change((target as HTMLInputElement).checked);
  return html`<label class="sp-check"><input type="checkbox" .checked=${isOn} @change=${onChange} />${label}</label>`;
}
