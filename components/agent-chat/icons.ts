import { html, type TemplateResult } from 'lit';

const paths = {
  send: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  down: 'M8 3v10M3.5 8.5 8 13l4.5-4.5',
  stop: 'M5 5h6v6H5z',
  microphone: 'M6 4a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0zM3.5 8a4.5 4.5 0 0 0 9 0M8 12.5V14',
  add: 'M8 3v10M3 8h10',
  history: 'M8 5v3.2l2 1.3M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0',
  settings: 'M2 5h6m4 0h2M2 11h2m4 0h6M12 5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M8 11a2 2 0 1 1-4 0 2 2 0 0 1 4 0',
  close: 'm4 4 8 8m0-8-8 8',
  check: 'm3.5 8.5 3 3 6-7',
  pending: 'M13 8a5 5 0 1 1-5-5',
  edit: 'm3 13 .5-3L11 2.5 13.5 5 6 12.5z',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  retry: 'M13 2.5V6H9.5M13 6a5.3 5.3 0 1 0 .1 3.5',
  revert: 'M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  chevron: 'm6 4 4 4-4 4',
  spark: 'M8 1.5c.5 4 2.5 6 6.5 6.5-4 .5-6 2.5-6.5 6.5-.5-4-2.5-6-6.5-6.5 4-.5 6-2.5 6.5-6.5',
};

/** The name of one of the chat's icons. */
export type IconName = keyof typeof paths;

/** A decorative line icon in the current colour. */
export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${paths[name]} /></svg>`;
}

/** A button that shows only an icon, and is named by `label`. */
export function iconButton(name: IconName, label: string, action: () => void): TemplateResult {
  return html`<button
    type="button"
    class="icon-button"
    part="button"
    aria-label=${label}
    title=${label}
    @click=${action}
  >
    ${icon(name)}
  </button>`;
}
