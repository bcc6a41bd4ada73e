import { html, type TemplateResult } from 'lit';
import { COMMON_ICONS } from '../icons.js';

const paths = {
  ...COMMON_ICONS,
  chevron: COMMON_ICONS.next,
  send: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  down: 'M8 3v10M3.5 8.5 8 13l4.5-4.5',
  stop: 'M5 5h6v6H5z',
  microphone: 'M6 4a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0zM3.5 8a4.5 4.5 0 0 0 9 0M8 12.5V14',
  settings: 'M2 5h6m4 0h2M2 11h2m4 0h6M12 5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M8 11a2 2 0 1 1-4 0 2 2 0 0 1 4 0',
  attach: 'm13 7.5-5 5a3.2 3.2 0 0 1-4.5-4.5l5-5a2.1 2.1 0 0 1 3 3l-5 5a1 1 0 0 1-1.5-1.5L9.5 5',
  recipe: 'M3 3.5h10M3 7h4M3 10.5h4M10 7v6l4-3z',
  pending: 'M13 8a5 5 0 1 1-5-5',
  retry: 'M13 2.5V6H9.5M13 6a5.3 5.3 0 1 0 .1 3.5',
  spark: 'M8 1.5c.5 4 2.5 6 6.5 6.5-4 .5-6 2.5-6.5 6.5-.5-4-2.5-6-6.5-6.5 4-.5 6-2.5 6.5-6.5',
};

/** The name of one of the chat's icons. */
export type IconName = keyof typeof paths;

/** A decorative line icon in the current colour. */
export function chatIcon(name: IconName): TemplateResult {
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
    ${chatIcon(name)}
  </button>`;
}
