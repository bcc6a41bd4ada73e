import { html, nothing } from 'lit';

export function renderNotice(message: string): unknown {
  return message ? html`<div class="notice" part="notice" role="status">${message}</div>` : nothing;
}
