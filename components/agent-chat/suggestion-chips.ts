import { html, type TemplateResult } from 'lit';

/** A row of requests that one click sends. */
export function renderSuggestions(
  requests: readonly string[],
  part: string,
  ask: (text: string) => void,
): TemplateResult {
  const chips = requests.map(
    (request) => html`<button class="chip" part="button ${part}" @click=${() => ask(request)}>${request}</button>`,
  );
  return html`<div class="chips">${chips}</div>`;
}
