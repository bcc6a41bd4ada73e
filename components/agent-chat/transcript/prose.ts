import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import type { CellLinks } from './markdown.js';

type Renderer = (source: string, cells: CellLinks) => DocumentFragment | string;

let loaded: Renderer | undefined;

/** The Markdown renderer outweighs the rest of the chat, so it loads with the first reply. Without it, text is plain. */
export function loadMarkdown(): Promise<Renderer> {
  return import('./markdown.js').then(
    ({ renderMarkdown }) => (loaded = renderMarkdown),
    () => (source) => source,
  );
}

/** A model's words. They are parsed again only when they change. */
export function renderProse(source: string, cells: CellLinks): TemplateResult {
  const content = (): unknown =>
    loaded?.(source, cells) ??
    until(
      loadMarkdown().then((render) => render(source, cells)),
      source,
    );
  return html`<div class="reply" part="message reply" dir="auto">${guard([source, cells], content)}</div>`;
}
